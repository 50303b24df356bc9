import type { Context } from '@deepseek-ai/cordis'
import type { Activity } from '../host/activity.ts'
import { EVERY_AGENT } from '../host/host.ts'
import { ASK_PARENT, ASK_USER } from '../host/tool-names.ts'
import { isBlank } from '../messages/limits.ts'
import type { Questions } from '../questions/questions.ts'
import { describeOutcome, outcomeProperties, outcomeValue } from './outcome.ts'
import { callerOf, lines, optionalString, requiredString, strictTool } from './shared.ts'

export const askParentTool = (questions: Questions, activity: Activity) =>
  strictTool({
    name: ASK_PARENT,
    description:
      `As a subagent, ask your parent and pause until it answers. Also your way to the user: ${ASK_USER} fails in a ` +
      'subagent. Only for real ambiguity or a costly assumption you cannot check; you have few questions. Give context.',
    parameters: {
      question: requiredString,
      options: { type: 'array', items: { type: 'string' } },
      fallback: { type: 'string', description: 'What you will do without an answer.' },
    },
    output: {
      schema: {
        type: 'object',
        additionalProperties: false,
        properties: {
          status: { ...requiredString, enum: ['answered', 'unanswered'] },
          questionId: optionalString,
          ...outcomeProperties,
        },
      },
      render({ fallback }, outcome) {
        const next =
          ` Go on with your ${isBlank(fallback ?? '') ? 'best judgment' : 'fallback'} only if that can be undone; ` +
          'otherwise leave that part undone. Say which in your result.'
        return lines(describeOutcome(outcome) + (outcome.status === 'answered' ? '' : next))
      },
    },
    isConcurrencySafe: () => true,
    async execute(ask, exec) {
      const question = await questions.put(callerOf(exec), ask, exec.signal, activity.cutoffOf(exec))
      if ('status' in question) return outcomeValue(question)
      const value = outcomeValue(await question.outcome.promise, ask.question)
      return value.status === 'answered' ? { ...value, questionId: question.id } : value
    },
  })

/** DSH cuts a long tool result, unless it is accepted by its value. An answer within the limit is never cut. */
export function keepAnswersWhole(ctx: Context): void {
  ctx.on(
    'tools/post-execute',
    async ({ name }, result, next) => {
      const decision = await next()
      if (name !== ASK_PARENT || result.isError || decision.kind !== 'accept' || decision.content) return decision
      const { content: _, ...accepted } = decision
      return { value: result.value, ...accepted }
    },
    EVERY_AGENT,
  )
}
