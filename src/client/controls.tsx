/** Tell, Stop and the answer to a question. Each runs the command that the person could have typed. */
import { type KeyboardEvent, type SyntheticEvent, useState } from 'react'
import { type Host, useOverview, usePath, useRunning } from './host.ts'
import { elementOf } from './page.ts'
import { type Agent, useLabel } from './parts.tsx'

/** A control is about to go, and the focus would go with it. */
const leave = ({ currentTarget }: SyntheticEvent) => {
  const row = elementOf(currentTarget).closest('.sac-row')
  return () => row?.matches(':focus-within') && row.focus({ preventScroll: true })
}

function useCommand(host: Host, command: string) {
  // By id, a command in the root session reaches any depth.
  const [root = host.sessionId] = usePath(host, host.sessionId)
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState('')
  const line = (text: string) => `/subagents ${command} ${text}`.trim()
  const toType = (text: string) => `${host.t('type')} ${line(text)}`
  async function run(text: string, done: () => void) {
    const { execute } = host.commands
    if (!execute) return setError(toType(text))
    if (busy) return
    setBusy(true)
    setError('')
    await execute(root, line(text)).then(done, (cause) => setError(cause?.message || String(cause)))
    setBusy(false)
  }
  const failure = error && (
    <div className="sac-text sac-error" role="alert">
      {error}
    </div>
  )
  return { run, busy, failure, toType }
}

interface BoxProps {
  host: Host
  command: string
  label: string
  options?: string[]
  /** Once this is false, the box stays only while it has the focus or a draft. */
  wanted?: boolean
  /** Given for a box that the person opened. */
  close?: () => void
}

export function Box({ host, command, label, options = [], wanted = true, close }: BoxProps) {
  const [draft, setDraft] = useState('')
  const [focused, setFocused] = useState(false)
  const { run, busy, failure, toType } = useCommand(host, command)
  if (!wanted && !draft && !focused) return null
  if (!host.commands.execute) return <div className="sac-text">{toType(host.t('text'))}</div>

  const finish = (event: SyntheticEvent) => {
    const moveFocus = leave(event)
    return () => {
      moveFocus()
      setDraft('')
      setFocused(false)
      close?.()
    }
  }
  const send = (event: SyntheticEvent) => draft.trim() && run(draft, finish(event))
  function onKeyDown(event: KeyboardEvent) {
    // An input method uses both keys. Safari has ended the composition by then, and gives it away by this code.
    if (event.keyCode === 229 || (event.nativeEvent as { isComposing?: boolean }).isComposing) return
    if (event.key === 'Escape' && (close || !wanted)) finish(event)()
    else if (event.key === 'Enter' && !event.shiftKey) send(event)
    else return
    event.preventDefault()
    event.stopPropagation()
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only watches the controls inside
    <div onFocus={() => setFocused(true)} onBlur={() => setFocused(false)}>
      {options[0] && (
        <div className="sac-choices">
          {[...new Set(options)].map((option) => (
            <button key={option} type="button" aria-pressed={draft === option} onClick={() => setDraft(option)}>
              {option}
            </button>
          ))}
        </div>
      )}
      <div className="sac-box">
        <textarea
          rows={1}
          // biome-ignore lint/a11y/noAutofocus: only a box that the person has just opened takes the focus
          autoFocus={close !== undefined}
          aria-label={label}
          placeholder={label}
          value={draft}
          readOnly={busy}
          onChange={({ target }) => setDraft((target as { value?: string }).value ?? '')}
          onKeyDown={onKeyDown}
        />
        <button type="button" aria-disabled={busy || !draft.trim()} onClick={send}>
          {host.t('submit')}
        </button>
      </div>
      {failure}
    </div>
  )
}

/** A stopped child has ended on the record before DSH says that it no longer runs. */
export function useIsLive(host: Host, agentId: string): boolean {
  const ended = useOverview(host, ({ children }) => children.get(agentId)?.end)
  return useRunning(host, [agentId]).length > 0 && !ended
}

export function Actions({ agent, host }: { agent: Agent; host: Host }) {
  const { t } = host
  const name = useLabel(host, agent)
  const live = useIsLive(host, agent.agentId)
  const [telling, setTelling] = useState(false)
  const [focused, setFocused] = useState(false)
  const stop = useCommand(host, `stop ${agent.agentId}`)
  const tellTo = t('tellTo', { name })
  return (
    <>
      {(live || telling || focused) && (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only watches the controls inside
        <div className="sac-actions" onFocus={() => setFocused(true)} onBlur={() => setFocused(false)}>
          <button type="button" aria-label={tellTo} aria-expanded={telling} onClick={() => setTelling(!telling)}>
            {t('tell')}
          </button>
          <button
            type="button"
            aria-label={t('stopIt', { name })}
            onClick={(event) => event.detail < 2 && stop.run('', leave(event))}
          >
            {t('stop')}
          </button>
        </div>
      )}
      {stop.failure}
      {telling && <Box host={host} command={`tell ${agent.agentId}`} label={tellTo} close={() => setTelling(false)} />}
    </>
  )
}
