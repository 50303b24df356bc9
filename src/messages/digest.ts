/** The log has every note in full. This is what a model reads of them: a digest of bounded size. */
import { createUserMessage, freezeMessage, type UserMessage } from '@deepseek-ai/dsh-llm'
import { isFromUser } from '../host/messaging.ts'
import {
  ANSWERED_BY,
  DECLINED,
  type Fact,
  factOf,
  formatFact,
  formatNote,
  formatSection,
  frameOf,
  textOf,
} from './format.ts'
import { clipBytes } from './limits.ts'

/** The most that notes take which are not the user's decisions. */
const ORDINARY_BYTES = 8000
/** No text in a note is shortened to less than this. */
const SHORTEST_BYTES = 400

/** Notes that end the same way, with no other word from the user between them. Newest first. */
type Group = { note: UserMessage; fact?: Fact }[]

const isNote = (message: UserMessage) => frameOf(message)?.kind === 'note'

export function isUsersDecision(fact: Fact | undefined): boolean {
  if (fact?.kind === 'answered') return fact.by === 'user'
  return fact?.kind === 'unanswered' ? fact.reason === DECLINED : fact?.kind === 'told' || fact?.kind === 'stopped'
}

/**
 * `messages` with its notes cut down to `budget()` bytes: the user's decisions first, then the newest, with equal answers
 * merged and a count of the rest. Each keeps its place. `store` is given the whole text, and says where it now is.
 */
export async function digest(
  messages: UserMessage[],
  budget: () => number,
  store?: (text: string) => Promise<string | undefined>,
): Promise<UserMessage[]> {
  const notes = messages.filter(isNote)
  const last = notes.at(-1)
  if (!last) return messages
  const { groups, left, shortened } = choose(messages, budget())
  const shown = new Map(groups.flatMap((group) => (group[0] ? [[group[0].note, retold(group[0].note, group)]] : [])))
  const digested = messages.flatMap((message) => (isNote(message) ? (shown.get(message) ?? []) : message))
  if (left.size === 0 && !shortened) return digested

  const where = (await store?.(notes.map(({ content }) => textOf(content)).join('\n\n'))) ?? 'The log has them in full.'
  const cut = left.size > 0 ? `${left.size} more notes are left out` : 'Long notes are shortened'
  const base = left.has(last) ? last : createUserMessage({ content: last.content, source: last.source })
  return digested.toSpliced(digested.findLastIndex(isNote) + 1, 0, withText(base, formatNote(`${cut}. ${where}`)))
}

function choose(messages: UserMessage[], budget: number) {
  let [prompts, decided] = [0, '']
  const notes = messages.flatMap((note) => {
    const fact = factOf(note)
    // Merging moves an answer to the place of the newest like it, which must not be past something else the user said.
    const said = isFromUser(note) ? note.id : fact && isUsersDecision(fact) ? (endingOf(fact) ?? note.id) : decided
    if (said !== decided) prompts++
    decided = said
    return isNote(note) ? { note, prompts, fact } : []
  })
  // A note without a fact is a reminder, which the step may be there for.
  const { first = [], then = [] } = Object.groupBy(notes.reverse(), ({ fact }) =>
    !fact || isUsersDecision(fact) ? 'first' : 'then',
  )
  const groups = new Map<string, Group>()
  const left = new Set<UserMessage>()
  let shortened = false
  let free = budget
  for (const tier of [first, then]) {
    if (tier === then) free = Math.min(free, ORDINARY_BYTES)
    const share = Math.max(SHORTEST_BYTES, free / (3 * tier.length))
    for (const { note, prompts, fact: whole } of tier) {
      const key = `${prompts} ${(whole && free > 0 && endingOf(whole)) || note.id}`
      const group = groups.get(key) ?? []
      const fact = whole && free > 0 ? shorten(whole, share) : whole
      if (free > 0) free -= fact ? addedBytes(group, fact) : 0
      if (fact && free <= 0 && groups.size > 0) left.add(note)
      else {
        shortened ||= fact !== whole
        group.push({ note, fact })
        groups.set(key, group)
      }
    }
  }
  return { groups: [...groups.values()], left, shortened }
}

/** Equal for facts that can be told together. */
function endingOf(fact: Fact): string | undefined {
  if (fact.kind === 'answered') return JSON.stringify([fact.by, fact.put, fact.answer])
  return fact.kind === 'unanswered' ? fact.reason : undefined
}

function shorten(fact: Fact, bytes: number): Fact {
  const long = Object.entries(fact).filter(([, text]) => typeof text === 'string' && Buffer.byteLength(text) > bytes)
  if (long.length === 0) return fact
  return { ...fact, ...Object.fromEntries(long.map(([key, text]) => [key, clipBytes(String(text), bytes)])) }
}

function addedBytes(group: Group, fact: Fact): number {
  if (group.length === 0 || !('asked' in fact)) return Buffer.byteLength(formatFact('note', fact))
  const repeats = group.some((told) => told.fact && 'asked' in told.fact && told.fact.asked === fact.asked)
  return Buffer.byteLength(repeats ? `"${fact.name}", ` : formatSection(`From "${fact.name}"`, fact.asked)) + 1
}

function retold(newest: UserMessage, group: Group): UserMessage {
  const facts = group.flatMap(({ fact }) => (fact && 'asked' in fact ? fact : [])).reverse()
  const fact = group[0]?.fact
  if (!fact || (group.length === 1 && fact === factOf(newest))) return newest
  if (group.length === 1) return withText(newest, formatFact('note', fact))

  const asked = Map.groupBy(facts, ({ asked }) => asked)
  const sections = Array.from(asked, ([text, askers]) =>
    formatSection(`From ${[...new Set(askers.map(({ name }) => `"${name}"`))].join(', ')}`, text),
  )
  if (fact.kind !== 'answered') {
    return withText(newest, formatNote(`${facts.length} questions ended unanswered: ${endingOf(fact)}.`, ...sections))
  }
  if (fact.put) sections.push(formatSection('Passed up as', fact.put))
  const headline = `${facts.length} questions were answered alike by ${ANSWERED_BY[fact.by]}.`
  return withText(newest, formatNote(headline, ...sections, formatSection('Answer', fact.answer)))
}

/** The same id, so that the log shows the note as read. */
function withText(note: UserMessage, text: string): UserMessage {
  return freezeMessage({ ...note, content: note.content.with(-1, { type: 'text', text }) })
}
