/** The one record of a question, and the ways it can end. `questions.ts` owns it. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Run } from '../children/runs.ts'
import { type Answerer, DECLINED } from '../messages/format.ts'
import { isBlank } from '../messages/limits.ts'
import type { Deadline } from './deadline.ts'

export interface Ask {
  question: string
  options?: string[]
  fallback?: string
}

/** `put` is the wording that the answer was given to, if the question was passed up. */
export type Outcome =
  { status: 'answered'; by: Answerer; answer: string; put?: string } | { status: 'unanswered'; reason: string }

export const REASONS = {
  declined: DECLINED,
  deadline: 'the deadline passed',
  cutoff: "the program's time limit was about to pass",
  cancelled: 'the child was stopped',
  stopped: 'the parent was stopped',
  gone: 'the parent is gone',
  failed: 'the parent could not answer',
  unloaded: 'the question channel was unloaded',
}

export const unanswered = (reason: string): Outcome => ({ status: 'unanswered', reason })

export interface Question {
  readonly id: string
  readonly parentId: SessionId
  readonly child: Agent
  readonly run: Run
  readonly ask: Ask
  /** The question with its options and fallback, as the parent reads it. */
  readonly text: string
  readonly deadline: Deadline
  /** Settles once the outcome is on the parent's record. */
  readonly outcome: PromiseWithResolvers<Outcome>
  /** Who has it: the parent itself, a side request, whoever is above the parent or, from Stop to the next prompt, nobody. */
  place: 'parent' | 'side' | 'up' | 'held'
  /** When it came to the parent. */
  since: number
  /** The parent has been told that it is about to end its turn with this open. */
  reminded?: boolean
  /** The user has written to the parent since, so the parent's next reply may hold their answer. */
  prompted?: boolean
  /** Why it came back from above with no reply. It is not passed up again. */
  cannotPass?: string
  /** What side requests have cost and come to. After `failed`, only a parent that waits on this child makes another. */
  readonly side: { tokens: number; fruitless: number; problems: string[]; failed?: boolean }
}

/** Whether it is for the parent's model to answer, in a step or in a side request. */
export const isParents = ({ place }: Question) => place === 'parent' || place === 'side'

export const optionsOf = ({ options = [] }: Ask) => options.filter((option) => !isBlank(option))

/** A line of the child's own that looks like one of the two labels is marked, so that it cannot stand in for them. */
export function questionText(ask: Ask): string {
  const marked = (text: string) =>
    text.replace(/^(?=Options \(or answer freely\):|Fallback without an answer:)/gm, '> ')
  const choices = optionsOf(ask).map((option) => marked(`- ${option}`))
  return [
    marked(ask.question),
    ...(choices.length > 0 ? ['Options (or answer freely):', ...choices] : []),
    ...(isBlank(ask.fallback) ? [] : [`Fallback without an answer: ${ask.fallback}`]),
  ].join('\n')
}
