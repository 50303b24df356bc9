/** The plugin's configuration and every default. */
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

const agentType = section({
  name: word,
  description: word,
  instructions: text,
  tools: section({ allow: z.array(grantable).optional(), deny: z.array(word).optional() }).prefault({}),
  canAskQuestions: z.boolean().default(true),
  maxQuestions: z.int().min(0).optional(),
  preferredMode: z.enum(['sync', 'async']).default('sync'),
})

const agentTypes = z.array(agentType).superRefine((types, check) => {
  types.forEach(({ name }, index) => {
    if (types.findIndex((type) => type.name === name) === index) return
    check.addIssue({ code: 'custom', path: [index, 'name'], input: name, message: 'duplicate name' })
  })
})

const schema = section({
  maxMessageBytes: z.int().positive().default(50_000),
  maxUnreadBytes: z.int().positive().default(500_000),
  maxIdleRoundTrips: z.int().positive().default(8),
  maxQuestions: z.int().min(0).default(5),
  questionTimeoutSeconds: z.number().positive().max(604_800).default(300),
  agents: agentTypes.default([]),
})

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
