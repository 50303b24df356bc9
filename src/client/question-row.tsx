/** A question and what became of it. */
import { DECLINED } from '../messages/format.ts'
import { type Host, useIsRunningChild } from './host.ts'
import { DOT, Icon, Name, Text } from './parts.tsx'
import { isOpen, type Question } from './rows.ts'
import type { Translate, Word } from './words.ts'

const ANSWERED = { step: 'byParent', side: 'byParent', above: 'byAbove', user: 'byUser' } as const

const ASKED = /^(.*?)(?:\nOptions \(or answer freely\):\n- (.*?))?(?:\nFallback without an answer: (.*))?$/s

function stateOf(question: Question, childRuns: boolean): Word {
  const { fact, name } = question
  // A crash logs no outcome until the session is loaded again, and version 0.1, which had no names, never logged one.
  if (isOpen(question) && (!childRuns || name === undefined)) return 'cutOff'
  if (!fact) return 'waiting'
  if (fact.kind === 'passed') return fact.to === 'the user' ? 'withUser' : 'withAbove'
  if (fact.kind === 'answered') return ANSWERED[fact.by]
  return fact.reason === DECLINED ? 'declined' : 'unanswered'
}

export function QuestionRow({ row, host }: { row: Question; host: Host }) {
  const { t } = host
  const { fact } = row
  const state = stateOf(row, useIsRunningChild(host, row.agentId))
  const [, question = '', options, fallback] = ASKED.exec(row.text) ?? []
  const answered = fact?.kind === 'answered' ? fact : undefined
  return (
    <div className="sac-row sac-question" data-subagent-row="question" data-state={state}>
      <Icon name="question" />
      <div className="sac-body">
        <div className="sac-head">
          <span>
            <span className="sac-kind">{t('question')}</span>
            {DOT}
            <Name row={row} host={host} />
          </span>
          <span className="sac-state" role="status">
            {t(state)}
            {answered?.by === 'side' && answered.tokens
              ? ` · ${t('tokens', { count: answered.tokens.toLocaleString() })}`
              : ''}
          </span>
        </div>
        <div>
          <Text text={question} lines={6} t={t} />
        </div>
        <Detail label="options" text={options?.replaceAll('\n- ', ' / ')} t={t} />
        <Detail label="fallback" text={fallback} t={t} />
        <Detail label="put" text={fact && 'put' in fact && fact.put} t={t} />
        <Detail label="answer" text={answered?.answer} t={t} />
        <Detail label="reason" text={state === 'unanswered' && fact?.kind === 'unanswered' && fact.reason} t={t} />
      </div>
    </div>
  )
}

function Detail({ label, text, t }: { label: Word; text: string | false | undefined; t: Translate }) {
  if (!text) return null
  return (
    <div className={`sac-detail sac-${label}`}>
      <span className="sac-label">{t(label)}</span>
      <div>
        <Text text={text} t={t} />
      </div>
    </div>
  )
}
