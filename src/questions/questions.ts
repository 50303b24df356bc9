/** The owner of every open question: it puts one to the parent, keeps its deadline, and ends it exactly once. */
import { randomInt } from 'node:crypto'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Runs } from '../children/runs.ts'
import type { Activity } from '../host/activity.ts'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import type { Turns } from '../host/turns.ts'
import { requireParentId } from '../messages/adjacency.ts'
import type { Delivery } from '../messages/delivery.ts'
import { ANSWERED_BY, type Fact, formatQuestion, textOf } from '../messages/format.ts'
import { checkBody } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { checkFits, type Room } from '../messages/room.ts'
import { remember } from '../remember.ts'
import { Deadline } from './deadline.ts'
import { type Ask, type Outcome, type Question, questionText, REASONS, unanswered } from './question.ts'

const ENDED_KEPT = 500
const IDS_LISTED = 20

export class Questions {
  readonly #host: Host
  readonly #changes: Changes
  readonly #turns: Turns
  readonly #activity: Activity
  readonly #mailbox: Mailbox
  readonly #room: Room
  readonly #delivery: Delivery
  readonly #runs: Runs
  /** By the parent's id and then their own, oldest first. */
  readonly #open = new Map<SessionId, Map<string, Question>>()
  readonly #ended = new Map<string, { parentId: SessionId; how: string }>()

