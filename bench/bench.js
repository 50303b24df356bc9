// `npm run bench` prints the costs against their targets. `-- shapes` prints how other work scales, `-- tools` the
// latency of each tool, and `-- features` that of each feature. More words pick parts of a table: `-- targets files`.
import { cpus } from 'node:os'
import { Dsh } from '../harness/dsh.js'
import { FEATURES_HEADER, features } from './features.js'
import { printTable } from './measure.js'
import { SHAPES_HEADER, shapes } from './shapes.js'
import { targets } from './targets.js'
import { TOOLS_HEADER, tools } from './tools.js'

const TABLES = {
  targets: [['Work', 'Floor', 'Baseline', 'This plugin', 'Target (at most)', 'Met'], targets],
  shapes: [SHAPES_HEADER, { shapes }],
  tools: [TOOLS_HEADER, { tools }],
  features: [FEATURES_HEADER, features],
}

function pick(choices, name) {
  if (Object.hasOwn(choices, name)) return choices[name]
  console.error(`There is no "${name}". Choose from: ${Object.keys(choices).join(', ')}.`)
  process.exit(2)
}

const [table = 'targets', ...names] = process.argv.slice(2)
const [header, parts] = pick(TABLES, table)
const measures = names.length > 0 ? names.map((name) => pick(parts, name)) : Object.values(parts)

const dsh = await Dsh.install(['headless', 'web'])
try {
  const rows = []
  for (const measure of measures) rows.push(...(await Array.fromAsync(measure(dsh))))
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`)
  printTable(header, rows)
  if (rows.some((row) => row.at(-1) === 'NO')) process.exitCode = 1
} finally {
  await dsh.remove()
}
