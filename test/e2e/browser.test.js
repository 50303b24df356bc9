// Needs `chromium` on PATH, or CHROMIUM set to a browser. SCREENSHOT names a file for a picture of the dialog.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import { chromium } from 'playwright-core'
import * as c from '../../harness/calls.js'
import { Dsh, LINE } from '../../harness/dsh.js'
import { Model } from '../../harness/model.js'

const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'chromium'))
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync)
const skip =
  (LINE.name !== '0.1' && 'the clicks follow the pages of DSH 0.1') ||
  (!executablePath && !process.env.CI && 'no chromium on PATH')

test("a workflow child's question reaches the user's dialog, and the choice reaches the child", { skip }, async (t) => {
  const dsh = await Dsh.install(['web'])
  const model = new Model({
    parent: [
      { text: 'I will have an analyst total the quarter.', calls: [c.workflow('Total Q3 revenue. @analyst')] },
      'Done.',
    ],
    'parent.side': [
      c.askUser('The analyst asks: gross or net revenue?', 'Gross', 'Net'),
      (request) => c.answerAll(/"selected":\["(\w+)"/.exec(request.text)[1])(request),
    ],
    analyst: [c.ask('Gross or net revenue?', { options: ['Gross', 'Net'] }), c.echo],
  })
  const web = await dsh.web(model)
  const browser = await chromium.launch({ executablePath })
  t.after(async () => {
    await browser.close()
    await web.kill('SIGKILL')
    await dsh.remove()
  })
  await web.open('What was our Q3 revenue? @parent')
  await model.reached('parent.side')

  const page = await browser.newPage({ viewport: { width: 1100, height: 780 }, locale: 'en-US' })
  page.setDefaultTimeout(15_000)
  await page.goto(web.url)
  await page.getByRole('button', { name: 'Continue' }).click()
  await page.getByText('Scripted session').first().click()
  await page.getByText('The analyst asks: gross or net revenue?').waitFor()
  assert.equal(model.of('parent').length, 1)
  await page.getByText('Net', { exact: true }).click()
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT })
  await page.getByRole('button', { name: 'Submit' }).click()
  assert.deepEqual((await model.reached('analyst', 2)).results, ['Your parent answered:\nNet'])
})
