/** Ends an exchange in which a parent and a child do nothing but answer each other. */
import type { Context } from '@deepseek-ai/cordis'
import { HarnessError, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session, SessionId } from '@deepseek-ai/dsh-session'
import { senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { COORDINATION_TOOLS, OWN_TOOLS, RUN_CODE } from '../host/tool-names.ts'
import { remember } from '../remember.ts'
import { frameOf } from './format.ts'

const NOT_WORK = new Set([...OWN_TOOLS, ...COORDINATION_TOOLS, RUN_CODE])
const KEPT = 200

/** A leg is a run of messages in one direction; two legs make a round trip. */
type Pairs = Map<SessionId, { legs: number; lastSender: SessionId }>

export class LoopGuard {
  readonly #limit: number
  /** By the parent's id, because a child is disposed between its runs, and so may a parent be that is itself a child. */
  readonly #pairs = new Map<SessionId, Pairs>()

  constructor(ctx: Context, maxIdleRoundTrips: number) {
    this.#limit = maxIdleRoundTrips
    ctx.on('tools/result', ({ agent, name }) => {
      if (agent && !NOT_WORK.has(name)) this.#reset(agent.session)
    })
    ctx.on('agent/disposed', ({ agent }) => {
      if (!parentIdOf(agent.session.header)) this.#pairs.delete(agent.id)
    })
    ctx.on('session/event', (session, event) => {
      if (event.type !== 'user/message') return
      if (event.data.source.kind === 'user') this.#reset(session)
      else this.#count(session, event.data)
    })
  }

  check(parentId: SessionId, childId: SessionId): void {
    const legs = this.#pairs.get(parentId)?.get(childId)?.legs ?? 0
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
    const [parentId, childId] = sender === parentIdOf(reader.header) ? [sender, reader.id] : [reader.id, sender]
    const pairs: Pairs = this.#pairs.get(parentId) ?? new Map()
    const { legs = 0, lastSender } = pairs.get(childId) ?? {}
    remember(pairs, childId, { legs: lastSender === sender ? legs : legs + 1, lastSender: sender }, KEPT)
    remember(this.#pairs, parentId, pairs, KEPT)
  }

  #reset({ id, header }: Session): void {
    this.#pairs.delete(id)
    const parentId = parentIdOf(header)
    if (parentId) this.#pairs.get(parentId)?.delete(id)
  }
}
