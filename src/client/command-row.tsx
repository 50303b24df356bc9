/** The reply to `/subagents`. DSH's own row would cut it to one line, and with it the advice on what to type. */

import { type CommandProps, useOverview } from './host.ts'
import { Icon, NONE } from './parts.tsx'
import { Text } from './text.tsx'

const ACTION = /^\s*(?:tell|answer|stop)\s+(q-\w+|[\da-f]{8}-\S+)?/i

export function CommandRow(host: CommandProps) {
  const {
    node: { name, args, outcome },
    t,
  } = host
  const [action, id] = ACTION.exec(args ?? '') ?? []
  // An action leaves a row of its own, unless it reached further down than a child.
  const hasOwnRow = useOverview(host, ({ agents }) => !id || agents.has(id))
  if (action && hasOwnRow && outcome?.kind !== 'error') return NONE
  return (
    <div className="sac-row" data-subagent-row="command" data-state={outcome?.kind}>
      <Icon name="agent" />
      <div className="sac-body">
        <div className="sac-kind sac-cut">{`/${name} ${args?.trim() ?? ''}`}</div>
        <div>
          <Text text={outcome ? (outcome.text ?? '') : t('running')} lines={12} t={t} />
        </div>
      </div>
    </div>
  )
}
