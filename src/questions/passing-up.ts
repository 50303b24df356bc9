/** Hands questions to whoever is above their parent. The reply goes straight down to the child. */
import type { Activity } from '../host/activity.ts'
import { type Agent, errorChain, HarnessError, type ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { parentIdOf } from '../host/sessions.ts'
import { factOf, formatSection } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Asking } from './asking.ts'
import { type Asker, alike, allOptions, askUser } from './dialog.ts'
import { type Ask, about, type Outcome, type Question, REASONS } from './question.ts'
import type { Questions } from './questions.ts'

const refusal = (why: string) =>
  new HarnessError(
    `This cannot be passed up: ${why}. Decide yourself, and allow nothing that cannot be undone unless you were told to.`,
    'CANNOT_PASS_UP',
  )

export const whoIsAbove = ({ session }: Agent) => (parentIdOf(session.header) ? 'your parent' : 'the user')

export type PassingUp = ReturnType<typeof createPassingUp>

export function createPassingUp(
  host: Host,
  activity: Activity,
  mailbox: Mailbox,
  questions: Questions,
  asking: Asking,
) {
  /** The last of each root's dialogs: they open one after another. */
  const dialogs = new WeakMap<Agent, Promise<unknown>>()

  const findUser = () => (host.headless ? undefined : host.ctx.get('userQuestions'))

  /** Whether there is anybody to pass a question up to. */
  function isPossible(parent: Agent): boolean {
    return parentIdOf(parent.session.header) ? asking.mayAsk(parent) : findUser() !== undefined
  }

  /** It does not wait for the reply. If it throws, the questions are where they were. */
  async function pass(parent: Agent, listed: Question[], put: Ask, by: 'step' | 'side'): Promise<void> {
    const failed = listed.find(({ cannotPass }) => cannotPass)?.cannotPass
    if (failed || !(parentIdOf(parent.session.header) || findUser())) throw refusal(failed ?? 'there is no user to ask')
    const askers = listed.map(({ run, ask }) => ({ name: run.name, ask }))
    const stillUp = () => listed.filter((question) => questions.isAt('up', question))
    // At once, so that no other call takes them while the question above is being put.
    questions.move(listed, 'up')
    const { signal, release } = host.changes.whileNeeded(parent.id, () => stillUp().length > 0)
    let asked: { reply: Promise<Outcome> }
    try {
      asked = parentIdOf(parent.session.header)
        ? await askParent(parent, askers, put.question, signal)
        : { reply: queueDialog(parent, askers, put, signal) }
    } catch (error) {
      release()
      questions.move(stillUp(), by === 'side' ? 'side' : 'parent')
      throw error
    }

    for (const question of stillUp()) {
      const fact = { kind: 'passed', ...about(question), to: whoIsAbove(parent), put: put.question } as const
      mailbox.log(parent, question.child.id, by === 'side' ? 'note' : 'record', fact)
    }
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
      while (activity.hasDialog(root) && !signal.aborted) await host.changes.next(root.id, Infinity, signal)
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
    const below = alike(askers).map(({ question }) => formatSection('My child asks', question))
    const [fallback, another] = new Set(askers.map(({ ask }) => ask.fallback))
    const ask = { question: [words, ...below].join('\n'), options: allOptions(askers), ...(!another && { fallback }) }
    const own = await asking.put(parent, ask, signal)
    // What the user would not answer is not the parent's to decide either.
    if ('reason' in own && own.reason === REASONS.declined) return { reply: Promise.resolve(own) }
    if ('status' in own) throw refusal(own.status === 'unanswered' ? own.reason : own.answer)
    const down = (outcome: Outcome): Outcome =>
      outcome.status === 'answered'
        ? { ...outcome, by: outcome.by === 'user' ? 'user' : 'above', put: outcome.put ?? words }
        : outcome
    return { reply: own.outcome.promise.then(down) }
  }

  /** For a call that has passed these up. Undefined if they ended differently, or its program must go on first. */
  async function awaitReply(parent: Agent, exec: ToolExecution, listed: Question[]): Promise<Outcome | undefined> {
    const cutoff = activity.cutoffOf(exec)
    const isUp = () => listed.some((question) => questions.isAt('up', question))
    while (isUp() && !exec.signal.aborted && Date.now() < cutoff)
      await host.changes.next(parent.id, cutoff, exec.signal)
    exec.signal.throwIfAborted()
    if (isUp()) return undefined
    const back = listed.find((question) => questions.isAt('parent', question))
    if (back) throw refusal(back.cannotPass ?? 'you were stopped')
    const outcomes = await Promise.all(listed.map(({ outcome }) => outcome.promise))
    return new Set(outcomes).size === 1 ? outcomes[0] : undefined
  }

  /**
   * For a call that is about to return the outcome of these, which makes their notes redundant. A program may keep it
   * to itself, and beside other calls a result can wait long before it is logged and read.
   */
  function returned(parent: Agent, exec: ToolExecution, listed: Question[]): void {
    if (exec.parent || activity.lastCalls(parent).length > 1) return
    const notes = mailbox.waiting(parent).filter((message) => {
      const fact = factOf(message)
      return fact && 'questionId' in fact && listed.some(({ id }) => id === fact.questionId)
    })
    mailbox.dismiss(parent, notes)
  }

  return { isPossible, pass, awaitReply, returned }
}
