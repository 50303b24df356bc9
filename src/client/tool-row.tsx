/** A call to one of the plugin's tools: one line, which opens to its arguments and result. */
import { Fragment, useState } from 'react'
import { clip } from '../messages/format.ts'
import { argsOf, endingIn, idsIn, nameIn, summarise } from './calls.ts'
import { callOf, type ToolProps, useOverview, useTitle } from './host.ts'
import { DOT, Icon } from './parts.tsx'

export function ToolRow(props: ToolProps) {
  const { toolName, inspect, t } = props
  const [open, setOpen] = useState(false)
  const { json, result, failed } = callOf(props)
  const args = argsOf(json)
  const known = useOverview(props, ({ names }) =>
    [...new Set(idsIn(args).flatMap((id) => names.get(id) ?? []))].join(', '),
  )
  const sessionTitle = useTitle(props, args.agent_id ?? '')
  const named = known || (!failed && nameIn(result ?? '')) || sessionTitle
  const [title, whom, what] = summarise(toolName, args, named, t)
  const input = Object.entries(args).map(([key, value]) => `${key}: ${value}`)
  const parts = { whom, what: failed ? result : what }
  const state = result === undefined ? 'running' : toolName !== 'subagent_check' && endingIn(result)
  return (
    <div data-subagent-row="tool" data-state={failed ? 'error' : undefined}>
      <button type="button" className="sac-line" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name={open ? 'open' : 'agent'} />
        <span className="sac-cut">
          <span className="sac-kind">{t(title)}</span>
          {Object.entries(parts).map(
            ([part, text]) =>
              text && (
                <Fragment key={part}>
                  {DOT}
                  <bdi className={`sac-${part}`}>{clip(text, 200)}</bdi>
                </Fragment>
              ),
          )}
        </span>
        {state && <span className="sac-state">{t(state)}</span>}
      </button>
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
