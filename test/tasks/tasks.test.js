import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { held, mockClock } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { lastWords, onEveryLine, waiting } from '../../harness/runtime.js'

const typed = (type, config) => ({
  config: { ...config, agents: [{ name: 'analyst', description: 'Analyses.', instructions: '@child', ...type }] },
})
const TASK = c.task('analyst', 'Sum it')
const toolsOf = ({ tools }) => tools.map(({ name }) => name).sort()

onEveryLine((start, line) => {
  for (const mode of ['sync', 'async']) {
    for (const [type, config, expected] of [
      [{ tools: { allow: ['hold'] } }, {}, ['hold', 'subagent_ask_parent']],
      [{ tools: { allow: ['hold', 'job_list'], deny: ['job_list'] }, canAskQuestions: false }, {}, ['hold']],
      [{ tools: { allow: ['subagent_ask_parent'] }, maxQuestions: 3 }, { maxQuestions: 0 }, []],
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

    test(`${mode}: a tool that does not exist is named, and no child runs`, async (t) => {
      for (const tools of [{ allow: ['hold', 'raed'] }, { deny: ['raed'] }]) {
        const runtime = await start(t, { parent: [c.task('analyst', 'Sum it', mode), c.echo] }, typed({ tools }))
        assert.match(await runtime.run(), /^Error: The analyst task was not started: .*unknown global tool "raed"/)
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
      /no subagent_type "auditor". Use one of: analyst\./,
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
      if (name === 'subagent_task') await runtime.until(() => waiting(agent).length === 2)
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
    assert.match((await runtime.model.reached('parent', 2)).results[0], /: running\nGo on with subagent_check/)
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
    [{ error: 'outage' }, /: failed, it ran into an error\nPartial output:\nso far$/],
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
      if (name === 'subagent_task') await runtime.until(() => waiting(agent).length === 2)
      return next()
    })
    assert.match(await runtime.run(), /completed\nIts result follows\.\nAnswered .*\n.*completed\nResult:\nCONCLUSION$/)
  })

  test('a parent whose answer would end a running sync task is reminded to wait for it', async (t) => {
    const end = held('CONCLUSION')
    const wait = ({ text }) =>
      end.open() ?? c.check({ agent_id: /Task (\S+) ends if you finish now/.exec(text)[1], wait_seconds: 60 })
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

  test('a child whose type is no longer configured is not resumed with every tool', async (t) => {
    const runtime = await start(t, { parent: [c.task('analyst', 'Sum it', 'async'), 'ok'], child: 'done' }, typed())
    const parent = await runtime.root('@parent')
    await runtime.quiet()
    await runtime.plugin.dispose()
    await runtime.load(typed({ name: 'renamed' }).config)
    assert.match(
      await runtime.call(parent, c.send(runtime.model.idOf('child'), 'more')),
      /cannot be reached.*no subagent_type "analyst"/,
    )
    assert.equal(runtime.model.of('child').length, 1)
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
