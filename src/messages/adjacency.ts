/** Who is whose child, and who may talk to whom. */
import { type Agent, type Context, HarnessError, type SessionId } from '../host/dsh.ts'
import { findHeader, parentIdOf } from '../host/sessions.ts'
import { SEND_MESSAGE } from '../host/tool-names.ts'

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
  const way = parentId
    ? `To reach another agent, ask your parent to pass it on: call ${SEND_MESSAGE} with agent_id "parent".`
    : 'Use the id of a child you started; it can pass a message on.'
  throw new HarnessError(`"${targetId}" ${problem}, so nothing was sent. ${way}`, 'NOT_ADJACENT')
}
