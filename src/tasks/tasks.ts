/** Starts a child of some type through DSH's subagent service, and makes it what it was meant to be whenever it is loaded. */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Runs } from '../children/runs.ts'
import type { Activity } from '../host/activity.ts'
import { type Agent, errorChain, HarnessError } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { insertedIn } from '../host/inbox.ts'
import { taskBrief, unrecordedTask } from '../host/labels.ts'
import { relayMessage, senderOf } from '../host/messaging.ts'
import { type Choice, keepEffort, routeTo } from '../host/models.ts'
import { inherits, narrowTools, type ToolLists, toolsBefore } from '../host/narrowing.ts'
import { addInstructions, hasFixedSystemText, repeatAfterCompaction } from '../host/prompts.ts'
import { confine, confinesShell, confineToParent, isPlanning } from '../host/sandbox.ts'
import { liveParentOf, ownEvents, parentIdOf } from '../host/sessions.ts'
import { maxDepthOf, startBackground, startOneShot } from '../host/starting.ts'
import { textBlock } from '../host/text.ts'
import * as names from '../host/tool-names.ts'
import { formatNote, TASK_RECORD, textOf, toName } from '../messages/format.ts'
import { checkBody } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Found } from './files.ts'
import { listsOf } from './tool-lists.ts'
import type { Types } from './types.ts'

/** DSH tells a child that has `report` or `send_message` to send its conclusion that way, which would double it. */
const WITHHELD = [...names.DELEGATION_TOOLS, names.CHECK, names.ANSWER, 'report', 'send_message']
const LAST_MESSAGE = 'Your last message is your result: your parent does not see this conversation. Make it complete.'
/** DSH's refusal of a write invites a request for more rights, which a child is never granted. */
const READ_ONLY = ' You are read-only and cannot escalate, so describe any change instead of making it.'

/** What a task's own log keeps of it. */
interface Definition extends ToolLists {
  type: string
  instructions: string
}

interface Starting {
  type: Found
  label: string
  route: Choice
  controller?: AbortController
  child?: Agent
}

export interface Order {
  subagent_type: string
  description: string
  prompt?: string
  mode?: 'sync' | 'async'
}

export type Tasks = ReturnType<typeof createTasks>

