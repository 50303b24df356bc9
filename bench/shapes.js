// Work of other shapes than the targets, at a usual size and at ten times it, on the DSH runtime in process.
import { setTimeout } from 'node:timers/promises'
import * as c from '../harness/calls.js'
import { family, held } from '../harness/family.js'
import { Runtime } from '../harness/runtime.js'
import { scoped } from './in-process.js'
import { bytesOf, kB, ms, timed } from './measure.js'

const answerEach = c.answerAll(({ question }) => `About ${question.slice(0, 20)}: go ahead.`)
const fanOut = (count, role) =>
  c.call('workflow', {
    meta: { name: 'fan-out', description: 'Fan out' },
    script: `await parallel(Array.from({ length: ${count} }, (_, n) => () => agent('@${role}:' + n)))`,
  })

/** What the parents' models were sent, and the time that `work` took. */
async function cost({ model }, work) {
  const from = model.requests.length
  const time = await timed(work)
  const failed = model.requests.flatMap(({ results }) => results).find((text) => /^(Error|No answer)/.test(text))
  if (failed || model.overflows.length > 0) throw new Error(failed ?? 'a request overflowed')
  const requests = model.requests.slice(from).filter(({ role }) => role !== 'child')
  return { requests: requests.length, bytes: requests.reduce((sum, request) => sum + bytesOf(request), 0), time }
}

const run = (script, options) =>
  scoped(async (t) => {
    const runtime = await Runtime.start(t, script, options)
    return cost(runtime, () => runtime.run())
  })

/** Each takes a scale of 1 or 10. */
const SHAPES = {
  'Bursts of 10 reports, 400 ms apart, to an idle parent: 4 bursts': (scale) =>
    run({
      parent: [c.background('@child'), 'ok'],
      child: ({ step }) => setTimeout(400, step < 4 * scale ? c.times(10, (n) => c.report(`${step}.${n}`)) : 'done'),
    }),

  'Wide and deep: 2 workflows of 8 children, each reporting twice and asking two levels up': (scale) =>
    run({
      parent: [fanOut(2 * scale, 'middle'), 'done'],
      middle: [fanOut(8, 'child'), 'done'],
      'parent.side': answerEach,
      'middle.side': c.passUpTogether('May they?'),
      child: [c.report('begun'), c.ask('may I?'), c.report('nearly there'), 'done'],
    }),

  'Chinese: 10 children, each with 3 reports of 200 characters and 2 questions': (scale) =>
    run({
      parent: [fanOut(10 * scale, 'child'), 'done'],
      'parent.side': answerEach,
      child: ({ tag, step }) =>
        step > 4 ? 'done' : (step % 2 ? c.ask : c.report)(`${tag}.${step} `.padEnd(200, '账目已经核对完毕。')),
    }),

  'Code mode: 4 children, each with 2 reports and 2 questions': (scale) =>
    run(
      {
        parent: [c.inProgram(fanOut(4 * scale, 'child')), 'done'],
        'parent.side': answerEach,
        child: ({ tag, step }) => (step > 3 ? 'done' : c.inProgram((step % 2 ? c.ask : c.report)(`${tag}.${step}`))),
      },
      { code: true },
    ),

  'Background children that ask an idle parent 3 questions each: 8 children': (scale) =>
    run({
      parent: [
        c.times(8 * scale, (n) => c.background(`@child:${n}`)),
        (request) => (c.questionsIn(request).length > 0 ? answerEach(request) : 'ok'),
      ],
      child: ({ tag, step }) => (step < 3 ? c.ask(`${tag}.${step}?`) : 'done'),
    }),

  'Resuming a long session, to its next request: 150 reports read, 15 unread': (scale) =>
    scoped(async (t) => {
      const scene = await family((...args) => Runtime.start(...args), t, { steps: [c.call('hold'), held(), 'ok'] })
      const { runtime, model, parent, child, as } = scene
      const report = async (count) => {
        for (let n = 0; n < count; n++) await as(child, c.report(`${n} `.padEnd(200, 'x'), 'steer'))
      }
      await report(150 * scale)
      runtime.released.resolve()
      await model.reached('parent', 3)
      await report(15 * scale)
      const after = await runtime.afterCrash(t)
      return cost(after, async () => {
        after.prompt(await after.resume(parent.id), 'carry on')
        await model.reached('parent', 4)
      })
    }),
}

export const SHAPES_HEADER = ['Shape, at the usual size', 'Usual', 'Ten times', 'Requests, bytes, time']

export async function* shapes() {
  const show = ({ requests, bytes, time }) => `${requests} requests, ${kB(bytes)}, ${ms(time)}`
  for (const [name, measure] of Object.entries(SHAPES)) {
    // The first run also loads and compiles code.
    await measure(1)
    const [usual, large] = [await measure(1), await measure(10)]
    console.error(`measured: ${name}`)
    yield [
      name,
      show(usual),
      show(large),
      Object.keys(usual)
        .map((key) => `${(large[key] / usual[key]).toFixed(1)}x`)
        .join(', '),
    ]
  }
}
