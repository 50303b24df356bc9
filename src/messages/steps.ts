/** Adds an agent's due mail to the step that it is about to take: in order, as far as it fits, and once. */
import type { Activity } from '../host/activity.ts'
import { type Agent, freezeMessage, type PreStepDecision, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { wakeForPending } from '../host/inbox.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { ownEvents, parentIdOf } from '../host/sessions.ts'
import { textBlock } from '../host/text.ts'
import { digest, withText } from './digest.ts'
import { factOf, formatFact, formatNote, frameOf, quote, textOf } from './format.ts'
import { tokensOf } from './limits.ts'
import type { Mailbox } from './mailbox.ts'
import type { Room } from './room.ts'
import { arrivalOf, type Letter } from './unread.ts'

const CAME_EARLIER = 'The messages above came before the last prompt.'
const REPLACES_ANSWER =
  'Act on the above first. Your next reply replaces the answer you gave, so then give the complete, updated answer.'

/** For a step that other hooks have let in: `rewrite` comes before its mail is measured, and `extend` last. */
type Edits = Record<'rewrite' | 'extend', (agent: Agent, messages: UserMessage[]) => Promise<UserMessage[]>>
/** Other hooks see a change to `messages` that is made in place. `step` counts from 1 in each turn. */
type Step = { agent: Agent; messages: UserMessage[]; step: number }
type Next = () => Promise<PreStepDecision>

export type Steps = ReturnType<typeof createSteps>

export function createSteps(host: Host, activity: Activity, mailbox: Mailbox, room: Room) {
  /** A hook rejects a step as a whole. After that, mail and other input take steps apart, to show which it objects to. */
  const apart = new WeakSet<Agent>()
  /** Agents whose turn ended unbegun, because nothing in it needed a step any more. */
  const unbegun = new WeakSet<Agent>()

  async function prepare({ agent, messages: input, step }: Step, next: Next, edits: Edits): Promise<PreStepDecision> {
    const { letters } = mailbox.of(agent)
    const others = input.filter((message) => !frameOf(message) && !letters.has(message.id))
    const isApart = apart.delete(agent)
    const timed = isApart && others.length > 0 ? [] : mailbox.timed(agent)
    const due = timed.flatMap(([letter, when]) => (step === 1 || when !== 'turn' ? letter : []))
    const causes = timed.flatMap(([letter, when]) => (when === 'now' || when === 'step' ? letter : []))
    const afterCalls = step > 1 && (input.length === 0 || activity.lastCalls(agent).length > 0)
    const takenAnyway = afterCalls || others.length > 0 || input.length + due.length === 0
    const isNeeded = () => takenAnyway || causes.some(({ message }) => letters.has(message.id))
    if (!isNeeded()) return skip(agent, step)

    if (step === 1) mailbox.catchUp(agent)
    for (const { message } of due) agent.inbox.remove(message.id)
    const offered = due.map(({ message }) => message)
    input.splice(0, input.length, ...inOrder(others, due))
    const decision = await next()
    if (decision.kind === 'reject') {
      if (others.length === 0 && (isApart || !takenAnyway)) mailbox.dismiss(agent, offered)
      else if (offered.length > 0) apart.add(agent)
      return decision
    }
    if (isApart && others.length > 0 && letters.size > 0) {
      apart.add(agent)
      mailbox.post(agent, mailbox.noteTo(agent, agent.id, formatNote(CAME_EARLIER)), 'steer')
    }

    // Only now is the room known: DSH compacts in one of those hooks.
    const store = (text: string) => room.windows.spill(agent, 'notes', text)
    const digested = await digest(await edits.rewrite(agent, decision.messages), () => room.forNotes(agent), store)
    // A question may have ended meanwhile.
    if (!isNeeded()) return skip(agent, step)
    // What a hook took out or replaced is its business now.
    const entered = new Set(decision.messages.map(({ id }) => id))
    const takenOut = offered.filter(({ id }) => !entered.has(id))
    mailbox.dismiss(agent, takenOut)
    const messages = asFarAsFits(agent, digested, due, takenAnyway)
    return { ...decision, messages: await edits.extend(agent, [...messages, ...answerAgain(agent, messages, causes)]) }
  }

  function skip(agent: Agent, step: number): PreStepDecision {
    if (step === 1) unbegun.add(agent)
    return { kind: 'enter', messages: [] }
  }

  /** DSH does not look at its inbox after a turn that took no step. */
  function afterIdle(agent: Agent): void {
    if (unbegun.delete(agent) && agent.status === 'idle') wakeForPending(agent)
  }

  /**
   * Mail was accepted when it fitted, but the window may have filled since. The rest is read in the steps that follow.
   * A step that is there for the mail takes at least one message.
   */
  function asFarAsFits(agent: Agent, all: UserMessage[], due: Letter[], takenAnyway: boolean): UserMessage[] {
    const { letters } = mailbox.of(agent)
    const mail = new Set(due.filter(({ tokens }) => tokens > 0).map(({ message }) => message.id))
    const others = all.filter(({ id }) => !mail.has(id))
    const left = mail.size > 0 ? room.leftBeside(agent, others) : 0
    let [taken, later] = [0, 0]
    const messages = all.filter(({ id, content }) => {
      if (!mail.has(id) || !letters.has(id)) return !mail.has(id)
      const most = taken > 0 ? left / 2 : takenAnyway ? left : Infinity
      taken += tokensOf(textOf(content))
      if (taken > most) later++
      return taken <= most
    })
    const more = formatNote(`${later} more messages follow after this step.`)
    return later > 0 ? [...messages, mailbox.noteTo(agent, agent.id, more)] : messages
  }

  /** A note for an agent whose result the channel is about to replace. Not for one that was resumed for new work. */
  function answerAgain(agent: Agent, messages: UserMessage[], causes: Letter[]): UserMessage[] {
    const parentId = parentIdOf(agent.session.header)
    const isFromAbove = (message: UserMessage) => isFromUser(message) || (parentId && senderOf(message) === parentId)
    const cause =
      causes.findLast(({ message }) => frameOf(message) || isFromUser(message))?.message ??
      (parentId && messages.find((message) => isFromAbove(message) && !frameOf(message)))
    if (!cause || !host.givesResult(agent)) return []
    const resumed = !activity.latestRequest(agent)
    const answered = resumed
      ? !messages.some(isFromAbove) && ownEvents(agent.session).some(({ type }) => type === 'assistant/message')
      : activity.hasAnswered(agent)
    return answered ? [mailbox.noteTo(agent, senderOf(cause) ?? agent.id, formatNote(REPLACES_ANSWER))] : []
  }

  return { prepare, afterIdle, mailbox }
}

/** Each letter goes before the first of DSH's own messages that came after it. Those keep the order that DSH gave them. */
function inOrder(others: UserMessage[], due: Letter[]): UserMessage[] {
  let taken = 0
  const ordered = others.flatMap((other) => {
    const from = taken
    while ((due[taken]?.arrival ?? Infinity) < arrivalOf(other)) taken++
    return [...due.slice(from, taken).map(asRead), other]
  })
  return ordered.concat(due.slice(taken).map(asRead))
}

/** What went through DSH's own tools is as a model wrote it, a frame included. DSH's line before it stays. */
export function asRead({ message, fromAbove }: Letter): UserMessage {
  const [frame, fact] = [frameOf(message), factOf(message)]
  // The count of tokens is for the person.
  if (fact?.kind === 'answered' && fact.tokens) return withText(message, formatFact('note', { ...fact, tokens: 0 }))
  const framed = frame && 'body' in frame && (frame.kind !== 'message' || fromAbove)
  const safe = (text: string, index: number) => {
    if (index === 0 || (frame && !('body' in frame))) return text
    return framed ? text.slice(0, text.length - frame.body.length) + quote(frame.body) : quote(text)
  }
  const content = message.content.map((block, index) =>
    block.type === 'text' ? textBlock(safe(block.text, index)) : block,
  )
  return textOf(content) === textOf(message.content) ? message : freezeMessage({ ...message, content })
}
