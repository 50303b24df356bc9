// Root sessions of DSH 0.1.0-rc.8, opened by a later DSH's own session store, which migrates them as it reads.
// That store refuses every child's log of rc.8, with or without this plugin.
import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { Context } from '@deepseek-ai/cordis'
import Sessions from '@deepseek-ai/dsh-session'
import Persistence from '@deepseek-ai/dsh-session-persistence-jsonl'
import * as c from '../../harness/calls.js'
import { family, pose } from '../../harness/family.js'
import { Runtime } from '../../harness/runtime.js'

const FIXTURES = join(import.meta.dirname, '../../test/fixtures')

/** Everything that entered the inbox, left it or was read. The plugin tells what is unread from these alone. */
const mailIn = (events) =>
  events
    .filter(({ type }) => type === 'agent/inbox/spliced' || type === 'user/message')
    .map(({ type, data }) => ({ type, data }))

/** Returns the migrated log's mail. `folder` is the store's name for the session's working directory. */
async function assertSurvives(t, file, folder) {
  const [header, ...stored] = (await readFile(file, 'utf8'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const root = await mkdtemp(join(tmpdir(), 'dsh-channel-'))
  const ctx = new Context()
  t.after(async () => {
    await ctx.fiber.dispose()
    await rm(root, { recursive: true, force: true })
  })
  await cp(file, join(root, folder, header.id, 'session.jsonl'))
  await ctx.plugin(Sessions)
  await ctx.plugin(Persistence, { root, compression: 'none' })

  const handle = await ctx.sessionPersistence.open(header.id, 'read')
  const { events } = await handle.read().finally(() => handle.close())
  assert.ok(handle.header.version > header.version, 'it was not migrated')
  const mail = mailIn(events)
  assert.notDeepEqual(mail, [])
  assert.deepEqual(mail, mailIn(stored))
  return mail
}

const roots = globSync('*/*/parent.jsonl', { cwd: FIXTURES }).sort()
assert.notDeepEqual(roots, [])

for (const file of roots) {
  test(`${dirname(file)}: every message keeps its id, text, source and place`, async (t) => {
    await assertSurvives(t, join(FIXTURES, file), '--workspace--')
  })
}

test('so does every message that the current source writes', async (t) => {
  const steps = ['ok', 'ok', c.answerAll('net of refunds'), 'ok', c.call('hold')]
  const scene = await family(Runtime.start, t, { steps, size: 2 })
  const { runtime, model, parent, children, child, as, idle } = scene
  await idle()
  await as(child, c.report('a read followup', 'followup'))
  await model.reached('parent', 3)
  await idle()
  await as(child, c.ask('gross or net?'))
  await model.reached('parent', 5)
  await idle()
  await as(child, c.report('a read steer', 'steer'))
  await model.reached('parent', 6)
  await as(child, c.report('an unread steer', 'steer'))
  await runtime.command(parent, `/subagents tell ${child.id} leave out March`)
  await runtime.stop(parent)
  await runtime.command(parent, `/subagents stop ${children[1].id}`)
  await runtime.until(() => !runtime.ctx.agents.get(children[1].id) && parent.status === 'idle')
  await pose(scene, child, 'publish today?')
  await runtime.ctx.sessions.flush(parent.session)

  const { directory } = runtime.options
  const [file] = globSync(`*/${parent.id}/session.jsonl`, { cwd: directory })
  const mail = await assertSurvives(t, join(directory, file), dirname(dirname(file)))
  const ours = mail.flatMap(({ data }) => data.inserted ?? []).filter(({ source }) => source.kind === 'agent-message')
  const said = [
    'a read followup',
    'net of refunds',
    'a read steer',
    'an unread steer',
    'leave out March',
    'publish today?',
  ]
  for (const words of said) assert.ok(JSON.stringify(ours).includes(words), words)
})
