/** The log has every note in full. This is what a model reads of them: a digest of bounded size. */
import { createUserMessage, freezeMessage, type UserMessage } from '../host/dsh.ts'
import { textBlock } from '../host/text.ts'
import { DECLINED, type Fact, factOf, formatFact, formatNote, textOf } from './format.ts'
import { clipBytes } from './limits.ts'
import { isNote } from './unread.ts'

/** The most that notes take which are not the user's decisions. */
const ORDINARY_BYTES = 8000
/** No text in a note is shortened to less than this. */
const SHORTEST_BYTES = 400

export function isUsersDecision(fact: Fact | undefined): boolean {
  if (fact?.kind === 'answered') return fact.by === 'user'
  return fact?.kind === 'unanswered' ? fact.reason === DECLINED : fact?.kind === 'told' || fact?.kind === 'stopped'
}

/**
 * `messages` with its notes cut down to `budget()` bytes: the user's decisions first, then the newest, and a count of the
 * rest. Each keeps its place. `store` is given the whole text, and says where it now is.
 */
export async function digest(
  messages: UserMessage[],
  budget: () => number,
  store?: (text: string) => Promise<string | undefined>,
): Promise<UserMessage[]> {
  const notes = messages.filter(isNote)
  const last = notes.at(-1)
  if (!last) return messages
  const shown = choose(notes, budget())
  const digested = messages.flatMap((message) => (isNote(message) ? (shown.get(message) ?? []) : message))
  if (notes.every((note) => shown.get(note) === note)) return digested

  const where = (await store?.(notes.map(({ content }) => textOf(content)).join('\n\n'))) ?? 'The log has them in full.'
  const cut =
    shown.size < notes.length ? `${notes.length - shown.size} more notes are left out` : 'Long notes are shortened'
  const base = shown.has(last) ? createUserMessage({ content: last.content, source: last.source }) : last
  return digested.toSpliced(digested.findLastIndex(isNote) + 1, 0, withText(base, formatNote(`${cut}. ${where}`)))
}

function choose(notes: UserMessage[], budget: number): Map<UserMessage, UserMessage> {
  // A note without a fact is a reminder, which the step may be there for.
  const { first = [], then = [] } = Object.groupBy(notes.toReversed(), (note) =>
    !factOf(note) || isUsersDecision(factOf(note)) ? 'first' : 'then',
  )
  const shown = new Map<UserMessage, UserMessage>()
  let free = budget
  for (const tier of [first, then]) {
    if (tier === then) free = Math.min(free, ORDINARY_BYTES)
    const share = Math.max(SHORTEST_BYTES, free / (3 * tier.length))
    for (const note of tier) {
      const fact = factOf(note)
      const short = fact && free > 0 ? shorten(note, fact, share) : note
      if (fact && free > 0) free -= Buffer.byteLength(textOf(short.content))
      if (!fact || free > 0 || shown.size === 0) shown.set(note, short)
    }
  }
  return shown
}

function shorten(note: UserMessage, fact: Fact, bytes: number): UserMessage {
  const long = Object.entries(fact).filter(([, text]) => typeof text === 'string' && Buffer.byteLength(text) > bytes)
  const clipped = Object.fromEntries(long.map(([key, text]) => [key, clipBytes(String(text), bytes)]))
  return long.length === 0 ? note : withText(note, formatFact('note', { ...fact, ...clipped }))
}

/** The same id, so that the log shows the note as read. */
export function withText(note: UserMessage, text: string): UserMessage {
  return freezeMessage({ ...note, content: note.content.with(-1, textBlock(text)) })
}
