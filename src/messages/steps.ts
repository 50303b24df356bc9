/** Adds an agent's due mail to the step that it is about to take: in order, as far as it fits, and once. */
import type { Agent, PreStepDecision } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Host } from '../host/host.ts'
import { wakeForPending } from '../host/inbox.ts'
import { isFromUser, isResultNotice, senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ranToItsEnd, type Turns } from '../host/turns.ts'
import { digest } from './digest.ts'
import { formatNote, frameOf, textOf } from './format.ts'
import { tokensOf } from './limits.ts'
import type { Mailbox } from './mailbox.ts'
import type { Room } from './room.ts'
import { arrivalOf, type Letter } from './unread.ts'

const REPLACES_ANSWER =
  'Act on the above first. Your next reply replaces the answer you gave, so then give the complete, updated answer.'

export type Steps = ReturnType<typeof createSteps>

export function createSteps(host: Host, turns: Turns, mailbox: Mailbox, room: Room) {
  /** For each parent, the children whose end DSH is about to announce although it needs no step. */
  const hushed = new WeakMap<Agent, Set<SessionId | undefined>>()
  /** Agents whose turn ended unbegun, because nothing in it needed a step any more. */
  const emptied = new WeakSet<Agent>()

  // DSH's notice of a child's end joins that child's mail, so that it is read after it and no Stop loses it.
  host.on('agent/inbox/claimed', ({ agent, message }) => {
    if (!isResultNotice(message)) return
    const quiet = hushed.get(agent)?.delete(senderOf(message))
    mailbox.of(agent).hold(message, quiet ? 'quiet' : 'step')
    if (quiet) keepLater(agent, message)
  })
  host.on('agent/inbox/discarded', ({ agent, message }) => {
    if (!isResultNotice(message) || agent.status === 'idle') return
    // A Stop that empties the inbox aborts the turn in the same tick. Any other removal was meant.
    queueMicrotask(() => turns.lastEnd(agent)?.kind === 'aborted' && keepLater(agent, message))
  })
  host.on('agent/pre-step', ({ agent, messages, step }, next) => prepare(agent, messages, step, next), {
    prepend: true,
  })
  turns.onEnd((agent, end) => {
    if (ranToItsEnd(end)) return
    // DSH took these out of its inbox for a step that never began.
    mailbox.review(agent)
    for (const { message } of mailbox.of(agent).letters.values())
      if (isResultNotice(message)) void mailbox.keep(agent, message, 'quiet')
  })
  turns.onIdle((agent) => {
    if (emptied.delete(agent) && agent.status === 'idle') wakeForPending(agent)
  })

  /** Makes DSH's next notice about this child wait for a step that happens anyway. */
  function hush(parent: Agent, childId: SessionId): void {
    hushed.set(parent, (hushed.get(parent) ?? new Set()).add(childId))
  }

  /** Once DSH has finished with its inbox. */
  function keepLater(agent: Agent, notice: UserMessage): void {
    queueMicrotask(() => host.guard(() => turns.isFinished(agent) || mailbox.keep(agent, notice, 'quiet')))
  }

  /** `input` is what DSH took from the inbox. It is changed in place, which is how other hooks get to see the mail. */
  async function prepare(agent: Agent, input: UserMessage[], step: number, next: () => Promise<PreStepDecision>) {
    const unread = mailbox.of(agent)
    const others = input.filter((message) => !frameOf(message) && !unread.letters.has(message.id))
    if (unread.letters.size === 0 && others.length === input.length) return next()

    const waiting = step === 1 || turns.endsWithResult(agent) ? [...unread.letters.values()] : unread.dueInTurn()
    const due = waiting.filter(({ urgency }) => urgency !== 'prompt')
    const causes = due.filter(({ urgency }) => urgency === 'step' || urgency === 'now')
    const urgent = new Set(due.filter(({ urgency }) => urgency === 'now'))
    const isUnread = ({ message }: Letter) => unread.letters.has(message.id)
    const afterCalls = step > 1 && (input.length === 0 || turns.lastCalls(agent).length > 0)
    const takenAnyway = afterCalls || others.length > 0
    const isNeeded = () => takenAnyway || causes.some(isUnread)
    if (!isNeeded()) return skip(agent, step)

    for (const { message } of due) unread.hold(message, 'quiet')
    mailbox.review(agent)
    input.splice(0, input.length, ...inOrder(others, due))
    const decision = await next()
    if (decision.kind !== 'enter') return decision

    // Only now is the room known: DSH compacts in one of those hooks.
    const store = (text: string) => room.windows.spill(agent, 'notes', text)
    const digested = await digest(decision.messages, () => room.forNotes(agent), store)
    // A question may have ended meanwhile.
    if (!isNeeded()) return skip(agent, step)
    const entered = new Set(decision.messages.map(({ id }) => id))
    // What a hook took out or replaced is its business now.
    const takenOut = due.map(({ message }) => message).filter(({ id }) => !entered.has(id))
    mailbox.dismiss(agent, takenOut)

    const { messages, later } = asFarAsFits(agent, digested, due, takenAnyway)
    for (const letter of later) unread.hold(letter.message, urgent.has(letter) ? 'now' : 'step')
    if (later.length > 0) {
      mailbox.review(agent)
      messages.push(
        mailbox.noteTo(agent, agent.id, formatNote(`${later.length} more messages follow after this step.`)),
      )
    }
    return { ...decision, messages: [...messages, ...answerAgain(agent, messages, causes, step)] }
  }

  function skip(agent: Agent, step: number): PreStepDecision {
    if (step === 1) emptied.add(agent)
    return { kind: 'enter', messages: [] }
  }

  /**
   * Mail was accepted when it fitted, but the window may have filled since. The rest is read in the steps that follow.
   * A step that is there for the mail takes at least one message.
   */
  function asFarAsFits(agent: Agent, all: UserMessage[], due: Letter[], takenAnyway: boolean) {
    const { letters } = mailbox.of(agent)
    const mail = new Set(due.filter(({ tokens }) => tokens > 0).map(({ message }) => message.id))
    const later: Letter[] = []
    if (mail.size === 0) return { messages: [...all], later }
    const others = all.filter(({ id }) => !mail.has(id))
    const { share, left } = room.inStep(agent, others)
    let taken = 0
    const messages = all.filter(({ id, content }) => {
      if (!mail.has(id)) return true
      const letter = letters.get(id)
      if (!letter) return false
      const most = taken > 0 ? share : takenAnyway ? left : Infinity
      taken += tokensOf(textOf(content))
      if (taken > most) later.push(letter)
      return taken <= most
    })
    return { messages, later }
  }

  /** A note for an agent whose result the channel is about to replace. Not for one that was resumed for new work. */
  function answerAgain(agent: Agent, messages: UserMessage[], causes: Letter[], step: number): UserMessage[] {
    const answered = turns.endsWithResult(agent) && turns.answeredIn(agent)
    const cause = causes.findLast(({ message }) => !isResultNotice(message))?.message
    if (!answered || !cause) return []
    const parentId = parentIdOf(agent.session.header)
    const isFromAbove = (message: UserMessage) => isFromUser(message) || (parentId && senderOf(message) === parentId)
    if (step === 1 && answered === 'an earlier run' && messages.some(isFromAbove)) return []
    return [mailbox.noteTo(agent, senderOf(cause) ?? agent.id, formatNote(REPLACES_ANSWER))]
  }

  return { hush }
}

/** Each letter goes before the first of DSH's own messages that came after it. Those keep the order that DSH gave them. */
function inOrder(others: UserMessage[], due: Letter[]): UserMessage[] {
  const mail = due.map(({ message }) => message).sort((a, b) => arrivalOf(b) - arrivalOf(a))
  const ordered: UserMessage[] = []
  for (const other of others) {
    const later = mail.findLastIndex((message) => arrivalOf(message) > arrivalOf(other))
    ordered.push(...mail.splice(later + 1).reverse(), other)
  }
  return ordered.concat(mail.reverse())
}
