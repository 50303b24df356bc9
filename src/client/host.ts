/**
 * All that the client knows of DSH's web app, and how its release lines differ. The types are written out because DSH
 * does not publish those of its slots, and its client's `Context` collides with the server's.
 */
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'
import type { ComponentType } from 'react'
import { textOf } from '../messages/format.ts'
import { type ChatNode, DEFINITIONS } from './nodes.ts'
import { type Overview, overviewOf } from './overview.ts'
import { isRedundant } from './rows.ts'
import type { Translate } from './words.ts'

const NAME = 'subagent-channel'

declare const document: {
  createElement(tag: 'style'): { textContent: string; remove(): void }
  head: { append(element: object): void }
}

type Hook<State> = <Value>(select: (state: State) => Value) => Value

interface Registry {
  register(definition: object): void
  entries(): readonly { kind: string; buildViewNode?: (context: object) => ChatNode | null }[]
}

/** There is no `value` for a command that DSH does not know. */
type Executed = { ok: true; value?: { result: Outcome } } | { ok: false; error: { message: string } }
type Outcome = { kind: 'success' | 'error'; text?: string }

/** Rejects with the reason if the command fails. */
type Execute = (sessionId: string, line: string) => Promise<void>

type Sessions = Record<string, { running: boolean; parentId?: string; origin?: string; title?: string } | undefined>

export interface ClientContext {
  inject(services: string[], start: (ctx: ClientContext) => void): void
  effect(start: () => () => void): void
  locale: { register(namespace: string, words: object): () => void }
  slots: {
    inject(slot: string, register: () => () => void): void
    register<Props>(options: object, view: ComponentType<Props>): () => void
  }
  remote: { commands: { execute(sessionId: string, line: string, images: []): Promise<Executed> } }
  /** 0.1 */
  conversationEvents: Registry
  sessions: { open(id: string): void; refreshSubagents(parentId: string): Promise<void> }
  /** 0.2 */
  uiConversation: { events: Registry }
  uiWorkspace: { openSession(id: string): void }
}

interface ChatState {
  nodes: { values(): readonly ChatNode[] }
}

/** What DSH gives every row. Only 0.2 has the optional hooks. */
export interface Host {
  sessionId: string
  t: Translate
  /** `path` is the agents above it, from the top. */
  open(agentId: string, path: string[]): Promise<void>
  /** Empty while the page cannot run commands. */
  commands: { execute?: Execute }
  useSession: Hook<{ chat: ChatState; running: boolean }>
  useSessions: Hook<{ byId: Sessions }>
  useChat?: Hook<ChatState>
  useSessionStatus?: Hook<ReadonlyMap<string, { running?: boolean }>>
}

export interface NodeProps<Data> extends Host {
  node: { data: Data }
}

export interface ToolProps extends Host {
  toolName: string
  /** On 0.2 it has no arguments while the model is still writing them. */
  block: { argsRaw?: string; call?: { argsRaw: string } | null; content?: ContentBlock[]; isError?: boolean }
  inspect?: () => void
}

export interface CommandProps extends Host {
  node: { name: string; args: string | null; outcome: Outcome | null }
}

/** Calls `start` on a DSH that has what the rows need. A failure or an endless wait in here does not hold up the app. */
export function whenChatIsReady(root: ClientContext, start: (chat: ReturnType<typeof chatOf>) => void): void {
  root.inject(['slots', 'locale', 'conversation', 'conversationEvents', 'sessions'], (ctx) => {
    const open = async (agentId: string, path: string[]) => {
      // 0.1 can load a child only through its parent's list of children.
      for (const id of path) await ctx.sessions.refreshSubagents(id)
      ctx.sessions.open(agentId)
    }
    start(chatOf(ctx, ctx.conversationEvents, open))
    hideRedundantRows(ctx)
  })
  root.inject(['slots', 'locale', 'uiConversation', 'uiWorkspace'], (ctx) => {
    start(chatOf(ctx, ctx.uiConversation.events, async (agentId) => ctx.uiWorkspace.openSession(agentId)))
  })
}

function commandsOf(chat: ClientContext): Host['commands'] {
  const commands: Host['commands'] = {}
  chat.inject(['remote', 'remote.commands'], (ctx) =>
    ctx.effect(() => {
      commands.execute = async (sessionId, line) => {
        const reply = await ctx.remote.commands.execute(sessionId, line, [])
        if (!reply.ok) throw new Error(reply.error.message)
        const { kind, text } = reply.value?.result ?? { text: 'This session has no /subagents command.' }
        if (kind !== 'success') throw new Error(text)
      }
      return () => delete commands.execute
    }),
  )
  return commands
}

