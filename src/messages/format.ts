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

/** A model's text as one short line that can stand between double quotes. */
export function toName(text: string): string {
  const start = text.trimStart().slice(0, 10 * NAME_LENGTH)
  return clip(start.replace(/\s+/g, ' ').replace(INVISIBLE, '').replaceAll('"', "'").trim(), NAME_LENGTH)
}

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

/** `asked` is the child's question with its options and fallback; `put` is how a parent worded it when passing it up. */
interface About {
  questionId: string
  name: string
  asked: string
}

/** Something that happened, as the parent's log records it. The message's sender is the child concerned. */
export type Fact =
  | (About & { kind: 'passed'; to: 'the user' | 'your parent'; put: string })
  | (About & { kind: 'answered'; by: Answerer; answer: string; put?: string; tokens?: number })
  | (About & { kind: 'unanswered'; reason: string })
  | { kind: 'told'; name: string; text: string }
  | { kind: 'stopped'; name: string }
  | { kind: 'side-request'; tokens: number; cached: number }

/** The reason of a question that the user skipped or closed. */
export const DECLINED = 'the user declined'

const SECTIONS = { asked: 'It asked', put: 'Passed up as', answer: 'Answer', text: 'Their words' }
type Sections = Partial<Record<keyof typeof SECTIONS, string>>

function headlineOf(fact: Fact): string {
  if (fact.kind === 'side-request') return `A side request used ${fact.tokens} tokens, ${fact.cached} of them cached.`
  if (fact.kind === 'told') return `The user sent "${fact.name}" a message.`
  if (fact.kind === 'stopped') return `The user stopped "${fact.name}". Do not start it again unless they ask.`
  const question = `Question ${fact.questionId} from "${fact.name}"`
  if (fact.kind === 'passed') return `${question} was passed up to ${fact.to}.`
  if (fact.kind === 'unanswered') return `${question} ended unanswered: ${fact.reason.replace(BREAK, ' ')}.`
  return `${question} was answered by ${ANSWERED_BY[fact.by]}${fact.tokens ? ` (${fact.tokens} tokens)` : ''}.`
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

/** A record that changes what is unread. `Held` comes just before someone else's message, which becomes our mail. */
export interface Mark {
  verb: 'Held' | 'Dropped'
  ids: string[]
}

export const formatMark = ({ verb, ids }: Mark) => `[Subagent record] ${verb}: ${ids.join(' ')}`

/** What DSH's inbox holds in place of mail that needs a step. */
export const BELL = '[Subagent record] Mail is waiting.'

/** What one of this plugin's messages is. A report travels up and a message down. Version 0.1 wrote no names. */
export type Frame =
  | { kind: 'report' | 'message'; name?: string; body: string }
  | { kind: 'question'; name?: string; body: string; questionId: string }
  | { kind: 'note' | 'record'; fact?: Fact; mark?: Mark }

const OUR_SENDER = /^Agent "(.*)" sent a message:\n$/
const DSH_SENDER = /^Agent (.*) sent a message: $/
const FRAME = /^\[Subagent (?:message|question (\S+)) from \S+\]\n(.*)\n---\n/
const NOTE = /^\[Subagent (?:note|record)\] (.*)/
const frames = new WeakMap<UserMessage, Frame | undefined>()

/** Read from the text, because the log keeps nothing else of ours. Undefined for anyone else's message. */
export function frameOf(message: UserMessage): Frame | undefined {
  if (message.source.kind !== 'agent-message') return undefined
  if (!frames.has(message)) frames.set(message, parse(message.content))
  return frames.get(message)
}

function parse(content: readonly ContentBlock[]): Frame | undefined {
  const [text, sender] = [textOf(content.slice(-1)), textOf(content.slice(0, -1))]
  const [, ourName] = OUR_SENDER.exec(sender) ?? []
  const [prefix, questionId, notice] = FRAME.exec(text) ?? []
  if (prefix !== undefined) {
    const name = ourName ?? DSH_SENDER.exec(sender)?.[1]
    const framed = { body: text.slice(prefix.length), ...(name !== undefined && { name }) }
    if (questionId !== undefined) return { kind: 'question', questionId, ...framed }
    return { kind: notice === FROM_CHILD ? 'report' : 'message', ...framed }
  }
  const [, line] = NOTE.exec(text) ?? []
  // After DSH's own line it came through DSH's `send_message`, where a model can write anything.
  if (line === undefined || (sender && ourName === undefined)) return undefined
  // A note of version 0.1 lacks this ending, and was never meant to outlive its process.
  const kind = line.endsWith(NOT_THE_USER) ? 'note' : 'record'
  const fact = parseFact(kind === 'note' ? line.slice(0, -NOT_THE_USER.length) : line, text)
  const [, verb, ids = ''] = /^(Held|Dropped): (.*)/.exec(line) ?? []
  return { kind, ...(fact && { fact }), ...(verb && { mark: { verb: verb as Mark['verb'], ids: ids.split(' ') } }) }
}

function parseFact(headline: string, whole: string): Fact | undefined {
  const sections: Sections = {}
  for (const part of whole.split(/\n(?!> )/).slice(1)) {
    const [label, ...lines] = part.split('\n> ')
    for (const [key, known] of Object.entries(SECTIONS)) {
      if (label === `${known}:`) sections[key as keyof Sections] = lines.join('\n')
    }
  }
  const { asked = '', put, answer = '', text = '' } = sections

  const [, tokens, cached] = /^A side request used (\d+) tokens, (\d+)/.exec(headline) ?? []
  if (tokens) return { kind: 'side-request', tokens: Number(tokens), cached: Number(cached) }
  const [, verb, child = ''] = /^The user (sent|stopped) "([^"]*)"/.exec(headline) ?? []
  if (verb) return verb === 'sent' ? { kind: 'told', name: child, text } : { kind: 'stopped', name: child }

  const [, questionId, name = '', end = ''] = /^Question (\S+) from "([^"]*)" (.*)\.$/.exec(headline) ?? []
  if (!questionId) return undefined
  const about = { questionId, name, asked }
  const [, reason] = /^ended unanswered: (.*)/.exec(end) ?? []
  if (reason !== undefined) return { kind: 'unanswered', ...about, reason }
  const [, to] = /^was passed up to (.*)/.exec(end) ?? []
  if (to === 'the user' || to === 'your parent') return { kind: 'passed', ...about, to, put: put ?? '' }
  const [, words, used] = /^was answered by (.*?)(?: \((\d+) tokens\))?$/.exec(end) ?? []
  const by = (Object.keys(ANSWERED_BY) as Answerer[]).find((key) => ANSWERED_BY[key] === words)
  return by && { kind: 'answered', ...about, by, answer, ...(put && { put }), ...(used && { tokens: Number(used) }) }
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
