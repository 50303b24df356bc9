/** Sees a task's conclusion home, and ends a sync task when its parent can no longer use it. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { freezeMessage, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Results } from '../children/results.ts'
import type { Run, Runs } from '../children/runs.ts'
import type { Waits } from '../children/waits.ts'
import { interruptTarget } from '../host/calls.ts'
import type { Host } from '../host/host.ts'
import { isResultNotice, relayMessage, senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { exitsWithRoot } from '../host/starting.ts'
import { CHECK } from '../host/tool-names.ts'
import type { Turns } from '../host/turns.ts'
import { formatNote, formatReport, formatSender } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'

/** The most children that a reminder names. */
const NAMED = 5

const isSync = (run: Run) => run.task?.mode === 'sync'

export function followEndings(host: Host, turns: Turns, mailbox: Mailbox, runs: Runs, results: Results, waits: Waits) {
  runs.onEnd((run) => {
    if (run.task?.mode !== 'sync' || run.task.controller.signal.aborted) return
    // One that ended with input waiting would stay loaded.
    run.task.controller.abort()
    if (!waits.isAwaited(run)) host.guard(() => sendResult(run))
  })
  host.on('agent/pre-step', async ({ agent }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter' || !decision.messages.some(isResultNotice)) return decision
    return { ...decision, messages: await Promise.all(decision.messages.map((read) => bounded(agent, read))) }
  })
  host.on('agent/turn-stopping', ({ agent }) => remind(agent))

  const stopTasks = (parent?: Agent) => {
    for (const run of runs.running(parent?.id).filter(isSync)) runs.stop(run, 'above')
  }
  turns.onEnd((agent, end) => end.kind === 'aborted' && stopTasks(agent))
  host.on('agent/disposed', ({ agent }) => stopTasks(agent))
  host.onClose(stopTasks)
  // DSH accepts an interrupt for a one-shot child, and does nothing.
  host.on('tools/result', (exec, { isError }) => {
    const [caller, target] = [exec.agent, interruptTarget(exec)]
    if (!caller || !target || isError) return
    host.guard(async () => {
      const run = runs.find(caller, await runs.resolve(caller, target, exec.signal))
      if (run && isSync(run)) runs.stop(run, 'parent')
    })
  })

  /** For a sync task that ended with no wait open. DSH tells the parent nothing of it. */
  async function sendResult(run: Run): Promise<void> {
    const parent = host.ctx.agents.get(run.parentId)
    if (!parent || !run.ending) return
    const { status, reason, result } = run.ending
    run.resultIn = 'a report to come'
    const text = await results.bound(parent, run.id, result)
    const outcome = `Task ${status}${reason ? `: ${reason}` : ''}.`
    const words = text ? `${status === 'completed' ? 'Result' : 'Partial output'}:\n${text}` : 'It left no text.'
    const report = relayMessage(run.id, formatSender(runs.nameOf(run)), formatReport(run.id, `${outcome} ${words}`))
    run.resultIn = report.id
    await mailbox.post(parent, report, status === 'cancelled' ? 'quiet' : 'now')
  }

  /** DSH's notice of an async task's end holds the whole result. */
  async function bounded(parent: Agent, message: UserMessage): Promise<UserMessage> {
    const senderId = isResultNotice(message) && senderOf(message)
    if (!senderId || !runs.find(parent, senderId)?.task) return message
    const content = message.content.map(async (block) =>
      block.type === 'text' ? { ...block, text: await results.bound(parent, senderId, block.text) } : block,
    )
    return freezeMessage({ ...message, content: await Promise.all(content) })
  }

  /** A parent that gives its result is closed with its sync tasks. A headless root may take every child with it. */
  function remind(parent: Agent): void {
    const { ctx, config } = host
    if (!turns.endsWithResult(parent) || (config.maxQuestions === 0 && config.agents.length === 0)) return
    const exits = !parentIdOf(parent.session.header) && exitsWithRoot(ctx)
    const doomed = runs.running(parent.id).filter((run) => !run.reminded && !run.stopped && (exits || isSync(run)))
    if (!doomed[0]) return
    for (const run of doomed) run.reminded = true
    const names = doomed.slice(0, NAMED).map((run) => `"${runs.nameOf(run)}" (${run.id})`)
    if (doomed.length > NAMED) names.push(`${doomed.length - NAMED} more`)
    const text = `Still running, and stopped if you finish now: ${names.join(', ')}. Wait with ${CHECK} (wait_seconds).`
    void mailbox.post(parent, mailbox.noteTo(parent, doomed[0].id, formatNote(text)), 'now')
  }
}