function chatOf(ctx: ClientContext, registry: Registry, open: Host['open']) {
  const props = { open, commands: commandsOf(ctx) }
  const draw = <Props>(name: string, key: string, view: ComponentType<Props>) =>
    ctx.slots.inject(name, () => ctx.slots.register({ name, key, locale: NAME, inject: () => props }, view))
  return {
    addWords: (words: object) => ctx.effect(() => ctx.locale.register(NAME, words)),
    addStyles: (css: string) =>
      ctx.effect(() => {
        const style = Object.assign(document.createElement('style'), { textContent: css })
        document.head.append(style)
        return () => style.remove()
      }),
    drawNode<Data>(kind: keyof typeof DEFINITIONS, view: ComponentType<NodeProps<Data>>) {
      draw('conversation.chat.node', kind, view)
      registry.register(DEFINITIONS[kind])
    },
    drawTool: (name: string, view: ComponentType<ToolProps>) => draw('tool.call.toolview', name, view),
    drawCommand: (name: string, view: ComponentType<CommandProps>) => draw('conversation.chat.commandview', name, view),
  }
}

/**
 * 0.1 draws every message again when it is read, and has no way to opt out. So its builder of those rows is wrapped
 * for as long as the plugin is loaded. Hiding them by style instead would leave the page to update each one.
 */
function hideRedundantRows(ctx: ClientContext): void {
  const messages = ctx.conversationEvents.entries().find(({ kind }) => kind === 'input-message')
  const build = messages?.buildViewNode
  if (!build) return
  ctx.effect(() => {
    messages.buildViewNode = (context) => {
      const node = build(context)
      return node?.kind === 'context' && isRedundant(node.data as UserMessage)
        ? { ...node, visibility: 'hidden' }
        : node
    }
    return () => Object.assign(messages, { buildViewNode: build })
  })
}

const overviews = new WeakMap<readonly ChatNode[], Overview>()

export function useOverview<Value>({ useChat, useSession }: Host, select: (overview: Overview) => Value): Value {
  const read = (chat: ChatState) => {
    // DSH wants the same answer for the same state, and this list stays the same until a node changes.
    const nodes = chat.nodes.values()
    const overview = overviews.get(nodes) ?? overviewOf(nodes)
    overviews.set(nodes, overview)
    return select(overview)
  }
  return useChat ? useChat(read) : useSession(({ chat }) => read(chat))
}

/** The agents above one, from the top. A fork has a `parentId` too, but nobody above it. */
function pathTo(byId: Sessions, agentId: string): string[] {
  const { origin, parentId } = byId[agentId] ?? {}
  return origin === 'subagent' && parentId ? [...pathTo(byId, parentId), parentId] : []
}

// A hook must give an equal value for an equal state, so lists pass through them as text.
const listOf = (text: string) => (text ? text.split(',') : [])

export const usePath = ({ useSessions }: Host, agentId: string) =>
  listOf(useSessions(({ byId }) => pathTo(byId, agentId).join()))

/** Those of `ids` that are below this session. None is for a fork, which inherits the log but not the children. */
export const useBelow = ({ sessionId, useSessions }: Host, ids: string[]) =>
  listOf(useSessions(({ byId }) => ids.filter((id) => pathTo(byId, id).includes(sessionId)).join()))

/** Those of `ids` that are below this session and running. */
export function useRunning(host: Host, ids: string[]): string[] {
  const below = useBelow(host, ids)
  const listed = listOf(host.useSessions(({ byId }) => below.filter((id) => byId[id]?.running).join()))
  const live = host.useSessionStatus?.((all) =>
    below.filter((id) => all.get(id)?.running ?? listed.includes(id)).join(),
  )
  return live === undefined ? listed : listOf(live)
}

export const useTitle = ({ useSessions }: Host, agentId: string) => useSessions(({ byId }) => byId[agentId]?.title)

/** `result` is undefined while the call runs. */
export function callOf({ block }: ToolProps) {
  const json = block.call?.argsRaw ?? block.argsRaw ?? ''
  return { json, result: block.content && textOf(block.content), failed: block.isError === true }
}
