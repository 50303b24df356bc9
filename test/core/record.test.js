import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose, settled } from '../../harness/family.js'
import { count, gate, transcript } from '../../harness/model.js'
import { onOldestAndNewest, read, written } from '../../harness/runtime.js'

const config = { agents: [{ name: 'analyst', description: 'Analyses.', instructions: '@child' }] }
const listing = async (runtime, parent) => (await runtime.command(parent, '/subagents')).text
const numberOf = (text, name) => new RegExp(`^#(\\d+) .*${name}`, 'm').exec(text)?.[1]

onOldestAndNewest((start) => {
  const exits = {
    'a clean exit': (t, runtime) => runtime.close().then(() => start(t, runtime.model, runtime.options)),
    'kill -9': (t, runtime) => settled(runtime).then(() => runtime.afterCrash(t)),
  }

  /** A parent whose task "first" has finished, and whose task "second" is running. */
  async function twoTasks(t) {
    const tasks = ['first', 'second'].map((name) => c.task('analyst', name, 'async'))
    const ends = held('RESULT')
    const child = (request) => (/first/.test(transcript(request)) ? ends() : held()())
    const runtime = await start(t, { parent: [...tasks, 'ok'], child, other: held() }, { config })
    const parent = await runtime.root('@parent')
    await Promise.all([runtime.model.reached('child', 2), runtime.model.reached('parent', 3)])
    ends.open()
    await runtime.until(() => read(parent).join().includes('RESULT') && parent.status === 'idle')
    return { runtime, parent }
  }

  for (const [exit, restart] of Object.entries(exits)) {
    test(`the result of an async task that ended while its parent was busy is read once after ${exit}`, async (t) => {
      const ends = held('RESULT')
      const script = { parent: [c.task('analyst', 'Sum it', 'async'), held(), 'ok'], child: ends }
      const before = await start(t, script, { config })
      const { id } = await before.root('@parent')
      const [child] = await Promise.all([before.agent('child'), before.agent('parent', 2)])
      ends.open()
      await before.until(() => !before.ctx.agents.get(child.id))
      await settled(before)
      const after = await restart(t, before)
      const parent = await after.resume(id)
      for (const text of ['go on', 'and again']) {
        after.prompt(parent, text)
        await parent.whenIdle()
      }
      assert.equal(count(transcript(after.model.of('parent').at(-1)), 'RESULT'), 1)
    })

    test(`after ${exit} both tasks are listed, and the parent reads once of the one that was cut off`, async (t) => {
      const before = await twoTasks(t)
      const runtime = await restart(t, before.runtime)
      const parent = await runtime.resume(before.parent.id)
      const text = await listing(runtime, parent)
      assert.match(text, /^#1 .*first.*completed/m)
      assert.match(text, /^#2 .*second(?!.*(running|completed))/m)
      assert.equal(parent.status, 'idle')
      runtime.prompt(parent, 'go on')
      await parent.whenIdle()
      await runtime.unloadAgent(parent)
      const again = await runtime.resume(parent.id)
      runtime.prompt(again, 'and again')
      await again.whenIdle()
      const notes = read(again).filter((text) => /cut off/.test(text))
      assert.deepEqual(
        notes.map((note) => [/second/.test(note), /first/.test(note)]),
        [[true, false]],
      )
      const { children } = await runtime.call(again, c.check())
      const statusOf = (word) => children.find(({ name }) => name.includes(word)).status
      assert.equal(statusOf('first'), 'completed')
      assert.match(statusOf('second'), /^(?!running|completed|waiting)/)
    })
  }

  test("a child's number is not given to another after a restart", async (t) => {
    const before = await twoTasks(t)
    const runtime = await exits['a clean exit'](t, before.runtime)
    const parent = await runtime.resume(before.parent.id)
    await runtime.call(parent, c.background('@other', 'third'))
    const other = await runtime.agent('other')
    const { kind } = await runtime.command(parent, '/subagents stop 1')
    await settled(runtime)
    assert.deepEqual([kind, other.status, numberOf(await listing(runtime, parent), 'third')], ['error', 'running', '3'])
  })

  test('siblings can be told apart by name', async (t) => {
    const { parent, as } = await family(start, t, { size: 2, label: 'review' })
    const names = (await as(parent, c.check())).children.map(({ name }) => name)
    // Where DSH names children, its names differ already.
    if (names[0].startsWith('agent-')) assert.notEqual(names[0], names[1])
    else assert.deepEqual(names.toSorted(), ['review', 'review #2'])
  })

  test('a task that hits its token limit, is told to be brief and answers has completed', async (t) => {
    const long = held({ text: 'half of', finish: 'max-tokens' })
    const script = { parent: [c.task('analyst', 'Sum it', 'async'), 'ok'], child: [long, 'BRIEF'] }
    const runtime = await start(t, script, { config })
    const parent = await runtime.root('@parent')
    const child = await runtime.agent('child')
    await runtime.call(parent, c.send(child.id, 'be brief'))
    long.open()
    await runtime.quiet()
    assert.equal(runtime.model.of('child').length, 2)
    assert.equal((await runtime.call(parent, c.check())).children[0].status, 'completed')
  })

  /** A stopped parent that has not read two reports and the user's answer to a question. A second question is open. */
  async function withUnreadMail(t) {
    const scene = await family(start, t, { steps: [held(), 'ok'], script: { fork: 'ok' } })
    const { runtime, parent, child, as } = scene
    for (const text of ['REPORT1', 'REPORT2']) await as(child, c.report(text))
    await runtime.command(parent, `/subagents answer ${(await pose(scene, child)).id} DECISION`)
    await pose(scene, child, 'still open?')
    await runtime.stop(parent)
    return scene
  }

  test("the user's fork reads what was unread once, and has none of the original's children or questions", async (t) => {
    const { runtime, model, parent } = await withUnreadMail(t)
    const fork = await runtime.fork(parent)
    assert.equal(fork.status, 'idle')
    for (const text of ['@fork', 'and again']) {
      runtime.prompt(fork, text)
      await fork.whenIdle()
    }
    const text = transcript(model.of('fork').at(-1))
    assert.deepEqual(text.match(/REPORT\d|DECISION/g), ['REPORT1', 'REPORT2', 'DECISION'])
    assert.deepEqual([c.questionsIn({ text }), (await runtime.call(fork, c.check())).children], [[], []])
    assert.doesNotMatch(text, /cut off/)
  })

  test("a subagent_fork child reads none of its parent's mail", async (t) => {
    const { model, parent, as } = await withUnreadMail(t)
    await as(parent, c.fork('@fork'))
    assert.equal(model.of('fork').length, 1)
    assert.doesNotMatch(transcript(model.of('fork')[0]), /REPORT|DECISION|still open/)
  })

  test("a fork that messages the original's child is told whose child it is", async (t) => {
    const { runtime, parent, child, as, idle } = await family(start, t)
    await idle()
    assert.match(await as(await runtime.fork(parent), c.send(child.id, 'go on')), /forked/)
  })

  test("the outcome of a question is on the parent's disk before the child goes on", async (t) => {
    const scene = await family(start, t, { steps: [held()] })
    const { runtime, ctx, parent, child } = scene
    const { id, result } = await pose(scene, child)
    const disk = gate()
    ctx.on('session/flush', (session) => (session === parent.session ? disk.promise : undefined))
    const typed = runtime.command(parent, `/subagents answer ${id} net`)
    for (const _ of c.times(5, Number)) await ctx.sessions.flush(child.session).then(() => runtime.until(() => true))
    const early = await Promise.race([result, 'paused'])
    disk.resolve()
    await typed
    assert.deepEqual([early, (await result).answer], ['paused', 'net'])
  })

  test('the tokens on the questions that one side request answers add up to its total', async (t) => {
    mockClock(t)
    const runtime = await start(t, {
      parent: [c.workflow(...c.times(4, () => '@child')), 'ok'],
      'parent.side': c.answerAll('net'),
      child: [(_request, model) => model.reached('child', 4).then(() => c.ask('gross or net?')), 'done'],
    })
    const parent = await runtime.root('@parent')
    await runtime.quiet()
    const shares = written(parent).flatMap((text) => /was answered.*\((\d+) tokens\)/.exec(text)?.[1] ?? [])
    const [, total] = /1 side request so far, ([\d,]+) tokens/.exec(await listing(runtime, parent))
    assert.deepEqual(
      [shares.length, shares.reduce((sum, share) => sum + Number(share), 0)],
      [4, Number(total.replaceAll(',', ''))],
    )
  })
})
