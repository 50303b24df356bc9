/** How a question ended, as the ask and answer tools return it. */
import type { InferArgs } from '../host/dsh.ts'
import { formatSection, quote } from '../messages/format.ts'
import type { Outcome } from '../questions/question.ts'
import { optionalString } from './shared.ts'

export const outcomeProperties = {
  answer: optionalString,
  by: { type: 'string', enum: ['user', 'parent'] },
  askedAs: optionalString,
  reason: optionalString,
} as const

type OutcomeValue = InferArgs<typeof outcomeProperties>

/** `words` are the caller's own: only another wording is worth telling it. */
export function outcomeValue(outcome: Outcome, words?: string): OutcomeValue & Pick<Outcome, 'status'> {
  if (outcome.status === 'unanswered') return outcome
  const { status, answer, by, put } = outcome
  return {
    status,
    answer,
    by: by === 'user' ? by : 'parent',
    ...(put && put.trim() !== words?.trim() && { askedAs: put }),
  }
}

export function describeOutcome({ answer, by, askedAs, reason }: OutcomeValue): string {
  if (answer === undefined) return `No answer: ${reason}.`
  const answered = `${by === 'user' ? 'The user' : 'Your parent'} answered:\n${quote(answer)}`
  return askedAs ? `${formatSection('It was passed up as', askedAs)}\n${answered}` : answered
}
