/**
 * The owner of all unread mail. A message is written to its recipient's log when it is sent, and held here until
 * `steps.ts` adds it to a step. DSH's inbox only gets a bell, which makes that step happen and is never read.
 */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import { pending, writeToLog } from '../host/inbox.ts'
import { expectsSender, relayMessage, senderOf } from '../host/messaging.ts'
import { ownEvents, parentIdOf, save } from '../host/sessions.ts'
import { ranToItsEnd, type Turns } from '../host/turns.ts'
import { isUsersDecision } from './digest.ts'
import { BELL, type Fact, factOf, formatFact, formatMark, formatSender, frameOf, textOf } from './format.ts'
import { removedFromQueue } from './removed.ts'
import { Unread, type Urgency } from './unread.ts'
import type { Wakes } from './wakes.ts'

const CUT_OFF = 'DSH exited or the session was closed'

export type Mailbox = ReturnType<typeof createMailbox>

export function createMailbox(host: Host, changes: Changes, turns: Turns, wakes: Wakes) {
  const bySession = new WeakMap<Session, Unread>()
  let closed = false

  host.onLog((session, event) => bySession.get(session)?.follow(event))
  host.on('agent/inbox/inserted', ({ agent }) => changes.announce(agent.id))
  host.on('agent/created', ({ agent }) => void unreadOf(agent))
  host.onLoad(() => {
    for (const agent of host.ctx.agents.list()) review(agent)
  })
  host.on('agent/turn-stopping', async ({ agent, signal }) => {
    while (!signal.aborted && !closed && isPausing(agent)) await changes.next(agent.id, Infinity, signal)
    // A later turn would replace a result, so such an agent reads its followups before it ends this one.
    const late = turns.endsWithResult(agent) ? ['step', 'turn'] : ['step']
    unreadOf(agent).mark('now', ({ urgency }) => late.includes(urgency))
    review(agent)
  })
  // After a Stop or a failure, what was waiting rides with whatever starts the next turn.
  turns.onEnd((agent, end) => ranToItsEnd(end) || unreadOf(agent).mark('quiet', ({ urgency }) => urgency !== 'prompt'))
  turns.onIdle((agent) => review(agent))
  host.onClose(() => {
    closed = true
    for (const agent of host.ctx.agents.list()) handOver(agent)
  })

  function unreadOf(agent: Agent): Unread {
    return bySession.get(agent.session) ?? open(agent)
  }

  /** Everything that waits for the agent, here or in DSH's inbox. */
  function waiting(agent: Agent): UserMessage[] {
    const { letters } = unreadOf(agent)
    return [
      ...Array.from(letters.values(), ({ message }) => message),
      ...pending(agent).filter((message) => !letters.has(message.id) && frameOf(message)?.kind !== 'record'),
    ]
  }

  function write(agent: Agent, ...messages: UserMessage[]): void {
    const end = parentIdOf(agent.session.header) && turns.lastEnd(agent)
    writeToLog(agent, messages, Boolean(end && end.kind !== 'aborted'))
  }

  /** Writes a message to the agent's log and holds it. Resolves with whether it is on disk. */
  function post(agent: Agent, message: UserMessage, urgency: Urgency): Promise<boolean> {
    const unread = unreadOf(agent)
    // Not left to the log's listener, which is off during a reload.
    unread.written(message)
    write(agent, message)
    const stopped = urgency !== 'prompt' && turns.lastEnd(agent) && turns.isStopped(agent.id)
    if (frameOf(message)?.kind !== 'record') unread.hold(message, stopped ? 'quiet' : urgency)
    review(agent)
    return save(host.ctx, agent)
  }

  /** Like `post`, for a message that has no frame of ours and is not in DSH's inbox: the user's words, or DSH's notice. */
  function keep(agent: Agent, message: UserMessage, urgency: Urgency): Promise<boolean> {
    const unread = unreadOf(agent)
    write(agent, relayMessage(agent.id, formatMark({ verb: 'Held', ids: [message.id] })), message)
    unread.hold(message, urgency)
    review(agent)
    return save(host.ctx, agent)
  }

  /** For mail that is not to be read after all, also after a restart. */
  function dismiss(agent: Agent, messages: UserMessage[]): void {
    const held = messages.map(({ id }) => id).filter((id) => unreadOf(agent).letters.has(id))
    if (held.length > 0) void post(agent, relayMessage(agent.id, formatMark({ verb: 'Dropped', ids: held })), 'quiet')
  }

  /** The plugin's own text as a message to `reader`, filed under the agent that it is about. */
  function noteTo(reader: Agent, aboutId: SessionId, text: string): UserMessage {
    const sender = expectsSender(host.ctx, reader) ? [formatSender('subagent-channel')] : []
    return relayMessage(aboutId, ...sender, text)
  }

  /** Logs something that happened to a child. The parent reads a `note` at its next step, and never a `record`. */
  function log(parent: Agent, childId: SessionId, as: 'note' | 'record', fact: Fact): Promise<boolean> {
    return post(parent, noteTo(parent, childId, formatFact(as, fact)), 'quiet')
  }

  /** Changes when a question that is still unread is read or, with no urgency, takes it back. */
  function setQuestion(parent: Agent, questionId: string, urgency?: Urgency): void {
    const unread = unreadOf(parent)
    const message = unread.openQuestions.get(questionId)
    if (!urgency) unread.drop(message?.id)
    else if (message && unread.letters.has(message.id)) unread.hold(message, urgency)
    review(parent)
  }

  /** Whether the parent's next request shows this question as news. */
  function holdsQuestion(parent: Agent, questionId: string): boolean {
    const { openQuestions, letters, justRead } = unreadOf(parent)
    const message = openQuestions.get(questionId)
    return message !== undefined && (letters.has(message.id) || justRead.has(message.id))
  }

  /** A child that has ended has nothing more to add, so its reports stop waiting for a new turn. */
  function senderEnded(parent: Agent, childId: SessionId): void {
    unreadOf(parent).mark('step', ({ message, urgency }) => urgency === 'turn' && senderOf(message) === childId)
    review(parent)
  }

  /** Brings DSH's inbox in line with the unread mail, and wakes an idle agent that has mail due. Call it after any change. */
  function review(agent: Agent): void {
    if (closed) return
    const unread = unreadOf(agent)
    const running = agent.status === 'running'
    const urgent = running && unread.first('now')
    const bell = urgent && agent.inbox.nextStep.find(({ content }) => textOf(content) === BELL)
    // A bell that DSH has put back in the prompt queue is taken out too.
    for (const message of pending(agent)) {
      if (message !== bell && (frameOf(message) || unread.letters.has(message.id))) agent.inbox.remove(message.id)
    }
    // Not a steer: waking an agent that is being stopped would restart it.
    if (urgent && !bell) agent.inject(bellFor(agent))
    if (!running && !turns.isFinished(agent)) wakeIfDue(agent, unread)
    changes.announce(agent.id)
  }

  /** Whether an agent that has to read its followups before it ends this turn must wait first, as an idle one would. */
  function isPausing(agent: Agent): boolean {
    const unread = unreadOf(agent)
    if (!turns.endsWithResult(agent) || !unread.first('turn')) return false
    if (unread.first('step', 'now') || unread.openQuestions.size > 0 || pending(agent).length > 0) return false
    return !wakes.allow(agent, () => changes.announce(agent.id))
  }

  function wakeIfDue(agent: Agent, unread: Unread): void {
    const [urgent, followup] = [unread.first('now', 'step'), unread.first('turn')]
    // Only its own parent restarts a stopped agent, as DSH's messages do.
    if (turns.isStopped(agent.id) && !(urgent && frameOf(urgent)?.kind === 'message')) return
    if (urgent) agent.steer(bellFor(agent))
    else if (followup && wakes.allow(agent, () => review(agent))) {
      unread.mark('step', ({ urgency }) => urgency === 'turn')
      agent.steer(bellFor(agent))
    }
  }

  /** Reads a session's log when it is loaded. Nothing found there wakes it, and no question outlives its process. */
  function open(agent: Agent): Unread {
    const unread = new Unread()
    for (const event of ownEvents(agent.session)) unread.follow(event)
    bySession.set(agent.session, unread)
    const questions = [...unread.openQuestions.values()]
    for (const { id } of questions) unread.drop(id)

    const unnamed = () => Array.from(unread.letters.values(), ({ message }) => message).filter(isUnnamedReport)
    if (unnamed().length > 0) for (const id of removedFromQueue(agent.session)) unread.drop(id)
    unread.mark('quiet')
    review(agent)
    // In the log, leaving the prompt queue looks like being removed from it.
    for (const message of unnamed()) write(agent, message)

    for (const message of questions) {
      const [frame, childId] = [frameOf(message), senderOf(message)]
      // Version 0.1 logged no ends, so its questions may well have been answered.
      if (frame?.kind !== 'question' || frame.name === undefined || !childId) continue
      const { questionId, name, body: asked } = frame
      void log(agent, childId, 'note', { kind: 'unanswered', questionId, name, asked, reason: CUT_OFF })
    }
    return unread
  }

  /** Without the plugin, only what is in DSH's inbox is read. */
  function handOver(agent: Agent): void {
    const unread = unreadOf(agent)
    const read = ownEvents(agent.session).flatMap((event) => (event.type === 'user/message' ? event.data.id : []))
    for (const id of [...read, ...pending(agent).map(({ id }) => id)]) unread.drop(id)
    for (const { message } of unread.letters.values())
      if (frameOf(message)?.kind !== 'note' || isUsersDecision(factOf(message))) agent.inject(message)
    changes.announce(agent.id)
  }

  return { of: unreadOf, waiting, post, keep, dismiss, noteTo, log, setQuestion, holdsQuestion, senderEnded, review }
}

const bellFor = ({ id }: Agent) => relayMessage(id, BELL)

function isUnnamedReport(message: UserMessage): boolean {
  const frame = frameOf(message)
  return frame?.kind === 'report' && frame.name === undefined
}
