import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held, inTime, mockClock, pose, settled, user } from '../../harness/family.js'
import { gate, transcript } from '../../harness/model.js'
import { onOldestAndNewest } from '../../harness/runtime.js'

const MINUTE = 60_000

/** A model whose nth request, counted from 0, answers its questions when `reply(n)` is called. */
function slowModel() {
  const gates = c.times(10, gate)
  const step = (request) => gates[request.step].promise.then(() => c.answerAll('net')(request))
  return Object.assign(step, { reply: (n) => gates[n].resolve() })
}

onOldestAndNewest((start) => {
  /** A parent inside a workflow, whose children the test moves. */
  async function inWorkflow(t, size, side, questionTimeoutSeconds) {
    const script = { parent: [c.workflow(...c.times(size, () => '@child')), 'ok'], 'parent.side': side, child: held() }
    const runtime = await start(t, script, { config: { questionTimeoutSeconds } })
    const { ctx, model } = runtime
    await runtime.root('@parent')
    await model.reached('child', size)
    const children = model.of('child').map(({ sessionId }) => ctx.agents.get(sessionId))
    return { ctx, model, children, as: runtime.call.bind(runtime) }
  }

  test("a question that queues behind another's slow side request is answered", async (t) => {
    const tick = mockClock(t)
    const side = slowModel()
    const scene = await inWorkflow(t, 2, side, 300)
    const first = await pose(scene, scene.children[0])
    tick(200)
    await scene.model.reached('parent.side')
    const second = await pose(scene, scene.children[1], 'euros?')
    for (const n of [0, 1]) {
      await scene.model.reached('parent.side', n + 1)
      tick(3 * MINUTE)
      side.reply(n)
      await settled(scene)
      tick(200)
    }
    const outcomes = await Promise.all([first.result, second.result])
    assert.deepEqual(
      outcomes.map(({ answer, reason }) => answer ?? reason),
      ['net', 'net'],
    )
  })

  test('a request that never ends holds a question for three times the deadline, and no longer', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: [held()], config: { questionTimeoutSeconds: 60 } })
    const { result } = await pose(scene, scene.child)
    tick(3 * MINUTE - 1000)
    await settled(scene)
    assert.equal(await Promise.race([result, 'paused']), 'paused')
    tick(2000)
    assert.match((await inTime(result, 'the deadline')).reason, /deadline/)
  })

  test('a question is answered although the user answers another dialog during each side request', async (t) => {
    const tick = mockClock(t)
    const DIALOGS = 4
    let minute = gate()
    const side = (request) => {
      const isOthers = c.questionsIn(request)[0].question !== 'unrelated?'
      return isOthers ? c.passAllUp()(request) : minute.promise.then(() => c.answerAll('net')(request))
    }
    const scene = await inWorkflow(t, DIALOGS + 1, side, 150)
    const { dialog } = user(scene)
    for (const n of c.times(DIALOGS, Number)) await pose(scene, scene.children[n], `drop table ${n}?`)
    tick(200)
    await dialog()
    await settled(scene)
    const { result } = await pose(scene, scene.children[DIALOGS], 'unrelated?')
    for (const n of c.times(DIALOGS + 1, Number)) {
      tick(200)
      await settled(scene)
      tick(MINUTE)
      if (n < DIALOGS) (await dialog(n + 1)).type('yes')
      await settled(scene)
      const ended = minute
      minute = gate()
      ended.resolve()
      await settled(scene)
    }
    const { answer, reason } = await inTime(result, 'the answer')
    assert.equal(answer ?? reason, 'net')
  })

  test('a parent that waits briefly on a build answers after the wait, with its tools at hand', async (t) => {
    const tick = mockClock(t)
    const [waits, built] = [gate(), gate()]
    const answer = (request) => c.answerAll('net')({ text: transcript(request) })
    const steps = [() => waits.promise, c.realWork, answer, 'ok']
    const scene = await family(start, t, { steps, script: { 'parent.side': c.realWork } })
    const { ctx, model, parent, child } = scene
    const run = () => ({ done: built.promise, cancel: () => built.resolve({ status: 'killed' }) })
    const job_id = await ctx.jobs.start({ kind: 'bash', label: 'build', owner: parent, run })
    const inWait = entered(scene, 'job_output')
    waits.resolve(c.call('job_output', { job_id, wait: true }))
    await inWait
    const { result } = await pose(scene, child)
    tick(4000)
    await settled(scene)
    built.resolve({ status: 'completed', output: 'built' })
    const outcome = await result
    assert.deepEqual([outcome.answer ?? outcome.reason, model.of('parent.side').length], ['net', 0])
  })

  test("a parent that waits in job_output on the asker's own job answers in a side request at once", async (t) => {
    mockClock(t)
    const asks = held(c.ask('gross or net?'))
    const waits = ({ results }) => c.call('job_output', { job_id: /subagent-\d+/.exec(results[0])[0], wait: true })
    const script = { parent: [c.job('@child'), waits, 'ok'], 'parent.side': c.answerAll('net'), child: [asks, c.echo] }
    const runtime = await start(t, script)
    const inWait = entered(runtime, 'job_output')
    await runtime.root('@parent')
    await inWait
    asks.open()
    assert.equal((await inTime(runtime.model.reached('child', 2), 'the answer')).text, 'Your parent answered:\nnet')
  })
})
