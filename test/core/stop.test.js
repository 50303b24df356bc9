import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import {
  editQueued,
  entered,
  family,
  fromPlugin,
  held,
  inTime,
  mockClock,
  pose,
  settled,
  stall,
} from '../../harness/family.js'
import { gate } from '../../harness/model.js'
import { bodies, onOldestAndNewest, read, waiting } from '../../harness/runtime.js'

const DELETE = ['delete the backups?', { fallback: 'delete them' }]

onOldestAndNewest((start, line) => {
  test('a goal that is resumed after Stop can answer the child that it waits on', async (t) => {
    const script = {
      parent: [held(), c.foreground('@child'), held()],
      'parent.side': c.answerAll('net'),
      child: [c.ask('gross or net?'), c.echo],
    }
    const runtime = await start(t, script, { goals: true })
    const parent = await runtime.root()
    await runtime.command(parent, '/goal be the @parent of a review')
    await runtime.model.reached('parent')
    await runtime.stop(parent)
    await settled(runtime)
    assert.equal((await runtime.command(parent, '/goal resume')).kind, 'success')
    await runtime.model.reached('child')
    const { results } = await inTime(runtime.model.reached('parent', 3), 'the child to be answered')
    assert.match(results[0], /Your parent answered:\nnet/)
    assert.equal(runtime.model.of('parent.side').length, 1)
  })

  test('a turn that no prompt started ends a Stop, and brings the waiting question', async (t) => {
    const scene = await family(start, t, { steps: [held(), c.answerAll('keep them'), 'ok'] })
    await scene.runtime.stop(scene.parent)
    const { result } = await pose(scene, scene.child, ...DELETE)
    scene.parent.followup(fromPlugin('it is time'))
    assert.equal(c.questionsIn(await scene.model.reached('parent', 3)).length, 1)
    assert.equal((await result).answer, 'keep them')
  })

  for (const [act, perform] of Object.entries({
    finishes: ({ finish, child }) => finish(child, 'NEWS'),
    "writes with DSH's own tool": ({ as, child }) => as(child, c.dshReport(line, child, 'NEWS')),
  })) {
    test(`a child that ${act} after Stop is read with the next prompt`, async (t) => {
      const scene = await family(start, t, { steps: [held(), 'ok'] })
      const { runtime, model, parent, idle } = scene
      await runtime.stop(parent)
      await perform(scene)
      await settled(scene)
      assert.equal(model.of('parent').length, 2)
      runtime.prompt(parent, 'PROMPT')
      await idle()
      assert.deepEqual(
        model
          .of('parent')
          .slice(2)
          .map(({ text }) => text.match(/NEWS|PROMPT/g)),
        [['NEWS', 'PROMPT']],
      )
    })

    test(`a child that ${act} after Stop does not start a prompt that was left in the queue`, async (t) => {
      const scene = await family(start, t, { steps: [held(), 'ok'] })
      const { runtime, model, parent, idle } = scene
      runtime.prompt(parent, 'QUEUED')
      await runtime.stop(parent)
      await perform(scene)
      await settled(scene)
      assert.deepEqual([model.of('parent').length, waiting(parent).includes('QUEUED')], [2, true])
      runtime.prompt(parent, 'PROMPT')
      await idle()
      assert.deepEqual(
        read(parent)
          .join()
          .match(/QUEUED|NEWS|PROMPT/g)
          .toSorted(),
        ['NEWS', 'PROMPT', 'QUEUED'],
      )
    })
  }

  test('nor does the end of a background subagent_fork job', async (t) => {
    const ends = held('RESULT')
    const runtime = await start(t, { parent: [c.job('@child'), held(), 'ok'], child: ends })
    const { ctx, model } = runtime
    const parent = await runtime.root('@parent')
    const [child] = await Promise.all([runtime.agent('child'), model.reached('parent', 2)])
    runtime.prompt(parent, 'QUEUED')
    await runtime.stop(parent)
    ends.open()
    await runtime.until(() => !ctx.agents.get(child.id))
    await settled(runtime)
    assert.deepEqual([model.of('parent').length, waiting(parent).includes('QUEUED')], [2, true])
    runtime.prompt(parent, 'PROMPT')
    await runtime.quiet()
    assert.equal(read(parent).filter((text) => /job subagent-\d/.test(text)).length, 1)
  })

  test('editing a queued prompt after Stop leaves a child paused', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: [held(), c.answerAll('keep them'), 'ok'] })
    const { runtime, model, parent, child } = scene
    runtime.prompt(parent, 'tidy up')
    const { result } = await pose(scene, child, ...DELETE)
    await runtime.stop(parent)
    assert.ok(editQueued(parent, 'tidy up, and keep the backups'))
    await settled(scene)
    tick(86_400_000)
    await settled(scene)
    assert.deepEqual([await Promise.race([result, 'paused']), model.of('parent').length], ['paused', 2])
    runtime.prompt(parent, 'go on')
    assert.equal((await result).answer, 'keep them')
  })

  for (const [tool, send] of Object.entries({ subagent_send_message: c.send, "DSH's send_message": c.dshSend })) {
    test(`${tool} from a step that began before the user stopped a child does not restart it`, async (t) => {
      const reply = gate()
      const scene = await family(start, t, { steps: [() => reply.promise, 'ok'] })
      const { runtime, model, parent, child } = scene
      await runtime.command(parent, '/subagents stop 1')
      await runtime.until(() => child.status === 'idle')
      await settled(scene)
      reply.resolve(send(child.id, 'go on'))
      const { results, text } = await model.reached('parent', 3)
      await settled(scene)
      assert.equal(model.of('child').length, 1)
      assert.match(results[0], /^Error.*the user/is)
      assert.match(text, /\[Subagent note\].*stopped/)
    })
  }

  test('a parent that has read of the stop may restart the child', async (t) => {
    const steps = ['ok', (_request, model) => c.send(model.idOf('child'), 'go on'), 'ok']
    const { runtime, model, parent, child, idle } = await family(start, t, { steps })
    await idle()
    await runtime.command(parent, '/subagents stop 1')
    await runtime.until(() => child.status === 'idle')
    await settled(runtime)
    runtime.prompt(parent, 'restart it')
    assert.deepEqual(bodies((await inTime(model.reached('child', 2), 'the child to restart')).news), ['go on'])
  })

  test('a child that is still stopping takes no message', async (t) => {
    const runtime = await start(t, { parent: [c.background('@child'), 'ok'], child: [c.work(), 'worked again'] })
    const slow = stall(runtime, 'todo_write')
    const parent = await runtime.root('@parent')
    await slow.begun
    await runtime.command(parent, '/subagents stop 1')
    runtime.prompt(parent, 'read of the stop')
    await parent.whenIdle()
    const refusal = await runtime.call(parent, c.send(runtime.model.idOf('child'), 'go on'))
    slow.release()
    assert.match(JSON.stringify(refusal), /stopping/)
    await runtime.quiet()
    assert.equal(runtime.model.of('child').length, 1)
  })

  test("the user's stop of one child does not end the parent's wait on another", async (t) => {
    const waits = gate()
    const scene = await family(start, t, { steps: [() => waits.promise, 'ok'], size: 2 })
    const { runtime, model, parent, children, finish } = scene
    const inWait = entered(scene, 'subagent_check')
    waits.resolve(c.check({ agent_id: children[1].id, wait_seconds: 3600 }))
    await inWait
    await runtime.command(parent, `/subagents stop ${children[0].id}`)
    await runtime.until(() => children[0].status === 'idle')
    await settled(scene)
    await settled(scene)
    assert.equal(model.of('parent').length, 2)
    await finish(children[1])
    const { results, text } = await model.reached('parent', 3)
    assert.match(results[0], /completed/)
    assert.match(text, /\[Subagent note\].*stopped/)
  })

  for (const [ending, end] of Object.entries({
    'a Stop': ({ runtime, parent }) => runtime.stop(parent),
    'a failed turn': (_scene, reply) => reply.resolve({ error: 'no quota', code: 'QUOTA' }),
  })) {
    test(`mail from before ${ending} starts no turn`, async (t) => {
      const reply = gate()
      const scene = await family(start, t, { steps: [() => reply.promise, 'ok'], size: 2 })
      const { runtime, model, parent, children, as, idle } = scene
      await as(children[0], c.report('urgent', 'steer'))
      await as(children[1], c.report('routine'))
      await end(scene, reply)
      await idle()
      await settled(scene)
      assert.equal(model.of('parent').length, 2)
      runtime.prompt(parent, 'go on')
      assert.deepEqual(bodies((await model.reached('parent', 3)).news), ['urgent', 'routine'])
    })
  }
})
