import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import manifest from './package.json' with { type: 'json' }

const TSC = join(import.meta.dirname, '../../node_modules/typescript/bin/tsc')

const { status, stdout, stderr } = spawnSync(process.execPath, [TSC, '--listFiles'], {
  cwd: import.meta.dirname,
  encoding: 'utf8',
})
const { files = [], errors = [] } = Object.groupBy(stdout.split(/\r?\n/), (line) =>
  /\.tsx?$/.test(line) ? 'files' : 'errors',
)

test('src/ type-checks against the later packages', () => {
  assert.equal(status, 0, errors.join('\n') + stderr)
})

test('the types of each of those packages came from this folder alone', () => {
  for (const name of Object.keys(manifest.devDependencies)) {
    const used = files.filter((file) => file.includes(`/node_modules/${name}/`))
    assert.notDeepEqual(used, [], `${name} was not used`)
    for (const file of used) assert.match(file, /\/later\/types\/node_modules\//)
  }
})
