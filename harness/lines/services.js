// What every 0.2 line shows a plugin, apart from its subagents.
import { isAgentLoopRequest, markAgentLoopRequest } from '@deepseek-ai/dsh-llm'

/**
 * The log is read through `snapshotEvents`, and a fork starts with what its source had pending. `events` stays, because
 * the 0.1 runtime needs it; test/lines.test.js sees that the plugin does without.
 */
function newSessions(root) {
  root.on('agent/created', ({ agent: { session, inbox } }) => {
    const inherited = session.header.seedLength ?? 0
    Object.defineProperties(session, {
      inheritedEventCount: { value: inherited },
      snapshotEvents: { value: (from, to) => session.events.slice(from, to) },
    })
    for (const { type, data } of session.snapshotEvents(0, inherited))
      if (type === 'agent/inbox/spliced') inbox.apply(data)
  })
}

/** Every dialog passes the waterfall `user-questions/request`, at whose end is 0.1's provider. */
function dialogWaterfall(root) {
  const service = root.userQuestions
  const ask = service.ask.bind(service)
  service.ask = async (request) => root.waterfall('user-questions/request', request, () => ask(request))
}

/** A request of the agent loop carries a `toolHistory`, which wins over its `tools`. */
const addHistory = (request) =>
  isAgentLoopRequest(request) ? markAgentLoopRequest({ ...request, toolHistory: request.tools }) : request
const applyHistory = ({ toolHistory, ...request }) => (toolHistory ? { ...request, tools: toolHistory } : request)

function newLlm({ llm }) {
  const same = ['listProviders', 'listModels', 'resolveModelInfo', 'resolveCallConfig', 'providerRetryPolicy']
  return {
    ...Object.fromEntries(same.map((name) => [name, (...args) => llm[name](...args)])),
    stream: (request) => llm.stream(applyHistory(request)),
    async prepareCall(...args) {
      const call = await llm.prepareCall(...args)
      return { ...call, stream: (request) => call.stream(applyHistory(request)) }
    },
  }
}

/** Returns the function from a plugin's context to what it shows. `subagents` is the line's own part of that service. */
export function newServices(root, host, subagents) {
  newSessions(root)
  dialogWaterfall(root)
  const shown = {
    llm: newLlm(root),
    subagents: {
      resolveMaxDepth: () => host.maxDepth,
      interrupt: (...args) => root.subagents.interrupt(...args),
      ...subagents,
    },
  }
  const services = {
    ...shown,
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
  return (ctx) => ({
    ...shown,
    get: (name) => (name in services ? services[name] : ctx.get(name)),
    on(name, listener, options) {
      if (name === 'agent/session-start') return () => {}
      if (name !== 'llm/stream') return ctx.on(name, listener, options)
      return ctx.on(name, (request, next) => listener(addHistory(request), next), options)
    },
  })
}
