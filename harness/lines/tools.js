// DSH's own tools for reaching and waiting on other agents, as 0.2 has them.
import { defineTool } from '@deepseek-ai/dsh-tools'

const text = { type: 'string', required: true }
const output = {
  schema: { type: 'json' },
  render: (_args, value) => [{ type: 'text', text: JSON.stringify(value) }],
}

/** `key` is the argument that holds the target: an id, or given `resolveName` also a name. */
export function replaceControlTools(root, { key, sendMessage, resolveName = async (_caller, id) => id }) {
  const tools = [
    {
      name: 'send_message',
      description: 'Steer another agent.',
      parameters: { [key]: text, message: text },
      async execute(args, { agent, signal }) {
        const content = [{ type: 'text', text: args.message }]
        return { messageId: await sendMessage(agent, await resolveName(agent, args[key]), content, { signal }) }
      },
    },
    {
      name: 'interrupt_agent',
      description: "Stop a subagent's turn.",
      parameters: { [key]: text },
      async execute(args, { agent }) {
        root.subagents.interrupt(await resolveName(agent, args[key]), { kind: 'ancestor', agent })
        return { accepted: true }
      },
    },
  ]
  for (const tool of tools) Object.assign(root.tools.get(tool.name), defineTool({ ...tool, output }))
}

/** `wait_agent` looks at the next-step inbox when it starts and on each `agent/inbox/inserted`, and at nothing else. */
export function addWaitAgent(root) {
  async function execute({ timeout_ms = 30_000 }, { agent, signal }) {
    const { promise, resolve, reject } = Promise.withResolvers()
    const look = () => void (agent.inbox.nextStep.length > 0 && resolve({ timedOut: false }))
    const abort = () => reject(signal.reason)
    const off = root.on('agent/inbox/inserted', (event) => void (event.agent === agent && look()))
    const timer = setTimeout(resolve, timeout_ms, { timedOut: true })
    signal.addEventListener('abort', abort)
    look()
    try {
      return await promise
    } finally {
      off()
      clearTimeout(timer)
      signal.removeEventListener('abort', abort)
    }
  }
  const parameters = { timeout_ms: { type: 'integer' } }
  root.tools.register(defineTool({ name: 'wait_agent', description: 'Wait for input.', parameters, output, execute }))
}
