/** A message from above comes before a child's next write: the calls that it may have outdated are not run. */
import type { Activity } from '../host/activity.ts'
import { toolOf } from '../host/calls.ts'
import { type Agent, HarnessError, type ToolExecution, type UserMessage } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { isFromUser, senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { OWN_TOOLS, STARTING_TOOLS, TASK } from '../host/tool-names.ts'
import { frameOf } from './format.ts'
import type { Mailbox } from './mailbox.ts'

const startsAgent = ({ name }: ToolExecution) => name === TASK || STARTING_TOOLS.includes(name)
const isOwnAndHarmless = (exec: ToolExecution) => OWN_TOOLS.includes(exec.name) && !startsAgent(exec)

export function holdCallsForMessages(host: Host, activity: Activity, mailbox: Mailbox): void {
  /** A message holds back the calls of one reply only, so that one which does not fit the window cannot stall a child. */
  const heldReplies = new WeakMap<UserMessage, object>()

  // Not a guard: DSH asks those before it saves the session and asks for approval, and a message can come meanwhile.
  host.around('tools/execute', (exec, next) => {
    const { agent, parent: program } = exec
    if (!agent || program || isOwnAndHarmless(exec)) return next()
    const redirects = redirectsOf(agent)
    const [message] = redirects
    if (!message || isMarkedHarmless(exec)) return next()
    for (const waiting of redirects) heldReplies.set(waiting, activity.lastReply(agent))
    const sender = isFromUser(message) ? 'the user' : 'your parent'
    throw new HarnessError(
      `Not run: ${sender} has sent you a message, which follows. Read it, and call again if this still applies.`,
      'MESSAGE_WAITING',
    )
  })

  /** DSH marks no tool that writes as safe to run side by side, but it does those that start an agent, which may write. */
  function isMarkedHarmless(exec: ToolExecution): boolean {
    return !startsAgent(exec) && toolOf(host.ctx, exec)?.isConcurrencySafe?.(exec.arguments) === true
  }

  function redirectsOf(agent: Agent): UserMessage[] {
    const parentId = parentIdOf(agent.session.header)
    if (!parentId) return []
    const reply = activity.lastReply(agent)
    const isFromAbove = (message: UserMessage) =>
      isFromUser(message) || (senderOf(message) === parentId && (frameOf(message)?.kind ?? 'message') === 'message')
    return [
      ...Array.from(mailbox.of(agent).letters.values(), ({ message }) => message),
      ...agent.inbox.nextStep,
    ].filter((message) => isFromAbove(message) && (heldReplies.get(message) ?? reply) === reply)
  }
}
