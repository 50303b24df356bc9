/** Puts text into an agent's prompt verbatim. DSH reads `{{…}}` in a section as a template, but not in a variable. */
import type { Agent, Context, UserMessage } from './dsh.ts'
import { wellFormed } from './text.ts'

const INSTRUCTIONS = 'subagent_channel_instructions'
export const CATALOG = 'subagent_channel_catalog'

export function addInstructions({ ctx }: Agent, text: string): void {
  ctx.systemPrompt.variable(INSTRUCTIONS, () => wellFormed(text))
  ctx.systemPrompt.section({ name: INSTRUCTIONS, order: 1, text: `{{${INSTRUCTIONS}}}` })
}

/** Context is an agent's own, and leaves the system text that all of them share alone. */
export function addCatalog(ctx: Context, textFor: (agent: Agent) => string): void {
  ctx.systemPrompt.variable(CATALOG, ({ agent }) => (agent ? wellFormed(textFor(agent)) : ''))
  ctx.systemPrompt.context({ name: CATALOG, order: 130, text: `{{${CATALOG}}}` })
}

/** Whether its preset has a system text that takes no other, as `minimal` has. Its children then have the same. */
export function hasFixedSystemText(agent: Agent): Promise<boolean> {
  return agent.ctx.systemPrompt.assemble({ agent, scope: agent }).then(({ sections }) => sections.length === 1)
}

/** For text that had to go in a message: `again` gives it to the first step after each compaction. */
export function repeatAfterCompaction(agent: Agent, again: () => Promise<UserMessage | false>): void {
  let isGone = false
  agent.ctx.on('session/event', (session, { type }) => {
    isGone ||= session === agent.session && String(type) === 'compaction/summary'
  })
  agent.ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    if (!isGone || step.agent !== agent || decision.kind !== 'enter') return decision
    isGone = false
    const message = await again()
    return message ? { ...decision, messages: [message, ...decision.messages] } : decision
  })
}
