/** Finds in a session's log the mail that was delivered and never read. */
import type { MessageId, UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import { inheritedInboxEvents, ownEvents } from '../host/sessions.ts'
import { isUserStop, ranToItsEnd } from '../host/turns.ts'
import { isMail } from './format.ts'

/** A hook that rejects a step may object to something else in it. After this many, it is taken to mean the mail. */
const MAX_REJECTIONS = 2

interface Entry {
  message: UserMessage
  /** `cleared` went with its whole queue: by an exit or, if the session then lived on, by the user. */
  state: 'waiting' | 'claimed' | 'cleared' | 'removed'
  rejections: number
}

/** In the order sent. DSH logs a graceful exit and a user's removal alike, so what came next tells them apart. */
export function unreadMail(session: Session): UserMessage[] {
  const queues = { 'next-turn': [] as UserMessage[], 'next-step': [] as UserMessage[] }
  const replay = ({ target, start, removedCount = 0, inserted }: SessionEvent<'agent/inbox/spliced'>['data']) =>
    queues[target].splice(start, removedCount, ...inserted)
  for (const event of inheritedInboxEvents(session)) if (event.type === 'agent/inbox/spliced') replay(event.data)

  const unread = new Map<MessageId, Entry>()
  for (const event of ownEvents(session)) {
    if (event.type === 'agent/inbox/spliced') {
      const { target, inserted, outcome } = event.data
      const gone = replay(event.data).flatMap(({ id }) => unread.get(id) ?? [])
      for (const entry of gone) entry.state = !outcome ? 'claimed' : queues[target].length > 0 ? 'removed' : 'cleared'
      for (const message of inserted.filter(isMail)) {
        unread.set(message.id, { rejections: 0, ...unread.get(message.id), message, state: 'waiting' })
      }
    } else if (event.type === 'user/message') {
      unread.delete(event.data.id)
    } else if (event.type === 'turn/end' && event.data.reason.kind === 'blocked') {
      for (const entry of unread.values()) if (entry.state === 'claimed') entry.rejections++
    }
    if (showsLife(event)) {
      for (const entry of unread.values()) if (entry.state === 'cleared') entry.state = 'removed'
    }
  }
  const kept = unread.values().filter(({ state, rejections }) => state !== 'removed' && rejections < MAX_REJECTIONS)
  return Array.from(kept, ({ message }) => message)
}

/** An event that an exiting DSH does not write. */
function showsLife(event: SessionEvent): boolean {
  if (event.type === 'agent/inbox/spliced') return event.data.inserted.some(({ source }) => source.kind === 'user')
  if (event.type === 'assistant/message') return !event.data.interrupted
  return event.type === 'turn/end' && (ranToItsEnd(event.data.reason) || isUserStop(event.data.reason))
}
