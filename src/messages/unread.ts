/** Finds in a session's log the mail that was delivered and never read. */
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import { inheritedInboxEvents, ownEvents } from '../host/sessions.ts'
import { isMail } from './format.ts'
import { isUserStop, ranToItsEnd } from './turns.ts'

/**
 * In the order sent. DSH logs a graceful exit and a user's removal alike, as `canceled`. An exit empties the whole
 * queue and is the last thing to happen, so any other cancellation was the user's and stands.
 */
export function unreadMail(session: Session): UserMessage[] {
  const queues = { 'next-turn': [] as UserMessage[], 'next-step': [] as UserMessage[] }
  const unread = new Map<MessageId, UserMessage>()
  const removed = new Set<MessageId>()
  const maybeRemoved = new Set<MessageId>()
  const replay = ({ target, start, removedCount = 0, inserted }: SessionEvent<'agent/inbox/spliced'>['data']) =>
    queues[target].splice(start, removedCount, ...inserted)

  for (const event of inheritedInboxEvents(session)) if (event.type === 'agent/inbox/spliced') replay(event.data)
  for (const event of ownEvents(session)) {
    if (event.type === 'agent/inbox/spliced') {
      const { target, inserted, outcome } = event.data
      const gone = replay(event.data)
      const verdict = queues[target].length > 0 ? removed : maybeRemoved
      if (outcome === 'canceled') for (const { id } of gone) verdict.add(id)
      for (const message of inserted.filter(isMail)) {
        unread.set(message.id, message)
        removed.delete(message.id)
        maybeRemoved.delete(message.id)
      }
    } else if (event.type === 'user/message') {
      unread.delete(event.data.id)
    } else if (showsLife(event)) {
      for (const id of maybeRemoved) removed.add(id)
      maybeRemoved.clear()
    }
  }
  return [...unread.values()].filter(({ id }) => !removed.has(id))
}

/** An event that an exiting DSH does not write. */
function showsLife(event: SessionEvent): boolean {
  if (event.type === 'assistant/message') return !event.data.interrupted
  return event.type === 'turn/end' && (ranToItsEnd(event.data.reason) || isUserStop(event.data.reason))
}
