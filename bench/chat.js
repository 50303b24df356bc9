// The web chat while 32 workflow children send 1,600 reports, with the plugin's client and with an empty one in its place.
// `node bench/chat.js` prints the figures.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { Chat, launch } from '../harness/browser.js'
import * as c from '../harness/calls.js'
import { Dsh, PROJECT } from '../harness/dsh.js'
import { gate, Model } from '../harness/model.js'
import { timed } from './measure.js'

const [CHILDREN, REPORTS_EACH] = [32, 50]
const EMPTY = `window.__ModuleLoader__.load({ id: 'dsh-subagent-channel', factory: () => ({ apply() {} }) })`

async function measure(dsh, browser, client) {
  const begin = gate()
  const reports = ({ tag }) => c.times(REPORTS_EACH, (index) => c.report(`Part ${tag}: item ${index} is checked.`))
  const model = new Model({
    parent: [c.workflow(...c.times(CHILDREN, (index) => `@child:${index}`)), 'All is checked.'],
    child: [(request) => begin.promise.then(() => reports(request)), 'done'],
  })
  const web = await dsh.web(model)
  try {
    const chat = await Chat.open(browser, web, await web.open('@parent'), { client })
    const { page } = chat
    page.setDefaultTimeout(300_000)
    await model.reached('child', CHILDREN)
    await page.evaluate(() => {
      window.longTasks = []
      const note = (list) => window.longTasks.push(...list.getEntries().map(({ duration }) => duration))
      new PerformanceObserver(note).observe({ type: 'longtask' })
    })
    const answer = page.locator('[data-chat-flow-kind="assistant-step"]', { hasText: 'All is checked.' })
    const runMs = await timed(() => begin.resolve() ?? answer.waitFor())
    if (!client) await page.getByText('1,597 earlier reports').waitFor()
    const figures = await page.evaluate(() => {
      const rows = [...document.querySelectorAll('[data-chat-flow-kind]')].filter((row) => row.offsetHeight > 0)
      return {
        rows: rows.length,
        heightPx: rows[0].parentElement.offsetHeight,
        elements: document.querySelectorAll('*').length,
        longestTaskMs: Math.max(0, ...window.longTasks),
      }
    })
    const box = chat.prompt
    await box.focus()
    const keyMs = (await timed(() => box.pressSequentially('x'.repeat(20)))) / 20
    const reloadMs = await timed(() => chat.reload().then(() => answer.waitFor()))
    await chat.close()
    return { ...figures, runMs, keyMs, reloadMs }
  } finally {
    await web.kill('SIGKILL')
  }
}

/**
 * For each page: `runMs` from the first report to the parent's answer on screen, and the
 * `longestTaskMs` that blocked the page meanwhile; then its visible `rows`, `heightPx` and `elements`, the `keyMs` to
 * type one character, and `reloadMs`.
 */
export async function chat() {
  // A home of its own: at each event DSH's page goes over every stored session, and other benchmarks leave thousands.
  const [dsh, browser] = await Promise.all([Dsh.install(['web']), launch()])
  try {
    return {
      bundleBytes: statSync(join(PROJECT, 'dist', 'client.js')).size,
      withoutClient: await measure(dsh, browser, () => EMPTY),
      withClient: await measure(dsh, browser),
    }
  } finally {
    await Promise.all([browser.close(), dsh.remove()])
  }
}

if (import.meta.main) {
  const { bundleBytes, ...pages } = await chat()
  console.table(
    JSON.parse(JSON.stringify(pages), (_, value) => (typeof value === 'number' ? Math.round(value) : value)),
  )
  console.log(`The bundle is ${bundleBytes} bytes.`)
}
