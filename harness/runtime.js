// The real DSH runtime in this process, with the plugin loaded from source. Only the model is scripted.
import assert from 'node:assert/strict'
import { EventEmitter, once } from 'node:events'
import { cp, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import { Context } from '@deepseek-ai/cordis'
import { createApiRemoteAgentResolver } from '@deepseek-ai/dsh-api-remotes'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { defineTool } from '@deepseek-ai/dsh-tools'
import * as channel from '../src/index.ts'
import { BELL } from '../src/messages/format.ts'
import * as adapter from './adapter.js'
import { LINES } from './lines.js'
import { gate, Model } from './model.js'

const SCRIPTED = { provider: 'scripted', model: 'scripted' }
const DEEPSEEK = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }

function rows({ directory, line, code, programLimitMs, checkpoints, goals }) {
  return [
    ...['llm', 'session', 'typert-registry', 'user-questions', 'agent', 'jobs-local', 'session-projection'],
    ['session-persistence-jsonl', { root: directory, compression: 'none' }],
    ['system-prompt', { persona: 'You are an agent.' }],
    ['code-runtime-worker-thread', { maxWallMs: programLimitMs }],
    ['tools', { mode: code ? 'code' : 'native' }],
    ['agent-loop', { agents: [] }],
    ...['subagent', 'tool-subagent-control', 'tool-jobs', 'tool-ask-user', 'token-meter', 'compaction-basic'],
    'commands',
    ['spill-local', { root: join(directory, 'spill') }],
    ['spill-policy', { maxInlineBytes: 50_000 }],
    ['subagent-spawn-in-process', { providerName: 'spawn' }],
    ['subagent-fork-in-process', { providerName: 'fork' }],
    ['tool-subagent', { provider: 'spawn', toolName: 'subagent', backgroundMode: 'continuable' }],
    ['tool-subagent', { provider: 'fork', toolName: 'subagent_fork' }],
    ['workflow-worker-thread', { provider: 'spawn', maxConcurrentAgents: 32 }],
    'tool-workflow',
    ['tool-todo', { allowParallelInProgress: true }],
    ...(line === '0.1' ? ['tool-subagent-report'] : []),
    ...(goals ? ['goal', 'goal-round-driver', 'command-goal'] : []),
    ...(checkpoints ? ['session-checkpoint-policy'] : []),
  ].map((row) => [row].flat())
}

export const tool = (name, run) =>
  defineTool({
    name,
    description: 'A tool for tests.',
    parameters: {},
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    execute: (_args, { signal, agent }) => run(signal, agent),
  })

export class Runtime {
  ctx = new Context()
  /** The `hold` tool returns when this is resolved. */
  released = gate()
  #changes = new EventEmitter().setMaxListeners(0)
  #handles = new Map()
  #view
  #route = SCRIPTED

  /**
   * `headless`: the root's last reply is an answer. `recovers`: a stored root can be loaded, as in the web profile.
   * `module` is a build of the plugin to load in place of its source. `goals` adds DSH's `/goal`.
   */
  static async start(t, script, options = {}) {
    // A test runs on past its time limit, and nothing would close what it starts then.
    t.signal?.throwIfAborted()
    if (options.headless) t.mock?.method(console, 'error', () => {})
    const runtime = new Runtime()
    const directory = options.directory ?? (await mkdtemp(join(tmpdir(), 'dsh-channel-')))
    runtime.model = script instanceof Model ? script : new Model(script, options)
    runtime.options = { line: '0.1', programLimitMs: 120_000, recovers: true, checkpoints: true, ...options, directory }
    t.after(async () => {
      await runtime.close()
      await rm(directory, { recursive: true, force: true, maxRetries: 3 })
      assert.deepEqual(runtime.model.errors, [])
    })
    await runtime.#boot()
    return runtime
  }

