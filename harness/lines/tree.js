// From 0.2.2-rc.2: every child has a name and belongs to its root, not to the agent that started it.
import { agentMessage, refusal } from './children.js'

const RESULT_ADVICE = {
  type: 'text',
  text: 'Your final answer goes to your parent, unless your last action is a message to it.',
}

export function namedTree(root, { manager, steer, steerChild }) {
  /** By session id. DSH stores these; here they last as long as the runtime. */
  const members = new Map()
  const childCounts = new Map()
  /** The root object under which each child was loaded. */
  const owners = new WeakMap()
  /** The root that is resuming a child, by the child's id. */
  const resuming = new Map()
  const nameOf = (id) => members.get(id)?.name ?? 'lead'

  // A child joins the tree after `agent/created`.
  root.on('subagent/start', ({ id }) => {
    const child = root.agents.get(id)
    const parentId = child.session.header.parentSession
    const parent = root.agents.get(parentId)
    const owner = resuming.get(id) ?? owners.get(parent) ?? parent
    owners.set(child, owner)
    if (members.has(id)) return
    childCounts.set(parentId, (childCounts.get(parentId) ?? 0) + 1)
    const path = members.has(parentId) ? `${nameOf(parentId)}/` : ''
    members.set(id, { parentId, rootId: owner.id, name: `${path}agent-${childCounts.get(parentId)}` })
  })

  /** Throws for an agent that has ended or not yet started, and for one whose root was unloaded since. */
  function rootOf(agent) {
    const owner = agent.session.header.origin === 'subagent' ? owners.get(agent) : agent
    if (!owner || [agent, owner].some((one) => root.agents.get(one.id) !== one)) throw refusal('UNAUTHORIZED')
    return owner
  }

  // A subagent is unloaded when it finishes, even while its children run, and the root resumes any of them.
  manager.acquireOwnership = () => {}
  manager.authorizeLineage = () => {}

  // A child whose last action was `sendMessage` to its parent has its final answer left out of the notice.
  const omitted = new Set()
  root.on('agent/inbox/claimed', ({ agent }) => void omitted.delete(agent.id))
  root.on('session/event', ({ id }, { type }) => void (type === 'tool/call' && omitted.delete(id)))
  const notify = manager.notifySettlement.bind(manager)
  manager.notifySettlement = (activation, { output, ...ending }) =>
    notify(
      { ...activation, parentSession: activation.handle.agent.session.header.parentSession },
      omitted.delete(activation.childId) ? ending : { ...ending, output },
    )

  async function isBelow(owner, id) {
    if (members.has(id)) return members.get(id).rootId === owner.id
    const stored = await root.sessionPersistence.inspect(id).catch(() => undefined)
    if (stored?.meta.origin !== 'subagent') return false
    return stored.meta.parentSession === owner.id || isBelow(owner, stored.meta.parentSession)
  }

  return {
    rootOf,
    namesOf(agent) {
      if (rootOf(agent) === agent) return { self: 'lead' }
      return { self: nameOf(agent.id), parent: nameOf(members.get(agent.id).parentId) }
    },
    async resolveName(caller, name) {
      const rootId = rootOf(caller).id
      if (name === 'lead') return rootId
      for (const [id, member] of members) if (member.rootId === rootId && member.name === name) return id
      if (name.includes('/')) throw refusal('AGENT_NAME_NOT_FOUND')
      return name
    },
    /** Reaches any member of the tree. */
    async sendMessage(sender, targetId, content, { signal }) {
      const owner = rootOf(sender)
      const words = agentMessage(sender, nameOf(sender.id), content)
      let id
      if (targetId === owner.id) id = steer(owner, words)
      else if (!(await isBelow(owner, targetId))) throw refusal('UNAUTHORIZED')
      else {
        resuming.set(targetId, owner)
        id = await steerChild(owner, targetId, words, signal).finally(() => resuming.delete(targetId))
      }
      if (members.get(sender.id)?.parentId === targetId) omitted.add(sender.id)
      return id
    },
    /** A child's first task is a message from its parent, not the user's. */
    firstTask: (parent, prompt, delivery) =>
      agentMessage(parent, nameOf(parent.id), delivery === 'caller' ? prompt : [...prompt, RESULT_ADVICE]),
  }
}
