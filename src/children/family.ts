/** One parent's children as its log records them, so that numbers, names and endings outlast a restart. */
import { HarnessError, type Session, type SessionEvent, type SessionId } from '../host/dsh.ts'
import { insertedIn } from '../host/inbox.ts'
import { senderOf } from '../host/messaging.ts'
import { inheritedEvents, ownEvents } from '../host/sessions.ts'
import { type Fact, factOf } from '../messages/format.ts'
import { remember } from '../remember.ts'
import type { Identity, Run } from './run.ts'

export const FINISHED_KEPT = 100

/** Each fact once, with the child that it is about. */
export function factsIn(events: readonly SessionEvent[]): [SessionId, Fact][] {
  return [...new Map(insertedIn(events).map((message) => [message.id, message])).values()].flatMap((message) => {
    const [childId, fact] = [senderOf(message), factOf(message)]
    return childId && fact ? [[childId, fact]] : []
  })
}

export class Family {
  readonly known = new Map<SessionId, Identity>()
  /** The last to finish. */
  readonly finished = new Map<SessionId, Run>()
  /** The children of the session that this one was forked from. Its chat shows their numbers, so those stay taken. */
  readonly #originals = new Set<string>()
  /** Those with a start and no end when the log was read. */
  readonly unended = new Map<SessionId, Run>()
  readonly #named = new Map<string, SessionId>()
  #count = 0

  constructor(session: Session) {
    for (const [id, fact] of factsIn(inheritedEvents(session))) {
      if (fact.kind !== 'started') continue
      this.#originals.add(id).add(fact.name)
      this.#count = Math.max(this.#count, fact.number)
    }
    for (const [id, fact] of factsIn(ownEvents(session))) {
      const run = this.unended.get(id)
      if (fact.kind === 'started') this.unended.set(id, { ...this.enrol(id, fact), id, parentId: session.id })
      if (fact.kind !== 'ended' || !run) continue
      const { kind: _kind, name: _name, ...ending } = fact
      this.unended.delete(id)
      this.finish({ ...run, ending })
    }
  }

  /** Gives a child a number unless it has one, and a name that no sibling has. */
  enrol(id: SessionId, { name, number, mode, type }: Identity): Identity {
    const before = this.known.get(id)
    number = before?.number ?? (number || this.#count + 1)
    if (before) this.#named.delete(before.name)
    while (this.#named.has(name)) name = `${name} #${number}`
    this.#named.set(name, id)
    this.#count = Math.max(this.#count, number)
    this.known.set(id, { name, number, mode, type })
    return { name, number, mode, type }
  }

  /** The child with this name. Throws for the name or id of one that only the original session has. */
  idOf(typed: string): SessionId | undefined {
    if (this.#named.has(typed) || !this.#originals.has(typed)) return this.#named.get(typed)
    throw new HarnessError(
      `"${typed}" is a child of the session that this one was forked from, so nothing was done. Start a new subagent.`,
      'NOT_ADJACENT',
    )
  }

  finish(run: Run): void {
    remember(this.finished, run.id, run, FINISHED_KEPT)
  }
}
