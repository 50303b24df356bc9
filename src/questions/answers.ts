/** What a parent can do with a question: answer it, or pass it up. A reply from above goes straight down to the child. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain, HarnessError } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Activity } from '../host/activity.ts'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import { isHeadless, parentIdOf } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { factOf, formatSection } from '../messages/format.ts'
import { checkBody, isBlank } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { checkFits, type Room } from '../messages/room.ts'
import { type Asker, alike, allOptions, askUser } from './dialog.ts'
import { type Ask, isParents, type Outcome, type Question, REASONS } from './question.ts'
import type { Questions } from './questions.ts'
import type { UserWords } from './user-words.ts'

/** Of `subagent_answer`, which a side request offers too. */
export const ANSWER_PARAMETERS = {
  question_id: { type: 'string', required: true, description: 'Several with commas, for one reply to all.' },
  answer: { type: 'string' },
  pass_up: {
    type: 'string',
    description:
      'Instead of answer: the question in your words, for the user or your parent. The reply goes to the child.',
  },
} as const

export interface Reply {
  question_id: string
  answer?: string
  pass_up?: string
}

const refusal = (why: string) =>
  new HarnessError(
    `This cannot be passed up: ${why}. Decide yourself, and allow nothing that cannot be undone unless you were told to.`,
    'CANNOT_PASS_UP',
  )

export type Answers = ReturnType<typeof createAnswers>

