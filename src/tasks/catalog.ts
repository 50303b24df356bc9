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
const sizeOfAll = (texts: string[]) => texts.reduce((sum, text) => sum + sizeOf(text), 0)

export function catalogOf(types: Found[]): string {
  // A collection of files must not shorten what the config says.
  const { config = [], files = [] } = Object.groupBy(types, ({ file }) => (file ? 'files' : 'config'))
  const first = linesOf(config, MOST_BYTES)
  const lines = [...first, ...linesOf(files, MOST_BYTES - sizeOfAll(first))]
  const more = types.length - lines.length
  const rest = more > 0 ? [`${more} more. A guess at a name lists the closest.`] : []
  return [`Types for ${TASK}:`, ...lines, ...rest].join('\n')
}

/** Names come first, as many as fit. The descriptions share what is left, and the longest are cut to one length. */
function linesOf(types: Found[], bytes: number): string[] {
  let free = bytes
  const listed = types.filter((type) => {
    free -= sizeOf(nameOf(type))
    return free >= 0
  })
  const whole = listed.map(({ description }) => oneLine(description.slice(0, MOST_BYTES)))
  const cutTo = (most: number) => whole.map((text) => `: ${clipBytes(text, most)}`)
  let most = MOST_BYTES
  while (most > SHORTEST_BYTES && sizeOfAll(cutTo(most)) > free) most = Math.max(SHORTEST_BYTES, Math.floor(0.9 * most))
  const descriptions = cutTo(most)
  return listed.map((type, index) => {
    free -= sizeOf(descriptions[index] ?? '')
    return nameOf(type) + (free >= 0 ? descriptions[index] : '')
  })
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
