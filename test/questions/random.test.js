import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import * as fc from 'fast-check'
import * as c from '../../harness/calls.js'
import { family, mockClock, user } from '../../harness/family.js'
import { gate } from '../../harness/model.js'
import { checkSeeded, movesOf } from '../../harness/random.js'
import { onOldestAndNewest, written } from '../../harness/runtime.js'

const CHILDREN = 3
const WEIGHTS = {
  ask: 6,
  answer: 2,
  pass: 5,
  passAll: 2,
  prose: 1,
  fault: 2,
  block: 4,
  wait: 4,
  choose: 4,
  skip: 1,
  close: 1,
  stop: 1,
  prompt: 2,
  outsider: 2,
}
const marksIn = (text) => text.match(/Q\d+(?=\?)/g) ?? []

onOldestAndNewest((start) => {
  test('in any order of asks, replies, dialogs, faults, Stops and prompts, the user is heard and never overruled', async (t) => {
    const tick = mockClock(t)
    const seen = { user: 0, parent: 0, declined: 0, sides: 0 }
    const property = fc.asyncProperty(movesOf(WEIGHTS, CHILDREN), async (moves) => {
      // The parent's model, in a step or a side request, replies only when a move says so.
      let turn = gate()
      const reply = (step) => {
        turn.resolve(step)
        turn = gate()
      }
      const step = (request) => turn.promise.then((reply) => (typeof reply === 'function' ? reply(request) : reply))
      const options = { size: CHILDREN, steps: [step], script: { 'parent.side': step }, config: { maxQuestions: 99 } }
      const scene = await family(start, t, options)
      const { runtime, ctx, model, parent, children, as } = scene
      const { dialogs } = user(scene)
      const settled = async () => {
        for (const _ of [1, 2, 3]) await ctx.sessions.flush(parent.session).then(() => runtime.until(() => true))
      }
      const outcomes = new Map()
      const asked = []
      /** What the user said of each question. */
      const decided = new Map()
      /** From a Stop until the next prompt: the counts that must not move. */
      let stopped
      const counts = () => [model.requests.length, outcomes.size, dialogs.length]

      const orElse = (calls) => (calls.length > 0 ? calls : 'ok')
      const inDialog = (act, said) => () => {
        const dialog = dialogs.find(({ open }) => open)
        for (const mark of dialog ? marksIn(dialog.detail) : []) decided.set(mark, said ?? `user ${dialogs.length}`)
        dialog?.[act](`user ${dialogs.length}`)
      }
      const actions = {
        ask(who, index) {
          asked.push(`Q${index}`)
          void as(children[who], c.ask(`Q${index}?`)).then((value) => outcomes.set(`Q${index}`, value))
        },
        answer: () => reply((request) => orElse(c.answerAll(({ question }) => `model ${question}`)(request))),
        pass: () => reply((request) => orElse(c.passAllUp('Well?')(request))),
        passAll: () => reply(c.passUpTogether('Well?')),
        prose: () => reply('I think so.'),
        fault: () => reply({ error: 'slow down', code: 'RATE_LIMIT' }),
        block: () => reply(c.call('hold')),
        wait: () => tick(16_000),
        choose: inDialog('type'),
        skip: inDialog('skip', 'declined'),
        close: inDialog('close', 'declined'),
        async stop() {
          if (parent.status !== 'running') return
          await runtime.stop(parent)
          for (const dialog of dialogs)
            dialog.stopped ||= !dialog.open && marksIn(dialog.detail).every((mark) => !decided.has(mark))
          stopped = { counts: counts(), held: asked.filter((mark) => !outcomes.has(mark)) }
        },
        // As when a job or another child ends. The parent's requests are then not ours, but nothing else may move.
        outsider() {
          parent.steer(
            createUserMessage({ content: [{ type: 'text', text: 'news' }], source: { kind: 'plugin', plugin: 'x' } }),
          )
          if (stopped) stopped.woken = true
        },
        prompt() {
          stopped = undefined
          runtime.prompt(parent, 'carry on', 'steer')
        },
      }
      for (const [index, { kind, who }] of moves.entries()) {
        await actions[kind](who, index)
        await settled()
        assert.ok(dialogs.filter(({ open }) => open).length <= 1)
        if (stopped?.woken) for (const mark of stopped.held) assert.ok(!outcomes.has(mark), mark)
        else if (stopped) assert.deepEqual([counts(), dialogs.some(({ open }) => open)], [stopped.counts, false])
      }

      actions.prompt()
      runtime.released.resolve()
      turn.resolve('ok')
      while (outcomes.size < asked.length) {
        actions.choose()
        await settled()
        tick(100_000)
      }

      const record = written(parent).join('\n')
      for (const [mark, { by, answer, reason }] of outcomes) {
        const said = by === 'user' ? answer : reason === 'the user declined' ? 'declined' : undefined
        assert.equal(said, decided.get(mark), mark)
        if (by === 'parent') assert.equal(answer, `model ${mark}?`)
        assert.equal(
          record.match(new RegExp(`(was answered|ended unanswered).*\nIt asked:\n> ${mark}\\?`, 'g')).length,
          1,
        )
        // A dialog that Stop closed has not asked anybody.
        assert.ok(dialogs.filter(({ detail, stopped }) => !stopped && marksIn(detail).includes(mark)).length <= 1, mark)
        if (by || said) seen[by ?? said]++
      }
      seen.sides += model.of('parent.side').length
      await runtime.close()
    })
    await checkSeeded(property, 20)
    assert.ok(
      Object.values(seen).every((count) => count > 0),
      JSON.stringify(seen),
    )
  })
})
