import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held, mockClock, pose, user } from '../../harness/family.js'
import { count, gate, transcript } from '../../harness/model.js'
import { onOldestAndNewest, tool, waiting, written } from '../../harness/runtime.js'

const blocked = (side, child = [c.ask('gross or net?'), c.echo]) => ({
  parent: [c.foreground('@child'), c.echo],
  'parent.side': side,
  child,
})
const RATE_LIMIT = { error: 'slow down', code: 'RATE_LIMIT' }

onOldestAndNewest((start) => {
  /** A family whose parent is inside a call that has nothing to do with its children. */
  async function busyFamily(t, side, options) {
    const call = held(c.call(options?.tool ?? 'hold'))
    const scene = await family(start, t, { steps: [call, 'ok'], script: { 'parent.side': side }, ...options })
    await options?.before?.(scene)
    const busy = entered(scene, options?.tool ?? 'hold')
    call.open()
    await busy
    return scene
  }

  for (const [fault, side, requests, reason] of [
    ['fails for good', { error: 'outage' }, 1, 'outage'],
    ['only ever talks', 'net, I think', 4, 'it did not use subagent_answer'],
    ['keeps calling other tools', c.work(), 4, 'it did not use subagent_answer'],
  ]) {
    test(`when the side request ${fault}, the child hears No answer without waiting`, async (t) => {
      mockClock(t)
      const runtime = await start(t, blocked(side))
      assert.equal(
        await runtime.run(),
        `No answer: the parent could not answer: ${reason}. Go on with your best judgment only if that can be undone; ` +
          'otherwise leave that part undone. Say which in your result.',
      )
      assert.equal(runtime.model.of('parent.side').length, requests)
      assert.match(runtime.model.of('parent')[1].text, /\[Subagent note\] Question .* ended unanswered/)
    })
  }

  test('a reply in prose gets another try', async (t) => {
    const runtime = await start(t, blocked(['net, I think', c.answerAll('net')]))
    assert.equal(await runtime.run(), 'Your parent answered:\nnet')
    assert.match(runtime.model.of('parent.side')[1].text, /Your last try was prose, which reaches nobody/)
  })

  test("a side request is retried as often, and as far apart, as the provider's policy says", async (t) => {
    const tick = mockClock(t)
    t.mock.method(Math, 'random', () => 0.5)
    const times = []
    const runtime = await start(
      t,
      blocked(() => times.push(Date.now()) && RATE_LIMIT),
    )
    await runtime.root('@parent')
    for (const [index, delay] of [500, 1000, 2000, 4000, 8000].entries()) {
      await runtime.model.reached('parent.side', index + 1)
      await runtime.until(() => true)
      tick(delay - 1)
      await runtime.ctx.sessions.flush((await runtime.agent('parent')).session)
      tick(1)
    }
    assert.match((await runtime.model.reached('child', 2)).text, /^No answer: the parent could not answer: slow down/)
    assert.deepEqual(
      times.map((time) => time - times[0]),
      [0, 500, 1500, 3500, 7500, 15_500],
    )
  })

  test('when side requests fail and the parent is only busy, the question goes back to it', async (t) => {
    const tick = mockClock(t)
    const scene = await busyFamily(t, { error: 'outage' })
    const { runtime, model, parent } = scene
    const { id, result } = await pose(scene, scene.child)
    tick(15_000)
    await model.reached('parent.side')
    await runtime.until(() => waiting(parent).length === 1)
    tick(60_000)
    runtime.released.resolve()
    assert.deepEqual(
      c.questionsIn(await model.reached('parent', 3)).map(({ id }) => id),
      [id],
    )
    await scene.as(parent, c.answer(id, 'net'))
    assert.deepEqual([(await result).answer, model.of('parent.side').length], ['net', 1])
  })

  test('no tool runs in a side request, and the model hears why its calls failed', async (t) => {
    const wrong = [
      c.work(),
      { name: 'subagent_answer', arguments: '{' },
      c.answer('q-wrong', 'x'),
      c.call('subagent_answer', { id: 'q' }),
    ]
    const runtime = await start(t, blocked([wrong, c.answerAll('net')]))
    const ran = []
    runtime.ctx.on('tools/result', ({ name }) => void ran.push(name))
    assert.equal(await runtime.run(), 'Your parent answered:\nnet')
    assert.deepEqual(ran, ['subagent_ask_parent', 'subagent'])
    const { text } = runtime.model.of('parent.side')[1]
    assert.match(text, /Your todo_write call failed: it does not run while you are blocked/)
    assert.match(text, /Your subagent_answer call failed: You have no open question "q-wrong"/)
    assert.match(text, /Your subagent_answer call failed: .*JSON/)
    assert.match(text, /subagent_answer has no argument "id"/)
  })

  test("a side request shows the child's brief, its reports and earlier exchanges in order, and its cost is logged", async (t) => {
    const runtime = await start(
      t,
      blocked(c.answerAll('net'), [c.report('two figures'), c.ask('first?'), c.ask('second?'), 'done']),
    )
    const parent = await runtime.root('@parent')
    await runtime.quiet()
    const [, request] = runtime.model.of('parent.side')
    assert.match(request.text, /subagent\(.*"prompt":"@child"[\s\S]*two figures[\s\S]*> first\?\nAnswer:\n> net/)
    assert.match(
      request.text,
      /Give pass_up, not an answer, for whatever is the user's to decide, above all what cannot be undone/,
    )
    assert.deepEqual(
      c.questionsIn(request).map(({ question }) => question),
      ['second?'],
    )
    assert.equal(count(written(parent).join('\n'), '[Subagent record] A side request used'), 2)
    assert.match(written(parent).at(-2), /answered by you while you were blocked \([1-9]\d+ tokens\)/)
    assert.match(runtime.model.of('parent')[1].text, /first\?[\s\S]*second\?\nAnswer:\n> net$/)
  })

  test("it shows what the user has steered or queued, and a sibling's urgent report, in order", async (t) => {
    const [reported, typed] = [gate(), gate()]
    const runtime = await start(t, {
      parent: [c.workflow('@child', '@sibling'), 'ok'],
      'parent.side': c.answerAll('no'),
      sibling: [c.report('the table is in use', 'steer'), () => reported.resolve() ?? held()()],
      child: [() => typed.promise.then(() => c.ask('may I drop it?')), 'done'],
    })
    const parent = await runtime.root('@parent')
    runtime.prompt(parent, 'queued: be quick')
    await reported.promise
    runtime.prompt(parent, 'do not drop anything', 'steer')
    typed.resolve()
    const { text } = await runtime.model.reached('parent.side')
    assert.match(
      text,
      /The user has typed.*\n> queued: be quick[\s\S]*the table is in use[\s\S]*The user has typed.*\n> do not drop anything[\s\S]*may I drop it/,
    )
  })

  test("a blocked subagent's side request shows what the user has typed to the root", async (t) => {
    const asks = held(c.ask('may I drop it?'))
    const script = {
      parent: [c.workflow('@middle'), 'ok'],
      middle: [c.workflow('@child'), 'ok'],
      'middle.side': c.answerAll('no'),
      child: [asks, 'done'],
    }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child')
    runtime.prompt(parent, 'do not drop anything', 'steer')
    asks.open()
    assert.match((await runtime.model.reached('middle.side')).text, /> do not drop anything/)
  })

  test('an answer that was made before the user typed is not used', async (t) => {
    const late = held()
    const runtime = await start(
      t,
      blocked([(request) => late().then(() => c.answerAll('yes')(request)), c.answerAll('no')]),
    )
    const parent = await runtime.root('@parent')
    await runtime.model.reached('parent.side')
    runtime.prompt(parent, 'do not drop anything', 'steer')
    late.open()
    assert.equal((await runtime.model.reached('child', 2)).text, 'Your parent answered:\nno')
    assert.match(runtime.model.of('parent.side')[1].text, /do not drop anything/)
  })

  test("while a sibling runs, a side request waits 200 ms for that sibling's question", async (t) => {
    const tick = mockClock(t)
    const script = {
      parent: [c.workflow('@child', '@child', '@child'), 'ok'],
      'parent.side': c.answerAll('net'),
      child: held(),
    }
    const runtime = await start(t, script)
    const scene = { ctx: runtime.ctx, as: runtime.call.bind(runtime) }
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child', 3)
    const children = runtime.model.of('child').map(({ sessionId }) => runtime.ctx.agents.get(sessionId))
    await pose(scene, children[0], 'first?')
    tick(199)
    await runtime.ctx.sessions.flush(parent.session)
    await pose(scene, children[1], 'second?')
    tick(1)
    assert.deepEqual(
      c.questionsIn(await runtime.model.reached('parent.side')).map(({ question }) => question),
      ['first?', 'second?'],
    )
  })

  test('behind an unrelated call, a question waits 15 seconds and the call is left running', async (t) => {
    const tick = mockClock(t)
    let posed
    const before = async (scene) => {
      posed = await pose(scene, scene.child)
      tick(60_000)
    }
    const { runtime, model, parent } = await busyFamily(t, c.answerAll('net'), { before })
    tick(14_999)
    await runtime.ctx.sessions.flush(parent.session)
    assert.equal(parent.inbox.nextStep.length, 1)
    tick(1)
    assert.equal((await posed.result).answer, 'net')
    runtime.released.resolve()
    assert.deepEqual((await model.reached('parent', 3)).results, ['released'])
  })

  test('a call that is waiting for an approval blocks the parent only once the user has decided', async (t) => {
    const tick = mockClock(t)
    const scene = await busyFamily(t, c.answerAll('net'))
    const { runtime, ctx, parent, child } = scene
    const { result } = await pose(scene, child)
    await ctx.waterfall('approval/request', { agent: parent }, async () => {
      tick(3_600_000)
      await runtime.until(() => true)
      assert.equal(parent.inbox.nextStep.length, 1)
    })
    assert.equal((await result).answer, 'net')
  })

  test('a plan review is a dialog: no side request and no second dialog, however long it is open', async (t) => {
    const tick = mockClock(t)
    let person
    const before = (scene) => {
      person = user(scene)
      const review = (signal, agent) =>
        scene.ctx.userQuestions.ask({ questions: [{ id: 'plan', question: 'Approve?' }], agent, signal })
      scene.ctx.tools.register(tool('exit_plan_mode', (...args) => review(...args).then(() => 'approved')))
    }
    const scene = await busyFamily(t, c.passAllUp(), { tool: 'exit_plan_mode', before })
    const { id } = await pose(scene, scene.child)
    tick(3_600_000)
    await scene.ctx.sessions.flush(scene.parent.session)
    person.dialogs[0].choose('Approve')
    assert.equal(c.questionsIn(await scene.model.reached('parent', 3))[0].id, id)
    assert.deepEqual([person.dialogs.length, scene.model.of('parent.side')], [1, []])
  })

  for (const [exit, restart] of Object.entries({
    'kill -9': (t, runtime) => runtime.afterCrash(t),
    'a clean exit': (t, runtime) =>
      runtime.close().then(() => start(t, runtime.model, { directory: runtime.options.directory })),
    'Stop and a clean exit': async (t, runtime, parent) => {
      await runtime.stop(parent)
      await runtime.close()
      return start(t, runtime.model, { directory: runtime.options.directory })
    },
  })) {
    for (const [who, side] of Object.entries({ you: c.answerAll('keep them'), 'the user': c.passAllUp() })) {
      test(`an exchange answered by ${who} while blocked is read once after ${exit}`, async (t) => {
        const runtime = await start(t, {
          ...blocked(side, [c.ask('delete them?'), held()]),
          parent: [c.workflow('@child'), 'ok'],
        })
        void user(runtime)
          .dialog()
          .then(({ type }) => type('keep them'))
        const parent = await runtime.root('@parent')
        await runtime.model.reached('child', 2)
        const after = await restart(t, runtime, parent)
        const resumed = await after.resume(parent.id)
        for (const text of ['carry on', 'and again']) {
          after.prompt(resumed, text)
          await resumed.whenIdle()
        }
        const seen = transcript(after.model.of('parent').at(-1))
        assert.match(
          seen,
          new RegExp(`was answered by ${who}.*\nIt asked:\n> delete them\\?\n[\\s\\S]*> keep them\ncarry on`),
        )
        assert.equal(count(seen, 'keep them'), 1)
      })
    }
  }

  test('a config edit while the parent is blocked does not strand a child that asks afterwards', async (t) => {
    const tick = mockClock(t)
    const asks = held(c.ask('gross or net?'))
    const runtime = await start(t, blocked(c.answerAll('net'), [c.report('before'), asks, c.echo]))
    const answer = runtime.run()
    await runtime.model.reached('child', 2)
    await runtime.reload({ maxQuestions: 2 })
    tick(60_000)
    asks.open()
    assert.match(await answer, /^Your parent answered:\nnet/)
    assert.equal(count(transcript(runtime.model.of('parent').at(-1)), '---\nbefore'), 1)
  })

  test('a dialog that is open during a config edit still reaches its child', async (t) => {
    const tick = mockClock(t)
    const runtime = await start(t, blocked(c.passAllUp()))
    const { dialog } = user(runtime)
    const answer = runtime.run()
    const { type } = await dialog()
    await runtime.reload()
    tick(60_000)
    type('net')
    assert.equal(await answer, 'The user answered:\nnet')
  })
})
