import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import * as fc from 'fast-check'
import * as c from '../harness/calls.js'
import { editQueued, family, fromPlugin, inTime, mockClock, removeQueued } from '../harness/family.js'
import { gate } from '../harness/model.js'
import { checkSeeded, maxTokens, movesOf, tails } from '../harness/random.js'
import { onOldestAndNewest, read, written } from '../harness/runtime.js'

const CHILDREN = 3
const WEIGHTS = {
  followup: 4,
  steer: 1,
  dshReport: 2,
  ask: 2,
  finish: 1,
  tell: 1,
  reply: 3,
  work: 1,
  block: 2,
  wait: 2,
  fail: 1,
  stop: 2,
  clear: 1,
  prompt: 1,
  queue: 2,
  edit: 1,
  remove: 1,
  outsider: 1,
  reload: 1,
  exit: 1,
}
const STARTS_A_TURN = ['prompt', 'queue', 'outsider']
const drawn = fc.record({
  moves: movesOf(WEIGHTS, CHILDREN, { tail: tails }),
  headless: fc.boolean(),
  end: fc.constantFrom('none', 'crash', 'exit'),
  label: tails.map((tail) => `child ${tail}`),
  maxTokens,
})

onOldestAndNewest((start, line) => {
  test('in any order of reports, side answers, notes, failures, Stops, reloads and restarts, nothing is lost, doubled or reordered', {
    timeout: 120_000,
  }, async (t) => {
    const tick = mockClock(t)
    const property = fc.asyncProperty(drawn, async ({ moves, end, ...options }) => {
      // The parent's model replies only when a move says so, until the moves run out.
      let turn = gate()
      const reply = (value) => {
        turn.resolve(value)
        turn = gate()
      }
      const config = { maxQuestions: 99, maxIdleRoundTrips: 99, questionTimeoutSeconds: 60 }
      const working = c.times(CHILDREN, gate)
      const script = {
        'parent.side': c.answerAll(({ question }) => question.replace('m', 'for ')),
        // The newest DSH leaves out the result of a child whose last act was a message.
        child: [({ tag }) => working[tag].promise, ({ tag }) => `m${tag}.end`],
      }
      const scene = await family(start, t, { size: CHILDREN, steps: [() => turn.promise], script, config, ...options })
      const { children, as } = scene
      let { runtime, parent } = scene
      const sent = children.map(() => [])
      const finished = new Set()
      const questions = []
      const withdrawn = []
      const withdraw = (prompt) => prompt && withdrawn.push(prompt.content[0].text)
      const requests = () => scene.model.requests.filter(({ role }) => role.startsWith('parent')).length
      /** From a Stop until something other than a child starts a turn. It gets the count once the parent is idle. */
      let stopped
      let stopping = 0
      async function stop(keepInbox) {
        if (parent.status !== 'running') return
        // A prompt that came during an earlier Stop starts a turn after this one.
        const mine = {}
        if (stopping++ === 0) stopped = mine
        await runtime.stop(parent, keepInbox)
        mine.requests = requests()
        stopping--
      }
      const checkStop = () => assert.equal(requests(), stopped?.requests ?? requests(), 'a request after Stop')

      const report = (mode) => async (who, text, tail) => {
        assert.equal((await as(children[who], c.report(`${text} ${tail}`, mode))).delivered, true)
        sent[who].push(text)
      }
      const childMoves = {
        followup: report(),
        steer: report('steer'),
        dshReport: async (who, text) => {
          const result = await as(children[who], c.dshReport(line, children[who], text))
          if (result.messageId) sent[who].push(text)
          else assert.match(result, /Not run: .* has sent you a message/)
        },
        ask: (who, text, tail) =>
          void questions.push(as(children[who], c.ask(`${text}?\n${tail}`)).then((value) => ({ text, ...value }))),
        tell: async (who, text) => {
          const { text: said } = await runtime.command(parent, `/subagents tell ${children[who].id} ${text}`)
          if (said.startsWith('Sent')) sent[who].push(text)
        },
        finish: (who) => {
          sent[who].push(`m${who}.end`)
          working[who].resolve(c.work())
          return inTime(
            runtime.until(() => runtime.ctx.agents.get(children[who].id) !== children[who]),
            'a child to end',
          )
        },
      }
      const parentMoves = {
        reply: () => reply('ok'),
        work: () => reply(c.work()),
        block: () => reply(c.call('hold')),
        wait: () => tick(20_000),
        fail: () => reply({ error: 'outage' }),
        stop: () => void stop(true),
        clear: () => void stop(false),
        prompt: (index) => runtime.prompt(parent, `steered ${index}.`, 'steer'),
        queue: (index) => runtime.prompt(parent, `queued ${index}.`),
        edit: (index) => withdraw(editQueued(parent, `edited ${index}.`)),
        remove: () => withdraw(removeQueued(parent)),
        outsider: () => parent.steer(fromPlugin('news')),
        reload: () => Promise.all(queues).then(() => runtime.reload()),
      }
      const queues = children.map(() => Promise.resolve())
      for (const [index, { kind, who, settle, tail }] of moves.entries()) {
        if (kind === 'exit' && end !== 'none') break
        if (STARTS_A_TURN.includes(kind)) stopped = undefined
        if (kind in parentMoves) await parentMoves[kind](index)
        else if (kind in childMoves && !finished.has(who))
          queues[who] = queues[who].then(() => childMoves[kind](who, `m${who}.${index}`, tail))
        if (kind === 'finish') finished.add(who)
        await (settle ? Promise.all(queues) : setImmediate())
        checkStop()
      }
      await Promise.all(queues)

      if (end === 'none') {
        runtime.released.resolve()
        turn.resolve('ok')
        await inTime(parent.whenIdle(), 'the parent to end its turn')
        for (const who of children.keys()) if (!finished.has(who)) await childMoves.finish(who)
        checkStop()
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
      await inTime(runtime.quiet(), 'every agent to end')
      assert.deepEqual(runtime.model.refusals, [])

      const log = read(parent).join('\n')
      // A step may have shown one while it stood, and then a later one takes it back.
      for (const text of withdrawn) {
        assert.ok(!read(parent).includes(text), `read "${text}"`)
        if (end === 'none' && log.includes(text)) assert.match(log.split(text).at(-1), /has withdrawn/)
      }
      for (const who of children.keys()) {
        const marks = log.replace(/Answer:\n> m.*/g, '').match(new RegExp(`m${who}\\.\\w+(?![\\w?])`, 'g')) ?? []
        assert.deepEqual(marks, sent[who])
      }
      const record = written(parent).join('\n')
      for (const { id } of new Map(
        c.questionsIn({ text: record }).map((question) => [question.id, question]),
      ).values()) {
        assert.equal(record.match(new RegExp(`Question ${id} from .* (was answered|ended unanswered)`, 'g'))?.length, 1)
      }
      for (const { text, answer, by } of await inTime(Promise.all(questions), 'every question to end')) {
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
