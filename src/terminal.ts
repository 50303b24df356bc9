/** Headless DSH prints only the final answer. This writes a line to stderr for each report, question and outcome. */
import { stripVTControlCharacters } from 'node:util'
import type { Run } from './children/run.ts'
import type { Runs } from './children/runs.ts'
import type { UserMessage } from './host/dsh.ts'
import type { Host } from './host/host.ts'
import { isResultNotice, senderOf } from './host/messaging.ts'
import { parentIdOf } from './host/sessions.ts'
import { clip, frameOf, oneLine, textOf } from './messages/format.ts'
import { unnumbered } from './questions/dialog.ts'
import type { Question } from './questions/question.ts'
import type { Questions } from './questions/questions.ts'

const TEXT_LENGTH = 200

export function printToTerminal(host: Host, runs: Runs, questions: Questions): void {
  /** DSH may put a message back in the inbox. */
  const printed = new WeakSet<UserMessage>()

  host.hear('log', ({ id }, event) => {
    const parent = event.type === 'agent/inbox/spliced' && host.headless && host.ctx.agents.get(id)
    for (const message of parent ? event.data.inserted : []) {
      const [frame, senderId] = [frameOf(message), senderOf(message)]
      const text = frame ? frame.kind === 'report' && frame.body : textOf(message.content.slice(1))
      const run = parent && senderId && text && !isResultNotice(message) && runs.find(parent, senderId)
      if (run && !printed.has(message)) print(run, 'reports', text)
      if (run) printed.add(message)
    }
  })
  questions.onOpen((question) => host.headless && host.guard(() => follow(question)))

  async function follow(question: Question): Promise<void> {
    print(question.run, `asks ${question.id}`, question.ask.question)
    const outcome = await question.outcome.promise
    const mark = question.cannotPass ? ', which the parent had wanted to pass up' : ''
    const [what, text] = outcome.status === 'answered' ? ['an', outcome.answer] : ['no', outcome.reason]
    print(question.run, `has ${what} answer to ${question.id}${mark}`, text)
  }

  function print(run: Run, what: string, text: string): void {
    const short = clip(oneLine(stripVTControlCharacters(text.trimStart().slice(0, 10 * TEXT_LENGTH))), TEXT_LENGTH)
    console.error('%s', `subagent #${pathOf(run)} "${unnumbered(run)}" ${what}: ${short}`)
  }

  /** `2.1` is the first child of the second. */
  function pathOf({ parentId, number }: Run): string {
    const parent = host.ctx.agents.get(parentId)
    const grandparent = parent && host.ctx.agents.get(parentIdOf(parent.session.header) ?? parentId)
    const above = grandparent && runs.find(grandparent, parentId)
    return above ? `${pathOf(above)}.${number}` : `${number}`
  }
}
