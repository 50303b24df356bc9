/** Everything that the plugin shows a model passes through here. DeepSeek refuses a request with half an emoji in it. */
import type { TextBlock } from './dsh.ts'

/** A JSON value with every text in it made well-formed Unicode. */
export function wellFormed<Value>(value: Value): Value {
  if (typeof value === 'string') return value.toWellFormed() as Value
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(wellFormed) as Value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, wellFormed(item)])) as Value
}

export const textBlock = (text: string): TextBlock => ({ type: 'text', text: wellFormed(text) })
