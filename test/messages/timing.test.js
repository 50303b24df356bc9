// The table of when a letter is read. docs/architecture.md shows the same rows.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { whenRead } from '../../src/messages/timing.ts'

const READER = {
  stopped: false,
  givesResult: false,
  hasResult: false,
  interruptedAt: 0,
  caughtUpAt: 0,
  ended: new Map(),
}
const [note, steer, followup] = ['quiet', 'steer', 'followup'].map((mode) => ({ mode }))
const notice = { ...steer, notice: true }
const ended = (how) => ({ ended: new Map([['child', how]]) })

/** Each row of the docs, with cases: the letters, oldest first, the reader, and when each is read. */
const TABLE = [
  [
    'A note',
    'along',
    [
      [[note], {}, 'along'],
      [[note], { caughtUpAt: 9 }, 'along'],
    ],
  ],
  [
    'It was unread at a restart, or when a turn was aborted or failed, and no step has begun since',
    'along',
    [[[steer, followup, steer], { interruptedAt: 2 }, 'along along now']],
  ],
  [
    'The reader is stopped, and the sender is not its parent',
    'along',
    [
      [[steer, followup, notice], { stopped: true }, 'along along along'],
      [[{ ...steer, fromAbove: true }], { stopped: true }, 'now'],
    ],
  ],
  [
    "DSH's notice of a child that the user or the plugin stopped, unless the reader is a subagent that has given its result",
    'along',
    [
      [[notice], ended('stopped'), 'along'],
      [[notice], { ...ended('stopped'), hasResult: true }, 'now'],
      [[notice], ended('by itself'), 'now'],
    ],
  ],
  [
    "A steer: also a question, a message going down, and DSH's own messages from a child",
    'now',
    [[[steer], {}, 'now']],
  ],
  [
    'A followup whose sender has ended by itself',
    'step',
    [
      [[followup, { ...followup, sender: 'other' }], ended('by itself'), 'step turn'],
      [[followup], ended('stopped'), 'turn'],
    ],
  ],
  [
    'A followup from before the turn began, or before a wait on children ended',
    'step',
    [[[followup, followup], { caughtUpAt: 1 }, 'step turn']],
  ],
  ['A followup to a reader whose last words are a result', 'soon', [[[followup], { givesResult: true }, 'soon']]],
  [
    'A followup before a letter of the same sender that the next step reads',
    'soon',
    [
      [[followup, steer, followup], {}, 'soon now turn'],
      [[followup, note], {}, 'soon along'],
      [[followup, { ...steer, sender: 'other' }], {}, 'turn now'],
    ],
  ],
  ['Any other followup', 'turn', [[[followup, followup], {}, 'turn turn']]],
]

for (const [row, when, cases] of TABLE) {
  test(`${row}: ${when}`, () => {
    for (const [letters, reader, expected] of cases) {
      const whole = letters.map((letter, index) => ({ sender: 'child', arrival: index + 1, ...letter }))
      const timed = whenRead(whole, { ...READER, ...reader })
      assert.deepEqual(
        timed,
        expected.split(' ').map((when, index) => [whole[index], when]),
      )
    }
  })
}

test('docs/architecture.md shows this table', () => {
  const page = readFileSync(new URL('../../docs/architecture.md', import.meta.url), 'utf8')
  assert.ok(page.includes(TABLE.map(([row, when]) => `| ${row} | \`${when}\` |`).join('\n')))
})
