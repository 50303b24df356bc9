/** The pieces that rows share. */

import { clip } from '../messages/format.ts'
import { type Host, useOverview, usePath, useTitle } from './host.ts'
import { Text } from './text.tsx'
import type { Translate, Word } from './words.ts'

const ICONS = {
  up: 'M8 13.5v-11M3.5 7 8 2.5 12.5 7',
  down: 'M8 2.5v11M3.5 9 8 13.5 12.5 9',
  question: 'M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6.3a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.3M8 11.5v.1',
  person: 'M8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 14.5c.3-5.3 10.7-5.3 11 0',
  agent: 'M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.2 6.5v5.3h5.3',
  urgent: 'M8 1.5 15 14H1zM8 6v4M8 12v.1',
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

/** `name` is what a row's own message calls the agent. */
export interface Agent {
  agentId: string
  name?: string
}

/** As in `#3 pricing review`. The number is missing while the start of the child is not loaded. */
export function useLabel(host: Host, { agentId, name }: Agent, otherwise: Word = 'child'): string {
  const title = useTitle(host, agentId)
  const label = useOverview(host, ({ labels }) => labels.get(agentId))
  // Before DSH named agents, its own line gave the id.
  return clip(label || (name !== agentId && name) || title || host.t(otherwise), 80)
}

export function Name({ agent, otherwise, host }: { agent: Agent; otherwise?: Word; host: Host }) {
  const name = useLabel(host, agent, otherwise)
  const path = usePath(host, agent.agentId)
  // It fails if the session has been deleted since.
  const open = () => host.open(agent.agentId, path[0] ? path : [host.sessionId]).catch(console.warn)
  return (
    <button type="button" className="sac-name" title={host.t('open', { name })} onClick={open}>
      {name}
    </button>
  )
}

export function Detail({ label, text, t }: { label: Word; text: string | false | undefined; t: Translate }) {
  if (!text) return null
  return (
    <div className={`sac-detail sac-${label}`}>
      <span className="sac-label">{t(label)}</span>
      <div>
        <Text text={text} t={t} />
      </div>
    </div>
  )
}

/** Stands for a row that has nothing to show. The styles take away the space that DSH keeps for it. */
export const NONE = <i className="sac-none" />
