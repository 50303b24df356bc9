// A child that calls DSH's own tool for asking the user.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { family, user } from '../../harness/family.js'
import { transcript } from '../../harness/model.js'
import { onEveryLine } from '../../harness/runtime.js'

const ASK = c.askUser('Drop the table?', 'Drop', 'Keep')
const many = (...questions) =>
  c.call('ask_user_question', { questions: questions.map((question, index) => ({ id: `i${index}`, question })) })
const answersOf = async (model) => JSON.parse((await model.reached('child', 2)).results[0]).answers

onEveryLine((start) => {
  test('a background child asks its parent, which is told that it was meant for the user', async (t) => {
    const script = { parent: [c.background('@child'), c.check({ wait_seconds: 60 }), c.answerAll('Keep'), 'ok'] }
    const asks = (_, model) => model.reached('parent', 2).then(() => ASK)
    const runtime = await start(t, { ...script, child: [asks, 'done'] })
    const { dialogs } = user(runtime)
    await runtime.root('@parent')
    assert.deepEqual(await answersOf(runtime.model), [
      { id: 'choice', selected: ['Keep'], custom: 'Your parent answered:\nKeep' },
    ])
    const { text } = runtime.model.of('parent')[2]
    assert.match(text, /waiting_for_answer/)
    assert.match(text, /Drop the table\?\n\(Meant for the user\.\)\nOptions.*\n- Drop\n- Keep/)
    assert.equal(dialogs.length, 0)
  })

  test("a foreground child's question reaches the user, whose choice it gets by its label", async (t) => {
    const options = [{ label: 'Drop', description: 'It is\nunused.' }, { label: 'Keep' }]
    const runtime = await start(t, {
      parent: [c.foreground('@child'), 'ok'],
      'parent.side': c.passAllUp('Yours.'),
      child: [c.call('ask_user_question', { questions: [{ id: 'x', question: 'Drop it?', options }] }), 'done'],
    })
    const { dialog } = user(runtime)
    await runtime.root('@parent')
    const opened = await dialog()
    assert.equal(opened.question, 'Drop it?')
    opened.choose(opened.options[0].label)
    assert.deepEqual(await answersOf(runtime.model), [
      { id: 'x', selected: ['Drop'], custom: 'The user answered:\nDrop: It is unused.' },
    ])
  })

  test('each item is a question on the budget, and one that is refused does not cost the others', async (t) => {
    const runtime = await start(
      t,
      {
        parent: [c.foreground('@child'), 'ok'],
        'parent.side': c.answerAll(({ question }) => `${question}!`),
        child: [many('a', ' ', 'b', 'c'), 'done'],
      },
      { config: { maxQuestions: 2 } },
    )
    await runtime.run()
    const [a, blank, b, spent] = (await answersOf(runtime.model)).map(({ custom }) => custom)
    assert.deepEqual([a, b], ['Your parent answered:\na!', 'Your parent answered:\nb!'])
    assert.match(blank, /^Not asked\. .*blank/)
    assert.match(spent, /budget of 2 questions is spent\. Go on with your best judgment only if that can be undone/)
  })

  test('a program gets the same value', async (t) => {
    const script = {
      parent: [c.inProgram(c.foreground('@child')), 'ok'],
      'parent.side': c.answerAll('Keep'),
      child: [c.program(`return (${c.inCode(ASK)}).answers[0].selected[0] + '!'`), 'done'],
    }
    const runtime = await start(t, script, { code: true })
    await runtime.run()
    assert.match(runtime.model.of('child')[1].results[0], /Keep!/)
  })

  test("bad arguments are DSH's to refuse, and with questions off so is the call", async (t) => {
    for (const [call, config] of [[c.call('ask_user_question', { questions: 'Drop?' })], [ASK, { maxQuestions: 0 }]]) {
      const runtime = await start(t, { parent: [c.foreground('@child'), 'ok'], child: [call, 'done'] }, { config })
      await runtime.run()
      assert.match(runtime.model.of('child')[1].results[0], /^Error/)
      assert.doesNotMatch(transcript(runtime.model.of('parent').at(-1)), /Subagent question/)
    }
  })

  test('stopping the child ends its question', async (t) => {
    const { runtime, parent, child, model, ctx } = await family(start, t, {
      script: { child: ASK },
      steps: ['ok'],
      config: { agents: [{ name: 'a', description: 'd', instructions: 'i' }] },
    })
    await model.until(() => transcript(model.of('parent').at(-1)).includes('Drop the table?'))
    await runtime.call(parent, c.cancel(child.id))
    await runtime.until(() => !ctx.agents.get(child.id))
    assert.match((await runtime.command(parent, '/subagents')).text, /0 running, 0 open questions/)
  })
})
