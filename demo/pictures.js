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
  const chat = await Chat.open(browser, web, sessionId, { viewport: { width: 1100, height: 900 } })
  const take = (file) => chat.page.screenshot({ path: join(PROJECT, 'docs', file) })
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
  await take('chat.png')
  step('drop').resolve()
  await chat.row('question', 'With you').waitFor()
  await chat.page.getByText('Keep it', { exact: true }).click()
  await take('question-dialog.png')
} finally {
  await browser.close()
  await web.kill('SIGKILL')
  await dsh.remove()
}
