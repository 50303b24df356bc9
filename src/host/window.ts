/** How large and how full an agent's context window is, and where text goes that does not fit. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Session } from '@deepseek-ai/dsh-session'
import type { Host } from './host.ts'
import { optional } from './optional.ts'

export type Windows = ReturnType<typeof createWindows>

export function createWindows(host: Host) {
  /** DSH copies the whole conversation to measure it, so a figure is kept until the conversation changes. */
  const figures = new WeakMap<Session, { size?: number; used: number }>()

  host.onLog((session, event) => {
    if ('surfaceOp' in event || event.type === 'request/context') figures.delete(session)
  })

  /** In tokens. The size is unknown until the agent's first request, and for a model that states none. */
  function measure({ session }: Agent): { size?: number; used: number } {
    const measured = figures.get(session) ?? {
      size: session.requestContext()?.contextWindow,
      used: optional(host.ctx, 'tokenMeter')?.measure(session).totalTokens ?? 0,
    }
    figures.set(session, measured)
    return measured
  }

  /** Hands text to DSH's spill store, and says where it is. Undefined if there is no store, or it fails. */
  async function spill(reader: Agent, label: string, content: string): Promise<string | undefined> {
    const source = { kind: 'tool', toolName: 'subagent-channel', callId: label, label }
    const saved = await optional(host.ctx, 'spillStore')
      ?.saveText({ owner: { sessionId: reader.id }, source, suggestedName: `${label}.txt`, content })
      .catch(() => undefined)
    return saved && `The whole text is at ${saved.locator}. ${saved.retrievalHint}`
  }

  return { of: measure, spill }
}
