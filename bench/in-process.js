// Benchmarks too fine for a process boundary, on the real DSH runtime in this process.
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import * as c from '../harness/calls.js'
import { family, held, user } from '../harness/family.js'
import { Runtime } from '../harness/runtime.js'
import * as baseline from './baseline.js'
import { COLUMNS, each, medians, timed } from './measure.js'

/** Gives `work` what a test would: somewhere to register its clean-up. */
export async function scoped(work) {
  const cleanUps = []
  try {
    return await work({ after: (cleanUp) => cleanUps.push(cleanUp) })
  } finally {
    for (const cleanUp of cleanUps) await cleanUp()
  }
}

export async function startColumn(t, column, script, options) {
  const runtime = await Runtime.start(t, script, { plugin: column === 'plugin', ...options })
  if (column === 'baseline') await runtime.ctx.plugin(baseline)
  return runtime
}

/** Until every sender's report to a busy parent is acknowledged. The floor is a call that sends nothing. */
export const sendLatency = (senders, events) =>
  scoped(async (t) => {
    const scenes = await each(async (column) => {
      // The baseline's inbox is emptied each round. Our mailbox cannot be, so it needs the room for every round.
      const roomy = { window: 1e8, config: { maxUnreadBytes: 1e8 } }
      const start = (t, script) => startColumn(t, column === 'floor' ? 'baseline' : column, script, roomy)
      const scene = await family(start, t, { size: senders, steps: [held()] })
      while (scene.parent.session.seq < events) {
        scene.parent.inject(
          createUserMessage({ content: [{ type: 'text', text: 'filler' }], source: { kind: 'user' } }),
        )
        scene.parent.inbox.clear()
      }
      return scene
    })
    return medians(senders === 1 ? 301 : 61, async (column) => {
      const { ctx, parent, children, as } = scenes[column]
      const call = column === 'floor' ? c.check() : c.report('x'.repeat(200))
      parent.inbox.clear()
      await ctx.sessions.flush(parent.session)
      return timed(() => Promise.all(children.map((child) => as(child, call))))
    })
  })

export const unrelatedCall = () =>
  scoped(async (t) => {
    const callers = {}
    for (const column of COLUMNS) {
      const runtime = await startColumn(t, column, { parent: held() })
      await runtime.root('@parent')
      const agent = await runtime.agent('parent')
      callers[column] = () => runtime.call(agent, c.work())
    }
    return medians(3001, (column) => timed(callers[column]))
  })

/** The side requests that a question costs on its way to the user, through `levels` blocked parents. */
export const passedUp = (levels) =>
  scoped(async (t) => {
    const runtime = await startColumn(t, 'plugin', {
      parent: ({ tag, step }) => (step > 0 ? 'done' : c.workflow(tag > 1 ? `@parent:${tag - 1}` : '@child')),
      'parent.side': c.passAllUp(),
      child: [c.ask('delete them?'), 'done'],
    })
    void user(runtime)
      .dialog()
      .then(({ type }) => type('keep them'))
    await runtime.run(`@parent:${levels}`)
    const { text } = runtime.model.of('child')[1]
    if (text !== 'The user answered:\nkeep them') throw new Error(`the child read ${text}`)
    return runtime.model.of('parent.side').length
  })
