/** Where each agent stands in its turn, and the one owner of Stop. The workarounds that DSH's loop forces are here. */
import { remember } from '../remember.ts'
import type { Agent, Session, SessionEvent, SessionId, TurnEndReason } from './dsh.ts'
import type { Host } from './host.ts'
import { ownEvents, parentIdOf } from './sessions.ts'

const STOPS_KEPT = 200

export const isUserStop = (end: TurnEndReason | undefined) => end?.kind === 'aborted' && end.reason.kind === 'user'

/** After these endings DSH goes on to the next queued turn. After any other it stops and leaves the inbox as it is. */
export const ranToItsEnd = (end: TurnEndReason) => end.kind === 'completed' || end.kind === 'max-tokens'

interface State {
  /** How the last turn ended; undefined during a turn. */
  end?: TurnEndReason
  /** From a Stop until the next step. */
  stopped: boolean
  /** Whether the wake that DSH is about to carry out is only for messages that must wait. */
  wakeUnwanted?: boolean
  signal?: AbortSignal
  /** A one-shot child whose result is taken: still loaded, but about to go. */
  finished?: true
}

export type Turns = ReturnType<typeof createTurns>

export function createTurns(host: Host) {
  const states = new WeakMap<Session, State>()
  /** A stopped subagent may be unloaded while its children still run. */
  const stoppedAndUnloaded = new Map<SessionId, true>()
  let ended: (agent: Agent, end: TurnEndReason) => void

  host.hear('log', (session, event) => {
    const state = states.get(session)
    const end = state?.end
    if (state) follow(state, event)
    if (state?.end && !end) announce(session, state.end)
  })
  host.on('agent/disposed', ({ agent }) => {
    if (stateOf(agent.session).stopped) remember(stoppedAndUnloaded, agent.id, true, STOPS_KEPT)
    else stoppedAndUnloaded.delete(agent.id)
  })
  host.on('subagent/end', ({ id }) => {
    const child = host.ctx.agents.get(id)
    if (child) stateOf(child.session).finished = true
  })

  /** `listener` runs just after a turn has ended or been aborted, and before the next one takes any input. */
  function onEnd(listener: typeof ended): void {
    ended = listener
  }

  /** Makes a subagent count as stopped whoever ends its turn, and also if it has none. */
  function markStopped({ session }: Agent): void {
    stateOf(session).stopped = true
  }

  function isStopped(id: SessionId): boolean {
    const agent = host.ctx.agents.get(id)
    return agent ? stateOf(agent.session).stopped : stoppedAndUnloaded.has(id)
  }

  function isFinished(agent: Agent): boolean {
    return host.ctx.agents.get(agent.id) !== agent || stateOf(agent.session).finished === true
  }

  function lastEnd({ session }: Agent): TurnEndReason | undefined {
    return stateOf(session).end
  }

  /** Whether it is a subagent between turns, whose run DSH will judge by the last one. */
  function hasResult(agent: Agent): boolean {
    const end = lastEnd(agent)
    return end !== undefined && end.kind !== 'aborted' && parentIdOf(agent.session.header) !== undefined
  }

  /** Every wake follows an insertion: at once, or when a compaction or a stopped turn has ended. */
  function arrived({ session }: Agent, wakeUnwanted: boolean): void {
    stateOf(session).wakeUnwanted = wakeUnwanted
  }

  /** Cancelled this early, a wake logs no turn, and takes no prompt that the user has left in the queue. */
  function woken(agent: Agent): void {
    if (stateOf(agent.session).wakeUnwanted) agent.cancel({ kind: 'user' }, { keepInbox: true })
  }

  /** DSH logs a turn's end only once its calls have returned, and DSH 0.1 not at all if it is aborted inside `fetch`. */
  function watchForAbort({ session }: Agent, signal: AbortSignal): void {
    const state = stateOf(session)
    if (state.signal === signal) return
    state.signal = signal
    signal.addEventListener('abort', () => {
      const end: TurnEndReason = { kind: 'aborted', reason: signal.reason }
      state.stopped ||= isUserStop(end)
      if (state.end) return
      state.end = end
      announce(session, end)
    })
  }

  function announce(session: Session, end: TurnEndReason): void {
    soon(session, (agent) => {
      ended(agent, end)
      host.changes.announce(agent.id)
    })
  }

  /** A log's listener may not append to it, and this is queued ahead of whatever starts the next turn. */
  function soon(session: Session, ...works: ((agent: Agent) => void)[]): void {
    queueMicrotask(() => {
      const agent = host.ctx.agents.get(session.id)
      if (agent?.session === session) for (const work of works) host.guard(() => work(agent))
    })
  }

  function stateOf(session: Session): State {
    let state = states.get(session)
    if (!state) {
      state = { stopped: false }
      for (const event of ownEvents(session)) follow(state, event)
      states.set(session, state)
    }
    return state
  }

  return { onEnd, arrived, woken, watchForAbort, soon, markStopped, isStopped, isFinished, lastEnd, hasResult }
}

function follow(state: State, event: SessionEvent): void {
  if (event.type === 'turn/start') state.end = undefined
  if (event.type === 'step/start') state.stopped = false
  if (event.type !== 'turn/end') return
  state.end = event.data.reason
  state.stopped ||= isUserStop(state.end)
}
