/** The one record of a question, and the ways it can end. `questions.ts` owns it. */
import type { Run } from '../children/run.ts'
import type { Agent, SessionId } from '../host/dsh.ts'
import { relayMessage } from '../host/messaging.ts'
import { ANSWER } from '../host/tool-names.ts'
import { type Answerer, DECLINED, formatAsked, formatQuestion, formatSender } from '../messages/format.ts'
import { isBlank } from '../messages/limits.ts'

export interface Ask {
  question: string
  options?: string[]
  fallback?: string
  /** It was put with DSH's tool for asking the user. */
  forUser?: boolean
  /** Once it is passed up: the children whose question it is, and what each parent on the way has added. */
  askers?: Run[]
  advice?: { from: string; text: string }[]
}

export type Outcome = { status: 'answered'; by: Answerer; answer: string } | { status: 'unanswered'; reason: string }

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

/** Who has a question: the parent itself, a side request, or whoever is above the parent. */
export type Place = 'parent' | 'side' | 'up'

export interface Question {
  readonly id: string
  readonly parentId: SessionId
  readonly child: Agent
  readonly run: Run
  readonly ask: Ask
  /** The question with its options and fallback, as the parent reads it. */
  readonly text: string
  /** Settles once the outcome is on the parent's record. */
  readonly outcome: PromiseWithResolvers<Outcome>
  /** When it must end whatever the parent is doing, because the child's program is about to. */
  readonly cutoff: number
  readonly place: Place
  /** When it came to the parent. */
  readonly since: number
  /** Its share of the side requests that showed it. */
  tokens: number
  /** `parent-turns.ts` keeps this: the parent has been told that it is about to end its turn with this open. */
  reminded?: boolean
  /** `passing-up.ts` keeps this: why it could not go up, or came back with no reply. It is not passed up again. */
  cannotPass?: string
  /** `blocked-parents.ts` keeps this. After `failed`, only a parent that waits on this child makes another request. */
  side: { tries: number; problems: string[]; failed?: boolean }
}

/** Of a question that was put, or that ended before it could be. */
export const outcomeOf = (put: Question | Outcome) => ('status' in put ? put : put.outcome.promise)

/** How a fact about this question begins. */
export const about = ({ id, run, text }: Question) => ({ questionId: id, name: run.name, asked: text })

export const letterOf = ({ id, child, run, text }: Question) =>
  relayMessage(child.id, formatSender(run.name), formatQuestion(id, child.id, text))

/** Each once, and on one line. */
export const optionsOf = ({ options = [] }: Ask) => [
  ...new Set(options.filter((option) => !isBlank(option)).map((option) => option.replace(/\s+/g, ' ').trim())),
]

export const questionText = (ask: Ask) =>
  formatAsked({
    question: ask.forUser ? `${ask.question}\n(Meant for the user.)` : ask.question,
    options: optionsOf(ask),
    fallback: isBlank(ask.fallback) ? undefined : ask.fallback,
    askedBy: ask.askers?.map(({ name, id }) => `"${name}" (${id})`).join(', '),
    advice: ask.advice?.map(({ text }) => text).join('\n'),
  })

/** For a parent whose message cannot do what it may have been meant to. */
export const notAnAnswer = ({ id }: Question) =>
  `This is not an answer: it stays paused until you call ${ANSWER} for ${id}.`

/** For a parent with nobody to pass a question up to. */
export const DECIDE =
  'Decide yourself. Refuse what cannot be undone unless you were told to allow it, and say so in your final reply.'
