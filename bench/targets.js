// The table of costs: each row is [work, floor, baseline, plugin, target, met].
import { LINE, PROJECT, run } from '../harness/dsh.js'
import { sendLatency, unrelatedCall } from './in-process.js'
import { COLUMNS, each, medians, ms, SETUP } from './measure.js'
import {
  backgroundReports,
  blockedQuestions,
  boot,
  firstRequestBytes,
  oneQuestion,
  workflowReports,
} from './whole-runs.js'

const ASKING = ['baseline', 'plugin']
const kB = (bytes) => `${Math.round(bytes / 1000).toLocaleString('en')} kB`

function row(work, results, show, target, met) {
  const cells = COLUMNS.map((column) => (column in results ? show(results[column]) : '-'))
  console.error(`measured: ${work}`)
  return [work, ...cells, target, met ? 'yes' : 'NO']
}

/** The least of three runs: about one in five ends 5 MB higher, with or without the plugin. */
async function heapGrowth(column) {
  const measure = () => run(process.execPath, ['--expose-gc', 'bench/heap.js', column], { cwd: PROJECT })
  return Math.min(...(await Promise.all([measure(), measure(), measure()])).map(({ stdout }) => Number(stdout)))
}

export async function* targets(dsh) {
  const cost = ({ requests, bytes, time }) => `${requests} requests, ${kB(bytes)}, ${ms(time)}`
  const small = await each((column) => workflowReports(dsh, column, 32))
  yield row(
    '32 workflow children x 5 reports',
    small,
    cost,
    '2 requests, 150 kB',
    small.plugin.requests === 2 && small.plugin.bytes <= 150_000,
  )

  const large = await each((column) => workflowReports(dsh, column, 320))
  const scales = large.plugin.time <= 12 * small.plugin.time && 2 * large.plugin.time <= large.baseline.time
  yield row(
    '320 workflow children x 5 reports',
    large,
    cost,
    '2 requests, 12x the time above, half the baseline',
    large.plugin.requests === 2 && scales,
  )

  const idle = await each((column) => backgroundReports(dsh, column))
  yield row(
    '32 background children x 5 reports, idle web parent',
    idle,
    (n) => `${n} requests`,
    'a quarter of the baseline',
    4 * idle.plugin <= idle.baseline,
  )

  const one = await each((column) => oneQuestion(dsh, column), ASKING)
  const quick = one.plugin.requests === 1 && one.baseline.requests >= 2 && one.plugin.time < 50
  yield row(
    'One question, parent not blocked',
    one,
    ({ requests, time }) => `${requests} to answer, ${ms(time)} to resume`,
    '1 request, half the baseline, 50 ms',
    quick,
  )

  const many = await each((column) => blockedQuestions(dsh, column), ASKING)
  const shared = many.plugin.answered === 16 && many.plugin.sides <= 3 && many.plugin.cached === many.plugin.sides
  yield row(
    '16 questions, parent blocked',
    many,
    ({ answered, sides, cached }) => `${answered} answered, ${sides} side, ${cached} cached`,
    '3 side requests, all on the cached prefix',
    shared,
  )

  for (const senders of [1, 64]) {
    const [short, long] = [await sendLatency(senders, 0), await sendLatency(senders, 10_000)]
    const near = ({ plugin, baseline }) => plugin <= 1.2 * baseline
    yield row(`${senders} sending, short session`, short, ms, '1.2x the baseline', near(short))
    yield row(
      `${senders} sending, 10,000 events`,
      long,
      ms,
      '1.2x the baseline and the row above',
      near(long) && long.plugin <= 1.2 * short.plugin,
    )
  }

  for (const [tools, config, limit] of [
    ['two message tools', { maxQuestions: 0 }, 1200],
    ['default five tools', {}, 3200],
  ]) {
    for (const mode of ['native', 'code']) {
      const options = { config, ...(mode === 'code' && LINE.code) }
      const sizes = await each(
        (column) => firstRequestBytes(dsh, { ...SETUP[column], ...options }),
        ['floor', 'plugin'],
      )
      yield row(
        `Added to a request: ${tools}, ${mode}`,
        sizes,
        (bytes) => `${bytes - sizes.floor} B`,
        `${limit} B`,
        sizes.plugin - sizes.floor <= limit,
      )
    }
  }

  for (const [work, times] of [
    ['DSH boot', await medians(21, (column) => boot(dsh, column))],
    ['An unrelated tool call', await unrelatedCall()],
  ]) {
    yield row(work, times, ms, '1.10x the floor', times.plugin <= 1.1 * times.floor)
  }

  const heap = await each(heapGrowth)
  yield row(
    'Heap after 1,000 children',
    heap,
    (bytes) => `${(bytes / 1e6).toFixed(1)} MB`,
    '5 MB above the floor',
    heap.plugin - heap.floor <= 5e6,
  )
}
