// A DSH plugin that prints what enters any inbox, since no one web method shows that on every release line.
export function apply(ctx) {
  ctx.on('agent/inbox/inserted', ({ message }) => void process.stdout.write(`${JSON.stringify(message.content)}\n`))
}
