// Stands in for a team plugin, which gives each agent a `send_message` of its own that hides DSH's.
import { defineTool } from '@deepseek-ai/dsh-tools'

export const inject = ['tools']

const text = { type: 'string', required: true }
const tool = defineTool({
  name: 'send_message',
  description: 'Message a teammate.',
  parameters: { target: text, message: text },
  output: { schema: { type: 'null' }, render: () => [] },
  execute: () => Promise.reject(new Error('no such teammate')),
})

export function apply(ctx) {
  ctx.on('agent/created', ({ agent }) => void agent.ctx.tools.register(tool))
}
