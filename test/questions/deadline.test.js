import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { Deadline } from '../../src/questions/deadline.ts'

const LIMIT = 100

test('however it is stopped and started, a deadline passes after its running time, or at its cutoff', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] })
  const spans = fc.array(fc.record({ running: fc.boolean(), ms: fc.nat(60) }), { maxLength: 12, size: 'max' })
  const property = fc.property(spans, fc.constantFrom(Infinity, 150), (spans, cutoff) => {
    const expired = []
    const deadline = new Deadline(LIMIT, Date.now() + cutoff, (by) => expired.push(by))
    let [ran, passed] = [0, 0]
    for (const { running, ms } of spans) {
      deadline.run(running)
      for (let step = 0; step < ms && expired.length === 0; step++) {
        t.mock.timers.tick(1)
        ran += Number(running)
        passed++
        assert.deepEqual(expired, ran === LIMIT ? ['deadline'] : passed === cutoff ? ['cutoff'] : [])
      }
      if (expired.length > 0) break
    }
    deadline.clear()
    const before = [...expired]
    t.mock.timers.tick(1000)
    assert.deepEqual(expired, before)
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})
