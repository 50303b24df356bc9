/** The owner of each child's run: it starts one, names it, stops it and ends it, each on the parent's record. */
import type { Activity } from '../host/activity.ts'
import type { Agent, ContentBlock, SessionId, TurnEndReason } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { pending } from '../host/inbox.ts'
import { labelsOf, withDshName } from '../host/labels.ts'
import { resolveId } from '../host/messaging.ts'
import { parentIdOf, save } from '../host/sessions.ts'
import { isUserStop, ranToItsEnd, type Turns } from '../host/turns.ts'
import { requireParentId } from '../messages/adjacency.ts'
import { clip, type Fact, oneLine, textOf, toName } from '../messages/format.ts'
import { excerpt, isBlank } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { CUT_OFF } from '../messages/stored.ts'
import { remember } from '../remember.ts'
import { Family, FINISHED_KEPT } from './family.ts'
import { type Ending, endingOf, type Identity, type Progress, type Run, STOPPED, type Task } from './run.ts'

/** Of a task's result. The parent's log has it a second time, for the chat and for a status after a restart. */
const RECORDED_BYTES = 4000
const CALL_LENGTH = 100

export type Runs = ReturnType<typeof createRuns>

export function createRuns(host: Host, turns: Turns, activity: Activity, mailbox: Mailbox) {
  /** Not kept with the parent, which DSH may unload and resume while its children run. */
  const loaded = new Map<SessionId, Run>()
  const endedUnseen = new Map<SessionId, Run>()
  const families = new WeakMap<Agent, Family>()
  const tasks = new WeakMap<Agent, Task>()
  const listeners: ((run: Run) => void)[] = []

  host.on('subagent/start', ({ id }) => started(host.ctx.agents.get(id)))
  host.on('subagent/end', ({ id, stopReason, lastAssistantMessage = [] }) =>
    unloaded(loaded.get(id), stopReason, lastAssistantMessage),
  )
  // A workflow keeps its labels to itself, and tells them only once the child runs.
  host.on('workflow/agent-start', (_run, { childId, label }) => relabel(loaded.get(childId), label))
  host.hear('agent', (agent) => {
    // A reload misses the children that end and start during it.
    for (const run of running(agent.id)) if (host.ctx.agents.get(run.id) !== run.child) unloaded(run)
    if (agent.status === 'running' && !loaded.has(agent.id)) started(agent)
    familyOf(agent)
  })
  host.hear('log', ({ id }, event) => {
    const run = loaded.get(id)
    if (event.type === 'subagent/descriptor' && !run?.task) relabel(run, event.data.label)
    // A child that is still loaded can be set going again.
    if (event.type === 'turn/start' && (run?.stopped || run?.ending)) started(run.child)
  })

  function started(child: Agent | undefined): void {
    if (child && parentIdOf(child.session.header)) begin(child)
  }

  function begin(child: Agent): Run {
    const [{ label, brief, resumable }, task] = [labelsOf(child), tasks.get(child)]
    const name = toName(withDshName(host.ctx, child, task?.label ?? (label || brief)))
    const mode = task ? (task.controller ? 'sync' : 'async') : resumable ? 'background' : 'foreground'
    const run: Run = {
      id: child.id,
      parentId: requireParentId(child),
      child,
      task,
      name,
      number: 0,
      mode,
      since: Date.now(),
    }
    const parent = host.ctx.agents.get(run.parentId)
    const known = parent && familyOf(parent).known.get(child.id)
    loaded.set(child.id, run)
    enrol(run, { ...run, name: known?.name ?? name, type: task?.type })
    return run
  }

  /** A label that comes late is that of a child whose parent waits for it. */
  function relabel(run: Run | undefined, label = ''): void {
    const name = run?.child && label.trim() && !run.stopped && toName(withDshName(host.ctx, run.child, label))
    const isSame = run?.mode === 'foreground' && [name, `${name} #${run.number}`].includes(run.name)
    if (name && !isSame) enrol(run, { ...run, name, mode: 'foreground' })
  }

  function enrol(run: Run, identity: Identity): void {
    const parent = host.ctx.agents.get(run.parentId)
    if (!parent) return
    const { name, number, mode, type } = Object.assign(run, familyOf(parent).enrol(run.id, identity))
    record(run, 'record', { kind: 'started', name, number, mode, type })
  }

  function record(run: Run, as: 'note' | 'record', fact: Fact): void {
    const parent = host.ctx.agents.get(run.parentId)
    if (parent && !turns.isFinished(parent)) host.guard(() => mailbox.log(parent, run.id, as, fact))
  }

  /** Stops a run and every run below it. Our own mail for the child is in its log, and is read if it is ever resumed. */
  function stop(run: Run, by: keyof typeof STOPPED): void {
    if (run.ending || !run.child) return
    noteStop(run, by)
    turns.markStopped(run.child)
    for (const own of running(run.id)) stop(own, 'above')
    run.child.cancel({ kind: by === 'user' ? 'user' : 'parent' })
  }

  /** On the record at once, however long the child takes to stop, so that DSH's notice of it wakes nobody. */
  function noteStop(run: Run, by: keyof typeof STOPPED): void {
    if (run.stopped) return
    run.stopped = by
    record(run, 'record', { kind: 'ended', name: run.name, status: 'cancelled', reason: STOPPED[by] })
    if (by === 'user') record(run, 'note', { kind: 'stopped', name: run.name })
  }

  /** The user can also stop a child in its own chat. */
  function afterTurn(agent: Agent, end: TurnEndReason): void {
    const run = loaded.get(agent.id)
    if (run && isUserStop(end) && turns.lastEnd(agent)) noteStop(run, 'user')
  }

  /** A child that is interrupted or fails with DSH's own messages in its inbox stays loaded, and DSH reports no end. */
  function afterIdle(agent: Agent): void {
    const [run, end] = [loaded.get(agent.id), turns.lastEnd(agent)]
    if (run && end && !ranToItsEnd(end) && agent.status === 'idle' && pending(agent).length > 0) finish(run, agent)
  }

  function unloaded(run: Run | undefined, stopReason?: string, lastWords?: readonly ContentBlock[]): void {
    if (!run?.child) return
    const [child, parent] = [run.child, host.ctx.agents.get(run.parentId)]
    loaded.delete(run.id)
    run.child = undefined
    if (parent) familyOf(parent).finish(run)
    else remember(endedUnseen, run.id, run, FINISHED_KEPT)
    finish(run, child, stopReason, lastWords)
  }

  function finish(run: Run, child: Agent, stopReason?: string, reply?: readonly ContentBlock[]): void {
    if (run.ending) return
    const ending: Ending = run.stopped
      ? { status: 'cancelled', reason: STOPPED[run.stopped] }
      : endingOf(turns.lastEnd(child), activity.hitTokenLimit(child), stopReason)
    const { maxSteps = Infinity } = run.task ?? {}
    if (activity.steps(child) > maxSteps && (!ending.reason || turns.lastEnd(child)?.kind === 'blocked'))
      ending.reason = `it reached its limit of ${maxSteps} step${maxSteps > 1 ? 's' : ''}`
    const words = ending.status === 'completed' ? (reply ?? activity.lastReply(child)) : activity.lastWords(child)
    run.ending = { ...ending, result: isBlank(textOf(words)) ? '' : textOf(words) }
    if (!run.stopped) recordEnd(run, run.ending, 'record')
    for (const listener of listeners) listener(run)
    host.changes.announce(run.parentId)
  }

  function recordEnd(run: Run, { result, ...ending }: Ending, as: 'note' | 'record'): void {
    const kept = run.type && result && excerpt(result, RECORDED_BYTES, `(The whole text is in session ${run.id}.)`)
    record(run, as, { kind: 'ended', name: run.name, ...ending, result: kept })
    if (run.mode !== 'foreground') void save(host.ctx, host.ctx.agents.get(run.parentId))
  }

  /** Reads a parent's log when it is loaded, and adds to it what has become of its children since. */
  function familyOf(parent: Agent): Family {
    const family = families.get(parent) ?? new Family(parent.session)
    if (families.has(parent)) return family
    families.set(parent, family)
    for (const run of running(parent.id))
      if (!family.unended.delete(run.id)) enrol(run, { ...run, ...family.known.get(run.id) })
    for (const run of family.unended.values().filter(({ id }) => !host.ctx.agents.get(id))) {
      const seen = endedUnseen.get(run.id)?.ending
      run.ending = seen ?? { status: 'cancelled', reason: `it was cut off when ${CUT_OFF}` }
      family.finish(run)
      // DSH itself tells a parent of a call that was cut off.
      recordEnd(run, run.ending, seen || run.mode === 'foreground' ? 'record' : 'note')
    }
    family.unended.clear()
    return family
  }

  /** Runs that have not ended: one parent's, or all. */
  function running(parentId?: SessionId): Run[] {
    return [...loaded.values()].filter((run) => !run.ending && (!parentId || run.parentId === parentId))
  }

  /** The runs that have not ended among an agent's children, and theirs, also below one that has. */
  function below(parentId: SessionId): Run[] {
    return [...loaded.values()]
      .filter((run) => run.parentId === parentId)
      .flatMap((run) => [...(run.ending ? [] : [run]), ...below(run.id)])
  }

  /** In the order of their numbers. */
  function childrenOf(parent: Agent): Run[] {
    const finished = [...familyOf(parent).finished.values()].filter(({ id }) => !loaded.has(id))
    const others = [...loaded.values()].filter(({ parentId }) => parentId === parent.id)
    return [...finished, ...others].sort((a, b) => a.number - b.number)
  }

  /** The id behind what was typed: an id, a child's name, or DSH's name for any agent. */
  async function resolve(caller: Agent, typed: string, signal: AbortSignal): Promise<SessionId> {
    const bare = typed.trim().replace(/^"(.*)"$/, '$1')
    return familyOf(caller).idOf(bare) ?? resolveId(host.ctx, caller, bare, signal)
  }

  /** How far a child that is at work has got. */
  function progressOf({ child, since, ending }: Run): Progress | undefined {
    if (!child || !since || ending) return undefined
    const call = activity.lastCalls(child).at(-1)
    const lastCall = call && clip(oneLine(`${call.name} ${call.arguments.slice(0, 10 * CALL_LENGTH)}`), CALL_LENGTH)
    return {
      steps: activity.steps(child),
      seconds: Math.round((Date.now() - since) / 1000),
      ...(lastCall && { lastCall }),
    }
  }

  return {
    ...{ resolve, progressOf, stop, afterTurn, afterIdle, familyOf, running, below, of: childrenOf },
    onEnd: (listener: (run: Run) => void) => void listeners.push(listener),
    /** For a child that is being created. */
    assign: (child: Agent, task: Task) => void tasks.set(child, task),
    isTask: (agent: Agent) => tasks.has(agent),
    /** Throws for an agent that is no child. */
    runOf: (child: Agent) => loaded.get(child.id) ?? begin(child),
    find(parent: Agent, id: SessionId): Run | undefined {
      const run = loaded.get(id) ?? familyOf(parent).finished.get(id)
      return run?.parentId === parent.id ? run : undefined
    },
  }
}
