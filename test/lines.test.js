// That the overlays behave as DSH's source says, that the launcher fits each release, and the plugin where lines differ.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import * as c from '../harness/calls.js'
import { Dsh, lineOf, PROJECT } from '../harness/dsh.js'
import { family, held, pose } from '../harness/family.js'
import { Model, transcript } from '../harness/model.js'
import { bodies, onEveryLine, Runtime, tool, waiting } from '../harness/runtime.js'
import { ownEvents } from '../src/host/sessions.ts'

const on = (line) => (t, script, options) => Runtime.start(t, script, { ...options, line })
/** DSH's own control tools. Each line has its own name for the target, and ignores the others. */
const control = (name, target, more) => c.call(name, { agent_id: target, agent: target, ...more })

const untilStopped = ({ signal }) => signal.aborted || once(signal, 'abort')

describe('the overlays, without the plugin', () => {
  const bare = { plugin: false }

  for (const line of ['0.2.0', '0.2.1', '0.2.2', '0.2.3']) {
    test(`${line}: send_message steers, after a line of its own`, async (t) => {
      const { parent, child, as } = await family(on(line), t, bare)
      await as(parent, control('send_message', child.id, { message: 'turn left' }))
      assert.deepEqual(child.inbox.nextTurn, [])
      assert.deepEqual(
        child.inbox.nextStep[0].content.map(({ text }) => text),
        [`Agent ${line >= '0.2.2' ? 'lead' : parent.id} sent a message: `, 'turn left'],
      )
    })

    test(`${line}: a stopped child stays loaded until its inbox is empty`, async (t) => {
      const { runtime, ctx, child } = await family(on(line), t, bare)
      runtime.prompt(child, 'later')
      await runtime.stop(child)
      await runtime.until(() => child.status === 'idle')
      assert.equal(ctx.agents.get(child.id), child)
      child.inbox.clear()
      await runtime.until(() => !ctx.agents.get(child.id))
    })
  }

  for (const line of ['0.2.1', '0.2.2', '0.2.3']) {
    test(`${line}: a workflow child can be messaged, and its result goes to the workflow alone`, async (t) => {
      const first = held(c.work())
      const runtime = await on(line)(t, { parent: [c.workflow('@child'), c.echo], child: [first, 'RESULT'] }, bare)
      const parent = await runtime.root('@parent')
      const child = await runtime.agent('child')
      await runtime.call(parent, control('send_message', child.id, { message: 'turn left' }))
      first.open()
      await runtime.quiet()
      assert.match(runtime.model.of('child')[1].text, /turn left/)
      const [, last, ...more] = runtime.model.of('parent')
      assert.deepEqual([last.news.length, more], [1, []])
      assert.match(last.results[0], /RESULT/)
    })

    test(`${line}: interrupt_agent stops a workflow child`, async (t) => {
      const runtime = await on(line)(t, { parent: [c.workflow('@child'), c.echo], child: held() }, bare)
      const parent = await runtime.root('@parent')
      await runtime.call(parent, control('interrupt_agent', (await runtime.agent('child')).id))
      assert.match((await runtime.model.reached('parent', 2)).results[0], /null/)
    })

    test(`${line}: a finished parent is ${line === '0.2.1' ? 'kept' : 'unloaded'} while its child runs`, async (t) => {
      const script = { parent: [c.background('@middle'), 'ok'], middle: [c.background('@child'), 'ok'], child: held() }
      const runtime = await on(line)(t, script, bare)
      await runtime.root('@parent')
      const [middle] = await Promise.all([runtime.agent('middle', 2), runtime.agent('child')])
      await middle.whenIdle()
      if (line >= '0.2.2') await runtime.model.reached('parent', 3)
      assert.equal(runtime.ctx.agents.get(middle.id), line === '0.2.1' ? middle : undefined)
    })
  }

  test("0.2.3: a child's first task is a message from its parent", async (t) => {
    const { parent, child } = await family(on('0.2.3'), t, bare)
    const { data } = child.session.events.find(({ type }) => type === 'user/message')
    assert.deepEqual(data.source, { kind: 'agent-message', form: 'relay', senderSessionId: parent.id })
    assert.equal(data.content[0].text, 'Agent lead sent a message: ')
  })

  test("0.2.2: a child has a name, and its first task is still the user's", async (t) => {
    const { parent, child, as } = await family(on('0.2.2'), t, bare)
    assert.equal(child.session.events.find(({ type }) => type === 'user/message').data.source.kind, 'user')
    assert.ok((await as(parent, control('send_message', 'agent-1', { message: 'hi' }))).messageId)
  })

  test('0.2.3: a plugin that reads ctx.root does not load', async (t) => {
    await assert.rejects(on('0.2.3')(t, {}, { module: { apply: (ctx) => void ctx.root } }), /"root"/)
  })

  test('0.2.3: a prompt whose step never began returns to the queue, after a Stop and after a crash', async (t) => {
    const runtime = await on('0.2.3')(t, { parent: 'ok' }, bare)
    runtime.ctx.on('agent/pre-step', untilStopped)
    const [stopped, crashed] = [await runtime.root('@parent'), await runtime.root('@parent')]
    await runtime.until(() => true)
    await runtime.stop(stopped)
    assert.deepEqual(waiting(stopped), ['@parent'])
    await runtime.ctx.sessions.flush(crashed.session)
    assert.deepEqual(waiting(await (await runtime.afterCrash(t)).resume(crashed.id)), ['@parent'])
  })

  test('0.2.3: wait_agent ends on next-step input, and not on a queued prompt', async (t) => {
    const { runtime, parent, child, as } = await family(on('0.2.3'), t, { ...bare, steps: [held()] })
    t.mock.timers.enable({ apis: ['setTimeout'] })
    const wait = async (act) => {
      const result = as(parent, c.call('wait_agent'))
      await runtime.until(() => true)
      await act()
      t.mock.timers.tick(30_000)
      return result
    }
    assert.deepEqual(await wait(() => runtime.prompt(parent, 'later')), { timedOut: true })
    assert.deepEqual(await wait(() => as(child, control('send_message', 'lead', { message: 'hi' }))), {
      timedOut: false,
    })
  })

  test('0.2.3: the notice leaves out the result of a child whose last call was a message to its parent', async (t) => {
    const send = control('send_message', 'lead', { message: 'hi' })
    for (const [steps, shown] of [
      [[send], false],
      [[send, c.work()], true],
    ]) {
      const runtime = await on('0.2.3')(
        t,
        { parent: [c.background('@child'), 'ok'], child: [...steps, 'RESULT'] },
        bare,
      )
      await runtime.run()
      assert.equal(transcript(runtime.model.of('parent').at(-1)).includes('RESULT'), shown)
    }
  })
})

