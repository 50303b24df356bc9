import { defineTool } from '@deepseek-ai/dsh-tools'
import { PARENT_MESSAGE } from '../host/tool-names.ts'
import type { Delivery } from '../messages/delivery.ts'
import { callerOf, lines, NOT_SAVED, requiredBoolean, requiredString } from './shared.ts'

export const parentMessageTool = (delivery: Delivery) =>
  defineTool({
    name: PARENT_MESSAGE,
    description:
      'As a subagent, send your parent a finding or blocker while you keep working. Your final reply reaches it anyway.',
    parameters: {
      message: requiredString,
      mode: {
        type: 'string',
        enum: ['followup', 'steer'],
        description: 'followup (default) does not interrupt; steer is read at its next step.',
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
