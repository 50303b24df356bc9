import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose, user } from '../../harness/family.js'
import { onEveryLine } from '../../harness/runtime.js'

const blocked = (side, child = [c.ask('gross or net?'), c.echo]) => ({
  parent: [c.foreground('@child'), c.echo],
  'parent.side': side,
  child,
})

onEveryLine((start) => {
  for (const [fault, side, requests, reason] of [
    ['fails', { error: 'outage' }, 1, 'outage'],
    ['only talks', 'net, I think', 1, 'its reply held no answer'],
    ['keeps calling other tools', c.work(), 4, 'its replies held no answer'],
  ]) {
    test(`when the side request ${fault}, the child hears No answer without waiting`, async (t) => {
      mockClock(t)
      const runtime = await start(t, blocked(side))
      assert.equal(
        await runtime.run(),
        `No answer: the parent could not answer: ${reason}. Go on with your best judgment, and state that assumption in your result.`,
      )
      assert.equal(runtime.model.of('parent.side').length, requests)
      assert.match(runtime.model.of('parent')[1].text, /\[Subagent note\] Question .* ended unanswered/)
    })
  }

  test('no tool runs in a side request, and the model hears why its calls failed', async (t) => {
    const runtime = await start(
      t,
      blocked([[c.work(), { name: 'subagent_answer', arguments: '{' }, c.answer('q-wrong', 'x')], c.answerAll('net')]),
    )
    const ran = []
    runtime.ctx.on('tools/result', ({ name }) => void ran.push(name))
    assert.equal(await runtime.run(), 'Your parent answered:\nnet')
    assert.deepEqual(ran, ['subagent_ask_parent', 'subagent'])
    const { text } = runtime.model.of('parent.side')[1]
    assert.match(text, /Your todo_write call failed: only subagent_answer and ask_user_question can be used/)
    assert.match(text, /Your subagent_answer call failed: You have no open question "q-wrong"/)
    assert.match(text, /Your subagent_answer call failed: .*JSON/)
  })

  test("a side request shows the child's brief, its unread reports and earlier exchanges", async (t) => {
    const runtime = await start(
      t,
      blocked(c.answerAll('net'), [c.report('two figures'), c.ask('first?'), c.ask('second?'), 'done']),
    )
    await runtime.run()
    const [, request] = runtime.model.of('parent.side')
    assert.match(request.text, /subagent\(.*"prompt":"@child"[\s\S]*first\?\nYou answered:\nnet[\s\S]*two figures/)
    assert.deepEqual(
      c.questionsIn(request).map(({ question }) => question),
      ['second?'],
    )
  })

  test('a blocked parent asks the user, who may take longer than the deadline', async (t) => {
    const tick = mockClock(t)
    const choice = (request) => c.answerAll(/"selected":\["(\w+)"/.exec(request.text)[1])(request)
    const runtime = await start(t, blocked([c.askUser('Which revenue?', 'gross', 'net'), choice]))
    const { asked, choose } = user(runtime)
    const answer = runtime.run()
    assert.deepEqual((await asked).questions[0].options, [{ label: 'gross' }, { label: 'net' }])
    tick(3_600_000)
    choose('net')
    assert.equal(await answer, 'Your parent answered:\nnet')
    assert.match(
      runtime.model.of('parent')[1].text,
      /you asked the user:\n.*Which revenue.*\nThe user answered:\n.*net/,
    )
  })

  test("Stop closes a side request's dialog, and no request follows", async (t) => {
    const runtime = await start(t, blocked(c.askUser('Which revenue?', 'gross', 'net')))
    const { asked } = user(runtime)
    const parent = await runtime.root('@parent')
    const { signal } = await asked
    await runtime.stop(parent)
    await runtime.quiet()
    assert.ok(signal.aborted)
    assert.deepEqual(
      runtime.model.requests.map(({ role }) => role),
      ['parent', 'child', 'parent.side'],
    )
  })

  test('behind an unrelated call, a question waits 15 seconds and the call is left running', async (t) => {
    const tick = mockClock(t)
    const slow = held(c.call('hold'))
    const scene = await family(start, t, { steps: [slow, 'ok'], script: { 'parent.side': c.answerAll('net') } })
    const { runtime, model, parent, child } = scene
    const { result } = await pose(scene, child)
    tick(60_000)
    slow.open()
    await runtime.until(() => parent.session.events.some(({ data }) => data.name === 'hold'))
    tick(14_999)
    await runtime.ctx.sessions.flush(parent.session)
    assert.equal(parent.inbox.nextStep.length, 1)
    tick(1)
    assert.equal((await result).answer, 'net')
    runtime.released.resolve()
    assert.deepEqual((await model.reached('parent', 3)).results, ['released'])
  })

  test('a call that is waiting for an approval blocks the parent only once the user has decided', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: [c.call('hold')], script: { 'parent.side': c.answerAll('net') } })
    const { runtime, ctx, parent, child } = scene
    await runtime.until(() => parent.session.events.some(({ data }) => data.name === 'hold'))
    const { result } = await pose(scene, child)
    await ctx.waterfall('approval/request', { agent: parent }, async () => {
      tick(3_600_000)
      assert.equal(parent.inbox.nextStep.length, 1)
    })
    assert.equal((await result).answer, 'net')
  })
})
