import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, held, mockClock, pose, user } from '../../harness/family.js'
import { count, gate, transcript } from '../../harness/model.js'
import { onOldestAndNewest, written } from '../../harness/runtime.js'

const DELETE = c.ask('delete the backups?', { options: ['keep them', 'delete them'], fallback: 'delete them' })
const STOP = { label: 'Stop this subagent' }
const resultsOf = (model, role) => model.of(role).flatMap(({ results }) => results)
const labelled = (...labels) =>
  c.call('workflow', {
    meta: { name: 'fan-out', description: 'Run the children' },
    script: `await parallel(${JSON.stringify(labels)}.map((label) => () => agent('@child:' + label, { label })))`,
  })

onOldestAndNewest((start) => {
  const bare = (header) => header.replace(/#\d (agent-\d: )?/g, '')

  /** A root that is blocked in a workflow of `labels`, and a user. */
  async function blocked(t, labels, side, child = [DELETE, c.echo]) {
    const first = (request, model) =>
      model.reached('child', labels.length).then(() => (typeof child[0] === 'function' ? child[0](request) : child[0]))
    const script = {
      parent: [labelled(...labels), 'ok'],
      'parent.side': side,
      child: [c.work(), first, ...child.slice(1)],
    }
    const runtime = await start(t, script)
    const person = user(runtime)
    const heard = async (label) => {
      const last = () => runtime.model.of('child').find(({ tag, step }) => tag === label && step === 2)
      await runtime.model.until(last)
      return last().text
    }
    return { runtime, model: runtime.model, parent: await runtime.root('@parent'), heard, ...person }
  }

  test("the dialog asks the child's own question, with the parent's words as advice, and the reply costs no second request", async (t) => {
    const tick = mockClock(t)
    const side = [c.passAllUp('Keep the backups?'), { error: 'slow down', code: 'RATE_LIMIT' }]
    const { runtime, model, dialog, heard } = await blocked(t, ['cleanup'], side)
    const { header, question, detail, options, choose } = await dialog()
    assert.deepEqual(
      [bare(header), question, detail, options],
      [
        'cleanup',
        'delete the backups?',
        '**Without an answer:** delete them\n\n**Advice from the main agent:** Keep the backups?',
        [{ label: 'keep them' }, { label: 'delete them' }, STOP],
      ],
    )
    tick(3_600_000)
    choose('keep them')
    assert.equal(await heard('cleanup'), 'The user answered:\nkeep them')
    await runtime.quiet()
    assert.equal(model.of('parent.side').length, 1)
    assert.match(model.of('parent')[1].text, /cleanup" was answered by the user[\s\S]*Answer:\n> keep them/)
  })

  test("a child's Markdown and addresses stay text in the dialog", async (t) => {
    const { dialog } = await blocked(t, ['a'], c.passAllUp('ok?'), [c.ask('![x](http://h) <b>\n  - *a*'), 'done'])
    assert.equal(
      (await dialog()).detail,
      '[!&#91;x&#93;(http://h)]() &#60;b&#62;  \n\u00a0\u00a0&#45; &#42;a&#42;\n\n**Advice from the main agent:** ok?',
    )
  })

  test('through three blocked levels it costs three side requests, and is on the record at each', async (t) => {
    const runtime = await start(t, {
      parent: [c.workflow('@upper'), 'ok'],
      upper: [c.workflow('@lower'), 'ok'],
      lower: [c.workflow('@child'), 'ok'],
      'parent.side': c.passAllUp('root words'),
      'upper.side': c.passAllUp('upper words'),
      'lower.side': c.passAllUp('lower words'),
      child: [DELETE, c.echo],
    })
    const { dialog } = user(runtime)
    const done = runtime.run()
    const { header, question, detail, options, choose } = await dialog()
    assert.match(header, /^[^#]*@child/)
    assert.deepEqual([question, count(detail, 'backups'), options.length], ['delete the backups?', 0, 3])
    assert.deepEqual(detail.match(/\w+ words/g), ['lower words', 'upper words', 'root words'])
    choose('keep them')
    await done
    const { model } = runtime
    assert.deepEqual(resultsOf(model, 'child'), ['The user answered:\nkeep them'])
    for (const role of ['parent', 'upper', 'lower']) {
      assert.equal(model.of(`${role}.side`).length, 1)
      assert.match(model.of(role)[1].text, /was answered by the user[\s\S]*> keep them/)
    }
  })

  test('different questions that one call passes up each get a dialog, too late for a double click', async (t) => {
    const tick = mockClock(t)
    const labels = [...'abc']
    const child = [({ tag }) => c.ask(tag), c.echo]
    const { runtime, dialogs, dialog, heard } = await blocked(t, labels, c.passUpTogether('Well?'), child)
    const waiting = []
    for (const index of labels.keys()) {
      const { header, question, type } = await dialog(index + 1)
      waiting.push(header.split(' · ')[1])
      type(`for ${question}`)
      assert.equal(await heard(question), `The user answered:\nfor ${question}`)
      tick(699)
      await runtime.until(() => true)
      assert.equal(dialogs.length, index + 1)
      tick(1)
    }
    assert.deepEqual(waiting, ['2 more waiting', '1 more waiting', undefined])
  })

  test("no dialog opens under a double click on the parent's own", async (t) => {
    const tick = mockClock(t)
    const both = (request) => [c.askUser('Own?', 'x'), ...c.passAllUp()(request)]
    const scene = await family(start, t, { steps: ['ok', both, held()] })
    const { dialog, dialogs } = user(scene)
    await scene.idle()
    await pose(scene, scene.child)
    ;(await dialog()).skip()
    await scene.runtime.until(() => written(scene.parent).join().includes('was passed up'))
    await scene.runtime.until(() => true)
    assert.equal(dialogs.length, 1)
    tick(700)
    assert.equal((await dialog(2)).question, 'gross or net?')
  })

  test('a recommended option is not one that DSH would select by itself, and the child reads it as it wrote it', async (t) => {
    const ask = c.ask('which?', { options: ['Drop it (Recommended)', 'Keep it'] })
    const { dialog, heard } = await blocked(t, ['a'], c.passAllUp(), [ask, c.echo])
    const { options, choose } = await dialog()
    assert.equal(options[0].label, 'Drop it [Recommended]')
    choose(options[0].label)
    assert.equal(await heard('a'), 'The user answered:\nDrop it (Recommended)')
  })

  test('stopping the askers of one dialog spares one that the user has answered meanwhile', async (t) => {
    mockClock(t)
    const runtime = await start(t, {
      parent: [c.workflow('@middle'), 'ok'],
      middle: [labelled('a', 'b'), 'ok'],
      'parent.side': c.passAllUp(),
      'middle.side': c.passUpTogether('Well?'),
      child: [c.ask('go on?'), held()],
    })
    const { dialog } = user(runtime)
    const parent = await runtime.root('@parent')
    const { options, choose } = await dialog()
    const [answered, other] = c.questionsIn(runtime.model.of('middle.side')[0])
    await runtime.command(parent, `/subagents answer ${answered.id} yes`)
    await runtime.model.reached('child', 3)
    choose(options.at(-1).label)
    await runtime.until(() => !runtime.ctx.agents.get(other.childId))
    assert.equal(runtime.ctx.agents.get(answered.childId).status, 'running')
  })

  test('a long question has a short title, and is whole below it', async (t) => {
    const whole = `${'这张表还有人在用吗'.repeat(40)}\nSecond line`
    const { dialog } = await blocked(t, ['a'], c.passAllUp('x'.repeat(1300)), [c.ask(whole), 'done'])
    const { question, detail } = await dialog()
    assert.match(question, /^[^\n]{40,47}…$/)
    assert.ok(detail.startsWith(whole.replace('\n', '  \n')) && detail.endsWith('x'.repeat(1300)))
  })

  for (const [who, top] of [
    ['child', '@child'],
    ['grandchild', '@middle'],
  ]) {
    test(`the last option stops the ${who} that asks, and nobody else`, async (t) => {
      const runtime = await start(t, {
        parent: [c.workflow(top), 'ok'],
        middle: [c.workflow('@child'), 'MIDDLE DONE'],
        'parent.side': c.passAllUp(),
        'middle.side': c.passAllUp(),
        child: [c.ask('go on?', { options: [STOP.label, 'yes'], fallback: 'go on' }), 'went on'],
      })
      const { dialog } = user(runtime)
      const done = runtime.run()
      const { options, choose } = await dialog()
      assert.deepEqual(options, [{ label: 'yes' }, STOP])
      choose(STOP.label)
      await done
      assert.equal(runtime.model.of('child').length, 1)
      assert.match(runtime.model.of(who === 'child' ? 'parent' : 'middle')[1].text, /The user stopped/)
      assert.match(runtime.model.of('parent')[1].results[0], who === 'child' ? /null/ : /MIDDLE DONE/)
    })
  }

  test('one dialog serves equal questions that are passed up together, and names every asker', async (t) => {
    const all = c.passUpTogether('delete the backups?')
    mockClock(t)
    const { dialogs, dialog, heard } = await blocked(t, ['a', 'b'], all)
    const { header, options, choose } = await dialog()
    assert.equal(options.at(-1).label, 'Stop all 2 subagents')
    assert.deepEqual(bare(header).split(', ').sort(), ['a', 'b'])
    choose('keep them')
    for (const label of 'ab') assert.equal(await heard(label), 'The user answered:\nkeep them')
    assert.equal(dialogs.length, 1)
  })

  test('ask_user_question passes up the one question that is left, under the name of its asker', async (t) => {
    mockClock(t)
    const side = (request) => [
      c.askUser('Which one?', 'x', 'y'),
      c.answer(c.questionsIn(request).find(({ question }) => question === 'easy').id, 'yes'),
    ]
    const { runtime, model, dialog, heard } = await blocked(t, ['easy', 'hard'], side, [
      ({ tag }) => c.ask(tag),
      c.echo,
    ])
    const { header, options, detail, type } = await dialog()
    assert.match(detail, /Advice.*Which one/)
    assert.deepEqual([bare(header), options], ['hard', [STOP]])
    assert.equal(await heard('easy'), 'Your parent answered:\nyes')
    type('y')
    await runtime.quiet()
    assert.match(model.of('parent')[1].text, /hard" was answered by the user/)
  })

  test('with several questions open, ask_user_question opens no dialog and the model is told to use pass_up', async (t) => {
    mockClock(t)
    const { runtime, model, dialogs } = await blocked(t, ['a', 'b'], [c.askUser('Which?'), c.answerAll('no')])
    await runtime.quiet()
    assert.match(
      model.of('parent.side')[1].text,
      /does not say which question it is for. Use subagent_answer with pass_up/,
    )
    assert.deepEqual(dialogs, [])
  })

  for (const way of ['skip', 'close']) {
    test(`${way} ends the question as declined, in words, and it is not put again`, async (t) => {
      const { runtime, model, dialogs, dialog } = await blocked(t, ['a'], c.passAllUp(), [DELETE, DELETE, 'done'])
      ;(await dialog())[way]()
      await runtime.quiet()
      assert.deepEqual(
        resultsOf(model, 'child')
          .slice(1)
          .map((text) => text.split('.')[0]),
        c.times(2, () => 'No answer: the user declined'),
      )
      assert.deepEqual([dialogs.length, model.of('parent.side').length], [1, 1])
      assert.match(model.of('parent')[1].text, /ended unanswered: the user declined/)
    })
  }

  test('an easy question is answered while a dialog is open', async (t) => {
    const opened = gate()
    const ask = ({ tag }) => (tag === 'hard' ? DELETE : opened.promise.then(() => c.ask('tabs?')))
    const { dialog, heard } = await blocked(t, ['hard', 'easy'], [c.passAllUp(), c.answerAll('spaces')], [ask, c.echo])
    const first = await dialog()
    opened.resolve()
    assert.equal(await heard('easy'), 'Your parent answered:\nspaces')
    assert.ok(first.open)
  })

  test('the parent cannot answer or ask again what is with the user, and subagent_check says where it is', async (t) => {
    const { runtime, parent, dialogs, dialog, heard } = await blocked(t, ['a'], c.passAllUp())
    const { choose } = await dialog()
    const [{ questions }] = (await runtime.call(parent, c.check())).children
    assert.deepEqual(questions, [{ id: questions[0].id, with: 'the user' }])
    for (const call of [c.answer(questions[0].id, 'delete them'), c.passUp(questions[0].id, 'again?')]) {
      assert.match(await runtime.call(parent, call), /is with the user, whose reply goes straight to the child/)
    }
    choose('keep them')
    assert.deepEqual([await heard('a'), dialogs.length], ['The user answered:\nkeep them', 1])
  })

  test("the user's answer, their correction and a report are read in the order they happened", async (t) => {
    const corrected = gate()
    const { runtime, model, parent, dialog, heard } = await blocked(t, ['a'], c.passAllUp(), [
      DELETE,
      () => corrected.promise.then(() => c.report('REPORT')),
      'done',
    ])
    ;(await dialog()).type('ANSWER')
    await heard('a')
    runtime.prompt(parent, 'CORRECTION', 'steer')
    corrected.resolve()
    assert.deepEqual((await model.reached('parent', 2)).text.match(/ANSWER|CORRECTION|REPORT/g), [
      'ANSWER',
      'CORRECTION',
      'REPORT',
    ])
  })

  test('a parent that is not blocked passes up in a call that returns the outcome, and reads it once', async (t) => {
    const tick = mockClock(t)
    const scene = await family(start, t, { steps: ['ok', c.passAllUp('Well?'), 'ok'] })
    const { dialog } = user(scene)
    await scene.idle()
    const { id, result } = await pose(scene, scene.child)
    const { type } = await dialog()
    tick(3_600_000)
    type('USER WORDS')
    assert.deepEqual(await result, {
      status: 'answered',
      questionId: id,
      answer: 'USER WORDS',
      by: 'user',
    })
    const request = await scene.model.reached('parent', 4)
    assert.deepEqual(request.news, [`Passed up ${id}. The child has the outcome.\nThe user answered:\nUSER WORDS`])
    assert.match(written(scene.parent).join('\n'), /was answered by the user/)
    await scene.idle()
    await scene.ctx.sessions.flush(scene.parent.session)
    const after = await scene.runtime.afterCrash(t)
    after.prompt(await after.resume(scene.parent.id), 'user')
    assert.doesNotMatch((await scene.model.reached('parent', 5)).text, /USER WORDS/)
  })

  test('in code mode a side request passes up, and so does a program', async (t) => {
    const ask = c.program(`const { by, answer } = ${c.inCode(DELETE)}; return by + ': ' + answer`)
    const pass = (request) => c.program(`return (${c.inCode(c.passAllUp()(request)[0])}).answer`)
    const second = held(ask)
    const script = {
      parent: [
        c.program(c.inCode(c.workflow('@child'))),
        c.program(c.inCode(c.background('@other'))),
        'ok',
        pass,
        'ok',
      ],
      'parent.side': c.passAllUp(),
      child: [ask, 'done'],
      other: [second, held()],
    }
    const runtime = await start(t, script, { code: true })
    const { dialog } = user(runtime)
    await runtime.root('@parent')
    ;(await dialog()).choose('keep them')
    await runtime.model.reached('parent', 3)
    second.open()
    ;(await dialog(2)).choose('delete them')
    assert.deepEqual((await runtime.model.reached('parent', 5)).results, ['delete them'])
    await runtime.model.reached('other', 2)
    assert.deepEqual(
      [resultsOf(runtime.model, 'child'), resultsOf(runtime.model, 'other')],
      [['user: keep them'], ['user: delete them']],
    )
  })

  test('a subagent passes up on its own budget, and is refused when that is spent', async (t) => {
    const script = {
      parent: [c.workflow('@middle'), 'ok'],
      'parent.side': c.answerAll('net'),
      middle: [c.ask('mine?'), c.workflow('@child'), 'ok'],
      'middle.side': [c.passAllUp(), c.answerAll('gross')],
      child: [c.ask('which?'), 'done'],
    }
    const runtime = await start(t, script, { config: { maxQuestions: 1 } })
    await runtime.run()
    assert.match(
      runtime.model.of('middle.side')[1].text,
      /cannot be passed up: your budget of questions does not reach. Decide yourself/,
    )
    assert.deepEqual(resultsOf(runtime.model, 'child'), ['Your parent answered:\ngross'])
  })

  test('a dialog that cannot open brings the question back, to be decided', async (t) => {
    const runtime = await start(t, {
      parent: [c.workflow('@child'), 'ok'],
      'parent.side': [c.passAllUp(), c.passAllUp(), c.answerAll('keep')],
      child: [DELETE, 'done'],
    })
    await runtime.run()
    assert.match(runtime.model.of('parent.side')[2].text, /cannot be passed up: no user-questions provider/)
    assert.deepEqual(resultsOf(runtime.model, 'child'), ['Your parent answered:\nkeep'])
  })

  test("Stop closes a workflow child's dialog, and no request follows", async (t) => {
    const { runtime, model, parent, dialog } = await blocked(t, ['a'], c.passAllUp())
    const opened = await dialog()
    const requests = model.requests.length
    await runtime.stop(parent)
    await runtime.quiet()
    assert.deepEqual([opened.open, model.requests.length], [false, requests])
  })

  for (const [when, step] of Object.entries({ 'is thinking about it': held(), 'has passed it up': c.passAllUp() })) {
    test(`after Stop a background child stays paused, when the parent ${when}, until the next prompt`, async (t) => {
      const tick = mockClock(t)
      const asks = held(DELETE)
      const steps = ['ok', step, c.answerAll('keep them'), held()]
      const scene = await family(start, t, {
        steps,
        size: 2,
        script: { child: ({ tag, step }) => (tag === '0' && step === 0 ? asks() : held()()) },
      })
      const { runtime, model, parent, children, idle } = scene
      const { dialogs, dialog } = user(scene)
      await idle()
      asks.open()
      await (when.includes('passed') ? dialog() : model.reached('parent', 3))
      await runtime.stop(parent)
      const later = await pose(scene, children[1], 'and the logs?')
      const requests = model.requests.length
      tick(86_400_000)
      await runtime.ctx.sessions.flush(parent.session)
      assert.deepEqual(
        [model.requests.length, parent.status, dialogs.filter(({ open }) => open)],
        [requests, 'idle', []],
      )

      runtime.prompt(parent, 'keep everything')
      const request = await model.reached('parent', 4)
      assert.deepEqual(
        c.questionsIn(request).map(({ question }) => question),
        ['delete the backups?', 'and the logs?'],
      )
      assert.equal(count(transcript(request), 'ended unanswered'), 0)
      assert.equal((await later.result).answer, 'keep them')
      assert.equal((await model.reached('child', 3)).text, 'Your parent answered:\nkeep them')
    })
  }

  test('stopping a subagent stops the child that is paused on it, and does not let it go ahead', async (t) => {
    mockClock(t)
    const script = {
      parent: [c.workflow('@middle'), 'ok'],
      middle: [c.background('@child'), held()],
      child: [(_, model) => model.reached('middle', 2).then(() => DELETE), 'deleted'],
    }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    const middle = await runtime.agent('middle', 2)
    await runtime.until(() => written(middle).some((text) => text.includes('delete the backups')))
    await runtime.stop(parent)
    await runtime.quiet()
    assert.deepEqual(runtime.model.requests.map(({ role }) => role).sort(), ['child', 'middle', 'middle', 'parent'])
  })
})
