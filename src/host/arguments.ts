/** DSH drops an argument that a tool does not declare without a word, and with it whatever the model meant by it. */
import { HarnessError } from './dsh.ts'

/** Throws for an unknown argument. Gives the rest, less any null or optional empty string, which models send for "not set". */
export function knownArguments(
  tool: string,
  parameters: Record<string, { type?: unknown; required?: boolean }>,
  args: unknown,
): unknown {
  if (typeof args !== 'object' || args === null || Array.isArray(args)) return args
  const unknown = Object.keys(args).filter((key) => !Object.hasOwn(parameters, key))
  const isGiven = ([key, value]: [string, unknown]) => value !== null && (value !== '' || parameters[key]?.required)
  if (unknown.length === 0) return Object.fromEntries(Object.entries(args).filter(isGiven))
  throw new HarnessError(
    `${tool} has no argument "${unknown.join('", "')}", so nothing was done. It takes: ${Object.keys(parameters).join(', ')}.`,
    'INVALID_ARGS',
  )
}
