/**
 * What the plugin imports from DSH. A name that a release lacks stops the plugin from loading, so the
 * few that exist at run time stand in one place.
 */
import type {} from '@deepseek-ai/dsh-subagent'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type {} from '@deepseek-ai/dsh-user-approval'
import type {} from '@deepseek-ai/dsh-workflow'

export type { Context, EventOptions, Events } from '@deepseek-ai/cordis'
export type { Agent, PreStepDecision } from '@deepseek-ai/dsh-agent'
export type { CommandDefinition } from '@deepseek-ai/dsh-commands'
export type * from '@deepseek-ai/dsh-llm'
export {
  BlockAssembler,
  createUserMessage,
  errorChain,
  freezeMessage,
  HarnessError,
  isAgentLoopRequest,
} from '@deepseek-ai/dsh-llm'
export type { Session, SessionEvent, SessionHeader, SessionId, TurnEndReason } from '@deepseek-ai/dsh-session'
export type { SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
export type { InferArgs, ToolDefinition, ToolExecution, ToolRunContext } from '@deepseek-ai/dsh-tools'
export { defineTool, validateArgs } from '@deepseek-ai/dsh-tools'
export type * from '@deepseek-ai/dsh-user-questions'
