/** What a parent sees of its children. Text that is waiting in its inbox is left there, so that it is read once. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { isResultNotice, resolveId, senderOf } from '../host/messaging.ts'
import { isQuestion } from '../messages/format.ts'
import { pending } from '../messages/inbox.ts'
import type { Messages } from '../messages/messages.ts'
import type { Questions } from '../questions/questions.ts'
import { type Ending, FINISHED_KEPT, Roster, type Run } from './roster.ts'
import { type WaitFor, Waits } from './waits.ts'

export interface ChildStatus {
  agentId: string
  name?: string
  status: 'running' | 'waiting_for_answer' | Ending['status']
  /** Without `text` when the question follows as a message. */
  questions?: { id: string; text?: string }[]
  reason?: string
  result?: string
  resultFollows?: boolean
  /** Other children's questions, which end every wait on this one until they are answered. */
  answerFirst?: string[]
}

export class Children {
  readonly roster: Roster
  readonly waits: Waits
  readonly #ctx: Context
  readonly #questions: Questions

  constructor(ctx: Context, messages: Messages, questions: Questions) {
    this.roster = new Roster(ctx, messages.turns)
    this.waits = new Waits(ctx, messages, questions, this.roster)
    this.#ctx = ctx
    this.#questions = questions
  }

  async checkAll(parent: Agent, exec: ToolExecution, seconds: number): Promise<ChildStatus[]> {
    if (seconds > 0) await this.waits.wait(parent, exec, { seconds })
    return this.roster.of(parent).map((run) => this.#status(parent, run))
  }

  async checkOne(parent: Agent, exec: ToolExecution, target: string, seconds: number): Promise<ChildStatus> {
    const run = this.roster.find(parent, await resolveId(this.#ctx, parent, target, exec.signal))
    if (run) return this.follow(parent, exec, { run, seconds })
    throw new HarnessError(
      `"${target}" is not one of your running children or the last ${FINISHED_KEPT} to finish since this session was ` +
        'loaded. Call without agent_id to list them.',
      'UNKNOWN_CHILD',
    )
  }

  /** Waits on one child, then gives its status with any result. */
  async follow(parent: Agent, exec: ToolExecution, waitFor: WaitFor & { run: Run }): Promise<ChildStatus> {
    const { run } = waitFor
    const shared = waitFor.seconds !== 0 && (await this.waits.wait(parent, exec, waitFor))
    const status = this.#status(parent, run)
    if (!run.ending) {
      const others = this.#questions.awaiting(parent).filter(({ childId }) => childId !== run.id)
      return others.length > 0 ? { ...status, answerFirst: others.map(({ id }) => id) } : status
    }
    if (status.resultFollows) return status
    return shared ? { ...status, resultFollows: true } : { ...status, result: run.ending.result }
  }

  #status(parent: Agent, run: Run): ChildStatus {
    const child = { agentId: run.id, ...(run.name && { name: run.name }) }
    if (run.ending) {
      const { result: _, ...ending } = run.ending
      const carriesResult = (message: UserMessage) =>
        senderOf(message) === run.id && (run.resultSent || isResultNotice(message))
      return { ...child, ...ending, ...(pending(parent).some(carriesResult) && { resultFollows: true }) }
    }
    const questions = this.#questions
      .openFor(parent)
      .filter(({ childId }) => childId === run.id)
      .map(({ id, text }) => (parent.inbox.nextStep.some((message) => isQuestion(message, id)) ? { id } : { id, text }))
    return questions.length > 0
      ? { ...child, status: 'waiting_for_answer', questions }
      : { ...child, status: 'running' }
  }
}
