/** One loop for each parent with open questions. While the parent cannot read them itself, it makes side requests. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Runs } from '../children/runs.ts'
import type { Activity } from '../host/activity.ts'
import { retryDelayMs } from '../host/calls.ts'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import type { Turns } from '../host/turns.ts'
import { clip } from '../messages/format.ts'
import { type Question, REASONS } from './question.ts'
import type { Questions } from './questions.ts'
import type { SidePrompts } from './side-prompt.ts'
import type { SideRequests } from './side-request.ts'

/** How long a question sits behind an unrelated call before the parent counts as blocked. */
const PATIENCE_MS = 15_000
/** How long a side request waits for running siblings' questions, to answer them together. */
const GATHER_MS = 200
/** Replies that may settle nothing before a question is given up. */
const MAX_FRUITLESS = 4

/** A provider's failure, being waited out. */
interface Retry {
  count: number
  at: number
}

export class BlockedParents {
  readonly #host: Host
  readonly #changes: Changes
  readonly #turns: Turns
  readonly #activity: Activity
  readonly #runs: Runs
  readonly #questions: Questions
  readonly #prompts: SidePrompts
  readonly #requests: SideRequests
  readonly #serving = new Set<SessionId>()

  constructor(
    host: Host,
    changes: Changes,
    turns: Turns,
    activity: Activity,
    runs: Runs,
    questions: Questions,
    prompts: SidePrompts,
    requests: SideRequests,
  ) {
    this.#host = host
    this.#changes = changes
    this.#turns = turns
    this.#activity = activity
    this.#runs = runs
    this.#questions = questions
    this.#prompts = prompts
    this.#requests = requests
    changes.onAny((id) => {
      const parent = !this.#serving.has(id) && questions.of(id).length > 0 && host.ctx.agents.get(id)
      if (parent) host.guard(() => this.#serve(parent))
    })
  }

  async #serve(parent: Agent): Promise<void> {
    this.#serving.add(parent.id)
    try {
      // Whatever announced the change finishes first.
      await undefined
      let retry: Retry | undefined
      while (this.#questions.of(parent.id).length > 0 && !this.#turns.isFinished(parent)) {
        if (!this.#isBlocked(parent)) this.#questions.move(this.#at('side', parent), 'parent')
        const waiting = this.#questions.of(parent.id).filter((question) => this.#dueAt(parent, question) < Infinity)
        if (waiting.length === 0) retry = undefined
        const startAt = Math.max(retry?.at ?? 0, this.#startAt(parent, waiting))
        if (Date.now() < startAt) await this.#changes.next(parent.id, startAt)
        else retry = await this.#round(parent, this.#prompts.batch(parent, waiting), retry)
      }
    } finally {
      this.#serving.delete(parent.id)
    }
  }

  #isBlocked(parent: Agent): boolean {
    return this.#activity.blockers(parent).length > 0 && !this.#turns.lastEnd(parent)
  }

  #at(place: Question['place'], parent: Agent): Question[] {
    return this.#questions.of(parent.id).filter((question) => question.place === place)
  }

  /** The time from which the parent counts as unable to read this question. */
  #dueAt(parent: Agent, { child, place, since, side }: Question): number {
    if (place === 'up' || !this.#isBlocked(parent)) return Infinity
    if (place === 'side' || this.#activity.waitsOn(parent, child)) return since
    if (side.failed || this.#activity.isAsking(parent)) return Infinity
    const busySince = Math.min(...this.#activity.blockers(parent).map(({ openedAt }) => openedAt))
    return Math.max(since, busySince) + this.#patienceMs()
  }

  #startAt(parent: Agent, waiting: Question[]): number {
    if (waiting.length === 0) return Infinity
    const asking = new Set(this.#questions.of(parent.id).map(({ run }) => run))
    const mayAsk = this.#runs.running(parent.id).some((run) => !asking.has(run))
    const gather = mayAsk ? Math.min(GATHER_MS, this.#patienceMs() / 2) : 0
    const begun = waiting.some(({ side }) => side.problems.length > 0)
    return begun ? 0 : Math.min(...waiting.map((question) => this.#dueAt(parent, question))) + gather
  }

  #patienceMs(): number {
    return Math.min(PATIENCE_MS, this.#host.config.questionTimeoutSeconds * 500)
  }

  /** Gives the retry that is due, if the provider failed and its policy allows one. */
  async #round(parent: Agent, batch: Question[], last?: Retry): Promise<Retry | undefined> {
    const left = () => batch.filter((question) => this.#questions.isAt('side', question))
    this.#questions.move(batch, 'side')
    const { signal, release } = this.#changes.whileNeeded(parent.id, () => left().length > 0)
    try {
      const round = await this.#requests.round(parent, batch, signal)
      if (round.kind === 'failed') {
        const count = (last?.count ?? 0) + 1
        const delayMs = await retryDelayMs(this.#host.ctx, round.request, round.failure, count)
        if (delayMs === undefined) throw new Error(round.failure.message)
        return { count, at: Date.now() + delayMs }
      }
      const fruitless = !round.stale && left().length === batch.length
      for (const { side } of left())
        Object.assign(side, { problems: round.problems, fruitless: side.fruitless + Number(fruitless) })
      this.#fail(
        parent,
        left().filter(({ side }) => side.fruitless >= MAX_FRUITLESS),
        'its replies held no answer',
      )
    } catch (error) {
      this.#fail(parent, left(), clip(errorChain(error), 300))
    } finally {
      release()
    }
    return undefined
  }

  /** A parent that is only busy can still answer at its next step. One that waits on the child never gets there. */
  #fail(parent: Agent, questions: Question[], why: string): void {
    for (const question of questions) {
      Object.assign(question.side, { failed: true, fruitless: 0, problems: [] })
      if (this.#activity.waitsOn(parent, question.child))
        this.#questions.giveUp([question], `${REASONS.failed}: ${why}`)
      else this.#questions.move([question], 'parent')
    }
  }
}