export function createAnswers(
  host: Host,
  changes: Changes,
  turns: Turns,
  activity: Activity,
  mailbox: Mailbox,
  room: Room,
  questions: Questions,
  user: UserWords,
) {
  /** The last of each root's dialogs: they open one after another. */
  const dialogs = new WeakMap<Agent, Promise<unknown>>()

  /**
   * Does what a `subagent_answer` call asks, for all of its questions or, if it throws, for none. It does not wait for a
   * reply from above. `options` are the parent's own, for a dialog in which the child gave none.
   */
  async function give(parent: Agent, reply: Reply, by: 'step' | 'side', options?: string[]): Promise<Question[]> {
    const { answer = '', pass_up: words = '' } = reply
    if (isBlank(answer) === isBlank(words)) {
      const problem = isBlank(answer) ? 'The answer is blank, and so is pass_up' : 'You gave both answer and pass_up'
      throw new HarnessError(`${problem}, so nothing was delivered. Give exactly one of them.`, 'INVALID_ARGS')
    }
    const listed = questions.select(parent, reply.question_id)
    const above = listed.find((question) => !isParents(question))
    if (above) {
      const where =
        above.place === 'held'
          ? "waits for the user's next prompt"
          : `is with ${whoIsAbove(parent)}, whose reply goes straight to the child`
      throw new HarnessError(`Question ${above.id} ${where}. Nothing was delivered.`, 'QUESTION_PASSED_UP')
    }
    checkBody('answer', isBlank(words) ? answer : words, host.config.maxMessageBytes)
    if (isBlank(words)) {
      // Not what its unread mail leaves: it cannot read that while it is paused.
      for (const { child } of listed) checkFits(room.of(child), 'Your child', answer)
      if (by === 'step') user.checkHeard(parent)
      questions.end(listed, { status: 'answered', by, answer })
    } else await passUp(parent, listed, { question: words, options }, by)
    return listed
  }

  /** For a call that has passed these up. Undefined if they ended differently, or its program must go on first. */
  async function awaitReply(parent: Agent, exec: ToolExecution, listed: Question[]): Promise<Outcome | undefined> {
    const cutoff = activity.cutoffOf(exec)
    const isUp = () => listed.some((question) => questions.isAt('up', question))
    while (isUp() && !exec.signal.aborted && Date.now() < cutoff) await changes.next(parent.id, cutoff, exec.signal)
    exec.signal.throwIfAborted()
    if (isUp()) return undefined
    const back = listed.find((question) => questions.isAt('parent', question) || questions.isAt('held', question))
    if (back) throw refusal(back.cannotPass ?? 'you were stopped')
    const outcomes = await Promise.all(listed.map(({ outcome }) => outcome.promise))
    return new Set(outcomes).size === 1 ? outcomes[0] : undefined
  }

  /**
   * For a call that is about to return the outcome of these, which makes their notes redundant. A program may keep it
   * to itself, and beside other calls a result can wait long before it is logged and read.
   */
  function returned(parent: Agent, exec: ToolExecution, listed: Question[]): void {
    if (exec.parent || turns.lastCalls(parent).length > 1) return
    const notes = mailbox.waiting(parent).filter((message) => {
      const fact = factOf(message)
      return fact && 'questionId' in fact && listed.some(({ id }) => id === fact.questionId)
    })
    mailbox.dismiss(parent, notes)
  }

  /** Whether there is anybody to pass a question up to. */
  function canPassUp(parent: Agent): boolean {
    return parentIdOf(parent.session.header) ? questions.mayAsk(parent) : findUser() !== undefined
  }

  function findUser() {
    return isHeadless(host.ctx) ? undefined : host.ctx.get('userQuestions')
  }

  async function passUp(parent: Agent, listed: Question[], put: Ask, by: 'step' | 'side'): Promise<void> {
    const failed = listed.find(({ cannotPass }) => cannotPass)?.cannotPass
    if (failed || !(parentIdOf(parent.session.header) || findUser())) throw refusal(failed ?? 'there is no user to ask')
    const askers = listed.map((question) => ({ name: questions.about(question).name, ask: question.ask }))
    const stillUp = () => listed.filter((question) => questions.isAt('up', question))
    // Marked at once, so that no other call takes them while the question above is being put.
    const places = listed.map((question) => [question, question.place] as const)
    for (const question of listed) question.place = 'up'
    const { signal, release } = changes.whileNeeded(parent.id, () => stillUp().length > 0)
    let asked: { reply: Promise<Outcome> }
    try {
      asked = parentIdOf(parent.session.header)
        ? await askParent(parent, askers, put.question, signal)
        : { reply: queueDialog(parent, askers, put, signal) }
    } catch (error) {
      release()
      for (const [question, place] of places) if (question.place === 'up') question.place = place
      changes.announce(parent.id)
      throw error
    }

    for (const question of stillUp()) {
      const fact = {
        kind: 'passed',
        ...questions.about(question),
        to: whoIsAbove(parent),
        put: put.question,
      } as const
      void mailbox.log(parent, question.child.id, by === 'side' ? 'note' : 'record', fact)
    }
    questions.move(stillUp(), 'up')
    const comeBack = (error: unknown) => {
      for (const question of stillUp()) question.cannotPass = errorChain(error)
      questions.move(stillUp(), 'parent')
    }
    // Once aborted, these questions have ended or come back, and may since be up again in another dialog.
    const done = asked.reply.then(
      (outcome) => signal.aborted || questions.end(stillUp(), outcome),
      (error) => signal.aborted || comeBack(error),
    )
    host.guard(() => done.finally(release))
  }

  function queueDialog(root: Agent, askers: Asker[], put: Ask, signal: AbortSignal): Promise<Outcome> {
    const open = async () => {
      while (activity.hasDialog(root) && !signal.aborted) await changes.next(root.id, Infinity, signal)
      const service = findUser()
      if (!service) throw new Error('there is no user to ask')
      return askUser(service, root, askers, put, signal)
    }
    const closed = (dialogs.get(root) ?? Promise.resolve()).then(open, open)
    dialogs.set(root, closed)
    return closed
  }

  /** It becomes the parent's own question, on its own budget. */
  async function askParent(parent: Agent, askers: Asker[], words: string, signal: AbortSignal) {
    const below = alike(askers).map(({ names, question }) => formatSection(`For "${names.join('", "')}"`, question))
    const [fallback, another] = new Set(askers.map(({ ask }) => ask.fallback))
    const ask = { question: [words, ...below].join('\n'), options: allOptions(askers), ...(!another && { fallback }) }
    const own = await questions.put(parent, ask, signal)
    // What the user would not answer is not the parent's to decide either.
    if ('reason' in own && own.reason === REASONS.declined) return { reply: Promise.resolve(own) }
    if ('status' in own) throw refusal(own.status === 'unanswered' ? own.reason : own.answer)
    const down = (outcome: Outcome): Outcome =>
      outcome.status === 'answered'
        ? { ...outcome, by: outcome.by === 'user' ? 'user' : 'above', put: outcome.put ?? words }
        : outcome
    return { reply: own.outcome.promise.then(down) }
  }

  return { give, awaitReply, returned, canPassUp }
}

const whoIsAbove = ({ session }: Agent) => (parentIdOf(session.header) ? 'your parent' : 'the user')
