/** A child's own question in DSH's dialog. */
import type { Run } from '../children/run.ts'
import { OWN_DIALOG } from '../host/activity.ts'
import type { Agent, UserQuestionService } from '../host/dsh.ts'
import { clip } from '../messages/format.ts'
import { clipBytes, isBlank } from '../messages/limits.ts'
import { type Ask, type Outcome, optionsOf, REASONS, unanswered } from './question.ts'

const HEADER_LENGTH = 120
/** DSH's title does not scroll. This much leaves the options on a phone's screen, in Chinese too. */
const TITLE_BYTES = 140
const STOP = 'Stop this subagent'

/** A name that another child has too ends with the number. */
export const unnumbered = ({ number, name }: Run) => name.replace(new RegExp(` #${number}$`), '')

/** As the person knows it in the chat of `viewer`, where a number means one of that agent's own children. */
export const numbered = (run: Run, viewer: Agent) =>
  run.parentId === viewer.id ? `#${run.number} ${unnumbered(run)}` : run.name

/**
 * DSH renders `detail` as Markdown. Marks become entities, since there a backslash can open a formula. An address becomes
 * a link to nowhere, which DSH draws as text and does not link again.
 */
function asText(text: string): string {
  return text
    .replace(/[\\`*_[\]<>&#|~$]|(?<=^[ \t]*)[-+=]|(?<=^[ \t]*\d{1,9})[.)]/gm, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/\S+/g, (word) => (/:\/\/|www\.|.@/i.test(word) ? `[${word}]()` : word))
    .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
    .replace(/\r\n?|\n/g, '  \n')
}

/** `ask` has been passed up for `askers`. Rejects if there is nobody to ask, or `signal` aborts. */
export async function askUser(user: UserQuestionService, root: Agent, ask: Ask, more: number, signal: AbortSignal) {
  const { askers = [], advice = [], fallback = '' } = ask
  const question = ask.question.trim()
  const title = clipBytes(question.replace(/\s+/g, ' '), TITLE_BYTES)
  const detail = [
    ...(title === question ? [] : [asText(question)]),
    ...(isBlank(fallback) ? [] : [`**Without an answer:** ${asText(fallback.trim())}`]),
    ...advice.map(({ from, text }) => `**Advice from ${asText(from)}:** ${asText(text.trim())}`),
  ]
  const names = askers.map((run) => numbered(run, root)).join(', ')
  const stop = askers.length > 1 ? `Stop all ${askers.length} subagents` : STOP
  // DSH 0.2 starts with an option that is marked so selected, and Enter on any other would send it.
  const options = new Map(
    optionsOf(ask).map((option) => [option.replace(/[(（](recommended|推荐)[)）]$/i, '[$1]'), option]),
  )
  const item = {
    id: OWN_DIALOG,
    header: clip(names, HEADER_LENGTH) + (more > 0 ? ` · ${more} more waiting` : ''),
    question: title,
    detail: detail.join('\n\n'),
    // The dialog hides DSH's Stop button, and one with no options would take the keyboard.
    options: [...options.keys().filter((label) => label !== stop), stop].map((label) => ({ label })),
  }
  const { answers } = await user.ask({ questions: [item], agent: root, signal }).catch((error) => {
    if (error?.code === 'ASK_CANCELLED') return { answers: [] }
    throw error
  })
  if (answers.some(({ selected }) => selected.includes(stop))) return 'stop'
  const words = answers
    .flatMap(({ selected, custom = '' }) => [...selected.map((label) => options.get(label) ?? label), custom])
    .filter((text) => !isBlank(text))
  const answered: Outcome = { status: 'answered', by: 'user', answer: words.join('\n') }
  return words.length > 0 ? answered : unanswered(REASONS.declined)
}
