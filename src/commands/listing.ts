/** What `/subagents` alone shows. DSH folds a result to its first line, so that is a summary. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Runs } from '../children/runs.ts'
import { ownEvents } from '../host/sessions.ts'
import { clip, factOf } from '../messages/format.ts'
import type { Questions } from '../questions/questions.ts'

const QUESTION_LENGTH = 200
const PLACES = { parent: '', side: '', up: ' (passed up)', held: ' (waits for your next prompt)' }

const count = (number: number, noun: string) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`

export function listing(parent: Agent, runs: Runs, questions: Questions): string {
  const [children, open] = [runs.of(parent), questions.of(parent.id)]
  const rows = children.flatMap((run) => {
    const asked = open.filter((question) => question.run === run)
    const status =
      run.ending?.status ?? (run.stopped ? 'stopping' : asked.length > 0 ? 'waiting for an answer' : 'running')
    const lines = asked.map(({ id, ask, place }) => {
      const question = clip(ask.question.replace(/\s+/g, ' '), QUESTION_LENGTH)
      return `   ${id}${PLACES[place]}: ${question}`
    })
    return [`${run.number}. ${runs.nameOf(run)}: ${status}`, ...lines]
  })

  const sides = ownEvents(parent.session)
    .flatMap((event) => (event.type === 'agent/inbox/spliced' ? event.data.inserted.map(factOf) : []))
    .filter((fact) => fact?.kind === 'side-request')
  const sum = (key: 'tokens' | 'cached') => sides.reduce((total, side) => total + side[key], 0)
  const summary = `${count(children.length, 'subagent')}, ${runs.running(parent.id).length} running, ${count(open.length, 'open question')}`
  return [
    children.length > 0 ? summary : 'No subagents since this session was loaded.',
    ...rows,
    `${count(sides.length, 'side request')} so far, ${count(sum('tokens'), 'token')} (${sum('cached').toLocaleString('en')} cached).`,
  ].join('\n')
}
