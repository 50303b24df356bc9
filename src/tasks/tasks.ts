/** Starts a child of a configured type through DSH's subagent service, and sees its conclusion home. */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { errorChain, HarnessError } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Children, ChildStatus } from '../children/children.ts'
import type { Run } from '../children/roster.ts'
import type { AgentType, Config } from '../config.ts'
import { narrowTools } from '../host/narrowing.ts'
import { parentIdOf } from '../host/sessions.ts'
import { labelOf, maxDepthOf, startBackground, startOneShot } from '../host/starting.ts'
import { ANSWER, ASK_PARENT, CHECK, DELEGATION_TOOLS, TASK } from '../host/tool-names.ts'
import { formatReport } from '../messages/format.ts'
import { checkBody } from '../messages/limits.ts'
import type { Messages } from '../messages/messages.ts'
import type { Questions } from '../questions/questions.ts'

type Mode = AgentType['preferredMode']

/** DSH tells a child that has `report` or `send_message` to send its conclusion that way, which would double it. */
const WITHHELD = [...DELEGATION_TOOLS, CHECK, ANSWER, 'report', 'send_message']

/** DSH stores the label with the child, which is how a resumed child is known by its type. */
const LABEL = `${TASK}: `

interface SyncTask {
  parent: Agent
  controller: AbortController
  reminded?: true
}

interface Parts extends Messages {
  questions: Questions
  children: Children
}

export class Tasks {
  readonly #ctx: Context
  readonly #config: Config
  readonly #parts: Parts
  readonly #sync = new Map<SessionId, SyncTask>()
  /** A child is created inside the call that starts it, and must be narrowed before that call tells us its id. */
  readonly #starting = new AsyncLocalStorage<{ label: string; sync?: SyncTask; claimed?: true }>()

  constructor(ctx: Context, config: Config, parts: Parts) {
    this.#ctx = ctx
    this.#config = config
    this.#parts = parts
    ctx.on('agent/created', ({ agent }) => this.#created(agent))
    parts.children.roster.onEnd((run) => this.#ended(run))
    ctx.on('agent/turn-stopping', ({ agent }) => this.#remind(agent))
    parts.turns.onEnd((agent, end) => end.kind === 'aborted' && this.#stop(agent))
    ctx.on('agent/disposed', ({ agent }) => this.#stop(agent))
    ctx.effect(() => () => this.#stop())
  }

  async start(parent: Agent, exec: ToolExecution, typeName: string, description: string, mode?: Mode) {
    const type = this.#typeNamed(typeName.trim())
    checkBody('description', description, Infinity)
    const controller = new AbortController()
    const sync = (mode ?? type.preferredMode) === 'sync' ? { parent, controller } : undefined
    const start = {
      parent,
      label: LABEL + type.name,
      maxDepth: maxDepthOf(this.#ctx),
      // In the first message, because DSH's `persona` would treat `{{…}}` as a template.
      prompt: [{ type: 'text' as const, text: `${type.instructions}\n\n# Task\n\n${description}` }],
      signal: sync ? controller.signal : exec.signal,
    }
    const id = await this.#starting
      .run({ label: start.label, sync }, sync ? startOneShot : startBackground, this.#ctx, start)
      .catch((cause) => {
        throw new HarnessError(`The ${type.name} task was not started: ${errorChain(cause)}`, 'TASK_NOT_STARTED')
      })
    const run = this.#parts.children.roster.find(parent, id)
    if (!run) throw new HarnessError(`DSH did not report the start of child ${id}.`, 'TASK_NOT_STARTED')
    // A program cannot answer a question; the side request does.
    const undisturbed = exec.parent !== undefined
    return this.#parts.children.follow(parent, exec, { run, undisturbed, seconds: sync ? Infinity : 0 })
  }

  /** After an answer, goes on waiting if the child is a sync task. */
  async resume(parent: Agent, exec: ToolExecution, childId: string): Promise<ChildStatus | undefined> {
    const run = this.#parts.children.roster.find(parent, childId)
    return run && this.#sync.has(run.id) ? this.#parts.children.follow(parent, exec, { run }) : undefined
  }

  #typeNamed(name: string): AgentType {
    const type = this.#config.agents.find((type) => type.name === name)
    if (type) return type
    const known = this.#config.agents.map((type) => type.name).join(', ')
    throw new HarnessError(`There is no subagent_type "${name}". Use one of: ${known}.`, 'UNKNOWN_TYPE')
  }

  /** A throw here fails the creation, so a child that cannot be narrowed never runs. */
  #created(child: Agent): void {
    if (!parentIdOf(child.session.header)) return
    const store = this.#starting.getStore()
    // The store is inherited by everything the child later causes, so only the first creation may use it.
    const starting = store?.claimed ? undefined : store
    const label = starting?.label ?? labelOf(child)
    if (!label?.startsWith(LABEL)) return
    if (starting) starting.claimed = true
    const type = this.#typeNamed(label.slice(LABEL.length))

    const { maxQuestions } = this.#config
    const budget = maxQuestions > 0 && type.canAskQuestions ? (type.maxQuestions ?? maxQuestions) : 0
    const [keep, drop] = budget > 0 ? [[ASK_PARENT], WITHHELD] : [[], [...WITHHELD, ASK_PARENT]]
    narrowTools(child, { ...type.tools, keep, drop })
    this.#parts.questions.setBudget(child, budget)
    if (starting?.sync) this.#sync.set(child.id, starting.sync)
  }

  /** A parent that gives its result is closed, and its sync children with it. */
  #remind(parent: Agent): void {
    if (!this.#parts.turns.speaksForResult(parent)) return
    for (const [id, task] of this.#sync) {
      if (task.parent !== parent || task.reminded) continue
      task.reminded = true
      this.#parts.inboxes.interject(parent, id, `Task ${id} ends if you finish now. Wait for it with ${CHECK}.`)
    }
  }

  #ended(run: Run): void {
    const { id } = run
    const task = this.#sync.get(id)
    this.#sync.delete(id)
    // One that ended with unread mail would stay loaded.
    task?.controller.abort()
    const { children, inboxes, steps } = this.#parts
    if (!task || !run.ending || children.waits.isAwaited(run)) return
    const { status, reason, result } = run.ending
    if (status === 'cancelled') {
      steps.note(task.parent, id, `Task ${id} was cancelled.`)
      return
    }
    const outcome = status === 'completed' ? 'Task completed. Result:' : `Task failed: ${reason}. Partial output:`
    run.resultSent = true
    inboxes.post(task.parent, id, formatReport(id, `${outcome}\n${result}`), 'steer').catch((error) => {
      this.#ctx.logger.warn(error)
    })
  }

  /** Stops the sync children of one parent, or all of them. */
  #stop(parent?: Agent): void {
    for (const task of this.#sync.values()) if (!parent || task.parent === parent) task.controller.abort()
  }
}
