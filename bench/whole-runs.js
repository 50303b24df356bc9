// Benchmarks on the real `dsh` command. Each returns one column's figures.
import { setTimeout } from 'node:timers/promises'
import { answered, askers } from '../harness/askers.js'
import * as c from '../harness/calls.js'
import { LINE } from '../harness/dsh.js'
import { held } from '../harness/family.js'
import { count, Model, prefixOf, transcript } from '../harness/model.js'
import { bytesOf, SETUP, timed } from './measure.js'

const REPORT = 'x'.repeat(200)
const reports = (column) => (column === 'floor' ? [] : c.times(5, () => c.report(REPORT)))

function assertRead(model, sent) {
  const read = count(transcript(model.of('parent').at(-1)), REPORT)
  if (read !== sent) throw new Error(`the parent read ${read} reports of ${sent}`)
}

/** `time` runs from the parent's first request to its last, so that it leaves out the boot. */
export async function workflowReports(dsh, column, children) {
  const script = `await parallel(Array.from({ length: ${children} }, () => () => agent('@child'))); return 'done'`
  const model = new Model({
    parent: [c.call('workflow', { meta: { name: 'fan-out', description: 'Fan out' }, script }), 'done'],
    child: [...reports(column), 'done'],
  })
  await dsh.headless(model, '@parent', SETUP[column])
  assertRead(model, reports(column).length * children)
  const requests = model.of('parent')
  const bytes = requests.reduce((sum, request) => sum + bytesOf(request), 0)
  return { requests: requests.length, bytes, time: requests.at(-1).at - requests[0].at }
}

/** The requests that an idle web parent makes once its background children get to work, each reporting every `gapMs`. */
export async function backgroundReports(dsh, column, { children, each, gapMs = 0 }) {
  const begin = held()
  const sent = column === 'floor' ? 0 : each
  const model = new Model({
    parent: [c.times(children, () => c.background('@child')), 'started', () => setTimeout(200, 'ok')],
    async child({ step }) {
      await (step === 0 ? begin() : gapMs && setTimeout(gapMs))
      return step < sent ? c.report(REPORT) : 'done'
    },
  })
  const web = await dsh.web(model, SETUP[column])
  try {
    const sessionId = await web.open('@parent')
    await model.reached('parent', 2)
    await web.idle(sessionId)
    begin.open()
    const seen = (text) => count(transcript(model.of('parent').at(-1)), text)
    await model.until(() => seen('Its closing message') === children && seen(REPORT) >= sent * children)
    await web.idle(sessionId)
  } finally {
    await web.kill('SIGKILL')
  }
  assertRead(model, sent * children)
  return model.of('parent').length - 2
}

/** `shape` is that of `askers`. */
export async function manyQuestions(dsh, { window, ...shape }) {
  const model = new Model(askers(shape), { window })
  await dsh.headless(model, '@parent')
  const bytes = model.of('parent.side').reduce((sum, request) => sum + bytesOf(request), 0)
  return { bytes, answered: answered(model), refused: model.overflows.length }
}

/** The child asks while the parent is at work. The baseline's parent polls after each step of work. */
export async function oneQuestion(dsh, column) {
  let answeredAt
  const reply = (request, model) => {
    answeredAt = performance.now()
    return c.answer(c.questionsIn(request)[0]?.id ?? model.idOf('child'), 'net')
  }
  const model = new Model({
    parent: [
      c.background('@child'),
      (_, model) => model.reached('child').then(() => setTimeout(200, c.work())),
      ...(column === 'baseline' ? [c.check()] : []),
      reply,
      (_, model) => model.reached('child', 2).then(() => 'done'),
    ],
    child: [(_, model) => model.reached('parent', 2).then(() => c.ask('gross or net?')), 'done'],
  })
  await dsh.headless(model, '@parent', SETUP[column])
  const resumed = model.of('child')[1]
  if (!resumed.text.endsWith('net')) throw new Error(`${column}: the child read ${resumed.text}`)
  return { requests: model.of('parent').filter(({ at }) => at < answeredAt).length - 2, time: resumed.at - answeredAt }
}

export async function blockedQuestions(dsh, column) {
  const model = new Model({
    parent: [c.workflow(...c.times(16, () => '@child')), 'done'],
    'parent.side': c.answerAll('net'),
    child: [(_, model) => model.reached('child', 16).then(() => c.ask('gross or net?')), 'done'],
  })
  await dsh.headless(model, '@parent', SETUP[column])
  const sides = model.of('parent.side')
  const [previous] = model.of('parent')
  return {
    answered: model.of('child').filter(({ text }) => text.endsWith('\nnet')).length,
    sides: sides.length,
    onPrefix: sides.filter((side) => prefixOf(side, -1) === prefixOf(previous)).length,
  }
}

/** A side request's `bytes` in code mode, and how many are `shared` with the start of the parent's last request. */
export async function sharedInCodeMode(dsh, promptBytes) {
  const model = new Model({
    parent: [c.inProgram(c.workflow('@child')), 'done'],
    'parent.side': c.answerAll('net'),
    child: [c.program(`return ${c.inCode(c.ask('gross or net?'))}`), 'done'],
  })
  await dsh.headless(model, `@parent ${'x'.repeat(promptBytes)}`, LINE.code)
  const { text } = model.of('child')[1]
  if (!/\bnet\b/.test(text)) throw new Error(`the child read ${text}`)
  const [last, side] = ['parent', 'parent.side'].map((role) => Buffer.from(prefixOf(model.of(role)[0])))
  return { shared: side.findIndex((byte, index) => byte !== last[index]), bytes: side.length }
}

export async function firstRequestBytes(dsh, options) {
  const model = new Model({ parent: 'done' })
  await dsh.headless(model, '@parent', options)
  return bytesOf(model.of('parent')[0])
}

/** From starting `dsh` to its exit after one model request. */
export const boot = (dsh, column) => timed(() => firstRequestBytes(dsh, SETUP[column]))
