import type { Runs } from '../children/runs.ts'
import type { Statuses } from '../children/statuses.ts'
import { CANCEL } from '../host/tool-names.ts'
import { briefStatusSchema, describeTask } from './child-status.ts'
import { callerOf, lines, requiredString, strictTool } from './shared.ts'

/** How long a child may take to get out of a call that ignores being aborted. */
const STOPPING_SECONDS = 10

export const cancelTool = (runs: Runs, statuses: Statuses) =>
  strictTool({
    name: CANCEL,
    description: 'Stop your direct child. Returns its status and any partial output.',
    parameters: { agent_id: requiredString },
    output: { schema: briefStatusSchema, render: (_args, child) => lines(describeTask(child)) },
    isConcurrencySafe: () => true,
    async execute({ agent_id: target }, exec) {
      const parent = callerOf(exec)
      const run = await statuses.require(parent, exec, target)
      runs.stop(run, 'parent')
      const status = await statuses.follow(parent, exec, { run, seconds: STOPPING_SECONDS, undisturbed: true })
      return run.ending ? status : { ...status, reason: 'it is stopping, but one of its calls has not returned yet' }
    },
  })
