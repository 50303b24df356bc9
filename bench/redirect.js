// A parent redirects its child while the child's model is producing a reply that writes.
import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import * as c from '../harness/calls.js'
import { Model } from '../harness/model.js'
import { SETUP } from './measure.js'
import { play, wrapIn } from './tools.js'

const REDIRECT = 'do not touch parse.js'

/** How many of the `calls` had `written`, and the `time` from that reply to the child's next request. */
export async function redirect(dsh, mode, calls, column = 'plugin') {
  const folder = await mkdtemp(join(dsh.workspace, 'redirect-'))
  const [wrap, send] = [wrapIn(mode), column === 'plugin' ? c.send : c.dshSend]
  const write = (n) => wrap(c.call('write', { file_path: join(folder, `${n}`, 'parse.js'), content: 'x' }))
  let sentAt
  const model = new Model({
    parent: [
      wrap(c.background('@child')),
      async (_, model) => wrap(send((await model.reached('child')).sessionId, REDIRECT)),
      (_, model) => model.reached('child', 2).then(() => 'done'),
    ],
    child: [
      async (_, model) => {
        // The parent's third request holds the acknowledgement.
        await model.reached('parent', 3)
        sentAt = performance.now()
        return c.times(calls, write)
      },
      'done',
    ],
  })
  try {
    await play(dsh, mode, model, () => model.of('child').length > 1, SETUP[column])
    const [[acknowledgement], next] = [model.of('parent')[2].results, model.of('child')[1]]
    if (acknowledgement.startsWith('Error')) throw new Error(`${column} in ${mode}: ${acknowledgement}`)
    if (column === 'plugin' && !next.text.includes(REDIRECT)) throw new Error(`the child read ${next.text}`)
    return { written: (await readdir(folder)).length, time: next.at - sentAt }
  } finally {
    await rm(folder, { recursive: true })
  }
}
