/** How much the plugin may put into one request of an agent's, and the refusal of what would not fit. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Host } from '../host/host.ts'
import type { Windows } from '../host/window.ts'
import { textOf } from './format.ts'
import { BYTES_PER_TOKEN, tokensOf, tokensOfAll, WAY_OUT } from './limits.ts'
import type { Mailbox } from './mailbox.ts'

/** Even a full window takes a few lines, such as the path of a file: DSH compacts it before the next step. */
const LEAST_TOKENS = 256
/** Notes are never refused, so part of the room is theirs. */
const NOTES_SHARE = 1 / 8
const MOST_NOTE_TOKENS = 8000
/** Followups leave this much for a blocker or a question, which then delivers them too. */
const URGENT_SHARE = 1 / 16

export type Room = ReturnType<typeof createRoom>

export function createRoom(host: Host, windows: Windows, mailbox: Mailbox) {
  /**
   * In tokens: a quarter of the window, or half of what is left of it. The other half is for the reply, the results of
   * running calls and errors of estimate. The window of `like` stands in for one that is not known.
   */
  function perRequest(agent: Agent | undefined, like?: Agent): number {
    const { size = like && windows.of(like).size, used = 0 } = agent ? windows.of(agent) : {}
    return size === undefined ? Infinity : Math.max(LEAST_TOKENS, Math.min(size / 4, (size - used) / 2))
  }

  /** In bytes. */
  function forNotes(agent: Agent): number {
    return notesPart(perRequest(agent)) * BYTES_PER_TOKEN
  }

  /** In tokens. A side request has only a digest of the other mail. */
  function forSideQuestions(parent: Agent | undefined): number {
    const room = perRequest(parent)
    return room - notesPart(room)
  }

  /** In tokens: what notes and unread mail leave. */
  function free(agent: Agent | undefined, like?: Agent, urgent = true): number {
    const room = perRequest(agent, like)
    const share = room * (urgent ? 1 : 1 - URGENT_SHARE)
    return Math.max(0, share - notesPart(room) - (agent ? mailbox.of(agent).tokens : 0))
  }

  /** In tokens: what a step that is about to be taken has for mail beside its other input, and all that is left then. */
  function inStep(agent: Agent, others: UserMessage[]): { share: number; left: number } {
    const { size = Infinity, used } = windows.of(agent)
    const taken = tokensOfAll(others.map(({ content }) => textOf(content)))
    const room = perRequest(agent)
    const left = size - used - taken
    return { share: Math.min(room - notesPart(room), left / 2), left }
  }

  /** Refuses a report or message that would pass `maxUnreadBytes`. `whose` is how the sender knows the recipient. */
  function checkUnread(recipient: Agent, whose: string, body: string): void {
    const [unread, size] = [mailbox.of(recipient).bodyBytes, Buffer.byteLength(body)]
    const limit = host.config.maxUnreadBytes
    if (unread + size <= limit) return
    throw new HarnessError(
      `${whose} has ${unread} bytes of unread messages, and ${size} more would pass the limit of ${limit}, so nothing ` +
        `was sent. ${WAY_OUT} Or keep it for later.`,
      'INBOX_FULL',
    )
  }

  return { windows, of: perRequest, forNotes, forSideQuestions, free, inStep, checkUnread }
}

const notesPart = (room: number) => Math.min(room * NOTES_SHARE, MOST_NOTE_TOKENS)

/** Refuses `body`, which is read as `framed`, unless it fits in `tokens`. */
export function checkFits(tokens: number, whose: string, body: string, framed = body): void {
  const needed = tokensOf(framed)
  if (needed <= tokens) return
  const size = Buffer.byteLength(body)
  const room = Math.max(0, Math.floor(size * (1 - (needed - tokens) / tokensOf(body))))
  throw new HarnessError(
    `This is ${size} bytes. ${whose} has room for about ${room} in its context window for now, so nothing was sent. ` +
      `${WAY_OUT} Or shorten it.`,
    'INBOX_FULL',
  )
}
