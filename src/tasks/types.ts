/** The agent types of each session, and with them which of the plugin's tools its agents have. */
import type { Runs } from '../children/runs.ts'
import type { Config } from '../config.ts'
import { type Agent, HarnessError } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { hasTool } from '../host/narrowing.ts'
import { CATALOG, repeatAfterCompaction } from '../host/prompts.ts'
import { liveParentOf, parentIdOf } from '../host/sessions.ts'
import { CANCEL, OWN_TOOLS, STARTING_TOOLS, TASK } from '../host/tool-names.ts'
import { formatNote } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { catalogOf, closestTo } from './catalog.ts'
import { type Found, readFolders, readType } from './files.ts'

export interface Collection {
  config: Config
  types: Found[]
  skipped: string[]
  catalog: string
}

export type Types = ReturnType<typeof createTypes>

export function createTypes(host: Host, mailbox: Mailbox, runs: Runs) {
  /** `hidden` are the plugin's tools that the agent lacks, and `told` the catalog that it has had as a note. */
  const states = new WeakMap<Agent, { collection?: Collection; hidden?: string; unhide?(): void; told?: string }>()

  host.hear('agent', offer)
  // A blank session can still change its preset.
  host.on('agent/status', ({ agent, status }) => status === 'running' && offer(agent))
  host.on('subagent/start', ({ id }) => {
    const child = host.ctx.agents.get(id)
    if (child) offer(liveParentOf(host.ctx, child) ?? child)
  })
  // A preset can hide all context, as `minimal` does.
  host.on('system-prompt/assemble', ({ contexts }, { agent }, next) => {
    const catalog = agent && !contexts.some(({ name }) => name === CATALOG) && catalogFor(agent)
    if (catalog && stateOf(agent).told !== catalog) {
      const note = () => mailbox.noteTo(agent, agent.id, formatNote('You can delegate.', catalogFor(agent)))
      if (!stateOf(agent).told) repeatAfterCompaction(agent, async () => note())
      stateOf(agent).told = catalog
      mailbox.post(agent, note(), 'quiet')
    }
    return next()
  })

  function stateOf(agent: Agent) {
    const state = states.get(agent) ?? {}
    states.set(agent, state)
    return state
  }

  /** Read once for each load of a session or of the config. A child has its parent's. */
  function collectionOf(agent: Agent): Collection {
    const [state, parent, { config }] = [stateOf(agent), liveParentOf(host.ctx, agent), host]
    if (state.collection?.config !== config) state.collection = parent ? collectionOf(parent) : read(agent, config)
    return state.collection
  }

  function read({ session }: Agent, config: Config): Collection {
    const { found, skipped } = readFolders(config.agentFolders, session.header.cwd ?? process.cwd())
    const byName = new Map<string, Found>()
    for (const type of [...config.agents, ...found] as Found[]) {
      const first = byName.get(type.name)
      if (first) skipped.push(`${type.file}: the name ${type.name} is taken by ${first.file ?? 'the config'}`)
      else byName.set(type.name, type)
    }
    const types = [...byName.values()]
    return { config, types, skipped, catalog: catalogOf(types) }
  }

  function catalogFor(agent: Agent): string {
    const lacksTool = runs.isTask(agent) || stateOf(agent).hidden?.includes(TASK) || !hasTool(agent, TASK)
    return lacksTool ? '' : collectionOf(agent).catalog
  }

  /** A root that cannot delegate has no use for our tools. It gets them if some tool that we do not know starts a child. */
  function offer(agent: Agent): void {
    const [{ tools }, state] = [agent.ctx, stateOf(agent)]
    const delegates = () => STARTING_TOOLS.some((name) => hasTool(agent, name)) || runs.familyOf(agent).known.size > 0
    const needsAny = parentIdOf(agent.session.header) || host.config.agents.length > 0 || delegates()
    const unwanted = !needsAny ? OWN_TOOLS : collectionOf(agent).types.length === 0 ? [TASK, CANCEL] : []
    const deny = unwanted.filter((name) => host.tools.has(name))
    if (deny.join() === (state.hidden ?? '')) return
    state.unhide?.()
    Object.assign(state, { hidden: deny.join(), unhide: deny.length > 0 ? tools.restrict({ deny }) : undefined })
  }

  /** As its file is now. Throws with the cause if there is none such. */
  function named(agent: Agent, name: string): Found {
    const { types } = collectionOf(agent)
    const listed = types.find((type) => type.name === name)
    const type = listed?.file ? readType(listed.file) : listed
    if (type?.name === name) return type
    const others = types.filter((type) => type !== listed)
    const known = others.length > 0 ? `The closest are:\n${closestTo(name, others)}` : 'There are none.'
    throw new HarnessError(`There is no subagent_type "${name}". ${known}`, 'UNKNOWN_TYPE')
  }

  return { of: collectionOf, catalogFor, named }
}
