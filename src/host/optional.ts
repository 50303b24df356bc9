/** Services that only some release lines or profiles have, as far as this plugin uses them. */
import type { Agent, Context, Session, SessionHeader, SessionId } from './dsh.ts'

export interface Route {
  provider: string
  model: string
}

interface Optional {
  headlessStartup: object
  agentPresets: { serviceFor?(agent: Agent, name: string): unknown }
  sandboxPolicy: { resolve(of: { session: Session }): { mode: string } }
  shell: { sandboxMode?: string }
  planMode: { get(agent: Agent): { active: boolean; pending?: boolean } }
  tokenMeter: { measure(session: Session): { totalTokens: number } }
  spillStore: { saveText(input: object): Promise<{ locator: string; retrievalHint: string }> }
  subagentModelSelection: {
    /** Up to 0.2.2. */
    current?(): { enabled: boolean; allowedModels: Route[] }
    allowedRoutes?(): Route[] | undefined
  }
  codeRuntime: { config?: { maxWallMs?: number } }
  ptcRuntime: { timeout?: { defaultMs: number; maxMs: number } }
  sessionController: { resolveAgent(id: SessionId): Promise<{ agent: Agent } | { error: { message: string } }> }
  typert: { lookups: { get(key: 'agent'): { resolve(id: SessionId): Promise<unknown> } | undefined } }
  sessionPersistence: {
    stat?(id: SessionId): Promise<{ header: SessionHeader } | undefined>
    inspect(id: SessionId): Promise<{ meta: SessionHeader }>
  }
}

export function optional<Name extends keyof Optional>(ctx: Context, name: Name): Optional[Name] | undefined {
  return ctx.get(name as string)
}

/** A web preset can have a service of its own, which only its agents see. */
export function optionalFor<Name extends keyof Optional>(ctx: Context, agent: Agent, name: Name) {
  return (optional(ctx, 'agentPresets')?.serviceFor?.(agent, name) as Optional[Name] | undefined) ?? optional(ctx, name)
}