describe('the launcher', () => {
  test('takes each release for its line', () => {
    const releases = {
      0.1: ['0.1.0-rc.8', '0.1.7-rc.2'],
      '0.2.0': ['0.2.0-rc.2', '0.2.0', '0.2.1-alpha.1'],
      '0.2.1': ['0.2.1-alpha.2', '0.2.1-alpha.10', '0.2.1-rc.4', '0.2.1', '0.2.2-alpha.3', '0.2.2-rc.1'],
      '0.2.2': ['0.2.2-rc.2', '0.2.2-rc.5', '0.2.2-rc.10', '0.2.2', '0.2.3-alpha.2', '0.2.10'],
    }
    for (const [name, versions] of Object.entries(releases))
      for (const version of versions) assert.equal(lineOf(`${version}\n`).name, name, version)
  })

  for (const profile of ['headless', 'web']) {
    test(`lets a workflow run 32 children at once in the ${profile} profile`, { timeout: 120_000 }, async (t) => {
      const dsh = await Dsh.install([profile])
      let web
      t.after(async () => {
        await web?.kill('SIGKILL')
        await dsh.remove()
      })
      // No child ends until all have started.
      const model = new Model({
        parent: [c.workflow(...c.times(32, (n) => `@child:${n}`)), 'done'],
        child: ({ tag }, model) => model.reached('child', 32).then(() => `RESULT-${tag}`),
      })
      if (profile === 'headless') await dsh.headless(model, '@parent')
      else {
        web = await dsh.web(model)
        await web.open('@parent')
      }
      const [result] = (await model.reached('parent', 2)).results
      assert.equal(new Set(result.match(/RESULT-\d+/g)).size, 32)
    })
  }
})

