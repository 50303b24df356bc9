/** `/subagents`: the person sees a parent's children and steps in. It causes no model request of the parent's. */
import type { Run } from '../children/run.ts'
import type { Runs } from '../children/runs.ts'
import { type Agent, type CommandDefinition, createUserMessage, errorChain } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { save } from '../host/sessions.ts'
import { textBlock } from '../host/text.ts'
import { checkBody, isBlank } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { numbered } from '../questions/dialog.ts'
import type { Questions } from '../questions/questions.ts'

const FORMS = {
  tell: '/subagents tell <number> <text>',
  answer: '/subagents answer <number or question id> <text>',
  stop: '/subagents stop <number>',
}
const LIST = 'Type /subagents to list them.'
/** A verb, then a name in quotes or one word, perhaps with the colon that the list prints. */
const LINE = /^(\S*)\s*(?:["“「](.*?)["”」]|((?:[^\s:：]|[:：](?=\d))*))[:：]?\s*(.*)$/s

/** `reports` are the forms that only show something, by their word. */
export function subagentsCommand(
  host: Host,
  mailbox: Mailbox,
  runs: Runs,
  questions: Questions,
  reports: Record<'list' | 'types', (parent: Agent) => Promise<string>>,
): CommandDefinition {
  /** A number or a name is of a direct child. An id reaches any depth, which the chat's rows need. */
  function find(parent: Agent, word: string, quoted?: string): { run: Run; child: Agent } {
    const number = Number(/^#?(\d+)\.?$/.exec(word)?.[1])
    const isMeant = (run: Run) =>
      quoted ? [run.name, numbered(run, parent)].includes(quoted) : run.number === number || run.id === word
    const run = runs.of(parent).find(isMeant) ?? runs.below(parent.id).find(({ id }) => id === word)
    if (!run)
      throw new Error(
        `There is no subagent "${quoted ?? word}". Give its number, its id, or its whole name in quotes. ${LIST}`,
      )
    if (run.ending || !run.child)
      throw new Error(`${numbered(run, parent)} has finished (${run.ending?.status}). ${LIST}`)
    if (run.stopped)
      throw new Error(`${numbered(run, parent)} is stopping, but one of its calls has not returned yet. ${LIST}`)
    return { run, child: run.child }
  }

  function answer(parent: Agent, word: string, quoted: string | undefined, text: string): string {
    const byId = /^q-/i.test(word)
    const run = byId ? undefined : find(parent, word, quoted).run
    const open = [parent, ...runs.below(parent.id)].flatMap(({ id }) => questions.of(id))
    const asked = open.filter((question) => (run ? question.run === run : question.id === word.toLowerCase()))
    const [only, another] = asked
    if (!only)
      throw new Error(
        `${run ? `${numbered(run, parent)} has no open question` : questions.whyNotOpen(parent, word.toLowerCase())}. ${LIST}`,
      )
    if (another) throw new Error(`That is ${asked.length} questions. Answer one at a time, by its id. ${LIST}`)
    questions.end([only], { status: 'answered', by: 'user', answer: text })
    return `Answered ${numbered(only.run, parent)} (${only.id}).`
  }

  async function tell(parent: Agent, { run, child }: ReturnType<typeof find>, text: string): Promise<string> {
    const above = host.ctx.agents.get(run.parentId)
    mailbox.post(child, createUserMessage({ content: [textBlock(text)], source: { kind: 'user' } }), 'steer')
    if (above) mailbox.log(above, run.id, 'note', { kind: 'told', name: run.name, text })
    await Promise.all([save(host.ctx, child), save(host.ctx, above)])
    const open = questions.of(run.parentId).find((question) => question.run === run)
    const when = open ? `with the answer to ${open.id}, which is still open` : 'at its next step'
    return `Sent to ${numbered(run, parent)}. It reads this ${when}.`
  }

  async function stop(parent: Agent, run: Run): Promise<string> {
    runs.stop(run, 'user')
    await save(host.ctx, host.ctx.agents.get(run.parentId))
    return `Stopped ${numbered(run, parent)}.`
  }

  async function handle(parent: Agent, input: string): Promise<string> {
    const [, first = '', quoted, typed = '', text = ''] = LINE.exec(input.trim()) ?? []
    const [verb, word] = [first.toLowerCase(), typed.normalize('NFKC')]
    if (verb === '' || verb === 'list' || verb === 'types') return reports[verb || 'list'](parent)
    if (verb !== 'tell' && verb !== 'answer' && verb !== 'stop') {
      throw new Error(
        `There is no "${first}". Type /subagents, or ${Object.values(FORMS).join(', or ')}, or /subagents types`,
      )
    }
    if (!(word || quoted) || isBlank(text) !== (verb === 'stop')) throw new Error(`Type ${FORMS[verb]}`)
    if (verb === 'stop') return stop(parent, find(parent, word, quoted).run)
    checkBody('text', text, host.config.maxMessageBytes)
    return verb === 'tell' ? tell(parent, find(parent, word, quoted), text) : answer(parent, word, quoted, text)
  }

  return {
    name: 'subagents',
    description: 'List subagents and their questions; tell, answer or stop one',
    input: { hint: '[tell <number> <text> | answer <number> <text> | stop <number> | types]' },
    handler: ({ agent, rawInput }) =>
      handle(agent, rawInput).then(
        (text) => ({ kind: 'success', text }),
        (error) => ({ kind: 'error', text: errorChain(error) }),
      ),
  }
}
