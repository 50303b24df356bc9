/** Says of a call to one of the plugin's tools what it does, to whom, and with which words. */
import type { Translate, Word } from './words.ts'

type Args = Record<string, string | undefined>
type Summary = [title: Word, whom: string | undefined, what: string | undefined]

const SESSION_ID = /[\da-f]{8}-[\da-f]{4}-/

/** A result names the child on its first line. Further down come the child's own words. */
export const nameIn = (result: string) => /^[^\n"]*"([^\n"]+)"/.exec(result)?.[1]

/** How a task that a call started or stopped has ended, unless it completed. */
export const endingIn = (result: string) =>
  /^\S+ "[^\n"]*": (failed|cancelled)/.exec(result)?.[1] as 'failed' | 'cancelled' | undefined

/** The children or questions that a call is about. */
export const idsIn = (args: Args) => (args.agent_id ?? args.question_id ?? '').split(',').map((id) => id.trim())

function target(agentId: string | undefined, named: string | undefined, t: Translate): string {
  if (agentId === 'parent') return t('parent')
  return named ?? (agentId && !SESSION_ID.test(agentId) ? agentId : t('child'))
}

const SUMMARIES: Record<string, (args: Args, named: string | undefined, t: Translate) => Summary> = {
  subagent_parent_message: (args) => ['toParent', undefined, args.message],
  subagent_send_message: (args, named, t) => ['send', target(args.agent_id, named, t), args.message],
  subagent_ask_parent: (args) => ['ask', undefined, args.question],
  subagent_answer: (args, named) => [args.pass_up ? 'passUp' : 'reply', named, args.pass_up || args.answer],
  subagent_check: (args, named, t) => [
    Number(args.wait_seconds) > 0 ? 'wait' : 'check',
    args.agent_id ? target(args.agent_id, named, t) : t('children'),
    undefined,
  ],
  subagent_task: (args) => ['task', args.subagent_type, args.description],
  subagent_cancel: (args, named, t) => ['cancel', target(args.agent_id, named, t), undefined],
}

export const TOOL_NAMES = Object.keys(SUMMARIES)

/** A model wrote `json`, so it may be anything. */
export function argsOf(json: string): Args {
  try {
    const entries = Object.entries<unknown>(JSON.parse(json)).filter(([, value]) => value !== null)
    return Object.fromEntries(
      entries.map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)]),
    )
  } catch {
    return {}
  }
}

export function summarise(tool: string, args: Args, named: string | undefined, t: Translate): Summary {
  return SUMMARIES[tool]?.(args, named, t) ?? ['child', undefined, undefined]
}
