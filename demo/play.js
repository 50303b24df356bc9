// The script of the headless demo, and the check of what its agents were given to read.
import { labelledWorkflow } from '../harness/browser.js'
import * as c from '../harness/calls.js'
import { gate, Model, transcript } from '../harness/model.js'

export const PROMPT = 'Report our Q3 revenue. @parent'
const ANSWER = 'Q3 net revenue was 4.2M, audited to within 1%.'

const ENTRY = 'September,1480000'
/** The file in the workspace that only the explorer reads. */
export const LEDGER = { name: 'ledger.csv', text: `July,1300000\nAugust,1400000\n${ENTRY}\n` }

/** What each part in the script is called, by its parent and in the transcript. */
export const NAMES = { analyst: 'revenue analyst', clerk: 'ledger clerk', writer: 'summary writer' }

const TOOLS = ['parent_message', 'send_message', 'ask_parent', 'answer', 'check', 'task'].map(
  (name) => `subagent_${name}`,
)

// `lead` is the end of the plugin's frame, so that words which are only quoted back do not count as arrived.
const letter = (what, from, to, words) => ({ what, from, to, words, lead: '\n---\n' })
const answer = (what, from, to, words) => ({ what, from, to, words, lead: 'Your parent answered:\n' })

/** In the order in which they are read, so that the first one missing is the cause of the rest. */
const MAIL = {
  question: letter("The ledger clerk's question", 'clerk', 'analyst.side', 'Gross or net revenue?'),
  passedUp: letter('The question that was passed up', 'analyst.side', 'parent.side', 'Gross or net revenue?'),
  answer: answer('The answer to the ledger clerk', 'parent.side', 'clerk', 'net'),
  report: letter("The revenue analyst's report", 'analyst', 'parent', 'The ledger has both gross and net figures.'),
  message: letter("The parent's message to the summary writer", 'parent', 'writer', 'Keep it to one sentence.'),
  reply: letter("The summary writer's report", 'writer', 'parent', 'One sentence it is.'),
  file: { what: `The text of ${LEDGER.name}`, from: 'explorer', to: 'explorer', words: ENTRY, lead: '' },
  taskQuestion: letter("The explorer's question", 'explorer', 'parent', 'Is rounding acceptable?'),
  taskAnswer: answer('The answer to the explorer', 'parent', 'explorer', 'Yes, within 1%.'),
  conclusion: {
    what: "The explorer's conclusion",
    from: 'explorer',
    to: 'parent',
    words: 'Confirmed: 4.18M.',
    lead: '',
  },
}

export const WENT_THROUGH =
  "2 reports, 1 message to a child, 2 questions with their answers, and the explorer's conclusion"

const indented = (text) => text.replace(/^/gm, '    ')

export class Play {
  #halt = gate()
  /** Resolves when an agent's turn comes and it lacks what its next step needs. */
  halted = this.#halt.promise
  model = new Model(this.#script())

  #script() {
    const briefed = gate()
    // An agent that went on regardless would hide the fault, or bury it under later ones.
    const when = (isReady, step) => (request) => {
      if (isReady()) return typeof step === 'function' ? step(request) : step
      this.#halt.resolve()
      return gate().promise
    }
    const given = (mail, step) => when(() => this.#hasArrived(mail), step)
    return {
      parent: [
        when(
          () => this.#missingTools().length === 0,
          labelledWorkflow({ [NAMES.analyst]: 'Total Q3 revenue. @analyst' }),
        ),
        given(MAIL.answer, c.background('Draft the summary. @writer', NAMES.writer)),
        async (_, model) => c.send((await model.reached('writer')).sessionId, MAIL.message.words),
        () => briefed.resolve() ?? c.check({ wait_seconds: 60 }),
        c.task('explorer', `Check Q3 net revenue of 4.2M against ${LEDGER.name}. @explorer`),
        given(MAIL.taskQuestion, c.answerAll(MAIL.taskAnswer.words)),
        given(MAIL.conclusion, ANSWER),
      ],
      'parent.side': given(MAIL.passedUp, c.answerAll(MAIL.answer.words)),
      analyst: [
        c.report(MAIL.report.words),
        labelledWorkflow({ [NAMES.clerk]: 'Sum the Q3 ledger. @clerk' }),
        'Net revenue: 4.2M',
      ],
      'analyst.side': given(MAIL.question, c.passAllUp('My task does not say which.')),
      clerk: [
        c.ask(MAIL.question.words, { options: ['gross', 'net'], fallback: 'use gross' }),
        given(MAIL.answer, '4.2M'),
      ],
      writer: [
        () => briefed.promise.then(() => 'Starting a draft.'),
        given(MAIL.message, c.report(MAIL.reply.words)),
        'Q3 net revenue was 4.2M.',
      ],
      explorer: [
        c.call('read', { file_path: LEDGER.name }),
        given(MAIL.file, c.ask(MAIL.taskQuestion.words)),
        given(MAIL.taskAnswer, MAIL.conclusion.words),
      ],
    }
  }

  /** What has gone wrong so far, in plain words, or undefined. `printed` is the answer that the run gave. */
  fault(printed) {
    const { requests, errors } = this.model
    if (requests.length === 0) return 'No request reached the scripted model.'
    const tools = this.#missingTools()
    if (tools.length > 0) return `The plugin did not load: the model was not offered ${tools.join(', ')}.`
    if (errors.length > 0) return `The run left the script: ${errors[0].message}.`
    const lost = Object.values(MAIL).find((mail) => !this.#hasArrived(mail))
    if (lost) return `${lost.what} did not arrive.${this.#clue(lost)}`
    if (this.#hasSeen('explorer', PROMPT)) return "The explorer's context was not clean: it held the parent's prompt."
    if (this.#hasSeen('parent', ENTRY)) return `More than the conclusion came back: the parent read ${LEDGER.name}.`
    if (!printed?.includes(ANSWER)) return "The parent's final answer did not arrive."
  }

  #missingTools() {
    return TOOLS.filter((name) => !this.model.requests[0].tools.some((tool) => tool.name === name))
  }

  #hasArrived({ to, lead, words }) {
    return this.model.readBy(to).some((text) => text.includes(lead + words))
  }

  #hasSeen(role, words) {
    return this.model.of(role).some((request) => transcript(request).includes(words))
  }

  /** What the call that sent it returned, or else the run's latest tool result. */
  #clue({ from, words }) {
    const own = this.model.of(from)
    const sent = own.findIndex(({ reply }) => reply?.calls?.some((call) => call.arguments.includes(`"${words}"`)))
    const told = sent >= 0 && own[sent + 1]?.results.join('\n')
    if (told) return `\nIts sender was told:\n${indented(told)}`
    const latest = this.model.requests.findLast(({ results }) => results.length > 0)
    return latest ? `\nThe last tool result was:\n${indented(latest.results.join('\n'))}` : ''
  }
}
