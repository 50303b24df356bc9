// Faults injected over HTTP, through DSH's own DeepSeek adapter. DSH 0.2's adapter speaks another protocol.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import * as c from '../../harness/calls.js'
import { Dsh, LINE, SLOW } from '../../harness/dsh.js'
import { user } from '../../harness/family.js'
import { Model, prefixOf } from '../../harness/model.js'
import { Runtime } from '../../harness/runtime.js'

const FAULTS = {
  'a 429': { error: 'slow down', status: 429 },
  'a 429 with Retry-After': { error: 'slow down', status: 429, headers: { 'retry-after': '1' } },
  'a 500': { error: 'oops', status: 500 },
  'an empty reply': {},
  'a reply in prose': { text: 'Net, I think.' },
}

describe("DSH's DeepSeek adapter", { skip: LINE.name !== '0.1' }, () => {
  let dsh
  before(async () => {
    dsh = await Dsh.install(['headless'])
  }, SLOW)
  after(() => dsh.remove())

  for (const [name, fault] of Object.entries(FAULTS)) {
    test(`after ${name} on a side request, all 8 askers are answered`, SLOW, async (t) => {
      const model = new Model({
        parent: [c.workflow(...c.times(8, () => '@child')), 'done'],
        'parent.side': [fault, c.answerAll('net')],
        child: [(_, model) => model.reached('child', 8).then(() => c.ask('gross or net?')), 'done'],
      })
      const server = await model.listen()
      t.after(server.close)
      const patch = [
        { id: 'agent-default-model', config: { provider: 'deepseek-official', model: 'deepseek-v4-flash' } },
      ]
      await dsh.headless(model, '@parent', { patch, env: { DEEPSEEK_BASE_URL: server.origin } })
      assert.deepEqual(
        model.of('child').flatMap(({ results }) => results),
        c.times(8, () => 'Your parent answered:\nnet'),
      )
      const [failed, retried] = model.of('parent.side')
      for (const side of [failed, retried]) assert.equal(prefixOf(side, -1), prefixOf(model.of('parent')[0]))
    })

    test(`the user answers "keep them", and ${name} awaits any further request: the child reads "keep them"`, async (t) => {
      const script = {
        parent: [c.workflow('@child'), 'done'],
        'parent.side': [c.passAllUp(), fault],
        child: [c.ask('delete them?', { fallback: 'delete them' }), 'done'],
      }
      const runtime = await Runtime.start(t, script, { overHttp: true })
      void user(runtime)
        .dialog()
        .then(({ type }) => type('keep them'))
      await runtime.run()
      assert.deepEqual(runtime.model.of('child')[1].results, ['The user answered:\nkeep them'])
      assert.equal(runtime.model.of('parent.side').length, 1)
    })
  }
})
