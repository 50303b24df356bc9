/** Takes one message from its sender to the recipient's inbox and on to disk, or refuses it whole. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain, HarnessError, type MessageId } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Config } from '../config.ts'
import { resolveId, resumesParents, sendManaged } from '../host/messaging.ts'
import { findHeader, loadAgent, parentIdOf, save } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { directionOf, requireParentId } from './adjacency.ts'
import { formatMessage, formatReport } from './format.ts'
import type { Inboxes, Mode } from './inbox.ts'
import { checkBody, checkUnread } from './limits.ts'
import { LoopGuard } from './loops.ts'

export interface Receipt {
  recipientId: SessionId
  messageId: MessageId
  durable: boolean
}

export class Delivery {
  readonly #ctx: Context
  readonly #config: Config
  readonly #turns: Turns
  readonly #inboxes: Inboxes
  readonly #loops: LoopGuard

  constructor(ctx: Context, config: Config, turns: Turns, inboxes: Inboxes) {
    this.#turns = turns
    this.#ctx = ctx
    this.#config = config
    this.#inboxes = inboxes
    this.#loops = new LoopGuard(ctx, config.maxIdleRoundTrips)
  }

  async report(child: Agent, body: string, mode: Mode, signal: AbortSignal): Promise<Receipt> {
    const parentId = requireParentId(child)
    checkBody('message', body, this.#config.maxMessageBytes)
    this.#loops.check(parentId, child.id)
    const hasRoom = (parent: Agent) => checkUnread(parent, body, this.#config.maxUnreadBytes)
    const messageId = await this.toParent(child, formatReport(child.id, body), mode, signal, hasRoom)
    return this.#receipt(parentId, messageId)
  }

  /** `target` is the id or name of the sender's direct parent or child. */
  async send(sender: Agent, target: string, body: string, signal: AbortSignal): Promise<Receipt> {
    checkBody('message', body, this.#config.maxMessageBytes)
    const targetId = await resolveId(this.#ctx, sender, target, signal)
    if ((await directionOf(this.#ctx, sender, targetId)) === 'up') return this.report(sender, body, 'steer', signal)

    this.#loops.check(sender.id, targetId)
    const text = formatMessage(sender.id, body)
    const messageId = await sendManaged(this.#ctx, sender, targetId, text, signal).catch(childUnreachable(targetId))
    const child = this.#ctx.agents.get(targetId)
    if (child) await this.#inboxes.hasten(child, messageId)
    return this.#receipt(targetId, messageId)
  }

  /** Posts framed text to the child's parent, loading it first if it is cold. `admit` may throw to refuse. */
  async toParent(child: Agent, text: string, mode: Mode, signal: AbortSignal, admit?: (parent: Agent) => void) {
    const ctx = this.#ctx
    const parentId = requireParentId(child)
    const unreachable = parentUnreachable(parentId)
    const live = ctx.agents.get(parentId)
    // An idle subagent is closing, and would take the message with it. DSH waits for that to end and resumes it.
    if (live?.status !== 'running' && !this.#turns.isStopped(parentId) && (await this.#isResumable(parentId))) {
      const messageId = await sendManaged(ctx, child, parentId, text, signal).catch(unreachable)
      // DSH would now drop this child's final answer from its "finished" notice, unless the child reads something more.
      this.#inboxes.interject(child, parentId, `Your parent ${parentId} had finished and was resumed to read that.`)
      return messageId
    }
    if (!live) await loadAgent(ctx, parentId).catch(unreachable)
    const parent = ctx.agents.get(parentId) ?? unreachable('it is no longer loaded')
    signal.throwIfAborted()
    admit?.(parent)
    return this.#inboxes.post(parent, child.id, text, mode).catch(unreachable)
  }

  async #isResumable(parentId: SessionId): Promise<boolean> {
    const header = resumesParents(this.#ctx) && (await findHeader(this.#ctx, parentId))
    return Boolean(header && parentIdOf(header))
  }

  async #receipt(recipientId: SessionId, messageId: MessageId): Promise<Receipt> {
    return { recipientId, messageId, durable: await save(this.#ctx, this.#ctx.agents.get(recipientId)) }
  }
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
      `Child ${id} ${problem}, so nothing was sent. Answer any question it has open, wait for its result, or start a background subagent.`,
      'CHILD_UNAVAILABLE',
    )
  }
}
