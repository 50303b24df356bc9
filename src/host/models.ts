/** Which models DSH has, and which of them the user allows a child. */
import type { Agent, Context } from './dsh.ts'
import { optional, type Route } from './optional.ts'

/** On 0.2 the user can keep a list, which DSH's own tool enforces and its service does not. */
function allowedRoutes(ctx: Context): Route[] | undefined {
  const service = optional(ctx, 'subagentModelSelection')
  if (service?.allowedRoutes) return service.allowedRoutes()
  const setting = service?.current?.()
  return setting?.enabled ? setting.allowedModels : undefined
}

/** The parent's route, or the one named. Left to itself, DSH 0.2.3 has a default for subagents. Throws if it cannot be used. */
export async function routeTo(ctx: Context, parent: Agent, wanted?: string, named?: string): Promise<Route> {
  const own = parent.session.requestHeader()?.config ?? parent.options
  const [provider, model] = [named ?? own.provider ?? '', wanted ?? own.model ?? '']
  if (provider === own.provider && model === own.model) return { provider, model }

  const providers = ctx.llm.listProviders().map(({ id }) => id)
  if (!providers.includes(provider))
    throw new Error(`DSH has no provider "${provider}". It has: ${providers.join(', ')}`)
  // A provider that lists no models takes any.
  const models = (await ctx.llm.listModels(provider)).map(({ id }) => id)
  if (models.length > 0 && !models.includes(model)) {
    throw new Error(`provider "${provider}" has no model "${model}". It has: ${models.slice(0, 20).join(', ')}`)
  }
  const allowed = allowedRoutes(ctx)
  if (allowed && !allowed.some((route) => route.provider === provider && route.model === model)) {
    throw new Error(`the user's settings do not allow subagents the model "${provider}/${model}"`)
  }
  return { provider, model }
}
