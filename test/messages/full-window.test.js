// Mail that was accepted, and a window that has filled since.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { bodies, onOldestAndNewest, read } from '../../harness/runtime.js'

const window = 128_000
const filling = (bytes) => ({ text: 'y'.repeat(bytes), calls: [c.work()] })

onOldestAndNewest((start) => {
  test("DSH's own results are read together, as they are without the plugin", async (t) => {
    const busy = held(c.work())
    const { runtime, children, finish, model } = await family(start, t, { steps: [busy, 'ok'], size: 4, window })
    for (const child of children) await finish(child, `RESULT ${'x'.repeat(40_000)}`)
    busy.open()
    await runtime.quiet()
    assert.deepEqual(
      model
        .of('parent')
        .slice(2)
        .map(({ text }) => count(text, `RESULT ${'x'.repeat(40_000)}`)),
      [4],
    )
  })

  test('a report that does not fit beside a long prompt is read in the next step', async (t) => {
    const busy = held('ok')
    const { runtime, parent, child, as, model, idle } = await family(start, t, {
      steps: [filling(360_000), busy, 'ok'],
      window,
    })
    await model.reached('parent', 3)
    assert.equal((await as(child, c.report(`REPORT${'x'.repeat(40_000)}`))).delivered, true)
    runtime.prompt(parent, 'z'.repeat(110_000))
    busy.open()
    await idle()
    const [withPrompt, next] = model.of('parent').slice(3)
    assert.match(withPrompt.text, /z\n.*1 more messages follow/)
    assert.deepEqual([count(next.text, 'REPORT'), model.overflows], [1, []])
  })

  test('a steer that did not fit into one step still ends a wait', async (t) => {
    const busy = held(filling(330_000))
    const steps = [busy, c.check({ wait_seconds: 60 }), 'ok']
    const { model, child, as } = await family(start, t, { steps, window })
    for (let n = 0; n < 10; n++) await as(child, c.report('x'.repeat(10_000), 'steer'))
    await as(child, c.report('BLOCKER', 'steer'))
    busy.open()
    assert.doesNotMatch((await model.reached('parent', 3)).text, /BLOCKER/)
    assert.match((await model.reached('parent', 4)).text, /the wait ended because an agent has sent you a message/)
  })

  test("the user's decisions get the room that compaction has just made", async (t) => {
    const busy = held(filling(200_000))
    const scene = await family(start, t, { steps: [filling(280_000), busy, 'ok'], window })
    await scene.model.reached('parent', 3)
    for (const n of [0, 1, 2, 3]) {
      const { id } = await pose(scene, scene.child, `${n} ${'some context. '.repeat(15)}`)
      await scene.runtime.command(scene.parent, `/subagents answer ${id} DECISION${n}`)
    }
    busy.open()
    assert.equal(count((await scene.model.reached('parent', 4)).text, 'DECISION'), 4)
  })

  test('followups that wait leave room for a blocker, which delivers them', async (t) => {
    mockClock(t)
    const { parent, child, as, idle } = await family(start, t, { window })
    await idle()
    await as(child, c.report('first'))
    await idle()
    let sent = 1
    for (const size of [20_000, 2000, 40]) while ((await as(child, c.report('x'.repeat(size)))).delivered) sent++
    assert.equal((await as(child, c.report('blocked: see notes.md', 'steer'))).delivered, true)
    await idle()
    assert.equal(bodies(read(parent)).length, sent + 1)
  })

  test('a paused child can be answered however much mail it has', async (t) => {
    const scene = await family(start, t, { steps: [held()], window })
    const { parent, child, as } = scene
    const { id, result } = await pose(scene, child)
    for (const size of [20_000, 2000, 40]) while ((await as(parent, c.send(child.id, 'x'.repeat(size)))).messageId);
    await as(parent, c.answer(id, 'net '.repeat(100)))
    assert.equal((await result).status, 'answered')
  })

  test('reports that a headless parent is waiting to read are all read if the plugin is removed', async (t) => {
    const tick = mockClock(t)
    const steps = [held('one'), held('two'), 'three']
    const { runtime, model, parent, child, as, idle } = await family(start, t, {
      steps,
      headless: true,
      config: { maxQuestions: 0 },
    })
    await as(child, c.report('a'))
    steps[0].open()
    await model.reached('parent', 3)
    for (const text of 'bcd') await as(child, c.report(text))
    steps[1].open()
    await runtime.until(() => parent.session.events.at(-1).type === 'step/end')
    await runtime.plugin.dispose()
    tick(2000)
    await idle()
    assert.deepEqual(bodies(read(parent)), [...'abcd'])
  })

  test('a headless parent that is slower than its reports does not take a step for each', async (t) => {
    const tick = mockClock(t)
    let scene
    let sent = 0
    const report = () => scene.as(scene.child, c.report(`${sent++}`))
    const begin = held('ok')
    const steps = [begin, () => (sent < 60 ? report().then(() => 'ok') : 'ok')]
    scene = await family(start, t, { steps, headless: true, config: { maxQuestions: 0 } })
    const { runtime, model, child, finish } = scene
    begin.open()
    while (sent < 60) {
      await report()
      await runtime.until(() => true)
      tick(250)
    }
    await finish(child)
    await runtime.quiet()
    assert.equal(
      bodies([...transcript(model.of('parent').at(-1)).match(/\[Subagent message .*\n.*\n---\n\d+/g)]).length,
      sent,
    )
    assert.ok(model.of('parent').length - 2 <= 6, `${model.of('parent').length - 2} requests`)
  })
})
