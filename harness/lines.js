// How three shapes of DSH 0.2 differ from 0.1.0-rc.8, as read from their source, put on top of the real 0.1 runtime.
// A line adjusts the runtime and returns what the plugin's context should show in place of 0.1's services.
// docs/compatibility.md says which releases each one stands for, and what is left out.
import { manageChildren, startMembers } from './lines/children.js'
import { newServices } from './lines/services.js'
import { addWaitAgent, replaceControlTools } from './lines/tools.js'
import { namedTree } from './lines/tree.js'

/** 0.2.0-rc.2. */
function line020(root, host) {
  const sendMessage = manageChildren(root).sendAdjacent
  replaceControlTools(root, { key: 'agent_id', sendMessage })
  // The standard preset registers `subagent` in each agent's own scope, where `restrict` does not reach.
  root.on('agent/created', ({ agent }) => void agent.ctx.tools.register(root.tools.get('subagent')))
  return newServices(root, host, {
    sendMessage,
    start: (...args) => root.subagents.start(...args),
    startContinuable: (spec) => root.subagents.startContinuable(spec),
  })
}

/**
 * 0.2.1-alpha.2 to 0.2.2-rc.1, as they began: the request is nested in `startActivation`, there are no names, and a
 * parent stays loaded while its children run. The later ones of these releases are part of the way to the next line.
 */
function line022(root, host) {
  const children = manageChildren(root)
  const { activate, waitForWork } = startMembers(root, children)
  replaceControlTools(root, { key: 'agent_id', sendMessage: children.sendAdjacent })
  return newServices(root, host, {
    sendMessage: children.sendAdjacent,
    startActivation: async ({ provider, label, signal, delivery, request }) =>
      activate({ provider, label, signal, delivery, request }),
    waitForChildren: waitForWork,
  })
}

/** 0.2.2-rc.2 to 0.2.3-alpha.2. With `host.unnamed` the plugin is shown no names, as on 0.2.2-alpha.3. */
function line023(root, host) {
  const children = manageChildren(root)
  const { firstTask, ...tree } = namedTree(root, children)
  const { activate, waitForWork } = startMembers(root, children, firstTask)
  replaceControlTools(root, { key: 'agent', ...tree })
  addWaitAgent(root)
  return newServices(root, host, {
    ...tree,
    ...(host.unnamed && { namesOf: undefined, resolveName: undefined }),
    // There is no `toolFilter` or `persona`.
    startActivation: ({ provider, label, signal, delivery, prompt, parent, maxDepth, agentOptions }) =>
      activate({ provider, label, signal, delivery, request: { prompt, parent, maxDepth, agentOptions } }),
    waitForTreeWork: waitForWork,
  })
}

export const LINES = { 0.1: () => () => ({}), '0.2.0': line020, '0.2.2': line022, '0.2.3': line023 }
