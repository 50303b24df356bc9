/** Puts a child's question to its parent, within the budget of the child's run. */
import { randomInt } from 'node:crypto'
import type { Run } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import { type Agent, HarnessError } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { promoteTyped } from '../host/inbox.ts'
import { confineToParent } from '../host/sandbox.ts'
import { parentIdOf } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import type { Delivery } from '../messages/delivery.ts'
import { checkBody } from '../messages/limits.ts'
import { type Ask, letterOf, type Outcome, type Question, questionText, REASONS, unanswered } from './question.ts'
import type { Questions } from './questions.ts'

/** The same for a question that is asked again in other capitals or spacing. */
const gistOf = ({ question }: Ask) =>
  question
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s?]+/g, '')

const newId = () =>
  `q-${randomInt(36 ** 8)
    .toString(36)
    .padStart(8, '0')}`

export type Asking = ReturnType<typeof createAsking>

export function createAsking(host: Host, turns: Turns, delivery: Delivery, runs: Runs, questions: Questions) {
  function budgetOf(child: Agent) {
    const run = runs.runOf(child)
    run.budget ??= { used: 0, declined: new Set() }
    return { run, budget: run.budget, limit: run.task?.maxQuestions ?? host.config.maxQuestions }
  }

  /** Gives the question, or its outcome if it ends before it is put. Throws if it is refused. */
  async function put(child: Agent, ask: Ask, signal: AbortSignal, cutoff = Infinity): Promise<Question | Outcome> {
    const { run, budget, limit } = budgetOf(child)
    const { parentId } = run
    checkBody('question', ask.question, host.config.maxMessageBytes, [...(ask.options ?? []), ask.fallback ?? ''])
    // Two children can mean different things by the same words, and each has a budget of its own.
    if (!ask.askers && budget.declined.has(gistOf(ask))) return unanswered(REASONS.declined)
    if (budget.used >= limit) return unanswered(`your budget of ${limit} questions is spent`)
    const live = host.ctx.agents.get(parentId)
    // No prompt will come for a subagent.
    if (turns.isStopped(parentId) && (!live || parentIdOf(live.session.header))) return unanswered(REASONS.stopped)

    const question: Question = {
      ...{ id: newId(), parentId, child, run, ask, text: questionText(ask), cutoff },
      ...{ place: 'parent', since: Date.now(), tokens: 0, outcome: Promise.withResolvers() },
      side: { tries: 0, problems: [] },
    }
    budget.used++
    try {
      await delivery.ask(child, letterOf(question), question.text, signal)
    } catch (error) {
      budget.used--
      if (error instanceof HarnessError && error.code === 'PARENT_UNAVAILABLE') return unanswered(REASONS.gone)
      throw error
    }

    questions.open(question)
    const cancel = () => questions.giveUp([question], REASONS.cancelled)
    signal.addEventListener('abort', cancel)
    void question.outcome.promise.then((outcome) => {
      signal.removeEventListener('abort', cancel)
      if (!signal.aborted) promoteTyped(child)
      if (!signal.aborted) confineToParent(host.ctx, child)
      if (!ask.askers && 'reason' in outcome && outcome.reason === REASONS.declined) budget.declined.add(gistOf(ask))
    })
    if (signal.aborted) cancel()
    else if (!host.ctx.agents.get(parentId)) questions.giveUp([question], REASONS.gone)
    return question
  }

  /** Whether this child has that much of its budget left. */
  function mayAsk(child: Agent, count = 1): boolean {
    const { budget, limit } = budgetOf(child)
    return budget.used + count <= limit
  }

  /** What the user does with askers instead of answering them. */
  function stop(askers: Run[]): void {
    const isPaused = (run: Run) => questions.of(run.parentId).some((question) => question.run === run)
    for (const run of askers.filter(isPaused)) runs.stop(run, 'user')
  }

  return { put, mayAsk, stop, nameOf: (child: Agent) => runs.runOf(child).name }
}
