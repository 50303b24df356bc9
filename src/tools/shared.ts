/** Pieces that several tools use. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, HarnessError } from '@deepseek-ai/dsh-llm'
import { defineTool, type ToolRunContext } from '@deepseek-ai/dsh-tools'
import { knownArguments } from '../host/arguments.ts'

export const requiredString = { type: 'string', required: true } as const
export const requiredBoolean = { type: 'boolean', required: true } as const
export const optionalString = { type: 'string' } as const

/** `defineTool`, for a tool that refuses an argument it does not know. */
export const strictTool: typeof defineTool = (options) => {
  const tool = defineTool(options)
  return {
    ...tool,
    async execute(args, exec) {
      try {
        return await tool.execute(knownArguments(tool.name, options.parameters, args), exec)
      } catch (error) {
        // DSH aborts with a plain object, which a model would read as "[object Object]".
        throw error === exec.signal.reason ? new HarnessError('The call was stopped.', 'ABORTED') : error
      }
    },
  }
}

export function callerOf({ agent, name }: ToolRunContext): Agent {
  if (agent) return agent
  throw new HarnessError(`${name} can only be called by an agent.`, 'NO_CALLER')
}

/** One line for each part that applies. */
export function lines(...parts: (string | false | undefined)[]): ContentBlock[] {
  return [{ type: 'text', text: parts.filter(Boolean).join('\n') }]
}

export const NOT_SAVED = 'durable: false. It is in their inbox but could not be saved to disk. Do not resend it.'
