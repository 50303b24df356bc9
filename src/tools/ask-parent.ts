import { defineTool } from '@deepseek-ai/dsh-tools'
import { ASK_PARENT } from '../host/tool-names.ts'
import { quote } from '../messages/format.ts'
import type { Questions } from '../questions/questions.ts'
import { callerOf, lines, requiredString } from './shared.ts'

export const askParentTool = (questions: Questions) =>
  defineTool({
    name: ASK_PARENT,
    description:
      'As a subagent, ask your parent and pause until it answers. Only for real ambiguity or a costly assumption ' +
      'you cannot check yourself; you have few questions. Be specific: give context and options.',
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
          questionId: { type: 'string' },
          answer: { type: 'string' },
          reason: { type: 'string' },
        },
      },
      render: ({ fallback }, { answer, reason }) =>
        answer === undefined
          ? lines(
              `No answer: ${reason}. Go on with your ${fallback?.trim() ? 'fallback' : 'best judgment'}, and state that ` +
                'assumption in your result.',
            )
          : lines('Your parent answered:', quote(answer)),
    },
    isConcurrencySafe: () => true,
    execute: (ask, exec) => questions.ask(callerOf(exec), ask, exec.signal, questions.activity.cutoffOf(exec)),
  })
