/** What this plugin does to DSH's inbox. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'

export function pending({ inbox }: Agent): UserMessage[] {
  return inbox.nextStep.concat(inbox.nextTurn)
}

/**
 * Logs messages as put in the inbox and taken out again, which leaves the inbox as it was. Through the inbox's own
 * methods that would end the newest line's `wait_agent`, and make an idle subagent's run count as aborted.
 */
export function writeToLog({ session, inbox }: Agent, ...messages: UserMessage[]): void {
  const place = { target: 'next-step', start: inbox.nextStep.length } as const
  session.append('agent/inbox/spliced', { ...place, inserted: messages })
  session.append('agent/inbox/spliced', { ...place, removedCount: messages.length, inserted: [] })
}

/** Starts a turn of an idle agent. A followup that the turn does not take at once would be a row in the user's queue. */
export function wake(agent: Agent, message: UserMessage, mode: 'followup' | 'steer'): void {
  agent[mode](message)
  if (agent.inbox.nextTurn.some(({ id }) => id === message.id) && agent.inbox.remove(message.id)) agent.steer(message)
}

/** After a turn with nothing in it DSH goes idle without looking at the inbox, and only a new message wakes it. */
export function wakeForPending(agent: Agent): void {
  const mode = agent.inbox.nextTurn.length > 0 ? 'followup' : 'steer'
  const last = pending(agent).at(-1)
  if (last && agent.inbox.remove(last.id)) agent[mode](last)
}
