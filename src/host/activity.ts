/** Observes each agent's latest model request and open tool calls. It never changes either. */
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type GenerateOptions, isAgentLoopRequest } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { type Call, programLimitMs } from './calls.ts'
import { liveParentOf } from './sessions.ts'

export interface OpenCall extends Call {
  token: ToolExecution['token']
  openedAt: number
  /** Children that were created while this call was open. */
  saw: WeakSet<Agent>
}

/** The share of a program's time limit that a wait leaves for the program to use its result. */
const PROGRAM_RESERVE = 0.05

export class Activity {
  readonly #ctx: Context
  readonly #requests = new WeakMap<Agent, GenerateOptions>()
  readonly #calls = new WeakMap<Agent, OpenCall[]>()
  readonly #listeners: ((agent: Agent) => void)[] = []

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.on('llm/stream', (request, next) => {
      const agent = request.sessionId && isAgentLoopRequest(request) && ctx.agents.get(request.sessionId)
      if (agent) this.#requests.set(agent, request)
      return next()
    })
    ctx.on('agent/created', ({ agent }) => {
      const parent = liveParentOf(ctx, agent)
      if (parent) for (const call of this.openCalls(parent)) call.saw.add(agent)
    })
    ctx.on(
      'tools/execute',
      async ({ agent, token, name, arguments: args }, next) => {
        if (!agent) return next()
        const call = { token, name, arguments: args, openedAt: Date.now(), saw: new WeakSet<Agent>() }
        this.#update(agent, [...this.openCalls(agent), call])
        try {
          return await next()
        } finally {
          this.#update(
            agent,
            this.openCalls(agent).filter((open) => open !== call),
          )
        }
      },
      { prepend: true },
    )
  }

  /** `listener` runs whenever one of an agent's calls opens or closes. */
  onChange(listener: (agent: Agent) => void): void {
    this.#listeners.push(listener)
  }

  latestRequest(agent: Agent): GenerateOptions | undefined {
    return this.#requests.get(agent)
  }

  openCalls(agent: Agent): readonly OpenCall[] {
    return this.#calls.get(agent) ?? []
  }

  /** The `run_code` call that `exec` runs under, if any. */
  programOf({ agent, parent }: ToolExecution): OpenCall | undefined {
    return agent && this.openCalls(agent).find(({ token }) => token === parent)
  }

  /** When a wait inside `exec` must end, so that its program is not killed first. */
  cutoffOf(exec: ToolExecution): number {
    const program = this.programOf(exec)
    return program ? program.openedAt + programLimitMs(this.#ctx, program) * (1 - PROGRAM_RESERVE) : Infinity
  }

  #update(agent: Agent, calls: OpenCall[]): void {
    this.#calls.set(agent, calls)
    for (const listener of this.#listeners) listener(agent)
  }
}
