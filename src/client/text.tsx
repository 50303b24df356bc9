/** A model's text, which only ever reaches the page as text nodes. */
// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a text never change places
import { useState } from 'react'
import { type Block, blocksOf, cellsOf, previewOf } from './layout.ts'
import type { Translate } from './words.ts'

export function Text({ text, lines = 2, t }: { text: string; lines?: number; t: Translate }) {
  const [open, setOpen] = useState(false)
  const whole = text.trim()
  const preview = previewOf(whole, lines)
  return (
    <>
      <bdi className="sac-text">{preview && !open ? preview : blocksOf(whole).map(draw)}</bdi>
      {preview && (
        <button type="button" className="sac-more" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? 'less' : 'more')}
        </button>
      )}
    </>
  )
}

function draw({ kind, lines }: Block, key: number) {
  if (kind === 'prose') return lines.join('\n').trim()
  return (
    <div key={key} className="sac-block">
      {kind === 'code' ? (
        lines.join('\n')
      ) : (
        <table>
          <tbody>
            {cellsOf(lines).map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  )
}
