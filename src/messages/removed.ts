/** Version 0.1 kept reports in the user's prompt queue. This finds, in a log that it wrote, those that the user removed. */
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import { inheritedInboxEvents, ownEvents } from '../host/sessions.ts'
import { isUserStop, ranToItsEnd } from '../host/turns.ts'

/** DSH logs a graceful exit and the removal of a last row alike, so what came next tells them apart. */
export function removedFromQueue(session: Session): Set<MessageId> {
  const queue: UserMessage[] = []
  const removed = new Set<MessageId>()
  const emptied = new Set<MessageId>()
  for (const event of [...inheritedInboxEvents(session), ...ownEvents(session)]) {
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
