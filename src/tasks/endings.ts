/** Sees a task's conclusion home, and ends a sync task when its parent can no longer use it. */
import type { Results } from '../children/results.ts'
import { type Ending, isCalled, type Run } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import type { Waits } from '../children/waits.ts'
import { targetOf } from '../host/calls.ts'
import { type Agent, freezeMessage, type TurnEndReason, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { isResultNotice, relayMessage, senderOf } from '../host/messaging.ts'
import { parentIdOf, save } from '../host/sessions.ts'
import { exitsWithRoot } from '../host/starting.ts'
import { textBlock } from '../host/text.ts'
import { CHECK } from '../host/tool-names.ts'
import { formatNote, formatReport, formatSender, quote, someOf, textOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'

const isSync = (run: Run) => run.mode === 'sync'

export type Endings = ReturnType<typeof createEndings>

export function createEndings(host: Host, mailbox: Mailbox, runs: Runs, results: Results, waits: Waits) {
  /** The run that each notice is about. By the time it is read, the child may have been resumed. */
  const announced = new WeakMap<UserMessage, Run | undefined>()

  runs.onEnd((run) => {
    // A sync task that ended with input waiting would stay loaded.
    run.task?.controller?.abort()
    // DSH announces the end of a background child only, and only once it is unloaded.
    if (run.task && (isSync(run) || run.child) && !waits.isAwaited(run)) host.guard(() => sendResult(run))
  })
  host.hear('close', stopSyncTasks)
  // DSH accepts an interrupt for a one-shot child, and does nothing.
  host.hear('result', (caller, call) => {
    const run = call.name === 'interrupt_agent' && runs.below(caller.id).find((run) => isCalled(run, targetOf(call)))
    if (run && isSync(run)) runs.stop(run, run.parentId === caller.id ? 'parent' : 'ancestor')
  })

  function stopSyncTasks(parent?: Agent): void {
    for (const run of runs.running(parent?.id).filter(isSync)) runs.stop(run, 'above')
  }

  function afterTurn(agent: Agent, end: TurnEndReason): void {
    runs.afterTurn(agent, end)
    if (end.kind === 'aborted') stopSyncTasks(agent)
  }

  async function sendResult(run: Run): Promise<void> {
    const [parent, { ending }] = [host.ctx.agents.get(run.parentId), run]
    if (!parent || !ending) return
    run.resultIn = 'a report to come'
    const text = describe(ending, await results.bound(parent, run.id, ending.result ?? ''))
    const report = relayMessage(run.id, formatSender(run.name), formatReport(run.id, text))
    run.resultIn = report.id
    mailbox.post(parent, report, ending.status === 'cancelled' ? 'quiet' : 'steer')
    await save(host.ctx, parent)
  }

  function runOf(parent: Agent, notice: UserMessage): Run | undefined {
    const senderId = senderOf(notice)
    return (
      announced.get(mailbox.of(parent).letters.get(notice.id)?.message ?? notice) ??
      (senderId && runs.find(parent, senderId))
    )
  }

  function arrived(parent: Agent, message: UserMessage): void {
    if (isResultNotice(message)) announced.set(message, runOf(parent, message))
  }

  /** DSH's notice of an async task's end holds the whole result, and of a failure neither the cause nor earlier words. */
  function completeNotices(parent: Agent, messages: UserMessage[]): Promise<UserMessage[]> {
    // Stored formats 1 and 2 do not say whether a child is a task.
    const notices = messages.filter((read) => isResultNotice(read) && (runOf(parent, read) ?? { type: '?' }).type)
    return Promise.all(
      messages.map((read) => (notices.includes(read) ? completed(parent, read, notices.length) : read)),
    )
  }

  async function completed(parent: Agent, notice: UserMessage, count: number): Promise<UserMessage> {
    const bound = (text: string) =>
      results.bound(parent, senderOf(notice) ?? parent.id, text, results.bytesFor(parent, count))
    const content = await Promise.all(
      notice.content.map(async (block) => (block.type === 'text' ? textBlock(await bound(block.text)) : block)),
    )
    const { status, reason, result = '' } = runOf(parent, notice)?.ending ?? {}
    if (status === 'completed' && !result && !/no closing message/.test(textOf(notice.content)))
      content.push(textBlock('\nIt left no text.'))
    if (reason) content.push(textBlock(`\nCause: ${reason}.`))
    if (status !== 'completed' && !textOf(notice.content).includes(quote(result)))
      content.push(textBlock(`\nPartial output:\n${quote(await bound(result))}`))
    return freezeMessage({ ...notice, content })
  }

  /** A parent that gives its result is closed with its sync tasks. A headless root may take every child with it. */
  function remind(parent: Agent): void {
    if (!host.givesResult(parent) || !host.tools.has(CHECK)) return
    const exits = !parentIdOf(parent.session.header) && exitsWithRoot(host.ctx)
    const doomed = runs.running(parent.id).filter((run) => !run.reminded && !run.stopped && (exits || isSync(run)))
    if (!doomed[0]) return
    for (const run of doomed) run.reminded = true
    const names = someOf(doomed.map((run) => `"${run.name}" (${run.id})`))
    const text = `Still running, and stopped if you finish now: ${names}. Wait with ${CHECK} (wait_seconds).`
    mailbox.post(parent, mailbox.noteTo(parent, doomed[0].id, formatNote(text)), 'steer')
  }

  return { arrived, completeNotices, remind, afterTurn, afterIdle: runs.afterIdle, stopSyncTasks }
}

function describe({ status, reason }: Ending, text: string): string {
  const words = text ? `${status === 'completed' ? 'Result' : 'Partial output'}:\n${text}` : 'It left no text.'
  return `Task ${status}${reason ? `: ${reason}` : ''}. ${words}`
}
