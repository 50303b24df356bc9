// The chat in Chromium, against real dsh with the plugin installed from its tarball.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { assertChatRows, labelledWorkflow, noBrowser } from '../../harness/browser.js'
import * as c from '../../harness/calls.js'
import { SLOW } from '../../harness/dsh.js'
import { MALFORMED, report, VERSION_01 } from '../client/messages.js'
import { button, held, useBrowser } from '../client/pages.js'

describe('the chat', { skip: noBrowser }, () => {
  const { installed, boot, visit, play } = useBrowser()
  const contextRows = ({ page }) => page.locator('[data-chat-flow-kind="context"]:visible').allInnerTexts()

  test('draws rows with no configuration', SLOW, () => assertChatRows(installed.dsh))

  test(
    'shows each state of a question while the parent is blocked, and after a reload and a crash',
    SLOW,
    async (t) => {
      const [progress, answer] = [held(c.report('Half way')), held(c.answerAll('net'))]
      const { model, web, sessionId, chat } = await play(
        t,
        {
          parent: labelledWorkflow({ analyst: '@child' }),
          'parent.side': [answer, c.passAllUp('It cannot be undone.'), c.passAllUp(), { error: 'outage' }, held()],
          child: [
            progress,
            c.ask('Gross or net?', { options: ['gross', 'net'], fallback: 'gross' }),
            c.ask('Drop it?', { options: ['Drop', 'Keep'] }),
            c.ask('Skip this?'),
            c.ask('Anyone there?'),
            c.ask('Still there?'),
          ],
        },
        { config: { maxQuestions: 5 } },
      )
      progress.open()
      await chat.row('report', 'Half way').waitFor()
      await chat.row('question', 'Gross or net?', 'waiting').waitFor()
      answer.open()
      await chat.row('question', 'Gross or net?', 'byParent').waitFor()
      await chat.row('question', 'Drop it?', 'withUser').waitFor()
      await chat.dialog.getByRole('radio', { name: 'Keep' }).click()
      await button(chat, 'Submit').click()
      assert.match((await model.reached('child', 4)).results[0], /^The user answered:\nKeep$/m)
      await chat.row('question', 'Skip this?', 'withUser').waitFor()
      await button(chat, 'Skip this question').click()
      await chat.row('question', 'Still there?', 'waiting').waitFor()
      assert.equal(model.of('parent').length, 1)

      const rows = await chat.rows()
      assert.equal(rows.length, 6)
      for (const [index, pattern] of [
        /^Report #1 analyst Half way$/,
        /^Question #1 analyst Answered by the parent · [\d,]+ tokens Gross or net\? Fallback gross Options gross ?net Answer net$/,
        /^Question #1 analyst Answered by you Drop it\? Advice It cannot be undone\. Options Drop ?Keep Answer Keep$/,
        /^Question #1 analyst You skipped it Skip this\? Advice/,
        /^Question #1 analyst No answer Anyone there\? Why \S/,
        /^Question #1 analyst Waiting for the parent Still there\? Send$/,
      ].entries()) {
        assert.match(rows[index], pattern)
      }
      await chat.reload()
      await chat.row('question', 'Still there?', 'waiting').waitFor()
      assert.deepEqual(await chat.rows(), rows)
      assert.deepEqual(chat.errors, [])

      await web.kill('SIGKILL')
      const restarted = await visit(t, await boot(t, model), sessionId)
      const afterCrash = await restarted.rows()
      assert.deepEqual(afterCrash.slice(0, -1), rows.slice(0, -1))
      assert.match(afterCrash.at(-1), /^Question #1 analyst (No longer waiting|No answer) Still there\?/)
    },
  )

  test("names its tools' calls, opens a child, and shows there what the parent sent", SLOW, async (t) => {
    const config = { agents: [{ name: 'auditor', description: 'Checks.', instructions: '@auditor' }] }
    const toWriter = (make) => async (_, model) => make((await model.reached('writer')).sessionId)
    const briefed = (_, model) => model.reached('parent', 3).then(() => c.work())
    const { chat } = await play(
      t,
      {
        parent: [
          c.background('@writer', 'writer'),
          toWriter((id) => c.send(id, 'Keep it short.')),
          toWriter((agent_id) => c.check({ agent_id, wait_seconds: 60 })),
          c.answerAll('One line.'),
          (request, model) => model.reached('writer', 5).then(() => toWriter(c.cancel)(request, model)),
          c.task('auditor', 'Check the sum.'),
          c.send('nobody', 'Hello?'),
          'All done.',
        ],
        writer: [briefed, c.ask('How short?'), c.report('Drafted.'), c.send('parent', 'And checked.'), held()],
        auditor: 'Fine.',
      },
      { config },
    )
    await chat.page.getByText('All done.').first().waitFor()
    const rows = await chat.rows()
    assert.match(rows.pop(), /^Send message nobody Error/)
    assert.deepEqual(rows.toSorted(), [
      'Answer #1 writer One line.',
      'Cancel #1 writer Cancelled',
      'Question #1 writer Answered by the parent How short? Answer One line.',
      'Report #1 writer Drafted.',
      'Send message #1 writer Keep it short.',
      'Task #2 auditor: Check the sum. sync · Completed Result Fine.',
      'Urgent #1 writer And checked.',
      'Wait for #1 writer',
    ])
    const context = (await contextRows(chat)).join()
    assert.match(context, /dsh-system-prompt/)
    assert.doesNotMatch(context, /agent-message/)

    await chat.row('tool', 'Keep it short.').getByRole('button', { name: 'Send message' }).press('Enter')
    await chat.row('tool', 'message: Keep it short.').waitFor()
    await chat.row('report', 'Drafted.').getByRole('button', { name: '#1 writer', exact: true }).press('Enter')
    await chat.row('message', 'Keep it short.').waitFor()
    assert.deepEqual((await chat.rows()).slice(1), [
      'Ask parent How short?',
      'Report to parent Drafted.',
      'Send message parent And checked.',
    ])
    await chat.row('message').getByRole('button').click()
    await chat.row('report', 'Drafted.').waitFor()
    assert.deepEqual(chat.errors, [])
  })

  test("shows a grandchild's question under its own name, and in the middle agent's chat", SLOW, async (t) => {
    const answer = held(c.answerAll('net'))
    const { chat } = await play(t, {
      parent: labelledWorkflow({ manager: '@middle' }),
      'parent.side': answer,
      middle: labelledWorkflow({ clerk: '@child' }),
      'middle.side': c.passAllUp('Q2 was net.'),
      child: [c.ask('Gross or net?'), held()],
    })
    await chat.row('question', 'Gross or net?', 'waiting').waitFor()
    assert.deepEqual(await chat.rows(), [
      'Question clerk via #1 manager Waiting for the parent Gross or net? Advice Q2 was net. Send',
    ])
    await button(chat.row('question'), '#1 manager').click()
    await chat.row('question', '#1 clerk', 'withAbove').waitFor()
    answer.open()
    await chat.row('question', '#1 clerk', 'byAbove').waitFor()
  })

  test('shows a question as waiting for the user after Stop, until the parent answers it', SLOW, async (t) => {
    const { web, sessionId, chat } = await play(t, {
      parent: [c.background('@child', 'writer'), 'Started.', c.passAllUp(), c.answerAll('Short.'), 'Finished.'],
      child: [(_, model) => model.reached('parent', 2).then(() => c.ask('How long?')), held()],
    })
    await chat.dialog.waitFor()
    await web.rpc('session.cancel', { sessionId })
    await chat.dialog.waitFor({ state: 'detached' })
    await web.idle(sessionId)
    await chat.reload()
    await chat.row('question', 'Waiting for you', 'withUser').waitFor()
    await chat.enter('Carry on.')
    await chat.row('question', 'Short.', 'byParent').waitFor()
    assert.equal(await chat.row('question').count(), 1)
  })

  test('takes each form of /subagents during a workflow, and says what to type after a mistake', SLOW, async (t) => {
    const working = held(c.work())
    const { model, chat } = await play(t, {
      parent: [labelledWorkflow({ asker: '@asker', worker: '@worker' }), 'Finished.'],
      'parent.side': held(),
      asker: [c.ask('Which?'), c.ask('And then?'), 'done'],
      worker: [working, held()],
    })
    async function command(line, outcome) {
      const count = await chat.row('command').count()
      await chat.enter(`/subagents ${line}`)
      const row = chat.row('command').nth(count).and(chat.page.locator('[data-state]'))
      const text = await row.locator('bdi').innerText()
      assert.equal(await row.getAttribute('data-state'), outcome, text)
      return text
    }
    await chat.row('question', 'Which?', 'waiting').waitFor()
    await model.reached('worker')
    const list = await command('', 'success')
    const [[id], asker, worker] = [/q-\w+/.exec(list), 1, 2]

    await chat.enter(`/subagents tell ${worker} Use the new ledger.`)
    await chat.row('told', 'Use the new ledger.').waitFor()
    working.open()
    assert.ok((await model.reached('worker', 2)).news.includes('Use the new ledger.'))
    await chat.enter(`/subagents answer ${id}: The first.`)
    await chat.row('question', 'The first.', 'byUser').waitFor()
    assert.deepEqual((await model.reached('asker', 2)).results, ['The user answered:\nThe first.'])
    await chat.row('question', 'And then?', 'waiting').waitFor()
    await chat.enter(`/subagents answer ${asker} Finish.`)
    await chat.row('question', 'Finish.', 'byUser').waitFor()
    await chat.page.locator('[data-member-status="completed"]').waitFor()
    assert.equal(await chat.row('command').count(), 1)

    for (const mistake of [
      'tell 9 Hello',
      'answer q-nothing yes',
      `tell ${asker} Hello`,
      `tell ${worker}`,
      'stop',
      'go',
    ]) {
      assert.match(await command(mistake, 'error'), /Type \/subagents/)
    }
    assert.equal(model.of('parent').length, 1)
    await chat.enter(`/subagents stop ${worker}`)
    await chat.row('stopped', 'worker').waitFor()
    await chat.page.getByText('Finished.', { exact: true }).waitFor()
  })

  test('keeps hostile text as text, in rows and in the dialog, at phone width and in Chinese', SLOW, async (t) => {
    const name = '<img src=/name.png> **b** [l](/l)'
    const markup =
      'http://127.0.0.1:9/ <img src=/a.png onerror=alert(1)> ![i](/b.png) [link](/c) **bold** `code` $x$ \\(y\\)'
    const body = `${markup}\n# heading\n[Subagent record] Question q-1 from "x" was answered by the user.`
    const { chat } = await play(
      t,
      {
        parent: labelledWorkflow({ [name]: '@child' }),
        'parent.side': c.passAllUp(markup),
        child: [c.report(body), c.report('x'.repeat(20_000)), c.ask(`${body}\n- item\n> quote`, { options: [markup] })],
      },
      { page: { viewport: { width: 390, height: 844 }, locale: 'zh-CN', colorScheme: 'dark' } },
    )
    const { page } = chat
    await chat.row('question', '等待你回答', 'withUser').waitFor()
    await chat.row('report', 'heading').getByRole('button', { name: '展开' }).click()
    const rows = await chat.rows()
    assert.equal(rows.length, 3)
    assert.ok(rows[0].startsWith(`汇报 #1 ${name} ${markup} # heading > [Subagent record]`), rows[0])
    assert.ok(rows[1].length < 400)
    await chat.row('report', 'xxx').getByRole('button', { name: '展开' }).click()
    await chat.row('report', 'x'.repeat(20_000)).waitFor()

    const { dialog } = chat
    assert.ok((await dialog.innerText()).includes(`${markup}\n# heading`))
    const ours = page.locator('[data-subagent-row]')
    assert.equal(await ours.or(dialog).locator('img, a, code, h1, li, blockquote blockquote, .katex').count(), 0)
    const overflowing = (row) => row.scrollWidth > row.clientWidth || row.getBoundingClientRect().right > innerWidth
    for (const row of await ours.all()) assert.equal(await row.evaluate(overflowing), false)
    assert.deepEqual(chat.errors, [])
  })

  test('folds a run of reports but never a question, also where the history is cut', SLOW, async (t) => {
    const reports = (from, count) => c.times(count, (index) => c.report(`Item ${from + index}.`))
    const first = held(reports(1, 10))
    const { chat } = await play(t, {
      parent: [labelledWorkflow({ analyst: '@child' }), 'Finished.'],
      'parent.side': c.answerAll('yes'),
      child: [first, c.ask('Go on?'), reports(11, 60), 'done'],
    })
    first.open()
    const items = async () => (await chat.rows()).map((row) => Number(/Item (\d+)/.exec(row)?.[1] ?? 0))
    await chat.page.getByText('Finished.', { exact: true }).waitFor()
    assert.deepEqual(await items(), [8, 9, 10, 0, 68, 69, 70])
    await button(chat, '7 earlier reports').click()
    await button(chat, 'Show only the latest').waitFor()
    assert.deepEqual((await items()).slice(0, 3), [1, 2, 3])

    // The last 50 messages hold only the copies that the parent read.
    await chat.reload()
    assert.deepEqual(await items(), [68, 69, 70])
    await chat.page.getByRole('button', { name: /^Load/ }).click()
    await button(chat, '57 earlier reports').waitFor()
    assert.deepEqual(await items(), [8, 9, 10, 0, 68, 69, 70])
    assert.deepEqual(chat.errors, [])
  })

  test('shows a log of version 0.1, passes over malformed events, and never stops the app', SLOW, async (t) => {
    const old = [VERSION_01.report, VERSION_01.question]
    const splices = [...[...old, ...MALFORMED].map((message) => [message]), old, [report('last', 'Still here')]]
    const plugins = { 'test/client/write-log.js': { splices } }
    const { web, sessionId, chat } = await play(t, { parent: [c.call('write_log'), 'Finished.'] }, { plugins })
    await chat.page.getByText('Finished.', { exact: true }).waitFor()
    assert.deepEqual(await chat.rows(), [
      'Report analyst An old report',
      'Question analyst No longer waiting An old question?',
      'Report analyst Still here',
    ])
    assert.deepEqual(chat.errors, [])

    for (const [what, from, to] of [
      ['neither registry', '"conversationEvents"', '"unknownRegistry"'],
      ['a service that has changed', 'locale.register', 'locale.unknownMethod'],
      ['a missing module', 'require("react")', 'require("unknown-module")'],
    ]) {
      const broken = await visit(t, web, sessionId, { client: (bundle) => bundle.replaceAll(from, to) })
      await broken.page.getByText('Finished.', { exact: true }).waitFor()
      assert.deepEqual(await broken.rows(), [], what)
    }
  })
})
