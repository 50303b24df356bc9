// The real `dsh` command with a scratch home, the packed plugin installed, and the scripted model on loopback.
// DSH_BIN is the path of another `dsh` executable to use.
import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { copyFile, mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { Web } from './web.js'

export const PROJECT = fileURLToPath(new URL('..', import.meta.url))
export const run = promisify(execFile)

const TOOLS = join(PROJECT, 'node_modules', '.bin')
// npm runs a script in the project, wherever it was typed.
export const DSH = resolve(process.env.INIT_CWD ?? '.', process.env.DSH_BIN ?? join(TOOLS, 'dsh'))

/** Options for a test or a hook that installs or runs `dsh`. Neither inherits a time limit from its suite. */
export const SLOW = { timeout: 120_000 }

const VERSION_PATTERN = /\d+\.\d+\.\d+(-\S+)?/
const VERSION_LIMIT_MS = 20_000
const INSTALL_LIMIT_MS = 90_000

/** Where pnpm keeps its settings, store and cache under a home. On Windows they do not follow the home. */
const PNPM_FOLDERS = {
  darwin: ['Library/Preferences/pnpm', 'Library/pnpm', 'Library/Caches/pnpm'],
  win32: [],
}[process.platform] ?? ['.config/pnpm', '.local/share/pnpm', '.cache/pnpm']

/** With no real key in it, and the provider's address on a closed loopback port. */
const scratchEnv = (directory) => ({
  ...process.env,
  PATH: TOOLS + delimiter + process.env.PATH,
  HOME: join(directory, 'user'),
  USERPROFILE: join(directory, 'user'),
  DSH_HOME: join(directory, 'home'),
  DSH_AGENTS_HOME: join(directory, 'agents'),
  DSH_TELEMETRY_DISABLED: '1',
  DEEPSEEK_API_KEY: 'unused',
  DEEPSEEK_BASE_URL: 'http://127.0.0.1:9',
  npm_config_userconfig:
    process.env.npm_config_userconfig ?? process.env.NPM_CONFIG_USERCONFIG ?? join(homedir(), '.npmrc'),
  // By default pnpm takes over a minute to give up on a registry that is down.
  pnpm_config_fetch_retry_maxtimeout: '2000',
  pnpm_config_fetch_retry_mintimeout: '500',
})

/** Lets an install under the scratch `home` use the person's registry and the packages they already have. */
async function sharePnpm(home) {
  await mkdir(home)
  for (const folder of PNPM_FOLDERS) {
    const [own, link] = [join(homedir(), folder), join(home, folder)]
    await mkdir(dirname(link), { recursive: true })
    // Where the real home is read-only, pnpm makes do with the scratch one.
    await mkdir(own, { recursive: true }).then(
      () => symlink(own, link),
      () => {},
    )
  }
}

/** What a command printed, less any stack frames, as the end of an error's message. */
export function printedBy(command, { stdout, stderr }) {
  const text = [stdout, stderr]
    .join('\n')
    .replace(/^\s+at .*(:\d+:\d+|<anonymous>|index \d+)\)?( \{)?$/gm, '')
    .trim()
  return text ? `\n${command} printed:\n${text.replace(/\n\s*\n/g, '\n').replace(/^/gm, '    ')}` : ''
}

function readVersion() {
  // A failed `which` leaves it empty, and the bundled dsh would then pass in the place of the person's own.
  if (process.env.DSH_BIN === '')
    throw new Error('DSH_BIN is empty, as when `which dsh` finds nothing. Set it to the path of your dsh.')
  const directory = mkdtempSync(join(tmpdir(), 'dsh-channel-'))
  const options = { env: scratchEnv(directory), encoding: 'utf8', timeout: VERSION_LIMIT_MS, killSignal: 'SIGKILL' }
  const result = spawnSync(DSH, ['--version'], options)
  rmSync(directory, { recursive: true, force: true })
  const version = result.status === 0 && VERSION_PATTERN.exec(result.stdout)?.[0]
  if (version) return version
  const causes = { ENOENT: 'it was not found', EACCES: 'it is not an executable file', ETIMEDOUT: '`--version` hung' }
  const ending = result.status === 0 ? 'gave no version' : `exited with ${result.status ?? result.signal}`
  const cause = result.error ? (causes[result.error.code] ?? result.error.message) : `\`--version\` ${ending}`
  throw new Error(`${DSH} is not a working dsh: ${cause}.${printedBy('It', result)}`)
}

/** Rethrows what `run` rejected with, in plain words. */
const failedTo = (action, command) => (error) => {
  const cause = error.killed ? 'did not finish in time' : `failed (${error.code ?? error.signal})`
  throw new Error(`Could not ${action}: \`${command}\` ${cause}.${printedBy('It', error)}`)
}

const DSH_02 = {
  // The defaults, 1 and 8, are too low for the nested and the wide runs.
  rows: [{ id: 'subagent', config: { maxDepth: 3, maxActiveSubagents: 64 } }],
  // Arguments go by the names of the controller method's parameters.
  encode(name, request) {
    if (name === 'session.prompt') request = { ...request, requestId: crypto.randomUUID() }
    const args = name === 'session.list' ? { _request: request } : { request }
    return { method: name.replace('.', '/'), payload: { args } }
  },
}

const PTC_BY_ENV = { env: { DSH_TOOLS_MODE: 'ptc' } }
const PTC_BY_PATCH = {
  patch: [
    { id: 'tool-executor-native', disabled: true },
    { id: 'tool-executor-ptc', disabled: false },
    // Their names after 0.2.3-alpha.2.
    { id: 'tool-registry-native', disabled: true },
    { id: 'tool-registry-ptc', disabled: false },
  ],
}

/**
 * How the release lines differ to a launcher; 0.2 is as read from its source. `from` is a line's first release. `code`
 * selects code mode. `foreground`: `subagent` and `subagent_fork` can block, or run as a job.
 */
const LINES = [
  {
    name: '0.1',
    from: '0.0.0',
    rows: [],
    encode: (method, payload) => ({ method, payload }),
    code: { env: { DSH_TOOLS_MODE: 'code' } },
    foreground: true,
  },
  { ...DSH_02, name: '0.2.0', from: '0.2.0-alpha.0', code: PTC_BY_ENV, foreground: true },
  // The patch took the variable's place during 0.2.1. DSH only warns of a patch for a row that it lacks.
  { ...DSH_02, name: '0.2.1', from: '0.2.1-alpha.2', code: { ...PTC_BY_ENV, ...PTC_BY_PATCH }, foreground: false },
  { ...DSH_02, name: '0.2.2', from: '0.2.2-rc.2', code: PTC_BY_PATCH, foreground: false },
]

/** The line of a release, from what `dsh --version` prints. */
export function lineOf(printed) {
  // A release comes after its alpha, beta and rc.
  const key = (version) => (version.includes('-') ? version : `${version}-z`)
  const version = key(VERSION_PATTERN.exec(printed)[0])
  return LINES.findLast(({ from }) => key(from).localeCompare(version, 'en', { numeric: true }) <= 0)
}

/** The release and the line of the `dsh` in use. */
export const VERSION = readVersion()
export const LINE = lineOf(VERSION)

export class Dsh {
  #patches = 0
  #running = new Set()

  /** A scratch home with the plugin installed in `profiles`, from `source` or else a fresh tarball. */
  static async install(profiles, source) {
    const dsh = new Dsh()
    dsh.directory = await mkdtemp(join(tmpdir(), 'dsh-channel-'))
    dsh.home = join(dsh.directory, 'home')
    dsh.workspace = join(dsh.directory, 'workspace')
    try {
      await mkdir(dsh.workspace)
      await sharePnpm(dsh.env.HOME)
      source ??= await dsh.#pack()
      for (const profile of profiles)
        await dsh
          .command('plugin', '--profile', profile, 'add', source)
          .catch(failedTo('install the plugin', 'dsh plugin add'))
    } catch (error) {
      await dsh.remove()
      throw error
    }
    return dsh
  }

  async #pack() {
    const args = ['pack', '--loglevel=error', '--pack-destination', this.directory]
    const { stdout } = await run('npm', args, { cwd: PROJECT }).catch(failedTo('pack the plugin', 'npm pack'))
    return join(this.directory, stdout.trim())
  }

  get env() {
    return scratchEnv(this.directory)
  }

  command(...args) {
    return run(DSH, args, { cwd: this.workspace, env: this.env, timeout: INSTALL_LIMIT_MS, killSignal: 'SIGKILL' })
  }

  /**
   * Starts `dsh` against `model`. `config` is the plugin's, `plugins` maps the files of more plugins to their config, and
   * `patch` holds more rows.
   */
  async start(profile, model, args, { env, ...options } = {}) {
    const server = await model.listen()
    const file = await this.#writePatch(profile, server.url, options).catch((error) => {
      server.close()
      throw error
    })
    const child = this.spawn(['--profile', profile, '--patch', file, ...args], { env: { ...this.env, ...env } })
    const output = { stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text))
    const exited = once(child, 'close')
      .then(([code]) => ({ code, ...output }))
      .finally(server.close)
    return { child, output, exited }
  }

  async #writePatch(profile, url, { config, plugins = {}, patch = [] }) {
    const insert = []
    const always = { 'harness/adapter.js': { url }, 'harness/lines/wide-workflows.js': { limit: 32 } }
    for (const [file, config] of Object.entries({ ...always, ...plugins })) {
      // Inside the profile, its imports resolve to this dsh's own packages.
      const id = file.replace(/\W/g, '-')
      const name = join(this.home, 'profiles', profile, `${id}.mjs`)
      await copyFile(join(PROJECT, file), name)
      insert.push({ id, name, config })
    }
    const rows = [
      { insert },
      { id: 'agent-default-model', config: { provider: 'scripted', model: 'scripted' } },
      ...LINE.rows,
      ...(config === undefined ? [] : [{ id: 'subagent-channel', config }]),
      ...patch,
    ]
    const file = join(this.directory, `patch-${this.#patches++}.yml`)
    await writeFile(file, JSON.stringify(rows))
    return file
  }

  spawn(args, options) {
    const child = spawn(DSH, args, { cwd: this.workspace, stdio: ['ignore', 'pipe', 'pipe'], ...options })
    this.#running.add(child)
    return child.on('close', () => this.#running.delete(child))
  }

  /** Runs one task to its end and returns what `dsh` printed. */
  async headless(model, prompt, options) {
    const { code, stdout, stderr } = await (await this.start('headless', model, [prompt], options)).exited
    if (model.errors.length > 0) throw model.errors[0]
    if (code !== 0) throw new Error(`dsh exited with ${code}: ${stderr}`)
    return stdout.trim()
  }

  /** Starts the web profile and returns a client for its API. */
  async web(model, options) {
    const args = ['--no-open', '--host', '127.0.0.1', '--port', '0']
    return Web.connect(await this.start('web', model, args, options), this.workspace, LINE.encode)
  }

  /** Also ends each `dsh` that still runs, as after a test that hung. */
  remove() {
    for (const child of this.#running) child.kill('SIGKILL')
    return rm(this.directory, { recursive: true, force: true, maxRetries: 3 })
  }
}
