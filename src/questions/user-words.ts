/** The one check that a parent's model has seen what the user has said, exactly as that now stands. */
import { hasPromptHooks } from '../host/calls.ts'
import { type Agent, type ContentBlock, HarnessError, type MessageId, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { pending } from '../host/inbox.ts'
import { isFromUser } from '../host/messaging.ts'
import { liveParentOf, ownEvents } from '../host/sessions.ts'
import { digest, isUsersDecision } from '../messages/digest.ts'
import { factOf, formatNote, formatSection, textOf } from '../messages/format.ts'
import { excerpt } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Room } from '../messages/room.ts'
import { arrivalOf } from '../messages/unread.ts'
import { remember } from '../remember.ts'
import type { Questions } from './questions.ts'

/** However little room there is, this much of each text is shown. */
const LEAST_BYTES = 1000
const REMOVED_KEPT = 100
const WITHDRAWN = 'The user has withdrawn words that an earlier note showed you. Those count for nothing.'

export const shorten = (text: string, bytes: number) =>
  excerpt(text, Math.max(LEAST_BYTES, bytes), '(The middle is left out.)')

/** An idle agent reads the user's words at once, which does not bring them to the agents below it. */
const readSince = ({ session }: Agent, time: number) =>
  ownEvents(session).flatMap((event) =>
    event.time > time && event.type === 'user/message' && isFromUser(event.data) ? event.data : [],
  )

/** What a request showed of the user's unread words. */
export interface Seen {
  /** Each with whom it was typed to. */
  words: Map<UserMessage, string>
  /** Of steps: the note that shows them, and whether a call has been refused since. */
  noteId?: MessageId
  refused?: true
}

export type UserWords = ReturnType<typeof createUserWords>

export function createUserWords(host: Host, mailbox: Mailbox, room: Room, questions: Questions) {
  const seenInSteps = new WeakMap<Agent, Seen>()
  /** An edit removes a prompt too, and puts another in its place. One that comes back was only moved. */
  const removed = new Map<string, true>()
  const keyOf = ({ id, content }: UserMessage) => id + JSON.stringify(content)

  host.on(
    'agent/inbox/discarded',
    ({ message }) => isFromUser(message) && remember(removed, keyOf(message), true, REMOVED_KEPT),
  )
  host.on('agent/inbox/inserted', ({ message }) => void (isFromUser(message) && removed.delete(keyOf(message))))

  /** What waits for the parent or an agent above it, and what was typed to an asker. Oldest first. */
  function unread(parent: Agent): Map<UserMessage, string> {
    const words: [UserMessage, string][] = []
    const askedAt = questions.of(parent.id)[0]?.since ?? Infinity
    for (let agent: Agent | undefined = parent; agent; agent = liveParentOf(host.ctx, agent)) {
      const said = mailbox.waiting(agent).filter((message) => isFromUser(message) || isUsersDecision(factOf(message)))
      for (const message of [...said, ...(agent === parent ? [] : readSince(agent, askedAt))])
        words.push([message, agent === parent ? 'you' : 'an agent above you'])
    }
    for (const { child, name, parentId } of questions
      .of(parent.id)
      .flatMap(({ ask, run }) => [run, ...(ask.askers ?? [])])) {
      // Of a `tell`, the child's own parent has a note.
      const waiting = !child ? [] : parentId === parent.id ? pending(child) : mailbox.waiting(child)
      for (const message of waiting.filter(isFromUser)) words.push([message, `"${name}"`])
    }
    return new Map(words.sort(([a], [b]) => arrivalOf(a) - arrivalOf(b)))
  }

  /** A hook may refuse a prompt, so no model is shown one before the hook has been. */
  function areWithheld(parent: Agent): boolean {
    return unread(parent).keys().some(isFromUser) && hasPromptHooks(host.ctx)
  }

  const withdrawn = ({ words }: Seen) => words.keys().some((said) => removed.has(keyOf(said)))
  const isCurrent = (seen: Seen, now: Seen['words']) =>
    now.keys().every((said) => seen.words.has(said)) && !withdrawn(seen)

  /** Throws unless the request that `seen` is of, by default the parent's last step, showed all that there is to see. */
  function check(parent: Agent, seen?: Seen): void {
    const inSteps = seenInSteps.get(parent) ?? { words: new Map() }
    if (isCurrent(seen ?? inSteps, unread(parent))) return
    if (!seen) seenInSteps.set(parent, { ...inSteps, refused: true })
    const next = areWithheld(parent)
      ? 'If it does not follow, leave this to the user'
      : 'It follows. Decide again, in line with it'
    throw new HarnessError(
      `Nothing was delivered: the user has said or changed something that you had not seen. ${next}.`,
      'USER_SPOKE',
    )
  }

  /** Adds to a step that may answer a child whatever the user has said that it would not show otherwise. */
  async function show(parent: Agent, input: UserMessage[]): Promise<UserMessage[]> {
    const seen: Seen = seenInSteps.get(parent) ?? { words: new Map() }
    if (questions.of(parent.id).length === 0 && !seen.refused && seen.words.size === 0) return input
    const words = unread(parent)
    const [isStale, withheld] = [withdrawn(seen), areWithheld(parent)]
    const wanted = questions.of(parent.id).length > 0 || seen.refused
    // The step itself has the parent's own notes, and the prompts that are due.
    const inStep = new Set(input.map(({ id }) => id))
    for (const said of words.keys()) {
      const isOwn = inStep.has(said.id) || (mailbox.of(parent).letters.has(said.id) && !isFromUser(said))
      if (isOwn || (withheld && isFromUser(said)) || !(wanted || seen.words.has(said))) words.delete(said)
    }
    const isShown =
      words.size > 0 && isCurrent(seen, words) && parent.session.deriveMessages().some(({ id }) => id === seen.noteId)
    seenInSteps.set(parent, { words, noteId: seen.noteId })
    if (isShown || (words.size === 0 && !isStale)) return input

    const { texts, images } = await retell(parent, words, [...words.keys()], room.forNotes(parent))
    const opening = formatNote(isStale ? WITHDRAWN : 'What you tell your children must respect this.')
    const note = mailbox.noteTo(parent, parent.id, ...images, [opening, ...texts].join('\n\n'))
    seenInSteps.set(parent, { words, noteId: note.id })
    return [...input, note]
  }

  /** `messages` as text, with `bytes` for what the user typed. The images are those that came with it. */
  async function retell(parent: Agent, words: Seen['words'], messages: UserMessage[], bytes: number) {
    const typed = messages.filter(isFromUser)
    const texts = (await digest(messages, () => room.forNotes(parent))).map((message) => {
      const label = `[Subagent note] The user has typed this to ${words.get(message)}, and it outranks you`
      const text = textOf(message.content)
      return isFromUser(message) ? formatSection(label, shorten(text, bytes / typed.length)) : text
    })
    const images: ContentBlock[] = typed.flatMap(({ content }) => content.filter(({ type }) => type === 'image'))
    return { texts, images }
  }

  /** For a side request, which also shows whatever the parent's steps were shown. */
  function forSide(parent: Agent): Seen & { notice: string[] } {
    const [words, seen] = [unread(parent), seenInSteps.get(parent)]
    return { words, notice: seen && withdrawn(seen) ? [formatNote(WITHDRAWN)] : [] }
  }

  return { areWithheld, check, show, retell, forSide }
}
