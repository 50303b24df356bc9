import { ASK_PARENT, PARENT_MESSAGE } from '../host/tool-names.ts'
import type { Delivery } from '../messages/delivery.ts'
import { callerOf, lines, NOT_SAVED, requiredBoolean, requiredString, strictTool } from './shared.ts'

export const parentMessageTool = (delivery: Delivery, asks: boolean) =>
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
      schema: {
        type: 'object',
        additionalProperties: false,
        properties: {
          delivered: requiredBoolean,
          parentSessionId: requiredString,
          mode: requiredString,
          messageId: requiredString,
          durable: requiredBoolean,
        },
      },
      render: (_args, sent) => lines(`Delivered to your parent ${sent.parentSessionId}.`, !sent.durable && NOT_SAVED),
    },
    async execute({ message, mode = 'followup' }, exec) {
      const { recipientId, ...receipt } = await delivery.report(callerOf(exec), message, mode, exec.signal)
      return { delivered: true, parentSessionId: recipientId, mode, ...receipt }
    },
  })
