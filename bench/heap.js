// Prints the heap's growth over 1,000 workflow children that each report once, for the column named as its argument.
// Each column gets a process of its own, so that none counts another's garbage or warm-up.
import { setTimeout } from 'node:timers/promises'
import * as c from '../harness/calls.js'
import { scoped, startColumn } from './in-process.js'

const column = process.argv[2]
const batch = c.workflow(...c.times(250, () => '@child'))
const child = [column === 'floor' ? c.work() : c.report('x'.repeat(200)), 'done']

await scoped(async (t) => {
  const runtime = await startColumn(t, column, { parent: [...c.times(4, () => batch), 'done'], child })
  const heap = async () => {
    runtime.model.requests.length = 0
    // DSH lets go of finished sessions only as it gets them written, so take the least of several readings.
    const readings = []
    while (readings.length < 6) {
      await setTimeout(500)
      globalThis.gc()
      readings.push(process.memoryUsage().heapUsed)
    }
    return Math.min(...readings)
  }
  const before = await heap()
  await runtime.run()
  console.log(String((await heap()) - before))
})
