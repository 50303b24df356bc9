// A workflow whose children do nothing but ask, for the tests and the benchmark of what questions cost.
import * as c from './calls.js'

/** Children that run one after another or all at once, and each ask `questions` different questions. */
export function askers({
  children,
  questions,
  bytes = 0,
  together,
  side = c.answerAll(({ question }) => `yes to ${question.slice(0, 12)}`),
}) {
  const run = `agent('@child:' + n, { label: 'worker ' + n })`
  const script = together
    ? `await parallel(Array.from({ length: ${children} }, (_, n) => () => ${run}))`
    : `for (let n = 0; n < ${children}; n++) await ${run}`
  return {
    parent: [c.call('workflow', { meta: { name: 'askers', description: 'Ask' }, script }), 'done'],
    'parent.side': side,
    child: ({ tag, step }) => (step < questions ? c.ask(`${tag}.${step}? `.padEnd(bytes, 'x')) : 'done'),
  }
}

export const answered = (model) =>
  model.of('child').filter(({ text }) => /^(Your parent|The user) answered/.test(text)).length
