/** Each parent's direct children, and how the latest run of each one ended. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import { nameOf } from '../host/messaging.ts'
import { parentIdOf } from '../messages/adjacency.ts'
import { textOf } from '../messages/format.ts'
import type { Turns } from '../messages/turns.ts'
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

const ENDINGS: Record<string, Omit<Ending, 'result'>> = {
  completed: { status: 'completed' },
  aborted: { status: 'cancelled' },
  'max-tokens': { status: 'failed', reason: 'it hit its token limit' },
  refusal: { status: 'failed', reason: 'it declined the task' },
}

export class Roster {
  /** Not kept with the parent, which DSH may unload and resume while its children run. */
  readonly #running = new Map<SessionId, { run: Run; child: Agent }>()
  readonly #finished = new WeakMap<Agent, Map<SessionId, Run>>()

  constructor(ctx: Context, turns: Turns) {
    const start = (child: Agent | undefined) => {
      const parentId = child && parentIdOf(child.session.header)
      if (parentId) this.#running.set(child.id, { child, run: { id: child.id, parentId, name: nameOf(ctx, child) } })
    }
    for (const agent of ctx.agents.list()) start(agent)
    ctx.on('subagent/start', ({ id }) => start(ctx.agents.get(id)))
    ctx.on('subagent/end', ({ id, stopReason, lastAssistantMessage = [] }) => {
      const running = this.#running.get(id)
      if (!running) return
      const { run, child } = running
      this.#running.delete(id)
      // DSH takes `stopReason` from the log, which can lack the end of an aborted turn.
      const ending = ENDINGS[turns.isAborted(child) ? 'aborted' : stopReason] ?? {
        status: 'failed',
        reason: 'it ran into an error',
      }
      run.ending = { ...ending, result: textOf(lastAssistantMessage) }
      const parent = ctx.agents.get(run.parentId)
      if (!parent) return
      const finished = this.#finished.get(parent) ?? new Map()
      remember(finished, id, run, FINISHED_KEPT)
      this.#finished.set(parent, finished)
    })
  }

  /** Finished children first, oldest first. */
  of(parent: Agent): Run[] {
    const finished =
      this.#finished
        .get(parent)
        ?.values()
        .filter(({ id }) => !this.#running.has(id)) ?? []
    const running = this.#running.values().map(({ run }) => run)
    return [...finished, ...running.filter(({ parentId }) => parentId === parent.id)]
  }

  find(parent: Agent, id: string): Run | undefined {
    return this.of(parent).find((run) => run.id === id)
  }
}
