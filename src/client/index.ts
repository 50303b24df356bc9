/** The web client: it draws what the session log holds of the channel, and acts only through `/subagents`. */
import { TOOL_NAMES } from './calls.ts'
import { ChannelRow } from './channel-row.tsx'
import { CommandRow } from './command-row.tsx'
import { type ClientContext, whenChatIsReady } from './host.ts'
import { ROW, RUN } from './nodes.ts'
import { Reports } from './reports.tsx'
import css from './styles.css'
import { ToolRow } from './tool-row.tsx'
import { en, zh } from './words.ts'

export function apply(ctx: ClientContext): void {
  whenChatIsReady(ctx, (chat) => {
    chat.addWords({ en, zh })
    chat.addStyles(css)
    chat.drawNode(ROW, ChannelRow)
    chat.drawNode(RUN, Reports)
    chat.drawCommand('subagents', CommandRow)
    for (const name of TOOL_NAMES) chat.drawTool(name, ToolRow)
  })
}
