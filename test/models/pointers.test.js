// A model that uses DSH's own tools where they cannot do the job.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, pose } from '../../harness/family.js'
import { onOldestAndNewest } from '../../harness/runtime.js'

const config = { agents: [{ name: 'reviewer', description: 'Reviews.', instructions: '@child', tools: [] }] }

onOldestAndNewest((start, line) => {
  /** What the parent reads of the call that `make` gives, once `before` has run. */
  async function resultOf(t, make, before) {
    const step = held()
    const scene = await family(start, t, { steps: [() => step().then(() => make(scene.child)), held()] })
    await before?.(scene)
    step.open()
    return (await scene.model.reached('parent', 3)).results[0]
  }

  test('subagent with one of our types starts nothing, and with any other is left to DSH', async (t) => {
    const runtime = await start(t, { child: 'done' }, { config })
    const parent = await runtime.root()
    const typed = (subagent_type) =>
      c.call('subagent', { description: 'child', prompt: '@child', subagent_type, run_in_background: false })
    assert.match(await runtime.call(parent, typed('reviewer')), /nothing was started\. Use subagent_task/)
    assert.equal(runtime.model.of('child').length, 0)
    assert.doesNotMatch(JSON.stringify(await runtime.call(parent, typed('general-purpose'))), /subagent_task/)
  })

  test('send_message to a running child names the redirect, where DSH queues it', async (t) => {
    const result = await resultOf(t, (child) => c.dshSend(child.id, 'do not touch parse.js'))
    assert.equal(/To redirect it now, use subagent_send_message/.test(result), line === '0.1', result)
  })

  test('send_message to a paused child names its question', async (t) => {
    const result = await resultOf(
      t,
      (child) => c.dshSend(child.id, 'net'),
      (scene) => pose(scene, scene.child),
    )
    assert.match(result, /not an answer.*subagent_answer for q-\w{8}/)
  })

  test('job_output for a child names subagent_check', async (t) => {
    assert.match(await resultOf(t, (child) => c.call('job_output', { job_id: child.id })), /^Error.*subagent_check/s)
  })

  test("a child that has answered is told that its reply to DSH's send_message replaces that", async (t) => {
    const first = held('RESULT')
    const { as, parent, child, model } = await family(start, t, { script: { child: [first, 'done'] } })
    await as(parent, c.dshSend(child.id, 'skip the import'))
    first.open()
    assert.match((await model.reached('child', 2)).text, /skip the import.*replaces the answer you gave/s)
  })

  if (line === '0.1')
    test('send_message to "parent" names the tool that reaches it', async (t) => {
      const script = { parent: [c.foreground('@child'), c.echo], child: [c.dshSend('parent', 'hi'), c.echo] }
      assert.match(await (await start(t, script)).run(), /Use subagent_send_message to reach your parent/)
    })
})
