/**
 * The plugin's link to DSH. Editing the config unloads the plugin and loads it again, so this link and everything built
 * on it outlive one load: only the listeners are taken down and put back.
 */
import type { Context, EventOptions, Events } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import type { Config } from '../config.ts'
import { ownEvents } from './sessions.ts'

/** An unload that no load follows within this time is final. */
const RELOAD_MS = 2000

/** Spares Cordis a check of each listener's scope at each event, which adds up over a tool call. */
export const EVERY_AGENT = { global: true }

/** From Cordis 4.2 on the root is under a symbol, and reading `ctx.root` throws. */
export const rootOf = (ctx: Context): object => Reflect.get(ctx, Symbol.for('cordis.root')) ?? Reflect.get(ctx, 'root')

type ResultListener = (agent: Agent, ...args: Parameters<Events['tools/result']>) => void

export class Host {
  /** Of the latest load. */
  ctx!: Context
  config!: Config
  readonly #subscriptions: ((ctx: Context) => void)[] = []
  readonly #logListeners: ((session: Session, event: SessionEvent) => void)[] = []
  readonly #resultListeners: ResultListener[] = []
  readonly #loadListeners: (() => void)[] = []
  readonly #closeListeners: (() => void)[] = []
  readonly #unloadedAt = new WeakMap<Session, number>()
  #closing?: NodeJS.Timeout

  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: EventOptions): void {
    this.#subscriptions.push((ctx) => ctx.on(name, listener, { ...EVERY_AGENT, ...options }))
  }

  /** `listener` hears every tool call that has succeeded. */
  onResult(listener: ResultListener): void {
    this.#resultListeners.push(listener)
  }

  /** `listener` hears every event of every log, those written during a reload too. It may not append to that log. */
  onLog(listener: (session: Session, event: SessionEvent) => void): void {
    this.#logListeners.push(listener)
  }

  /** `listener` runs after each load, when agents may already be at work. */
  onLoad(listener: () => void): void {
    this.#loadListeners.push(listener)
  }

  /** `listener` runs once, when the plugin is gone for good. */
  onClose(listener: () => void): void {
    this.#closeListeners.push(listener)
  }

  load(ctx: Context, config: Config): void {
    clearTimeout(this.#closing)
    // Cordis resolves a service anew at each use, which would be most of what we add to a send, and refuses once unloaded.
    this.ctx = ctx.extend({ agents: ctx.agents, sessions: ctx.sessions, llm: ctx.llm, subagents: ctx.subagents })
    this.config = config
    const hear = (session: Session, event: SessionEvent) => {
      for (const listener of this.#logListeners) listener(session, event)
    }
    for (const { session } of ctx.agents.list()) {
      const missedFrom = this.#unloadedAt.get(session) ?? session.seq
      if (missedFrom < session.seq)
        for (const event of ownEvents(session)) if (event.seq >= missedFrom) hear(session, event)
    }
    ctx.on('session/event', hear, EVERY_AGENT)
    const succeeded: Events['tools/result'] = (exec, result) => {
      if (exec.agent && !result.isError)
        for (const listener of this.#resultListeners) listener(exec.agent, exec, result)
    }
    ctx.on('tools/result', succeeded, EVERY_AGENT)
    for (const subscribe of this.#subscriptions) subscribe(ctx)
    for (const listener of this.#loadListeners) listener()
    ctx.effect(() => () => this.#unload())
  }

  #unload(): void {
    for (const { session } of this.ctx.agents.list()) this.#unloadedAt.set(session, session.seq)
    this.#closing = setTimeout(() => {
      for (const listener of this.#closeListeners.toReversed()) this.guard(listener)
    }, RELOAD_MS).unref()
  }

  /** For work that nobody awaits: an error in it must not take DSH down. */
  guard(work: () => unknown): void {
    new Promise((resolve) => resolve(work())).catch((error) => this.ctx.logger.warn(error))
  }
}
