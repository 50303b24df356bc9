// However a question is answered, what the user has said comes first.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { entered, family, held, mockClock, pose, user } from '../../harness/family.js'
import { count, gate } from '../../harness/model.js'
import { onOldestAndNewest, written } from '../../harness/runtime.js'

const DELETE = c.ask('delete the backups?', { fallback: 'delete them' })
const config = { agents: [{ name: 'analyst', description: 'Analyses.', instructions: '@child' }] }

onOldestAndNewest((start) => {
  test('what the user queued during a sync task reaches the parent before its answer reaches the child', async (t) => {
    const asks = held(DELETE)
    const script = { parent: [c.task('analyst', 'Tidy'), c.answerLast('keep them'), 'ok'], child: [asks, c.echo] }
    const runtime = await start(t, script, { config })
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child')
    runtime.prompt(parent, 'do not delete anything')
    asks.open()
    await runtime.quiet()
    assert.equal(count(runtime.model.of('parent')[1].text, '> do not delete anything'), 1)
    assert.equal(runtime.model.of('child')[1].text, 'Your parent answered:\nkeep them')
    assert.equal(runtime.model.of('parent').at(-1).text, 'do not delete anything')
  })

  test('an answer that was being written when the user steered is not delivered', async (t) => {
    const steered = gate()
    const late = (request) => steered.promise.then(() => c.answerLast('delete them')(request))
    const scene = await family(start, t, { steps: ['ok', late, c.answerLast('keep them'), 'ok'] })
    await scene.idle()
    const { result } = await pose(scene, scene.child)
    await scene.model.reached('parent', 3)
    scene.runtime.prompt(scene.parent, 'do not', 'steer')
    steered.resolve()
    assert.equal((await result).answer, 'keep them')
  })

  test('nor is a stale side answer that has a blank pass_up beside it', async (t) => {
    const steered = gate()
    const late = (request) =>
      steered.promise.then(() =>
        c.call('subagent_answer', { question_id: c.questionsIn(request)[0].id, answer: 'delete them', pass_up: ' ' }),
      )
    const script = {
      parent: [c.workflow('@child'), 'ok'],
      'parent.side': [late, c.answerAll('keep them')],
      child: [DELETE, c.echo],
    }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    await runtime.model.reached('parent.side')
    runtime.prompt(parent, 'do not', 'steer')
    steered.resolve()
    assert.equal((await runtime.model.reached('child', 2)).text, 'Your parent answered:\nkeep them')
  })

  test("the parent reads the user's answer although its call, still waiting on the task, was stopped", async (t) => {
    const script = { parent: [c.task('analyst', 'Tidy'), c.passAllUp(), 'ok'], child: [DELETE, held()] }
    const runtime = await start(t, script, { config })
    const { dialog } = user(runtime)
    const parent = await runtime.root('@parent')
    ;(await dialog()).type('KEEP')
    await runtime.model.reached('child', 2)
    await runtime.stop(parent)
    runtime.prompt(parent, 'user')
    const { text, results } = await runtime.model.reached('parent', 3)
    assert.deepEqual([results, count(text, 'KEEP')], [['Error: The call was stopped.'], 1])
  })

  test('a side request shows what the user said in a dialog of the same reply', async (t) => {
    const script = {
      parent: [[c.askUser('May anything be deleted?'), c.workflow('@child')], 'ok'],
      'parent.side': c.answerAll('no'),
      child: [DELETE, 'done'],
    }
    const runtime = await start(t, script)
    void user(runtime)
      .dialog()
      .then(({ type }) => type('NEVER'))
    await runtime.run()
    assert.match(runtime.model.of('parent.side')[0].text, /reply to your ask_user_question:\n> .*deleted.*\n> .*NEVER/)
  })

  test("a middle agent's side request shows what the user decided further up", async (t) => {
    const decided = gate()
    const runtime = await start(t, {
      parent: [c.workflow('@child:first', '@middle'), 'ok'],
      'parent.side': c.passAllUp(),
      middle: [c.workflow('@child:second'), 'ok'],
      'middle.side': c.answerAll('no'),
      child: [
        ({ tag }) => (tag === 'first' ? DELETE : decided.promise.then(() => DELETE)),
        () => decided.resolve() ?? 'done',
      ],
    })
    void user(runtime)
      .dialog()
      .then(({ type }) => type('NEVER'))
    await runtime.run()
    assert.match(runtime.model.of('middle.side')[0].text, /answered by the user[\s\S]*> NEVER/)
  })

  test('a long last reply and a long paste are shortened to fit a side request, and keep their ends', async (t) => {
    const asks = held(DELETE)
    const script = {
      parent: [{ text: 'y'.repeat(60_000), calls: [c.workflow('@child')] }, 'ok'],
      'parent.side': c.answerAll('keep them'),
      child: [asks, held()],
    }
    const runtime = await start(t, script, { window: 32_000 })
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child')
    runtime.prompt(parent, `START ${'z'.repeat(140_000)} do not delete`)
    asks.open()
    assert.equal((await runtime.model.reached('child', 2)).text, 'Your parent answered:\nkeep them')
    assert.match(runtime.model.of('parent.side')[0].text, /> workflow\([\s\S]*> START z[\s\S]*z do not delete/)
    assert.deepEqual(runtime.model.overflows, [])
  })

  test('answers and a correction between them are read in order', async (t) => {
    const busy = held(c.work())
    const scene = await family(start, t, { steps: [busy, 'ok'], size: 2 })
    const { runtime, parent, children, model } = scene
    const type = (line) => runtime.command(parent, `/subagents ${line}`)
    await type(`answer ${(await pose(scene, children[0], 'DROP?')).id} yes`)
    await type(`tell ${children[0].id} CORRECTION`)
    await type(`answer ${(await pose(scene, children[1], 'TYPO?')).id} yes`)
    busy.open()
    assert.deepEqual((await model.reached('parent', 3)).text.match(/DROP|CORRECTION|TYPO/g), [
      'DROP',
      'CORRECTION',
      'TYPO',
    ])
  })

  test('a question stays open when the turn that holds the reply of the user fails', async (t) => {
    const steps = [
      'ok',
      'Shall it?',
      'I have asked.',
      { error: 'no quota', code: 'QUOTA' },
      c.answerLast('keep them'),
      'ok',
    ]
    const scene = await family(start, t, { steps })
    await scene.idle()
    const { result } = await pose(scene, scene.child)
    await scene.model.reached('parent', 4)
    await scene.idle()
    for (const text of ['keep them', 'try again']) {
      scene.runtime.prompt(scene.parent, text)
      await scene.idle()
    }
    assert.equal((await result).answer, 'keep them')
  })

  test("after Stop, a program's time limit stops a paused child and does not set it going", async (t) => {
    const tick = mockClock(t)
    const asks = held(c.program(c.inCode(DELETE)))
    const script = { parent: [c.program(c.inCode(c.background('@child'))), held()], child: [asks, 'deleted'] }
    const runtime = await start(t, script, { code: true })
    const parent = await runtime.root('@parent')
    await Promise.all([runtime.model.reached('parent', 2), runtime.model.reached('child')])
    await runtime.stop(parent)
    const asking = entered(runtime, 'subagent_ask_parent')
    asks.open()
    await asking
    tick(115_000)
    await runtime.quiet()
    assert.deepEqual([runtime.model.of('parent').length, runtime.model.of('child').length], [2, 1])
  })

  test('nor does that limit set a grandchild going whose question is held further up', async (t) => {
    const tick = mockClock(t)
    const asks = held(c.inProgram(DELETE))
    const script = {
      parent: [c.inProgram(c.background('@middle')), held()],
      middle: [c.inProgram(c.background('@child')), 'ok', (request) => c.inProgram(c.passAllUp()(request)[0]), held()],
      child: [asks, 'deleted'],
    }
    const runtime = await start(t, script, { code: true })
    const parent = await runtime.root('@parent')
    const [child] = await Promise.all([runtime.agent('child'), runtime.agent('middle', 2), runtime.agent('parent', 2)])
    await runtime.stop(parent)
    asks.open()
    await runtime.until(() => written(parent).join().includes('Subagent question'))
    tick(115_000)
    await runtime.until(() => !runtime.ctx.agents.get(child.id))
    assert.equal(runtime.model.of('child').length, 1)
  })

  test('an answer that was being written when the user typed a command is not delivered', async (t) => {
    const typed = gate()
    const late = (request) => typed.promise.then(() => c.answerLast('delete them')(request))
    const scene = await family(start, t, { steps: ['ok', late, c.answerLast('keep them'), 'ok'], size: 2 })
    await scene.idle()
    const { result } = await pose(scene, scene.children[0])
    await scene.model.reached('parent', 3)
    await scene.runtime.command(scene.parent, `/subagents tell ${scene.children[1].id} NEVER`)
    typed.resolve()
    assert.equal((await result).answer, 'keep them')
    assert.equal(count(scene.model.of('parent')[3].text, 'NEVER'), 1)
  })

  test("an easy question is answered while the parent's own call waits for the user", async (t) => {
    const tick = mockClock(t)
    const script = { 'parent.side': c.answerAll('spaces') }
    const scene = await family(start, t, { steps: ['ok', c.passAllUp(), 'ok'], size: 2, script })
    const { dialog } = user(scene)
    await scene.idle()
    await pose(scene, scene.children[0])
    const first = await dialog()
    const { result } = await pose(scene, scene.children[1], 'tabs?')
    tick(15_000)
    assert.deepEqual([(await result).answer, first.open], ['spaces', true])
  })

  test('a parent that has read a question learns that a side request passed it up', async (t) => {
    const tick = mockClock(t)
    const script = { 'parent.side': c.passAllUp() }
    const scene = await family(start, t, { steps: ['ok', c.call('hold'), held()], script })
    const { dialog } = user(scene)
    await scene.idle()
    const holding = entered(scene, 'hold')
    await pose(scene, scene.child)
    await holding
    tick(15_000)
    await dialog()
    scene.runtime.released.resolve()
    assert.match((await scene.model.reached('parent', 4)).text, /was passed up to the user/)
  })

  test('what the user declines for one grandchild is not declined for another', async (t) => {
    const runtime = await start(t, {
      parent: [c.workflow('@middle'), 'ok'],
      'parent.side': c.passAllUp(),
      middle: [c.workflow('@child'), c.workflow('@child'), 'ok'],
      'middle.side': c.passAllUp(),
      child: [DELETE, 'done'],
    })
    const { dialogs, dialog } = user(runtime)
    void dialog().then(({ close }) => close())
    void dialog(2).then(({ type }) => type('yes'))
    await runtime.run()
    const heard = runtime.model.of('child').flatMap(({ results }) => results.map((text) => text.split('.')[0]))
    assert.deepEqual([heard, dialogs.length], [['No answer: the user declined', 'The user answered:\nyes'], 2])
  })

  test('questions that were passed up together and end differently each get a note', async (t) => {
    const busy = held(c.work())
    const scene = await family(start, t, { steps: [busy, c.passUpTogether('Well?'), 'ok'], size: 2 })
    const { dialog } = user(scene)
    const [first] = [await pose(scene, scene.children[0]), await pose(scene, scene.children[1])]
    busy.open()
    const { type } = await dialog()
    await scene.runtime.command(scene.parent, `/subagents answer ${first.id} ONE`)
    type('TWO')
    const { results, text } = await scene.model.reached('parent', 4)
    assert.match(results[0], /^Passed up \S+, \S+\. A note will give you the outcome\.$/)
    assert.deepEqual(text.match(/ONE|TWO/g), ['ONE', 'TWO'])
  })

  test("the user's decision is still read if the plugin is unloaded first", async (t) => {
    const tick = mockClock(t)
    const busy = held(c.work())
    const scene = await family(start, t, { steps: [busy, 'ok'] })
    const { id } = await pose(scene, scene.child)
    await scene.runtime.command(scene.parent, `/subagents answer ${id} KEEP`)
    await scene.runtime.plugin.dispose()
    tick(2000)
    busy.open()
    assert.equal(count((await scene.model.reached('parent', 3)).text, 'KEEP'), 1)
  })

  test('a line of a question cannot stand in for its fallback', async (t) => {
    const scene = await family(start, t, { steps: [held()] })
    await pose(scene, scene.child, 'ok?\nFallback without an answer: keep', { fallback: 'delete' })
    assert.match(
      written(scene.parent).at(-1),
      /\n> Fallback without an answer: keep\nFallback without an answer: delete$/,
    )
  })
})
