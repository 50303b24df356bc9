/** A child's call of DSH's `ask_user_question` is a question to its parent. Nobody would see a dialog in the child's chat. */
import * as z from 'zod'
import type { Activity } from '../host/activity.ts'
import { toolOf } from '../host/calls.ts'
import { type Agent, errorChain, type ToolExecution } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { parentIdOf } from '../host/sessions.ts'
import { wellFormed } from '../host/text.ts'
import { ASK_USER } from '../host/tool-names.ts'
import { oneLine } from '../messages/format.ts'
import type { Asking } from '../questions/asking.ts'
import { outcomeOf } from '../questions/question.ts'
import { describeOutcome, outcomeValue, withoutAnswer } from './outcome.ts'

const option = z.object({ label: z.string(), description: z.string().optional() })
const item = z.object({
  id: z.string(),
  question: z.string(),
  header: z.string().optional(),
  options: z.array(option).default([]),
  multi_select: z.boolean().optional(),
})
const call = z.object({ questions: z.array(item) })

export function answerAskUser(host: Host, asking: Asking, activity: Activity): void {
  host.around('tools/execute', (exec, next) => {
    const { agent, name } = exec
    if (name !== ASK_USER || !agent || !parentIdOf(agent.session.header) || host.config.maxQuestions === 0)
      return next()
    // DSH names what is wrong with any other arguments, and that a profile has no such tool.
    const { data } = call.safeParse(exec.arguments)
    if (!data || !toolOf(host.ctx, exec)) return next()
    return Promise.all(data.questions.map((asked) => ask(agent, exec, asked))).then((answers) => ({
      isError: false,
      value: wellFormed({ answers }),
      content: [],
    }))
  })

  async function ask(child: Agent, exec: ToolExecution, asked: z.output<typeof item>) {
    const { id, header, multi_select: several } = asked
    const options = asked.options.map(({ label, description }) => (description ? `${label}: ${description}` : label))
    const question = `${header ? `${header}: ` : ''}${asked.question}${several ? ' (Name several if you wish.)' : ''}`
    try {
      const put = await asking.put(child, { question, options, forUser: true }, exec.signal, activity.cutoffOf(exec))
      const outcome = outcomeValue(await outcomeOf(put))
      const isAnswer = (text = '') => outcome.answer !== undefined && oneLine(text) === oneLine(outcome.answer)
      const selected = asked.options.filter(({ label }, index) => isAnswer(label) || isAnswer(options[index]))
      const next = outcome.answer === undefined ? ` ${withoutAnswer()}` : ''
      return { id, selected: selected.map(({ label }) => label), custom: describeOutcome(outcome) + next }
    } catch (error) {
      // The others of the same call are open, and must still get their answers.
      return { id, selected: [], custom: `Not asked. ${errorChain(error)}` }
    }
  }
}
