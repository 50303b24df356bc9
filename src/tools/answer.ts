import { defineTool } from '@deepseek-ai/dsh-tools'
import { ANSWER } from '../host/tool-names.ts'
import type { Questions } from '../questions/questions.ts'
import type { Tasks } from '../tasks/tasks.ts'
import { childStatusSchema, describeTask } from './child-status.ts'
import { callerOf, lines, requiredString } from './shared.ts'

export const answerTool = (questions: Questions, tasks?: Tasks) =>
  defineTool({
    name: ANSWER,
    description: `Answer your child's question, which resumes it.${
      tasks ? ' For a sync task, returns its next question or its result.' : ''
    }`,
    parameters: { question_id: requiredString, answer: requiredString },
    output: {
      schema: {
        type: 'object',
        additionalProperties: false,
        // Code mode puts this schema in every prompt, so `task` is declared only where it can occur.
        properties: {
          questionId: requiredString,
          ...((tasks ? { task: childStatusSchema } : {}) as { task: typeof childStatusSchema }),
        },
      },
      render: (_args, { questionId, task }) => lines(`Answered ${questionId}.`, task && describeTask(task)),
    },
    isConcurrencySafe: () => true,
    async execute(args, exec) {
      const parent = callerOf(exec)
      const { id, childId } = questions.answer(parent, args.question_id, args.answer)
      const task = await tasks?.resume(parent, exec, childId)
      return { questionId: id, ...(task && { task }) }
    },
  })
