/** A question, the way to answer it, and what became of it. */
import { DECLINED, parseAsked } from '../messages/format.ts'
import { Actions, Box } from './controls.tsx'
import { Frame } from './frame.tsx'
import { type Host, usePath, useRunning } from './host.ts'
import { type Agent, Detail, DOT, Name, useLabel } from './parts.tsx'
import { isOpen, type Question } from './rows.ts'
import { Text } from './text.tsx'
import type { Word } from './words.ts'

const ANSWERED = { step: 'byParent', side: 'byParent', above: 'byAbove', user: 'byUser' } as const

/** `stalled` is true of a root that is not running: nothing but the person will set it going. */
function stateOf(question: Question, childRuns: boolean, stalled: boolean): Word {
  const { fact, name } = question
  // A crash logs no outcome until the session is loaded again, and version 0.1.0, which had no names, never logged one.
  if (isOpen(question) && (!childRuns || name === undefined)) return 'cutOff'
  if (!fact) return stalled ? 'withUser' : 'waiting'
  if (fact.kind === 'passed') return fact.to === 'the user' ? 'withUser' : 'withAbove'
  if (fact.kind === 'answered') return ANSWERED[fact.by]
  return fact.reason === DECLINED ? 'declined' : 'unanswered'
}

const askersIn = (askedBy = ''): Agent[] =>
  Array.from(askedBy.matchAll(/"([^"]*)" \(([^\s,)]+)\)/g), ([, name, agentId = '']) => ({ name, agentId }))

export function QuestionRow({ row, host }: { row: Question; host: Host }) {
  const { t } = host
  const { fact } = row
  const { question, options, fallback, askedBy, advice } = parseAsked(row.text)
  const below = askersIn(askedBy)
  const [asker = row, ...others] = below
  const running = useRunning(host, [row.agentId, asker.agentId])
  const isRoot = usePath(host, host.sessionId).length === 0
  const idle = host.useSession(({ running }) => !running)
  const state = stateOf(row, running.length > 0, isRoot && idle)
  const open = isOpen(row) && state !== 'cutOff'
  const answered = fact?.kind === 'answered' ? fact : undefined
  const name = useLabel(host, asker)
  return (
    <Frame id={row.id} kind="question" state={state} icon="question">
      <div className="sac-main sac-head">
        <span>
          <span className="sac-kind">{t('question')}</span>
          {[asker, ...others].map((agent) => (
            <span key={agent.agentId}>
              {DOT}
              <Name agent={agent} host={host} />
            </span>
          ))}
          {below[0] && (
            <>
              {` ${t('via')} `}
              <Name agent={row} host={host} />
            </>
          )}
        </span>
        <span className="sac-state" role="status">
          {t(state)}
          {answered?.by === 'side' && answered.tokens
            ? ` · ${t('tokens', { count: answered.tokens.toLocaleString() })}`
            : ''}
        </span>
      </div>
      {!others[0] && <Actions agent={asker} host={host} />}
      <div className="sac-asked">
        <Text text={question} lines={6} t={t} />
      </div>
      <Detail label="advice" text={[advice, row.advice].join('\n').trim()} t={t} />
      <Detail label="fallback" text={fallback} t={t} />
      {options[0] && !(open && host.commands.execute) && (
        <div className="sac-detail">
          <span className="sac-label">{t('options')}</span>
          <div className="sac-options">
            {[...new Set(options)].map((option) => (
              <bdi key={option}>{option}</bdi>
            ))}
          </div>
        </div>
      )}
      <Box host={host} command={`answer ${row.id}`} label={t('answerTo', { name })} options={options} wanted={open} />
      <Detail label="answer" text={answered?.answer} t={t} />
      <Detail label="reason" text={state === 'unanswered' && fact?.kind === 'unanswered' && fact.reason} t={t} />
    </Frame>
  )
}
