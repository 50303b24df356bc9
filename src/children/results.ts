/** The one bound on a child's result, whichever way it reaches the parent. */
import type { Activity } from '../host/activity.ts'
import type { Agent, SessionId } from '../host/dsh.ts'
import { ANSWER, CANCEL, CHECK, TASK } from '../host/tool-names.ts'
import { BYTES_PER_TOKEN, excerpt } from '../messages/limits.ts'
import type { Room } from '../messages/room.ts'

/** With a status line, under the 50,000 bytes at which DSH would cut a tool's result a second time. */
const MOST_BYTES = 49_000
const LEAST_BYTES = 1000
/** For the line that says where the rest is. */
const POINTER_BYTES = 400

export type Results = ReturnType<typeof createResults>

export function createResults(activity: Activity, room: Room) {
  /** Results that are read in one request share its room: `count` of them, or else those of the open batch of calls. */
  function bytesFor(parent: Agent, count?: number): number {
    const calls = activity.lastCalls(parent).filter(({ name }) => [TASK, CHECK, ANSWER, CANCEL].includes(name))
    const share = ((count ? room.of(parent) : room.free(parent)) * BYTES_PER_TOKEN) / Math.max(1, count ?? calls.length)
    return Math.max(LEAST_BYTES, Math.min(MOST_BYTES, share))
  }

  /** A result over the bound keeps its start and its end, and says where all of it is. */
  async function bound(parent: Agent, childId: SessionId, result: string, bytes = bytesFor(parent)): Promise<string> {
    const size = Buffer.byteLength(result)
    if (size <= bytes) return result
    const where = await room.windows.spill(parent, 'result', result)
    const pointer = `(Shortened from ${size} bytes. ${where ?? `The whole text is in session ${childId}.`})`
    return excerpt(result, bytes - POINTER_BYTES, pointer)
  }

  return { bytesFor, bound }
}
