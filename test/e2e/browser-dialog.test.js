// A child's question in DSH's dialog, in Chromium.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { labelledWorkflow, noBrowser } from '../../harness/browser.js'
import * as c from '../../harness/calls.js'
import { SLOW } from '../../harness/dsh.js'
import { count } from '../../harness/model.js'
import { button, held, useBrowser } from '../client/pages.js'

describe('the dialog', { skip: noBrowser }, () => {
  const { visit, play } = useBrowser()

  test('does not take the end of a prompt for an answer', SLOW, async (t) => {
    const ask = held(c.ask('Which folder?'))
    const { model, chat } = await play(t, {
      parent: labelledWorkflow({ cleaner: '@child' }),
      'parent.side': c.passAllUp('Only you know.'),
      child: [ask, held()],
    })
    await chat.prompt.click()
    await chat.page.keyboard.type('Please also check ')
    ask.open()
    await chat.dialog.waitFor()
    await chat.page.keyboard.type('the totals')
    await chat.page.keyboard.press('Enter')
    assert.equal(await chat.dialog.getByRole('textbox').inputValue(), '')
    assert.equal(await chat.row('question').getByRole('textbox').inputValue(), '')

    await chat.row('question').getByRole('textbox').fill('build')
    await chat.page.keyboard.press('Enter')
    assert.deepEqual((await model.reached('child', 2)).results, ['The user answered:\nbuild'])
    await chat.dialog.waitFor({ state: 'detached' })
  })

  test('asks one question at a time, of children with equal names, and a double click skips one', SLOW, async (t) => {
    const { model, chat } = await play(t, {
      parent: [c.workflow(...c.times(3, (tag) => `${'Check the part. '.repeat(5)} @child:${tag}`)), 'Finished.'],
      'parent.side': c.passUpTogether('Your call.'),
      child: [({ tag }) => c.ask(`Drop table ${tag}?`, { options: ['Yes', 'No'] }), 'done'],
    })
    await chat.row('question', '', 'withUser').nth(2).waitFor()
    const names = await chat.row('question').getByTitle(/^Open/).allInnerTexts()
    assert.deepEqual(names.map((name) => name.slice(0, 2)).toSorted(), ['#1', '#2', '#3'])
    const title = () => chat.dialog.getByRole('heading').innerText()
    const first = await title()
    assert.equal(await chat.dialog.getByRole('radio').count(), 3)
    await button(chat, 'Skip this question').dblclick({ delay: 80 })
    await chat.dialog.filter({ hasText: '1 more waiting', hasNotText: first }).waitFor()
    assert.equal(await chat.row('question', '', 'declined').count(), 1)

    const second = await title()
    await chat.dialog.getByRole('radio', { name: 'No' }).click()
    await button(chat, 'Submit').click()
    await chat.row('question', second, 'byUser').waitFor()
    await chat.dialog.filter({ hasNotText: second }).getByRole('radio', { name: 'Stop this subagent' }).click()
    await button(chat, 'Submit').click()
    await chat.row('stopped').waitFor()
    await chat.page.getByText('Finished.', { exact: true }).waitFor()
    assert.equal(count(model.readBy('child').join(), 'The user answered'), 1)
  })

  test('keeps its options in reach under long text, and an address as it was written', SLOW, async (t) => {
    const address = 'https://example.com/a_b?c=1&d=2#e'
    const question = `Drop the table? ${'Nothing has read it for years. '.repeat(12)}See ${address} or ops@example.com.`
    const { web, sessionId } = await play(t, {
      parent: labelledWorkflow({ manager: '@middle' }),
      'parent.side': c.passAllUp('There is no backup of it. '.repeat(50)),
      middle: labelledWorkflow({ clerk: '@child' }),
      'middle.side': c.passAllUp('Keep the data?'),
      child: [c.ask(question, { options: ['Yes', 'No'] }), held()],
    })
    for (const [width, height] of [
      [390, 844],
      [1366, 650],
    ]) {
      const chat = await visit(t, web, sessionId, { viewport: { width, height } })
      const { dialog } = chat
      const option = await dialog.getByRole('radio', { name: 'Yes' }).boundingBox()
      assert.ok(option.y + option.height <= (await dialog.locator('footer').boundingBox()).y)
      await dialog.getByRole('radio', { name: 'No' }).click()
      await button(chat, 'Submit').click({ trial: true })
      const submit = await button(chat, 'Submit').boundingBox()
      const card = await dialog.locator('section').boundingBox()
      assert.ok(submit.y + submit.height <= height && submit.x + submit.width <= card.x + card.width)
      const text = await dialog.innerText()
      assert.match(text, /^clerk\n+Drop the table\?/)
      assert.ok(text.includes(`See ${address} or ops@example.com.`), text)
      assert.equal(await dialog.locator('a, img').count(), 0)
      assert.equal(await chat.row('question').count(), 1)
    }
  })
})
