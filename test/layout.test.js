import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { test } from 'node:test'

const SOURCE = join(import.meta.dirname, '..', 'src')
const LAYERS = ['host', 'messages', 'children', 'questions', 'tasks', 'commands', 'tools']

const imports = new Map(
  globSync('**/*.{ts,tsx}', { cwd: SOURCE }).map((file) => {
    const found = readFileSync(join(SOURCE, file), 'utf8').matchAll(/from '(\.[^']+\.tsx?)'/g)
    return [file, Array.from(found, ([, path]) => posix.join(posix.dirname(file), path))]
  }),
)

test('imports point one way, and the client shares only the format', () => {
  const layerOf = (file) => LAYERS.indexOf(file.split('/')[0])
  assert.ok(imports.get('messages/mailbox.ts').includes('host/turns.ts'))
  for (const [file, targets] of imports) {
    for (const target of targets) {
      if (file.startsWith('client/')) assert.match(target, /^client\/|^messages\/format\.ts$/, file)
      else if (layerOf(file) >= 0) assert.ok(layerOf(target) <= layerOf(file), `${file} imports ${target}`)
    }
  }
})

test('there is no import circle, even of types', () => {
  const clear = new Set()
  function visit(file, path) {
    assert.ok(!path.includes(file), [...path, file].join(' > '))
    if (!clear.has(file)) for (const target of imports.get(file)) visit(target, [...path, file])
    clear.add(file)
  }
  for (const file of imports.keys()) visit(file, [])
})
