/** How much the plugin may put into one request of an agent's, and the refusal of what would not fit. */
import { type Agent, HarnessError, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { createWindows } from '../host/window.ts'
import { frameOf, textOf } from './format.ts'
import { tokensOf, tokensOfAll, WAY_OUT } from './limits.ts'
import type { Mailbox } from './mailbox.ts'

/** A few lines, such as the path of a file, which even a full window takes: DSH compacts it before the next step. */
export const FEW_TOKENS = 256
const MOST_NOTE_BYTES = 24_000

export type Room = ReturnType<typeof createRoom>

export function createRoom(host: Host, mailbox: Mailbox) {
  const windows = createWindows(host)

  /**
   * In tokens: a quarter of the window, or half of what is left of it. The other half is for notes, the results of running
   * calls and errors of estimate. The window of `like` stands in for one that is not known.
   */
  function perRequest(agent: Agent | undefined, like?: Agent): number {
    const { size = like && windows.of(like).size, used = 0 } = agent ? windows.of(agent) : {}
    return size === undefined ? Infinity : Math.max(FEW_TOKENS, Math.min(size / 4, (size - used) / 2))
  }

  /** In bytes. */
  function forNotes(agent: Agent): number {
    return Math.min(MOST_NOTE_BYTES, perRequest(agent))
  }

  /** In tokens: what unread mail leaves. */
  function free(agent: Agent | undefined, like?: Agent): number {
    return Math.max(0, perRequest(agent, like) - (agent ? mailbox.of(agent).tokens : 0))
  }

  /** In tokens: what is left of the window in a step that has this other input. */
  function leftBeside(agent: Agent, others: UserMessage[]): number {
    const { size = Infinity, used } = windows.of(agent)
    return size - used - tokensOfAll(others.map(({ content }) => textOf(content)))
  }

  /** Refuses a report or message unless it fits beside the unread mail, or in `least` tokens. */
  function check(recipient: Agent | undefined, sender: Agent, body: string, message: UserMessage, least = 0): void {
    const whose = frameOf(message)?.kind === 'report' ? 'Your parent' : 'Your child'
    const [unread, size] = [recipient ? mailbox.of(recipient).bodyBytes : 0, Buffer.byteLength(body)]
    const limit = host.config.maxUnreadBytes
    if (unread + size > limit)
      throw new HarnessError(
        `${whose} has ${unread} bytes of unread messages, and ${size} more would pass the limit of ${limit}, so nothing ` +
          `was sent. ${WAY_OUT} Or keep it for later.`,
        'INBOX_FULL',
      )
    checkFits(Math.max(least, free(recipient, sender)), whose, body, textOf(message.content))
  }

  return { windows, of: perRequest, forNotes, free, leftBeside, check }
}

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
