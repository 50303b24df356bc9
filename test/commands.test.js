import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../harness/calls.js'
import { family, held, mockClock, pose, user } from '../harness/family.js'
import { gate, transcript } from '../harness/model.js'
import { onOldestAndNewest } from '../harness/runtime.js'

onOldestAndNewest((start) => {
  /** A parent inside a workflow of two children, which are in their first request until `go` gives their reply. */
  async function inWorkflow(t, side = held()) {
    const go = { one: gate(), two: gate() }
    const script = `return await parallel(['one', 'two'].map((label) => () => agent('@child:' + label, { label })))`
    const runtime = await start(t, {
      parent: [c.call('workflow', { meta: { name: 'pair', description: 'Two' }, script }), 'ok'],
      'parent.side': side,
      child: [({ tag }) => go[tag].promise, ({ text }) => `read: ${text}`],
    })
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child', 2)
    const type = async (line) => (await runtime.command(parent, line)).text
    const numberOf = async (label) => new RegExp(`^(\\d)\\. .*${label}:`, 'm').exec(await type('/subagents'))[1]
    return { runtime, model: runtime.model, parent, go, type, numberOf }
  }

  for (const how of ['a failed request', 'a crash']) {
    test(`what the user told a child is read once it is resumed after ${how}`, async (t) => {
      const first = held({ error: 'no quota', code: 'QUOTA' })
      let { runtime, ctx, parent, child, model, idle } = await family(start, t, { script: { child: [first, 'ok'] } })
      await idle()
      for (const text of ['WORDS1', 'WORDS2']) await runtime.command(parent, `/subagents tell 1 ${text}`)
      if (how === 'a crash') {
        runtime = await runtime.afterCrash(t)
        parent = await runtime.resume(parent.id)
      } else {
        first.open()
        await runtime.until(() => !ctx.agents.get(child.id))
      }
      await runtime.call(parent, c.send(child.id, 'try again'))
      await model.reached('child', 2)
      await runtime.quiet()
      assert.deepEqual(transcript(model.of('child').at(-1)).match(/WORDS\d/g), ['WORDS1', 'WORDS2'])
    })
  }

  test('lists children with their status and questions, and the side requests with their tokens', async (t) => {
    const { model, go, type, runtime, numberOf } = await inWorkflow(t, c.passAllUp())
    const { dialog } = user(runtime)
    const number = await numberOf('one')
    go.one.resolve(c.ask('drop the table?'))
    const opened = await dialog()
    const text = await type('/subagents')
    assert.match(text, /^2 subagents, 2 running, 1 open question\n/)
    assert.match(text, /one: waiting for an answer\n +q-\w{8} \(passed up\): drop the table\?\n/)
    assert.match(text, /two: running\n/)
    assert.match(text, /\n1 side request so far, [1-9][\d,]+ tokens/)

    assert.match(await type(`/subagents answer ${/q-\w{8}/.exec(text)} no,\nkeep it`), /^Answered ".*one"/)
    assert.equal((await model.reached('child', 3)).text, 'The user answered:\nno,\nkeep it')
    assert.equal(opened.open, false)
    await runtime.until(() => runtime.ctx.agents.list().length === 2)
    assert.equal(await numberOf('one'), number)
    assert.match(await type('/subagents'), /one: completed/)
    assert.equal(model.of('parent').length, 1)
  })

  test('tell steers a workflow child as the user, stop ends one while the workflow goes on, and the parent reads both', async (t) => {
    const { model, go, type, numberOf } = await inWorkflow(t)
    assert.match(await type(`/subagents tell ${await numberOf('one')} use euros`), /^Sent to/)
    assert.match(await type(`/subagents  STOP #${await numberOf('two')} `), /^Stopped ".*two"/)
    assert.equal(model.of('parent').length, 1)
    go.one.resolve('in dollars')
    const { results, text } = await model.reached('parent', 2)
    assert.match(model.of('child').at(-1).text, /^use euros\n[\s\S]*give the complete, updated answer/)
    assert.match(results[0], /read: use euros[\s\S]*null/)
    assert.match(
      text,
      /The user sent ".*one" a message.*\nTheir words:\n> use euros\n\[Subagent note\] The user stopped ".*two"/,
    )
  })

  test('tell answers a paused child, over a side request that is under way', async (t) => {
    const { model, go, type, numberOf } = await inWorkflow(t)
    go.one.resolve(c.ask('drop the table?'))
    await model.reached('parent.side')
    await type(`/subagents tell ${await numberOf('one')} no`)
    assert.equal((await model.reached('child', 3)).text, 'The user answered:\nno')
  })

  test('a mistake gets a message that says what to type', async (t) => {
    const { runtime, parent, children, finish } = await family(start, t, { steps: [held()], size: 2 })
    await finish(children[1])
    for (const [line, expected] of [
      ['tell 9 hi', /no subagent "9". Type \/subagents to list them/],
      ['stop nobody', /no subagent "nobody". Type \/subagents to list them/],
      [`tell ${children[1].id} hi`, /has finished \(completed\). Type \/subagents to see/],
      ['tell 1', /^Type \/subagents tell <number or id> <text>$/],
      ['answer q-1', /^Type \/subagents answer <question id> <text>$/],
      ['answer q-1 yes', /no open question "q-1".*Type \/subagents to list them/],
      ['stop', /^Type \/subagents stop <number or id>$/],
      ['stop 1 2', /^Type \/subagents stop <number or id>$/],
      ['kill 1', /no "kill". Type \/subagents, or \/subagents tell/],
    ]) {
      const { kind, text } = await runtime.command(parent, `/subagents ${line}`)
      assert.equal(kind, 'error', line)
      assert.match(text, expected)
    }
  })

  for (const state of ['idle', 'stopped']) {
    test(`stopping a background child causes no request of a parent that is ${state}`, async (t) => {
      mockClock(t)
      const scene = await family(start, t, { steps: [state === 'idle' ? 'ok' : held(), 'ok'], size: 2 })
      const { runtime, ctx, model, parent, child, children } = scene
      await (state === 'idle' ? scene.idle() : runtime.stop(parent).then(() => pose(scene, children[1])))
      await runtime.command(parent, `/subagents stop ${child.id}`)
      await runtime.until(() => !ctx.agents.get(child.id) && parent.status === 'idle')
      assert.equal(model.of('parent').length, 2)
      runtime.prompt(parent, 'user')
      assert.match(
        (await model.reached('parent', 3)).text,
        /The user stopped[\s\S]*was stopped before it finished[\s\S]*user$/,
      )
    })
  }
})
