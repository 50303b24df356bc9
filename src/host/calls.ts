/** What DSH's own tool calls and model requests mean, on every release line. */
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, LlmFailure, ToolSchema } from '@deepseek-ai/dsh-llm'
import { optional } from './optional.ts'
import { ANSWER } from './tool-names.ts'

export interface Call {
  name: string
  arguments?: unknown
}

/** DSH has not validated the arguments yet when a call opens. */
const argument = (call: Call, key: string): unknown => Object(call.arguments)[key]

export const isJobWait = (call: Call) => call.name === 'job_output' && argument(call, 'wait') === true

export const isPassUp = (call: Call) => call.name === ANSWER && Boolean(argument(call, 'pass_up'))

/** The id or name that a call of DSH's `interrupt_agent` aims at. */
export function interruptTarget(call: Call): string | undefined {
  return call.name === 'interrupt_agent' ? String(argument(call, 'agent_id') ?? argument(call, 'agent')) : undefined
}

/** How long DSH lets this `run_code` call run, time spent in its tools included. */
export function programLimitMs(ctx: Context, program: Call): number {
  const timeout = optional(ctx, 'ptcRuntime')?.timeout
  if (!timeout) return optional(ctx, 'codeRuntime')?.config?.maxWallMs ?? Infinity
  return Math.min(Number(argument(program, 'timeoutMs')) || timeout.defaultMs, timeout.maxMs)
}

/** The request with this tool on offer. While a 0.2 request has a `toolHistory`, DSH offers that and ignores `tools`. */
export function withTool(request: GenerateOptions & { toolHistory?: unknown }, tool: ToolSchema): GenerateOptions {
  if (request.tools?.some(({ name }) => name === tool.name)) return request
  const { toolHistory: _, ...rest } = request
  return { ...rest, tools: [...(request.tools ?? []), tool], messages: request.messages.map(withoutSignatures) }
}

/** Some providers sign a model's thinking together with the tool list, and refuse it beside another. */
function withoutSignatures<Message extends GenerateOptions['messages'][number]>(message: Message): Message {
  if (message.source?.kind !== 'model') return message
  const { replayState: _, ...source } = message.source
  return { ...message, source }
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
