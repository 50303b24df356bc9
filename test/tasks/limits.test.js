// A task stays what it was meant to be: its instructions, its steps, its model and its tools.
import assert from 'node:assert/strict'
import { cp, mkdtemp, readFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { held } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { onOldestAndNewest, tool } from '../../harness/runtime.js'

const FIXTURES = join(import.meta.dirname, '..', 'fixtures')
const INSTRUCTIONS = 'You are @child\nNever touch {{ledger}}.'
const TOOLS = ['apply_patch', 'bash', 'edit', 'grep', 'read', 'str_replace_editor', 'write']

const typed = (type) => ({ agents: [{ name: 'analyst', description: 'Sums.', instructions: INSTRUCTIONS, ...type }] })
const toolsOf = ({ tools }) => tools.map(({ name }) => name).filter((name) => TOOLS.includes(name))
const inMode = (code, call) => (code ? c.inProgram(call) : call)

function addTools({ ctx }, names = TOOLS) {
  for (const name of names) ctx.tools.register(tool(name, async () => 'ran'))
}

/** A step that calls each of these tools, and gets `ran` for those that it may use. */
const tryAll = (code, names) =>
  code
    ? c.program(`const results = []
        for (const name of ${JSON.stringify(names)})
          results.push(await (async () => tools[name]({}))().then(() => 'ran', () => 'denied'))
        return results.join()`)
    : names.map((name) => c.call(name))
const outcomes = ({ results }) => results.map((text) => (text.startsWith('Error') ? 'denied' : text)).join()

onOldestAndNewest((start) => {
  test('under a fixed system text, the instructions and the catalog outlast compaction too', async (t) => {
    const long = c.times(12, () => ({ text: 'figures '.repeat(2000), calls: [c.realWork] }))
    const script = { parent: [c.task('analyst', 'Sum it'), ...long, 'ok'], child: [...long, 'done'] }
    const runtime = await start(t, script, { window: 40_000, config: typed() })
    runtime.ctx.systemPrompt.section({ name: 'fixed', order: 0, text: 'You are helpful.', complete: true })
    runtime.ctx.systemPrompt.suppressRuntimeContext()
    await runtime.run()
    for (const [role, text] of Object.entries({ child: INSTRUCTIONS, parent: 'analyst: Sums.' })) {
      const transcripts = runtime.model.of(role).map(transcript)
      assert.match(transcripts.at(-1), /Earlier work was summarised/)
      assert.ok(
        transcripts.every((read) => read.includes(text)),
        role,
      )
    }
  })

  test('a task that may not ask has no tool to ask with', async (t) => {
    const { model } = await delegate(t, { canAskQuestions: false })
    assert.deepEqual(
      model.of('child')[0].tools.filter(({ name }) => /ask_/.test(name)),
      [],
    )
  })

  test('a task that is sent a message in its last step is told that it has no tools left', async (t) => {
    const last = held('RESULT')
    const script = { parent: [c.task('analyst', 'Sum it', 'async'), 'ok'], child: [c.realWork, last, 'done'] }
    const runtime = await start(t, script, { config: typed({ maxSteps: 2 }) })
    const parent = await runtime.root('@parent')
    await runtime.call(parent, c.send((await runtime.model.reached('child', 2)).sessionId, 'also fix B'))
    last.open()
    assert.match((await runtime.model.reached('child', 3)).text, /also fix B.*no tools left/s)
  })

  /** Runs one task to its end. */
  async function delegate(t, type, { child = 'done', mode = 'async', call, before, ...options } = {}) {
    const parentSteps = [inMode(options.code, call ?? c.task('analyst', 'Sum it', mode)), 'ok']
    const runtime = await start(t, { parent: parentSteps, child }, { ...options, config: typed(type) })
    addTools(runtime)
    const parent = await runtime.root()
    before?.(parent)
    runtime.prompt(parent, '@parent')
    await runtime.quiet()
    const { model } = runtime
    async function resume() {
      await runtime.call(parent, inMode(options.code, c.send(model.idOf('child'), 'more')))
      await runtime.quiet()
    }
    return { runtime, model, parent, resume, heard: () => transcript(model.of('parent').at(-1)) }
  }

  for (const mode of ['sync', 'async']) {
    test(`${mode}: the instructions are in every request once, also after compaction`, async (t) => {
      const child = [...c.times(12, () => ({ text: 'figures '.repeat(2000), calls: [c.realWork] })), 'done']
      const { model } = await delegate(t, {}, { child, mode, window: 40_000 })
      const requests = model.of('child')
      assert.match(transcript(requests.at(-1)), /Earlier work was summarised/)
      assert.deepEqual(
        requests.map((request) => [count(request.system, INSTRUCTIONS), count(transcript(request), INSTRUCTIONS)]),
        c.times(13, () => [1, 0]),
      )
      assert.match(requests[0].system, /last message/)
      assert.ok(!model.of('parent').at(-1).system.includes(INSTRUCTIONS))
    })

    for (const code of [false, true]) {
      const where = code ? `${mode}, in code mode` : mode
      test(`${where}: after maxSteps a task gets one last step, without tools, and its status says so`, async (t) => {
        const child = ({ tools }) => (tools.length > 0 ? inMode(code, c.realWork) : 'CONCLUSION')
        const call = c.task('analyst', 'Sum it', mode)
        const { runtime, model, parent } = await delegate(t, { maxSteps: 3 }, { child, call, code })
        assert.deepEqual(
          model.of('child').map(({ tools }) => tools.length > 0),
          [true, true, true, false],
        )
        assert.match(model.of('child')[3].text, /conclusion/)
        const check = c.check({ agent_id: model.idOf('child') })
        const status = JSON.stringify(await runtime.call(parent, code ? c.program(`return ${c.inCode(check)}`) : check))
        assert.match(status, /completed.*limit of 3 steps/)
      })
    }

    test(`${mode}: the parent reads the limit with the conclusion`, async (t) => {
      const { heard } = await delegate(t, { maxSteps: 1 }, { child: [c.realWork, 'CONCLUSION'], mode })
      assert.match(heard(), /limit of 1 step/)
      assert.equal(count(heard(), 'CONCLUSION'), 1)
    })

    test(`${mode}: a task that goes on calling in its last step is ended`, async (t) => {
      const { model, heard } = await delegate(t, { maxSteps: 2 }, { child: c.realWork, mode })
      assert.equal(model.of('child').length, 3)
      assert.match(heard(), /limit of 2 steps/)
      assert.doesNotMatch(heard(), /a hook/)
    })

    test(`${mode}: a task that ends in its last allowed step is told of no limit`, async (t) => {
      const { model, heard } = await delegate(t, { maxSteps: 2 }, { child: [c.realWork, 'CONCLUSION'], mode })
      assert.equal(model.of('child').length, 2)
      assert.match(heard(), /CONCLUSION/)
      assert.doesNotMatch(heard(), /limit of/)
    })

    test(`${mode}: with a prompt, the description is only the label`, async (t) => {
      const order = { subagent_type: 'analyst', description: 'Sum March', prompt: 'Add up every row.', mode }
      const { runtime, model, parent } = await delegate(t, {}, { call: c.call('subagent_task', order) })
      const brief = transcript(model.of('child')[0])
      assert.deepEqual([count(brief, 'Add up every row.'), count(brief, 'Sum March')], [1, 0])
      const { events } = await runtime.ctx.sessionPersistence.inspect(model.idOf('child'))
      assert.match(events.find(({ type }) => type === 'subagent/descriptor').data.label, /analyst.*Sum March/)
      assert.match((await runtime.command(parent, '/subagents')).text, /analyst: Sum March/)
    })

    for (const [type, expected] of [
      [{}, ['scripted-small', 'high']],
      [{ model: 'inherit' }, ['scripted-small', 'high']],
      [{ effort: 'low' }, ['scripted-small', 'low']],
      [{ model: 'scripted', effort: 'low' }, ['scripted', 'low']],
    ]) {
      test(`${mode}: under a parent that has switched, ${JSON.stringify(type)} runs on ${expected}`, async (t) => {
        const switched = { model: 'scripted-small', reasoningEffort: 'high' }
        const before = ({ ctx, id }) =>
          ctx.on('agent/request', async ({ agent }, next) => ({ ...(await next()), ...(agent.id === id && switched) }))
        const { model, resume } = await delegate(t, type, { child: [c.realWork, 'done'], mode, before })
        if (mode === 'async') await resume()
        assert.deepEqual(
          model.of('child').map(({ model, effort }) => [model, effort]),
          c.times(mode === 'async' ? 3 : 2, () => expected),
        )
      })
    }
  }

  test('a resumed task has its steps anew', async (t) => {
    const child = ({ tools }) => (tools.length > 0 ? c.realWork : 'so far')
    const { model, resume } = await delegate(t, { maxSteps: 2 }, { child })
    await resume()
    assert.deepEqual(
      model.of('child').map(({ tools }) => tools.length > 0),
      [true, true, false, true, true, false],
    )
  })

  for (const [type, expected] of [
    [{ tools: 'Read, Grep' }, ['grep', 'read']],
    [{ tools: { deny: ['bash', 'pwsh'] } }, TOOLS.filter((name) => name !== 'bash')],
    // There is no sandbox here, so the shell goes too.
    [{ readOnly: true }, ['grep', 'read']],
  ]) {
    test(`${JSON.stringify(type)} in the config leaves [${expected}]`, async (t) => {
      const { model } = await delegate(t, type)
      assert.deepEqual(toolsOf(model.of('child')[0]).sort(), expected)
    })
  }

  for (const [type, cause] of [
    [{ effort: 'enormous' }, /enormous/],
    [{ model: 'sonnet' }, /sonnet/],
    [{ tools: { deny: ['wirte'] } }, /wirte/],
  ]) {
    test(`${JSON.stringify(type)} in the config refuses the task, by name`, async (t) => {
      const { model } = await delegate(t, type)
      assert.match(model.of('parent')[1].results[0], /^Error: /)
      assert.match(model.of('parent')[1].results[0], cause)
      assert.deepEqual(model.of('child'), [])
    })
  }

  for (const code of [false, true]) {
    const where = code ? ', in code mode' : ''
    const child = ['done', tryAll(code, ['read', 'write']), 'done']
    for (const [was, is] of [
      [{ tools: ['read'] }, { tools: ['read', 'write'] }],
      [{ tools: ['read'] }, {}],
      [{ tools: { deny: ['write'] } }, {}],
      [{ readOnly: true }, {}],
      [{}, { tools: ['read'] }],
    ]) {
      test(`a task of ${JSON.stringify(was)} that resumes under ${JSON.stringify(is)} cannot write${where}`, async (t) => {
        const { runtime, model, resume } = await delegate(t, was, { child, code })
        await runtime.reload(typed(is))
        await resume()
        assert.equal(outcomes(model.of('child')[2]), 'ran,denied')
      })
    }

    test(`after a crash a task resumes with the instructions and tools that it began with${where}`, async (t) => {
      const { runtime, model, parent } = await delegate(t, { tools: ['read'] }, { child, code })
      await runtime.ctx.sessions.flush(parent.session)
      const again = await runtime.afterCrash(t, { config: typed({ instructions: 'Rewritten.' }) })
      addTools(again)
      await again.call(await again.resume(parent.id), inMode(code, c.send(model.idOf('child'), 'more')))
      const request = await model.reached('child', 3)
      assert.equal(outcomes(request), 'ran,denied')
      assert.deepEqual([count(request.system, INSTRUCTIONS), count(request.system, 'Rewritten.')], [1, 0])
      await again.quiet()
    })
  }

  for (const [fixture, code] of [
    ['1/task', false],
    ['2/task', false],
    ['2/task-code', true],
    ['3/task', false],
  ]) {
    test(`${fixture}: it resumes with its instructions, and gains nothing from a wider type`, async (t) => {
      const directory = await mkdtemp(join(tmpdir(), 'dsh-channel-'))
      const ids = {}
      for (const role of ['parent', 'child']) {
        const file = join(FIXTURES, fixture, `${role}.jsonl`)
        ids[role] = JSON.parse((await readFile(file, 'utf8')).split('\n')[0]).id
        await cp(file, join(directory, '--workspace--', ids[role], 'session.jsonl'))
      }
      const probe = tryAll(code, ['compute', 'write'])
      const config = typed({ name: 'planner', instructions: 'Rewritten.' })
      const runtime = await start(
        t,
        { parent: 'ok', child: [probe, 'done', probe, 'done'] },
        { directory, code, config },
      )
      addTools(runtime)
      const parent = await runtime.resume(ids.parent)
      for (const requests of [2, 4]) {
        await runtime.call(parent, inMode(code, c.send(ids.child, 'revise it')))
        const request = await runtime.model.reached('child', requests)
        assert.equal(outcomes(request), 'denied,denied')
        assert.match(request.system, /You are @child/)
        assert.match(request.system + JSON.stringify(request.tools), /todo_write/)
        await runtime.quiet()
      }
    })
  }
})
