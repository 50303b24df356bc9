import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose, user } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { bodies, onEveryLine, read, waiting } from '../../harness/runtime.js'

const unanswered = (reason) => ({ status: 'unanswered', reason })

onEveryLine((start) => {
  test('a parent that is not blocked answers in one request', async (t) => {
    const { model, child, as } = await family(start, t, { steps: ['ok', c.answerAll('net'), held()] })
    const result = await as(child, c.ask('gross or net?', { options: ['gross', 'net'], fallback: 'use gross' }))
    assert.deepEqual(result, { status: 'answered', questionId: result.questionId, answer: 'net' })
    assert.equal(
      model.of('parent')[2].text,
      `[Subagent question ${result.questionId} from ${child.id}]\n` +
        'This is a question from a delegated child, not the human user. It is paused until you call subagent_answer.\n' +
        '---\ngross or net?\nOptions (or answer freely):\n- gross\n- net\nFallback without an answer: use gross',
    )
    assert.deepEqual(model.of('parent.side'), [])
  })

  test('an answer reaches only its own question, and a bad one leaves every question as it was', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: [held()], size: 2 })
    const {
      runtime,
      parent,
      children: [a, b],
      as,
    } = scene
    const expired = await pose(scene, a)
    tick(300_000)
    assert.deepEqual(await expired.result, unanswered('the deadline passed'))
    const [first, second] = [await pose(scene, a), await pose(scene, b)]

    assert.match(await as(parent, c.answer(expired.id, 'x')), /has ended: the deadline passed/)
    assert.match(
      await as(parent, c.answer('q-00000000', 'x')),
      new RegExp(`no open question.*Open: ${first.id}, ${second.id}`),
    )
    assert.match(await as(parent, c.answer(first.id, ' ')), /answer is blank/)
    assert.match(await as(parent, c.answer(first.id, 'x'.repeat(50_001))), /answer is 50001 bytes/)
    for (const outsider of [b, await runtime.root()]) {
      const unknown = await as(outsider, c.answer('q-00000000', 'x'))
      assert.equal(await as(outsider, c.answer(first.id, 'x')), unknown.replace('q-00000000', first.id))
    }

    await as(parent, c.answer(second.id, 'for b'))
    await as(parent, c.answer(first.id, 'for a'))
    assert.match(await as(parent, c.answer(first.id, 'again')), /has ended: it was already answered/)
    assert.deepEqual([(await first.result).answer, (await second.result).answer], ['for a', 'for b'])
  })

  test('a message to a paused child is delivered, is not the answer, and names the open question', async (t) => {
    const scene = await family(start, t, { steps: [held()] })
    const { parent, child, as } = scene
    const { id, result } = await pose(scene, child)
    assert.equal((await as(parent, c.send(child.id, 'gross'))).openQuestionId, id)
    assert.deepEqual(bodies(waiting(child)), ['gross'])
    await as(parent, c.answer(id, 'net'))
    assert.equal((await result).answer, 'net')
  })

  test('a refused question costs no budget, a spent budget answers at once, and each run has its own', async (t) => {
    const runtime = await start(
      t,
      {
        parent: [
          c.background('@child'),
          (request) => (c.questionsIn(request).length > 0 ? c.answerAll('yes')(request) : 'ok'),
        ],
        child: [
          c.ask(' '),
          c.ask('a', { options: ['bbbbb'], fallback: 'ccccc' }),
          c.ask('1?'),
          c.ask('2?', { fallback: 'guess' }),
          'done',
          c.ask('3?'),
          'done',
        ],
      },
      { config: { maxQuestions: 1, maxMessageBytes: 10 } },
    )
    const parent = await runtime.root('@parent')
    await runtime.quiet()
    await runtime.call(parent, c.send(runtime.model.idOf('child'), 'more'))
    await runtime.quiet()
    const [blank, large, ...rest] = runtime.model.of('child').flatMap(({ results }) => results)
    assert.match(blank, /question is blank/)
    assert.match(large, /question is 11 bytes and the limit is 10/)
    assert.deepEqual(rest, [
      'Your parent answered:\nyes',
      'No answer: your budget of 1 questions is spent. Go on with your fallback, and state that assumption in your result.',
      'Your parent answered:\nyes',
    ])
  })

  test('a question that ends while queued is never shown as open, forces no step, and leaves a quiet note', async (t) => {
    const tick = mockClock(t)
    const last = held('ok')
    const scene = await family(start, t, { steps: [last] })
    const { runtime, model, parent, child, idle } = scene
    const { id, result } = await pose(scene, child, 'which?', { fallback: 'the first' })
    tick(300_000)
    await result
    last.open()
    await idle()
    assert.equal(model.of('parent').length, 2)
    runtime.prompt(parent, 'user')
    assert.deepEqual((await model.reached('parent', 3)).news, [
      `[Subagent note] Question ${id} from ${child.id} ended unanswered: the deadline passed. It needs no reply. It was:\n` +
        'which?\nFallback without an answer: the first',
      'user',
    ])
  })

  test('a question that ends while a step is taking it starts no request', async (t) => {
    const tick = mockClock(t)
    const { ctx, model, child, as, idle } = await family(start, t)
    await idle()
    ctx.on('agent/pre-step', (_, next) => tick(300_000) ?? next())
    assert.deepEqual(await as(child, c.ask('which?')), unanswered('the deadline passed'))
    await idle()
    assert.equal(model.of('parent').length, 2)
  })

  test("a parent is reminded once, and can still answer after the user's next prompt", async (t) => {
    const scene = await family(start, t)
    const { model, parent, child, as, idle } = scene
    await idle()
    const { id, result } = await pose(scene, child)
    await idle()
    assert.deepEqual(
      model
        .of('parent')
        .slice(3)
        .map(({ text }) => text),
      [`[Subagent note] Child ${child.id} is still paused on question ${id}. Call subagent_answer before you finish.`],
    )
    await as(parent, c.answer(id, 'net'))
    assert.equal((await result).answer, 'net')
  })

  test('the deadline does not run while the parent asks the user', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: ['ok', c.askUser('gross or net?', 'gross', 'net'), held()] })
    const { asked, choose } = user(scene)
    await scene.idle()
    const { id, result } = await pose(scene, scene.child)
    await asked
    tick(3_600_000)
    choose('net')
    await scene.model.reached('parent', 4)
    await scene.as(scene.parent, c.answer(id, 'net'))
    assert.equal((await result).answer, 'net')
    assert.deepEqual(scene.model.of('parent.side'), [])
  })

  test('the deadline does not run while the user decides on an approval', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: [held()] })
    const { id, result } = await pose(scene, scene.child)
    await scene.ctx.waterfall('approval/request', { agent: scene.parent }, async () => tick(3_600_000))
    await scene.as(scene.parent, c.answer(id, 'net'))
    assert.equal((await result).answer, 'net')
  })

  for (const [event, reason, steps, cause] of [
    ['is stopped', 'the parent was stopped', [held()], ({ runtime, parent }) => runtime.stop(parent)],
    ['is disposed', 'the parent is gone', [held()], ({ runtime, parent }) => runtime.unloadAgent(parent)],
    ['fails', 'the parent could not answer: its turn failed', ['ok', { error: 'outage' }]],
    ['ignores the reminder', 'the parent could not answer: it ended its turn', ['ok']],
  ]) {
    test(`when the parent ${event}, this question and the next end without waiting`, async (t) => {
      mockClock(t)
      const scene = await family(start, t, { steps, headless: true, recovers: false })
      const { result } = await pose(scene, scene.child)
      await cause?.(scene)
      assert.deepEqual(await result, unanswered(reason))
      assert.deepEqual(await scene.as(scene.child, c.ask('again?')), unanswered(reason))
      await scene.runtime.until(() => scene.parent.status === 'idle')
      assert.deepEqual(waiting(scene.parent), [])
    })
  }

  test('interrupting a paused child frees it at once, and it shows as cancelled', async (t) => {
    mockClock(t)
    const first = held(c.ask('which?'))
    const { runtime, ctx, parent, child, as } = await family(start, t, { steps: [held()], script: { child: first } })
    first.open()
    await runtime.until(() => waiting(parent).length === 1)
    const [{ id }] = c.questionsIn({ text: waiting(parent)[0] })
    ctx.subagents.interrupt(child.id, { kind: 'ancestor', agent: parent })
    await runtime.until(() => !ctx.agents.get(child.id))
    assert.equal((await as(parent, c.check())).children[0].status, 'cancelled')
    assert.match(await as(parent, c.answer(id, 'x')), /has ended: the child was stopped/)
    assert.doesNotMatch(waiting(parent).join(), /Subagent question/)
  })

  test('unloading the plugin ends open questions and waits, and leaves no timer', async (t) => {
    const scene = await family(start, t, { steps: [held()] })
    const { runtime, parent, child, as } = scene
    const timers = t.mock.method(globalThis, 'setTimeout')
    const cleared = t.mock.method(globalThis, 'clearTimeout')
    await as(child, c.background('@stuck'))
    const wait = as(child, c.check({ wait_seconds: 3600 }))
    const { id, result } = await pose(scene, child)
    await runtime.plugin.dispose()
    assert.deepEqual(await result, unanswered('the question channel was unloaded'))
    assert.equal((await wait).children[0].status, 'running')
    const ours = timers.mock.calls.filter(({ stack }) =>
      /\/src\/(questions|children)\//.test(stack.stack.split('\n')[2]),
    )
    assert.ok(ours.length >= 2)
    for (const { result: timer } of ours) assert.ok(cleared.mock.calls.some((call) => call.arguments[0] === timer))
    assert.deepEqual(waiting(parent), [])
    await runtime.load()
    assert.match(await as(parent, c.answer(id, 'x')), /no open question.*questions do not outlive a restart/)
  })

  test('under run_code a question ends before the program does', async (t) => {
    const tick = mockClock(t)
    const first = held(c.program(`return ${c.inCode(c.ask('which?'))}`))
    const runtime = await start(
      t,
      { parent: [c.program(c.inCode(c.background('@child'))), held()], child: [first, held()] },
      { code: true, programLimitMs: 100_000 },
    )
    const parent = await runtime.root('@parent')
    await runtime.model.reached('parent', 2)
    first.open()
    await runtime.until(() => waiting(parent).length === 1)
    tick(95_000)
    assert.deepEqual(
      JSON.parse((await runtime.model.reached('child', 2)).results[0]),
      unanswered("the program's time limit was about to pass"),
    )
  })

  test('after compaction, subagent_check gives an open question back in full', async (t) => {
    const scene = await family(start, t, { steps: ['ok', 'ok', 'ok', c.check(), held()] })
    const { runtime, ctx, model, parent, child, idle } = scene
    await idle()
    const { id } = await pose(scene, child, `gross or net? ${'context '.repeat(200)}`)
    await idle()
    await ctx.compaction.compactNow(parent, t.signal)
    runtime.prompt(parent, 'carry on')
    const request = await model.reached('parent', 6)
    assert.ok(
      request.text.includes(`waiting_for_answer\nQuestion ${id}, waiting for subagent_answer:\ngross or net? context`),
    )
    assert.equal(count(transcript(request), 'gross or net?'), 1)
    assert.equal(count(read(parent).join(), 'gross or net?'), 1)
  })

  for (const [what, arrive] of Object.entries({
    report: ({ as, child }) => as(child, c.report('meanwhile', 'steer')),
    prompt: ({ runtime, parent }) => runtime.prompt(parent, 'meanwhile'),
  })) {
    test(`a ${what} that arrives while a step loses its only question is still read`, async (t) => {
      const tick = mockClock(t)
      const scene = await family(start, t)
      await scene.idle()
      const off = scene.ctx.on('agent/pre-step', async (_, next) => {
        off()
        await arrive(scene)
        tick(300_000)
        return next()
      })
      await scene.as(scene.child, c.ask('which?'))
      assert.match((await scene.model.reached('parent', 3)).text, /meanwhile/)
    })
  }
})
