/** Where each agent stands in its turn, followed from its log. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import { remember } from '../remember.ts'
import { isHeadless, ownEvents, parentIdOf } from './sessions.ts'

const STOPS_KEPT = 200

export const isUserStop = (end: TurnEndReason | undefined) => end?.kind === 'aborted' && end.reason.kind === 'user'

/** After these endings DSH goes on to the next queued turn. After any other it stops and leaves the inbox as it is. */
export const ranToItsEnd = (end: TurnEndReason) => end.kind === 'completed' || end.kind === 'max-tokens'

export class Turns {
  readonly #ctx: Context
  readonly #ends = new WeakMap<Session, TurnEndReason | undefined>()
  readonly #signals = new WeakMap<Session, AbortSignal>()
  readonly #replies = new WeakMap<Session, readonly ContentBlock[]>()
  /** A stopped subagent may be unloaded while its children still run. */
  readonly #stoppedAndUnloaded = new Map<SessionId, true>()
  /** Looked up at first use: the service that says so may load after this plugin. */
  #headless?: boolean
  readonly #listeners: ((agent: Agent, end: TurnEndReason) => void)[] = []

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.on('session/event', (session, event) => {
      if (event.type === 'assistant/message') this.#replies.set(session, event.data.message.content)
      if (event.type === 'turn/start') this.#ends.set(session, undefined)
      if (event.type === 'turn/end') this.#end(session, event.data.reason)
    })
    ctx.on(
      'agent/pre-step',
      ({ agent, signal }, next) => {
        this.#signals.set(agent.session, signal)
        return next()
      },
      { prepend: true },
    )
    ctx.on('agent/disposed', ({ agent }) => {
      if (isUserStop(this.#ends.get(agent.session))) remember(this.#stoppedAndUnloaded, agent.id, true, STOPS_KEPT)
      else this.#stoppedAndUnloaded.delete(agent.id)
    })
    // DSH 0.1 fails to log the end of a turn aborted inside `fetch`, which leaves a stack on the abort reason.
    ctx.on('agent/error', ({ agent: { session } }) => {
      const signal = this.#signals.get(session)
      if (signal?.aborted) this.#end(session, { kind: 'aborted', reason: signal.reason })
    })
  }

  /** `listener` runs after a turn's end and before the next turn takes anything from the inbox. */
  onEnd(listener: (agent: Agent, end: TurnEndReason) => void): void {
    this.#listeners.push(listener)
  }

  /** Whether the user aborted its last turn. */
  isStopped(id: SessionId): boolean {
    const agent = this.#ctx.agents.get(id)
    return agent ? isUserStop(this.lastEnd(agent)) : this.#stoppedAndUnloaded.has(id)
  }

  /** Whether it is in a turn that is known not to have been aborted. */
  isUnderWay({ session }: Agent): boolean {
    return this.#signals.get(session)?.aborted === false
  }

  /** The moment after a turn in which DSH neither looks at the inbox again nor can be woken. */
  isWindingDown(agent: Agent): boolean {
    return agent.status === 'running' && this.lastEnd(agent) !== undefined
  }

  /** Whether its last words are somebody's result, so that anything it says later replaces them. */
  speaksForResult(agent: Agent): boolean {
    this.#headless ??= isHeadless(this.#ctx)
    return this.#headless || parentIdOf(agent.session.header) !== undefined
  }

  lastReply(agent: Agent): readonly ContentBlock[] {
    return this.#replies.get(agent.session) ?? []
  }

  /** How its last turn ended; undefined during a turn. */
  lastEnd({ session }: Agent): TurnEndReason | undefined {
    if (!this.#ends.has(session)) {
      const last = ownEvents(session).findLast(({ type }) => type === 'turn/start' || type === 'turn/end')
      this.#ends.set(session, last?.type === 'turn/end' ? last.data.reason : undefined)
    }
    return this.#ends.get(session)
  }

  #end(session: Session, end: TurnEndReason): void {
    this.#ends.set(session, end)
    this.#signals.delete(session)
    // A log listener may not append. This microtask is queued ahead of the one that starts the next turn.
    Promise.resolve()
      .then(() => {
        const agent = this.#ctx.agents.get(session.id)
        if (agent) for (const listener of this.#listeners) listener(agent, end)
      })
      .catch((error) => this.#ctx.logger.warn(error))
  }
}
