// Runs `node <arguments>` on a Node that DSH accepts, with that Node first on PATH.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

function findNode() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major > 24 || (major === 24 && minor >= 9)) return process.execPath

  const prefix = fileURLToPath(new URL('../node_modules/.cache/node24', import.meta.url))
  const conda = join(prefix, 'bin', 'node')
  if (existsSync(conda)) return conda
  console.error(`DSH needs Node 24.9 or newer and this is ${process.version}: fetching Node 24.`)
  const options = { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' }
  const create = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs>=24.11,<25']
  if (spawnSync('micromamba', create, options).status === 0 && existsSync(conda)) return conda

  const npx = spawnSync('npx --yes node@24 -p process.execPath', { ...options, shell: true })
  if (npx.status === 0) return npx.stdout.trim()
  console.error('Neither micromamba nor npx could fetch it. Install Node 24.9 or newer and try again.')
  process.exit(1)
}

const node = findNode()
const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH }
process.exit(spawnSync(node, process.argv.slice(2), { stdio: 'inherit', env }).status ?? 1)
