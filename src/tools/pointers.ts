/** A model that reaches for one of DSH's tools where that cannot do the job is told which of ours can. */
import { isCalled } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import { argument, targetOf, toolOf } from '../host/calls.ts'
import type { Agent, ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { senderOf } from '../host/messaging.ts'
import { parentIdOf } from '../host/sessions.ts'
import { textBlock } from '../host/text.ts'
import { CHECK, SEND_MESSAGE, STARTING_TOOLS, TASK } from '../host/tool-names.ts'
import { notAnAnswer } from '../questions/question.ts'
import type { Questions } from '../questions/questions.ts'
import type { Types } from '../tasks/types.ts'

export function pointToOwnTools(host: Host, runs: Runs, questions: Questions): void {
  host.around('tools/post-execute', (exec, result, next) => {
    const pointer = exec.agent && pointerFor(exec.agent, exec, result.isError)
    if (!pointer) return next()
    return next().then((decision) =>
      decision.kind !== 'accept' || decision.value !== undefined
        ? decision
        : { ...decision, content: [...(decision.content ?? result.content), textBlock(`\n${pointer}`)] },
    )
  })

  function pointerFor(agent: Agent, exec: ToolExecution, failed: boolean): string | false | undefined {
    const childCalled = (typed: string) => runs.of(agent).find((run) => isCalled(run, typed))
    if (exec.name === 'job_output' && failed && host.tools.has(CHECK))
      return childCalled(String(argument(exec, 'job_id'))) && `That is a child, not a job: use ${CHECK}.`
    if (exec.name !== 'send_message') return undefined
    const [target, parentId] = [targetOf(exec), parentIdOf(agent.session.header)]
    if (failed) return parentId && [parentId, 'parent'].includes(target) && `Use ${SEND_MESSAGE} to reach your parent.`
    const run = childCalled(target)
    const open = questions.of(agent.id).find((question) => question.run === run && question.place !== 'up')
    if (open) return notAnAnswer(open)
    const isQueued = run?.child?.inbox.nextTurn.some((message) => senderOf(message) === agent.id)
    return isQueued && `It reads that only once it has finished. To redirect it now, use ${SEND_MESSAGE}.`
  }
}

/** DSH's tools drop an argument that they do not know, and would start a child with none of the type's limits. */
export const guardTypes =
  (host: Host, types: Types) =>
  (exec: Readonly<ToolExecution>): string | undefined => {
    const name = STARTING_TOOLS.includes(exec.name) && argument(exec, 'subagent_type')
    if (!name || !exec.agent || Object(toolOf(host.ctx, exec)?.parameters.properties).subagent_type) return undefined
    const isOurs = types.of(exec.agent).types.some((type) => type.name === String(name).trim())
    return isOurs ? `${exec.name} takes no subagent_type, so nothing was started. Use ${TASK}.` : undefined
  }
