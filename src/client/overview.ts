/** What a row needs to know of the other rows. */
import { type ChatNode, ROW, RUN } from './nodes.ts'
import type { Row, Said } from './rows.ts'

export interface Overview {
  /** By the position of the node that draws them. */
  runs: Map<number, Said[]>
  /** By the id of an agent, or of its question. */
  names: Map<string, string>
}

export function overviewOf(nodes: readonly ChatNode[]): Overview {
  const { runs, names }: Overview = { runs: new Map(), names: new Map() }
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
    if (row.name) names.set(row.agentId, row.name).set(row.id, row.name)
    if (row.kind !== 'report') continue
    if (!runs.has(start)) runs.set(start, [])
    runs.get(start)?.push(row)
  }
  return { runs, names }
}
