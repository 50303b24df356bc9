/** What `/subagents types` shows: each type with its source, and whatever was left out or skipped. */
import type { Agent, Context } from '../host/dsh.ts'
import { choiceOf, modelsOf } from '../host/models.ts'
import { hasTool } from '../host/narrowing.ts'
import { confinesShell } from '../host/sandbox.ts'
import { oneLine, someOf } from '../messages/format.ts'
import { listsOf } from '../tasks/tool-lists.ts'
import type { Collection } from '../tasks/types.ts'
import { count } from './listing.ts'

export async function typesListing(ctx: Context, agent: Agent, { types, skipped }: Collection): Promise<string> {
  const models = await modelsOf(ctx, choiceOf(agent).provider).catch((): string[] => [])
  const has = (name: string) => hasTool(agent, name)
  const rows = types.map((type) => {
    const { lists, lacking, unknown } = listsOf(type, has, confinesShell(ctx, agent))
    const remarks = [
      type.readOnly && 'read-only',
      lacking.length > 0 && `left out, as a pattern, denied or not a tool here: ${someOf(lacking)}`,
      lacking.length > 0 && lists.allow?.length === 0 && 'it cannot run, with no tool left',
      unknown.length > 0 && `not here to deny: ${someOf(unknown)}`,
      type.file &&
        type.model &&
        !type.provider &&
        !models.includes(type.model) &&
        `no model ${type.model} here, so the parent's`,
      type.ignored?.length && `ignored keys: ${someOf(type.ignored)}`,
    ]
    return [`${type.name}: ${type.file ?? 'the config'}`, ...remarks.filter(Boolean)].join('; ')
  })
  const summary = `${count(types.length, 'type')}, ${skipped.length} skipped`
  return [summary, ...skipped.map((cause) => `Skipped ${cause}`), ...rows].map(oneLine).join('\n')
}
