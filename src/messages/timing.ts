/** When a letter is read. This is the only place that decides it, and `docs/architecture.md` shows it as a table. */
import type { SessionId } from '../host/dsh.ts'

/** A question, a message going down and DSH's own messages are steers. A note is quiet. */
export type Mode = 'followup' | 'steer' | 'quiet'

export interface Timed {
  readonly mode: Mode
  readonly sender: SessionId | undefined
  /** Grows with each message. */
  readonly arrival: number
  /** From the reader's own parent. */
  readonly fromAbove: boolean
  /** DSH's notice of its sender's end. */
  readonly notice: boolean
}

export interface Reader {
  /** From a Stop until its next step. */
  stopped: boolean
  /** Its last words are somebody's result, so a later turn would replace them. */
  givesResult: boolean
  /** It is a subagent that has given that result, and only waits for its children. */
  hasResult: boolean
  /** The last arrival before a restart, or a turn that was aborted or failed. It is 0 once a step has begun since. */
  interruptedAt: number
  /** The last arrival before its turn began, or before a wait on children ended. */
  caughtUpAt: number
  /** Its children that have ended. */
  ended: ReadonlyMap<SessionId | undefined, 'by itself' | 'stopped'>
}

/**
 * `now` is read at the next step, causes one and ends a wait. `step` does the first two, and `along` only the first.
 * `turn` waits for a new turn, and wakes an idle reader for it. `soon` is that too, but takes any step that comes first.
 */
export type When = 'now' | 'step' | 'along' | 'soon' | 'turn'

/** `letters` are oldest first, and so is the result. */
export function whenRead<Letter extends Timed>(letters: Iterable<Letter>, reader: Reader): [Letter, When][] {
  /** Senders with a later letter that the next step reads. */
  const followed = new Set<SessionId | undefined>()
  const timed = [...letters].reverse().map((letter): [Letter, When] => {
    const when = byItself(letter, reader)
    if (when !== 'turn') followed.add(letter.sender)
    return [letter, when === 'turn' && followed.has(letter.sender) ? 'soon' : when]
  })
  return timed.reverse()
}

function byItself({ mode, sender, arrival, fromAbove, notice }: Timed, reader: Reader): When {
  const ended = reader.ended.get(sender)
  if (mode === 'quiet' || arrival <= reader.interruptedAt) return 'along'
  if (reader.stopped && !fromAbove) return 'along'
  if (notice && ended === 'stopped' && !reader.hasResult) return 'along'
  if (mode === 'steer') return 'now'
  if (ended === 'by itself' || arrival <= reader.caughtUpAt) return 'step'
  return reader.givesResult ? 'soon' : 'turn'
}
