/** Starts a child of a configured type through DSH's subagent service, and narrows it whenever it is loaded. */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain, HarnessError } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Run, Runs } from '../children/runs.ts'
import type { AgentType } from '../config.ts'
import type { Host } from '../host/host.ts'
import { storedTask, taskBrief, taskLabel } from '../host/labels.ts'
import { routeTo } from '../host/models.ts'
import { narrowTools } from '../host/narrowing.ts'
import { parentIdOf } from '../host/sessions.ts'
import { maxDepthOf, startBackground, startOneShot } from '../host/starting.ts'
import { ANSWER, ASK_PARENT, CHECK, DELEGATION_TOOLS, PARENT_MESSAGE } from '../host/tool-names.ts'
import { checkBody } from '../messages/limits.ts'

/** DSH tells a child that has `report` or `send_message` to send its conclusion that way, which would double it. */
const WITHHELD = [...DELEGATION_TOOLS, CHECK, ANSWER, 'report', 'send_message']

interface Starting {
  type: AgentType
  task: NonNullable<Run['task']>
  run?: Run
}

export type Tasks = ReturnType<typeof createTasks>

export function createTasks(host: Host, runs: Runs) {
  /** A child is created inside the call that starts it, and must be narrowed before that call tells us its id. */
  const launches = new AsyncLocalStorage<Starting>()

  host.on('agent/created', ({ agent }) => void created(agent))

  async function start(
    parent: Agent,
    exec: ToolExecution,
    typeName: string,
    description: string,
    mode?: 'sync' | 'async',
  ) {
    const type = typeNamed(typeName.trim())
    checkBody('description', description, Infinity)
    const sync = (mode ?? type.preferredMode) === 'sync'
    const starting: Starting = {
      type,
      task: sync ? { mode: 'sync', controller: new AbortController() } : { mode: 'async' },
    }
    await launches
      .run(starting, () => launch(parent, starting, description, exec.signal))
      .catch((cause) => {
        throw new HarnessError(`The ${type.name} task was not started: ${errorChain(cause)}`, 'TASK_NOT_STARTED')
      })
    const { run } = starting
    if (!run) throw new HarnessError(`DSH did not report the start of the ${type.name} task.`, 'TASK_NOT_STARTED')
    // A Stop that came before the child did not find it.
    if (sync && exec.signal.aborted) runs.stop(run, 'above')
    return run
  }

  async function launch(
    parent: Agent,
    { type, task }: Starting,
    description: string,
    signal: AbortSignal,
  ): Promise<void> {
    const { ctx } = host
    const start = {
      parent,
      label: taskLabel(type.name),
      maxDepth: maxDepthOf(ctx),
      agentOptions: await routeTo(ctx, parent, type.model, type.provider),
      // In the first message, because DSH's `persona` would treat `{{…}}` as a template.
      prompt: [{ type: 'text' as const, text: taskBrief(type.instructions, description) }],
    }
    if (task.mode === 'sync') await startOneShot(ctx, { ...start, signal: task.controller.signal })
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
    const parentId = parentIdOf(child.session.header)
    if (!parentId) return
    const store = launches.getStore()
    // The store is inherited by everything the child later causes, so only the first creation may use it.
    const starting = store?.run ? undefined : store
    const resumed = starting ? undefined : storedTask(child)
    const type = starting?.type ?? (resumed && typeNamed(resumed.type))
    if (!type) return

    const { maxQuestions } = host.config
    const run = runs.runOf(child, parentId)
    if (starting) starting.run = run
    run.task = starting?.task ?? { mode: 'async' }
    run.budget.limit = maxQuestions > 0 && type.canAskQuestions ? (type.maxQuestions ?? maxQuestions) : 0
    const [keep, drop] = run.budget.limit > 0 ? [[ASK_PARENT], WITHHELD] : [[], [...WITHHELD, ASK_PARENT]]
    narrowTools(child, { ...type.tools, keep: [PARENT_MESSAGE, ...keep], drop })
  }

  return { start }
}