describe('the plugin', () => {
  /** The overlays cannot take these away, because the 0.1 runtime under them needs them. */
  test("reads a log's `events` in one place, and never an inbox's `hasPending`", () => {
    const using = (pattern) =>
      globSync('src/**/*.ts', { cwd: PROJECT }).filter((file) =>
        pattern.test(readFileSync(join(PROJECT, file), 'utf8')),
      )
    assert.deepEqual(using(/session\.events\b/), [join('src', 'host', 'sessions.ts')])
    assert.deepEqual(using(/\.hasPending\b/), [])
  })

  test('reads a log that has no `events`', () => {
    const log = ['inherited', 'own']
    assert.deepEqual(ownEvents({ inheritedEventCount: 1, snapshotEvents: (from) => log.slice(from) }), ['own'])
  })

  onEveryLine((start, line) => {
    const agents = [{ name: 'analyst', description: 'Analyses.', instructions: '@child', model: 'small' }]

    /** A runtime whose provider has the model `small` too. */
    async function withModels(t) {
      const runtime = await start(t, { parent: held(), child: held() }, { config: { agents } })
      const { adapter } = runtime.ctx.llm.adapters.get('scripted')
      adapter.listModels = async (provider) => ['scripted', 'small'].map((id) => ({ provider, id, name: id }))
      return { runtime, parent: await runtime.root('@parent') }
    }

    for (const mode of ['sync', 'async']) {
      test(`starts a task on its type's model (${mode})`, async (t) => {
        const { runtime, parent } = await withModels(t)
        void runtime.call(parent, c.task('analyst', 'Sum', mode))
        assert.equal((await runtime.agent('child')).session.requestHeader().config.model, 'small')
      })
    }

    const waits = line > '0.2.0'
    test(`${waits ? 'does not remind' : 'reminds'} a headless root that its background child runs`, async (t) => {
      const { model, idle } = await family(start, t, { headless: true })
      await idle()
      assert.equal(model.of('parent').length, waits ? 2 : 3)
    })

    if (line === '0.1') return

    const settings = {
      current: (routes) => ({ current: () => ({ enabled: routes !== undefined, allowedModels: routes ?? [] }) }),
      allowedRoutes: (routes) => ({ allowedRoutes: () => routes }),
    }
    for (const form of [line === '0.2.3' ? 'allowedRoutes' : 'current']) {
      test(`keeps a task to the user's list of models, read through ${form}`, async (t) => {
        const { runtime, parent } = await withModels(t)
        const service = {}
        runtime.ctx.provide('subagentModelSelection', service)
        const under = (routes) => {
          Object.assign(service, settings[form](routes))
          return runtime.call(parent, c.task('analyst', 'Sum', 'async'))
        }
        assert.match(await under([{ provider: 'scripted', model: 'other' }]), /do not allow .*"scripted\/small"/)
        assert.equal((await under([{ provider: 'scripted', model: 'small' }])).status, 'running')
        assert.equal((await under(undefined)).status, 'running')
        await runtime.model.reached('child', 2)
      })
    }
  })

  describe('on 0.2.3', () => {
    const start = on('0.2.3')

    test('an answered question is not read again after a Stop', async (t) => {
      const scene = await family(start, t, { steps: [held(), 'ok'] })
      const { runtime, model, parent, child, as, idle } = scene
      const { id } = await pose(scene, child)
      await as(parent, c.answer(id, 'net'))
      await runtime.stop(parent)
      assert.deepEqual(waiting(parent), [])
      runtime.prompt(parent, 'go on')
      await idle()
      assert.deepEqual(model.of('parent')[2].news.slice(-2), [model.of('parent')[1].news.at(-1), 'go on'])
    })

    test('a steer that wakes an idle parent is read once after a Stop before its step', async (t) => {
      const { runtime, ctx, model, parent, child, as, idle } = await family(start, t)
      await idle()
      const off = ctx.on('agent/pre-step', untilStopped)
      await as(child, c.report('urgent', 'steer'))
      await runtime.stop(parent)
      off()
      assert.deepEqual(waiting(parent), [])
      runtime.prompt(parent, 'go on')
      await idle()
      assert.deepEqual(bodies(model.readBy('parent')), ['urgent'])
    })

    test("DSH's chat finds no claim of ours: a steer stays a steer, and a report is no turn's trigger", async (t) => {
      const { parent, child, as, idle, model } = await family(start, t)
      await idle()
      const from = parent.session.seq
      await as(child, c.report('wake up'))
      await idle()
      assert.deepEqual(bodies(model.readBy('parent')), ['wake up'])
      const events = parent.session.events.slice(from)
      const { id } = events.find(({ type }) => type === 'user/message').data
      const [written, removed, ...others] = events.filter(({ type }) => type === 'agent/inbox/spliced')
      assert.deepEqual([written.data.inserted[0].id, removed.data.outcome], [id, 'canceled'])
      assert.ok(!JSON.stringify(others).includes(id))
    })

    test("a task runs on its parent's model, not on DSH's default for subagents", async (t) => {
      const agents = [{ name: 'analyst', description: 'Analyses.', instructions: '@child' }]
      const subagentModel = { provider: 'scripted', model: 'scripted-small' }
      const script = { parent: [c.task('analyst', 'Sum'), 'ok'], child: 'done' }
      const runtime = await start(t, script, { subagentModel, config: { agents } })
      await runtime.run()
      assert.equal(runtime.model.of('child')[0].model, 'scripted')
    })

    test('a task that is denied edit or write has no apply_patch either', async (t) => {
      const agents = [{ name: 'reader', description: 'Reads.', instructions: '@child', tools: { deny: ['edit'] } }]
      const runtime = await start(
        t,
        { parent: [c.task('reader', 'Read'), 'ok'], child: 'done' },
        { config: { agents } },
      )
      for (const name of ['edit', 'apply_patch']) runtime.ctx.tools.register(tool(name, async () => 'written'))
      await runtime.run()
      const patches = (role) => runtime.model.of(role)[0].tools.some(({ name }) => name === 'apply_patch')
      assert.deepEqual([patches('parent'), patches('child')], [true, false])
    })

    test('sees a child end, and keeps the name that DSH no longer gives', async (t) => {
      const { parent, child, as, finish } = await family(start, t, { steps: [held()] })
      await as(child, c.report('hello'))
      await finish(child)
      const [{ name, status }] = (await as(parent, c.check())).children
      assert.deepEqual({ name, status }, { name: 'agent-1: child', status: 'completed' })
    })

    test('delivers a report from a child whose root was unloaded, which DSH will not name', async (t) => {
      const { runtime, model, parent, child, as, idle } = await family(start, t)
      await idle()
      await runtime.unloadAgent(parent)
      await as(child, c.report('wake up'))
      assert.deepEqual(bodies((await model.reached('parent', 3)).news), ['wake up'])
    })

    test('ends wait_agent for a steer and for a question, and not for a followup', async (t) => {
      t.mock.timers.enable({ apis: ['setTimeout'] })
      for (const [call, timedOut] of [
        [c.report('later'), true],
        [c.report('now', 'steer'), false],
        [c.ask('which?'), false],
      ]) {
        const { runtime, model, child, as } = await family(start, t, { steps: [c.call('wait_agent'), held()] })
        const logged = (type, text) => () =>
          runtime.ctx.agents
            .get(model.idOf('parent'))
            .session.events.some((event) => event.type === type && JSON.stringify(event).includes(text))
        await runtime.until(logged('tool/call', 'wait_agent'))
        await runtime.ctx.sessions.flush(runtime.ctx.agents.get(model.idOf('parent')).session)
        await runtime.until(() => true)
        void as(child, call)
        await runtime.until(logged('agent/inbox/spliced', '[Subagent'))
        t.mock.timers.tick(30_000)
        assert.deepEqual((await model.reached('parent', 3)).results, [JSON.stringify({ timedOut })])
      }
    })

    test('resumes a finished parent where DSH has no names yet, as 0.2.2-alpha.3 has none', async (t) => {
      const script = { parent: [c.background('@middle'), 'ok'], middle: [c.background('@child'), 'ok'], child: held() }
      const runtime = await start(t, script, { unnamed: true })
      await runtime.root('@parent')
      const child = await runtime.agent('child')
      await runtime.model.reached('parent', 3)
      assert.equal((await runtime.call(child, c.report('news'))).delivered, true)
      assert.deepEqual(bodies((await runtime.model.reached('middle', 3)).news), ['news'])
    })
  })
})
