/** The owner of each child's run: its name and number, its budget, how to stop it and how it ended. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, HarnessError, type MessageId } from '@deepseek-ai/dsh-llm'
import type { SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import { pending } from '../host/inbox.ts'
import type { Labels } from '../host/labels.ts'
import { resolveId } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ranToItsEnd, type Turns } from '../host/turns.ts'
import { clip, textOf, toName } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Steps } from '../messages/steps.ts'
import { remember } from '../remember.ts'

export const FINISHED_KEPT = 100

/** Why a run was cancelled, as its parent reads it. */
export const STOPPED = {
  user: 'the user stopped it',
  parent: 'you stopped it',
  above: 'it was stopped with you',
  ancestor: 'an agent above you stopped it',
}

export interface Ending {
  status: 'completed' | 'failed' | 'cancelled'
  reason?: string
  /** The conclusion or, unless completed, whatever it had said. */
  result: string
}

/** A child from its start or resume until it finishes. */
export interface Run {
  readonly id: SessionId
  readonly parentId: SessionId
  /** Counts a parent's children from 1, and stays the child's when it is resumed. */
  number: number
  /** While it is loaded. */
  child?: Agent
  /** Once it is unloaded. */
  lastName?: string
  ending?: Ending
  stopped?: keyof typeof STOPPED
  /** `limit` is a task's own, in place of the config's. `declined` is what the user would not answer. */
  readonly budget: { used: number; limit?: number; declined: Set<string> }
  /** A sync task lives until its controller aborts. */
  task?: { mode: 'async' } | { mode: 'sync'; controller: AbortController }
  /** The report that carries the result of a task that ended with no wait open and no notice from DSH. */
  resultIn?: MessageId | 'a report to come'
  /** Its parent has been told that finishing would end it. */
  reminded?: true
}

export type Runs = ReturnType<typeof createRuns>

