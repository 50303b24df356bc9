/**
 * The plugin's link to DSH. Editing the config unloads the plugin and loads it again, so this link and everything built
 * on it outlive one load: only the listeners are taken down and put back.
 */
import { EventEmitter } from 'node:events'
import type { Config } from '../config.ts'
import { Changes } from './changes.ts'
import type { Agent, Context, EventOptions, Events, Session, SessionEvent, ToolDefinition } from './dsh.ts'
import { optional } from './optional.ts'
import { ownEvents, parentIdOf } from './sessions.ts'

/** An unload that no load follows within this time is final. */
const RELOAD_MS = 2000

/** Spares Cordis a check of each listener's scope at each event, which adds up over a tool call. */
const EVERY_AGENT = { global: true }

/** From Cordis 4.2 on the root is under a symbol, and reading `ctx.root` throws. */
export const rootOf = (ctx: Context): object => Reflect.get(ctx, Symbol.for('cordis.root')) ?? Reflect.get(ctx, 'root')

/** The last argument is `next`. */
type Link = (...args: unknown[]) => unknown

interface Heard {
  /** Every event of every log, those written during a reload too. A listener may not append to that log. */
  log: [session: Session, event: SessionEvent]
  /** Every tool call that has succeeded. */
  result: [agent: Agent, ...Parameters<Events['tools/result']>]
  /** Each agent as it is created, and after each load those that are there, which may be at work already. */
  agent: [agent: Agent]
  /** Once, when the plugin is gone for good. */
  close: []
}

export class Host {
  /** Of the latest load. */
  ctx!: Context
  config!: Config
  /** Once the plugin is gone for good. */
  closed = false
  /** The names of the plugin's tools in the latest load. */
  tools = new Set<string>()
  readonly changes = new Changes()
  readonly #subscriptions: ((ctx: Context) => void)[] = []
  readonly #chains = new Map<string, Link>()
  readonly #events = new EventEmitter<Heard>().setMaxListeners(0)
  readonly #unloadedAt = new WeakMap<Session, number>()
  #closing?: NodeJS.Timeout
  #headless?: boolean

  /** Whether there is no user to ask. Looked up at first use: the service that says so may load after this plugin. */
  get headless(): boolean {
    this.#headless ??= optional(this.ctx, 'headlessStartup') !== undefined
    return this.#headless
  }

  /** Whether the agent's last words are somebody's result (a subagent, a headless root), so that later ones replace them. */
  givesResult({ session }: Agent): boolean {
    return parentIdOf(session.header) !== undefined || this.headless
  }

  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: EventOptions): void {
    this.#subscriptions.push((ctx) => ctx.on(name, listener, { ...EVERY_AGENT, ...options }))
  }

  /** For what is asked of every tool call. Cordis charges for each listener, so these are one, the first outermost. */
  around<Name extends 'tools/execute' | 'tools/post-execute'>(name: Name, listener: Events[Name]): void {
    const [outer, inner] = [this.#chains.get(name), listener as Link]
    this.#chains.set(name, outer ? (...args) => outer(...args.slice(0, -1), () => inner(...args)) : inner)
    if (!outer) this.on(name, ((...args: unknown[]) => this.#chains.get(name)?.(...args)) as Events[Name])
  }

  /** Ahead of every other plugin's listeners. */
  first<Name extends keyof Events>(name: Name, listener: Events[Name]): void {
    this.on(name, listener, { prepend: true })
  }

  hear<Name extends keyof Heard>(name: Name, listener: (...args: Heard[Name]) => void): void {
    // What is built last is taken down first.
    this.#events[name === 'close' ? 'prependListener' : 'on'](name, listener as never)
  }

  load(ctx: Context, config: Config, tools: ToolDefinition[]): void {
    clearTimeout(this.#closing)
    // Cordis resolves a service and its methods anew at each use, which would be most of what we add to a send, and refuses once unloaded.
    const agents = { get: ctx.agents.get.bind(ctx.agents), list: ctx.agents.list.bind(ctx.agents) }
    this.ctx = ctx.extend({ agents, sessions: ctx.sessions, llm: ctx.llm, subagents: ctx.subagents })
    this.config = config
    this.tools = new Set(tools.map(({ name }) => name))
    for (const tool of tools) ctx.tools.register(tool)
    const hear = (session: Session, event: SessionEvent) => void this.#events.emit('log', session, event)
    for (const { session } of ctx.agents.list()) {
      const missedFrom = this.#unloadedAt.get(session) ?? session.seq
      if (missedFrom < session.seq)
        for (const event of ownEvents(session)) if (event.seq >= missedFrom) hear(session, event)
    }
    ctx.on('session/event', hear, EVERY_AGENT)
    const succeeded: Events['tools/result'] = (exec, result) => {
      if (exec.agent && !result.isError) this.#events.emit('result', exec.agent, exec, result)
    }
    ctx.on('tools/result', succeeded, EVERY_AGENT)
    for (const subscribe of this.#subscriptions) subscribe(ctx)
    ctx.on('agent/created', ({ agent }) => void this.#events.emit('agent', agent), EVERY_AGENT)
    for (const agent of ctx.agents.list()) this.#events.emit('agent', agent)
    ctx.effect(() => () => this.#unload())
  }

  #unload(): void {
    for (const { session } of this.ctx.agents.list()) this.#unloadedAt.set(session, session.seq)
    this.#closing = setTimeout(() => {
      this.closed = true
      this.guard(() => this.#events.emit('close'))
    }, RELOAD_MS).unref()
  }

  /** For work that nobody awaits: an error in it must not take DSH down. */
  guard(work: () => unknown): void {
    new Promise((resolve) => resolve(work())).catch((error) => this.ctx.logger.warn(error))
  }
}
