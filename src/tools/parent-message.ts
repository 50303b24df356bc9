import type { Runs } from '../children/runs.ts'
import { ASK_PARENT, PARENT_MESSAGE } from '../host/tool-names.ts'
import type { Delivery } from '../messages/delivery.ts'
import { callerOf, lines, receipt, record, requiredBoolean, requiredString, strictTool } from './shared.ts'

export const parentMessageTool = (delivery: Delivery, runs: Runs, asks: boolean) =>
  strictTool({
    name: PARENT_MESSAGE,
    description: `As a subagent, send your parent a finding or blocker while you keep working. Not for your final result.${
      asks ? ` For a decision, use ${ASK_PARENT}.` : ''
    }`,
    parameters: {
      message: requiredString,
      mode: {
        type: 'string',
        enum: ['followup', 'steer'],
        description:
          'followup (default) may not be read until you finish. steer, for a blocker, is read at its next step.',
      },
    },
    output: {
      schema: record({ delivered: requiredBoolean, parentSessionId: requiredString, mode: requiredString, ...receipt }),
      render: (_args, sent) => lines('Delivered to your parent.', sent.note),
    },
    async execute({ message, mode = 'followup' }, exec) {
      const child = callerOf(exec)
      const { name, parentId } = runs.runOf(child)
      const sent = await delivery.report(child, name, message, mode, exec.signal)
      return { delivered: true, parentSessionId: parentId, mode, ...sent }
    },
  })
