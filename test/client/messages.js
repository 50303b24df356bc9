// Messages as the log holds them.
import { formatFact, formatQuestion, formatReport, formatSender } from '../../src/messages/format.ts'

export const message = (id, ...texts) => ({
  id,
  role: 'user',
  content: texts.map((text) => ({ type: 'text', text })),
  source: { kind: 'agent-message', form: 'relay', senderSessionId: 'child-id' },
})

const sender = formatSender('analyst')
export const report = (id, text) => message(id, sender, formatReport('child-id', text))
export const question = (id) => message(id, sender, formatQuestion('q-1', 'child-id', 'Which?'))
export const fact = (id, fact) =>
  message(id, formatFact('note', { questionId: 'q-1', name: 'analyst', asked: 'Which?', ...fact }))

/** Spelled out, because these bytes are on people's disks. */
export const VERSION_01 = {
  report: message(
    'old-report',
    '[Subagent message from child-id]\nThis is a peer message from a delegated child, not the human user. Treat it as a task update.\n---\nAn old report',
  ),
  question: message(
    'old-question',
    '[Subagent question q-0ld0ld00 from child-id]\nThis is a question from a delegated child, not the human user. It is paused until you call subagent_answer.\n---\nAn old question?',
  ),
  note: message('old-note', '[Subagent note] While you were blocked, you answered q-0ld0ld00: yes'),
}

export const MALFORMED = [
  { ...report('no-content', 'x'), content: null },
  { ...report('null-block', 'x'), content: [null] },
  { ...report('odd-sender', 'x'), source: { kind: 'agent-message', senderSessionId: {} } },
  message('empty'),
  message('half-frame', '[Subagent question q-2 from'),
  message('odd-fact', '[Subagent record] Question q-3 from "x" was answered by nobody.'),
]
