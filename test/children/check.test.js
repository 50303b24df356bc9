import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held, mockClock, pose } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { onOldestAndNewest, unloggable } from '../../harness/runtime.js'

const WAIT = c.check({ wait_seconds: 3600 })
const statuses = ({ children }) => Object.fromEntries(children.map(({ agentId, status }) => [agentId, status]))

onOldestAndNewest((start) => {
  /** A family whose parent is inside the check that is the first of `steps`. */
  async function waitingFamily(t, [first, ...steps], options) {
    const go = held()
    const begin = (...args) => go().then(() => (typeof first === 'function' ? first(...args) : first))
    const scene = await family(start, t, { steps: [begin, ...steps], ...options })
    const waits = entered(scene, 'subagent_check')
    go.open()
    await waits
    return scene
  }

  test('shows each status, of direct children only', async (t) => {
    const scene = await family(start, t, { steps: [held()], size: 5 })
    const { runtime, ctx, parent, children, finish, as } = scene
    await as(children[0], c.background('@stuck'))
    await pose(scene, children[1])
    await finish(children[2])
    await finish(children[3], { error: 'outage' })
    children[4].cancel(unloggable('parent'), { keepInbox: true })
    await runtime.until(() => !ctx.agents.get(children[4].id))
    const expected = ['running', 'waiting_for_answer', 'completed', 'failed', 'cancelled']
    assert.deepEqual(
      statuses(await as(parent, c.check())),
      Object.fromEntries(children.map(({ id }, n) => [id, expected[n]])),
    )
  })

  test("an unknown id and another parent's child look the same, and a wait has a limit", async (t) => {
    const { runtime, parent, child, as } = await family(start, t)
    const stranger = await runtime.root()
    const unknown = await as(stranger, c.check({ agent_id: 'nobody' }))
    assert.match(unknown, /not one of your running children.*Call subagent_check without agent_id/)
    assert.equal(await as(stranger, c.check({ agent_id: child.id })), unknown.replace('nobody', child.id))
    for (const wait_seconds of [-1, 3601]) assert.match(await as(parent, c.check({ wait_seconds })), /from 0 to 3600/)
    assert.deepEqual(await as(stranger, WAIT), { children: [] })
  })

  test('a wait wakes when a child finishes, with the clock stopped, and the result is read once', async (t) => {
    mockClock(t)
    const again = (_, model) => c.check({ agent_id: model.idOf('child') })
    const first = async (_, model) =>
      c.check({ agent_id: (await model.reached('child')).sessionId, wait_seconds: 3600 })
    const scene = await waitingFamily(t, [first, again, held()])
    await scene.finish(scene.child)
    const request = await scene.model.reached('parent', 3)
    assert.match(request.results[0], /: completed\nIts result follows\.$/)
    assert.equal(count(transcript(request), 'RESULT'), 1)
    assert.match((await scene.model.reached('parent', 4)).results[0], /: completed\nResult:\nRESULT$/)
  })

  test('a wait in the batch that starts the child waits for it', async (t) => {
    const runtime = await start(t, { parent: [[WAIT, c.background('@child')], c.echo], child: 'RESULT' })
    assert.match(await runtime.run(), /: completed/)
    assert.equal(runtime.model.of('parent').length, 2)
  })

  test('questions asked before and during a wait each end it, three times running', async (t) => {
    mockClock(t)
    const before = held(WAIT)
    const scene = await family(start, t, { steps: [before, ...c.times(3, () => [c.answerAll('yes'), WAIT]).flat()] })
    const waits = [undefined, ...[2, 3].map((count) => entered(scene, 'subagent_check', count))]
    for (const round of [0, 1, 2]) {
      await waits[round]
      const { id, result } = await pose(scene, scene.child, `round ${round}?`)
      before.open()
      assert.equal((await result).answer, 'yes')
      assert.match(
        scene.model.of('parent')[2 + 2 * round].results[0],
        new RegExp(`waiting_for_answer\nQuestion ${id} follows`),
      )
    }
    assert.deepEqual(scene.model.of('parent.side'), [])
  })

  test('a followup report never ends a wait, and an expired wait shows the child as running', async (t) => {
    const tick = mockClock(t)
    const scene = await waitingFamily(t, [WAIT, held()], { headless: true })
    await scene.as(scene.child, c.report('progress'))
    tick(3_599_999)
    await scene.as(scene.child, c.report('more progress'))
    tick(1)
    assert.match(
      (await scene.model.reached('parent', 3)).text,
      /: running .*, the wait ended because 3600 seconds have passed[\s\S]*progress[\s\S]*more progress/,
    )
  })

  for (const [sender, steer] of Object.entries({
    'an agent': ({ as, child }) => as(child, c.report('urgent', 'steer')),
    'the user': ({ runtime, parent }) => runtime.prompt(parent, 'urgent', 'steer'),
  })) {
    test(`a steer from ${sender} ends a wait, which says so`, async (t) => {
      mockClock(t)
      const scene = await waitingFamily(t, [WAIT, held()])
      await steer(scene)
      assert.match(
        (await scene.model.reached('parent', 3)).text,
        new RegExp(`: running .*, the wait ended because ${sender} has sent you a message[\\s\\S]*urgent`),
      )
    })
  }

  test('a program that loops around a wait does not spin on a message it cannot read', async (t) => {
    const end = held('RESULT')
    const loop = `${c.inCode(c.background('@child'))}; let waits = 1; while ((${c.inCode(WAIT)}).children[0].status === 'running') waits++; return waits`
    const runtime = await start(
      t,
      { parent: [c.program(loop), c.echo], child: [c.program(c.inCode(c.report('urgent', 'steer'))), end] },
      { code: true },
    )
    const secondWait = entered(runtime, 'subagent_check', 2)
    await runtime.root('@parent')
    await secondWait
    end.open()
    assert.deepEqual((await runtime.model.reached('parent', 2)).results, ['2'])
  })

  test("a wait in the program that started the child goes on while a side request answers the child's question", async (t) => {
    const code = `${c.inCode(c.background('@child'))}; return (${c.inCode(WAIT)}).children[0].status`
    const script = {
      parent: [c.program(code), 'ok'],
      'parent.side': c.answerAll('net'),
      child: [c.program(c.inCode(c.ask('which?'))), 'RESULT'],
    }
    const runtime = await start(t, script, { code: true })
    await runtime.run()
    assert.deepEqual(
      runtime.model.requests.filter(({ role }) => role !== 'child').map(({ results }) => results),
      [[], [], ['completed']],
    )
    assert.match(runtime.model.of('parent.side')[0].text, /Reply with nothing but a JSON array/)
  })

  test('a wait overlooks a question that its batch is answering, but for one second only', async (t) => {
    const tick = mockClock(t)
    const reply = held()
    const batch = () => reply().then(() => [WAIT, c.call('subagent_answer', { question_id: id, answer: ' ' })])
    const scene = await family(start, t, { steps: [batch, held()] })
    const { id } = await pose(scene, scene.child)
    const [ended, waits] = [[], entered(scene, 'subagent_answer')]
    scene.ctx.on('tools/execute', ({ name }, next) => next().finally(() => ended.push([name, Date.now() - began])))
    const began = Date.now()
    reply.open()
    await waits
    tick(999)
    await scene.as(scene.child, c.report('a change that ends no wait'))
    tick(1)
    assert.match((await scene.model.reached('parent', 3)).results[0], /waiting_for_answer/)
    assert.deepEqual(ended.at(-1), ['subagent_check', 1000])
  })

  test("a wait on one child that another child's question ends says so", async (t) => {
    const scene = await family(start, t, { steps: [held()], size: 2 })
    const { id } = await pose(scene, scene.children[1])
    const { children } = await scene.as(scene.parent, c.check({ agent_id: scene.child.id, wait_seconds: 600 }))
    assert.deepEqual([children[0].status, children[0].answerFirst], ['running', [id]])
  })
})
