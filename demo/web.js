// The web demo: a scripted workflow, slow enough to follow, which waits for the person at its dialog.
import { setTimeout } from 'node:timers/promises'
import { labelledWorkflow } from '../harness/browser.js'
import * as c from '../harness/calls.js'
import { gate, Model } from '../harness/model.js'

const PROMPT = 'Close the Q3 books and tell me our revenue.'
const BEAT_MS = 3000
const MONTHS = ['July', 'August', 'September']

const children = { 'revenue analyst': 'Total Q3 revenue. @analyst', 'ledger cleanup': 'Tidy the ledger. @cleaner' }
const resultIn = ({ text }, pattern) => pattern.exec(text)?.[0]

/** The person's words reach a child bare. Tool results and whatever DSH or the plugin adds do not. */
const toldIn = ({ step, news, results }) =>
  step === 0 ? [] : news.filter((text) => !results.includes(text) && !/^(Agent |\[Subagent|<)/.test(text))

/** A script cannot understand free text, so it quotes it and claims nothing. */
function decided({ text }) {
  const [, answer] = /^The user answered:\n(.*)/m.exec(text) ?? []
  if (answer === 'Drop it') return 'Dropped ledger_2019.'
  if (answer === 'Keep it') return 'Kept ledger_2019.'
  if (answer === undefined) return 'No answer came, so ledger_2019 stays.'
  return `You answered "${answer}". A real model would act on that; this script knows only its two options.`
}

/** `beat(count, name)` resolves when a step is due: `count` beats after the one before. */
function script(beat) {
  const after = (count, name, reply) => async (request) => {
    await beat(count, name)
    const next = typeof reply === 'function' ? reply(request) : reply
    const noted = toldIn(request).map((words) =>
      c.report(`You told me "${words}". Being a script, I carry on as before.`),
    )
    if (noted.length === 0) return next
    return next.name ? [...noted, next] : { text: next, calls: noted }
  }
  const summary = (request) =>
    [
      resultIn(request, /Q3 net revenue was [\d.]+M\./) ?? 'The revenue analyst did not finish.',
      resultIn(request, /The ledger is tidy\./) ?? 'The ledger cleanup did not finish.',
    ].join(' ')
  return {
    parent: [
      { text: 'Two subagents will work on this side by side.', calls: [labelledWorkflow(children, 'close-q3')] },
      summary,
      'That is the end of the script. A new session plays it again.',
    ],
    'parent.side': after(1, 'side', (request) =>
      c
        .questionsIn(request)
        .map(({ id, question }) =>
          question.includes('ledger_2019')
            ? c.passUp(id, 'There is no backup, so this cannot be undone.')
            : c.answer(id, 'Net, as in the Q2 report.'),
        ),
    ),
    analyst: [
      after(2, 'found', c.report('Found 18,204 invoices for Q3. The ledger has both gross and net figures.')),
      after(1, 'ask', c.ask('Gross or net revenue?', { options: ['Gross', 'Net'], fallback: 'Use gross' })),
      ...MONTHS.map((month, index) =>
        after(4, month, c.report(`${month} is reconciled: ${(1.3 + index / 10).toFixed(1)}M net.`)),
      ),
      after(1, 'invite', c.report('Your turn: press Tell on this row and type anything, or press Stop.')),
      ...c.times(15, (index) => after(1, 'wait', c.work(`Check batch ${index + 1}`))),
      after(0, 'total', 'Q3 net revenue was 4.2M.'),
    ],
    cleaner: [
      after(1, 'merged', c.report('Merged 37 duplicate entries.')),
      after(
        6,
        'drop',
        c.ask('Nothing reads ledger_2019 any more. Shall I drop it?', { options: ['Drop it', 'Keep it'] }),
      ),
      after(1, 'decided', (request) => c.report(decided(request))),
      ...MONTHS.map((month) => after(4, 'index', c.report(`Rebuilt the index for ${month}.`))),
      after(2, 'tidy', 'The ledger is tidy.'),
    ],
  }
}

export async function start(dsh, beat) {
  const model = new Model(script(beat))
  const { respond } = model
  // The person's prompt names no role. A child's does, and the last one counts.
  model.respond = (wire, signal) =>
    respond({ ...wire, messages: [{ role: 'user', text: '@parent' }, ...wire.messages] }, signal)
  const web = await dsh.web(model)
  return { web, sessionId: await web.open(PROMPT) }
}

export async function serve(dsh) {
  const interrupted = gate()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, interrupted.resolve)
  const { web } = await start(dsh, (count) => setTimeout(count * BEAT_MS, undefined, { ref: false }))
  console.log(`Real dsh, scripted model, no key. Open

    ${web.url}

and choose "Scripted session". The run waits for you when a question is yours to answer.
While it goes on, try a control: press Tell or Stop on a subagent's row, or answer a question in its row.
Any prompt in a new session plays it again. Ctrl-C ends the demo.`)
  await interrupted.promise
  await web.kill('SIGKILL')
}
