// The controls on the rows, in Chromium.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { start } from '../../demo/web.js'
import { labelledWorkflow, noBrowser } from '../../harness/browser.js'
import * as c from '../../harness/calls.js'
import { SLOW } from '../../harness/dsh.js'
import { gate } from '../../harness/model.js'
import { button, held, useBrowser } from '../client/pages.js'

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement)
const painted = ({ page }) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))

describe('the controls', { skip: noBrowser }, () => {
  const { installed, visit, play } = useBrowser()

  test('answer, tell and stop by keyboard, each leaving one row, and a second tab agrees', SLOW, async (t) => {
    const { model, web, sessionId, chat } = await play(t, {
      parent: [labelledWorkflow({ clock: '@child' }), 'Finished.'],
      'parent.side': held(),
      child: [c.ask('Which zone?', { options: ['UTC', 'Europe/Berlin', 'EST'] }), held()],
    })
    const other = await visit(t, web, sessionId)
    const { keyboard } = chat.page
    const row = chat.row('question')
    await button(row, 'Tell #1 clock').press('Enter')
    await keyboard.type('Yes keep going')
    await keyboard.press('Shift+Enter')
    await keyboard.type('and be brief')
    await keyboard.press('Enter')
    await chat.row('told').waitFor()
    assert.deepEqual(await row.locator('[aria-pressed]').allInnerTexts(), ['UTC', 'Europe/Berlin', 'EST'])

    await button(row, 'UTC').focus()
    for (const key of ['Tab', 'Space', 'Tab', 'Tab']) await keyboard.press(key)
    assert.equal(await row.getByRole('textbox', { name: 'Answer #1 clock' }).inputValue(), 'Europe/Berlin')
    assert.equal(model.of('child').length, 1)
    await keyboard.press('Enter')
    const { text } = await model.reached('child', 2)
    assert.match(text, /The user answered:\nEurope\/Berlin/)
    assert.match(text, /Yes keep going\nand be brief/)
    await row.getByRole('textbox').waitFor({ state: 'detached' })
    assert.ok(await hasFocus(row))

    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await keyboard.press(key)
    for (const tab of [chat, other]) {
      await tab.page.getByText('Finished.', { exact: true }).waitFor()
      const [question, ...rest] = await tab.rows()
      assert.match(question, /Answered by you .* Answer Europe\/Berlin$/)
      assert.deepEqual(rest, ['You told #1 clock Yes keep going and be brief', 'You stopped #1 clock'])
      assert.equal(await button(tab, 'Stop #1 clock').count(), 0)
      assert.deepEqual(tab.errors, [])
    }
  })

  test('say why they failed, keep the draft, and show the command where none can run', SLOW, async (t) => {
    const [answer, finish] = [held(c.answerAll('net')), held('done')]
    const { web, sessionId, chat } = await play(t, {
      parent: [labelledWorkflow({ analyst: '@child' }), 'Finished.'],
      'parent.side': answer,
      child: [c.report('Started.'), c.ask('Gross or net?'), finish],
    })
    const client = (bundle) => bundle.replace('"remote.commands"', '"remote.unknown"')
    const plain = await visit(t, web, sessionId, { client })
    await plain.row('question', /\/subagents answer q-\w+ <text>/).waitFor()
    await button(plain.row('report'), 'Stop #1 analyst').click()
    await plain.row('report', /\/subagents stop [\da-f-]{36}/).waitFor()

    const [report, question] = [chat.row('report'), chat.row('question')]
    await question.getByRole('textbox').fill('gross')
    await button(report, 'Tell #1 analyst').click()
    await report.getByRole('textbox').fill('Too late')
    await chat.page.route(/commands.execute/, (route) => route.abort(), { times: 1 })
    await button(report, 'Send').click()
    await report.getByRole('alert').waitFor()
    answer.open()
    finish.open()
    await chat.page.getByText('Finished.', { exact: true }).waitFor()
    for (const [row, draft, why] of [
      [report, 'Too late', /has finished/],
      [question, 'gross', /q-\w+/],
    ]) {
      await button(row, 'Send').click()
      await row.getByRole('alert').filter({ hasText: why }).waitFor()
      assert.equal(await row.getByRole('textbox').inputValue(), draft)
    }
  })

  test("reach a grandchild, from the root's chat and from its parent's", SLOW, async (t) => {
    const { model, chat } = await play(t, {
      parent: labelledWorkflow({ manager: '@middle' }),
      'parent.side': held(),
      middle: labelledWorkflow({ clerk: '@child' }),
      'middle.side': c.passAllUp('Q2 was net.'),
      child: [c.ask('Gross or net?'), held()],
    })
    await button(chat, 'Tell clerk').click()
    await chat.page.getByRole('textbox', { name: 'Tell clerk' }).fill('Round it.')
    await chat.page.keyboard.press('Enter')
    await chat.row('command', 'Sent to clerk').waitFor()
    await button(chat, '#1 manager').click()
    await chat.row('told', 'Round it.').waitFor()
    await chat.row('question').getByRole('textbox').fill('net')
    await chat.page.keyboard.press('Enter')
    assert.match((await model.reached('child', 2)).text, /The user answered:\nnet/)
    await chat.page.evaluate((sessionId) => {
      localStorage['dsh.sessions.current'] = JSON.stringify({ sessionId })
    }, model.idOf('parent'))
    await chat.reload()
    await button(chat.row('question'), 'clerk').click()
    await chat.row('tool', 'Ask parent').waitFor()
  })

  test('a row in use neither folds nor moves, and an urgent or current report outlasts the rest', SLOW, async (t) => {
    const long = '## Findings\n\nThree tables differ.\n\n| table | rows |\n|---|---|\n| a | 1 |\n| invoices | 18204 |'
    const burst = (from) => held(c.times(10, (index) => c.report(`Item ${from + index}.`)))
    const [first, second, third] = [burst(1), burst(11), burst(21)]
    const { chat } = await play(
      t,
      {
        parent: labelledWorkflow({ busy: '@busy', quiet: '@quiet' }),
        quiet: [c.report('Still reading.'), held()],
        busy: [[c.report('The database is down', 'steer'), c.report(long)], first, second, third, held()],
      },
      { page: { viewport: { width: 1366, height: 500 } } },
    )
    const row = chat.row('report', 'Findings')
    assert.match(await row.innerText(), /## Findings\nThree tables differ\. …/)
    await chat.row('report', 'Still reading.').waitFor()
    async function staysThrough(step, last, focused) {
      await painted(chat)
      const { y } = await row.boundingBox()
      step.open()
      await chat.row('report', last).waitFor()
      await painted(chat)
      assert.ok(Math.abs((await row.boundingBox()).y - y) <= 1)
      assert.ok(await hasFocus(focused))
    }
    await button(row, 'Show more').click()
    const left = async (name) => (await row.getByRole('cell', { name, exact: true }).boundingBox()).x
    assert.equal(await left('1'), await left('18204'))
    await staysThrough(first, 'Item 10.', button(row, 'Show less'))
    const { y } = await row.boundingBox()
    await row.getByRole('cell', { name: 'rows' }).dblclick()
    await chat.page.mouse.move(0, 0)
    assert.equal((await row.boundingBox()).y, y)
    await button(row, 'Show less').click()
    await button(row, 'Tell #1 busy').click()
    await chat.page.keyboard.type('Half a sen')
    await staysThrough(second, 'Item 20.', row.getByRole('textbox'))

    await chat.page.keyboard.press('Escape')
    await chat.prompt.click()
    third.open()
    await chat.row('report', 'Item 30.').waitFor()
    assert.deepEqual((await chat.rows()).toSorted(), [
      'Report #1 busy Item 28.',
      'Report #1 busy Item 29.',
      'Report #1 busy Item 30.',
      'Report #2 quiet Still reading.',
      'Urgent #1 busy The database is down',
    ])
  })

  test("tell equal names apart, and show each task as it is now and DSH's own report", SLOW, async (t) => {
    const agents = [{ name: 'auditor', description: 'Checks.', instructions: 'Audit.' }]
    const finish = held('It adds up.')
    const task = (mode) => c.task('auditor', '@auditor', mode)
    const { chat } = await play(
      t,
      {
        parent: [c.background('@child', 'writer'), task('async'), task('async'), task('sync'), 'Finished.'],
        child: [c.call('report', { output: 'Drafted.' }), held()],
        auditor: finish,
      },
      { config: { agents } },
    )
    await chat.row('task', '#4', 'running').waitFor()
    await chat.row('report', /#1 writer\s+Drafted\./).waitFor()
    await button(chat, 'Stop #3 auditor: @auditor').click()
    await chat.row('task', '#3', 'cancelled').waitFor()
    finish.open()
    for (const number of ['#2', '#4']) await chat.row('task', number, 'completed').waitFor()
    const [first, second, third] = (await chat.rows()).filter((row) => row.startsWith('Task'))
    assert.equal(first, 'Task #2 auditor: @auditor async · Completed Result It adds up.')
    assert.match(second, /^Task #3 auditor: @auditor async · Cancelled Why /)
    assert.equal(third, 'Task #4 auditor: @auditor sync · Completed Result It adds up.')
    await button(chat.row('task'), '#4 auditor: @auditor').click()
    await chat.row('task').first().waitFor({ state: 'detached' })
  })

  test('the web demo invites a control, and repeats what the person really did', SLOW, async (t) => {
    const gates = { wait: gate(), total: gate() }
    const { web, sessionId } = await start(installed.dsh, (_, name) => gates[name]?.promise)
    t.after(() => web.kill('SIGKILL'))
    const chat = await visit(t, web, sessionId)
    await chat.dialog.getByRole('textbox').fill('yes, drop it')
    await chat.page.keyboard.press('Enter')
    await chat.row('report', 'index for September').waitFor()
    await button(chat.row('report', 'Your turn'), 'Tell #1 revenue analyst').click()
    await chat.page.keyboard.type('Use euros')
    await chat.page.keyboard.press('Enter')
    await chat.row('told').waitFor()
    gates.wait.resolve()
    await chat.row('report', 'You told me "Use euros"').waitFor()
    await button(chat.row('told'), 'Stop #1 revenue analyst').click()
    await chat.page.getByText('The revenue analyst did not finish.').waitFor()
    const folds = chat.page.getByRole('button', { name: /earlier reports/ })
    while (await folds.count()) await folds.first().click()
    const rows = (await chat.rows()).join('\n')
    assert.match(rows, /You answered "yes, drop it"/)
    assert.doesNotMatch(rows, /Kept ledger/)
    assert.equal(rows.match(/You told me/g).length, 1)
  })
})
