// How four shapes of DSH 0.2 differ from 0.1.0-rc.8, as read from their source, put on top of the real 0.1 runtime.
// A line adjusts the runtime and returns what the plugin's context should show in place of 0.1's services.
// docs/compatibility.md says which releases each one stands for, and what is left out.
import { manageChildren, startMembers } from './lines/children.js'
import { returnClaims } from './lines/claims.js'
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
function line021(root, host) {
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

/**
 * 0.2.2-rc.2 to 0.2.2-rc.5: names, and parents that are unloaded. A first task is still the user's, unless `reworded`.
 * With `host.unnamed` the plugin is shown no names, as on 0.2.2-alpha.3.
 */
function line022(root, host, reworded) {
  const children = manageChildren(root)
  const { firstTask, ...tree } = namedTree(root, children)
  const { activate, waitForWork } = startMembers(root, children, reworded && firstTask)
  replaceControlTools(root, { key: 'agent', ...tree })
  addWaitAgent(root)
  return newServices(root, host, {
    ...tree,
    ...(host.unnamed && { namesOf: undefined, resolveName: undefined }),
    // There is no `toolFilter` or `persona`.
    startActivation: ({ provider, label, signal, delivery, prompt, parent, maxDepth, agentOptions }) => {
      const request = { prompt, parent, maxDepth, agentOptions: agentOptions ?? host.subagentModel }
      return activate({ provider, label, signal, delivery, request })
    },
    waitForTreeWork: waitForWork,
  })
}

/** 0.2.3-alpha.1 to 0.2.3-alpha.3: a first task is a message, claims are returned, and Cordis hides its root. */
function line023(root, host) {
  const view = line022(root, host, true)
  returnClaims(root, host.fail)
  const hidden = {
    [Symbol.for('cordis.root')]: { value: root },
    root: {
      get() {
        // 0.1's own packages, which run underneath, still read it.
        if (/node_modules/.test(new Error().stack.split('\n').filter((line) => !/cordis\/lib/.test(line))[2]))
          return root
        throw new Error('cannot get property "root" without inject')
      },
    },
  }
  return (ctx) => Object.defineProperties(view(ctx), hidden)
}

export const LINES = { 0.1: () => () => ({}), '0.2.0': line020, '0.2.1': line021, '0.2.2': line022, '0.2.3': line023 }
