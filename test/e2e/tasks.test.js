// Tasks under the real web profile: its sandbox, plan mode, model picker, presets and workspaces.
import assert from 'node:assert/strict'
import { mkdir, mkdtemp, readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { after, afterEach, before, test } from 'node:test'
import * as c from '../../harness/calls.js'
import { Dsh, run, SLOW } from '../../harness/dsh.js'
import { Model, transcript } from '../../harness/model.js'

/** Each test adds roles of its own. */
const script = {}
const model = new Model(script)

const bash = (command) => c.call('bash', { command, description: 'Run it' })
const writes = (name) => [bash(`echo x > ${name}-shell`), c.call('write', { file_path: `${name}-tool`, content: 'x' })]
const toolsOf = ({ tools }) => tools.map(({ name }) => name).sort()
const oursIn = (request) => toolsOf(request).filter((name) => /^subagent_(?!fork)/.test(name))
const filesIn = async (path) => (await readdir(path)).filter((name) => !name.startsWith('.')).sort()
const agent = (name, keys = '') => ({
  [`.claude/agents/${name}.md`]: `---\ndescription: The ${name} type.\n${keys}\n---\nDo as you are asked.\n`,
})

let dsh
let web
before(async () => {
  dsh = await Dsh.install(['web'])
  web = await dsh.web(model)
}, SLOW)
afterEach(() => assert.deepEqual(model.errors.splice(0), []))
after(() => dsh.remove())

async function project(files = {}) {
  const path = await mkdtemp(join(dsh.workspace, 'project-'))
  await run('git', ['init', '--quiet'], { cwd: path, env: dsh.env })
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true })
    await writeFile(join(path, name), text)
  }
  return path
}

/** The first request of a task that `role` starts. A refusal fails the test at once. */
async function started(role, child) {
  const { results } = await model.reached(role, 2)
  assert.doesNotMatch(results[0], /^Error/)
  return model.reached(child)
}

test('with no config the explorer runs git diff and cannot write, and its parent still can', SLOW, async () => {
  const path = await project({ notes: 'before\n' })
  await run('git', ['add', 'notes'], { cwd: path, env: dsh.env })
  await writeFile(join(path, 'notes'), 'after\n')
  script.curious = [c.task('explorer', '@explorer'), writes('parent'), 'ok']
  script.explorer = [bash('git diff'), writes('child'), 'CONCLUSION']
  await web.open('@curious', 'standard', path)
  assert.deepEqual(toolsOf(await started('curious', 'explorer')), [
    ...['bash', 'glob', 'grep', 'read'],
    ...['subagent_ask_parent', 'subagent_parent_message'],
  ])
  const heard = transcript(await model.reached('curious', 3))
  assert.match(model.of('explorer')[1].results[0], /-before\n\+after/)
  assert.deepEqual(await filesIn(path), ['notes', 'parent-shell', 'parent-tool'])
  assert.deepEqual([heard.includes('CONCLUSION'), heard.includes('+after')], [true, false])
})

test('a file in .claude/agents is a type, with the tools that it names', SLOW, async () => {
  const path = await project(agent('code-reviewer', 'tools: Read, Write, MultiEdit, Bash, Glob, Grep\nmodel: opus'))
  Object.assign(script, { author: [c.task('code-reviewer', '@reviewer'), 'ok'], reviewer: 'done' })
  await web.open('@author', 'standard', path)
  assert.deepEqual(
    toolsOf(await started('author', 'reviewer')).filter((name) => !name.startsWith('subagent_')),
    ['bash', 'edit', 'glob', 'grep', 'read', 'write'],
  )
})

for (const [kind, parent, child, call] of [
  ['task', 'boss', 'worker', c.task('worker', '@worker', 'async')],
  ["child of DSH's own", 'chief', 'native', c.background('@native')],
]) {
  test(`after /permission read-only, a finished ${kind} that is resumed cannot write`, SLOW, async () => {
    const path = await project(agent('worker'))
    script[parent] = [call, ({ news }) => (news.includes('resume it') ? c.send(model.idOf(child), 'again') : 'ok')]
    script[child] = [writes('first'), 'FINISHED', writes('second'), 'done']
    const id = await web.open(`@${parent}`, 'standard', path)
    await started(parent, child)
    await model.until(() => model.readBy(parent).join().includes('FINISHED'))
    await web.idle(id)
    assert.equal((await web.command(id, '/permission read-only')).kind, 'success')
    await web.prompt(id, 'resume it')
    await model.reached(child, 4)
    assert.deepEqual(await filesIn(path), ['first-shell', 'first-tool'])
  })
}

