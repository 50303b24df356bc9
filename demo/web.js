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

/** `beat(count, name)` resolves when a step is due: `count` beats after the one before. */
function script(beat) {
  const after = (count, name, reply) => async (request) => {
    await beat(count, name)
    const told = request.messages.at(-1).role === 'user' && request.step > 0 && request.news.at(-1)
    const next = typeof reply === 'function' ? reply(request) : reply
    return told && next.name ? [c.report(`Noted: ${told}`), next] : next
  }
  const decided = ({ text }) => (text.endsWith('\nDrop it') ? 'Dropped' : 'Kept')
  const summary = (request) =>
    [
      resultIn(request, /Q3 net revenue was [\d.]+M\./) ?? 'The revenue analyst did not finish.',
      resultIn(request, /The ledger is tidy\./) ?? 'The ledger cleanup did not finish.',
    ].join(' ')
  // The person's prompt names no role.
  return {
    undefined: [
      { text: 'Two subagents will work on this side by side.', calls: [labelledWorkflow(children, 'close-q3')] },
      summary,
      'That is the end of the script. A new session plays it again.',
    ],
    'undefined.side': after(1, 'side', (request) =>
      c
        .questionsIn(request)
        .map(({ id, question }) =>
          question.includes('ledger_2019')
            ? c.passUp(id, 'May the cleanup drop the table ledger_2019? That cannot be undone.')
            : c.answer(id, 'Net, as in the Q2 report.'),
        ),
    ),
    analyst: [
      after(2, 'found', c.report('Found 18,204 invoices for Q3. The ledger has both gross and net figures.')),
      after(1, 'ask', c.ask('Gross or net revenue?', { options: ['Gross', 'Net'], fallback: 'Use gross' })),
      ...MONTHS.map((month, index) =>
        after(4, month, c.report(`${month} is reconciled: ${(1.3 + index / 10).toFixed(1)}M net.`)),
      ),
      after(6, 'total', 'Q3 net revenue was 4.2M.'),
    ],
    cleaner: [
      after(1, 'merged', c.report('Merged 37 duplicate entries.')),
      after(
        6,
        'drop',
        c.ask('Nothing reads ledger_2019 any more. Shall I drop it?', { options: ['Drop it', 'Keep it'] }),
      ),
      after(1, 'decided', (request) => c.report(`${decided(request)} ledger_2019.`)),
      ...MONTHS.map((month) => after(4, 'index', c.report(`Rebuilt the index for ${month}.`))),
      after(2, 'tidy', 'The ledger is tidy.'),
    ],
  }
}

export async function start(dsh, beat) {
  const web = await dsh.web(new Model(script(beat)))
  return { web, sessionId: await web.open(PROMPT) }
}

export async function serve(dsh) {
  const interrupted = gate()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, interrupted.resolve)
  const { web } = await start(dsh, (count) => setTimeout(count * BEAT_MS, undefined, { ref: false }))
  console.log(`Real dsh, scripted model, no key. Open

    ${web.url}

and choose "Scripted session". The run waits for you when a question is yours to answer.
While it goes on, try /subagents, /subagents tell 1 <text> and /subagents stop 2.
Any prompt in a new session plays it again. Ctrl-C ends the demo.`)
  await interrupted.promise
  await web.kill('SIGKILL')
}
