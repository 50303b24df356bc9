/** Where each agent stands in its turn, followed from its log. The three workarounds for DSH's turn loop are here. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import { remember } from '../remember.ts'
import type { Changes } from './changes.ts'
import type { Host } from './host.ts'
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
  reply?: SessionEvent<'assistant/message'>
  /** The log's length when this agent was loaded. */
  loadedAt: number
  signal?: AbortSignal
  /** A one-shot child whose result is taken: still loaded, but about to go. */
  finished?: true
}

export class Turns {
  readonly #host: Host
  readonly #changes: Changes
  readonly #states = new WeakMap<Session, State>()
  /** A stopped subagent may be unloaded while its children still run. */
  readonly #stoppedAndUnloaded = new Map<SessionId, true>()
  readonly #endListeners: ((agent: Agent, end: TurnEndReason) => void)[] = []
  /** Looked up at first use: the service that says so may load after this plugin. */
  #headless?: boolean

  constructor(host: Host, changes: Changes) {
    this.#host = host
    this.#changes = changes
    host.on('agent/created', ({ agent }) => void this.#of(agent.session))
    host.onLoad(() => {
      for (const { session } of host.ctx.agents.list()) this.#of(session)
    })
    host.onLog((session, event) => {
      const state = this.#states.get(session)
      if (!state) return
      const { end, stopped } = state
      follow(state, event)
      if (state.end && !end) this.#announce(session, state.end)
      else if (stopped && !state.stopped) this.#announce(session)
    })
    host.on('agent/pre-step', ({ agent, signal }, next) => this.#watchForAbort(agent, signal) ?? next(), {
      prepend: true,
    })
    host.on('subagent/end', ({ id }) => {
      const child = host.ctx.agents.get(id)
      if (child) this.#of(child.session).finished = true
    })
    host.on('agent/disposed', ({ agent }) => {
      if (this.#of(agent.session).stopped) remember(this.#stoppedAndUnloaded, agent.id, true, STOPS_KEPT)
      else this.#stoppedAndUnloaded.delete(agent.id)
    })
  }

  /** `listener` runs just after a turn has ended or been aborted, and before the next one takes any input. */
  onEnd(listener: (agent: Agent, end: TurnEndReason) => void): void {
    this.#endListeners.push(listener)
  }

  /**
   * The winding-down wait. For a moment after its last turn an agent counts as running, but DSH neither looks at its
   * inbox nor lets it be woken. `listener` runs when that is over, and before anyone who awaits the agent goes on.
   */
  onIdle(listener: (agent: Agent) => void): void {
    this.#host.on('agent/status', ({ agent, status }) => {
      if (status === 'idle') this.#soon(agent.session, listener)
    })
  }

  /** Whether the user has stopped it, and it has taken no step since. */
  isStopped(id: SessionId): boolean {
    const agent = this.#host.ctx.agents.get(id)
    return agent ? this.#of(agent.session).stopped : this.#stoppedAndUnloaded.has(id)
  }

  /** Whether it is a root that the user has stopped, and so will go on with their next prompt. */
  awaitsUser(id: SessionId): boolean {
    const agent = this.#host.ctx.agents.get(id)
    return agent !== undefined && this.isStopped(id) && !parentIdOf(agent.session.header)
  }

  isFinished(agent: Agent): boolean {
    return this.#host.ctx.agents.get(agent.id) !== agent || this.#of(agent.session).finished === true
  }

  /** Whether its last words are somebody's result (a subagent, a headless root), so that later ones replace them. */
  endsWithResult(agent: Agent): boolean {
    this.#headless ??= isHeadless(this.#host.ctx)
    return this.#headless || parentIdOf(agent.session.header) !== undefined
  }

  lastEnd({ session }: Agent): TurnEndReason | undefined {
    return this.#of(session).end
  }

  lastReply({ session }: Agent): readonly ContentBlock[] {
    return this.#of(session).reply?.data.message.content ?? []
  }

  lastCalls(agent: Agent) {
    return this.lastReply(agent).filter((block) => block.type === 'tool-call')
  }

  /** When its last reply was given, if that was a whole answer and no call. */
  answeredIn(agent: Agent): 'this run' | 'an earlier run' | undefined {
    const { reply, loadedAt } = this.#of(agent.session)
    if (!reply || reply.data.interrupted || this.lastCalls(agent).length > 0) return undefined
    return reply.seq >= loadedAt ? 'this run' : 'an earlier run'
  }

  /**
   * The missing `turn/end`. DSH 0.1 logs none for a turn aborted inside `fetch`, and every line logs it only once the
   * turn's calls have returned. The abort itself is the end.
   */
  #watchForAbort({ session }: Agent, signal: AbortSignal): undefined {
    const state = this.#of(session)
    if (state.signal === signal) return
    state.signal = signal
    signal.addEventListener('abort', () => {
      const end: TurnEndReason = { kind: 'aborted', reason: signal.reason }
      state.stopped ||= isUserStop(end)
      if (state.end) return
      state.end = end
      this.#announce(session, end)
    })
  }

  #announce(session: Session, end?: TurnEndReason): void {
    this.#soon(session, (agent) => {
      if (end) for (const listener of this.#endListeners) listener(agent, end)
      this.#changes.announce(agent.id)
    })
  }

  /** The microtask after a turn. A log listener may not append, and this is queued ahead of what starts the next turn. */
  #soon(session: Session, work: (agent: Agent) => void): void {
    queueMicrotask(() => {
      const agent = this.#host.ctx.agents.get(session.id)
      if (agent?.session === session) this.#host.guard(() => work(agent))
    })
  }

  #of(session: Session): State {
    let state = this.#states.get(session)
    if (!state) {
      state = { stopped: false, loadedAt: session.seq }
      for (const event of ownEvents(session)) follow(state, event)
      this.#states.set(session, state)
    }
    return state
  }
}

function follow(state: State, event: SessionEvent): void {
  if (event.type === 'turn/start') state.end = undefined
  if (event.type === 'step/start') state.stopped = false
  if (event.type === 'assistant/message') state.reply = event
  if (event.type !== 'turn/end') return
  state.end = event.data.reason
  state.stopped ||= isUserStop(state.end)
}
