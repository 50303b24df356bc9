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

const WORKFLOW = { provider: 'spawn', maxConcurrentAgents: 32 }

const DSH_02 = {
  rows: [
    { id: 'workflow-ptc', config: WORKFLOW },
    // The defaults, 1 and 8, are too low for the nested and the wide runs.
    { id: 'subagent', config: { maxDepth: 3, maxActiveSubagents: 64 } },
  ],
  // Arguments go by the names of the controller method's parameters.
  encode(name, request) {
    if (name === 'session.prompt') request = { ...request, requestId: crypto.randomUUID() }
    const args = name === 'session.list' ? { _request: request } : { request }
    return { method: name.replace('.', '/'), payload: { args } }
  },
}

/**
 * How the release lines differ to a launcher; 0.2 is as read from the source of 0.2.0-rc.2 and 0.2.3-alpha.2.
 * `code` selects code mode. `foreground`: `subagent` and `subagent_fork` can block, or run as a job.
 */
const LINES = {
  0.1: {
    rows: [{ id: 'workflow-worker-thread', config: WORKFLOW }],
    encode: (method, payload) => ({ method, payload }),
    code: { env: { DSH_TOOLS_MODE: 'code' } },
    foreground: true,
  },
  '0.2.0': { ...DSH_02, code: { env: { DSH_TOOLS_MODE: 'ptc' } }, foreground: true },
  '0.2.3': {
    ...DSH_02,
    code: {
      patch: [
        { id: 'tool-executor-native', disabled: true },
        { id: 'tool-executor-ptc', disabled: false },
      ],
    },
    foreground: false,
  },
}

const version = execFileSync(DSH, ['--version'], { encoding: 'utf8' })
const name = version.startsWith('0.1.') ? '0.1' : version.startsWith('0.2.0') ? '0.2.0' : '0.2.3'

/** The line of the `dsh` in use. Every release after 0.2.0 is taken for 0.2.3. */
export const LINE = { name, ...LINES[name] }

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
    for (const [file, config] of Object.entries({ 'harness/adapter.js': { url: server.url }, ...plugins })) {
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
