// Makes 0.1's manager of background children treat them as 0.2 does. This reaches into its private methods, which is
// safe only because the tests pin one release.
import { createUserMessage, HarnessError } from '@deepseek-ai/dsh-llm'

export const refusal = (code) => new HarnessError(`refused: ${code}`, code)

/** What one agent says to another: a line of DSH's own, then the content. */
export const agentMessage = (sender, name, content) => ({
  content: [{ type: 'text', text: `Agent ${name} sent a message: ` }, ...content],
  source: { kind: 'agent-message', form: 'relay', senderSessionId: sender.id },
})

const hasInput = ({ inbox }) => inbox.nextStep.length + inbox.nextTurn.length > 0

/** On every 0.2 line a message is a steer, and a child does not finish while anything waits in its inbox. */
export function manageChildren(root) {
  const manager = root.subagents.continuations

  manager.stateOf = ({ handle: { agent }, ownedChildren }) => {
    if (agent.status === 'running' || hasInput(agent)) return 'running'
    return ownedChildren.size > 0 ? 'waiting' : 'settled'
  }
  for (const event of ['inserted', 'claimed', 'discarded']) {
    root.on(`agent/inbox/${event}`, ({ agent }) => {
      const activation = manager.activations.get(agent.id)
      if (activation) manager.wake(activation)
    })
  }

  const queue = manager.submit.bind(manager)
  manager.submit = (activation, content, source, parent) => {
    if (source.kind !== 'agent-message') return queue(activation, content, source, parent)
    manager.acquireOwnership(parent, activation.childId)
    activation.announced = true
    return steer(activation.handle.agent, { content, source })
  }

  function steer(agent, words) {
    const message = createUserMessage(words)
    agent.steer(message)
    return message.id
  }

  /** Resumes the child if it has finished. */
  const steerChild = (owner, childId, { content, source }, signal) =>
    manager.followup(owner, childId, content, { source, signal })

  /** `sendMessage` where it reaches a background child, or the live parent of one. */
  async function sendAdjacent(sender, targetId, content, { signal }) {
    const words = agentMessage(sender, sender.id, content)
    if (sender.session.header.parentSession !== targetId) return steerChild(sender, targetId, words, signal)
    if (!manager.activations.has(sender.id)) throw refusal('UNAUTHORIZED')
    if (!root.agents.get(targetId)) throw refusal('PARENT_UNAVAILABLE')
    return steer(root.agents.get(targetId), words)
  }

  return { manager, queue, steer, steerChild, sendAdjacent }
}

/**
 * After 0.2.0 no child is a one-shot: each can be messaged, interrupted and resumed. With `delivery: 'caller'` its result
 * goes to whoever started it, and the parent gets no notice. `firstTask` may reword a child's first message.
 */
export function startMembers(root, { manager, queue }, firstTask) {
  const starts = new WeakMap()

  const submit = manager.submit
  manager.submit = (activation, content, source, parent) => {
    const start = starts.get(content)
    if (!start) return submit(activation, content, source, parent)
    start.activation = activation
    activation.start = start
    const task = firstTask ? firstTask(parent, content, start.delivery) : { content, source }
    return queue(activation, task.content, task.source, parent)
  }

  const notify = manager.notifySettlement.bind(manager)
  manager.notifySettlement = (activation, ending) => {
    if (activation.start?.delivery !== 'caller') notify(activation, ending)
    activation.start?.result.resolve({ output: [], ...ending })
  }

  /** The signal counts only until the child has started. */
  async function activate({ provider, label, signal, delivery, request }) {
    const prompt = [...request.prompt]
    const start = { delivery, result: Promise.withResolvers() }
    starts.set(prompt, start)
    const started = await manager.startContinuable({ provider, label, signal, request: { ...request, prompt } })
    return { ...started, result: start.result.promise, dispose: () => manager.dispose(start.activation) }
  }

  // DSH's own tools start their children the same way. 0.1 cannot give a background child a result schema.
  const service = root.subagents
  const oneShot = service.start.bind(service)
  service.startContinuable = (spec) => activate({ ...spec, delivery: 'parent' })
  service.start = async (provider, spec) => {
    if (spec.outputSchema) return oneShot(provider, spec)
    const { label = 'workflow child', signal, ...request } = spec
    const { childId, result, dispose } = await activate({ provider, label, signal, delivery: 'caller', request })
    signal.addEventListener('abort', dispose)
    if (signal.aborted) void dispose()
    void result.then(() => signal.removeEventListener('abort', dispose))
    return { id: childId, localAgent: root.agents.get(childId), result, dispose }
  }

  /** What the headless profile calls before it exits. Returns whether there was anything to wait for. */
  async function waitForWork(agent) {
    const running = [...manager.activations.values()]
      .filter(({ ancestry, handle }) => ancestry.has(agent) && handle.agent !== agent)
      .map(({ handle }) => handle.agent)
      .filter(({ status }) => status === 'running')
    if (running.length === 0) return false
    await Promise.all(running.map((child) => child.whenIdle()))
    await waitForWork(agent)
    return true
  }

  return { activate, waitForWork }
}
