// What may start a turn, and what the user's words outrank, at the moments in between.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { editQueued, family, held, inTime, mockClock, pose, settled } from '../../harness/family.js'
import { gate } from '../../harness/model.js'
import { onOldestAndNewest } from '../../harness/runtime.js'

onOldestAndNewest((start, line) => {
  test('a queued prompt that the user sends now is not called withdrawn', async (t) => {
    const [busy, late] = [held(c.work()), held(c.work())]
    const scene = await family(start, t, { steps: [busy, late, held()] })
    const { runtime, model, parent, child } = scene
    runtime.prompt(parent, 'KEEP THE BACKUPS')
    await pose(scene, child)
    busy.open()
    await model.reached('parent', 3)
    // As the queue's steer button does.
    const [prompt] = parent.inbox.nextTurn
    parent.inbox.remove(prompt.id)
    parent.steer(prompt)
    late.open()
    assert.doesNotMatch((await model.reached('parent', 4)).text, /withdrawn/)
  })

  test('a child that ends during a compaction after Stop does not start the queued prompt', async (t) => {
    const scene = await family(start, t, { steps: [held(), 'ok'] })
    const { runtime, model, parent, child, finish } = scene
    runtime.prompt(parent, 'QUEUED')
    await runtime.stop(parent)
    const compacted = gate()
    const compaction = parent.runMaintenance(() => compacted.promise)
    await finish(child)
    compacted.resolve()
    await compaction
    await settled(scene)
    assert.equal(model.of('parent').length, 2)
  })

  for (const edits of [false, true])
    test(`a child that ends while a stopped call winds down starts no turn (queue edited: ${edits})`, async (t) => {
      const busy = held(c.work())
      const scene = await family(start, t, { steps: [busy, 'ok'] })
      const { runtime, ctx, model, parent, child, finish } = scene
      const [slow, inCall] = [gate(), gate()]
      ctx.on('tools/execute', async ({ name }, next) => {
        if (name === 'todo_write') await (inCall.resolve() ?? slow.promise)
        return next()
      })
      busy.open()
      await inCall.promise
      runtime.prompt(parent, 'QUEUED')
      const stopped = runtime.stop(parent)
      if (edits) editQueued(parent, 'EDITED')
      await finish(child)
      slow.resolve()
      await stopped
      await settled(scene)
      assert.equal(model.of('parent').length, 2)
    })

  test('two children that report at once after Stop do not start the queued prompt', async (t) => {
    const scene = await family(start, t, { steps: [held(), 'ok'], size: 2 })
    const { runtime, model, parent, children, as } = scene
    runtime.prompt(parent, 'QUEUED')
    await runtime.stop(parent)
    await Promise.all(children.map((child) => as(child, c.dshReport(line, child, 'NEWS'))))
    await settled(scene)
    assert.equal(model.of('parent').length, 2)
  })

  for (const plugin of [false, true])
    test(`closing a parent's children does not wake it (plugin: ${plugin})`, async (t) => {
      const scene = await family(start, t, { plugin })
      const { ctx, model, parent, idle } = scene
      await idle()
      await ctx.subagents.drainContinuableDescendants([parent])
      await settled(scene)
      assert.equal(model.of('parent').length, 2)
    })

  test('a child that runs on while the plugin is off is not said to be cut off', async (t) => {
    const tick = mockClock(t)
    const { runtime, model, parent, idle } = await family(start, t)
    await idle()
    await runtime.plugin.dispose()
    tick(2000)
    await runtime.load()
    runtime.prompt(parent, 'go on')
    assert.doesNotMatch((await model.reached('parent', 3)).text, /cut off/)
  })

  test('a prompt sent during a compaction after Stop runs, although a child then ends', async (t) => {
    const { runtime, model, parent, child, finish } = await family(start, t, { steps: [held(), 'ok'] })
    await runtime.stop(parent)
    const compacted = gate()
    void parent.runMaintenance(() => compacted.promise)
    runtime.prompt(parent, 'PROMPT')
    await finish(child)
    compacted.resolve()
    assert.match((await inTime(model.reached('parent', 3), 'the prompt')).text, /PROMPT/)
  })

  test("a subagent that is being closed is not woken by its child's end", async (t) => {
    const script = {
      parent: [c.background('@middle'), 'ok'],
      middle: [c.background('@leaf'), 'ANSWER', 'noted'],
      leaf: held(),
    }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    const [middle] = await Promise.all([runtime.agent('middle', 2), runtime.agent('leaf')])
    await middle.whenIdle()
    await runtime.ctx.subagents.drainContinuableDescendants([parent])
    await settled(runtime)
    assert.equal(runtime.model.of('middle').length, 2)
  })

  test("a subagent's answer is refused if the user steered the root during its request, though the root has read that", async (t) => {
    const tick = mockClock(t)
    const late = held()
    const runtime = await start(t, {
      parent: [c.background('@middle'), 'ok'],
      middle: [c.workflow('@leaf'), held()],
      'middle.side': [(request) => late().then(() => c.answerAll('delete them')(request)), c.answerAll('keep them')],
      leaf: [c.ask('delete?'), held()],
    })
    const { model } = runtime
    const parent = await runtime.root('@parent')
    await Promise.all([model.reached('middle.side'), model.reached('parent', 2)])
    tick(1)
    runtime.prompt(parent, 'DO NOT DELETE', 'steer')
    await model.reached('parent', 3)
    late.open()
    assert.match((await model.reached('leaf', 2)).text, /keep them/)
    assert.match(model.of('middle.side')[1].text, /DO NOT DELETE/)
  })

  for (const second of ['forbidden', 'DO NOT DELETE'])
    test(`after Stop and a rejected prompt, mail does not run ahead of the user (${second})`, async (t) => {
      const scene = await family(start, t, { steps: [held(), c.work(), c.work(), 'ok'] })
      const { runtime, ctx, model, parent, child, as, idle } = scene
      await runtime.stop(parent)
      await as(child, c.report('safe to delete'))
      ctx.on('agent/pre-step', async ({ messages }, next) =>
        messages.some(({ content }) => content.at(-1).text === 'forbidden') ? { kind: 'reject' } : next(),
      )
      for (const text of ['forbidden', second]) {
        runtime.prompt(parent, text)
        await idle()
      }
      const requests = model.of('parent').slice(2)
      if (second === 'forbidden') assert.equal(requests.length, 0)
      else
        assert.equal(
          requests.findIndex(({ text }) => text.includes(second)),
          0,
        )
    })
})
