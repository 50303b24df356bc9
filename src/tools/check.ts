import type { Statuses } from '../children/statuses.ts'
import { HarnessError } from '../host/dsh.ts'
import { CHECK } from '../host/tool-names.ts'
import { childStatusSchema, describeChildren } from './child-status.ts'
import { callerOf, lines, record, strictTool } from './shared.ts'

const MAX_WAIT_SECONDS = 3600

export const checkTool = (statuses: Statuses) =>
  strictTool({
    name: CHECK,
    description: "List your children's progress and open questions.",
    parameters: {
      agent_id: { type: 'string', description: 'Only this child, with its result.' },
      wait_seconds: {
        type: 'number',
        description: `Wait up to this long (max ${MAX_WAIT_SECONDS}) until one finishes or asks. Do not poll.`,
      },
    },
    output: {
      schema: record({ children: { type: 'array', required: true, items: childStatusSchema } }),
      render: (_args, found) => lines(describeChildren(found.children)),
    },
    isConcurrencySafe: () => true,
    async execute({ agent_id: target, wait_seconds: seconds = 0 }, exec) {
      const parent = callerOf(exec)
      if (seconds < 0 || seconds > MAX_WAIT_SECONDS) {
        throw new HarnessError(`wait_seconds must be from 0 to ${MAX_WAIT_SECONDS}, got ${seconds}.`, 'INVALID_ARGS')
      }
      if (!target?.trim()) return { children: await statuses.checkAll(parent, exec, seconds) }
      const run = await statuses.require(parent, exec, target)
      return { children: [await statuses.follow(parent, exec, { run, seconds })] }
    },
  })