  constructor(
    host: Host,
    changes: Changes,
    turns: Turns,
    activity: Activity,
    mailbox: Mailbox,
    room: Room,
    delivery: Delivery,
    runs: Runs,
  ) {
    this.#host = host
    this.#changes = changes
    this.#turns = turns
    this.#activity = activity
    this.#mailbox = mailbox
    this.#room = room
    this.#delivery = delivery
    this.#runs = runs
    changes.onAny((id) => this.#keepTime(id))
  }

  /**
   * Puts a question to the child's parent. Gives the question, or its outcome if it ends before it is put; throws if it
   * is refused. `cutoff` is a time by which it must end, whatever the parent is doing.
   */
  async open(child: Agent, ask: Ask, signal: AbortSignal, cutoff = Infinity): Promise<Question | Outcome> {
    const { ctx, config } = this.#host
    const parentId = requireParentId(child)
    checkBody('question', ask.question, config.maxMessageBytes, [...(ask.options ?? []), ask.fallback ?? ''])
    const run = this.#runs.runOf(child, parentId)
    const { limit = config.maxQuestions, used, declined } = run.budget
    if (declined.has(ask.question)) return unanswered(REASONS.declined)
    if (used >= limit) return unanswered(`your budget of ${limit} questions is spent`)
    if (this.#turns.isStopped(parentId) && !this.#turns.awaitsUser(parentId)) return unanswered(REASONS.stopped)

    const id = `q-${randomInt(36 ** 8)
      .toString(36)
      .padStart(8, '0')}`
    const text = questionText(ask)
    const message = this.#delivery.fromChild(child, formatQuestion(id, child.id, text))
    let place: Question['place'] = 'parent'
    run.budget.used++
    try {
      await this.#delivery.toParent(child, message, signal, (parent) => {
        if (parent && this.#activity.waitsOn(parent, child) && !this.#turns.isStopped(parentId)) place = 'side'
        // Side requests take questions in turns, and only a digest of the other mail.
        const room = place === 'side' ? this.#room.forSideQuestions(parent) : this.#room.free(parent, child)
        checkFits(room, 'Your parent', text, textOf(message.content))
        return place === 'side' ? 'quiet' : 'now'
      })
    } catch (error) {
      run.budget.used--
      if (error instanceof HarnessError && error.code === 'PARENT_UNAVAILABLE') return unanswered(REASONS.gone)
      throw error
    }

    const question: Question = {
      ...{ id, parentId, child, run, ask, text, place },
      since: Date.now(),
      deadline: new Deadline(config.questionTimeoutSeconds * 1000, cutoff, (by) =>
        this.giveUp([question], REASONS[by]),
      ),
      outcome: Promise.withResolvers(),
      side: { tokens: 0, fruitless: 0, problems: [] },
    }
    this.#open.set(parentId, (this.#open.get(parentId) ?? new Map()).set(id, question))
    const cancel = () => this.giveUp([question], REASONS.cancelled)
    signal.addEventListener('abort', cancel)
    void question.outcome.promise.then(() => signal.removeEventListener('abort', cancel))
    if (signal.aborted) cancel()
    else if (!ctx.agents.get(parentId)) this.giveUp([question], REASONS.gone)
    else this.move([question], place)
    return question
  }

  /** Oldest first. */
  of(parentId: SessionId): Question[] {
    return [...(this.#open.get(parentId)?.values() ?? [])]
  }

  all(): Question[] {
    return [...this.#open.keys()].flatMap((parentId) => this.of(parentId))
  }

  isAt(place: Question['place'], question: Question): boolean {
    return question.place === place && this.#open.get(question.parentId)?.has(question.id) === true
  }

  /** The open questions that `ids` lists, or an error. To anyone but the asker's parent, an id is unknown. */
  select(parent: Agent, ids: string): Question[] {
    const open = this.#open.get(parent.id)
    const listed = [...new Set(ids.toLowerCase().match(/[^\s,，、;"'`[\]]+/g) ?? [ids])]
    return listed.map((id) => {
      const [question, ended] = [open?.get(id), this.#ended.get(id)]
      if (question) return question
      if (ended?.parentId === parent.id) {
        throw new HarnessError(`Question ${id} has ended: ${ended.how}. Nothing was delivered.`, 'QUESTION_ENDED')
      }
      const some = [...(open?.keys() ?? [])].slice(0, IDS_LISTED).join(', ')
      const hint = some ? `Open: ${some}.` : 'None is open, and questions do not outlive a restart.'
      throw new HarnessError(`You have no open question "${id}", so nothing was delivered. ${hint}`, 'UNKNOWN_QUESTION')
    })
  }

  /** One place has a question at a time, so that nobody is asked the same thing twice. */
  move(questions: Question[], place: Question['place']): void {
    for (const question of questions) {
      const { id, parentId, child, text } = question
      const parent = this.#host.ctx.agents.get(parentId)
      if (!parent || !this.#open.get(parentId)?.has(id)) continue
      const returns = place === 'parent' && (question.place !== 'parent' || this.#turns.isStopped(parentId))
      question.place = place
      if (place !== 'parent') this.#mailbox.withdraw(parent, id)
      else if (returns && !this.#mailbox.holdsQuestion(parent, id)) {
        Object.assign(question, { since: Date.now(), reminded: false })
        void this.#mailbox.post(parent, this.#delivery.fromChild(child, formatQuestion(id, child.id, text)), 'now')
      } else this.#changes.announce(parentId)
    }
  }

  /** The only way a question ends. The first outcome stands, and is on the parent's record before the child goes on. */
  end(questions: Question[], outcome: Outcome): void {
    // All are closed before anyone hears of one, so that half a batch never looks open.
    const closing = questions.filter(({ id, parentId }) => this.#open.get(parentId)?.delete(id))
    for (const question of closing) {
      const { id, parentId, run } = question
      if (this.#open.get(parentId)?.size === 0) this.#open.delete(parentId)
      question.deadline.clear()
      const how =
        outcome.status === 'answered' ? `it was already answered by ${ANSWERED_BY[outcome.by]}` : outcome.reason
      remember(this.#ended, id, { parentId, how }, ENDED_KEPT)
      if (how === REASONS.declined) run.budget.declined.add(question.ask.question)
      this.#host.guard(() => this.#record(question, outcome).finally(() => question.outcome.resolve(outcome)))
    }
  }

  giveUp(questions: Question[], reason: string): void {
    this.end(questions, unanswered(reason))
  }

  /** How a fact about this question begins. */
  about({ id, run, text }: Question) {
    return { questionId: id, name: this.#runs.nameOf(run), asked: text }
  }

  async #record(question: Question, outcome: Outcome): Promise<void> {
    const parent = this.#host.ctx.agents.get(question.parentId)
    if (!parent) return this.#changes.announce(question.parentId)
    const answered = outcome.status === 'answered'
    const fact: Fact = answered
      ? { kind: 'answered', ...this.about(question), ...outcome, tokens: question.side.tokens }
      : { kind: 'unanswered', ...this.about(question), reason: outcome.reason }
    const known =
      (answered && outcome.by === 'step') || (question.awaited && (answered || outcome.reason === REASONS.declined))
    await this.#mailbox.log(parent, question.child.id, known ? 'record' : 'note', fact)
  }

  /** A deadline runs only while it is the parent's model that is being waited for. */
  #keepTime(parentId: SessionId): void {
    const open = this.#open.get(parentId)
    const parent = open && this.#host.ctx.agents.get(parentId)
    if (!parent) return
    const held = this.#turns.isStopped(parentId) || this.#activity.isAsking(parent)
    for (const { deadline, place } of open.values()) deadline.run(!held && place !== 'up')
  }
}
