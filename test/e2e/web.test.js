// The real web profile: crashes, restarts and the Stop button.
import assert from 'node:assert/strict'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import * as c from '../../harness/calls.js'
import { Dsh, SLOW } from '../../harness/dsh.js'
import { held } from '../../harness/family.js'
import { count, Model, transcript } from '../../harness/model.js'
import { bodies } from '../../harness/runtime.js'

const PRINT = { 'test/e2e/print-inbox.js': {} }

let dsh
before(async () => {
  dsh = await Dsh.install(['web'])
}, SLOW)
after(() => dsh.remove())

async function boot(t, model, options) {
  const web = await dsh.web(model, options)
  t.after(() => web.kill('SIGKILL'))
  return web
}

/** A parent in its second turn's model request, with three reports acknowledged and unread. */
async function unreadReports(t, { interruption = held(), then = held(), plugins } = {}) {
  const first = held(c.report('one', 'steer'))
  const model = new Model({
    parent: [c.background('@child'), 'started', interruption, 'ok'],
    child: [first, c.report('two'), c.report('three'), then, held()],
    fork: 'ok',
  })
  const web = await boot(t, model, { plugins })
  const sessionId = await web.open('@parent')
  await model.reached('parent', 2)
  await web.prompt(sessionId, 'second turn')
  await model.reached('parent', 3)
  first.open()
  await model.reached('child', 4)
  return { model, web, sessionId }
}

/** The user's next prompt is read in the very next request, after each report; and no report is read again. */
async function assertReadOnce({ model, web, sessionId }, reports = ['one', 'two', 'three']) {
  assert.equal(model.of('parent').length, 3)
  await web.prompt(sessionId, 'carry on')
  const request = await model.reached('parent', 4)
  assert.deepEqual(bodies(request.news), reports)
  assert.ok(request.news.includes('carry on'))
  await web.prompt(sessionId, 'and again')
  const last = await model.reached('parent', 5)
  assert.ok(last.news.includes('and again'))
  assert.equal(count(transcript(last), '[Subagent message'), reports.length)
}

for (const signal of ['SIGKILL', 'SIGTERM', 'SIGINT']) {
  for (const restarts of [1, 2]) {
    test(`acknowledged reports are read once after ${restarts} x ${signal}`, SLOW, async (t) => {
      const scene = await unreadReports(t)
      for (let restart = 0; restart < restarts; restart++) {
        await scene.web.kill(signal)
        scene.web = await boot(t, scene.model)
        // On every line this loads the agent, as opening the session does, without starting a turn.
        await scene.web.rpc('session.rename', { sessionId: scene.sessionId, title: 'Reopened' })
      }
      await assertReadOnce(scene)
    })
  }
}

