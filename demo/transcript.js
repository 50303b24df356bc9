// The headless demo: a scripted run, printed as what each agent read and did.
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { styleText } from 'node:util'
import { DSH, printedBy, VERSION } from '../harness/dsh.js'
import { LEDGER, NAMES, Play, PROMPT, WENT_THROUGH } from './play.js'

/** DSH's standing instructions to every agent, which have nothing to do with the channel. */
const isBoilerplate = (text) => /^(Current runtime context|<system-reminder>)/.test(text)

const say = (colour, heading, text) => console.log(`${styleText(colour, heading)}\n${text.replace(/^/gm, '    ')}`)

/** DSH 0.1 exits with this before any request, so there is no tool list to judge by. */
const REFUSAL = /failed to \w+ loader entry subagent-channel/

/** Plays the script on `dsh` and returns its answer, or throws the cause. It gives up when `overdue` resolves. */
export async function perform(dsh, play, overdue, options) {
  await writeFile(join(dsh.workspace, LEDGER.name), LEDGER.text)
  // The script calls tools directly, which a code mode set in the person's shell would hide.
  const env = { DSH_TOOLS_MODE: undefined }
  const { child, output, exited } = await dsh.start('headless', play.model, [PROMPT], { env, ...options })
  const ending = await Promise.race([
    exited.then(({ code }) => (code === 0 ? undefined : `dsh exited with ${code ?? child.signalCode}.`)),
    overdue.then((wait) => `The run hung, and was stopped after ${wait}.`),
    play.halted,
  ])
  // Judged first, because stopping dsh fails the calls that are still open.
  const cause = REFUSAL.test(output.stderr) ? 'The plugin did not load.' : play.fault(output.stdout)
  const fault = [ending, cause].filter(Boolean).join(' ')
  child.kill('SIGKILL')
  // If DSH_BIN is a wrapper, the dsh that it started still holds the pipes.
  child.stdout.destroy()
  child.stderr.destroy()
  await exited
  if (fault) throw new Error(`DSH ${VERSION}: ${fault}${printedBy('dsh', output)}`)
  return output.stdout.trim()
}

export async function printTranscript(dsh, seconds) {
  const play = new Play()
  const answer = await perform(dsh, play, setTimeout(seconds * 1000, `${seconds} s (DEMO_TIMEOUT)`, { ref: false }))
  console.log("Real dsh, scripted model. Indented text is verbatim; an @word picks an agent's part in the script.\n")
  for (const { role, news, reply } of play.model.requests) {
    const [part, side] = role.split('.')
    const speaker = (NAMES[part] ?? part) + (side ? ' (blocked, in a side request)' : '')
    for (const text of news.filter((text) => !isBoilerplate(text))) say('cyan', `${speaker} reads`, text)
    if (reply.text) say('green', `${speaker} says`, reply.text)
    for (const call of reply.calls ?? []) say('yellow', `${speaker} calls`, `${call.name}(${call.arguments})`)
    console.log()
  }
  say('bold', 'dsh prints', answer)
  const which = process.env.DSH_BIN ? DSH : "this project's own copy"
  console.log(`\nOK: on DSH ${VERSION} (${which}), ${WENT_THROUGH} went through.`)
}
