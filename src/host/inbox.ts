/** What this plugin does to DSH's inbox. */
import type { Agent, SessionEvent, UserMessage } from './dsh.ts'
import { isFromUser } from './messaging.ts'

export function pending({ inbox }: Agent): UserMessage[] {
  return inbox.nextStep.concat(inbox.nextTurn)
}

/** Every message that these events put into an inbox. */
export function insertedIn(events: readonly SessionEvent[]): UserMessage[] {
  return events.flatMap((event) => (event.type === 'agent/inbox/spliced' ? event.data.inserted : []))
}

/**
 * Logs messages as `inbox.append` and then `inbox.remove` would, which leaves the inbox as it was. Calling those would
 * end DSH's `wait_agent`. DSH takes a cancelled message after a subagent's last turn for an aborted run, so `afterResult`
 * logs the removal as a step's instead.
 */
export function writeToLog({ session, inbox }: Agent, messages: UserMessage[], afterResult: boolean): void {
  const place = { target: 'next-step', start: inbox.nextStep.length } as const
  const removal = { ...place, removedCount: messages.length, inserted: [] }
  session.append('agent/inbox/spliced', { ...place, inserted: messages })
  session.append('agent/inbox/spliced', afterResult ? removal : { ...removal, outcome: 'canceled' })
}

/** What the user types in a busy child's own chat would wait for its next turn. This has its next step read it. */
export function promoteTyped(agent: Agent): void {
  for (const typed of agent.inbox.nextTurn.filter(isFromUser)) if (agent.inbox.remove(typed.id)) agent.inject(typed)
}

/** After a turn with nothing in it DSH goes idle without looking at the inbox, and only a new message wakes it. */
export function wakeForPending(agent: Agent): void {
  const mode = agent.inbox.nextTurn.length > 0 ? 'followup' : 'steer'
  const last = pending(agent).at(-1)
  if (last && agent.inbox.remove(last.id)) agent[mode](last)
}
