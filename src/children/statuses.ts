/** What a parent sees of its children. Text that is in its mail anyway is left there, so that it is read once. */
import { type Agent, HarnessError, type ToolExecution } from '../host/dsh.ts'
import { parentIdOf } from '../host/sessions.ts'
import { clipBytes } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { FINISHED_KEPT } from './family.ts'
import type { Results } from './results.ts'
import type { Ending, Progress, Run } from './run.ts'
import type { Runs } from './runs.ts'
import type { OpenQuestions, WaitFor, Waits } from './waits.ts'

export interface ChildStatus extends Partial<Progress> {
  agentId: string
  name: string
  status: 'running' | 'waiting_for_answer' | Ending['status']
  /** `with` says who has it if the parent need not answer. Without that or `text`, the question follows as a message. */
  questions?: { id: string; text?: string; with?: string }[]
  /** Why it ended as it did or, while it runs, why the wait ended. */
  reason?: string
  result?: string
  resultFollows?: boolean
  /** Other children's questions, which end every wait on this one until they are answered. */
  answerFirst?: string[]
}

export type Statuses = ReturnType<typeof createStatuses>

export function createStatuses(mailbox: Mailbox, runs: Runs, results: Results, waits: Waits, questions: OpenQuestions) {
  async function checkAll(parent: Agent, exec: ToolExecution, seconds: number): Promise<ChildStatus[]> {
    const { reason } = seconds > 0 ? await waits.wait(parent, exec, { seconds }) : {}
    const bytes = bytesFor(parent, exec) / questions.of(parent.id).length
    return runs.of(parent).map((run) => statusOf(parent, run, bytes, reason))
  }

  /** The child that `target` names. */
  async function require(parent: Agent, exec: ToolExecution, target: string): Promise<Run> {
    const run = runs.find(parent, await runs.resolve(parent, target, exec.signal))
    if (run) return run
    throw new HarnessError(
      `"${target}" is not one of your running children or the last ${FINISHED_KEPT} to finish. ` +
        'Call subagent_check without agent_id to list them.',
      'UNKNOWN_CHILD',
    )
  }

  /** Waits on one child, then gives its status with any result. */
  async function follow(parent: Agent, exec: ToolExecution, waitFor: WaitFor & { run: Run }): Promise<ChildStatus> {
    const { run } = waitFor
    const { reason, shared } = waitFor.seconds === 0 ? {} : await waits.wait(parent, exec, waitFor)
    const bytes = bytesFor(parent, exec)
    const status = statusOf(parent, run, bytes, reason)
    if (!run.ending) {
      const others = waits.questionsFor(parent).filter((question) => question.run !== run)
      return others.length > 0 ? { ...status, answerFirst: others.map(({ id }) => id) } : status
    }
    if (status.resultFollows || shared) return { ...status, resultFollows: true }
    const { result } = run.ending
    return result === undefined ? status : { ...status, result: await results.bound(parent, run.id, result, bytes) }
  }

  /** What a program gets does not enter the context window. */
  function bytesFor(parent: Agent, exec: ToolExecution): number {
    return exec.parent ? Infinity : results.bytesFor(parent)
  }

  function statusOf(parent: Agent, run: Run, questionBytes: number, waitEnded?: string): ChildStatus {
    const child = { agentId: run.id, name: run.name }
    if (run.ending) {
      const { status, reason } = run.ending
      return { ...child, status, ...(reason && { reason }), ...(isInMail(parent, run) && { resultFollows: true }) }
    }
    const above = parentIdOf(parent.session.header) ? 'your parent' : 'the user'
    const asked = questions
      .of(parent.id)
      .filter((question) => question.run === run)
      .map(({ id, text, place }) => {
        if (place === 'up') return { id, with: above }
        return mailbox.holdsQuestion(parent, id) ? { id } : { id, text: clipBytes(text, questionBytes) }
      })
    if (asked.length > 0) return { ...child, status: 'waiting_for_answer', questions: asked }
    return {
      ...child,
      status: 'running',
      ...runs.progressOf(run),
      ...(waitEnded && { reason: `the wait ended because ${waitEnded}` }),
    }
  }

  function isInMail(parent: Agent, { id, resultIn }: Run): boolean {
    const { letters } = mailbox.of(parent)
    if (resultIn) return resultIn === 'a report to come' || letters.has(resultIn)
    return letters.values().some(({ notice, sender }) => notice && sender === id)
  }

  return { checkAll, require, follow }
}
