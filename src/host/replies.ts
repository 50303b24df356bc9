/** Observes each agent's model requests and what they have come to. It never changes any of them. */
import {
  type Agent,
  type ContentBlock,
  type GenerateOptions,
  isAgentLoopRequest,
  type Session,
  type SessionEvent,
  type StreamChunk,
} from './dsh.ts'
import type { Host } from './host.ts'

/** Since the agent was loaded. */
interface State {
  /** Of its latest step. */
  request?: GenerateOptions
  hitTokenLimit?: boolean
  underWay: number
  steps: number
  reply?: SessionEvent<'assistant/message'>['data']
  /** Its last reply that had any text. */
  words?: readonly ContentBlock[]
}

export function watchReplies(host: Host) {
  const states = new WeakMap<Session, State>()

  host.on('llm/stream', (request, next) => {
    const agent = request.sessionId && host.ctx.agents.get(request.sessionId)
    return agent ? observe(agent, request, next()) : next()
  })
  host.hear('log', (session, event) => {
    if (event.type === 'step/start') stateOf(session).steps++
    if (event.type !== 'assistant/message') return
    const { content } = event.data.message
    stateOf(session).reply = event.data
    if (content.some((block) => block.type === 'text' && block.text.trim())) stateOf(session).words = content
  })

  async function* observe({ id, session }: Agent, request: GenerateOptions, chunks: AsyncIterable<StreamChunk>) {
    const [state, isStep] = [stateOf(session), isAgentLoopRequest(request)]
    if (isStep) state.request = request
    state.underWay++
    host.changes.announce(id)
    try {
      for await (const chunk of chunks) {
        if (isStep && chunk.type === 'finish') state.hitTokenLimit = chunk.reason.kind === 'max-tokens'
        yield chunk
      }
    } finally {
      state.underWay--
      host.changes.announce(id)
    }
  }

  function stateOf(session: Session): State {
    const state = states.get(session) ?? { underWay: 0, steps: 0 }
    states.set(session, state)
    return state
  }

  const lastReply = ({ session }: Agent) => stateOf(session).reply?.message.content ?? []
  const lastCalls = (agent: Agent) => lastReply(agent).filter((block) => block.type === 'tool-call')

  return {
    lastReply,
    lastCalls,
    steps: ({ session }: Agent) => stateOf(session).steps,
    lastWords: ({ session }: Agent) => stateOf(session).words ?? [],
    latestRequest: ({ session }: Agent) => stateOf(session).request,
    /** A step's, a side request or a compaction. */
    isRequesting: ({ session }: Agent) => stateOf(session).underWay > 0,
    /** In its last step. DSH gives a turn that ending if any of its steps did. */
    hitTokenLimit: ({ session }: Agent) => stateOf(session).hitTokenLimit === true,
    /** Whether its last reply was a whole answer and no call. */
    hasAnswered(agent: Agent): boolean {
      const { reply } = stateOf(agent.session)
      return reply !== undefined && !reply.interrupted && lastCalls(agent).length === 0
    },
  }
}
