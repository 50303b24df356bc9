/** How large and how full an agent's context window is, and where text goes that does not fit. */
import type { Agent, Session } from './dsh.ts'
import type { Host } from './host.ts'
import { optional } from './optional.ts'

export type Windows = ReturnType<typeof createWindows>

export function createWindows(host: Host) {
  /** DSH copies the whole conversation to measure it, so a figure is kept until the conversation changes. */
  const figures = new WeakMap<Session, { size?: number; used: number }>()

  host.hear('log', (session, event) => {
    if ('surfaceOp' in event || event.type.startsWith('request/')) figures.delete(session)
  })

  /** In tokens, less those reserved for the reply. Unknown until the first request, and for a model that states none. */
  function sizeOf(session: Session): number | undefined {
    const [window, reply = 0] = [session.requestContext()?.contextWindow, session.requestHeader()?.config.maxTokens]
    // A provider that lets a reply have the whole window fits it to what is left.
    return window && (reply < window ? window - reply : window)
  }

  function measure({ session }: Agent): { size?: number; used: number } {
    const measured = figures.get(session) ?? {
      size: sizeOf(session),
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
