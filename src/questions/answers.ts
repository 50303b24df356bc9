/** What a parent can do with a question: answer it, or pass it up. A reply from above goes straight down to the child. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain, HarnessError } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Activity } from '../host/activity.ts'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import { isHeadless, parentIdOf } from '../host/sessions.ts'
import { formatSection } from '../messages/format.ts'
import { checkBody, isBlank } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { checkFits, type Room } from '../messages/room.ts'
import { type Asker, alike, allOptions, askUser } from './dialog.ts'
import type { Ask, Outcome, Question } from './question.ts'
import type { Questions } from './questions.ts'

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
  new HarnessError(`This cannot be passed up: ${why}. Decide yourself, and give an answer.`, 'CANNOT_PASS_UP')

export class Answers {
  readonly #host: Host
  readonly #changes: Changes
  readonly #activity: Activity
  readonly #mailbox: Mailbox
  readonly #room: Room
  readonly #questions: Questions
  /** The last of each root's dialogs: they open one after another. */
  readonly #dialogs = new WeakMap<Agent, Promise<unknown>>()

  constructor(host: Host, changes: Changes, activity: Activity, mailbox: Mailbox, room: Room, questions: Questions) {
    this.#host = host
    this.#changes = changes
    this.#activity = activity
    this.#mailbox = mailbox
    this.#room = room
    this.#questions = questions
  }

  /**
   * Does what a `subagent_answer` call asks, for all of its questions or, if it throws, for none. It does not wait for a
   * reply from above. `options` are the parent's own, for a dialog in which the child gave none.
   */
  async give(parent: Agent, reply: Reply, by: 'step' | 'side', options?: string[]): Promise<Question[]> {
    const { answer = '', pass_up: words = '' } = reply
    if (isBlank(answer) === isBlank(words)) {
      const problem = isBlank(answer) ? 'The answer is blank, and so is pass_up' : 'You gave both answer and pass_up'
      throw new HarnessError(`${problem}, so nothing was delivered. Give exactly one of them.`, 'INVALID_ARGS')
    }
    const questions = this.#questions.select(parent, reply.question_id)
    const above = questions.find(({ place }) => place === 'up')
    if (above) {
      const why = `Question ${above.id} is with ${whoIsAbove(parent)}, whose reply goes straight to the child`
      throw new HarnessError(`${why}. Nothing was delivered.`, 'QUESTION_PASSED_UP')
    }
    checkBody('answer', isBlank(words) ? answer : words, this.#host.config.maxMessageBytes)
    if (isBlank(words)) {
      for (const { child } of questions) checkFits(this.#room.free(child), 'Your child', answer)
      this.#questions.end(questions, { status: 'answered', by, answer })
    } else await this.#passUp(parent, questions, { question: words, options })
    return questions
  }

  /** For a call that has passed these up. Undefined if its program must go on first; the parent then gets a note. */
  async awaitReply(parent: Agent, exec: ToolExecution, questions: Question[]): Promise<Outcome | undefined> {
    const cutoff = this.#activity.cutoffOf(exec)
    const isUp = () => questions.some((question) => this.#questions.isAt('up', question))
    // A program may keep the reply to itself.
    for (const question of questions) question.awaited = !exec.parent
    while (isUp() && !exec.signal.aborted && Date.now() < cutoff)
      await this.#changes.next(parent.id, cutoff, exec.signal)
    for (const question of questions) question.awaited = false
    exec.signal.throwIfAborted()
    if (isUp()) return undefined
    const returned = questions.find((question) => this.#questions.isAt('parent', question))
    if (returned) throw refusal(returned.cannotPass ?? 'you were stopped')
    const outcomes = await Promise.all(questions.map(({ outcome }) => outcome.promise))
    return outcomes.find(({ status }) => status === 'answered') ?? outcomes[0]
  }

  /** Whether there is anybody to pass a question up to. */
  canPassUp(parent: Agent): boolean {
    return parentIdOf(parent.session.header) !== undefined || this.#user() !== undefined
  }

  #user() {
    return isHeadless(this.#host.ctx) ? undefined : this.#host.ctx.get('userQuestions')
  }

  async #passUp(parent: Agent, questions: Question[], put: Ask): Promise<void> {
    const failed = questions.find(({ cannotPass }) => cannotPass)?.cannotPass
    if (failed || !this.canPassUp(parent)) throw refusal(failed ?? 'there is no user to ask')
    const askers = questions.map((question) => ({ name: this.#questions.about(question).name, ask: question.ask }))
    const stillUp = () => questions.filter((question) => this.#questions.isAt('up', question))
    // Marked at once, so that no other call takes them while the question above is being put.
    const places = questions.map((question) => [question, question.place] as const)
    for (const question of questions) question.place = 'up'
    const { signal, release } = this.#changes.whileNeeded(parent.id, () => stillUp().length > 0)
    let asked: { reply: Promise<Outcome> }
    try {
      asked = parentIdOf(parent.session.header)
        ? await this.#askParent(parent, askers, put.question, signal)
        : { reply: this.#askUser(parent, askers, put, signal) }
    } catch (error) {
      release()
      for (const [question, place] of places) if (question.place === 'up') question.place = place
      this.#changes.announce(parent.id)
      throw error
    }

    for (const question of stillUp()) {
      const fact = {
        kind: 'passed',
        ...this.#questions.about(question),
        to: whoIsAbove(parent),
        put: put.question,
      } as const
      void this.#mailbox.log(parent, question.child.id, 'record', fact)
    }
    this.#questions.move(stillUp(), 'up')
    const comeBack = (error: unknown) => {
      for (const question of stillUp()) question.cannotPass = errorChain(error)
      this.#questions.move(stillUp(), 'parent')
    }
    // Once aborted, these questions have ended or come back, and may since be up again in another dialog.
    const done = asked.reply.then(
      (outcome) => signal.aborted || this.#questions.end(stillUp(), outcome),
      (error) => signal.aborted || comeBack(error),
    )
    this.#host.guard(() => done.finally(release))
  }

  #askUser(root: Agent, askers: Asker[], put: Ask, signal: AbortSignal): Promise<Outcome> {
    const open = async () => {
      while (this.#activity.hasDialog(root) && !signal.aborted) await this.#changes.next(root.id, Infinity, signal)
      const user = this.#user()
      if (!user) throw new Error('there is no user to ask')
      return askUser(user, root, askers, put, signal)
    }
    const closed = (this.#dialogs.get(root) ?? Promise.resolve()).then(open, open)
    this.#dialogs.set(root, closed)
    return closed
  }

  /** It becomes the parent's own question, on its own budget. */
  async #askParent(parent: Agent, askers: Asker[], words: string, signal: AbortSignal) {
    const below = alike(askers).map(({ names, question }) => formatSection(`For "${names.join('", "')}"`, question))
    const [fallback, another] = new Set(askers.map(({ ask }) => ask.fallback))
    const ask = { question: [words, ...below].join('\n'), options: allOptions(askers), ...(!another && { fallback }) }
    const own = await this.#questions.open(parent, ask, signal)
    if ('status' in own) throw refusal(own.status === 'unanswered' ? own.reason : own.answer)
    const down = (outcome: Outcome): Outcome =>
      outcome.status === 'answered'
        ? { ...outcome, by: outcome.by === 'user' ? 'user' : 'above', put: outcome.put ?? words }
        : outcome
    return { reply: own.outcome.promise.then(down) }
  }
}

const whoIsAbove = ({ session }: Agent) => (parentIdOf(session.header) ? 'your parent' : 'the user')
