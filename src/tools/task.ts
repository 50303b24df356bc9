import { defineTool } from '@deepseek-ai/dsh-tools'
import type { AgentType } from '../config.ts'
import { TASK } from '../host/tool-names.ts'
import type { Tasks } from '../tasks/tasks.ts'
import { childStatusSchema, describeTask } from './child-status.ts'
import { callerOf, lines, requiredString } from './shared.ts'

export const taskTool = (tasks: Tasks, types: AgentType[]) =>
  defineTool({
    name: TASK,
    description: [
      'Delegate to a specialist with a fresh context; only its conclusion comes back. Types:',
      ...types.map(({ name, preferredMode, description }) => `- ${name} (${preferredMode}): ${description}`),
    ].join('\n'),
    parameters: {
      description: { ...requiredString, description: 'The whole task: it sees nothing of this conversation.' },
      subagent_type: requiredString,
      mode: {
        type: 'string',
        enum: ['sync', 'async'],
        description: "sync waits for its result or question; async returns its id. Default: the type's.",
      },
    },
    output: { schema: childStatusSchema, render: (_args, task) => lines(describeTask(task)) },
    isConcurrencySafe: () => true,
    execute: (args, exec) => tasks.start(callerOf(exec), exec, args.subagent_type, args.description, args.mode),
  })
