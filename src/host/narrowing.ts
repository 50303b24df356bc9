/** Takes tools away from one agent, on every DSH release line. */
import type { Agent } from './dsh.ts'
import { RUN_CODE } from './tool-names.ts'

/** DSH names a section of the system text `tool:<name>`, except these, which explain several tools. */
const SECTION_TOOLS: Record<string, string[]> = {
  jobs: ['job_output', 'job_list', 'job_kill'],
  pty: ['terminal_open', 'terminal_send', 'terminal_read'],
  'session-query': ['session_search', 'session_event_search', 'session_trace', 'session_event_read'],
  cordis: ['cordis_run'],
  goal: ['create_goal', 'get_goal', 'update_goal'],
}

/** A denied name that ends in `*` stands for every name that opens with the rest. */
export interface ToolLists {
  allow?: string[]
  deny: string[]
}

/** Not in the agent's own scope. DSH's `restrict` throws for any other name, and nothing lists them on every line. */
export function inherits({ ctx }: Agent, name: string): boolean {
  try {
    ctx.tools.restrict({ allow: [name] })()
    return true
  } catch {
    return false
  }
}

/** In code mode the newest line's registry shows `run_code` alone. There a tool counts even if it has been restricted. */
export function hasTool(agent: Agent, name: string): boolean {
  const shows = (tool: string) => agent.ctx.tools.get(tool, agent) !== undefined
  return shows(name) || (shows(RUN_CODE) && inherits(agent, name))
}

/** The tools of a resumed agent's last request. In code mode only DSH 0.1 keeps them, in its system text. */
export function toolsBefore({ session }: Agent): string[] | undefined {
  const header = session.requestHeader()
  const names = header?.tools?.map(({ name }) => name)
  if (!names?.includes(RUN_CODE)) return names
  const [, declared] = /interface ToolArgsMap \{\n(.*?)\n\}/s.exec(Object(header).system) ?? []
  return declared?.match(/(?<=^ {2}"?)[^\s":/]+(?="?:)/gm) ?? undefined
}

/**
 * Works on the agent's own scope, not through DSH's `toolFilter`. The newest line has none, and the others store it
 * with the child, which could then not be resumed once a tool it names (one of ours) is gone. Without `programs`, an
 * agent in code mode loses `run_code` too.
 */
export function narrowTools(agent: Agent, { allow, deny }: ToolLists, programs = true): void {
  const { ctx } = agent
  const isDenied = (name: string) =>
    deny.some((one) => one === name || (one.endsWith('*') && name.startsWith(one.slice(0, -1))))
  const permits = (name: string) => (name === RUN_CODE ? programs : !isDenied(name) && (allow?.includes(name) ?? true))
  const known = (names: string[]) => names.filter((name) => inherits(agent, name))
  ctx.tools.restrict(allow ? { allow: known(allow.filter(permits)) } : { deny: known(deny) })

  // Tools in the agent's own scope escape `restrict`: `report` on 0.1, `subagent` and the team tools on 0.2.0.
  ctx.tools.guard(({ name }) => (permits(name) ? undefined : `${name} is not available for this task`))
  ctx.on('system-prompt/assemble', async (_assembly, _context, next) => {
    const assembly = await next()
    const sections = assembly.sections.filter(({ name }) => {
      const [, topic] = /^tool:(.*)/.exec(name) ?? []
      return !topic || (SECTION_TOOLS[topic] ?? [topic]).some(permits)
    })
    // The newest line lists no tools here.
    const tools = assembly.tools?.filter(({ name }) => permits(name))
    return { ...assembly, sections, ...(tools && { tools }) }
  })
}
