/** Picks the view for a row, and draws those of what was said: reports, messages, and what the person did. */

import { Actions } from './controls.tsx'
import { Frame } from './frame.tsx'
import type { Host, NodeProps } from './host.ts'
import { DOT, Name } from './parts.tsx'
import { QuestionRow } from './question-row.tsx'
import type { Row, Said } from './rows.ts'
import { TaskRow } from './task-row.tsx'
import { Text } from './text.tsx'

const ICON = { report: 'up', message: 'down', told: 'person', stopped: 'person' } as const

export function ChannelRow(host: NodeProps<Row>) {
  const row = host.node.data
  if (row.kind === 'question') return <QuestionRow row={row} host={host} />
  return row.kind === 'child' ? <TaskRow row={row} host={host} /> : <SaidRow row={row} host={host} />
}

export function SaidRow({ row, host }: { row: Said; host: Host }) {
  const urgent = row.urgent ? 'urgent' : undefined
  return (
    <Frame id={row.id} kind={row.kind} state={urgent} icon={urgent ?? ICON[row.kind]}>
      <div className="sac-main">
        <span className="sac-kind">{host.t(urgent ?? row.kind)}</span>
        {ICON[row.kind] === 'person' ? ' ' : DOT}
        <Name agent={row} otherwise={row.kind === 'message' ? 'parent' : 'child'} host={host} />
        {row.text && DOT}
        <Text text={row.text} t={host.t} />
      </div>
      <Actions agent={row} host={host} />
    </Frame>
  )
}
