/** Where each agent stands in its turn, followed from its log. The three workarounds for DSH's turn loop are here. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import { remember } from '../remember.ts'
import type { Changes } from './changes.ts'
import type { Host } from './host.ts'
import { isFromUser } from './messaging.ts'
import { isHeadless, ownEvents, parentIdOf } from './sessions.ts'

const STOPS_KEPT = 200

export const isUserStop = (end: TurnEndReason | undefined) => end?.kind === 'aborted' && end.reason.kind === 'user'

/** After these endings DSH goes on to the next queued turn. After any other it stops and leaves the inbox as it is. */
export const ranToItsEnd = (end: TurnEndReason) => end.kind === 'completed' || end.kind === 'max-tokens'

interface State {
  /** How the last turn ended; undefined during a turn. */
  end?: TurnEndReason
  /** From the user's Stop until the next step. */
  stopped: boolean
  /** From the user's Stop until they write again, whatever DSH starts meanwhile. */
  unprompted?: boolean
  reply?: SessionEvent<'assistant/message'>
  /** Its last reply that had any text. */
  words?: SessionEvent<'assistant/message'>
  /** The log's length when this agent was loaded. */
  loadedAt: number
  signal?: AbortSignal
  /** A one-shot child whose result is taken: still loaded, but about to go. */
  finished?: true
}

export type Turns = ReturnType<typeof createTurns>

export function createTurns(host: Host, changes: Changes) {
  const states = new WeakMap<Session, State>()
  /** A stopped subagent may be unloaded while its children still run. */
  const stoppedAndUnloaded = new Map<SessionId, true>()
  const endListeners: ((agent: Agent, end: TurnEndReason) => void)[] = []
  /** Looked up at first use: the service that says so may load after this plugin. */
  let headless: boolean | undefined

  host.on('agent/created', ({ agent }) => void stateOf(agent.session))
  host.onLoad(() => {
    for (const { session } of host.ctx.agents.list()) stateOf(session)
  })
  host.onLog((session, event) => {
    const state = states.get(session)
    if (!state) return
    const { end } = state
    follow(state, event)
    if (state.end && !end) announce(session, state.end)
  })
  host.on('agent/pre-step', ({ agent, signal }, next) => watchForAbort(agent, signal) ?? next(), {
    prepend: true,
  })
  host.on('subagent/end', ({ id }) => {
    const child = host.ctx.agents.get(id)
    if (child) stateOf(child.session).finished = true
  })
  host.on('agent/disposed', ({ agent }) => {
    if (stateOf(agent.session).stopped) remember(stoppedAndUnloaded, agent.id, true, STOPS_KEPT)
    else stoppedAndUnloaded.delete(agent.id)
  })

  /** `listener` runs just after a turn has ended or been aborted, and before the next one takes any input. */
  function onEnd(listener: (agent: Agent, end: TurnEndReason) => void): void {
    endListeners.push(listener)
  }

  /**
   * The winding-down wait. For a moment after its last turn an agent counts as running, but DSH neither looks at its
   * inbox nor lets it be woken. `listener` runs when that is over, and before anyone who awaits the agent goes on.
   */
  function onIdle(listener: (agent: Agent) => void): void {
    host.on('agent/status', ({ agent, status }) => {
      if (status === 'idle') soon(agent.session, listener)
    })
  }

  /** Whether the user has stopped it, and it has taken no step since. */
  function isStopped(id: SessionId): boolean {
    const agent = host.ctx.agents.get(id)
    return agent ? stateOf(agent.session).stopped : stoppedAndUnloaded.has(id)
  }

  /** Whether it is a root that the user has stopped, and has not written to since. */
  function awaitsUser({ session }: Agent): boolean {
    return stateOf(session).unprompted === true && !parentIdOf(session.header)
  }

  function isFinished(agent: Agent): boolean {
    return host.ctx.agents.get(agent.id) !== agent || stateOf(agent.session).finished === true
  }

  /** Whether its last words are somebody's result (a subagent, a headless root), so that later ones replace them. */
  function endsWithResult(agent: Agent): boolean {
    headless ??= isHeadless(host.ctx)
    return headless || parentIdOf(agent.session.header) !== undefined
  }

  function lastEnd({ session }: Agent): TurnEndReason | undefined {
    return stateOf(session).end
  }

  function lastReply({ session }: Agent): readonly ContentBlock[] {
    return stateOf(session).reply?.data.message.content ?? []
  }

  /** The last that it said since it was loaded, however many calls it has made since. */
  function lastWords({ session }: Agent): readonly ContentBlock[] {
    const { words, loadedAt } = stateOf(session)
    return words && words.seq >= loadedAt ? words.data.message.content : []
  }

  function lastCalls(agent: Agent) {
    return lastReply(agent).filter((block) => block.type === 'tool-call')
  }

  /** When its last reply was given, if that was a whole answer and no call. */
  function answeredIn(agent: Agent): 'this run' | 'an earlier run' | undefined {
    const { reply, loadedAt } = stateOf(agent.session)
    if (!reply || reply.data.interrupted || lastCalls(agent).length > 0) return undefined
    return reply.seq >= loadedAt ? 'this run' : 'an earlier run'
  }

  /**
   * The missing `turn/end`. DSH 0.1 logs none for a turn aborted inside `fetch`, and every line logs it only once the
   * turn's calls have returned. The abort itself is the end.
   */
  function watchForAbort({ session }: Agent, signal: AbortSignal): undefined {
    const state = stateOf(session)
    if (state.signal === signal) return
    state.signal = signal
    signal.addEventListener('abort', () => {
      const end: TurnEndReason = { kind: 'aborted', reason: signal.reason }
      state.stopped ||= isUserStop(end)
      if (state.end) return
      state.unprompted ||= isUserStop(end)
      state.end = end
      announce(session, end)
    })
  }

  function announce(session: Session, end: TurnEndReason): void {
    soon(session, (agent) => {
      for (const listener of endListeners) listener(agent, end)
      changes.announce(agent.id)
    })
  }

  /** The microtask after a turn. A log listener may not append, and this is queued ahead of what starts the next turn. */
  function soon(session: Session, work: (agent: Agent) => void): void {
    queueMicrotask(() => {
      const agent = host.ctx.agents.get(session.id)
      if (agent?.session === session) host.guard(() => work(agent))
    })
  }

  function stateOf(session: Session): State {
    let state = states.get(session)
    if (!state) {
      state = { stopped: false, loadedAt: session.seq }
      for (const event of ownEvents(session)) follow(state, event)
      states.set(session, state)
    }
    return state
  }

  return {
    onEnd,
    onIdle,
    isStopped,
    awaitsUser,
    isFinished,
    endsWithResult,
    lastEnd,
    lastReply,
    lastWords,
    lastCalls,
    answeredIn,
  }
}

function follow(state: State, event: SessionEvent): void {
  if (event.type === 'turn/start') state.end = undefined
  if (event.type === 'step/start') state.stopped = false
  if (event.type === 'assistant/message') {
    state.reply = event
    if (event.data.message.content.some((block) => block.type === 'text' && block.text.trim())) state.words = event
  }
  if (event.type === 'agent/inbox/spliced' && event.data.inserted.some(isFromUser)) state.unprompted = false
  if (event.type !== 'turn/end') return
  // The abort has been seen already, and a prompt may have come since.
  if (!state.end) state.unprompted ||= isUserStop(event.data.reason)
  state.end = event.data.reason
  state.stopped ||= isUserStop(state.end)
}
