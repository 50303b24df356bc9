// `npm run bench` prints the costs against their targets, and `npm run bench -- tools` the latency of each tool.
import { cpus } from 'node:os'
import { Dsh } from '../harness/dsh.js'
import { printTable } from './measure.js'
import { targets } from './targets.js'
import { TOOLS_HEADER, tools } from './tools.js'

const [header, measure] =
  process.argv[2] === 'tools'
    ? [TOOLS_HEADER, tools]
    : [['Work', 'Floor', 'Baseline', 'This plugin', 'Target (at most)', 'Met'], targets]

const dsh = await Dsh.install(['headless', 'web'])
try {
  const rows = await Array.fromAsync(measure(dsh))
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`)
  printTable(header, rows)
  if (rows.some((row) => row.at(-1) === 'NO')) process.exitCode = 1
} finally {
  await dsh.remove()
}
