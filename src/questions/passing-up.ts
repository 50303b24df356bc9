/** Hands questions to whoever is above their parent. The reply goes straight down to the child. */
import { setImmediate } from 'node:timers/promises'
import type { Activity } from '../host/activity.ts'
import { type Agent, errorChain, HarnessError, type ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { parentIdOf } from '../host/sessions.ts'
import { factOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Asking } from './asking.ts'
import { askUser } from './dialog.ts'
import { type Ask, about, DECIDE, type Outcome, outcomeOf, type Question, REASONS, unanswered } from './question.ts'
import type { Questions } from './questions.ts'

/** Between two dialogs, so that the second click of a double click finds none. */
const DIALOG_GAP_MS = 700

const refusal = (why: string) => new HarnessError(`This cannot be passed up: ${why}. ${DECIDE}`, 'CANNOT_PASS_UP')

export const whoIsAbove = ({ session }: Agent) => (parentIdOf(session.header) ? 'your parent' : 'the user')

export type PassingUp = ReturnType<typeof createPassingUp>

export function createPassingUp(
  host: Host,
  activity: Activity,
  mailbox: Mailbox,
  questions: Questions,
  asking: Asking,
) {
  /** For each root, the end of its last dialog: they open one after another. */
  const dialogs = new WeakMap<Agent, Promise<void>>()

  const findUser = () => (host.headless ? undefined : host.ctx.get('userQuestions'))

  /** Whether there is anybody to pass a question up to. */
  function isPossible(parent: Agent): boolean {
    return parentIdOf(parent.session.header) ? asking.mayAsk(parent) : findUser() !== undefined
  }

  /** It does not wait for the reply. Only questions that are the same in every part go up as one. */
  function pass(parent: Agent, listed: Question[], text: string, by: 'step' | 'side'): void {
    const isRoot = !parentIdOf(parent.session.header)
    const groups = [...Map.groupBy(listed, ({ text }) => text).values()]
    for (const question of isRoot && !findUser() ? listed : []) question.cannotPass = 'there is no user to ask'
    const failed = listed.find(({ cannotPass }) => cannotPass)?.cannotPass
    if (failed) throw refusal(failed)
    if (!isRoot && !asking.mayAsk(parent, groups.length)) throw refusal('your budget of questions does not reach')
    // At once, so that no other call takes them while the question above is being put.
    questions.move(listed, 'up')
    for (const question of listed) {
      const fact = { kind: 'passed', ...about(question), to: whoIsAbove(parent), advice: text } as const
      mailbox.log(parent, question.child.id, by === 'side' ? 'note' : 'record', fact)
    }
    for (const group of groups) host.guard(() => follow(parent, group, text))
  }

  async function follow(parent: Agent, group: Question[], text: string): Promise<void> {
    const stillUp = () => group.filter((question) => questions.isAt('up', question))
    const { signal, release } = host.changes.whileNeeded(parent.id, () => stillUp().length > 0)
    const [{ ask: own }] = group as [Question]
    const askers = () => stillUp().flatMap(({ ask, run }) => ask.askers ?? run)
    const isRoot = !parentIdOf(parent.session.header)
    const advice = [...(own.advice ?? []), { from: isRoot ? 'the main agent' : asking.nameOf(parent), text }]
    try {
      const ask = () => ({ ...own, askers: askers(), advice })
      const outcome = await (isRoot ? queueDialog(parent, ask, signal) : askParent(parent, ask(), signal))
      // Once aborted, these questions have ended or come back, and may since be up again in another dialog.
      if (signal.aborted) return
      if (outcome === 'stop') asking.stop(askers())
      questions.end(stillUp(), outcome === 'stop' ? unanswered(REASONS.cancelled) : outcome)
    } catch (error) {
      if (signal.aborted) return
      for (const question of stillUp()) question.cannotPass = errorChain(error)
      questions.move(stillUp(), 'parent')
    } finally {
      release()
    }
  }

  async function queueDialog(root: Agent, ask: () => Ask, signal: AbortSignal) {
    const [before, closed] = [dialogs.get(root), Promise.withResolvers<void>()]
    const opensAt = () => (activity.hasDialog(root) ? Infinity : (activity.closedAt.get(root) ?? 0) + DIALOG_GAP_MS)
    dialogs.set(root, closed.promise)
    // The other calls of the same reply pass theirs up first, so that the header can count them.
    await setImmediate().then(() => before)
    try {
      while (Date.now() < opensAt() && !signal.aborted) await host.changes.next(root.id, opensAt(), signal)
      const service = findUser()
      signal.throwIfAborted()
      if (!service) throw new Error('there is no user to ask')
      const shown = ask()
      const more =
        questions.at('up', root).flatMap(({ ask, run }) => ask.askers ?? run).length - (shown.askers?.length ?? 0)
      return await askUser(service, root, shown, more, signal).finally(() => activity.closedAt.set(root, Date.now()))
    } finally {
      closed.resolve()
    }
  }

  /** It becomes the parent's own question, on its own budget. */
  async function askParent(parent: Agent, ask: Ask, signal: AbortSignal): Promise<Outcome> {
    const own = await asking.put(parent, ask, signal)
    // What the user would not answer is not the parent's to decide either.
    if ('reason' in own && own.reason !== REASONS.declined) throw new Error(own.reason)
    const outcome = await outcomeOf(own)
    return outcome.status === 'answered' && outcome.by !== 'user' ? { ...outcome, by: 'above' } : outcome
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
