/** The one message that a side request adds to the parent's latest request. */
import type { Activity } from '../host/activity.ts'
import type { Agent, ContentBlock, UserMessage } from '../host/dsh.ts'
import { ANSWER } from '../host/tool-names.ts'
import { factOf, formatNote, formatSection, frameOf, textOf } from '../messages/format.ts'
import { BYTES_PER_TOKEN, tokensOf, tokensOfAll } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Room } from '../messages/room.ts'
import { asRead } from '../messages/steps.ts'
import { arrivalOf, type Letter } from '../messages/unread.ts'
import { DECIDE, letterOf, type Question } from './question.ts'
import { shorten, type UserWords } from './user-words.ts'

/** For reports of children that are not asking, so that a side request does not grow with their number. */
const OTHERS_TOKENS = 4000

const BY_CALL = `Call ${ANSWER} now for each open question above. No other tool runs.`
const AS_TEXT =
  `No tool runs now. Reply with nothing but a JSON array that holds the arguments of ${ANSWER} for each open question ` +
  'above, such as [{"question_id": "q-…", "answer": "…"}].'
const PASS_UP = "Give pass_up, not an answer, for whatever is the user's to decide, above all what cannot be undone."

const frame = (question: Question) => textOf(letterOf(question).content)

export type SidePrompts = ReturnType<typeof createSidePrompts>

export function createSidePrompts(activity: Activity, mailbox: Mailbox, room: Room, user: UserWords) {
  /** The oldest of these that fit in one side request. */
  function nextBatch(parent: Agent, waiting: Question[]): Question[] {
    let free = room.of(parent)
    return waiting.filter((question, index) => {
      free -= tokensOf(frame(question))
      return free >= 0 || index === 0
    })
  }

  /** Undefined if the user has typed something that it may not show. In code mode the answer tool is not on offer. */
  async function write(parent: Agent, batch: Question[], canPassUp: boolean, offersAnswer: boolean) {
    if (user.areWithheld(parent)) return undefined
    const [seen, frames] = [user.forSide(parent), batch.map(frame)]
    const free = room.of(parent) - tokensOfAll(frames)
    const typedTokens = tokensOfAll([...seen.words.keys()].map((said) => (factOf(said) ? '' : textOf(said.content))))
    const { reports, left } = pickReports(parent, batch, free - typedTokens)
    const notes = mailbox.waiting(parent).filter(factOf)
    const since = [...new Set([...seen.words.keys(), ...notes, ...reports.keys()])].sort(
      (a, b) => arrivalOf(a) - arrivalOf(b),
    )
    const ordered = since.map((message) => reports.get(message) ?? message)
    const { texts, images } = await user.retell(parent, seen.words, ordered, free * BYTES_PER_TOKEN)

    const parts = [
      formatNote('You are blocked in a call that is still running.', ...sinceRequest(parent)),
      ...seen.notice,
      ...texts,
      ...(left > 0 ? [formatNote(`${left} more reports wait for your next step.`)] : []),
      ...frames,
      ...new Set(batch.flatMap(({ side }) => side.problems)).values().map((problem) => formatNote(problem)),
      formatNote(`${offersAnswer ? BY_CALL : AS_TEXT} ${canPassUp ? PASS_UP : `You have nobody to ask. ${DECIDE}`}`),
    ]
    return { seen, message: mailbox.noteTo(parent, batch[0]?.child.id ?? parent.id, ...images, parts.join('\n\n')) }
  }

  /** The window's use counts the parent's last reply already, and the request that is replayed lacks it. */
  function sinceRequest(parent: Agent): string[] {
    const reply = shorten(describe(activity.lastReply(parent)), room.of(parent) * BYTES_PER_TOKEN)
    const dialogs = activity.dialogReplies(parent).map(({ call, content }) => {
      const text = shorten(`${JSON.stringify(call.arguments)}\n${textOf(content)}`, room.forNotes(parent))
      return formatSection(`The user's reply to your ${call.name}`, text)
    })
    return [formatSection('Your last reply', reply), ...dialogs]
  }

  /** Newest first, each whole or not at all. What the askers and the parent's own parent sent comes before the rest. */
  function pickReports(parent: Agent, batch: Question[], tokens: number) {
    const askers = new Set<string | undefined>(batch.map(({ child }) => child.id))
    const isOwn = ({ sender, fromAbove }: Letter) => fromAbove || askers.has(sender)
    const isReport = ({ message, sender, tokens }: Letter) =>
      sender && tokens > 0 && frameOf(message)?.kind !== 'question'
    const all = [...mailbox.of(parent).letters.values()].filter(isReport).reverse()
    const reports = new Map<UserMessage, UserMessage>()
    for (const letter of all.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)))) {
      if (!isOwn(letter)) tokens = Math.min(tokens, OTHERS_TOKENS)
      if (letter.tokens > tokens) continue
      tokens -= letter.tokens
      reports.set(letter.message, asRead(letter))
    }
    return { reports, left: all.length - reports.size }
  }

  return { nextBatch, write }
}

/** A reply as text. Its calls hold the children's briefs, and cannot be replayed as calls because they have no results yet. */
function describe(reply: readonly ContentBlock[]): string {
  return reply
    .flatMap((block) => (block.type === 'tool-call' ? `${block.name}(${block.arguments})` : textOf([block]) || []))
    .join('\n')
}
