// The obvious design, as a DSH plugin: one followup and one flush for each report, and a parent that polls for questions.
import { setTimeout } from 'node:timers/promises'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { defineTool } from '@deepseek-ai/dsh-tools'

export const inject = ['agents', 'sessions', 'tools']

export function apply(ctx) {
  const questions = new Map()
  const tool = (name, keys, execute) => {
    const parameters = Object.fromEntries(keys.map((key) => [key, { type: 'string', required: true }]))
    const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
    ctx.tools.register(defineTool({ name: `subagent_${name}`, description: name, parameters, output, execute }))
  }

  tool('parent_message', ['message'], async ({ message }, { agent }) => {
    const parent = ctx.agents.get(agent.session.header.parentSession)
    const source = { kind: 'agent-message', form: 'relay', senderSessionId: agent.id }
    parent.followup(createUserMessage({ content: [{ type: 'text', text: `From ${agent.id}:\n${message}` }], source }))
    await ctx.sessions.flush(parent.session)
    return 'Delivered.'
  })
  tool('ask_parent', ['question'], (_args, { agent }) =>
    Promise.race([
      new Promise((resolve) => questions.set(agent.id, resolve)),
      setTimeout(2000, 'No answer', { ref: false }),
    ]),
  )
  tool('check', [], async () => [...questions.keys()].join())
  tool(
    'answer',
    ['question_id', 'answer'],
    async ({ question_id, answer }) => questions.get(question_id)(answer) ?? 'Answered.',
  )
}
