/** A run of reports, folded to those that matter now and a count of the rest. */

import { useRef, useState } from 'react'
import { SaidRow } from './channel-row.tsx'
import { LATEST, shownOf } from './folding.ts'
import { type NodeProps, useBelow, useOverview, useRunning } from './host.ts'
import { elementOf, heldIn } from './page.ts'
import { Icon, NONE } from './parts.tsx'

/** How many more a click shows. All of a long run at once would freeze the page. */
const PAGE = 100

export function Reports(host: NodeProps<number>) {
  const { runs, latest, children } = useOverview(host, (overview) => overview)
  const all = runs.get(host.node.data) ?? []
  const senders = [...new Set(all.map(({ agentId }) => agentId))]
  const [below, running] = [useBelow(host, senders), useRunning(host, senders)]
  const [limit, setLimit] = useState(LATEST)
  const element = useRef(null)
  const run = all.filter(({ unsure, agentId }) => !unsure || children.has(agentId) || below.includes(agentId))
  // Reports that are read later stay where they were sent.
  if (!run[0]) return NONE
  const shown = shownOf(run, {
    limit,
    isCurrent: (row) => latest.get(row.agentId) === row && running.includes(row.agentId),
    held: heldIn(elementOf(element.current)),
  })
  const folded = run.length - shown.length
  return (
    <div className="sac-run" ref={element}>
      {(folded > 0 || limit > LATEST) && (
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
      {shown.map((row) => (
        <SaidRow key={row.id} row={row} host={host} />
      ))}
    </div>
  )
}
