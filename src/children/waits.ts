/** Every wait of a parent for its children. A wait only looks at the parent's mail: it takes nothing out. */
import type { Activity, OpenCall } from '../host/activity.ts'
import type { Agent, SessionId, ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { ANSWER, CANCEL, CHECK, RUN_CODE, WAIT_AGENT } from '../host/tool-names.ts'
import { formatNote, frameOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Run } from './run.ts'
import type { Runs } from './runs.ts'

/** Calls in one batch start one after another: this long, a wait ignores a question that a sibling call is answering. */
const BATCH_GRACE_MS = 1000

/** What a wait and a status need to know of questions, which are built on top of them. */
export interface OpenQuestions {
  of(parentId: SessionId): { id: string; run: Run; child: Agent; text: string; place: 'parent' | 'side' | 'up' }[]
}

export interface WaitFor {
  /** Without it: until any child finishes or none is running. */
  run?: Run
  seconds?: number
  /** Sit through questions and steered messages. */
  undisturbed?: boolean
}

export interface Waited {
  /** Why the wait ended, unless what it waited for has finished. */
  reason?: string
  /** A later call of the same batch is waiting on that run too. */
  shared?: boolean
}

export type Waits = ReturnType<typeof createWaits>

export function createWaits(host: Host, activity: Activity, mailbox: Mailbox, runs: Runs, questions: OpenQuestions) {
  const waiting = new Set<WaitFor>()
  /** A program cannot read mail, so each thing ends only one of its waits: a loop around a wait must not spin. */
  const seenByProgram = new WeakMap<OpenCall, Set<string>>()

  host.hear('result', (agent, { name }) => name === WAIT_AGENT && mailbox.catchUp(agent))
  // DSH's own wait ends on input alone, and the notice of a child that was stopped is none.
  runs.onEnd(({ id, parentId, stopped }) => {
    const parent = stopped && runs.running(parentId).length === 0 && host.ctx.agents.get(parentId)
    if (parent && activity.openCalls(parent).some(({ name }) => name === WAIT_AGENT))
      mailbox.post(parent, mailbox.noteTo(parent, id, formatNote('No child of yours is running any more.')), 'steer')
  })

  async function wait(parent: Agent, exec: ToolExecution, waitFor: WaitFor): Promise<Waited> {
    const { run, seconds = Infinity, undisturbed } = waitFor
    const program = activity.programOf(exec)
    const seen = (program && seenByProgram.get(program)) ?? new Set<string>()
    const finishedBefore = new Set(runs.of(parent).filter(({ ending }) => ending))
    const [graceEnds, timeout] = [Date.now() + BATCH_GRACE_MS, Date.now() + seconds * 1000]
    const cutoff = activity.cutoffOf(exec)
    const { signal } = exec
    if (program) seenByProgram.set(program, seen)
    waiting.add(waitFor)

    let reason: string | undefined
    while (!(run ? run.ending : anyFinished(parent, finishedBefore))) {
      const now = Date.now()
      const news = undisturbed ? [] : newsFor(parent, now < graceEnds).filter(({ id }) => !seen.has(id))
      for (const { id } of news) seen.add(id)
      if (news[0]) reason = news[0].reason
      else if (now >= timeout) reason = `${seconds} seconds have passed`
      else if (now >= cutoff) reason = "the program's time limit is about to pass"
      else if (signal.aborted || host.closed) reason = 'the subagent channel was unloaded'
      if (reason) break
      await host.changes.next(parent.id, Math.min(timeout, cutoff, now < graceEnds ? graceEnds : Infinity), signal)
    }
    waiting.delete(waitFor)
    signal.throwIfAborted()
    mailbox.catchUp(parent)
    return { reason, shared: run !== undefined && !program && isAwaited(run) }
  }

  function isAwaited(run: Run): boolean {
    return waiting.values().some((waitFor) => waitFor.run === run)
  }

  /** The questions that wait for the parent itself. It would look in vain for any other. */
  function questionsFor(parent: Agent) {
    return questions.of(parent.id).filter(({ place, child }) => place === 'parent' && !activity.waitsOn(parent, child))
  }

  function anyFinished(parent: Agent, before: Set<Run>): boolean {
    const children = runs.of(parent)
    if (children.some((run) => run.ending && !before.has(run))) return true
    // Another call of the same batch may be about to start a child, and the parent cannot go on before it returns anyway.
    const mayStart = activity.openCalls(parent).some(({ name }) => ![CHECK, ANSWER, CANCEL, RUN_CODE].includes(name))
    return !mayStart && children.every(({ ending }) => ending)
  }

  /** What the parent should stop waiting for: a person's or an agent's message, not context that DSH or a hook adds. */
  function newsFor(parent: Agent, grace: boolean): { id: string; reason: string }[] {
    const answers = activity.lastCalls(parent).filter(({ name }) => name === ANSWER)
    const beingAnswered = (id: string) => grace && answers.some((call) => call.arguments.includes(id))
    const asked = questionsFor(parent).filter(({ id }) => !beingAnswered(id))
    const urgent = mailbox.timed(parent).flatMap(([{ message }, when]) => (when === 'now' ? message : []))
    const messages = [...parent.inbox.nextStep, ...urgent].filter((message) => {
      const kind = frameOf(message)?.kind
      return isFromUser(message) || (senderOf(message) && kind !== 'question' && kind !== 'note' && kind !== 'record')
    })
    return [
      ...asked.map(({ id }) => ({ id, reason: 'a child has a question for you' })),
      ...messages.map((message) => ({
        id: message.id,
        reason: `${isFromUser(message) ? 'the user' : 'an agent'} has sent you a message`,
      })),
    ]
  }

  return { wait, isAwaited, questionsFor }
}
