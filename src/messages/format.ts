/**
 * The text of everything this plugin writes to a session log, and how to read it back. It is a stored format, and the
 * web client shares it, so it imports nothing at run time.
 */
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'

const FROM_CHILD = 'This is a peer message from a delegated child, not the human user. Treat it as a task update.'
const FROM_PARENT = FROM_CHILD.replace('a delegated child', 'your parent agent')
const PAUSED =
  'This is a question from a delegated child, not the human user. It is paused until you call subagent_answer.'
const NOT_THE_USER = ' (This note is not the user speaking.)'

const NAME_LENGTH = 60
const BREAK = /\r\n|[\n\r\v\f\x85\u2028\u2029]/g
const LINE = /[^\n\r\v\f\x85\u2028\u2029]+/g
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu
const LIKE_A_HEADER =
  /^[^\p{L}\p{N}>]*(?:[[【〔⟦][\s*_`]*subagent|agent\s.{1,200}\ssent a message\W{0,3}:|the user answered\W{0,3}:)/iu

/** Marks each line that could pass for one of our headers, however it is indented, decorated or cased. */
export function quote(body: string): string {
  return body.replace(LINE, (line) =>
    LIKE_A_HEADER.test(line.normalize('NFKC').replace(INVISIBLE, '')) ? `> ${line}` : line,
  )
}

/** At most `length` characters, with an ellipsis where there were more. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`
}

export const oneLine = (text: string) => text.replace(/\s+/g, ' ').replace(INVISIBLE, '').trim()

/** A model's text as one short line that can stand between double quotes. */
export function toName(text: string): string {
  return clip(oneLine(text.trimStart().slice(0, 10 * NAME_LENGTH)).replaceAll('"', "'"), NAME_LENGTH)
}

/** The first few, and a count of the rest. */
export const someOf = (items: string[], most = 10) =>
  [...items.slice(0, most), ...(items.length > most ? [`${items.length - most} more`] : [])].join(', ')

/** The block that goes before a frame. */
export const formatSender = (name: string) => `Agent "${name}" sent a message:\n`

const frame = (header: string, notice: string, body: string) => `[Subagent ${header}]\n${notice}\n---\n${quote(body)}`

export const formatReport = (childId: string, body: string) => frame(`message from ${childId}`, FROM_CHILD, body)
export const formatMessage = (parentId: string, body: string) => frame(`message from ${parentId}`, FROM_PARENT, body)
export const formatQuestion = (id: string, childId: string, body: string) =>
  frame(`question ${id} from ${childId}`, PAUSED, body)

/** A label, and someone's words with every line marked, so that nothing in them can pass for ours. */
export const formatSection = (label: string, text: string) => `${label}:\n> ${text.replace(BREAK, '\n> ')}`

/** The plugin's own words to a model. `headline` is one line. */
export const formatNote = (headline: string, ...sections: string[]) =>
  [`[Subagent note] ${headline}${NOT_THE_USER}`, ...sections].join('\n')

/** Who answered, in the words that the asker's parent reads. `side` is that parent, in a side request. */
export const ANSWERED_BY = { step: 'you', side: 'you while you were blocked', above: 'your parent', user: 'the user' }
export type Answerer = keyof typeof ANSWERED_BY

/** A question's parts. `askedBy` and `advice` are there if a child has passed it up for a child of its own. */
export interface Asked {
  question: string
  options: string[]
  fallback?: string
  askedBy?: string
  advice?: string
}

const LABELS = ['Options (or answer freely):', 'Fallback without an answer: ', 'Passed up for: ', 'Advice: ']
const ASKED =
  /^(.*?)(?:\nOptions \(or answer freely\):\n- (.*?))?(?:\nFallback without an answer: (.*?))?(?:\nPassed up for: (.*?))?(?:\nAdvice: (.*))?$/s

/** Each option is one line. A line of a model's that looks like one of the labels is marked, so that it cannot be one. */
export function formatAsked({ question, options, fallback, askedBy, advice }: Asked): string {
  const marked = (text: string) =>
    text.replace(LINE, (line) => (LABELS.some((label) => line.startsWith(label)) ? `> ${line}` : line))
  const parts = [options.map((option) => `\n- ${option}`).join(''), fallback, askedBy, advice]
  return [marked(question), ...parts.flatMap((text, index) => (text ? LABELS[index] + marked(text) : []))].join('\n')
}

export function parseAsked(text: string): Asked {
  const [, question = '', options, fallback, askedBy, advice] = ASKED.exec(text) ?? []
  return { question, options: options?.split('\n- ') ?? [], fallback, askedBy, advice }
}

/** `asked` is the question in that form. In format 2, `put` is how a parent reworded it when passing it up. */
interface About {
  questionId: string
  name: string
  asked: string
}

export type Status = 'completed' | 'failed' | 'cancelled'
type RunMode = 'background' | 'foreground' | 'sync' | 'async'

/** Something that happened, as the parent's log records it. The message's sender is the child concerned. */
export type Fact =
  | (About & { kind: 'passed'; to: 'the user' | 'your parent'; advice?: string; put?: string })
  | (About & { kind: 'answered'; by: Answerer; answer: string; put?: string; tokens?: number })
  | (About & { kind: 'unanswered'; reason: string })
  | { kind: 'told'; name: string; text: string }
  | { kind: 'stopped'; name: string }
  | { kind: 'started'; name: string; number: number; mode: RunMode; type?: string }
  | { kind: 'ended'; name: string; status: Status; reason?: string; result?: string }
  | { kind: 'side-request'; tokens: number; cached: number }

/** The reason of a question that the user skipped or closed. */
export const DECLINED = 'the user declined'

/** The reason of a run that was cancelled by neither the user nor this plugin. */
export const INTERRUPTED = 'it was interrupted'

const SECTIONS = {
  asked: 'It asked',
  put: 'Passed up as',
  advice: 'Advice',
  answer: 'Answer',
  text: 'Their words',
  type: 'Type',
  result: 'Result',
}
type Sections = Partial<Record<keyof typeof SECTIONS, string>>

/** Each is printed and read back by the same template. A part in square brackets is left out if its field is. */
const HEADLINES: Record<Fact['kind'], string> = {
  passed: 'Question {questionId} from "{name}" was passed up to {to}.',
  answered: 'Question {questionId} from "{name}" was answered by {by}[ ({tokens} tokens)].',
  unanswered: 'Question {questionId} from "{name}" ended unanswered: {reason}.',
  told: 'The user sent "{name}" a message.',
  stopped: 'The user stopped "{name}". Do not start it again unless they ask.',
  started: '"{name}" started as #{number} ({mode}).',
  ended: '"{name}" ended as {status}[: {reason}].',
  'side-request': 'A side request used {tokens} tokens, {cached} of them cached.',
}
const FIELDS: Record<string, string> = { name: '[^"]*', tokens: '\\d+', cached: '\\d+', number: '\\d+' }
FIELDS.by = Object.values(ANSWERED_BY).join('|')
const PATTERNS = Object.entries(HEADLINES).map(([kind, template]) => {
  const source = template.replace(/[.()]/g, '\\$&').replace(/\[(.*)\]/, '(?:$1)?')
  return {
    kind,
    pattern: new RegExp(`^${source.replace(/\{(\w+)\}/g, (_, key) => `(?<${key}>${FIELDS[key] ?? '.*?'})`)}$`),
  }
})

function headlineOf(fact: Fact): string {
  const fields: Record<string, unknown> = { ...fact, by: fact.kind === 'answered' && ANSWERED_BY[fact.by] }
  const template = HEADLINES[fact.kind].replace(/\[(.*\{(\w+)\}.*)\]/, (_, part, key) => (fields[key] ? part : ''))
  return template.replace(/\{(\w+)\}/g, (_, key) => String(fields[key]).replace(BREAK, ' '))
}

/** A `note` is for the parent to read. A `record` is for the log and the chat only: no model is shown it. */
export function formatFact(as: 'note' | 'record', fact: Fact): string {
  const texts: Sections & { kind: string } = fact
  const sections = Object.entries(SECTIONS).flatMap(([key, label]) => {
    const text = texts[key as keyof Sections]
    return text === undefined ? [] : formatSection(label, text)
  })
  if (as === 'note') return formatNote(headlineOf(fact), ...sections)
  return [`[Subagent record] ${headlineOf(fact)}`, ...sections].join('\n')
}

/** A record about other messages. `Held` comes just before someone else's, which becomes our mail, and `Steer` before a report. */
export interface Mark {
  verb: 'Held' | 'Steer' | 'Dropped'
  ids: string[]
}

export const formatMark = ({ verb, ids }: Mark) => `[Subagent record] ${verb}: ${ids.join(' ')}`

/** In a task's own log, before what it is as JSON. */
export const TASK_RECORD = '[Subagent record] Task: '

/** What DSH's inbox holds in place of mail that needs a step. */
export const BELL = '[Subagent record] Mail is waiting.'

/** What one of this plugin's messages is. A report travels up and a message down. Version 0.1.0 wrote no names. */
export type Frame =
  | { kind: 'report' | 'message'; name?: string; body: string }
  | { kind: 'question'; name?: string; body: string; questionId: string }
  | { kind: 'note' | 'record'; fact?: Fact; mark?: Mark }

const OUR_SENDER = /^Agent "(.*)" sent a message:\n$/
const DSH_SENDER = /^Agent (.*) sent a message: $/
const FRAME = /^\[Subagent (?:message|question (\S+)) from (\S+)\]\n(.*)\n---\n/
const NOTE = /^\[Subagent (?:note|record)\] (.*)/
const frames = new WeakMap<UserMessage, Frame | undefined>()
let last: UserMessage | undefined
let frameOfLast: Frame | undefined

/** Read from the text, because the log keeps nothing else of ours. Undefined for anyone else's message. */
export function frameOf(message: UserMessage): Frame | undefined {
  if (message.source.kind !== 'agent-message') return undefined
  if (last !== message) frameOfLast = frames.get(message) ?? parse(message.content, message.source.senderSessionId)
  // Notes are looked at again and again. The rest is looked at as it is sent, and would be kept as long as the log.
  if (frameOfLast?.kind === 'note') frames.set(message, frameOfLast)
  last = message
  return frameOfLast
}

function parse(content: readonly ContentBlock[], senderId: string): Frame | undefined {
  const [text, sender] = [textOf(content.slice(-1)), textOf(content.slice(0, -1))]
  const [, ourName] = OUR_SENDER.exec(sender) ?? []
  const [prefix, questionId, from, notice] = FRAME.exec(text) ?? []
  // Through DSH's `send_message` a model can write anything, a frame of ours included.
  if (prefix !== undefined && from === senderId && [FROM_CHILD, FROM_PARENT, PAUSED].includes(notice ?? '')) {
    const name = ourName ?? DSH_SENDER.exec(sender)?.[1]
    const framed = { body: text.slice(prefix.length), ...(name !== undefined && { name }) }
    if (questionId !== undefined) return { kind: 'question', questionId, ...framed }
    return { kind: notice === FROM_CHILD ? 'report' : 'message', ...framed }
  }
  const [, line] = NOTE.exec(text) ?? []
  if (line === undefined || (sender && ourName === undefined)) return undefined
  // A note of version 0.1.0 lacks this ending, and was never meant to outlive its process.
  const kind = line.endsWith(NOT_THE_USER) ? 'note' : 'record'
  const fact = parseFact(kind === 'note' ? line.slice(0, -NOT_THE_USER.length) : line, text)
  const [, verb, ids = ''] = /^(Held|Steer|Dropped): (.*)/.exec(line) ?? []
  return { kind, ...(fact && { fact }), ...(verb && { mark: { verb: verb as Mark['verb'], ids: ids.split(' ') } }) }
}

function parseFact(headline: string, whole: string): Fact | undefined {
  const { kind, pattern } = PATTERNS.find(({ pattern }) => pattern.test(headline)) ?? {}
  const fields: Record<string, unknown> = { kind }
  for (const [key, text] of Object.entries(pattern?.exec(headline)?.groups ?? {})) {
    const answerer = key === 'by' && Object.entries(ANSWERED_BY).find(([, words]) => words === text)?.[0]
    if (text !== undefined) fields[key] = answerer || (FIELDS[key] === '\\d+' ? Number(text) : text)
  }
  for (const part of whole.split(/\n(?!> )/).slice(1)) {
    const [label, ...lines] = part.split('\n> ')
    for (const [key, known] of Object.entries(SECTIONS)) if (label === `${known}:`) fields[key] = lines.join('\n')
  }
  return kind ? (fields as Fact) : undefined
}

export function factOf(message: UserMessage): Fact | undefined {
  const frame = frameOf(message)
  return frame && 'fact' in frame ? frame.fact : undefined
}

export function markOf(message: UserMessage | undefined): Mark | undefined {
  const frame = message && frameOf(message)
  return frame && 'mark' in frame ? frame.mark : undefined
}

export function textOf(content: readonly ContentBlock[]): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('')
}
