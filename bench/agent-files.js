// A person's collection of agent files, and what it adds to a request.
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Model } from '../harness/model.js'
import { bytesOf, inWeb, medians } from './measure.js'

const FIELDS = ['api', 'database', 'frontend', 'kubernetes', 'mobile', 'payments', 'search', 'security']
const ROLES = ['architect', 'developer', 'reviewer', 'specialist', 'tester']

export const agentName = (index) => `${FIELDS[index % FIELDS.length]}-${ROLES[index % ROLES.length]}-${index}`

/** As in the published collections: a description of about 200 B, and about 5 kB in all. */
const agentFile = (name) => `---
name: ${name}
description: "Use this agent when the work calls for a ${name}: planning a change, making it or reviewing it, with a focus on correctness, performance and the conventions that the project already has."
tools: Read, Write, Edit, Bash, Glob, Grep
model: sonnet
---

You are a senior ${name}.

${'- Read the code around a change before you judge it, and say what you checked.\n'.repeat(60)}`

/** Runs `work` with `count` agent files in the workspace, in a folder for each field. */
export async function withAgentFiles(dsh, count, work) {
  const root = join(dsh.workspace, '.claude')
  try {
    for (let index = 0; index < count; index++) {
      const [folder, name] = [join(root, 'agents', FIELDS[index % FIELDS.length]), agentName(index)]
      await mkdir(folder, { recursive: true })
      await writeFile(join(folder, `${name}.md`), agentFile(name))
    }
    return await work()
  } finally {
    await rm(root, { recursive: true, force: true })
  }
}

/** The first request of a new web process, and the `time` to it from opening the session. */
export function firstWebRequest(dsh, options, preset) {
  const model = new Model({ parent: 'done' })
  return inWeb(dsh, model, options, async (web) => {
    const start = performance.now()
    await web.open('@parent', preset)
    const request = await model.reached('parent')
    // The system text names the server's address, whose port differs from run to run.
    const system = request.system.replace(/127\.0\.0\.1:\d+/g, '')
    return { request, bytes: bytesOf({ ...request, system }), time: request.at - start }
  })
}

/** For each of `counts`, the `bytes` and the `time` that so many files add to the plugin with none. */
export async function addedByFiles(dsh, counts) {
  const sizes = {}
  async function measure(count) {
    const { request, bytes, time } = await withAgentFiles(dsh, count, () => firstWebRequest(dsh))
    if (count > 0 && !request.text.includes(agentName(0))) throw new Error(`${count} files: none is in the catalog`)
    sizes[count] = bytes
    return time
  }
  const times = await medians(5, measure, [0, ...counts])
  return counts.map((count) => ({ count, bytes: sizes[count] - sizes[0], time: times[count] - times[0] }))
}
