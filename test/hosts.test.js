// Whole headless runs. Each is made on the real `dsh` with the plugin installed from its tarball, and on every DSH line.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import * as c from '../harness/calls.js'
import { Dsh, LINE, SLOW } from '../harness/dsh.js'
import { count, gate, Model, prefixOf, transcript } from '../harness/model.js'
import { bodies, onOldestAndNewest } from '../harness/runtime.js'

const FROM_CHILD = 'This is a peer message from a delegated child, not the human user. Treat it as a task update.'
const FROM_PARENT = 'This is a peer message from your parent agent, not the human user. Treat it as a task update.'
const ANALYST = { agents: [{ name: 'analyst', description: 'Analyses.', instructions: 'You are @child' }] }
const WAIT = c.check({ wait_seconds: 60 })

/** Answers what it is asked and waits, until it has seen the child's last words; then repeats them. */
const attend = (request) => {
  if (c.questionsIn(request).length > 0) return [...c.answerAll('net')(request), WAIT]
  const result = /RESULT \w+/.exec(transcript(request))
  return result ? `FINAL ${result}` : WAIT
}
const awaitJob = ({ text }) => c.call('job_output', { job_id: /job (\S+)/.exec(text)[1], wait: true })

function suite(run, { foreground, timeout } = { foreground: true }) {
  const blockOn = foreground ? c.foreground : c.workflow
  const skip = !foreground && 'on this DSH line `subagent` and `subagent_fork` only start background children'

  /** How `@child` is started, which role is its parent, and whether that is blocked until the child ends. */
  const routes = {
    foreground: { skip, script: { parent: [c.foreground('@child'), attend] } },
    background: { blocked: false, script: { parent: [c.background('@child'), attend] } },
    fork: { blocked: foreground, script: { parent: [c.fork('@child'), attend] } },
    job: { skip, script: { parent: [c.job('@child'), awaitJob, attend] } },
    workflow: { script: { parent: [c.workflow('@child'), attend] } },
    nested: {
      above: 'middle',
      script: { parent: [blockOn('@middle'), attend], middle: [c.workflow('@child'), attend] },
    },
  }

  for (const [route, { script, skip, above = 'parent', blocked = true }] of Object.entries(routes)) {
    test(`a ${route} child reports in both modes: each is read once, in order, and the answer stands`, {
      timeout,
      skip,
    }, async (t) => {
      const child = [c.report('one'), c.report('two', 'steer'), c.report('three', 'followup'), 'RESULT kept']
      const { answer, model } = await run(t, { ...script, child })
      assert.equal(answer, 'FINAL RESULT kept')
      const last = model.of(above).at(-1)
      assert.deepEqual(bodies(last.messages.map(({ text }) => text)), ['one', 'two', 'three'])
      assert.equal(count(transcript(last), `[Subagent message from ${model.idOf('child')}]\n${FROM_CHILD}\n---\n`), 3)
    })

    test(`a ${route} child's question is answered`, { skip, timeout }, async (t) => {
      const child = [c.ask('gross or net?'), ({ text }) => `RESULT ${text.replace('Your parent answered:\n', '')}`]
      const { answer, model } = await run(t, { ...script, child, [`${above}.side`]: c.answerAll('net') })
      assert.equal(answer, 'FINAL RESULT net')
      assert.deepEqual(
        model.requests.map(({ role }) => role).filter((role) => role.endsWith('.side')),
        blocked ? [`${above}.side`] : [],
      )
    })
  }

  test('a question is answered in code mode, where the side request leaves the tools alone', { timeout }, async (t) => {
    // The programs print, because 0.2.3 drops what a program returns.
    const script = {
      parent: [c.program(`console.log(JSON.stringify(${c.inCode(blockOn('@child'))}))`), attend],
      'parent.side': c.answerAll('net'),
      child: [c.program(`console.log('RESULT ' + (${c.inCode(c.ask('gross or net?'))}).answer)`), c.echo],
    }
    const { answer, model } = await run(t, script, { code: true })
    assert.equal(answer, 'FINAL RESULT net')
    assert.deepEqual(
      model.of('parent.side').map(({ tools }) => tools.map(({ name }) => name)),
      [['run_code']],
    )
  })

  test('a question climbs two blocked levels, and the answer comes straight down', { timeout }, async (t) => {
    const { answer, model } = await run(t, {
      parent: [c.workflow('@middle'), attend],
      'parent.side': c.answerAll('net'),
      middle: [blockOn('@child'), attend],
      'middle.side': c.passAllUp('Which revenue?'),
      child: [c.ask('gross or net?'), ({ text }) => `RESULT ${text.split('\n').at(-1)}`],
    })
    assert.equal(answer, 'FINAL RESULT net')
    assert.deepEqual([model.of('middle.side').length, model.of('parent.side').length], [1, 1])
    assert.match(model.of('middle')[1].text, /answered by your parent.*\nIt asked:\n> gross or net\?\nAnswer:\n> net/)
  })

  test('an answer of exactly maxMessageBytes arrives whole', { timeout }, async (t) => {
    const whole = `${'x'.repeat(49_997)}END`
    const { model } = await run(t, {
      parent: [c.workflow('@child'), 'done'],
      'parent.side': c.answerAll(whole),
      child: [c.ask('what?'), 'done'],
    })
    assert.ok(model.of('child')[1].results[0] === `Your parent answered:\n${whole}`)
  })

  test('three labelled workflow children are each named, in a report, a side request and a status', {
    timeout,
  }, async (t) => {
    const labels = ['pricing review', 'schema review', 'docs review']
    const script = `await parallel(${JSON.stringify(labels)}.map((label) => () => agent('Review. @child', { label })))`
    const { model } = await run(t, {
      parent: [c.call('workflow', { meta: { name: 'reviews', description: 'Review' }, script }), c.check(), 'done'],
      'parent.side': c.answerAll('yes'),
      child: [
        (_, model) => model.reached('child', 3).then(() => c.work()),
        c.report('read it'),
        c.ask('must my file stay compatible?'),
        'done',
      ],
    })
    const [, after, checked] = model.of('parent')
    for (const label of labels) {
      const line = `Agent "(agent-\\d: )?${label}" sent a message:\n`
      assert.match(model.readBy('parent.side').join(), new RegExp(`${line}\\[Subagent question q-`))
      assert.match(after.text, new RegExp(`^${line}\\[Subagent message from`, 'm'))
      assert.match(after.text, new RegExp(`[Ff]rom .*${label}"`))
      assert.match(checked.text, new RegExp(`${label}": completed`))
    }
  })

  test('a parent and a background child message each other while send_message is shadowed', { timeout }, async (t) => {
    const ready = gate()
    const { model } = await run(
      t,
      {
        parent: [
          c.background('@child'),
          async (_, model) => c.send((await model.reached('child')).sessionId, 'down'),
          (request) => ready.resolve() ?? attend(request),
          attend,
        ],
        child: [
          () => ready.promise.then(() => c.work()),
          (_, model) => c.send(model.idOf('parent'), 'up'),
          'RESULT done',
        ],
      },
      { shadow: true },
    )
    const shadowing = model.of('parent')[0].tools.find(({ name }) => name === 'send_message')
    assert.deepEqual(shadowing.parameters.required, ['target', 'message'])
    assert.ok(
      model.of('child')[1].text.includes(`[Subagent message from ${model.idOf('parent')}]\n${FROM_PARENT}\n---\ndown`),
    )
    assert.deepEqual(bodies(model.readBy('parent')), ['up'])
  })

  test('a report that lands during the last step is read, and the parent is told to repeat its answer', {
    timeout,
  }, async (t) => {
    const end = gate()
    const { answer } = await run(t, {
      parent: [
        c.background('@child'),
        (_, model) => model.reached('child', 2).then(() => 'THE ANSWER'),
        ({ text }) => {
          assert.match(
            text,
            /---\nlate\n(.*Still running.*\n)?\[Subagent note\] Act on the above first.*the complete, updated answer/,
          )
          end.resolve()
          return WAIT
        },
        'THE ANSWER',
      ],
      child: [
        (_, model) => model.reached('parent', 2).then(() => c.report('late')),
        () => end.promise.then(() => 'done'),
      ],
    })
    assert.equal(answer, 'THE ANSWER')
  })

  test('32 workflow children sending 5 reports each cost the parent 2 requests', { timeout }, async (t) => {
    const { model } = await run(t, {
      parent: [c.workflow(...c.times(32, (n) => `@child:${n}`)), 'done'],
      child: [
        ...c.times(
          5,
          (n) =>
            ({ tag }) =>
              c.report(`${tag}.${n}`),
        ),
        'done',
      ],
    })
    assert.equal(model.of('parent').length, 2)
    const bySender = Object.groupBy(bodies(model.readBy('parent')), (body) => body.split('.')[0])
    assert.deepEqual(
      Object.values(bySender),
      c.times(32, (tag) => c.times(5, (n) => `${tag}.${n}`)),
    )
  })

  test('16 simultaneous questions share at most 3 side requests, each on the previous request', {
    timeout,
  }, async (t) => {
    const { model } = await run(t, {
      parent: [c.workflow(...c.times(16, (n) => `@child:${n}`)), 'done'],
      'parent.side': (request) => [
        c.work('must not run'),
        ...c.answerAll(({ question }) => `for ${question}`)(request),
      ],
      child: [({ tag }, model) => model.reached('child', 16).then(() => c.ask(tag)), c.echo],
    })
    const [first, second] = model.of('parent')
    assert.ok(model.of('parent.side').length <= 3)
    for (const side of model.of('parent.side')) assert.equal(prefixOf(side, -1), prefixOf(first))
    for (const { tag, text } of model.of('child').filter(({ step }) => step === 1)) {
      assert.equal(text, `Your parent answered:\nfor ${tag}`)
    }
    assert.equal(second.results.length, 1)
    assert.equal(count(second.text, 'was answered by you while you were blocked'), 16)
    assert.equal(count(second.text, '[Subagent question'), 0)
  })

  test('a sync task takes one parent request for each step, and only its conclusion comes back', {
    timeout,
  }, async (t) => {
    const { answer, model } = await run(
      t,
      {
        parent: [c.task('analyst', 'Sum {{revenue}}'), c.answerAll('net'), c.answerAll('euros'), c.echo],
        child: [c.work('a private step'), c.ask('gross or net?'), c.ask('currency?'), 'CONCLUSION'],
      },
      { config: ANALYST },
    )
    assert.match(answer, /: completed\nResult:\nCONCLUSION$/)
    assert.equal(model.of('parent').length, 4)
    const seen = transcript(model.of('parent')[3])
    assert.deepEqual(
      ['gross or net?', 'currency?', 'CONCLUSION', 'private'].map((text) => count(seen, text)),
      [1, 1, 1, 0],
    )
    const [first] = model.of('child')
    assert.ok(first.system.includes('You are @child') && first.text.includes('Sum {{revenue}}'))
    assert.doesNotMatch(transcript(first), /@parent/)
    assert.deepEqual(
      first.tools
        .map(({ name }) => name)
        .filter((name) => /^subagent|workflow|ralph/.test(name))
        .sort(),
      ['subagent_ask_parent', 'subagent_parent_message', 'subagent_send_message'],
    )
  })

  test('an async task returns its id at once, then shows its question and its result', { timeout }, async (t) => {
    const started = gate()
    const { answer, model } = await run(
      t,
      {
        parent: [c.task('analyst', 'Sum', 'async'), () => started.resolve() ?? WAIT, attend],
        child: [() => started.promise.then(() => c.ask('gross or net?')), 'RESULT net'],
      },
      { config: ANALYST },
    )
    assert.equal(answer, 'FINAL RESULT net')
    assert.match(model.of('parent')[1].text, new RegExp(`^${model.idOf('child')}.*: running`))
    assert.match(model.of('parent')[2].text, /waiting_for_answer\nQuestion q-\w{8} follows\.[\s\S]*gross or net\?/)
    assert.equal(count(transcript(model.of('parent').at(-1)), 'RESULT net'), 1)
    assert.ok(!model.of('child')[0].tools.some(({ name }) => name === 'report'))
  })
}

onOldestAndNewest((start) =>
  suite(async (t, script, { shadow, ...options } = {}) => {
    const runtime = await start(t, script, { ...options, headless: true })
    if (shadow) await runtime.ctx.plugin(await import('../harness/shadow.js'))
    return { answer: await runtime.run(), model: runtime.model }
  }),
)

describe('dsh --profile headless, installed from the tarball', () => {
  let dsh
  before(async () => {
    dsh = await Dsh.install(['headless'])
  }, SLOW)
  after(() => dsh.remove())

  suite(
    async (_t, script, { code, config, shadow } = {}) => {
      const model = new Model(script)
      const plugins = shadow ? { 'harness/shadow.js': {} } : {}
      return { answer: await dsh.headless(model, '@parent', { config, plugins, ...(code && LINE.code) }), model }
    },
    { ...LINE, ...SLOW },
  )
})
