/** Lets a blocked parent's own model answer, by replaying its latest request with one message added. No tool is run. */
import type { Agent } from '@deepseek-ai/dsh-agent'
import {
  BlockAssembler,
  errorChain,
  type GenerateOptions,
  type LlmFailure,
  type ToolCallBlock,
} from '@deepseek-ai/dsh-llm'
import { parameterSchemaSpecToJsonSchema, validateArgs } from '@deepseek-ai/dsh-tools'
import * as z from 'zod'
import type { Activity } from '../host/activity.ts'
import { knownArguments } from '../host/arguments.ts'
import { withTool } from '../host/calls.ts'
import type { Host } from '../host/host.ts'
import { ANSWER, ASK_PARENT, ASK_USER } from '../host/tool-names.ts'
import { clip } from '../messages/format.ts'
import { isBlank } from '../messages/limits.ts'
import type { Mailbox } from '../messages/mailbox.ts'
import { ANSWER_PARAMETERS, type Answers, type Reply } from './answers.ts'
import type { Question } from './question.ts'
import type { Questions } from './questions.ts'
import type { SidePrompts } from './side-prompt.ts'
import type { UserWords } from './user-words.ts'

/** `problems` are for the model's next try. A reply is `stale` if the user has spoken since the request was made. */
export type Round =
  | { kind: 'replied'; problems: string[]; stale: boolean }
  | { kind: 'failed'; request: GenerateOptions; failure: LlmFailure }

const PROBLEMS_SHOWN = 5
const PROBLEM_LENGTH = 400

/** As much of `subagent_ask_parent` and `ask_user_question` as passing up needs. */
const asking = z.object({
  question: z.string(),
  options: z.array(z.union([z.string(), z.object({ label: z.string() }).transform(({ label }) => label)])).nullish(),
})
const askingUpwards = z.union([
  asking.transform((one) => [one]),
  z.object({ questions: z.array(asking) }).transform(({ questions }) => questions),
])

export type SideRequests = ReturnType<typeof createSideRequests>

export function createSideRequests(
  host: Host,
  activity: Activity,
  mailbox: Mailbox,
  questions: Questions,
  answers: Answers,
  prompts: SidePrompts,
  user: UserWords,
) {
  /** One model request, and the calls in its reply. */
  async function round(parent: Agent, batch: Question[], signal: AbortSignal): Promise<Round> {
    const latest = activity.latestRequest(parent)
    if (!latest) throw new Error('it has made no model request to continue')
    const parameters = { ...parameterSchemaSpecToJsonSchema(ANSWER_PARAMETERS) }
    const offered = withTool(latest, { name: ANSWER, description: "Answer your child's question.", parameters })
    const heard = user.lastWord(parent)
    const added = await prompts.write(parent, batch, answers.canPassUp(parent), offered !== latest)
    const request = { ...offered, messages: [...offered.messages, added], signal }
    const reply = new BlockAssembler()
    for await (const chunk of host.ctx.llm.stream(request)) reply.push(chunk)
    signal.throwIfAborted()
    if ('failure' in reply.finish) return { kind: 'failed', request, failure: reply.finish.failure }
    account(parent, batch, reply)

    const stale = user.lastWord(parent) > heard
    const calls = reply.blocks().filter((block) => block.type === 'tool-call')
    const problems =
      calls.length > 0 ? [] : [`Your last try was prose, which reaches nobody. Only a ${ANSWER} call does.`]
    // Answers go first: what they leave open is what a question to the user is about.
    for (const call of calls.toSorted((a, b) => Number(b.name === ANSWER) - Number(a.name === ANSWER))) {
      if (signal.aborted) break
      await honour(parent, batch, call, stale).catch((error) => {
        problems.push(clip(`Your ${call.name} call failed: ${errorChain(error)}`.replace(/\s+/g, ' '), PROBLEM_LENGTH))
      })
    }
    return { kind: 'replied', problems: problems.slice(0, PROBLEMS_SHOWN), stale }
  }

  /** DSH's own token total counts an agent's steps only. */
  function account(parent: Agent, batch: Question[], { usage }: BlockAssembler): void {
    const { inputTokens = 0, outputTokens = 0, cacheReadTokens: cached = 0, cacheWriteTokens = 0 } = usage ?? {}
    const tokens = inputTokens + outputTokens + cached + cacheWriteTokens
    for (const { side } of batch) side.tokens += tokens
    void mailbox.log(parent, batch[0]?.child.id ?? parent.id, 'record', { kind: 'side-request', tokens, cached })
  }

  async function honour(parent: Agent, batch: Question[], call: ToolCallBlock, stale: boolean): Promise<unknown> {
    if (![ANSWER, ASK_USER, ASK_PARENT].includes(call.name))
      throw new Error(`only ${ANSWER} works while you are blocked`)
    const args: unknown = JSON.parse(call.arguments)
    if (call.name === ANSWER) {
      const reply = knownArguments(ANSWER, ANSWER_PARAMETERS, args)
      const violations = validateArgs(ANSWER_PARAMETERS, reply)
      if (violations.length > 0) throw new Error(violations.join('; '))
      // Whatever the user has said meanwhile, asking them does not overrule it.
      const { answer, pass_up } = reply as Reply
      return stale && !isBlank(answer) && isBlank(pass_up) ? undefined : answers.give(parent, reply as Reply, 'side')
    }
    const [only, another] = batch.filter((question) => questions.isAt('side', question))
    if (!only || another) throw new Error(`it does not say which question it is for. Use ${ANSWER} with pass_up`)
    const asked = askingUpwards.safeParse(args).data
    if (!asked) throw new Error(`it holds no question. Use ${ANSWER} with pass_up`)
    const reply = { question_id: only.id, pass_up: asked.map(({ question }) => question).join('\n') }
    return answers.give(
      parent,
      reply,
      'side',
      asked.flatMap(({ options }) => options ?? []),
    )
  }

  return { round }
}
