/** Naming agents and sending through DSH's subagent service on every release line. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, createUserMessage, type MessageId, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-subagent'

declare module '@deepseek-ai/dsh-llm' {
  interface MessageSourceMap {
    /** Native from 0.2 on, and stored unchanged by 0.1. */
    'agent-message': { kind: 'agent-message'; form: 'relay'; senderSessionId: SessionId }
  }
}

/** 0.2 replaced `followup` with `sendMessage`, and later added names. */
interface Messaging extends Partial<Pick<Context['subagents'], 'followup'>> {
  sendMessage?(
    sender: Agent,
    to: SessionId,
    content: ContentBlock[],
    options: { signal: AbortSignal },
  ): Promise<MessageId>
  resolveName?(caller: Agent, name: string, signal: AbortSignal): Promise<SessionId>
  namesOf?(agent: Agent): { self: string }
}

const messaging = (ctx: Context): Messaging => ctx.subagents

export function relayMessage(senderSessionId: SessionId, text: string): UserMessage {
  return createUserMessage({
    content: [{ type: 'text', text }],
    source: { kind: 'agent-message', form: 'relay', senderSessionId },
  })
}

/** The agent a message came from, whether this plugin or DSH relayed it. */
export function senderOf({ source }: UserMessage): SessionId | undefined {
  return 'senderSessionId' in source ? source.senderSessionId : undefined
}

/** Whether this is DSH's notice that a background child has ended, which carries its result. */
export function isResultNotice(message: UserMessage): boolean {
  return message.source.kind === 'subagent-settled'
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

export function nameOf(ctx: Context, agent: Agent): string | undefined {
  return messaging(ctx).namesOf?.(agent).self
}

/** Sends through DSH, which resumes a finished target. On 0.1 this queues a turn and reaches children only. */
export async function sendManaged(ctx: Context, sender: Agent, to: SessionId, text: string, signal: AbortSignal) {
  const service = messaging(ctx)
  const { content, source } = relayMessage(sender.id, text)
  if (service.sendMessage) return service.sendMessage(sender, to, content, { signal })
  if (service.followup) return service.followup(sender, to, content, { source, signal })
  throw new Error('this DSH release has no call that reaches a subagent')
}

/** Only the line that names agents unloads a subagent whose children still run, and only it can resume one from below. */
export function resumesParents(ctx: Context): boolean {
  return messaging(ctx).resolveName !== undefined
}
