/** Observes each agent's model requests, open tool calls and open dialogs. It never changes any of them. */
import { type Call, isPassUp, programLimitMs, waitsOnChildJob } from './calls.ts'
import type { Agent, AskUserQuestionAnswer, AskUserQuestionRequest, ContentBlock, ToolExecution } from './dsh.ts'
import type { Host } from './host.ts'
import { watchReplies } from './replies.ts'
import { liveParentOf, parentIdOf } from './sessions.ts'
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

type Opened = Call & Partial<Pick<ToolExecution, 'token' | 'signal'>>

export interface OpenCall extends Opened {
  openedAt: number
  /** Children that were created while this call was open. */
  started?: WeakSet<Agent>
}

interface DialogReply {
  call: Call
  content: readonly ContentBlock[]
  /** The model's reply that made the call. */
  from: object
}

/** The id of the item in each dialog that this plugin opens. */
export const OWN_DIALOG = 'subagent-question'

/** Stands among an agent's calls for a dialog or an approval that is open. */
const DIALOG = '(dialog)'

/** The share of a program's time limit that a wait leaves for the program to use its result. */
const PROGRAM_RESERVE = 0.05

const isDialog = ({ name }: Call) => name === DIALOG || DIALOG_TOOLS.includes(name)

export type Activity = ReturnType<typeof createActivity>

export function createActivity(host: Host) {
  const replies = watchReplies(host)
  const dialogs = new WeakMap<Agent, DialogReply[]>()
  const callsByAgent = new WeakMap<Agent, Set<OpenCall>>()
  /** When each agent's last dialog closed. */
  const closedAt = new WeakMap<Agent, number>()

  host.hear('result', (agent, call, { content }) => {
    // A child's is answered by its parent.
    if (isDialog(call) && !parentIdOf(agent.session.header))
      dialogs.set(agent, [...dialogReplies(agent), { call, content, from: replies.lastReply(agent) }])
  })
  host.on('agent/created', ({ agent }) => {
    const parent = liveParentOf(host.ctx, agent)
    for (const call of parent ? openCalls(parent) : []) call.started = (call.started ?? new WeakSet()).add(agent)
  })
  host.first('tools/execute', (exec, next) => during(exec.agent, exec, next))
  host.first('approval/request', ({ agent }, next) => during(agent, { name: DIALOG }, next))
  host.first('user-questions/request', ({ agent, questions }, next) =>
    questions[0]?.id === OWN_DIALOG ? next() : during(agent, { name: DIALOG }, next),
  )

  /** Those of a turn that was stopped no longer count, however long they take to return. */
  const openCalls = (agent: Agent) => [...(callsByAgent.get(agent) ?? [])].filter(({ signal }) => !signal?.aborted)

  /** The calls that keep an agent from its next step, and that no question ends. */
  const blockers = (agent: Agent) =>
    openCalls(agent).filter((call) => !isDialog(call) && !OWN_TOOLS.includes(call.name))

  /** Whether the parent cannot take a step until this child has ended. */
  function waitsOn(parent: Agent, child: Agent): boolean {
    return blockers(parent).some((call) => call.started?.has(child) || waitsOnChildJob(call))
  }

  const hasDialog = (agent: Agent) => openCalls(agent).some(isDialog)
  const passingUp = (agent: Agent) => openCalls(agent).filter(isPassUp)

  /** Whether it is itself waiting for an answer, from the user or from its own parent. */
  const isAsking = (agent: Agent) => hasDialog(agent) || openCalls(agent).some(({ name }) => name === ASK_PARENT)

  /** What the agent's own dialogs have returned since its last reply. */
  function dialogReplies(agent: Agent): readonly DialogReply[] {
    return dialogs.get(agent)?.filter(({ from }) => from === replies.lastReply(agent)) ?? []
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

  async function during<Result>(agent: Agent | undefined, opened: Opened, next: () => Promise<Result>) {
    if (!agent) return next()
    const { token, name, signal } = opened
    const call = { token, name, signal, arguments: opened.arguments, openedAt: Date.now() }
    const calls = callsByAgent.get(agent) ?? new Set()
    callsByAgent.set(agent, calls.add(call))
    host.changes.announce(agent.id)
    try {
      return await next()
    } finally {
      calls.delete(call)
      if (isDialog(call)) closedAt.set(agent, Date.now())
      host.changes.announce(agent.id)
    }
  }

  const calls = { openCalls, blockers, waitsOn, hasDialog, isAsking, passingUp, dialogReplies, programOf, cutoffOf }
  return { ...replies, ...calls, closedAt }
}
