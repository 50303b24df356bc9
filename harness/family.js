// A parent with live children, for tests that call the tools directly and choose when each agent moves.
import { setImmediate } from 'node:timers/promises'
import * as c from './calls.js'
import { gate } from './model.js'

const never = () => gate().promise

/**
 * The parent starts `size` background children and then takes `steps`. Each child stays in its first model request
 * until `finish(child)`.
 */
export async function family(start, t, { steps = ['ok'], size = 1, script, ...options } = {}) {
  const gates = c.times(size, gate)
  const runtime = await start(
    t,
    {
      parent: [() => c.times(size, (n) => c.background(`@child:${n}`)), ...steps],
      child: ({ tag }) => gates[tag].promise,
      stuck: never,
      ...script,
    },
    options,
  )
  const { ctx, model } = runtime
  const parent = await runtime.root('@parent')
  await Promise.all([model.reached('child', size), model.reached('parent', 2)])
  const children = model
    .of('child')
    .toSorted((a, b) => a.tag - b.tag)
    .map(({ sessionId }) => ctx.agents.get(sessionId))
  const finish = (child, reply = 'RESULT') => {
    gates[children.indexOf(child)].resolve(reply)
    return runtime.until(() => ctx.agents.get(child.id) !== child)
  }
  const idle = () => runtime.until(() => parent.status === 'idle')
  return { runtime, ctx, model, parent, children, child: children[0], finish, idle, as: runtime.call.bind(runtime) }
}

/** A step that is held until `open()`, and then gives `reply`. */
export function held(reply) {
  const { promise, resolve } = gate()
  return Object.assign(() => promise.then(() => reply), { open: resolve })
}

/** Lets a test move the clock. Only the plugin's timers matter: DSH saves on a flush, not only on its timer. */
export function mockClock(t) {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() })
  return (ms) => t.mock.timers.tick(ms)
}

/** Asks as `child`, and returns once the question is open: its id, and the promise of the child's result. */
export async function pose({ ctx, as }, child, question = 'gross or net?', more) {
  const posed = gate()
  const off = ctx.on('agent/inbox/inserted', ({ message }) => {
    for (const { id, childId } of c.questionsIn(message.content.at(-1))) if (childId === child.id) posed.resolve(id)
  })
  const result = as(child, c.ask(question, more))
  const id = await posed.promise
  off()
  await setImmediate()
  return { id, result }
}

/** A user who answers DSH's dialog when `choose` is called. */
export function user({ ctx }) {
  const [asked, chosen] = [gate(), gate()]
  ctx.userQuestions.registerProvider({ ask: (request) => asked.resolve(request) ?? chosen.promise })
  return { asked: asked.promise, choose: (label) => chosen.resolve({ answers: [{ id: 'choice', selected: [label] }] }) }
}
