// A DSH plugin that prints what is written to any inbox, since no one web method shows that on every release line.
export function apply(ctx) {
  ctx.on('session/event', (_session, { type, data }) => {
    if (type === 'agent/inbox/spliced') process.stdout.write(`${JSON.stringify(data.inserted)}\n`)
  })
}
