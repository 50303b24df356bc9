/** What becomes of open questions when their parent ends a turn, is stopped or goes away. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { TurnEndReason } from '@deepseek-ai/dsh-session'
import type { Runs } from '../children/runs.ts'
import type { Host } from '../host/host.ts'
import { isFromUser } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ANSWER } from '../host/tool-names.ts'
import { ranToItsEnd, type Turns } from '../host/turns.ts'
import { formatNote } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { REASONS } from './question.ts'
import type { Questions } from './questions.ts'

/** The most questions that a reminder names. */
const NAMED = 10

export function followParents(host: Host, turns: Turns, mailbox: Mailbox, runs: Runs, questions: Questions): void {
  const withParent = (parent: Agent) => questions.at('parent', parent)

  function remind(parent: Agent): void {
    const due = withParent(parent).filter(({ id, reminded }) => !reminded && !mailbox.holdsQuestion(parent, id))
    if (!due[0]) return
    for (const question of due) question.reminded = true
    const named = due.slice(0, NAMED).map(({ id, run }) => `"${runs.nameOf(run)}" on ${id}`)
    if (due.length > NAMED) named.push(`${due.length - NAMED} more`)
    const text = formatNote(`Still paused: ${named.join(', ')}. Call ${ANSWER} before you finish.`)
    void mailbox.post(parent, mailbox.noteTo(parent, due[0].child.id, text), 'now')
  }

  function afterAbort(parent: Agent, gone: boolean): void {
    const open = questions.of(parent.id)
    // The user's next prompt brings them to the parent. Any dialog or side request closes, having nothing left.
    if (!gone && turns.isStopped(parent.id) && !parentIdOf(parent.session.header)) {
      questions.move(open, 'held')
      release(parent)
    } else {
      // No prompt will come for a subagent, and `No answer` would let a Stop set its child going.
      if (!gone && parentIdOf(parent.session.header)) for (const { run } of open) runs.stop(run, 'above')
      questions.giveUp(open, gone ? REASONS.gone : REASONS.stopped)
    }
  }

  function release(parent: Agent): void {
    if (!turns.awaitsUser(parent)) questions.move(questions.at('held', parent), 'parent')
  }

  function afterTurn(parent: Agent, end: TurnEndReason): void {
    if (end.kind === 'aborted') afterAbort(parent, end.reason.kind === 'disposed')
    else if (!ranToItsEnd(end)) {
      // The user may have given the answer, and is there to try again.
      const lost = withParent(parent).filter(({ prompted }) => !prompted || turns.endsWithResult(parent))
      questions.giveUp(lost, `${REASONS.failed}: its turn failed`)
    }
    // A parent that talks to a user may have ended its turn to ask them. Any other has nobody to bring it an answer.
    else if (turns.endsWithResult(parent)) {
      const ignored = withParent(parent).filter(({ reminded }) => reminded)
      questions.giveUp(ignored, `${REASONS.failed}: it ended its turn`)
    }
  }

  host.onLog(({ id }, event) => {
    if (event.type !== 'user/message' || !isFromUser(event.data)) return
    for (const question of questions.of(id)) question.prompted = true
  })
  host.on('agent/inbox/inserted', ({ agent, message }) => {
    // Once DSH has finished with its inbox, and before the step that takes the prompt.
    if (isFromUser(message)) queueMicrotask(() => host.guard(() => release(agent)))
  })
  host.on('agent/turn-stopping', ({ agent }) => remind(agent))
  turns.onEnd(afterTurn)
  host.onLoad(() => host.ctx.agents.list().forEach(release))
  host.on('agent/disposed', ({ agent }) => {
    afterAbort(agent, true)
    const parentId = parentIdOf(agent.session.header)
    const asked = parentId ? questions.of(parentId).filter(({ child }) => child === agent) : []
    questions.giveUp(asked, REASONS.cancelled)
  })
  host.onClose(() => questions.giveUp(questions.all(), REASONS.unloaded))
}
