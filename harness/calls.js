// Replies for scripts.
import { transcript } from './model.js'

export const call = (name, args = {}) => ({ name, arguments: JSON.stringify(args) })

export const report = (message, mode) => call('subagent_parent_message', { message, mode })
export const send = (agent_id, message) => call('subagent_send_message', { agent_id, message })
export const ask = (question, more) => call('subagent_ask_parent', { question, ...more })
export const answer = (question_id, answer) => call('subagent_answer', { question_id, answer })
export const passUp = (question_id, pass_up) => call('subagent_answer', { question_id, pass_up })
export const cancel = (agent_id) => call('subagent_cancel', { agent_id })
export const check = (args) => call('subagent_check', args)
export const task = (subagent_type, description, mode) => call('subagent_task', { subagent_type, description, mode })

/** DSH's own `send_message`, which each line gives another name for its target. */
export const dshSend = (id, message) => call('send_message', { subagent_id: id, agent_id: id, agent: id, message })

/** DSH's own way for `child` to write to its parent on this line. */
export const dshReport = (line, child, output) =>
  line === '0.1' ? call('report', { output }) : dshSend(child.session.header.parentSession, output)

export const background = (prompt, description = 'child') => call('subagent', { description, prompt })
export const foreground = (prompt) => call('subagent', { description: 'child', prompt, run_in_background: false })
export const fork = (prompt) => call('subagent_fork', { description: 'child', prompt })
export const job = (prompt) => call('subagent_fork', { description: 'child', prompt, run_in_background: true })
export const program = (code) => call('run_code', { description: 'program', code })

/** A call as an expression in a `run_code` program. */
export const inCode = ({ name, arguments: args }) => `await tools.${name}(${args})`

/** A `run_code` program that makes this one call. */
export const inProgram = (call) => program(inCode(call))

/** Runs one child for each prompt, all at once. */
export const workflow = (...prompts) =>
  call('workflow', {
    meta: { name: 'fan-out', description: 'Run the children' },
    script: `return await parallel(${JSON.stringify(prompts)}.map((prompt) => () => agent(prompt)))`,
  })

export const askUser = (question, ...labels) =>
  call('ask_user_question', { questions: [{ id: 'choice', question, options: labels.map((label) => ({ label })) }] })

/** A quick call of another tool. */
export const work = (label = 'work') => call('todo_write', { todos: [{ content: label, status: 'completed' }] })

/** Real work, as the loop guard sees it: a to-do update is not. */
export const realWork = call('compute')

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))

/** The framed questions that a request newly shows. */
export function questionsIn({ text }) {
  const frames = text.matchAll(/^\[Subagent question (q-\w{8}) from (\S+)\]\n.*\n---\n(.*)/gm)
  return Array.from(frames, ([, id, childId, question]) => ({ id, childId, question }))
}

/** A step that answers every question shown. */
export const answerAll = (reply) => (request) =>
  questionsIn(request).map((question) => answer(question.id, typeof reply === 'function' ? reply(question) : reply))

/** A step that answers the last question in the whole conversation. */
export const answerLast = (text) => (request) =>
  answer(
    transcript(request)
      .match(/q-\w{8}/g)
      .at(-1),
    text,
  )

/** A step that passes every question shown up, one by one. */
export const passAllUp = (words) => (request) =>
  questionsIn(request).map(({ id, question }) => passUp(id, words ?? question))

/** A step that passes every question shown up in one call. */
export const passUpTogether = (words) => (request) => {
  const ids = questionsIn(request).map(({ id }) => id)
  return passUp(ids.join(), words)
}

/** A step that ends the turn with what the last tool calls returned. */
export const echo = ({ results }) => results.join('\n')