test('a task that is started under /plan can look, and cannot write', SLOW, async () => {
  const path = await project({ ...agent('worker'), notes: 'THE NOTES' })
  script.planner = [c.task('worker', '@eager'), 'ok']
  script.eager = [[bash('cat notes'), ...writes('plan')], 'done']
  const id = await web.create('standard', path)
  assert.equal((await web.command(id, '/plan')).kind, 'success')
  await web.prompt(id, '@planner')
  await started('planner', 'eager')
  assert.match(model.of('eager')[1].results[0], /THE NOTES/)
  assert.deepEqual(await filesIn(path), ['notes'])
})

for (const [role, command, send] of [
  ['plan', '/plan', c.send],
  ['permission', '/permission read-only', c.dshSend],
]) {
  test(`a task that is resumed after ${command} cannot write`, SLOW, async () => {
    const [path, child] = [await project(agent('worker')), `${role}child`]
    const resume = ({ text }) => (text.includes('RESUME') ? send(model.idOf(child), 'Write now.') : 'ok')
    Object.assign(script, {
      [role]: [c.task('worker', `@${child}`, 'async'), resume],
      [child]: ['first', writes(role), 'done'],
    })
    const id = await web.open(`@${role}`, 'standard', path)
    await model.until(() => model.of(role).some(({ text }) => text.includes('closing message')))
    await web.idle(id)
    assert.equal((await web.command(id, command)).kind, 'success')
    await web.prompt(id, 'RESUME')
    assert.equal((await model.reached(child, 3)).results.length, 2)
    assert.deepEqual(await filesIn(path), [])
  })
}

test('a task runs on the model and effort that the user has switched to', SLOW, async () => {
  script.switcher = ['ok', [c.task('explorer', '@follower'), c.task('explorer', '@follower', 'async')], 'ok']
  script.follower = 'done'
  const sessionId = await web.open('@switcher', 'standard', await project())
  assert.equal((await model.reached('switcher')).model, 'scripted')
  await web.idle(sessionId)
  const choice = { provider: 'scripted', model: 'scripted-small', reasoningEffort: 'high' }
  await web.rpc('session.selectModel', { sessionId, ...choice })
  await web.prompt(sessionId, 'delegate')
  await model.reached('follower', 2)
  for (const request of model.of('follower'))
    assert.deepEqual([request.model, request.effort], ['scripted-small', 'high'])
})

test('two workspaces in one process each see their own types', SLOW, async () => {
  const paths = { north: await project(agent('arctic')), south: await project(agent('tropic')) }
  Object.assign(script, { north: [c.task('tropic', '@stray'), 'ok'], south: [c.task('tropic', '@local'), 'ok'] })
  script.local = 'done'
  const ids = await Promise.all(Object.entries(paths).map(([role, path]) => web.open(`@${role}`, 'standard', path)))
  await started('south', 'local')
  assert.match((await model.reached('north', 2)).results[0], /^Error: .*"tropic"/)
  const seenIn = (text) => [...new Set(text.match(/arctic|tropic/g))]
  for (const [index, [role, type]] of Object.entries({ north: 'arctic', south: 'tropic' }).entries()) {
    assert.deepEqual(seenIn(JSON.stringify({ ...model.of(role)[0], reply: undefined })), [type])
    assert.deepEqual(seenIn((await web.command(ids[index], '/subagents types')).text), [type])
  }
})

test('the minimal preset gets none of our tools, and no catalog', SLOW, async () => {
  script.bare = 'ok'
  await web.open('@bare', 'minimal', await project(agent('worker')))
  const request = await model.reached('bare')
  assert.deepEqual(oursIn(request), [])
  assert.doesNotMatch(request.system + transcript(request), /subagent|explorer/i)
})

test('with agents in the config', SLOW, async (t) => {
  const instructions = 'Never touch {{ledger}}.'
  const agents = [{ name: 'clerk', description: 'Keeps books.', instructions, tools: { deny: ['bash', 'pwsh'] } }]
  await web.kill('SIGKILL')
  web = await dsh.web(model, { config: { agents } })

  await t.test('deny: [bash, pwsh] runs with no shell', async () => {
    Object.assign(script, { careful: [c.task('clerk', '@shelless'), 'ok'], shelless: 'done' })
    await web.open('@careful', 'standard')
    const tools = toolsOf(await started('careful', 'shelless'))
    assert.deepEqual(
      ['bash', 'pwsh', 'read'].filter((name) => tools.includes(name)),
      ['read'],
    )
  })

  await t.test('a minimal parent learns the types, and its task gets its instructions', async () => {
    Object.assign(script, { spare: [c.task('clerk', '@clerk'), 'ok'], clerk: 'done' })
    await web.open('@spare', 'minimal')
    const request = await started('spare', 'clerk')
    assert.ok(oursIn(model.of('spare')[0]).includes('subagent_task'))
    assert.match(transcript(model.of('spare')[0]), /clerk: Keeps books\./)
    assert.ok((request.system + transcript(request)).includes(instructions))
  })
})
