/** How a question ended, as the ask and answer tools return it. */
import type { InferArgs } from '../host/dsh.ts'
import { quote } from '../messages/format.ts'
import { isBlank } from '../messages/limits.ts'
import type { Outcome } from '../questions/question.ts'
import { optionalString } from './shared.ts'

export const outcomeProperties = {
  answer: optionalString,
  by: { type: 'string', enum: ['user', 'parent'] },
  reason: optionalString,
} as const

type OutcomeValue = InferArgs<typeof outcomeProperties>

export function outcomeValue(outcome: Outcome): OutcomeValue & Pick<Outcome, 'status'> {
  return outcome.status === 'unanswered' ? outcome : { ...outcome, by: outcome.by === 'user' ? 'user' : 'parent' }
}

export function describeOutcome({ answer, by, reason }: OutcomeValue): string {
  if (answer === undefined) return `No answer: ${reason}.`
  return `${by === 'user' ? 'The user' : 'Your parent'} answered:\n${quote(answer)}`
}

export const withoutAnswer = (fallback?: string) =>
  `Go on with your ${isBlank(fallback) ? 'best judgment' : 'fallback'} only if that can be undone; otherwise leave that part undone. Say which in your result.`
