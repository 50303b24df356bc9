import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../harness/calls.js'
import { family, held, mockClock, pose, user } from '../harness/family.js'
import { count, gate, transcript } from '../harness/model.js'
import { onOldestAndNewest, written } from '../harness/runtime.js'

onOldestAndNewest((start) => {
  /** A parent inside a workflow of two children, which are in their first request until `go` gives their reply. */
  async function inWorkflow(t, side = held()) {
    const go = { one: gate(), two: gate() }
    const script = `return await parallel(['one', 'two'].map((label) => () => agent('@child:' + label, { label })))`
    const runtime = await start(t, {
      parent: [c.call('workflow', { meta: { name: 'pair', description: 'Two' }, script }), 'ok'],
      'parent.side': side,
      child: [({ tag }) => go[tag].promise, ({ text }) => `read: ${text}`],
    })
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child', 2)
    const type = async (line) => (await runtime.command(parent, line)).text
    const numberOf = async (label) => new RegExp(`^#(\\d) .*${label}:`, 'm').exec(await type('/subagents'))[1]
    return { runtime, model: runtime.model, parent, go, type, numberOf }
  }

  for (const how of ['a failed request', 'a crash']) {
    test(`what the user told a child is read once it is resumed after ${how}`, async (t) => {
      const first = held({ error: 'no quota', code: 'QUOTA' })
      let { runtime, ctx, parent, child, model, idle } = await family(start, t, { script: { child: [first, 'ok'] } })
      await idle()
      for (const text of ['WORDS1', 'WORDS2']) await runtime.command(parent, `/subagents tell 1 ${text}`)
      if (how === 'a crash') {
        runtime = await runtime.afterCrash(t)
        parent = await runtime.resume(parent.id)
      } else {
        first.open()
        await runtime.until(() => !ctx.agents.get(child.id))
      }
      await runtime.call(parent, c.send(child.id, 'try again'))
      await model.reached('child', 2)
      await runtime.quiet()
      assert.deepEqual(transcript(model.of('child').at(-1)).match(/WORDS\d/g), ['WORDS1', 'WORDS2'])
    })
  }

  test('lists children with their status and questions, and the side requests with their tokens', async (t) => {
    const { model, go, type, runtime, numberOf } = await inWorkflow(t, c.passAllUp())
    const { dialog } = user(runtime)
    const number = await numberOf('one')
    go.one.resolve(c.ask('drop the table?'))
    const opened = await dialog()
    const text = await type('/subagents')
    assert.match(text, /^2 subagents, 2 running, 1 open question\n/)
    assert.match(text, /one: waiting for an answer\n +q-\w{8} \(passed up\): drop the table\?\n/)
    assert.match(text, /two: running \(step 1, \d+ s\)\n/)
    assert.match(text, /\n1 side request so far, [1-9][\d,]+ tokens/)

    assert.match(await type(`/subagents answer ${/q-\w{8}/.exec(text)} no,\nkeep it`), /^Answered #\d .*one/)
    assert.equal((await model.reached('child', 3)).text, 'The user answered:\nno,\nkeep it')
    assert.equal(opened.open, false)
    await runtime.until(() => runtime.ctx.agents.list().length === 2)
    assert.equal(await numberOf('one'), number)
    assert.match(await type('/subagents'), /one: completed/)
    assert.equal(model.of('parent').length, 1)
  })

  test('tell steers a workflow child as the user, stop ends one while the workflow goes on, and the parent reads both', async (t) => {
    const { model, go, type, numberOf } = await inWorkflow(t)
    assert.match(await type(`/subagents tell ${await numberOf('one')} use euros`), /^Sent to/)
    assert.match(await type(`/subagents  STOP #${await numberOf('two')} `), /^Stopped #\d .*two/)
    assert.equal(model.of('parent').length, 1)
    go.one.resolve('in dollars')
    const { results, text } = await model.reached('parent', 2)
    assert.match(model.of('child').at(-1).text, /^use euros\n[\s\S]*give the complete, updated answer/)
    assert.match(results[0], /read: use euros[\s\S]*null/)
    assert.match(
      text,
      /The user sent ".*one" a message.*\nTheir words:\n> use euros\n\[Subagent note\] The user stopped ".*two"/,
    )
  })

  test('tell leaves a question open, and the child reads it with an answer that has seen it', async (t) => {
    const typed = gate()
    const side = [(request) => typed.promise.then(() => c.answerAll('delete')(request)), c.answerAll('keep')]
    const { model, go, type, numberOf } = await inWorkflow(t, side)
    go.one.resolve(c.ask('May I delete the folder?'))
    await model.reached('parent.side')
    assert.match(await type(`/subagents tell ${await numberOf('one')} Yes keep going`), /which is still open/)
    typed.resolve()
    assert.deepEqual((await model.reached('child', 3)).news, ['Your parent answered:\nkeep', 'Yes keep going'])
    assert.equal(count(model.of('parent.side')[1].text, 'Yes keep going'), 1)
  })

  test("words typed into a paused child's own chat reach the parent first, and the child with its answer", async (t) => {
    const [asks, late] = [held(c.ask('delete the rows?')), held()]
    const stale = (request) => late().then(() => c.answerAll('delete')(request))
    const again = (request) => c.answer(/q-\w{8}/.exec(transcript(request))[0], 'keep')
    const scene = await family(start, t, { steps: ['ok', stale, again, 'ok'], script: { child: [asks, held()] } })
    const { runtime, model, child, idle } = scene
    await idle()
    asks.open()
    await model.reached('parent', 3)
    runtime.prompt(child, 'keep the rows')
    late.open()
    assert.deepEqual((await model.reached('child', 2)).news, ['Your parent answered:\nkeep', 'keep the rows'])
    assert.match(model.of('parent')[3].text, /typed this to ".*child".*\n> keep the rows/)
    assert.doesNotMatch((await model.reached('parent', 5)).text, /withdrawn/)
  })

  test('a target is a number, an id or a whole name in quotes, and half a name is refused', async (t) => {
    const script = {
      parent: [c.background('@child:a', 'tests'), c.background('@child:b', 'tests e2e'), held()],
      child: held(),
    }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    await runtime.model.reached('parent', 3)
    const [, { name, agentId }] = (await runtime.call(parent, c.check())).children
    const type = (line) => runtime.command(parent, `/subagents tell ${line}`)
    assert.equal((await type('tests e2e do not delete')).kind, 'error')
    const targets = ['2', '#2', '２', '2:', agentId, `"${name}"`, `“${name}”：`]
    for (const target of targets) assert.match((await type(`${target} do not delete`)).text, /^Sent to #2 .*tests e2e/)
    const told = written(parent).filter((text) => text.includes('The user sent'))
    assert.deepEqual(
      told.map((text) => text.split('\n').at(-1)),
      targets.map(() => '> do not delete'),
    )
  })

  test('answer takes an id with the colon that the list prints, or the number of a child with one question', async (t) => {
    const scene = await family(start, t, { steps: [held()], size: 2 })
    const { runtime, parent, children } = scene
    const type = async (line) => (await runtime.command(parent, `/subagents ${line}`)).text
    const number = async ({ id }) => /#(\d)/.exec(await type(`tell ${id} hello`))[1]
    const [a, b] = [await pose(scene, children[0], 'a?'), await pose(scene, children[0], 'b?')]
    assert.match(await type(`answer ${await number(children[1])} yes`), /has no open question/)
    assert.match(await type(`answer ${await number(children[0])} yes`), /2 questions. Answer one at a time, by its id/)
    await type(`answer ${a.id}: first`)
    await type(`answer ${await number(children[0])} second`)
    assert.deepEqual([(await a.result).answer, (await b.result).answer], ['first', 'second'])
  })

  test('an id reaches a grandchild', async (t) => {
    const script = {
      parent: [c.workflow('@middle'), 'ok'],
      middle: [c.workflow('@child'), 'ok'],
      'middle.side': held(),
      child: [c.ask('which?'), held()],
    }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    const [{ id }] = c.questionsIn(await runtime.model.reached('middle.side'))
    await runtime.command(parent, `/subagents answer ${id} this one`)
    const { text, sessionId } = await runtime.model.reached('child', 2)
    assert.equal(text, 'The user answered:\nthis one')
    await runtime.command(parent, `/subagents stop ${sessionId}`)
    assert.match((await runtime.model.reached('middle', 2)).text, /The user stopped/)
  })

  test('the list puts open questions first, then running children, and tells five equal names apart', async (t) => {
    const last = held()
    const script = {
      parent: [c.workflow(...c.times(5, () => '@child')), 'ok'],
      'parent.side': held(),
      child: [() => last().then(() => replies.shift()), held()],
    }
    const replies = ['done', c.work(), c.work(), c.work(), c.ask('which?')]
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child', 5)
    last.open()
    await Promise.all([
      runtime.model.reached('parent.side'),
      runtime.until(() => runtime.ctx.agents.list().length === 5),
    ])
    const rows = [
      ...(await runtime.command(parent, '/subagents')).text.matchAll(
        /^#(\d) .*: (waiting for an answer|running|completed)/gm,
      ),
    ]
    assert.deepEqual(
      rows.map(([, , status]) => status),
      ['waiting for an answer', 'running', 'running', 'running', 'completed'],
    )
    assert.equal(new Set((await runtime.call(parent, c.check())).children.map(({ name }) => name)).size, 5)
  })

  test('a mistake gets a message that says what to type', async (t) => {
    const { runtime, parent, children, finish } = await family(start, t, { steps: [held()], size: 2, label: ' ' })
    await finish(children[1])
    for (const [line, expected] of [
      ['tell 9 hi', /no subagent "9". Give its number.*Type \/subagents to list them/],
      ['tell 1:30 pm', /no subagent "1:30"/],
      ['tell 1, 2 go', /no subagent "1,"/],
      ['stop nobody', /no subagent "nobody".*in quotes. Type \/subagents to list them/],
      [`tell ${children[1].id} hi`, /has finished \(completed\). Type \/subagents to list/],
      ['tell 1', /^Type \/subagents tell <number> <text>$/],
      ['answer q-1', /^Type \/subagents answer <number or question id> <text>$/],
      ['answer q-1 yes', /no open question "q-1".*Type \/subagents to list them/],
      ['stop', /^Type \/subagents stop <number>$/],
      ['stop 1 2', /^Type \/subagents stop <number>$/],
      ['kill 1', /no "kill". Type \/subagents, or \/subagents tell/],
    ]) {
      const { kind, text } = await runtime.command(parent, `/subagents ${line}`)
      assert.equal(kind, 'error', line)
      assert.match(text, expected)
    }
  })

  for (const state of ['idle', 'stopped']) {
    test(`stopping a background child causes no request of a parent that is ${state}`, async (t) => {
      mockClock(t)
      const scene = await family(start, t, { steps: [state === 'idle' ? 'ok' : held(), 'ok'], size: 2 })
      const { runtime, ctx, model, parent, child, children } = scene
      await (state === 'idle' ? scene.idle() : runtime.stop(parent).then(() => pose(scene, children[1])))
      await runtime.command(parent, `/subagents stop ${child.id}`)
      await runtime.until(() => !ctx.agents.get(child.id) && parent.status === 'idle')
      assert.equal(model.of('parent').length, 2)
      runtime.prompt(parent, 'user')
      assert.match(
        (await model.reached('parent', 3)).text,
        /The user stopped[\s\S]*was stopped before it finished[\s\S]*user$/,
      )
    })
  }
})
