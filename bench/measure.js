// What the benchmarks share.
export const COLUMNS = ['floor', 'baseline', 'plugin']

const OFF = [{ id: 'subagent-channel', disabled: true }]

/** Options for `Dsh` that give each column its setup. */
export const SETUP = {
  floor: { patch: OFF },
  baseline: { patch: OFF, plugins: { 'bench/baseline.js': {} } },
  plugin: {},
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

/** What a chat-completions provider would be sent for this request. */
export const bytesOf = ({ system, tools, messages }) =>
  Buffer.byteLength(
    JSON.stringify({ system, messages, tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
  )

/** Measures each column in turn. */
export async function each(measure, columns = COLUMNS) {
  const results = {}
  for (const column of columns) results[column] = await measure(column)
  return results
}

/** Medians over `rounds`, the columns taking turns to go first so that drift falls on all alike. */
export async function medians(rounds, measure, columns = COLUMNS) {
  const samples = []
  for (let round = 0; round < rounds; round++) {
    samples.push(
      await each(
        measure,
        columns.map((_, index) => columns[(index + round) % columns.length]),
      ),
    )
  }
  return each((column) => median(samples.map((sample) => sample[column])), columns)
}

export async function inWeb(dsh, model, options, work) {
  const web = await dsh.web(model, options)
  try {
    return await work(web)
  } finally {
    await web.kill('SIGKILL')
  }
}

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export const kB = (bytes) => `${Math.round(bytes / 1000).toLocaleString('en')} kB`
export const MB = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`
export const ms = (value) => `${value.toFixed(value < 1 ? 3 : value < 100 ? 1 : 0)} ms`

export function printTable(header, rows) {
  const widths = header.map((_, index) => Math.max(...[header, ...rows].map((row) => row[index].length)))
  for (const row of [header, widths.map((width) => '-'.repeat(width)), ...rows]) {
    console.log(`| ${row.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`)
  }
}
