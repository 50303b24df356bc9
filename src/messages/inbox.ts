/** The only code that changes an agent's inbox: it decides when each message is read, and that it is read once. */
import { setImmediate } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import { isResultNotice, relayMessage, senderOf } from '../host/messaging.ts'
import { parentIdOf } from './adjacency.ts'
import { formatNote, frameOf, isMail, isReport } from './format.ts'
import { isUserStop, ranToItsEnd, type Turns } from './turns.ts'
import { unreadMail } from './unread.ts'

export type Mode = 'followup' | 'steer'

const REPLACES_ANSWER = 'Your next reply replaces the answer you just gave, so give that answer again in full.'

/** DSH's "finished" notice counts too, because `subagent_check` tells a parent that a result follows. */
const mustBeRead = (message: UserMessage) => isMail(message) || isResultNotice(message)

/** What DSH's inbox does not record. */
class Extras {
  /** Messages that a step has claimed and not yet logged. */
  readonly taken = new Map<MessageId, UserMessage>()
  /** Quiet notes. They wait outside the inbox, where they would force a step. */
  readonly notes = new Map<MessageId, UserMessage>()
  /** Reports in the next step by their sender's choice. */
  readonly steered = new Set<MessageId>()
  /** A one-shot child whose result is taken: still loaded, but about to go. */
  finished = false
}

export class Inboxes {
  readonly #ctx: Context
  readonly #turns: Turns
  readonly #extras = new WeakMap<Session, Extras>()

