/** A child's status as the check, task and answer tools return it. */
import type { ChildStatus } from '../children/children.ts'
import { ANSWER, CHECK } from '../host/tool-names.ts'
import { quote } from '../messages/format.ts'
import { requiredString } from './shared.ts'

export const childStatusSchema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    agentId: requiredString,
    name: { type: 'string' },
    status: { ...requiredString, enum: ['running', 'waiting_for_answer', 'completed', 'failed', 'cancelled'] },
    questions: {
      type: 'array',
      items: {
        type: 'object',
        additionalProperties: false,
        properties: { id: requiredString, text: { type: 'string' } },
      },
    },
    reason: { type: 'string' },
    result: { type: 'string' },
    resultFollows: { type: 'boolean' },
    answerFirst: { type: 'array', items: { type: 'string' } },
  },
} as const

export function describeChild(child: ChildStatus): string {
  const { agentId, name, status, questions = [], reason, result, resultFollows, answerFirst } = child
  const parts = [`${agentId}${name ? ` (${name})` : ''}: ${status}${reason ? `, ${reason}` : ''}`]
  for (const { id, text } of questions) {
    parts.push(
      text === undefined ? `Question ${id} follows.` : `Question ${id}, waiting for ${ANSWER}:\n${quote(text)}`,
    )
  }
  if (answerFirst) parts.push(`Answer ${answerFirst.join(', ')} before you wait again: another child is paused on it.`)
  if (resultFollows) parts.push('Its result follows.')
  if (result) parts.push(`${status === 'completed' ? 'Result' : 'Partial output'}:\n${quote(result)}`)
  return parts.join('\n')
}

export function describeTask(task: ChildStatus): string {
  const next = `\nGo on with ${CHECK} (agent_id, wait_seconds) when you need its result.`
  return describeChild(task) + (task.status === 'running' ? next : '')
}
