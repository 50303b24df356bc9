import { defineTool } from '@deepseek-ai/dsh-tools'
import { ANSWER, SEND_MESSAGE } from '../host/tool-names.ts'
import type { Delivery } from '../messages/delivery.ts'
import type { Questions } from '../questions/questions.ts'
import { callerOf, lines, NOT_SAVED, requiredBoolean, requiredString } from './shared.ts'

export const sendMessageTool = (delivery: Delivery, questions?: Questions) =>
  defineTool({
    name: SEND_MESSAGE,
    description:
      'Message your direct background child (resuming it if finished) or your parent, read at its next step. ' +
      'Never just to acknowledge.',
    parameters: { agent_id: requiredString, message: requiredString },
    output: {
      schema: {
        type: 'object',
        additionalProperties: false,
        properties: { messageId: requiredString, durable: requiredBoolean, openQuestionId: { type: 'string' } },
      },
      render: (args, { durable, openQuestionId }) =>
        lines(
          `Delivered to ${args.agent_id}.`,
          !durable && NOT_SAVED,
          openQuestionId && `This is not an answer: it stays paused until you call ${ANSWER} for ${openQuestionId}.`,
        ),
    },
    async execute(args, exec) {
      const sender = callerOf(exec)
      const { recipientId, ...receipt } = await delivery.send(sender, args.agent_id, args.message, exec.signal)
      const open = questions?.openFor(sender).find(({ childId }) => childId === recipientId)
      return { ...receipt, ...(open && { openQuestionId: open.id }) }
    },
  })
