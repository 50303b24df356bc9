/** Reading, saving and recovering sessions on every DSH release line. */
import type { Agent, Context, Session, SessionEvent, SessionHeader, SessionId } from './dsh.ts'
import { optional } from './optional.ts'

/** DSH 0.1 has the first two of these, and DSH 0.2 the last two. */
type Log = Session & {
  header: { seedLength?: number }
  events?: readonly SessionEvent[]
  snapshotEvents?(from?: number, to?: number): readonly SessionEvent[]
  inheritedEventCount?: number
}

const inheritedCount = (session: Log) => session.inheritedEventCount ?? session.header.seedLength ?? 0

/** This copies the log: call it per agent, not per message. */
function events(session: Log, from: number, to?: number): readonly SessionEvent[] {
  return session.snapshotEvents?.(from, to) ?? (session.events as readonly SessionEvent[]).slice(from, to)
}

/** What a fork began with, and what it has logged since. */
export const inheritedEvents = (session: Log) => events(session, 0, inheritedCount(session))
export const ownEvents = (session: Log) => events(session, inheritedCount(session))

/** The header of a live or stored session. */
export async function findHeader(ctx: Context, id: SessionId): Promise<SessionHeader | undefined> {
  const live = ctx.agents.get(id)
  if (live) return live.session.header
  const store = optional(ctx, 'sessionPersistence')
  try {
    return store?.stat ? (await store.stat(id))?.header : (await store?.inspect(id))?.meta
  } catch {
    return undefined
  }
}

/** Loads a stored root agent, where the profile can. Throws with DSH's reason if loading fails. */
export async function loadAgent(ctx: Context, id: SessionId): Promise<void> {
  const controller = optional(ctx, 'sessionController')
  if (!controller) return void (await optional(ctx, 'typert')?.lookups.get('agent')?.resolve(id))
  const found = await controller.resolveAgent(id)
  if ('error' in found) throw new Error(found.error.message)
}

const flushesToCome = new WeakMap<Agent, Promise<boolean>>()

/** Whether everything in the agent's log, its inbox included, is now on disk. Calls in the same tick share one flush. */
export async function save(ctx: Context, agent: Agent | undefined): Promise<boolean> {
  if (!agent) return false
  const flush = () => {
    flushesToCome.delete(agent)
    return ctx.sessions.flush(agent.session)
  }
  const saved =
    flushesToCome.get(agent) ??
    Promise.resolve()
      .then(flush)
      .catch(() => false)
  flushesToCome.set(agent, saved)
  return saved
}

/** A session that the user forked has a `parentSession` too, but no `origin`. */
export function parentIdOf({ id, origin, parentSession }: SessionHeader): SessionId | undefined {
  return origin === 'subagent' && parentSession !== id ? parentSession : undefined
}

export function liveParentOf(ctx: Context, child: Agent): Agent | undefined {
  const parentId = parentIdOf(child.session.header)
  return parentId && ctx.agents.get(parentId)
}
