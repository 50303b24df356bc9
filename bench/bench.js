// `npm run bench` prints the costs against their targets. `-- shapes` prints how other work scales, and `-- tools` the
// latency of each tool.
import { cpus } from 'node:os'
import { Dsh } from '../harness/dsh.js'
import { printTable } from './measure.js'
import { SHAPES_HEADER, shapes } from './shapes.js'
import { targets } from './targets.js'
import { TOOLS_HEADER, tools } from './tools.js'

const TABLES = {
  targets: [['Work', 'Floor', 'Baseline', 'This plugin', 'Target (at most)', 'Met'], targets],
  shapes: [SHAPES_HEADER, shapes],
  tools: [TOOLS_HEADER, tools],
}
const [header, measure] = TABLES[process.argv[2] ?? 'targets']

const dsh = await Dsh.install(['headless', 'web'])
try {
  const rows = await Array.fromAsync(measure(dsh))
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`)
  printTable(header, rows)
  if (rows.some((row) => row.at(-1) === 'NO')) process.exitCode = 1
} finally {
  await dsh.remove()
}
