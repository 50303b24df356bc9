/**
 * The owner of all unread mail. A message is written to its recipient's log when it is sent, and held here until
 * `steps.ts` adds it to a step. DSH's inbox only gets a bell, which makes that step happen and is left out of it.
 */
import type { Agent, ContentBlock, Session, SessionId, TurnEndReason, UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { pending, writeToLog } from '../host/inbox.ts'
import { expectsSender, isFromUser, isJobNotice, relayMessage, senderOf } from '../host/messaging.ts'
import { ownEvents, save } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { isUsersDecision } from './digest.ts'
import { BELL, type Fact, factOf, formatFact, formatMark, formatSender, frameOf, textOf } from './format.ts'
import type { Loops } from './loops.ts'
import { readBack } from './stored.ts'
import { type Mode, type When, whenRead } from './timing.ts'
import { arrivalOf, isNote, type Letter, lastArrival, type Unread } from './unread.ts'

export type Mailbox = ReturnType<typeof createMailbox>

export function createMailbox(host: Host, turns: Turns, loops: Loops) {
  /** `timing.ts` says what the two arrivals mean. */
  const boxes = new WeakMap<Session, { unread: Unread; interruptedAt: number; caughtUpAt: number; pausing?: boolean }>()

  host.hear('log', (session, event) => {
    const box = boxes.get(session)
    box?.unread.follow(event)
    if (box && event.type === 'step/start') box.interruptedAt = 0
  })
  host.hear('agent', (agent) => review(agent))
  host.hear('close', () => host.ctx.agents.list().forEach(handOver))

  function boxOf(agent: Agent) {
    const known = boxes.get(agent.session)
    if (known) return known
    const { unread, rewrite, facts } = readBack(agent.session)
    const box = { unread, interruptedAt: lastArrival(), caughtUpAt: 0, pausing: false }
    boxes.set(agent.session, box)
    review(agent)
    for (const message of rewrite) writeToLog(agent, [message], turns.hasResult(agent))
    for (const [childId, fact] of facts) log(agent, childId, 'note', fact)
    return box
  }

  const unreadOf = (agent: Agent) => boxOf(agent).unread

  /** Each unread letter with when it is read, oldest first. */
  function timed(agent: Agent): [Letter, When][] {
    const { unread, ...box } = boxOf(agent)
    const role = { givesResult: host.givesResult(agent), hasResult: turns.hasResult(agent) }
    return whenRead(unread.letters.values(), {
      ...box,
      ...role,
      stopped: turns.isStopped(agent.id),
      ended: unread.ended,
    })
  }

  /** Everything that waits for the agent, here or in DSH's inbox. */
  function waiting(agent: Agent): UserMessage[] {
    const { letters } = unreadOf(agent)
    const others = pending(agent).filter((message) => !letters.has(message.id) && !frameOf(message))
    return [...Array.from(letters.values(), ({ message }) => message), ...others]
  }

  /** Writes a message to the agent's log and holds it. A mark says what its own text does not. */
  function post(agent: Agent, message: UserMessage, mode: Mode): void {
    const unread = unreadOf(agent)
    const kind = frameOf(message)?.kind
    const verb = kind ? kind === 'report' && mode === 'steer' && 'Steer' : 'Held'
    const marks = verb ? [relayMessage(agent.id, formatMark({ verb, ids: [message.id] }))] : []
    // Not left to the log's listener, which knows no modes and is off during a reload.
    unread.written(message, mode)
    if (!kind) unread.hold(message, mode)
    writeToLog(agent, [...marks, message], turns.hasResult(agent))
    // A followup changes nothing for a busy agent, and so costs the same however much mail is waiting.
    if (mode !== 'followup' || agent.status === 'idle') review(agent)
  }

  /** The plugin's own text as a message to `reader`, filed under the agent that it is about. */
  function noteTo(reader: Agent, aboutId: SessionId, ...content: (string | ContentBlock)[]): UserMessage {
    const sender = expectsSender(host.ctx, reader) ? [formatSender('subagent-channel')] : []
    return relayMessage(aboutId, ...sender, ...content)
  }

  /** Logs something that happened to a child. The parent reads a `note` at its next step, and never a `record`. */
  function log(parent: Agent, childId: SessionId, as: 'note' | 'record', fact: Fact): void {
    post(parent, noteTo(parent, childId, formatFact(as, fact)), 'quiet')
  }

  /** For mail that is not to be read after all, also after a restart. */
  function dismiss(agent: Agent, messages: UserMessage[]): void {
    const ids = messages.map(({ id }) => id).filter((id) => unreadOf(agent).letters.has(id))
    if (ids.length > 0) post(agent, relayMessage(agent.id, formatMark({ verb: 'Dropped', ids })), 'quiet')
  }

  function withdrawQuestion(parent: Agent, questionId: string): void {
    unreadOf(parent).drop(unreadOf(parent).openQuestions.get(questionId)?.id)
    review(parent)
  }

  /** Whether the parent's next request shows this question as news. */
  function holdsQuestion(parent: Agent, questionId: string): boolean {
    const { openQuestions, letters, justRead } = unreadOf(parent)
    const message = openQuestions.get(questionId)
    return message !== undefined && (letters.has(message.id) || justRead.has(message.id))
  }

  /** Takes a child's message that DSH has just put in the inbox out again, if it has to wait. True if no turn should start. */
  function arrived(agent: Agent, message: UserMessage): boolean {
    const isMail = !frameOf(message) && unreadOf(agent).letters.has(message.id)
    const isJob = isJobNotice(message) && turns.isStopped(agent.id)
    const waits =
      isJob || (isMail && timed(agent).some(([letter, when]) => letter.message.id === message.id && when === 'along'))
    if (waits) agent.inbox.remove(message.id)
    if (isJob) post(agent, message, 'quiet')
    if (isMail || isJob) void save(host.ctx, agent)
    host.changes.announce(agent.id)
    const prompts = [...agent.inbox.nextTurn, ...agent.inbox.nextStep.filter(isFromUser)]
    return waits && prompts.every((prompt) => arrivalOf(prompt) <= boxOf(agent).interruptedAt)
  }

  /** Whatever is unread now is due at the next step. */
  function catchUp(agent: Agent, asWake = false): void {
    if (asWake) loops.countWake(agent.id)
    boxOf(agent).caughtUpAt = lastArrival()
  }

  /** After an abort or a failure, whatever is unread waits for something else to start a turn. */
  function afterTurn(agent: Agent, { kind }: TurnEndReason): void {
    if (kind !== 'aborted' && kind !== 'error') return
    boxOf(agent).interruptedAt = lastArrival()
    review(agent)
  }

  /** Keeps a turn going for mail that is due in it. Followups that would replace a result wait here as for a wake. */
  async function beforeEnd(agent: Agent, signal: AbortSignal): Promise<void> {
    const has = (...whens: When[]) => timed(agent).some(([, when]) => whens.includes(when))
    while (host.givesResult(agent) && has('soon') && !signal.aborted && !host.closed) {
      const busy = has('now', 'step') || unreadOf(agent).openQuestions.size > 0 || pending(agent).length > 0
      const wakeAt = busy ? 0 : loops.wakeAt(agent.id)
      if (Date.now() < wakeAt) await host.changes.next(agent.id, wakeAt, signal)
      else catchUp(agent, !busy)
    }
    review(agent, true)
  }

  /** Brings DSH's inbox in line with the unread mail, and wakes an idle agent that has mail due. Call it after any change. */
  function review(agent: Agent, ending = false): void {
    if (host.closed) return
    const whens = new Map(timed(agent).map(([{ message }, when]) => [message.id, when]))
    const running = agent.status === 'running'
    // Where DSH has left an agent asleep beside a message of its own, it meant to.
    for (const left of running ? [] : agent.inbox.nextStep)
      if (!frameOf(left) && whens.get(left.id) === 'now') whens.delete(left.id)
    const kinds = new Set(whens.values())
    const due = kinds.has('now') || kinds.has('step')
    const isCause = (message: UserMessage) =>
      textOf(message.content) === BELL ? due : whens.get(message.id) === 'now' && !frameOf(message)
    const kept = running ? agent.inbox.nextStep.filter(isCause) : []
    for (const message of pending(agent)) {
      // On DSH 0.2 a forked child starts with what its parent had pending, of which its own log has nothing.
      const inherited = senderOf(message) && !unreadOf(agent).seen.has(message.id)
      if ((frameOf(message) || whens.has(message.id) || inherited) && !kept.includes(message))
        agent.inbox.remove(message.id)
    }
    // Not a steer: waking an agent that is being stopped would restart it.
    if (running && kept.length === 0 && (ending ? due : kinds.has('now'))) agent.inject(relayMessage(agent.id, BELL))
    const wakes = !running && !turns.isFinished(agent) && (due || kinds.has('soon') || kinds.has('turn'))
    if (wakes) host.guard(() => wake(agent, due))
    host.changes.announce(agent.id)
  }

  async function wake(agent: Agent, due: boolean): Promise<void> {
    const [box, wakeAt] = [boxOf(agent), due ? 0 : loops.wakeAt(agent.id)]
    if (Date.now() >= wakeAt) {
      if (!due) catchUp(agent, true)
      agent.steer(relayMessage(agent.id, BELL))
    } else if (!box.pausing) {
      box.pausing = true
      while (Date.now() < loops.wakeAt(agent.id) && !host.closed)
        await host.changes.next(agent.id, loops.wakeAt(agent.id))
      box.pausing = false
      review(agent)
    }
  }

  /** Without the plugin, only what is in DSH's inbox is read. */
  function handOver(agent: Agent): void {
    const unread = unreadOf(agent)
    const read = ownEvents(agent.session).flatMap((event) => (event.type === 'user/message' ? event.data.id : []))
    for (const { id, content } of pending(agent)) textOf(content) === BELL ? agent.inbox.remove(id) : read.push(id)
    for (const id of read) unread.drop(id)
    for (const { message } of unread.letters.values())
      if (!isNote(message) || isUsersDecision(factOf(message))) agent.inject(message)
    host.changes.announce(agent.id)
  }

  const moments = { arrived, catchUp, afterTurn, beforeEnd, review }
  return { of: unreadOf, timed, waiting, post, noteTo, log, dismiss, withdrawQuestion, holdsQuestion, ...moments }
}
