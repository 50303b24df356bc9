/** Folds log events into rows: one for each message, and one for a question with all that became of it. */
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { type Fact, frameOf } from '../messages/format.ts'

/** `agentId` is the other agent. Version 0.1 logged no names. */
interface Party {
  id: string
  agentId: string
  name: string | undefined
  text: string
}

export interface Said extends Party {
  kind: 'report' | 'message' | 'told' | 'stopped'
}

export interface Question extends Party {
  kind: 'question'
  /** The latest news of it. There is none while it waits for the parent. */
  fact?: Extract<Fact, { questionId: string }>
}

export type Row = Said | Question

/**
 * What one event says by itself. DSH gives an event to one row only, so a splice of several messages is skipped: it
 * moves messages that were each logged alone when sent.
 */
export function rowOf(event: SessionEvent): Row | undefined {
  return safely(() => {
    const message = messageOf(event)
    return message ? read(message) : undefined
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
    if (!row) row = next
    else if (row.kind === 'question' && next?.kind === 'question' && isOpen(row)) row = { ...row, fact: next.fact }
  }
  return row
}

export const isOpen = ({ fact }: Question) => !fact || fact.kind === 'passed'

/** Whether DSH's own row for a message would add nothing. In version 0.1 a note is the only trace of a side request. */
export function isRedundant(message: UserMessage): boolean {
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

function messageOf(event: SessionEvent): UserMessage | undefined {
  if (event.type === 'user/message') return event.data
  if (event.type === 'agent/inbox/spliced' && event.data.inserted.length === 1) return event.data.inserted[0]
  return undefined
}

function read(message: UserMessage): Row | undefined {
  const frame = frameOf(message)
  const { id, source } = message
  const agentId = 'senderSessionId' in source && source.senderSessionId
  if (!frame || typeof id !== 'string' || typeof agentId !== 'string') return undefined
  if ('body' in frame) {
    const said = { agentId, name: frame.name, text: frame.body }
    return { ...said, kind: frame.kind, id: frame.kind === 'question' ? frame.questionId : id }
  }
  const { fact } = frame
  if (!fact || fact.kind === 'side-request' || fact.kind === 'started' || fact.kind === 'ended') return undefined
  const party = { agentId, name: fact.name }
  if ('questionId' in fact) return { ...party, kind: 'question', id: fact.questionId, text: fact.asked, fact }
  return { ...party, kind: fact.kind, id, text: fact.kind === 'told' ? fact.text : '' }
}
