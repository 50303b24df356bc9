/** The size limits. Nothing is ever truncated: past a limit the call is refused. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import { frameOf } from './format.ts'
import { pending } from './inbox.ts'

const WAY_OUT = 'Write it to a file and send the path.'

/** `extras` count towards the size of `body`, as a question's options do. */
export function checkBody(what: string, body: string, limit: number, extras: readonly string[] = []): void {
  const size = [body, ...extras].reduce((sum, text) => sum + Buffer.byteLength(text), 0)
  if (size > limit) {
    throw new HarnessError(
      `The ${what} is ${size} bytes and the limit is ${limit}, so nothing was sent. ${WAY_OUT}`,
      'TOO_LARGE',
    )
  }
  if (!/[^\s\p{Default_Ignorable_Code_Point}]/u.test(body)) {
    throw new HarnessError(`The ${what} is blank, so nothing was sent. Call again with its text.`, 'BLANK')
  }
}

export function checkUnread(parent: Agent, body: string, limit: number): void {
  let unread = 0
  for (const message of pending(parent)) {
    const frame = frameOf(message)
    if (frame?.kind === 'report') unread += frame.bodyBytes
  }
  const size = Buffer.byteLength(body)
  if (unread + size <= limit) return
  throw new HarnessError(
    `Your parent has ${unread} bytes of unread reports, and ${size} more would pass the limit of ${limit}, so nothing ` +
      `was sent. ${WAY_OUT} Or keep it for your final result.`,
    'INBOX_FULL',
  )
}
