import type { Runs } from '../children/runs.ts'
import { ANSWER, SEND_MESSAGE } from '../host/tool-names.ts'
import { requireParentId } from '../messages/adjacency.ts'
import type { Delivery } from '../messages/delivery.ts'
import { isParents } from '../questions/question.ts'
import type { Questions } from '../questions/questions.ts'
import { callerOf, lines, NOT_SAVED, optionalString, requiredBoolean, requiredString, strictTool } from './shared.ts'

export const sendMessageTool = (delivery: Delivery, runs: Runs, questions: Questions) =>
  strictTool({
    name: SEND_MESSAGE,
    description:
      'Message your direct background child, or "parent". Read at its next step, so it redirects a child in mid-run; ' +
      'it resumes a finished one. Never just to acknowledge.',
    parameters: { agent_id: requiredString, message: requiredString },
    output: {
      schema: {
        type: 'object',
        additionalProperties: false,
        properties: {
          messageId: requiredString,
          durable: requiredBoolean,
          name: optionalString,
          openQuestionId: optionalString,
        },
      },
      render: (args, { durable, name, openQuestionId }) =>
        lines(
          `Delivered to ${args.agent_id}${name ? ` ("${name}")` : ''}.`,
          !durable && NOT_SAVED,
          openQuestionId && `This is not an answer: it stays paused until you call ${ANSWER} for ${openQuestionId}.`,
        ),
    },
    async execute(args, exec) {
      const sender = callerOf(exec)
      const upwards = /^\W*parent\W*$/i.test(args.agent_id)
      const targetId = upwards ? requireParentId(sender) : await runs.resolve(sender, args.agent_id, exec.signal)
      runs.checkTakesMessages(sender, targetId)
      const { recipientId, ...receipt } = await delivery.send(sender, targetId, args.message, exec.signal)
      const open = questions.of(sender.id).find((question) => question.child.id === recipientId && isParents(question))
      const run = runs.find(sender, recipientId)
      return { ...receipt, ...(run && { name: runs.nameOf(run) }), ...(open && { openQuestionId: open.id }) }
    },
  })
