/** Who is whose child, and who may talk to whom. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type { SessionHeader, SessionId } from '@deepseek-ai/dsh-session'
import { findHeader } from '../host/sessions.ts'

/** A session that the user forked has a `parentSession` too, but no `origin`. */
export function parentIdOf({ id, origin, parentSession }: SessionHeader): SessionId | undefined {
  return origin === 'subagent' && parentSession !== id ? parentSession : undefined
}

export function liveParentOf(ctx: Context, child: Agent): Agent | undefined {
  const parentId = parentIdOf(child.session.header)
  return parentId && ctx.agents.get(parentId)
}

export function requireParentId(caller: Agent): SessionId {
  const parentId = parentIdOf(caller.session.header)
  if (parentId !== undefined) return parentId
  throw new HarnessError(
    'You are not a delegated child, so you have no parent agent. Address the user instead.',
    'NO_PARENT',
  )
}

/** Which way a message to `targetId` travels. Strangers and unknown ids are refused alike. */
export async function directionOf(ctx: Context, caller: Agent, targetId: SessionId): Promise<'up' | 'down'> {
  const parentId = parentIdOf(caller.session.header)
  if (targetId === parentId) return 'up'
  const target = await findHeader(ctx, targetId)
  if (target && parentIdOf(target) === caller.id) return 'down'
  const problem = targetId === caller.id ? 'is your own id' : 'is not your direct parent or child'
  const upwards = parentId === undefined ? '' : `, or your parent's (${parentId})`
  throw new HarnessError(
    `"${targetId}" ${problem}, so nothing was sent. Use the id of a child you started${upwards}; they can pass a message on.`,
    'NOT_ADJACENT',
  )
}
