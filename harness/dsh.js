// The real `dsh` command with a scratch home, the packed plugin installed, and the scripted model on loopback.
// DSH_BIN is the path of another `dsh` executable to use.
import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { Web } from './web.js'

export const PROJECT = fileURLToPath(new URL('..', import.meta.url))
export const run = promisify(execFile)

const TOOLS = join(PROJECT, 'node_modules', '.bin')
const DSH = resolve(process.env.DSH_BIN || join(TOOLS, 'dsh'))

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
  { ...DSH_02, name: '0.2.2', from: '0.2.1-alpha.2', code: { ...PTC_BY_ENV, ...PTC_BY_PATCH }, foreground: false },
  { ...DSH_02, name: '0.2.3', from: '0.2.2-rc.2', code: PTC_BY_PATCH, foreground: false },
]

/** The line of a release, from what `dsh --version` prints. */
export function lineOf(printed) {
  // A release comes after its alpha, beta and rc.
  const key = (version) => (version.includes('-') ? version : `${version}-z`)
  const version = key(/\d+\.\d+\.\d+(-\S+)?/.exec(printed)[0])
  return LINES.findLast(({ from }) => key(from).localeCompare(version, 'en', { numeric: true }) <= 0)
}

/** The line of the `dsh` in use. */
export const LINE = lineOf(execFileSync(DSH, ['--version'], { encoding: 'utf8' }))

export class Dsh {
  #patches = 0

  /** A scratch home with the plugin installed in `profiles`, from `source` or else a fresh tarball. */
  static async install(profiles, source) {
    const dsh = new Dsh()
    dsh.directory = await mkdtemp(join(tmpdir(), 'dsh-channel-'))
    dsh.home = join(dsh.directory, 'home')
    dsh.workspace = join(dsh.directory, 'workspace')
    await mkdir(dsh.workspace)
    if (!source) {
      const { stdout } = await run('npm', ['pack', '--silent', '--pack-destination', dsh.directory], { cwd: PROJECT })
      source = join(dsh.directory, stdout.trim())
    }
    for (const profile of profiles) await dsh.command('plugin', '--profile', profile, 'add', source)
    return dsh
  }

  /** With no real key in it, and the provider's address on a closed loopback port. */
  get env() {
    return {
      ...process.env,
      PATH: TOOLS + delimiter + process.env.PATH,
      DSH_HOME: this.home,
      DSH_AGENTS_HOME: join(this.directory, 'agents'),
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'unused',
      DEEPSEEK_BASE_URL: 'http://127.0.0.1:9',
    }
  }

  command(...args) {
    return run(DSH, args, { cwd: this.workspace, env: this.env })
  }

  /**
   * Starts `dsh` against `model`. `config` is the plugin's, `plugins` maps the files of more plugins to their config, and
   * `patch` holds more rows.
   */
  async start(profile, model, args, { config, plugins = {}, patch = [], env } = {}) {
    const server = await model.listen()
    const insert = []
    const always = { 'harness/adapter.js': { url: server.url }, 'harness/lines/wide-workflows.js': { limit: 32 } }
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
    const child = this.spawn(['--profile', profile, '--patch', file, ...args], { env: { ...this.env, ...env } })
    const output = { stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text))
    const exited = once(child, 'close')
      .then(([code]) => ({ code, ...output }))
      .finally(server.close)
    return { child, output, exited }
  }

  spawn(args, options) {
    return spawn(DSH, args, { cwd: this.workspace, stdio: ['ignore', 'pipe', 'pipe'], ...options })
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

  remove() {
    return rm(this.directory, { recursive: true, force: true, maxRetries: 3 })
  }
}
