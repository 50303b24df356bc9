/** DSH's file sandbox and plan mode, as far as they bear on a child. */
import type { Agent, Context } from './dsh.ts'
import { optional, optionalFor } from './optional.ts'
import { liveParentOf } from './sessions.ts'

declare module '@deepseek-ai/dsh-session' {
  interface SessionEventMap {
    /** DSH's own event, whose package a profile may lack. */
    'sandbox/mode': { mode: string; source?: 'delegation' }
  }
}

/** Narrowest first. */
const MODES = ['read-only', 'workspace-write', 'danger-full-access']

const modeOf = (ctx: Context, { session }: Agent) => optional(ctx, 'sandboxPolicy')?.resolve({ session }).mode

/** It only ever narrows, and the child's log keeps it. */
export function confine(ctx: Context, child: Agent, mode: string | undefined): void {
  if (!mode || MODES.indexOf(mode) >= MODES.indexOf(modeOf(ctx, child) ?? mode)) return
  child.session.append('sandbox/mode', { mode, source: 'delegation' })
}

/** DSH gives a child its parent's sandbox when it starts, and never again. */
export function confineToParent(ctx: Context, child: Agent | undefined): void {
  const parent = child && liveParentOf(ctx, child)
  try {
    if (parent) confine(ctx, child, modeOf(ctx, parent))
  } catch (error) {
    // DSH refuses while a running child has a terminal open. What was sent to it has arrived all the same.
    ctx.logger.warn(error)
  }
}

export function confinesShell(ctx: Context, agent: Agent): boolean {
  return modeOf(ctx, agent) !== undefined && optionalFor(ctx, agent, 'shell')?.sandboxMode !== undefined
}

/** Also if the user has just switched it on, which takes effect at the next step. */
export function isPlanning(ctx: Context, agent: Agent): boolean {
  const { active, pending } = optionalFor(ctx, agent, 'planMode')?.get(agent) ?? {}
  return Boolean(active || pending)
}
