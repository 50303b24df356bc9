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

export interface ClientContext {
  inject(services: string[], start: (ctx: ClientContext) => void): void
  effect(start: () => () => void): void
  locale: { register(namespace: string, words: object): () => void }
  slots: {
    inject(slot: string, register: () => () => void): void
    register<Props>(options: object, view: ComponentType<Props>): () => void
  }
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
  open(agentId: string, from: string): Promise<void>
  useSession: Hook<{ chat: ChatState }>
  useSessions: Hook<{ byId: Record<string, { running: boolean; parentId?: string; title?: string } | undefined> }>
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
  node: { name: string; args: string | null; outcome: { kind: 'success' | 'error'; text?: string } | null }
}

/** Calls `start` on a DSH that has what the rows need. A failure or an endless wait in here does not hold up the app. */
export function whenChatIsReady(root: ClientContext, start: (chat: ReturnType<typeof chatOf>) => void): void {
  root.inject(['slots', 'locale', 'conversation', 'conversationEvents', 'sessions'], (ctx) => {
    const open = async (agentId: string, from: string) => {
      // 0.1 can load a child only through its parent's list of children.
      await ctx.sessions.refreshSubagents(from)
      ctx.sessions.open(agentId)
    }
    start(chatOf(ctx, ctx.conversationEvents, open))
    hideRedundantRows(ctx)
  })
  root.inject(['slots', 'locale', 'uiConversation', 'uiWorkspace'], (ctx) => {
    start(chatOf(ctx, ctx.uiConversation.events, async (agentId) => ctx.uiWorkspace.openSession(agentId)))
  })
}

function chatOf(ctx: ClientContext, registry: Registry, open: Host['open']) {
  const draw = <Props>(name: string, key: string, view: ComponentType<Props>) =>
    ctx.slots.inject(name, () => ctx.slots.register({ name, key, locale: NAME, inject: () => ({ open }) }, view))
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

/** False for a fork, which inherits the log but not the children. */
export function useIsRunningChild({ sessionId, useSessions, useSessionStatus }: Host, agentId: string): boolean {
  const status = useSessionStatus?.((statuses) => statuses.get(agentId)?.running)
  return useSessions(({ byId }) => {
    const { running = false, parentId = sessionId } = byId[agentId] ?? {}
    return parentId === sessionId && (status ?? running)
  })
}

export const useTitle = ({ useSessions }: Host, agentId: string) => useSessions(({ byId }) => byId[agentId]?.title)

/** `result` is undefined while the call runs. */
export function callOf({ block }: ToolProps) {
  const json = block.call?.argsRaw ?? block.argsRaw ?? ''
  return { json, result: block.content && textOf(block.content), failed: block.isError === true }
}
