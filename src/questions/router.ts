/** Sees that every open question has someone to answer it: the parent itself or, while it is blocked, a side request. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Activity, OpenCall } from '../host/activity.ts'
import { isJobWait } from '../host/calls.ts'
import { parentIdOf } from '../host/sessions.ts'
import { ANSWER, ASK_USER, OWN_TOOLS } from '../host/tool-names.ts'
import { ranToItsEnd } from '../host/turns.ts'
import type { Messages } from '../messages/messages.ts'
import { type Ledger, type Question, REASONS } from './ledger.ts'
import type { SideRequests } from './side-request.ts'

/** How long a question sits behind an unrelated call before the parent counts as blocked. */
const PATIENCE_MS = 15_000
/** How long a side request waits for running siblings' questions, to answer them together. */
const GATHER_MS = 200

interface Route {
  child: Agent
  askedAt: number
  stage: 'steered' | 'reminded' | 'side'
}

interface Desk {
  timer?: NodeJS.Timeout
  side?: { questions: Question[]; controller: AbortController }
}

interface Parts extends Messages {
  activity: Activity
  ledger: Ledger
  side: SideRequests
}

export class Router {
  readonly #ctx: Context
  readonly #parts: Parts
  readonly #patienceMs: number
  readonly #routes = new WeakMap<Question, Route>()
  /** By parent id, while that parent has a timer or a side request. */
  readonly #desks = new Map<string, Desk>()

  constructor(ctx: Context, parts: Parts, timeoutMs: number) {
    this.#ctx = ctx
    this.#parts = parts
    this.#patienceMs = Math.min(PATIENCE_MS, timeoutMs / 2)
    parts.activity.onChange((agent) => this.review(agent.id))
    parts.turns.onEnd((agent, end) => this.#afterTurn(agent, end))
    ctx.on('agent/turn-stopping', ({ agent }) => this.#remind(agent))

    const { ledger } = parts
    ctx.on(
      'approval/request',
      ({ agent }, next) => ledger.holdDuring(agent.id, next).finally(() => this.review(agent.id)),
      { prepend: true },
    )
    ctx.on('tools/execute', ({ agent, name }, next) =>
      agent && name === ASK_USER ? ledger.holdDuring(agent.id, next) : next(),
    )
  }

  /** Takes charge of a question that has reached the parent's inbox. */
  admit(question: Question, child: Agent): void {
    const { ledger, inboxes, turns } = this.#parts
    const parent = this.#ctx.agents.get(question.parentId as SessionId)
    if (!parent || turns.isStopped(parent.id)) ledger.giveUp(question.id, parent ? REASONS.stopped : REASONS.gone)
    // It may have ended on its way there.
    if (parent && !ledger.isOpen(question)) inboxes.withdraw(parent, question.id)
    this.#routes.set(question, { child, askedAt: Date.now(), stage: 'steered' })
    this.review(question.parentId)
  }

  /** Not those that a side request has, or is about to take: the parent would look for them in vain. */
  awaiting(parent: Agent): Question[] {
    return this.#parts.ledger.list(parent.id).filter((question) => {
      const child = this.#ctx.agents.get(question.childId as SessionId)
      return this.#routes.get(question)?.stage !== 'side' && child && !this.#waitsOn(parent, child)
    })
  }

  /** Starts a side request if one is due, or sets a timer for when one will be. Call it whenever that may have changed. */
  review(parentId: string): void {
    const { timer, side } = this.#desks.get(parentId) ?? {}
    if (side) {
      if (!side.questions.some((question) => this.#parts.ledger.isOpen(question))) side.controller.abort()
      return
    }
    clearTimeout(timer)
    this.#desks.delete(parentId)
    const routed = this.#routed(parentId)
    const parent = routed.length > 0 && this.#ctx.agents.get(parentId as SessionId)
    if (!parent) return

    const routes = routed.map(([, route]) => route)
    const gather = this.#siblingMayAsk(parent, routes) ? Math.min(GATHER_MS, this.#patienceMs / 2) : 0
    const waitMs = Math.min(...routes.map((route) => this.#blockedFrom(parent, route))) + gather - Date.now()
    const begun = routed.filter(([, { stage }]) => stage === 'side')
    if (waitMs <= 0) this.#startSide(parent, routed)
    else if (begun.length > 0) this.#startSide(parent, begun)
    else if (waitMs < Infinity) this.#desks.set(parentId, { timer: setTimeout(() => this.review(parentId), waitMs) })
  }

  /** The time from which the parent counts as unable to read this question. */
  #blockedFrom(parent: Agent, { child, askedAt }: Route): number {
    if (this.#waitsOn(parent, child)) return askedAt
    if (this.#parts.ledger.isHeld(parent.id)) return Infinity
    return Math.max(askedAt, Math.min(...this.#blockers(parent).map(({ openedAt }) => openedAt))) + this.#patienceMs
  }

  #waitsOn(parent: Agent, child: Agent): boolean {
    return this.#blockers(parent).some((call) => call.saw.has(child) || isJobWait(call))
  }

  #blockers(parent: Agent): OpenCall[] {
    return this.#parts.activity.openCalls(parent).filter(({ name }) => name !== ASK_USER && !OWN_TOOLS.includes(name))
  }

  #siblingMayAsk(parent: Agent, routes: Route[]): boolean {
    const asking = new Set(routes.map(({ child }) => child))
    return this.#ctx.agents.list().some((agent) => parentIdOf(agent.session.header) === parent.id && !asking.has(agent))
  }

  /** From here on the side request alone answers these, so that the user is never asked the same thing twice. */
  #startSide(parent: Agent, routed: [Question, Route][]): void {
    const side = { questions: routed.map(([question]) => question), controller: new AbortController() }
    this.#desks.set(parent.id, { side })
    for (const [question, route] of routed) {
      route.stage = 'side'
      this.#parts.inboxes.withdraw(parent, question.id)
    }
    void this.#parts.side.round(parent, side.questions, side.controller.signal).then(() => {
      this.#desks.delete(parent.id)
      this.review(parent.id)
    })
  }

  #remind(parent: Agent): void {
    const due = this.#routed(parent.id).filter(([, { stage }]) => stage === 'steered')
    for (const [{ id }, route] of due) {
      route.stage = 'reminded'
      const reminder = `Child ${route.child.id} is still paused on question ${id}. Call ${ANSWER} before you finish.`
      this.#parts.inboxes.interject(parent, route.child.id, reminder)
    }
  }

  #afterTurn(parent: Agent, end: TurnEndReason): void {
    const { ledger, turns } = this.#parts
    for (const [{ id }, { stage }] of this.#routed(parent.id)) {
      if (end.kind === 'aborted') ledger.giveUp(id, end.reason.kind === 'disposed' ? REASONS.gone : REASONS.stopped)
      else if (!ranToItsEnd(end)) ledger.giveUp(id, `${REASONS.failed}: its turn failed`)
      // A parent that talks to a user may have ended its turn to ask them. Any other has nobody to bring it an answer.
      else if (stage === 'reminded' && turns.speaksForResult(parent))
        ledger.giveUp(id, `${REASONS.failed}: it ended its turn`)
    }
  }

  #routed(parentId: string): [Question, Route][] {
    return this.#parts.ledger.list(parentId).flatMap((question) => {
      const route = this.#routes.get(question)
      return route ? [[question, route]] : []
    })
  }
}
