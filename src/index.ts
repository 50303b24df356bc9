/** The plugin's entry point: wiring only. Each part is given the parts below it that it uses. */
import type { Context } from '@deepseek-ai/cordis'
import { Results } from './children/results.ts'
import { Runs } from './children/runs.ts'
import { Statuses } from './children/statuses.ts'
import { Waits } from './children/waits.ts'
import { subagentsCommand } from './commands/subagents.ts'
import type { Config } from './config.ts'
import { Activity } from './host/activity.ts'
import { Changes } from './host/changes.ts'
import { Host } from './host/host.ts'
import { Labels } from './host/labels.ts'
import { Turns } from './host/turns.ts'
import { Windows } from './host/window.ts'
import { Delivery } from './messages/delivery.ts'
import { Loops } from './messages/loops.ts'
import { Mailbox } from './messages/mailbox.ts'
import { Room } from './messages/room.ts'
import { Steps } from './messages/steps.ts'
import { Wakes } from './messages/wakes.ts'
import { Answers } from './questions/answers.ts'
import { BlockedParents } from './questions/blocked-parents.ts'
import { followParents } from './questions/parent-turns.ts'
import { Questions } from './questions/questions.ts'
import { SidePrompts } from './questions/side-prompt.ts'
import { SideRequests } from './questions/side-request.ts'
import { Endings } from './tasks/endings.ts'
import { Tasks } from './tasks/tasks.ts'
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
const channels = new WeakMap<Context, Load>()

export function apply(ctx: Context, config: Config): void {
  const { root } = ctx
  const load = channels.get(root) ?? build(() => channels.delete(root))
  channels.set(root, load)
  load(ctx, config)
}

function build(forget: () => void): Load {
  const host = new Host()
  const changes = new Changes()
  const turns = new Turns(host, changes)
  const activity = new Activity(host, changes)
  const labels = new Labels(host)

  const loops = new Loops(host)
  const mailbox = new Mailbox(host, changes, turns, new Wakes(host, loops))
  const room = new Room(host, new Windows(host), mailbox)
  const steps = new Steps(host, turns, mailbox, room)
  const delivery = new Delivery(host, turns, labels, mailbox, room, loops)

  const runs = new Runs(host, changes, turns, labels, mailbox, steps)
  const questions = new Questions(host, changes, turns, activity, mailbox, room, delivery, runs)
  const answers = new Answers(host, changes, activity, mailbox, room, questions)
  const prompts = new SidePrompts(host, turns, mailbox, room, questions)
  const sideRequests = new SideRequests(host, activity, mailbox, questions, answers, prompts)
  new BlockedParents(host, changes, turns, activity, runs, questions, prompts, sideRequests)
  followParents(host, turns, mailbox, runs, questions)

  const results = new Results(turns, room)
  const waits = new Waits(host, changes, turns, activity, mailbox, runs, questions)
  const statuses = new Statuses(mailbox, runs, results, waits, questions)
  const tasks = new Tasks(host, runs)
  new Endings(host, turns, mailbox, runs, results, waits)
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
