/**
 * Tells DSH which events make which nodes of the chat. DSH updates every visible node at every event, so the node of a
 * report is hidden, and one more node draws a whole run of them.
 */
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { fold, isRedundant, type Row, rowOf } from './rows.ts'

export const ROW = 'subagent-channel'
export const RUN = 'subagent-channel-reports'

export interface ChatNode {
  kind: string
  anchorSeq: number
  visibility: 'visible' | 'hidden'
  data: unknown
}

/** The events that DSH has gathered for one node. */
interface Context<State = unknown> {
  key: string
  id: string
  matches: readonly { event: SessionEvent }[]
  state?: State
  current: ReadonlyMap<string, ChatNode | null>
}

const seqOf = ({ matches }: Context) => matches[0]?.event.seq ?? 0

function node(kind: string, context: Context, visible: boolean, data: unknown) {
  const { key, id } = context
  // 0.2 folds away whatever belongs to a turn.
  const place = { target: 'chat', anchorSeq: seqOf(context), location: { kind: 'session' } }
  return { key, id, kind, ...place, visibility: visible ? 'visible' : 'hidden', data }
}

const common = { target: 'chat', update: ({ state }: Context) => state, publication: () => 'animation-frame' }

const standsAlone = (row: Row) => (row.kind === 'child' ? Boolean(row.start?.type) : row.kind !== 'report')

const row = {
  ...common,
  kind: ROW,
  match(event: SessionEvent) {
    const id = rowOf(event)?.id
    // 0.1 throws on a second `start`, and no event can tell that it is the first of its row.
    return id === undefined ? null : { id, role: 'update' }
  },
  start: () => null,
  buildViewNode(context: Context) {
    const data = fold(context.matches.map(({ event }) => event))
    return node(ROW, context, data !== undefined && standsAlone(data), data)
  },
}

const DRAWN_BY_DSH = new Set(['assistant/message', 'tool/call', 'command/run', 'turn/end'])

/** Whether an event is a report or puts another row in the chat. */
function takesPlace(event: SessionEvent): boolean {
  const row = rowOf(event)
  if (row?.kind === 'child') return standsAlone(row)
  if (row) return row.kind !== 'question' || !row.fact
  return event.type === 'user/message' ? !isRedundant(event.data) : DRAWN_BY_DSH.has(event.type)
}

type Place = 'opens a run' | 'in a run' | 'other'

const run = {
  ...common,
  kind: RUN,
  match: (event: SessionEvent) => (takesPlace(event) ? { id: String(event.seq), role: 'start' } : null),
  start(
    _: Context,
    { event }: { event: SessionEvent },
    earlier: { previous(kind: string): Context<Place> | undefined },
  ): Place {
    if (rowOf(event)?.kind !== 'report') return 'other'
    return (earlier.previous(RUN)?.state ?? 'other') === 'other' ? 'opens a run' : 'in a run'
  },
  buildViewNode(context: Context<Place>) {
    const opens = context.state === 'opens a run'
    // Loading older history can move the start of a run, and DSH throws if a node is taken back.
    return opens || context.current.get('chat') ? node(RUN, context, opens, seqOf(context)) : null
  },
}

export const DEFINITIONS = { [ROW]: row, [RUN]: run }
