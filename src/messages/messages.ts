/** The message layer, put together. */
import type { Context } from '@deepseek-ai/cordis'
import type { Config } from '../config.ts'
import { Turns } from '../host/turns.ts'
import { Delivery } from './delivery.ts'
import { Inboxes } from './inbox.ts'
import { Steps } from './steps.ts'

export interface Messages {
  turns: Turns
  steps: Steps
  inboxes: Inboxes
  delivery: Delivery
}

export function createMessages(ctx: Context, config: Config): Messages {
  const turns = new Turns(ctx)
  const steps = new Steps(ctx, turns)
  const inboxes = new Inboxes(ctx, turns, steps)
  return { turns, steps, inboxes, delivery: new Delivery(ctx, config, turns, inboxes) }
}
