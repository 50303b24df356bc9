/** Takes tools away from one agent before its first request, on every DSH release line. */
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

export interface Narrowing {
  /** Throws if one of these names no tool. */
  allow?: string[]
  deny?: string[]
  /** Allowed or denied if they exist. */
  keep: string[]
  drop: string[]
}

/**
 * Works on the agent's own scope, not through DSH's `toolFilter`. The newest line has none, and the others store it
 * with the child, which could then not be resumed once a tool it names (one of ours) is gone.
 */
export function narrowTools({ ctx, session }: Agent, { allow, deny = [], keep, drop }: Narrowing): void {
  // From 0.2.3 on, this does the work of either.
  if (deny.includes('edit') || deny.includes('write')) drop = [...drop, 'apply_patch']
  const denied = [...deny, ...drop]
  // A resumed child gets no tool that its last request lacked. In code mode that request names none.
  const before = session.requestHeader()?.tools?.map(({ name }) => name)
  const lists = [allow, before?.includes(RUN_CODE) ? undefined : before]
  const permits = (name: string) =>
    name === RUN_CODE ||
    (!denied.includes(name) && (keep.includes(name) || lists.every((list) => list?.includes(name) ?? true)))

  if (allow) ctx.tools.restrict({ allow: [...allow, ...keep].filter((name) => !drop.includes(name)) })
  ctx.tools.restrict({ deny: deny.filter((name) => !drop.includes(name)) })
  for (const name of drop) {
    try {
      ctx.tools.restrict({ deny: [name] })
    } catch {
      // This profile has no such tool, or has it in the agent's own scope.
    }
  }

  // Tools in the agent's own scope escape `restrict`: `report` on 0.1, `subagent` and the team tools on 0.2.0.
  ctx.tools.guard(({ name }) => (permits(name) ? undefined : `${name} is not available for this task`))
  ctx.on('system-prompt/assemble', async (_assembly, _context, next) => {
    const assembly = await next()
    const sections = assembly.sections.filter(({ name }) => {
      const [, topic] = /^tool:(.*)/.exec(name) ?? []
      return !topic || (SECTION_TOOLS[topic] ?? [topic]).some(permits)
    })
    // The newest line lists no tools here.
    return {
      ...assembly,
      sections,
      ...(assembly.tools && { tools: assembly.tools.filter(({ name }) => permits(name)) }),
    }
  })
}
