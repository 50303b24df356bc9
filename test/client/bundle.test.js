// The built client against stand-ins for DSH 0.2, written from its source, and for hosts that it does not know.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { test } from 'node:test'
import { runInNewContext } from 'node:vm'
import { Context } from '@deepseek-ai/cordis'
import { report } from './messages.js'

const bundle = readFileSync(new URL('../../dist/client.js', import.meta.url), 'utf8')

function load(require = createRequire(import.meta.url)) {
  let client
  const window = { __ModuleLoader__: { load: ({ factory }) => (client = factory(require)) } }
  const document = { createElement: () => ({ remove() {} }), head: { append() {} } }
  runInNewContext(bundle, { window, document, console: { error() {} } })
  return client
}

async function boot(services) {
  const ctx = new Context()
  const views = new Map()
  const slots = { inject: (_, register) => register(), register: (options) => views.set(options.key, options) }
  const all = { slots, locale: { register: () => () => {} }, ...services }
  for (const [name, service] of Object.entries(all)) ctx.provide(name, service)
  await ctx.plugin(load())
  await new Promise(setImmediate)
  return views
}

test('the bundle is under 30 kB and takes only React from the page', () => {
  assert.ok(Buffer.byteLength(bundle) <= 30_000)
  const required = []
  load((name) => required.push(name) && {})
  assert.deepEqual(new Set(required.map((name) => name.replace('/jsx-runtime', ''))), new Set(['react']))
})

test('without React it loads, and does nothing', () => {
  assert.equal(load(() => assert.fail()).apply(undefined), undefined)
})

test('with neither registry it adds nothing', async () => {
  assert.equal((await boot({ sessions: {}, uiWorkspace: {} })).size, 0)
})

test("on 0.2 it uses that line's registry and navigation, and keeps its rows out of the turn", async () => {
  const [definitions, opened] = [[], []]
  const views = await boot({
    sessions: {},
    uiConversation: { events: { register: (definition) => definitions.push(definition) } },
    uiWorkspace: { openSession: (id) => opened.push(id) },
  })
  const [definition] = definitions
  const event = { type: 'agent/inbox/spliced', seq: 7, data: { inserted: [report('m', 'hello')] } }
  const node = definition.buildViewNode({ key: 'key', id: definition.match(event).id, matches: [{ event }] })
  assert.deepEqual([node.anchorSeq, node.location.kind, node.data.text], [7, 'session', 'hello'])
  await views.get(node.kind).inject().open('child-id', ['parent-id'])
  assert.deepEqual(opened, ['child-id'])
})

test('a command that fails, in any of the ways that DSH has, rejects with the reason', async () => {
  let reply
  const commands = { execute: async () => reply }
  const services = { uiConversation: { events: { register() {} } }, uiWorkspace: {} }
  const commandsOf = async (more) => (await boot({ ...services, ...more })).get('subagents').inject().commands
  assert.equal((await commandsOf({})).execute, undefined)
  const { execute } = await commandsOf({ remote: { commands }, 'remote.commands': commands })
  for (const [failure, message] of [
    [{ ok: false, error: { message: 'offline' } }, 'offline'],
    [{ ok: true }, /no \/subagents/],
    [{ ok: true, value: { result: { kind: 'error', text: 'It has finished.' } } }, 'It has finished.'],
  ]) {
    reply = failure
    await assert.rejects(execute('root', '/subagents stop 1'), { message })
  }
})
