/** What DSH knows a child by: its name, its label and its brief. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-workflow'
import type { Host } from './host.ts'
import { dshNameOf } from './messaging.ts'
import { ownEvents } from './sessions.ts'
import { TASK } from './tool-names.ts'

/** DSH stores a child's label and brief, and these two marks are how a resumed task is known by its type. */
const TASK_LABEL = `${TASK}: `
const TASK_HEADING = '\n\n# Task\n\n'

export const taskLabel = (type: string) => TASK_LABEL + type
export const taskBrief = (instructions: string, description: string) => instructions + TASK_HEADING + description

function stored({ session }: Agent): { label?: string; brief: string } {
  const events = ownEvents(session)
  const first = events.find((event) => event.type === 'agent/inbox/spliced' && event.data.inserted.length > 0)
  const blocks = (first?.type === 'agent/inbox/spliced' && first.data.inserted[0]?.content) || []
  // The newest line opens a brief with the line that it puts before every message.
  const brief = blocks.find((block) => block.type === 'text' && !/^Agent .* sent a message: $/.test(block.text))
  const label = events.find((event) => event.type === 'subagent/descriptor')?.data.label
  return { label, brief: brief?.type === 'text' ? brief.text : '' }
}

/** The type and description that a task was started with. A model can give any child such a label, so that is not enough. */
export function storedTask(child: Agent, { label, brief } = stored(child)) {
  if (!label?.startsWith(TASK_LABEL) || !brief.includes(TASK_HEADING)) return undefined
  return { type: label.slice(TASK_LABEL.length), description: brief.split(TASK_HEADING).at(-1) ?? '' }
}

export type Labels = ReturnType<typeof createLabels>

export function createLabels(host: Host) {
  const names = new WeakMap<Agent, string | undefined>()
  const labels = new WeakMap<Agent, string>()

  host.on('subagent/start', ({ id }) => {
    const child = host.ctx.agents.get(id)
    if (child) names.set(child, dshNameOf(host.ctx, child))
  })
  // A workflow keeps its labels to itself.
  host.on('workflow/agent-start', (_run, { childId, label }) => {
    const child = host.ctx.agents.get(childId)
    if (child) labels.set(child, label)
  })

  /** DSH's name where it gives one, and the label or else the brief. It is a model's text, of any length. */
  function fullName(child: Agent): string {
    const label = labels.get(child) ?? read(child)
    const name = names.has(child) ? names.get(child) : dshNameOf(host.ctx, child)
    return name ? `${name}: ${label}` : label
  }

  function read(child: Agent): string {
    const log = stored(child)
    const task = storedTask(child, log)
    const label = task ? `${task.type}: ${task.description}` : log.label?.trim() || log.brief
    // DSH logs a one-shot child's label only with its first step.
    if (child.session.requestHeader()) labels.set(child, label)
    return label
  }

  return { of: fullName }
}
