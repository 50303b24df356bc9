/** Keeps a row where it is on the screen while the person uses it. The types are ours because the server has no DOM. */
export interface Element {
  parentElement: Element | null
  dataset: { id?: string }
  scrollTop: number
  scrollHeight: number
  clientHeight: number
  closest(selector: string): Element | null
  matches(selector: string): boolean
  querySelectorAll(selector: string): Iterable<Element>
  getBoundingClientRect(): { top: number }
  focus(options: { preventScroll: boolean }): void
  addEventListener(type: string, listener: () => void): void
  removeEventListener(type: string, listener: () => void): void
}

declare const ResizeObserver: new (changed: () => void) => { observe(element: Element): void; disconnect(): void }

export const elementOf = (node: unknown) => node as Element

/** The ids of the rows in `run` down to the last that is in use. If one above it folded, it would move. */
export function heldIn(run: Element | null): string[] {
  const rows = [...(run?.querySelectorAll('[data-id]') ?? [])]
  const inUse = ':focus-within, :has([aria-expanded=true], .sac-actions:hover)'
  return rows.slice(0, rows.findLastIndex((row) => row.matches(inUse)) + 1).map(({ dataset }) => dataset.id ?? '')
}

/** How near its end DSH takes the chat to be followed. */
const END_PX = 25

/**
 * DSH scrolls to the end whenever the chat grows. This scrolls back, until the function that it returns is called. With
 * `follow`, a chat that was following its end then does so again.
 */
export function pin(row: Element): (follow: boolean) => void {
  const [column, view] = [row.closest('[data-chat-flow]'), row.closest('[data-conversation-scroll]')]
  if (!column || !view) return () => {}
  const topOf = () => row.getBoundingClientRect().top
  const isAtEnd = () => view.scrollHeight - view.scrollTop - view.clientHeight <= END_PX
  let [top, height, followed] = [Number.NaN, 0, isAtEnd()]
  // With no change of height, it was the person who scrolled.
  const scrolled = () => {
    if (view.scrollHeight === height && Math.abs(topOf() - top) > 1) [top, followed] = [topOf(), isAtEnd()]
  }
  // It first runs after DSH's own observer has made room for a box that has just opened.
  const observer = new ResizeObserver(() => {
    if (height) view.scrollTop += topOf() - top
    ;[top, height] = [topOf(), view.scrollHeight]
  })
  observer.observe(column)
  view.addEventListener('scroll', scrolled)
  return (follow) => {
    observer.disconnect()
    view.removeEventListener('scroll', scrolled)
    if (follow && followed) view.scrollTop = view.scrollHeight
  }
}
