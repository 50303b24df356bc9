/** Everything that the plugin does in an agent's turn, in the order in which it runs. */
import { isAgentLoopRequest } from './host/dsh.ts'
import type { Host } from './host/host.ts'
import type { Turns } from './host/turns.ts'
import type { Steps } from './messages/steps.ts'
import type { ParentTurns } from './questions/parent-turns.ts'
import type { Endings } from './tasks/endings.ts'

export function followTurns(host: Host, turns: Turns, steps: Steps, parents: ParentTurns, endings: Endings): void {
  const { mailbox } = steps

  // A message is in the inbox, and DSH has yet to wake the agent for it.
  host.first('agent/inbox/inserted', ({ agent, message }) => {
    endings.arrived(agent, message)
    turns.arrived(agent, mailbox.arrived(agent, message))
  })
  host.on('agent/status', ({ agent, status }) => status === 'running' && turns.woken(agent))
  host.first('agent/pre-step', (step, next) => {
    turns.watchForAbort(step.agent, step.signal)
    return steps.prepare(step, next, { rewrite: endings.completeNotices, extend: parents.beforeStep })
  })
  // The step has read its mail.
  host.on('llm/stream', (request, next) => {
    const agent = request.sessionId && isAgentLoopRequest(request) && host.ctx.agents.get(request.sessionId)
    if (agent) mailbox.review(agent)
    return next()
  })
  // The turn ends unless this leaves something in the inbox.
  host.on('agent/turn-stopping', async ({ agent, signal }) => {
    await mailbox.beforeEnd(agent, signal)
    parents.remind(agent)
    endings.remind(agent)
  })
  turns.onEnd((agent, end) => {
    mailbox.afterTurn(agent, end)
    endings.afterTurn(agent, end)
    parents.afterTurn(agent, end)
  })
  // Only now can it be woken again. This runs before anyone who awaits the agent goes on.
  host.on('agent/status', ({ agent, status }) => {
    if (status === 'idle') turns.soon(agent.session, mailbox.review, steps.afterIdle, endings.afterIdle)
  })
  host.on('agent/disposed', ({ agent }) => {
    parents.unloaded(agent)
    endings.stopSyncTasks(agent)
  })
}
