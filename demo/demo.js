// Runs real `dsh` with the packed plugin in a scratch profile, on a scripted model: headless, or with `--web` in the web
// app. The headless run is also a check of that dsh, and fails with the cause. With a task as its argument, it runs that
// task with your own key and model instead.
import { once } from 'node:events'
import { copyFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'

async function runOwnTask(dsh, task) {
  const home = process.env.DSH_HOME ?? join(homedir(), '.dsh')
  // The user's choice of model and their saved keys, if they have any. The copies go with the scratch home.
  for (const file of ['settings.yaml', '.credentials.yaml'])
    await copyFile(join(home, file), join(dsh.home, file)).catch(() => {})
  // HOME stays the user's: the task's commands need their git and shell settings.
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
const seconds = Number(process.env.DEMO_TIMEOUT || 30)
if (!(seconds > 0 && seconds <= 3600)) {
  console.error(
    `DEMO_TIMEOUT must be a number of seconds, above 0 and at most 3600. Got "${process.env.DEMO_TIMEOUT}".`,
  )
  process.exit(2)
}
try {
  // Imported here, because loading the harness throws when DSH_BIN is no working dsh.
  const { Dsh } = await import('../harness/dsh.js')
  const { printTranscript } = await import('./transcript.js')
  const { serve } = await import('./web.js')
  const dsh = await Dsh.install([task === '--web' ? 'web' : 'headless'])
  try {
    if (task === '--web') await serve(dsh)
    else if (task) await runOwnTask(dsh, task)
    else await printTranscript(dsh, seconds)
  } finally {
    await dsh.remove()
  }
} catch (error) {
  console.error(`FAILED: ${error.message}`)
  process.exitCode = 1
}
