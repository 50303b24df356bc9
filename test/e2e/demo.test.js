import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { Chat, launch, noBrowser } from '../../harness/browser.js'
import { PROJECT, run } from '../../harness/dsh.js'

// The scripts are written for the pinned dsh.
const options = { cwd: PROJECT, env: { ...process.env, DSH_BIN: undefined } }

test('the demo prints a transcript of every feature, with the names that a model reads', async () => {
  const { stdout } = await run(process.execPath, ['demo/demo.js'], options)
  for (const text of [
    'Agent "revenue analyst" sent a message:',
    'Agent "summary writer" sent a message:',
    'your parent agent',
    'Gross or net revenue?',
    '"pass_up":"Does the report want gross or net revenue?"',
    'Net revenue: 4.2M',
    'subagent_task(',
    'dsh prints',
  ]) {
    assert.ok(stdout.includes(text), text)
  }
})

test('the web demo prints its address, plays in the chat, and ends on Ctrl-C', { skip: noBrowser }, async (t) => {
  const demo = spawn(process.execPath, ['demo/demo.js', '--web'], options)
  const closed = once(demo, 'close')
  t.after(() => demo.kill('SIGINT'))
  const browser = await launch()
  t.after(() => browser.close())
  const [url] = /http:\S+/.exec(await once(demo.stdout, 'data'))
  const chat = await Chat.open(browser, { url })
  await chat.row('report', 'Merged 37 duplicate entries.').waitFor()
  demo.kill('SIGINT')
  assert.deepEqual(await closed, [0, null])
})
