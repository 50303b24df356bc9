/** Observes each agent's latest model request, open tool calls and open dialogs. It never changes any of them. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, type GenerateOptions, isAgentLoopRequest } from '@deepseek-ai/dsh-llm'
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

interface DialogReply {
  call: Call
  content: readonly ContentBlock[]
}

/** The id of the item in each dialog that this plugin opens. */
export const OWN_DIALOG = 'subagent-question'

/** Stands among an agent's calls for a dialog or an approval that is open. */
const DIALOG = '(dialog)'

/** The share of a program's time limit that a wait leaves for the program to use its result. */
const PROGRAM_RESERVE = 0.05

const isDialog = ({ name }: Call) => name === DIALOG || DIALOG_TOOLS.includes(name)

export type Activity = ReturnType<typeof createActivity>

export function createActivity(host: Host, changes: Changes) {
  const requests = new WeakMap<Agent, GenerateOptions>()
  const replies = new WeakMap<Agent, DialogReply[]>()
  const callsByAgent = new WeakMap<Agent, OpenCall[]>()

  const first = { prepend: true }
  host.on('llm/stream', (request, next) => {
    const agent = request.sessionId && isAgentLoopRequest(request) && host.ctx.agents.get(request.sessionId)
    if (agent) {
      requests.set(agent, request)
      replies.delete(agent)
    }
    return next()
  })
  host.onResult((agent, call, { content }) => {
    if (isDialog(call)) replies.set(agent, [...dialogReplies(agent), { call, content }])
  })
  host.on('agent/created', ({ agent }) => {
    const parent = liveParentOf(host.ctx, agent)
    for (const call of parent ? openCalls(parent) : []) call.started = (call.started ?? new WeakSet()).add(agent)
  })
  host.on('tools/execute', (exec, next) => during(exec.agent, exec, next), first)
  host.on('approval/request', ({ agent }, next) => during(agent, { name: DIALOG }, next), first)
  host.on(
    'user-questions/request',
    ({ agent, questions }, next) => (questions[0]?.id === OWN_DIALOG ? next() : during(agent, { name: DIALOG }, next)),
    first,
  )

  function latestRequest(agent: Agent): GenerateOptions | undefined {
    return requests.get(agent)
  }

  function openCalls(agent: Agent): readonly OpenCall[] {
    return callsByAgent.get(agent) ?? []
  }

  /** The calls that keep an agent from its next step, and that no question ends. */
  function blockers(agent: Agent): OpenCall[] {
    return openCalls(agent).filter((call) => !isDialog(call) && !OWN_TOOLS.includes(call.name))
  }

  /** Whether the parent cannot take a step until this child has ended. */
  function waitsOn(parent: Agent, child: Agent): boolean {
    return blockers(parent).some((call) => call.started?.has(child) || isJobWait(call))
  }

  function hasDialog(agent: Agent): boolean {
    return openCalls(agent).some(isDialog)
  }

  /** Whether it is itself waiting for an answer, from the user or from its own parent. */
  function isAsking(agent: Agent): boolean {
    return openCalls(agent).some((call) => isDialog(call) || call.name === ASK_PARENT)
  }

  function passingUp(agent: Agent): OpenCall[] {
    return openCalls(agent).filter(isPassUp)
  }

  /** What the agent's own dialogs have returned since its latest request. */
  function dialogReplies(agent: Agent): readonly DialogReply[] {
    return replies.get(agent) ?? []
  }

  /** The `run_code` call that `exec` runs under, if any. */
  function programOf({ agent, parent }: ToolExecution): OpenCall | undefined {
    return agent && parent && openCalls(agent).find(({ token }) => token === parent)
  }

  /** When a wait inside `exec` must end, so that its program is not killed first. */
  function cutoffOf(exec: ToolExecution): number {
    const program = programOf(exec)
    return program ? program.openedAt + programLimitMs(host.ctx, program) * (1 - PROGRAM_RESERVE) : Infinity
  }

  async function during<Result>(
    agent: Agent | undefined,
    opened: Omit<OpenCall, 'openedAt'>,
    next: () => Promise<Result>,
  ) {
    if (!agent) return next()
    const call = { token: opened.token, name: opened.name, arguments: opened.arguments, openedAt: Date.now() }
    update(agent, [...openCalls(agent), call])
    try {
      return await next()
    } finally {
      update(agent, openCalls(agent).toSpliced(openCalls(agent).indexOf(call), 1))
    }
  }

  function update(agent: Agent, calls: OpenCall[]): void {
    callsByAgent.set(agent, calls)
    changes.announce(agent.id)
  }

  return {
    latestRequest,
    openCalls,
    blockers,
    waitsOn,
    hasDialog,
    isAsking,
    passingUp,
    dialogReplies,
    programOf,
    cutoffOf,
  }
}
