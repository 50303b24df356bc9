// A client for the API of `dsh --profile web`.
import { once } from 'node:events'

export class Web {
  #server
  #cookie

  /** `server` is what `Dsh.start` returned. `encode` puts a call in the form that this release line takes. */
  static async connect(server, workspace, encode) {
    const web = Object.assign(new Web(), { workspace, encode })
    web.#server = server
    web.url = await web.printed(/http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/)
    // 0.2 prints a token in the address, and its API wants the cookie that a visit there sets.
    const visit = await fetch(web.url, { redirect: 'manual' })
    await visit.body?.cancel()
    web.#cookie = visit.headers
      .getSetCookie()
      .map((cookie) => cookie.split(';')[0])
      .join('; ')
    return web
  }

  /** The first match of `pattern` in what `dsh` prints, once there is one. */
  async printed(pattern) {
    const { child, output, exited } = this.#server
    const failed = exited.then(({ stderr }) => new Error(`dsh exited: ${stderr}`))
    while (!pattern.test(output.stdout)) {
      const outcome = await Promise.race([once(child.stdout, 'data'), failed])
      if (outcome instanceof Error) throw outcome
    }
    return pattern.exec(output.stdout)[0]
  }

  kill(signal) {
    return this.#server.child.kill(signal) && this.#server.exited
  }

  /** `name` and `request` are as 0.1 spells them. */
  rpc(name, request) {
    return this.#post(this.encode(name, request))
  }

  /** Types a slash command, and returns its result. */
  async command(agentId, line) {
    return (await this.#post({ method: 'commands/execute', payload: { args: { agentId, line, images: [] } } })).result
  }

  async #post({ method, payload }) {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
    const headers = { 'content-type': 'application/json', cookie: this.#cookie }
    const response = await fetch(new URL(`/api/${method}`, this.url), { method: 'POST', headers, body })
    if (!response.ok) throw new Error(`${method}: ${response.status} ${await response.text()}`)
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** Makes a blank session and returns its id. */
  async create(agentPreset, path = this.workspace) {
    const { workspace } = await this.rpc('workspace.create', { path })
    return (await this.rpc('session.create', { workspaceId: workspace.workspaceId, agentPreset })).sessionId
  }

  /** Opens a session with its first prompt and returns its id. */
  async open(text, agentPreset, path) {
    const sessionId = await this.create(agentPreset, path)
    await this.prompt(sessionId, text)
    return sessionId
  }

  async idle(sessionId) {
    while ((await this.rpc('session.list', {})).items.find((item) => item.sessionId === sessionId).running);
  }

  prompt(sessionId, text) {
    return this.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
  }
}
