// A DSH plugin that lets a workflow run `limit` children at once, where DSH's default on a small machine is one.
// A patch cannot do it: each preset of the web profile has a workflow engine of its own, out of a patch's reach.
export function apply(ctx, { limit }) {
  ctx.on('tools/execute', ({ name }, next) => {
    if (name !== 'workflow') return next()
    // An engine reads its config at the start of each run, and 0 is its default.
    for (const { fibers } of ctx.registry.values()) {
      for (const { config } of fibers) if (config?.maxConcurrentAgents === 0) config.maxConcurrentAgents = limit
    }
    return next()
  })
}
