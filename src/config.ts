/** The plugin's configuration and every default. */
import { join } from 'node:path'
import * as z from 'zod'
import { DELEGATION_TOOLS } from './host/tool-names.ts'

/** YAML reads a key with nothing after it as null, which people mean as "not set". */
function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape).join(', ')
  const keys = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? `unknown key "${issue.keys.join('", "')}"; known keys: ${known}` : undefined,
  })
  return z.preprocess((value = {}) => {
    if (typeof value !== 'object' || Array.isArray(value)) return value
    return Object.fromEntries(Object.entries(value ?? {}).filter(([key, item]) => item !== null || !(key in shape)))
  }, keys)
}

const text = z.string().refine((value) => value.trim() !== '', 'must not be blank')
const word = z.string().trim().min(1, 'must not be blank')
const grantable = word.refine((tool) => !DELEGATION_TOOLS.includes(tool), 'a task cannot be given a delegation tool')

/** A quoted number, a capital letter or a list on one line means the same as the clean form. */
const asTyped = <Schema extends z.ZodType>(read: (text: string) => unknown, schema: Schema) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? (read(value.normalize('NFKC').trim().toLowerCase()) ?? value) : value),
    schema,
  )

const YES_NO = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
])
const number = (schema: z.ZodNumber) =>
  asTyped((text) => (/^-?\d+(\.\d{1,2})?$/.test(text) ? Number(text) : undefined), schema)
const flag = asTyped((text) => YES_NO.get(text), z.boolean())
/** `inherit` is how other programs say "the parent's". */
const choice = word.transform((value) => (/^inherit$/i.test(value) ? undefined : value)).optional()
const names = (name: z.ZodString) =>
  z.preprocess((value) => [value].flat().flatMap(splitNames), z.array(name)).optional()
const splitNames = (item: unknown) =>
  (typeof item === 'string' && item.match(/[^\s,;，；、"'“”‘’(]+(?:\s*\([^)]*\)?)?/g)) || [item]

const tools = z.preprocess(
  (value, check) => {
    // Taken for "not set", a list with every line commented out would allow every tool.
    if (Object(value).allow === null)
      check.addIssue({
        code: 'custom',
        path: ['allow'],
        message: 'is empty: write [] for no tools, or remove it for all',
        input: undefined,
      })
    return typeof value === 'string' || Array.isArray(value) ? { allow: value } : value
  },
  section({ allow: names(grantable), deny: names(word) }),
)

const typeKeys = {
  name: word.regex(/^[^\p{Cc}\u2028\u2029]*$/u, 'must be one line'),
  description: word,
  instructions: text,
  tools: tools.prefault({}),
  readOnly: flag.default(false),
  model: choice,
  provider: word.optional(),
  effort: choice,
  maxSteps: number(z.int().positive()).optional(),
  canAskQuestions: flag.default(true),
  maxQuestions: number(z.int().min(0)).optional(),
  preferredMode: asTyped((text) => text, z.enum(['sync', 'async'])).default('sync'),
}
export const TYPE_KEYS = Object.keys(typeKeys)
const agentType = section(typeKeys).superRefine(({ provider, model }, check) => {
  if (provider && !model)
    check.addIssue({ code: 'custom', path: ['provider'], input: provider, message: 'needs a model' })
})

/** Claude Code's keys for what `tools.deny` and `preferredMode` say. */
const aliases = section({ disallowedTools: names(word), background: flag.optional() })

/** A type from the keys of a file. Throws with the rule and the key. */
export function parseType(keys: object, { disallowedTools, background }: Record<string, unknown>): AgentType {
  const [type, more] = [agentType.safeParse(keys), aliases.safeParse({ disallowedTools, background })]
  if (!type.success || !more.success)
    throw new Error(z.prettifyError(type.error ?? more.error ?? new z.ZodError([])).replaceAll('✖ ', ''))
  const deny = [...(type.data.tools.deny ?? []), ...(more.data.disallowedTools ?? [])]
  return { ...type.data, tools: { ...type.data.tools, deny }, ...(more.data.background && { preferredMode: 'async' }) }
}

const agentTypes = z.array(agentType).superRefine((types, check) => {
  types.forEach(({ name }, index) => {
    if (types.findIndex((type) => type.name === name) === index) return
    check.addIssue({ code: 'custom', path: [index, 'name'], input: name, message: 'duplicate name' })
  })
})

const schema = section({
  maxMessageBytes: number(z.int().positive()).default(50_000),
  maxUnreadBytes: number(z.int().positive()).default(500_000),
  maxIdleRoundTrips: number(z.int().positive()).default(8),
  maxQuestions: number(z.int().min(0)).default(5),
  questionTimeoutSeconds: number(z.number().positive().max(604_800)).default(300),
  agents: agentTypes.default([]),
  agentFolders: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(word)).optional(),
}).transform(({ agentFolders, ...config }) => ({
  ...config,
  // With questions off as well, the two message tools are all that there is.
  agentFolders: agentFolders ?? (config.maxQuestions === 0 ? [] : defaultFolders()),
}))

function defaultFolders(): string[] {
  const home = join(process.env.DSH_HOME?.trim() || '~/.dsh', 'agents')
  return ['.dsh/agents', '.claude/agents', home, '~/.claude/agents', join(import.meta.dirname, '..', 'agents')]
}

export type Config = z.output<typeof schema>
export type AgentType = z.output<typeof agentType>

/** DSH prints an issue's message and path only, so the offending value goes into the message. */
export const Config = z.unknown().transform((value, check): Config => {
  const result = schema.safeParse(value, { reportInput: true })
  if (result.success) return result.data
  for (const { code, path, message, input } of result.error.issues) {
    const got =
      input === undefined || code === 'unrecognized_keys'
        ? ''
        : `, got ${typeof input === 'number' ? input : JSON.stringify(input)}`
    check.addIssue({ code: 'custom', path, message: message + got })
  }
  return z.NEVER
})
