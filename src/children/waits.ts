/** Every wait of a parent for its children. A wait only looks at the parent's mail: it takes nothing out. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Activity, OpenCall } from '../host/activity.ts'
import type { Changes } from '../host/changes.ts'
import type { Host } from '../host/host.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { ANSWER, CANCEL, CHECK, RUN_CODE } from '../host/tool-names.ts'
import type { Turns } from '../host/turns.ts'
import { frameOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Run, Runs } from './runs.ts'

/** Calls in one batch start one after another: this long, a wait ignores a question that a sibling call is answering. */
const BATCH_GRACE_MS = 1000

/** What a wait and a status need to know of questions, which are built on top of them. */
export interface OpenQuestions {
  of(
    parentId: SessionId,
  ): { id: string; run: Run; child: Agent; text: string; place: 'parent' | 'side' | 'up' | 'held' }[]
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

export function createWaits(
  host: Host,
  changes: Changes,
  turns: Turns,
  activity: Activity,
  mailbox: Mailbox,
  runs: Runs,
  questions: OpenQuestions,
) {
  const waiting = new Set<WaitFor>()
  const closed = new AbortController()
  /** A program cannot read mail, so each thing ends only one of its waits: a loop around a wait must not spin. */
  const seenByProgram = new WeakMap<OpenCall, Set<string>>()

  host.onClose(() => closed.abort())

  async function wait(parent: Agent, exec: ToolExecution, waitFor: WaitFor): Promise<Waited> {
    const { run, seconds = Infinity, undisturbed } = waitFor
    const program = activity.programOf(exec)
    const seen = (program && seenByProgram.get(program)) ?? new Set<string>()
    const finishedBefore = new Set(runs.of(parent).filter(({ ending }) => ending))
    const [graceEnds, timeout] = [Date.now() + BATCH_GRACE_MS, Date.now() + seconds * 1000]
    const cutoff = activity.cutoffOf(exec)
    const signal = AbortSignal.any([exec.signal, closed.signal])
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
      else if (signal.aborted) reason = 'the subagent channel was unloaded'
      if (reason) break
      await changes.next(parent.id, Math.min(timeout, cutoff, now < graceEnds ? graceEnds : Infinity), signal)
    }
    waiting.delete(waitFor)
    exec.signal.throwIfAborted()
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
    const answers = turns.lastCalls(parent).filter(({ name }) => name === ANSWER)
    const beingAnswered = (id: string) => grace && answers.some((call) => call.arguments.includes(id))
    const asked = questionsFor(parent).filter(({ id }) => !beingAnswered(id))
    const held = questions.of(parent.id).filter(({ place }) => place === 'held')
    const urgent = [...mailbox.of(parent).letters.values()].filter(({ urgency }) => urgency === 'now')
    const messages = [...parent.inbox.nextStep, ...urgent.map(({ message }) => message)].filter((message) => {
      const kind = frameOf(message)?.kind
      return isFromUser(message) || (senderOf(message) && kind !== 'question' && kind !== 'note' && kind !== 'record')
    })
    return [
      ...asked.map(({ id }) => ({ id, reason: 'a child has a question for you' })),
      ...held.map(({ id }) => ({ id, reason: "a child is paused until the user's next prompt" })),
      ...messages.map((message) => ({
        id: message.id,
        reason: `${isFromUser(message) ? 'the user' : 'an agent'} has sent you a message`,
      })),
    ]
  }

  return { wait, isAwaited, questionsFor }
}