  constructor(ctx: Context, turns: Turns) {
    this.#ctx = ctx
    this.#turns = turns
    for (const agent of ctx.agents.list()) if (agent.status === 'idle') this.#restore(agent)
    ctx.on('agent/created', ({ agent }) => this.#restore(agent))
    turns.onEnd((agent, end) => this.#afterTurn(agent, end))

    // A one-shot child ends before it is disposed; a background child is disposed just before DSH's "finished" notice.
    ctx.on('agent/disposed', ({ agent }) => this.#senderFinished(agent))
    ctx.on('subagent/end', ({ id }) => {
      const child = ctx.agents.get(id)
      if (child) this.#senderFinished(child)
    })

    ctx.on('agent/inbox/claimed', ({ agent, message }) => {
      if (frameOf(message) || isResultNotice(message)) this.#of(agent).taken.set(message.id, message)
    })
    ctx.on('agent/inbox/discarded', ({ agent, message }) => {
      const extras = this.#of(agent)
      extras.steered.delete(message.id)
      if (!mustBeRead(message) || agent.status === 'idle') return
      // A Stop that empties the inbox aborts the turn right after, in the same tick.
      queueMicrotask(
        () => agent.status === 'running' && turns.isAborted(agent) && extras.taken.set(message.id, message),
      )
    })
    ctx.on('session/event', (session, event) => {
      if (event.type !== 'user/message') return
      const extras = this.#extras.get(session)
      for (const list of [extras?.taken, extras?.notes, extras?.steered]) list?.delete(event.data.id)
    })
    ctx.on(
      'agent/pre-step',
      async ({ agent, messages, step }, next) => {
        const continuesAfterTools = step > 1 && messages.length === 0
        const decision = await next()
        if (decision.kind !== 'enter') return decision
        return { ...decision, messages: this.#finalInput(agent, decision.messages, continuesAfterTools) }
      },
      { prepend: true },
    )
  }

  /** Puts a child's message in its parent's inbox. Throws if the parent is gone. */
  async post(parent: Agent, childId: SessionId, text: string, mode: Mode): Promise<MessageId> {
    while (this.#turns.isWindingDown(parent)) await setImmediate()
    const extras = this.#of(parent)
    if (this.#ctx.agents.get(parent.id) !== parent || extras.finished) throw new Error('it has finished')

    const message = relayMessage(childId, text)
    const stopped = this.#turns.isStopped(parent)
    const ownTurn = mode === 'followup' && !stopped && !this.#turns.speaksForResult(parent)
    if (!ownTurn) this.#promote(parent, (waiting) => senderOf(waiting) === childId)
    if (mode === 'steer') extras.steered.add(message.id)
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

  /** A note for the agent's next step, whenever that is. */
  note(agent: Agent, aboutId: SessionId, text: string): void {
    const message = relayMessage(aboutId, formatNote(text))
    this.#of(agent).notes.set(message.id, message)
  }

  unreadNotes(agent: Agent): UserMessage[] {
    return [...this.#of(agent).notes.values()]
  }

  /** Takes a question back unless it has been read. */
  withdraw(parent: Agent, questionId: string): void {
    const { taken } = this.#of(parent)
    for (const message of [...pending(parent), ...taken.values()]) {
      if (!isQuestion(message, questionId)) continue
      parent.inbox.remove(message.id)
      taken.delete(message.id)
    }
  }

  /** What waits for the next step, apart from reports that were sent not to interrupt. */
  steering(agent: Agent): UserMessage[] {
    const { steered } = this.#of(agent)
    return agent.inbox.nextStep.filter((message) => !isReport(message) || steered.has(message.id))
  }

  /** What a step reads: its input less withdrawn questions, and our notes if the step happens anyway. */
  #finalInput(agent: Agent, input: UserMessage[], continuesAfterTools: boolean): UserMessage[] {
    const { taken, notes } = this.#of(agent)
    const messages = input.filter((message) => frameOf(message)?.kind !== 'question' || taken.has(message.id))
    if (messages.length === 0 && !continuesAfterTools) return messages
    const [intruderId] = messages.filter(frameOf).map(senderOf)
    if (intruderId && this.#turns.speaksForResult(agent) && this.#turns.hasAnswered(agent)) {
      messages.push(relayMessage(intruderId, formatNote(`Agent ${intruderId} kept you going. ${REPLACES_ANSWER}`)))
    }
    // After the mail: a child's reports came before the question that a note records.
    return messages.toSpliced(messages.findLastIndex(isMail) + 1, 0, ...notes.values())
  }

  #afterTurn(agent: Agent, end: TurnEndReason): void {
    const extras = this.#of(agent)
    const { inbox } = agent
    const waiting = new Set(pending(agent).map(({ id }) => id))
    const dropped = [...extras.taken.values()].filter((message) => mustBeRead(message) && !waiting.has(message.id))
    extras.taken.clear()
    // When DSH itself aborts an agent it is closing it; the log brings the mail back on resume.
    if (end.kind === 'aborted' && !isUserStop(end) && !inbox.hasPending) return
    inbox.splice('next-step', 0, 0, dropped)

    // The driver is stopping: let the reports ride with whatever starts the next turn.
    if (!ranToItsEnd(end)) this.#promote(agent, () => true)
    // The next turn takes all of next-step and one queued message, so move all but the last of the leading reports.
    const firstOther = inbox.nextTurn.findIndex((message) => !isReport(message))
    const leading = firstOther === -1 ? inbox.nextTurn.length : firstOther
    if (leading > 1) inbox.splice('next-step', Infinity, 0, inbox.splice('next-turn', 0, leading - 1, []))
  }

  #senderFinished(child: Agent): void {
    this.#of(child).finished = true
    const parentId = parentIdOf(child.session.header)
    const parent = parentId && this.#ctx.agents.get(parentId)
    if (parent) this.#promote(parent, (report) => senderOf(report) === child.id)
  }

  /** Moves queued reports up to the next step, in order. */
  #promote({ inbox }: Agent, matches: (report: UserMessage) => boolean): void {
    const reports = inbox.nextTurn.filter((message) => isReport(message) && matches(message))
    for (const { id } of reports) inbox.remove(id)
    inbox.splice('next-step', Infinity, 0, reports)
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

  #of({ session }: Agent): Extras {
    const extras = this.#extras.get(session) ?? new Extras()
    this.#extras.set(session, extras)
    return extras
  }
}

export function pending({ inbox }: Agent): UserMessage[] {
  return inbox.nextStep.concat(inbox.nextTurn)
}

export function isQuestion(message: UserMessage, questionId: string): boolean {
  const frame = frameOf(message)
  return frame?.kind === 'question' && frame.questionId === questionId
}
