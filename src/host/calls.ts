/** What DSH's own tool calls and model requests mean, on every release line. */
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, ToolSchema } from '@deepseek-ai/dsh-llm'
import { optional } from './optional.ts'

export interface Call {
  name: string
  arguments: unknown
}

/** DSH has not validated the arguments yet when a call opens. */
const argument = (call: Call, key: string): unknown => Object(call.arguments)[key]

export function isJobWait(call: Call): boolean {
  return call.name === 'job_output' && argument(call, 'wait') === true
}

/** How long DSH lets this `run_code` call run, time spent in its tools included. */
export function programLimitMs(ctx: Context, program: Call): number {
  const timeout = optional(ctx, 'ptcRuntime')?.timeout
  if (!timeout) return optional(ctx, 'codeRuntime')?.config?.maxWallMs ?? Infinity
  return Math.min(Number(argument(program, 'timeoutMs')) || timeout.defaultMs, timeout.maxMs)
}

/** The request with more tools on offer. While a 0.2 request has a `toolHistory`, DSH offers that and ignores `tools`. */
export function withTools(request: GenerateOptions & { toolHistory?: unknown }, added: ToolSchema[]): GenerateOptions {
  if (added.length === 0) return request
  const { toolHistory: _, ...rest } = request
  return { ...rest, tools: [...(request.tools ?? []), ...added] }
}
