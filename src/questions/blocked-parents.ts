/** One loop for each parent with open questions. While the parent cannot read them itself, it makes side requests. */
import type { Runs } from '../children/runs.ts'
import type { Activity } from '../host/activity.ts'
import { retryDelayMs } from '../host/calls.ts'
import { type Agent, errorChain, type SessionId } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { clip } from '../messages/format.ts'
import { type Question, REASONS } from './question.ts'
import type { Questions } from './questions.ts'
import type { SideRequests } from './side-request.ts'

/** How long a question sits behind an unrelated call before the parent counts as blocked. */
const PATIENCE_MS = 15_000
/** How long a side request waits for running siblings' questions, to answer them together. */
const GATHER_MS = 200
/** Replies that may settle nothing before a question is given up. */
const MAX_TRIES = 4

/** A provider's failure, being waited out. */
interface Retry {
  count: number
  at: number
}

export function serveBlockedParents(
  host: Host,
  activity: Activity,
  runs: Runs,
  questions: Questions,
  requests: SideRequests,
) {
  const serving = new Set<SessionId>()
  const patienceMs = () => Math.min(PATIENCE_MS, host.config.questionTimeoutSeconds * 500)

  host.changes.onAny((id) => {
    const parent = !serving.has(id) && questions.of(id).length > 0 && host.ctx.agents.get(id)
    if (parent) host.guard(() => serve(parent))
  })

  async function serve(parent: Agent): Promise<void> {
    serving.add(parent.id)
    try {
      // Whatever announced the change finishes first.
      await undefined
      let retry: Retry | undefined
      while (questions.of(parent.id).length > 0 && host.ctx.agents.get(parent.id) === parent) {
        if (blockers(parent).length === 0) questions.move(questions.at('side', parent), 'parent')
        const waiting = questions.of(parent.id).filter((question) => dueAt(parent, question) < Infinity)
        if (waiting.length === 0) retry = undefined
        const startAt = Math.max(retry?.at ?? 0, nextTryAt(parent, waiting))
        if (Date.now() < startAt) await host.changes.next(parent.id, startAt)
        else retry = await tryOnce(parent, requests.nextBatch(parent, waiting), retry)
      }
    } finally {
      serving.delete(parent.id)
    }
  }

  /** A call that has passed one question up must not keep the others waiting for that reply. */
  function blockers(parent: Agent) {
    return [...activity.blockers(parent), ...(questions.at('up', parent).length > 0 ? activity.passingUp(parent) : [])]
  }

  /** The time from which the parent counts as unable to read this question. */
  function dueAt(parent: Agent, question: Question): number {
    const { child, place, since, side } = question
    if (place === 'up' || blockers(parent).length === 0) return Infinity
    if (place === 'side' || activity.waitsOn(parent, child)) return since
    if (side.failed || activity.isAsking(parent)) return Infinity
    const busySince = Math.min(...blockers(parent).map(({ openedAt }) => openedAt))
    return Math.max(since, busySince) + patienceMs()
  }

  function nextTryAt(parent: Agent, waiting: Question[]): number {
    if (waiting.length === 0) return Infinity
    const asking = new Set(questions.of(parent.id).map(({ run }) => run))
    const mayAsk = runs.running(parent.id).some((run) => !asking.has(run))
    const gather = mayAsk ? Math.min(GATHER_MS, patienceMs() / 2) : 0
    const begun = waiting.some(({ side }) => side.problems.length > 0)
    return begun ? 0 : Math.min(...waiting.map((question) => dueAt(parent, question))) + gather
  }

  /** Gives the retry that is due, if the provider failed and its policy allows one. */
  async function tryOnce(parent: Agent, batch: Question[], last?: Retry): Promise<Retry | undefined> {
    const left = () => batch.filter((question) => questions.isAt('side', question))
    questions.move(batch, 'side')
    const { signal, release } = host.changes.whileNeeded(parent.id, () => left().length > 0)
    try {
      const round = await requests.round(parent, batch, signal)
      if (round.failure) {
        const count = (last?.count ?? 0) + 1
        const delayMs = await retryDelayMs(host.ctx, round.request, round.failure, count)
        if (delayMs === undefined) throw new Error(round.failure.message)
        return { count, at: Date.now() + delayMs }
      }
      const wasted = Number(!round.stale && left().length === batch.length)
      for (const question of left())
        question.side = { ...question.side, problems: round.problems, tries: question.side.tries + wasted }
      const spent = left().filter(({ side }) => side.tries >= MAX_TRIES)
      fail(parent, spent, 'it did not use subagent_answer')
    } catch (error) {
      fail(parent, left(), clip(errorChain(error), 300))
    } finally {
      release()
    }
    return undefined
  }

  /** A parent that is only busy can still answer at its next step. One that waits on the child never gets there. */
  function fail(parent: Agent, failed: Question[], why: string): void {
    for (const question of failed) {
      question.side = { failed: true, tries: 0, problems: [] }
      if (activity.waitsOn(parent, question.child)) questions.giveUp([question], `${REASONS.failed}: ${why}`)
      else questions.move([question], 'parent')
    }
  }
}
