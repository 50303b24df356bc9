/** The record of questions: which are open, their deadlines, and the one way each of them ends. Knows nothing of DSH. */
import { randomInt } from 'node:crypto'
import { remember } from '../remember.ts'

export interface Draft {
  parentId: string
  childId: string
  /** The question with its options and fallback, as the parent reads it. */
  text: string
}

export interface Question extends Draft {
  id: string
  outcome: Promise<Outcome>
}

export type Outcome = { status: 'answered'; answer: string } | { status: 'unanswered'; reason: string }

export type Lookup = { kind: 'open'; question: Question } | { kind: 'ended'; how: string } | { kind: 'unknown' }

export const REASONS = {
  deadline: 'the deadline passed',
  program: "the program's time limit was about to pass",
  cancelled: 'the child was stopped',
  stopped: 'the parent was stopped',
  gone: 'the parent is gone',
  failed: 'the parent could not answer',
  unloaded: 'the question channel was unloaded',
}

const ENDED_KEPT = 500

interface Entry {
  question: Question
  /** Deadline time not yet used, as of `runningSince`. */
  remainingMs: number
  runningSince?: number
  /** A point in time that no hold extends. */
  cutoff: number
  timer?: NodeJS.Timeout
  settle(outcome: Outcome): void
}

export class Ledger {
  readonly #timeoutMs: number
  readonly #onEnd: (question: Question, outcome: Outcome) => void
  readonly #open = new Map<string, Entry>()
  readonly #ended = new Map<string, { parentId: string; how: string }>()
  readonly #holds = new Set<{ parentId: string }>()

  constructor(timeoutMs: number, onEnd: (question: Question, outcome: Outcome) => void) {
    this.#timeoutMs = timeoutMs
    this.#onEnd = onEnd
  }

  open(draft: Draft, signal: AbortSignal, cutoff = Infinity): Question {
    const id = `q-${randomInt(36 ** 8)
      .toString(36)
      .padStart(8, '0')}`
    const { promise: outcome, resolve } = Promise.withResolvers<Outcome>()
    const cancel = () => this.giveUp(id, REASONS.cancelled)
    // While this child asks upwards, its own children's questions may be waiting on the answer.
    const release = this.hold(draft.childId)
    const entry: Entry = {
      question: { ...draft, id, outcome },
      remainingMs: this.#timeoutMs,
      cutoff,
      settle(result) {
        clearTimeout(entry.timer)
        signal.removeEventListener('abort', cancel)
        release()
        resolve(result)
      },
    }
    this.#open.set(id, entry)
    this.#schedule(entry)
    signal.addEventListener('abort', cancel)
    if (signal.aborted) cancel()
    return entry.question
  }

  /** The only way a question ends. The first outcome stands. */
  end(id: string, outcome: Outcome): void {
    const entry = this.#open.get(id)
    if (!entry) return
    this.#open.delete(id)
    const how = outcome.status === 'answered' ? 'it was already answered' : outcome.reason
    remember(this.#ended, id, { parentId: entry.question.parentId, how }, ENDED_KEPT)
    entry.settle(outcome)
    this.#onEnd(entry.question, outcome)
  }

  giveUp(id: string, reason: string): void {
    this.end(id, { status: 'unanswered', reason })
  }

  /** Ends every question that this agent asked or was asked. */
  agentGone(agentId: string): void {
    for (const { id, parentId, childId } of this.list()) {
      if (parentId === agentId) this.giveUp(id, REASONS.gone)
      if (childId === agentId) this.giveUp(id, REASONS.cancelled)
    }
  }

  close(): void {
    for (const { id } of this.list()) this.giveUp(id, REASONS.unloaded)
  }

  /** To anyone but the asker's parent, an id is unknown. */
  lookUp(parentId: string, id: string): Lookup {
    const question = this.#open.get(id)?.question
    if (question?.parentId === parentId) return { kind: 'open', question }
    const ended = this.#ended.get(id)
    return ended?.parentId === parentId ? { kind: 'ended', how: ended.how } : { kind: 'unknown' }
  }

  isOpen({ id }: Question): boolean {
    return this.#open.has(id)
  }

  /** Open questions, oldest first: those put to `parentId`, or all. */
  list(parentId?: string): Question[] {
    const questions = Array.from(this.#open.values(), ({ question }) => question)
    return questions.filter((question) => parentId === undefined || question.parentId === parentId)
  }

  /** Stops the deadlines of the questions put to this parent until the returned function is called. */
  hold(parentId: string): () => void {
    const hold = { parentId }
    const reschedule = () => {
      for (const entry of this.#open.values()) if (entry.question.parentId === parentId) this.#schedule(entry)
    }
    this.#holds.add(hold)
    reschedule()
    return () => {
      if (this.#holds.delete(hold)) reschedule()
    }
  }

  isHeld(parentId: string): boolean {
    return this.#holds.values().some((hold) => hold.parentId === parentId)
  }

  async holdDuring<Result>(parentId: string, asking: () => Promise<Result>): Promise<Result> {
    const release = this.hold(parentId)
    try {
      return await asking()
    } finally {
      release()
    }
  }

  #schedule(entry: Entry): void {
    const now = Date.now()
    const { id, parentId } = entry.question
    const held = this.isHeld(parentId)
    entry.remainingMs -= now - (entry.runningSince ?? now)
    entry.runningSince = held ? undefined : now
    clearTimeout(entry.timer)
    const deadline = held ? Infinity : now + entry.remainingMs
    const due = Math.min(deadline, entry.cutoff)
    if (due === Infinity) return
    const reason = due === deadline ? REASONS.deadline : REASONS.program
    entry.timer = setTimeout(() => this.giveUp(id, reason), Math.max(0, due - now))
  }
}
