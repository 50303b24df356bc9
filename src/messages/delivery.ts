/** Takes one message from its sender to the recipient's mailbox and on to disk, or refuses it whole. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain, HarnessError, type MessageId, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Host } from '../host/host.ts'
import type { Labels } from '../host/labels.ts'
import { relayMessage, resumesParents, sendManaged } from '../host/messaging.ts'
import { findHeader, loadAgent, parentIdOf, save } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { directionOf, requireParentId } from './adjacency.ts'
import { formatMessage, formatNote, formatReport, formatSender, frameOf, textOf, toName } from './format.ts'
import { checkBody } from './limits.ts'
import type { Loops } from './loops.ts'
import type { Mailbox } from './mailbox.ts'
import { checkFits, type Room } from './room.ts'
import type { Urgency } from './unread.ts'

export interface Receipt {
  recipientId: SessionId
  messageId: MessageId
  durable: boolean
}

const RESUMED = 'Your parent had finished and was resumed to read that.'

export type Delivery = ReturnType<typeof createDelivery>

export function createDelivery(host: Host, turns: Turns, labels: Labels, mailbox: Mailbox, room: Room, loops: Loops) {
  async function report(child: Agent, body: string, mode: 'followup' | 'steer', signal: AbortSignal): Promise<Receipt> {
    const parentId = requireParentId(child)
    checkBody('message', body, host.config.maxMessageBytes)
    loops.check(parentId, child.id, body)
    const message = fromChild(child, formatReport(child.id, body))
    const { messageId, saved } = await toParent(child, message, signal, (parent) => {
      checkRoom(parent, child, body, message, mode === 'steer')
      return mode === 'steer' ? 'now' : 'turn'
    })
    return { recipientId: parentId, messageId, durable: await saved }
  }

  /** To the sender's direct parent or child. */
  async function send(sender: Agent, targetId: SessionId, body: string, signal: AbortSignal): Promise<Receipt> {
    const { ctx, config } = host
    if ((await directionOf(ctx, sender, targetId)) === 'up') return report(sender, body, 'steer', signal)
    checkBody('message', body, config.maxMessageBytes)
    loops.check(sender.id, targetId, body)
    const message = relayMessage(sender.id, formatSender('parent'), formatMessage(sender.id, body))
    checkRoom(ctx.agents.get(targetId), sender, body, message, true)
    // DSH alone can resume a child, and knows whether it takes messages. The mailbox finds this one in the child's log.
    const messageId = await sendManaged(ctx, sender, targetId, message, signal).catch(childUnreachable(targetId))
    const child = ctx.agents.get(targetId)
    if (child) mailbox.review(child)
    return { recipientId: targetId, messageId, durable: await save(ctx, child) }
  }

  /** A frame under the child's name. */
  function fromChild(child: Agent, frame: string): UserMessage {
    return relayMessage(child.id, formatSender(toName(labels.of(child))), frame)
  }

  /** Posts to the child's parent, loading it first if it is cold. `admit` says how urgent that is, or throws to refuse. */
  async function toParent(child: Agent, message: UserMessage, signal: AbortSignal, admit: (parent?: Agent) => Urgency) {
    const { ctx } = host
    const parentId = requireParentId(child)
    const unreachable = parentUnreachable(parentId)
    const live = ctx.agents.get(parentId)
    // An idle subagent is closing, and would take the message with it. DSH waits for that to end and resumes it.
    if (live?.status !== 'running' && !turns.isStopped(parentId) && (await isResumable(parentId))) {
      admit(live)
      const messageId = await sendManaged(ctx, child, parentId, message, signal).catch(unreachable)
      // DSH would now drop this child's final answer from its "finished" notice, unless the child takes in something more.
      void mailbox.post(child, mailbox.noteTo(child, parentId, formatNote(RESUMED)), 'now')
      return { messageId, saved: save(ctx, ctx.agents.get(parentId)) }
    }
    if (!live) await loadAgent(ctx, parentId).catch(unreachable)
    const parent =
      (live?.status === 'running' ? live : ctx.agents.get(parentId)) ?? unreachable('it is no longer loaded')
    if (turns.isFinished(parent)) unreachable('it has finished')
    signal.throwIfAborted()
    return { messageId: message.id, saved: mailbox.post(parent, message, admit(parent)) }
  }

  function checkRoom(recipient: Agent | undefined, sender: Agent, body: string, message: UserMessage, urgent: boolean) {
    const whose = frameOf(message)?.kind === 'report' ? 'Your parent' : 'Your child'
    if (recipient) room.checkUnread(recipient, whose, body)
    checkFits(room.free(recipient, sender, urgent), whose, body, textOf(message.content))
  }

  async function isResumable(parentId: SessionId): Promise<boolean> {
    const header = resumesParents(host.ctx) && (await findHeader(host.ctx, parentId))
    return Boolean(header && parentIdOf(header))
  }

  return { report, send, fromChild, toParent }
}

function parentUnreachable(id: SessionId) {
  return (cause: unknown): never => {
    throw new HarnessError(
      `Your parent ${id} cannot be reached (${errorChain(cause)}), so nothing was sent. Put it in your final result.`,
      'PARENT_UNAVAILABLE',
    )
  }
}

function childUnreachable(id: SessionId) {
  return (cause: unknown): never => {
    const oneShot = cause instanceof HarnessError && cause.code === 'NOT_RESUMABLE' && cause.cause === undefined
    const problem = oneShot ? 'is one-shot and takes no messages' : `cannot be reached (${errorChain(cause)})`
    throw new HarnessError(
      `Child ${id} ${problem}, so nothing was sent. Answer any question it has open. For work that continues, start a ` +
        'background subagent or an async task.',
      'CHILD_UNAVAILABLE',
    )
  }
}
