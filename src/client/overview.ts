/** What a row needs to know of the other rows. */
import { type ChatNode, ROW, RUN } from './nodes.ts'
import { type Child, isOpen, type Row, type Said } from './rows.ts'

export interface Overview {
  /** By the position of the node that draws them. */
  runs: Map<number, Said[]>
  /** The rest are by the id of an agent. */
  children: Map<string, Child>
  labels: Map<string, string>
  latest: Map<string, Said>
  paused: Set<string>
  /** The id of the agent that a call means by an id, a name or the id of a question. */
  agents: Map<string, string>
}

function labelOf({ name = '', start }: Child): string {
  if (!start) return name
  return `#${start.number} ${name.replace(new RegExp(` #${start.number}$`), '')}`
}

export function overviewOf(nodes: readonly ChatNode[]): Overview {
  const overview: Overview = {
    runs: new Map(),
    children: new Map(),
    labels: new Map(),
    latest: new Map(),
    paused: new Set(),
    agents: new Map(),
  }
  const { runs, children, labels, latest, paused, agents } = overview
  // A run has the position of its first report, and must come before it.
  const ours = [
    ...nodes.filter(({ kind, visibility }) => kind === RUN && visibility === 'visible'),
    ...nodes.filter(({ kind }) => kind === ROW),
  ].sort((a, b) => a.anchorSeq - b.anchorSeq)
  let start = 0
  for (const { kind, anchorSeq, data } of ours) {
    if (kind === RUN) {
      start = anchorSeq
      continue
    }
    const row = data as Row
    const { agentId, name } = row
    agents.set(agentId, agentId).set(name ?? agentId, agentId)
    if (name && name !== agentId && !children.has(agentId)) labels.set(agentId, name)
    if (row.kind === 'child') {
      children.set(agentId, row)
      labels.set(agentId, labelOf(row))
    } else if (row.kind === 'question') {
      agents.set(row.id, agentId)
      if (isOpen(row)) paused.add(agentId)
    } else if (row.kind === 'report') {
      if (!runs.has(start)) runs.set(start, [])
      runs.get(start)?.push(row)
      latest.set(agentId, row)
    }
  }
  return overview
}
