// `node demo/pictures.js` retakes the pictures in docs/ from the web demo.
import { join } from 'node:path'
import { Chat, launch } from '../harness/browser.js'
import { Dsh, PROJECT } from '../harness/dsh.js'
import { gate } from '../harness/model.js'
import { start } from './web.js'

const gates = new Map()
const step = (name) => gates.get(name) ?? gates.set(name, gate()).get(name)

const dsh = await Dsh.install(['web'])
const browser = await launch()
const { web, sessionId } = await start(dsh, (_, name) => step(name).promise)
try {
  const chat = await Chat.open(browser, web, sessionId, { viewport: { width: 1100, height: 970 } })
  const take = (file) => chat.page.screenshot({ path: join(PROJECT, 'docs', file), animations: 'disabled' })
  step('side').resolve()
  for (const [name, kind, text] of [
    ['merged', 'report', 'Merged'],
    ['found', 'report', 'Found'],
    ['ask', 'question', 'Answered by the parent'],
    ['July', 'report', 'July'],
  ]) {
    step(name).resolve()
    await chat.row(kind, text).waitFor()
  }
  await chat.row('report', 'July').getByRole('button', { name: /^Tell/ }).click()
  await chat.page.keyboard.type('Leave out the intercompany invoices.')
  await take('chat.png')
  await chat.page.keyboard.press('Escape')
  step('drop').resolve()
  await chat.row('question', 'Waiting for you').waitFor()
  await chat.dialog.getByRole('radio', { name: 'Keep it' }).click()
  await take('question-dialog.png')
} finally {
  await browser.close()
  await web.kill('SIGKILL')
  await dsh.remove()
}
