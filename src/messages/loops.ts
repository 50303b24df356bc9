/** What counts as work. Without any, an exchange between a parent and a child ends, and followups wake a parent less. */
import { crc32 } from 'node:zlib'
import { HarnessError, type Session, type SessionId, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { COORDINATION_TOOLS, OWN_TOOLS, RUN_CODE, TASK } from '../host/tool-names.ts'
import { remember } from '../remember.ts'
import { frameOf, textOf } from './format.ts'

const NOT_WORK = new Set([...OWN_TOOLS.filter((name) => name !== TASK), ...COORDINATION_TOOLS, RUN_CODE, 'todo_write'])
/** A message of this size is work, unless the pair has exchanged it before. Thanks are shorter. */
const SUBSTANTIAL_BYTES = 400
const PAIRS_KEPT = 200
const FIRST_WAIT_MS = 5000
const LONGEST_WAIT_MS = 300_000

/** A leg is a run of messages in one direction; two legs make a round trip. */
interface Exchange {
  legs: number
  lastSender?: SessionId
  /** Checksums of the messages that were work. */
  said: Set<number>
}

export type Loops = ReturnType<typeof createLoops>

export function createLoops(host: Host) {
  /** By the parent's id, because a child is disposed between its runs, and so may a parent be that is itself a child. */
  const exchanges = new Map<SessionId, Map<SessionId, Exchange>>()
  const pauses = new Map<SessionId, { waitMs: number; until: number }>()

  host.hear('result', (agent, { name }) => {
    if (!NOT_WORK.has(name)) worked(agent.session)
  })
  host.on('agent/disposed', ({ agent }) => {
    if (!parentIdOf(agent.session.header)) exchanges.delete(agent.id)
    endPause(agent.id)
  })
  host.hear('log', (session, event) => {
    if (event.type !== 'user/message') return
    if (isFromUser(event.data)) worked(session)
    else count(session, event.data)
  })

  /** The time from which a followup may wake the agent. */
  const wakeAt = (id: SessionId) => pauses.get(id)?.until ?? 0

  function countWake(id: SessionId): void {
    const waitMs = Math.min(2 * (pauses.get(id)?.waitMs ?? FIRST_WAIT_MS / 2), LONGEST_WAIT_MS)
    pauses.set(id, { waitMs, until: Date.now() + waitMs })
  }

  /** Work is seen in a log, and whoever waits for this may write to it. */
  function endPause(id: SessionId): void {
    if (pauses.delete(id)) queueMicrotask(() => host.changes.announce(id))
  }

  function check(parentId: SessionId, childId: SessionId, body: string): void {
    const limit = host.config.maxIdleRoundTrips
    const exchange = exchanges.get(parentId)?.get(childId)
    if (!exchange || exchange.legs < 2 * limit || isSubstantial(exchange, body)) return
    throw new HarnessError(
      `You two have gone back and forth ${limit} times without doing any other work, so this was not sent. ` +
        'Messages need no acknowledgement: get on with your task, or finish.',
      'MESSAGE_LOOP',
    )
  }

  /** Counts what is read, not what we send, so a loop through DSH's own tools or its "finished" notices counts too. */
  function count(reader: Session, message: UserMessage): void {
    const [sender, frame] = [senderOf(message), frameOf(message)]
    if (sender === undefined || frame?.kind === 'note') return
    const down = sender === parentIdOf(reader.header)
    // A child's brief is no reply to anything.
    if (down && !reader.requestHeader()) return
    const [parentId, childId] = down ? [sender, reader.id] : [reader.id, sender]
    const children = exchanges.get(parentId) ?? new Map<SessionId, Exchange>()
    const exchange: Exchange = children.get(childId) ?? { legs: 0, said: new Set() }
    remember(children, childId, exchange, PAIRS_KEPT)
    remember(exchanges, parentId, children, PAIRS_KEPT)

    if (exchange.lastSender !== sender) exchange.legs++
    exchange.lastSender = sender
    const text = frame && 'body' in frame ? frame.body : textOf(message.content)
    if (!isSubstantial(exchange, text)) return
    exchange.said.add(crc32(text))
    exchange.legs = 0
    endPause(sender)
  }

  function worked({ id, header }: Session): void {
    exchanges.delete(id)
    const parentId = parentIdOf(header)
    if (parentId) exchanges.get(parentId)?.delete(id)
    endPause(id)
  }

  return { check, wakeAt, countWake }
}

const isSubstantial = ({ said }: Exchange, text: string) =>
  Buffer.byteLength(text) >= SUBSTANTIAL_BYTES && !said.has(crc32(text))
