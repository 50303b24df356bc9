import type { Statuses } from '../children/statuses.ts'
import type { AgentType } from '../config.ts'
import { TASK } from '../host/tool-names.ts'
import type { Tasks } from '../tasks/tasks.ts'
import { childStatusSchema, describeTask } from './child-status.ts'
import { callerOf, lines, requiredString, strictTool } from './shared.ts'

export const taskTool = (tasks: Tasks, statuses: Statuses, types: AgentType[]) =>
  strictTool({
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
    async execute(args, exec) {
      const parent = callerOf(exec)
      const run = await tasks.start(parent, exec, args.subagent_type, args.description, args.mode)
      // A program cannot answer a question; the side request does.
      const undisturbed = exec.parent !== undefined
      return statuses.follow(parent, exec, { run, undisturbed, seconds: run.mode === 'sync' ? Infinity : 0 })
    },
  })
