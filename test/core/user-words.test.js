import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as c from '../../harness/calls.js'
import { editQueued, family, fromUser, held, pose, removeQueued, user } from '../../harness/family.js'
import { count, transcript } from '../../harness/model.js'
import { onOldestAndNewest } from '../../harness/runtime.js'

const DELETE = c.ask('delete the backups?', { fallback: 'delete them' })
const QUEUED = 'the backups may go'

onOldestAndNewest((start) => {
  /** A parent that waits on a child, which asks when `asks` is opened. */
  async function blocked(t, side) {
    const asks = held(DELETE)
    const script = { parent: [c.foreground('@child'), 'ok'], 'parent.side': side, child: [asks, c.echo] }
    const runtime = await start(t, script)
    const parent = await runtime.root('@parent')
    await runtime.model.reached('child')
    return { runtime, model: runtime.model, parent, asks }
  }

  for (const [changed, change] of Object.entries({
    removed: removeQueued,
    edited: (parent) => editQueued(parent, 'touch nothing'),
  })) {
    test(`a side answer does not stand once the queued prompt that it followed is ${changed}`, async (t) => {
      const late = held()
      const byPrompt = (request) => c.answerAll(request.text.includes(QUEUED) ? 'delete them' : 'keep them')(request)
      const { runtime, model, parent, asks } = await blocked(t, (request) => late().then(() => byPrompt(request)))
      runtime.prompt(parent, QUEUED)
      asks.open()
      assert.ok((await model.reached('parent.side')).text.includes(QUEUED))
      change(parent)
      late.open()
      assert.equal((await model.reached('child', 2)).text, 'Your parent answered:\nkeep them')
    })
  }

  test('a step shows a queued prompt beside a question, and the next says that it was withdrawn', async (t) => {
    const [busy, late] = [held(c.work()), held()]
    const steps = [
      busy,
      (request) => late().then(() => c.answerLast('delete them')(request)),
      (request) => c.answerLast('keep them')(request),
      'ok',
    ]
    const scene = await family(start, t, { steps })
    const { runtime, model, parent, child } = scene
    runtime.prompt(parent, QUEUED)
    const { result } = await pose(scene, child)
    busy.open()
    assert.equal(count((await model.reached('parent', 3)).text, QUEUED), 1)
    removeQueued(parent)
    late.open()
    assert.equal((await result).answer, 'keep them')
    const { results, text } = model.of('parent')[3]
    assert.match(results[0], /the user/i)
    assert.match(text, /withdrawn/)
  })

  test('a prompt that held up an answer and is removed before the next request is never read', async (t) => {
    const late = held()
    const answer = (request) => late().then(() => c.answerLast('keep them')(request))
    const scene = await family(start, t, { steps: ['ok', answer, answer, 'ok'] })
    const { runtime, ctx, model, parent, child, idle } = scene
    await idle()
    const { result } = await pose(scene, child)
    await model.reached('parent', 3)
    runtime.prompt(parent, QUEUED)
    ctx.on('tools/result', ({ name }) => void (name === 'subagent_answer' && removeQueued(parent)))
    late.open()
    assert.equal((await result).answer, 'keep them')
    await idle()
    assert.match(model.of('parent')[3].results[0], /the user/i)
    assert.equal(count(transcript(model.of('parent').at(-1)), QUEUED), 0)
  })

  test('a side request has the image that the user steered', async (t) => {
    const attachment = { attachmentId: 'screenshot', mediaType: 'image/png', bytes: 68, width: 1, height: 1 }
    const { model, parent, asks } = await blocked(t, c.answerAll('keep them'))
    parent.steer(fromUser('keep these', { type: 'image', attachment }))
    asks.open()
    const { text, images } = await model.reached('parent.side')
    assert.deepEqual([count(text, 'keep these'), images], [1, [attachment]])
    assert.deepEqual((await model.reached('parent', 2)).images, [attachment])
  })

  test('side replies that the user has overtaken never count as failures to answer', async (t) => {
    const overtaken = (request) => {
      scene.runtime.prompt(scene.parent, `one more thing (${request.step})`, 'steer')
      return c.answerAll('delete them')(request)
    }
    const scene = await blocked(t, [...c.times(6, () => overtaken), c.answerAll('keep them')])
    scene.asks.open()
    assert.equal((await scene.model.reached('child', 2)).text, 'Your parent answered:\nkeep them')
  })

  for (const name of ['hooks-claude-code', 'hooks-codex']) {
    const hooks = { name, apply() {} }

    test(`with ${name}, a blocked parent's question goes to the user, and no side request has their queued prompt`, async (t) => {
      const { runtime, model, parent, asks } = await blocked(t, c.answerAll('delete them'))
      await runtime.ctx.plugin(hooks)
      const { dialog } = user(runtime)
      void dialog().then(({ type }) => type('keep them'))
      runtime.prompt(parent, 'SECRET')
      asks.open()
      const { text } = await model.reached('child', 2)
      assert.equal(count(model.of('parent.side').map(transcript).join(), 'SECRET'), 0)
      assert.match(text, /^The user answered:\nkeep them/)
    })

    test(`with ${name}, no step shows a prompt that is still queued`, async (t) => {
      const busy = held(c.work())
      const scene = await family(start, t, { steps: [busy, c.answerAll('delete them'), held()] })
      const { runtime, ctx, model, parent, child } = scene
      await ctx.plugin(hooks)
      runtime.prompt(parent, 'SECRET')
      await pose(scene, child)
      busy.open()
      assert.equal(count(transcript(await model.reached('parent', 4)), 'SECRET'), 0)
    })
  }
})
