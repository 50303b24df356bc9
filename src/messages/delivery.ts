/** Takes one message from its sender to the recipient's mailbox and on to disk, or refuses it whole. */
import type { Activity } from '../host/activity.ts'
import { type Agent, errorChain, HarnessError, type MessageId, type SessionId, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { relayMessage, resumesParents, sendManaged } from '../host/messaging.ts'
import { findHeader, loadAgent, parentIdOf, save } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { requireParentId } from './adjacency.ts'
import { formatMessage, formatNote, formatReport, formatSender, textOf } from './format.ts'
import { checkBody } from './limits.ts'
import type { Loops } from './loops.ts'
import type { Mailbox } from './mailbox.ts'
import { checkFits, FEW_TOKENS, type Room } from './room.ts'
import type { Mode } from './timing.ts'

/** Throws to refuse. It is given no parent if that is not loaded. */
type Check = (parent?: Agent) => void

const NOT_SAVED = 'durable: false. It is in their inbox but could not be saved to disk. Do not resend it.'
const RESUMED = 'Your parent had finished and was resumed to read that.'

export type Delivery = ReturnType<typeof createDelivery>

export function createDelivery(
  host: Host,
  turns: Turns,
  activity: Activity,
  mailbox: Mailbox,
  room: Room,
  loops: Loops,
) {
  async function report(child: Agent, name: string, body: string, mode: 'followup' | 'steer', signal: AbortSignal) {
    const parentId = requireParentId(child)
    checkBody('message', body, host.config.maxMessageBytes)
    loops.check(parentId, child.id, body)
    const message = relayMessage(child.id, formatSender(name), formatReport(child.id, body))
    // A blocker of a few lines always goes through, and then delivers the followups that have taken the room.
    const check = (parent?: Agent) => room.check(parent, child, body, message, mode === 'steer' ? FEW_TOKENS : 0)
    const { messageId, parent } = await toParent(child, message, mode, signal, check)
    return receipt(parent, messageId, whyItWaits(parent, mode))
  }

  function whyItWaits(parent: Agent | undefined, mode: Mode): string | undefined {
    if (parent && turns.isStopped(parent.id)) return 'It has been stopped, and reads this when it is set going again.'
    if (parent?.status !== 'running') return undefined
    if (activity.blockers(parent).length > 0) return 'It cannot read this before the call that it is in returns.'
    // A parent that gives a result reads followups at any step, but none ends its wait.
    const readsSoon = mode === 'steer' || (host.givesResult(parent) && activity.openCalls(parent).length === 0)
    return readsSoon
      ? undefined
      : 'It is busy, so this may wait until you finish, as a "steer" would not. Do not resend it.'
  }

  /** A question need only fit by itself: steps and side requests take questions in turns. */
  function ask(child: Agent, message: UserMessage, text: string, signal: AbortSignal): Promise<unknown> {
    const check = (parent?: Agent) => checkFits(room.of(parent, child), 'Your parent', text, textOf(message.content))
    return toParent(child, message, 'steer', signal, check)
  }

  async function toChild(parent: Agent, childId: SessionId, body: string, signal: AbortSignal) {
    const { ctx, config } = host
    checkBody('message', body, config.maxMessageBytes)
    loops.check(parent.id, childId, body)
    const message = relayMessage(parent.id, formatSender('parent'), formatMessage(parent.id, body))
    room.check(ctx.agents.get(childId), parent, body, message)
    // DSH alone can resume a child, and knows whether it takes messages. The mailbox finds this one in the child's log.
    const messageId = await sendManaged(ctx, parent, childId, message, signal).catch(childUnreachable(childId))
    const child = ctx.agents.get(childId)
    if (child) mailbox.review(child)
    return receipt(child, messageId)
  }

  /** Posts to the child's parent, loading it first if it is cold. */
  async function toParent(child: Agent, message: UserMessage, mode: Mode, signal: AbortSignal, check: Check) {
    const { ctx } = host
    const parentId = requireParentId(child)
    const live = ctx.agents.get(parentId)
    // An idle subagent is closing, and would take the message with it. DSH waits for that to end and resumes it.
    if (live?.status !== 'running' && !turns.isStopped(parentId) && (await isResumable(parentId))) {
      check(live)
      const messageId = await sendManaged(ctx, child, parentId, message, signal).catch(unreachable)
      // DSH would now drop this child's final answer from its "finished" notice, unless the child takes in something more.
      mailbox.post(child, mailbox.noteTo(child, parentId, formatNote(RESUMED)), 'steer')
      return { messageId, parent: ctx.agents.get(parentId) }
    }
    if (!live) await loadAgent(ctx, parentId).catch(unreachable)
    const parent =
      (live?.status === 'running' ? live : ctx.agents.get(parentId)) ?? unreachable('it is no longer loaded')
    if (turns.isFinished(parent)) unreachable('it has finished')
    signal.throwIfAborted()
    check(parent)
    mailbox.post(parent, message, mode)
    return { messageId: message.id, parent }
  }

  async function receipt(recipient: Agent | undefined, messageId: MessageId, waits?: string) {
    const durable = await save(host.ctx, recipient)
    const note = [waits, !durable && NOT_SAVED].filter(Boolean).join('\n')
    return { messageId, durable, ...(note && { note }) }
  }

  async function isResumable(parentId: SessionId): Promise<boolean> {
    const header = resumesParents(host.ctx) && (await findHeader(host.ctx, parentId))
    return Boolean(header && parentIdOf(header))
  }

  return { report, ask, toChild }
}

function unreachable(cause: unknown): never {
  throw new HarnessError(
    `Your parent cannot be reached (${errorChain(cause)}), so nothing was sent. Put it in your final result.`,
    'PARENT_UNAVAILABLE',
  )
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