test('after Stop, reports and a question wait for the next prompt, and a fork gets none of them', SLOW, async (t) => {
  const then = held([c.report('four', 'steer'), c.ask('which?')])
  const scene = await unreadReports(t, { then, plugins: PRINT })
  const { model, web, sessionId } = scene
  await web.rpc('session.cancel', { sessionId })
  then.open()
  await web.printed(/\[Subagent question q-/)

  const fork = await web.rpc('session.fork', { sessionId })
  await web.prompt(fork.sessionId, '@fork')
  assert.doesNotMatch(transcript(await model.reached('fork')), /\[Subagent/)
  assert.equal(model.of('child').length, 4)
  await web.prompt(sessionId, 'carry on')
  const request = await model.reached('parent', 4)
  assert.deepEqual([bodies(request.news), c.questionsIn(request).length], [['one', 'two', 'three', 'four'], 1])
})

for (const signal of ['SIGKILL', 'SIGINT']) {
  test(`what a side request answered is read once after ${signal}`, SLOW, async (t) => {
    const model = new Model({
      parent: [c.workflow('@child'), 'ok'],
      'parent.side': c.answerAll('keep them'),
      child: [c.ask('delete them?'), held()],
    })
    const web = await boot(t, model)
    const sessionId = await web.open('@parent')
    await model.reached('child', 2)
    await web.kill(signal)
    const again = await boot(t, model)
    for (const text of ['carry on', 'and again']) await again.prompt(sessionId, text)
    assert.equal(count(transcript(await model.reached('parent', 3)), 'delete them?\nAnswer:\n> keep them'), 1)
  })
}

test(
  "editing the profile's patch file reloads the plugin under a workflow and a sync task, and both carry on",
  SLOW,
  async (t) => {
    const file = join(dsh.home, 'profiles', 'web', 'cordis.patch.yml')
    const agents = [{ name: 'analyst', description: 'Analyses.', instructions: '@analyst' }]
    const configure = (config) => writeFile(file, JSON.stringify([{ id: 'subagent-channel', config }]))
    t.after(() => writeFile(file, '[]'))
    await configure({ agents })
    const [asks, ends] = [held(c.ask('which?')), held('CONCLUSION')]
    const model = new Model({
      blocked: [c.workflow('@child'), 'ok'],
      'blocked.side': c.answerAll('net'),
      child: [asks, 'done'],
      waiting: [c.task('analyst', 'Sum it'), 'ok'],
      analyst: ends,
      probe: 'ok',
    })
    const web = await boot(t, model)
    for (const prompt of ['@blocked', '@waiting']) await web.open(prompt)
    await Promise.all([model.reached('child'), model.reached('analyst')])
    // DSH starts watching the file some time after it boots, and announces neither that nor a reload.
    for (let probes = 1, reloaded = false; !reloaded; probes++) {
      if (probes % 20 === 1) await configure({ agents: [{ ...agents[0], description: `Edited ${probes}.` }] })
      await web.open('@probe')
      reloaded = (await model.reached('probe', probes)).text.includes('Edited')
    }
    asks.open()
    ends.open()
    assert.deepEqual((await model.reached('child', 2)).results, ['Your parent answered:\nnet'])
    assert.match((await model.reached('waiting', 2)).results[0], /: completed\nResult:\nCONCLUSION$/)
  },
)

test('acknowledged reports are read once after a failed turn', SLOW, async (t) => {
  const interruption = held({ error: 'outage' })
  const scene = await unreadReports(t, { interruption })
  interruption.open()
  await scene.web.idle(scene.sessionId)
  await assertReadOnce(scene)
})

test('a question does not come back after a crash, though a report saved with it does', SLOW, async (t) => {
  const report = held(c.report('saved'))
  const model = new Model({
    parent: [[c.background('@child'), c.background('@sibling')], held(), 'ok'],
    child: (_, model) => model.reached('parent', 2).then(() => c.ask('which?')),
    sibling: [report, held()],
  })
  const web = await boot(t, model, { plugins: PRINT })
  const sessionId = await web.open('@parent')
  await web.printed(/\[Subagent question q-/)
  report.open()
  await model.reached('sibling', 2)
  await web.kill('SIGKILL')
  await (await boot(t, model)).prompt(sessionId, 'carry on')
  const request = await model.reached('parent', 3)
  assert.deepEqual([bodies(request.news), c.questionsIn(request)], [['saved'], []])
})

test(
  'in the standard preset a task has only the tools its type allows, and never one that delegates',
  SLOW,
  async (t) => {
    const agents = [
      { name: 'reader', description: 'Reads.', instructions: '@reader', tools: { allow: ['read'] } },
      { name: 'worker', description: 'Works.', instructions: '@worker' },
    ]
    const model = new Model({
      parent: [c.task('reader', 'Read'), c.task('worker', 'Work'), 'ok'],
      reader: 'done',
      worker: 'done',
    })
    const web = await boot(t, model, { config: { agents } })
    await web.open('@parent', 'standard')
    await model.reached('parent', 3)
    const toolsOf = (role) => model.of(role)[0].tools.map(({ name }) => name)
    assert.deepEqual(toolsOf('reader').sort(), ['read', 'subagent_ask_parent', 'subagent_parent_message'])
    assert.match(model.of('worker')[0].system, /the write tool[\s\S]*the edit tool/)
    assert.doesNotMatch(
      model.of('reader')[0].system,
      /\b(write|edit|glob|grep|workflow) tool|job_output|create_goal|web_search/,
    )
    for (const tool of ['subagent', 'subagent_fork', 'subagent_task', 'workflow'])
      assert.ok(toolsOf('parent').includes(tool), tool)
    assert.ok(toolsOf('worker').includes('todo_write'))
    assert.deepEqual(
      toolsOf('worker')
        .filter((name) => /^subagent|workflow|ralph|teammate|interrupt/.test(name))
        .sort(),
      ['subagent_ask_parent', 'subagent_parent_message', 'subagent_send_message'],
    )
  },
)

// Last, because it removes the plugin.
test('sessions that used every feature open and continue with the plugin removed', SLOW, async (t) => {
  const agents = [
    {
      name: 'analyst',
      description: 'Analyses.',
      instructions: '@child',
      tools: { allow: ['subagent_parent_message'] },
    },
  ]
  const toChild = (_, model) => {
    // Each line has its own name for the target, and ignores the others.
    const id = model.idOf('async')
    return c.call('send_message', { subagent_id: id, agent_id: id, agent: id, message: 'more' })
  }
  const model = new Model({
    parent: [
      c.task('analyst', 'sync'),
      c.answerAll('net'),
      c.workflow('@child'),
      c.task('analyst', '@async', 'async'),
      c.check({ wait_seconds: 60 }),
      (_, model) => c.send(model.idOf('async'), 'down'),
      c.check({ wait_seconds: 60 }),
      'all used',
      toChild,
      'ok',
    ],
    'parent.side': c.answerAll('net'),
    child: [c.report('up'), c.ask('which?'), 'done'],
    async: [5, 7, 9].map((step) => (_, model) => model.reached('parent', step).then(() => 'done')),
  })
  const web = await boot(t, model, { config: { agents } })
  const sessionId = await web.open('@parent')
  await model.reached('parent', 8)
  await web.idle(sessionId)
  await web.kill('SIGTERM')

  await dsh.command('plugin', '--profile', 'web', 'remove', 'dsh-subagent-channel')
  await (await boot(t, model)).prompt(sessionId, 'carry on')
  const [parent, child] = await Promise.all([model.reached('parent', 9), model.reached('async', 3)])
  assert.ok(!parent.tools.some(({ name }) => name === 'subagent_parent_message'))
  for (const header of ['message', 'question', 'note']) assert.ok(transcript(parent).includes(`[Subagent ${header}`))
  assert.match(transcript(child), /---\ndown[\s\S]*more/)
  assert.deepEqual(model.errors, [])
})
