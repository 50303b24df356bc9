/** A question in DSH's dialog. */
import { OWN_DIALOG } from '../host/activity.ts'
import type { Agent, UserQuestionService } from '../host/dsh.ts'
import { clip } from '../messages/format.ts'
import { isBlank } from '../messages/limits.ts'
import { type Ask, type Outcome, optionsOf, REASONS, unanswered } from './question.ts'

const HEADER_LENGTH = 120

export interface Asker {
  name: string
  ask: Ask
}

/**
 * DSH renders `detail` as Markdown. Marks become entities, since there a backslash can open a formula, and an invisible
 * joiner keeps an address from becoming a link.
 */
function asQuote(text: string): string {
  const plain = text
    .replace(/(?<=:)(?=\/\/)|(?<=www)(?=\.)|(?<=\S)(?=@)/gi, '\u2060')
    .replace(/[\\`*_[\]<>&#|~$]|(?<=^[ \t]*)[-+=]|(?<=^[ \t]*\d{1,9})[.)]/gm, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
  return `> ${plain.replace(/\r\n?|\n/g, '  \n> ')}`
}

/** Those that ask the same thing, together. */
export function alike(askers: Asker[]): { names: string[]; question: string }[] {
  const groups = Map.groupBy(askers, ({ ask }) => ask.question)
  return Array.from(groups, ([question, same]) => ({ names: [...new Set(same.map(({ name }) => name))], question }))
}

export const allOptions = (askers: Asker[]) => [...new Set(askers.flatMap(({ ask }) => optionsOf(ask)))]

/** Rejects if there is nobody to ask, or `signal` aborts. `put` is the parent's wording, with any options of its own. */
export async function askUser(user: UserQuestionService, root: Agent, askers: Asker[], put: Ask, signal: AbortSignal) {
  const options = allOptions(askers).length > 0 ? allOptions(askers) : [...new Set(optionsOf(put))]
  const asked = alike(askers)
  const detail = asked.map(({ names, question }) => (asked.length > 1 ? `${names.join(', ')}:\n${question}` : question))
  const item = {
    id: OWN_DIALOG,
    header: clip([...new Set(askers.map(({ name }) => name))].join(', '), HEADER_LENGTH),
    question: put.question,
    detail: asQuote(detail.join('\n\n')),
    ...(options.length > 0 && { options: options.map((label) => ({ label })) }),
  }
  const { answers } = await user.ask({ questions: [item], agent: root, signal }).catch((error) => {
    if (error?.code === 'ASK_CANCELLED') return { answers: [] }
    throw error
  })
  const words = answers.flatMap(({ selected, custom = '' }) => [...selected, custom]).filter((text) => !isBlank(text))
  const answered: Outcome = { status: 'answered', by: 'user', answer: words.join('\n'), put: put.question }
  return words.length > 0 ? answered : unanswered(REASONS.declined)
}
