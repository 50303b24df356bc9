// The time that each feature takes, at a usual size and at ten times it, in each way of running DSH that has it.
import * as c from '../harness/calls.js'
import { held } from '../harness/family.js'
import { Model } from '../harness/model.js'
import { agentName, withAgentFiles } from './agent-files.js'
import { inWeb, median, ms, timed } from './measure.js'
import { redirect } from './redirect.js'
import { config, MODES, REPEATS, timeSteps, wrapIn } from './tools.js'

const ALL = Object.keys(MODES)
/** The headless profile lacks the tool. */
const ASK_USER = [{ insert: [{ id: 'tool-ask-user', name: '@deepseek-ai/dsh-tool-ask-user' }] }]

/** A feature that did not work must not pass for a fast one. */
function expect(text, pattern, times = 1) {
  const found = text.match(new RegExp(pattern, 'g'))?.length ?? 0
  if (found < times) throw new Error(`expected ${pattern} ${times} times, and found ${found} in: ${text.slice(0, 500)}`)
}

async function repeated(measure) {
  const times = []
  for (let round = 0; round < REPEATS; round++) times.push(await measure(round))
  return median(times)
}

async function taskFromFile(dsh, mode, files) {
  const name = agentName(files - 1)
  const script = (_, measured) => ({
    parent: [...c.times(REPEATS, () => measured(c.task(name, '@child'))), 'done'],
    child: 'done',
  })
  const { time, model } = await withAgentFiles(dsh, files, () => timeSteps(dsh, mode, script, 'child', {}))
  expect(model.of('child')[0].system, `senior ${name}`)
  return time
}

function listTypes(dsh, _mode, files) {
  const list = async (web) => {
    const id = await web.create()
    const command = async () => expect((await web.command(id, '/subagents types')).text, `^${files + 1} types, 0 skip`)
    return repeated(() => timed(command))
  }
  return withAgentFiles(dsh, files, () => inWeb(dsh, new Model(), {}, list))
}

/** The first child asks again after each answer, so that as many questions are open every time. */
function answerByCommand(dsh, _mode, open) {
  const model = new Model({
    parent: [c.times(open, () => c.background('@child')), held()],
    child: ({ step }) => c.ask(`Which one for part ${step}?`),
  })
  return inWeb(dsh, model, { config }, async (web) => {
    const id = await web.open('@parent')
    await model.reached('child', open)
    const openIds = async () => new Set((await web.command(id, '/subagents')).text.match(/q-\w{8}/g))
    return repeated(async (round) => {
      while ((await openIds()).size < open);
      const start = performance.now()
      expect((await web.command(id, '/subagents answer 1 net')).text, '^Answered')
      return (await model.reached('child', open + round + 1)).at - start
    })
  })
}

async function askUser(dsh, mode, count) {
  const questions = (round) => c.times(count, (n) => ({ id: `part-${n}`, question: `Which one for ${round}.${n}?` }))
  const script = (wrap, measured) => ({
    parent: [wrap(c.foreground('@child')), 'done'],
    'parent.side': c.answerAll('the net one'),
    child: [...c.times(REPEATS, (n) => measured(c.call('ask_user_question', { questions: questions(n) }))), 'done'],
  })
  const { time, model } = await timeSteps(dsh, mode, script, 'child', { config, patch: mode === 'web' ? [] : ASK_USER })
  expect(model.of('child').at(-1).text, 'the net one')
  return time
}

async function heldBack(dsh, mode, calls) {
  const { written, time } = await redirect(dsh, mode, calls)
  if (written > 0) throw new Error(`${written} of ${calls} calls were not held back`)
  return time
}

async function checkProgress(dsh, mode, children) {
  const check = (_, model) => model.reached('child', 2 * children).then(() => c.check())
  const script = (wrap, measured) => ({
    parent: [c.times(children, () => wrap(c.background('@child'))), ...c.times(REPEATS, () => measured(check)), 'done'],
    child: [wrap(c.work()), held()],
  })
  const { time, model } = await timeSteps(dsh, mode, script, 'parent')
  expect(model.of('parent')[2].text, 'todo_write|run_code', children)
  return time
}

async function stderrLines(dsh, mode, count) {
  const reports = c.times(count, (n) => c.report(`Finding ${n}.`))
  const model = new Model({
    parent: [wrapIn(mode)(c.foreground('@child')), 'done'],
    child: [mode === 'code' ? c.program(reports.map(c.inCode).join('\n')) : reports, 'done'],
  })
  const { stderr } = await (await dsh.start('headless', model, ['@parent'], MODES[mode])).exited
  expect(stderr, 'Finding \\d+', count)
  const [sent, next] = model.of('child')
  return next.at - sent.at
}

/** Each is [what is timed, what is counted, its usual number, the modes, the measure]. */
const FEATURES = {
  task: ["A task from a file, to the child's first request", 'files', 15, ALL, taskFromFile],
  types: ['/subagents types', 'files', 15, ['web'], listTypes],
  answer: ["/subagents answer, to the child's next request", 'open questions', 1, ['web'], answerByCommand],
  ask: ["A child's ask_user_question, to its answer", 'questions', 1, ALL, askUser],
  held: ["Calls held back by a message, to the child's next request", 'calls', 3, ALL, heldBack],
  progress: ['subagent_check with progress', 'running children', 10, ALL, checkProgress],
  stderr: ['Reports with their lines on stderr', 'reports', 32, ['headless', 'code'], stderrLines],
}

export const FEATURES_HEADER = ['Feature', 'Sizes', ...ALL]

const rowOf = ([work, unit, usual, modes, measure]) =>
  async function* (dsh) {
    const cells = []
    for (const mode of ALL) {
      const at = async (size) => ms(await measure(dsh, mode, size))
      cells.push(modes.includes(mode) ? `${await at(usual)} / ${await at(10 * usual)}` : '-')
    }
    console.error(`measured: ${work}`)
    yield [work, `${usual} / ${10 * usual} ${unit}`, ...cells]
  }

export const features = Object.fromEntries(Object.entries(FEATURES).map(([name, feature]) => [name, rowOf(feature)]))
