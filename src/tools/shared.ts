/** Pieces that several tools use. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, HarnessError } from '@deepseek-ai/dsh-llm'
import type { ToolRunContext } from '@deepseek-ai/dsh-tools'

export const requiredString = { type: 'string', required: true } as const
export const requiredBoolean = { type: 'boolean', required: true } as const

export function callerOf({ agent, name }: ToolRunContext): Agent {
  if (agent) return agent
  throw new HarnessError(`${name} can only be called by an agent.`, 'NO_CALLER')
}

/** One line for each part that applies. */
export function lines(...parts: (string | false | undefined)[]): ContentBlock[] {
  return [{ type: 'text', text: parts.filter(Boolean).join('\n') }]
}

export const NOT_SAVED = 'durable: false. It is in their inbox but could not be saved to disk. Do not resend it.'
