import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import * as fc from 'fast-check'
import * as c from '../harness/calls.js'
import { family, mockClock } from '../harness/family.js'
import { gate } from '../harness/model.js'
import { checkSeeded, movesOf } from '../harness/random.js'
import { onOldestAndNewest, read, written } from '../harness/runtime.js'

const CHILDREN = 3
const WEIGHTS = {
  followup: 4,
  steer: 1,
  ask: 2,
  finish: 1,
  tell: 1,
  reply: 3,
  work: 1,
  block: 2,
  wait: 2,
  fail: 1,
  stop: 1,
  clear: 1,
  prompt: 1,
  reload: 1,
  exit: 1,
}
const ends = fc.constantFrom('none', 'crash', 'exit')

onOldestAndNewest((start) => {
  test('in any order of reports, side answers, notes, failures, Stops, reloads and restarts, nothing is lost, doubled or reordered', async (t) => {
    const tick = mockClock(t)
    const property = fc.asyncProperty(movesOf(WEIGHTS, CHILDREN), fc.boolean(), ends, async (moves, headless, end) => {
      // The parent's model replies only when a move says so, until the moves run out.
      let turn = gate()
      const reply = (value) => {
        turn.resolve(value)
        turn = gate()
      }
      const config = { maxQuestions: 99, maxIdleRoundTrips: 99, questionTimeoutSeconds: 60 }
      const script = { 'parent.side': c.answerAll(({ question }) => question.replace('m', 'for ')) }
      const scene = await family(start, t, { size: CHILDREN, steps: [() => turn.promise], script, headless, config })
      const { children, as } = scene
      let { runtime, parent } = scene
      const sent = children.map(() => [])
      const finished = new Set()
      const questions = []

      const report = (mode) => async (who, text) => {
        assert.equal((await as(children[who], c.report(text, mode))).delivered, true)
        sent[who].push(text)
      }
      const childMoves = {
        followup: report(),
        steer: report('steer'),
        ask: (who, text) =>
          void questions.push(as(children[who], c.ask(`${text}?`)).then((value) => ({ text, ...value }))),
        tell: async (who, text) => {
          const { text: said } = await runtime.command(parent, `/subagents tell ${children[who].id} ${text}`)
          if (said.startsWith('Sent')) sent[who].push(text)
        },
        finish: (who) => sent[who].push(`m${who}.end`) && scene.finish(children[who], `m${who}.end`),
      }
      const parentMoves = {
        reply: () => reply('ok'),
        work: () => reply(c.work()),
        block: () => reply(c.call('hold')),
        wait: () => tick(20_000),
        fail: () => reply({ error: 'outage' }),
        stop: () => void runtime.stop(parent),
        clear: () => void (parent.status === 'running' && runtime.stop(parent, false)),
        prompt: () => runtime.prompt(parent, 'user', 'steer'),
        reload: () => Promise.all(queues).then(() => runtime.reload()),
      }
      const queues = children.map(() => Promise.resolve())
      for (const [index, { kind, who, settle }] of moves.entries()) {
        if (kind === 'exit' && end !== 'none') break
        if (kind in parentMoves) await parentMoves[kind]()
        else if (kind in childMoves && !finished.has(who))
          queues[who] = queues[who].then(() => childMoves[kind](who, `m${who}.${index}`))
        if (kind === 'finish') finished.add(who)
        await (settle ? Promise.all(queues) : setImmediate())
      }
      await Promise.all(queues)

      if (end === 'none') {
        runtime.released.resolve()
        turn.resolve('ok')
        await parent.whenIdle()
        for (const [who, child] of children.entries()) if (!finished.has(who)) await childMoves.finish(who, child)
      } else {
        // A prompt that came during an earlier Stop starts a turn after this one.
        while (parent.status === 'running') await setImmediate(void runtime.stop(parent))
        await runtime.ctx.sessions.flush(parent.session)
        const { model, options } = runtime
        runtime = await (end === 'crash' ? runtime.afterCrash(t) : runtime.close().then(() => start(t, model, options)))
        // The old process is gone, and so are its calls.
        tick(2000)
        parent = await runtime.resume(parent.id)
        turn.resolve('ok')
      }
      runtime.prompt(parent, 'user')
      await runtime.quiet()

      const log = read(parent).join('\n')
      // DSH's own notice of a child's end does not outlive an exit.
      const kept = (texts) => texts.filter((text) => end === 'none' || !text.endsWith('end'))
      for (const who of children.keys()) {
        const marks = log.replace(/Answer:\n> m.*/g, '').match(new RegExp(`m${who}\\.\\w+(?![\\w?])`, 'g')) ?? []
        assert.deepEqual(kept(marks), kept(sent[who]))
      }
      const record = written(parent).join('\n')
      for (const { id } of new Map(
        c.questionsIn({ text: record }).map((question) => [question.id, question]),
      ).values()) {
        assert.equal(record.match(new RegExp(`Question ${id} from .* (was answered|ended unanswered)`, 'g'))?.length, 1)
      }
      for (const { text, answer, by } of await Promise.all(questions)) {
        if (by !== 'parent') continue
        assert.equal(answer, `${text.replace('m', 'for ')}?`)
        assert.equal(log.split(answer).length - 1, 1)
      }
      assert.deepEqual(parent.inbox.nextTurn, [])
      await runtime.close()
    })
    await checkSeeded(property, 25)
  })
})
