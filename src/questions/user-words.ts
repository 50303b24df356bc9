/** What the user has said that a parent has not read yet, and that its answers to children must not overrule. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Activity } from '../host/activity.ts'
import type { Host } from '../host/host.ts'
import { isFromUser } from '../host/messaging.ts'
import { liveParentOf } from '../host/sessions.ts'
import { isUsersDecision } from '../messages/digest.ts'
import { factOf, formatSection, textOf } from '../messages/format.ts'
import { excerpt } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Room } from '../messages/room.ts'
import { arrivalOf } from '../messages/unread.ts'

/** However little room there is, this much of each text is shown. */
const LEAST_BYTES = 1000

export const shorten = (text: string, bytes: number) =>
  excerpt(text, Math.max(LEAST_BYTES, bytes), '(The middle is left out.)')

export type UserWords = ReturnType<typeof createUserWords>

export function createUserWords(host: Host, activity: Activity, mailbox: Mailbox, room: Room) {
  /** For each typed message, the parents that a refusal has quoted it to, and the request that was being answered then. */
  const quoted = new WeakMap<UserMessage, WeakMap<Agent, unknown>>()

  /** What waits for this agent, or for one that it works for. */
  function upwards(agent: Agent | undefined): UserMessage[] {
    return agent ? [...mailbox.waiting(agent), ...upwards(liveParentOf(host.ctx, agent))] : []
  }

  const typed = (parent: Agent) => upwards(parent).filter(isFromUser)
  const decisions = (parent: Agent) => upwards(parent).filter((message) => isUsersDecision(factOf(message)))

  /** Grows whenever the user types or decides something that a side request of this parent's would show. */
  function lastWord(parent: Agent): number {
    return Math.max(0, ...[...typed(parent), ...decisions(parent)].map(arrivalOf))
  }

  /** A step has none of what the user queued, or typed while it ran. Refuses its answer, once, with those words. */
  function checkHeard(parent: Agent): void {
    const request = activity.latestRequest(parent)
    const unheard = typed(parent).filter((message) => {
      const parents = quoted.get(message) ?? new WeakMap<Agent, unknown>()
      if (!parents.has(parent)) quoted.set(message, parents.set(parent, request))
      return parents.get(parent) === request
    })
    if (unheard.length === 0) return
    const bytes = room.forNotes(parent) / unheard.length
    const words = unheard.map(({ content }) => formatSection('The user typed', shorten(textOf(content), bytes)))
    throw new HarnessError(
      ['Nothing was delivered, as you had not seen this. Answer again, in line with it.', ...words].join('\n'),
      'USER_SPOKE',
    )
  }

  return { typed, decisions, lastWord, checkHeard }
}
