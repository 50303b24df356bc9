/** Each parent's direct children, and how the latest run of each one ended. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import { nameOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ranToItsEnd, type Turns } from '../host/turns.ts'
import { textOf } from '../messages/format.ts'
import { remember } from '../remember.ts'

export const FINISHED_KEPT = 100

export interface Ending {
  status: 'completed' | 'failed' | 'cancelled'
  reason?: string
  /** The conclusion or, unless completed, whatever it had said. */
  result: string
}

export interface Run {
  readonly id: SessionId
  readonly parentId: SessionId
  readonly name?: string
  ending?: Ending
  /** A sync task that ended with no wait open: its result went to the parent as its last report. */
  resultSent?: boolean
}

/** By a run's stop reason or a turn's end. Anything else is an error. */
const ENDINGS: Record<string, Omit<Ending, 'result'>> = {
  completed: { status: 'completed' },
  aborted: { status: 'cancelled' },
  'max-tokens': { status: 'failed', reason: 'it hit its token limit' },
  refusal: { status: 'failed', reason: 'it declined the task' },
}

export class Roster {
  /** Not kept with the parent, which DSH may unload and resume while its children run. */
  readonly #loaded = new Map<SessionId, { run: Run; child: Agent }>()
  readonly #finished = new WeakMap<Agent, Map<SessionId, Run>>()
  readonly #listeners: ((run: Run) => void)[] = []

  constructor(ctx: Context, turns: Turns) {
    const start = (child: Agent | undefined) => {
      const parentId = child && parentIdOf(child.session.header)
      if (parentId) this.#loaded.set(child.id, { child, run: { id: child.id, parentId, name: nameOf(ctx, child) } })
    }
    for (const agent of ctx.agents.list()) start(agent)
    ctx.on('subagent/start', ({ id }) => start(ctx.agents.get(id)))

    ctx.on('subagent/end', ({ id, stopReason, lastAssistantMessage = [] }) => {
      const { run, child } = this.#loaded.get(id) ?? {}
      if (!run || !child) return
      this.#loaded.delete(id)
      const parent = ctx.agents.get(run.parentId)
      if (parent) {
        const finished = this.#finished.get(parent) ?? new Map()
        remember(finished, id, run, FINISHED_KEPT)
        this.#finished.set(parent, finished)
      }
      // DSH takes `stopReason` from the log, which can lack the end of an aborted turn.
      this.#end(run, turns.lastEnd(child)?.kind === 'aborted' ? 'aborted' : stopReason, lastAssistantMessage)
    })

    // A child that is interrupted or fails with mail in its inbox stays loaded, and DSH reports no end.
    ctx.on('agent/status', ({ agent, status }) => {
      const run = this.#loaded.get(agent.id)?.run
      const end = run && turns.lastEnd(agent)
      if (run && status === 'running') run.ending = undefined
      else if (end && !ranToItsEnd(end) && agent.inbox.hasPending) this.#end(run, end.kind, turns.lastReply(agent))
    })
  }

  onEnd(listener: (run: Run) => void): void {
    this.#listeners.push(listener)
  }

  /** Finished children first, oldest first. */
  of(parent: Agent): Run[] {
    const finished = [...(this.#finished.get(parent)?.values() ?? [])].filter(({ id }) => !this.#loaded.has(id))
    const loaded = Array.from(this.#loaded.values(), ({ run }) => run)
    return [...finished, ...loaded.filter(({ parentId }) => parentId === parent.id)]
  }

  find(parent: Agent, id: string): Run | undefined {
    return this.of(parent).find((run) => run.id === id)
  }

  #end(run: Run, cause: string, lastWords: readonly ContentBlock[]): void {
    const ending = ENDINGS[cause] ?? { status: 'failed', reason: 'it ran into an error' }
    run.ending = { ...ending, result: textOf(lastWords) }
    for (const listener of this.#listeners) listener(run)
  }
}
