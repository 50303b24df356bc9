// What the tests in Chromium share: real dsh, with the plugin installed from its tarball.
import { after, before } from 'node:test'
import { Chat, launch } from '../../harness/browser.js'
import { Dsh, SLOW } from '../../harness/dsh.js'
import { gate, Model } from '../../harness/model.js'

/** A step that waits until it is opened. */
export function held(step) {
  const { promise, resolve } = gate()
  const reply = (request) => promise.then(() => (typeof step === 'function' ? step(request) : step))
  return Object.assign(reply, { open: resolve })
}

/** In a chat, or in one part of it. */
export const button = (within, name) =>
  (within instanceof Chat ? within.page : within).getByRole('button', { name, exact: true })

/** Call it in a suite. */
export function useBrowser() {
  const installed = {}
  before(async () => {
    ;[installed.dsh, installed.browser] = await Promise.all([Dsh.install(['web']), launch()])
  }, SLOW)
  after(() => Promise.all([installed.browser?.close(), installed.dsh?.remove()]), SLOW)

  async function boot(t, model, options) {
    const web = await installed.dsh.web(model, options)
    t.after(() => web.kill('SIGKILL'))
    return web
  }

  async function visit(t, web, sessionId, options) {
    const chat = await Chat.open(installed.browser, web, sessionId, options)
    t.after(() => chat.close())
    return chat
  }

  async function play(t, script, { page, ...options } = {}) {
    const model = new Model(script)
    const web = await boot(t, model, options)
    const sessionId = await web.open('@parent')
    return { model, web, sessionId, chat: await visit(t, web, sessionId, page) }
  }

  return { installed, boot, visit, play }
}
