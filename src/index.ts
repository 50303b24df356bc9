/** The plugin's entry point: wiring only. Each part is given the parts below it that it uses. */
import type { Context } from '@deepseek-ai/cordis'
import { createResults } from './children/results.ts'
import { createRuns } from './children/runs.ts'
import { createStatuses } from './children/statuses.ts'
import { createWaits } from './children/waits.ts'
import { subagentsCommand } from './commands/subagents.ts'
import type { Config } from './config.ts'
import { createActivity } from './host/activity.ts'
import { Changes } from './host/changes.ts'
import { Host, rootOf } from './host/host.ts'
import { createLabels } from './host/labels.ts'
import { createTurns } from './host/turns.ts'
import { createWindows } from './host/window.ts'
import { createDelivery } from './messages/delivery.ts'
import { createLoops } from './messages/loops.ts'
import { createMailbox } from './messages/mailbox.ts'
import { createRoom } from './messages/room.ts'
import { createSteps } from './messages/steps.ts'
import { createWakes } from './messages/wakes.ts'
import { createAnswers } from './questions/answers.ts'
import { serveBlockedParents } from './questions/blocked-parents.ts'
import { followParents } from './questions/parent-turns.ts'
import { createQuestions } from './questions/questions.ts'
import { createSidePrompts } from './questions/side-prompt.ts'
import { createSideRequests } from './questions/side-request.ts'
import { createUserWords } from './questions/user-words.ts'
import { followEndings } from './tasks/endings.ts'
import { createTasks } from './tasks/tasks.ts'
import { answerTool } from './tools/answer.ts'
import { askParentTool, keepAnswersWhole } from './tools/ask-parent.ts'
import { cancelTool } from './tools/cancel.ts'
import { checkTool } from './tools/check.ts'
import { parentMessageTool } from './tools/parent-message.ts'
import { sendMessageTool } from './tools/send-message.ts'
import { taskTool } from './tools/task.ts'

export { Config } from './config.ts'
export const name = 'subagent-channel'
export const inject = ['agents', 'llm', 'sessions', 'subagents', 'tools']

type Load = (ctx: Context, config: Config) => void

/** By DSH instance. A config edit runs `apply` again on this same module, and finds everything still running here. */
const channels = new WeakMap<object, Load>()

export function apply(ctx: Context, config: Config): void {
  const root = rootOf(ctx)
  const load = channels.get(root) ?? build(() => channels.delete(root))
  channels.set(root, load)
  load(ctx, config)
}

function build(forget: () => void): Load {
  const host = new Host()
  const changes = new Changes()
  const turns = createTurns(host, changes)
  const activity = createActivity(host, changes)
  const labels = createLabels(host)

  const loops = createLoops(host)
  const mailbox = createMailbox(host, changes, turns, createWakes(host, loops))
  const room = createRoom(host, createWindows(host), mailbox)
  const steps = createSteps(host, turns, mailbox, room)
  const delivery = createDelivery(host, turns, labels, mailbox, room, loops)

  const runs = createRuns(host, changes, turns, labels, mailbox, steps)
  const questions = createQuestions(host, changes, turns, activity, mailbox, room, delivery, runs)
  const user = createUserWords(host, activity, mailbox, room)
  const answers = createAnswers(host, changes, turns, activity, mailbox, room, questions, user)
  const prompts = createSidePrompts(turns, activity, mailbox, room, questions, user)
  const sideRequests = createSideRequests(host, activity, mailbox, questions, answers, prompts, user)
  serveBlockedParents(host, changes, turns, activity, runs, questions, prompts, sideRequests)
  followParents(host, turns, mailbox, runs, questions)

  const results = createResults(turns, room)
  const waits = createWaits(host, changes, turns, activity, mailbox, runs, questions)
  const statuses = createStatuses(mailbox, runs, results, waits, questions)
  const tasks = createTasks(host, runs)
  followEndings(host, turns, mailbox, runs, results, waits)
  host.onClose(forget)

  return (ctx, config) => {
    const [asks, typed] = [config.maxQuestions > 0, config.agents.length > 0]
    host.load(ctx, config)
    ctx.tools.register(parentMessageTool(delivery, asks))
    ctx.tools.register(sendMessageTool(delivery, runs, questions))
    if (asks || typed) ctx.tools.register(checkTool(statuses))
    if (asks) {
      ctx.tools.register(askParentTool(questions, activity))
      ctx.tools.register(answerTool(answers, statuses, typed))
      keepAnswersWhole(ctx)
    }
    if (typed) {
      ctx.tools.register(taskTool(tasks, statuses, config.agents))
      ctx.tools.register(cancelTool(runs, statuses))
    }
    ctx.inject(['commands'], ({ commands }) => void commands.register(subagentsCommand(mailbox, runs, questions)))
  }
}
