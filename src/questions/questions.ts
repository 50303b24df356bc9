/** The owner of every open question: it alone moves one from place to place, and ends it exactly once. */
import { factsIn } from '../children/family.ts'
import { type Agent, HarnessError, type SessionId } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { ownEvents, save } from '../host/sessions.ts'
import { ANSWERED_BY, type Fact, someOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { about, letterOf, type Outcome, type Place, type Question, unanswered } from './question.ts'

/** Where a question can go from each place. From the parent to the parent, it is put again. */
const MOVES: Record<Place, Place[]> = {
  parent: ['parent', 'side', 'up'],
  side: ['parent', 'up'],
  up: ['parent'],
}

export type Questions = ReturnType<typeof createQuestions>

export function createQuestions(host: Host, mailbox: Mailbox) {
  /** By the parent's id and then their own, oldest first. */
  const byParent = new Map<SessionId, Map<string, Question>>()
  const listeners: ((question: Question) => void)[] = []
  const onOpen = (listener: (question: Question) => void) => void listeners.push(listener)

  /** For a question that has just been posted to the parent. */
  function open(question: Question): void {
    const { id, parentId } = question
    byParent.set(parentId, (byParent.get(parentId) ?? new Map()).set(id, question))
    for (const listener of listeners) listener(question)
    host.changes.announce(parentId)
  }

  /** Oldest first. */
  const openFor = (parentId: SessionId) => [...(byParent.get(parentId)?.values() ?? [])]
  const isOpen = ({ id, parentId }: Question) => byParent.get(parentId)?.has(id) === true
  const isAt = (place: Place, question: Question) => question.place === place && isOpen(question)
  const at = (place: Place, parent: Agent) => openFor(parent.id).filter((question) => question.place === place)
  const all = () => [...byParent.keys()].flatMap(openFor)

  /** The open questions that `ids` lists, or an error. To anyone but the asker's parent, an id is unknown. */
  function select(parent: Agent, ids: string): Question[] {
    const open = byParent.get(parent.id)
    const listed = [...new Set(ids.toLowerCase().match(/[^\s,，、;"'`[\]]+/g) ?? [ids])]
    return listed.map((id) => {
      const question = open?.get(id)
      if (question) return question
      const hint = open ? `Open: ${someOf([...open.keys()])}.` : 'None is open.'
      throw new HarnessError(`${whyNotOpen(parent, id)}, so nothing was delivered. ${hint}`, 'UNKNOWN_QUESTION')
    })
  }

  function whyNotOpen({ session }: Agent, id: string): string {
    const [, last] = factsIn(ownEvents(session)).findLast(([, fact]) => Object(fact).questionId === id) ?? []
    const how = last?.kind === 'answered' ? `it was already answered by ${ANSWERED_BY[last.by]}` : Object(last).reason
    return how ? `Question ${id} has ended: ${how}` : `You have no open question "${id}"`
  }

  /** One place has a question at a time, so that nobody is asked the same thing twice. */
  function move(questions: Question[], place: Place): void {
    for (const question of questions) {
      const parent = host.ctx.agents.get(question.parentId)
      if (!parent || !isOpen(question) || !MOVES[question.place].includes(place)) continue
      Object.assign(question, { place }, place === 'parent' && { since: Date.now() })
      if (place !== 'parent') mailbox.withdrawQuestion(parent, question.id)
      else if (!mailbox.holdsQuestion(parent, question.id)) mailbox.post(parent, letterOf(question), 'steer')
    }
  }

  /** The only way a question ends. The first outcome stands, and is on the parent's record before the child goes on. */
  function end(questions: Question[], outcome: Outcome): void {
    // All are closed before anyone hears of one, so that half a batch never looks open.
    const closing = questions.filter(({ id, parentId }) => byParent.get(parentId)?.delete(id))
    for (const question of closing) {
      if (byParent.get(question.parentId)?.size === 0) byParent.delete(question.parentId)
      host.guard(() => record(question, outcome).finally(() => question.outcome.resolve(outcome)))
    }
  }

  function giveUp(questions: Question[], reason: string): void {
    end(questions, unanswered(reason))
  }

  async function record(question: Question, outcome: Outcome): Promise<void> {
    const parent = host.ctx.agents.get(question.parentId)
    if (!parent) return host.changes.announce(question.parentId)
    const answered = outcome.status === 'answered'
    const fact: Fact = answered
      ? { kind: 'answered', ...about(question), ...outcome, tokens: question.tokens }
      : { kind: 'unanswered', ...about(question), reason: outcome.reason }
    const as = answered && outcome.by === 'step' ? 'record' : 'note'
    mailbox.log(parent, question.child.id, as, fact)
    const saved = save(host.ctx, parent)
    // The parent's own call, which holds the answer, is on disk already.
    if (as === 'note') await saved
  }

  /** Records a side request, which DSH's own total leaves out, and shares its tokens among its questions. */
  function charge(parent: Agent, batch: Question[], tokens: number, cached: number): void {
    for (const [index, question] of batch.entries()) question.tokens += Math.floor((tokens + index) / batch.length)
    mailbox.log(parent, batch[0]?.child.id ?? parent.id, 'record', { kind: 'side-request', tokens, cached })
  }

  return { open, onOpen, of: openFor, at, all, isOpen, isAt, select, whyNotOpen, move, end, giveUp, charge }
}
