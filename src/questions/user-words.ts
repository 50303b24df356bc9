/** What the user has said that a parent has not read yet, and that its answers to children must not overrule. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Activity } from '../host/activity.ts'
import type { Host } from '../host/host.ts'
import { isFromUser } from '../host/messaging.ts'
import { liveParentOf } from '../host/sessions.ts'
import { isUsersDecision } from '../messages/digest.ts'
import { factOf, formatNote, formatSection, textOf } from '../messages/format.ts'
import { excerpt } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Room } from '../messages/room.ts'
import { arrivalOf } from '../messages/unread.ts'

/** However little room there is, this much of each text is shown. */
const LEAST_BYTES = 1000

export const shorten = (text: string, bytes: number) =>
  excerpt(text, Math.max(LEAST_BYTES, bytes), '(The middle is left out.)')

const isDecision = (message: UserMessage) => isUsersDecision(factOf(message))

/** A note of `/subagents`. The reply to what a parent has passed up itself does not come unexpected. */
function isCommand(message: UserMessage): boolean {
  const fact = factOf(message)
  return (
    fact?.kind === 'told' || fact?.kind === 'stopped' || (fact?.kind === 'answered' && fact.by === 'user' && !fact.put)
  )
}

export type UserWords = ReturnType<typeof createUserWords>

export function createUserWords(host: Host, activity: Activity, mailbox: Mailbox, room: Room) {
  /** For each word of the user's, the parents whose answer it has held up, and the request that was being answered then. */
  const quoted = new WeakMap<UserMessage, WeakMap<Agent, unknown>>()

  /** What waits for this agent, or for one that it works for. */
  function upwards(agent: Agent | undefined): UserMessage[] {
    return agent ? [...mailbox.waiting(agent), ...upwards(liveParentOf(host.ctx, agent))] : []
  }

  const typed = (parent: Agent) => upwards(parent).filter(isFromUser)
  const decisions = (parent: Agent) => upwards(parent).filter(isDecision)

  /** Grows whenever the user types or decides something that a side request of this parent's would show. */
  function lastWord(parent: Agent): number {
    const words = upwards(parent).filter((message) => isFromUser(message) || isDecision(message))
    return Math.max(0, ...words.map(arrivalOf))
  }

  /** A step has none of what the user queued, or did while it ran. Refuses its answer, once, and has the next show that. */
  function checkHeard(parent: Agent): void {
    const request = activity.latestRequest(parent)
    const { letters } = mailbox.of(parent)
    const said = [...typed(parent), ...mailbox.waiting(parent).filter(isCommand)]
    for (const message of said.filter((message) => !quoted.get(message)?.has(parent))) {
      quoted.set(message, (quoted.get(message) ?? new WeakMap()).set(parent, request))
      if (letters.has(message.id) || parent.inbox.nextStep.includes(message)) continue
      const words = formatSection('Their words', shorten(textOf(message.content), room.forNotes(parent) / said.length))
      const note = formatNote('The user has typed this, and your answers to children must respect it.', words)
      void mailbox.post(parent, mailbox.noteTo(parent, parent.id, note), 'quiet')
    }
    if (!said.some((message) => quoted.get(message)?.get(parent) === request)) return
    throw new HarnessError(
      'Nothing was delivered: the user has said something that you had not seen. It follows. Answer again, in line with it.',
      'USER_SPOKE',
    )
  }

  return { typed, decisions, lastWord, checkHeard }
}
