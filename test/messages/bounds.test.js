import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { answered, askers } from '../../harness/askers.js'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, user } from '../../harness/family.js'
import { count, gate, transcript } from '../../harness/model.js'
import { checkSeeded, movesOf } from '../../harness/random.js'
import { bodies, onOldestAndNewest, Runtime, read } from '../../harness/runtime.js'

const LARGE = 'x'.repeat(49_000)
const NO_ROOM =
  /^Error: This is \d+ bytes. Your (parent|child) has room for about \d+ .*nothing was sent. Write it to a file/
const accepted = (results) => results.filter((result) => typeof result !== 'string').length
const inTurn = async (count, act) => {
  const results = []
  for (let n = 0; n < count; n++) results.push(await act(n))
  return results
}

onOldestAndNewest((start) => {
  test('60 reports, 250 ms apart, cost an idle parent at most 6 requests', async (t) => {
    const tick = mockClock(t)
    const { runtime, model, parent, child, as, idle, finish } = await family(start, t)
    for (let n = 0; n < 60; n++) {
      await idle()
      await as(child, c.report(`${n}`))
      tick(250)
    }
    await finish(child)
    await runtime.quiet()
    assert.deepEqual(bodies(read(parent)), c.times(60, String))
    assert.ok(model.of('parent').length - 2 <= 6, `${model.of('parent').length - 2} requests`)
  })

  test('of 10 large reports to a half-full 128k window the excess is refused, and the session goes on', async (t) => {
    const busy = held('ok')
    const steps = [{ text: 'y'.repeat(240_000), calls: [c.work()] }, busy, 'ok']
    const { runtime, model, parent, child, as, idle } = await family(start, t, { steps, window: 128_000 })
    await model.reached('parent', 3)
    const results = await inTurn(10, () => as(child, c.report(LARGE)))
    assert.equal(accepted(results), 2)
    const [, room] = /^Error: This is 49000 bytes. Your parent has room for about (\d+)/.exec(results[9])
    assert.match(await as(child, c.report('x'.repeat(Number(room) + 100))), NO_ROOM)
    assert.equal((await as(child, c.report('x'.repeat(Number(room) - 100)))).delivered, true)
    busy.open()
    await idle()
    runtime.prompt(parent, 'user')
    await idle()
    assert.deepEqual([bodies(read(parent)).length, model.overflows, model.of('parent').at(-1).text], [3, [], 'user'])
  })

  test('of 30 large messages to a busy child the excess is refused', async (t) => {
    const { runtime, model, parent, child, as, finish } = await family(start, t)
    const results = await inTurn(30, () => as(parent, c.send(child.id, LARGE)))
    assert.equal(accepted(results), 10)
    assert.match(results[29], /Your child has 490000 bytes of unread messages, and 49000 more.*Write it to a file/)
    await finish(child)
    await runtime.quiet()
    assert.equal(bodies(model.readBy('child')).length, 10)
  })

  test('mail that fitted when it was accepted is read over several steps if the window has filled since', async (t) => {
    const filling = held({ text: 'y'.repeat(330_000), calls: [c.work()] })
    const { model, parent, child, as, idle } = await family(start, t, { steps: [filling, 'ok'], window: 128_000 })
    const texts = c.times(10, (n) => `${n}`.repeat(10_000))
    assert.equal(accepted(await inTurn(10, (n) => as(child, c.report(texts[n], 'steer')))), 10)
    filling.open()
    await idle()
    assert.ok(bodies(model.of('parent')[2].news).length < 10)
    assert.deepEqual([bodies(read(parent)), model.overflows], [texts, []])
  })

  test('whatever mix of reports, messages and questions is accepted, no request overflows a small window', {
    timeout: 60_000,
  }, async (t) => {
    const tick = mockClock(t)
    const weights = { followup: 3, steer: 3, send: 3, ask: 3, reply: 2, block: 1, wait: 1, step: 2, paste: 1 }
    const sizes = { size: fc.constantFrom(10, 400, 4000, 12_000, 20_000), letter: fc.constantFrom('x', '汉') }
    let refusals = 0
    const property = fc.asyncProperty(movesOf(weights, 3, sizes), async (moves) => {
      const turns = { parent: gate(), child: gate() }
      const reply = (role, value) => {
        turns[role].resolve(value)
        turns[role] = gate()
      }
      const script = { child: () => turns.child.promise, 'parent.side': c.answerAll('y'.repeat(3000)) }
      const config = { maxQuestions: 99, maxIdleRoundTrips: 99 }
      const scene = await family(start, t, {
        size: 3,
        steps: [() => turns.parent.promise],
        script,
        config,
        window: 32_000,
      })
      const { runtime, model, parent, children, as } = scene
      const sent = { up: [], down: [] }
      let pasted = 0
      const send = async (way, from, call, text) => {
        const result = await as(from, call)
        if (typeof result === 'string') refusals += assert.match(result, NO_ROOM) ?? 1
        else sent[way].push(text)
      }
      for (const [index, { kind, who, size, letter }] of moves.entries()) {
        const [child, text] = [children[who], `${index} `.padEnd(size / Buffer.byteLength(letter), letter)]
        if (kind === 'followup' || kind === 'steer') await send('up', child, c.report(text, kind), text)
        if (kind === 'send') await send('down', parent, c.send(child.id, text), text)
        if (kind === 'ask') void as(child, c.ask(text))
        if (kind === 'reply' || kind === 'block') reply('parent', kind === 'reply' ? 'ok' : c.call('hold'))
        if (kind === 'step') reply('child', c.work())
        if (kind === 'paste' && !pasted++) runtime.prompt(parent, 'z'.repeat(2 * size), 'steer')
        if (kind === 'wait') tick(16_000)
        await runtime.until(() => true)
      }
      runtime.released.resolve()
      for (const turn of Object.values(turns)) turn.resolve('ok')
      await runtime.quiet()
      runtime.prompt(parent, 'user')
      await runtime.quiet()
      assert.deepEqual(model.overflows, [])
      assert.deepEqual(bodies(read(parent)).sort(), sent.up.sort())
      assert.deepEqual(children.flatMap((child) => bodies(read(child))).sort(), sent.down.sort())
      await runtime.close()
    })
    await checkSeeded(property, 12)
    assert.ok(refusals > 0)
  })
})

