import assert from 'node:assert/strict'
import { test } from 'node:test'
import { queryObjects } from 'node:v8'
import * as c from '../harness/calls.js'
import { bodies, Runtime, read } from '../harness/runtime.js'

test('after 1,000 children that reported and asked, only a bounded status history is left', {
  timeout: 120_000,
}, async (t) => {
  const batch = c.workflow(...c.times(250, () => '@child'))
  const script = {
    parent: [...c.times(4, () => batch), 'done'],
    'parent.side': c.answerAll('yes'),
    child: [[c.report('hi'), c.ask('ok?')], 'done'],
  }
  const runtime = await Runtime.start(t, script, { checkpoints: false })
  const parent = await runtime.root('@parent')
  await runtime.quiet()
  assert.equal(bodies(read(parent)).length, 1000)
  assert.equal((await runtime.call(parent, c.check())).children.length, 100)
  // Everything else that the plugin keeps about an agent is keyed by that agent or its session, and goes with it.
  const alive = () => [parent, parent.session].map((object) => queryObjects(object.constructor, { format: 'count' }))
  // DSH lets go of a finished session once it has written it, and announces that with no event.
  let counts = alive()
  for (let tries = 0; tries < 10 && Math.max(...counts) >= 20; tries++) {
    await runtime.ctx.sessionPersistence.list()
    counts = alive()
  }
  assert.ok(Math.max(...counts) < 20, `${counts} agents and sessions are alive`)
})
