import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import * as c from '../../harness/calls.js'
import { editQueued, family, fromPlugin, inTime, mockClock, removeQueued, user } from '../../harness/family.js'
import { gate } from '../../harness/model.js'
import { checkSeeded, maxTokens, movesOf, tails } from '../../harness/random.js'
import { onOldestAndNewest, written } from '../../harness/runtime.js'

const CHILDREN = 3
/** Further children, which never ask and may finish. */
const BYSTANDERS = 2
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
  stop: 2,
  prompt: 1,
  queue: 1,
  edit: 1,
  remove: 1,
  outsider: 1,
  dshReport: 1,
  finish: 1,
}
const drawn = fc.record({
  moves: movesOf(WEIGHTS, CHILDREN, { tail: tails }),
  label: tails.map((tail) => `child ${tail}`),
  maxTokens,
})
const marksIn = (text) => text.match(/Q\d+(?=\?)/g) ?? []

onOldestAndNewest((start, line) => {
  test('in any order of asks, replies, dialogs, faults, Stops and prompts, the user is heard and never overruled', {
    timeout: 120_000,
  }, async (t) => {
    const tick = mockClock(t)
    const seen = { user: 0, parent: 0, declined: 0, sides: 0 }
    const property = fc.asyncProperty(drawn, async ({ moves, ...more }) => {
      // The parent's model, in a step or a side request, replies only when a move says so.
      let turn = gate()
      const reply = (step) => {
        turn.resolve(step)
        turn = gate()
      }
      const step = (request) => turn.promise.then((reply) => (typeof reply === 'function' ? reply(request) : reply))
      const options = {
        size: CHILDREN + BYSTANDERS,
        steps: [step],
        script: { 'parent.side': step },
        config: { maxQuestions: 99 },
      }
      const scene = await family(start, t, { ...options, ...more })
      const { runtime, ctx, model, parent, children, as } = scene
      const { dialogs } = user(scene)
      const settled = async () => {
        for (const _ of [1, 2, 3]) await ctx.sessions.flush(parent.session).then(() => runtime.until(() => true))
      }
      const outcomes = new Map()
      const asked = []
      const bystanders = children.slice(CHILDREN)
      /** What the user said of each question. */
      const decided = new Map()
      /** From a Stop until something other than a child starts a turn: the counts that must not move. */
      let stopped
      const counts = () => [model.requests.length, outcomes.size, dialogs.length]

      const orElse = (calls) => (calls.length > 0 ? calls : 'ok')
      const inDialog = (act, said) => () => {
        const dialog = dialogs.find(({ open }) => open)
        for (const mark of dialog ? marksIn(dialog.question) : []) decided.set(mark, said ?? `user ${dialogs.length}`)
        dialog?.[act](`user ${dialogs.length}`)
      }
      const actions = {
        ask(who, index, tail) {
          asked.push(`Q${index}`)
          void as(children[who], c.ask(`Q${index}?`, { fallback: `guess ${tail}` })).then((value) =>
            outcomes.set(`Q${index}`, value),
          )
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
            dialog.stopped ||= !dialog.open && marksIn(dialog.question).every((mark) => !decided.has(mark))
          stopped = counts()
        },
        dshReport: (who) => as(children[who], c.dshReport(line, children[who], 'news')),
        finish: () => bystanders.length > 0 && inTime(scene.finish(bystanders.pop()), 'a child to end'),
        edit: () => editQueued(parent, 'edited'),
        remove: () => removeQueued(parent),
        outsider() {
          stopped = undefined
          parent.steer(fromPlugin('news'))
        },
        queue() {
          stopped = undefined
          runtime.prompt(parent, 'queued')
        },
        prompt() {
          stopped = undefined
          runtime.prompt(parent, 'carry on', 'steer')
        },
      }
      for (const [index, { kind, who, tail }] of moves.entries()) {
        await actions[kind](who, index, tail)
        await settled()
        assert.ok(dialogs.filter(({ open }) => open).length <= 1)
        if (stopped) assert.deepEqual([counts(), dialogs.some(({ open }) => open)], [stopped, false])
      }

      // A prompt is not the only thing that ends a Stop.
      actions[moves.length % 2 ? 'prompt' : 'outsider']()
      runtime.released.resolve()
      turn.resolve('ok')
      for (let round = 0; outcomes.size < asked.length; round++) {
        assert.ok(round < asked.length + 30, 'a child waits for ever')
        actions.choose()
        await settled()
        tick(100_000)
      }
      await inTime(parent.whenIdle(), 'the parent to end its turn')
      assert.deepEqual(model.refusals, [])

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
        assert.ok(
          dialogs.filter(({ question, stopped }) => !stopped && marksIn(question).includes(mark)).length <= 1,
          mark,
        )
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
