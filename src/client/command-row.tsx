/** The reply to `/subagents`. DSH's own row would cut it to one line, and with it the advice on what to type. */
import type { CommandProps } from './host.ts'
import { Icon, Text } from './parts.tsx'

export function CommandRow({ node: { name, args, outcome }, t }: CommandProps) {
  return (
    <div className="sac-row" data-subagent-row="command" data-state={outcome?.kind}>
      <Icon name="agent" />
      <div className="sac-body">
        <div className="sac-kind sac-cut">{`/${name} ${args?.trim() ?? ''}`}</div>
        <Text text={outcome ? (outcome.text ?? '') : t('running')} lines={12} t={t} />
      </div>
    </div>
  )
}
