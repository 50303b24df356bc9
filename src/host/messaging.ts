/** Naming agents and sending through DSH's subagent service on every release line. */
import { CHILD_JOB } from './calls.ts'
import {
  type Agent,
  type ContentBlock,
  type Context,
  createUserMessage,
  type MessageId,
  type SessionId,
  type UserMessage,
} from './dsh.ts'
import { confineToParent } from './sandbox.ts'
import { parentIdOf } from './sessions.ts'
import { textBlock } from './text.ts'

declare module '@deepseek-ai/dsh-llm' {
  interface MessageSourceMap {
    /** Native from 0.2 on, and stored unchanged by 0.1. */
    'agent-message': { readonly kind: 'agent-message'; readonly form: 'relay'; readonly senderSessionId: SessionId }
  }
}

/** 0.2 replaced `followup` with `sendMessage`, and later added names. */
interface Messaging {
  followup?(
    sender: Agent,
    to: SessionId,
    content: UserMessage['content'],
    options: { source: UserMessage['source']; signal: AbortSignal },
  ): Promise<MessageId>
  sendMessage?(
    sender: Agent,
    to: SessionId,
    content: ContentBlock[],
    options: { signal: AbortSignal },
  ): Promise<MessageId>
  resolveName?(caller: Agent, name: string, signal: AbortSignal): Promise<SessionId>
  namesOf?(agent: Agent): { self: string }
  rootOf?: unknown
}

const messaging = (ctx: Context): Messaging => ctx.subagents

export function relayMessage(senderSessionId: SessionId, ...content: (string | ContentBlock)[]): UserMessage {
  return createUserMessage({
    content: content.map((block) => (typeof block === 'string' ? textBlock(block) : block)),
    source: { kind: 'agent-message', form: 'relay', senderSessionId },
  })
}

/** Whether a person wrote it. On 0.2 a late reply to a dialog has a kind of its own. */
export function isFromUser({ source }: UserMessage): boolean {
  return ['user', 'user-question-reply'].includes(source.kind)
}

/** The agent a message came from, whether this plugin or DSH relayed it. */
export function senderOf({ source }: UserMessage): SessionId | undefined {
  return 'senderSessionId' in source ? source.senderSessionId : undefined
}

/** Whether this is DSH's notice that a background child has ended, which carries its result. */
export function isResultNotice(message: UserMessage): boolean {
  return message.source.kind === 'subagent-settled'
}

/** Whether this is DSH's notice that a job which ran children has ended. It names no sender. */
export function isJobNotice({ source }: UserMessage): boolean {
  return [source.kind, Object(source).plugin].includes('tool-jobs') && CHILD_JOB.test(Object(source).summary)
}

/** The id behind what a model typed: an id, or a name where DSH names children. */
export async function resolveId(ctx: Context, caller: Agent, typed: string, signal: AbortSignal): Promise<SessionId> {
  const id = typed.trim() as SessionId
  return (
    (await messaging(ctx)
      .resolveName?.(caller, id, signal)
      .catch(() => undefined)) ?? id
  )
}

/** DSH gives a child's name only between its start and its end, and while its root stays loaded. */
export function dshNameOf(ctx: Context, agent: Agent): string | undefined {
  try {
    return messaging(ctx).namesOf?.(agent).self
  } catch {
    return undefined
  }
}

/** 0.2.3 tells a subagent that whatever does not open with a sender is the user's. It is known by naming agents, as 0.2.2 does. */
export function expectsSender(ctx: Context, reader: Agent): boolean {
  return messaging(ctx).namesOf !== undefined && parentIdOf(reader.session.header) !== undefined
}

/**
 * Sends through DSH, which resumes a finished target. On 0.1 this queues a turn and reaches children only. 0.2 names the
 * sender itself, so our own first block is left out.
 */
export async function sendManaged(
  ctx: Context,
  sender: Agent,
  to: SessionId,
  message: UserMessage,
  signal: AbortSignal,
) {
  const service = messaging(ctx)
  const { content, source } = message
  const id = await (service.sendMessage?.(sender, to, content.slice(1), { signal }) ??
    service.followup?.(sender, to, content, { source, signal }))
  if (!id) throw new Error('this DSH release has no call that reaches a subagent')
  confineToParent(ctx, ctx.agents.get(to))
  return id
}

/** Where children belong to their root, DSH unloads a subagent whose children still run, and can resume it from below. */
export function resumesParents(ctx: Context): boolean {
  return messaging(ctx).rootOf !== undefined
}
