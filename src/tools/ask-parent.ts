import type { Activity } from '../host/activity.ts'
import type { Events } from '../host/dsh.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ASK_PARENT, ASK_USER } from '../host/tool-names.ts'
import type { Asking } from '../questions/asking.ts'
import { outcomeOf } from '../questions/question.ts'
import { describeOutcome, outcomeProperties, outcomeValue, withoutAnswer } from './outcome.ts'
import { callerOf, lines, optionalString, record, requiredString, strictTool } from './shared.ts'

export const askParentTool = (asking: Asking, activity: Activity) =>
  strictTool({
    name: ASK_PARENT,
    description:
      'As a subagent, ask your parent, and through it the user, and pause for the answer. Only for real ambiguity or a ' +
      'costly assumption you cannot check; you have few questions. Give context.',
    parameters: {
      question: requiredString,
      options: { type: 'array', items: { type: 'string' } },
      fallback: { type: 'string', description: 'What you will do without an answer.' },
    },
    output: {
      schema: record({
        status: { ...requiredString, enum: ['answered', 'unanswered'] },
        questionId: optionalString,
        ...outcomeProperties,
        note: optionalString,
      }),
      render: (_args, outcome) => lines([describeOutcome(outcome), outcome.note].filter(Boolean).join(' ')),
    },
    isConcurrencySafe: () => true,
    async execute(ask, exec) {
      const question = await asking.put(callerOf(exec), ask, exec.signal, activity.cutoffOf(exec))
      const value = outcomeValue(await outcomeOf(question))
      if (value.status === 'answered' && 'id' in question) return { ...value, questionId: question.id }
      return { ...value, note: withoutAnswer(ask.fallback) }
    },
  })

/** DSH cuts a long tool result, unless it is accepted by its value. An answer within the limit is never cut. */
export const keepAnswersWhole: Events['tools/post-execute'] = ({ name, agent }, result, next) => {
  const isAnswer = (name === ASK_PARENT || name === ASK_USER) && agent && parentIdOf(agent.session.header)
  if (!isAnswer || result.isError) return next()
  return next().then((decision) => {
    if (decision.kind !== 'accept' || decision.content) return decision
    const { content: _, ...accepted } = decision
    return { value: result.value, ...accepted }
  })
}
