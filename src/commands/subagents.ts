/** `/subagents`: the person sees a parent's children and steps in. It causes no model request of the parent's. */
import type { Run } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import { type Agent, type CommandDefinition, createUserMessage, errorChain } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { save } from '../host/sessions.ts'
import { textBlock } from '../host/text.ts'
import type { Turns } from '../host/turns.ts'
import { isBlank } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import type { Question } from '../questions/question.ts'
import type { Questions } from '../questions/questions.ts'
import { listing } from './listing.ts'

const FORMS = {
  tell: '/subagents tell <number or id> <text>',
  answer: '/subagents answer <question id> <text>',
  stop: '/subagents stop <number or id>',
}
const LIST = 'Type /subagents to list them.'

export function subagentsCommand(
  host: Host,
  turns: Turns,
  mailbox: Mailbox,
  runs: Runs,
  questions: Questions,
): CommandDefinition {
  async function running(parent: Agent, typed: string, signal: AbortSignal): Promise<{ run: Run; child: Agent }> {
    const number = Number(/^#?(\d+)[.:,]?$/.exec(typed.normalize('NFKC'))?.[1])
    const run =
      runs.of(parent).find((run) => run.number === number) ??
      runs.find(parent, await runs.resolve(parent, typed, signal))
    if (!run) throw new Error(`There is no subagent "${typed}". ${LIST}`)
    if (run.stopped && !run.ending)
      throw new Error(`"${run.name}" is stopping, but one of its calls has not returned yet. ${LIST}`)
    if (run.child && !run.ending) return { run, child: run.child }
    throw new Error(`"${run.name}" has finished (${run.ending?.status}). Type /subagents to see which are running.`)
  }

  function answer(asked: Question[], text: string): string {
    questions.end(asked, { status: 'answered', by: 'user', answer: text })
    return `Answered ${asked.map(({ id, run }) => `"${run.name}" (${id})`).join(', ')}.`
  }

  async function tell(parent: Agent, run: Run, child: Agent, text: string): Promise<string> {
    const name = run.name
    const asked = questions.of(parent.id).filter((question) => question.run === run)
    if (asked.length > 1)
      throw new Error(`"${name}" is paused on ${asked.map(({ id }) => id).join(' and ')}. Type ${FORMS.answer}`)
    if (asked.length === 1) return answer(asked, text)
    const words = createUserMessage({ content: [textBlock(text)], source: { kind: 'user' } })
    mailbox.post(child, words, 'steer')
    mailbox.log(parent, run.id, 'note', { kind: 'told', name, text })
    await Promise.all([save(host.ctx, child), save(host.ctx, parent)])
    return `Sent to "${name}". It reads this at its next step.`
  }

  async function stop(parent: Agent, run: Run): Promise<string> {
    runs.stop(run, 'user')
    await save(host.ctx, parent)
    return `Stopped "${run.name}".`
  }

  async function handle(parent: Agent, input: string, signal: AbortSignal): Promise<string> {
    const [, word = '', target = '', text = ''] = /^(\S*)\s*("[^"]*"|\S*)\s*(.*)$/s.exec(input.trim()) ?? []
    const verb = word.toLowerCase()
    if (verb === '' || verb === 'list') return listing(parent, runs, questions, turns.isStopped(parent.id))
    if (verb !== 'tell' && verb !== 'answer' && verb !== 'stop') {
      throw new Error(`There is no "${word}". Type /subagents, or ${Object.values(FORMS).join(', or ')}`)
    }
    if (!target || isBlank(text) !== (verb === 'stop')) throw new Error(`Type ${FORMS[verb]}`)
    if (verb === 'answer') {
      try {
        return answer(questions.select(parent, target), text)
      } catch (error) {
        throw new Error(`${errorChain(error)} ${LIST}`)
      }
    }
    const { run, child } = await running(parent, target, signal)
    return verb === 'stop' ? stop(parent, run) : tell(parent, run, child, text)
  }

  return {
    name: 'subagents',
    description: 'List subagents and their questions; tell, answer or stop one',
    input: { hint: '[tell <number> <text> | answer <question id> <text> | stop <number>]' },
    handler: ({ agent, rawInput, signal }) =>
      handle(agent, rawInput, signal).then(
        (text) => ({ kind: 'success', text }),
        (error) => ({ kind: 'error', text: errorChain(error) }),
      ),
  }
}
