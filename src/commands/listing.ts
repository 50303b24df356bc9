/** What `/subagents` alone shows. DSH folds a result to its first line, so that is a summary. */
import { factsIn } from '../children/family.ts'
import { describeProgress, type Run } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import type { Agent } from '../host/dsh.ts'
import { ownEvents } from '../host/sessions.ts'
import { clip } from '../messages/format.ts'
import { numbered } from '../questions/dialog.ts'
import type { Questions } from '../questions/questions.ts'

const QUESTION_LENGTH = 200

export const count = (number: number, noun: string) =>
  `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`

export function listing(parent: Agent, runs: Runs, questions: Questions): string {
  const open = questions.of(parent.id)
  const rank = (run: Run) => (run.ending ? 2 : open.some((question) => question.run === run) ? 0 : 1)
  const children = runs.of(parent).sort((a, b) => rank(a) - rank(b))
  const rows = children.flatMap((run) => {
    const asked = open.filter((question) => question.run === run)
    const status =
      run.ending?.status ?? (run.stopped ? 'stopping' : asked.length > 0 ? 'waiting for an answer' : 'running')
    const lines = asked.map(({ id, ask, place }) => {
      const question = clip(ask.question.replace(/\s+/g, ' '), QUESTION_LENGTH)
      return `   ${id}${parent.status === 'idle' ? ' (waits for you)' : place === 'up' ? ' (passed up)' : ''}: ${question}`
    })
    return [
      `${numbered(run, parent)}: ${status}${status === 'running' ? describeProgress(runs.progressOf(run)) : ''}`,
      ...lines,
    ]
  })

  const sides = factsIn(ownEvents(parent.session)).flatMap(([, fact]) => (fact.kind === 'side-request' ? fact : []))
  const sum = (key: 'tokens' | 'cached') => sides.reduce((total, side) => total + side[key], 0)
  const summary = `${count(children.length, 'subagent')}, ${runs.running(parent.id).length} running, ${count(open.length, 'open question')}`
  return [
    children.length > 0 ? summary : 'No subagents yet.',
    ...rows,
    `${count(sides.length, 'side request')} so far, ${count(sum('tokens'), 'token')} (${sum('cached').toLocaleString('en')} cached).`,
  ].join('\n')
}