export function createRuns(host: Host, changes: Changes, turns: Turns, labels: Labels, mailbox: Mailbox, steps: Steps) {
  /** DSH makes a new Agent for each run. */
  const runs = new WeakMap<Agent, Run>()
  /** Not kept with the parent, which DSH may unload and resume while its children run. */
  const loadedRuns = new Map<SessionId, Run>()
  const families = new WeakMap<Agent, { count: number; finished: Map<SessionId, Run> }>()
  const listeners: ((run: Run) => void)[] = []

  host.on('subagent/start', ({ id }) => started(host.ctx.agents.get(id)))
  host.on('subagent/end', ({ id, stopReason, lastAssistantMessage = [] }) =>
    unloaded(loadedRuns.get(id), stopReason, lastAssistantMessage),
  )
  host.onLoad(() => {
    for (const run of loadedRuns.values()) if (host.ctx.agents.get(run.id) !== run.child) unloaded(run)
    for (const agent of host.ctx.agents.list()) if (!loadedRuns.has(agent.id)) started(agent)
  })
  host.on('agent/status', ({ agent, status }) => {
    const run = runs.get(agent)
    if (run?.ending && status === 'running')
      Object.assign(run, { ending: undefined, stopped: undefined, resultIn: undefined })
  })
  // A child that is interrupted or fails with DSH's own messages in its inbox stays loaded, and DSH reports no end.
  turns.onIdle((agent) => {
    const [run, end] = [loadedRuns.get(agent.id), turns.lastEnd(agent)]
    if (run && end && !ranToItsEnd(end) && agent.status === 'idle' && pending(agent).length > 0) finish(run, agent)
  })

  function onEnd(listener: (run: Run) => void): void {
    listeners.push(listener)
  }

  /** The run of a live child, from the moment it is created. */
  function runOf(child: Agent, parentId: SessionId): Run {
    const budget = { used: 0, declined: new Set<string>() }
    const run = runs.get(child) ?? { id: child.id, parentId, number: 0, child, budget }
    runs.set(child, run)
    return run
  }

  function nameOf({ child, lastName = '' }: Run): string {
    return child ? toName(labels.of(child)) : lastName
  }

  /** Runs that have not ended: one parent's, or all. */
  function running(parentId?: SessionId): Run[] {
    return [...loadedRuns.values()].filter((run) => !run.ending && (!parentId || run.parentId === parentId))
  }

  /** The runs that have not ended among an agent's children, and theirs. */
  function below(parentId: SessionId): Run[] {
    return running(parentId).flatMap((run) => [run, ...below(run.id)])
  }

  /** In the order of their numbers. */
  function childrenOf(parent: Agent): Run[] {
    const finished = [...familyOf(parent).finished.values()].filter(({ id }) => !loadedRuns.has(id))
    const loaded = [...loadedRuns.values()].filter(({ parentId }) => parentId === parent.id)
    return [...finished, ...loaded].sort((a, b) => a.number - b.number)
  }

  function find(parent: Agent, id: SessionId): Run | undefined {
    const run = loadedRuns.get(id) ?? familyOf(parent).finished.get(id)
    return run?.parentId === parent.id ? run : undefined
  }

  /** The id behind what was typed: an id, DSH's name for an agent, or the name that just one child of the caller's has. */
  async function resolve(caller: Agent, typed: string, signal: AbortSignal): Promise<SessionId> {
    const bare = typed.trim().replace(/^"(.*)"$/, '$1')
    const id = await resolveId(host.ctx, caller, bare, signal)
    if (find(caller, id)) return id
    const [named, another] = childrenOf(caller).filter((run) => nameOf(run) === bare)
    return named && !another ? named.id : id
  }

  /** A sync task runs once on every DSH line, although the later ones could resume it. */
  function checkTakesMessages(parent: Agent, id: SessionId): void {
    const run = find(parent, id)
    if (run?.task?.mode !== 'sync') return
    const now = run.ending
      ? 'has finished'
      : 'takes no messages. Answer any question it has open, or wait for its result'
    throw new HarnessError(
      `Nothing was sent: the sync task "${nameOf(run)}" ${now}. For work that continues, start an async task.`,
      'CHILD_UNAVAILABLE',
    )
  }

  /**
   * Stops a run and every run below it. A `quiet` stop does not wake the parent with DSH's notice. Our own mail for the
   * child is in its log, and is read if it is ever resumed.
   */
  function stop(run: Run, by: keyof typeof STOPPED, quiet = by !== 'parent'): void {
    if (run.ending || !run.child) return
    const parent = host.ctx.agents.get(run.parentId)
    if (parent && quiet) steps.hush(parent, run.id)
    run.stopped ??= by
    for (const own of running(run.id)) stop(own, 'above')
    run.child.cancel({ kind: by === 'user' ? 'user' : 'parent' })
  }

  function started(child: Agent | undefined): void {
    const parentId = child && parentIdOf(child.session.header)
    if (!parentId) return
    const run = runOf(child, parentId)
    const parent = host.ctx.agents.get(parentId)
    if (parent) run.number = find(parent, child.id)?.number ?? ++familyOf(parent).count
    loadedRuns.set(child.id, run)
  }

  function unloaded(run: Run | undefined, stopReason?: string, lastWords?: readonly ContentBlock[]): void {
    if (!run?.child) return
    const { child } = run
    const parent = host.ctx.agents.get(run.parentId)
    loadedRuns.delete(run.id)
    run.lastName = nameOf(run)
    run.child = undefined
    if (parent) remember(familyOf(parent).finished, run.id, run, FINISHED_KEPT)
    if (parent && !run.stopped) mailbox.senderEnded(parent, run.id)
    finish(run, child, stopReason, lastWords)
  }

  function finish(run: Run, child: Agent, stopReason?: string, reply = turns.lastReply(child)): void {
    const stopped = run.stopped && { status: 'cancelled' as const, reason: STOPPED[run.stopped] }
    const ending = stopped ?? endingOf(turns.lastEnd(child), stopReason)
    run.ending = { ...ending, result: textOf(ending.status === 'completed' ? reply : turns.lastWords(child)) }
    for (const listener of listeners) listener(run)
    changes.announce(run.parentId)
  }

  function familyOf(parent: Agent) {
    const family = families.get(parent) ?? { count: 0, finished: new Map<SessionId, Run>() }
    families.set(parent, family)
    return family
  }

  return { onEnd, runOf, nameOf, running, below, of: childrenOf, find, resolve, checkTakesMessages, stop }
}

/** From the end of the last turn, which says more than DSH's `stopReason` and is known when the log lacks it. */
function endingOf(end: TurnEndReason | undefined, stopReason = 'completed'): Omit<Ending, 'result'> {
  const failed = (reason: string) => ({ status: 'failed' as const, reason })
  if (end?.kind === 'error')
    return failed(`it ran into an error (${clip(end.error.message.replace(/\s+/g, ' '), 300)})`)
  if (end?.kind === 'max-tokens') return failed('it hit its token limit')
  if (end?.kind === 'blocked') return failed('a hook rejected its input')
  if (end?.kind === 'aborted' || stopReason === 'aborted') {
    return {
      status: 'cancelled',
      reason: end?.kind === 'aborted' && end.reason.kind === 'user' ? STOPPED.user : 'it was interrupted',
    }
  }
  return stopReason === 'completed' ? { status: 'completed' } : failed('it ended without the result asked of it')
}
