/** The plugin's entry point: wiring only. Cordis removes every tool and listener registered here on unload. */
import type { Context } from '@deepseek-ai/cordis'
import { Children } from './children/children.ts'
import type { Config } from './config.ts'
import { createMessages } from './messages/messages.ts'
import { Questions } from './questions/questions.ts'
import { Tasks } from './tasks/tasks.ts'
import { answerTool } from './tools/answer.ts'
import { askParentTool } from './tools/ask-parent.ts'
import { checkTool } from './tools/check.ts'
import { parentMessageTool } from './tools/parent-message.ts'
import { sendMessageTool } from './tools/send-message.ts'
import { taskTool } from './tools/task.ts'

export { Config } from './config.ts'
export const name = 'subagent-channel'
export const inject = ['agents', 'llm', 'sessions', 'subagents', 'tools']

export function apply(host: Context, config: Config): void {
  // Cordis resolves a service anew at each use, which would be most of what we add to a send. It reloads us if one changes.
  const ctx = host.extend({ agents: host.agents, sessions: host.sessions })
  const asks = config.maxQuestions > 0
  const typed = config.agents.length > 0
  const messages = createMessages(ctx, config)
  const questions = asks || typed ? new Questions(ctx, config, messages) : undefined
  ctx.tools.register(parentMessageTool(messages.delivery))
  ctx.tools.register(sendMessageTool(messages.delivery, questions))
  if (!questions) return

  const children = new Children(ctx, messages, questions)
  const tasks = typed ? new Tasks(ctx, config, { ...messages, questions, children }) : undefined
  ctx.tools.register(checkTool(children))
  if (asks) ctx.tools.register(askParentTool(questions))
  if (asks) ctx.tools.register(answerTool(questions, tasks))
  if (tasks) ctx.tools.register(taskTool(tasks, config.agents))
}
