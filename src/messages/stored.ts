/** Reads a session's mail back from its log when it is loaded, in any stored format. */
import type { MessageId, Session, SessionEvent, SessionId, UserMessage } from '../host/dsh.ts'
import { senderOf } from '../host/messaging.ts'
import { inheritedEvents, ownEvents, parentIdOf } from '../host/sessions.ts'
import { isUserStop, ranToItsEnd } from '../host/turns.ts'
import { type Fact, frameOf } from './format.ts'
import { Unread } from './unread.ts'

export const CUT_OFF = 'DSH exited or the session was closed'
const FORKED = 'it belongs to the session that this one was forked from'

/** `rewrite` and `facts` are what the log needs now. No question outlives its process, or passes to a fork. */
export function readBack(session: Session) {
  const unread = new Unread()
  const inherited = inheritedEvents(session)
  const events = [...inherited, ...ownEvents(session)]
  // The user's fork reads what its chat shows. A forked child reads none of its parent's mail.
  for (const event of parentIdOf(session.header) ? [] : inherited) unread.follow(event)
  const originals = new Set(unread.openQuestions.values())
  for (const event of events.slice(inherited.length)) unread.follow(event)

  const facts: [SessionId, Fact][] = []
  for (const [questionId, message] of unread.openQuestions) {
    const [frame, childId] = [frameOf(message), senderOf(message)]
    unread.drop(message.id)
    // Format 1 has no names and no outcomes, so its questions may well have been answered.
    if (frame?.kind !== 'question' || frame.name === undefined || !childId) unread.openQuestions.delete(questionId)
    else {
      const reason = originals.has(message) ? FORKED : CUT_OFF
      facts.push([childId, { kind: 'unanswered', questionId, name: frame.name, asked: frame.body, reason }])
    }
  }

  const unnamed = () => Array.from(unread.letters.values(), ({ message }) => message).filter(isUnnamedReport)
  if (unnamed().length > 0) for (const id of removedFromQueue(events)) unread.drop(id)
  // They are about to leave the prompt queue, which in the log looks like being removed from it.
  return { unread, rewrite: unnamed(), facts }
}

function isUnnamedReport(message: UserMessage): boolean {
  const frame = frameOf(message)
  return frame?.kind === 'report' && frame.name === undefined
}

/**
 * Format 1 kept reports in the user's prompt queue. DSH logs a graceful exit and the removal of a last row alike, so what
 * came next tells them apart.
 */
function removedFromQueue(events: SessionEvent[]): Set<MessageId> {
  const queue: UserMessage[] = []
  const removed = new Set<MessageId>()
  const emptied = new Set<MessageId>()
  for (const event of events) {
    if (event.type === 'agent/inbox/spliced') {
      const { target, start, removedCount = 0, inserted, outcome } = event.data
      const gone = target === 'next-turn' ? queue.splice(start, removedCount, ...inserted) : []
      for (const { id } of outcome ? gone : []) (queue.length > 0 ? removed : emptied).add(id)
      for (const { id } of inserted) for (const set of [removed, emptied]) set.delete(id)
    }
    if (!showsLife(event)) continue
    for (const id of emptied) removed.add(id)
    emptied.clear()
  }
  return removed
}

/** An event that an exiting DSH does not write. */
function showsLife(event: SessionEvent): boolean {
  if (event.type === 'agent/inbox/spliced') return event.data.inserted.some(({ source }) => source.kind === 'user')
  if (event.type === 'assistant/message') return !event.data.interrupted
  return event.type === 'turn/end' && (ranToItsEnd(event.data.reason) || isUserStop(event.data.reason))
}
