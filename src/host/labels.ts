/** What DSH knows a child by: its name, its label and its brief. */
import type { Agent, Context } from './dsh.ts'
import { insertedIn } from './inbox.ts'
import { dshNameOf } from './messaging.ts'
import { ownEvents } from './sessions.ts'
import { TASK } from './tool-names.ts'

const TASK_LABEL = `${TASK}: `
const TASK_HEADING = '\n\n# Task\n\n'

export const taskBrief = (instructions: string, description: string) => instructions + TASK_HEADING + description

/** DSH logs a one-shot child's label only with its first step, and a background child's brief only after its start. */
export function labelsOf({ session }: Agent): { label?: string; brief: string; resumable: boolean } {
  const events = ownEvents(session)
  const blocks = insertedIn(events)[0]?.content ?? []
  // DSH 0.2.3 opens a brief with the line that it puts before every message.
  const brief = blocks.find((block) => block.type === 'text' && !/^Agent .* sent a message: $/.test(block.text))
  const descriptor = events.find((event) => event.type === 'subagent/descriptor')?.data
  const resumable = descriptor !== undefined && descriptor.mode !== 'one-shot'
  return { label: descriptor?.label?.trim(), brief: brief?.type === 'text' ? brief.text : '', resumable }
}

/** Stored formats 1 and 2 have no record of a task, only its label and the heading in its brief. */
export function unrecordedTask(child: Agent) {
  const { label, brief } = labelsOf(child)
  if (!label?.startsWith(TASK_LABEL) || !brief.includes(TASK_HEADING)) return undefined
  const at = brief.lastIndexOf(TASK_HEADING)
  const [instructions, description] = [brief.slice(0, at), brief.slice(at + TASK_HEADING.length)]
  return { type: label.slice(TASK_LABEL.length), instructions, description }
}

/** The label, after DSH's name where it gives one. */
export function withDshName(ctx: Context, child: Agent, label: string): string {
  const name = dshNameOf(ctx, child)
  return name ? `${name}: ${label}` : label
}
