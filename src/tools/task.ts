import type { Statuses } from '../children/statuses.ts'
import { TASK } from '../host/tool-names.ts'
import type { Tasks } from '../tasks/tasks.ts'
import { briefStatusSchema, describeTask } from './child-status.ts'
import { callerOf, lines, optionalString, requiredString, strictTool } from './shared.ts'

export const taskTool = (tasks: Tasks, statuses: Statuses) =>
  strictTool({
    name: TASK,
    description: 'Delegate to one of the types in your context. It starts fresh, and only its conclusion comes back.',
    parameters: {
      subagent_type: requiredString,
      description: { ...requiredString, description: 'The whole task or, with prompt, a label.' },
      prompt: optionalString,
      mode: { type: 'string', enum: ['sync', 'async'], description: 'sync waits for its result or question.' },
    },
    output: { schema: briefStatusSchema, render: (_args, task) => lines(describeTask(task)) },
    isConcurrencySafe: () => true,
    async execute(order, exec) {
      const parent = callerOf(exec)
      const run = await tasks.start(parent, order, exec.signal)
      // A program cannot answer a question; the side request does.
      const undisturbed = exec.parent !== undefined
      return statuses.follow(parent, exec, { run, undisturbed, seconds: run.mode === 'sync' ? Infinity : 0 })
    },
  })
