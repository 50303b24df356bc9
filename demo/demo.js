// Runs real `dsh` with the packed plugin in a scratch profile and prints what each agent received and did.
// With a task as its argument, it runs that task with your own key and model instead of the script.
import { once } from 'node:events'
import { copyFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { styleText } from 'node:util'
import * as c from '../harness/calls.js'
import { Dsh } from '../harness/dsh.js'
import { gate, Model } from '../harness/model.js'

const config = {
  agents: [{ name: 'auditor', description: 'Checks a figure.', instructions: 'You check figures. @auditor' }],
}

function script() {
  const briefed = gate()
  return {
    parent: [
      c.workflow('Total Q3 revenue. @analyst'),
      c.background('Draft the summary. @writer'),
      async (_, model) => c.send((await model.reached('writer')).sessionId, 'Keep it to one sentence.'),
      () => briefed.resolve() ?? c.check({ wait_seconds: 60 }),
      c.task('auditor', 'Check Q3 net revenue of 4.2M.'),
      c.answerAll('Yes, within 1%.'),
      'Q3 net revenue was 4.2M, audited to within 1%.',
    ],
    'parent.side': c.answerAll('net'),
    analyst: [
      c.report('The ledger has both gross and net figures.'),
      c.ask('Gross or net revenue?', { options: ['gross', 'net'], fallback: 'use gross' }),
      ({ text }) => (text.endsWith('net') ? 'Net revenue: 4.2M' : 'Gross revenue: 5.0M'),
    ],
    writer: [
      () => briefed.promise.then(() => 'Starting a draft.'),
      c.report('One sentence it is.'),
      'Q3 net revenue was 4.2M.',
    ],
    auditor: [c.ask('Is rounding acceptable?'), 'Confirmed: 4.18M.'],
  }
}

/** DSH's standing instructions to every agent, which have nothing to do with the channel. */
const isBoilerplate = (text) => /^(Current runtime context|<system-reminder>)/.test(text)

function print(model, answer) {
  const names = new Map(model.requests.map(({ sessionId, role }) => [sessionId, `<${role.split('.')[0]}>`]))
  const say = (colour, heading, text) => {
    const named = names.entries().reduce((result, [id, name]) => result.replaceAll(id, name), text)
    console.log(`${styleText(colour, heading)}\n${named.replace(/^/gm, '    ')}`)
  }
  console.log('Real dsh, scripted model. Session ids are shown as <role>.\n')
  for (const { role, news, reply } of model.requests) {
    const speaker = role.replace('.side', ' (blocked, in a side request)')
    for (const text of news.filter((text) => !isBoilerplate(text))) say('cyan', `${speaker} reads`, text)
    if (reply.text) say('green', `${speaker} says`, reply.text)
    for (const call of reply.calls ?? []) say('yellow', `${speaker} calls`, `${call.name}(${call.arguments})`)
    console.log()
  }
  say('bold', 'dsh prints', answer)
}

async function runOwnTask(dsh, task) {
  const home = process.env.DSH_HOME ?? join(homedir(), '.dsh')
  // The user's choice of model and their saved keys, if they have any. The copies go with the scratch home.
  for (const file of ['settings.yaml', '.credentials.yaml'])
    await copyFile(join(home, file), join(dsh.home, file)).catch(() => {})
  const env = { ...process.env, DSH_HOME: dsh.home, DSH_TELEMETRY_DISABLED: '1' }
  const child = dsh.spawn(['--profile', 'headless', task], { env, cwd: process.env.INIT_CWD ?? '.', stdio: 'inherit' })
  // Ctrl-C reaches dsh too; stay to clean up after it.
  process.on('SIGINT', () => {})
  const [code] = await once(child, 'close')
  process.exitCode = code ?? 1
}

const task = process.argv.slice(2).join(' ').trim()
const dsh = await Dsh.install(['headless'])
try {
  if (task) await runOwnTask(dsh, task)
  else {
    const model = new Model(script())
    print(model, await dsh.headless(model, 'Report our Q3 revenue. @parent', { config }))
  }
} finally {
  await dsh.remove()
}