const run = async (t, script, options) => {
  const runtime = await Runtime.start(t, script, { checkpoints: false, ...options })
  assert.equal(await runtime.run(), 'done')
  assert.deepEqual(runtime.model.overflows, [])
  return runtime.model
}

test('a side request does not grow with the questions answered before it, and the parent is told where the rest is', {
  timeout: 60_000,
}, async (t) => {
  const model = await run(t, askers({ children: 40, questions: 5 }))
  const sizes = model.of('parent.side').map(({ text }) => text.length)
  assert.deepEqual([sizes.length, answered(model)], [200, 200])
  assert.ok(Math.max(...sizes) < 10_000, `${Math.max(...sizes)} bytes`)
  const { text } = model.of('parent')[1]
  const [, left, path] = /(\d+) more notes are left out. The whole text is at (\S+)\. /.exec(text)
  assert.ok(text.includes('yes to 39.4?') && !text.includes('yes to 0.0?'))
  assert.deepEqual([count(text, 'yes to') + Number(left), count(await readFile(path, 'utf8'), 'yes to')], [200, 200])
})

test("the user's decisions come first in a digest, and what it stood for is not read again after a restart", async (t) => {
  const side = [c.passAllUp(), c.answerAll(({ question }) => `yes to ${question}`)]
  const runtime = await Runtime.start(t, askers({ children: 20, questions: 5, side }), { checkpoints: false })
  void user(runtime)
    .dialog()
    .then(({ type }) => type('NEVER'))
  await runtime.run()
  const { model, ctx } = runtime
  for (const { text } of [model.of('parent.side').at(-1), model.of('parent')[1]])
    assert.match(text, /> NEVER[\s\S]*more notes are left out/)
  await ctx.sessions.flush(ctx.agents.get(model.idOf('parent')).session)
  const after = await runtime.afterCrash(t)
  after.prompt(await after.resume(model.idOf('parent')), 'user')
  assert.deepEqual((await model.reached('parent', 3)).news, ['user'])
})

test('in a 128k window, 200 children that ask 5 questions of 400 bytes are all answered', {
  timeout: 60_000,
}, async (t) => {
  const model = await run(t, askers({ children: 200, questions: 5, bytes: 400, together: true }), { window: 128_000 })
  assert.equal(answered(model), 1000)
})

test('in the default window, 100 questions of 49 kB are answered and the session goes on', {
  timeout: 60_000,
}, async (t) => {
  const model = await run(t, askers({ children: 100, questions: 1, bytes: 49_000, together: true }))
  assert.equal(answered(model), 100)
  assert.ok(transcript(model.of('parent')[1]).length < 20_000)
})
