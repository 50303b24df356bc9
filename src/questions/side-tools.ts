/** The three calls that a side request honours. None is executed as a tool: the plugin reads their arguments. */
import type { ToolSchema } from '@deepseek-ai/dsh-llm'
import * as z from 'zod'
import { ANSWER, ASK_PARENT, ASK_USER } from '../host/tool-names.ts'

const choice = z.object({ label: z.string(), description: z.string().optional() })
const userQuestion = z.object({
  id: z.string(),
  question: z.string(),
  header: z.string().optional(),
  options: z.array(choice).optional(),
  multi_select: z.boolean().optional(),
})

export const SIDE_TOOLS = {
  [ANSWER]: z.object({ question_id: z.string(), answer: z.string() }).describe("Answer a child's question."),
  [ASK_USER]: z.object({ questions: z.array(userQuestion) }).describe('Ask the user.'),
  [ASK_PARENT]: z
    .object({ question: z.string(), options: z.array(z.string()).optional(), fallback: z.string().optional() })
    .describe('Ask your own parent.'),
}

export type SideTool = keyof typeof SIDE_TOOLS

export function schemaOf(name: SideTool): ToolSchema {
  const { $schema: _, description = '', ...parameters } = z.toJSONSchema(SIDE_TOOLS[name])
  return { name, description, parameters }
}
