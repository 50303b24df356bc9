/** What a parent can do with a question, in a step or in a side request: answer it, or pass it up. */
import { type Agent, HarnessError } from '../host/dsh.ts'
import type { Host } from '../host/host.ts'
import { checkBody, isBlank } from '../messages/limits.ts'
import { checkFits, type Room } from '../messages/room.ts'
import { type PassingUp, whoIsAbove } from './passing-up.ts'
import type { Question } from './question.ts'
import type { Questions } from './questions.ts'
import type { Seen, UserWords } from './user-words.ts'

/** Of `subagent_answer`, which a side request takes too. */
export const ANSWER_PARAMETERS = {
  question_id: { type: 'string', required: true, description: 'Several with commas, for one reply to all.' },
  answer: { type: 'string' },
  pass_up: {
    type: 'string',
    description:
      "Instead of answer, if it is the user's call or cannot be undone: what they should know. They see the child's " +
      'own question, and their reply goes to the child.',
  },
} as const

export interface Reply {
  question_id: string
  answer?: string
  pass_up?: string
}

export type Answers = ReturnType<typeof createAnswers>

export function createAnswers(host: Host, room: Room, questions: Questions, user: UserWords, passing: PassingUp) {
  /** Does what a `subagent_answer` call asks, for all of its questions or, if it throws, none. A side request gives `seen`. */
  function give(parent: Agent, reply: Reply, seen?: Seen): Question[] {
    const [{ answer = '', pass_up: words = '' }, by] = [reply, seen ? ('side' as const) : ('step' as const)]
    if (isBlank(answer) === isBlank(words)) {
      const problem = isBlank(answer) ? 'The answer is blank, and so is pass_up' : 'You gave both answer and pass_up'
      throw new HarnessError(`${problem}, so nothing was delivered. Give exactly one of them.`, 'INVALID_ARGS')
    }
    const listed = questions.select(parent, reply.question_id)
    const above = listed.find(({ place }) => place === 'up')
    if (above) {
      const where = `is with ${whoIsAbove(parent)}, whose reply goes straight to the child`
      throw new HarnessError(`Question ${above.id} ${where}. Nothing was delivered.`, 'QUESTION_PASSED_UP')
    }
    checkBody('answer', isBlank(words) ? answer : words, host.config.maxMessageBytes)
    // Whatever the user has said meanwhile, asking them does not overrule it.
    if (!isBlank(words)) passing.pass(parent, listed, words, by)
    else {
      // Not what its unread mail leaves: it cannot read that while it is paused.
      for (const { child } of listed) checkFits(room.of(child), 'Your child', answer)
      user.check(parent, seen)
      questions.end(listed, { status: 'answered', by, answer })
    }
    return listed
  }

  return { give, canPassUp: passing.isPossible }
}
