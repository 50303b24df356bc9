/** What counts as work, and the end of an exchange in which a parent and a child do none. */
import { crc32 } from 'node:zlib'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import type { Host } from '../host/host.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { COORDINATION_TOOLS, OWN_TOOLS, RUN_CODE, TASK } from '../host/tool-names.ts'
import { remember } from '../remember.ts'
import { frameOf, textOf } from './format.ts'

const NOT_WORK = new Set([...OWN_TOOLS.filter((name) => name !== TASK), ...COORDINATION_TOOLS, RUN_CODE, 'todo_write'])
/** A message with this much in sentences that the pair has not exchanged before is work. Thanks are shorter. */
const SUBSTANTIAL_BYTES = 400
const SENTENCES_KEPT = 2000
const PAIRS_KEPT = 200

/** A leg is a run of messages in one direction; two legs make a round trip. */
interface Exchange {
  legs: number
  lastSender?: SessionId
  /** Checksums. */
  sentences: Map<number, true>
}

export type Loops = ReturnType<typeof createLoops>

export function createLoops(host: Host) {
  /** By the parent's id, because a child is disposed between its runs, and so may a parent be that is itself a child. */
  const exchanges = new Map<SessionId, Map<SessionId, Exchange>>()
  const listeners: ((id: SessionId) => void)[] = []

  host.onResult((agent, { name }) => {
    if (!NOT_WORK.has(name)) worked(agent.session)
  })
  host.on('agent/disposed', ({ agent }) => {
    if (!parentIdOf(agent.session.header)) exchanges.delete(agent.id)
  })
  host.onLog((session, event) => {
    if (event.type !== 'user/message') return
    if (isFromUser(event.data)) worked(session)
    else count(session, event.data)
  })

  /** `listener` runs when an agent has done work or heard from the user. It may not append to a log. */
  function onWork(listener: (id: SessionId) => void): void {
    listeners.push(listener)
  }

  function check(parentId: SessionId, childId: SessionId, body: string): void {
    const limit = host.config.maxIdleRoundTrips
    const exchange = exchanges.get(parentId)?.get(childId)
    if (!exchange || exchange.legs < 2 * limit || isSubstantial(body, new Map(exchange.sentences))) return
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
    const exchange: Exchange = children.get(childId) ?? { legs: 0, sentences: new Map() }
    remember(children, childId, exchange, PAIRS_KEPT)
    remember(exchanges, parentId, children, PAIRS_KEPT)

    if (exchange.lastSender !== sender) exchange.legs++
    exchange.lastSender = sender
    if (!isSubstantial(frame && 'body' in frame ? frame.body : textOf(message.content), exchange.sentences)) return
    exchange.legs = 0
    for (const listener of listeners) listener(sender)
  }

  function worked({ id, header }: Session): void {
    exchanges.delete(id)
    const parentId = parentIdOf(header)
    if (parentId) exchanges.get(parentId)?.delete(id)
    for (const listener of listeners) listener(id)
  }

  return { onWork, check }
}

/** Adds the text's sentences to `known`. */
function isSubstantial(text: string, known: Map<number, true>): boolean {
  if (Buffer.byteLength(text) < SUBSTANTIAL_BYTES) return false
  let fresh = 0
  for (const sentence of text.split(/[.!?。！？\n]+/, SENTENCES_KEPT / 4)) {
    const checksum = crc32(sentence.trim())
    if (!known.has(checksum)) fresh += Buffer.byteLength(sentence)
    remember(known, checksum, true, SENTENCES_KEPT)
  }
  return fresh >= SUBSTANTIAL_BYTES
}
