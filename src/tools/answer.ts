import type { Statuses } from '../children/statuses.ts'
import { ANSWER } from '../host/tool-names.ts'
import { isBlank } from '../messages/limits.ts'
import { ANSWER_PARAMETERS, type Answers } from '../questions/answers.ts'
import type { PassingUp } from '../questions/passing-up.ts'
import { briefStatusSchema, describeTask } from './child-status.ts'
import { describeOutcome, outcomeProperties, outcomeValue } from './outcome.ts'
import { callerOf, lines, record, requiredString, strictTool } from './shared.ts'

export const answerTool = (answers: Answers, passing: PassingUp, statuses: Statuses, hasTasks: boolean) =>
  strictTool({
    name: ANSWER,
    description: `Answer your child's question, which resumes it.${
      hasTasks ? ' For a sync task, returns its next question or its result.' : ''
    }`,
    parameters: ANSWER_PARAMETERS,
    output: {
      // Code mode puts this schema in every prompt, so `task` is declared only where it can occur.
      schema: record({
        questionId: requiredString,
        status: { type: 'string', enum: ['answered', 'unanswered', 'passed_up'] },
        ...outcomeProperties,
        ...((hasTasks ? { task: briefStatusSchema } : {}) as { task: typeof briefStatusSchema }),
      }),
      render(_args, { questionId, status, task, ...outcome }) {
        const passed = `Passed up ${questionId}. ${status === 'passed_up' ? 'A note will give you' : 'The child has'} the outcome.`
        const reply = status && status !== 'passed_up' && describeOutcome(outcome)
        return lines(status ? passed : `Answered ${questionId}.`, reply, task && describeTask(task))
      },
    },
    isConcurrencySafe: () => true,
    async execute(args, exec) {
      const parent = callerOf(exec)
      const questions = answers.give(parent, args)
      const outcome = !isBlank(args.pass_up) && (await passing.awaitReply(parent, exec, questions))
      const passed = outcome === undefined ? { status: 'passed_up' as const } : outcome && outcomeValue(outcome)
      const run = hasTasks && questions.find(({ run }) => run.mode === 'sync')?.run
      const task = run && (await statuses.follow(parent, exec, { run }))
      if (outcome) passing.returned(parent, exec, questions)
      return { questionId: questions.map(({ id }) => id).join(', '), ...passed, ...(task && { task }) }
    },
  })
