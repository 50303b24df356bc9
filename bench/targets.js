// The table of costs: each row is [work, floor, baseline, plugin, target, met].
import { LINE, PROJECT, run } from '../harness/dsh.js'
import { addedByFiles, firstWebRequest } from './agent-files.js'
import { chat } from './chat.js'
import { passedUp, sendLatency, unrelatedCall } from './in-process.js'
import { COLUMNS, each, kB, MB, medians, ms, SETUP } from './measure.js'
import { redirect } from './redirect.js'
import {
  backgroundReports,
  blockedQuestions,
  boot,
  firstRequestBytes,
  manyQuestions,
  oneQuestion,
  sharedInCodeMode,
  workflowReports,
} from './whole-runs.js'

const ASKING = ['baseline', 'plugin']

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

async function* reports(dsh) {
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

  const idle = await each((column) => backgroundReports(dsh, column, { children: 32, each: 5 }))
  yield row(
    '32 background children x 5 reports, idle web parent',
    idle,
    (n) => `${n} requests`,
    'a quarter of the baseline',
    4 * idle.plugin <= idle.baseline,
  )

  const slow = await each((column) => backgroundReports(dsh, column, { children: 1, each: 60, gapMs: 250 }))
  const calm = slow.plugin <= 6 && 10 * slow.plugin <= slow.baseline
  yield row(
    '60 reports, 250 ms apart, idle web parent',
    slow,
    (n) => `${n} requests`,
    '6, a tenth of the baseline',
    calm,
  )
}

async function* questions(dsh) {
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
  const shared = many.plugin.answered === 16 && many.plugin.sides <= 3 && many.plugin.onPrefix === many.plugin.sides
  yield row(
    '16 questions, parent blocked',
    many,
    ({ answered, sides, onPrefix }) => `${answered} answered, ${sides} side, ${onPrefix} on the prefix`,
    '3 side requests, all on the shared prefix',
    shared,
  )

  // The question itself is new whatever the session's length, so the share grows with that length.
  const [fresh, grown] = [await sharedInCodeMode(dsh, 0), await sharedInCodeMode(dsh, 100_000)]
  const share = ({ shared, bytes }) => `${((100 * shared) / bytes).toFixed(1)}% of ${kB(bytes)}`
  yield row(
    'A side request in code mode: a new session, 100 kB later',
    { plugin: [fresh, grown] },
    (both) => `${both.map(share).join(' and ')} shared`,
    "1% of the second not shared with the parent's last request",
    grown.shared >= 0.99 * grown.bytes,
  )

  const ten = await manyQuestions(dsh, { children: 10, questions: 5 })
  const hundred = await manyQuestions(dsh, { children: 100, questions: 5 })
  yield row(
    '100 children x 5 questions, one at a time',
    { plugin: hundred },
    ({ bytes }) => `${MB(bytes)}, ${(bytes / ten.bytes).toFixed(1)}x the bytes of 10 children`,
    '25 MB, 14x',
    hundred.answered === 500 && hundred.bytes <= Math.min(25e6, 14 * ten.bytes),
  )

  const crowd = await manyQuestions(dsh, { children: 200, questions: 5, bytes: 400, together: true, window: 128_000 })
  yield row(
    '128k window, 200 children x 5 questions of 400 B',
    { plugin: crowd },
    ({ answered, refused }) => `${answered} answered, ${refused} requests refused`,
    'all answered, none refused',
    crowd.answered === 1000 && crowd.refused === 0,
  )

  const sides = [await passedUp(1), await passedUp(3)]
  const direct = sides[0] === 1 && sides[1] === 3
  yield row(
    'A question passed to the user: 1 level, 3 levels',
    { plugin: sides },
    (n) => `${n.join(' and ')} side requests`,
    '1 and 3',
    direct,
  )
}

async function* sending() {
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
}

async function* bytes(dsh) {
  for (const [tools, config, limits] of [
    ['two message tools', { maxQuestions: 0 }, { native: 1200, code: 1200 }],
    ['default tools and catalog', undefined, { native: 3400, code: 4300 }],
  ]) {
    for (const [mode, limit] of Object.entries(limits)) {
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

  const bare = await each(
    async (column) => (await firstWebRequest(dsh, SETUP[column], 'minimal')).bytes,
    ['floor', 'plugin'],
  )
  yield row(
    'Added to a request: the minimal preset',
    bare,
    (bytes) => `${bytes - bare.floor} B`,
    '0 B',
    bare.plugin === bare.floor,
  )
}

async function* files(dsh) {
  for (const plugin of await addedByFiles(dsh, [150, 1500])) {
    yield row(
      `Added by ${plugin.count.toLocaleString('en')} agent files of 5 kB`,
      { plugin },
      ({ bytes, time }) => `${bytes} B, ${Math.round(time)} ms`,
      '4000 B to a request, 300 ms to the first',
      plugin.bytes <= 4000 && plugin.time <= 300,
    )
  }
}

/** The floor sends with DSH's own `send_message`, and the baseline has no other way down. */
async function* redirects(dsh) {
  for (const mode of ['headless', 'code']) {
    const writes = await each((column) => redirect(dsh, mode, 3, column), ['floor', 'plugin'])
    yield row(
      `Writes begun after a redirect is acknowledged, ${mode === 'code' ? mode : 'native'}`,
      writes,
      ({ written }) => `${written} of 3`,
      '0',
      writes.plugin.written === 0,
    )
  }
}

async function* overhead(dsh) {
  for (const [work, times] of [
    ["DSH boot, with no agent files of the user's", await medians(21, (column) => boot(dsh, column))],
    ['An unrelated tool call', await unrelatedCall()],
  ]) {
    yield row(work, times, ms, '1.10x the floor', times.plugin <= 1.1 * times.floor)
  }
}

async function* memory() {
  const heap = await each(heapGrowth)
  yield row('Heap after 1,000 children', heap, MB, '8 MB above the floor', heap.plugin - heap.floor <= 8e6)
}

async function* client() {
  const { bundleBytes, withoutClient: floor, withClient: plugin } = await chat()
  yield row(
    'The web chat with 1,600 reports',
    { floor, plugin },
    ({ rows, elements, keyMs, reloadMs, runMs }) =>
      `${rows} rows, ${elements} elements, a key ${ms(keyMs)}, reload ${ms(reloadMs)}, whole run ${(runMs / 1000).toFixed(0)} s`,
    '20 rows, a key in 50 ms',
    plugin.rows <= 20 && plugin.keyMs <= 50,
  )
  yield row('The client bundle', { plugin: bundleBytes }, (bytes) => `${bytes} B`, '30000 B', bundleBytes <= 30_000)
}

export const targets = { reports, questions, sending, bytes, files, redirects, overhead, memory, client }
