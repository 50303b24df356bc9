/** Every wait of a parent. A wait wakes on events, and only looks at the inbox: it takes nothing out. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { OpenCall } from '../host/activity.ts'
import { ANSWER, CHECK, RUN_CODE } from '../host/tool-names.ts'
import type { Messages } from '../messages/messages.ts'
import type { Questions } from '../questions/questions.ts'
import type { Roster, Run } from './roster.ts'

/** Calls in one batch start one after another: this long, a wait ignores a question that a sibling call is answering. */
const BATCH_GRACE_MS = 1000

export interface WaitFor {
  /** Without it: until any child finishes or none is running. */
  run?: Run
  seconds?: number
  /** Sit through questions and steered messages. */
  undisturbed?: boolean
}

interface Waiter {
  parent: Agent
  run?: Run
  /** Ends the wait if it is over. */
  review(): void
}

export class Waits {
  readonly #messages: Messages
  readonly #questions: Questions
  readonly #roster: Roster
  readonly #waiters = new Set<Waiter>()
  readonly #unloaded = new AbortController()
  /** A program cannot empty the inbox, so each thing ends only one of its waits: a loop around a wait must not spin. */
  readonly #seen = new WeakMap<OpenCall, Set<string>>()

  constructor(ctx: Context, messages: Messages, questions: Questions, roster: Roster) {
    this.#messages = messages
    this.#questions = questions
    this.#roster = roster
    const review = (parentId: SessionId) => {
      for (const waiter of this.#waiters) if (waiter.parent.id === parentId) waiter.review()
    }
    ctx.on('agent/inbox/inserted', ({ agent }) => review(agent.id))
    roster.onEnd((run) => review(run.parentId))
    questions.activity.onChange((agent) => review(agent.id))
    ctx.effect(() => () => this.#unloaded.abort())
  }

  /** Resolves with whether a later call of the same batch is waiting on that run too. */
  async wait(parent: Agent, exec: ToolExecution, { run, seconds = Infinity, undisturbed }: WaitFor): Promise<boolean> {
    const { activity } = this.#questions
    const program = activity.programOf(exec)
    const seen = (program && this.#seen.get(program)) ?? new Set<string>()
    const finishedBefore = new Set(this.#roster.of(parent).filter(({ ending }) => ending))
    const finished = () => (run ? run.ending !== undefined : this.#anyFinished(parent, finishedBefore))
    let grace = true
    const news = () => (undisturbed ? [] : this.#news(parent, grace).filter((id) => !seen.has(id)))

    const { promise, resolve: end } = Promise.withResolvers<void>()
    const waiter = { parent, run, review: () => (finished() || news().length > 0) && end() }
    const limitMs = Math.min(seconds * 1000, activity.cutoffOf(exec) - Date.now())
    const limit = limitMs < Infinity ? setTimeout(end, Math.max(0, limitMs)) : undefined
    const graceOver = setTimeout(() => {
      grace = false
      waiter.review()
    }, BATCH_GRACE_MS)
    const signal = AbortSignal.any([exec.signal, this.#unloaded.signal])
    const stop = () => end()
    signal.addEventListener('abort', stop)
    this.#waiters.add(waiter)
    if (signal.aborted) end()
    waiter.review()

    await promise
    this.#waiters.delete(waiter)
    signal.removeEventListener('abort', stop)
    clearTimeout(limit)
    clearTimeout(graceOver)
    if (program) this.#seen.set(program, new Set([...seen, ...news()]))
    exec.signal.throwIfAborted()
    return run !== undefined && !program && this.isAwaited(run)
  }

  isAwaited(run: Run): boolean {
    return this.#waiters.values().some((waiter) => waiter.run === run)
  }

  #anyFinished(parent: Agent, before: Set<Run>): boolean {
    const runs = this.#roster.of(parent)
    if (runs.some((run) => run.ending && !before.has(run))) return true
    // Another call of the same batch may be about to start a child, and the parent cannot go on before it returns anyway.
    const mayStart = this.#questions.activity
      .openCalls(parent)
      .some(({ name }) => ![CHECK, ANSWER, RUN_CODE].includes(name))
    return !mayStart && runs.every(({ ending }) => ending)
  }

  /** Ids of what the parent should stop waiting for: steered messages and open questions. */
  #news(parent: Agent, grace: boolean): string[] {
    const { inboxes, turns } = this.#messages
    const answers = turns
      .lastReply(parent)
      .filter((block) => block.type === 'tool-call')
      .filter(({ name }) => name === ANSWER)
    const beingAnswered = (id: string) => grace && answers.some((call) => call.arguments.includes(id))
    const questions = this.#questions.awaiting(parent).filter(({ id }) => !beingAnswered(id))
    return [...inboxes.steering(parent), ...questions].map(({ id }) => id)
  }
}
