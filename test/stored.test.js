// Sessions that the released version wrote, opened by this one. test/fixtures/README.md says how they were made.
import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { cp, mkdtemp, readdir, readFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import * as c from '../harness/calls.js'
import { count, transcript } from '../harness/model.js'
import { bodies, onEveryLine } from '../harness/runtime.js'

const FIXTURES = join(import.meta.dirname, 'fixtures')
const PLANNER = {
  name: 'planner',
  description: 'Plans.',
  instructions: 'You are @child',
  tools: { allow: ['todo_write'] },
}
const SCRIPT = { parent: 'ok', child: 'REVISED' }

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

onEveryLine((start) => {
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

  /** One request reads the reports and the prompt, and no later one reads them again, even after a restart. */
  async function assertReadOnce(t, scene, reports) {
    const requests = await scene.prompt('carry on')
    assert.equal(requests.length, 1)
    assert.deepEqual(bodies(requests[0].news), reports)
    assert.equal(requests[0].news.at(-1), 'carry on')
    const later = await open(t, await end(scene, 'exit'))
    assertAsleep(later)
    const [last] = await later.prompt('and again')
    assert.deepEqual(last.news, ['and again'])
    assert.equal(count(transcript(last), '[Subagent message'), reports.length)
  }

  for (const [fixture, what, reports] of [
    ['exit', 'reports unread at an exit are read once', ['one', 'two', 'three']],
    ['crash', 'reports unread at a crash are read once', ['one', 'two', 'three']],
    ['removed', 'a report that the user removed stays removed', ['one', 'three']],
    ['question', 'a report saved beside an open question is read once', ['one']],
  ]) {
    for (const how of [undefined, 'exit', 'crash']) {
      test(how ? `${what}, after another ${how} too` : what, async (t) => {
        let scene = await open(t, await store(fixture))
        assertAsleep(scene)
        if (how) scene = await open(t, await end(scene, how))
        assertAsleep(scene)
        await assertReadOnce(t, scene, reports)
      })
    }
  }

  test('a question that a crash cut off is not open', async (t) => {
    const { runtime, parent, prompt } = await open(t, await store('question'))
    const [id] = /q-\w{8}/.exec(await readFile(join(FIXTURES, 'question', 'parent.jsonl'), 'utf8'))
    const [request] = await prompt('carry on')
    assert.ok(!transcript(request).includes('[Subagent question'))
    assert.ok(!JSON.stringify(await runtime.call(parent, c.check())).includes(id))
    assert.match(await runtime.call(parent, c.answer(id, 'net')), /^Error: /)
  })

  test('the note of a side answer, already read, is not read again', async (t) => {
    const scene = await open(t, await store('answered'))
    assertAsleep(scene)
    const [request] = await scene.prompt('carry on')
    assert.deepEqual(request.news, ['carry on'])
    assert.equal(count(transcript(request), 'gross or net?'), 1)
  })

  test('an async task resumes with only the tools that its type allows', async (t) => {
    const { runtime, model, parent, ids } = await open(t, await store('task'), { config: { agents: [PLANNER] } })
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

  test('an async task whose type is gone is not resumed, and the error says why', async (t) => {
    const { runtime, model, parent, ids } = await open(t, await store('task'), { config: { agents: [] } })
    assert.match(await runtime.call(parent, c.send(ids.child, 'revise it')), /^Error: .*"planner"/)
    await runtime.quiet()
    assert.deepEqual(model.requests, [])
  })

  for (const file of globSync('*/parent.jsonl', { cwd: FIXTURES })) {
    const fixture = file.split(/[\\/]/)[0]
    test(`the session "${fixture}" continues with the plugin removed, also after this version opened it`, async (t) => {
      const opened = await end(await open(t, await store(fixture)), 'exit')
      for (const stored of [await store(fixture), opened]) {
        const { prompt } = await open(t, stored, { plugin: false })
        const request = (await prompt('carry on')).at(-1)
        assert.equal(request.messages[0].text, '@parent')
        assert.equal(request.news.at(-1), 'carry on')
        assert.ok(!request.tools.some(({ name }) => name === 'subagent_parent_message'))
      }
    })
  }

  test('an async task resumes with the plugin removed', async (t) => {
    const { runtime, model, parent, ids } = await open(t, await store('task'), { plugin: false })
    // Each line has its own name for the target, and ignores the others.
    const target = { subagent_id: ids.child, agent_id: ids.child, agent: ids.child }
    await runtime.call(parent, c.call('send_message', { ...target, message: 'revise it' }))
    assert.match(transcript(await model.reached('child')), /Plan the release[\s\S]*RESULT[\s\S]*revise it/)
  })
})
