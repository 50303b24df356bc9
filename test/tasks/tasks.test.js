import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { test } from 'node:test'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import * as c from '../../harness/calls.js'
import { family, held, mockClock } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { lastWords, onEveryLine, written } from '../../harness/runtime.js'

const typed = (type, config) => ({
  config: { ...config, agents: [{ name: 'analyst', description: 'Analyses.', instructions: '@child', ...type }] },
})
const TASK = c.task('analyst', 'Sum it')
const questionsTo = (agent) => c.questionsIn({ text: written(agent).join('\n') }).length
const toolsOf = ({ tools }) => tools.map(({ name }) => name).sort()

onEveryLine((start, line) => {
  for (const mode of ['sync', 'async']) {
    for (const [type, config, expected] of [
      [{ tools: { allow: ['hold'] } }, {}, ['hold', 'subagent_ask_parent', 'subagent_parent_message']],
      [
        { tools: { allow: ['hold', 'job_list'], deny: ['job_list'] }, canAskQuestions: false },
        {},
        ['hold', 'subagent_parent_message'],
      ],
      [
        { tools: { allow: ['subagent_ask_parent'], deny: ['subagent_parent_message'] }, maxQuestions: 3 },
        { maxQuestions: 0 },
        [],
      ],
    ]) {
      test(`${mode}: ${JSON.stringify({ ...type, config })} leaves [${expected}], and other calls fail`, async (t) => {
        const script = { parent: [TASK, 'ok'], child: [[c.work(), c.background('@child')], 'done'] }
        const runtime = await start(t, script, typed({ ...type, preferredMode: mode }, config))
        await runtime.run()
        const [first, second, ...more] = runtime.model.of('child')
        assert.deepEqual(toolsOf(first), expected)
        assert.deepEqual([second.results.map((text) => text.startsWith('Error')), more], [[true, true], []])
      })
    }

    test(`${mode}: a denied tool that does not exist, or a list of none that do, is named, and no child runs`, async (t) => {
      for (const tools of [{ allow: ['raed'] }, { deny: ['raed'] }]) {
        const runtime = await start(t, { parent: [c.task('analyst', 'Sum it', mode), c.echo] }, typed({ tools }))
        assert.match(await runtime.run(), /^Error: The analyst task was not started: (DSH has no|none of its).* "?raed/)
      }
    })
  }

  test('a resumed async child keeps its tools and its budget, and other children keep theirs', async (t) => {
    const runtime = await start(
      t,
      {
        parent: [
          c.task('analyst', 'Sum it', 'async'),
          'ok',
          c.foreground('@plain'),
          (request) => (c.questionsIn(request).length > 0 ? c.answerAll('yes')(request) : 'ok'),
        ],
        child: [(_, model) => model.reached('parent', 2).then(() => 'first run'), c.ask('1?'), c.ask('2?'), 'done'],
        plain: 'done',
      },
      typed({ tools: { deny: ['hold'] }, maxQuestions: 1 }),
    )
    const parent = await runtime.root('@parent')
    await runtime.quiet()
    await runtime.call(parent, c.send(runtime.model.idOf('child'), 'more'))
    await runtime.quiet()
    const runs = runtime.model.of('child')
    assert.deepEqual(toolsOf(runs[1]), toolsOf(runs[0]))
    assert.ok(!toolsOf(runs[1]).includes('hold'))
    assert.match(runs[3].results[0], /budget of 1 questions is spent/)
    assert.deepEqual(toolsOf(runtime.model.of('plain')[0]), toolsOf(runtime.model.of('parent')[0]))
  })

  test('an unknown type lists the known ones, and a blank task is refused', async (t) => {
    const runtime = await start(t, {}, typed())
    const parent = await runtime.root()
    assert.match(
      await runtime.call(parent, c.task('auditor', 'x')),
      /no subagent_type "auditor". The closest are:\n- analyst: Analyses\./,
    )
    assert.match(await runtime.call(parent, c.task('analyst', ' ')), /description is blank/)
  })

  test('two sync tasks that ask at once, answered in one batch, both finish in that batch', async (t) => {
    mockClock(t)
    const runtime = await start(
      t,
      {
        parent: [
          [c.task('analyst', '@child:a'), c.task('analyst', '@child:b')],
          c.answerAll(({ question }) => `for ${question}`),
          c.echo,
        ],
        child: [({ tag }, model) => model.reached('child', 2).then(() => c.ask(tag)), c.echo],
      },
      typed(),
    )
    // Both questions are in before the parent takes its next step.
    runtime.ctx.on('tools/post-execute', async ({ name, agent }, _, next) => {
      if (name === 'subagent_task') await runtime.until(() => questionsTo(agent) === 2)
      return next()
    })
    assert.deepEqual((await runtime.run()).match(/completed|for \w/g).sort(), [
      'completed',
      'completed',
      'for a',
      'for b',
    ])
    assert.equal(runtime.model.of('parent').length, 3)
  })

  test('a steer ends a sync wait, and the result is steered to the parent later, once', async (t) => {
    const end = held('CONCLUSION')
    const runtime = await start(t, { parent: [TASK, 'ok'], child: end }, typed())
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child')
    runtime.prompt(parent, 'hurry', 'steer')
    assert.match(
      (await runtime.model.reached('parent', 2)).results[0],
      /"(agent-1: )?analyst: Sum it": running \(step 1, \d+ s\), the wait ended because the user has sent you a message\nGo on with subagent_check/,
    )
    await parent.whenIdle()
    end.open()
    await runtime.quiet()
    const [, , last, ...more] = runtime.model.of('parent')
    assert.match(last.text, /---\nTask completed. Result:\nCONCLUSION$/)
    assert.deepEqual([count(transcript(last), 'CONCLUSION'), more], [1, []])
  })

  for (const [event, cause] of Object.entries({
    Stopping: (runtime, parent) => runtime.stop(parent),
    Disposing: (runtime, parent) => runtime.unloadAgent(parent),
  })) {
    for (const [when, child, requests] of [
      ['works', held(), 1],
      ['waits for an answer', c.ask('which?'), 2],
    ]) {
      test(`${event} the parent stops a sync child that ${when}, and the parent stays stopped`, async (t) => {
        const runtime = await start(t, { parent: [TASK, held()], child }, typed())
        const parent = await runtime.root('@parent')
        await Promise.all([runtime.model.reached('child'), runtime.model.reached('parent', requests)])
        await cause(runtime, parent)
        await runtime.quiet()
        assert.deepEqual([runtime.model.of('parent').length, runtime.model.of('child').length], [requests, 1])
      })
    }
  }

  for (const [ending, expected] of [
    [{ error: 'outage' }, /: failed, it ran into an error \(outage\)\nPartial output:\nso far$/],
    [{ text: 'half of', finish: 'max-tokens' }, /: failed, it hit its token limit\nPartial output:\nhalf of$/],
  ]) {
    test(`a child that ends with ${JSON.stringify(ending)} is reported as failed, with its partial output`, async (t) => {
      const runtime = await start(
        t,
        { parent: [TASK, c.echo], child: [{ text: 'so far', calls: [c.work()] }, ending] },
        typed(),
      )
      assert.match(await runtime.run(), expected)
    })
  }

  test('under run_code a sync task does not return early, and its question takes the side request', async (t) => {
    const runtime = await start(
      t,
      {
        parent: [c.program(`return (${c.inCode(TASK)}).result`), 'ok'],
        'parent.side': c.answerAll('net'),
        child: [
          c.program(`${c.inCode(c.report('urgent', 'steer'))}; return (${c.inCode(c.ask('which?'))}).answer`),
          c.echo,
        ],
      },
      { ...typed(), code: true },
    )
    const parent = await runtime.root('@parent')
    await runtime.quiet()
    assert.deepEqual([runtime.model.of('parent')[1].results, lastWords(parent)], [['net'], 'ok'])
  })

  test('in code mode too, a task can use only its own tools', async (t) => {
    const probe = c.program(
      "return ['hold', 'todo_write', 'workflow', 'send_message'].filter((name) => name in tools).join()",
    )
    const script = { parent: [c.program(`return (${c.inCode(TASK)}).result`), c.echo], child: [probe, c.echo] }
    const runtime = await start(t, script, { ...typed({ tools: { deny: ['todo_write'] } }), code: true })
    assert.equal(await runtime.run(), 'hold')
  })

  test('in code mode an async task cannot send its conclusion with report, or delegate', async (t) => {
    const attempt = (call) => `await (async () => ${c.inCode(call)})().then(() => 'ran', () => 'denied')`
    const probe = c.program(
      `return [${attempt(c.call('report', { output: 'x' }))}, ${attempt(c.background('@child'))}].join()`,
    )
    const script = { parent: [c.program(c.inCode(c.task('analyst', 'Sum it', 'async'))), 'ok'], child: [probe, 'done'] }
    const runtime = await start(t, script, { ...typed(), code: true })
    await runtime.run()
    assert.deepEqual(
      runtime.model.of('child').map(({ results }) => results),
      [[], ['denied,denied']],
    )
  })

  test("under run_code a sync task's wait ends before the program does", async (t) => {
    const tick = mockClock(t)
    const script = { parent: [c.program(`return (${c.inCode(TASK)}).status`), held()], child: held() }
    const runtime = await start(t, script, { ...typed(), code: true, programLimitMs: 100_000 })
    await runtime.root('@parent')
    await runtime.model.reached('child')
    tick(95_000)
    assert.deepEqual((await runtime.model.reached('parent', 2)).results, ['running'])
  })

  test('two waits on one task give its conclusion once', async (t) => {
    const script = { parent: [TASK, c.answerAll('yes'), c.echo], child: [[c.ask('a?'), c.ask('b?')], 'CONCLUSION'] }
    const runtime = await start(t, script, typed())
    runtime.ctx.on('tools/post-execute', async ({ name, agent }, _, next) => {
      if (name === 'subagent_task') await runtime.until(() => questionsTo(agent) === 2)
      return next()
    })
    const results = await runtime.run()
    assert.deepEqual([count(results, 'completed'), count(results, 'CONCLUSION')], [2, 1])
  })

  test('a parent whose answer would end a running sync task is reminded to wait for it', async (t) => {
    const end = held('CONCLUSION')
    const wait = ({ text }) =>
      end.open() ??
      c.check({ agent_id: /stopped if you finish now: .* \((\S+)\)\. Wait/.exec(text)[1], wait_seconds: 60 })
    const script = {
      parent: [c.foreground('@middle'), c.echo],
      middle: [
        TASK,
        'It will be sent to me.',
        wait,
        (request) =>
          transcript(request)
            .match(/CONCLUSION/g)
            .join(),
      ],
      child: [c.report('urgent', 'steer'), end],
    }
    assert.equal(await (await start(t, script, typed())).run(), 'CONCLUSION')
  })

  for (const [change, config, reason] of [
    ['renamed', typed({ name: 'renamed' }).config, /no subagent_type "analyst". The closest are:\n- renamed/],
    ['removed with all others', { agents: [] }, /no subagent_type "analyst". There are none/],
    ['given more tools', typed().config],
  ]) {
    test(`a read-only child whose type was ${change} does not resume with more tools`, async (t) => {
      const script = { parent: [c.task('analyst', 'Sum it', 'async'), 'ok'], child: 'done' }
      const runtime = await start(t, script, typed({ tools: ['compute'] }))
      const parent = await runtime.root('@parent')
      await runtime.quiet()
      await runtime.reload(config)
      const sent = await runtime.call(parent, c.send(runtime.model.idOf('child'), 'more'))
      await runtime.quiet()
      const [first, resumed] = runtime.model.of('child')
      if (reason) assert.match(sent, reason)
      assert.deepEqual(resumed && toolsOf(resumed), reason ? undefined : toolsOf(first))
    })
  }

  for (const label of ['subagent_task: review docs', 'subagent_task: analyst']) {
    test(`a native child labelled "${label}" runs and resumes as any other`, async (t) => {
      const runtime = await start(
        t,
        { parent: [c.background('@child', label), 'ok'], child: 'done' },
        typed({ tools: ['compute'] }),
      )
      const parent = await runtime.root('@parent')
      await runtime.quiet()
      await runtime.call(parent, c.send(runtime.model.idOf('child'), 'more'))
      await runtime.quiet()
      assert.deepEqual(
        runtime.model.of('child').map((request) => toolsOf(request).includes('workflow')),
        [true, true],
      )
    })
  }

  for (const mode of ['sync', 'async']) {
    test(`${mode}: a type's model is used, and one that DSH lacks or the user has not allowed is refused by name`, async (t) => {
      for (const [type, refusal, allowed] of [
        [{ model: 'scripted-small' }],
        [
          { model: 'scripted-small', provider: 'scripted' },
          undefined,
          [{ provider: 'scripted', model: 'scripted-small' }],
        ],
        [
          { model: 'scripted-smal' },
          /not started: provider "scripted" has no model "scripted-smal". It has: scripted, scripted-small/,
        ],
        [{ model: 'm', provider: 'other' }, /not started: DSH has no provider "other". It has: scripted/],
        [{ model: 'scripted-small' }, /not started: the user's settings do not allow .*"scripted\/scripted-small"/, []],
      ]) {
        const runtime = await start(
          t,
          { parent: [c.task('analyst', 'Sum it', mode), 'ok'], child: 'done' },
          typed(type),
        )
        if (allowed) runtime.ctx.provide('subagentModelSelection', { allowedRoutes: () => allowed })
        await runtime.run()
        assert.deepEqual(
          runtime.model.of('child').map(({ model }) => model),
          refusal ? [] : ['scripted-small'],
        )
        if (refusal) assert.match(runtime.model.of('parent')[1].results[0], refusal)
      }
    })

    test(`${mode}: subagent_cancel stops a task, and the parent reads its partial output once`, async (t) => {
      const cancel = (_, model) => model.reached('child', 3).then(({ sessionId }) => c.cancel(sessionId))
      const script = {
        parent: [c.task('analyst', 'Sum it', mode), cancel, 'ok'],
        child: [c.report('started', 'steer'), { text: 'HALF DONE', calls: [c.work()] }, held()],
      }
      const runtime = await start(t, script, typed())
      await runtime.run()
      const { model } = runtime
      assert.match(model.of('parent')[2].results[0], /: cancelled, you stopped it\n/)
      assert.deepEqual([count(transcript(model.of('parent').at(-1)), 'HALF DONE'), model.of('parent').length], [1, 3])
    })

    test(`${mode}: a 600 kB result that no wait collects is bounded as an awaited one is, and leaves room for a sibling`, async (t) => {
      const result = `START ${'x'.repeat(600_000)} END`
      const [end, busy] = [held(result), held('ok')]
      const script = {
        parent: [[c.background('@sibling'), c.task('analyst', 'Sum it', mode)], busy, 'ok'],
        child: [c.report('started', 'steer'), end],
        sibling: held(),
      }
      const runtime = await start(t, script, typed())
      const parent = await runtime.root('@parent')
      const [child, sibling] = await Promise.all([
        runtime.agent('child', 2),
        runtime.agent('sibling'),
        runtime.model.reached('parent', 2),
      ])
      end.open()
      await runtime.until(() =>
        written(parent).some((text) => text.includes(' END') && !text.startsWith('[Subagent record]')),
      )
      assert.equal((await runtime.call(sibling, c.report('mine'))).durable, true)
      busy.open()
      const steered = (await runtime.model.reached('parent', 3)).text
      const awaited = (await runtime.call(parent, c.check({ agent_id: child.id }))).children[0].result
      for (const text of [steered, awaited]) {
        assert.ok(text.length > 48_000 && text.length < 50_000, `${text.length}`)
        const [, path] = /START x+…\n\(Shortened from 600010 bytes. The whole text is at (\S+)\. .*\n…x+ END/.exec(text)
        assert.ok((await readFile(path, 'utf8')) === result)
      }
    })
  }

  test('subagent_cancel reaches only a direct child, stops what runs below it, and tells the truth about a finished one', async (t) => {
    const script = { child: [({ tag }) => (tag === '0' ? c.background('@stuck') : 'RESULT'), 'waiting'] }
    const { runtime, model, parent, children, as } = await family(start, t, {
      steps: [held()],
      size: 2,
      script,
      ...typed(),
    }).then(async (scene) => {
      await Promise.all([scene.model.reached('stuck'), scene.model.reached('child', 3)])
      return {
        ...scene,
        children: scene.model
          .of('child')
          .filter(({ step }) => step === 0)
          .sort((a, b) => a.tag - b.tag),
      }
    })
    await runtime.until(() =>
      runtime.ctx.agents
        .list()
        .every(({ id, status }) => status === 'idle' || !children.some(({ sessionId }) => sessionId === id)),
    )
    assert.match(await as(parent, c.cancel(model.idOf('stuck'))), /not one of your running children/)
    assert.equal((await as(parent, c.cancel(children[1].sessionId))).status, 'completed')
    // There a subagent is unloaded when it finishes, whatever runs below it.
    if (line >= '0.2.2') return
    assert.equal((await as(parent, c.cancel(children[0].sessionId))).status, 'cancelled')
    assert.deepEqual([runtime.ctx.agents.list(), model.of('child').length], [[parent], 3])
  })

  test('interrupt_agent stops a running sync task', async (t) => {
    const interrupt = (_, model) =>
      model.reached('child', 2).then(({ sessionId: id }) => c.call('interrupt_agent', { agent_id: id, agent: id }))
    const script = {
      parent: [TASK, interrupt, c.check({ wait_seconds: 60 }), 'ok'],
      child: [c.report('started', 'steer'), held()],
    }
    const runtime = await start(t, script, typed())
    await runtime.run()
    assert.match(runtime.model.of('parent')[3].results[0], /: cancelled, you stopped it/)
  })

  test('context that a hook adds in the same batch does not end a sync wait', async (t) => {
    const end = held('CONCLUSION')
    const runtime = await start(t, { parent: [[c.work(), TASK], c.echo], child: end }, typed())
    const context = createUserMessage({
      content: [{ type: 'text', text: 'a reminder' }],
      source: { kind: 'plugin', plugin: 'hook' },
    })
    runtime.ctx.on('tools/post-execute', async ({ name }, _, next) => ({
      ...(await next()),
      ...(name === 'todo_write' && { additionalContexts: [context] }),
    }))
    const answer = runtime.run()
    await runtime.model.reached('child')
    end.open()
    assert.match(await answer, /: completed\nResult:\nCONCLUSION$/)
  })

  test('a config edit during a sync task does not disturb it', async (t) => {
    const tick = mockClock(t)
    const end = held('CONCLUSION')
    const runtime = await start(t, { parent: [TASK, c.echo], child: end }, typed())
    const answer = runtime.run()
    await runtime.model.reached('child')
    await runtime.reload(typed({}, { maxQuestions: 2 }).config)
    tick(60_000)
    end.open()
    assert.match(await answer, /: completed\nResult:\nCONCLUSION$/)
  })

  test('a message to a finished sync task says to start an async one', async (t) => {
    const runtime = await start(
      t,
      { parent: [TASK, (_, model) => c.send(model.idOf('child'), 'more'), c.echo], child: 'done' },
      typed(),
    )
    assert.match(
      await runtime.run(),
      /the sync task ".*" has finished. For work that continues, start an async task\.$/,
    )
  })

  for (const [how, cause, expected] of [
    ['says nothing', { reply: { text: '' } }, /: completed\nIt left no text\.$/],
    [
      'is stopped by the user',
      { act: (runtime, parent) => runtime.command(parent, '/subagents stop 1') },
      /: cancelled, the user stopped it\nIt left no text/,
    ],
    ['is rejected by a hook', { reject: true, reply: c.work() }, /: failed, a hook rejected its input/],
  ]) {
    test(`the status of a task that ${how} says so`, async (t) => {
      const reply = held(cause.reply)
      const runtime = await start(t, { parent: [TASK, 'ok'], child: reply }, typed())
      const parent = await runtime.root('@parent')
      const child = await runtime.agent('child')
      runtime.ctx.on('agent/pre-step', async ({ agent }, next) =>
        agent === child && cause.reject ? { kind: 'reject' } : next(),
      )
      await (cause.act?.(runtime, parent) ?? reply.open())
      assert.match((await runtime.model.reached('parent', 2)).results[0], expected)
    })
  }

  test('a headless root is reminded once of background children that its answer would end', async (t) => {
    const { model, idle } = await family(start, t, { steps: ['THE ANSWER'], size: 2, headless: true })
    await idle()
    const reminders = model
      .of('parent')
      .slice(2)
      .map(({ text }) => /stopped if you finish now: ".*, ".*Wait with subagent_check.*\n.*updated answer/.test(text))
    // Later lines wait for them.
    assert.deepEqual(reminders, line > '0.2.0' ? [] : [true])
  })

  if (line === '0.1') return

  test("a task obeys DSH's depth limit", async (t) => {
    const runtime = await start(t, {}, { ...typed(), maxDepth: 0 })
    for (const mode of ['sync', 'async']) {
      assert.match(
        await runtime.call(await runtime.root(), c.task('analyst', 'Sum it', mode)),
        /depth 1 exceeds maxDepth 0/,
      )
    }
  })
})
