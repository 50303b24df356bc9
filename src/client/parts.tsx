/** The pieces that rows share. A model's text only ever reaches the page as a text node. */
import { useState } from 'react'
import { clip } from '../messages/format.ts'
import { type Host, useTitle } from './host.ts'
import type { Row } from './rows.ts'
import type { Translate } from './words.ts'

const ICONS = {
  up: 'M8 13.5v-11M3.5 7 8 2.5 12.5 7',
  down: 'M8 2.5v11M3.5 9 8 13.5 12.5 9',
  question: 'M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6.3a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.3M8 11.5v.1',
  person: 'M8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 14.5c.3-5.3 10.7-5.3 11 0',
  agent: 'M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.2 6.5v5.3h5.3',
  closed: 'm6 3.5 4.5 4.5L6 12.5',
  open: 'm3.5 6 4.5 4.5L12.5 6',
}
export type IconName = keyof typeof ICONS

export const Icon = ({ name }: { name: IconName }) => (
  <svg className="sac-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
)

export const DOT = <span className="sac-dot"> </span>

export function Name({ row, host }: { row: Row; host: Host }) {
  const title = useTitle(host, row.agentId)
  // Before DSH named agents, its own line gave the id.
  const name = clip(
    (row.name !== row.agentId && row.name) || title || host.t(row.kind === 'message' ? 'parent' : 'child'),
    80,
  )
  // It fails if the session has been deleted since.
  const open = () => host.open(row.agentId, host.sessionId).catch(console.warn)
  return (
    <button type="button" className="sac-name" title={host.t('open', { name })} onClick={open}>
      {name}
    </button>
  )
}

const CHARACTERS_PER_LINE = 90

export function Text({ text, lines = 2, t }: { text: string; lines?: number; t: Translate }) {
  const [open, setOpen] = useState(false)
  const whole = text.trim()
  const start = clip(whole, lines * CHARACTERS_PER_LINE)
    .split('\n', lines)
    .join('\n')
  return (
    <>
      <bdi className="sac-text">{open ? whole : start}</bdi>
      {start !== whole && (
        <button type="button" className="sac-more" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? 'less' : 'more')}
        </button>
      )}
    </>
  )
}
