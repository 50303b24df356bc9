/** The frames around everything this plugin puts before a model, and how to recognise them again. */
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'

const FROM_CHILD = 'This is a peer message from a delegated child, not the human user. Treat it as a task update.'
const FROM_PARENT = FROM_CHILD.replace('a delegated child', 'your parent agent')
const PAUSED =
  'This is a question from a delegated child, not the human user. It is paused until you call subagent_answer.'

const LINE = /[^\n\r\v\f\x85\u2028\u2029]+/g
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu
const LIKE_A_HEADER = /^[^\p{L}\p{N}>]*[[【〔⟦][\s*_`]*subagent/iu

/** Marks each line that could pass for one of our headers, however it is indented, decorated or cased. */
export function quote(body: string): string {
  return body.replace(LINE, (line) =>
    LIKE_A_HEADER.test(line.normalize('NFKC').replace(INVISIBLE, '')) ? `> ${line}` : line,
  )
}

const frame = (header: string, notice: string, body: string) => `[Subagent ${header}]\n${notice}\n---\n${quote(body)}`

export const formatReport = (childId: string, body: string) => frame(`message from ${childId}`, FROM_CHILD, body)
export const formatMessage = (parentId: string, body: string) => frame(`message from ${parentId}`, FROM_PARENT, body)
export const formatQuestion = (id: string, childId: string, body: string) =>
  frame(`question ${id} from ${childId}`, PAUSED, body)
export const formatNote = (text: string) => `[Subagent note] ${quote(text)}`

/** What one of this plugin's messages is. A report travels up and a message down. */
export type Frame =
  { kind: 'report'; bodyBytes: number } | { kind: 'question'; questionId: string } | { kind: 'message' | 'note' }

const FRAME = /^\[Subagent (?:note\]|(?:message|question (\S+)) from \S+\]\n(.*)\n---\n)/
const frames = new WeakMap<UserMessage, Frame | undefined>()

/** Ours is the last block: DSH 0.2 puts a block of its own first. */
export const framedText = ({ content }: UserMessage) => textOf(content.slice(-1))

/** Read from the text, because the log keeps nothing else of ours. Undefined for anyone else's message. */
export function frameOf(message: UserMessage): Frame | undefined {
  if (message.source.kind !== 'agent-message') return undefined
  if (!frames.has(message)) frames.set(message, parse(framedText(message)))
  return frames.get(message)
}

function parse(text: string): Frame | undefined {
  const [prefix, questionId, notice] = FRAME.exec(text) ?? []
  if (prefix === undefined) return undefined
  if (questionId !== undefined) return { kind: 'question', questionId }
  if (notice === undefined) return { kind: 'note' }
  if (notice !== FROM_CHILD) return { kind: 'message' }
  return { kind: 'report', bodyBytes: Buffer.byteLength(text.slice(prefix.length)) }
}

export const isReport = (message: UserMessage) => frameOf(message)?.kind === 'report'

/** Reports and messages: what a sender was told is delivered, and so must be read. */
export const isMail = (message: UserMessage) => isReport(message) || frameOf(message)?.kind === 'message'

export function isQuestion(message: UserMessage, questionId: string): boolean {
  const frame = frameOf(message)
  return frame?.kind === 'question' && frame.questionId === questionId
}

export function textOf(content: readonly ContentBlock[]): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('')
}
