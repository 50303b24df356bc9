/** The owner of every open question: it puts one to the parent, keeps its deadline, and ends it exactly once. */
import { randomInt } from 'node:crypto'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Runs } from '../children/runs.ts'
import type { Activity } from '../host/activity.ts'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import { liveParentOf, parentIdOf } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { requireParentId } from '../messages/adjacency.ts'
import type { Delivery } from '../messages/delivery.ts'
import { ANSWERED_BY, type Fact, formatQuestion, textOf } from '../messages/format.ts'
import { checkBody } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { checkFits, type Room } from '../messages/room.ts'
import { remember } from '../remember.ts'
import { Deadline } from './deadline.ts'
import { type Ask, isParents, type Outcome, type Question, questionText, REASONS, unanswered } from './question.ts'

const ENDED_KEPT = 500
const IDS_LISTED = 20
const URGENCIES = { parent: 'now', side: 'quiet', held: 'prompt' } as const

/** The same for a question that is asked again in other capitals or spacing. */
const gistOf = ({ question }: Ask) =>
  question
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s?]+/g, '')

export type Questions = ReturnType<typeof createQuestions>

export function createQuestions(
  host: Host,
  changes: Changes,
  turns: Turns,
  activity: Activity,
  mailbox: Mailbox,
  room: Room,
  delivery: Delivery,
  runs: Runs,
) {
  /** By the parent's id and then their own, oldest first. */
  const byParent = new Map<SessionId, Map<string, Question>>()
  const recentlyEnded = new Map<string, { parentId: SessionId; how: string }>()

  changes.onAny((id) => keepTime(id))

  /**
   * Puts a question to the child's parent. Gives the question, or its outcome if it ends before it is put; throws if it
   * is refused. `cutoff` is a time by which it must end, whatever the parent is doing.
   */
  async function put(child: Agent, ask: Ask, signal: AbortSignal, cutoff = Infinity): Promise<Question | Outcome> {
    const { ctx, config } = host
    const parentId = requireParentId(child)
    checkBody('question', ask.question, config.maxMessageBytes, [...(ask.options ?? []), ask.fallback ?? ''])
    const run = runs.runOf(child, parentId)
    const { limit = config.maxQuestions, declined } = run.budget
    if (declined.has(gistOf(ask))) return unanswered(REASONS.declined)
    if (!mayAsk(child)) return unanswered(`your budget of ${limit} questions is spent`)
    const live = ctx.agents.get(parentId)
    // No prompt will come for a subagent.
    if (turns.isStopped(parentId) && (!live || parentIdOf(live.session.header))) return unanswered(REASONS.stopped)

    const id = `q-${randomInt(36 ** 8)
      .toString(36)
      .padStart(8, '0')}`
    const text = questionText(ask)
    const message = delivery.fromChild(child, formatQuestion(id, child.id, text))
    let place: keyof typeof URGENCIES = 'parent'
    run.budget.used++
    try {
      await delivery.toParent(child, message, signal, (parent) => {
        if (parent && turns.awaitsUser(parent)) place = 'held'
        else if (parent && activity.waitsOn(parent, child)) place = 'side'
        // Side requests take questions in turns, and only a digest of the other mail.
        const free = place === 'side' ? room.forSideQuestions(parent) : room.free(parent, child)
        checkFits(free, 'Your parent', text, textOf(message.content))
        return URGENCIES[place]
      })
    } catch (error) {
      run.budget.used--
      if (error instanceof HarnessError && error.code === 'PARENT_UNAVAILABLE') return unanswered(REASONS.gone)
      throw error
    }

    const question: Question = {
      ...{ id, parentId, child, run, ask, text, place },
      since: Date.now(),
      deadline: new Deadline(config.questionTimeoutSeconds * 1000, cutoff, (by) => expire(question, by)),
      outcome: Promise.withResolvers(),
      side: { tokens: 0, fruitless: 0, problems: [] },
    }
    byParent.set(parentId, (byParent.get(parentId) ?? new Map()).set(id, question))
    const cancel = () => giveUp([question], REASONS.cancelled)
    signal.addEventListener('abort', cancel)
    void question.outcome.promise.then(() => signal.removeEventListener('abort', cancel))
    const parent = ctx.agents.get(parentId)
    if (signal.aborted) cancel()
    else if (!parent) giveUp([question], REASONS.gone)
    // A Stop or a prompt may have come while it was being put.
    else if (turns.awaitsUser(parent)) move([question], 'held')
    else move([question], question.place === 'side' ? 'side' : 'parent')
    return question
  }

  function expire(question: Question, by: 'deadline' | 'cutoff'): void {
    // A program cannot wait for the next prompt, and `No answer` would let a Stop set its child going.
    const isHeld = question.place === 'held' || (question.place === 'up' && isUnderStop(question.child))
    if (isHeld) runs.stop(question.run, 'above')
    giveUp([question], REASONS[by])
  }

  function isUnderStop(agent: Agent | undefined): boolean {
    return agent !== undefined && (turns.awaitsUser(agent) || isUnderStop(liveParentOf(host.ctx, agent)))
  }

  /** Whether this child has any of its budget left. */
  function mayAsk(child: Agent): boolean {
    const { limit = host.config.maxQuestions, used } = runs.runOf(child, requireParentId(child)).budget
    return used < limit
  }

  /** Oldest first. */
  function openFor(parentId: SessionId): Question[] {
    return [...(byParent.get(parentId)?.values() ?? [])]
  }

  function at(place: Question['place'], parent: Agent): Question[] {
    return openFor(parent.id).filter((question) => question.place === place)
  }

  function all(): Question[] {
    return [...byParent.keys()].flatMap((parentId) => openFor(parentId))
  }

  function isAt(place: Question['place'], question: Question): boolean {
    return question.place === place && byParent.get(question.parentId)?.has(question.id) === true
  }

  /** The open questions that `ids` lists, or an error. To anyone but the asker's parent, an id is unknown. */
  function select(parent: Agent, ids: string): Question[] {
    const open = byParent.get(parent.id)
    const listed = [...new Set(ids.toLowerCase().match(/[^\s,，、;"'`[\]]+/g) ?? [ids])]
    return listed.map((id) => {
      const [question, ended] = [open?.get(id), recentlyEnded.get(id)]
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
  function move(questions: Question[], place: Question['place']): void {
    for (const question of questions) {
      const { id, parentId, child, text } = question
      const parent = host.ctx.agents.get(parentId)
      if (!parent || !byParent.get(parentId)?.has(id)) continue
      const moved = question.place !== place
      question.place = place
      if (place === 'side' || place === 'up') mailbox.setQuestion(parent, id)
      else if (!moved) changes.announce(parentId)
      else {
        Object.assign(question, { since: Date.now(), reminded: false })
        if (mailbox.holdsQuestion(parent, id)) mailbox.setQuestion(parent, id, URGENCIES[place])
        else void mailbox.post(parent, delivery.fromChild(child, formatQuestion(id, child.id, text)), URGENCIES[place])
      }
    }
  }

  /** The only way a question ends. The first outcome stands, and is on the parent's record before the child goes on. */
  function end(questions: Question[], outcome: Outcome): void {
    // All are closed before anyone hears of one, so that half a batch never looks open.
    const closing = questions.filter(({ id, parentId }) => byParent.get(parentId)?.delete(id))
    for (const question of closing) {
      const { id, parentId, run } = question
      if (byParent.get(parentId)?.size === 0) byParent.delete(parentId)
      question.deadline.clear()
      const how =
        outcome.status === 'answered' ? `it was already answered by ${ANSWERED_BY[outcome.by]}` : outcome.reason
      remember(recentlyEnded, id, { parentId, how }, ENDED_KEPT)
      if (how === REASONS.declined) run.budget.declined.add(gistOf(question.ask))
      host.guard(() => record(question, outcome).finally(() => question.outcome.resolve(outcome)))
    }
  }

  function giveUp(questions: Question[], reason: string): void {
    end(questions, unanswered(reason))
  }

  /** How a fact about this question begins. */
  function about({ id, run, text }: Question) {
    return { questionId: id, name: runs.nameOf(run), asked: text }
  }

  async function record(question: Question, outcome: Outcome): Promise<void> {
    const parent = host.ctx.agents.get(question.parentId)
    if (!parent) return changes.announce(question.parentId)
    const answered = outcome.status === 'answered'
    const fact: Fact = answered
      ? { kind: 'answered', ...about(question), ...outcome, tokens: question.side.tokens }
      : { kind: 'unanswered', ...about(question), reason: outcome.reason }
    const as = answered && outcome.by === 'step' ? 'record' : 'note'
    const saved = mailbox.log(parent, question.child.id, as, fact)
    // The parent's own call, which holds the answer, is on disk already.
    if (as === 'note') await saved
  }

  /** A deadline runs only while it is the parent's model that is being waited for. */
  function keepTime(parentId: SessionId): void {
    const open = byParent.get(parentId)
    const parent = open && host.ctx.agents.get(parentId)
    if (!parent) return
    const asking = activity.isAsking(parent) || activity.passingUp(parent).length > 0
    for (const question of open.values()) question.deadline.run(!asking && isParents(question))
  }

  return { put, mayAsk, of: openFor, at, all, isAt, select, move, end, giveUp, about }
}
