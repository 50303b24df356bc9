/** Cuts a model's text down to a preview, or up into the parts that must line up. Nothing here is markup. */
import { clip } from '../messages/format.ts'

const CHARACTERS_PER_LINE = 90
const FENCE = /^\s*(```|~~~)/
const RULE = /^[\s|:=-]*$/

/** Undefined if the whole text is no longer than a preview. */
export function previewOf(text: string, lines: number): string | undefined {
  const filled = text.split('\n').filter((line) => line.trim())
  const length = lines * CHARACTERS_PER_LINE
  if (filled.length <= lines && text.length <= length) return undefined
  const worded = filled.filter((line) => !FENCE.test(line) && !RULE.test(line))
  return clip(`${worded.slice(0, lines).join('\n')} …`, length)
}

export interface Block {
  kind: 'prose' | 'code' | 'table'
  lines: string[]
}

export function blocksOf(text: string): Block[] {
  const blocks: Block[] = []
  let fence: string | undefined
  for (const line of text.split(/\r?\n/)) {
    const mark = FENCE.exec(line)?.[1]
    const kind = fence || mark ? 'code' : /^\s*\|.*\|\s*$/.test(line) ? 'table' : 'prose'
    if (!fence || mark === fence) fence = fence ? undefined : mark
    if (blocks.at(-1)?.kind !== kind) blocks.push({ kind, lines: [] })
    blocks.at(-1)?.lines.push(line)
  }
  return blocks
}

/** Without the rule under the heading. */
export const cellsOf = (lines: string[]) =>
  lines
    .filter((line, index) => index !== 1 || !RULE.test(line))
    .map((line) =>
      line
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim()),
    )
