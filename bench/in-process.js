// Benchmarks too fine for a process boundary, on the real DSH runtime in this process.
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import * as c from '../harness/calls.js'
import { family, held } from '../harness/family.js'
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

export async function startColumn(t, column, script) {
  const runtime = await Runtime.start(t, script, { plugin: column === 'plugin' })
  if (column === 'baseline') await runtime.ctx.plugin(baseline)
  return runtime
}

/** Until every sender's report to a busy parent is acknowledged. The floor is a call that sends nothing. */
export const sendLatency = (senders, events) =>
  scoped(async (t) => {
    const scenes = await each(async (column) => {
      const start = (t, script) => startColumn(t, column === 'floor' ? 'baseline' : column, script)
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
