/** What happens to messages between the inbox and the log, and what we add to a step or keep out of it. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import { isResultNotice, relayMessage, senderOf } from '../host/messaging.ts'
import type { Turns } from '../host/turns.ts'
import { formatNote, frameOf, isMail, isQuestion } from './format.ts'

const REPLACES_ANSWER = 'Your next reply replaces the answer you just gave, so give that answer again in full.'

interface Unlogged {
  /** Out of the inbox: claimed by a step, or thrown out by a Stop. */
  taken: Map<MessageId, UserMessage>
  /** Quiet notes. They wait here because in the inbox they would force a step. */
  notes: Map<MessageId, UserMessage>
}

export class Steps {
  readonly #turns: Turns
  readonly #emptied = new WeakSet<Agent>()
  readonly #unlogged = new WeakMap<Session, Unlogged>()

  constructor(ctx: Context, turns: Turns) {
    this.#turns = turns
    ctx.on('agent/inbox/claimed', ({ agent, message }) => void this.#of(agent).taken.set(message.id, message))
    ctx.on('agent/inbox/inserted', ({ agent, message }) => void this.#of(agent).taken.delete(message.id))
    ctx.on('agent/inbox/discarded', ({ agent, message }) => {
      if (agent.status === 'idle') return
      const { taken } = this.#of(agent)
      taken.set(message.id, message)
      // A Stop that empties the inbox aborts the turn in the same tick. Any other removal was meant.
      queueMicrotask(() => turns.isUnderWay(agent) && taken.delete(message.id))
    })
    ctx.on('session/event', (session, event) => {
      if (event.type !== 'user/message') return
      const unlogged = this.#unlogged.get(session)
      unlogged?.taken.delete(event.data.id)
      unlogged?.notes.delete(event.data.id)
    })
    ctx.on(
      'agent/pre-step',
      async ({ agent, messages, step }, next) => {
        this.keepOnly(agent, messages)
        const continuesAfterTools = step > 1 && messages.length === 0
        const decision = await next()
        if (decision.kind !== 'enter') return decision
        const input = this.#input(agent, decision.messages, continuesAfterTools)
        if (step === 1 && input.length === 0 && decision.messages.length > 0) this.#emptied.add(agent)
        return { ...decision, messages: input }
      },
      { prepend: true },
    )
  }

  /** A note for the agent's next step, whenever that is. */
  note(agent: Agent, aboutId: SessionId, text: string): void {
    const message = relayMessage(aboutId, formatNote(text))
    this.#of(agent).notes.set(message.id, message)
  }

  unreadNotes(agent: Agent): UserMessage[] {
    return [...this.#of(agent).notes.values()]
  }

  /** Keeps a question out of the step that has claimed it. */
  withhold(agent: Agent, questionId: string): void {
    const { taken } = this.#of(agent)
    for (const message of taken.values()) if (isQuestion(message, questionId)) taken.delete(message.id)
  }

  /** Whether, since the last call, a turn ended unbegun because all it held was withheld. */
  wasEmptied(agent: Agent): boolean {
    return this.#emptied.delete(agent)
  }

  /** Forgets whatever else was taken. */
  keepOnly(agent: Agent, messages: readonly UserMessage[]): void {
    const { taken } = this.#of(agent)
    const kept = new Set(messages.map(({ id }) => id))
    for (const id of taken.keys()) if (!kept.has(id)) taken.delete(id)
  }

  /** Between turns: hands over the mail that was taken and never read, with any result that a wait said would follow. */
  recover(agent: Agent): UserMessage[] {
    const { taken } = this.#of(agent)
    const dropped = [...taken.values()].filter((message) => isMail(message) || isResultNotice(message))
    taken.clear()
    return dropped
  }

  /** What a step reads: its input less withdrawn questions, and our notes if the step happens anyway. */
  #input(agent: Agent, input: UserMessage[], continuesAfterTools: boolean): UserMessage[] {
    const { taken, notes } = this.#of(agent)
    const messages = input.filter((message) => frameOf(message)?.kind !== 'question' || taken.has(message.id))
    if (messages.length === 0 && !continuesAfterTools) return messages
    const cause = messages.findLast(frameOf)
    const causeId = cause && senderOf(cause)
    if (causeId && this.#replacesAnswer(agent, cause)) {
      messages.push(relayMessage(causeId, formatNote(`Agent ${causeId} kept you going. ${REPLACES_ANSWER}`)))
    }
    // After the mail: a child's reports came before the question that a note records.
    return messages.toSpliced(messages.findLastIndex(isMail) + 1, 0, ...notes.values())
  }

  #replacesAnswer(agent: Agent, cause: UserMessage): boolean {
    if (!this.#turns.speaksForResult(agent)) return false
    const reply = this.#turns.lastReply(agent)
    // No reply yet means it was resumed: for new work if by its parent, and after giving its result if by a child.
    if (reply.length === 0) return frameOf(cause)?.kind !== 'message'
    return reply.every((block) => block.type !== 'tool-call')
  }

  #of({ session }: Agent): Unlogged {
    const unlogged = this.#unlogged.get(session) ?? { taken: new Map(), notes: new Map() }
    this.#unlogged.set(session, unlogged)
    return unlogged
  }
}
