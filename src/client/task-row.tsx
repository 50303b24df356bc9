/** A task, as it is now. */

import { Actions, useIsLive } from './controls.tsx'
import { Frame } from './frame.tsx'
import { type Host, useOverview } from './host.ts'
import { Detail, DOT, Name } from './parts.tsx'
import type { Child } from './rows.ts'

export function TaskRow({ row, host }: { row: Child; host: Host }) {
  const { t } = host
  const live = useIsLive(host, row.agentId)
  const paused = useOverview(host, ({ paused }) => paused.has(row.agentId))
  const state = row.end?.status ?? (!live ? 'idle' : paused ? 'paused' : 'running')
  return (
    <Frame id={row.id} kind="task" state={state} icon="agent">
      <div className="sac-main sac-head">
        <span>
          <span className="sac-kind">{t('task')}</span>
          {DOT}
          <Name agent={row} host={host} />
        </span>
        <span className="sac-state" role="status">
          {`${t(row.start?.mode === 'sync' ? 'sync' : 'async')} · ${t(state)}`}
        </span>
      </div>
      <Actions agent={row} host={host} />
      <Detail label="reason" text={row.end?.reason} t={t} />
      <Detail label="result" text={row.text} t={t} />
    </Frame>
  )
}
