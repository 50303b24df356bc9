/** Starting a child with a fresh context, on every DSH release line. */
import type { Context, SessionId, SubagentStartRequest } from './dsh.ts'

const PROVIDER = 'spawn'

export type Start = Pick<SubagentStartRequest, 'parent' | 'prompt' | 'signal' | 'maxDepth' | 'agentOptions'> & {
  label: string
}

type Starting = Context['subagents'] & {
  /** The depth limit, from 0.2 on. On 0.1 it is a setting of each delegation tool. */
  resolveMaxDepth?(): number | undefined
  /** Where the headless profile waits for background children, it calls one of these. */
  waitForChildren?: unknown
  waitForTreeWork?: unknown
  /** From 0.2.1 on, in place of `start` and `startContinuable`. */
  startActivation?(spec: ReturnType<typeof activation>): Promise<{
    childId: SessionId
    result: Promise<unknown>
    dispose(): Promise<void>
  }>
}

/** DSH first read `request`, and by 0.2.2 the same fields beside it. Each ignores the other form. */
function activation(start: Start, delivery: 'parent' | 'caller') {
  const { label: _label, signal: _signal, ...request } = start
  return { ...start, provider: PROVIDER, delivery, request }
}

/** Whether a headless DSH exits when the root ends its turn, whatever its children are doing. */
export function exitsWithRoot(ctx: Context): boolean {
  const service: Starting = ctx.subagents
  return !service.waitForChildren && !service.waitForTreeWork
}

export function maxDepthOf(ctx: Context): number | undefined {
  const service: Starting = ctx.subagents
  return service.resolveMaxDepth?.()
}

/** A child that outlives the call, and whose result DSH sends to the parent. */
export async function startBackground(ctx: Context, start: Start): Promise<SessionId> {
  const service: Starting = ctx.subagents
  const { label, signal, ...request } = start
  const started = service.startActivation
    ? await service.startActivation(activation(start, 'parent'))
    : await service.startContinuable({ provider: PROVIDER, label, request, signal })
  return started.childId
}

/** A child that runs once, until `start.signal` aborts, and of whose end DSH tells the parent nothing. */
export async function startOneShot(ctx: Context, start: Start): Promise<SessionId> {
  const service: Starting = ctx.subagents
  const run = service.startActivation
    ? await service.startActivation(activation(start, 'caller'))
    : await service.start(PROVIDER, start)
  const dispose = () => run.dispose().catch((error) => ctx.logger.warn(error))
  // An activation stops watching its signal once it has started.
  start.signal.addEventListener('abort', dispose)
  if (start.signal.aborted) void dispose()
  void run.result.then(dispose, dispose)
  return 'childId' in run ? run.childId : run.id
}
