/** The one record of a child's run, and the ways it can end. `runs.ts` owns it. */
import type { Agent, MessageId, SessionId, TurnEndReason } from '../host/dsh.ts'
import { isUserStop } from '../host/turns.ts'
import { clip, type Fact, INTERRUPTED, type Status } from '../messages/format.ts'

/** Why a run was cancelled, as its parent reads it. */
export const STOPPED = {
  user: 'the user stopped it',
  parent: 'you stopped it',
  above: 'it was stopped with you',
  ancestor: 'an agent above you stopped it',
}

export interface Ending {
  status: Status
  reason?: string
  /** The conclusion or, unless completed, whatever it had said. After a restart only a task's is known. */
  result?: string
}

/** What the parent's log says of a child. Its number and name are its own for the life of the session. */
export type Identity = Omit<Extract<Fact, { kind: 'started' }>, 'kind'>

export interface Task {
  type: string
  label: string
  /** In place of the config's. */
  maxQuestions: number
  maxSteps?: number
  /** A sync task lives until this aborts. */
  controller?: AbortController
}

/** A child from its start or resume until it finishes. */
export interface Run extends Identity {
  readonly id: SessionId
  readonly parentId: SessionId
  readonly task?: Task
  /** When it began, if that was in this process. */
  readonly since?: number
  /** While it is loaded. */
  child?: Agent
  stopped?: keyof typeof STOPPED
  ending?: Ending
  /** `questions/asking.ts` keeps this. `declined` is what the user would not answer. */
  budget?: { used: number; declined: Set<string> }
  /** `tasks/endings.ts` keeps these: the report that carries a task's result, and whether its parent was told to wait. */
  resultIn?: MessageId | 'a report to come'
  reminded?: true
}

export interface Progress {
  steps: number
  seconds: number
  lastCall?: string
}

export const describeProgress = ({ steps, seconds, lastCall }: Partial<Progress> = {}) =>
  steps ? ` (step ${steps}, ${seconds} s${lastCall ? `, last call: ${lastCall}` : ''})` : ''

/** From the end of the last turn, which says more than DSH's `stopReason` and is known when the log lacks it. */
export function endingOf(end: TurnEndReason | undefined, hitTokenLimit: boolean, stopReason = 'completed'): Ending {
  const failed = (reason: string) => ({ status: 'failed' as const, reason })
  if (end?.kind === 'error')
    return failed(`it ran into an error (${clip(end.error.message.replace(/\s+/g, ' '), 300)})`)
  if (end?.kind === 'max-tokens') return hitTokenLimit ? failed('it hit its token limit') : { status: 'completed' }
  if (end?.kind === 'blocked') return failed('a hook rejected its input')
  if (end?.kind === 'aborted' || stopReason === 'aborted')
    return { status: 'cancelled', reason: isUserStop(end) ? STOPPED.user : INTERRUPTED }
  return stopReason === 'completed' ? { status: 'completed' } : failed('it ended without the result asked of it')
}

/** By its id, its name, or DSH's name, with which that opens. */
export const isCalled = ({ id, name }: Run, typed: string) =>
  id === typed || name === typed || (name.startsWith(`${typed}: `) && /^[\w/-]+$/.test(typed))

/** Why a child takes no message, if it does not. A sync task runs once, although the later DSH lines could resume it. */
export function whyUnreachable({ name, mode, stopped, ending }: Run): string | undefined {
  if (stopped && !ending) return `Nothing was sent: "${name}" is stopping, and one of its calls has not returned yet.`
  if (mode !== 'sync') return undefined
  const now = ending ? 'has finished' : 'takes no messages. Answer any question it has open, or wait for its result'
  return `Nothing was sent: the sync task "${name}" ${now}. For work that continues, start an async task.`
}
