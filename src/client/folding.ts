/** Chooses which reports of a run stay in view. */
import type { Said } from './rows.ts'

export const LATEST = 3
const RUNNING = 8
const URGENT = 5

interface Wanted {
  /** How many from the end. */
  limit: number
  /** Whether a report is the latest of a child that still runs. */
  isCurrent(row: Said): boolean
  /** The ids of those that the person is using. */
  held: string[]
}

export function shownOf(run: Said[], { limit, isCurrent, held }: Wanted): Said[] {
  const kept = new Set([
    ...run.slice(-limit),
    ...run.filter(isCurrent).slice(-RUNNING),
    ...run.filter(({ urgent }) => urgent).slice(-URGENT),
  ])
  const shown = run.filter((row) => kept.has(row) || held.includes(row.id))
  // A count takes the room of one report, so it never stands for just one.
  return shown.length + 1 < run.length ? shown : run
}
