// A message from above comes before a child's next write.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held } from '../../harness/family.js'
import { onEveryLine, tool } from '../../harness/runtime.js'

const HELD = /^Error: Not run: (your parent|the user) has sent you a message.*call again if this still applies/
const WRITE = c.realWork

onEveryLine((start, line) => {
  async function writing(t, reply, options) {
    const first = held(reply)
    const scene = await family(start, t, { script: { child: [first, WRITE, 'done'] }, ...options })
    const results = async (count) => (await scene.model.reached('child', count)).results
    return { ...scene, first, results }
  }

  for (const [how, redirect] of Object.entries({
    'the parent': ({ as, parent, child }) => as(parent, c.send(child.id, 'do not touch parse.js')),
    'the user': ({ runtime, parent }) => runtime.command(parent, '/subagents tell 1 do not touch parse.js'),
    ...(line !== '0.1' && {
      "the parent, with DSH's tool": ({ as, parent, child }) =>
        as(parent, c.dshSend(child.id, 'do not touch parse.js')),
    }),
  })) {
    test(`a write that the model was composing is not run after a message from ${how}, and the next one is`, async (t) => {
      const scene = await writing(t, [WRITE, c.call('look'), c.report('at it'), c.foreground('@stuck')])
      scene.ctx.tools.register({ ...tool('look', async () => 'looked'), isConcurrencySafe: () => true })
      await redirect(scene)
      scene.first.open()
      const [write, look, report, second] = await scene.results(2)
      assert.match(write, HELD)
      assert.match(second, HELD)
      assert.deepEqual([look, report.split('\n')[0]], ['looked', 'Delivered to your parent.'])
      assert.match(scene.model.of('child')[1].text, /do not touch parse\.js/)
      assert.deepEqual(await scene.results(3), ['computed'])
    })
  }

  test('a call that has begun runs on, and those after it do not', async (t) => {
    const { runtime, as, parent, child, first, results } = await writing(t, [c.call('hold'), WRITE])
    const holding = entered(runtime, 'hold')
    first.open()
    await holding
    await as(parent, c.send(child.id, 'stop'))
    runtime.released.resolve()
    const [begun, after] = await results(2)
    assert.equal(begun, 'released')
    assert.match(after, HELD)
  })

  test('a program that has begun runs on', async (t) => {
    const program = c.program(`${c.inCode(c.call('hold'))}; return ${c.inCode(WRITE)}`)
    const runtime = await start(
      t,
      { parent: [c.inProgram(c.background('@child')), 'ok'], child: [program, 'done'] },
      { code: true },
    )
    const holding = entered(runtime, 'hold')
    const parent = await runtime.root('@parent')
    await holding
    await runtime.command(parent, '/subagents tell 1 stop')
    runtime.released.resolve()
    assert.match((await runtime.model.reached('child', 2)).results[0], /computed/)
  })

  test("a child's report holds back none of its parent's calls, nor does the user's message to a root", async (t) => {
    const step = held(WRITE)
    const { runtime, as, parent, child, model } = await family(start, t, { steps: [step, 'ok'] })
    await as(child, c.report('blocked', 'steer'))
    runtime.prompt(parent, 'one more thing', 'steer')
    step.open()
    assert.deepEqual((await model.reached('parent', 3)).results, ['computed'])
  })

  test('a workflow gets the result as corrected after the user has told the child', async (t) => {
    const schema = { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] }
    const script = `return await agent('@child', { schema: ${JSON.stringify(schema)} })`
    const first = held(c.call('structured_output', { total: 1111 }))
    const runtime = await start(t, {
      parent: [c.call('workflow', { meta: { name: 'sum', description: 'Sum' }, script }), c.echo],
      child: [first, c.call('structured_output', { total: 2222 }), 'done'],
    })
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child')
    await runtime.command(parent, '/subagents tell 1 use net')
    first.open()
    assert.match((await runtime.model.reached('parent', 2)).results[0], /2222/)
  })
})
