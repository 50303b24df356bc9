import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { parse } from 'yaml'
import * as c from '../harness/calls.js'
import { Dsh, PROJECT, SLOW } from '../harness/dsh.js'
import { Model } from '../harness/model.js'
import { ownTools, Runtime } from '../harness/runtime.js'
import { Config } from '../src/config.ts'

const page = (file) => readFileSync(join(PROJECT, file), 'utf8')

let dsh
before(async () => {
  dsh = await Dsh.install(['headless'])
}, SLOW)
after(() => dsh.remove())

for (const file of globSync(['README.md', 'docs/*.md'], { cwd: PROJECT })) {
  for (const [index, [, yaml]] of [...page(file).matchAll(/```yaml\n([^`]*)```/g)].entries()) {
    test(`config example ${index + 1} of ${file} loads in dsh, and each of its agent types runs`, SLOW, async () => {
      const patch = parse(yaml)
      const { agents, maxQuestions } = Config.parse(patch[0].config)
      const tasks = agents.map(({ name }) => c.task(name, '@child', 'sync'))
      const model = new Model({ parent: [...tasks, 'done'], child: 'done' })
      assert.equal(await dsh.headless(model, '@parent', { patch }), 'done')
      assert.equal(model.of('child').length, agents.length)
      assert.equal(
        model.of('parent')[0].tools.some(({ name }) => name === 'subagent_ask_parent'),
        maxQuestions > 0,
      )
    })
  }
}

test('docs/configuration.md gives the real defaults', () => {
  const text = page('docs/configuration.md').replace(/[` ]/g, '')
  const { agentFolders, ...defaults } = Config.parse({})
  for (const folder of agentFolders.slice(0, 2)) assert.ok(page('docs/agents.md').includes(folder))
  for (const [key, value] of Object.entries(defaults))
    assert.ok(text.includes(`|${key}|${JSON.stringify(value)}|`), key)
})

test('docs/tools.md gives every description as the model reads it', async (t) => {
  const runtime = await Runtime.start(
    t,
    {},
    { config: { agents: [{ name: 'a', description: 'd', instructions: 'i' }] } },
  )
  const sections = page('docs/tools.md').split(/^## /m)
  const tools = ownTools(runtime)
  assert.equal(tools.length, 7)
  for (const { name, description, parameters } of tools) {
    const section = sections.find((text) => text.startsWith(`${name}\n`))
    assert.ok(section.includes(`> ${description.split('\n')[0]}\n`), name)
    for (const [key, { description = '' }] of Object.entries(parameters.properties)) {
      assert.ok(section.includes(`\`${key}\``) && section.includes(description), `${name}.${key}`)
    }
  }
})
