// The web app in Chromium. Needs `chromium` on PATH, or CHROMIUM set to a browser.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import * as c from './calls.js'
import { LINE } from './dsh.js'
import { gate, Model } from './model.js'

const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'chromium'))
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync)

/** Why no browser can be driven here, or false. It serves as a test's `skip`. */
export const noBrowser =
  (LINE.name !== '0.1' && 'the clicks follow the pages of DSH 0.1') ||
  (!executablePath && !process.env.CI && 'no chromium on PATH')

export const launch = () => chromium.launch({ executablePath })

/** Runs one child for each `label: prompt`, all at once. */
export const labelledWorkflow = (children, name = 'fan-out') =>
  c.call('workflow', {
    meta: { name, description: 'Run the children' },
    script: `return await parallel(${JSON.stringify(Object.entries(children))}.map(([label, prompt]) => () => agent(prompt, { label })))`,
  })

/** One session's chat, in a browser window of its own. */
export class Chat {
  /** What the page threw or logged as an error. */
  errors = []

  /**
   * With no `sessionId` it picks the first session in the sidebar. `client` rewrites the plugin's bundle on its way to
   * the page, and the other options are Playwright's.
   */
  static async open(browser, web, sessionId, { client, ...options } = {}) {
    const chat = new Chat()
    const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, locale: 'en-US', ...options })
    chat.page = page
    page.on('pageerror', (error) => chat.errors.push(error.message))
    page.on('console', (message) => message.type() === 'error' && chat.errors.push(message.text()))
    if (client) {
      await page.route(/dsh-subagent-channel\/client\.js/, async (route) => {
        const response = await route.fetch()
        await route.fulfill({ response, body: client(await response.text()) })
      })
    }
    await page.addInitScript((sessionId) => {
      localStorage['dsh.sessions.current'] ??= JSON.stringify({ sessionId })
    }, sessionId)
    // A new DSH home greets its first visitor with a notice.
    await page.addLocatorHandler(page.getByRole('button', { name: /^(Continue|继续)$/ }), (button) => button.click())
    await page.goto(web.url)
    if (!sessionId) await page.getByText('Scripted session').first().click()
    await chat.ready()
    return chat
  }

  ready() {
    return this.page.locator('[data-chat-flow-kind]:visible').first().waitFor()
  }

  /** The plugin's rows of one kind that contain `text`, and are in `state` if one is given. */
  row(kind, text, state) {
    return this.page.locator(`[data-subagent-row="${kind}"]${state ? `[data-state="${state}"]` : ''}`, {
      hasText: text,
    })
  }

  get prompt() {
    return this.page.locator('[data-composer-seat] textarea:visible').last()
  }

  get dialog() {
    return this.page.locator('[data-question-key]')
  }

  /** The text of each of the plugin's rows on one line, less its Tell and Stop. */
  async rows() {
    const texts = await this.page.locator('[data-subagent-row]').allInnerTexts()
    return texts.map((text) =>
      text
        .replace(/\s+/g, ' ')
        .replace(/ (Tell Stop|告知 停止)/, '')
        .trim(),
    )
  }

  /** Types a prompt or a command. */
  async enter(text) {
    const box = this.prompt
    await box.fill(text)
    await box.press('Enter')
  }

  async reload() {
    await this.page.reload()
    await this.ready()
  }

  close() {
    return this.page.close()
  }
}

/** Throws unless the web profile of this install draws a child's report while its workflow is still running. */
export async function assertChatRows(dsh) {
  const model = new Model({
    parent: [c.task('explorer', '@child'), 'ok'],
    child: [c.report('half way'), () => gate().promise],
  })
  const web = await dsh.web(model)
  let browser
  try {
    browser = await launch()
    const chat = await Chat.open(browser, web, await web.open('@parent'))
    await chat
      .row('report', 'half way')
      .getByRole('button', { name: /^Stop #1 explorer/ })
      .click()
    await chat.row('stopped').waitFor()
  } finally {
    await browser?.close()
    await web.kill('SIGKILL')
  }
}
