/** Starts a child of a configured type through DSH's subagent service, and narrows it whenever it is loaded. */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Runs } from '../children/runs.ts'
import type { AgentType } from '../config.ts'
import { type Agent, errorChain, HarnessError, type ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { taskBrief, taskLabel, unrecordedTask } from '../host/labels.ts'
import { routeTo } from '../host/models.ts'
import { narrowTools } from '../host/narrowing.ts'
import { liveParentOf, parentIdOf } from '../host/sessions.ts'
import { maxDepthOf, startBackground, startOneShot } from '../host/starting.ts'
import { textBlock } from '../host/text.ts'
import { ANSWER, ASK_PARENT, CHECK, DELEGATION_TOOLS, PARENT_MESSAGE } from '../host/tool-names.ts'
import { checkBody } from '../messages/limits.ts'

/** DSH tells a child that has `report` or `send_message` to send its conclusion that way, which would double it. */
const WITHHELD = [...DELEGATION_TOOLS, CHECK, ANSWER, 'report', 'send_message']

interface Starting {
  type: AgentType
  description: string
  controller?: AbortController
  child?: Agent
}

export type Tasks = ReturnType<typeof createTasks>

export function createTasks(host: Host, runs: Runs) {
  /** A child is created inside the call that starts it, and must be narrowed before that call tells us its id. */
  const launches = new AsyncLocalStorage<Starting>()

  host.on('agent/created', ({ agent }) => void created(agent))

  async function start(parent: Agent, exec: ToolExecution, typeName: string, description: string, mode?: string) {
    const type = typeNamed(typeName.trim())
    checkBody('description', description, Infinity)
    const sync = (mode ?? type.preferredMode) === 'sync'
    const starting: Starting = { type, description, ...(sync && { controller: new AbortController() }) }
    await launches
      .run(starting, () => launch(parent, starting, exec.signal))
      .catch((cause) => {
        throw new HarnessError(`The ${type.name} task was not started: ${errorChain(cause)}`, 'TASK_NOT_STARTED')
      })
    const run = starting.child && runs.find(parent, starting.child.id)
    if (!run) throw new HarnessError(`DSH did not report the start of the ${type.name} task.`, 'TASK_NOT_STARTED')
    // A Stop that came before the child did not find it.
    if (sync && exec.signal.aborted) runs.stop(run, 'above')
    return run
  }

  async function launch(parent: Agent, { type, description, controller }: Starting, signal: AbortSignal) {
    const { ctx } = host
    const start = {
      parent,
      label: taskLabel(type.name),
      maxDepth: maxDepthOf(ctx),
      agentOptions: await routeTo(ctx, parent, type.model, type.provider),
      // In the first message, because DSH's `persona` would treat `{{…}}` as a template.
      prompt: [textBlock(taskBrief(type.instructions, description))],
    }
    if (controller) await startOneShot(ctx, { ...start, signal: controller.signal })
    else await startBackground(ctx, { ...start, signal })
  }

  function typeNamed(name: string): AgentType {
    const { agents } = host.config
    const type = agents.find((type) => type.name === name)
    if (type) return type
    const known = agents.length > 0 ? `Use one of: ${agents.map((type) => type.name).join(', ')}` : 'None is configured'
    throw new HarnessError(`There is no subagent_type "${name}". ${known}.`, 'UNKNOWN_TYPE')
  }

  /** A throw here fails the creation, so a child that cannot be narrowed never runs. */
  function created(child: Agent): void {
    if (!parentIdOf(child.session.header)) return
    const [store, parent] = [launches.getStore(), liveParentOf(host.ctx, child)]
    // The store is inherited by everything the child later causes, so only the first creation may use it.
    const starting = store?.child ? undefined : store
    const resumed = (parent && runs.familyOf(parent).known.get(child.id)) ?? unrecordedTask(child)
    const type = starting?.type ?? (resumed?.type && typeNamed(resumed.type))
    if (!type) return

    if (starting) starting.child = child
    const label = `${type.name}: ${starting?.description ?? unrecordedTask(child)?.description}`
    const asks = host.config.maxQuestions > 0 && type.canAskQuestions
    const maxQuestions = asks ? (type.maxQuestions ?? host.config.maxQuestions) : 0
    runs.assign(child, { type: type.name, label, maxQuestions, controller: starting?.controller })
    const [keep, drop] = maxQuestions > 0 ? [[ASK_PARENT], WITHHELD] : [[], [...WITHHELD, ASK_PARENT]]
    narrowTools(child, { ...type.tools, keep: [PARENT_MESSAGE, ...keep], drop })
  }

  return { start }
}
