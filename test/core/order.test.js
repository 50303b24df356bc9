import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held, mockClock, settled } from '../../harness/family.js'
import { count, gate } from '../../harness/model.js'
import { bodies, onOldestAndNewest } from '../../harness/runtime.js'

onOldestAndNewest((start, line) => {
  test("a correction sent with DSH's own tool is read after the followup that it corrects", async (t) => {
    const busy = held(c.work())
    const { model, child, as, idle } = await family(start, t, { steps: [busy, 'ok'] })
    await as(child, c.report('safe to drop'))
    await as(child, c.dshReport(line, child, 'correction: in use'))
    busy.open()
    await idle()
    assert.deepEqual(
      model
        .readBy('parent')
        .join()
        .match(/safe to drop|correction/g),
      ['safe to drop', 'correction'],
    )
  })

  test('a followup ends no wait on children, and is read in the step after it', async (t) => {
    const waits = held(c.check({ wait_seconds: 3600 }))
    const scene = await family(start, t, { steps: [waits, held()], size: 2 })
    const { model, children, as } = scene
    const inWait = entered(scene, 'subagent_check')
    waits.open()
    await inWait
    await as(children[0], c.report('routine'))
    await settled(scene)
    assert.equal(model.of('parent').length, 2)
    await as(children[1], c.report('urgent', 'steer'))
    assert.deepEqual(bodies((await model.reached('parent', 3)).news), ['routine', 'urgent'])
  })

  test("a report and the user's stop of a child outlast two prompts that a hook rejects", async (t) => {
    const scene = await family(start, t, { steps: [held(), 'ok'], size: 2 })
    const { runtime, ctx, model, parent, children, as, idle } = scene
    await runtime.stop(parent)
    await as(children[0], c.report('REPORT'))
    await runtime.command(parent, `/subagents stop ${children[1].id}`)
    await settled(scene)
    ctx.on('agent/pre-step', async ({ messages }, next) =>
      messages.some(({ content }) => content.at(-1).text === 'forbidden') ? { kind: 'reject' } : next(),
    )
    for (const text of ['forbidden', 'forbidden', 'allowed']) {
      runtime.prompt(parent, text)
      await idle()
    }
    const texts = model.readBy('parent')
    assert.deepEqual(bodies(texts), ['REPORT'])
    assert.equal(texts.filter((text) => /\[Subagent note\].*stopped/.test(text)).length, 1)
    assert.ok(!texts.includes('forbidden'))
  })

  for (const [input, begin] of Object.entries({
    'a prompt': ({ runtime, parent }) => runtime.prompt(parent, 'forbidden'),
    'other mail': ({ as, children }) => as(children[1], c.report('forbidden', 'steer')),
  })) {
    test(`mail that arrives while a hook is rejecting a step with ${input} is not dropped`, async (t) => {
      const scene = await family(start, t, { size: 2 })
      const { runtime, ctx, model, parent, child, as, idle } = scene
      await idle()
      const [inHook, decided] = [gate(), gate()]
      const off = ctx.on('agent/pre-step', async () => {
        off()
        await (inHook.resolve() ?? decided.promise)
        return { kind: 'reject' }
      })
      await begin(scene)
      await inHook.promise
      await as(child, c.report('REPORT'))
      decided.resolve()
      await idle()
      ctx.on('agent/pre-step', async ({ messages }, next) =>
        messages.some(({ content }) => content.at(-1).text === 'forbidden') ? { kind: 'reject' } : next(),
      )
      for (const text of [...(input === 'a prompt' ? ['forbidden'] : []), 'allowed']) {
        runtime.prompt(parent, text)
        await idle()
      }
      assert.equal(count(model.readBy('parent').join(), 'REPORT'), 1)
    })
  }

  test('mail that was read during a config reload is not read again', async (t) => {
    mockClock(t)
    const { runtime, ctx, model, parent, child, as, idle } = await family(start, t)
    await idle()
    const [unloaded, inHook] = [gate(), gate()]
    const unhook = ctx.on(
      'agent/pre-step',
      async (_step, next) => {
        unhook()
        const decision = await next()
        await (inHook.resolve() ?? unloaded.promise)
        return decision
      },
      { prepend: true },
    )
    await as(child, c.report('once'))
    await inHook.promise
    await runtime.plugin.dispose()
    unloaded.resolve()
    await idle()
    await runtime.load()
    runtime.prompt(parent, 'go on')
    await idle()
    assert.deepEqual(bodies(model.readBy('parent')), ['once'])
  })

  test('a child that is resumed with new work is not told to answer again', async (t) => {
    const { runtime, model, parent, child, as, finish } = await family(start, t)
    await finish(child)
    await as(parent, c.send(child.id, 'new work'))
    await runtime.quiet()
    const [, resumed, ...more] = model.of('child')
    assert.deepEqual([bodies(resumed.news), more], [['new work'], []])
    assert.doesNotMatch(resumed.text, /Subagent note/)
  })
})
