// The one scripted model, shared by the tests, the demo and the benchmark.
//
// A script maps a role to its steps. An agent's role is the last `@role` or `@role:tag` in its first request, and its
// side requests take the steps of `role.side`. A step is a reply or a function from the request to one, and the last
// step repeats. A reply is text, a call, a list of calls, or `{ text, calls, finish, error, code }`.
// Like DeepSeek, it refuses a request that holds half a character, or whose prompt and `maxTokens` pass its window.
import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { fromDeepSeek, sendDeepSeek } from './deepseek.js'

export const gate = () => Promise.withResolvers()

export class Model {
  requests = []
  /** What the script threw, failed assertions included. */
  errors = []
  /** The sizes of the requests that did not fit the window. */
  overflows = []
  /** Why each refused request was refused, overflows included. */
  refusals = []
  #script
  #cast = new Map()
  #taken = new Map()
  #events = new EventEmitter().setMaxListeners(0)

  /** `maxTokens` is the model's default for a request that sets none. */
  constructor(script = {}, { window = 1_000_000, maxTokens } = {}) {
    this.window = window
    this.maxTokens = maxTokens
    this.#script = script
  }

  respond = async (wire, signal) => {
    if (!isWellFormed(wire)) return this.#refuse('the request holds a lone surrogate', 'INVALID_REQUEST')
    const tokens = tokensIn(wire)
    if (tokens + (wire.maxTokens ?? 0) <= this.window) return { ...(await this.#reply(wire, signal)), tokens }
    this.overflows.push(tokens)
    return this.#refuse(`maximum context length is ${this.window} tokens`, 'CONTEXT_WINDOW_EXCEEDED')
  }

  #refuse(error, code) {
    this.refusals.push(error)
    return { error, code }
  }

  async #reply(wire, signal) {
    if (wire.purpose)
      return { text: wire.purpose === 'compaction' ? 'Earlier work was summarised.' : 'Scripted session' }
    const request = this.#record(wire)
    const steps = [this.#script[request.role]].flat()
    const step = steps[Math.min(request.step, steps.length - 1)]
    const aborted = gate()
    const abort = () => aborted.resolve({ error: 'aborted' })
    signal?.addEventListener('abort', abort)
    if (signal?.aborted) abort()
    try {
      if (step === undefined) throw new Error(`no script for the role "${request.role}"`)
      request.reply = toReply(
        await Promise.race([typeof step === 'function' ? step(request, this) : step, aborted.promise]),
      )
      return request.role?.endsWith('.side') ? inSideRequest(request.reply, wire) : request.reply
    } catch (error) {
      this.errors.push(error)
      return { error: String(error) }
    } finally {
      signal?.removeEventListener('abort', abort)
    }
  }

  of(role) {
    return this.requests.filter((request) => request.role === role)
  }

  idOf(role) {
    return this.of(role)[0].sessionId
  }

  /** Everything a role was given to read, request by request. */
  readBy(role) {
    return this.of(role).flatMap((request) => request.news)
  }

  /** Resolves with a role's `count`th request, once it is made. */
  async reached(role, count = 1) {
    await this.until(() => this.of(role).length >= count)
    return this.of(role)[count - 1]
  }

  /** `condition` is looked at again after every request. */
  async until(condition) {
    while (!condition()) await once(this.#events, 'request')
  }

  /** Serves this model on loopback, for our adapter in another process and for DSH's own DeepSeek adapter. */
  async listen() {
    const server = createServer(async (incoming, response) => {
      const wire = await json(incoming).catch(() => undefined)
      if (!wire) response.end()
      else if (incoming.url.endsWith('/chat/completions')) {
        sendDeepSeek(response, await this.respond(fromDeepSeek(wire, incoming.headers)))
      } else response.end(JSON.stringify(await this.respond(wire)))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const origin = `http://127.0.0.1:${server.address().port}`
    const url = `${origin}/?window=${this.window}&maxTokens=${this.maxTokens ?? ''}`
    return { origin, url, close: () => server.close().closeAllConnections() }
  }

  #record(wire) {
    const { sessionId, messages } = wire
    if (!this.#cast.has(sessionId)) {
      const prompts = [wire.system, ...messages.filter(({ role }) => role === 'user').map(({ text }) => text)]
      this.#cast.set(sessionId, [...prompts.join('\n').matchAll(/(?<=^|\s)@([a-z]+)(?::(\w+))?(?=\s|$)/g)].at(-1) ?? [])
    }
    const [, name, tag] = this.#cast.get(sessionId)
    const side = /^(Agent .*\n)?\[Subagent note\] You are blocked/.test(messages.at(-1).text)
    const role = side ? `${name}.side` : name
    const step = this.#taken.get(sessionId + role) ?? 0
    this.#taken.set(sessionId + role, step + 1)
    const fresh = side ? -1 : messages.findLastIndex(({ role }) => role === 'assistant') + 1
    const news = messages.slice(fresh).map(({ text }) => text)
    const results = messages
      .slice(fresh)
      .filter(({ role }) => role === 'tool')
      .map(({ text }) => text)
    const images = messages.slice(fresh).flatMap(({ images = [] }) => images)
    const request = { ...wire, role, tag, step, news, results, images, text: news.join('\n'), at: performance.now() }
    this.requests.push(request)
    this.#events.emit('request', request)
    return request
  }
}

/** Four ASCII characters to a token, and 0.6 tokens to any other, which is DeepSeek's figure for Chinese. */
function tokensIn({ system, tools, messages }) {
  const texts = [
    system,
    JSON.stringify(tools),
    ...messages.map(({ text, calls }) => text + JSON.stringify(calls ?? '')),
  ]
  const size = (text) => text.length / 4 + ((Buffer.byteLength(text) - text.length) / 2) * 0.35 + 4
  return Math.ceil(texts.reduce((sum, text) => sum + size(text), 0))
}

function isWellFormed(value) {
  if (typeof value === 'string') return value.isWellFormed()
  return Object.values(value ?? {}).every(isWellFormed)
}

/** Where `subagent_answer` is not on offer, as in code mode, its calls are written as a JSON array of their arguments. */
function inSideRequest(reply, { tools }) {
  const isAnswer = ({ name }) => name === 'subagent_answer'
  const { calls = [], ...rest } = reply
  if (tools.some(isAnswer) || calls.length === 0 || !calls.every(isAnswer)) return reply
  return { ...rest, text: `[${calls.map((call) => call.arguments).join(', ')}]` }
}

function toReply(reply) {
  if (typeof reply === 'string') return { text: reply }
  return Array.isArray(reply) || reply.name ? { calls: [reply].flat() } : reply
}

/** The whole conversation in a request, as text. */
export const transcript = (request) => request.messages.map(({ text }) => text).join('\n')

/** What a provider caches of a request, or of its first `length` messages. */
export const prefixOf = ({ system, tools, messages }, length) =>
  JSON.stringify({ system, tools, messages: messages.slice(0, length) })

export const count = (text, part) => text.split(part).length - 1
