import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { defineTool } from '@deepseek-ai/dsh-tools'
import { LEDGER, Play, PROMPT } from '../../demo/play.js'
import { perform } from '../../demo/transcript.js'
import { Chat, launch, noBrowser } from '../../harness/browser.js'
import { Dsh, PROJECT, run, SLOW } from '../../harness/dsh.js'
import { gate } from '../../harness/model.js'
import { Runtime } from '../../harness/runtime.js'

// The scripts are written for the pinned dsh.
const options = { cwd: PROJECT, env: { ...process.env, DSH_BIN: undefined }, timeout: SLOW.timeout }
const PINNED = join(PROJECT, 'node_modules', '.bin', 'dsh')

/** What the demo says as it fails with these variables set. */
async function failure(env) {
  const ran = run(process.execPath, ['demo/demo.js'], { ...options, env: { ...options.env, ...env } })
  const { code, stdout, stderr } = await ran.catch((error) => error)
  assert.equal(code, 1)
  assert.equal(stdout, '')
  assert.doesNotMatch(stderr, /^\s+at /m)
  return stderr
}

/** An executable that runs the shell script `body`. */
async function executable(t, body) {
  const directory = await mkdtemp(join(tmpdir(), 'dsh-channel-bin-'))
  t.after(() => rm(directory, { recursive: true }))
  const file = join(directory, 'dsh')
  await writeFile(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  return file
}

test('the demo prints a transcript of every feature, with the names that a model reads', SLOW, async () => {
  const { stdout } = await run(process.execPath, ['demo/demo.js'], options)
  for (const text of [
    'Agent "revenue analyst" sent a message:',
    'Agent "summary writer" sent a message:',
    'your parent agent',
    'Gross or net revenue?',
    '"pass_up":"My task does not say which."',
    'Net revenue: 4.2M',
    'subagent_task({"subagent_type":"explorer"',
    'read({"file_path":"ledger.csv"})',
    'September,1480000',
    'dsh prints',
  ]) {
    assert.ok(stdout.includes(text), text)
  }
  assert.match(stdout, /\nOK: on DSH 0\.1\.0-rc\.8 \(this project's own copy\), 2 reports, .* went through\.\n$/)
})

/** Plays the script on the built plugin in this process, and returns the play with what the run printed. */
async function onOverlay(t) {
  const play = new Play()
  const module = await import('../../dist/index.js')
  // The default folders, less those in the home of whoever runs the tests.
  const config = { agentFolders: [join(PROJECT, 'agents')] }
  const runtime = await Runtime.start(t, play.model, { line: '0.2.3', headless: true, config, module })
  runtime.ctx.tools.register(
    defineTool({
      name: 'read',
      description: 'Reads the ledger.',
      parameters: { file_path: { type: 'string', required: true } },
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async () => LEDGER.text,
    }),
  )
  return { play, printed: await Promise.race([runtime.run(PROMPT), play.halted]) }
}

test('the built plugin passes the same script and checks on the newest overlay', async (t) => {
  const { play, printed } = await onOverlay(t)
  assert.equal(play.fault(printed), undefined)
})

for (const [role, text, cause] of [
  ['explorer', PROMPT, /The explorer's context was not clean/],
  ['parent', LEDGER.text, /More than the conclusion came back/],
]) {
  test(`the check fails when the ${role} reads what it should not`, async (t) => {
    const { play, printed } = await onOverlay(t)
    play.model.of(role).at(-1).messages.push({ role: 'user', text })
    assert.match(play.fault(printed), cause)
  })
}

describe('the demo exits 1 with the cause', () => {
  test('when DSH_BIN is empty, or no working dsh', SLOW, async (t) => {
    for (const [DSH_BIN, cause] of [
      ['', /^FAILED: DSH_BIN is empty/],
      [join(PROJECT, 'no-dsh'), /no-dsh is not a working dsh: it was not found/],
      [PROJECT, /not a working dsh: it is not an executable file/],
      [await executable(t, 'echo hello'), /gave no version\.\nIt printed:\n {4}hello/],
      [await executable(t, `node -e 'throw new Error("too old")'`), /exited with 1\..*Error: too old/s],
    ]) {
      assert.match(await failure({ DSH_BIN }), cause)
    }
  })

  test('when the install fails, and leaves no scratch home behind', SLOW, async (t) => {
    const body = `echo "$HOME" > "$0.home"; [ "$1" = plugin ] && set -- "$1" "$2" "$3" add ./missing.tgz; exec "${PINNED}" "$@"`
    const DSH_BIN = await executable(t, body)
    assert.match(await failure({ DSH_BIN }), /^FAILED: Could not install the plugin.*missing\.tgz/s)
    const home = (await readFile(`${DSH_BIN}.home`, 'utf8')).trim()
    assert.notEqual(home, homedir())
    assert.ok(!existsSync(dirname(home)))
  })

  test('when dsh warns and runs without the plugin', SLOW, async (t) => {
    const body = `[ "$1" = --profile ] || exec "${PINNED}" "$@"
      echo 'warning: subagent-channel was skipped' >&2
      echo '[{ id: subagent-channel, disabled: true }]' > "$0.yml"
      exec "${PINNED}" "$1" "$2" "$3" "$4" --patch "$0.yml" "$5"`
    const said = await failure({ DSH_BIN: await executable(t, body) })
    assert.match(said, /The plugin did not load.*subagent_parent_message.*dsh printed:.*was skipped/s)
  })

  test('when dsh never gets going', SLOW, async (t) => {
    const DSH_BIN = await executable(
      t,
      'case $1 in --version) echo 0.1.0;; plugin) mkdir -p "$DSH_HOME/profiles/$3";; *) exec sleep 60;; esac',
    )
    const said = await failure({ DSH_BIN, DEMO_TIMEOUT: '0.1' })
    assert.match(said, /The run hung, and was stopped after 0\.1 s.*No request reached the scripted model/)
  })
})

describe('on real dsh, the check', () => {
  let dsh
  before(async () => {
    dsh = await Dsh.install(['headless'])
  }, SLOW)
  after(() => dsh.remove())

  const never = gate().promise
  const losing = (words, hang) => ({ plugins: { 'test/e2e/lose-call.js': { words, hang } } })

  test("has a scratch HOME, and the person's registry and store", SLOW, async () => {
    assert.ok(dsh.env.HOME.startsWith(dsh.directory))
    const ask = async (env, ...args) => (await run('pnpm', args, { cwd: dsh.workspace, env })).stdout.trim()
    const settings = async (env) => [
      await ask(env, 'config', 'get', 'registry'),
      await realpath(await ask(env, 'store', 'path')),
    ]
    const [scratch, own] = await Promise.all([dsh.env, { ...process.env, PATH: dsh.env.PATH }].map(settings))
    assert.deepEqual(scratch, own)
  })

  for (const [what, words, cause] of [
    ['report', 'both gross and net', /The revenue analyst's report did not arrive.*lost on the way/s],
    ['message going down', 'Keep it to one', /The parent's message to the summary writer did not arrive/],
    ['file', 'file_path', /The text of ledger\.csv did not arrive.*lost on the way/s],
    ['question', 'Is rounding', /The explorer's question did not arrive/],
    ['answer', 'Yes, within', /The answer to the explorer did not arrive/],
  ]) {
    test(`names a lost ${what}`, SLOW, () => assert.rejects(perform(dsh, new Play(), never, losing(words)), cause))
  }

  test('names what a hung run was waiting for', SLOW, async () => {
    const play = new Play()
    const overdue = play.model.reached('explorer', 2).then(() => 'a while')
    await assert.rejects(
      perform(dsh, play, overdue, losing('Is rounding', true)),
      /The run hung.*The explorer's question did not arrive/,
    )
  })

  test("gives DSH's reason for refusing the plugin", SLOW, async () => {
    const refused = perform(dsh, new Play(), never, { config: { maxQuestions: -1 } })
    await assert.rejects(refused, /The plugin did not load.*dsh printed:.*got -1 \(at maxQuestions\)/s)
  })
})

test('the web demo prints its address, plays in the chat, and ends on Ctrl-C', {
  ...SLOW,
  skip: noBrowser,
}, async (t) => {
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
