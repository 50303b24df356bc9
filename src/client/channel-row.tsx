/** The rows of what was said: reports, messages from the parent, and what the person did. */
import { useState } from 'react'
import { type Host, type NodeProps, useOverview } from './host.ts'
import { DOT, Icon, Name, Text } from './parts.tsx'
import { QuestionRow } from './question-row.tsx'
import type { Row, Said } from './rows.ts'

const LATEST = 3
/** How many more a click shows. All of a long run at once would freeze the page. */
const PAGE = 100
const ICON = { report: 'up', message: 'down', told: 'person', stopped: 'person' } as const

export function ChannelRow(host: NodeProps<Row>) {
  const row = host.node.data
  return row.kind === 'question' ? <QuestionRow row={row} host={host} /> : <SaidRow row={row} host={host} />
}

export function Reports(host: NodeProps<number>) {
  const run = useOverview(host, ({ runs }) => runs.get(host.node.data))
  const [limit, setLimit] = useState(LATEST)
  // Reports that are read later stay where they were sent. The styles take away the space kept for this row.
  if (!run) return <i className="sac-none" />
  // A count takes the room of one report, so it never stands for just one.
  const folded = run.length > limit + 1 ? run.length - limit : 0
  return (
    <div className="sac-run">
      {run.length > LATEST + 1 && (
        <button
          type="button"
          className="sac-line"
          aria-expanded={!folded}
          onClick={() => setLimit(folded ? limit + PAGE : LATEST)}
        >
          <Icon name={folded ? 'closed' : 'open'} />
          {folded ? host.t('earlier', { count: folded.toLocaleString() }) : host.t('latest')}
        </button>
      )}
      {run.slice(folded).map((row) => (
        <SaidRow key={row.id} row={row} host={host} />
      ))}
    </div>
  )
}

function SaidRow({ row, host }: { row: Said; host: Host }) {
  return (
    <div className="sac-row" data-subagent-row={row.kind}>
      <Icon name={ICON[row.kind]} />
      <div className="sac-body">
        <span className="sac-kind">{host.t(row.kind)}</span>
        {ICON[row.kind] === 'person' ? ' ' : DOT}
        <Name row={row} host={host} />
        {row.text && DOT}
        <Text text={row.text} t={host.t} />
      </div>
    </div>
  )
}
