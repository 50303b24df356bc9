/** Lets a blocked parent's own model answer, by replaying its latest request with one message added. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import {
  BlockAssembler,
  type ContentBlock,
  errorChain,
  type GenerateOptions,
  type ToolCallBlock,
} from '@deepseek-ai/dsh-llm'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-user-questions'
import type { Activity } from '../host/activity.ts'
import { withTools } from '../host/calls.ts'
import { relayMessage, senderOf } from '../host/messaging.ts'
import { isHeadless, parentIdOf } from '../host/sessions.ts'
import { ANSWER, ASK_PARENT, ASK_USER, RUN_CODE } from '../host/tool-names.ts'
import { formatNote, formatQuestion, framedText, isReport, textOf } from '../messages/format.ts'
import type { Messages } from '../messages/messages.ts'
import { type Ledger, type Question, REASONS } from './ledger.ts'
import type { Questions } from './questions.ts'
import { SIDE_TOOLS, type SideTool, schemaOf } from './side-tools.ts'

/** Requests that may answer nothing, as when the model first asks the user, before a question is given up. */
const MAX_FRUITLESS_ROUNDS = 3

interface Parts extends Messages {
  activity: Activity
  ledger: Ledger
  questions: Pick<Questions, 'ask' | 'answer'>
}

interface Round {
  parent: Agent
  questions: Question[]
  /** Whose question a record of this round is filed under. */
  aboutId: SessionId
  offered: SideTool[]
  signal: AbortSignal
}

export class SideRequests {
  readonly #ctx: Context
  readonly #parts: Parts
  /** What earlier rounds left for a question that is still open. */
  readonly #history = new WeakMap<Question, { fruitless: number; refusals: string[] }>()

  constructor(ctx: Context, parts: Parts) {
    this.#ctx = ctx
    this.#parts = parts
  }

