/** Asking and answering: checks both, puts a question to the parent, and tidies up when it ends. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { Config } from '../config.ts'
import { Activity } from '../host/activity.ts'
import { requireParentId } from '../messages/adjacency.ts'
import { formatQuestion } from '../messages/format.ts'
import { checkBody } from '../messages/limits.ts'
import type { Messages } from '../messages/messages.ts'
import { Ledger, type Outcome, type Question, REASONS } from './ledger.ts'
import { Router } from './router.ts'
import { SideRequests } from './side-request.ts'

export interface Ask {
  question: string
  options?: string[]
  fallback?: string
}

export type AskResult =
  { status: 'answered'; questionId: string; answer: string } | { status: 'unanswered'; reason: string }

export class Questions {
  readonly activity: Activity
  readonly #ctx: Context
  readonly #config: Config
  readonly #messages: Messages
  readonly #ledger: Ledger
  readonly #router: Router
  /** DSH makes a new Agent for each run of a child, so a budget ends with its run. */
  readonly #budgets = new WeakMap<Agent, { limit: number; used: number }>()

  constructor(ctx: Context, config: Config, messages: Messages) {
    this.#ctx = ctx
    this.#config = config
    this.#messages = messages
    const timeoutMs = config.questionTimeoutSeconds * 1000
    const activity = new Activity(ctx)
    const ledger = new Ledger(timeoutMs, (question, outcome) => this.#ended(question, outcome))
    const side = new SideRequests(ctx, { ...messages, activity, ledger, questions: this })
    this.activity = activity
    this.#ledger = ledger
    this.#router = new Router(ctx, { ...messages, activity, ledger, side }, timeoutMs)
    ctx.on('agent/disposed', ({ agent }) => ledger.agentGone(agent.id))
    ctx.effect(() => () => ledger.close())
  }

  /** Pauses the child until its question ends. `cutoff` is a time by which it must end, whatever the parent is doing. */
  async ask(child: Agent, ask: Ask, signal: AbortSignal, cutoff?: number): Promise<AskResult> {
    const parentId = requireParentId(child)
    const { question: body, options = [], fallback = '' } = ask
    checkBody('question', body, this.#config.maxMessageBytes, [...options, fallback])
    const budget = this.#budgets.get(child) ?? this.setBudget(child, this.#config.maxQuestions)
    if (budget.used >= budget.limit) return unanswered(`your budget of ${budget.limit} questions is spent`)
    if (this.#messages.turns.isStopped(parentId)) return unanswered(REASONS.stopped)

    budget.used++
    const question = this.#ledger.open({ parentId, childId: child.id, text: questionText(ask) }, signal, cutoff)
    this.#messages.delivery
      .toParent(child, formatQuestion(question.id, child.id, question.text), 'steer', signal)
      .then(() => this.#router.admit(question, child))
      .catch(() => {
        budget.used--
        this.#ledger.giveUp(question.id, REASONS.gone)
      })
    const outcome = await question.outcome
    return outcome.status === 'answered' ? { ...outcome, questionId: question.id } : outcome
  }

  answer(parent: Agent, questionId: string, answer: string): Question {
    const found = this.#ledger.lookUp(parent.id, questionId.trim())
    if (found.kind === 'ended') {
      throw new HarnessError(
        `Question ${questionId} has ended: ${found.how}. This answer was not delivered.`,
        'QUESTION_ENDED',
      )
    }
    if (found.kind === 'unknown') {
      const open = this.openFor(parent).map(({ id }) => id)
      const hint =
        open.length > 0 ? `Open: ${open.join(', ')}.` : 'None is open, and questions do not outlive a restart.'
      throw new HarnessError(`You have no open question "${questionId}". ${hint}`, 'UNKNOWN_QUESTION')
    }
    checkBody('answer', answer, this.#config.maxMessageBytes)
    this.#ledger.end(found.question.id, { status: 'answered', answer })
    return found.question
  }

  setBudget(child: Agent, limit: number) {
    const budget = { limit, used: 0 }
    this.#budgets.set(child, budget)
    return budget
  }

  openFor(parent: Agent): Question[] {
    return this.#ledger.list(parent.id)
  }

  /** The open questions that wait for the parent itself, not for a side request. */
  awaiting(parent: Agent): Question[] {
    return this.#router.awaiting(parent)
  }

  #ended(question: Question, outcome: Outcome): void {
    const { id, parentId, childId, text } = question
    const { inboxes, steps } = this.#messages
    const parent = this.#ctx.agents.get(parentId as SessionId)
    if (parent) inboxes.withdraw(parent, id)
    if (parent && outcome.status === 'unanswered') {
      const note = `Question ${id} from ${childId} ended unanswered: ${outcome.reason}. It needs no reply. It was:\n${text}`
      steps.note(parent, childId as SessionId, note)
    }
    // Deferred, because questions often end in a batch and the survivors of half a batch need no side request.
    queueMicrotask(() => this.#router.review(parentId))
  }
}

const unanswered = (reason: string): AskResult => ({ status: 'unanswered', reason })

function questionText({ question, options = [], fallback }: Ask): string {
  const choices = options.filter((option) => option.trim()).map((option) => `- ${option}`)
  return [
    question,
    ...(choices.length > 0 ? ['Options (or answer freely):', ...choices] : []),
    ...(fallback?.trim() ? [`Fallback without an answer: ${fallback}`] : []),
  ].join('\n')
}
