// A DSH plugin whose tool loads and unloads the installed channel, counting tools and listeners at each stage.
import { defineTool } from '@deepseek-ai/dsh-tools'
import * as channel from 'dsh-subagent-channel'

export const inject = ['tools']

export function apply(ctx) {
  const census = () => ({
    tools: ctx.tools.schemas().length,
    listeners: Object.values(ctx.events._hooks).flat().length,
  })
  ctx.tools.register(
    defineTool({
      name: 'load_and_unload',
      description: 'Loads and unloads the channel.',
      parameters: {},
      output: { schema: { type: 'json' }, render: (_args, stages) => [{ type: 'text', text: JSON.stringify(stages) }] },
      async execute() {
        const before = census()
        const plugin = await ctx.plugin(channel, { agents: [{ name: 'a', description: 'd', instructions: 'i' }] })
        const loaded = census()
        await plugin.dispose()
        return [before, loaded, census()]
      },
    }),
  )
}
