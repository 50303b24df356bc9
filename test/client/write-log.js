// A DSH plugin whose tool writes `splices` to the caller's log, each one taken out again at once.
import { defineTool } from '@deepseek-ai/dsh-tools'

export const inject = ['tools']

export function apply(ctx, { splices }) {
  const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
  function execute(_args, { agent: { inbox } }) {
    for (const messages of splices) {
      inbox.splice('next-step', 0, 0, messages)
      for (const { id } of messages) inbox.remove(id)
    }
    return 'Written.'
  }
  ctx.tools.register(defineTool({ name: 'write_log', description: 'Writes.', parameters: {}, output, execute }))
}