export function createTasks(host: Host, activity: Activity, mailbox: Mailbox, runs: Runs, types: Types) {
  /** A child is created inside the call that starts it, and must be narrowed before that call tells us its id. */
  const launches = new AsyncLocalStorage<Starting>()

  host.on('agent/created', ({ agent }) => void (parentIdOf(agent.session.header) && created(agent)))

  async function start(parent: Agent, order: Order, signal: AbortSignal) {
    const name = order.subagent_type.trim()
    checkBody(order.prompt ? 'prompt' : 'description', order.prompt ?? order.description, Infinity)
    const { child, controller } = await launch(parent, name, order, signal).catch((cause) => {
      if (cause.code === 'UNKNOWN_TYPE') throw cause
      throw new HarnessError(`The ${name} task was not started: ${errorChain(cause)}`, 'TASK_NOT_STARTED')
    })
    const run = child && runs.find(parent, child.id)
    if (!run) throw new HarnessError(`DSH did not report the start of the ${name} task.`, 'TASK_NOT_STARTED')
    // A Stop that came before the child did not find it.
    if (controller && signal.aborted) runs.stop(run, 'above')
    return run
  }

  async function launch(
    parent: Agent,
    name: string,
    { description, prompt = description, mode }: Order,
    signal: AbortSignal,
  ) {
    const [{ ctx }, type] = [host, types.named(parent, name)]
    const label = toName(`${name}: ${description}`)
    // A file may be written for another program's models.
    const route = await routeTo(ctx, parent, type, type.file !== undefined)
    const isFixed = await hasFixedSystemText(parent).catch(() => !inherits(parent, 'subagent'))
    const brief = textBlock(isFixed ? taskBrief(type.instructions, prompt) : prompt)
    const request = { parent, label, maxDepth: maxDepthOf(ctx), agentOptions: route, prompt: [brief] }
    const controller = (mode ?? type.preferredMode) === 'sync' ? new AbortController() : undefined
    const starting: Starting = { type, label, route, controller }
    await launches.run(starting, () =>
      (controller ? startOneShot : startBackground)(ctx, { ...request, signal: controller?.signal ?? signal }),
    )
    return starting
  }

  /** A throw here fails the creation, so a child that cannot be narrowed never runs. */
  function created(child: Agent): void {
    const store = launches.getStore()
    // The store is inherited by everything the child later causes, so only the first creation may use it.
    const starting = store?.child ? undefined : store
    const before = starting ? undefined : definitionOf(child)
    const listed = starting?.type ?? (before && types.named(child, before.type))
    if (!listed) return
    const parent = liveParentOf(host.ctx, child)
    const type = { ...listed, readOnly: listed.readOnly || (parent !== undefined && isPlanning(host.ctx, parent)) }
    if (starting) starting.child = child

    const asks = host.config.maxQuestions > 0 && type.canAskQuestions
    const maxQuestions = asks ? (type.maxQuestions ?? host.config.maxQuestions) : 0
    const own = [names.PARENT_MESSAGE, ...(maxQuestions > 0 ? [names.ASK_PARENT] : [])]
    const now: Definition = { type: type.name, instructions: type.instructions, ...listsFor(child, type) }
    // A resumed task gains nothing, whatever its type has become.
    const allowed = [now.allow, before?.allow, toolsBefore(child)].filter((list) => list !== undefined)
    const allow = allowed[0]?.filter((name) => allowed.every((list) => list.includes(name))).concat(own)
    const deny = [...now.deny, ...(before?.deny ?? []), ...WITHHELD, ...(maxQuestions > 0 ? [] : [names.ASK_PARENT])]
    // It would be a question to the parent.
    if (maxQuestions === 0 && host.config.maxQuestions > 0) deny.push(names.ASK_USER)
    narrowTools(child, { allow, deny })
    if (type.readOnly) confine(host.ctx, child, 'read-only')
    else confineToParent(host.ctx, child)
    const instructions = `${(before ?? now).instructions}\n\n${LAST_MESSAGE}${type.readOnly ? READ_ONLY : ''}`
    const reminder = () => mailbox.noteTo(child, child.id, formatNote('Your instructions still hold:', instructions))
    addInstructions(child, instructions)
    repeatAfterCompaction(child, async () => (await hasFixedSystemText(child)) && reminder())
    if (type.maxSteps) limitSteps(child, type.maxSteps)
    const label = starting?.label ?? `${type.name}: ${unrecordedTask(child)?.description}`
    runs.assign(child, {
      type: type.name,
      label,
      maxQuestions,
      maxSteps: type.maxSteps,
      controller: starting?.controller,
    })
    if (!starting) return
    keepEffort(child, starting.route)
    mailbox.post(child, relayMessage(child.id, TASK_RECORD + JSON.stringify(now)), 'quiet')
  }

  function listsFor(child: Agent, type: Found): ToolLists {
    const { lists, lacking, unknown } = listsOf(type, (name) => inherits(child, name), confinesShell(host.ctx, child))
    if (lists.allow?.length === 0 && lacking.length > 0)
      throw new Error(`none of its tools is here and allowed: ${lacking.join(', ')}`)
    // A file may name another program's tools, but in the config this is a typing error that would deny nothing.
    if (!type.file && unknown.length > 0) throw new Error(`DSH has no tool "${unknown.join('", "')}" to deny`)
    return lists
  }

  /** Formats 1 and 2 have no record of a task, and its instructions are in its brief. */
  function definitionOf(child: Agent): Definition | undefined {
    const [first] = insertedIn(ownEvents(child.session))
    const text = first && senderOf(first) === child.id ? textOf(first.content) : ''
    if (text.startsWith(TASK_RECORD)) return JSON.parse(text.slice(TASK_RECORD.length))
    const parent = liveParentOf(host.ctx, child)
    const known = parent && runs.familyOf(parent).known.get(child.id)
    const old = (!known || known.type) && unrecordedTask(child)
    return old ? { ...old, deny: [] } : undefined
  }

  /** DSH settles a step's tools before any hook hears of that step, so they go as the one before it ends. */
  function limitSteps(child: Agent, most: number): void {
    child.ctx.on('session/event', (session, { type }) => {
      if (session === child.session && type === 'step/end' && activity.steps(child) === most)
        narrowTools(child, { allow: [], deny: [] }, false)
    })
    child.ctx.on('agent/pre-step', async (_step, next) => {
      if (activity.steps(child) > most && activity.lastCalls(child).length > 0) return { kind: 'reject' }
      const decision = await next()
      if (decision.kind !== 'enter' || activity.steps(child) < most) return decision
      if (decision.messages.length + activity.lastCalls(child).length === 0) return decision
      const last = formatNote(
        `You have used your ${most} steps, and have no tools left. Give your conclusion now, and say what is undone.`,
      )
      return { ...decision, messages: [...decision.messages, mailbox.noteTo(child, child.id, last)] }
    })
  }

  return { start }
}
