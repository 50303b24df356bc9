/** One agent's unread mail: a fold over its log that keeps what was written and not yet read. */
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { isResultNotice, senderOf } from '../host/messaging.ts'
import { factOf, frameOf, markOf, textOf } from './format.ts'
import { tokensOf } from './limits.ts'

/**
 * When a message is read. `prompt` waits for the user's next prompt. `quiet` rides with any step and causes none. `turn`
 * waits for a new turn. `step` is read at the next step, and causes one. `now` also ends a wait.
 */
export type Urgency = 'prompt' | 'quiet' | 'turn' | 'step' | 'now'

export interface Letter {
  readonly message: UserMessage
  /** Not in the log: whatever a restart finds is quiet. Only `Unread` changes it. */
  urgency: Urgency
  readonly bodyBytes: number
  readonly tokens: number
  rejections: number
}

/** A hook that rejects a step may object to something else in it. After this many, it is taken to mean the mail. */
const MAX_REJECTIONS = 2

/** The order in which messages, anyone's, first entered any inbox. */
const arrivals = new WeakMap<UserMessage, number>()
let clock = 0
export const arrivalOf = (message: UserMessage) => arrivals.get(message) ?? 0

const isNote = (message: UserMessage) => frameOf(message)?.kind === 'note'

export class Unread {
  /** Oldest first. */
  readonly letters = new Map<MessageId, Letter>()
  /** The questions that the log gives no end for, by id. */
  readonly openQuestions = new Map<string, UserMessage>()
  /** Of reports and messages only. */
  bodyBytes = 0
  /** Of all but notes and results, which have bounds of their own. */
  tokens = 0
  /** What the agent has read since its last reply. */
  readonly justRead = new Set<MessageId>()
  /** For each open question, the note that it has been passed up. */
  readonly #passed = new Map<string, MessageId>()
  /** So that a send costs the same however much mail is waiting. */
  readonly #counts: Record<Urgency, number> = { prompt: 0, quiet: 0, turn: 0, step: 0, now: 0 }
  /** DSH may put a message back in the inbox, where it is no news. */
  readonly #seen = new Set<MessageId>()
  #stepBegan = 0

  follow(event: SessionEvent): void {
    if (event.type === 'agent/inbox/spliced') {
      const [first, second] = event.data.inserted
      for (const message of event.data.inserted) this.written(message)
      if (second && markOf(first)?.verb === 'Held' && !this.letters.has(second.id)) this.hold(second, 'quiet')
    } else if (event.type === 'user/message') {
      if (this.letters.has(event.data.id)) this.justRead.add(event.data.id)
      this.read(event.data.id)
    } else if (event.type === 'assistant/message') {
      this.justRead.clear()
    } else if (event.type === 'turn/start' || event.type === 'step/end') {
      this.#stepBegan = clock
    } else if (event.type === 'turn/end' && event.data.reason.kind === 'blocked') {
      // Mail that a hook keeps rejecting would take every later prompt down with it.
      for (const letter of this.letters.values()) {
        if (arrivalOf(letter.message) <= this.#stepBegan && ++letter.rejections >= MAX_REJECTIONS)
          this.drop(letter.message.id)
      }
    }
  }

  hold(message: UserMessage, urgency: Urgency): void {
    const held = this.letters.get(message.id)
    this.#counts[urgency]++
    if (held) {
      this.#counts[held.urgency]--
      held.urgency = urgency
      return
    }
    if (!arrivals.has(message)) arrivals.set(message, ++clock)
    const frame = frameOf(message)
    const bodyBytes = frame?.kind === 'report' || frame?.kind === 'message' ? Buffer.byteLength(frame.body) : 0
    const tokens = isNote(message) || isResultNotice(message) ? 0 : tokensOf(textOf(message.content))
    this.letters.set(message.id, { message, urgency, bodyBytes, tokens, rejections: 0 })
    this.bodyBytes += bodyBytes
    this.tokens += tokens
  }

  /** A digest has the id of the last note that it stands for, so reading a note reads those before it. */
  read(id: MessageId): void {
    const letter = this.letters.get(id)
    if (letter && isNote(letter.message)) {
      for (const { message } of this.letters.values()) {
        if (message.id === id) break
        if (isNote(message)) this.drop(message.id)
      }
    }
    this.drop(id)
  }

  drop(id: MessageId | undefined): void {
    const letter = id && this.letters.get(id)
    if (!letter) return
    this.letters.delete(id)
    this.#counts[letter.urgency]--
    this.bodyBytes -= letter.bodyBytes
    this.tokens -= letter.tokens
  }

  first(...urgencies: Urgency[]): UserMessage | undefined {
    if (urgencies.every((urgency) => this.#counts[urgency] === 0)) return undefined
    for (const { message, urgency } of this.letters.values()) if (urgencies.includes(urgency)) return message
    return undefined
  }

  /** Changes the urgency of the letters that `applies` picks. */
  mark(urgency: Urgency, applies: (letter: Letter) => boolean = () => true): void {
    for (const letter of this.letters.values()) if (applies(letter)) this.hold(letter.message, urgency)
  }

  /** What a step in the middle of a turn reads. One sender is read in order, so a letter takes its earlier ones along. */
  dueInTurn(): Letter[] {
    const senders = new Set<string | undefined>()
    const isDue = ({ message, urgency }: Letter) =>
      urgency === 'turn' ? senders.has(senderOf(message)) : senders.add(senderOf(message))
    return [...this.letters.values()].reverse().filter(isDue).reverse()
  }

  written(message: UserMessage): void {
    if (this.#seen.has(message.id)) return
    this.#seen.add(message.id)
    if (!arrivals.has(message)) arrivals.set(message, ++clock)
    const frame = frameOf(message)
    const fact = factOf(message)
    if (frame && frame.kind !== 'record') this.hold(message, 'now')
    const mark = markOf(message)
    if (mark?.verb === 'Dropped') for (const id of mark.ids) this.drop(id as MessageId)

    const questionId = frame?.kind === 'question' ? frame.questionId : fact && 'questionId' in fact && fact.questionId
    if (!questionId) return
    // Later news of a question replaces what has not been read of it.
    this.drop(this.#passed.get(questionId))
    this.#passed.delete(questionId)
    if (!fact) this.openQuestions.set(questionId, message)
    else if (fact.kind === 'passed') this.#passed.set(questionId, message.id)
    else {
      this.drop(this.openQuestions.get(questionId)?.id)
      this.openQuestions.delete(questionId)
    }
  }
}
