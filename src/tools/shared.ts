/** Pieces that several tools use. */
import { knownArguments } from '../host/arguments.ts'
import { type Agent, type ContentBlock, defineTool, HarnessError, type ToolRunContext } from '../host/dsh.ts'
import { textBlock, wellFormed } from '../host/text.ts'

export const requiredString = { type: 'string', required: true } as const
export const requiredBoolean = { type: 'boolean', required: true } as const
export const optionalString = { type: 'string' } as const

/** A program sees only a call's value, so whatever its text advises is in the value too, as `note`. */
export const receipt = { messageId: requiredString, durable: requiredBoolean, note: optionalString }

/** The schema of an object with these properties and no others. */
export const record = <const Properties>(properties: Properties) =>
  ({ type: 'object', additionalProperties: false, properties }) as const

/** `defineTool`, for a tool that refuses an argument it does not know. */
export const strictTool: typeof defineTool = (options) => {
  const tool = defineTool(options)
  return {
    ...tool,
    async execute(args, exec) {
      try {
        return wellFormed(await tool.execute(knownArguments(tool.name, options.parameters, args), exec))
      } catch (error) {
        if (error instanceof HarnessError) error.message = wellFormed(error.message)
        // DSH aborts with a plain object, which a model would read as "[object Object]".
        throw error === exec.signal.reason ? new HarnessError('The call was stopped.', 'ABORTED') : error
      }
    },
  }
}

export function callerOf({ agent, name }: ToolRunContext): Agent {
  if (agent) return agent
  throw new HarnessError(`${name} can only be called by an agent.`, 'NO_CALLER')
}

/** One line for each part that applies. */
export function lines(...parts: (string | false | undefined)[]): ContentBlock[] {
  return [textBlock(parts.filter(Boolean).join('\n'))]
}
