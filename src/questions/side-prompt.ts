/** The one message that a side request adds to the parent's latest request. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Activity } from '../host/activity.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { ANSWER, RUN_CODE } from '../host/tool-names.ts'
import type { Turns } from '../host/turns.ts'
import { digest } from '../messages/digest.ts'
import { factOf, formatNote, formatQuestion, formatSection, formatSender, frameOf, textOf } from '../messages/format.ts'
import { BYTES_PER_TOKEN, tokensOf, tokensOfAll } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Room } from '../messages/room.ts'
import { arrivalOf } from '../messages/unread.ts'
import type { Question } from './question.ts'
import type { Questions } from './questions.ts'
import { shorten, type UserWords } from './user-words.ts'

/** For reports of children that are not asking, so that a side request does not grow with their number. */
const URGENT_TOKENS = 3000
const OTHER_TOKENS = 1000

export type SidePrompts = ReturnType<typeof createSidePrompts>

export function createSidePrompts(
  turns: Turns,
  activity: Activity,
  mailbox: Mailbox,
  room: Room,
  questions: Questions,
  user: UserWords,
) {
  /** The oldest of these that fit in one side request. */
  function nextBatch(parent: Agent, waiting: Question[]): Question[] {
    let free = room.forSideQuestions(parent)
    return waiting.filter((question, index) => {
      free -= tokensOf(frame(question))
      return free >= 0 || index === 0
    })
  }

  async function write(
    parent: Agent,
    batch: Question[],
    canPassUp: boolean,
    inCodeMode: boolean,
  ): Promise<UserMessage> {
    const frames = batch.map((question) => frame(question))
    const typed = user.typed(parent)
    const notes = [...new Set([...mailbox.waiting(parent).filter(factOf), ...user.decisions(parent)])]
    const forNotes = room.forNotes(parent)
    const free = room.of(parent) - tokensOfAll(frames) - forNotes / BYTES_PER_TOKEN
    const typedBytes = (free * BYTES_PER_TOKEN) / typed.length
    const typedTokens = tokensOfAll(typed.map((message) => retell(message, typedBytes)))
    const { shown, left } = pickReports(parent, batch, free - typedTokens)
    const since = [...typed, ...notes, ...shown].sort((a, b) => arrivalOf(a) - arrivalOf(b))

    const passUp = canPassUp
      ? "Give pass_up, not an answer, for whatever is the user's to decide, above all what cannot be undone."
      : 'You have nobody to ask, so decide yourself, and allow nothing that cannot be undone unless you were told to.'
    const direct = ` For this reply the ${RUN_CODE}-only rule is lifted: call directly, as ${RUN_CODE} will not run.`
    const parts = [
      formatNote(
        'You are blocked in a call that is still running.',
        // The window's use counts this reply already, and the request that is replayed lacks it.
        formatSection('Your last reply', shorten(describe(turns.lastReply(parent)), room.of(parent) * BYTES_PER_TOKEN)),
        ...activity
          .dialogReplies(parent)
          .map(({ call, content }) =>
            formatSection(
              `The user's reply to your ${call.name}`,
              shorten(`${JSON.stringify(call.arguments)}\n${textOf(content)}`, forNotes),
            ),
          ),
      ),
      ...(await digest(since, () => forNotes)).map((message) => retell(message, typedBytes)),
      ...(left > 0 ? [formatNote(`${left} more reports wait for your next step.`)] : []),
      ...frames,
      ...new Set(batch.flatMap(({ side }) => side.problems)).values().map((problem) => formatNote(problem)),
      formatNote(
        `Call ${ANSWER} now for each open question above. ${passUp} No other tool runs.${inCodeMode ? direct : ''}`,
      ),
    ]
    return mailbox.noteTo(parent, batch[0]?.child.id ?? parent.id, parts.join('\n\n'))
  }

  function frame(question: Question): string {
    return formatSender(questions.about(question).name) + formatQuestion(question.id, question.child.id, question.text)
  }

  /** Whole or not at all, newest first: the askers' and the parent's own parent's, then urgent ones, then others. */
  function pickReports(parent: Agent, batch: Question[], tokens: number) {
    const { letters } = mailbox.of(parent)
    const askers = new Set<string | undefined>(batch.map(({ child }) => child.id))
    const reports = mailbox.waiting(parent).filter((message) => {
      const kind = frameOf(message)?.kind
      return senderOf(message) && kind !== 'note' && kind !== 'question'
    })
    const {
      own = [],
      urgent = [],
      other = [],
    } = Object.groupBy(reports.toReversed(), (message) => {
      if (askers.has(senderOf(message)) || frameOf(message)?.kind === 'message') return 'own'
      return (letters.get(message.id)?.urgency ?? 'now') === 'now' ? 'urgent' : 'other'
    })
    const shown: UserMessage[] = []
    for (const [messages, most] of [
      [own, Infinity],
      [urgent, URGENT_TOKENS],
      [other, OTHER_TOKENS],
    ] as const) {
      let free = Math.min(tokens, most)
      for (const message of messages) {
        const size = letters.get(message.id)?.tokens || tokensOf(textOf(message.content))
        if (size > free) continue
        shown.push(message)
        free -= size
        tokens -= size
      }
    }
    return { shown, left: reports.length - shown.length }
  }

  return { nextBatch, write }
}

function retell(message: UserMessage, typedBytes: number): string {
  const text = textOf(message.content)
  if (isFromUser(message))
    return formatSection(
      '[Subagent note] The user has typed this since, and it outranks you',
      shorten(text, typedBytes),
    )
  return frameOf(message)
    ? text
    : formatSection(`[Subagent note] DSH relays this from agent ${senderOf(message)}`, text)
}

/** A reply as text. Its calls hold the children's briefs, and cannot be replayed as calls because they have no results yet. */
function describe(reply: readonly ContentBlock[]): string {
  return reply
    .flatMap((block) => (block.type === 'tool-call' ? `${block.name}(${block.arguments})` : textOf([block]) || []))
    .join('\n')
}
