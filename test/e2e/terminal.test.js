// What the real headless command writes to stderr.
import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import * as c from '../../harness/calls.js'
import { Dsh, SLOW } from '../../harness/dsh.js'
import { Model } from '../../harness/model.js'

let dsh
before(async () => {
  dsh = await Dsh.install(['headless'])
}, SLOW)
after(() => dsh.remove())

async function headless(script) {
  const model = new Model(script)
  const { code, stdout, stderr } = await (await dsh.start('headless', model, ['@parent'])).exited
  assert.deepEqual([code, stdout.trim(), model.errors], [0, 'ANSWER', []])
  return stderr
    .replace(/q-\w{8}/g, 'q')
    .split('\n')
    .filter(Boolean)
}

test('a blocker, a question and an answer that the parent had wanted to pass up each leave a line', SLOW, async () => {
  let id
  const lines = await headless({
    parent: [
      c.task('explorer', '@child'),
      (request) => c.check({ wait_seconds: 60, agent_id: /^\S+/.exec(request.results[0])[0] }),
      (request) => {
        ;[{ id }] = c.questionsIn(request)
        return c.passUp(id, 'It cannot be undone.')
      },
      () => c.answer(id, 'Delete it.'),
      'ANSWER',
    ],
    child: [
      c.report('The disk is full.', 'steer'),
      (_, model) => model.reached('parent', 2).then(() => c.ask('Delete the cache?')),
      'done',
    ],
  })
  assert.deepEqual(lines, [
    'subagent #1 "explorer: @child" reports: The disk is full.',
    'subagent #1 "explorer: @child" asks q: Delete the cache?',
    'subagent #1 "explorer: @child" has an answer to q, which the parent had wanted to pass up: Delete it.',
  ])
})

test('a tool that this profile lacks asks no question', SLOW, async () => {
  const child = [c.askUser('Drop it?'), ({ results }) => assert.match(results[0], /unknown tool/) ?? 'done']
  assert.deepEqual(await headless({ parent: [c.foreground('@child'), 'ANSWER'], child }), [])
})

test("a grandchild's text is one short line with no control characters", SLOW, async () => {
  const text = `\x1b[31mred\x1b[0m\x07\r\n::error::%s\u202e\x9b ${'x'.repeat(5000)}`
  const [line, ...more] = await headless({
    parent: [c.foreground('@middle'), 'ANSWER'],
    middle: [c.foreground('@child'), 'done'],
    child: [c.report(text), 'done'],
  })
  assert.match(line, /^subagent #1\.1 "[^"]+" reports: red ::error::%s +x{150,200}…$/)
  assert.deepEqual(more, [])
})
