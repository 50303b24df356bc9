import { isCalled, type Run, STOPPED, whyUnreachable } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import { targetOf } from '../host/calls.ts'
import { type Agent, errorChain, HarnessError, type ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { SEND_MESSAGE } from '../host/tool-names.ts'
import { directionOf, requireParentId } from '../messages/adjacency.ts'
import type { Delivery } from '../messages/delivery.ts'
import { notAnAnswer } from '../questions/question.ts'
import type { Questions } from '../questions/questions.ts'
import type { UserWords } from '../questions/user-words.ts'
import { callerOf, lines, optionalString, receipt, record, requiredString, strictTool } from './shared.ts'

function checkReachable(user: UserWords, parent: Agent, run: Run): void {
  const why = whyUnreachable(run)
  if (why) throw new HarnessError(why, 'CHILD_UNAVAILABLE')
  if (run.ending?.reason === STOPPED.user) user.check(parent)
}

/** DSH's own `send_message` does not undo a stop either. */
export const guardStoppedChildren =
  (runs: Runs, user: UserWords) =>
  (call: Readonly<ToolExecution>): string | undefined => {
    if (call.name !== 'send_message' || !call.agent) return undefined
    const run = runs.of(call.agent).find((run) => run.stopped && isCalled(run, targetOf(call)))
    try {
      return void (run && checkReachable(user, call.agent, run))
    } catch (error) {
      return errorChain(error)
    }
  }

export const sendMessageTool = (host: Host, delivery: Delivery, runs: Runs, questions: Questions, user: UserWords) =>
  strictTool({
    name: SEND_MESSAGE,
    description:
      'Message your direct background child, or "parent". Read at its next step, so it redirects a child in mid-run; ' +
      'it resumes a finished one. Never just to acknowledge.',
    parameters: { agent_id: requiredString, message: requiredString },
    output: {
      schema: record({ ...receipt, name: optionalString, openQuestionId: optionalString }),
      render: (args, { name, note }) => lines(`Delivered to ${args.agent_id}${name ? ` ("${name}")` : ''}.`, note),
    },
    async execute({ agent_id: target, message }, exec) {
      const [sender, { signal }] = [callerOf(exec), exec]
      const upwards = /^[\s"'`<]*parent[\s"'`>.]*$/i.test(target)
      const targetId = upwards ? requireParentId(sender) : await runs.resolve(sender, target, signal)
      const isUp = (await directionOf(host.ctx, sender, targetId)) === 'up'
      const run = runs.find(sender, targetId)
      if (run) checkReachable(user, sender, run)
      const sent = isUp
        ? await delivery.report(sender, runs.runOf(sender).name, message, 'steer', signal)
        : await delivery.toChild(sender, targetId, message, signal)
      const open = questions.of(sender.id).find(({ child, place }) => child.id === targetId && place !== 'up')
      const more = open && { openQuestionId: open.id, note: [sent.note, notAnAnswer(open)].join('\n').trim() }
      return { ...sent, ...(run && { name: run.name }), ...more }
    },
  })
