/** Spaces out the turns that followups start, for as long as those turns lead to no work. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Host } from '../host/host.ts'
import type { Loops } from './loops.ts'

const FIRST_WAIT_MS = 5000
const LONGEST_WAIT_MS = 300_000

interface Pause {
  waitMs: number
  until: number
  /** Set while a followup is waiting for the pause to end. */
  waiting?: { timer: NodeJS.Timeout; retry(): void }
}

export type Wakes = ReturnType<typeof createWakes>

export function createWakes(host: Host, loops: Loops) {
  const pauses = new Map<SessionId, Pause>()

  loops.onWork((id) => {
    const retry = end(id)?.retry
    // Work is seen in a log, which may not be written to from there.
    if (retry) queueMicrotask(() => host.guard(retry))
  })
  host.on('agent/disposed', ({ agent }) => void end(agent.id))
  host.onClose(() => {
    for (const id of pauses.keys()) end(id)
  })

  /** Whether a followup may wake the agent now, which then counts as a wake. If not, `retry` runs when one may. */
  function allow({ id }: Agent, retry: () => void): boolean {
    const pause = pauses.get(id)
    const now = Date.now()
    clearTimeout(pause?.waiting?.timer)
    if (pause && now < pause.until) {
      pause.waiting = { retry, timer: setTimeout(() => host.guard(retry), pause.until - now) }
      return false
    }
    const waitMs = pause ? Math.min(2 * pause.waitMs, LONGEST_WAIT_MS) : FIRST_WAIT_MS
    pauses.set(id, { waitMs, until: now + waitMs })
    return true
  }

  function end(id: SessionId): Pause['waiting'] {
    const waiting = pauses.get(id)?.waiting
    clearTimeout(waiting?.timer)
    pauses.delete(id)
    return waiting
  }

  return { allow }
}
