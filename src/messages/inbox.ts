/** The only code that changes an agent's inbox: it decides when each message is read, and that it is read once. */
import { setImmediate } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import { relayMessage, senderOf } from '../host/messaging.ts'
import { liveParentOf, parentIdOf } from '../host/sessions.ts'
import { isUserStop, ranToItsEnd, type Turns } from '../host/turns.ts'
import { formatNote, frameOf, isMail, isQuestion, isReport } from './format.ts'
import type { Steps } from './steps.ts'
import { unreadMail } from './unread.ts'

export type Mode = 'followup' | 'steer'

export function pending({ inbox }: Agent): UserMessage[] {
  return inbox.nextStep.concat(inbox.nextTurn)
}

export class Inboxes {
  readonly #ctx: Context
  readonly #turns: Turns
  readonly #steps: Steps
  /** What children have steered to each parent since its last step began. */
  readonly #steered = new WeakMap<Agent, Set<MessageId>>()
  /** One-shot children whose result is taken: still loaded, but about to go. */
  readonly #finished = new WeakSet<Agent>()

  constructor(ctx: Context, turns: Turns, steps: Steps) {
    this.#ctx = ctx
    this.#turns = turns
    this.#steps = steps
    for (const agent of ctx.agents.list()) if (agent.status === 'idle') this.#restore(agent)
    ctx.on('agent/created', ({ agent }) => this.#restore(agent))
    turns.onEnd((agent, end) => this.#afterTurn(agent, end))
    ctx.on('agent/status', async ({ agent, status }) => {
      if (status === 'running') this.#putBack(agent)
      else if (steps.wasEmptied(agent)) await this.#wakeAgain(agent)
    })
    ctx.on('agent/inbox/claimed', ({ agent }) => void this.#steered.delete(agent))

    // A one-shot child ends before it is disposed; a background child is disposed just before DSH's "finished" notice.
    ctx.on('agent/disposed', ({ agent }) => this.#senderFinished(agent))
    ctx.on('subagent/end', ({ id }) => {
      const child = ctx.agents.get(id)
      if (child) this.#senderFinished(child)
    })
  }

  /** Puts a child's message in its parent's inbox. Throws if the parent is gone. */
  async post(parent: Agent, childId: SessionId, text: string, mode: Mode): Promise<MessageId> {
    while (this.#turns.isWindingDown(parent)) await setImmediate()
    if (this.#ctx.agents.get(parent.id) !== parent || this.#finished.has(parent)) throw new Error('it has finished')

    const message = relayMessage(childId, text)
    const stopped = this.#turns.isStopped(parent.id)
    const ownTurn = mode === 'followup' && !stopped && !this.#turns.speaksForResult(parent)
    if (!ownTurn) this.#promote(parent, childId)
    if (mode === 'steer') this.#steered.set(parent, (this.#steered.get(parent) ?? new Set()).add(message.id))
    // A running agent finds its input unaided, and waking one that is being stopped would restart it.
    if (stopped || parent.status === 'running') parent.inbox.append(ownTurn ? 'next-turn' : 'next-step', message)
    else if (ownTurn) parent.followup(message)
    else parent.steer(message)
    return message.id
  }

  /** Turns a message that DSH 0.1 queued for a busy child into a steer: a later turn would replace its result. */
  async hasten(child: Agent, id: MessageId): Promise<void> {
    while (this.#turns.isWindingDown(child)) await setImmediate()
    const message = child.inbox.nextTurn.find((waiting) => waiting.id === id)
    if (message && child.inbox.remove(id)) child.steer(message)
  }

  /** A note that keeps a running agent's turn going. */
  interject(agent: Agent, aboutId: SessionId, text: string): void {
    agent.inject(relayMessage(aboutId, formatNote(text)))
  }

  /** Takes a question back unless it has been read. */
  withdraw(parent: Agent, questionId: string): void {
    const question = pending(parent).find((message) => isQuestion(message, questionId))
    if (question) parent.inbox.remove(question.id)
    this.#steps.withhold(parent, questionId)
  }

  /** What waits for the next step, apart from questions and from reports that were sent not to interrupt. */
  steering(agent: Agent): UserMessage[] {
    return agent.inbox.nextStep.filter((message) =>
      isReport(message) ? this.#steered.get(agent)?.has(message.id) : frameOf(message)?.kind !== 'question',
    )
  }

  #afterTurn(agent: Agent, end: TurnEndReason): void {
    const { inbox } = agent
    // Mail that a hook keeps rejecting would take every later prompt down with it.
    if (end.kind === 'blocked') this.#steps.keepOnly(agent, unreadMail(agent.session))
    // DSH 0.2 never lets a child with mail in its inbox finish, so a child's goes back when it next runs or is resumed.
    // Not after a Stop, though: the log would then say that the user removed it.
    if (inbox.hasPending || isUserStop(end) || !parentIdOf(agent.session.header)) this.#putBack(agent)
    // The driver is stopping: let the mail ride with whatever starts the next turn.
    if (!ranToItsEnd(end)) this.#promote(agent)
    // The next turn takes all of next-step and one queued message, so move all but the last of the leading reports.
    const firstOther = inbox.nextTurn.findIndex((message) => !isReport(message))
    const leading = firstOther === -1 ? inbox.nextTurn.length : firstOther
    if (leading > 1) inbox.splice('next-step', Infinity, 0, inbox.splice('next-turn', 0, leading - 1, []))
  }

  /** After a turn with nothing in it DSH goes idle without looking at the inbox, and only a new message wakes it. */
  async #wakeAgain(agent: Agent): Promise<void> {
    // Let the other listeners hear "idle" before they hear "running".
    await Promise.resolve()
    const last = pending(agent).at(-1)
    if (!last || agent.status !== 'idle' || this.#turns.lastEnd(agent)?.kind !== 'completed') return
    const mode = agent.inbox.nextTurn.length > 0 ? 'followup' : 'steer'
    agent.inbox.remove(last.id)
    agent[mode](last)
  }

  #putBack(agent: Agent): void {
    agent.inbox.splice('next-step', 0, 0, this.#steps.recover(agent))
  }

  #senderFinished(child: Agent): void {
    this.#finished.add(child)
    const parent = liveParentOf(this.#ctx, child)
    if (parent) this.#promote(parent, child.id)
  }

  /** Moves queued mail up to the next step, in order: one sender's, or everyone's. */
  #promote({ inbox }: Agent, senderId?: SessionId): void {
    const mail = inbox.nextTurn.filter((message) => isMail(message) && (!senderId || senderOf(message) === senderId))
    for (const { id } of mail) inbox.remove(id)
    inbox.splice('next-step', Infinity, 0, mail)
  }

  /**
   * Makes our part of an inbox exactly the session's own unread mail, waking no one. A graceful exit drops mail, a
   * crash leaves questions behind, and a fork can inherit both.
   */
  #restore(agent: Agent): void {
    const unread = unreadMail(agent.session)
    const ours = pending(agent).filter(frameOf)
    if (ours.length === unread.length && unread.every(({ id }, index) => agent.inbox.nextStep[index]?.id === id)) return
    for (const { id } of ours) agent.inbox.remove(id)
    agent.inbox.splice('next-step', 0, 0, unread)
  }
}
