/** What DSH's own tool calls and model requests mean, on every release line. */
import type { Context, GenerateOptions, LlmFailure, ToolDefinition, ToolExecution } from './dsh.ts'
import { optional } from './optional.ts'
import { ANSWER } from './tool-names.ts'

export interface Call {
  name: string
  arguments?: unknown
}

/** DSH has not validated the arguments yet when a call opens. */
export const argument = (call: Call, key: string): unknown => Object(call.arguments)[key]

/** DSH opens a job's id, and the summary of its notice, with its kind. */
export const CHILD_JOB = /^(subagent|workflow)\b/

export const waitsOnChildJob = (call: Call) =>
  call.name === 'job_output' && argument(call, 'wait') === true && CHILD_JOB.test(String(argument(call, 'job_id')))

export const isPassUp = (call: Call) => call.name === ANSWER && Boolean(argument(call, 'pass_up'))

/** The id or name that a call of DSH's `send_message` or `interrupt_agent` aims at. */
export const targetOf = (call: Call) =>
  String(argument(call, 'subagent_id') ?? argument(call, 'agent_id') ?? argument(call, 'agent'))

/** Undefined for a tool that the agent lacks. From 0.2.3 on a call carries its tool, which the registry may not show. */
export const toolOf = (ctx: Context, exec: ToolExecution & { definition?: ToolDefinition }) =>
  exec.definition ?? ctx.tools.get(exec.name, exec.agent)

/** Whether one of DSH's bridges to the hooks of Claude Code or Codex is loaded. Those can refuse a prompt. */
export const hasPromptHooks = (ctx: Context) =>
  [...ctx.registry.values()].some(({ name }) => name === 'hooks-claude-code' || name === 'hooks-codex')

/** How long DSH lets this `run_code` call run, time spent in its tools included. */
export function programLimitMs(ctx: Context, program: Call): number {
  const timeout = optional(ctx, 'ptcRuntime')?.timeout
  if (!timeout) return optional(ctx, 'codeRuntime')?.config?.maxWallMs ?? Infinity
  return Math.min(Number(argument(program, 'timeoutMs')) || timeout.defaultMs, timeout.maxMs)
}

/**
 * How long to wait before retry number `retry` by the provider's own policy, or undefined if it allows none. DSH applies
 * that policy to an agent's steps only.
 */
export async function retryDelayMs(ctx: Context, request: GenerateOptions, failure: LlmFailure, retry: number) {
  const { retryPolicy: policy } = await ctx.llm.prepareCall({ provider: request.provider, model: request.model })
  const askedMs = failure.providerRetryAfterMs ?? 0
  if (policy.mode === 'normal') {
    if (retry > policy.maxRetries || askedMs > policy.maxDelayMs) return undefined
    if (!policy.retryableCodes.includes(failure.code)) return undefined
  }
  const jitter = 1 + policy.jitterRatio * (2 * Math.random() - 1)
  return Math.min(askedMs || policy.initialDelayMs * 2 ** (retry - 1) * jitter, policy.maxDelayMs)
}
