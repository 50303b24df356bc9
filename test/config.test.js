import assert from 'node:assert/strict'
import { resolve } from 'node:path'
import { test } from 'node:test'
import { parse } from 'yaml'
import { Runtime } from '../harness/runtime.js'
import { Config } from '../src/config.ts'

const DEFAULTS = {
  maxMessageBytes: 50_000,
  maxUnreadBytes: 500_000,
  maxIdleRoundTrips: 8,
  maxQuestions: 5,
  questionTimeoutSeconds: 300,
  agents: [],
  agentFolders: ['.dsh/agents', '.claude/agents', '~/.dsh/agents', '~/.claude/agents', resolve('agents')],
}
const TYPE = '{name: a, description: d, instructions: i'

test('a missing, null or empty config, and keys left empty, give the defaults', () => {
  delete process.env.DSH_HOME
  for (const config of [undefined, null, {}, parse('agents:\nmaxQuestions:\n')])
    assert.deepEqual(Config.parse(config), DEFAULTS)
})

test('an agent type gets its defaults, its name trimmed and its instructions verbatim', () => {
  const [type] = Config.parse(
    parse('agents:\n- name: " a "\n  description: d\n  instructions: "  i\\n"\n  tools:\n'),
  ).agents
  assert.deepEqual(type, {
    name: 'a',
    description: 'd',
    instructions: '  i\n',
    tools: {},
    readOnly: false,
    canAskQuestions: true,
    preferredMode: 'sync',
  })
})

for (const [typed, clean] of [
  ['maxQuestions: "3"', 'maxQuestions: 3'],
  ['questionTimeoutSeconds: " 1.5 "', 'questionTimeoutSeconds: 1.5'],
  ...[
    ['preferredMode: ASYNC', 'preferredMode: async'],
    ['canAskQuestions: "False"', 'canAskQuestions: false'],
    ['canAskQuestions: no', 'canAskQuestions: false'],
    ['maxQuestions: "0"', 'maxQuestions: 0'],
    ['tools: [read, grep]', 'tools: {allow: [read, grep]}'],
    ['tools: "read, grep"', 'tools: {allow: [read, grep]}'],
    ['tools: [read，grep]', 'tools: [read, grep]'],
    ['tools: "read grep,"', 'tools: [read, grep]'],
    ['tools: {deny: bash}', 'tools: {deny: [bash]}'],
  ].map((forms) => forms.map((form) => `agents: [${TYPE}, ${form}}]`)),
]) {
  test(`${typed} means the same as the clean form`, () => {
    assert.deepEqual(Config.parse(parse(typed)), Config.parse(parse(clean)))
  })
}

for (const [yaml, message] of [
  ['maxQuestion: 1', /unknown key "maxQuestion"; known keys: maxMessageBytes, /],
  ['maxQuestion:', /unknown key "maxQuestion"/],
  ['questionTimeoutSeconds: 0', />0, got 0 \(at questionTimeoutSeconds\)/],
  ['questionTimeoutSeconds: 1e10', /<=604800, got 10000000000 \(at questionTimeoutSeconds\)/],
  ['questionTimeoutSeconds: .inf', /got Infinity \(at questionTimeoutSeconds\)/],
  ['maxMessageBytes: 50kB', /expected number.*got "50kB" \(at maxMessageBytes\)/],
  ['maxQuestions: 1.5', /expected int.*got 1.5 \(at maxQuestions\)/],
  ['- maxQuestions: 1', /expected object.*got \[\{"maxQuestions":1\}\]/],
  [`agents: [${TYPE}}, ${TYPE}}]`, /duplicate name, got "a" \(at agents.1.name\)/],
  ['agents: [{name: a, description: d}]', /expected string.*\(at agents.0.instructions\)/],
  [`agents: [${TYPE}, canAsk: no}]`, /unknown key "canAsk".*\(at agents.0\)/],
  [`agents: [${TYPE}, preferredMode: later}]`, /"sync"\|"async", got "later" \(at agents.0.preferredMode\)/],
  [`agents: [${TYPE}, tools: {allow: 3}}]`, /expected string.*got 3 \(at agents.0.tools.allow.0\)/],
  [`agents: [${TYPE}, tools: {allow: }}]`, /is empty: write \[\] for no tools.*\(at agents.0.tools.allow\)/],
  [`agents: [${TYPE}, provider: p}]`, /needs a model, got "p" \(at agents.0.provider\)/],
  [`agents: [${TYPE}, tools: [workflow]}]`, /cannot be given a delegation tool, got "workflow"/],
  ['maxMessageBytes: "50.000"', /expected number.*got "50.000"/],
  [`agents: [${TYPE}, tools: {allow: [workflow]}}]`, /cannot be given a delegation tool, got "workflow"/],
]) {
  test(`${yaml} stops the load and says why`, async (t) => {
    const runtime = await Runtime.start(t, {}, { plugin: false })
    await assert.rejects(runtime.load(parse(yaml)), message)
  })
}
