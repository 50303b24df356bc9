/** Ends an exchange in which a parent and a child do nothing but answer each other. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import { senderOf } from '../host/messaging.ts'
import { COORDINATION_TOOLS, OWN_TOOLS, RUN_CODE } from '../host/tool-names.ts'
import { remember } from '../remember.ts'
import { parentIdOf } from './adjacency.ts'
import { frameOf } from './format.ts'

const NOT_WORK = new Set([...OWN_TOOLS, ...COORDINATION_TOOLS, RUN_CODE])
const PAIRS_PER_PARENT = 200

/** A leg is a run of messages in one direction; two legs make a round trip. */
type Pairs = Map<SessionId, { legs: number; lastSender: SessionId }>

export class LoopGuard {
  readonly #ctx: Context
  readonly #limit: number
  /** Kept with the parent, because a background child is disposed between its runs. */
  readonly #pairs = new WeakMap<Session, Pairs>()

  constructor(ctx: Context, maxIdleRoundTrips: number) {
    this.#ctx = ctx
    this.#limit = maxIdleRoundTrips
    ctx.on('tools/result', ({ agent, name }) => {
      if (agent && !NOT_WORK.has(name)) this.#reset(agent.session)
    })
    ctx.on('session/event', (session, event) => {
      if (event.type !== 'user/message') return
      if (event.data.source.kind === 'user') this.#reset(session)
      else this.#count(session, event.data)
    })
  }

  check(parent: Agent, childId: SessionId): void {
    const legs = this.#pairs.get(parent.session)?.get(childId)?.legs ?? 0
    if (legs < 2 * this.#limit) return
    throw new HarnessError(
      `You two have gone back and forth ${this.#limit} times without doing any other work, so this was not sent. ` +
        'Messages need no acknowledgement: get on with your task, or finish.',
      'MESSAGE_LOOP',
    )
  }

  /** Counts what is read, not what we send, so a loop through DSH's own tools or its "finished" notices counts too. */
  #count(reader: Session, message: UserMessage): void {
    const sender = senderOf(message)
    if (sender === undefined || frameOf(message)?.kind === 'note') return
    const downward = sender === parentIdOf(reader.header)
    const parent = downward ? this.#parentOf(reader) : reader
    if (!parent) return
    const childId = downward ? reader.id : sender
    const pairs: Pairs = this.#pairs.get(parent) ?? new Map()
    const { legs = 0, lastSender } = pairs.get(childId) ?? {}
    remember(pairs, childId, { legs: lastSender === sender ? legs : legs + 1, lastSender: sender }, PAIRS_PER_PARENT)
    this.#pairs.set(parent, pairs)
  }

  #reset(session: Session): void {
    this.#pairs.delete(session)
    const parent = this.#parentOf(session)
    if (parent) this.#pairs.get(parent)?.delete(session.id)
  }

  #parentOf(session: Session): Session | undefined {
    const parentId = parentIdOf(session.header)
    return parentId && this.#ctx.agents.get(parentId)?.session
  }
}
