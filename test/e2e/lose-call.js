// A DSH plugin that keeps any call with `words` in its arguments from running: it fails, or with `hang` never returns.
export function apply(ctx, { words, hang }) {
  ctx.on('tools/execute', (call, next) => {
    if (!JSON.stringify(call.arguments).includes(words)) return next()
    return hang ? new Promise(() => {}) : Promise.reject(new Error('lost on the way'))
  })
}
