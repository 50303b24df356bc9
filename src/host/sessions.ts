/** Reading, saving and recovering sessions on every DSH release line. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session, SessionEvent, SessionHeader, SessionId } from '@deepseek-ai/dsh-session'
import { optional } from './optional.ts'

/** Whether the root agent's last reply is printed as the answer of a command. */
export function isHeadless(ctx: Context): boolean {
  return optional(ctx, 'headlessStartup') !== undefined
}

/** DSH 0.1 has the first two of these, and DSH 0.2 the last two. */
type Log = Session & {
  header: { seedLength?: number }
  events?: readonly SessionEvent[]
  snapshotEvents?(from?: number, to?: number): readonly SessionEvent[]
  inheritedEventCount?: number
}

/** The session's events without those it inherited as a fork. This copies the log: call it per agent, not per message. */
export function ownEvents(session: Log): readonly SessionEvent[] {
  const start = session.inheritedEventCount ?? session.header.seedLength ?? 0
  return session.snapshotEvents?.(start) ?? (session.events as readonly SessionEvent[]).slice(start)
}

/** The inherited events that shape a fork's inbox: on 0.2 a fork starts with whatever its source had pending. */
export function inheritedInboxEvents(session: Log): readonly SessionEvent[] {
  return session.snapshotEvents?.(0, session.inheritedEventCount) ?? []
}

/** The header of a live or stored session. */
export async function findHeader(ctx: Context, id: SessionId): Promise<SessionHeader | undefined> {
  const live = ctx.agents.get(id)
  if (live) return live.session.header
  const store = optional(ctx, 'sessionPersistence')
  try {
    return store?.stat ? (await store.stat(id))?.header : (await store?.inspect(id))?.meta
  } catch {
    return undefined
  }
}

/** Loads a stored root agent, where the profile can. Throws with DSH's reason if loading fails. */
export async function loadAgent(ctx: Context, id: SessionId): Promise<void> {
  const controller = optional(ctx, 'sessionController')
  if (!controller) return void (await optional(ctx, 'typert')?.lookups.get('agent')?.resolve(id))
  const found = await controller.resolveAgent(id)
  if ('error' in found) throw new Error(found.error.message)
}

const flushesToCome = new WeakMap<Agent, Promise<boolean>>()

/** Whether everything in the agent's log, its inbox included, is now on disk. Calls in the same tick share one flush. */
export async function save(ctx: Context, agent: Agent | undefined): Promise<boolean> {
  if (!agent) return false
  const flush = () => {
    flushesToCome.delete(agent)
    return ctx.sessions.flush(agent.session)
  }
  const saved =
    flushesToCome.get(agent) ??
    Promise.resolve()
      .then(flush)
      .catch(() => false)
  flushesToCome.set(agent, saved)
  return saved
}

/** A session that the user forked has a `parentSession` too, but no `origin`. */
export function parentIdOf({ id, origin, parentSession }: SessionHeader): SessionId | undefined {
  return origin === 'subagent' && parentSession !== id ? parentSession : undefined
}

export function liveParentOf(ctx: Context, child: Agent): Agent | undefined {
  const parentId = parentIdOf(child.session.header)
  return parentId && ctx.agents.get(parentId)
}
