/** The plugin's entry point: wiring only. Each part is given the parts below it that it uses. */
import { createResults } from './children/results.ts'
import { createRuns } from './children/runs.ts'
import { createStatuses } from './children/statuses.ts'
import { createWaits } from './children/waits.ts'
import { listing } from './commands/listing.ts'
import { subagentsCommand } from './commands/subagents.ts'
import { typesListing } from './commands/types.ts'
import type { Config } from './config.ts'
import { createActivity } from './host/activity.ts'
import type { Context } from './host/dsh.ts'
import { Host, rootOf } from './host/host.ts'
import { addCatalog } from './host/prompts.ts'
import { createTurns } from './host/turns.ts'
import { createDelivery } from './messages/delivery.ts'
import { createLoops } from './messages/loops.ts'
import { createMailbox } from './messages/mailbox.ts'
import { holdCallsForMessages } from './messages/redirects.ts'
import { createRoom } from './messages/room.ts'
import { createSteps } from './messages/steps.ts'
import { createAnswers } from './questions/answers.ts'
import { createAsking } from './questions/asking.ts'
import { serveBlockedParents } from './questions/blocked-parents.ts'
import { keepTime } from './questions/clock.ts'
import { createParentTurns } from './questions/parent-turns.ts'
import { createPassingUp } from './questions/passing-up.ts'
import { createQuestions } from './questions/questions.ts'
import { createSidePrompts } from './questions/side-prompt.ts'
import { createSideRequests } from './questions/side-request.ts'
import { createUserWords } from './questions/user-words.ts'
import { createEndings } from './tasks/endings.ts'
import { createTasks } from './tasks/tasks.ts'
import { createTypes } from './tasks/types.ts'
import { printToTerminal } from './terminal.ts'
import { answerTool } from './tools/answer.ts'
import { askParentTool, keepAnswersWhole } from './tools/ask-parent.ts'
import { answerAskUser } from './tools/ask-user.ts'
import { cancelTool } from './tools/cancel.ts'
import { checkTool } from './tools/check.ts'
import { parentMessageTool } from './tools/parent-message.ts'
import { guardTypes, pointToOwnTools } from './tools/pointers.ts'
import { guardStoppedChildren, sendMessageTool } from './tools/send-message.ts'
import { taskTool } from './tools/task.ts'
import { followTurns } from './turn.ts'

export { Config } from './config.ts'
export const name = 'subagent-channel'
export const inject = ['agents', 'llm', 'sessions', 'subagents', 'systemPrompt', 'tools']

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
  const turns = createTurns(host)
  const activity = createActivity(host)

  const loops = createLoops(host)
  const mailbox = createMailbox(host, turns, loops)
  const room = createRoom(host, mailbox)
  const steps = createSteps(host, activity, mailbox, room)
  const delivery = createDelivery(host, turns, activity, mailbox, room, loops)
  holdCallsForMessages(host, activity, mailbox)

  const runs = createRuns(host, turns, activity, mailbox)
  const questions = createQuestions(host, mailbox)
  const asking = createAsking(host, turns, delivery, runs, questions)
  const user = createUserWords(host, mailbox, room, questions)
  const passing = createPassingUp(host, activity, mailbox, questions, asking)
  const answers = createAnswers(host, room, questions, user, passing)
  const prompts = createSidePrompts(activity, mailbox, room, user)
  serveBlockedParents(host, activity, runs, questions, createSideRequests(host, activity, questions, answers, prompts))
  keepTime(host, turns, activity, runs, questions)
  answerAskUser(host, asking, activity)
  pointToOwnTools(host, runs, questions)
  printToTerminal(host, runs, questions)

  const results = createResults(activity, room)
  const waits = createWaits(host, activity, mailbox, runs, questions)
  const statuses = createStatuses(mailbox, runs, results, waits, questions)
  const types = createTypes(host, mailbox, runs)
  const tasks = createTasks(host, activity, mailbox, runs, types)
  const parents = createParentTurns(host, mailbox, runs, questions, user)
  followTurns(host, turns, steps, parents, createEndings(host, mailbox, runs, results, waits))
  const command = subagentsCommand(host, mailbox, runs, questions, {
    list: async (parent) => listing(parent, runs, questions),
    types: (parent) => typesListing(host.ctx, parent, types.of(parent)),
  })
  host.around('tools/post-execute', keepAnswersWhole)
  host.hear('close', forget)

  return (ctx, config) => {
    const [asks, typed] = [config.maxQuestions > 0, config.agents.length + config.agentFolders.length > 0]
    host.load(ctx, config, [
      parentMessageTool(delivery, runs, asks),
      sendMessageTool(host, delivery, runs, questions, user),
      ...(asks || typed ? [checkTool(statuses)] : []),
      ...(asks ? [askParentTool(asking, activity), answerTool(answers, passing, statuses, typed)] : []),
      ...(typed ? [taskTool(tasks, statuses), cancelTool(runs, statuses)] : []),
    ])
    ctx.tools.guard(guardStoppedChildren(runs, user))
    if (typed) ctx.tools.guard(guardTypes(host, types))
    if (typed) addCatalog(ctx, types.catalogFor)
    ctx.inject(['commands'], ({ commands }) => void commands.register(command))
  }
}
