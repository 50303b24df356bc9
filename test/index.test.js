import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../harness/calls.js'
import { ownTools, Runtime } from '../harness/runtime.js'

const agents = [{ name: 'analyst', description: 'Analyses.', instructions: '@child' }]
const listeners = ({ ctx }) => Object.values(ctx.events._hooks).flat().length

for (const [config, expected] of [
  [{ maxQuestions: 0 }, 'parent_message send_message'],
  [{}, 'parent_message send_message check ask_parent answer'],
  [{ maxQuestions: 0, agents }, 'parent_message send_message check task cancel'],
  [{ agents }, 'parent_message send_message check ask_parent answer task cancel'],
]) {
  test(`registers ${expected}, and unloading removes every tool and listener`, async (t) => {
    const runtime = await Runtime.start(t, {}, { plugin: false })
    const before = listeners(runtime)
    await runtime.load(config)
    assert.equal(
      ownTools(runtime)
        .map(({ name }) => name.replace('subagent_', ''))
        .join(' '),
      expected,
    )
    assert.ok(listeners(runtime) > before)
    await runtime.plugin.dispose()
    assert.deepEqual(ownTools(runtime), [])
    assert.equal(listeners(runtime), before)
  })
}

test('tools and system text are the same before, during and after a question, and in a fork', async (t) => {
  const runtime = await Runtime.start(t, {
    parent: [c.fork('@child'), 'done'],
    'parent.side': c.answerAll('net'),
    child: [c.ask('gross or net?'), c.report('noted'), 'done'],
  })
  await runtime.run()
  const heads = runtime.model.requests.map(({ system, tools }) => JSON.stringify({ system, tools }))
  assert.equal(heads.length, 6)
  assert.equal(new Set(heads).size, 1)
})
