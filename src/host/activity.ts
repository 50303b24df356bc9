/** Observes each agent's latest model request, open tool calls and open dialogs. It never changes any of them. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type GenerateOptions, isAgentLoopRequest } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { AskUserQuestionAnswer, AskUserQuestionRequest } from '@deepseek-ai/dsh-user-questions'
import { type Call, isJobWait, isPassUp, programLimitMs } from './calls.ts'
import type { Changes } from './changes.ts'
import type { Host } from './host.ts'
import { liveParentOf } from './sessions.ts'
import { ASK_PARENT, DIALOG_TOOLS, OWN_TOOLS } from './tool-names.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** From 0.2 on. On 0.1 a dialog shows only in the name of the call that opened it. */
    'user-questions/request'(
      request: AskUserQuestionRequest,
      next: () => Promise<AskUserQuestionAnswer>,
    ): Promise<AskUserQuestionAnswer>
  }
}

export interface OpenCall extends Call {
  token?: ToolExecution['token']
  openedAt: number
  /** Children that were created while this call was open. */
  started?: WeakSet<Agent>
}

/** The id of the item in each dialog that this plugin opens. */
export const OWN_DIALOG = 'subagent-question'

/** Stands among an agent's calls for a dialog or an approval that is open. */
const DIALOG = '(dialog)'

/** The share of a program's time limit that a wait leaves for the program to use its result. */
const PROGRAM_RESERVE = 0.05

const isDialog = ({ name }: Call) => name === DIALOG || DIALOG_TOOLS.includes(name)

export class Activity {
  readonly #host: Host
  readonly #changes: Changes
  readonly #requests = new WeakMap<Agent, GenerateOptions>()
  readonly #calls = new WeakMap<Agent, OpenCall[]>()

  constructor(host: Host, changes: Changes) {
    this.#host = host
    this.#changes = changes
    const first = { prepend: true }
    host.on('llm/stream', (request, next) => {
      const agent = request.sessionId && isAgentLoopRequest(request) && host.ctx.agents.get(request.sessionId)
      if (agent) this.#requests.set(agent, request)
      return next()
    })
    host.on('agent/created', ({ agent }) => {
      const parent = liveParentOf(host.ctx, agent)
      for (const call of parent ? this.openCalls(parent) : []) call.started = (call.started ?? new WeakSet()).add(agent)
    })
    host.on('tools/execute', (exec, next) => this.#during(exec.agent, exec, next), first)
    host.on('approval/request', ({ agent }, next) => this.#during(agent, { name: DIALOG }, next), first)
    host.on(
      'user-questions/request',
      ({ agent, questions }, next) =>
        questions[0]?.id === OWN_DIALOG ? next() : this.#during(agent, { name: DIALOG }, next),
      first,
    )
  }

  latestRequest(agent: Agent): GenerateOptions | undefined {
    return this.#requests.get(agent)
  }

  openCalls(agent: Agent): readonly OpenCall[] {
    return this.#calls.get(agent) ?? []
  }

  /** The calls that keep an agent from its next step, and that no question ends. */
  blockers(agent: Agent): OpenCall[] {
    return this.openCalls(agent).filter((call) => !isDialog(call) && !OWN_TOOLS.includes(call.name))
  }

  /** Whether the parent cannot take a step until this child has ended. */
  waitsOn(parent: Agent, child: Agent): boolean {
    return this.blockers(parent).some((call) => call.started?.has(child) || isJobWait(call))
  }

  hasDialog(agent: Agent): boolean {
    return this.openCalls(agent).some(isDialog)
  }

  /** Whether it is itself waiting for an answer, from the user or from its own parent. */
  isAsking(agent: Agent): boolean {
    return this.openCalls(agent).some((call) => isDialog(call) || call.name === ASK_PARENT || isPassUp(call))
  }

  /** The `run_code` call that `exec` runs under, if any. */
  programOf({ agent, parent }: ToolExecution): OpenCall | undefined {
    return agent && parent && this.openCalls(agent).find(({ token }) => token === parent)
  }

  /** When a wait inside `exec` must end, so that its program is not killed first. */
  cutoffOf(exec: ToolExecution): number {
    const program = this.programOf(exec)
    return program ? program.openedAt + programLimitMs(this.#host.ctx, program) * (1 - PROGRAM_RESERVE) : Infinity
  }

  async #during<Result>(agent: Agent | undefined, opened: Omit<OpenCall, 'openedAt'>, next: () => Promise<Result>) {
    if (!agent) return next()
    const call = { token: opened.token, name: opened.name, arguments: opened.arguments, openedAt: Date.now() }
    this.#update(agent, [...this.openCalls(agent), call])
    try {
      return await next()
    } finally {
      this.#update(agent, this.openCalls(agent).toSpliced(this.openCalls(agent).indexOf(call), 1))
    }
  }

  #update(agent: Agent, calls: OpenCall[]): void {
    this.#calls.set(agent, calls)
    this.#changes.announce(agent.id)
  }
}
