import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose, user } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { bodies, onOldestAndNewest, read, waiting, written } from '../../harness/runtime.js'

const UNDO =
  'Go on with your best judgment only if that can be undone; otherwise leave that part undone. Say which in your result.'
const unanswered = (reason) => ({ status: 'unanswered', reason, note: UNDO })

const NOT_THE_USER = ' (This note is not the user speaking.)'

onOldestAndNewest((start, line) => {
  const name = line >= '0.2.2' ? 'agent-1: child' : 'child'

  test('a parent that is not blocked answers in one request', async (t) => {
    const { model, child, as } = await family(start, t, { steps: ['ok', c.answerAll('net'), held()] })
    const result = await as(child, c.ask('gross or net?', { options: ['gross', 'net'], fallback: 'use gross' }))
    assert.deepEqual(result, { status: 'answered', questionId: result.questionId, answer: 'net', by: 'parent' })
    assert.equal(
      model.of('parent')[2].text.replace('agent-1: ', ''),
      `Agent "child" sent a message:\n[Subagent question ${result.questionId} from ${child.id}]\n` +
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
    tick(900_000)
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
    assert.deepEqual(bodies(written(child)), ['gross'])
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
      'No answer: your budget of 1 questions is spent. Go on with your fallback only if that can be undone; otherwise leave that part undone. Say which in your result.',
      'Your parent answered:\nyes',
    ])
  })

  test('a question that ends while queued is never shown as open, forces no step, and leaves a quiet note', async (t) => {
    const tick = mockClock(t)
    const last = held('ok')
    const scene = await family(start, t, { steps: [last] })
    const { runtime, model, parent, child, idle } = scene
    const { id, result } = await pose(scene, child, 'which?', { fallback: 'the first' })
    tick(900_000)
    await result
    last.open()
    await idle()
    assert.equal(model.of('parent').length, 2)
    runtime.prompt(parent, 'user')
    assert.deepEqual((await model.reached('parent', 3)).news, [
      `[Subagent note] Question ${id} from "${name}" ended unanswered: the deadline passed.${NOT_THE_USER}\n` +
        'It asked:\n> which?\n> Fallback without an answer: the first',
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
      [`[Subagent note] Still paused: "${name}" on ${id}. Call subagent_answer before you finish.${NOT_THE_USER}`],
    )
    await as(parent, c.answer(id, 'net'))
    assert.equal((await result).answer, 'net')
  })

  test('the deadline does not run while the parent asks the user', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: ['ok', c.askUser('gross or net?', 'gross', 'net'), held()] })
    const { dialog } = user(scene)
    await scene.idle()
    const { id, result } = await pose(scene, scene.child)
    const { choose } = await dialog()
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
    const [{ id }] = c.questionsIn({ text: written(parent).join('\n') })
    ctx.subagents.interrupt(child.id, { kind: 'ancestor', agent: parent })
    await runtime.until(() => !ctx.agents.get(child.id))
    assert.equal((await as(parent, c.check())).children[0].status, 'cancelled')
    assert.match(await as(parent, c.answer(id, 'x')), /has ended: the child was stopped/)
    assert.doesNotMatch(waiting(parent).join(), /Subagent question/)
  })

  test('one reply answers several questions, and a call with any fault in it leaves all as they were', async (t) => {
    const scene = await family(start, t, { steps: [held()], size: 3, headless: true })
    const { parent, children, as } = scene
    const [a, b, other] = await Promise.all(children.map((child) => pose(scene, child)))
    for (const [args, error] of [
      [{ question_id: a.id }, /answer is blank, and so is pass_up.*exactly one/],
      [{ question_id: a.id, answer: 'x', pass_up: 'y' }, /both answer and pass_up.*exactly one/],
      [{ question_id: `${a.id},q-wrong`, answer: 'x' }, /no open question "q-wrong", so nothing was delivered/],
      [{ question_id: ' , ', answer: 'x' }, /no open question/],
      [{ question_id: a.id, pass_up: 'y' }, /cannot be passed up: there is no user to ask. Decide yourself/],
    ]) {
      assert.match(await as(parent, c.call('subagent_answer', args)), error)
    }
    const both = c.call('subagent_answer', {
      question_id: `${a.id}, ${b.id.toUpperCase()},`,
      answer: 'net',
      pass_up: '',
    })
    assert.deepEqual(await as(parent, both), { questionId: `${a.id}, ${b.id}` })
    assert.deepEqual([(await a.result).answer, (await b.result).answer], ['net', 'net'])
    await as(parent, c.answer(other.id, 'gross'))
    assert.equal((await other.result).answer, 'gross')
  })

  test('what a parent answered in a step of its own is in its log, and is not read again', async (t) => {
    const { runtime, model, parent, child, as, idle } = await family(start, t, {
      steps: ['ok', c.answerAll('net'), 'ok'],
    })
    await idle()
    const { questionId } = await as(child, c.ask('gross or net?'))
    await idle()
    runtime.prompt(parent, 'user')
    assert.equal(count(transcript(await model.reached('parent', 5)), 'gross or net?'), 1)
    assert.equal(
      written(parent).at(-2),
      `[Subagent record] Question ${questionId} from "${name}" was answered by you.\nIt asked:\n> gross or net?\nAnswer:\n> net`,
    )
  })

  test('a question that a crash cut off is not shown as open, and the parent reads that it ended', async (t) => {
    const scene = await family(start, t, { steps: [held(), 'ok'] })
    const { id } = await pose(scene, scene.child)
    await scene.ctx.sessions.flush(scene.parent.session)
    const after = await scene.runtime.afterCrash(t)
    after.prompt(await after.resume(scene.parent.id), 'user')
    const request = await scene.model.reached('parent', 3)
    assert.deepEqual(c.questionsIn(request), [])
    assert.equal(count(request.text, `Question ${id} from "${name}" ended unanswered: DSH exited`), 1)
  })

  test('removing the plugin ends open questions and waits, and leaves unread reports in the inbox', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: [held()] })
    const { runtime, parent, child, as } = scene
    await as(child, c.background('@stuck'))
    const wait = as(child, c.check({ wait_seconds: 3600 }))
    await as(child, c.report('unread'))
    const { id, result } = await pose(scene, child)
    await runtime.plugin.dispose()
    tick(2000)
    assert.deepEqual(await result, unanswered('the question channel was unloaded'))
    assert.match((await wait).children[0].reason, /the subagent channel was unloaded/)
    assert.deepEqual([bodies(waiting(parent)), waiting(parent).length], [['unread'], 1])
    const { seq } = parent.session
    tick(3_600_000)
    assert.equal(parent.session.seq, seq)
    await runtime.load()
    assert.match(await as(parent, c.answer(id, 'x')), /has ended: the question channel was unloaded/)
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
