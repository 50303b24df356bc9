// The headless demo: a scripted run, printed as what each agent read and did.
import { styleText } from 'node:util'
import { labelledWorkflow } from '../harness/browser.js'
import * as c from '../harness/calls.js'
import { gate, Model } from '../harness/model.js'

const config = {
  agents: [{ name: 'auditor', description: 'Checks a figure.', instructions: 'You check figures. @auditor' }],
}

/** What each part in the script is called, by its parent and in the transcript. */
const NAMES = { analyst: 'revenue analyst', clerk: 'ledger clerk', writer: 'summary writer' }

function script() {
  const briefed = gate()
  return {
    parent: [
      labelledWorkflow({ [NAMES.analyst]: 'Total Q3 revenue. @analyst' }),
      c.background('Draft the summary. @writer', NAMES.writer),
      async (_, model) => c.send((await model.reached('writer')).sessionId, 'Keep it to one sentence.'),
      () => briefed.resolve() ?? c.check({ wait_seconds: 60 }),
      c.task('auditor', 'Check Q3 net revenue of 4.2M.'),
      c.answerAll('Yes, within 1%.'),
      'Q3 net revenue was 4.2M, audited to within 1%.',
    ],
    'parent.side': c.answerAll('net'),
    analyst: [
      c.report('The ledger has both gross and net figures.'),
      labelledWorkflow({ [NAMES.clerk]: 'Sum the Q3 ledger. @clerk' }),
      ({ text }) => (text.includes('4.2M') ? 'Net revenue: 4.2M' : 'Gross revenue: 5.0M'),
    ],
    'analyst.side': c.passAllUp('Does the report want gross or net revenue?'),
    clerk: [
      c.ask('Gross or net revenue?', { options: ['gross', 'net'], fallback: 'use gross' }),
      ({ text }) => (text.endsWith('net') ? '4.2M' : '5.0M'),
    ],
    writer: [
      () => briefed.promise.then(() => 'Starting a draft.'),
      c.report('One sentence it is.'),
      'Q3 net revenue was 4.2M.',
    ],
    auditor: [c.ask('Is rounding acceptable?'), 'Confirmed: 4.18M.'],
  }
}

/** DSH's standing instructions to every agent, which have nothing to do with the channel. */
const isBoilerplate = (text) => /^(Current runtime context|<system-reminder>)/.test(text)

const say = (colour, heading, text) => console.log(`${styleText(colour, heading)}\n${text.replace(/^/gm, '    ')}`)

export async function printTranscript(dsh) {
  const model = new Model(script())
  const answer = await dsh.headless(model, 'Report our Q3 revenue. @parent', { config })
  console.log("Real dsh, scripted model. Indented text is verbatim; an @word picks an agent's part in the script.\n")
  for (const { role, news, reply } of model.requests) {
    const [part, side] = role.split('.')
    const speaker = (NAMES[part] ?? part) + (side ? ' (blocked, in a side request)' : '')
    for (const text of news.filter((text) => !isBoilerplate(text))) say('cyan', `${speaker} reads`, text)
    if (reply.text) say('green', `${speaker} says`, reply.text)
    for (const call of reply.calls ?? []) say('yellow', `${speaker} calls`, `${call.name}(${call.arguments})`)
    console.log()
  }
  say('bold', 'dsh prints', answer)
}
