/** What becomes of open questions when their parent takes a step, ends a turn, is stopped or goes away. */
import type { Runs } from '../children/runs.ts'
import type { Agent, TurnEndReason } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ANSWER } from '../host/tool-names.ts'
import { isUserStop } from '../host/turns.ts'
import { formatNote, someOf } from '../messages/format.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { REASONS } from './question.ts'
import type { Questions } from './questions.ts'
import type { UserWords } from './user-words.ts'

export type ParentTurns = ReturnType<typeof createParentTurns>

export function createParentTurns(host: Host, mailbox: Mailbox, runs: Runs, questions: Questions, user: UserWords) {
  host.hear('close', () => questions.giveUp(questions.all(), REASONS.unloaded))

  function remind(parent: Agent): void {
    const due = questions
      .at('parent', parent)
      .filter(({ id, reminded }) => !reminded && !mailbox.holdsQuestion(parent, id))
    if (!due[0]) return
    for (const question of due) question.reminded = true
    const named = someOf(due.map(({ id, run }) => `"${run.name}" on ${id}`))
    const text = formatNote(`Still paused: ${named}. Call ${ANSWER} before you finish.`)
    mailbox.post(parent, mailbox.noteTo(parent, due[0].child.id, text), 'steer')
  }

  function afterTurn(parent: Agent, end: TurnEndReason): void {
    const open = questions.of(parent.id)
    const isRoot = !parentIdOf(parent.session.header)
    if (end.kind === 'aborted' && end.reason.kind === 'disposed') questions.giveUp(open, REASONS.gone)
    else if (isUserStop(end) && isRoot) {
      // Any dialog or side request closes, having nothing left. The parent reads them again at its next step.
      for (const question of open) question.reminded = false
      questions.move(open, 'parent')
    } else if (end.kind === 'aborted') {
      // No prompt will come for a subagent, and `No answer` would let a Stop set its child going.
      if (!isRoot) for (const { run } of open) runs.stop(run, 'above')
      questions.giveUp(open, REASONS.stopped)
    } else if (host.givesResult(parent) && end.kind !== 'blocked') {
      // A parent that talks to a user may be asking them, or be tried again. Any other has nobody to bring it an answer.
      const lost = questions.at('parent', parent).filter(({ reminded }) => reminded || end.kind === 'error')
      questions.giveUp(lost, `${REASONS.failed}: ${end.kind === 'error' ? 'its turn failed' : 'it ended its turn'}`)
    }
  }

  function unloaded(agent: Agent): void {
    const parentId = parentIdOf(agent.session.header)
    const asked = parentId ? questions.of(parentId).filter(({ child }) => child === agent) : []
    questions.giveUp(questions.of(agent.id), REASONS.gone)
    questions.giveUp(asked, REASONS.cancelled)
  }

  return { beforeStep: user.show, remind, afterTurn, unloaded }
}
