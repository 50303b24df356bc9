/** What a model reads of the agent types. However many there are, it takes a bounded part of a request. */
import { TASK } from '../host/tool-names.ts'
import { oneLine } from '../messages/format.ts'
import { clipBytes } from '../messages/limits.ts'
import type { Found } from './files.ts'

/** With the heading and the count, and as JSON, under 4 kB. */
const MOST_BYTES = 3600
/** A description that would be shorter is left out, so that those before it can have this much. */
const SHORTEST_BYTES = 60
const CLOSEST = 5

const nameOf = ({ name, preferredMode }: Found) => `- ${name}${preferredMode === 'async' ? ' (async)' : ''}`
const sizeOf = (text: string) => Buffer.byteLength(JSON.stringify(text))

/** Names come first, as many as fit. The descriptions share what is left. */
export function catalogOf(types: Found[]): string {
  let free = MOST_BYTES
  const listed = types.filter((type) => {
    free -= sizeOf(nameOf(type))
    return free >= 0
  })
  const lines = listed.map((type, index) => {
    const share = Math.max(SHORTEST_BYTES, free / (listed.length - index))
    const description = `: ${clipBytes(oneLine(type.description), share)}`
    free -= sizeOf(description)
    return nameOf(type) + (free >= 0 ? description : '')
  })
  const more = types.length - listed.length
  return [
    `Types for ${TASK}:`,
    ...lines,
    ...(more > 0 ? [`${more} more. A guess at a name lists the closest.`] : []),
  ].join('\n')
}

/** By the pairs of letters that two names share. */
export function closestTo(typed: string, types: Found[]): string {
  const pairs = (name: string) =>
    new Set([...` ${name.toLowerCase().slice(0, 100)} `.matchAll(/(?=(..))/gsu)].map(([, pair]) => pair))
  const wanted = pairs(typed)
  const likeness = ({ name }: Found) => pairs(name).intersection(wanted).size / pairs(name).union(wanted).size
  const ranked = types.map((type) => ({ type, likeness: likeness(type) })).sort((a, b) => b.likeness - a.likeness)
  return ranked
    .slice(0, CLOSEST)
    .map(({ type }) => `${nameOf(type)}: ${clipBytes(oneLine(type.description), 200)}`)
    .join('\n')
}
