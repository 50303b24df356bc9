/** Lets a blocked parent's own model answer, by replaying its latest request with one message added. No tool is run. */
import * as z from 'zod'
import type { Activity } from '../host/activity.ts'
import { knownArguments } from '../host/arguments.ts'
import { type Agent, BlockAssembler, errorChain, validateArgs } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { ANSWER, ASK_PARENT, ASK_USER } from '../host/tool-names.ts'
import { clip, textOf } from '../messages/format.ts'
import { ANSWER_PARAMETERS, type Answers, type Reply } from './answers.ts'
import type { Question } from './question.ts'
import type { Questions } from './questions.ts'
import type { SidePrompts } from './side-prompt.ts'
import type { Seen } from './user-words.ts'

type Call = { name: string; arguments: string }

const UNSEEN =
  'The user has typed something that I cannot be shown until a hook has checked it, so I leave this to them.'
const PROBLEMS_SHOWN = 5
const PROBLEM_LENGTH = 400

/** As much of `subagent_ask_parent` and `ask_user_question` as passing up needs. */
const asking = z.object({ question: z.string() })
const askingUpwards = z.union([asking, z.object({ questions: z.array(asking) })])

export type SideRequests = ReturnType<typeof createSideRequests>

export function createSideRequests(
  host: Host,
  activity: Activity,
  questions: Questions,
  answers: Answers,
  prompts: SidePrompts,
) {
  /** One model request. `problems` are for the next try. Its reply is `stale` if the user has spoken meanwhile. */
  async function round(parent: Agent, batch: Question[], signal: AbortSignal) {
    const latest = activity.latestRequest(parent)
    if (!latest) throw new Error('it has made no model request to continue')
    const offersAnswer = latest.tools?.some(({ name }) => name === ANSWER) === true
    const added = await prompts.write(parent, batch, answers.canPassUp(parent), offersAnswer)
    if (!added) {
      for (const { id } of batch) answers.give(parent, { question_id: id, pass_up: UNSEEN }, { words: new Map() })
      return { problems: [], stale: false }
    }
    const request = { ...latest, messages: [...latest.messages, added.message], signal }
    const reply = new BlockAssembler()
    for await (const chunk of host.ctx.llm.stream(request)) reply.push(chunk)
    signal.throwIfAborted()
    if ('failure' in reply.finish) return { request, failure: reply.finish.failure }
    const { inputTokens = 0, outputTokens = 0, cacheReadTokens: cached = 0, cacheWriteTokens = 0 } = reply.usage ?? {}
    questions.charge(parent, batch, inputTokens + outputTokens + cached + cacheWriteTokens, cached)

    const blocks = reply.blocks()
    const calls = [...answersIn(textOf(blocks)), ...blocks.filter((block) => block.type === 'tool-call')]
    const problems = calls.length > 0 ? [] : ['Your last try was prose, which reaches nobody.']
    let stale = false
    // Answers go first: what they leave open is what a question to the user is about.
    for (const call of calls.toSorted((a, b) => Number(b.name === ANSWER) - Number(a.name === ANSWER))) {
      if (signal.aborted) break
      await honour(parent, batch, call, added.seen).catch((error) => {
        const problem = `Your ${call.name} call failed: ${errorChain(error)}`.replace(/\s+/g, ' ')
        if (error.code === 'USER_SPOKE') stale = true
        else problems.push(clip(problem, PROBLEM_LENGTH))
      })
    }
    return { problems: problems.slice(0, PROBLEMS_SHOWN), stale }
  }

  async function honour(parent: Agent, batch: Question[], call: Call, seen: Seen): Promise<unknown> {
    if (![ANSWER, ASK_USER, ASK_PARENT].includes(call.name)) throw new Error('it does not run while you are blocked')
    const args: unknown = JSON.parse(call.arguments)
    if (call.name === ANSWER) {
      const reply = knownArguments(ANSWER, ANSWER_PARAMETERS, args)
      const violations = validateArgs(ANSWER_PARAMETERS, reply)
      if (violations.length > 0) throw new Error(violations.join('; '))
      return answers.give(parent, reply as Reply, seen)
    }
    const [only, another] = batch.filter((question) => questions.isAt('side', question))
    if (!only || another) throw new Error(`it does not say which question it is for. Use ${ANSWER} with pass_up`)
    const asked = askingUpwards.safeParse(args).data
    if (!asked) throw new Error(`it holds no question. Use ${ANSWER} with pass_up`)
    const advice = ('questions' in asked ? asked.questions : [asked]).map(({ question }) => question).join('\n')
    return answers.give(parent, { question_id: only.id, pass_up: advice }, seen)
  }

  return { round, nextBatch: prompts.nextBatch }
}

/** The calls in a reply that is a JSON array of arguments, fenced or not. */
function answersIn(text: string): Call[] {
  try {
    const given: unknown = JSON.parse(/^\s*```\w*\n([\s\S]*)\n\s*```/m.exec(text)?.[1] ?? text)
    return [given].flat().map((args) => ({ name: ANSWER, arguments: JSON.stringify(args) }))
  } catch {
    return []
  }
}
