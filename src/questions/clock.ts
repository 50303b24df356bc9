/** The one clock of every open question. Its deadline is for a parent that is not trying. */
import type { Runs } from '../children/runs.ts'
import type { Activity } from '../host/activity.ts'
import type { Agent } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { liveParentOf } from '../host/sessions.ts'
import type { Turns } from '../host/turns.ts'
import { type Question, REASONS } from './question.ts'
import type { Questions } from './questions.ts'

/** However hard a parent tries, it has this many deadlines in all. */
const DEADLINES_IN_ALL = 3

/** `excused` is while somebody other than the parent's model is waited for. */
type Pace = 'not trying' | 'trying' | 'excused'

interface Clock {
  pace: Pace
  /** What is left as of `since`: while the parent is not trying, and in all. */
  leftMs: number
  totalMs: number
  since: number
  timer?: NodeJS.Timeout
}

export function keepTime(host: Host, turns: Turns, activity: Activity, runs: Runs, questions: Questions): void {
  const clocks = new Map<Question, Clock>()

  host.changes.onAny((id) => {
    const open = questions.of(id)
    const parent = open.length > 0 && host.ctx.agents.get(id)
    if (!parent) return
    const excused = turns.isStopped(id) || activity.isAsking(parent) || activity.passingUp(parent).length > 0
    const pace = excused ? 'excused' : activity.isRequesting(parent) ? 'trying' : 'not trying'
    for (const question of open) set(question, question.place === 'up' ? 'excused' : pace)
  })

  function set(question: Question, pace: Pace): void {
    if (clocks.get(question)?.pace === pace) return
    const [clock, now] = [clocks.get(question) ?? start(question), Date.now()]
    if (clock.pace !== 'excused') clock.totalMs -= now - clock.since
    if (clock.pace === 'not trying') clock.leftMs -= now - clock.since
    const left = { excused: Infinity, trying: clock.totalMs, 'not trying': Math.min(clock.leftMs, clock.totalMs) }[pace]
    const waitMs = Math.min(left, question.cutoff - now)
    clearTimeout(clock.timer)
    const timer = waitMs < Infinity ? setTimeout(expire, Math.max(0, waitMs), question, waitMs < left) : undefined
    Object.assign(clock, { pace, since: now, timer })
  }

  function start(question: Question): Clock {
    const leftMs = host.config.questionTimeoutSeconds * 1000
    const clock: Clock = { pace: 'excused', leftMs, totalMs: DEADLINES_IN_ALL * leftMs, since: Date.now() }
    clocks.set(question, clock)
    void question.outcome.promise.then(() => clocks.delete(question) && clearTimeout(clock.timer))
    return clock
  }

  function expire(question: Question, atCutoff: boolean): void {
    // A program cannot wait out a Stop, and `No answer` would let that Stop set its child going.
    if (atCutoff && questions.isOpen(question) && isUnderStop(question.child)) runs.stop(question.run, 'above')
    questions.giveUp([question], atCutoff ? REASONS.cutoff : REASONS.deadline)
  }

  function isUnderStop(agent: Agent | undefined): boolean {
    return agent !== undefined && (turns.isStopped(agent.id) || isUnderStop(liveParentOf(host.ctx, agent)))
  }
}
