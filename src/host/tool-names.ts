/** The tool names this plugin treats specially, across every DSH release line. */

export const PARENT_MESSAGE = 'subagent_parent_message'
export const SEND_MESSAGE = 'subagent_send_message'
export const ASK_PARENT = 'subagent_ask_parent'
export const ANSWER = 'subagent_answer'
export const CHECK = 'subagent_check'
export const TASK = 'subagent_task'
export const CANCEL = 'subagent_cancel'
export const ASK_USER = 'ask_user_question'
export const RUN_CODE = 'run_code'
export const WAIT_AGENT = 'wait_agent'

export const OWN_TOOLS = [PARENT_MESSAGE, SEND_MESSAGE, ASK_PARENT, ANSWER, CHECK, TASK, CANCEL]

/** DSH's tools that open a dialog. */
export const DIALOG_TOOLS = [ASK_USER, 'exit_plan_mode']

/** DSH's own tools for messaging, listing and waiting on other agents. */
export const COORDINATION_TOOLS = [
  'send_message',
  'session_send_message',
  'followup_task',
  'report',
  'list_agents',
  WAIT_AGENT,
  'job_list',
  'job_output',
]

/** DSH's tools that start other agents. */
export const STARTING_TOOLS = ['subagent', 'subagent_fork', 'workflow', 'ralph', 'spawn_teammate']

/** Tools that start or steer other agents. */
export const DELEGATION_TOOLS = [
  ...[TASK, CANCEL, ...STARTING_TOOLS],
  ...['subagent_codex', 'subagent_claude_code', 'subagent_oar', 'followup_task', 'interrupt_agent'],
]

export const SHELLS = ['bash', 'pwsh']
export const WRITING_TOOLS = ['write', 'edit', 'apply_patch', 'str_replace_editor']
