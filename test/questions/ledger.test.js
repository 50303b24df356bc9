import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { Ledger, REASONS } from '../../src/questions/ledger.ts'

const TIMEOUT = 100
const AGENTS = ['root', 'middle', 'leaf', 'other']
const PAIRS = [
  ['root', 'middle'],
  ['root', 'other'],
  ['middle', 'leaf'],
]

const action = (kind, more) => fc.record({ kind: fc.constant(kind), pick: fc.nat(20), ...more })
const actions = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: action('ask', { cutoff: fc.constantFrom(Infinity, 30) }) },
    { weight: 3, arbitrary: action('answer', { by: fc.constantFrom(...AGENTS) }) },
    action('tick', { ms: fc.nat(2 * TIMEOUT) }),
    ...['cancel', 'dispose', 'unload', 'hold', 'release'].map((kind) => action(kind)),
  ),
  { maxLength: 40, size: 'max' },
)

test('under any order of events a question ends once, only with its own answer, and leaves no timer', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] })
  const timers = new Set()
  const { setTimeout: set, clearTimeout: clear } = globalThis
  t.mock.method(globalThis, 'clearTimeout', (timer) => timers.delete(timer) && clear(timer))
  t.mock.method(globalThis, 'setTimeout', (run, ms) => {
    const timer = set(() => timers.delete(timer) && run(), ms)
    timers.add(timer)
    return timer
  })

  const property = fc.asyncProperty(actions, async (steps) => {
    const ends = []
    const asked = []
    const releases = []
    const ledger = new Ledger(TIMEOUT, (question, outcome) => ends.push({ question, outcome }))
    for (const { kind, pick, by, ms, cutoff } of steps) {
      const chosen = asked[pick % asked.length]
      if (kind === 'ask') {
        const [parentId, childId] = PAIRS[pick % PAIRS.length]
        const controller = new AbortController()
        asked.push({
          controller,
          question: ledger.open({ parentId, childId, text: 'same' }, controller.signal, Date.now() + cutoff),
        })
      } else if (kind === 'answer' && chosen) {
        const { id, parentId } = chosen.question
        const found = ledger.lookUp(by, id)
        const ended = ends.some(({ question }) => question.id === id)
        assert.equal(found.kind, by !== parentId ? 'unknown' : ended ? 'ended' : 'open')
        if (by === parentId) ledger.end(id, { status: 'answered', answer: `for ${id}` })
      } else if (kind === 'cancel') chosen?.controller.abort()
      else if (kind === 'tick') t.mock.timers.tick(ms)
      else if (kind === 'dispose') ledger.agentGone(AGENTS[pick % AGENTS.length])
      else if (kind === 'unload') ledger.close()
      else if (kind === 'hold') releases.push(ledger.hold(AGENTS[pick % AGENTS.length]))
      else if (kind === 'release') releases[pick % releases.length]?.()
      assert.ok(timers.size <= ledger.list().length)
    }
    // Left alone, every question runs out: one deadline for each level.
    for (const release of releases) release()
    for (const _level of [1, 2]) t.mock.timers.tick(TIMEOUT)

    assert.deepEqual([ledger.list(), timers.size], [[], 0])
    for (const { question, controller } of asked) {
      const outcome = await question.outcome
      assert.deepEqual(
        ends.filter((end) => end.question === question),
        [{ question, outcome }],
      )
      assert.match(question.id, /^q-[a-z0-9]{8}$/)
      if (outcome.status === 'answered') assert.equal(outcome.answer, `for ${question.id}`)
      assert.deepEqual(getEventListeners(controller.signal, 'abort'), [])
    }
  })
  await fc.assert(property, { seed: 7, numRuns: 500 })
})

test('a hold stops the deadline where it stood, but not a cutoff', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] })
  const ledger = new Ledger(TIMEOUT, () => {})
  const draft = { parentId: 'parent', childId: 'child', text: '?' }
  const [plain, inProgram] = [ledger.open(draft, t.signal), ledger.open(draft, t.signal, 500)]
  t.mock.timers.tick(60)
  const release = ledger.hold('parent')
  t.mock.timers.tick(1000)
  assert.equal((await inProgram.outcome).reason, REASONS.program)
  release()
  t.mock.timers.tick(39)
  assert.ok(ledger.isOpen(plain))
  t.mock.timers.tick(1)
  assert.equal((await plain.outcome).reason, REASONS.deadline)
})
