import assert from 'node:assert/strict'
import { access, cp, glob, mkdtemp, rm } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { assertChatRows, noBrowser } from '../../harness/browser.js'
import * as c from '../../harness/calls.js'
import { Dsh, LINE, PROJECT, run, SLOW } from '../../harness/dsh.js'
import { Model } from '../../harness/model.js'
import { bodies } from '../../harness/runtime.js'

/** A git repository of what a clone needs in order to install. */
async function gitUrl(t) {
  const cwd = await mkdtemp(join(tmpdir(), 'dsh-channel-git-'))
  t.after(() => rm(cwd, { recursive: true }))
  for (const file of [
    'package.json',
    'package-lock.json',
    'cordis.patch.yml',
    'agents',
    'dist',
    'locale',
    'README.zh.md',
  ]) {
    await cp(join(PROJECT, file), join(cwd, file), { recursive: true })
  }
  const git = (...args) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd })
  await git('init')
  await git('add', '.')
  await git('commit', '--no-gpg-sign', '-m', 'Release')
  return `git+file://${cwd}`
}

for (const [route, source] of Object.entries({ tarball: () => undefined, 'git URL': gitUrl })) {
  test(`installs from a ${route} with no configuration and no second copy of DSH`, SLOW, async (t) => {
    const dsh = await Dsh.install(['headless'], await source(t))
    t.after(() => dsh.remove())
    const blockOn = LINE.foreground ? c.foreground : c.workflow
    const model = new Model({ parent: [blockOn('@child'), 'ANSWER'], child: [c.report('hello'), 'done'] })
    assert.equal(await dsh.headless(model, '@parent'), 'ANSWER')
    assert.deepEqual(bodies(model.readBy('parent')), ['hello'])
    const cwd = join(dsh.home, 'profiles', 'headless')
    assert.deepEqual(await Array.fromAsync(glob(['**/@deepseek-ai*', 'node_modules/.pnpm/@deepseek-ai*'], { cwd })), [])
    const { exited } = await dsh.start('headless', model, ['@parent'], { config: { maxQuestions: -1 } })
    const { code, stderr } = await exited
    assert.match(stderr, />=0, got -1 \(at maxQuestions\)/)
    // 0.2 warns, and runs without a plugin that failed to load.
    assert.equal(code !== 0, LINE.name === '0.1')

    const installed = createRequire(join(cwd, 'package.json'))
    for (const language of ['en', 'zh']) {
      assert.deepEqual(Object.keys(installed(`dsh-subagent-channel/locale/${language}.json`).meta), [
        'title',
        'description',
      ])
    }
    await access(join(cwd, 'node_modules', 'dsh-subagent-channel', 'README.zh.md'))
  })

  test(`installed from a ${route} into a fresh web profile, the explorer runs and its row's Stop works`, {
    ...SLOW,
    skip: noBrowser,
  }, async (t) => {
    const dsh = await Dsh.install(['web'], await source(t))
    t.after(() => dsh.remove())
    await assertChatRows(dsh)
  })
}

test('unloading the installed plugin removes every tool and listener', SLOW, async (t) => {
  const dsh = await Dsh.install(['headless'])
  t.after(() => dsh.remove())
  const model = new Model({ parent: [c.call('load_and_unload'), c.echo] })
  const options = {
    patch: [{ id: 'subagent-channel', disabled: true }],
    plugins: { 'test/e2e/load-and-unload.js': {} },
  }
  const [before, loaded, after] = JSON.parse(await dsh.headless(model, '@parent', options))
  assert.equal(loaded.tools, before.tools + 7)
  assert.ok(loaded.listeners > before.listeners)
  assert.deepEqual(after, before)
})