  /** One model request and the calls in its reply. Never rejects; what it leaves open deserves another round. */
  async round(parent: Agent, questions: Question[], signal: AbortSignal): Promise<void> {
    const { ledger, activity } = this.#parts
    try {
      const latest = activity.latestRequest(parent)
      if (!latest) throw new Error('it has made no model request to continue')
      const aboutId = questions[0]?.childId as SessionId
      const round = { parent, questions, aboutId, offered: this.#offered(parent, latest), signal }
      const calls = await this.#callModel(round, latest)
      if (calls.length === 0) throw new Error('its reply held no answer')
      const refusals = await this.#honourAll(round, calls)

      const open = questions.filter((question) => ledger.isOpen(question))
      for (const question of open) {
        const fruitless = (this.#history.get(question)?.fruitless ?? 0) + (open.length === questions.length ? 1 : 0)
        this.#history.set(question, { fruitless, refusals })
        if (fruitless > MAX_FRUITLESS_ROUNDS)
          ledger.giveUp(question.id, `${REASONS.failed}: its replies held no answer`)
      }
    } catch (error) {
      for (const { id } of questions) ledger.giveUp(id, `${REASONS.failed}: ${errorChain(error)}`)
    }
  }

  /** Answering, and asking whoever is above this parent if it has the means to. */
  #offered(parent: Agent, { tools = [] }: GenerateOptions): SideTool[] {
    const upwards = parentIdOf(parent.session.header) ? ASK_PARENT : ASK_USER
    if (upwards === ASK_USER && isHeadless(this.#ctx)) return [ANSWER]
    return tools.some(({ name }) => name === upwards || name === RUN_CODE) ? [ANSWER, upwards] : [ANSWER]
  }

  async #callModel(round: Round, latest: GenerateOptions): Promise<ToolCallBlock[]> {
    const missing = round.offered.filter((name) => !latest.tools?.some((tool) => tool.name === name))
    const messages = [...latest.messages, relayMessage(round.aboutId, this.#prompt(round, missing.length > 0))]
    const request = { ...withTools(latest, missing.map(schemaOf)), messages, signal: round.signal }
    const reply = new BlockAssembler()
    for await (const chunk of this.#ctx.llm.stream(request)) reply.push(chunk)
    if ('failure' in reply.finish) throw new Error(reply.finish.failure.message)
    return reply.blocks().filter((block) => block.type === 'tool-call')
  }

  /** What only grows comes first, so that successive side requests share a cached prefix too. */
  #prompt({ parent, questions, offered }: Round, codeMode: boolean): string {
    const { turns, steps } = this.#parts
    const askers = new Set(questions.map(({ childId }) => childId))
    const reports = parent.inbox.nextStep.filter((message) => isReport(message) && askers.has(senderOf(message) ?? ''))
    const refusals = new Set(questions.flatMap((question) => this.#history.get(question)?.refusals ?? []))
    const upwards = offered[1] ? `, or first ${offered[1]} if you cannot decide` : ''
    const exception = codeMode
      ? ` For this reply the ${RUN_CODE}-only rule is lifted: call directly, as ${RUN_CODE} will not run.`
      : ''
    return [
      formatNote(
        `You are blocked in a call that is still running. Your last reply was:\n${describe(turns.lastReply(parent))}`,
      ),
      ...[...steps.unreadNotes(parent), ...reports].map(framedText),
      ...questions.map(({ id, childId, text }) => formatQuestion(id, childId, text)),
      ...refusals.values().map(formatNote),
      formatNote(`Call ${ANSWER} now for each open question above${upwards}. No other tool runs.${exception}`),
    ].join('\n\n')
  }

  /** Returns what the model should hear about the calls that failed. Answers go first: no child waits on a dialog it does not need. */
  async #honourAll(round: Round, calls: ToolCallBlock[]): Promise<string[]> {
    const refusals = []
    for (const call of calls.toSorted((a, b) => Number(b.name === ANSWER) - Number(a.name === ANSWER))) {
      if (!round.questions.some((question) => this.#parts.ledger.isOpen(question))) break
      try {
        await this.#honour(round, call)
      } catch (error) {
        refusals.push(`Your ${call.name} call failed: ${errorChain(error)}`)
      }
    }
    return refusals
  }

  async #honour({ parent, aboutId, offered, signal }: Round, call: ToolCallBlock): Promise<void> {
    const { questions, steps, ledger } = this.#parts
    const name = offered.find((tool) => tool === call.name)
    if (!name) throw new Error(`only ${offered.join(' and ')} can be used while you are blocked`)
    const args: unknown = JSON.parse(call.arguments)

    if (name === ANSWER) {
      const { question_id, answer } = SIDE_TOOLS[name].parse(args)
      const { id, childId, text } = questions.answer(parent, question_id, answer)
      const record = `While you were blocked, ${childId} asked (${id}):\n${text}\nYou answered:\n${answer}`
      steps.note(parent, childId as SessionId, record)
    } else if (name === ASK_PARENT) {
      const ask = SIDE_TOOLS[name].parse(args)
      const result = await questions.ask(parent, ask, signal)
      const reply = result.status === 'answered' ? `It answered:\n${result.answer}` : `No answer: ${result.reason}.`
      steps.note(parent, aboutId, `For ${aboutId}, you asked your parent:\n${ask.question}\n${reply}`)
    } else {
      const asked = SIDE_TOOLS[name].parse(args).questions
      const items = asked.map(({ multi_select = false, ...item }) => ({ ...item, multiSelect: multi_select }))
      const user = this.#ctx.get('userQuestions')
      if (!user) throw new Error('this profile has no user to ask')
      const { answers } = await ledger.holdDuring(parent.id, () =>
        user.ask({ questions: items, agent: parent, signal }),
      )
      const record = `For ${aboutId}, you asked the user:\n${JSON.stringify(asked)}\nThe user answered:\n${JSON.stringify(answers)}`
      steps.note(parent, aboutId, record)
    }
  }
}

/** A reply as text. Its calls hold the children's briefs, and cannot be replayed as calls because they have no results yet. */
function describe(reply: readonly ContentBlock[]): string {
  return reply
    .flatMap((block) => (block.type === 'tool-call' ? `${block.name}(${block.arguments})` : textOf([block]) || []))
    .join('\n')
}
