import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import * as fc from 'fast-check'
import * as c from '../harness/calls.js'
import { family } from '../harness/family.js'
import { gate } from '../harness/model.js'
import { bodies, onEveryLine, read, waiting } from '../harness/runtime.js'

const CHILDREN = 3
const KINDS = [
  'followup',
  'followup',
  'followup',
  'steer',
  'ask',
  'reply',
  'reply',
  'work',
  'fail',
  'stop',
  'clear',
  'prompt',
  'finish',
]
const moves = fc.array(
  fc.record({ kind: fc.constantFrom(...KINDS), who: fc.nat(CHILDREN - 1), settle: fc.boolean() }),
  { minLength: 10, maxLength: 40, size: 'max' },
)

onEveryLine((start) => {
  test('in any order of reports, questions, failures and Stops, nothing is lost, doubled or reordered', async (t) => {
    const property = fc.asyncProperty(moves, fc.boolean(), async (steps, headless) => {
      // The parent's model replies only when a move says so, until the moves run out.
      let turn = gate()
      const reply = (value) => {
        turn.resolve(value)
        turn = gate()
      }
      const config = { maxQuestions: 99, maxIdleRoundTrips: 99 }
      const scene = await family(start, t, { size: CHILDREN, steps: [() => turn.promise], headless, config })
      const { runtime, parent, children, as } = scene
      const sent = children.map(() => [])
      const queues = children.map(() => Promise.resolve())
      const finished = new Set()
      const questions = []

      const childMoves = {
        followup: (who, text) =>
          as(children[who], c.report(text)).then(({ delivered }) => sent[who].push(delivered && text)),
        steer: (who, text) =>
          as(children[who], c.report(text, 'steer')).then(({ delivered }) => sent[who].push(delivered && text)),
        ask: (who) => void questions.push(as(children[who], c.ask('which?'))),
        finish: (who) => sent[who].push(`m${who}.end`) && scene.finish(children[who], `m${who}.end`),
      }
      const parentMoves = {
        reply: () => reply('ok'),
        work: () => reply(c.work()),
        fail: () => reply({ error: 'outage' }),
        stop: () => runtime.stop(parent),
        clear: () => parent.status === 'running' && runtime.stop(parent, false),
        prompt: () => runtime.prompt(parent, 'user'),
      }
      for (const [index, { kind, who, settle }] of steps.entries()) {
        if (kind in parentMoves) parentMoves[kind]()
        else if (!finished.has(who)) queues[who] = queues[who].then(() => childMoves[kind](who, `m${who}.${index}`))
        if (kind === 'finish') finished.add(who)
        await (settle ? Promise.all(queues) : setImmediate())
      }
      await Promise.all(queues)
      turn.resolve('ok')
      await parent.whenIdle()
      for (const [who, child] of children.entries()) if (!finished.has(who)) await childMoves.finish(who, child)
      runtime.prompt(parent, 'user')
      await runtime.quiet()

      const log = read(parent).join('\n')
      assert.deepEqual(
        children.map((_, who) => log.match(new RegExp(`m${who}\\.\\w+`, 'g'))),
        sent,
      )
      assert.deepEqual(bodies(waiting(parent)), [])
      for (const { status } of await Promise.all(questions)) assert.equal(status, 'unanswered')
      await runtime.close()
    })
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 2027),
      numRuns: Number(process.env.RUNS ?? 25),
      endOnFailure: true,
    })
  })
})
