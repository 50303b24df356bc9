/** What the names in a type's `tools` mean here. Doubt narrows. */
import type { ToolLists } from '../host/narrowing.ts'
import { OWN_TOOLS, SHELLS, WRITING_TOOLS } from '../host/tool-names.ts'
import type { Found } from './files.ts'

/** By the name in small letters with no marks, which makes `WebSearch` and `web_search` the same. */
const MEANINGS = new Map<string, string[]>([
  ...[
    'read',
    'read_image',
    'write',
    'edit',
    'glob',
    'grep',
    'web_search',
    'web_fetch',
    'todo_write',
    'skill',
    'lsp',
    'pwsh',
    'apply_patch',
    'ask_user_question',
  ].map((name): [string, string[]] => [name.replaceAll('_', ''), [name]]),
  ...Object.entries({
    bash: SHELLS,
    powershell: ['pwsh'],
    multiedit: ['edit'],
    ls: ['glob'],
    bashoutput: ['job_output'],
    killshell: ['job_kill'],
  }),
])

const meaningOf = (name: string) => MEANINGS.get(name.toLowerCase().replace(/[-_]/g, ''))

/** `lacking` are the allowed names that were left out, and `unknown` the denied ones that mean nothing. */
export function listsOf(
  { tools: { allow, deny = [] }, readOnly }: Found,
  has: (name: string) => boolean,
  confinesShell: boolean,
) {
  // A pattern denies its whole tool, and an MCP server's name all of its tools.
  const wholes = deny.map((name) => name.replace(/\s*\(.*/s, '').replace(/^mcp__(?:(?!__)[^*])+$/, '$&__*'))
  const lists: ToolLists = { deny: wholes.flatMap((name) => meaningOf(name) ?? name) }
  // These do the work of `edit` and `write` together.
  if (lists.deny.some((name) => WRITING_TOOLS.includes(name))) lists.deny.push('apply_patch', 'str_replace_editor')
  if (readOnly) lists.deny.push(...WRITING_TOOLS, 'cordis_run', ...(confinesShell ? [] : [...SHELLS, 'terminal_*']))
  const found = (name: string) => (meaningOf(name) ?? [name]).filter((tool) => has(tool) && !lists.deny.includes(tool))
  const asked = allow?.includes('*') ? undefined : allow?.filter((name) => !OWN_TOOLS.includes(name))
  lists.allow = asked?.flatMap(found)
  if (lists.allow?.includes('edit') && lists.allow.includes('write')) lists.allow.push('apply_patch')
  const lacking = asked?.filter((name) => found(name).length === 0) ?? []
  return { lists, lacking, unknown: wholes.filter((name) => !meaningOf(name) && !has(name) && !name.endsWith('*')) }
}
