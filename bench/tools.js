// The time from a model's reply to the next request that it causes, for every tool, input size and way of running DSH.
import { setTimeout } from 'node:timers/promises'
import * as c from '../harness/calls.js'
import { LINE } from '../harness/dsh.js'
import { held } from '../harness/family.js'
import { Model } from '../harness/model.js'
import { inWeb, median, ms } from './measure.js'

export const REPEATS = 7
export const config = {
  maxQuestions: 100,
  maxIdleRoundTrips: 100,
  maxUnreadBytes: 1e7,
  agents: [{ name: 'quick', description: 'Replies at once.', instructions: '@quick' }],
}
export const MODES = { headless: {}, web: {}, code: LINE.code }

/** For each tool: a script around `measured`, the role that calls it, and the role whose next request ends the time. */
function cases(text, wrap, measured) {
  const repeat = (call) => c.times(REPEATS, () => measured(call))
  const toChild = async (_, model) => c.send((await model.reached('child')).sessionId, text)
  const start = wrap(c.background('@child'))
  const stay = (_, model) => model.reached('child', REPEATS + 1).then(() => 'done')
  const answer = (request) => c.answerAll(text)(request)[0]
  const wait = wrap(c.check({ wait_seconds: 60 }))
  // Each question finds the parent in its wait, so that the parent's next request is the one that it caused.
  const onceWaiting = (round, step) => async (request, model) => {
    await model.reached('parent', 2 + 2 * round)
    await setTimeout(150)
    return typeof step === 'function' ? step(request, model) : step
  }
  const asking = (ask, reply) => ({
    parent: [
      start,
      wait,
      ...c
        .times(REPEATS, () => [reply, wait])
        .flat()
        .slice(0, -1),
      stay,
      'done',
    ],
    child: [...c.times(REPEATS, (n) => onceWaiting(n, ask)), held()],
  })
  return {
    'todo_write (for comparison)': [{ parent: [...repeat(c.work(text)), 'done'] }, 'parent'],
    subagent_parent_message: [{ parent: [start, stay, 'done'], child: [...repeat(c.report(text)), held()] }, 'child'],
    subagent_send_message: [{ parent: [start, ...repeat(toChild), 'done'], child: held() }, 'parent'],
    subagent_ask_parent: [asking(measured(c.ask(text)), (request) => wrap(answer(request))), 'parent'],
    subagent_answer: [asking(wrap(c.ask('which?')), measured(answer)), 'child'],
    subagent_check: [
      {
        parent: [
          wrap(c.foreground('@quick')),
          ...repeat((_, model) => c.check({ agent_id: model.idOf('quick') })),
          'done',
        ],
        quick: text,
      },
      'parent',
    ],
    subagent_cancel: [
      {
        parent: [
          ...c
            .times(REPEATS, (n) => [
              start,
              measured(async (_, model) => c.cancel((await model.reached('child', 2 * n + 2)).sessionId)),
            ])
            .flat(),
          'done',
        ],
        child: [{ text, calls: [wrap(c.work())] }, held()],
      },
      'parent',
    ],
    subagent_task: [{ parent: [...repeat(c.task('quick', text)), 'done'], quick: text }, 'parent'],
  }
}

export const wrapIn = (mode) => (call) => (mode === 'code' ? c.program(`return ${c.inCode(call)}`) : call)

/** Prompts the parent. Headless ends by itself, and the web server is ended once `isOver`. */
export function play(dsh, mode, model, isOver, options) {
  const { env, patch = [] } = MODES[mode]
  if (mode !== 'web')
    return dsh.headless(model, '@parent', { ...options, env, patch: patch.concat(options.patch ?? []) })
  return inWeb(dsh, model, options, (web) => web.open('@parent').then(() => model.until(isOver)))
}

/** The median `time` from each of the REPEATS `measured` replies in `script(wrap, measured)` to a request of `next`. */
export async function timeSteps(dsh, mode, script, next, options = { config }) {
  const [sentAt, wrap] = [[], wrapIn(mode)]
  const measured = (call) => async (request, model) => {
    const reply = wrap(typeof call === 'function' ? await call(request, model) : call)
    sentAt.push(performance.now())
    return reply
  }
  const model = new Model(script(wrap, measured), { window: 1e7 })
  await play(dsh, mode, model, () => sentAt.length === REPEATS && model.of(next).at(-1).at > sentAt.at(-1), options)
  const failed = model.requests.flatMap(({ results }) => results).find((text) => text.startsWith('Error'))
  if (failed) throw new Error(`A call in ${mode} failed: ${failed}`)
  return { model, time: median(sentAt.map((start) => model.of(next).find(({ at }) => at > start).at - start)) }
}

async function timeTool(dsh, mode, tool, bytes) {
  const script = (wrap, measured) => cases('a line\n'.repeat(bytes / 7), wrap, measured)[tool][0]
  const [, next] = cases('', String, String)[tool]
  return (await timeSteps(dsh, mode, script, next)).time
}

export const TOOLS_HEADER = ['Tool (21 B / 49 kB of text)', ...Object.keys(MODES)]

export async function* tools(dsh) {
  for (const tool of Object.keys(cases('', String, String))) {
    const cells = []
    for (const mode of Object.keys(MODES)) {
      cells.push(`${ms(await timeTool(dsh, mode, tool, 21))} / ${ms(await timeTool(dsh, mode, tool, 49_000))}`)
    }
    console.error(`measured: ${tool}`)
    yield [tool, ...cells]
  }
}
