// Benchmarks on the real `dsh` command. Each returns one column's figures.
import { setTimeout } from 'node:timers/promises'
import * as c from '../harness/calls.js'
import { held } from '../harness/family.js'
import { count, Model, prefixOf, transcript } from '../harness/model.js'
import { bytesOf, SETUP, timed } from './measure.js'

const REPORT = 'x'.repeat(200)
const reports = (column) => (column === 'floor' ? [] : c.times(5, () => c.report(REPORT)))

function assertAllRead(model, column, children) {
  const read = count(transcript(model.of('parent').at(-1)), REPORT)
  if (read !== reports(column).length * children) throw new Error(`${column}: the parent read ${read} reports`)
}

/** `time` runs from the parent's first request to its last, so that it leaves out the boot. */
export async function workflowReports(dsh, column, children) {
  const script = `await parallel(Array.from({ length: ${children} }, () => () => agent('@child'))); return 'done'`
  const model = new Model({
    parent: [c.call('workflow', { meta: { name: 'fan-out', description: 'Fan out' }, script }), 'done'],
    child: [...reports(column), 'done'],
  })
  await dsh.headless(model, '@parent', SETUP[column])
  assertAllRead(model, column, children)
  const requests = model.of('parent')
  const bytes = requests.reduce((sum, request) => sum + bytesOf(request), 0)
  return { requests: requests.length, bytes, time: requests.at(-1).at - requests[0].at }
}

/** The requests that an idle web parent makes once its 32 background children get to work. */
export async function backgroundReports(dsh, column) {
  const [first, ...rest] = [...reports(column), 'done']
  const begin = held(first)
  const model = new Model({
    parent: [c.times(32, () => c.background('@child')), 'started', () => setTimeout(200, 'ok')],
    child: [begin, ...rest],
  })
  const web = await dsh.web(model, SETUP[column])
  try {
    const sessionId = await web.open('@parent')
    await model.reached('parent', 2)
    await web.idle(sessionId)
    begin.open()
    await model.until(() => count(transcript(model.of('parent').at(-1)), 'Its closing message') === 32)
    await web.idle(sessionId)
  } finally {
    await web.kill('SIGKILL')
  }
  assertAllRead(model, column, 32)
  return model.of('parent').length - 2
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
    cached: sides.filter((side) => prefixOf(side, -1) === prefixOf(previous)).length,
  }
}

export async function firstRequestBytes(dsh, options) {
  const model = new Model({ parent: 'done' })
  await dsh.headless(model, '@parent', options)
  return bytesOf(model.of('parent')[0])
}

/** From starting `dsh` to its exit after one model request. */
export const boot = (dsh, column) => timed(() => firstRequestBytes(dsh, SETUP[column]))