  async #boot() {
    const { ctx, options } = this
    for (const [name, config] of rows(options)) {
      const module = await import(`@deepseek-ai/dsh-${name}`)
      await ctx.plugin(module.default ?? module, config)
    }
    await ctx.plugin(adapter, { model: this.model })
    if (options.overHttp) await this.#serveOverHttp()
    if (options.headless) ctx.provide('headlessStartup', {})
    ctx.tools.register(tool('compute', async () => 'computed'))
    ctx.tools.register(
      tool('hold', (signal) => Promise.race([this.released.promise, once(signal, 'abort')]).then(() => 'released')),
    )
    for (const event of ['session/event', 'agent/status', 'agent/disposed', 'subagent/end']) {
      ctx.on(event, () => void this.#changes.emit('change'))
    }
    const resolveAgent = options.recovers && createApiRemoteAgentResolver(ctx, { agentOptions: () => this.#route })
    this.#view = LINES[options.line](ctx, { ...options, resolveAgent, fail: (error) => this.model.errors.push(error) })
    if (options.plugin !== false) await this.load(options.config)
  }

  /** Puts DSH's own DeepSeek adapter between the runtime and the model. */
  async #serveOverHttp() {
    const server = await this.model.listen()
    this.ctx.effect(() => server.close)
    process.env.SCRIPTED_API_KEY = 'unused'
    process.env.DSH_HOME = join(this.options.directory, 'home')
    await this.ctx.plugin(await import('@deepseek-ai/dsh-llm-deepseek'), {
      baseURL: server.origin,
      apiKeyEnv: 'SCRIPTED_API_KEY',
    })
    this.#route = DEEPSEEK
  }

  /** Loads the plugin. `overrides` replace members of the context it sees. */
  async load(config, overrides = {}) {
    const { module = channel, defaults } = this.options
    // The default folders are in the home of whoever runs the tests.
    if (!defaults && !Array.isArray(config)) config = { agentFolders: [], ...config }
    const apply = (ctx, parsed) => module.apply(ctx.extend(Object.assign(this.#view(ctx), overrides)), parsed)
    this.plugin = await this.ctx.plugin({ ...module, apply }, config)
  }

  /** Makes a root agent and, given a prompt, starts it. */
  async root(prompt, more = {}) {
    const sessionId = `session-${crypto.randomUUID()}`
    const meta = { cwd: this.options.directory, ...more.meta }
    const handle = await this.ctx.agents.create({ sessionId, agentOptions: this.#route, ...more, meta })
    this.#handles.set(sessionId, handle)
    if (prompt) this.prompt(handle.agent, prompt)
    return handle.agent
  }

  /** As the user's fork button does: a `parentSession`, and no `origin`. */
  fork({ id, session }, prompt) {
    const seed = session.events.slice(0, session.events.findLastIndex(({ type }) => type === 'turn/end') + 1)
    return this.root(prompt, { seed, meta: { parentSession: id, seedLength: seed.length } })
  }

  async resume(id) {
    const handle = await this.ctx.agents.resume({ resumeSessionId: id, agentOptions: this.#route })
    this.#handles.set(id, handle)
    return handle.agent
  }

  unloadAgent({ id }) {
    return this.#handles.get(id).dispose()
  }

  prompt(agent, text, mode = 'followup') {
    agent[mode](createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }))
  }

  /** As the web Stop button does. */
  async stop(agent, keepInbox = true, reason = { kind: 'user' }) {
    agent.cancel(reason, { keepInbox })
    await agent.whenIdle()
  }

  /** Runs a root to the end of all work and returns its last words. */
  async run(prompt = '@parent') {
    const agent = await this.root(prompt)
    await this.quiet()
    return lastWords(agent)
  }

  /** Calls a tool as `agent` without a model request. Returns the value, or the error's text. */
  async call(agent, { name, arguments: args }) {
    const signal = new AbortController().signal
    const result = await this.ctx.tools.execute({
      callId: crypto.randomUUID(),
      name,
      arguments: JSON.parse(args),
      agent,
      signal,
    })
    return result.isError ? result.content[0].text : result.value
  }

  /** Types a slash command, and returns its result. */
  async command(agent, line) {
    return (await this.ctx.commands.execute(agent, line, [], new AbortController().signal)).result
  }

  /** What a config edit does. */
  async reload(config = this.options.config) {
    await this.plugin.dispose()
    await this.load(config)
  }

  /** Another DSH on what this one has stored so far, as after kill -9, with the same model. */
  async afterCrash(t, options) {
    const directory = await mkdtemp(join(tmpdir(), 'dsh-channel-'))
    await cp(this.options.directory, directory, { recursive: true })
    await this.close()
    return Runtime.start(t, this.model, { ...this.options, ...options, directory })
  }

  /** The live agent of a role, once it has made its `count`th request. */
  async agent(role, count = 1) {
    return this.ctx.agents.get((await this.model.reached(role, count)).sessionId)
  }

  /** `condition` is looked at again after every event of any agent. */
  async until(condition) {
    do await setImmediate()
    while (!condition() && (await once(this.#changes, 'change')))
  }

  /** Until no child is left and every root is idle. */
  quiet() {
    return this.until(() =>
      this.ctx.agents.list().every(({ status, session }) => status === 'idle' && !session.header.origin),
    )
  }

  close() {
    return this.ctx.fiber.dispose()
  }
}

/** An abort reason as `fetch` leaves it. DSH 0.1 cannot log it, so the turn gets no `turn/end`. */
export function unloggable(kind) {
  const reason = { kind }
  Error.captureStackTrace(reason)
  return reason
}

/** The schemas of this plugin's tools. */
export const ownTools = ({ ctx }) => ctx.tools.schemas().filter(({ name }) => /^subagent_(?!fork)/.test(name))

export function lastWords({ session }) {
  const { content } = session.events.findLast(({ type }) => type === 'assistant/message').data.message
  return content.map(({ text }) => text ?? '').join('')
}

const textOf = ({ content }) => content.at(-1).text

/** The texts in DSH's inbox of an agent. */
export const waiting = ({ inbox }) => [...inbox.nextStep, ...inbox.nextTurn].map(textOf)

/** The texts that were sent to an agent or recorded for it, read or not, from its log. */
export function written({ session }) {
  const messages = session.events.flatMap(({ type, data }) => (type === 'agent/inbox/spliced' ? data.inserted : []))
  return [...new Map(messages.map((message) => [message.id, textOf(message)])).values()].filter((text) => text !== BELL)
}

/** The texts an agent has read, from its log. */
export const read = ({ session }) =>
  session.events.filter(({ type }) => type === 'user/message').map(({ data }) => textOf(data))

/** The bodies of the framed messages among `texts`. */
export const bodies = (texts) =>
  texts.flatMap((text) => /^\[Subagent message from \S+\]\n.*\n---\n([\s\S]*)/m.exec(text)?.[1] ?? [])

function onLines(lines, suite) {
  for (const line of lines) {
    describe(`DSH ${line}`, () => suite((t, script, options) => Runtime.start(t, script, { ...options, line }), line))
  }
}

/** For what differs between the lines. `suite` is given `Runtime.start` for a line, and its name. */
export const onEveryLine = (suite) => onLines(Object.keys(LINES), suite)

/** For everything else. ALL_LINES=1 runs it on the lines in between too. */
export const onOldestAndNewest = (suite) =>
  onLines(process.env.ALL_LINES ? Object.keys(LINES) : ['0.1', '0.2.3'], suite)
