/** Sizes, and the limit on one text. What is sent is never cut: past a limit the call is refused. */
import { HarnessError } from '../host/dsh.ts'

export const WAY_OUT = 'Write it to a file and send the path.'

/** An estimate for one message: four ASCII characters to a token, or one Chinese character. */
export function tokensOf(text: string): number {
  return Math.ceil((1.5 * Buffer.byteLength(text) - 0.5 * text.length) / 4) + 8
}

export const tokensOfAll = (texts: string[]) => texts.reduce((sum, text) => sum + tokensOf(text), 0)

/** The fewest bytes of any text that `tokensOf` takes for one token. */
export const BYTES_PER_TOKEN = 3

/** At most `bytes` of UTF-8 from the start of `text`, with an ellipsis where there was more. */
export function clipBytes(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, Math.floor(bytes) - 3)))
  return `${text.slice(0, read)}…`
}

/** `text` if it is within `bytes`, or else its start and its end, with `gap` on a line between them. */
export function excerpt(text: string, bytes: number, gap: string): string {
  if (Buffer.byteLength(text) <= bytes) return text
  const half = Math.floor(bytes / 2)
  const end = Buffer.from(text).subarray(-half).toString()
  return `${clipBytes(text, half)}\n${gap}\n…${end.replace(/^\uFFFD+/, '')}`
}

export const isBlank = (text = '') => !/[^\s\p{Default_Ignorable_Code_Point}]/u.test(text)

/** `extras` count towards the size of `body`, as a question's options do. */
export function checkBody(what: string, body: string, limit: number, extras: readonly string[] = []): void {
  const size = [body, ...extras].reduce((sum, text) => sum + Buffer.byteLength(text), 0)
  if (size > limit) {
    throw new HarnessError(
      `The ${what} is ${size} bytes and the limit is ${limit}, so nothing was sent. ${WAY_OUT}`,
      'TOO_LARGE',
    )
  }
  if (isBlank(body)) {
    throw new HarnessError(`The ${what} is blank, so nothing was sent. Call again with its text.`, 'BLANK')
  }
}
