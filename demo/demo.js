// Runs real `dsh` with the packed plugin in a scratch profile, on a scripted model: headless, or with `--web` in the web
// app. With a task as its argument, it runs that task with your own key and model instead.
import { once } from 'node:events'
import { copyFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { Dsh } from '../harness/dsh.js'
import { printTranscript } from './transcript.js'
import { serve } from './web.js'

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
if (task.startsWith('-') && task !== '--web') {
  console.error('Usage: npm run demo, npm run demo -- --web, or npm run demo -- "your task"')
  process.exit(2)
}
const dsh = await Dsh.install([task === '--web' ? 'web' : 'headless'])
try {
  if (task === '--web') await serve(dsh)
  else if (task) await runOwnTask(dsh, task)
  else await printTranscript(dsh)
} finally {
  await dsh.remove()
}
