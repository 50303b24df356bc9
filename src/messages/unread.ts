/** One agent's unread mail: a fold over its log that keeps what was written and not yet read. */
import type { MessageId, SessionEvent, SessionId, UserMessage } from '../host/dsh.ts'
import { isResultNotice, senderOf } from '../host/messaging.ts'
import { factOf, frameOf, INTERRUPTED, markOf, textOf } from './format.ts'
import { tokensOf } from './limits.ts'
import type { Mode, Timed } from './timing.ts'

export interface Letter extends Timed {
  readonly message: UserMessage
  readonly bodyBytes: number
  readonly tokens: number
}

/** The order in which messages, anyone's, first entered any inbox. */
const arrivals = new WeakMap<UserMessage, number>()
let clock = 0
export const arrivalOf = (message: UserMessage) => arrivals.get(message) ?? 0
export const lastArrival = () => clock

export const isNote = (message: UserMessage) => frameOf(message)?.kind === 'note'

export class Unread {
  /** Oldest first. */
  readonly letters = new Map<MessageId, Letter>()
  /** The questions that the log gives no end for, by id. */
  readonly openQuestions = new Map<string, UserMessage>()
  /** The children on record. Whatever one of them sends is mail, through DSH's tools too. */
  readonly children = new Set<SessionId | undefined>()
  readonly ended = new Map<SessionId | undefined, 'by itself' | 'stopped'>()
  /** Of reports and messages only. */
  bodyBytes = 0
  /** Of all but notes, which have a bound of their own. */
  tokens = 0
  /** What the agent has read since its last reply. */
  readonly justRead = new Set<MessageId>()
  /** DSH may put a message back in the inbox, where it is no news. */
  readonly seen = new Set<MessageId>()
  /** For each open question, the note that it has been passed up. */
  readonly #passed = new Map<string, MessageId>()

  follow(event: SessionEvent): void {
    if (event.type === 'agent/inbox/spliced') {
      const [first, second] = event.data.inserted
      for (const message of event.data.inserted) this.written(message)
      if (second && markOf(first)?.verb === 'Held') this.hold(second, 'quiet')
    } else if (event.type === 'user/message') this.#read(event.data.id)
    else if (event.type === 'assistant/message') this.justRead.clear()
  }

  /** A mode is not in the log. That does no harm, since nothing that a restart finds causes a step. */
  written(message: UserMessage, mode: Mode = 'steer'): void {
    if (this.seen.has(message.id)) return
    this.seen.add(message.id)
    arrivals.set(message, arrivals.get(message) ?? ++clock)
    const [frame, fact, sender] = [frameOf(message), factOf(message), senderOf(message)]
    if (frame ? frame.kind !== 'record' : this.children.has(sender)) this.hold(message, mode)
    const mark = markOf(message)
    if (mark?.verb === 'Dropped') for (const id of mark.ids) this.drop(id as MessageId)
    if (fact?.kind === 'started') this.children.add(sender) && this.ended.delete(sender)
    if (fact?.kind === 'ended')
      this.ended.set(sender, fact.status === 'cancelled' && fact.reason !== INTERRUPTED ? 'stopped' : 'by itself')

    const questionId = frame?.kind === 'question' ? frame.questionId : fact && 'questionId' in fact && fact.questionId
    if (!questionId) return
    // Later news of a question replaces what has not been read of it.
    this.drop(this.#passed.get(questionId))
    this.drop(this.openQuestions.get(questionId)?.id)
    this.#passed.delete(questionId)
    if (!fact) this.openQuestions.set(questionId, message)
    else if (fact.kind === 'passed') this.#passed.set(questionId, message.id)
    else this.openQuestions.delete(questionId)
  }

  hold(message: UserMessage, mode: Mode): void {
    if (this.letters.has(message.id)) return
    arrivals.set(message, arrivals.get(message) ?? ++clock)
    const [frame, sender] = [frameOf(message), senderOf(message)]
    const bodyBytes = frame?.kind === 'report' || frame?.kind === 'message' ? Buffer.byteLength(frame.body) : 0
    const tokens = isNote(message) ? 0 : tokensOf(textOf(message.content))
    const fromAbove = frame?.kind === 'message' && !this.children.has(sender)
    const [arrival, notice] = [arrivalOf(message), isResultNotice(message)]
    this.letters.set(message.id, { message, mode, sender, arrival, fromAbove, notice, bodyBytes, tokens })
    this.bodyBytes += bodyBytes
    this.tokens += tokens
  }

  drop(id: MessageId | undefined): void {
    const letter = id && this.letters.get(id)
    if (!letter) return
    this.letters.delete(id)
    this.bodyBytes -= letter.bodyBytes
    this.tokens -= letter.tokens
  }

  /** A digest has the id of the last note that it stands for, so reading a note reads those before it. */
  #read(id: MessageId): void {
    const letter = this.letters.get(id)
    if (!letter) return
    for (const { message } of isNote(letter.message) ? this.letters.values() : []) {
      if (message.id === id) break
      if (isNote(message)) this.drop(message.id)
    }
    this.justRead.add(id)
    this.drop(id)
  }
}
