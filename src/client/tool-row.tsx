/** A call to one of the plugin's tools: one line, which opens to its arguments and result. */
import { useState } from 'react'
import { clip } from '../messages/format.ts'
import { argsOf, endingIn, idsIn, nameIn, summarise } from './calls.ts'
import { callOf, type ToolProps, useOverview, useTitle } from './host.ts'
import { DOT, Icon, Name, NONE } from './parts.tsx'

export function ToolRow(props: ToolProps) {
  const { toolName, inspect, t } = props
  const [open, setOpen] = useState(false)
  const { json, result, failed } = callOf(props)
  const args = argsOf(json)
  const known = useOverview(props, ({ agents }) =>
    [...new Set(idsIn(args).flatMap((id) => agents.get(id) ?? []))].join(),
  )
  const hasOwnRow = useOverview(props, ({ children }) =>
    result === undefined
      ? [...children.values()].some(({ start, end }) => start?.type && start.type === args.subagent_type && !end)
      : children.get(result.split(' ', 1)[0] ?? '')?.start,
  )
  const sessionTitle = useTitle(props, args.agent_id ?? '')
  if (toolName === 'subagent_task' && hasOwnRow) return NONE
  const named = (!failed && nameIn(result ?? '')) || sessionTitle
  const [title, whom, what] = summarise(toolName, args, named, t)
  const input = Object.entries(args).map(([key, value]) => `${key}: ${value}`)
  const text = failed ? result : what
  const state = result === undefined ? 'running' : toolName !== 'subagent_check' && endingIn(result)
  return (
    <div data-subagent-row="tool" data-state={failed ? 'error' : undefined}>
      <div className="sac-line">
        <Icon name={open ? 'open' : 'agent'} />
        <span className="sac-cut">
          <button type="button" className="sac-kind sac-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
            {t(title)}
          </button>
          {known
            ? known.split(',').map((agentId) => (
                <span key={agentId}>
                  {DOT}
                  <Name agent={{ agentId, name: named }} host={props} />
                </span>
              ))
            : whom && (
                <>
                  {DOT}
                  <bdi>{clip(whom, 200)}</bdi>
                </>
              )}
          {text && DOT}
          <bdi className="sac-what">{clip(text ?? '', 200)}</bdi>
        </span>
        {state && <span className="sac-state">{t(state)}</span>}
      </div>
      {open && (
        <div className="sac-call">
          <span className="sac-label">{t('input')}</span>
          <div>{input.join('\n') || json}</div>
          <span className="sac-label">{t('output')}</span>
          <div>{result ?? t('running')}</div>
          {inspect && (
            <button type="button" className="sac-more" onClick={inspect}>
              {t('inspect')}
            </button>
          )}
        </div>
      )}
    </div>
  )
}
