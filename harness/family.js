// A parent with live children, for tests that call the tools directly and choose when each agent moves.
import assert from 'node:assert/strict'
import { EventEmitter, once } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { createUserMessage, HarnessError } from '@deepseek-ai/dsh-llm'
import * as c from './calls.js'
import { gate } from './model.js'

const never = () => gate().promise

/** Taken before any test mocks the clock. */
const real = { setTimeout, clearTimeout }

/**
 * The parent starts `size` background children and then takes `steps`. Each child stays in its first model request
 * until `finish(child)`.
 */
export async function family(start, t, { steps = ['ok'], size = 1, label, script, ...options } = {}) {
  const gates = c.times(size, gate)
  const runtime = await start(
    t,
    {
      parent: [() => c.times(size, (n) => c.background(`@child:${n}`, label)), ...steps],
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
  // The mock cannot clear a timer that was set before it, which would then keep the process alive until it is due.
  const mocked = clearTimeout
  globalThis.clearTimeout = (timer) => {
    real.clearTimeout(timer)
    mocked(timer)
  }
  return (ms) => t.mock.timers.tick(ms)
}

/** Asks as `child`, and returns once the question is open: its id, and the promise of the child's result. */
export async function pose({ ctx, as }, child, question = 'gross or net?', more) {
  const posed = gate()
  const off = ctx.on('session/event', (_session, { type, data }) => {
    for (const { content } of type === 'agent/inbox/spliced' ? data.inserted : []) {
      for (const { id, childId } of c.questionsIn(content.at(-1))) if (childId === child.id) posed.resolve(id)
    }
  })
  const result = as(child, c.ask(question, more))
  const id = await Promise.race([
    posed.promise,
    result.then((value) => assert.fail(`not put: ${JSON.stringify(value)}`)),
  ])
  off()
  await setImmediate()
  return { id, result }
}

/** A user at DSH's dialog. `dialogs` are all that have opened, and `dialog(n)` waits for the nth. */
export function user({ ctx }) {
  const dialogs = []
  const opened = new EventEmitter()
  const ask = ({ questions: [item], signal }) =>
    new Promise((resolve, reject) => {
      const dialog = { ...item, open: true }
      const ending = (settle) => (value) => {
        dialog.open = false
        settle(value)
      }
      const reply = ending((more) => resolve({ answers: [{ id: item.id, selected: [], ...more }] }))
      const fail = ending((code) => reject(new HarnessError(code, code)))
      signal?.addEventListener('abort', () => fail('ASK_ABORTED'))
      Object.assign(dialog, {
        choose: (label) => reply({ selected: [label] }),
        type: (custom) => reply({ custom }),
        skip: () => reply(),
        close: () => fail('ASK_CANCELLED'),
      })
      dialogs.push(dialog)
      opened.emit('dialog')
    })
  ctx.userQuestions.registerProvider({ ask })
  async function dialog(count = 1) {
    while (dialogs.length < count) await once(opened, 'dialog')
    return dialogs[count - 1]
  }
  return { dialogs, dialog }
}

/**
 * Resolves once the `count`th call of a tool from now on is running and has done all it can without waiting, so that
 * what a test does next finds it there.
 */
export function entered({ ctx }, name, count = 1) {
  const { promise, resolve } = gate()
  ctx.on('tools/execute', (exec, next) => {
    const result = next()
    if (exec.name === name && --count === 0) resolve(setImmediate())
    return result
  })
  return promise
}

/** Lets what is under way run on, saves included, so that a test can say that something has not happened. */
export async function settled({ ctx }) {
  for (const _ of c.times(4, Number)) {
    await Promise.all(ctx.agents.list().map(({ session }) => ctx.sessions.flush(session)))
    await setImmediate()
  }
}

/** Fails, and says what for, where a test would otherwise wait for ever. */
export function inTime(promise, what) {
  const late = gate()
  const timer = real.setTimeout(() => late.reject(new Error(`still waiting for ${what}`)), 5000)
  return Promise.race([promise, late.promise]).finally(() => real.clearTimeout(timer))
}

export const fromUser = (text, ...blocks) =>
  createUserMessage({ content: [...blocks, { type: 'text', text }], source: { kind: 'user' } })

/** Another plugin's message, such as a schedule's. It starts a turn that no prompt started. */
export const fromPlugin = (text) =>
  createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'plugin', plugin: 'schedule' } })

/** The user's first queued prompt, if there is one. */
const queued = ({ inbox }) => inbox.nextTurn.find(({ source }) => source.kind === 'user')

/** As the buttons on a row of the queue do. Each returns the prompt that was there. */
export function editQueued(agent, text) {
  const prompt = queued(agent)
  if (prompt) agent.inbox.replace(prompt.id, { ...prompt, content: [{ type: 'text', text }] })
  return prompt
}

export function removeQueued(agent) {
  const prompt = queued(agent)
  if (prompt) agent.inbox.remove(prompt.id)
  return prompt
}

/** Keeps each call of a tool from returning until `release()`, even if it is aborted. `begun` is the first one's start. */
export function stall({ ctx }, tool) {
  const [begun, released] = [gate(), gate()]
  ctx.on('tools/execute', async ({ name }, next) => {
    if (name === tool) await (begun.resolve() ?? released.promise)
    return next()
  })
  return { begun: begun.promise, release: released.resolve }
}
