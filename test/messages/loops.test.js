import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held } from '../../harness/family.js'
import { bodies, onOldestAndNewest } from '../../harness/runtime.js'

const REFUSAL = /gone back and forth 8 times without doing any other work/
const refusals = (model) => model.requests.flatMap(({ results }) => results).filter((text) => REFUSAL.test(text))
const toChild = (model, text) => c.send(model.idOf('child'), text)
const gotMail = ({ news }) => bodies(news).length > 0

const thanking = (reply) => ({
  parent: [c.background('@child'), (request, model) => (gotMail(request) ? toChild(model, 'thanks') : 'ok')],
  child: [c.report('hello'), (request) => (gotMail(request) ? reply(request) : 'ok')],
})

onOldestAndNewest((start) => {
  for (const [style, script] of Object.entries({
    'each acknowledges every message': thanking(() => c.report('you are welcome')),
    'the child also updates its to-do list': thanking(() => [c.work(), c.report('you are welcome', 'steer')]),
    'the child also makes a failing call': thanking(() => [
      c.call('no_such_tool'),
      c.report('you are welcome', 'steer'),
    ]),
    'the child repeats a long text': thanking(() => c.report('It was a pleasure to be of help. '.repeat(40), 'steer')),
    'the parent thanks for every result': {
      parent: [
        c.background('@child'),
        ({ text }, model) => (text.includes('finished') ? toChild(model, 'thanks') : 'ok'),
      ],
      child: 'you are welcome',
    },
  })) {
    test(`a loop in which ${style} ends within 60 requests`, async (t) => {
      const runtime = await start(t, script)
      await runtime.run()
      assert.ok(refusals(runtime.model).length > 0)
      assert.ok(runtime.model.requests.length <= 60, `${runtime.model.requests.length} requests`)
    })
  }

  for (const worker of ['parent', 'child']) {
    test(`a long exchange in which the ${worker} works is never refused`, async (t) => {
      let rounds = 0
      const reply = (role, call) => (role === worker ? [c.realWork, call] : call)
      const runtime = await start(t, {
        parent: [
          c.background('@child'),
          (request, model) => (gotMail(request) && ++rounds < 20 ? reply('parent', toChild(model, 'next')) : 'ok'),
        ],
        child: [c.report('ready'), (request) => (gotMail(request) ? reply('child', c.report('done')) : 'ok')],
      })
      await runtime.run()
      assert.equal(rounds, 20)
      assert.deepEqual(refusals(runtime.model), [])
    })
  }

  test('twelve chapters go to one child and come back translated, with no tool used', async (t) => {
    let sent = 0
    const runtime = await start(t, {
      parent: [
        c.background('@child'),
        ({ text }, model) =>
          text.includes('finished') && sent < 12 ? toChild(model, `Translate chapter ${++sent}.`) : 'ok',
      ],
      child: ({ step }) => c.times(20, (n) => `这是第${step}章的第${n}句话。`).join(''),
    })
    await runtime.run()
    assert.deepEqual([runtime.model.of('child').length, refusals(runtime.model)], [13, []])
  })

  test('many messages one way are no loop, and a word from the user lifts a refusal', async (t) => {
    const next = held(c.check())
    const script = { child: [next, held()] }
    const { runtime, model, parent, child, as, idle } = await family(start, t, {
      script,
      config: { maxIdleRoundTrips: 1 },
    })
    for (const text of ['1', '2', '3']) {
      assert.equal((await as(child, c.report(text, 'steer'))).delivered, true)
      await idle()
    }
    await as(parent, c.send(child.id, 'thanks'))
    next.open()
    await model.reached('child', 2)
    assert.match(await as(child, c.report('welcome')), /gone back and forth 1 times/)
    runtime.prompt(parent, 'carry on')
    await idle()
    assert.equal((await as(child, c.report('news'))).delivered, true)
  })

  test('Stop ends a loop: the reply to the last message does not restart the parent', async (t) => {
    const runtime = await start(t, {
      parent: [c.background('@child'), (request, model) => (gotMail(request) ? toChild(model, 'thanks') : held()())],
      child: [c.report('hello', 'steer'), () => stopped.then(() => c.report('you are welcome', 'steer')), held()],
    })
    const parent = await runtime.root('@parent')
    const stopped = Promise.all([runtime.model.reached('parent', 2), runtime.model.reached('child', 2)]).then(() =>
      runtime.stop(parent),
    )
    await stopped
    const requests = runtime.model.of('parent').length
    await runtime.model.reached('child', 3)
    assert.deepEqual([parent.status, runtime.model.of('parent').length], ['idle', requests])
  })
})
