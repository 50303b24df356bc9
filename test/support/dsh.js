// The real `dsh` command with a scratch home, the packed plugin installed, and the scripted model on loopback.
// DSH_BIN names another `dsh` executable to use.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
export const run = promisify(execFile)

const TOOLS = join(PROJECT, 'node_modules', '.bin')
const DSH = process.env.DSH_BIN ?? join(TOOLS, 'dsh')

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
    for (const [file, config] of Object.entries({ 'test/support/adapter.js': { url: server.url }, ...plugins })) {
      // Inside the profile, its imports resolve to this dsh's own packages.
      const id = file.replace(/\W/g, '-')
      const name = join(this.home, 'profiles', profile, `${id}.mjs`)
      await copyFile(join(PROJECT, file), name)
      insert.push({ id, name, config })
    }
    const rows = [
      { insert },
      { id: 'agent-default-model', config: { provider: 'scripted', model: 'scripted' } },
      { id: 'workflow-worker-thread', config: { provider: 'spawn', maxConcurrentAgents: 32 } },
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
    const { child, output, exited } = await this.start('web', model, args, options)
    const address = () => /http:\/\/127\.0\.0\.1:\d+\S*/.exec(output.stdout)?.[0]
    const failed = exited.then(({ stderr }) => new Error(`dsh exited: ${stderr}`))
    while (!address()) {
      const outcome = await Promise.race([once(child.stdout, 'data'), failed])
      if (outcome instanceof Error) throw outcome
    }
    return new Web(address(), this.workspace, (signal) => child.kill(signal) && exited)
  }

  remove() {
    return rm(this.directory, { recursive: true, force: true, maxRetries: 3 })
  }
}

class Web {
  constructor(url, workspace, kill) {
    Object.assign(this, { url, workspace, kill })
  }

  async rpc(method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
    const headers = { 'content-type': 'application/json' }
    const response = await fetch(new URL(`/api/${method}`, this.url), { method: 'POST', headers, body })
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** Opens a session with its first prompt and returns its id. */
  async open(text, agentPreset) {
    const { workspace } = await this.rpc('workspace.create', { path: this.workspace })
    const { sessionId } = await this.rpc('session.create', { workspaceId: workspace.workspaceId, agentPreset })
    await this.prompt(sessionId, text)
    return sessionId
  }

  async idle(sessionId) {
    while ((await this.rpc('session.list', {})).items.find((item) => item.sessionId === sessionId).running);
  }

  /** Until the session's log holds `text`. */
  async logged(sessionId, text) {
    while (!JSON.stringify(await this.rpc('session.history', { sessionId })).includes(text));
  }

  prompt(sessionId, text) {
    return this.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
  }
}
