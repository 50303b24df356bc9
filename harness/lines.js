// How DSH 0.2.0-rc.2 and 0.2.3-alpha.2 differ from 0.1.0-rc.8, as read from their source, put on top of the real 0.1
// runtime. A line adjusts the runtime and returns what the plugin's context should show in place of 0.1's services.
import { fileURLToPath } from 'node:url'
import { createUserMessage, HarnessError, isAgentLoopRequest, markAgentLoopRequest } from '@deepseek-ai/dsh-llm'

const SOURCE = fileURLToPath(new URL('../src/', import.meta.url))
const refuse = (code) => Promise.reject(new HarnessError(`refused: ${code}`, code))

/** The log is read through `snapshotEvents`, and a fork starts with what its source had pending. */
function newSessions(root) {
  root.on('agent/created', ({ agent }) => {
    const { session } = agent
    const events = () => Reflect.get(Object.getPrototypeOf(session), 'events', session)
    const inherited = session.header.seedLength ?? 0
    Object.defineProperties(session, {
      inheritedEventCount: { value: inherited },
      snapshotEvents: { value: (from, to) => events().slice(from, to) },
      events: { get: () => (new Error().stack.split('\n')[2].includes(SOURCE) ? undefined : events()) },
    })
    for (const { type, data } of events().slice(0, inherited))
      if (type === 'agent/inbox/spliced') agent.inbox.apply(data)
  })
}

/** A background child does not finish while anything waits in its inbox. */
function parkedChildren(root) {
  const manager = root.subagents.continuations
  const stateOf = manager.stateOf.bind(manager)
  manager.stateOf = (activation) => (activation.handle.agent.inbox.hasPending ? 'running' : stateOf(activation))
}

/** What both 0.2 lines share. */
function common(root, host, ctx) {
  const services = {
    typert: undefined,
    codeRuntime: undefined,
    ptcRuntime: { timeout: { defaultMs: host.programLimitMs, maxMs: 600_000 } },
    sessionPersistence: {
      stat: (id) =>
        root.sessionPersistence.inspect(id).then(
          ({ meta }) => ({ header: meta }),
          () => {},
        ),
    },
    sessionController: host.resolveAgent && { resolveAgent: host.resolveAgent },
  }
  // A request carries a `toolHistory`, which wins over its `tools`.
  const withHistory = (listener) => (request, next) =>
    listener(
      isAgentLoopRequest(request) ? markAgentLoopRequest({ ...request, toolHistory: request.tools }) : request,
      next,
    )
  return {
    get: (name) => (name in services ? services[name] : ctx.get(name)),
    on: (name, listener, options) => ctx.on(name, name === 'llm/stream' ? withHistory(listener) : listener, options),
    llm: {
      stream: ({ toolHistory, ...request }) => root.llm.stream({ ...request, tools: toolHistory ?? request.tools }),
    },
  }
}

/** Always steers, after a line of its own. `owner` is the target's parent, through which 0.1 resumes it. */
async function steer(root, { sender, name, owner, targetId, content, signal }) {
  const source = { kind: 'agent-message', form: 'relay', senderSessionId: sender.id }
  content = [{ type: 'text', text: `Agent ${name} sent a message: ` }, ...content]
  if (!owner) {
    const message = createUserMessage({ content, source })
    root.agents.get(targetId).steer(message)
    return message.id
  }
  const id = await root.subagents.followup(owner, targetId, content, { source, signal })
  const target = root.agents.get(targetId)
  const queued = target?.inbox.nextTurn.find((message) => message.id === id)
  if (queued && target.inbox.remove(id)) target.steer(queued)
  return id
}

function line020(root, host) {
  newSessions(root)
  parkedChildren(root)
  // The standard preset registers `subagent` in each agent's own scope, where `restrict` does not reach.
  root.on('agent/created', ({ agent }) => void agent.ctx.tools.register(root.tools.get('subagent')))
  const subagents = {
    resolveMaxDepth: () => host.maxDepth,
    start: (...args) => root.subagents.start(...args),
    startContinuable: (spec) => root.subagents.startContinuable(spec),
    sendMessage(sender, targetId, content, { signal }) {
      const upward = sender.session.header.parentSession === targetId
      if (upward && !root.agents.get(targetId)) return refuse('PARENT_UNAVAILABLE')
      return steer(root, { sender, name: sender.id, owner: !upward && sender, targetId, content, signal })
    },
  }
  return (ctx) => ({ ...common(root, host, ctx), subagents })
}

function line023(root, host) {
  newSessions(root)
  parkedChildren(root)
  const members = new Map()
  const nameOf = (id) => members.get(id)?.name ?? 'lead'
  root.on('agent/created', ({ agent: { id, session } }) => {
    const { origin, parentSession: parentId } = session.header
    if (origin !== 'subagent' || members.has(id)) return
    const ordinal = [...members.values()].filter((member) => member.parentId === parentId).length + 1
    members.set(id, { parentId, name: `${members.has(parentId) ? `${nameOf(parentId)}/` : ''}agent-${ordinal}` })
  })

  // A subagent is unloaded when it finishes, even while its children run.
  const manager = root.subagents.continuations
  manager.acquireOwnership = () => {}
  // A child whose last action was `sendMessage` to its parent has its final answer left out of the notice.
  const omitted = new Set()
  const notify = manager.notifySettlement.bind(manager)
  manager.notifySettlement = (activation, { output, ...terminal }) =>
    notify(activation, omitted.delete(activation.childId) ? terminal : { ...terminal, output })
  root.on('agent/inbox/claimed', ({ agent }) => void omitted.delete(agent.id))

  const subagents = {
    resolveMaxDepth: () => host.maxDepth,
    namesOf: (agent) => ({ self: nameOf(agent.id) }),
    async resolveName(caller, name) {
      const rootOf = (id) => (members.has(id) ? rootOf(members.get(id).parentId) : id)
      if (name === 'lead') return rootOf(caller.id)
      return (
        members.keys().find((id) => nameOf(id) === name) ?? (name.includes('/') ? refuse('AGENT_NAME_NOT_FOUND') : name)
      )
    },
    // Reaches any member of the tree.
    async sendMessage(sender, targetId, content, { signal }) {
      const owner = members.has(targetId) && root.agents.get(members.get(targetId).parentId)
      const id = await steer(root, { sender, name: nameOf(sender.id), owner, targetId, content, signal })
      if (members.get(sender.id)?.parentId === targetId) omitted.add(sender.id)
      return id
    },
    // No `toolFilter` or `persona`, and the signal counts only until the child has started.
    async startActivation({ provider, label, prompt, parent, maxDepth, signal, delivery }) {
      if (delivery === 'parent')
        return root.subagents.startContinuable({ provider, label, request: { prompt, parent, maxDepth }, signal })
      signal.throwIfAborted()
      const run = await root.subagents.start(provider, {
        label,
        prompt,
        parent,
        maxDepth,
        signal: new AbortController().signal,
      })
      return { childId: run.id, result: run.result, dispose: () => run.dispose() }
    },
  }
  return (ctx) => ({ ...common(root, host, ctx), subagents })
}

export const LINES = { 0.1: () => () => ({}), '0.2.0': line020, '0.2.3': line023 }
