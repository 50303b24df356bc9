/** A child's status as the check, task, answer and cancel tools return it. */
import { describeProgress } from '../children/run.ts'
import type { ChildStatus } from '../children/statuses.ts'
import { ANSWER, CHECK } from '../host/tool-names.ts'
import { quote } from '../messages/format.ts'
import { optionalString, record, requiredString } from './shared.ts'

export const childStatusSchema = record({
  agentId: requiredString,
  name: requiredString,
  status: { ...requiredString, enum: ['running', 'waiting_for_answer', 'completed', 'failed', 'cancelled'] },
  questions: {
    type: 'array',
    items: record({ id: requiredString, text: optionalString, with: optionalString }),
  },
  steps: { type: 'number' },
  seconds: { type: 'number' },
  lastCall: optionalString,
  reason: optionalString,
  result: optionalString,
  resultFollows: { type: 'boolean' },
  answerFirst: { type: 'array', items: { type: 'string' } },
})

/** The same value, declared in part: in code mode each tool's schema is in every request. */
export const briefStatusSchema = {
  type: 'object',
  additionalProperties: true,
  properties: { agentId: requiredString, status: requiredString, result: optionalString },
} as unknown as typeof childStatusSchema

function describeChild(child: ChildStatus): string {
  const { agentId, name, status, questions = [], reason, result, resultFollows, answerFirst } = child
  const parts = [`${agentId} "${name}": ${status}${describeProgress(child)}${reason ? `, ${reason}` : ''}`]
  for (const { id, text, with: above } of questions) {
    if (above) parts.push(`Question ${id} is with ${above}, whose reply goes straight to the child.`)
    else if (text === undefined) parts.push(`Question ${id} follows.`)
    else parts.push(`Question ${id}, waiting for ${ANSWER}:\n${quote(text)}`)
  }
  if (answerFirst) parts.push(`Answer ${answerFirst.join(', ')} before you wait again: another child is paused on it.`)
  if (resultFollows) parts.push(`Its ${status === 'completed' ? 'result' : 'last output'} follows.`)
  if (result) parts.push(`${status === 'completed' ? 'Result' : 'Partial output'}:\n${quote(result)}`)
  if (result === '') parts.push('It left no text.')
  return parts.join('\n')
}

/** Why a wait ended is said once. */
export function describeChildren(children: ChildStatus[]): string {
  const first = children.find(({ status }) => status === 'running')
  const once = (child: ChildStatus) =>
    child.status === 'running' && child !== first ? { ...child, reason: '' } : child
  return children.map(once).map(describeChild).join('\n') || 'You have no children.'
}

/** With what to do next. */
export function describeTask(task: ChildStatus): string {
  const next =
    task.status === 'running' ? `\nGo on with ${CHECK} (agent_id, wait_seconds) when you need its result.` : ''
  return describeChild(task) + next
}
