// Sessions that earlier versions wrote, opened by this one. test/fixtures/README.md says what each holds.
// The tests look for what people and children said, since the plugin's words around that are free to change.
import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { cp, mkdtemp, readdir, readFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { test } from 'node:test'
import * as c from '../harness/calls.js'
import { count, transcript } from '../harness/model.js'
import { bodies, onOldestAndNewest } from '../harness/runtime.js'

const FIXTURES = join(import.meta.dirname, 'fixtures')
const PLANNER = {
  name: 'planner',
  description: 'Plans.',
  instructions: 'You are @child',
  tools: { allow: ['todo_write'] },
}
const SCRIPT = { parent: 'ok', child: 'REVISED' }
const RESTARTS = [undefined, 'exit', 'crash']
const after = (how) => (how ? `, after another ${how} too` : '')

/** What the notes of `2/notes-unread` and `2/notes-read` tell, in order. The last is in DSH's own notice. */
const NOTED = [
  'currency of the ledger?',
  'currency of the summary?',
  'euros throughout',
  'gross or net?',
  'Which revenue do you want?',
  'net of refunds',
  'delete the drafts?',
  'which font?',
  'leave out March',
  'It left no closing message.',
]

/** Words that were read, dropped or only recorded, and so are never news again. */
const SPENT = {
  '2/reports': ['already read', 'taken out by a hook'],
  '2/notes-read': NOTED,
  '2/questions': ['which quarter?', 'the third', 'use the latest'],
  '2/nested': ['the Lisbon office'],
  '2/task': ['RESULT'],
  '2/task-code': ['RESULT'],
  '3/task': ['RESULT'],
}

function assertTimes(text, parts, times) {
  for (const part of parts) assert.equal(count(text, part), times, `"${part}" in:\n${text}`)
}

const scratch = () => mkdtemp(join(tmpdir(), 'dsh-channel-'))

/** A session store that holds one fixture, and the ids of its sessions by role. */
async function store(fixture) {
  const directory = await scratch()
  const ids = {}
  for (const name of await readdir(join(FIXTURES, fixture))) {
    const file = join(FIXTURES, fixture, name)
    const { id } = JSON.parse((await readFile(file, 'utf8')).split('\n')[0])
    await cp(file, join(directory, '--workspace--', id, 'session.jsonl'))
    ids[name.replace('.jsonl', '')] = id
  }
  return { directory, ids }
}

onOldestAndNewest((start) => {
  /** Starts DSH on a store and loads the parent, as opening the session does. */
  async function open(t, { directory, ids }, options) {
    const runtime = await start(t, SCRIPT, { ...options, directory })
    const parent = await runtime.resume(ids.parent)
    await runtime.quiet()
    async function prompt(text) {
      const before = runtime.model.of('parent').length
      runtime.prompt(parent, text)
      await runtime.quiet()
      return runtime.model.of('parent').slice(before)
    }
    return { runtime, model: runtime.model, parent, ids, prompt }
  }

  /** The store as DSH leaves it when it ends. */
  async function end({ runtime, parent, ids }, how) {
    if (how === 'exit') await runtime.close()
    else await runtime.ctx.sessions.flush(parent.session)
    const directory = await scratch()
    await cp(runtime.options.directory, directory, { recursive: true })
    return { directory, ids }
  }

  function assertAsleep({ model, parent }) {
    assert.deepEqual(model.requests, [])
    assert.deepEqual(parent.inbox.nextTurn, [])
  }

  /** Opens a fixture and, given `how`, ends DSH that way and opens what it left. */
  async function reopen(t, fixture, how) {
    let scene = await open(t, await store(fixture))
    assertAsleep(scene)
    if (how) scene = await open(t, await end(scene, how))
    assertAsleep(scene)
    return scene
  }

  /** One request reads the reports and the prompt, and no later one reads them again, even after a restart. */
  async function assertReadOnce(t, scene, reports) {
    const requests = await scene.prompt('carry on')
    assert.equal(requests.length, 1)
    assert.deepEqual(bodies(requests[0].news), reports)
    assert.equal(requests[0].news.at(-1), 'carry on')
    const last = await assertNothingLeft(t, scene)
    const all = bodies(last.messages.map(({ text }) => text))
    for (const report of reports) assert.equal(all.filter((body) => body === report).length, 1, report)
  }

  async function assertNothingLeft(t, scene) {
    const later = await open(t, await end(scene, 'exit'))
    assertAsleep(later)
    const [request] = await later.prompt('and again')
    assert.deepEqual(request.news, ['and again'])
    return request
  }

  for (const [fixture, what, reports] of [
    ['1/exit', 'reports unread at an exit are read once', ['one', 'two', 'three']],
    ['1/crash', 'reports unread at a crash are read once', ['one', 'two', 'three']],
    ['1/removed', 'a report that the user removed stays removed', ['one', 'three']],
    ['1/question', 'a report saved beside an open question is read once', ['one']],
    ['2/reports', 'unread followups and steers are read once, and no read or dropped one', ['one', 'two', 'three']],
    ['2/questions', 'a report saved between open questions is read once', ['one']],
    ['3/reports', 'unread followups and a steer around an open question are read once', ['one', 'two', 'three']],
  ]) {
    for (const how of RESTARTS) {
      test(`${fixture}: ${what}${after(how)}`, async (t) => {
        await assertReadOnce(t, await reopen(t, fixture, how), reports)
      })
    }
  }

  for (const fixture of ['1/question', '2/questions']) {
    test(`${fixture}: a question that a crash cut off is not open`, async (t) => {
      const { runtime, parent, prompt } = await open(t, await store(fixture))
      const log = await readFile(join(FIXTURES, fixture, 'parent.jsonl'), 'utf8')
      const [request] = await prompt('carry on')
      assert.deepEqual(c.questionsIn(request), [])
      for (const id of new Set(log.match(/\bq-\w{8}/g))) {
        assert.ok(!JSON.stringify(await runtime.call(parent, c.check())).includes(id))
        assert.match(await runtime.call(parent, c.answer(id, 'net')), /^Error: /)
      }
    })
  }

  for (const how of RESTARTS) {
    test(`2/questions: the parent hears once of each that was cut off, and of no other${after(how)}`, async (t) => {
      const scene = await reopen(t, '2/questions', how)
      const [{ text }] = await scene.prompt('carry on')
      assertTimes(text, ['publish today?', 'gross or net?'], 1)
      assertTimes(text, SPENT['2/questions'], 0)
      await assertNothingLeft(t, scene)
    })

    test(`2/notes-unread: every note and the kept notice are read once, in order${after(how)}`, async (t) => {
      const scene = await reopen(t, '2/notes-unread', how)
      const requests = await scene.prompt('carry on')
      assert.equal(requests.length, 1)
      const [{ text, news }] = requests
      assertTimes(
        text,
        NOTED.filter((words) => words !== 'euros throughout'),
        1,
      )
      const inOrder = [
        'euros throughout',
        'euros throughout',
        'net of refunds',
        'delete the drafts?',
        'which font?',
        'leave out March',
      ]
      assert.deepEqual(text.match(new RegExp(inOrder.map(RegExp.escape).join('|'), 'g')), inOrder)
      // The end of a question replaces the note that it was passed up, and a side request's tokens are only a record.
      assertTimes(text, ['May the drafts go?', 'A side request used'], 0)
      // The note of a stop holds nobody's words, only the child's name.
      assert.match(news[news.findIndex((note) => note.includes('leave out March')) + 1], /"writer"/)
      assert.deepEqual(c.questionsIn({ text }), [])
      await assertNothingLeft(t, scene)
    })

    test(`2/notes-read: notes that were read through a digest are not read again${after(how)}`, async (t) => {
      const [request] = await (await reopen(t, '2/notes-read', how)).prompt('carry on')
      assert.deepEqual(request.news, ['carry on'])
      assertTimes(transcript(request), NOTED, 1)
    })
  }

  test('2/nested: the parent reads what the user told its child, and not its own answer', async (t) => {
    const scene = await reopen(t, '2/nested')
    const [{ text }] = await scene.prompt('carry on')
    assertTimes(text, ['leave out March'], 1)
    assertTimes(text, ['the Lisbon office'], 0)
    await assertNothingLeft(t, scene)
  })

  test('2/nested: a resumed child reads an answer from above, the user and its parent, once each', async (t) => {
    const { runtime, model, parent, ids } = await reopen(t, '2/nested')
    const words = ['which address?', 'Where do we ship to?', 'the Lisbon office', 'leave out March', 'add a chart']
    await runtime.call(parent, c.send(ids.child, 'revise it'))
    const first = await model.reached('child')
    assertTimes(first.text, [...words, 'revise it'], 1)
    assert.ok(first.news.includes('leave out March'), "the user's words have no frame")
    await runtime.quiet()
    await runtime.call(parent, c.send(ids.child, 'once more'))
    await runtime.quiet()
    assert.match(model.of('child').at(-1).text, /once more/)
    assertTimes(transcript(model.of('child').at(-1)), words, 1)
  })

  test('1/answered: the note of a side answer, already read, is not read again', async (t) => {
    const scene = await open(t, await store('1/answered'))
    assertAsleep(scene)
    const [request] = await scene.prompt('carry on')
    assert.deepEqual(request.news, ['carry on'])
    assert.equal(count(transcript(request), 'gross or net?'), 1)
  })

  for (const fixture of ['1/task', '2/task', '3/task']) {
    test(`${fixture}: an async task resumes with only the tools that its type allows`, async (t) => {
      const { runtime, model, parent, ids } = await open(t, await store(fixture), { config: { agents: [PLANNER] } })
      assert.equal((await runtime.call(parent, c.send(ids.child, 'revise it'))).durable, true)
      const request = await model.reached('child')
      assert.deepEqual(bodies(request.news), ['revise it'])
      assert.deepEqual(request.tools.map(({ name }) => name).sort(), [
        'subagent_ask_parent',
        'subagent_parent_message',
        'todo_write',
      ])
      assert.match((await model.reached('parent')).text, /REVISED/)
    })

    test(`${fixture}: an async task whose type is gone is not resumed, and the error says why`, async (t) => {
      const { runtime, model, parent, ids } = await open(t, await store(fixture), { config: { agents: [] } })
      assert.match(await runtime.call(parent, c.send(ids.child, 'revise it')), /^Error: .*"planner"/)
      await runtime.quiet()
      assert.deepEqual(model.requests, [])
    })

    test(`${fixture}: an async task resumes with the plugin removed`, async (t) => {
      const { runtime, model, parent, ids } = await open(t, await store(fixture), { plugin: false })
      // Each line has its own name for the target, and ignores the others.
      const target = { subagent_id: ids.child, agent_id: ids.child, agent: ids.child }
      await runtime.call(parent, c.call('send_message', { ...target, message: 'revise it' }))
      assert.match(transcript(await model.reached('child')), /Plan the release[\s\S]*RESULT[\s\S]*revise it/)
    })
  }

  test('2/task-code: an async task resumes in code mode with only the tools that its type allows', async (t) => {
    const options = { code: true, config: { agents: [PLANNER] } }
    const { runtime, model, parent, ids } = await open(t, await store('2/task-code'), options)
    await runtime.call(parent, c.inProgram(c.send(ids.child, 'revise it')))
    const request = await model.reached('child')
    assert.deepEqual(bodies(request.news), ['revise it'])
    assert.match(request.system, /todo_write/)
    assert.doesNotMatch(request.system, /\bcompute\b/)
    const { text } = await model.reached('parent')
    assertTimes(text, ['REVISED'], 1)
    // The first result and the reminder, which holds the task's name, were read before the exit.
    assertTimes(text, ['RESULT', 'Plan the release'], 0)
  })

  for (const file of globSync('*/*/parent.jsonl', { cwd: FIXTURES })) {
    const fixture = dirname(file)
    test(`${fixture}: it continues with the plugin removed, also after this version opened it`, async (t) => {
      const opened = await end(await open(t, await store(fixture)), 'exit')
      for (const stored of [await store(fixture), opened]) {
        const { prompt } = await open(t, stored, { plugin: false })
        const requests = await prompt('carry on')
        const request = requests.at(-1)
        assert.equal(request.messages[0].text, '@parent')
        assert.ok(request.news.includes('carry on'))
        assert.ok(!request.tools.some(({ name }) => name === 'subagent_parent_message'))
        assertTimes(requests.map(({ text }) => text).join('\n'), SPENT[fixture.replace(sep, '/')] ?? [], 0)
      }
    })
  }
})
