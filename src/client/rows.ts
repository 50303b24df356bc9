/** Folds log events into rows: one for each message, and one for a question or a child with all that became of it. */
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { type Fact, frameOf, markOf, textOf } from '../messages/format.ts'

/** `agentId` is the other agent. Version 0.1 logged no names. */
interface Party {
  id: string
  agentId: string
  name: string | undefined
  text: string
}

export interface Said extends Party {
  kind: 'report' | 'message' | 'told' | 'stopped'
  urgent?: boolean
  /** DSH's `send_message` looks the same in every direction, so this is a report only if a child sent it. */
  unsure?: boolean
}

export interface Question extends Party {
  kind: 'question'
  /** The latest news of it. There is none while it waits for the parent. */
  fact?: Extract<Fact, { questionId: string }>
  /** What the parent said when it passed the question up. */
  advice?: string
}

/** Only a task's is drawn. The others give numbers and names to the rest of the rows. */
export interface Child extends Party {
  kind: 'child'
  start?: Extract<Fact, { kind: 'started' }>
  end?: Extract<Fact, { kind: 'ended' }>
}

export type Row = Said | Question | Child

/** What one event says by itself. */
export function rowOf(event: SessionEvent): Row | undefined {
  return safely(() => {
    const message = messageOf(event)
    const row = message ? (read(message) ?? readPlain(message)) : undefined
    // A task's result is sent as a steer too.
    const urgent = row?.kind === 'report' && markIn(event) === 'Steer' && !row.text.startsWith('Task completed. ')
    return urgent ? { ...row, urgent } : row
  })
}

/** `events` are those of one row, in order. DSH's window on the log may start at any of them. */
export function fold(events: readonly SessionEvent[]): Row | undefined {
  const seen = new Set<string | undefined>()
  let row: Row | undefined
  for (const event of events) {
    // A later copy of a message is no news, and may be shortened.
    const id = messageOf(event)?.id
    if (seen.has(id)) continue
    seen.add(id)
    const next = rowOf(event)
    row = row && next ? merge(row, next) : (row ?? next)
  }
  return row
}

function merge(row: Row, next: Row): Row {
  if (row.kind === 'child' && next.kind === 'child') return { start: row.start, ...next }
  if (row.kind !== 'question' || next.kind !== 'question' || !isOpen(row)) return row
  return { ...row, fact: next.fact, advice: next.advice ?? row.advice }
}

export const isOpen = ({ fact }: Question) => !fact || fact.kind === 'passed'

/** Whether DSH's own row for a message would add nothing. In version 0.1 a note is the only trace of a side request. */
export function isRedundant(message: UserMessage): boolean {
  if (safely(() => readPlain(message)?.unsure) === false) return true
  const frame = safely(() => frameOf(message))
  return frame !== undefined && (frame.kind !== 'record' || frame.fact !== undefined)
}

/** A throw on a malformed event would stop the whole chat from updating. */
function safely<Value>(parse: () => Value): Value | undefined {
  try {
    return parse()
  } catch {
    return undefined
  }
}

const markIn = (event: SessionEvent) =>
  event.type === 'agent/inbox/spliced' ? markOf(event.data.inserted[0])?.verb : undefined

/**
 * DSH gives an event to one row only. So apart from a message with its mark, a splice of several is skipped: it moves
 * messages that were each logged alone when sent.
 */
function messageOf(event: SessionEvent): UserMessage | undefined {
  if (event.type === 'user/message') return event.data
  if (event.type !== 'agent/inbox/spliced') return undefined
  const { inserted } = event.data
  return inserted.length === (markIn(event) ? 2 : 1) ? inserted.at(-1) : undefined
}

function senderOf({ id, source }: UserMessage): string | undefined {
  const sender = 'senderSessionId' in source && source.senderSessionId
  return typeof id === 'string' && typeof sender === 'string' ? sender : undefined
}

/** What was sent with DSH's own `report` or `send_message`. The first block is DSH's line about the sender. */
function readPlain(message: UserMessage): Said | undefined {
  const { id, source, content } = message
  const agentId = senderOf(message)
  const [, name] = /^Agent (.*) sent a message: $/.exec(textOf(content.slice(0, 1))) ?? []
  const unsure = source.kind === 'agent-message' && name !== undefined && !frameOf(message)
  if (!agentId || !(unsure || (source.kind as string) === 'subagent-report')) return undefined
  return { kind: 'report', id, agentId, name, text: textOf(content.slice(1)), unsure }
}

function read(message: UserMessage): Row | undefined {
  const frame = frameOf(message)
  const { id } = message
  const agentId = senderOf(message)
  if (!frame || !agentId) return undefined
  if ('body' in frame) {
    const said = { agentId, name: frame.name, text: frame.body }
    return { ...said, kind: frame.kind, id: frame.kind === 'question' ? frame.questionId : id }
  }
  const { fact } = frame
  if (!fact || fact.kind === 'side-request') return undefined
  const party = { agentId, name: fact.name }
  if (fact.kind === 'started') return { ...party, kind: 'child', id: agentId, text: '', start: fact }
  if (fact.kind === 'ended') return { ...party, kind: 'child', id: agentId, text: fact.result ?? '', end: fact }
  if ('questionId' in fact) {
    const advice = (fact.kind === 'passed' && fact.advice) || ('put' in fact ? fact.put : undefined)
    return { ...party, kind: 'question', id: fact.questionId, text: fact.asked, fact, advice }
  }
  return { ...party, kind: fact.kind, id, text: fact.kind === 'told' ? fact.text : '' }
}
