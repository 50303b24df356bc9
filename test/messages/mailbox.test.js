import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose, stall } from '../../harness/family.js'
import { gate } from '../../harness/model.js'
import { bodies, onOldestAndNewest, read, unloggable, waiting } from '../../harness/runtime.js'

/** The report bodies and user prompts that each request from the third on newly showed. */
const reads = (model) =>
  model
    .of('parent')
    .slice(2)
    .map(({ news }) => news.flatMap((text) => (/^user/.test(text) ? text : bodies([text]))))

onOldestAndNewest((start, line) => {
  test('a followup waits for the turn to end, and a steer is read at the next step', async (t) => {
    const busy = held(c.work())
    const { model, children, as, idle } = await family(start, t, { steps: [busy, 'ok'], size: 2 })
    await as(children[0], c.report('later'))
    await as(children[1], c.report('now', 'steer'))
    busy.open()
    await idle()
    assert.deepEqual(reads(model), [['now'], ['later']])
  })

  test('waiting reports share the next turn with what the user queued, in the order they came, and are no rows in the queue', async (t) => {
    const busy = held('ok')
    const {
      runtime,
      model,
      parent,
      children: [a, b],
      as,
      idle,
    } = await family(start, t, { steps: [busy], size: 2 })
    for (const [child, text] of [
      [a, 'a1'],
      [b, 'b1'],
      [a, 'a2'],
    ])
      await as(child, c.report(text))
    runtime.prompt(parent, 'user')
    for (const [child, text] of [
      [b, 'b2'],
      [a, 'a3'],
    ])
      await as(child, c.report(text))
    assert.deepEqual(waiting(parent), ['user'])
    busy.open()
    await idle()
    assert.deepEqual(reads(model), [['a1', 'b1', 'a2', 'user', 'b2', 'a3']])
  })

  for (const [action, act] of Object.entries({
    steers: ({ as, child }) => as(child, c.report('LAST', 'steer')),
    asks: (scene) => pose(scene, scene.child, 'LAST'),
    finishes: ({ finish, child }) => finish(child, 'LAST'),
  })) {
    test(`when a sender ${action}, its waiting reports move up ahead of that`, async (t) => {
      const busy = held(c.work())
      const scene = await family(start, t, { steps: [busy, 'ok'] })
      for (const text of ['first', 'second']) await scene.as(scene.child, c.report(text))
      await act(scene)
      busy.open()
      assert.deepEqual((await scene.model.reached('parent', 3)).text.match(/first|second|LAST/g), [
        'first',
        'second',
        'LAST',
      ])
    })
  }

  test("a report is read once whether it lands before, during or after the parent's last step", async (t) => {
    const tick = mockClock(t)
    const [before, during] = [held(c.work()), held('ok')]
    const { model, parent, child, as, idle } = await family(start, t, {
      steps: [before, during],
      headless: true,
      config: { maxQuestions: 0 },
    })
    await as(child, c.report('before'))
    before.open()
    await model.reached('parent', 3)
    await as(child, c.report('during'))
    during.open()
    await idle()
    tick(5000)
    await as(child, c.report('after'))
    await idle()
    assert.deepEqual(reads(model), [['before'], ['during'], ['after']])
    assert.deepEqual(
      model
        .of('parent')
        .slice(2)
        .map(({ text }) => text.includes('give the complete, updated answer')),
      [false, true, true],
    )
    assert.deepEqual(waiting(parent), [])
  })

  test('a report sent in any microtask around the end of a turn still wakes the parent', async (t) => {
    const { runtime, ctx, parent, child, idle } = await family(start, t)
    const tool = ctx.tools.get('subagent_parent_message')
    for (let ticks = 0; ticks < 16; ticks++) {
      await idle()
      const sent = gate()
      const off = ctx.on('agent/turn-stopping', () => {
        off()
        const delay = c.times(ticks, Number).reduce((promise) => promise.then(), Promise.resolve())
        sent.resolve(delay.then(() => tool.execute({ message: `${ticks}` }, { agent: child, signal: t.signal })))
      })
      runtime.prompt(parent, 'go')
      await sent.promise
      await idle()
      assert.equal(bodies(read(parent)).at(-1), `${ticks}`)
    }
  })

  for (const [how, keepInbox, reason] of [
    ['keeps the inbox', true],
    ['empties the inbox', false],
    ['DSH fails to log', true, unloggable('user')],
  ]) {
    test(`after a Stop that ${how}, reports wait for the user's next prompt`, async (t) => {
      const { runtime, model, parent, child, as, idle } = await family(start, t, { steps: [held(), 'ok'] })
      await as(child, c.report('1', 'steer'))
      await as(child, c.report('2'))
      await as(child, c.report('3'))
      const stopping = runtime.stop(parent, keepInbox, reason)
      await Promise.all([as(child, c.report('4', 'steer')), stopping])
      await as(child, c.report('5'))
      await as(child, c.send(parent.id, '6'))
      assert.equal(parent.status, 'idle')
      runtime.prompt(parent, 'user')
      await idle()
      assert.deepEqual(reads(model), [['1', '2', '3', '4', '5', '6', 'user']])
    })
  }

  for (const [fault, cause] of Object.entries({
    'a Stop': ({ runtime, parent }) => void runtime.stop(parent),
    'a failure': () => Promise.reject(new Error('hook failed')),
  })) {
    test(`a report taken by a step that ends in ${fault} is put back`, async (t) => {
      const scene = await family(start, t)
      const { runtime, ctx, model, parent, child, as, idle } = scene
      await idle()
      const off = ctx.on('agent/pre-step', async (_, next) => {
        off()
        await cause(scene)
        return next()
      })
      await as(child, c.report('kept'))
      await idle()
      runtime.prompt(parent, 'user')
      await idle()
      assert.deepEqual(reads(model), [['kept', 'user']])
    })
  }

  test('unread reports come back on every resume until read, wake no one, and are read in a fork too', async (t) => {
    const { runtime, model, parent, child, as } = await family(start, t, {
      steps: [held(), 'ok'],
      script: { fork: 'ok' },
    })
    await as(child, c.report('1'))
    await as(child, c.report('2'))
    await runtime.stop(parent)
    const fork = await runtime.fork(parent)
    assert.deepEqual(waiting(fork), [])
    let resumed
    for (const _restart of [1, 2]) {
      await runtime.unloadAgent(parent)
      resumed = await runtime.resume(parent.id)
      assert.deepEqual([waiting(resumed), resumed.status], [[], 'idle'])
    }
    await as(child, c.report('3'))
    assert.equal(resumed.status, 'idle')
    runtime.prompt(resumed, 'user')
    await resumed.whenIdle()
    await runtime.unloadAgent(parent)
    for (const agent of [await runtime.resume(parent.id), fork]) {
      runtime.prompt(agent, agent === fork ? '@fork' : 'user')
      await agent.whenIdle()
    }
    assert.deepEqual(reads(model), [['1', '2', '3', 'user'], ['user']])
    assert.deepEqual(bodies(read(fork)), ['1', '2'])
  })

  test("whatever is sent, the user's queue only ever holds their own prompts, so none can shift or be edited", async (t) => {
    const scene = await family(start, t, { steps: [held(), 'ok'], size: 3 })
    const { runtime, ctx, parent, children, as, idle } = scene
    runtime.prompt(parent, 'mine')
    const [row] = parent.inbox.nextTurn
    const queueEvents = []
    ctx.on(
      'session/event',
      (session, { data }) => session === parent.session && data.target === 'next-turn' && queueEvents.push(data),
    )
    for (const child of children) for (const mode of ['followup', 'steer']) await as(child, c.report(mode, mode))
    await pose(scene, children[0])
    await runtime.stop(parent)
    await as(children[1], c.report('after Stop'))
    assert.deepEqual([parent.inbox.nextTurn, queueEvents], [[row], []])
    parent.inbox.clear()
    runtime.prompt(parent, 'user')
    await idle()
    assert.equal(bodies(read(parent)).length, 7)
  })

  test('a followup to a parent that is compacting is no row in the queue either', async (t) => {
    const { model, parent, child, as, idle } = await family(start, t)
    await idle()
    await parent.runMaintenance(async () => {
      await as(child, c.report('meanwhile'))
      assert.deepEqual(parent.inbox.nextTurn, [])
    })
    assert.deepEqual(bodies((await model.reached('parent', 3)).news), ['meanwhile'])
  })

  test('a report that a hook replaces is not offered again', async (t) => {
    const { runtime, ctx, model, parent, child, as, idle } = await family(start, t)
    await idle()
    ctx.on('agent/pre-step', async (_, next) => {
      const { messages } = await next()
      const redacted = (message) => ({
        ...message,
        id: crypto.randomUUID(),
        content: [{ type: 'text', text: 'user redacted' }],
      })
      return {
        kind: 'enter',
        messages: messages.map((message) => (message.source.kind === 'agent-message' ? redacted(message) : message)),
      }
    })
    await as(child, c.report('secret'))
    await idle()
    runtime.prompt(parent, 'user')
    await idle()
    assert.deepEqual(reads(model), [['user redacted'], ['user']])
  })

  test('followups that lead to no work wake an idle parent at once, then after 5 s, doubling up to 5 minutes', async (t) => {
    const tick = mockClock(t)
    const { model, child, as, idle } = await family(start, t)
    await idle()
    await as(child, c.report('0'))
    for (const seconds of [5, 10, 20, 40, 80, 160, 300, 300]) {
      await idle()
      for (const part of 'ab') await as(child, c.report(`${seconds}${part}`))
      const requests = model.requests.length
      tick(seconds * 1000 - 1)
      await idle()
      assert.equal(model.requests.length, requests)
      tick(1)
      await idle()
      assert.equal(model.requests.length, requests + 1)
    }
    await idle()
    assert.deepEqual(reads(model).slice(0, 3), [['0'], ['5a', '5b'], ['10a', '10b']])
  })

  for (const [what, happen] of Object.entries({
    'a steer': ({ as, children }) => as(children[1], c.report('now', 'steer')),
    'a question': (scene) => pose(scene, scene.children[1]),
    "the sender's end": ({ finish, child }) => finish(child),
    "the user's prompt": ({ runtime, parent }) => runtime.prompt(parent, 'go'),
    'work by the parent': ({ as, parent }) => as(parent, c.realWork),
  })) {
    test(`${what} delivers a waiting followup at once`, async (t) => {
      mockClock(t)
      const scene = await family(start, t, { size: 2 })
      for (const text of ['wakes', 'waits']) {
        await scene.idle()
        await scene.as(scene.child, c.report(text))
      }
      assert.equal(scene.parent.status, 'idle')
      await happen(scene)
      assert.equal(bodies((await scene.model.reached('parent', 4)).news)[0], 'waits')
    })
  }

  test('a middle agent that was stopped before it answered is not told to answer again after a restart', async (t) => {
    const script = {
      parent: [c.background('@middle'), 'ok'],
      middle: [c.background('@child'), held(), 'ok'],
      child: held(),
    }
    const before = await start(t, script)
    const { id } = await before.root('@parent')
    const [middle, child] = await Promise.all([before.agent('middle', 2), before.agent('child')])
    await before.call(child, c.report('unread'))
    await before.stop(middle)
    await before.close()
    const after = await start(t, before.model, { directory: before.options.directory })
    const more = { subagent_id: middle.id, agent_id: middle.id, agent: middle.id, message: 'new work' }
    await after.call(await after.resume(id), c.call('send_message', more))
    const { news, text } = await after.model.reached('middle', 3)
    assert.deepEqual(bodies(news), ['unread'])
    assert.doesNotMatch(text, /updated answer/)
  })

  test('a message that an interrupted child never read is read when it is resumed', async (t) => {
    const { runtime, ctx, model, parent, child, as } = await family(start, t, { script: { child: [held(), 'ok'] } })
    await as(parent, c.send(child.id, 'first'))
    ctx.subagents.interrupt(child.id, { kind: 'ancestor', agent: parent })
    assert.equal((await as(parent, c.check({ wait_seconds: 60 }))).children[0].status, 'cancelled')
    await runtime.until(() => child.status === 'idle')
    await as(parent, c.send(child.id, 'second'))
    await runtime.quiet()
    assert.deepEqual(bodies(model.of('child').at(-1).news), ['first', 'second'])
  })

  test('messages sent to a child while it is being interrupted are read in order', async (t) => {
    const script = { child: [c.work(), 'ok'] }
    const runtime = await start(t, { parent: [c.background('@child'), 'ok'], ...script })
    const slow = stall(runtime, 'todo_write')
    const parent = await runtime.root('@parent')
    await slow.begun
    const childId = runtime.model.idOf('child')
    runtime.ctx.subagents.interrupt(childId, { kind: 'ancestor', agent: parent })
    for (const text of ['1', '2']) await runtime.call(parent, c.send(childId, text))
    slow.release()
    assert.deepEqual(bodies((await runtime.model.reached('child', 2)).news), ['1', '2'])
  })

  test('a child that fails before reading a message still ends, and reads it when resumed', async (t) => {
    const { runtime, ctx, model, parent, child, as, finish } = await family(start, t)
    await as(parent, c.send(child.id, 'first'))
    const off = ctx.on('agent/pre-step', ({ agent }, next) =>
      agent === child ? Promise.reject(new Error('hook failed')) : next(),
    )
    await finish(child)
    off()
    await as(parent, c.send(child.id, 'second'))
    await runtime.quiet()
    assert.deepEqual(bodies(model.readBy('child')), ['first', 'second'])
  })

  for (const [target, expected] of [
    ['user bad', [['user 1'], ['report'], ['user 2']]],
    ['report', [['user 1'], ['user 2']]],
  ]) {
    test(`when a hook rejects every step holding "${target}", the session goes on`, async (t) => {
      const { runtime, ctx, model, parent, child, as, idle } = await family(start, t, { steps: [held(), 'ok'] })
      await runtime.stop(parent)
      await as(child, c.report('report'))
      ctx.on('agent/pre-step', async ({ messages }, next) =>
        messages.some(({ content }) => content.at(-1).text.endsWith(target)) ? { kind: 'reject' } : next(),
      )
      for (const text of ['user bad', 'user 1', 'user 2']) {
        runtime.prompt(parent, text)
        await idle()
      }
      assert.deepEqual(reads(model), expected)
      await runtime.unloadAgent(parent)
      runtime.prompt(await runtime.resume(parent.id), 'user 3')
      assert.deepEqual(bodies((await model.reached('parent', expected.length + 3)).news), [])
    })
  }

  test('a Stop that empties the inbox as a turn begins loses nothing', async (t) => {
    const { runtime, model, parent, child, as, idle } = await family(start, t)
    await idle()
    const sent = ['1', '2'].map((message) =>
      runtime.ctx.tools.get('subagent_parent_message').execute({ message }, { agent: child, signal: t.signal }),
    )
    for (let ticks = 0; ticks < 100 && parent.status === 'idle'; ticks++) await Promise.resolve()
    assert.equal(parent.status, 'running')
    await Promise.all([runtime.stop(parent, false), ...sent])
    await as(child, c.report('3'))
    runtime.prompt(parent, 'user')
    await idle()
    assert.deepEqual(reads(model), [['1', '2', '3', 'user']])
  })

  test("a message survives a Stop that empties the child's inbox", async (t) => {
    const { runtime, model, parent, child, as } = await family(start, t, { script: { child: [held(), 'ok'] } })
    await as(parent, c.send(child.id, 'first'))
    await runtime.stop(child, false, { kind: 'parent' })
    await as(parent, c.send(child.id, 'second'))
    await runtime.quiet()
    assert.deepEqual(bodies(model.readBy('child')), ['first', 'second'])
  })

  const skip = line === '0.2.1' && 'on this line a subagent gives its result only once its children have ended'
  test("a report that lands during a subagent's last step does not cost it its result", { skip }, async (t) => {
    const repeatIfTold = ({ text }) => (text.includes('give the complete, updated answer') ? 'MIDDLE RESULT' : 'noted')
    const runtime = await start(t, {
      parent: [c.foreground('@middle'), c.echo],
      middle: [
        c.background('@child'),
        (_, model) => model.reached('child', 2).then(() => 'MIDDLE RESULT'),
        repeatIfTold,
      ],
      child: [(_, model) => model.reached('middle', 2).then(() => c.report('late')), held()],
    })
    await runtime.root('@parent')
    assert.deepEqual((await runtime.model.reached('parent', 2)).results, ['MIDDLE RESULT'])
    assert.deepEqual(bodies(runtime.model.readBy('middle')), ['late'])
  })
})
