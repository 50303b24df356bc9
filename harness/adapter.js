// A DSH plugin that serves the provider "scripted". Being an adapter, it works whatever protocol DSH's own one speaks.
import { LlmAdapter, LlmError } from '@deepseek-ai/dsh-llm'

export const name = 'scripted-model'
export const inject = ['llm']

const REASONING = { efforts: ['low', 'high'].map((id) => ({ id, name: id })) }

/** Each block on a line of its own. */
const textOf = (content) =>
  content
    .filter(({ type }) => type !== 'image')
    .map((block) => block.text ?? textOf(block.content ?? []))
    .map((text, index, all) => (index < all.length - 1 ? text.replace(/\n$/, '') : text))
    .join('\n')

const imagesOf = (content) =>
  content.flatMap((block) => (block.type === 'image' ? block.attachment : imagesOf(block.content ?? [])))

/** What a chat-completions provider would be sent: no message ids or sources. */
function toWire({ sessionId, purpose, model, reasoningEffort, maxTokens, system = '', tools = [], messages }) {
  // 0.2 puts the system prompt, and changes to the tool list, among the messages.
  const isHead = ({ role }) => role === 'system' || role === 'developer'
  system += textOf(messages.filter(isHead))
  const conversation = messages.filter((message) => !isHead(message))
  const wire = conversation.map(({ role, content, source }) => {
    const calls = content.filter(({ type }) => type === 'tool-call').map(({ type, ...call }) => call)
    const head = source?.kind === 'tool' ? { role: 'tool', callId: source.callId } : { role }
    const images = imagesOf(content)
    return { ...head, text: textOf(content), ...(calls.length > 0 && { calls }), ...(images.length > 0 && { images }) }
  })
  return { sessionId, purpose, model, effort: reasoningEffort, maxTokens, system, tools, messages: wire }
}

/** Takes a `model`, or the loopback `url` of one in another process. */
export function apply(ctx, { url, model }) {
  const post = async (request, signal) => {
    const response = await fetch(url, { method: 'POST', body: JSON.stringify(request), signal })
    return response.json()
  }
  const respond = model?.respond ?? post
  const limits = model ?? Object.fromEntries(new URL(url).searchParams)
  const contextWindow = Number(limits.window)
  const defaults = limits.maxTokens ? { defaultMaxTokens: Number(limits.maxTokens) } : {}

  class Scripted extends LlmAdapter {
    async listModels(provider) {
      return Promise.all(['scripted', 'scripted-small'].map((id) => this.resolveModel(provider, id)))
    }

    async resolveModel(provider, id) {
      return { provider, id, name: id, context: { contextWindow }, reasoning: REASONING, ...defaults }
    }

    async *stream(options) {
      const { text, calls = [], finish, error, code, tokens } = await respond(toWire(options), options.signal)
      if (error) throw code ? new LlmError(error, code) : new Error(error)
      const blocks = [
        ...(text ? [{ type: 'text', text }] : []),
        ...calls.map((call) => ({ type: 'tool-call', id: `call_${crypto.randomUUID().slice(0, 8)}`, ...call })),
      ]
      for (const [index, block] of blocks.entries()) {
        yield { type: 'block-start', index, blockType: block.type }
        yield { type: 'block-end', index, block }
      }
      if (tokens) yield { type: 'usage', usage: { inputTokens: tokens, outputTokens: 0 } }
      yield { type: 'finish', reason: { kind: finish ?? (calls.length > 0 ? 'tool-calls' : 'stop') } }
    }
  }
  ctx.llm.registerAdapter(['scripted'], new Scripted())
}
