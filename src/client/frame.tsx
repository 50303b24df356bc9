/** What goes round the content of a row: its icon, its controls, and its hold on the chat's scrolling. */

import { type ReactNode, type SyntheticEvent, useEffect, useRef } from 'react'
import { elementOf, pin } from './page.ts'
import { Icon, type IconName } from './parts.tsx'

interface Props {
  id: string
  kind: string
  state?: string
  icon: IconName
  children: ReactNode
}

export function Frame({ id, kind, state, icon, children }: Props) {
  const release = useRef<ReturnType<typeof pin>>()
  useEffect(() => () => release.current?.(false), [])
  const hold = (event: SyntheticEvent) => {
    release.current ??= pin(elementOf(event.currentTarget))
  }
  const letGo = (follow: boolean) => {
    release.current?.(follow)
    release.current = undefined
  }
  const isIn = (selector: string, node: unknown) => elementOf(node).matches(selector)
  return (
    // biome-ignore lint/a11y: these only watch the controls inside
    <div
      className="sac-row"
      data-subagent-row={kind}
      data-state={state}
      data-id={id}
      tabIndex={-1}
      // A control that is done hands the focus to the row itself. So does a click on its text, which changes nothing.
      onFocus={(event) => {
        if (event.target === event.currentTarget) return isIn(':active', event.target) || letGo(true)
        letGo(false)
        hold(event)
      }}
      onBlur={(event) => event.relatedTarget !== event.currentTarget && letGo(false)}
      onClickCapture={(event) => {
        if (isIn('.sac-more', event.target)) isIn('[aria-expanded=true]', event.target) ? letGo(true) : hold(event)
      }}
      // Another child's Stop must not slide under the pointer.
      onPointerMove={(event) => isIn('.sac-actions *', event.target) && hold(event)}
      onPointerLeave={(event) => !isIn(':has(:focus, [aria-expanded=true])', event.currentTarget) && letGo(true)}
    >
      <Icon name={icon} />
      <div className="sac-body">{children}</div>
    </div>
  )
}
