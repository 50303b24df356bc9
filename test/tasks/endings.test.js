// Whichever way a task ends, its parent can tell from the text what happened.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held, mockClock } from '../../harness/family.js'
import { count, gate, transcript } from '../../harness/model.js'
import { onOldestAndNewest, tool, written } from '../../harness/runtime.js'

const config = { agents: [{ name: 'analyst', description: 'Analyses.', instructions: '@child' }] }
const task = (mode) => c.task('analyst', 'Sum it', mode)
const FOUND = { text: 'FOUND 3 BUGS', calls: [c.work()] }
const QUOTA = { error: 'no quota left', code: 'QUOTA' }

onOldestAndNewest((start, line) => {
  for (const mode of ['sync', 'async']) {
    test(`${mode}: a failure gives its cause and the last words, also from before later calls`, async (t) => {
      const runtime = await start(t, { parent: [task(mode), 'ok'], child: [FOUND, c.work(), QUOTA] }, { config })
      await runtime.run()
      const text = transcript(runtime.model.of('parent').at(-1))
      assert.match(text, /failed[\s\S]*no quota left[\s\S]*Partial output:\nFOUND 3 BUGS/)
      assert.equal(count(text, 'FOUND 3 BUGS'), 1)
    })

    test(`${mode}: in a 128k window a long result keeps 49 kB`, async (t) => {
      const script = { parent: [task(mode), 'ok'], child: 'x'.repeat(120_000) }
      const runtime = await start(t, script, { config, window: 128_000 })
      await runtime.run()
      const kept = transcript(runtime.model.of('parent').at(-1))
        .match(/x{100,}/g)
        .join('').length
      assert.ok(kept > 48_000 && kept < 49_000, `${kept}`)
    })
  }

  test('a result that is first read after a crash is bounded too', async (t) => {
    const script = {
      parent: [task('async'), held(), 'ok'],
      child: (_, model) => model.reached('parent', 2).then(() => 'x'.repeat(600_000)),
    }
    const runtime = await start(t, script, { config, window: 128_000 })
    const parent = await runtime.root('@parent')
    await runtime.until(() => parent.inbox.nextStep.length > 0)
    await runtime.ctx.sessions.flush(parent.session)
    const after = await runtime.afterCrash(t)
    after.prompt(await after.resume(parent.id), 'user')
    assert.match((await after.model.reached('parent', 3)).text, /Shortened from 600000 bytes/)
  })

  test('the partial output of a task that the user stopped is read once, after a restart too', async (t) => {
    const runtime = await start(t, { parent: [task('async'), 'ok'], child: [FOUND, held()] }, { config })
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child', 2)
    await runtime.until(() => parent.status === 'idle')
    await runtime.command(parent, '/subagents stop 1')
    await runtime.quiet()
    await runtime.ctx.sessions.flush(parent.session)
    const after = await runtime.afterCrash(t)
    const resumed = await after.resume(parent.id)
    for (const text of ['one', 'two']) {
      after.prompt(resumed, text)
      await after.quiet()
    }
    assert.equal(count(transcript(after.model.of('parent').at(-1)), 'FOUND 3 BUGS'), 1)
    assert.equal(after.model.of('parent').length, 4)
  })

  test("a result is not replaced by the end of the child's next run", async (t) => {
    const again = async (_, model) => {
      const id = (await model.reached('child')).sessionId
      await runtime.until(() => !runtime.ctx.agents.get(id))
      return [c.send(id, 'also do X'), c.cancel(id)]
    }
    const first = (_, model) => model.reached('parent', 2).then(() => 'FIRST RESULT')
    const runtime = await start(t, { parent: [task('async'), again, 'ok'], child: [first, held()] }, { config })
    await runtime.run()
    assert.match(transcript(runtime.model.of('parent').at(-1)), /FIRST RESULT\n(?!\nCause)/)
  })

  test('a result that a stopped step had taken from the inbox is read after a restart', async (t) => {
    const { runtime, ctx, model, parent, child, idle, finish } = await family(start, t)
    await idle()
    const inHook = gate()
    ctx.on('agent/pre-step', ({ agent, signal }, next) =>
      agent === parent ? (inHook.resolve() ?? once(signal, 'abort').then(next)) : next(),
    )
    await Promise.all([finish(child, 'THE RESULT'), inHook.promise])
    await runtime.stop(parent)
    await ctx.sessions.flush(parent.session)
    const after = await runtime.afterCrash(t)
    after.prompt(await after.resume(parent.id), 'user')
    assert.equal(count((await model.reached('parent', 3)).text, 'THE RESULT'), 1)
  })

  test("sessions that hold the user's words and the record of a run open without the plugin", async (t) => {
    const runtime = await start(t, { parent: [task('async'), 'ok'], child: held() }, { config })
    const [parent, child] = [await runtime.root('@parent'), await runtime.agent('child')]
    await runtime.until(() => parent.status === 'idle')
    for (const line of ['tell 1 hello', 'stop 1']) await runtime.command(parent, `/subagents ${line}`)
    await runtime.quiet()
    await runtime.ctx.sessions.flush(parent.session)
    const after = await runtime.afterCrash(t, { plugin: false })
    assert.match(written(await after.resume(parent.id)).join(), /started as #1[\s\S]*ended as cancelled/)
    assert.match(written(await after.resume(child.id)).join(), /Held: /)
  })

  test('a child whose call ignores being stopped is shown as stopping, and is told nothing', async (t) => {
    const tick = mockClock(t)
    const returns = gate()
    const runtime = await start(t, { parent: [task('async'), 'ok'], child: c.call('stubborn') }, { config })
    runtime.ctx.tools.register(tool('stubborn', () => returns.promise))
    const stuck = entered(runtime, 'stubborn')
    const parent = await runtime.root('@parent')
    await stuck
    const cancelling = entered(runtime, 'subagent_cancel')
    const status = runtime.call(parent, c.cancel(runtime.model.idOf('child')))
    await cancelling
    tick(10_000)
    const { reason } = await status
    const type = async (line) => (await runtime.command(parent, line)).text
    const [list, told] = [await type('/subagents'), await type('/subagents tell 1 hello')]
    returns.resolve('late')
    for (const text of [reason, told]) assert.match(text, /is stopping, but one of its calls has not returned yet/)
    assert.match(list, /Sum it: stopping\n/)
    await runtime.quiet()
  })

  if (line !== '0.1') return

  test("an async task that fails with DSH's own message unread, and so stays loaded, is reported", async (t) => {
    const fails = held(QUOTA)
    const tell = async (_, model) =>
      c.call('send_message', { subagent_id: (await model.reached('child')).sessionId, message: 'also' })
    const runtime = await start(t, { parent: [task('async'), tell, 'ok'], child: fails }, { config })
    await runtime.root('@parent')
    assert.doesNotMatch((await runtime.model.reached('parent', 3)).text, /^Error/)
    fails.open()
    assert.match((await runtime.model.reached('parent', 4)).text, /Task failed: .*no quota left/)
  })

  test("interrupt_agent stops a grandchild's sync task", async (t) => {
    const interrupt = async (_, model) =>
      c.call('interrupt_agent', { agent_id: (await model.reached('child')).sessionId })
    const script = { parent: [c.background('@middle'), interrupt, 'ok'], middle: [task('sync'), 'ok'], child: held() }
    const runtime = await start(t, script, { config })
    await runtime.run()
    assert.match(runtime.model.of('middle')[1].text, /cancelled, an agent above you stopped it/)
  })
})
