// What a model is told of its own calls is true, and says what to do next.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { onOldestAndNewest, written } from '../../harness/runtime.js'

const config = { agents: [{ name: 'analyst', description: 'Analyses.', instructions: '@child' }] }

onOldestAndNewest((start) => {
  test('a running child shows its steps, its time and its last call, to the parent and to the user', async (t) => {
    const tick = mockClock(t)
    const script = { child: [c.realWork, c.work(`a\nlong ${'label '.repeat(1000)}`), held()] }
    const { runtime, as, parent, model } = await family(start, t, { script })
    await model.reached('child', 3)
    tick(42_000)
    const [{ steps, seconds, lastCall }] = (await as(parent, c.check())).children
    assert.deepEqual([steps, seconds, lastCall.length], [3, 42, 100])
    const { text } = await runtime.command(parent, '/subagents')
    assert.match(text, /#1 .*: running \(step 3, 42 s, last call: todo_write \{"todos".*…\)\n/)
  })

  test('why a wait ended is said once, however many children run', async (t) => {
    const { as, child, model } = await family(start, t, { size: 3, steps: [c.check({ wait_seconds: 60 }), 'ok'] })
    await as(child, c.report('blocked', 'steer'))
    const [listed] = (await model.reached('parent', 3)).results
    assert.deepEqual([count(listed, 'running'), count(listed, 'the wait ended')], [3, 1])
  })

  test('a report says when it has to wait, and why', async (t) => {
    const step = held('ok')
    const { runtime, as, parent, child } = await family(start, t, { steps: [step, held()] })
    assert.match((await as(child, c.report('a'))).note, /busy, so this may wait.*"steer" would not/)
    assert.equal((await as(child, c.report('b', 'steer'))).note, undefined)
    await runtime.stop(parent)
    assert.match((await as(child, c.report('c', 'steer'))).note, /has been stopped/)
  })

  test('a child is not told that steer would reach a parent that waits for it', async (t) => {
    const script = {
      parent: [c.foreground('@child'), c.echo],
      child: [[c.report('a'), c.report('b', 'steer')], c.echo],
    }
    const said = await (await start(t, script)).run()
    assert.deepEqual([count(said, 'before the call that it is in returns'), count(said, 'steer')], [2, 0])
  })

  test('a followup to a parent that reads it at its next step has no such note', async (t) => {
    const { as, child } = await family(start, t, { steps: [held()], headless: true })
    assert.equal((await as(child, c.report('a'))).note, undefined)
  })

  test('the refusal of a message to a sibling names the call that gets there in time', async (t) => {
    const { as, children } = await family(start, t, { size: 2 })
    assert.match(await as(children[0], c.send(children[1].id, 'hi')), /subagent_send_message with agent_id "parent"/)
  })

  test('an empty string for an optional argument is not given, and for a required one is blank', async (t) => {
    const { as, child } = await family(start, t)
    assert.equal((await as(child, c.report('a', ''))).mode, 'followup')
    assert.match(await as(child, c.report('')), /message is blank/)
  })

  for (const mode of ['sync', 'async']) {
    test(`${mode}: a task whose last reply is two line breaks is said to have left no text`, async (t) => {
      const runtime = await start(t, { parent: [c.task('analyst', 'Sum', mode), 'ok'], child: '\n\n' }, { config })
      await runtime.root('@parent')
      await runtime.quiet()
      assert.match(transcript(runtime.model.of('parent').at(-1)), /It left no (text|closing message)\./)
    })
  }

  test('the tokens of a side request are in the log, and not in what the parent reads', async (t) => {
    const script = { parent: [c.foreground('@child'), 'ok'], 'parent.side': c.answerAll('net') }
    const runtime = await start(t, { ...script, child: [c.ask('gross or net?'), 'done'] })
    const parent = await runtime.root('@parent')
    assert.match((await runtime.model.reached('parent', 2)).text, /answered by you while you were blocked\. /)
    assert.match(written(parent).join(), /while you were blocked \(\d+ tokens\)/)
  })
})
