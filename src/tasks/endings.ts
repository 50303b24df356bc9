/** Sees a task's conclusion home, and ends a sync task when its parent can no longer use it. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { freezeMessage, type MessageId, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Results } from '../children/results.ts'
import { type Ending, FINISHED_KEPT, type Run, type Runs } from '../children/runs.ts'
import type { Waits } from '../children/waits.ts'
import { interruptTarget } from '../host/calls.ts'
import type { Host } from '../host/host.ts'
import { isResultNotice, relayMessage, senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { exitsWithRoot } from '../host/starting.ts'
import { CHECK } from '../host/tool-names.ts'
import type { Turns } from '../host/turns.ts'
import { formatNote, formatReport, formatSender, quote, textOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { remember } from '../remember.ts'

/** The most children that a reminder names. */
const NAMED = 5

const isSync = (run: Run) => run.task?.mode === 'sync'

export function followEndings(host: Host, turns: Turns, mailbox: Mailbox, runs: Runs, results: Results, waits: Waits) {
  /** The run that each notice is about. By the time it is read, the child may have been resumed. */
  const announced = new WeakMap<Agent, Map<MessageId, Run>>()
  const runOf = (parent: Agent, { id }: UserMessage) => announced.get(parent)?.get(id)

  host.on('agent/inbox/inserted', ({ agent, message }) => {
    const senderId = isResultNotice(message) && senderOf(message)
    const run = senderId && runs.find(agent, senderId)
    if (!run || runOf(agent, message)) return
    const byNotice = announced.get(agent) ?? new Map<MessageId, Run>()
    remember(byNotice, message.id, run, FINISHED_KEPT)
    announced.set(agent, byNotice)
  })
  runs.onEnd((run) => {
    if (run.task?.mode === 'sync') {
      if (run.task.controller.signal.aborted) return
      // One that ended with input waiting would stay loaded.
      run.task.controller.abort()
    }
    // DSH announces the end of a background child only, and only once it is unloaded.
    if (run.task && (isSync(run) || run.child) && !waits.isAwaited(run)) host.guard(() => sendResult(run))
  })
  host.on('agent/pre-step', async ({ agent }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    const notices = decision.messages.filter((read) => mayBeOfTask(agent, read))
    if (notices.length === 0) return decision
    const bytes = results.bytesFor(agent, notices.length)
    const messages = decision.messages.map((read) => (notices.includes(read) ? completed(agent, read, bytes) : read))
    return { ...decision, messages: await Promise.all(messages) }
  })
  host.on('agent/turn-stopping', ({ agent }) => remind(agent))

  const stopTasks = (parent?: Agent) => {
    for (const run of runs.running(parent?.id).filter(isSync)) runs.stop(run, 'above')
  }
  turns.onEnd((agent, end) => end.kind === 'aborted' && stopTasks(agent))
  host.on('agent/disposed', ({ agent }) => stopTasks(agent))
  host.onClose(stopTasks)
  // DSH accepts an interrupt for a one-shot child, and does nothing.
  host.onResult((caller, exec) => {
    const target = interruptTarget(exec)
    if (!target) return
    host.guard(async () => {
      const id = await runs.resolve(caller, target, exec.signal)
      const run = runs.below(caller.id).find((run) => run.id === id)
      if (run && isSync(run)) runs.stop(run, run.parentId === caller.id ? 'parent' : 'ancestor', false)
    })
  })

  async function sendResult(run: Run): Promise<void> {
    const parent = host.ctx.agents.get(run.parentId)
    if (!parent || !run.ending) return
    const { ending } = run
    run.resultIn = 'a report to come'
    const text = describe(ending, await results.bound(parent, run.id, ending.result))
    const report = relayMessage(run.id, formatSender(runs.nameOf(run)), formatReport(run.id, text))
    run.resultIn = report.id
    await mailbox.post(parent, report, ending.status === 'cancelled' ? 'quiet' : 'now')
  }

  /** After a restart nothing tells a task's notice from another child's. */
  function mayBeOfTask(parent: Agent, message: UserMessage): boolean {
    const run = runOf(parent, message)
    return run ? run.task !== undefined : isResultNotice(message)
  }

  /** DSH's notice of an async task's end holds the whole result, and of a failure neither the cause nor earlier words. */
  async function completed(parent: Agent, notice: UserMessage, bytes: number): Promise<UserMessage> {
    const bound = (text: string) => results.bound(parent, senderOf(notice) ?? parent.id, text, bytes)
    const content = await Promise.all(
      notice.content.map(async (block) =>
        block.type === 'text' ? { ...block, text: await bound(block.text) } : block,
      ),
    )
    const { reason, result = '' } = runOf(parent, notice)?.ending ?? {}
    if (reason) content.push({ type: 'text', text: `\nCause: ${reason}.` })
    if (reason && !textOf(notice.content).includes(result))
      content.push({ type: 'text', text: `\nPartial output:\n${quote(await bound(result))}` })
    return freezeMessage({ ...notice, content })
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

function describe({ status, reason }: Ending, text: string): string {
  const words = text ? `${status === 'completed' ? 'Result' : 'Partial output'}:\n${text}` : 'It left no text.'
  return `Task ${status}${reason ? `: ${reason}` : ''}. ${words}`
}
