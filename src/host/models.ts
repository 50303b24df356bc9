/** Which models DSH has, and which of them the user allows a child. */
import type { Agent, Context, LlmCallConfig } from './dsh.ts'
import { optional, type Route } from './optional.ts'

export type Choice = Pick<LlmCallConfig, 'provider' | 'model' | 'reasoningEffort'>

/** On 0.2 the user can keep a list, which DSH's own tool enforces and its service does not. */
function allowedRoutes(ctx: Context): Route[] | undefined {
  const service = optional(ctx, 'subagentModelSelection')
  if (service?.allowedRoutes) return service.allowedRoutes()
  const setting = service?.current?.()
  return setting?.enabled ? setting.allowedModels : undefined
}

/** What the agent is using now, which its options do not follow on DSH 0.1. */
export function choiceOf({ session, options }: Agent): Choice {
  const {
    provider = '',
    model = '',
    reasoningEffort,
  } = { reasoningEffort: undefined, ...(session.requestHeader()?.config ?? options) }
  return { provider, model, ...(reasoningEffort && { reasoningEffort }) }
}

export const modelsOf = async (ctx: Context, provider: string) =>
  (await ctx.llm.listModels(provider)).map(({ id }) => id)

/**
 * The parent's model and effort, or those wanted. Left to itself, DSH 0.2.3 has a default for subagents. What a child
 * cannot use throws with the reason or, if `lenient`, means the parent's.
 */
export async function routeTo(
  ctx: Context,
  parent: Agent,
  wanted: Partial<Route & { effort: string }>,
  lenient: boolean,
) {
  const orElse = (choice: Choice) => (error: unknown) => (lenient ? choice : Promise.reject(error))
  const own = choiceOf(parent)
  const { provider = own.provider, model = own.model, effort } = wanted
  const isOwn = provider === own.provider && model === own.model
  const route: Choice = isOwn ? own : await checked(ctx, { provider, model }, lenient).catch(orElse(own))
  if (!effort) return route
  const choice = { ...route, reasoningEffort: effort as Choice['reasoningEffort'] }
  return ctx.llm.resolveCallConfig(choice).then(() => choice, orElse(route))
}

async function checked(ctx: Context, { provider, model }: Route, mustBeListed: boolean): Promise<Route> {
  const providers = ctx.llm.listProviders().map(({ id }) => id)
  if (!providers.includes(provider))
    throw new Error(`DSH has no provider "${provider}". It has: ${providers.join(', ')}`)
  // A provider that lists no models takes any.
  const models = await modelsOf(ctx, provider)
  if ((models.length > 0 || mustBeListed) && !models.includes(model)) {
    throw new Error(`provider "${provider}" has no model "${model}". It has: ${models.slice(0, 20).join(', ')}`)
  }
  if (allowedRoutes(ctx)?.some((route) => route.provider === provider && route.model === model) === false) {
    throw new Error(`the user's settings do not allow subagents the model "${provider}/${model}"`)
  }
  return { provider, model }
}

/** DSH 0.1 takes no effort when it starts a child. The later lines do, and then this changes nothing. */
export function keepEffort({ ctx, session }: Agent, { reasoningEffort }: Choice): void {
  ctx.on('agent/request', async (_request, next) => {
    const config = await next()
    return reasoningEffort && !session.requestHeader() ? { ...config, reasoningEffort } : config
  })
}
