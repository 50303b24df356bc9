// DeepSeek's chat-completions protocol, so that DSH's own adapter can talk to the scripted model over HTTP.

export function fromDeepSeek({ messages, tools = [] }, headers) {
  const system = messages.filter(({ role }) => role === 'system')
  return {
    sessionId: headers['x-deepseek-harness-session-id'],
    purpose: tools.length === 0 ? 'title' : undefined,
    system: system.map(({ content }) => content).join('\n'),
    tools: tools.map((tool) => tool.function),
    messages: messages
      .filter(({ role }) => role !== 'system')
      .map(({ role, content, tool_calls: calls }) => ({ role, text: content ?? '', ...(calls && { calls }) })),
  }
}

/** A reply with a `status` is that HTTP error, and one with neither text nor calls an empty stream. */
export function sendDeepSeek(response, { text, calls = [], error, status = 400, headers, tokens }) {
  if (error) return response.writeHead(status, headers).end(JSON.stringify({ error: { message: error } }))
  const toolCalls = calls.map((call, index) => ({ index, id: crypto.randomUUID(), type: 'function', function: call }))
  const delta = {
    role: 'assistant',
    ...(text && { content: text }),
    ...(calls.length > 0 && { tool_calls: toolCalls }),
  }
  const chunks = [
    { choices: [{ index: 0, delta }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: tokens, completion_tokens: 0 },
    },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end([...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`).join(''))
}
