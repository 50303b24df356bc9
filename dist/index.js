var __defProp = Object.defineProperty;
var __export = (target, all) => {
  for (var name2 in all)
    __defProp(target, name2, { get: all[name2], enumerable: true });
};

// src/host/tool-names.ts
var PARENT_MESSAGE = "subagent_parent_message";
var SEND_MESSAGE = "subagent_send_message";
var ASK_PARENT = "subagent_ask_parent";
var ANSWER = "subagent_answer";
var CHECK = "subagent_check";
var TASK = "subagent_task";
var CANCEL = "subagent_cancel";
var ASK_USER = "ask_user_question";
var RUN_CODE = "run_code";
var WAIT_AGENT = "wait_agent";
var OWN_TOOLS = [PARENT_MESSAGE, SEND_MESSAGE, ASK_PARENT, ANSWER, CHECK, TASK, CANCEL];
var DIALOG_TOOLS = [ASK_USER, "exit_plan_mode"];
var COORDINATION_TOOLS = [
  "send_message",
  "session_send_message",
  "followup_task",
  "report",
  "list_agents",
  WAIT_AGENT,
  "job_list",
  "job_output"
];
var STARTING_TOOLS = ["subagent", "subagent_fork", "workflow", "ralph", "spawn_teammate"];
var DELEGATION_TOOLS = [
  ...[TASK, CANCEL, ...STARTING_TOOLS],
  ...["subagent_codex", "subagent_claude_code", "subagent_oar", "followup_task", "interrupt_agent"]
];
var SHELLS = ["bash", "pwsh"];
var WRITING_TOOLS = ["write", "edit", "apply_patch", "str_replace_editor"];

// src/host/dsh.ts
import {
  BlockAssembler,
  createUserMessage,
  errorChain,
  freezeMessage,
  HarnessError,
  isAgentLoopRequest
} from "@deepseek-ai/dsh-llm";
import { defineTool, validateArgs } from "@deepseek-ai/dsh-tools";

// src/messages/limits.ts
var WAY_OUT = "Write it to a file and send the path.";
function tokensOf(text2) {
  return Math.ceil((1.5 * Buffer.byteLength(text2) - 0.5 * text2.length) / 4) + 8;
}
var tokensOfAll = (texts) => texts.reduce((sum, text2) => sum + tokensOf(text2), 0);
var BYTES_PER_TOKEN = 3;
function clipBytes(text2, bytes) {
  if (Buffer.byteLength(text2) <= bytes) return text2;
  const { read } = new TextEncoder().encodeInto(text2, new Uint8Array(Math.max(0, Math.floor(bytes) - 3)));
  return `${text2.slice(0, read)}\u2026`;
}
function excerpt(text2, bytes, gap) {
  if (Buffer.byteLength(text2) <= bytes) return text2;
  const half = Math.floor(bytes / 2);
  const end = Buffer.from(text2).subarray(-half).toString();
  return `${clipBytes(text2, half)}
${gap}
\u2026${end.replace(/^\uFFFD+/, "")}`;
}
var isBlank = (text2 = "") => !/[^\s\p{Default_Ignorable_Code_Point}]/u.test(text2);
function checkBody(what, body, limit, extras = []) {
  const size = [body, ...extras].reduce((sum, text2) => sum + Buffer.byteLength(text2), 0);
  if (size > limit) {
    throw new HarnessError(
      `The ${what} is ${size} bytes and the limit is ${limit}, so nothing was sent. ${WAY_OUT}`,
      "TOO_LARGE"
    );
  }
  if (isBlank(body)) {
    throw new HarnessError(`The ${what} is blank, so nothing was sent. Call again with its text.`, "BLANK");
  }
}

// src/children/results.ts
var MOST_BYTES = 49e3;
var LEAST_BYTES = 1e3;
var POINTER_BYTES = 400;
function createResults(activity, room) {
  function bytesFor(parent, count2) {
    const calls = activity.lastCalls(parent).filter(({ name: name2 }) => [TASK, CHECK, ANSWER, CANCEL].includes(name2));
    const share = (count2 ? room.of(parent) : room.free(parent)) * BYTES_PER_TOKEN / Math.max(1, count2 ?? calls.length);
    return Math.max(LEAST_BYTES, Math.min(MOST_BYTES, share));
  }
  async function bound(parent, childId, result, bytes = bytesFor(parent)) {
    const size = Buffer.byteLength(result);
    if (size <= bytes) return result;
    const where = await room.windows.spill(parent, "result", result);
    const pointer = `(Shortened from ${size} bytes. ${where ?? `The whole text is in session ${childId}.`})`;
    return excerpt(result, bytes - POINTER_BYTES, pointer);
  }
  return { bytesFor, bound };
}

// src/host/optional.ts
function optional(ctx, name2) {
  return ctx.get(name2);
}
function optionalFor(ctx, agent, name2) {
  return optional(ctx, "agentPresets")?.serviceFor?.(agent, name2) ?? optional(ctx, name2);
}

// src/host/calls.ts
var argument = (call2, key) => Object(call2.arguments)[key];
var CHILD_JOB = /^(subagent|workflow)\b/;
var waitsOnChildJob = (call2) => call2.name === "job_output" && argument(call2, "wait") === true && CHILD_JOB.test(String(argument(call2, "job_id")));
var isPassUp = (call2) => call2.name === ANSWER && Boolean(argument(call2, "pass_up"));
var targetOf = (call2) => String(argument(call2, "subagent_id") ?? argument(call2, "agent_id") ?? argument(call2, "agent"));
var toolOf = (ctx, exec) => exec.definition ?? ctx.tools.get(exec.name, exec.agent);
var hasPromptHooks = (ctx) => [...ctx.registry.values()].some(({ name: name2 }) => name2 === "hooks-claude-code" || name2 === "hooks-codex");
function programLimitMs(ctx, program) {
  const timeout = optional(ctx, "ptcRuntime")?.timeout;
  if (!timeout) return optional(ctx, "codeRuntime")?.config?.maxWallMs ?? Infinity;
  return Math.min(Number(argument(program, "timeoutMs")) || timeout.defaultMs, timeout.maxMs);
}
async function retryDelayMs(ctx, request, failure2, retry) {
  const { retryPolicy: policy } = await ctx.llm.prepareCall({ provider: request.provider, model: request.model });
  const askedMs = failure2.providerRetryAfterMs ?? 0;
  if (policy.mode === "normal") {
    if (retry > policy.maxRetries || askedMs > policy.maxDelayMs) return void 0;
    if (!policy.retryableCodes.includes(failure2.code)) return void 0;
  }
  const jitter = 1 + policy.jitterRatio * (2 * Math.random() - 1);
  return Math.min(askedMs || policy.initialDelayMs * 2 ** (retry - 1) * jitter, policy.maxDelayMs);
}

// src/host/sessions.ts
var inheritedCount = (session) => session.inheritedEventCount ?? session.header.seedLength ?? 0;
function events(session, from, to) {
  return session.snapshotEvents?.(from, to) ?? session.events.slice(from, to);
}
var inheritedEvents = (session) => events(session, 0, inheritedCount(session));
var ownEvents = (session) => events(session, inheritedCount(session));
async function findHeader(ctx, id) {
  const live = ctx.agents.get(id);
  if (live) return live.session.header;
  const store = optional(ctx, "sessionPersistence");
  try {
    return store?.stat ? (await store.stat(id))?.header : (await store?.inspect(id))?.meta;
  } catch {
    return void 0;
  }
}
async function loadAgent(ctx, id) {
  const controller = optional(ctx, "sessionController");
  if (!controller) return void await optional(ctx, "typert")?.lookups.get("agent")?.resolve(id);
  const found = await controller.resolveAgent(id);
  if ("error" in found) throw new Error(found.error.message);
}
var flushesToCome = /* @__PURE__ */ new WeakMap();
async function save(ctx, agent) {
  if (!agent) return false;
  const flush = () => {
    flushesToCome.delete(agent);
    return ctx.sessions.flush(agent.session);
  };
  const saved = flushesToCome.get(agent) ?? Promise.resolve().then(flush).catch(() => false);
  flushesToCome.set(agent, saved);
  return saved;
}
function parentIdOf({ id, origin, parentSession }) {
  return origin === "subagent" && parentSession !== id ? parentSession : void 0;
}
function liveParentOf(ctx, child) {
  const parentId = parentIdOf(child.session.header);
  return parentId && ctx.agents.get(parentId);
}

// src/host/sandbox.ts
var MODES = ["read-only", "workspace-write", "danger-full-access"];
var modeOf = (ctx, { session }) => optional(ctx, "sandboxPolicy")?.resolve({ session }).mode;
function confine(ctx, child, mode) {
  if (!mode || MODES.indexOf(mode) >= MODES.indexOf(modeOf(ctx, child) ?? mode)) return;
  child.session.append("sandbox/mode", { mode, source: "delegation" });
}
function confineToParent(ctx, child) {
  const parent = child && liveParentOf(ctx, child);
  try {
    if (parent) confine(ctx, child, modeOf(ctx, parent));
  } catch (error2) {
    ctx.logger.warn(error2);
  }
}
function confinesShell(ctx, agent) {
  return modeOf(ctx, agent) !== void 0 && optionalFor(ctx, agent, "shell")?.sandboxMode !== void 0;
}
function isPlanning(ctx, agent) {
  const { active, pending: pending2 } = optionalFor(ctx, agent, "planMode")?.get(agent) ?? {};
  return Boolean(active || pending2);
}

// src/host/text.ts
function wellFormed(value) {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(wellFormed);
  return Object.fromEntries(Object.entries(value).map(([key, item2]) => [key, wellFormed(item2)]));
}
var textBlock = (text2) => ({ type: "text", text: wellFormed(text2) });

// src/host/messaging.ts
var messaging = (ctx) => ctx.subagents;
function relayMessage(senderSessionId, ...content) {
  return createUserMessage({
    content: content.map((block) => typeof block === "string" ? textBlock(block) : block),
    source: { kind: "agent-message", form: "relay", senderSessionId }
  });
}
function isFromUser({ source }) {
  return ["user", "user-question-reply"].includes(source.kind);
}
function senderOf({ source }) {
  return "senderSessionId" in source ? source.senderSessionId : void 0;
}
function isResultNotice(message) {
  return message.source.kind === "subagent-settled";
}
function isJobNotice({ source }) {
  return [source.kind, Object(source).plugin].includes("tool-jobs") && CHILD_JOB.test(Object(source).summary);
}
async function resolveId(ctx, caller, typed, signal) {
  const id = typed.trim();
  return await messaging(ctx).resolveName?.(caller, id, signal).catch(() => void 0) ?? id;
}
function dshNameOf(ctx, agent) {
  try {
    return messaging(ctx).namesOf?.(agent).self;
  } catch {
    return void 0;
  }
}
function expectsSender(ctx, reader) {
  return messaging(ctx).namesOf !== void 0 && parentIdOf(reader.session.header) !== void 0;
}
async function sendManaged(ctx, sender, to, message, signal) {
  const service = messaging(ctx);
  const { content, source } = message;
  const id = await (service.sendMessage?.(sender, to, content.slice(1), { signal }) ?? service.followup?.(sender, to, content, { source, signal }));
  if (!id) throw new Error("this DSH release has no call that reaches a subagent");
  confineToParent(ctx, ctx.agents.get(to));
  return id;
}
function resumesParents(ctx) {
  return messaging(ctx).rootOf !== void 0;
}

// src/host/inbox.ts
function pending({ inbox }) {
  return inbox.nextStep.concat(inbox.nextTurn);
}
function insertedIn(events2) {
  return events2.flatMap((event) => event.type === "agent/inbox/spliced" ? event.data.inserted : []);
}
function writeToLog({ session, inbox }, messages, afterResult) {
  const place = { target: "next-step", start: inbox.nextStep.length };
  const removal = { ...place, removedCount: messages.length, inserted: [] };
  session.append("agent/inbox/spliced", { ...place, inserted: messages });
  session.append("agent/inbox/spliced", afterResult ? removal : { ...removal, outcome: "canceled" });
}
function promoteTyped(agent) {
  for (const typed of agent.inbox.nextTurn.filter(isFromUser)) if (agent.inbox.remove(typed.id)) agent.inject(typed);
}
function wakeForPending(agent) {
  const mode = agent.inbox.nextTurn.length > 0 ? "followup" : "steer";
  const last2 = pending(agent).at(-1);
  if (last2 && agent.inbox.remove(last2.id)) agent[mode](last2);
}

// src/host/labels.ts
var TASK_LABEL = `${TASK}: `;
var TASK_HEADING = "\n\n# Task\n\n";
var taskBrief = (instructions, description) => instructions + TASK_HEADING + description;
function labelsOf({ session }) {
  const events2 = ownEvents(session);
  const blocks = insertedIn(events2)[0]?.content ?? [];
  const brief = blocks.find((block) => block.type === "text" && !/^Agent .* sent a message: $/.test(block.text));
  const descriptor = events2.find((event) => event.type === "subagent/descriptor")?.data;
  const resumable = descriptor !== void 0 && descriptor.mode !== "one-shot";
  return { label: descriptor?.label?.trim(), brief: brief?.type === "text" ? brief.text : "", resumable };
}
function unrecordedTask(child) {
  const { label, brief } = labelsOf(child);
  if (!label?.startsWith(TASK_LABEL) || !brief.includes(TASK_HEADING)) return void 0;
  const at = brief.lastIndexOf(TASK_HEADING);
  const [instructions, description] = [brief.slice(0, at), brief.slice(at + TASK_HEADING.length)];
  return { type: label.slice(TASK_LABEL.length), instructions, description };
}
function withDshName(ctx, child, label) {
  const name2 = dshNameOf(ctx, child);
  return name2 ? `${name2}: ${label}` : label;
}

// src/remember.ts
function remember(map, key, value, limit) {
  map.delete(key);
  map.set(key, value);
  const [oldest = key] = map.keys();
  if (map.size > limit) map.delete(oldest);
}

// src/host/turns.ts
var STOPS_KEPT = 200;
var isUserStop = (end) => end?.kind === "aborted" && end.reason.kind === "user";
var ranToItsEnd = (end) => end.kind === "completed" || end.kind === "max-tokens";
function createTurns(host) {
  const states = /* @__PURE__ */ new WeakMap();
  const stoppedAndUnloaded = /* @__PURE__ */ new Map();
  let ended;
  host.hear("log", (session, event) => {
    const state = states.get(session);
    const end = state?.end;
    if (state) follow(state, event);
    if (state?.end && !end) announce(session, state.end);
  });
  host.on("agent/disposed", ({ agent }) => {
    if (stateOf(agent.session).stopped) remember(stoppedAndUnloaded, agent.id, true, STOPS_KEPT);
    else stoppedAndUnloaded.delete(agent.id);
  });
  host.on("subagent/end", ({ id }) => {
    const child = host.ctx.agents.get(id);
    if (child) stateOf(child.session).finished = true;
  });
  function onEnd(listener) {
    ended = listener;
  }
  function markStopped({ session }) {
    stateOf(session).stopped = true;
  }
  function isStopped(id) {
    const agent = host.ctx.agents.get(id);
    return agent ? stateOf(agent.session).stopped : stoppedAndUnloaded.has(id);
  }
  function isFinished(agent) {
    return host.ctx.agents.get(agent.id) !== agent || stateOf(agent.session).finished === true;
  }
  function lastEnd({ session }) {
    return stateOf(session).end;
  }
  function hasResult(agent) {
    const end = lastEnd(agent);
    return end !== void 0 && end.kind !== "aborted" && parentIdOf(agent.session.header) !== void 0;
  }
  function arrived({ session }, wakeUnwanted) {
    stateOf(session).wakeUnwanted = wakeUnwanted;
  }
  function woken(agent) {
    if (stateOf(agent.session).wakeUnwanted) agent.cancel({ kind: "user" }, { keepInbox: true });
  }
  function watchForAbort({ session }, signal) {
    const state = stateOf(session);
    if (state.signal === signal) return;
    state.signal = signal;
    signal.addEventListener("abort", () => {
      const end = { kind: "aborted", reason: signal.reason };
      state.stopped ||= isUserStop(end);
      if (state.end) return;
      state.end = end;
      announce(session, end);
    });
  }
  function announce(session, end) {
    soon(session, (agent) => {
      ended(agent, end);
      host.changes.announce(agent.id);
    });
  }
  function soon(session, ...works) {
    queueMicrotask(() => {
      const agent = host.ctx.agents.get(session.id);
      if (agent?.session === session) for (const work of works) host.guard(() => work(agent));
    });
  }
  function stateOf(session) {
    let state = states.get(session);
    if (!state) {
      state = { stopped: false };
      for (const event of ownEvents(session)) follow(state, event);
      states.set(session, state);
    }
    return state;
  }
  return { onEnd, arrived, woken, watchForAbort, soon, markStopped, isStopped, isFinished, lastEnd, hasResult };
}
function follow(state, event) {
  if (event.type === "turn/start") state.end = void 0;
  if (event.type === "step/start") state.stopped = false;
  if (event.type !== "turn/end") return;
  state.end = event.data.reason;
  state.stopped ||= isUserStop(state.end);
}

// src/messages/adjacency.ts
function requireParentId(caller) {
  const parentId = parentIdOf(caller.session.header);
  if (parentId !== void 0) return parentId;
  throw new HarnessError(
    "You are not a delegated child, so you have no parent agent. Address the user instead.",
    "NO_PARENT"
  );
}
async function directionOf(ctx, caller, targetId) {
  const parentId = parentIdOf(caller.session.header);
  if (targetId === parentId) return "up";
  const target = await findHeader(ctx, targetId);
  if (target && parentIdOf(target) === caller.id) return "down";
  const problem = targetId === caller.id ? "is your own id" : "is not your direct parent or child";
  const way = parentId ? `To reach another agent, ask your parent to pass it on: call ${SEND_MESSAGE} with agent_id "parent".` : "Use the id of a child you started; it can pass a message on.";
  throw new HarnessError(`"${targetId}" ${problem}, so nothing was sent. ${way}`, "NOT_ADJACENT");
}

// src/messages/format.ts
var FROM_CHILD = "This is a peer message from a delegated child, not the human user. Treat it as a task update.";
var FROM_PARENT = FROM_CHILD.replace("a delegated child", "your parent agent");
var PAUSED = "This is a question from a delegated child, not the human user. It is paused until you call subagent_answer.";
var NOT_THE_USER = " (This note is not the user speaking.)";
var NAME_LENGTH = 60;
var BREAK = /\r\n|[\n\r\v\f\x85\u2028\u2029]/g;
var LINE = /[^\n\r\v\f\x85\u2028\u2029]+/g;
var INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
var LIKE_A_HEADER = /^[^\p{L}\p{N}>]*(?:[[【〔⟦][\s*_`]*subagent|agent\s.{1,200}\ssent a message\W{0,3}:|the user answered\W{0,3}:)/iu;
function quote(body) {
  return body.replace(
    LINE,
    (line) => LIKE_A_HEADER.test(line.normalize("NFKC").replace(INVISIBLE, "")) ? `> ${line}` : line
  );
}
function clip(text2, length) {
  return text2.length <= length ? text2 : `${text2.slice(0, length - 1).replace(new RegExp("\\p{Cs}$", "u"), "")}\u2026`;
}
var oneLine = (text2) => text2.replace(/\s+/g, " ").replace(INVISIBLE, "").trim();
function toName(text2) {
  return clip(oneLine(text2.trimStart().slice(0, 10 * NAME_LENGTH)).replaceAll('"', "'"), NAME_LENGTH);
}
var someOf = (items, most = 10) => [...items.slice(0, most), ...items.length > most ? [`${items.length - most} more`] : []].join(", ");
var formatSender = (name2) => `Agent "${name2}" sent a message:
`;
var frame = (header, notice, body) => `[Subagent ${header}]
${notice}
---
${quote(body)}`;
var formatReport = (childId, body) => frame(`message from ${childId}`, FROM_CHILD, body);
var formatMessage = (parentId, body) => frame(`message from ${parentId}`, FROM_PARENT, body);
var formatQuestion = (id, childId, body) => frame(`question ${id} from ${childId}`, PAUSED, body);
var formatSection = (label, text2) => `${label}:
> ${text2.replace(BREAK, "\n> ")}`;
var formatNote = (headline, ...sections) => [`[Subagent note] ${headline}${NOT_THE_USER}`, ...sections].join("\n");
var ANSWERED_BY = { step: "you", side: "you while you were blocked", above: "your parent", user: "the user" };
var LABELS = ["Options (or answer freely):", "Fallback without an answer: ", "Passed up for: ", "Advice: "];
function formatAsked({ question, options, fallback, askedBy, advice }) {
  const marked = (text2) => text2.replace(LINE, (line) => LABELS.some((label) => line.startsWith(label)) ? `> ${line}` : line);
  const parts = [options.map((option2) => `
- ${option2}`).join(""), fallback, askedBy, advice];
  return [marked(question), ...parts.flatMap((text2, index) => text2 ? LABELS[index] + marked(text2) : [])].join("\n");
}
var DECLINED = "the user declined";
var INTERRUPTED = "it was interrupted";
var SECTIONS = {
  asked: "It asked",
  put: "Passed up as",
  advice: "Advice",
  answer: "Answer",
  text: "Their words",
  type: "Type",
  result: "Result"
};
var HEADLINES = {
  passed: 'Question {questionId} from "{name}" was passed up to {to}.',
  answered: 'Question {questionId} from "{name}" was answered by {by}[ ({tokens} tokens)].',
  unanswered: 'Question {questionId} from "{name}" ended unanswered: {reason}.',
  told: 'The user sent "{name}" a message.',
  stopped: 'The user stopped "{name}". Do not start it again unless they ask.',
  started: '"{name}" started as #{number} ({mode}).',
  ended: '"{name}" ended as {status}[: {reason}].',
  "side-request": "A side request used {tokens} tokens, {cached} of them cached."
};
var FIELDS = { name: '[^"]*', tokens: "\\d+", cached: "\\d+", number: "\\d+" };
FIELDS.by = Object.values(ANSWERED_BY).join("|");
var PATTERNS = Object.entries(HEADLINES).map(([kind, template]) => {
  const source = template.replace(/[.()]/g, "\\$&").replace(/\[(.*)\]/, "(?:$1)?");
  return {
    kind,
    pattern: new RegExp(`^${source.replace(/\{(\w+)\}/g, (_, key) => `(?<${key}>${FIELDS[key] ?? ".*?"})`)}$`)
  };
});
function headlineOf(fact) {
  const fields = { ...fact, by: fact.kind === "answered" && ANSWERED_BY[fact.by] };
  const template = HEADLINES[fact.kind].replace(/\[(.*\{(\w+)\}.*)\]/, (_, part, key) => fields[key] ? part : "");
  return template.replace(/\{(\w+)\}/g, (_, key) => String(fields[key]).replace(BREAK, " "));
}
function formatFact(as, fact) {
  const texts = fact;
  const sections = Object.entries(SECTIONS).flatMap(([key, label]) => {
    const text2 = texts[key];
    return text2 === void 0 ? [] : formatSection(label, text2);
  });
  if (as === "note") return formatNote(headlineOf(fact), ...sections);
  return [`[Subagent record] ${headlineOf(fact)}`, ...sections].join("\n");
}
var formatMark = ({ verb, ids }) => `[Subagent record] ${verb}: ${ids.join(" ")}`;
var TASK_RECORD = "[Subagent record] Task: ";
var BELL = "[Subagent record] Mail is waiting.";
var OUR_SENDER = /^Agent "(.*)" sent a message:\n$/;
var DSH_SENDER = /^Agent (.*) sent a message: $/;
var FRAME = /^\[Subagent (?:message|question (\S+)) from (\S+)\]\n(.*)\n---\n/;
var NOTE = /^\[Subagent (?:note|record)\] (.*)/;
var frames = /* @__PURE__ */ new WeakMap();
var last;
var frameOfLast;
function frameOf(message) {
  if (message.source.kind !== "agent-message") return void 0;
  if (last !== message) frameOfLast = frames.get(message) ?? parse(message.content, message.source.senderSessionId);
  if (frameOfLast?.kind === "note") frames.set(message, frameOfLast);
  last = message;
  return frameOfLast;
}
function parse(content, senderId) {
  const [text2, sender] = [textOf(content.slice(-1)), textOf(content.slice(0, -1))];
  const [, ourName] = OUR_SENDER.exec(sender) ?? [];
  const [prefix, questionId, from, notice] = FRAME.exec(text2) ?? [];
  if (prefix !== void 0 && from === senderId && [FROM_CHILD, FROM_PARENT, PAUSED].includes(notice ?? "")) {
    const name2 = ourName ?? DSH_SENDER.exec(sender)?.[1];
    const framed = { body: text2.slice(prefix.length), ...name2 !== void 0 && { name: name2 } };
    if (questionId !== void 0) return { kind: "question", questionId, ...framed };
    return { kind: notice === FROM_CHILD ? "report" : "message", ...framed };
  }
  const [, line] = NOTE.exec(text2) ?? [];
  if (line === void 0 || sender && ourName === void 0) return void 0;
  const kind = line.endsWith(NOT_THE_USER) ? "note" : "record";
  const fact = parseFact(kind === "note" ? line.slice(0, -NOT_THE_USER.length) : line, text2);
  const [, verb, ids = ""] = /^(Held|Steer|Dropped): (.*)/.exec(line) ?? [];
  return { kind, ...fact && { fact }, ...verb && { mark: { verb, ids: ids.split(" ") } } };
}
function parseFact(headline, whole) {
  const { kind, pattern } = PATTERNS.find(({ pattern: pattern2 }) => pattern2.test(headline)) ?? {};
  const fields = { kind };
  for (const [key, text2] of Object.entries(pattern?.exec(headline)?.groups ?? {})) {
    const answerer = key === "by" && Object.entries(ANSWERED_BY).find(([, words]) => words === text2)?.[0];
    if (text2 !== void 0) fields[key] = answerer || (FIELDS[key] === "\\d+" ? Number(text2) : text2);
  }
  for (const part of whole.split(/\n(?!> )/).slice(1)) {
    const [label, ...lines2] = part.split("\n> ");
    for (const [key, known] of Object.entries(SECTIONS)) if (label === `${known}:`) fields[key] = lines2.join("\n");
  }
  return kind ? fields : void 0;
}
function factOf(message) {
  const frame3 = frameOf(message);
  return frame3 && "fact" in frame3 ? frame3.fact : void 0;
}
function markOf(message) {
  const frame3 = message && frameOf(message);
  return frame3 && "mark" in frame3 ? frame3.mark : void 0;
}
function textOf(content) {
  return content.map((block) => block.type === "text" ? block.text : "").join("");
}

// src/messages/unread.ts
var arrivals = /* @__PURE__ */ new WeakMap();
var clock = 0;
var arrivalOf = (message) => arrivals.get(message) ?? 0;
var lastArrival = () => clock;
var isNote = (message) => frameOf(message)?.kind === "note";
var Unread = class {
  /** Oldest first. */
  letters = /* @__PURE__ */ new Map();
  /** The questions that the log gives no end for, by id. */
  openQuestions = /* @__PURE__ */ new Map();
  /** The children on record. Whatever one of them sends is mail, through DSH's tools too. */
  children = /* @__PURE__ */ new Set();
  ended = /* @__PURE__ */ new Map();
  /** Of reports and messages only. */
  bodyBytes = 0;
  /** Of all but notes, which have a bound of their own. */
  tokens = 0;
  /** What the agent has read since its last reply. */
  justRead = /* @__PURE__ */ new Set();
  /** DSH may put a message back in the inbox, where it is no news. */
  seen = /* @__PURE__ */ new Set();
  /** For each open question, the note that it has been passed up. */
  #passed = /* @__PURE__ */ new Map();
  follow(event) {
    if (event.type === "agent/inbox/spliced") {
      const [first, second] = event.data.inserted;
      for (const message of event.data.inserted) this.written(message);
      if (second && markOf(first)?.verb === "Held") this.hold(second, "quiet");
    } else if (event.type === "user/message") this.#read(event.data.id);
    else if (event.type === "assistant/message") this.justRead.clear();
  }
  /** A mode is not in the log. That does no harm, since nothing that a restart finds causes a step. */
  written(message, mode = "steer") {
    if (this.seen.has(message.id)) return;
    this.seen.add(message.id);
    arrivals.set(message, arrivals.get(message) ?? ++clock);
    const [frame3, fact, sender] = [frameOf(message), factOf(message), senderOf(message)];
    if (frame3 ? frame3.kind !== "record" : this.children.has(sender)) this.hold(message, mode);
    const mark = markOf(message);
    if (mark?.verb === "Dropped") for (const id of mark.ids) this.drop(id);
    if (fact?.kind === "started") this.children.add(sender) && this.ended.delete(sender);
    if (fact?.kind === "ended")
      this.ended.set(sender, fact.status === "cancelled" && fact.reason !== INTERRUPTED ? "stopped" : "by itself");
    const questionId = frame3?.kind === "question" ? frame3.questionId : fact && "questionId" in fact && fact.questionId;
    if (!questionId) return;
    this.drop(this.#passed.get(questionId));
    this.drop(this.openQuestions.get(questionId)?.id);
    this.#passed.delete(questionId);
    if (!fact) this.openQuestions.set(questionId, message);
    else if (fact.kind === "passed") this.#passed.set(questionId, message.id);
    else this.openQuestions.delete(questionId);
  }
  hold(message, mode) {
    if (this.letters.has(message.id)) return;
    arrivals.set(message, arrivals.get(message) ?? ++clock);
    const [frame3, sender] = [frameOf(message), senderOf(message)];
    const bodyBytes = frame3?.kind === "report" || frame3?.kind === "message" ? Buffer.byteLength(frame3.body) : 0;
    const tokens = isNote(message) ? 0 : tokensOf(textOf(message.content));
    const fromAbove = frame3?.kind === "message" && !this.children.has(sender);
    const [arrival, notice] = [arrivalOf(message), isResultNotice(message)];
    this.letters.set(message.id, { message, mode, sender, arrival, fromAbove, notice, bodyBytes, tokens });
    this.bodyBytes += bodyBytes;
    this.tokens += tokens;
  }
  drop(id) {
    const letter = id && this.letters.get(id);
    if (!letter) return;
    this.letters.delete(id);
    this.bodyBytes -= letter.bodyBytes;
    this.tokens -= letter.tokens;
  }
  /** A digest has the id of the last note that it stands for, so reading a note reads those before it. */
  #read(id) {
    const letter = this.letters.get(id);
    if (!letter) return;
    for (const { message } of isNote(letter.message) ? this.letters.values() : []) {
      if (message.id === id) break;
      if (isNote(message)) this.drop(message.id);
    }
    this.justRead.add(id);
    this.drop(id);
  }
};

// src/messages/stored.ts
var CUT_OFF = "DSH exited or the session was closed";
var FORKED = "it belongs to the session that this one was forked from";
function readBack(session) {
  const unread = new Unread();
  const inherited = inheritedEvents(session);
  const events2 = [...inherited, ...ownEvents(session)];
  for (const event of parentIdOf(session.header) ? [] : inherited) unread.follow(event);
  const originals = new Set(unread.openQuestions.values());
  for (const event of events2.slice(inherited.length)) unread.follow(event);
  const facts = [];
  for (const [questionId, message] of unread.openQuestions) {
    const [frame3, childId] = [frameOf(message), senderOf(message)];
    unread.drop(message.id);
    if (frame3?.kind !== "question" || frame3.name === void 0 || !childId) unread.openQuestions.delete(questionId);
    else {
      const reason = originals.has(message) ? FORKED : CUT_OFF;
      facts.push([childId, { kind: "unanswered", questionId, name: frame3.name, asked: frame3.body, reason }]);
    }
  }
  const unnamed = () => Array.from(unread.letters.values(), ({ message }) => message).filter(isUnnamedReport);
  if (unnamed().length > 0) for (const id of removedFromQueue(events2)) unread.drop(id);
  return { unread, rewrite: unnamed(), facts };
}
function isUnnamedReport(message) {
  const frame3 = frameOf(message);
  return frame3?.kind === "report" && frame3.name === void 0;
}
function removedFromQueue(events2) {
  const queue = [];
  const removed = /* @__PURE__ */ new Set();
  const emptied = /* @__PURE__ */ new Set();
  for (const event of events2) {
    if (event.type === "agent/inbox/spliced") {
      const { target, start, removedCount = 0, inserted, outcome } = event.data;
      const gone = target === "next-turn" ? queue.splice(start, removedCount, ...inserted) : [];
      for (const { id } of outcome ? gone : []) (queue.length > 0 ? removed : emptied).add(id);
      for (const { id } of inserted) for (const set of [removed, emptied]) set.delete(id);
    }
    if (!showsLife(event)) continue;
    for (const id of emptied) removed.add(id);
    emptied.clear();
  }
  return removed;
}
function showsLife(event) {
  if (event.type === "agent/inbox/spliced") return event.data.inserted.some(({ source }) => source.kind === "user");
  if (event.type === "assistant/message") return !event.data.interrupted;
  return event.type === "turn/end" && (ranToItsEnd(event.data.reason) || isUserStop(event.data.reason));
}

// src/children/family.ts
var FINISHED_KEPT = 100;
function factsIn(events2) {
  return [...new Map(insertedIn(events2).map((message) => [message.id, message])).values()].flatMap((message) => {
    const [childId, fact] = [senderOf(message), factOf(message)];
    return childId && fact ? [[childId, fact]] : [];
  });
}
var Family = class {
  known = /* @__PURE__ */ new Map();
  /** The last to finish. */
  finished = /* @__PURE__ */ new Map();
  /** The children of the session that this one was forked from. Its chat shows their numbers, so those stay taken. */
  #originals = /* @__PURE__ */ new Set();
  /** Those with a start and no end when the log was read. */
  unended = /* @__PURE__ */ new Map();
  #named = /* @__PURE__ */ new Map();
  #count = 0;
  constructor(session) {
    for (const [id, fact] of factsIn(inheritedEvents(session))) {
      if (fact.kind !== "started") continue;
      this.#originals.add(id).add(fact.name);
      this.#count = Math.max(this.#count, fact.number);
    }
    for (const [id, fact] of factsIn(ownEvents(session))) {
      const run = this.unended.get(id);
      if (fact.kind === "started") this.unended.set(id, { ...this.enrol(id, fact), id, parentId: session.id });
      if (fact.kind !== "ended" || !run) continue;
      const { kind: _kind, name: _name, ...ending } = fact;
      this.unended.delete(id);
      this.finish({ ...run, ending });
    }
  }
  /** Gives a child a number unless it has one, and a name that no sibling has. */
  enrol(id, { name: name2, number: number4, mode, type }) {
    const before = this.known.get(id);
    number4 = before?.number ?? (number4 || this.#count + 1);
    if (before) this.#named.delete(before.name);
    while (this.#named.has(name2)) name2 = `${name2} #${number4}`;
    this.#named.set(name2, id);
    this.#count = Math.max(this.#count, number4);
    this.known.set(id, { name: name2, number: number4, mode, type });
    return { name: name2, number: number4, mode, type };
  }
  /** The child with this name. Throws for the name or id of one that only the original session has. */
  idOf(typed) {
    if (this.#named.has(typed) || !this.#originals.has(typed)) return this.#named.get(typed);
    throw new HarnessError(
      `"${typed}" is a child of the session that this one was forked from, so nothing was done. Start a new subagent.`,
      "NOT_ADJACENT"
    );
  }
  finish(run) {
    remember(this.finished, run.id, run, FINISHED_KEPT);
  }
};

// src/children/run.ts
var STOPPED = {
  user: "the user stopped it",
  parent: "you stopped it",
  above: "it was stopped with you",
  ancestor: "an agent above you stopped it"
};
var describeProgress = ({ steps, seconds, lastCall } = {}) => steps ? ` (step ${steps}, ${seconds} s${lastCall ? `, last call: ${lastCall}` : ""})` : "";
function endingOf(end, hitTokenLimit, stopReason = "completed") {
  const failed = (reason) => ({ status: "failed", reason });
  if (end?.kind === "error")
    return failed(`it ran into an error (${clip(end.error.message.replace(/\s+/g, " "), 300)})`);
  if (end?.kind === "max-tokens") return hitTokenLimit ? failed("it hit its token limit") : { status: "completed" };
  if (end?.kind === "blocked") return failed("a hook rejected its input");
  if (end?.kind === "aborted" || stopReason === "aborted")
    return { status: "cancelled", reason: isUserStop(end) ? STOPPED.user : INTERRUPTED };
  return stopReason === "completed" ? { status: "completed" } : failed("it ended without the result asked of it");
}
var isCalled = ({ id, name: name2 }, typed) => id === typed || name2 === typed || name2.startsWith(`${typed}: `) && /^[\w/-]+$/.test(typed);
function whyUnreachable({ name: name2, mode, stopped, ending }) {
  if (stopped && !ending) return `Nothing was sent: "${name2}" is stopping, and one of its calls has not returned yet.`;
  if (mode !== "sync") return void 0;
  const now = ending ? "has finished" : "takes no messages. Answer any question it has open, or wait for its result";
  return `Nothing was sent: the sync task "${name2}" ${now}. For work that continues, start an async task.`;
}

// src/children/runs.ts
var RECORDED_BYTES = 4e3;
var CALL_LENGTH = 100;
function createRuns(host, turns, activity, mailbox) {
  const loaded = /* @__PURE__ */ new Map();
  const endedUnseen = /* @__PURE__ */ new Map();
  const families = /* @__PURE__ */ new WeakMap();
  const tasks = /* @__PURE__ */ new WeakMap();
  const listeners = [];
  host.on("subagent/start", ({ id }) => started(host.ctx.agents.get(id)));
  host.on(
    "subagent/end",
    ({ id, stopReason, lastAssistantMessage = [] }) => unloaded(loaded.get(id), stopReason, lastAssistantMessage)
  );
  host.on("workflow/agent-start", (_run, { childId, label }) => relabel(loaded.get(childId), label));
  host.hear("agent", (agent) => {
    for (const run of running(agent.id)) if (host.ctx.agents.get(run.id) !== run.child) unloaded(run);
    if (agent.status === "running" && !loaded.has(agent.id)) started(agent);
    familyOf(agent);
  });
  host.hear("log", ({ id }, event) => {
    const run = loaded.get(id);
    if (event.type === "subagent/descriptor" && !run?.task) relabel(run, event.data.label);
    if (event.type === "turn/start" && (run?.stopped || run?.ending)) started(run.child);
  });
  function started(child) {
    if (child && parentIdOf(child.session.header)) begin(child);
  }
  function begin(child) {
    const [{ label, brief, resumable }, task] = [labelsOf(child), tasks.get(child)];
    const name2 = toName(withDshName(host.ctx, child, task?.label ?? (label || brief)));
    const mode = task ? task.controller ? "sync" : "async" : resumable ? "background" : "foreground";
    const run = {
      id: child.id,
      parentId: requireParentId(child),
      child,
      task,
      name: name2,
      number: 0,
      mode,
      since: Date.now()
    };
    const parent = host.ctx.agents.get(run.parentId);
    const known = parent && familyOf(parent).known.get(child.id);
    loaded.set(child.id, run);
    enrol(run, { ...run, name: known?.name ?? name2, type: task?.type });
    return run;
  }
  function relabel(run, label = "") {
    const name2 = run?.child && label.trim() && !run.stopped && toName(withDshName(host.ctx, run.child, label));
    const isSame = run?.mode === "foreground" && [name2, `${name2} #${run.number}`].includes(run.name);
    if (name2 && !isSame) enrol(run, { ...run, name: name2, mode: "foreground" });
  }
  function enrol(run, identity) {
    const parent = host.ctx.agents.get(run.parentId);
    if (!parent) return;
    const { name: name2, number: number4, mode, type } = Object.assign(run, familyOf(parent).enrol(run.id, identity));
    record2(run, "record", { kind: "started", name: name2, number: number4, mode, type });
  }
  function record2(run, as, fact) {
    const parent = host.ctx.agents.get(run.parentId);
    if (parent && !turns.isFinished(parent)) host.guard(() => mailbox.log(parent, run.id, as, fact));
  }
  function stop(run, by) {
    if (run.ending || !run.child) return;
    noteStop(run, by);
    turns.markStopped(run.child);
    for (const own2 of running(run.id)) stop(own2, "above");
    run.child.cancel({ kind: by === "user" ? "user" : "parent" });
  }
  function noteStop(run, by) {
    if (run.stopped) return;
    run.stopped = by;
    record2(run, "record", { kind: "ended", name: run.name, status: "cancelled", reason: STOPPED[by] });
    if (by === "user") record2(run, "note", { kind: "stopped", name: run.name });
  }
  function afterTurn(agent, end) {
    const run = loaded.get(agent.id);
    if (run && isUserStop(end) && turns.lastEnd(agent)) noteStop(run, "user");
  }
  function afterIdle(agent) {
    const [run, end] = [loaded.get(agent.id), turns.lastEnd(agent)];
    if (run && end && !ranToItsEnd(end) && agent.status === "idle" && pending(agent).length > 0) finish(run, agent);
  }
  function unloaded(run, stopReason, lastWords) {
    if (!run?.child) return;
    const [child, parent] = [run.child, host.ctx.agents.get(run.parentId)];
    loaded.delete(run.id);
    run.child = void 0;
    if (parent) familyOf(parent).finish(run);
    else remember(endedUnseen, run.id, run, FINISHED_KEPT);
    finish(run, child, stopReason, lastWords);
  }
  function finish(run, child, stopReason, reply) {
    if (run.ending) return;
    const ending = run.stopped ? { status: "cancelled", reason: STOPPED[run.stopped] } : endingOf(turns.lastEnd(child), activity.hitTokenLimit(child), stopReason);
    const { maxSteps = Infinity } = run.task ?? {};
    if (activity.steps(child) > maxSteps && (!ending.reason || turns.lastEnd(child)?.kind === "blocked"))
      ending.reason = `it reached its limit of ${maxSteps} step${maxSteps > 1 ? "s" : ""}`;
    const words = ending.status === "completed" ? reply ?? activity.lastReply(child) : activity.lastWords(child);
    run.ending = { ...ending, result: isBlank(textOf(words)) ? "" : textOf(words) };
    if (!run.stopped) recordEnd(run, run.ending, "record");
    for (const listener of listeners) listener(run);
    host.changes.announce(run.parentId);
  }
  function recordEnd(run, { result, ...ending }, as) {
    const kept = run.type && result && excerpt(result, RECORDED_BYTES, `(The whole text is in session ${run.id}.)`);
    record2(run, as, { kind: "ended", name: run.name, ...ending, result: kept });
    if (run.mode !== "foreground") void save(host.ctx, host.ctx.agents.get(run.parentId));
  }
  function familyOf(parent) {
    const family = families.get(parent) ?? new Family(parent.session);
    if (families.has(parent)) return family;
    families.set(parent, family);
    for (const run of running(parent.id))
      if (!family.unended.delete(run.id)) enrol(run, { ...run, ...family.known.get(run.id) });
    for (const run of family.unended.values().filter(({ id }) => !host.ctx.agents.get(id))) {
      const seen = endedUnseen.get(run.id)?.ending;
      run.ending = seen ?? { status: "cancelled", reason: `it was cut off when ${CUT_OFF}` };
      family.finish(run);
      recordEnd(run, run.ending, seen || run.mode === "foreground" ? "record" : "note");
    }
    family.unended.clear();
    return family;
  }
  function running(parentId) {
    return [...loaded.values()].filter((run) => !run.ending && (!parentId || run.parentId === parentId));
  }
  function below(parentId) {
    return [...loaded.values()].filter((run) => run.parentId === parentId).flatMap((run) => [...run.ending ? [] : [run], ...below(run.id)]);
  }
  function childrenOf(parent) {
    const finished = [...familyOf(parent).finished.values()].filter(({ id }) => !loaded.has(id));
    const others = [...loaded.values()].filter(({ parentId }) => parentId === parent.id);
    return [...finished, ...others].sort((a, b) => a.number - b.number);
  }
  async function resolve2(caller, typed, signal) {
    const bare = typed.trim().replace(/^"(.*)"$/, "$1");
    return familyOf(caller).idOf(bare) ?? resolveId(host.ctx, caller, bare, signal);
  }
  function progressOf({ child, since, ending }) {
    if (!child || !since || ending) return void 0;
    const call2 = activity.lastCalls(child).at(-1);
    const lastCall = call2 && clip(oneLine(`${call2.name} ${call2.arguments.slice(0, 10 * CALL_LENGTH)}`), CALL_LENGTH);
    return {
      steps: activity.steps(child),
      seconds: Math.round((Date.now() - since) / 1e3),
      ...lastCall && { lastCall }
    };
  }
  return {
    ...{ resolve: resolve2, progressOf, stop, afterTurn, afterIdle, familyOf, running, below, of: childrenOf },
    onEnd: (listener) => void listeners.push(listener),
    /** For a child that is being created. */
    assign: (child, task) => void tasks.set(child, task),
    isTask: (agent) => tasks.has(agent),
    /** Throws for an agent that is no child. */
    runOf: (child) => loaded.get(child.id) ?? begin(child),
    find(parent, id) {
      const run = loaded.get(id) ?? familyOf(parent).finished.get(id);
      return run?.parentId === parent.id ? run : void 0;
    }
  };
}

// src/children/statuses.ts
function createStatuses(mailbox, runs, results, waits, questions) {
  async function checkAll(parent, exec, seconds) {
    const { reason } = seconds > 0 ? await waits.wait(parent, exec, { seconds }) : {};
    const bytes = bytesFor(parent, exec) / questions.of(parent.id).length;
    return runs.of(parent).map((run) => statusOf(parent, run, bytes, reason));
  }
  async function require2(parent, exec, target) {
    const run = runs.find(parent, await runs.resolve(parent, target, exec.signal));
    if (run) return run;
    throw new HarnessError(
      `"${target}" is not one of your running children or the last ${FINISHED_KEPT} to finish. Call subagent_check without agent_id to list them.`,
      "UNKNOWN_CHILD"
    );
  }
  async function follow2(parent, exec, waitFor) {
    const { run } = waitFor;
    const { reason, shared } = waitFor.seconds === 0 ? {} : await waits.wait(parent, exec, waitFor);
    const bytes = bytesFor(parent, exec);
    const status = statusOf(parent, run, bytes, reason);
    if (!run.ending) {
      const others = waits.questionsFor(parent).filter((question) => question.run !== run);
      return others.length > 0 ? { ...status, answerFirst: others.map(({ id }) => id) } : status;
    }
    if (status.resultFollows || shared) return { ...status, resultFollows: true };
    const { result } = run.ending;
    return result === void 0 ? status : { ...status, result: await results.bound(parent, run.id, result, bytes) };
  }
  function bytesFor(parent, exec) {
    return exec.parent ? Infinity : results.bytesFor(parent);
  }
  function statusOf(parent, run, questionBytes, waitEnded) {
    const child = { agentId: run.id, name: run.name };
    if (run.ending) {
      const { status, reason } = run.ending;
      return { ...child, status, ...reason && { reason }, ...isInMail(parent, run) && { resultFollows: true } };
    }
    const above = parentIdOf(parent.session.header) ? "your parent" : "the user";
    const asked = questions.of(parent.id).filter((question) => question.run === run).map(({ id, text: text2, place }) => {
      if (place === "up") return { id, with: above };
      return mailbox.holdsQuestion(parent, id) ? { id } : { id, text: clipBytes(text2, questionBytes) };
    });
    if (asked.length > 0) return { ...child, status: "waiting_for_answer", questions: asked };
    return {
      ...child,
      status: "running",
      ...runs.progressOf(run),
      ...waitEnded && { reason: `the wait ended because ${waitEnded}` }
    };
  }
  function isInMail(parent, { id, resultIn }) {
    const { letters } = mailbox.of(parent);
    if (resultIn) return resultIn === "a report to come" || letters.has(resultIn);
    return letters.values().some(({ notice, sender }) => notice && sender === id);
  }
  return { checkAll, require: require2, follow: follow2 };
}

// src/children/waits.ts
var BATCH_GRACE_MS = 1e3;
function createWaits(host, activity, mailbox, runs, questions) {
  const waiting = /* @__PURE__ */ new Set();
  const seenByProgram = /* @__PURE__ */ new WeakMap();
  host.hear("result", (agent, { name: name2 }) => name2 === WAIT_AGENT && mailbox.catchUp(agent));
  runs.onEnd(({ id, parentId, stopped }) => {
    const parent = stopped && runs.running(parentId).length === 0 && host.ctx.agents.get(parentId);
    if (parent && activity.openCalls(parent).some(({ name: name2 }) => name2 === WAIT_AGENT))
      mailbox.post(parent, mailbox.noteTo(parent, id, formatNote("No child of yours is running any more.")), "steer");
  });
  async function wait(parent, exec, waitFor) {
    const { run, seconds = Infinity, undisturbed } = waitFor;
    const program = activity.programOf(exec);
    const seen = (program && seenByProgram.get(program)) ?? /* @__PURE__ */ new Set();
    const finishedBefore = new Set(runs.of(parent).filter(({ ending }) => ending));
    const [graceEnds, timeout] = [Date.now() + BATCH_GRACE_MS, Date.now() + seconds * 1e3];
    const cutoff = activity.cutoffOf(exec);
    const { signal } = exec;
    if (program) seenByProgram.set(program, seen);
    waiting.add(waitFor);
    let reason;
    while (!(run ? run.ending : anyFinished(parent, finishedBefore))) {
      const now = Date.now();
      const news = undisturbed ? [] : newsFor(parent, now < graceEnds).filter(({ id }) => !seen.has(id));
      for (const { id } of news) seen.add(id);
      if (news[0]) reason = news[0].reason;
      else if (now >= timeout) reason = `${seconds} seconds have passed`;
      else if (now >= cutoff) reason = "the program's time limit is about to pass";
      else if (signal.aborted || host.closed) reason = "the subagent channel was unloaded";
      if (reason) break;
      await host.changes.next(parent.id, Math.min(timeout, cutoff, now < graceEnds ? graceEnds : Infinity), signal);
    }
    waiting.delete(waitFor);
    signal.throwIfAborted();
    mailbox.catchUp(parent);
    return { reason, shared: run !== void 0 && !program && isAwaited(run) };
  }
  function isAwaited(run) {
    return waiting.values().some((waitFor) => waitFor.run === run);
  }
  function questionsFor(parent) {
    return questions.of(parent.id).filter(({ place, child }) => place === "parent" && !activity.waitsOn(parent, child));
  }
  function anyFinished(parent, before) {
    const children = runs.of(parent);
    if (children.some((run) => run.ending && !before.has(run))) return true;
    const mayStart = activity.openCalls(parent).some(({ name: name2 }) => ![CHECK, ANSWER, CANCEL, RUN_CODE].includes(name2));
    return !mayStart && children.every(({ ending }) => ending);
  }
  function newsFor(parent, grace) {
    const answers = activity.lastCalls(parent).filter(({ name: name2 }) => name2 === ANSWER);
    const beingAnswered = (id) => grace && answers.some((call2) => call2.arguments.includes(id));
    const asked = questionsFor(parent).filter(({ id }) => !beingAnswered(id));
    const urgent = mailbox.timed(parent).flatMap(([{ message }, when]) => when === "now" ? message : []);
    const messages = [...parent.inbox.nextStep, ...urgent].filter((message) => {
      const kind = frameOf(message)?.kind;
      return isFromUser(message) || senderOf(message) && kind !== "question" && kind !== "note" && kind !== "record";
    });
    return [
      ...asked.map(({ id }) => ({ id, reason: "a child has a question for you" })),
      ...messages.map((message) => ({
        id: message.id,
        reason: `${isFromUser(message) ? "the user" : "an agent"} has sent you a message`
      }))
    ];
  }
  return { wait, isAwaited, questionsFor };
}

// src/host/replies.ts
function watchReplies(host) {
  const states = /* @__PURE__ */ new WeakMap();
  host.on("llm/stream", (request, next) => {
    const agent = request.sessionId && host.ctx.agents.get(request.sessionId);
    return agent ? observe(agent, request, next()) : next();
  });
  host.hear("log", (session, event) => {
    if (event.type === "step/start") stateOf(session).steps++;
    if (event.type !== "assistant/message") return;
    const { content } = event.data.message;
    stateOf(session).reply = event.data;
    if (content.some((block) => block.type === "text" && block.text.trim())) stateOf(session).words = content;
  });
  async function* observe({ id, session }, request, chunks) {
    const [state, isStep] = [stateOf(session), isAgentLoopRequest(request)];
    if (isStep) state.request = request;
    state.underWay++;
    host.changes.announce(id);
    try {
      for await (const chunk of chunks) {
        if (isStep && chunk.type === "finish") state.hitTokenLimit = chunk.reason.kind === "max-tokens";
        yield chunk;
      }
    } finally {
      state.underWay--;
      host.changes.announce(id);
    }
  }
  function stateOf(session) {
    const state = states.get(session) ?? { underWay: 0, steps: 0 };
    states.set(session, state);
    return state;
  }
  const lastReply = ({ session }) => stateOf(session).reply?.message.content ?? [];
  const lastCalls = (agent) => lastReply(agent).filter((block) => block.type === "tool-call");
  return {
    lastReply,
    lastCalls,
    steps: ({ session }) => stateOf(session).steps,
    lastWords: ({ session }) => stateOf(session).words ?? [],
    latestRequest: ({ session }) => stateOf(session).request,
    /** A step's, a side request or a compaction. */
    isRequesting: ({ session }) => stateOf(session).underWay > 0,
    /** In its last step. DSH gives a turn that ending if any of its steps did. */
    hitTokenLimit: ({ session }) => stateOf(session).hitTokenLimit === true,
    /** Whether its last reply was a whole answer and no call. */
    hasAnswered(agent) {
      const { reply } = stateOf(agent.session);
      return reply !== void 0 && !reply.interrupted && lastCalls(agent).length === 0;
    }
  };
}

// src/host/activity.ts
var OWN_DIALOG = "subagent-question";
var DIALOG = "(dialog)";
var PROGRAM_RESERVE = 0.05;
var isDialog = ({ name: name2 }) => name2 === DIALOG || DIALOG_TOOLS.includes(name2);
function createActivity(host) {
  const replies = watchReplies(host);
  const dialogs = /* @__PURE__ */ new WeakMap();
  const callsByAgent = /* @__PURE__ */ new WeakMap();
  const closedAt = /* @__PURE__ */ new WeakMap();
  host.hear("result", (agent, call2, { content }) => {
    if (isDialog(call2) && !parentIdOf(agent.session.header))
      dialogs.set(agent, [...dialogReplies(agent), { call: call2, content, from: replies.lastReply(agent) }]);
  });
  host.on("agent/created", ({ agent }) => {
    const parent = liveParentOf(host.ctx, agent);
    for (const call2 of parent ? openCalls(parent) : []) call2.started = (call2.started ?? /* @__PURE__ */ new WeakSet()).add(agent);
  });
  host.first("tools/execute", (exec, next) => during(exec.agent, exec, next));
  host.first("approval/request", ({ agent }, next) => during(agent, { name: DIALOG }, next));
  host.first(
    "user-questions/request",
    ({ agent, questions }, next) => questions[0]?.id === OWN_DIALOG ? next() : during(agent, { name: DIALOG }, next)
  );
  const openCalls = (agent) => [...callsByAgent.get(agent) ?? []].filter(({ signal }) => !signal?.aborted);
  const blockers = (agent) => openCalls(agent).filter((call2) => !isDialog(call2) && !OWN_TOOLS.includes(call2.name));
  function waitsOn(parent, child) {
    return blockers(parent).some((call2) => call2.started?.has(child) || waitsOnChildJob(call2));
  }
  const hasDialog = (agent) => openCalls(agent).some(isDialog);
  const passingUp = (agent) => openCalls(agent).filter(isPassUp);
  const isAsking = (agent) => hasDialog(agent) || openCalls(agent).some(({ name: name2 }) => name2 === ASK_PARENT);
  function dialogReplies(agent) {
    return dialogs.get(agent)?.filter(({ from }) => from === replies.lastReply(agent)) ?? [];
  }
  function programOf({ agent, parent }) {
    return agent && parent && openCalls(agent).find(({ token }) => token === parent);
  }
  function cutoffOf(exec) {
    const program = programOf(exec);
    return program ? program.openedAt + programLimitMs(host.ctx, program) * (1 - PROGRAM_RESERVE) : Infinity;
  }
  async function during(agent, opened, next) {
    if (!agent) return next();
    const { token, name: name2, signal } = opened;
    const call2 = { token, name: name2, signal, arguments: opened.arguments, openedAt: Date.now() };
    const calls2 = callsByAgent.get(agent) ?? /* @__PURE__ */ new Set();
    callsByAgent.set(agent, calls2.add(call2));
    host.changes.announce(agent.id);
    try {
      return await next();
    } finally {
      calls2.delete(call2);
      if (isDialog(call2)) closedAt.set(agent, Date.now());
      host.changes.announce(agent.id);
    }
  }
  const calls = { openCalls, blockers, waitsOn, hasDialog, isAsking, passingUp, dialogReplies, programOf, cutoffOf };
  return { ...replies, ...calls, closedAt };
}

// src/questions/question.ts
var REASONS = {
  declined: DECLINED,
  deadline: "the deadline passed",
  cutoff: "the program's time limit was about to pass",
  cancelled: "the child was stopped",
  stopped: "the parent was stopped",
  gone: "the parent is gone",
  failed: "the parent could not answer",
  unloaded: "the question channel was unloaded"
};
var unanswered = (reason) => ({ status: "unanswered", reason });
var outcomeOf = (put) => "status" in put ? put : put.outcome.promise;
var about = ({ id, run, text: text2 }) => ({ questionId: id, name: run.name, asked: text2 });
var letterOf = ({ id, child, run, text: text2 }) => relayMessage(child.id, formatSender(run.name), formatQuestion(id, child.id, text2));
var optionsOf = ({ options = [] }) => [
  ...new Set(options.filter((option2) => !isBlank(option2)).map((option2) => option2.replace(/\s+/g, " ").trim()))
];
var questionText = (ask) => formatAsked({
  question: ask.forUser ? `${ask.question}
(Meant for the user.)` : ask.question,
  options: optionsOf(ask),
  fallback: isBlank(ask.fallback) ? void 0 : ask.fallback,
  askedBy: ask.askers?.map(({ name: name2, id }) => `"${name2}" (${id})`).join(", "),
  advice: ask.advice?.map(({ text: text2 }) => text2).join("\n")
});
var notAnAnswer = ({ id }) => `This is not an answer: it stays paused until you call ${ANSWER} for ${id}.`;
var DECIDE = "Decide yourself. Refuse what cannot be undone unless you were told to allow it, and say so in your final reply.";

// src/questions/dialog.ts
var HEADER_LENGTH = 120;
var TITLE_BYTES = 140;
var STOP = "Stop this subagent";
var unnumbered = ({ number: number4, name: name2 }) => name2.replace(new RegExp(` #${number4}$`), "");
var numbered = (run, viewer) => run.parentId === viewer.id ? `#${run.number} ${unnumbered(run)}` : run.name;
function asText(text2) {
  return text2.replace(/[\\`*_[\]<>&#|~$]|(?<=^[ \t]*)[-+=]|(?<=^[ \t]*\d{1,9})[.)]/gm, (mark) => `&#${mark.charCodeAt(0)};`).replace(/\S+/g, (word2) => /:\/\/|www\.|.@/i.test(word2) ? `[${word2}]()` : word2).replace(/^[ \t]+/gm, (indent) => "\xA0".repeat(indent.length)).replace(/\r\n?|\n/g, "  \n");
}
async function askUser(user, root, ask, more, signal) {
  const { askers = [], advice = [], fallback = "" } = ask;
  const question = ask.question.trim();
  const title = clipBytes(question.replace(/\s+/g, " "), TITLE_BYTES);
  const detail = [
    ...title === question ? [] : [asText(question)],
    ...isBlank(fallback) ? [] : [`**Without an answer:** ${asText(fallback.trim())}`],
    ...advice.map(({ from, text: text2 }) => `**Advice from ${asText(from)}:** ${asText(text2.trim())}`)
  ];
  const names2 = askers.map((run) => numbered(run, root)).join(", ");
  const stop = askers.length > 1 ? `Stop all ${askers.length} subagents` : STOP;
  const options = new Map(
    optionsOf(ask).map((option2) => [option2.replace(/[(（](recommended|推荐)[)）]$/i, "[$1]"), option2])
  );
  const item2 = {
    id: OWN_DIALOG,
    header: clip(names2, HEADER_LENGTH) + (more > 0 ? ` \xB7 ${more} more waiting` : ""),
    question: title,
    detail: detail.join("\n\n"),
    // The dialog hides DSH's Stop button, and one with no options would take the keyboard.
    options: [...options.keys().filter((label) => label !== stop), stop].map((label) => ({ label }))
  };
  const { answers } = await user.ask({ questions: [item2], agent: root, signal }).catch((error2) => {
    if (error2?.code === "ASK_CANCELLED") return { answers: [] };
    throw error2;
  });
  if (answers.some(({ selected }) => selected.includes(stop))) return "stop";
  const words = answers.flatMap(({ selected, custom = "" }) => [...selected.map((label) => options.get(label) ?? label), custom]).filter((text2) => !isBlank(text2));
  const answered = { status: "answered", by: "user", answer: words.join("\n") };
  return words.length > 0 ? answered : unanswered(REASONS.declined);
}

// src/commands/listing.ts
var QUESTION_LENGTH = 200;
var count = (number4, noun) => `${number4.toLocaleString("en")} ${noun}${number4 === 1 ? "" : "s"}`;
function listing(parent, runs, questions) {
  const open2 = questions.of(parent.id);
  const rank = (run) => run.ending ? 2 : open2.some((question) => question.run === run) ? 0 : 1;
  const children = runs.of(parent).sort((a, b) => rank(a) - rank(b));
  const rows = children.flatMap((run) => {
    const asked = open2.filter((question) => question.run === run);
    const status = run.ending?.status ?? (run.stopped ? "stopping" : asked.length > 0 ? "waiting for an answer" : "running");
    const lines2 = asked.map(({ id, ask, place }) => {
      const question = clip(ask.question.replace(/\s+/g, " "), QUESTION_LENGTH);
      return `   ${id}${parent.status === "idle" ? " (waits for you)" : place === "up" ? " (passed up)" : ""}: ${question}`;
    });
    return [
      `${numbered(run, parent)}: ${status}${status === "running" ? describeProgress(runs.progressOf(run)) : ""}`,
      ...lines2
    ];
  });
  const sides = factsIn(ownEvents(parent.session)).flatMap(([, fact]) => fact.kind === "side-request" ? fact : []);
  const sum = (key) => sides.reduce((total, side) => total + side[key], 0);
  const summary = `${count(children.length, "subagent")}, ${runs.running(parent.id).length} running, ${count(open2.length, "open question")}`;
  return [
    children.length > 0 ? summary : "No subagents yet.",
    ...rows,
    `${count(sides.length, "side request")} so far, ${count(sum("tokens"), "token")} (${sum("cached").toLocaleString("en")} cached).`
  ].join("\n");
}

// src/commands/subagents.ts
var FORMS = {
  tell: "/subagents tell <number> <text>",
  answer: "/subagents answer <number or question id> <text>",
  stop: "/subagents stop <number>"
};
var LIST = "Type /subagents to list them.";
var LINE2 = /^(\S*)\s*(?:["“「](.*?)["”」]|((?:[^\s:：]|[:：](?=\d))*))[:：]?\s*(.*)$/s;
function subagentsCommand(host, mailbox, runs, questions, reports) {
  function find(parent, word2, quoted) {
    const number4 = Number(/^#?(\d+)\.?$/.exec(word2)?.[1]);
    const isMeant = (run2) => quoted ? [run2.name, numbered(run2, parent)].includes(quoted) : run2.number === number4 || run2.id === word2;
    const run = runs.of(parent).find(isMeant) ?? runs.below(parent.id).find(({ id }) => id === word2);
    if (!run)
      throw new Error(
        `There is no subagent "${quoted ?? word2}". Give its number, its id, or its whole name in quotes. ${LIST}`
      );
    if (run.ending || !run.child)
      throw new Error(`${numbered(run, parent)} has finished (${run.ending?.status}). ${LIST}`);
    if (run.stopped)
      throw new Error(`${numbered(run, parent)} is stopping, but one of its calls has not returned yet. ${LIST}`);
    return { run, child: run.child };
  }
  function answer(parent, word2, quoted, text2) {
    const byId = /^q-/i.test(word2);
    const run = byId ? void 0 : find(parent, word2, quoted).run;
    const open2 = [parent, ...runs.below(parent.id)].flatMap(({ id }) => questions.of(id));
    const asked = open2.filter((question) => run ? question.run === run : question.id === word2.toLowerCase());
    const [only, another] = asked;
    if (!only)
      throw new Error(
        `${run ? `${numbered(run, parent)} has no open question` : questions.whyNotOpen(parent, word2.toLowerCase())}. ${LIST}`
      );
    if (another) throw new Error(`That is ${asked.length} questions. Answer one at a time, by its id. ${LIST}`);
    questions.end([only], { status: "answered", by: "user", answer: text2 });
    return `Answered ${numbered(only.run, parent)} (${only.id}).`;
  }
  async function tell(parent, { run, child }, text2) {
    const above = host.ctx.agents.get(run.parentId);
    mailbox.post(child, createUserMessage({ content: [textBlock(text2)], source: { kind: "user" } }), "steer");
    if (above) mailbox.log(above, run.id, "note", { kind: "told", name: run.name, text: text2 });
    await Promise.all([save(host.ctx, child), save(host.ctx, above)]);
    const open2 = questions.of(run.parentId).find((question) => question.run === run);
    const when = open2 ? `with the answer to ${open2.id}, which is still open` : "at its next step";
    return `Sent to ${numbered(run, parent)}. It reads this ${when}.`;
  }
  async function stop(parent, run) {
    runs.stop(run, "user");
    await save(host.ctx, host.ctx.agents.get(run.parentId));
    return `Stopped ${numbered(run, parent)}.`;
  }
  async function handle(parent, input) {
    const [, first = "", quoted, typed = "", text2 = ""] = LINE2.exec(input.trim()) ?? [];
    const [verb, word2] = [first.toLowerCase(), typed.normalize("NFKC")];
    if (verb === "" || verb === "list" || verb === "types") return reports[verb || "list"](parent);
    if (verb !== "tell" && verb !== "answer" && verb !== "stop") {
      throw new Error(
        `There is no "${first}". Type /subagents, or ${Object.values(FORMS).join(", or ")}, or /subagents types`
      );
    }
    if (!(word2 || quoted) || isBlank(text2) !== (verb === "stop")) throw new Error(`Type ${FORMS[verb]}`);
    if (verb === "stop") return stop(parent, find(parent, word2, quoted).run);
    checkBody("text", text2, host.config.maxMessageBytes);
    return verb === "tell" ? tell(parent, find(parent, word2, quoted), text2) : answer(parent, word2, quoted, text2);
  }
  return {
    name: "subagents",
    description: "List subagents and their questions; tell, answer or stop one",
    input: { hint: "[tell <number> <text> | answer <number> <text> | stop <number> | types]" },
    handler: ({ agent, rawInput }) => handle(agent, rawInput).then(
      (text2) => ({ kind: "success", text: text2 }),
      (error2) => ({ kind: "error", text: errorChain(error2) })
    )
  };
}

// src/host/models.ts
function allowedRoutes(ctx) {
  const service = optional(ctx, "subagentModelSelection");
  if (service?.allowedRoutes) return service.allowedRoutes();
  const setting = service?.current?.();
  return setting?.enabled ? setting.allowedModels : void 0;
}
function choiceOf({ session, options }) {
  const {
    provider = "",
    model = "",
    reasoningEffort
  } = { reasoningEffort: void 0, ...session.requestHeader()?.config ?? options };
  return { provider, model, ...reasoningEffort && { reasoningEffort } };
}
var modelsOf = async (ctx, provider) => (await ctx.llm.listModels(provider)).map(({ id }) => id);
async function routeTo(ctx, parent, wanted, lenient) {
  const orElse = (choice3) => (error2) => lenient ? choice3 : Promise.reject(error2);
  const own2 = choiceOf(parent);
  const { provider = own2.provider, model = own2.model, effort } = wanted;
  const isOwn = provider === own2.provider && model === own2.model;
  const route = isOwn ? own2 : await checked(ctx, { provider, model }, lenient).catch(orElse(own2));
  if (!effort) return route;
  const choice2 = { ...route, reasoningEffort: effort };
  return ctx.llm.resolveCallConfig(choice2).then(() => choice2, orElse(route));
}
async function checked(ctx, { provider, model }, mustBeListed) {
  const providers = ctx.llm.listProviders().map(({ id }) => id);
  if (!providers.includes(provider))
    throw new Error(`DSH has no provider "${provider}". It has: ${providers.join(", ")}`);
  const models = await modelsOf(ctx, provider);
  if ((models.length > 0 || mustBeListed) && !models.includes(model)) {
    throw new Error(`provider "${provider}" has no model "${model}". It has: ${models.slice(0, 20).join(", ")}`);
  }
  if (allowedRoutes(ctx)?.some((route) => route.provider === provider && route.model === model) === false) {
    throw new Error(`the user's settings do not allow subagents the model "${provider}/${model}"`);
  }
  return { provider, model };
}
function keepEffort({ ctx, session }, { reasoningEffort }) {
  ctx.on("agent/request", async (_request, next) => {
    const config2 = await next();
    return reasoningEffort && !session.requestHeader() ? { ...config2, reasoningEffort } : config2;
  });
}

// src/host/narrowing.ts
var SECTION_TOOLS = {
  jobs: ["job_output", "job_list", "job_kill"],
  pty: ["terminal_open", "terminal_send", "terminal_read"],
  "session-query": ["session_search", "session_event_search", "session_trace", "session_event_read"],
  cordis: ["cordis_run"],
  goal: ["create_goal", "get_goal", "update_goal"]
};
function inherits({ ctx }, name2) {
  try {
    ctx.tools.restrict({ allow: [name2] })();
    return true;
  } catch {
    return false;
  }
}
function hasTool(agent, name2) {
  const shows = (tool) => agent.ctx.tools.get(tool, agent) !== void 0;
  return shows(name2) || shows(RUN_CODE) && inherits(agent, name2);
}
function toolsBefore({ session }) {
  const header = session.requestHeader();
  const names2 = header?.tools?.map(({ name: name2 }) => name2);
  if (!names2?.includes(RUN_CODE)) return names2;
  const [, declared] = /interface ToolArgsMap \{\n(.*?)\n\}/s.exec(Object(header).system) ?? [];
  return declared?.match(/(?<=^ {2}"?)[^\s":/]+(?="?:)/gm) ?? void 0;
}
function narrowTools(agent, { allow, deny }, programs = true) {
  const { ctx } = agent;
  const isDenied = (name2) => deny.some((one) => one === name2 || one.endsWith("*") && name2.startsWith(one.slice(0, -1)));
  const permits = (name2) => name2 === RUN_CODE ? programs : !isDenied(name2) && (allow?.includes(name2) ?? true);
  const known = (names2) => names2.filter((name2) => inherits(agent, name2));
  ctx.tools.restrict(allow ? { allow: known(allow.filter(permits)) } : { deny: known(deny) });
  ctx.tools.guard(({ name: name2 }) => permits(name2) ? void 0 : `${name2} is not available for this task`);
  ctx.on("system-prompt/assemble", async (_assembly, _context, next) => {
    const assembly = await next();
    const sections = assembly.sections.filter(({ name: name2 }) => {
      const [, topic] = /^tool:(.*)/.exec(name2) ?? [];
      return !topic || (SECTION_TOOLS[topic] ?? [topic]).some(permits);
    });
    const tools2 = assembly.tools?.filter(({ name: name2 }) => permits(name2));
    return { ...assembly, sections, ...tools2 && { tools: tools2 } };
  });
}

// src/tasks/tool-lists.ts
var MEANINGS = new Map([
  ...[
    "read",
    "read_image",
    "write",
    "edit",
    "glob",
    "grep",
    "web_search",
    "web_fetch",
    "todo_write",
    "skill",
    "lsp",
    "pwsh",
    "apply_patch",
    "ask_user_question"
  ].map((name2) => [name2.replaceAll("_", ""), [name2]]),
  ...Object.entries({
    bash: SHELLS,
    powershell: ["pwsh"],
    multiedit: ["edit"],
    ls: ["glob"],
    bashoutput: ["job_output"],
    killshell: ["job_kill"]
  })
]);
var meaningOf = (name2) => MEANINGS.get(name2.toLowerCase().replace(/[-_]/g, ""));
function listsOf({ tools: { allow, deny = [] }, readOnly }, has, confinesShell2) {
  const wholes = deny.map((name2) => name2.replace(/\s*\(.*/s, "").replace(/^mcp__(?:(?!__)[^*])+$/, "$&__*"));
  const lists = { deny: wholes.flatMap((name2) => meaningOf(name2) ?? name2) };
  if (lists.deny.some((name2) => WRITING_TOOLS.includes(name2))) lists.deny.push("apply_patch", "str_replace_editor");
  if (readOnly) lists.deny.push(...WRITING_TOOLS, "cordis_run", ...confinesShell2 ? [] : [...SHELLS, "terminal_*"]);
  const found = (name2) => (meaningOf(name2) ?? [name2]).filter((tool) => has(tool) && !lists.deny.includes(tool));
  const asked = allow?.includes("*") ? void 0 : allow?.filter((name2) => !OWN_TOOLS.includes(name2));
  lists.allow = asked?.flatMap(found);
  if (lists.allow?.includes("edit") && lists.allow.includes("write")) lists.allow.push("apply_patch");
  const lacking = asked?.filter((name2) => found(name2).length === 0) ?? [];
  return { lists, lacking, unknown: wholes.filter((name2) => !meaningOf(name2) && !has(name2) && !name2.endsWith("*")) };
}

// src/commands/types.ts
async function typesListing(ctx, agent, { types, skipped }) {
  const models = await modelsOf(ctx, choiceOf(agent).provider).catch(() => []);
  const has = (name2) => hasTool(agent, name2);
  const rows = types.map((type) => {
    const { lists, lacking, unknown: unknown2 } = listsOf(type, has, confinesShell(ctx, agent));
    const remarks = [
      type.readOnly && "read-only",
      lacking.length > 0 && `left out, as a pattern, denied or not a tool here: ${someOf(lacking)}`,
      lacking.length > 0 && lists.allow?.length === 0 && "it cannot run, with no tool left",
      unknown2.length > 0 && `not here to deny: ${someOf(unknown2)}`,
      type.file && type.model && !type.provider && !models.includes(type.model) && `no model ${type.model} here, so the parent's`,
      type.ignored?.length && `ignored keys: ${someOf(type.ignored)}`
    ];
    return [`${type.name}: ${type.file ?? "the config"}`, ...remarks.filter(Boolean)].join("; ");
  });
  const summary = `${count(types.length, "type")}, ${skipped.length} skipped`;
  return [summary, ...skipped.map((cause) => `Skipped ${cause}`), ...rows].map(oneLine).join("\n");
}

// src/host/host.ts
import { EventEmitter as EventEmitter2 } from "node:events";

// src/host/changes.ts
import { EventEmitter } from "node:events";
var ANY = /* @__PURE__ */ Symbol("any agent");
var Changes = class {
  #events = new EventEmitter().setMaxListeners(0);
  announce(id) {
    this.#events.emit(ANY, id);
    this.#events.emit(id);
  }
  onAny(listener) {
    this.#events.on(ANY, listener);
  }
  /** A signal that aborts at the first change after which `needed` is false. Call `release` when done with it. */
  whileNeeded(id, needed) {
    const controller = new AbortController();
    const look = () => needed() || controller.abort();
    this.#events.on(id, look);
    return { signal: controller.signal, release: () => void this.#events.off(id, look) };
  }
  /** Resolves at the agent's next change, at `until`, or when `signal` aborts. Without one it lets DSH exit meanwhile. */
  next(id, until = Infinity, signal) {
    return new Promise((resolve2) => {
      const timer = until < Infinity ? setTimeout(done, Math.max(0, until - Date.now())) : void 0;
      if (!signal) timer?.unref();
      const events2 = this.#events.on(id, done);
      signal?.addEventListener("abort", done);
      function done() {
        clearTimeout(timer);
        events2.off(id, done);
        signal?.removeEventListener("abort", done);
        resolve2();
      }
    });
  }
};

// src/host/host.ts
var RELOAD_MS = 2e3;
var EVERY_AGENT = { global: true };
var rootOf = (ctx) => Reflect.get(ctx, /* @__PURE__ */ Symbol.for("cordis.root")) ?? Reflect.get(ctx, "root");
var Host = class {
  /** Of the latest load. */
  ctx;
  config;
  /** Once the plugin is gone for good. */
  closed = false;
  /** The names of the plugin's tools in the latest load. */
  tools = /* @__PURE__ */ new Set();
  changes = new Changes();
  #subscriptions = [];
  #chains = /* @__PURE__ */ new Map();
  #events = new EventEmitter2().setMaxListeners(0);
  #unloadedAt = /* @__PURE__ */ new WeakMap();
  #closing;
  #headless;
  /** Whether there is no user to ask. Looked up at first use: the service that says so may load after this plugin. */
  get headless() {
    this.#headless ??= optional(this.ctx, "headlessStartup") !== void 0;
    return this.#headless;
  }
  /** Whether the agent's last words are somebody's result (a subagent, a headless root), so that later ones replace them. */
  givesResult({ session }) {
    return parentIdOf(session.header) !== void 0 || this.headless;
  }
  on(name2, listener, options) {
    this.#subscriptions.push((ctx) => ctx.on(name2, listener, { ...EVERY_AGENT, ...options }));
  }
  /** For what is asked of every tool call. Cordis charges for each listener, so these are one, the first outermost. */
  around(name2, listener) {
    const [outer, inner] = [this.#chains.get(name2), listener];
    this.#chains.set(name2, outer ? (...args) => outer(...args.slice(0, -1), () => inner(...args)) : inner);
    if (!outer) this.on(name2, ((...args) => this.#chains.get(name2)?.(...args)));
  }
  /** Ahead of every other plugin's listeners. */
  first(name2, listener) {
    this.on(name2, listener, { prepend: true });
  }
  hear(name2, listener) {
    this.#events[name2 === "close" ? "prependListener" : "on"](name2, listener);
  }
  load(ctx, config2, tools2) {
    clearTimeout(this.#closing);
    const agents = { get: ctx.agents.get.bind(ctx.agents), list: ctx.agents.list.bind(ctx.agents) };
    this.ctx = ctx.extend({ agents, sessions: ctx.sessions, llm: ctx.llm, subagents: ctx.subagents });
    this.config = config2;
    this.tools = new Set(tools2.map(({ name: name2 }) => name2));
    for (const tool of tools2) ctx.tools.register(tool);
    const hear = (session, event) => void this.#events.emit("log", session, event);
    for (const { session } of ctx.agents.list()) {
      const missedFrom = this.#unloadedAt.get(session) ?? session.seq;
      if (missedFrom < session.seq) {
        for (const event of ownEvents(session)) if (event.seq >= missedFrom) hear(session, event);
      }
    }
    ctx.on("session/event", hear, EVERY_AGENT);
    const succeeded = (exec, result) => {
      if (exec.agent && !result.isError) this.#events.emit("result", exec.agent, exec, result);
    };
    ctx.on("tools/result", succeeded, EVERY_AGENT);
    for (const subscribe of this.#subscriptions) subscribe(ctx);
    ctx.on("agent/created", ({ agent }) => void this.#events.emit("agent", agent), EVERY_AGENT);
    for (const agent of ctx.agents.list()) this.#events.emit("agent", agent);
    ctx.effect(() => () => this.#unload());
  }
  #unload() {
    for (const { session } of this.ctx.agents.list()) this.#unloadedAt.set(session, session.seq);
    this.#closing = setTimeout(() => {
      this.closed = true;
      this.guard(() => this.#events.emit("close"));
    }, RELOAD_MS).unref();
  }
  /** For work that nobody awaits: an error in it must not take DSH down. */
  guard(work) {
    new Promise((resolve2) => resolve2(work())).catch((error2) => this.ctx.logger.warn(error2));
  }
};

// src/host/prompts.ts
var INSTRUCTIONS = "subagent_channel_instructions";
var CATALOG = "subagent_channel_catalog";
function addInstructions({ ctx }, text2) {
  ctx.systemPrompt.variable(INSTRUCTIONS, () => wellFormed(text2));
  ctx.systemPrompt.section({ name: INSTRUCTIONS, order: 1, text: `{{${INSTRUCTIONS}}}` });
}
function addCatalog(ctx, textFor) {
  ctx.systemPrompt.variable(CATALOG, ({ agent }) => agent ? wellFormed(textFor(agent)) : "");
  ctx.systemPrompt.context({ name: CATALOG, order: 130, text: `{{${CATALOG}}}` });
}
function hasFixedSystemText(agent) {
  return agent.ctx.systemPrompt.assemble({ agent, scope: agent }).then(({ sections }) => sections.length === 1);
}
function repeatAfterCompaction(agent, again) {
  let isGone = false;
  agent.ctx.on("session/event", (session, { type }) => {
    isGone ||= session === agent.session && String(type) === "compaction/summary";
  });
  agent.ctx.on("agent/pre-step", async (step, next) => {
    const decision = await next();
    if (!isGone || step.agent !== agent || decision.kind !== "enter") return decision;
    isGone = false;
    const message = await again();
    return message ? { ...decision, messages: [message, ...decision.messages] } : decision;
  });
}

// src/host/window.ts
function createWindows(host) {
  const figures = /* @__PURE__ */ new WeakMap();
  host.hear("log", (session, event) => {
    if ("surfaceOp" in event || event.type.startsWith("request/")) figures.delete(session);
  });
  function sizeOf2(session) {
    const [window, reply = 0] = [session.requestContext()?.contextWindow, session.requestHeader()?.config.maxTokens];
    return window && (reply < window ? window - reply : window);
  }
  function measure({ session }) {
    const measured = figures.get(session) ?? {
      size: sizeOf2(session),
      used: optional(host.ctx, "tokenMeter")?.measure(session).totalTokens ?? 0
    };
    figures.set(session, measured);
    return measured;
  }
  async function spill(reader, label, content) {
    const source = { kind: "tool", toolName: "subagent-channel", callId: label, label };
    const saved = await optional(host.ctx, "spillStore")?.saveText({ owner: { sessionId: reader.id }, source, suggestedName: `${label}.txt`, content }).catch(() => void 0);
    return saved && `The whole text is at ${saved.locator}. ${saved.retrievalHint}`;
  }
  return { of: measure, spill };
}

// src/messages/room.ts
var FEW_TOKENS = 256;
var MOST_NOTE_BYTES = 24e3;
function createRoom(host, mailbox) {
  const windows = createWindows(host);
  function perRequest(agent, like) {
    const { size = like && windows.of(like).size, used = 0 } = agent ? windows.of(agent) : {};
    return size === void 0 ? Infinity : Math.max(FEW_TOKENS, Math.min(size / 4, (size - used) / 2));
  }
  function forNotes(agent) {
    return Math.min(MOST_NOTE_BYTES, perRequest(agent));
  }
  function free(agent, like) {
    return Math.max(0, perRequest(agent, like) - (agent ? mailbox.of(agent).tokens : 0));
  }
  function leftBeside(agent, others) {
    const { size = Infinity, used } = windows.of(agent);
    return size - used - tokensOfAll(others.map(({ content }) => textOf(content)));
  }
  function check(recipient, sender, body, message, least = 0) {
    const whose = frameOf(message)?.kind === "report" ? "Your parent" : "Your child";
    const [unread, size] = [recipient ? mailbox.of(recipient).bodyBytes : 0, Buffer.byteLength(body)];
    const limit = host.config.maxUnreadBytes;
    if (unread + size > limit)
      throw new HarnessError(
        `${whose} has ${unread} bytes of unread messages, and ${size} more would pass the limit of ${limit}, so nothing was sent. ${WAY_OUT} Or keep it for later.`,
        "INBOX_FULL"
      );
    checkFits(Math.max(least, free(recipient, sender)), whose, body, textOf(message.content));
  }
  return { windows, of: perRequest, forNotes, free, leftBeside, check };
}
function checkFits(tokens, whose, body, framed = body) {
  const needed = tokensOf(framed);
  if (needed <= tokens) return;
  const size = Buffer.byteLength(body);
  const room = Math.max(0, Math.floor(size * (1 - (needed - tokens) / tokensOf(body))));
  throw new HarnessError(
    `This is ${size} bytes. ${whose} has room for about ${room} in its context window for now, so nothing was sent. ${WAY_OUT} Or shorten it.`,
    "INBOX_FULL"
  );
}

// src/messages/delivery.ts
var NOT_SAVED = "durable: false. It is in their inbox but could not be saved to disk. Do not resend it.";
var RESUMED = "Your parent had finished and was resumed to read that.";
function createDelivery(host, turns, activity, mailbox, room, loops) {
  async function report(child, name2, body, mode, signal) {
    const parentId = requireParentId(child);
    checkBody("message", body, host.config.maxMessageBytes);
    loops.check(parentId, child.id, body);
    const message = relayMessage(child.id, formatSender(name2), formatReport(child.id, body));
    const check = (parent2) => room.check(parent2, child, body, message, mode === "steer" ? FEW_TOKENS : 0);
    const { messageId, parent } = await toParent(child, message, mode, signal, check);
    return receipt2(parent, messageId, whyItWaits(parent, mode));
  }
  function whyItWaits(parent, mode) {
    if (parent && turns.isStopped(parent.id)) return "It has been stopped, and reads this when it is set going again.";
    if (parent?.status !== "running") return void 0;
    if (activity.blockers(parent).length > 0) return "It cannot read this before the call that it is in returns.";
    const readsSoon = mode === "steer" || host.givesResult(parent) && activity.openCalls(parent).length === 0;
    return readsSoon ? void 0 : 'It is busy, so this may wait until you finish, as a "steer" would not. Do not resend it.';
  }
  function ask(child, message, text2, signal) {
    const check = (parent) => checkFits(room.of(parent, child), "Your parent", text2, textOf(message.content));
    return toParent(child, message, "steer", signal, check);
  }
  async function toChild(parent, childId, body, signal) {
    const { ctx, config: config2 } = host;
    checkBody("message", body, config2.maxMessageBytes);
    loops.check(parent.id, childId, body);
    const message = relayMessage(parent.id, formatSender("parent"), formatMessage(parent.id, body));
    room.check(ctx.agents.get(childId), parent, body, message);
    const messageId = await sendManaged(ctx, parent, childId, message, signal).catch(childUnreachable(childId));
    const child = ctx.agents.get(childId);
    if (child) mailbox.review(child);
    return receipt2(child, messageId);
  }
  async function toParent(child, message, mode, signal, check) {
    const { ctx } = host;
    const parentId = requireParentId(child);
    const live = ctx.agents.get(parentId);
    if (live?.status !== "running" && !turns.isStopped(parentId) && await isResumable(parentId)) {
      check(live);
      const messageId = await sendManaged(ctx, child, parentId, message, signal).catch(unreachable);
      mailbox.post(child, mailbox.noteTo(child, parentId, formatNote(RESUMED)), "steer");
      return { messageId, parent: ctx.agents.get(parentId) };
    }
    if (!live) await loadAgent(ctx, parentId).catch(unreachable);
    const parent = (live?.status === "running" ? live : ctx.agents.get(parentId)) ?? unreachable("it is no longer loaded");
    if (turns.isFinished(parent)) unreachable("it has finished");
    signal.throwIfAborted();
    check(parent);
    mailbox.post(parent, message, mode);
    return { messageId: message.id, parent };
  }
  async function receipt2(recipient, messageId, waits) {
    const durable = await save(host.ctx, recipient);
    const note = [waits, !durable && NOT_SAVED].filter(Boolean).join("\n");
    return { messageId, durable, ...note && { note } };
  }
  async function isResumable(parentId) {
    const header = resumesParents(host.ctx) && await findHeader(host.ctx, parentId);
    return Boolean(header && parentIdOf(header));
  }
  return { report, ask, toChild };
}
function unreachable(cause) {
  throw new HarnessError(
    `Your parent cannot be reached (${errorChain(cause)}), so nothing was sent. Put it in your final result.`,
    "PARENT_UNAVAILABLE"
  );
}
function childUnreachable(id) {
  return (cause) => {
    const oneShot = cause instanceof HarnessError && cause.code === "NOT_RESUMABLE" && cause.cause === void 0;
    const problem = oneShot ? "is one-shot and takes no messages" : `cannot be reached (${errorChain(cause)})`;
    throw new HarnessError(
      `Child ${id} ${problem}, so nothing was sent. Answer any question it has open. For work that continues, start a background subagent or an async task.`,
      "CHILD_UNAVAILABLE"
    );
  };
}

// src/messages/loops.ts
import { crc32 } from "node:zlib";
var NOT_WORK = /* @__PURE__ */ new Set([...OWN_TOOLS.filter((name2) => name2 !== TASK), ...COORDINATION_TOOLS, RUN_CODE, "todo_write"]);
var SUBSTANTIAL_BYTES = 400;
var PAIRS_KEPT = 200;
var FIRST_WAIT_MS = 5e3;
var LONGEST_WAIT_MS = 3e5;
function createLoops(host) {
  const exchanges = /* @__PURE__ */ new Map();
  const pauses = /* @__PURE__ */ new Map();
  host.hear("result", (agent, { name: name2 }) => {
    if (!NOT_WORK.has(name2)) worked(agent.session);
  });
  host.on("agent/disposed", ({ agent }) => {
    if (!parentIdOf(agent.session.header)) exchanges.delete(agent.id);
    endPause(agent.id);
  });
  host.hear("log", (session, event) => {
    if (event.type !== "user/message") return;
    if (isFromUser(event.data)) worked(session);
    else count2(session, event.data);
  });
  const wakeAt = (id) => pauses.get(id)?.until ?? 0;
  function countWake(id) {
    const waitMs = Math.min(2 * (pauses.get(id)?.waitMs ?? FIRST_WAIT_MS / 2), LONGEST_WAIT_MS);
    pauses.set(id, { waitMs, until: Date.now() + waitMs });
  }
  function endPause(id) {
    if (pauses.delete(id)) queueMicrotask(() => host.changes.announce(id));
  }
  function check(parentId, childId, body) {
    const limit = host.config.maxIdleRoundTrips;
    const exchange = exchanges.get(parentId)?.get(childId);
    if (!exchange || exchange.legs < 2 * limit || isSubstantial(exchange, body)) return;
    throw new HarnessError(
      `You two have gone back and forth ${limit} times without doing any other work, so this was not sent. Messages need no acknowledgement: get on with your task, or finish.`,
      "MESSAGE_LOOP"
    );
  }
  function count2(reader, message) {
    const [sender, frame3] = [senderOf(message), frameOf(message)];
    if (sender === void 0 || frame3?.kind === "note") return;
    const down = sender === parentIdOf(reader.header);
    if (down && !reader.requestHeader()) return;
    const [parentId, childId] = down ? [sender, reader.id] : [reader.id, sender];
    const children = exchanges.get(parentId) ?? /* @__PURE__ */ new Map();
    const exchange = children.get(childId) ?? { legs: 0, said: /* @__PURE__ */ new Set() };
    remember(children, childId, exchange, PAIRS_KEPT);
    remember(exchanges, parentId, children, PAIRS_KEPT);
    if (exchange.lastSender !== sender) exchange.legs++;
    exchange.lastSender = sender;
    const text2 = frame3 && "body" in frame3 ? frame3.body : textOf(message.content);
    if (!isSubstantial(exchange, text2)) return;
    exchange.said.add(crc32(text2));
    exchange.legs = 0;
    endPause(sender);
  }
  function worked({ id, header }) {
    exchanges.delete(id);
    const parentId = parentIdOf(header);
    if (parentId) exchanges.get(parentId)?.delete(id);
    endPause(id);
  }
  return { check, wakeAt, countWake };
}
var isSubstantial = ({ said }, text2) => Buffer.byteLength(text2) >= SUBSTANTIAL_BYTES && !said.has(crc32(text2));

// src/messages/digest.ts
var ORDINARY_BYTES = 8e3;
var SHORTEST_BYTES = 400;
function isUsersDecision(fact) {
  if (fact?.kind === "answered") return fact.by === "user";
  return fact?.kind === "unanswered" ? fact.reason === DECLINED : fact?.kind === "told" || fact?.kind === "stopped";
}
async function digest(messages, budget, store) {
  const notes = messages.filter(isNote);
  const last2 = notes.at(-1);
  if (!last2) return messages;
  const shown = choose(notes, budget());
  const digested = messages.flatMap((message) => isNote(message) ? shown.get(message) ?? [] : message);
  if (notes.every((note) => shown.get(note) === note)) return digested;
  const where = await store?.(notes.map(({ content }) => textOf(content)).join("\n\n")) ?? "The log has them in full.";
  const cut = shown.size < notes.length ? `${notes.length - shown.size} more notes are left out` : "Long notes are shortened";
  const base = shown.has(last2) ? createUserMessage({ content: last2.content, source: last2.source }) : last2;
  return digested.toSpliced(digested.findLastIndex(isNote) + 1, 0, withText(base, formatNote(`${cut}. ${where}`)));
}
function choose(notes, budget) {
  const { first = [], then = [] } = Object.groupBy(
    notes.toReversed(),
    (note) => !factOf(note) || isUsersDecision(factOf(note)) ? "first" : "then"
  );
  const shown = /* @__PURE__ */ new Map();
  let free = budget;
  for (const tier of [first, then]) {
    if (tier === then) free = Math.min(free, ORDINARY_BYTES);
    const share = Math.max(SHORTEST_BYTES, free / (3 * tier.length));
    for (const note of tier) {
      const fact = factOf(note);
      const short = fact && free > 0 ? shorten(note, fact, share) : note;
      if (fact && free > 0) free -= Buffer.byteLength(textOf(short.content));
      if (!fact || free > 0 || shown.size === 0) shown.set(note, short);
    }
  }
  return shown;
}
function shorten(note, fact, bytes) {
  const long = Object.entries(fact).filter(([, text2]) => typeof text2 === "string" && Buffer.byteLength(text2) > bytes);
  const clipped = Object.fromEntries(long.map(([key, text2]) => [key, clipBytes(String(text2), bytes)]));
  return long.length === 0 ? note : withText(note, formatFact("note", { ...fact, ...clipped }));
}
function withText(note, text2) {
  return freezeMessage({ ...note, content: note.content.with(-1, textBlock(text2)) });
}

// src/messages/timing.ts
function whenRead(letters, reader) {
  const followed = /* @__PURE__ */ new Set();
  const timed = [...letters].reverse().map((letter) => {
    const when = byItself(letter, reader);
    if (when !== "turn") followed.add(letter.sender);
    return [letter, when === "turn" && followed.has(letter.sender) ? "soon" : when];
  });
  return timed.reverse();
}
function byItself({ mode, sender, arrival, fromAbove, notice }, reader) {
  const ended = reader.ended.get(sender);
  if (mode === "quiet" || arrival <= reader.interruptedAt) return "along";
  if (reader.stopped && !fromAbove) return "along";
  if (notice && ended === "stopped" && !reader.hasResult) return "along";
  if (mode === "steer") return "now";
  if (ended === "by itself" || arrival <= reader.caughtUpAt) return "step";
  return reader.givesResult ? "soon" : "turn";
}

// src/messages/mailbox.ts
function createMailbox(host, turns, loops) {
  const boxes = /* @__PURE__ */ new WeakMap();
  host.hear("log", (session, event) => {
    const box = boxes.get(session);
    box?.unread.follow(event);
    if (box && event.type === "step/start") box.interruptedAt = 0;
  });
  host.hear("agent", (agent) => review(agent));
  host.hear("close", () => host.ctx.agents.list().forEach(handOver));
  function boxOf(agent) {
    const known = boxes.get(agent.session);
    if (known) return known;
    const { unread, rewrite, facts } = readBack(agent.session);
    const box = { unread, interruptedAt: lastArrival(), caughtUpAt: 0, pausing: false };
    boxes.set(agent.session, box);
    review(agent);
    for (const message of rewrite) writeToLog(agent, [message], turns.hasResult(agent));
    for (const [childId, fact] of facts) log(agent, childId, "note", fact);
    return box;
  }
  const unreadOf = (agent) => boxOf(agent).unread;
  function timed(agent) {
    const { unread, ...box } = boxOf(agent);
    const role = { givesResult: host.givesResult(agent), hasResult: turns.hasResult(agent) };
    return whenRead(unread.letters.values(), {
      ...box,
      ...role,
      stopped: turns.isStopped(agent.id),
      ended: unread.ended
    });
  }
  function waiting(agent) {
    const { letters } = unreadOf(agent);
    const others = pending(agent).filter((message) => !letters.has(message.id) && !frameOf(message));
    return [...Array.from(letters.values(), ({ message }) => message), ...others];
  }
  function post(agent, message, mode) {
    const unread = unreadOf(agent);
    const kind = frameOf(message)?.kind;
    const verb = kind ? kind === "report" && mode === "steer" && "Steer" : "Held";
    const marks = verb ? [relayMessage(agent.id, formatMark({ verb, ids: [message.id] }))] : [];
    unread.written(message, mode);
    if (!kind) unread.hold(message, mode);
    writeToLog(agent, [...marks, message], turns.hasResult(agent));
    if (mode !== "followup" || agent.status === "idle") review(agent);
  }
  function noteTo(reader, aboutId, ...content) {
    const sender = expectsSender(host.ctx, reader) ? [formatSender("subagent-channel")] : [];
    return relayMessage(aboutId, ...sender, ...content);
  }
  function log(parent, childId, as, fact) {
    post(parent, noteTo(parent, childId, formatFact(as, fact)), "quiet");
  }
  function dismiss(agent, messages) {
    const ids = messages.map(({ id }) => id).filter((id) => unreadOf(agent).letters.has(id));
    if (ids.length > 0) post(agent, relayMessage(agent.id, formatMark({ verb: "Dropped", ids })), "quiet");
  }
  function withdrawQuestion(parent, questionId) {
    unreadOf(parent).drop(unreadOf(parent).openQuestions.get(questionId)?.id);
    review(parent);
  }
  function holdsQuestion(parent, questionId) {
    const { openQuestions, letters, justRead } = unreadOf(parent);
    const message = openQuestions.get(questionId);
    return message !== void 0 && (letters.has(message.id) || justRead.has(message.id));
  }
  function arrived(agent, message) {
    const isMail = !frameOf(message) && unreadOf(agent).letters.has(message.id);
    const isJob = isJobNotice(message) && turns.isStopped(agent.id);
    const waits = isJob || isMail && timed(agent).some(([letter, when]) => letter.message.id === message.id && when === "along");
    if (waits) agent.inbox.remove(message.id);
    if (isJob) post(agent, message, "quiet");
    if (isMail || isJob) void save(host.ctx, agent);
    host.changes.announce(agent.id);
    const prompts = [...agent.inbox.nextTurn, ...agent.inbox.nextStep.filter(isFromUser)];
    return waits && prompts.every((prompt) => arrivalOf(prompt) <= boxOf(agent).interruptedAt);
  }
  function catchUp(agent, asWake = false) {
    if (asWake) loops.countWake(agent.id);
    boxOf(agent).caughtUpAt = lastArrival();
  }
  function afterTurn(agent, { kind }) {
    if (kind !== "aborted" && kind !== "error") return;
    boxOf(agent).interruptedAt = lastArrival();
    review(agent);
  }
  async function beforeEnd(agent, signal) {
    const has = (...whens) => timed(agent).some(([, when]) => whens.includes(when));
    while (host.givesResult(agent) && has("soon") && !signal.aborted && !host.closed) {
      const busy = has("now", "step") || unreadOf(agent).openQuestions.size > 0 || pending(agent).length > 0;
      const wakeAt = busy ? 0 : loops.wakeAt(agent.id);
      if (Date.now() < wakeAt) await host.changes.next(agent.id, wakeAt, signal);
      else catchUp(agent, !busy);
    }
    review(agent, true);
  }
  function review(agent, ending = false) {
    if (host.closed) return;
    const whens = new Map(timed(agent).map(([{ message }, when]) => [message.id, when]));
    const running = agent.status === "running";
    for (const left of running ? [] : agent.inbox.nextStep)
      if (!frameOf(left) && whens.get(left.id) === "now") whens.delete(left.id);
    const kinds = new Set(whens.values());
    const due = kinds.has("now") || kinds.has("step");
    const isCause = (message) => textOf(message.content) === BELL ? due : whens.get(message.id) === "now" && !frameOf(message);
    const kept = running ? agent.inbox.nextStep.filter(isCause) : [];
    for (const message of pending(agent)) {
      const inherited = senderOf(message) && !unreadOf(agent).seen.has(message.id);
      if ((frameOf(message) || whens.has(message.id) || inherited) && !kept.includes(message))
        agent.inbox.remove(message.id);
    }
    if (running && kept.length === 0 && (ending ? due : kinds.has("now"))) agent.inject(relayMessage(agent.id, BELL));
    const wakes = !running && !turns.isFinished(agent) && (due || kinds.has("soon") || kinds.has("turn"));
    if (wakes) host.guard(() => wake(agent, due));
    host.changes.announce(agent.id);
  }
  async function wake(agent, due) {
    const [box, wakeAt] = [boxOf(agent), due ? 0 : loops.wakeAt(agent.id)];
    if (Date.now() >= wakeAt) {
      if (!due) catchUp(agent, true);
      agent.steer(relayMessage(agent.id, BELL));
    } else if (!box.pausing) {
      box.pausing = true;
      while (Date.now() < loops.wakeAt(agent.id) && !host.closed)
        await host.changes.next(agent.id, loops.wakeAt(agent.id));
      box.pausing = false;
      review(agent);
    }
  }
  function handOver(agent) {
    const unread = unreadOf(agent);
    const read = ownEvents(agent.session).flatMap((event) => event.type === "user/message" ? event.data.id : []);
    for (const { id, content } of pending(agent)) textOf(content) === BELL ? agent.inbox.remove(id) : read.push(id);
    for (const id of read) unread.drop(id);
    for (const { message } of unread.letters.values())
      if (!isNote(message) || isUsersDecision(factOf(message))) agent.inject(message);
    host.changes.announce(agent.id);
  }
  const moments = { arrived, catchUp, afterTurn, beforeEnd, review };
  return { of: unreadOf, timed, waiting, post, noteTo, log, dismiss, withdrawQuestion, holdsQuestion, ...moments };
}

// src/messages/redirects.ts
var startsAgent = ({ name: name2 }) => name2 === TASK || STARTING_TOOLS.includes(name2);
var isOwnAndHarmless = (exec) => OWN_TOOLS.includes(exec.name) && !startsAgent(exec);
function holdCallsForMessages(host, activity, mailbox) {
  const heldReplies = /* @__PURE__ */ new WeakMap();
  host.around("tools/execute", (exec, next) => {
    const { agent, parent: program } = exec;
    if (!agent || program || isOwnAndHarmless(exec)) return next();
    const redirects = redirectsOf(agent);
    const [message] = redirects;
    if (!message || isMarkedHarmless(exec)) return next();
    for (const waiting of redirects) heldReplies.set(waiting, activity.lastReply(agent));
    const sender = isFromUser(message) ? "the user" : "your parent";
    throw new HarnessError(
      `Not run: ${sender} has sent you a message, which follows. Read it, and call again if this still applies.`,
      "MESSAGE_WAITING"
    );
  });
  function isMarkedHarmless(exec) {
    return !startsAgent(exec) && toolOf(host.ctx, exec)?.isConcurrencySafe?.(exec.arguments) === true;
  }
  function redirectsOf(agent) {
    const parentId = parentIdOf(agent.session.header);
    if (!parentId) return [];
    const reply = activity.lastReply(agent);
    const isFromAbove = (message) => isFromUser(message) || senderOf(message) === parentId && (frameOf(message)?.kind ?? "message") === "message";
    return [
      ...Array.from(mailbox.of(agent).letters.values(), ({ message }) => message),
      ...agent.inbox.nextStep
    ].filter((message) => isFromAbove(message) && (heldReplies.get(message) ?? reply) === reply);
  }
}

// src/messages/steps.ts
var CAME_EARLIER = "The messages above came before the last prompt.";
var REPLACES_ANSWER = "Act on the above first. Your next reply replaces the answer you gave, so then give the complete, updated answer.";
function createSteps(host, activity, mailbox, room) {
  const apart = /* @__PURE__ */ new WeakSet();
  const unbegun = /* @__PURE__ */ new WeakSet();
  async function prepare({ agent, messages: input, step }, next, edits) {
    const { letters } = mailbox.of(agent);
    const others = input.filter((message) => !frameOf(message) && !letters.has(message.id));
    const isApart = apart.delete(agent);
    const timed = isApart && others.length > 0 ? [] : mailbox.timed(agent);
    const due = timed.flatMap(([letter, when]) => step === 1 || when !== "turn" ? letter : []);
    const causes = timed.flatMap(([letter, when]) => when === "now" || when === "step" ? letter : []);
    const afterCalls = step > 1 && (input.length === 0 || activity.lastCalls(agent).length > 0);
    const takenAnyway = afterCalls || others.length > 0 || input.length + due.length === 0;
    const isNeeded = () => takenAnyway || causes.some(({ message }) => letters.has(message.id));
    if (!isNeeded()) return skip(agent, step);
    if (step === 1) mailbox.catchUp(agent);
    for (const { message } of due) agent.inbox.remove(message.id);
    const offered = due.map(({ message }) => message);
    input.splice(0, input.length, ...inOrder(others, due));
    const decision = await next();
    if (decision.kind === "reject") {
      if (others.length === 0 && (isApart || !takenAnyway)) mailbox.dismiss(agent, offered);
      else if (offered.length > 0) apart.add(agent);
      return decision;
    }
    if (isApart && others.length > 0 && letters.size > 0) {
      apart.add(agent);
      mailbox.post(agent, mailbox.noteTo(agent, agent.id, formatNote(CAME_EARLIER)), "steer");
    }
    const store = (text2) => room.windows.spill(agent, "notes", text2);
    const digested = await digest(await edits.rewrite(agent, decision.messages), () => room.forNotes(agent), store);
    if (!isNeeded()) return skip(agent, step);
    const entered = new Set(decision.messages.map(({ id }) => id));
    const takenOut = offered.filter(({ id }) => !entered.has(id));
    mailbox.dismiss(agent, takenOut);
    const messages = asFarAsFits(agent, digested, due, takenAnyway);
    return { ...decision, messages: await edits.extend(agent, [...messages, ...answerAgain(agent, messages, causes)]) };
  }
  function skip(agent, step) {
    if (step === 1) unbegun.add(agent);
    return { kind: "enter", messages: [] };
  }
  function afterIdle(agent) {
    if (unbegun.delete(agent) && agent.status === "idle") wakeForPending(agent);
  }
  function asFarAsFits(agent, all, due, takenAnyway) {
    const { letters } = mailbox.of(agent);
    const mail = new Set(due.filter(({ tokens }) => tokens > 0).map(({ message }) => message.id));
    const others = all.filter(({ id }) => !mail.has(id));
    const left = mail.size > 0 ? room.leftBeside(agent, others) : 0;
    let [taken, later] = [0, 0];
    const messages = all.filter(({ id, content }) => {
      if (!mail.has(id) || !letters.has(id)) return !mail.has(id);
      const most = taken > 0 ? left / 2 : takenAnyway ? left : Infinity;
      taken += tokensOf(textOf(content));
      if (taken > most) later++;
      return taken <= most;
    });
    const more = formatNote(`${later} more messages follow after this step.`);
    return later > 0 ? [...messages, mailbox.noteTo(agent, agent.id, more)] : messages;
  }
  function answerAgain(agent, messages, causes) {
    const parentId = parentIdOf(agent.session.header);
    const isFromAbove = (message) => isFromUser(message) || parentId && senderOf(message) === parentId;
    const cause = causes.findLast(({ message }) => frameOf(message) || isFromUser(message))?.message ?? (parentId && messages.find((message) => isFromAbove(message) && !frameOf(message)));
    if (!cause || !host.givesResult(agent)) return [];
    const resumed = !activity.latestRequest(agent);
    const answered = resumed ? !messages.some(isFromAbove) && ownEvents(agent.session).some(({ type }) => type === "assistant/message") : activity.hasAnswered(agent);
    return answered ? [mailbox.noteTo(agent, senderOf(cause) ?? agent.id, formatNote(REPLACES_ANSWER))] : [];
  }
  return { prepare, afterIdle, mailbox };
}
function inOrder(others, due) {
  let taken = 0;
  const ordered = others.flatMap((other) => {
    const from = taken;
    while ((due[taken]?.arrival ?? Infinity) < arrivalOf(other)) taken++;
    return [...due.slice(from, taken).map(asRead), other];
  });
  return ordered.concat(due.slice(taken).map(asRead));
}
function asRead({ message, fromAbove }) {
  const [frame3, fact] = [frameOf(message), factOf(message)];
  if (fact?.kind === "answered" && fact.tokens) return withText(message, formatFact("note", { ...fact, tokens: 0 }));
  const framed = frame3 && "body" in frame3 && (frame3.kind !== "message" || fromAbove);
  const safe = (text2, index) => {
    if (index === 0 || frame3 && !("body" in frame3)) return text2;
    return framed ? text2.slice(0, text2.length - frame3.body.length) + quote(frame3.body) : quote(text2);
  };
  const content = message.content.map(
    (block, index) => block.type === "text" ? textBlock(safe(block.text, index)) : block
  );
  return textOf(content) === textOf(message.content) ? message : freezeMessage({ ...message, content });
}

// src/questions/passing-up.ts
import { setImmediate } from "node:timers/promises";
var DIALOG_GAP_MS = 700;
var refusal = (why) => new HarnessError(`This cannot be passed up: ${why}. ${DECIDE}`, "CANNOT_PASS_UP");
var whoIsAbove = ({ session }) => parentIdOf(session.header) ? "your parent" : "the user";
function createPassingUp(host, activity, mailbox, questions, asking2) {
  const dialogs = /* @__PURE__ */ new WeakMap();
  const findUser = () => host.headless ? void 0 : host.ctx.get("userQuestions");
  function isPossible(parent) {
    return parentIdOf(parent.session.header) ? asking2.mayAsk(parent) : findUser() !== void 0;
  }
  function pass(parent, listed, text2, by) {
    const isRoot = !parentIdOf(parent.session.header);
    const groups = [...Map.groupBy(listed, ({ text: text3 }) => text3).values()];
    for (const question of isRoot && !findUser() ? listed : []) question.cannotPass = "there is no user to ask";
    const failed = listed.find(({ cannotPass }) => cannotPass)?.cannotPass;
    if (failed) throw refusal(failed);
    if (!isRoot && !asking2.mayAsk(parent, groups.length)) throw refusal("your budget of questions does not reach");
    questions.move(listed, "up");
    for (const question of listed) {
      const fact = { kind: "passed", ...about(question), to: whoIsAbove(parent), advice: text2 };
      mailbox.log(parent, question.child.id, by === "side" ? "note" : "record", fact);
    }
    for (const group of groups) host.guard(() => follow2(parent, group, text2));
  }
  async function follow2(parent, group, text2) {
    const stillUp = () => group.filter((question) => questions.isAt("up", question));
    const { signal, release } = host.changes.whileNeeded(parent.id, () => stillUp().length > 0);
    const [{ ask: own2 }] = group;
    const askers = () => stillUp().flatMap(({ ask, run }) => ask.askers ?? run);
    const isRoot = !parentIdOf(parent.session.header);
    const advice = [...own2.advice ?? [], { from: isRoot ? "the main agent" : asking2.nameOf(parent), text: text2 }];
    try {
      const ask = () => ({ ...own2, askers: askers(), advice });
      const outcome = await (isRoot ? queueDialog(parent, ask, signal) : askParent(parent, ask(), signal));
      if (signal.aborted) return;
      if (outcome === "stop") asking2.stop(askers());
      questions.end(stillUp(), outcome === "stop" ? unanswered(REASONS.cancelled) : outcome);
    } catch (error2) {
      if (signal.aborted) return;
      for (const question of stillUp()) question.cannotPass = errorChain(error2);
      questions.move(stillUp(), "parent");
    } finally {
      release();
    }
  }
  async function queueDialog(root, ask, signal) {
    const [before, closed] = [dialogs.get(root), Promise.withResolvers()];
    const opensAt = () => activity.hasDialog(root) ? Infinity : (activity.closedAt.get(root) ?? 0) + DIALOG_GAP_MS;
    dialogs.set(root, closed.promise);
    await setImmediate().then(() => before);
    try {
      while (Date.now() < opensAt() && !signal.aborted) await host.changes.next(root.id, opensAt(), signal);
      const service = findUser();
      signal.throwIfAborted();
      if (!service) throw new Error("there is no user to ask");
      const shown = ask();
      const more = questions.at("up", root).flatMap(({ ask: ask2, run }) => ask2.askers ?? run).length - (shown.askers?.length ?? 0);
      return await askUser(service, root, shown, more, signal).finally(() => activity.closedAt.set(root, Date.now()));
    } finally {
      closed.resolve();
    }
  }
  async function askParent(parent, ask, signal) {
    const own2 = await asking2.put(parent, ask, signal);
    if ("reason" in own2 && own2.reason !== REASONS.declined) throw new Error(own2.reason);
    const outcome = await outcomeOf(own2);
    return outcome.status === "answered" && outcome.by !== "user" ? { ...outcome, by: "above" } : outcome;
  }
  async function awaitReply(parent, exec, listed) {
    const cutoff = activity.cutoffOf(exec);
    const isUp = () => listed.some((question) => questions.isAt("up", question));
    while (isUp() && !exec.signal.aborted && Date.now() < cutoff)
      await host.changes.next(parent.id, cutoff, exec.signal);
    exec.signal.throwIfAborted();
    if (isUp()) return void 0;
    const back = listed.find((question) => questions.isAt("parent", question));
    if (back) throw refusal(back.cannotPass ?? "you were stopped");
    const outcomes = await Promise.all(listed.map(({ outcome }) => outcome.promise));
    return new Set(outcomes).size === 1 ? outcomes[0] : void 0;
  }
  function returned(parent, exec, listed) {
    if (exec.parent || activity.lastCalls(parent).length > 1) return;
    const notes = mailbox.waiting(parent).filter((message) => {
      const fact = factOf(message);
      return fact && "questionId" in fact && listed.some(({ id }) => id === fact.questionId);
    });
    mailbox.dismiss(parent, notes);
  }
  return { isPossible, pass, awaitReply, returned };
}

// src/questions/answers.ts
var ANSWER_PARAMETERS = {
  question_id: { type: "string", required: true, description: "Several with commas, for one reply to all." },
  answer: { type: "string" },
  pass_up: {
    type: "string",
    description: "Instead of answer, if it is the user's call or cannot be undone: what they should know. They see the child's own question, and their reply goes to the child."
  }
};
function createAnswers(host, room, questions, user, passing) {
  function give(parent, reply, seen) {
    const [{ answer = "", pass_up: words = "" }, by] = [reply, seen ? "side" : "step"];
    if (isBlank(answer) === isBlank(words)) {
      const problem = isBlank(answer) ? "The answer is blank, and so is pass_up" : "You gave both answer and pass_up";
      throw new HarnessError(`${problem}, so nothing was delivered. Give exactly one of them.`, "INVALID_ARGS");
    }
    const listed = questions.select(parent, reply.question_id);
    const above = listed.find(({ place }) => place === "up");
    if (above) {
      const where = `is with ${whoIsAbove(parent)}, whose reply goes straight to the child`;
      throw new HarnessError(`Question ${above.id} ${where}. Nothing was delivered.`, "QUESTION_PASSED_UP");
    }
    checkBody("answer", isBlank(words) ? answer : words, host.config.maxMessageBytes);
    if (!isBlank(words)) passing.pass(parent, listed, words, by);
    else {
      for (const { child } of listed) checkFits(room.of(child), "Your child", answer);
      user.check(parent, seen);
      questions.end(listed, { status: "answered", by, answer });
    }
    return listed;
  }
  return { give, canPassUp: passing.isPossible };
}

// src/questions/asking.ts
import { randomInt } from "node:crypto";
var gistOf = ({ question }) => question.normalize("NFKC").toLowerCase().replace(/[\s?]+/g, "");
var newId = () => `q-${randomInt(36 ** 8).toString(36).padStart(8, "0")}`;
function createAsking(host, turns, delivery, runs, questions) {
  function budgetOf(child) {
    const run = runs.runOf(child);
    run.budget ??= { used: 0, declined: /* @__PURE__ */ new Set() };
    return { run, budget: run.budget, limit: run.task?.maxQuestions ?? host.config.maxQuestions };
  }
  async function put(child, ask, signal, cutoff = Infinity) {
    const { run, budget, limit } = budgetOf(child);
    const { parentId } = run;
    checkBody("question", ask.question, host.config.maxMessageBytes, [...ask.options ?? [], ask.fallback ?? ""]);
    if (!ask.askers && budget.declined.has(gistOf(ask))) return unanswered(REASONS.declined);
    if (budget.used >= limit) return unanswered(`your budget of ${limit} questions is spent`);
    const live = host.ctx.agents.get(parentId);
    if (turns.isStopped(parentId) && (!live || parentIdOf(live.session.header))) return unanswered(REASONS.stopped);
    const question = {
      ...{ id: newId(), parentId, child, run, ask, text: questionText(ask), cutoff },
      ...{ place: "parent", since: Date.now(), tokens: 0, outcome: Promise.withResolvers() },
      side: { tries: 0, problems: [] }
    };
    budget.used++;
    try {
      await delivery.ask(child, letterOf(question), question.text, signal);
    } catch (error2) {
      budget.used--;
      if (error2 instanceof HarnessError && error2.code === "PARENT_UNAVAILABLE") return unanswered(REASONS.gone);
      throw error2;
    }
    questions.open(question);
    const cancel = () => questions.giveUp([question], REASONS.cancelled);
    signal.addEventListener("abort", cancel);
    void question.outcome.promise.then((outcome) => {
      signal.removeEventListener("abort", cancel);
      if (!signal.aborted) promoteTyped(child);
      if (!signal.aborted) confineToParent(host.ctx, child);
      if (!ask.askers && "reason" in outcome && outcome.reason === REASONS.declined) budget.declined.add(gistOf(ask));
    });
    if (signal.aborted) cancel();
    else if (!host.ctx.agents.get(parentId)) questions.giveUp([question], REASONS.gone);
    return question;
  }
  function mayAsk(child, count2 = 1) {
    const { budget, limit } = budgetOf(child);
    return budget.used + count2 <= limit;
  }
  function stop(askers) {
    const isPaused = (run) => questions.of(run.parentId).some((question) => question.run === run);
    for (const run of askers.filter(isPaused)) runs.stop(run, "user");
  }
  return { put, mayAsk, stop, nameOf: (child) => runs.runOf(child).name };
}

// src/questions/blocked-parents.ts
var PATIENCE_MS = 15e3;
var GATHER_MS = 200;
var MAX_TRIES = 4;
function serveBlockedParents(host, activity, runs, questions, requests) {
  const serving = /* @__PURE__ */ new Set();
  const patienceMs = () => Math.min(PATIENCE_MS, host.config.questionTimeoutSeconds * 500);
  host.changes.onAny((id) => {
    const parent = !serving.has(id) && questions.of(id).length > 0 && host.ctx.agents.get(id);
    if (parent) host.guard(() => serve(parent));
  });
  async function serve(parent) {
    serving.add(parent.id);
    try {
      await void 0;
      let retry;
      while (questions.of(parent.id).length > 0 && host.ctx.agents.get(parent.id) === parent) {
        if (blockers(parent).length === 0) questions.move(questions.at("side", parent), "parent");
        const waiting = questions.of(parent.id).filter((question) => dueAt(parent, question) < Infinity);
        if (waiting.length === 0) retry = void 0;
        const startAt = Math.max(retry?.at ?? 0, nextTryAt(parent, waiting));
        if (Date.now() < startAt) await host.changes.next(parent.id, startAt);
        else retry = await tryOnce(parent, requests.nextBatch(parent, waiting), retry);
      }
    } finally {
      serving.delete(parent.id);
    }
  }
  function blockers(parent) {
    return [...activity.blockers(parent), ...questions.at("up", parent).length > 0 ? activity.passingUp(parent) : []];
  }
  function dueAt(parent, question) {
    const { child, place, since, side } = question;
    if (place === "up" || blockers(parent).length === 0) return Infinity;
    if (place === "side" || activity.waitsOn(parent, child)) return since;
    if (side.failed || activity.isAsking(parent)) return Infinity;
    const busySince = Math.min(...blockers(parent).map(({ openedAt }) => openedAt));
    return Math.max(since, busySince) + patienceMs();
  }
  function nextTryAt(parent, waiting) {
    if (waiting.length === 0) return Infinity;
    const asking2 = new Set(questions.of(parent.id).map(({ run }) => run));
    const mayAsk = runs.running(parent.id).some((run) => !asking2.has(run));
    const gather = mayAsk ? Math.min(GATHER_MS, patienceMs() / 2) : 0;
    const begun = waiting.some(({ side }) => side.problems.length > 0);
    return begun ? 0 : Math.min(...waiting.map((question) => dueAt(parent, question))) + gather;
  }
  async function tryOnce(parent, batch, last2) {
    const left = () => batch.filter((question) => questions.isAt("side", question));
    questions.move(batch, "side");
    const { signal, release } = host.changes.whileNeeded(parent.id, () => left().length > 0);
    try {
      const round = await requests.round(parent, batch, signal);
      if (round.failure) {
        const count2 = (last2?.count ?? 0) + 1;
        const delayMs = await retryDelayMs(host.ctx, round.request, round.failure, count2);
        if (delayMs === void 0) throw new Error(round.failure.message);
        return { count: count2, at: Date.now() + delayMs };
      }
      const wasted = Number(!round.stale && left().length === batch.length);
      for (const question of left())
        question.side = { ...question.side, problems: round.problems, tries: question.side.tries + wasted };
      const spent = left().filter(({ side }) => side.tries >= MAX_TRIES);
      fail(parent, spent, "it did not use subagent_answer");
    } catch (error2) {
      fail(parent, left(), clip(errorChain(error2), 300));
    } finally {
      release();
    }
    return void 0;
  }
  function fail(parent, failed, why) {
    for (const question of failed) {
      question.side = { failed: true, tries: 0, problems: [] };
      if (activity.waitsOn(parent, question.child)) questions.giveUp([question], `${REASONS.failed}: ${why}`);
      else questions.move([question], "parent");
    }
  }
}

// src/questions/clock.ts
var DEADLINES_IN_ALL = 3;
function keepTime(host, turns, activity, runs, questions) {
  const clocks = /* @__PURE__ */ new Map();
  host.changes.onAny((id) => {
    const open2 = questions.of(id);
    const parent = open2.length > 0 && host.ctx.agents.get(id);
    if (!parent) return;
    const excused = turns.isStopped(id) || activity.isAsking(parent) || activity.passingUp(parent).length > 0;
    const pace = excused ? "excused" : activity.isRequesting(parent) ? "trying" : "not trying";
    for (const question of open2) set(question, question.place === "up" ? "excused" : pace);
  });
  function set(question, pace) {
    if (clocks.get(question)?.pace === pace) return;
    const [clock2, now] = [clocks.get(question) ?? start(question), Date.now()];
    if (clock2.pace !== "excused") clock2.totalMs -= now - clock2.since;
    if (clock2.pace === "not trying") clock2.leftMs -= now - clock2.since;
    const left = { excused: Infinity, trying: clock2.totalMs, "not trying": Math.min(clock2.leftMs, clock2.totalMs) }[pace];
    const waitMs = Math.min(left, question.cutoff - now);
    clearTimeout(clock2.timer);
    const timer = waitMs < Infinity ? setTimeout(expire, Math.max(0, waitMs), question, waitMs < left) : void 0;
    Object.assign(clock2, { pace, since: now, timer });
  }
  function start(question) {
    const leftMs = host.config.questionTimeoutSeconds * 1e3;
    const clock2 = { pace: "excused", leftMs, totalMs: DEADLINES_IN_ALL * leftMs, since: Date.now() };
    clocks.set(question, clock2);
    void question.outcome.promise.then(() => clocks.delete(question) && clearTimeout(clock2.timer));
    return clock2;
  }
  function expire(question, atCutoff) {
    if (atCutoff && questions.isOpen(question) && isUnderStop(question.child)) runs.stop(question.run, "above");
    questions.giveUp([question], atCutoff ? REASONS.cutoff : REASONS.deadline);
  }
  function isUnderStop(agent) {
    return agent !== void 0 && (turns.isStopped(agent.id) || isUnderStop(liveParentOf(host.ctx, agent)));
  }
}

// src/questions/parent-turns.ts
function createParentTurns(host, mailbox, runs, questions, user) {
  host.hear("close", () => questions.giveUp(questions.all(), REASONS.unloaded));
  function remind(parent) {
    const due = questions.at("parent", parent).filter(({ id, reminded }) => !reminded && !mailbox.holdsQuestion(parent, id));
    if (!due[0]) return;
    for (const question of due) question.reminded = true;
    const named = someOf(due.map(({ id, run }) => `"${run.name}" on ${id}`));
    const text2 = formatNote(`Still paused: ${named}. Call ${ANSWER} before you finish.`);
    mailbox.post(parent, mailbox.noteTo(parent, due[0].child.id, text2), "steer");
  }
  function afterTurn(parent, end) {
    const open2 = questions.of(parent.id);
    const isRoot = !parentIdOf(parent.session.header);
    if (end.kind === "aborted" && end.reason.kind === "disposed") questions.giveUp(open2, REASONS.gone);
    else if (isUserStop(end) && isRoot) {
      for (const question of open2) question.reminded = false;
      questions.move(open2, "parent");
    } else if (end.kind === "aborted") {
      if (!isRoot) for (const { run } of open2) runs.stop(run, "above");
      questions.giveUp(open2, REASONS.stopped);
    } else if (host.givesResult(parent) && end.kind !== "blocked") {
      const lost = questions.at("parent", parent).filter(({ reminded }) => reminded || end.kind === "error");
      questions.giveUp(lost, `${REASONS.failed}: ${end.kind === "error" ? "its turn failed" : "it ended its turn"}`);
    }
  }
  function unloaded(agent) {
    const parentId = parentIdOf(agent.session.header);
    const asked = parentId ? questions.of(parentId).filter(({ child }) => child === agent) : [];
    questions.giveUp(questions.of(agent.id), REASONS.gone);
    questions.giveUp(asked, REASONS.cancelled);
  }
  return { beforeStep: user.show, remind, afterTurn, unloaded };
}

// src/questions/questions.ts
var MOVES = {
  parent: ["parent", "side", "up"],
  side: ["parent", "up"],
  up: ["parent"]
};
function createQuestions(host, mailbox) {
  const byParent = /* @__PURE__ */ new Map();
  const listeners = [];
  const onOpen = (listener) => void listeners.push(listener);
  function open2(question) {
    const { id, parentId } = question;
    byParent.set(parentId, (byParent.get(parentId) ?? /* @__PURE__ */ new Map()).set(id, question));
    for (const listener of listeners) listener(question);
    host.changes.announce(parentId);
  }
  const openFor = (parentId) => [...byParent.get(parentId)?.values() ?? []];
  const isOpen = ({ id, parentId }) => byParent.get(parentId)?.has(id) === true;
  const isAt = (place, question) => question.place === place && isOpen(question);
  const at = (place, parent) => openFor(parent.id).filter((question) => question.place === place);
  const all = () => [...byParent.keys()].flatMap(openFor);
  function select(parent, ids) {
    const open3 = byParent.get(parent.id);
    const listed = [...new Set(ids.toLowerCase().match(/[^\s,，、;"'`[\]]+/g) ?? [ids])];
    return listed.map((id) => {
      const question = open3?.get(id);
      if (question) return question;
      const hint = open3 ? `Open: ${someOf([...open3.keys()])}.` : "None is open.";
      throw new HarnessError(`${whyNotOpen(parent, id)}, so nothing was delivered. ${hint}`, "UNKNOWN_QUESTION");
    });
  }
  function whyNotOpen({ session }, id) {
    const [, last2] = factsIn(ownEvents(session)).findLast(([, fact]) => Object(fact).questionId === id) ?? [];
    const how = last2?.kind === "answered" ? `it was already answered by ${ANSWERED_BY[last2.by]}` : Object(last2).reason;
    return how ? `Question ${id} has ended: ${how}` : `You have no open question "${id}"`;
  }
  function move(questions, place) {
    for (const question of questions) {
      const parent = host.ctx.agents.get(question.parentId);
      if (!parent || !isOpen(question) || !MOVES[question.place].includes(place)) continue;
      Object.assign(question, { place }, place === "parent" && { since: Date.now() });
      if (place !== "parent") mailbox.withdrawQuestion(parent, question.id);
      else if (!mailbox.holdsQuestion(parent, question.id)) mailbox.post(parent, letterOf(question), "steer");
    }
  }
  function end(questions, outcome) {
    const closing = questions.filter(({ id, parentId }) => byParent.get(parentId)?.delete(id));
    for (const question of closing) {
      if (byParent.get(question.parentId)?.size === 0) byParent.delete(question.parentId);
      host.guard(() => record2(question, outcome).finally(() => question.outcome.resolve(outcome)));
    }
  }
  function giveUp(questions, reason) {
    end(questions, unanswered(reason));
  }
  async function record2(question, outcome) {
    const parent = host.ctx.agents.get(question.parentId);
    if (!parent) return host.changes.announce(question.parentId);
    const answered = outcome.status === "answered";
    const fact = answered ? { kind: "answered", ...about(question), ...outcome, tokens: question.tokens } : { kind: "unanswered", ...about(question), reason: outcome.reason };
    const as = answered && outcome.by === "step" ? "record" : "note";
    mailbox.log(parent, question.child.id, as, fact);
    const saved = save(host.ctx, parent);
    if (as === "note") await saved;
  }
  function charge(parent, batch, tokens, cached2) {
    for (const [index, question] of batch.entries()) question.tokens += Math.floor((tokens + index) / batch.length);
    mailbox.log(parent, batch[0]?.child.id ?? parent.id, "record", { kind: "side-request", tokens, cached: cached2 });
  }
  return { open: open2, onOpen, of: openFor, at, all, isOpen, isAt, select, whyNotOpen, move, end, giveUp, charge };
}

// src/questions/user-words.ts
var LEAST_BYTES2 = 1e3;
var REMOVED_KEPT = 100;
var WITHDRAWN = "The user has withdrawn words that an earlier note showed you. Those count for nothing.";
var shorten2 = (text2, bytes) => excerpt(text2, Math.max(LEAST_BYTES2, bytes), "(The middle is left out.)");
var readSince = ({ session }, time2) => ownEvents(session).flatMap(
  (event) => event.time > time2 && event.type === "user/message" && isFromUser(event.data) ? event.data : []
);
function createUserWords(host, mailbox, room, questions) {
  const seenInSteps = /* @__PURE__ */ new WeakMap();
  const removed = /* @__PURE__ */ new Map();
  const keyOf = ({ id, content }) => id + JSON.stringify(content);
  host.on(
    "agent/inbox/discarded",
    ({ message }) => isFromUser(message) && remember(removed, keyOf(message), true, REMOVED_KEPT)
  );
  host.on("agent/inbox/inserted", ({ message }) => void (isFromUser(message) && removed.delete(keyOf(message))));
  function unread(parent) {
    const words = [];
    const askedAt = questions.of(parent.id)[0]?.since ?? Infinity;
    for (let agent = parent; agent; agent = liveParentOf(host.ctx, agent)) {
      const said = mailbox.waiting(agent).filter((message) => isFromUser(message) || isUsersDecision(factOf(message)));
      for (const message of [...said, ...agent === parent ? [] : readSince(agent, askedAt)])
        words.push([message, agent === parent ? "you" : "an agent above you"]);
    }
    for (const { child, name: name2, parentId } of questions.of(parent.id).flatMap(({ ask, run }) => [run, ...ask.askers ?? []])) {
      const waiting = !child ? [] : parentId === parent.id ? pending(child) : mailbox.waiting(child);
      for (const message of waiting.filter(isFromUser)) words.push([message, `"${name2}"`]);
    }
    return new Map(words.sort(([a], [b]) => arrivalOf(a) - arrivalOf(b)));
  }
  function areWithheld(parent) {
    return unread(parent).keys().some(isFromUser) && hasPromptHooks(host.ctx);
  }
  const withdrawn = ({ words }) => words.keys().some((said) => removed.has(keyOf(said)));
  const isCurrent = (seen, now) => now.keys().every((said) => seen.words.has(said)) && !withdrawn(seen);
  function check(parent, seen) {
    const inSteps = seenInSteps.get(parent) ?? { words: /* @__PURE__ */ new Map() };
    if (isCurrent(seen ?? inSteps, unread(parent))) return;
    if (!seen) seenInSteps.set(parent, { ...inSteps, refused: true });
    const next = areWithheld(parent) ? "If it does not follow, leave this to the user" : "It follows. Decide again, in line with it";
    throw new HarnessError(
      `Nothing was delivered: the user has said or changed something that you had not seen. ${next}.`,
      "USER_SPOKE"
    );
  }
  async function show(parent, input) {
    const seen = seenInSteps.get(parent) ?? { words: /* @__PURE__ */ new Map() };
    if (questions.of(parent.id).length === 0 && !seen.refused && seen.words.size === 0) return input;
    const words = unread(parent);
    const [isStale, withheld] = [withdrawn(seen), areWithheld(parent)];
    const wanted = questions.of(parent.id).length > 0 || seen.refused;
    const inStep = new Set(input.map(({ id }) => id));
    for (const said of words.keys()) {
      const isOwn = inStep.has(said.id) || mailbox.of(parent).letters.has(said.id) && !isFromUser(said);
      if (isOwn || withheld && isFromUser(said) || !(wanted || seen.words.has(said))) words.delete(said);
    }
    const isShown = words.size > 0 && isCurrent(seen, words) && parent.session.deriveMessages().some(({ id }) => id === seen.noteId);
    seenInSteps.set(parent, { words, noteId: seen.noteId });
    if (isShown || words.size === 0 && !isStale) return input;
    const { texts, images } = await retell(parent, words, [...words.keys()], room.forNotes(parent));
    const opening = formatNote(isStale ? WITHDRAWN : "What you tell your children must respect this.");
    const note = mailbox.noteTo(parent, parent.id, ...images, [opening, ...texts].join("\n\n"));
    seenInSteps.set(parent, { words, noteId: note.id });
    return [...input, note];
  }
  async function retell(parent, words, messages, bytes) {
    const typed = messages.filter(isFromUser);
    const texts = (await digest(messages, () => room.forNotes(parent))).map((message) => {
      const label = `[Subagent note] The user has typed this to ${words.get(message)}, and it outranks you`;
      const text2 = textOf(message.content);
      return isFromUser(message) ? formatSection(label, shorten2(text2, bytes / typed.length)) : text2;
    });
    const images = typed.flatMap(({ content }) => content.filter(({ type }) => type === "image"));
    return { texts, images };
  }
  function forSide(parent) {
    const [words, seen] = [unread(parent), seenInSteps.get(parent)];
    return { words, notice: seen && withdrawn(seen) ? [formatNote(WITHDRAWN)] : [] };
  }
  return { areWithheld, check, show, retell, forSide };
}

// src/questions/side-prompt.ts
var OTHERS_TOKENS = 4e3;
var BY_CALL = `Call ${ANSWER} now for each open question above. No other tool runs.`;
var AS_TEXT = `No tool runs now. Reply with nothing but a JSON array that holds the arguments of ${ANSWER} for each open question above, such as [{"question_id": "q-\u2026", "answer": "\u2026"}].`;
var PASS_UP = "Give pass_up, not an answer, for whatever is the user's to decide, above all what cannot be undone.";
var frame2 = (question) => textOf(letterOf(question).content);
function createSidePrompts(activity, mailbox, room, user) {
  function nextBatch(parent, waiting) {
    let free = room.of(parent);
    return waiting.filter((question, index) => {
      free -= tokensOf(frame2(question));
      return free >= 0 || index === 0;
    });
  }
  async function write(parent, batch, canPassUp, offersAnswer) {
    if (user.areWithheld(parent)) return void 0;
    const [seen, frames2] = [user.forSide(parent), batch.map(frame2)];
    const free = room.of(parent) - tokensOfAll(frames2);
    const typedTokens = tokensOfAll([...seen.words.keys()].map((said) => factOf(said) ? "" : textOf(said.content)));
    const { reports, left } = pickReports(parent, batch, free - typedTokens);
    const notes = mailbox.waiting(parent).filter(factOf);
    const since = [.../* @__PURE__ */ new Set([...seen.words.keys(), ...notes, ...reports.keys()])].sort(
      (a, b) => arrivalOf(a) - arrivalOf(b)
    );
    const ordered = since.map((message) => reports.get(message) ?? message);
    const { texts, images } = await user.retell(parent, seen.words, ordered, free * BYTES_PER_TOKEN);
    const parts = [
      formatNote("You are blocked in a call that is still running.", ...sinceRequest(parent)),
      ...seen.notice,
      ...texts,
      ...left > 0 ? [formatNote(`${left} more reports wait for your next step.`)] : [],
      ...frames2,
      ...new Set(batch.flatMap(({ side }) => side.problems)).values().map((problem) => formatNote(problem)),
      formatNote(`${offersAnswer ? BY_CALL : AS_TEXT} ${canPassUp ? PASS_UP : `You have nobody to ask. ${DECIDE}`}`)
    ];
    return { seen, message: mailbox.noteTo(parent, batch[0]?.child.id ?? parent.id, ...images, parts.join("\n\n")) };
  }
  function sinceRequest(parent) {
    const reply = shorten2(describe(activity.lastReply(parent)), room.of(parent) * BYTES_PER_TOKEN);
    const dialogs = activity.dialogReplies(parent).map(({ call: call2, content }) => {
      const text2 = shorten2(`${JSON.stringify(call2.arguments)}
${textOf(content)}`, room.forNotes(parent));
      return formatSection(`The user's reply to your ${call2.name}`, text2);
    });
    return [formatSection("Your last reply", reply), ...dialogs];
  }
  function pickReports(parent, batch, tokens) {
    const askers = new Set(batch.map(({ child }) => child.id));
    const isOwn = ({ sender, fromAbove }) => fromAbove || askers.has(sender);
    const isReport = ({ message, sender, tokens: tokens2 }) => sender && tokens2 > 0 && frameOf(message)?.kind !== "question";
    const all = [...mailbox.of(parent).letters.values()].filter(isReport).reverse();
    const reports = /* @__PURE__ */ new Map();
    for (const letter of all.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)))) {
      if (!isOwn(letter)) tokens = Math.min(tokens, OTHERS_TOKENS);
      if (letter.tokens > tokens) continue;
      tokens -= letter.tokens;
      reports.set(letter.message, asRead(letter));
    }
    return { reports, left: all.length - reports.size };
  }
  return { nextBatch, write };
}
function describe(reply) {
  return reply.flatMap((block) => block.type === "tool-call" ? `${block.name}(${block.arguments})` : textOf([block]) || []).join("\n");
}

// node_modules/zod/v4/core/util.js
var util_exports = {};
__export(util_exports, {
  BIGINT_FORMAT_RANGES: () => BIGINT_FORMAT_RANGES,
  CONSTANT_CATCH: () => CONSTANT_CATCH,
  Class: () => Class,
  NUMBER_FORMAT_RANGES: () => NUMBER_FORMAT_RANGES,
  aborted: () => aborted,
  allowsEval: () => allowsEval,
  assert: () => assert,
  assertEqual: () => assertEqual,
  assertIs: () => assertIs,
  assertNever: () => assertNever,
  assertNotEqual: () => assertNotEqual,
  assignProp: () => assignProp,
  attachSchema: () => attachSchema,
  base64ToUint8Array: () => base64ToUint8Array,
  base64urlToUint8Array: () => base64urlToUint8Array,
  cached: () => cached,
  captureStackTrace: () => captureStackTrace,
  cleanEnum: () => cleanEnum,
  cleanRegex: () => cleanRegex,
  clone: () => clone,
  cloneDef: () => cloneDef,
  codePointLength: () => codePointLength,
  constantCatch: () => constantCatch,
  createTransparentProxy: () => createTransparentProxy,
  defineLazy: () => defineLazy,
  defineLazyInternal: () => defineLazyInternal,
  derived: () => derived,
  esc: () => esc,
  escapeRegex: () => escapeRegex,
  explicitlyAborted: () => explicitlyAborted,
  extend: () => extend,
  finalizeIssue: () => finalizeIssue,
  floatSafeRemainder: () => floatSafeRemainder,
  getElementAtPath: () => getElementAtPath,
  getEnumValues: () => getEnumValues,
  getLengthableOrigin: () => getLengthableOrigin,
  getParsedType: () => getParsedType,
  getSizableOrigin: () => getSizableOrigin,
  hexToUint8Array: () => hexToUint8Array,
  hide: () => hide,
  installLazyProp: () => installLazyProp,
  isObject: () => isObject,
  isPlainObject: () => isPlainObject,
  issue: () => issue,
  joinValues: () => joinValues,
  jsonStringifyReplacer: () => jsonStringifyReplacer,
  members: () => members,
  merge: () => merge,
  mergeDefs: () => mergeDefs,
  normalizeParams: () => normalizeParams,
  nullish: () => nullish,
  numKeys: () => numKeys,
  objectClone: () => objectClone,
  omit: () => omit,
  optionalKeys: () => optionalKeys,
  own: () => own,
  parsedType: () => parsedType,
  partial: () => partial,
  pick: () => pick,
  prefixIssues: () => prefixIssues,
  primitiveTypes: () => primitiveTypes,
  promiseAllObject: () => promiseAllObject,
  propertyKeyTypes: () => propertyKeyTypes,
  randomString: () => randomString,
  rawShape: () => rawShape,
  required: () => required,
  safeExtend: () => safeExtend,
  shallowClone: () => shallowClone,
  sizeCaps: () => sizeCaps,
  slugify: () => slugify,
  stringifyPrimitive: () => stringifyPrimitive,
  toZod: () => toZod,
  uint8ArrayToBase64: () => uint8ArrayToBase64,
  uint8ArrayToBase64url: () => uint8ArrayToBase64url,
  uint8ArrayToHex: () => uint8ArrayToHex,
  unwrapMessage: () => unwrapMessage
});
function assertEqual(val) {
  return val;
}
function assertNotEqual(val) {
  return val;
}
function toZod() {
  return (schema2) => schema2;
}
function assertIs(_arg) {
}
function assertNever(_x) {
  throw new Error("Unexpected value in exhaustive check");
}
function assert(_) {
}
function getEnumValues(entries) {
  const numericValues = Object.values(entries).filter((v) => typeof v === "number");
  const values = Object.entries(entries).filter(([k, _]) => numericValues.indexOf(+k) === -1).map(([_, v]) => v);
  return values;
}
function joinValues(array2, separator = "|") {
  return array2.map((val) => stringifyPrimitive(val)).join(separator);
}
function jsonStringifyReplacer(_, value) {
  if (typeof value === "bigint")
    return value.toString();
  return value;
}
var Cached = class {
  constructor(getter) {
    this._getter = getter;
    this._value = void 0;
  }
  get value() {
    const getter = this._getter;
    if (getter !== void 0) {
      this._value = getter();
      this._getter = void 0;
    }
    return this._value;
  }
};
function cached(getter) {
  return new Cached(getter);
}
function nullish(input) {
  return input === null || input === void 0;
}
function cleanRegex(source) {
  const start = source.startsWith("^") ? 1 : 0;
  const end = source.endsWith("$") ? source.length - 1 : source.length;
  return source.slice(start, end);
}
function floatSafeRemainder(val, step) {
  const ratio = val / step;
  const roundedRatio = Math.round(ratio);
  const tolerance = 4 * Number.EPSILON * Math.max(Math.abs(ratio), 1);
  if (Math.abs(ratio - roundedRatio) < tolerance)
    return 0;
  return ratio - roundedRatio;
}
var EVALUATING = /* @__PURE__ */ Symbol("evaluating");
function defineLazy(object2, key, getter) {
  let value = void 0;
  Object.defineProperty(object2, key, {
    get() {
      if (value === EVALUATING) {
        return void 0;
      }
      if (value === void 0) {
        value = EVALUATING;
        value = getter();
      }
      return value;
    },
    set(v) {
      Object.defineProperty(object2, key, {
        value: v
        // configurable: true,
      });
    },
    configurable: true
  });
}
function objectClone(obj) {
  return Object.create(Object.getPrototypeOf(obj), Object.getOwnPropertyDescriptors(obj));
}
function assignProp(target, prop, value) {
  Object.defineProperty(target, prop, {
    value,
    writable: true,
    enumerable: true,
    configurable: true
  });
}
function rawShape(def) {
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  return desc?.get ? desc.get.raw : desc?.value;
}
function sourceShape(schema2) {
  return rawShape(schema2._zod.def) ?? schema2._zod.def.shape;
}
function deferProp(target, key, getter) {
  Object.defineProperty(target, key, {
    get() {
      const value = getter();
      assignProp(this, key, value);
      return value;
    },
    enumerable: true,
    configurable: true
  });
}
function putProp(target, key, value) {
  if (key in target)
    assignProp(target, key, value);
  else
    target[key] = value;
}
function mirrorShape(target, source, keys, wrap) {
  const raw = sourceShape(source);
  for (const key of keys) {
    const desc = Object.getOwnPropertyDescriptor(raw, key);
    if (!desc.enumerable)
      continue;
    if (desc.get) {
      deferProp(target, key, () => {
        const value = source._zod.def.shape[key];
        return wrap ? wrap(value, key) : value;
      });
    } else
      putProp(target, key, wrap ? wrap(desc.value, key) : desc.value);
  }
}
function mirrorProps(target, source) {
  for (const key of Reflect.ownKeys(source)) {
    const desc = Object.getOwnPropertyDescriptor(source, key);
    if (!desc.enumerable)
      continue;
    if (desc.get)
      deferProp(target, key, () => source[key]);
    else
      putProp(target, key, desc.value);
  }
}
function mergeDefs(...defs) {
  const mergedDescriptors = {};
  for (const def of defs) {
    const descriptors = Object.getOwnPropertyDescriptors(def);
    Object.assign(mergedDescriptors, descriptors);
  }
  return Object.defineProperties({}, mergedDescriptors);
}
function cloneDef(schema2) {
  return mergeDefs(schema2._zod.def);
}
function getElementAtPath(obj, path) {
  if (!path)
    return obj;
  return path.reduce((acc, key) => acc?.[key], obj);
}
function promiseAllObject(promisesObj) {
  const keys = Object.keys(promisesObj);
  const promises = keys.map((key) => promisesObj[key]);
  return Promise.all(promises).then((results) => {
    const resolvedObj = {};
    for (let i = 0; i < keys.length; i++) {
      resolvedObj[keys[i]] = results[i];
    }
    return resolvedObj;
  });
}
function randomString(length = 10) {
  const chars = "abcdefghijklmnopqrstuvwxyz";
  let str = "";
  for (let i = 0; i < length; i++) {
    str += chars[Math.floor(Math.random() * chars.length)];
  }
  return str;
}
function esc(str) {
  return JSON.stringify(str);
}
function slugify(input) {
  return input.toLowerCase().trim().replace(/[^\w\s-]/g, "").replace(/[\s_-]+/g, "-").replace(/^-+|-+$/g, "");
}
var captureStackTrace = "captureStackTrace" in Error ? Error.captureStackTrace : (..._args) => {
};
function isObject(data) {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}
var allowsEval = /* @__PURE__ */ cached(() => {
  if (globalConfig.jitless) {
    return false;
  }
  if (typeof navigator !== "undefined" && navigator?.userAgent?.includes("Cloudflare")) {
    return false;
  }
  try {
    const F = Function;
    new F("");
    return true;
  } catch (_) {
    return false;
  }
});
function isPlainObject(o) {
  if (isObject(o) === false)
    return false;
  const ctor = o.constructor;
  if (ctor === void 0)
    return true;
  if (typeof ctor !== "function")
    return true;
  const prot = ctor.prototype;
  if (isObject(prot) === false)
    return false;
  if (Object.prototype.hasOwnProperty.call(prot, "isPrototypeOf") === false) {
    return false;
  }
  return true;
}
function shallowClone(o) {
  if (isPlainObject(o))
    return { ...o };
  if (Array.isArray(o))
    return [...o];
  if (o instanceof Map)
    return new Map(o);
  if (o instanceof Set)
    return new Set(o);
  return o;
}
function numKeys(data) {
  let keyCount = 0;
  for (const key in data) {
    if (Object.prototype.hasOwnProperty.call(data, key)) {
      keyCount++;
    }
  }
  return keyCount;
}
var getParsedType = (data) => {
  const t = typeof data;
  switch (t) {
    case "undefined":
      return "undefined";
    case "string":
      return "string";
    case "number":
      return Number.isNaN(data) ? "nan" : "number";
    case "boolean":
      return "boolean";
    case "function":
      return "function";
    case "bigint":
      return "bigint";
    case "symbol":
      return "symbol";
    case "object":
      if (Array.isArray(data)) {
        return "array";
      }
      if (data === null) {
        return "null";
      }
      if (data.then && typeof data.then === "function" && data.catch && typeof data.catch === "function") {
        return "promise";
      }
      if (typeof Map !== "undefined" && data instanceof Map) {
        return "map";
      }
      if (typeof Set !== "undefined" && data instanceof Set) {
        return "set";
      }
      if (typeof Date !== "undefined" && data instanceof Date) {
        return "date";
      }
      if (typeof File !== "undefined" && data instanceof File) {
        return "file";
      }
      return "object";
    default:
      throw new Error(`Unknown data type: ${t}`);
  }
};
var propertyKeyTypes = /* @__PURE__ */ new Set(["string", "number", "symbol"]);
var primitiveTypes = /* @__PURE__ */ new Set([
  "string",
  "number",
  "bigint",
  "boolean",
  "symbol",
  "undefined"
]);
function escapeRegex(str) {
  return str.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
function clone(inst, def, params) {
  const cl = new inst._zod.constr(def ?? inst._zod.def);
  if (!def || params?.parent)
    cl._zod.parent = inst;
  return cl;
}
function normalizeParams(_params) {
  const params = _params;
  if (!params)
    return {};
  if (typeof params === "string")
    return { error: () => params };
  if (params?.message !== void 0) {
    if (params?.error !== void 0)
      throw new Error("Cannot specify both `message` and `error` params");
    params.error = params.message;
  }
  delete params.message;
  if (typeof params.error === "string")
    return { ...params, error: () => params.error };
  return params;
}
function createTransparentProxy(getter) {
  let target;
  return new Proxy({}, {
    get(_, prop, receiver) {
      target ?? (target = getter());
      return Reflect.get(target, prop, receiver);
    },
    set(_, prop, value, receiver) {
      target ?? (target = getter());
      return Reflect.set(target, prop, value, receiver);
    },
    has(_, prop) {
      target ?? (target = getter());
      return Reflect.has(target, prop);
    },
    deleteProperty(_, prop) {
      target ?? (target = getter());
      return Reflect.deleteProperty(target, prop);
    },
    ownKeys(_) {
      target ?? (target = getter());
      return Reflect.ownKeys(target);
    },
    getOwnPropertyDescriptor(_, prop) {
      target ?? (target = getter());
      return Reflect.getOwnPropertyDescriptor(target, prop);
    },
    defineProperty(_, prop, descriptor) {
      target ?? (target = getter());
      return Reflect.defineProperty(target, prop, descriptor);
    }
  });
}
function stringifyPrimitive(value) {
  if (typeof value === "bigint")
    return value.toString() + "n";
  if (typeof value === "string")
    return `"${value}"`;
  return `${value}`;
}
function optionalKeys(shape) {
  return Object.keys(shape).filter((k) => {
    return shape[k]._zod.optin !== void 0 && shape[k]._zod.optout === "optional";
  });
}
var NUMBER_FORMAT_RANGES = /* @__PURE__ */ (() => ({
  safeint: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  int32: [-2147483648, 2147483647],
  uint32: [0, 4294967295],
  float32: [-34028234663852886e22, 34028234663852886e22],
  float64: [-Number.MAX_VALUE, Number.MAX_VALUE]
}))();
var BIGINT_FORMAT_RANGES = {
  int64: [/* @__PURE__ */ BigInt("-9223372036854775808"), /* @__PURE__ */ BigInt("9223372036854775807")],
  uint64: [/* @__PURE__ */ BigInt(0), /* @__PURE__ */ BigInt("18446744073709551615")]
};
function pick(schema2, mask) {
  const currDef = schema2._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(".pick() cannot be used on object schemas containing refinements");
  }
  const newShape = {};
  mirrorShape(newShape, schema2, maskedKeys(schema2, mask));
  return clone(schema2, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function maskedKeys(schema2, mask) {
  const raw = sourceShape(schema2);
  const keys = [];
  for (const key of Reflect.ownKeys(mask)) {
    if (!Object.getOwnPropertyDescriptor(raw, key)?.enumerable) {
      throw new Error(`Unrecognized key: "${String(key)}"`);
    }
    if (mask[key])
      keys.push(key);
  }
  return keys;
}
function omit(schema2, mask) {
  const currDef = schema2._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(".omit() cannot be used on object schemas containing refinements");
  }
  const omitted = new Set(maskedKeys(schema2, mask));
  const newShape = {};
  mirrorShape(newShape, schema2, Reflect.ownKeys(sourceShape(schema2)).filter((key) => !omitted.has(key)));
  return clone(schema2, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function extend(schema2, shape) {
  if (!isPlainObject(shape)) {
    throw new Error("Invalid input to extend: expected a plain object");
  }
  const checks = schema2._zod.def.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    const existingShape = sourceShape(schema2);
    for (const key of Reflect.ownKeys(shape)) {
      if (Object.getOwnPropertyDescriptor(existingShape, key) !== void 0) {
        throw new Error("Cannot overwrite keys on object schemas containing refinements. Use `.safeExtend()` instead.");
      }
    }
  }
  return clone(schema2, mergeDefs(schema2._zod.def, { shape: extended(schema2, shape) }));
}
function extended(schema2, shape) {
  const newShape = {};
  mirrorShape(newShape, schema2, Reflect.ownKeys(sourceShape(schema2)));
  mirrorProps(newShape, shape);
  return newShape;
}
function safeExtend(schema2, shape) {
  if (!isPlainObject(shape)) {
    throw new Error("Invalid input to safeExtend: expected a plain object");
  }
  return clone(schema2, mergeDefs(schema2._zod.def, { shape: extended(schema2, shape) }));
}
function merge(a, b) {
  if (!b?._zod?.def) {
    throw new Error("Invalid input to merge: expected an object schema. To merge a plain shape, use `.extend()`.");
  }
  if (a._zod.def.checks?.length) {
    throw new Error(".merge() cannot be used on object schemas containing refinements. Use .safeExtend() instead.");
  }
  const newShape = {};
  mirrorShape(newShape, a, Reflect.ownKeys(sourceShape(a)));
  mirrorShape(newShape, b, Reflect.ownKeys(sourceShape(b)));
  const def = mergeDefs(a._zod.def, {
    shape: newShape,
    get catchall() {
      return b._zod.def.catchall;
    },
    checks: b._zod.def.checks ?? []
  });
  return clone(a, def);
}
function partial(Class2, schema2, mask, name2 = "partial") {
  const currDef = schema2._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(`.${name2}() cannot be used on object schemas containing refinements`);
  }
  const selected = mask ? new Set(maskedKeys(schema2, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema2, Reflect.ownKeys(sourceShape(schema2)), Class2 && ((value, key) => selected && !selected.has(key) ? value : new Class2({ type: "optional", innerType: value })));
  return clone(schema2, mergeDefs(schema2._zod.def, { shape: newShape, checks: [] }));
}
function required(Class2, schema2, mask) {
  const selected = mask ? new Set(maskedKeys(schema2, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema2, Reflect.ownKeys(sourceShape(schema2)), (value, key) => (
    // overwrite with non-optional
    selected && !selected.has(key) ? value : new Class2({ type: "nonoptional", innerType: value })
  ));
  return clone(schema2, mergeDefs(schema2._zod.def, { shape: newShape }));
}
function aborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue !== true) {
      return true;
    }
  }
  return false;
}
function explicitlyAborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue === false) {
      return true;
    }
  }
  return false;
}
function prefixIssues(path, issues) {
  return issues.map((iss) => {
    var _a3;
    (_a3 = iss).path ?? (_a3.path = []);
    iss.path.unshift(path);
    return iss;
  });
}
function unwrapMessage(message) {
  return typeof message === "string" ? message : message?.message;
}
function sizeCaps(defChecks) {
  const caps = [];
  for (const ch of defChecks ?? []) {
    const d = ch._zod.def;
    if (!/_(length|size)$|_equals$/.test(d.check))
      break;
    const max = d.maximum ?? d.length ?? d.size;
    if (max >= 0)
      caps.push([max, ch]);
  }
  return caps;
}
function attachSchema(issues, start, inst) {
  var _a3;
  for (let i = start; i < issues.length; i++) {
    (_a3 = issues[i]).schema ?? (_a3.schema = inst);
  }
}
function finalizeIssue(iss, ctx, config2) {
  var _a3;
  const traits = iss.inst?._zod?.traits;
  if (traits?.has("$ZodType")) {
    if (traits.has("$ZodCheck"))
      (_a3 = iss).schema ?? (_a3.schema = iss.inst);
    else
      iss.schema = iss.inst;
  }
  const schemaError = iss.schema !== iss.inst ? iss.schema?._zod.def?.error : void 0;
  const message = iss.message ? iss.message : unwrapMessage(iss.inst?._zod.def?.error?.(iss)) ?? unwrapMessage(schemaError?.(iss)) ?? unwrapMessage(ctx?.error?.(iss)) ?? unwrapMessage(config2.customError?.(iss)) ?? unwrapMessage(config2.localeError?.(iss)) ?? "Invalid input";
  const full = {};
  for (const k of Object.keys(iss)) {
    if (k === "inst" || k === "schema" || k === "continue" || k === "input" || k === "__proto__")
      continue;
    full[k] = iss[k];
  }
  full.path ?? (full.path = []);
  full.message = message;
  if (ctx?.reportInput) {
    full.input = iss.input;
  }
  return full;
}
function getSizableOrigin(input) {
  if (input instanceof Set)
    return "set";
  if (input instanceof Map)
    return "map";
  if (input instanceof File)
    return "file";
  return "unknown";
}
var highSurrogate = /[\uD800-\uDBFF]/;
function codePointLength(str) {
  const units = str.length;
  if (!highSurrogate.test(str))
    return units;
  let count2 = units;
  for (let i = 0; i < units - 1; i++) {
    if ((str.charCodeAt(i) & 64512) === 55296 && (str.charCodeAt(i + 1) & 64512) === 56320) {
      count2--;
      i++;
    }
  }
  return count2;
}
function getLengthableOrigin(input) {
  if (Array.isArray(input))
    return "array";
  if (typeof input === "string")
    return "string";
  return "unknown";
}
function parsedType(data) {
  const t = typeof data;
  switch (t) {
    case "number": {
      return Number.isNaN(data) ? "nan" : "number";
    }
    case "object": {
      if (data === null) {
        return "null";
      }
      if (Array.isArray(data)) {
        return "array";
      }
      const obj = data;
      if (obj && Object.getPrototypeOf(obj) !== Object.prototype && "constructor" in obj && obj.constructor) {
        return obj.constructor.name;
      }
    }
  }
  return t;
}
function issue(...args) {
  const [iss, input, inst] = args;
  if (typeof iss === "string") {
    return {
      message: iss,
      code: "custom",
      input,
      inst
    };
  }
  return { ...iss };
}
function cleanEnum(obj) {
  return Object.entries(obj).filter(([k, _]) => {
    return Number.isNaN(Number.parseInt(k, 10));
  }).map((el) => el[1]);
}
function base64ToUint8Array(base642) {
  const binaryString = atob(base642);
  const bytes = new Uint8Array(binaryString.length);
  for (let i = 0; i < binaryString.length; i++) {
    bytes[i] = binaryString.charCodeAt(i);
  }
  return bytes;
}
function uint8ArrayToBase64(bytes) {
  let binaryString = "";
  for (let i = 0; i < bytes.length; i++) {
    binaryString += String.fromCharCode(bytes[i]);
  }
  return btoa(binaryString);
}
function base64urlToUint8Array(base64url2) {
  const base642 = base64url2.replace(/-/g, "+").replace(/_/g, "/");
  const padding = "=".repeat((4 - base642.length % 4) % 4);
  return base64ToUint8Array(base642 + padding);
}
function uint8ArrayToBase64url(bytes) {
  return uint8ArrayToBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}
function hexToUint8Array(hex) {
  const cleanHex = hex.replace(/^0x/, "");
  if (cleanHex.length % 2 !== 0) {
    throw new Error("Invalid hex string length");
  }
  const bytes = new Uint8Array(cleanHex.length / 2);
  for (let i = 0; i < cleanHex.length; i += 2) {
    bytes[i / 2] = Number.parseInt(cleanHex.slice(i, i + 2), 16);
  }
  return bytes;
}
function uint8ArrayToHex(bytes) {
  return Array.from(bytes).map((b) => b.toString(16).padStart(2, "0")).join("");
}
var Class = class {
  constructor(..._args) {
  }
};
function members(proto, table) {
  for (const key in table) {
    const desc = Object.getOwnPropertyDescriptor(table, key);
    if (desc.get)
      Object.defineProperty(proto, key, { ...desc, enumerable: false });
    else
      defineBound(proto, key, desc.value);
  }
}
function own(inst, key, value, enumerable = true) {
  Object.defineProperty(inst, key, { configurable: true, writable: true, enumerable, value });
  return value;
}
function hide(inst, key, value) {
  return own(inst, key, value, false);
}
// @__NO_SIDE_EFFECTS__
function derived(computes, table) {
  for (const key in computes) {
    const compute = computes[key];
    Object.defineProperty(table, key, {
      configurable: true,
      enumerable: true,
      get() {
        return own(this, key, compute(this));
      },
      set(value) {
        own(this, key, value);
      }
    });
  }
  return table;
}
function defineBound(proto, key, fn) {
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      return this == null ? fn : own(this, key, fn.bind(this));
    },
    set(value) {
      own(this, key, value);
    }
  });
}
function claim(inst, sentinel) {
  const proto = Object.getPrototypeOf(inst);
  return sentinel in proto ? void 0 : proto;
}
var installing;
var broke = false;
var breaker = {
  configurable: true,
  get() {
    broke = true;
    return void 0;
  }
};
function defineLazyInternal(inst, key, compute) {
  const proto = Object.getPrototypeOf(inst._zod);
  if (key in proto && installing !== inst._zod) {
    installing = void 0;
    return;
  }
  installing = inst._zod;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      Object.defineProperty(this, key, breaker);
      const outer = broke;
      broke = false;
      try {
        const value = compute(this);
        if (broke)
          delete this[key];
        else
          Object.defineProperty(this, key, { configurable: true, writable: true, value });
        broke = broke || outer;
        return value;
      } catch (err) {
        delete this[key];
        broke = broke || outer;
        throw err;
      }
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, value });
    }
  });
}
function installLazyProp(inst, key, make, enumerable) {
  const proto = claim(inst, key);
  if (!proto)
    return;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      const desc = { configurable: true, writable: true, enumerable, value: void 0 };
      Object.defineProperty(this, key, desc);
      desc.value = make(this);
      Object.defineProperty(this, key, desc);
      return desc.value;
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, enumerable, value });
    }
  });
}
var CONSTANT_CATCH = "~constantCatch";
function constantCatch(value) {
  const fn = () => value;
  fn[CONSTANT_CATCH] = true;
  return fn;
}

// node_modules/zod/v4/core/core.js
var _a;
var NEVER = /* @__PURE__ */ Object.freeze({
  status: "aborted"
});
var _zodDesc = { value: void 0, enumerable: false };
var _E = "captureStackTrace" in Error ? Error : null;
function newError(Definition) {
  const E = _E;
  if (E) {
    const saved = E.stackTraceLimit;
    if (typeof saved === "number") {
      try {
        E.stackTraceLimit = 0;
      } catch {
        _E = null;
        return new Definition();
      }
      try {
        return new Definition();
      } finally {
        E.stackTraceLimit = saved;
      }
    }
  }
  return new Definition();
}
// @__NO_SIDE_EFFECTS__
function $constructor(name2, initializer3, proto, params) {
  const zodProto = {};
  function Internals(def) {
    this.def = def;
    this.constr = _;
    this.traits = /* @__PURE__ */ new Set();
  }
  Internals.prototype = zodProto;
  const protoMembers = proto;
  const initialized = protoMembers && /* @__PURE__ */ new WeakSet();
  function init(inst, def) {
    if (!inst._zod) {
      _zodDesc.value = new Internals(def);
      try {
        Object.defineProperty(inst, "_zod", _zodDesc);
      } finally {
        _zodDesc.value = void 0;
      }
    } else if (inst._zod.traits.has(name2)) {
      return;
    }
    inst._zod.traits.add(name2);
    initializer3(inst, def);
    if (initialized) {
      const own2 = Object.getPrototypeOf(inst);
      const ctorProto = inst._zod.constr.prototype;
      let up = own2;
      while (up && up !== ctorProto)
        up = Object.getPrototypeOf(up);
      const target = up ?? own2;
      if (!initialized.has(target)) {
        initialized.add(target);
        members(target, protoMembers);
      }
    }
    const proto2 = _.prototype;
    for (const k in proto2) {
      if (!Object.prototype.hasOwnProperty.call(proto2, k))
        continue;
      if (!(k in inst)) {
        inst[k] = proto2[k].bind(inst);
      }
    }
  }
  const Parent = params?.Parent ?? Object;
  class Definition extends Parent {
  }
  Object.defineProperty(Definition, "name", { value: name2 });
  function _(def) {
    const inst = params?.Parent ? newError(Definition) : this;
    init(inst, def);
    const deferred = inst._zod.deferred;
    if (deferred) {
      for (const fn of deferred) {
        fn();
      }
      inst._zod.deferred = void 0;
    }
    const pp = globalThis.__zod_globalConfig?.postProcessor;
    if (pp)
      pp(inst);
    return inst;
  }
  Object.defineProperty(_, "init", { value: init });
  Object.defineProperty(_, Symbol.hasInstance, {
    value: (inst) => {
      if (params?.Parent && inst instanceof params.Parent)
        return true;
      return inst?._zod?.traits?.has(name2);
    }
  });
  Object.defineProperty(_, "name", { value: name2 });
  return _;
}
var $ZodAsyncError = class extends Error {
  constructor() {
    super(`Encountered Promise during synchronous parse. Use .parseAsync() instead.`);
  }
};
var $ZodEncodeError = class extends Error {
  constructor(name2) {
    super(`Encountered unidirectional transform during encode: ${name2}`);
    this.name = "ZodEncodeError";
  }
};
(_a = globalThis).__zod_globalConfig ?? (_a.__zod_globalConfig = {});
var globalConfig = globalThis.__zod_globalConfig;
function config(newConfig) {
  if (newConfig)
    Object.assign(globalConfig, newConfig);
  return globalConfig;
}

// node_modules/zod/v4/core/errors.js
function _getMessage() {
  const internals = this._zod;
  internals.message ?? (internals.message = JSON.stringify(internals.def, jsonStringifyReplacer, 2));
  return internals.message;
}
function _setMessage(value) {
  this._zod.message = value;
}
var _messageDesc = {
  get: _getMessage,
  set: _setMessage,
  enumerable: true,
  configurable: true
};
var _issuesDesc = { value: void 0, enumerable: false };
var _installedToString = /* @__PURE__ */ new WeakSet([Object.prototype, Error.prototype]);
var initializer = (inst, def) => {
  inst.name = "$ZodError";
  _issuesDesc.value = def;
  Object.defineProperty(inst, "issues", _issuesDesc);
  _issuesDesc.value = void 0;
  Object.defineProperty(inst, "message", _messageDesc);
  const proto = Object.getPrototypeOf(inst);
  if (!_installedToString.has(proto)) {
    _installedToString.add(proto);
    Object.defineProperty(proto, "toString", {
      configurable: true,
      enumerable: false,
      get() {
        const value = () => this.message;
        Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
        return value;
      },
      set(value) {
        Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
      }
    });
  }
};
var $ZodError = $constructor("$ZodError", initializer);
var $ZodRealError = $constructor("$ZodError", initializer, void 0, {
  Parent: Error
});
function node(obj, key, make) {
  if (!Object.prototype.hasOwnProperty.call(obj, key)) {
    if (key === "__proto__") {
      Object.defineProperty(obj, key, { value: make(), writable: true, enumerable: true, configurable: true });
    } else {
      obj[key] = make();
    }
  }
  return obj[key];
}
function flattenError(error2, mapper = (issue2) => issue2.message) {
  const fieldErrors = {};
  const formErrors = [];
  for (const sub of error2.issues) {
    if (sub.path.length > 0) {
      node(fieldErrors, sub.path[0], () => []).push(mapper(sub));
    } else {
      formErrors.push(mapper(sub));
    }
  }
  return { formErrors, fieldErrors };
}
function formatError(error2, mapper = (issue2) => issue2.message) {
  const fieldErrors = { _errors: [] };
  const processError = (error3, path = []) => {
    for (const issue2 of error3.issues) {
      if (issue2.code === "invalid_union" && issue2.errors.length) {
        issue2.errors.map((issues) => processError({ issues }, [...path, ...issue2.path]));
      } else if (issue2.code === "invalid_key") {
        processError({ issues: issue2.issues }, [...path, ...issue2.path]);
      } else if (issue2.code === "invalid_element") {
        processError({ issues: issue2.issues }, [...path, ...issue2.path]);
      } else {
        const fullpath = [...path, ...issue2.path];
        if (fullpath.length === 0) {
          fieldErrors._errors.push(mapper(issue2));
        } else {
          let curr = fieldErrors;
          let i = 0;
          while (i < fullpath.length) {
            const el = fullpath[i];
            const terminal = i === fullpath.length - 1;
            if (el === "_errors") {
              if (terminal)
                curr._errors.push(mapper(issue2));
              i++;
              continue;
            }
            if (!Object.prototype.hasOwnProperty.call(curr, el)) {
              Object.defineProperty(curr, el, {
                value: { _errors: [] },
                enumerable: true,
                writable: true,
                configurable: true
              });
            }
            const node2 = curr[el];
            if (terminal) {
              node2._errors.push(mapper(issue2));
            }
            curr = node2;
            i++;
          }
        }
      }
    }
  };
  processError(error2);
  return fieldErrors;
}
function toDotPath(_path) {
  const segs = [];
  const path = _path.map((seg) => typeof seg === "object" ? seg.key : seg);
  for (const seg of path) {
    if (typeof seg === "number")
      segs.push(`[${seg}]`);
    else if (typeof seg === "symbol")
      segs.push(`[${JSON.stringify(String(seg))}]`);
    else if (/[^\w$]/.test(seg))
      segs.push(`[${JSON.stringify(seg)}]`);
    else {
      if (segs.length)
        segs.push(".");
      segs.push(seg);
    }
  }
  return segs.join("");
}
function prettifyError(error2) {
  const lines2 = [];
  const issues = [...error2.issues].sort((a, b) => (a.path ?? []).length - (b.path ?? []).length);
  for (const issue2 of issues) {
    lines2.push(`\u2716 ${issue2.message}`);
    if (issue2.path?.length)
      lines2.push(`  \u2192 at ${toDotPath(issue2.path)}`);
  }
  return lines2.join("\n");
}

// node_modules/zod/v4/core/parse.js
function finalizeParams(callee, params) {
  return { callee: params?.callee ?? callee, Err: params?.Err };
}
var _parse = (_Err) => {
  const fn = (schema2, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
    const result = schema2._zod.run({ value, issues: [] }, ctx);
    if (result instanceof Promise) {
      throw new $ZodAsyncError();
    }
    if (result.issues.length) {
      const e = new (_params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
      captureStackTrace(e, _params?.callee ?? fn);
      throw e;
    }
    return result.value;
  };
  return fn;
};
var _parseAsync = (_Err) => {
  const fn = async (schema2, value, _ctx, params) => {
    const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
    let result = schema2._zod.run({ value, issues: [] }, ctx);
    if (result instanceof Promise)
      result = await result;
    if (result.issues.length) {
      const e = new (params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
      captureStackTrace(e, params?.callee ?? fn);
      throw e;
    }
    return result.value;
  };
  return fn;
};
var _safeParse = (_Err) => (schema2, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
  const result = schema2._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise) {
    throw new $ZodAsyncError();
  }
  return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
};
function failure(Err, issues, ctx) {
  let error2;
  return {
    success: false,
    get error() {
      if (!error2) {
        error2 = new Err(issues.map((iss) => finalizeIssue(iss, ctx, config())));
        issues = void 0;
        ctx = void 0;
      }
      return error2;
    },
    set error(e) {
      error2 = e;
      issues = void 0;
      ctx = void 0;
    }
  };
}
var _safeParseAsync = (_Err) => async (schema2, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
  let result = schema2._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise)
    result = await result;
  return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
};
var COMPILE_INVALID = /* @__PURE__ */ Symbol.for("zod.compile.invalid");
var COMPILE_FALLBACK = /* @__PURE__ */ Symbol.for("zod.compile.fallback");
var validate = ((schema2, value, _ctx) => {
  const validator = schema2._zod.bag.validator;
  if (validator !== void 0) {
    if (validator(value) !== COMPILE_INVALID)
      return true;
    if (validator.definite === true && _ctx === void 0)
      return false;
  }
  return validateFallback(schema2, value, _ctx);
});
function validateFallback(schema2, value, _ctx) {
  const ctx = _ctx ? { ..._ctx, async: false, abortEarly: true } : { async: false, abortEarly: true };
  const fallbackRun = schema2._zod.bag.fallbackRun;
  let result;
  if (fallbackRun) {
    ctx[COMPILE_FALLBACK] = true;
    result = fallbackRun({ value, issues: [] }, ctx);
  } else {
    result = schema2._zod.run({ value, issues: [] }, ctx);
  }
  if (result instanceof Promise) {
    throw new $ZodAsyncError();
  }
  return result.issues.length === 0;
}
var validateAsync = async (schema2, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: true, abortEarly: true } : { async: true, abortEarly: true };
  let result = schema2._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise)
    result = await result;
  return result.issues.length === 0;
};
var _encode = (_Err) => {
  const parse3 = _parse(_Err);
  const fn = (schema2, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
    return parse3(schema2, value, ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _decode = (_Err) => {
  const parse3 = _parse(_Err);
  const fn = (schema2, value, _ctx, _params) => {
    return parse3(schema2, value, _ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _encodeAsync = (_Err) => {
  const parseAsync2 = _parseAsync(_Err);
  const fn = async (schema2, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
    return await parseAsync2(schema2, value, ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _decodeAsync = (_Err) => {
  const parseAsync2 = _parseAsync(_Err);
  const fn = async (schema2, value, _ctx, _params) => {
    return await parseAsync2(schema2, value, _ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _safeEncode = (_Err) => (schema2, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
  return _safeParse(_Err)(schema2, value, ctx);
};
var _safeDecode = (_Err) => (schema2, value, _ctx) => {
  return _safeParse(_Err)(schema2, value, _ctx);
};
var _safeEncodeAsync = (_Err) => async (schema2, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
  return _safeParseAsync(_Err)(schema2, value, ctx);
};
var _safeDecodeAsync = (_Err) => async (schema2, value, _ctx) => {
  return _safeParseAsync(_Err)(schema2, value, _ctx);
};

// node_modules/zod/v4/core/regexes.js
var cuid = /^[cC][0-9a-z]{6,}$/;
var cuid2 = /^[0-9a-z]+$/;
var ulid = /^[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}$/;
var xid = /^[0-9a-vA-V]{20}$/;
var ksuid = /^[A-Za-z0-9]{27}$/;
var nanoid = /^[a-zA-Z0-9_-]{21}$/;
function nanoidOfLength(length) {
  return new RegExp(`^[a-zA-Z0-9_-]{${length}}$`);
}
var duration = /^P(?:(\d+W)|(?!.*W)(?=\d|T\d)(\d+Y)?(\d+M)?(\d+D)?(T(?=\d)(\d+H)?(\d+M)?(\d+([.,]\d+)?S)?)?)$/;
var guid = /^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12})$/;
var uuid = (version2) => {
  if (!version2)
    return /^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$/;
  return new RegExp(`^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-${version2}[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12})$`);
};
var email = /^(?:[A-Za-z0-9_'+\-]+\.)*[A-Za-z0-9_'+\-]*[A-Za-z0-9_+-]@(?:[A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$/;
var _emoji = `^(?=[\\s\\S]*[\\p{Extended_Pictographic}\\p{Regional_Indicator}\\u20E3])[\\p{Extended_Pictographic}\\p{Emoji_Component}]+$`;
function emoji() {
  return new RegExp(_emoji, "u");
}
var ipv4 = /^(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])$/;
var ipv6 = /^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}:[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:[0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){1,2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}){1,7}|:))$/;
var cidrv4 = /^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\/([0-9]|[1-2][0-9]|3[0-2])$/;
var cidrv6 = /^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}:[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:[0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){1,2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}){1,7}|:))\/(12[0-8]|1[01][0-9]|[1-9]?[0-9])$/;
var base64 = /^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$/;
var base64url = /^(?:[A-Za-z0-9_-]{4})*(?:[A-Za-z0-9_-]{2,3})?$/;
var httpProtocol = /^https?$/;
var e164 = /^\+[1-9]\d{6,14}$/;
var dateSource = `(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))`;
function anchor(source) {
  return new RegExp(`^${source}$`);
}
var date = /* @__PURE__ */ anchor(dateSource);
function timeSource(args) {
  const hhmm = `(?:[01]\\d|2[0-3]):[0-5]\\d`;
  const regex = typeof args.precision === "number" ? args.precision === -1 ? `${hhmm}` : args.precision === 0 ? `${hhmm}:[0-5]\\d` : `${hhmm}:[0-5]\\d\\.\\d{${args.precision}}` : args.seconds ? `${hhmm}:[0-5]\\d(?:\\.\\d+)?` : `${hhmm}(?::[0-5]\\d(?:\\.\\d+)?)?`;
  return regex;
}
function time(args) {
  return new RegExp(`^${timeSource(args)}$`);
}
function datetime(args) {
  const opts = ["Z"];
  if (args.offset)
    opts.push(`([+-](?:[01]\\d|2[0-3]):[0-5]\\d)`);
  const qualified = `${timeSource({ precision: args.precision, seconds: true })}(?:${opts.join("|")})`;
  const timeRegex = args.local ? `${qualified}|${timeSource({ precision: args.precision })}` : qualified;
  return new RegExp(`^${dateSource}T(?:${timeRegex})$`);
}
var anyString = /^[\s\S]{0,}$/;
var number = /^-?\d+(?:\.\d+)?$/;
var boolean = /^(?:true|false)$/i;
var lowercase = /^[^A-Z]*$/;
var uppercase = /^[^a-z]*$/;

// node_modules/zod/v4/core/checks.js
var $ZodCheck = /* @__PURE__ */ $constructor("$ZodCheck", (inst, def) => {
  var _a3;
  inst._zod ?? (inst._zod = {});
  inst._zod.def = def;
  (_a3 = inst._zod).onattach ?? (_a3.onattach = []);
});
var _whenHasLength = (payload) => {
  const val = payload.value;
  return !nullish(val) && val.length !== void 0;
};
var numericOriginMap = {
  number: "number",
  bigint: "bigint",
  object: "date"
};
var $ZodCheckLessThan = /* @__PURE__ */ $constructor("$ZodCheckLessThan", (inst, def) => {
  $ZodCheck.init(inst, def);
  const origin = numericOriginMap[typeof def.value];
  inst._zod.check = (payload) => {
    if (def.inclusive ? payload.value <= def.value : payload.value < def.value) {
      return;
    }
    payload.issues.push({
      origin: numericOriginMap[typeof payload.value] ?? origin,
      code: "too_big",
      maximum: typeof def.value === "object" ? def.value.getTime() : def.value,
      input: payload.value,
      inclusive: def.inclusive,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckGreaterThan = /* @__PURE__ */ $constructor("$ZodCheckGreaterThan", (inst, def) => {
  $ZodCheck.init(inst, def);
  const origin = numericOriginMap[typeof def.value];
  inst._zod.check = (payload) => {
    if (def.inclusive ? payload.value >= def.value : payload.value > def.value) {
      return;
    }
    payload.issues.push({
      origin: numericOriginMap[typeof payload.value] ?? origin,
      code: "too_small",
      minimum: typeof def.value === "object" ? def.value.getTime() : def.value,
      input: payload.value,
      inclusive: def.inclusive,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckMultipleOf = /* @__PURE__ */ $constructor("$ZodCheckMultipleOf", (inst, def) => {
  $ZodCheck.init(inst, def);
  inst._zod.check = (payload) => {
    if (typeof payload.value !== typeof def.value)
      throw new Error("Cannot mix number and bigint in multiple_of check.");
    const isMultiple = typeof payload.value === "bigint" ? (
      // `value % 0n` throws, and nothing is a multiple of zero — the number branch already fails this way via NaN
      def.value !== BigInt(0) && payload.value % def.value === BigInt(0)
    ) : floatSafeRemainder(payload.value, def.value) === 0;
    if (isMultiple)
      return;
    payload.issues.push({
      origin: typeof payload.value,
      code: "not_multiple_of",
      divisor: def.value,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckNumberFormat = /* @__PURE__ */ $constructor("$ZodCheckNumberFormat", (inst, def) => {
  $ZodCheck.init(inst, def);
  def.format = def.format || "float64";
  const isInt = def.format?.includes("int");
  const origin = isInt ? "int" : "number";
  const [minimum, maximum] = NUMBER_FORMAT_RANGES[def.format];
  inst._zod.check = (payload) => {
    const input = payload.value;
    if (isInt) {
      if (!Number.isInteger(input)) {
        payload.issues.push({
          expected: origin,
          format: def.format,
          code: "invalid_type",
          continue: false,
          input,
          inst
        });
        return;
      }
      if (!Number.isSafeInteger(input)) {
        if (input > 0) {
          payload.issues.push({
            input,
            code: "too_big",
            maximum: Number.MAX_SAFE_INTEGER,
            note: "Integers must be within the safe integer range.",
            inst,
            origin,
            inclusive: true,
            continue: !def.abort
          });
        } else {
          payload.issues.push({
            input,
            code: "too_small",
            minimum: Number.MIN_SAFE_INTEGER,
            note: "Integers must be within the safe integer range.",
            inst,
            origin,
            inclusive: true,
            continue: !def.abort
          });
        }
        return;
      }
    }
    if (input < minimum) {
      payload.issues.push({
        origin: "number",
        input,
        code: "too_small",
        minimum,
        inclusive: true,
        inst,
        continue: !def.abort
      });
    }
    if (input > maximum) {
      payload.issues.push({
        origin: "number",
        input,
        code: "too_big",
        maximum,
        inclusive: true,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodCheckMaxLength = /* @__PURE__ */ $constructor("$ZodCheckMaxLength", (inst, def) => {
  var _a3;
  $ZodCheck.init(inst, def);
  (_a3 = inst._zod.def).when ?? (_a3.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units > def.maximum ? codePointLength(input) : units;
    if (length <= def.maximum)
      return;
    const origin = getLengthableOrigin(input);
    payload.issues.push({
      origin,
      code: "too_big",
      maximum: def.maximum,
      inclusive: true,
      input,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckMinLength = /* @__PURE__ */ $constructor("$ZodCheckMinLength", (inst, def) => {
  var _a3;
  $ZodCheck.init(inst, def);
  (_a3 = inst._zod.def).when ?? (_a3.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units >= def.minimum && units < def.minimum * 2 ? codePointLength(input) : units;
    if (length >= def.minimum)
      return;
    const origin = getLengthableOrigin(input);
    payload.issues.push({
      origin,
      code: "too_small",
      minimum: def.minimum,
      inclusive: true,
      input,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckLengthEquals = /* @__PURE__ */ $constructor("$ZodCheckLengthEquals", (inst, def) => {
  var _a3;
  $ZodCheck.init(inst, def);
  (_a3 = inst._zod.def).when ?? (_a3.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units >= def.length && units <= def.length * 2 ? codePointLength(input) : units;
    if (length === def.length)
      return;
    const origin = getLengthableOrigin(input);
    const tooBig = length > def.length;
    payload.issues.push({
      origin,
      ...tooBig ? { code: "too_big", maximum: def.length } : { code: "too_small", minimum: def.length },
      inclusive: true,
      exact: true,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckStringFormat = /* @__PURE__ */ $constructor("$ZodCheckStringFormat", (inst, def) => {
  var _a3, _b;
  $ZodCheck.init(inst, def);
  if (def.pattern)
    (_a3 = inst._zod).check ?? (_a3.check = (payload) => {
      def.pattern.lastIndex = 0;
      if (def.pattern.test(payload.value))
        return;
      payload.issues.push({
        origin: "string",
        code: "invalid_format",
        format: def.format,
        input: payload.value,
        ...def.pattern ? { pattern: def.pattern.toString() } : {},
        inst,
        continue: !def.abort
      });
    });
  else
    (_b = inst._zod).check ?? (_b.check = () => {
    });
});
var $ZodCheckRegex = /* @__PURE__ */ $constructor("$ZodCheckRegex", (inst, def) => {
  $ZodCheckStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    def.pattern.lastIndex = 0;
    if (def.pattern.test(payload.value))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "regex",
      input: payload.value,
      pattern: def.pattern.toString(),
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckLowerCase = /* @__PURE__ */ $constructor("$ZodCheckLowerCase", (inst, def) => {
  def.pattern ?? (def.pattern = lowercase);
  $ZodCheckStringFormat.init(inst, def);
});
var $ZodCheckUpperCase = /* @__PURE__ */ $constructor("$ZodCheckUpperCase", (inst, def) => {
  def.pattern ?? (def.pattern = uppercase);
  $ZodCheckStringFormat.init(inst, def);
});
var $ZodCheckIncludes = /* @__PURE__ */ $constructor("$ZodCheckIncludes", (inst, def) => {
  $ZodCheck.init(inst, def);
  const escapedRegex = escapeRegex(def.includes);
  const pattern = new RegExp(typeof def.position === "number" ? `^.{${def.position},}${escapedRegex}` : escapedRegex);
  def.pattern = pattern;
  inst._zod.check = (payload) => {
    if (payload.value.includes(def.includes, def.position))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "includes",
      includes: def.includes,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckStartsWith = /* @__PURE__ */ $constructor("$ZodCheckStartsWith", (inst, def) => {
  $ZodCheck.init(inst, def);
  const pattern = new RegExp(`^${escapeRegex(def.prefix)}.*`);
  def.pattern ?? (def.pattern = pattern);
  inst._zod.check = (payload) => {
    if (payload.value.startsWith(def.prefix))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "starts_with",
      prefix: def.prefix,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckEndsWith = /* @__PURE__ */ $constructor("$ZodCheckEndsWith", (inst, def) => {
  $ZodCheck.init(inst, def);
  const pattern = new RegExp(`.*${escapeRegex(def.suffix)}$`);
  def.pattern ?? (def.pattern = pattern);
  inst._zod.check = (payload) => {
    if (payload.value.endsWith(def.suffix))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "ends_with",
      suffix: def.suffix,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckOverwrite = /* @__PURE__ */ $constructor("$ZodCheckOverwrite", (inst, def) => {
  $ZodCheck.init(inst, def);
  inst._zod.check = (payload) => {
    payload.value = def.tx(payload.value);
  };
});

// node_modules/zod/v4/core/doc.js
var Doc = class {
  constructor(args = [], closed = {}) {
    this.content = [];
    this.indent = 0;
    this.args = args;
    this.closed = closed;
  }
  // the compiler catches a child's throw and keeps writing into this doc, so the indent has to unwind with it
  indented(fn) {
    this.indent += 1;
    try {
      fn(this);
    } finally {
      this.indent -= 1;
    }
  }
  write(arg) {
    if (typeof arg === "function") {
      arg(this, { execution: "sync" });
      arg(this, { execution: "async" });
      return;
    }
    const content = arg;
    const lines2 = content.split("\n").filter((x) => x);
    const minIndent = Math.min(...lines2.map((x) => x.length - x.trimStart().length));
    const dedented = lines2.map((x) => x.slice(minIndent)).map((x) => " ".repeat(this.indent * 2) + x);
    for (const line of dedented) {
      this.content.push(line);
    }
  }
  compile() {
    const F = Function;
    const content = this?.content ?? [``];
    const factory = new F(...Object.keys(this.closed), `return function (${this.args.join(", ")}) {
${content.join("\n")}
};`);
    return factory(...Object.values(this.closed));
  }
};

// node_modules/zod/v4/core/versions.js
var version = {
  major: 4,
  minor: 6,
  patch: 7
};

// node_modules/zod/v4/core/schemas.js
var $ZodType = /* @__PURE__ */ $constructor("$ZodType", (inst, def) => {
  var _a3;
  inst ?? (inst = {});
  inst._zod.def = def;
  inst._zod.bag = inst._zod.bag || {};
  inst._zod.version = version;
  const defChecks = inst._zod.def.checks;
  const checks = inst._zod.traits.has("$ZodCheck") ? [inst, ...defChecks ?? []] : defChecks?.length ? [...defChecks] : [];
  for (const ch of checks) {
    for (const fn of ch._zod.onattach) {
      fn(inst);
    }
  }
  if (checks.length === 0) {
    (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
    inst._zod.deferred?.push(() => {
      inst._zod.run = inst._zod.parse;
    });
  } else {
    const runChecks = (payload, checks2, ctx) => {
      if (payload.memo)
        return payload;
      let isAborted = aborted(payload);
      let asyncResult;
      for (const ch of checks2) {
        if (ch._zod.def.when) {
          if (explicitlyAborted(payload))
            continue;
          const shouldRun = ch._zod.def.when(payload);
          if (!shouldRun)
            continue;
        } else if (isAborted) {
          continue;
        }
        const currLen = payload.issues.length;
        const _ = ch._zod.check(payload);
        if (_ instanceof Promise && ctx?.async === false) {
          throw new $ZodAsyncError();
        }
        if (asyncResult || _ instanceof Promise) {
          asyncResult = (asyncResult ?? Promise.resolve()).then(async () => {
            await _;
            const nextLen = payload.issues.length;
            if (nextLen === currLen)
              return;
            attachSchema(payload.issues, currLen, inst);
            if (!isAborted)
              isAborted = aborted(payload, currLen);
          });
        } else {
          const nextLen = payload.issues.length;
          if (nextLen === currLen)
            continue;
          attachSchema(payload.issues, currLen, inst);
          if (!isAborted)
            isAborted = aborted(payload, currLen);
        }
      }
      if (asyncResult) {
        return asyncResult.then(() => {
          return payload;
        });
      }
      return payload;
    };
    const handleCanaryResult = (canary, payload, ctx) => {
      if (aborted(canary)) {
        canary.aborted = true;
        return canary;
      }
      const checkResult = runChecks(payload, checks, ctx);
      if (checkResult instanceof Promise) {
        if (ctx.async === false)
          throw new $ZodAsyncError();
        return checkResult.then((checkResult2) => inst._zod.parse(checkResult2, ctx));
      }
      return inst._zod.parse(checkResult, ctx);
    };
    inst._zod.run = (payload, ctx) => {
      if (ctx.skipChecks) {
        return inst._zod.parse(payload, ctx);
      }
      if (ctx.direction === "backward") {
        const canary = inst._zod.parse({ value: payload.value, issues: [] }, { ...ctx, skipChecks: true });
        if (canary instanceof Promise) {
          return canary.then((canary2) => {
            return handleCanaryResult(canary2, payload, ctx);
          });
        }
        return handleCanaryResult(canary, payload, ctx);
      }
      const result = inst._zod.parse(payload, ctx);
      if (result instanceof Promise) {
        if (ctx.async === false)
          throw new $ZodAsyncError();
        return result.then((result2) => runChecks(result2, checks, ctx));
      }
      return runChecks(result, checks, ctx);
    };
  }
}, {
  // Wrappers extend this by installing a richer factory over it; reading it eagerly would defeat the laziness.
  get "~standard"() {
    return hide(this, "~standard", standardProps(this));
  },
  set "~standard"(value) {
    own(this, "~standard", value);
  }
});
var toStandardResult = (r, ctx) => r.issues.length ? { issues: r.issues.map((iss) => finalizeIssue(iss, ctx, config())) } : { value: r.value };
async function validateAsync2(inst, value) {
  const ctx = { async: true };
  return toStandardResult(await inst._zod.run({ value, issues: [] }, ctx), ctx);
}
function standardProps(inst) {
  return {
    validate: (value) => {
      const ctx = { async: false };
      try {
        const r = inst._zod.run({ value, issues: [] }, ctx);
        if (!(r instanceof Promise))
          return toStandardResult(r, ctx);
      } catch (_) {
      }
      return validateAsync2(inst, value);
    },
    vendor: "zod",
    version: 1
  };
}
var $ZodString = /* @__PURE__ */ $constructor("$ZodString", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = def.pattern ?? anyString;
  inst._zod.parse = (payload, _) => {
    if (def.coerce)
      try {
        payload.value = String(payload.value);
      } catch (_2) {
      }
    if (typeof payload.value === "string")
      return payload;
    payload.issues.push({
      expected: "string",
      code: "invalid_type",
      input: payload.value,
      inst
    });
    return payload;
  };
});
var $ZodStringFormat = /* @__PURE__ */ $constructor("$ZodStringFormat", (inst, def) => {
  $ZodCheckStringFormat.init(inst, def);
  $ZodString.init(inst, def);
});
var $ZodGUID = /* @__PURE__ */ $constructor("$ZodGUID", (inst, def) => {
  def.pattern ?? (def.pattern = guid);
  $ZodStringFormat.init(inst, def);
});
var $ZodUUID = /* @__PURE__ */ $constructor("$ZodUUID", (inst, def) => {
  if (def.version) {
    const versionMap = {
      v1: 1,
      v2: 2,
      v3: 3,
      v4: 4,
      v5: 5,
      v6: 6,
      v7: 7,
      v8: 8
    };
    const v = versionMap[def.version];
    if (v === void 0)
      throw new Error(`Invalid UUID version: "${def.version}"`);
    def.pattern ?? (def.pattern = uuid(v));
  } else
    def.pattern ?? (def.pattern = uuid());
  $ZodStringFormat.init(inst, def);
});
var $ZodEmail = /* @__PURE__ */ $constructor("$ZodEmail", (inst, def) => {
  def.pattern ?? (def.pattern = email);
  $ZodStringFormat.init(inst, def);
});
var URL_BAD_FORMAT = 1;
var URL_UNPARSEABLE = 2;
function canParseURL(input) {
  try {
    if (typeof URL !== "undefined" && typeof URL.canParse === "function")
      return URL.canParse(input);
    new URL(input);
    return true;
  } catch {
    return false;
  }
}
function validateURL(trimmed, def) {
  if (!("normalize" in def) && !("hostname" in def) && !("protocol" in def)) {
    return canParseURL(trimmed) || URL_UNPARSEABLE;
  }
  return parseURLObject(trimmed, def);
}
function parseURLObject(trimmed, def) {
  if (!def.normalize && def.protocol?.source === httpProtocol.source && !/^https?:\/\//i.test(trimmed)) {
    return URL_BAD_FORMAT;
  }
  try {
    if (typeof URL !== "undefined") {
      const URLStatic = URL;
      if (typeof URLStatic.parse === "function")
        return URLStatic.parse(trimmed) ?? URL_UNPARSEABLE;
    }
    return new URL(trimmed);
  } catch {
    return URL_UNPARSEABLE;
  }
}
var asciiTabOrNewline = /[\t\n\r]/g;
function stripTabAndNewline(value) {
  return value.replace(asciiTabOrNewline, "");
}
function urlHostnameOk(url, hostname) {
  hostname.lastIndex = 0;
  return hostname.test(url.hostname);
}
function urlProtocolOk(url, protocol) {
  protocol.lastIndex = 0;
  return protocol.test(url.protocol.endsWith(":") ? url.protocol.slice(0, -1) : url.protocol);
}
var $ZodURL = /* @__PURE__ */ $constructor("$ZodURL", (inst, def) => {
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    try {
      const trimmed = payload.value.trim();
      const url = validateURL(trimmed, def);
      if (url === URL_BAD_FORMAT) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          note: "Invalid URL format",
          input: payload.value,
          inst,
          continue: !def.abort
        });
        return;
      }
      if (url === URL_UNPARSEABLE) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          input: payload.value,
          inst,
          continue: !def.abort
        });
        return;
      }
      if (url === true) {
        payload.value = stripTabAndNewline(trimmed);
        return;
      }
      if (def.hostname && !urlHostnameOk(url, def.hostname)) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          note: "Invalid hostname",
          pattern: def.hostname.source,
          input: payload.value,
          inst,
          continue: !def.abort
        });
      }
      if (def.protocol && !urlProtocolOk(url, def.protocol)) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          note: "Invalid protocol",
          pattern: def.protocol.source,
          input: payload.value,
          inst,
          continue: !def.abort
        });
      }
      payload.value = def.normalize ? url.href : stripTabAndNewline(trimmed);
      return;
    } catch (_) {
      payload.issues.push({
        code: "invalid_format",
        format: "url",
        input: payload.value,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodEmoji = /* @__PURE__ */ $constructor("$ZodEmoji", (inst, def) => {
  def.pattern ?? (def.pattern = emoji());
  $ZodStringFormat.init(inst, def);
});
var $ZodNanoID = /* @__PURE__ */ $constructor("$ZodNanoID", (inst, def) => {
  if (def.length !== void 0 && (!Number.isInteger(def.length) || def.length < 1))
    throw new Error(`Invalid nanoid length: ${def.length}`);
  def.pattern ?? (def.pattern = def.length === void 0 ? nanoid : nanoidOfLength(def.length));
  $ZodStringFormat.init(inst, def);
});
var $ZodCUID = /* @__PURE__ */ $constructor("$ZodCUID", (inst, def) => {
  def.pattern ?? (def.pattern = cuid);
  $ZodStringFormat.init(inst, def);
});
var $ZodCUID2 = /* @__PURE__ */ $constructor("$ZodCUID2", (inst, def) => {
  def.pattern ?? (def.pattern = cuid2);
  $ZodStringFormat.init(inst, def);
});
var $ZodULID = /* @__PURE__ */ $constructor("$ZodULID", (inst, def) => {
  def.pattern ?? (def.pattern = ulid);
  $ZodStringFormat.init(inst, def);
});
var $ZodXID = /* @__PURE__ */ $constructor("$ZodXID", (inst, def) => {
  def.pattern ?? (def.pattern = xid);
  $ZodStringFormat.init(inst, def);
});
var $ZodKSUID = /* @__PURE__ */ $constructor("$ZodKSUID", (inst, def) => {
  def.pattern ?? (def.pattern = ksuid);
  $ZodStringFormat.init(inst, def);
});
var $ZodISODateTime = /* @__PURE__ */ $constructor("$ZodISODateTime", (inst, def) => {
  def.pattern ?? (def.pattern = datetime(def));
  $ZodStringFormat.init(inst, def);
});
var $ZodISODate = /* @__PURE__ */ $constructor("$ZodISODate", (inst, def) => {
  def.pattern ?? (def.pattern = date);
  $ZodStringFormat.init(inst, def);
});
var $ZodISOTime = /* @__PURE__ */ $constructor("$ZodISOTime", (inst, def) => {
  def.pattern ?? (def.pattern = time(def));
  $ZodStringFormat.init(inst, def);
});
var $ZodISODuration = /* @__PURE__ */ $constructor("$ZodISODuration", (inst, def) => {
  def.pattern ?? (def.pattern = duration);
  $ZodStringFormat.init(inst, def);
});
var $ZodIPv4 = /* @__PURE__ */ $constructor("$ZodIPv4", (inst, def) => {
  def.pattern ?? (def.pattern = ipv4);
  $ZodStringFormat.init(inst, def);
});
var ipv6Alphabet = /^[0-9a-fA-F:.]+$/;
function isValidIPv6(value) {
  if (!ipv6Alphabet.test(value))
    return false;
  return canParseURL(`http://[${value}]`);
}
var $ZodIPv6 = /* @__PURE__ */ $constructor("$ZodIPv6", (inst, def) => {
  def.pattern ?? (def.pattern = ipv6);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (!isValidIPv6(payload.value)) {
      payload.issues.push({
        code: "invalid_format",
        format: "ipv6",
        input: payload.value,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodCIDRv4 = /* @__PURE__ */ $constructor("$ZodCIDRv4", (inst, def) => {
  def.pattern ?? (def.pattern = cidrv4);
  $ZodStringFormat.init(inst, def);
});
function isValidCIDRv6(value) {
  const parts = value.split("/");
  if (parts.length !== 2)
    return false;
  const [address, prefix] = parts;
  if (!prefix)
    return false;
  const prefixNum = Number(prefix);
  if (`${prefixNum}` !== prefix)
    return false;
  if (prefixNum < 0 || prefixNum > 128)
    return false;
  return isValidIPv6(address);
}
var $ZodCIDRv6 = /* @__PURE__ */ $constructor("$ZodCIDRv6", (inst, def) => {
  def.pattern ?? (def.pattern = cidrv6);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (!isValidCIDRv6(payload.value)) {
      payload.issues.push({
        code: "invalid_format",
        format: "cidrv6",
        input: payload.value,
        inst,
        continue: !def.abort
      });
    }
  };
});
function isValidBase64(data) {
  if (data === "")
    return true;
  if (/\s/.test(data))
    return false;
  if (data.length % 4 !== 0)
    return false;
  try {
    atob(data);
    return true;
  } catch {
    return false;
  }
}
var base64Charset = /^[0-9a-zA-Z+/]*={0,2}$/;
var $ZodBase64 = /* @__PURE__ */ $constructor("$ZodBase64", (inst, def) => {
  def.pattern ?? (def.pattern = base64Charset);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (isValidBase64(payload.value))
      return;
    payload.issues.push({
      code: "invalid_format",
      format: "base64",
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var base64urlCharset = /^[A-Za-z0-9_-]*$/;
function isValidBase64URL(data) {
  if (!base64urlCharset.test(data))
    return false;
  const base642 = data.replace(/[-_]/g, (c) => c === "-" ? "+" : "/");
  const padded = base642.padEnd(Math.ceil(base642.length / 4) * 4, "=");
  return isValidBase64(padded);
}
var $ZodBase64URL = /* @__PURE__ */ $constructor("$ZodBase64URL", (inst, def) => {
  def.pattern ?? (def.pattern = base64urlCharset);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (isValidBase64URL(payload.value))
      return;
    payload.issues.push({
      code: "invalid_format",
      format: "base64url",
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodE164 = /* @__PURE__ */ $constructor("$ZodE164", (inst, def) => {
  def.pattern ?? (def.pattern = e164);
  $ZodStringFormat.init(inst, def);
});
function isValidJWT(token, algorithm = null) {
  try {
    const tokensParts = token.split(".");
    if (tokensParts.length !== 3)
      return false;
    const [header] = tokensParts;
    if (!header)
      return false;
    const parsedHeader = JSON.parse(atob(header));
    if ("typ" in parsedHeader && parsedHeader?.typ !== "JWT")
      return false;
    if (!parsedHeader.alg)
      return false;
    if (algorithm && (!("alg" in parsedHeader) || parsedHeader.alg !== algorithm))
      return false;
    return true;
  } catch {
    return false;
  }
}
var $ZodJWT = /* @__PURE__ */ $constructor("$ZodJWT", (inst, def) => {
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (isValidJWT(payload.value, def.alg))
      return;
    payload.issues.push({
      code: "invalid_format",
      format: "jwt",
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodNumber = /* @__PURE__ */ $constructor("$ZodNumber", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = number;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = Number(payload.value);
      } catch (_) {
      }
    const input = payload.value;
    if (typeof input === "number" && !Number.isNaN(input) && Number.isFinite(input)) {
      return payload;
    }
    const received = typeof input === "number" ? Number.isNaN(input) ? "NaN" : !Number.isFinite(input) ? String(input) : void 0 : void 0;
    payload.issues.push({
      expected: "number",
      code: "invalid_type",
      input,
      inst,
      ...received ? { received } : {}
    });
    return payload;
  };
});
var $ZodNumberFormat = /* @__PURE__ */ $constructor("$ZodNumberFormat", (inst, def) => {
  $ZodCheckNumberFormat.init(inst, def);
  $ZodNumber.init(inst, def);
});
var $ZodBoolean = /* @__PURE__ */ $constructor("$ZodBoolean", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = boolean;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = Boolean(payload.value);
      } catch (_) {
      }
    const input = payload.value;
    if (typeof input === "boolean")
      return payload;
    payload.issues.push({
      expected: "boolean",
      code: "invalid_type",
      input,
      inst
    });
    return payload;
  };
});
var $ZodUnknown = /* @__PURE__ */ $constructor("$ZodUnknown", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload) => payload;
});
var $ZodNever = /* @__PURE__ */ $constructor("$ZodNever", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, _ctx) => {
    payload.issues.push({
      expected: "never",
      code: "invalid_type",
      input: payload.value,
      inst
    });
    return payload;
  };
});
function capSize(inst, size) {
  const caps = sizeCaps(inst._zod.def.checks);
  if (!caps.length)
    return;
  const cap = Math.min(...caps.map((c) => c[0]));
  const parse3 = inst._zod.parse;
  inst._zod.parse = (payload, ctx) => {
    const n = size(payload.value);
    if (n > cap && !ctx?.skipChecks && ctx?.direction !== "backward") {
      for (const [max, ch] of sizeCaps(inst._zod.def.checks)) {
        if (n > max && ch._zod.def.when(payload)) {
          const start = payload.issues.length;
          ch._zod.check(payload);
          payload.issues[start].continue = false;
          attachSchema(payload.issues, start, inst);
          return payload;
        }
      }
    }
    return parse3(payload, ctx);
  };
}
var arraySize = (input) => Array.isArray(input) ? input.length : -1;
function handleArrayResult(result, final, index) {
  if (result.issues.length) {
    final.issues.push(...prefixIssues(index, result.issues));
  }
  final.value[index] = result.value;
}
var $ZodArray = /* @__PURE__ */ $constructor("$ZodArray", (inst, def) => {
  $ZodType.init(inst, def);
  const memo2 = globalConfig.memoizer;
  memo2?.attach(inst);
  inst._zod.parse = (payload, ctx) => {
    const input = payload.value;
    if (!Array.isArray(input)) {
      payload.issues.push({
        expected: "array",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    payload.value = memo2 ? memo2.alloc(inst, payload, Array(input.length), ctx) : Array(input.length);
    const proms = [];
    const abortEarly = ctx?.abortEarly;
    for (let i = 0; i < input.length; i++) {
      const item2 = input[i];
      const result = def.element._zod.run({
        value: item2,
        issues: []
      }, ctx);
      if (result instanceof Promise) {
        proms.push(result.then((result2) => handleArrayResult(result2, payload, i)));
      } else {
        handleArrayResult(result, payload, i);
        if (abortEarly && result.issues.length !== 0 && aborted(result))
          break;
      }
    }
    if (proms.length) {
      return Promise.all(proms).then(() => payload);
    }
    return payload;
  };
  capSize(inst, arraySize);
});
function handlePropertyResult(result, final, key, input, optin, optout) {
  const isPresent = key in input;
  const isOptionalOut = optout === "optional";
  if (!isPresent && isOptionalOut && optin === "optional") {
    return;
  }
  if (result.issues.length) {
    if (optin !== void 0 && isOptionalOut && !isPresent) {
      return;
    }
    final.issues.push(...prefixIssues(key, result.issues));
  }
  if (!isPresent && optin === void 0) {
    if (!result.issues.length) {
      final.issues.push({
        code: "invalid_type",
        expected: "nonoptional",
        input: void 0,
        path: [key]
      });
    }
    return;
  }
  if (result.value === void 0) {
    if (isPresent || optin === "defaulted" && !isOptionalOut) {
      final.value[key] = void 0;
    }
  } else {
    final.value[key] = result.value;
  }
}
var NO_SYMBOL_KEYS = [];
function normalizeDef(def) {
  const keys = Object.keys(def.shape);
  const ownSymbols = Object.getOwnPropertySymbols(def.shape);
  const symbolKeys = ownSymbols.length ? ownSymbols : NO_SYMBOL_KEYS;
  const allKeys = symbolKeys.length ? [...keys, ...symbolKeys] : keys;
  for (const k of allKeys) {
    if (!def.shape?.[k]?._zod?.traits?.has("$ZodType")) {
      throw new Error(`Invalid element at key "${String(k)}": expected a Zod schema`);
    }
  }
  const okeys = optionalKeys(def.shape);
  return {
    ...def,
    allKeys,
    symbolKeys,
    // string-only: handleCatchall matches it against `for...in`, which never yields a symbol
    keySet: new Set(keys),
    numKeys: keys.length,
    optionalKeys: new Set(okeys)
  };
}
function handleCatchall(proms, input, payload, ctx, def, inst, abortEarly) {
  const unrecognized = [];
  const keySet = def.keySet;
  const _catchall = def.catchall._zod;
  const t = _catchall.def.type;
  const optin = _catchall.optin;
  const optout = _catchall.optout;
  let seen = 0;
  for (const key in input) {
    if (abortEarly && payload.issues.length !== seen) {
      if (aborted(payload, seen))
        break;
      seen = payload.issues.length;
    }
    if (keySet.has(key))
      continue;
    if (key === "__proto__") {
      if (t === "never")
        unrecognized.push(key);
      continue;
    }
    if (t === "never") {
      unrecognized.push(key);
      continue;
    }
    const r = _catchall.run({ value: input[key], issues: [] }, ctx);
    if (r instanceof Promise) {
      proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
    } else {
      handlePropertyResult(r, payload, key, input, optin, optout);
    }
  }
  if (unrecognized.length) {
    payload.issues.push({
      code: "unrecognized_keys",
      keys: unrecognized,
      input,
      inst,
      // Describes the shape of the input, not the validity of the parsed value, so it never aborts. The parse still fails; the schema's own checks just get to run first, and an enclosing intersection can reconcile the key against a sibling operand.
      continue: true
    });
  }
  if (!proms.length)
    return payload;
  return Promise.all(proms).then(() => {
    return payload;
  });
}
var $ZodObject = /* @__PURE__ */ $constructor("$ZodObject", (inst, def) => {
  $ZodType.init(inst, def);
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  const sh = desc?.get ? desc.get.raw : def.shape ?? {};
  if (sh) {
    const get = () => {
      const newSh = { ...sh };
      Object.defineProperty(def, "shape", { value: newSh });
      get.raw = newSh;
      return newSh;
    };
    get.raw = sh;
    Object.defineProperty(def, "shape", { get });
  }
  const _normalized = cached(() => normalizeDef(def));
  defineLazyInternal(inst, "propValues", (zod) => {
    const shape = zod.def.shape;
    const propValues = {};
    for (const key in shape) {
      const field = shape[key]._zod;
      if (field.values) {
        if (!Object.prototype.hasOwnProperty.call(propValues, key)) {
          assignProp(propValues, key, /* @__PURE__ */ new Set());
        }
        for (const v of field.values)
          propValues[key].add(v);
        if (field.optin !== void 0)
          propValues[key].add(void 0);
      }
    }
    return propValues;
  });
  const isObject2 = isObject;
  const catchall = def.catchall;
  let value;
  const memo2 = globalConfig.memoizer;
  memo2?.attach(inst);
  inst._zod.parse = (payload, ctx) => {
    value ?? (value = _normalized.value);
    const input = payload.value;
    if (!isObject2(input)) {
      payload.issues.push({
        expected: "object",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    payload.value = memo2 ? memo2.alloc(inst, payload, {}, ctx) : {};
    const proms = [];
    const shape = value.shape;
    const abortEarly = ctx?.abortEarly;
    let seen = payload.issues.length;
    for (const key of value.allKeys) {
      if (abortEarly && payload.issues.length !== seen) {
        if (aborted(payload, seen))
          break;
        seen = payload.issues.length;
      }
      if (key === "__proto__")
        continue;
      const el = shape[key];
      const optin = el._zod.optin;
      const optout = el._zod.optout;
      const r = el._zod.run({ value: input[key], issues: [] }, ctx);
      if (r instanceof Promise) {
        proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
      } else {
        handlePropertyResult(r, payload, key, input, optin, optout);
      }
    }
    if (!catchall) {
      return proms.length ? Promise.all(proms).then(() => payload) : payload;
    }
    return handleCatchall(proms, input, payload, ctx, _normalized.value, inst, abortEarly === true);
  };
});
var $ZodObjectJIT = /* @__PURE__ */ $constructor("$ZodObjectJIT", (inst, def) => {
  $ZodObject.init(inst, def);
  const superParse = inst._zod.parse;
  const _normalized = cached(() => normalizeDef(def));
  const memo2 = globalConfig.memoizer;
  const generateFastpass = (shape) => {
    const normalized = _normalized.value;
    const syms = normalized.symbolKeys;
    const doc = new Doc(["payload", "ctx"], { shape, inst, memo: memo2, syms });
    const parseStr = (k) => `shape[${k}]._zod.run({ value: input[${k}], issues: [] }, ctx)`;
    const prefixStr = (id, k) => `
          let ${id}_ab = false;
          for (let i = 0; i < ${id}.issues.length; i++) {
            const iss = ${id}.issues[i];
            iss.path = iss.path ? [${k}, ...iss.path] : [${k}];
            payload.issues.push(iss);
            if (iss.continue !== true) ${id}_ab = true;
          }
          if (${id}_ab && ctx && ctx.abortEarly) {
            payload.value = newResult;
            return payload;
          }`;
    doc.write(`const input = payload.value;`);
    const ids = /* @__PURE__ */ Object.create(null);
    let counter = 0;
    for (const key of normalized.allKeys) {
      ids[key] = `key_${counter++}`;
    }
    doc.write(memo2 ? `const newResult = memo.alloc(inst, payload, {}, ctx);` : `const newResult = {};`);
    for (const key of normalized.allKeys) {
      if (key === "__proto__")
        continue;
      const id = ids[key];
      const k = typeof key === "symbol" ? `syms[${syms.indexOf(key)}]` : esc(key);
      const isPresent = `${k} in input`;
      const schema2 = shape[key];
      const optin = schema2?._zod?.optin;
      const isOptionalIn = optin !== void 0;
      const isOptionalOut = schema2?._zod?.optout === "optional";
      doc.write(`const ${id} = ${parseStr(k)};`);
      if (isOptionalIn && isOptionalOut) {
        const assign = optin === "optional" ? `${id}_present` : `${id}.value !== undefined || ${id}_present`;
        doc.write(`
        const ${id}_present = ${isPresent};
        if (!${id}.issues.length || ${id}_present) {
          if (${id}.issues.length) {${prefixStr(id, k)}
          }

          if (${assign}) {
            newResult[${k}] = ${id}.value;
          }
        }

      `);
      } else if (!isOptionalIn) {
        doc.write(`
        const ${id}_present = ${isPresent};
        if (${id}.issues.length) {${prefixStr(id, k)}
        }
        if (!${id}_present && !${id}.issues.length) {
          payload.issues.push({
            code: "invalid_type",
            expected: "nonoptional",
            input: undefined,
            path: [${k}]
          });
          if (ctx && ctx.abortEarly) {
            payload.value = newResult;
            return payload;
          }
        }

        if (${id}_present) {
          newResult[${k}] = ${id}.value;
        }

      `);
      } else {
        doc.write(`
        if (${id}.issues.length) {${prefixStr(id, k)}
        }
      `);
        if (optin === "defaulted") {
          doc.write(`newResult[${k}] = ${id}.value;`);
        } else {
          doc.write(`
        if (${id}.value !== undefined || ${isPresent}) {
          newResult[${k}] = ${id}.value;
        }
      `);
        }
      }
    }
    doc.write(`payload.value = newResult;`);
    doc.write(`return payload;`);
    return doc.compile();
  };
  let fastpass;
  const isObject2 = isObject;
  const jit = !globalConfig.jitless;
  const allowsEval2 = allowsEval;
  const fastEnabled = jit && allowsEval2.value;
  const catchall = def.catchall;
  let value;
  inst._zod.parse = (payload, ctx) => {
    value ?? (value = _normalized.value);
    const input = payload.value;
    if (!isObject2(input)) {
      payload.issues.push({
        expected: "object",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    if (jit && fastEnabled && ctx?.async === false && ctx.jitless !== true) {
      if (!fastpass)
        fastpass = generateFastpass(def.shape);
      payload = fastpass(payload, ctx);
      if (!catchall)
        return payload;
      return handleCatchall([], input, payload, ctx, value, inst, ctx?.abortEarly === true);
    }
    return superParse(payload, ctx);
  };
});
function handleUnionResults(results, final, inst, ctx) {
  for (const result of results) {
    if (result.issues.length === 0) {
      final.value = result.value;
      return final;
    }
  }
  const nonaborted = results.filter((r) => !aborted(r));
  if (nonaborted.length === 1) {
    final.value = nonaborted[0].value;
    return nonaborted[0];
  }
  final.issues.push({
    code: "invalid_union",
    input: final.value,
    inst,
    errors: results.map((result) => result.issues.map((iss) => finalizeIssue(iss, ctx, config())))
  });
  return final;
}
var $ZodUnion = /* @__PURE__ */ $constructor("$ZodUnion", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.options.some((o) => o._zod.optin === "defaulted") ? "defaulted" : zod.def.options.some((o) => o._zod.optin !== void 0) ? "optional" : void 0);
  defineLazyInternal(inst, "optout", (zod) => zod.def.options.some((o) => o._zod.optout === "optional") ? "optional" : void 0);
  defineLazyInternal(inst, "values", (zod) => {
    if (zod.def.options.every((o) => o._zod.values)) {
      return new Set(zod.def.options.flatMap((option2) => Array.from(option2._zod.values)));
    }
    return void 0;
  });
  defineLazyInternal(inst, "pattern", (zod) => {
    if (zod.def.options.every((o) => o._zod.pattern)) {
      const patterns = zod.def.options.map((o) => o._zod.pattern);
      return new RegExp(`^(${patterns.map((p) => cleanRegex(p.source)).join("|")})$`);
    }
    return void 0;
  });
  const first = def.options.length === 1 ? def.options[0]._zod.run : null;
  inst._zod.parse = (payload, ctx) => {
    if (first) {
      return first(payload, ctx);
    }
    let async = false;
    const results = [];
    for (const option2 of def.options) {
      const result = option2._zod.run({
        value: payload.value,
        issues: []
      }, ctx);
      if (result instanceof Promise) {
        results.push(result);
        async = true;
      } else {
        if (result.issues.length === 0)
          return result;
        results.push(result);
      }
    }
    if (!async)
      return handleUnionResults(results, payload, inst, ctx);
    return Promise.all(results).then((results2) => {
      return handleUnionResults(results2, payload, inst, ctx);
    });
  };
});
var $ZodIntersection = /* @__PURE__ */ $constructor("$ZodIntersection", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, ctx) => {
    const input = payload.value;
    const left = def.left._zod.run({ value: input, issues: [] }, ctx);
    const right = def.right._zod.run({ value: input, issues: [] }, ctx);
    const async = left instanceof Promise || right instanceof Promise;
    if (async) {
      return Promise.all([left, right]).then(([left2, right2]) => {
        return handleIntersectionResults(payload, left2, right2);
      });
    }
    return handleIntersectionResults(payload, left, right);
  };
});
function mergeValues(a, b) {
  if (a === b) {
    return { valid: true, data: a };
  }
  if (a instanceof Date && b instanceof Date && +a === +b) {
    return { valid: true, data: a };
  }
  if (isPlainObject(a) && isPlainObject(b)) {
    const bKeys = Object.keys(b);
    const sharedKeys = Object.keys(a).filter((key) => bKeys.indexOf(key) !== -1);
    const newObj = { ...a, ...b };
    if (Object.prototype.hasOwnProperty.call(newObj, "__proto__"))
      delete newObj.__proto__;
    for (const key of sharedKeys) {
      if (key === "__proto__")
        continue;
      const sharedValue = mergeValues(a[key], b[key]);
      if (!sharedValue.valid) {
        return {
          valid: false,
          mergeErrorPath: [key, ...sharedValue.mergeErrorPath]
        };
      }
      newObj[key] = sharedValue.data;
    }
    return { valid: true, data: newObj };
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) {
      return { valid: false, mergeErrorPath: [] };
    }
    const newArray = [];
    for (let index = 0; index < a.length; index++) {
      const itemA = a[index];
      const itemB = b[index];
      const sharedValue = mergeValues(itemA, itemB);
      if (!sharedValue.valid) {
        return {
          valid: false,
          mergeErrorPath: [index, ...sharedValue.mergeErrorPath]
        };
      }
      newArray.push(sharedValue.data);
    }
    return { valid: true, data: newArray };
  }
  return { valid: false, mergeErrorPath: [] };
}
function handleIntersectionResults(result, left, right) {
  const unrecKeys = /* @__PURE__ */ new Map();
  let unrecIssue;
  const keyIssues = /* @__PURE__ */ new Map();
  const collect = (iss, side) => {
    let keys;
    if (iss.code === "unrecognized_keys" && !iss.path?.length) {
      unrecIssue ?? (unrecIssue = iss);
      keys = iss.keys;
    } else if (iss.code === "invalid_key" && iss.origin === "record" && iss.path?.length === 1) {
      const k = String(iss.path[0]);
      if (!keyIssues.has(k))
        keyIssues.set(k, iss);
      keys = [k];
    } else {
      return false;
    }
    for (const k of keys) {
      if (!unrecKeys.has(k))
        unrecKeys.set(k, {});
      unrecKeys.get(k)[side] = true;
    }
    return true;
  };
  for (const iss of left.issues) {
    if (!collect(iss, "l"))
      result.issues.push(iss);
  }
  for (const iss of right.issues) {
    if (!collect(iss, "r"))
      result.issues.push(iss);
  }
  const bothKeys = [...unrecKeys].filter(([, f]) => f.l && f.r).map(([k]) => k);
  if (bothKeys.length) {
    const aggregated = unrecIssue ? bothKeys.filter((k) => unrecIssue.keys.includes(k)) : [];
    if (aggregated.length)
      result.issues.push({ ...unrecIssue, keys: aggregated });
    for (const k of bothKeys) {
      if (!aggregated.includes(k) && keyIssues.has(k))
        result.issues.push(keyIssues.get(k));
    }
  }
  const merged = mergeValues(left.value, right.value);
  if (!merged.valid) {
    if (aborted(result))
      return result;
    throw new Error(`Unmergable intersection. Error path: ${JSON.stringify(merged.mergeErrorPath)}`);
  }
  result.value = merged.data;
  return result;
}
var $ZodEnum = /* @__PURE__ */ $constructor("$ZodEnum", (inst, def) => {
  $ZodType.init(inst, def);
  const values = getEnumValues(def.entries);
  const valuesSet = new Set(values);
  inst._zod.values = valuesSet;
  defineLazyInternal(inst, "pattern", (zod) => {
    const patternValues = getEnumValues(zod.def.entries).filter((k) => propertyKeyTypes.has(typeof k));
    return new RegExp(patternValues.length ? `^(${patternValues.map((o) => escapeRegex(o.toString())).join("|")})$` : "^[^\\s\\S]$");
  });
  inst._zod.parse = (payload, _ctx) => {
    const input = payload.value;
    if (valuesSet.has(input)) {
      return payload;
    }
    payload.issues.push({
      code: "invalid_value",
      values,
      input,
      inst
    });
    return payload;
  };
});
var $ZodTransform = /* @__PURE__ */ $constructor("$ZodTransform", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "optional";
  globalConfig.memoizer?.guard(inst);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      throw new $ZodEncodeError(inst.constructor.name);
    }
    const _out = def.transform(payload.value, payload);
    if (ctx.async) {
      const output = _out instanceof Promise ? _out : Promise.resolve(_out);
      return output.then((output2) => {
        payload.value = output2;
        return payload;
      });
    }
    if (_out instanceof Promise) {
      throw new $ZodAsyncError();
    }
    payload.value = _out;
    return payload;
  };
});
function handleOptionalResult(payload, result) {
  payload.value = result.issues.length ? void 0 : result.value;
  return payload;
}
var $ZodOptional = /* @__PURE__ */ $constructor("$ZodOptional", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
  inst._zod.optout = "optional";
  defineLazyInternal(inst, "values", (zod) => {
    const values = zod.def.innerType._zod.values;
    return values ? /* @__PURE__ */ new Set([...values, void 0]) : void 0;
  });
  defineLazyInternal(inst, "pattern", (zod) => {
    const pattern = zod.def.innerType._zod.pattern;
    return pattern ? new RegExp(`^(${cleanRegex(pattern.source)})?$`) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    if (payload.value === void 0) {
      if (def.innerType._zod.optin !== "defaulted")
        return payload;
      const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
      if (result instanceof Promise)
        return result.then((result2) => handleOptionalResult(payload, result2));
      return handleOptionalResult(payload, result);
    }
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodExactOptional = /* @__PURE__ */ $constructor("$ZodExactOptional", (inst, def) => {
  $ZodOptional.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  defineLazyInternal(inst, "pattern", (zod) => zod.def.innerType._zod.pattern);
  inst._zod.parse = (payload, ctx) => {
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodNullable = /* @__PURE__ */ $constructor("$ZodNullable", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
  defineLazyInternal(inst, "pattern", (zod) => {
    const pattern = zod.def.innerType._zod.pattern;
    return pattern ? new RegExp(`^(${cleanRegex(pattern.source)}|null)$`) : void 0;
  });
  defineLazyInternal(inst, "values", (zod) => {
    return zod.def.innerType._zod.values ? /* @__PURE__ */ new Set([...zod.def.innerType._zod.values, null]) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    if (payload.value === null)
      return payload;
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodDefault = /* @__PURE__ */ $constructor("$ZodDefault", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "defaulted";
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    if (payload.value === void 0) {
      payload.value = def.defaultValue;
      return payload;
    }
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleDefaultResult(result2, def));
    }
    return handleDefaultResult(result, def);
  };
});
function handleDefaultResult(payload, def) {
  if (payload.value === void 0) {
    payload.value = def.defaultValue;
  }
  return payload;
}
var $ZodPrefault = /* @__PURE__ */ $constructor("$ZodPrefault", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "defaulted";
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    if (payload.value === void 0) {
      payload.value = def.defaultValue;
    }
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodNonOptional = /* @__PURE__ */ $constructor("$ZodNonOptional", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => {
    const v = zod.def.innerType._zod.values;
    return v ? new Set([...v].filter((x) => x !== void 0)) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleNonOptionalResult(result2, inst));
    }
    return handleNonOptionalResult(result, inst);
  };
});
function handleNonOptionalResult(payload, inst) {
  if (!payload.issues.length && payload.value === void 0) {
    payload.issues.push({
      code: "invalid_type",
      expected: "nonoptional",
      input: payload.value,
      inst
    });
  }
  return payload;
}
function handleCatchResult(payload, result, def, ctx) {
  if (!result.issues.length) {
    payload.value = result.value;
    if (result.memo)
      payload.memo = true;
    return payload;
  }
  payload.value = def.catchValue({
    ...result,
    value: payload.value,
    error: {
      issues: result.issues.map((iss) => finalizeIssue(iss, ctx, config()))
    },
    input: payload.value
  });
  return payload;
}
var $ZodCatch = /* @__PURE__ */ $constructor("$ZodCatch", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleCatchResult(payload, result2, def, ctx));
    }
    return handleCatchResult(payload, result, def, ctx);
  };
});
var $ZodPipe = /* @__PURE__ */ $constructor("$ZodPipe", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => zod.def.in._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.in._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.out._zod.optout);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.in._zod.propValues);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      const right = def.out._zod.run(payload, ctx);
      if (right instanceof Promise) {
        return right.then((right2) => handlePipeResult(right2, def.in, ctx));
      }
      return handlePipeResult(right, def.in, ctx);
    }
    const left = def.in._zod.run(payload, ctx);
    if (left instanceof Promise) {
      return left.then((left2) => handlePipeResult(left2, def.out, ctx));
    }
    return handlePipeResult(left, def.out, ctx);
  };
});
function handlePipeResult(left, next, ctx) {
  if (left.issues.some((iss) => iss.code !== "unrecognized_keys")) {
    left.aborted = true;
    return left;
  }
  return next._zod.run({ value: left.value, issues: left.issues }, ctx);
}
var $ZodPreprocess = /* @__PURE__ */ $constructor("$ZodPreprocess", (inst, def) => {
  $ZodPipe.init(inst, def);
});
var $ZodReadonly = /* @__PURE__ */ $constructor("$ZodReadonly", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.innerType._zod.propValues);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType?._zod?.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType?._zod?.optout);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then(handleReadonlyResult);
    }
    return handleReadonlyResult(result);
  };
});
function handleReadonlyResult(payload) {
  if (!payload.memo)
    payload.value = Object.freeze(payload.value);
  return payload;
}
var $ZodCustom = /* @__PURE__ */ $constructor("$ZodCustom", (inst, def) => {
  $ZodCheck.init(inst, def);
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, _) => {
    return payload;
  };
  inst._zod.check = (payload) => {
    const input = payload.value;
    const r = def.fn(input);
    if (r instanceof Promise) {
      return r.then((r2) => handleRefineResult(r2, payload, input, inst));
    }
    handleRefineResult(r, payload, input, inst);
    return;
  };
});
function handleRefineResult(result, payload, input, inst) {
  if (!result) {
    const _iss = {
      code: "custom",
      input,
      inst,
      // incorporates params.error into issue reporting
      path: [...inst._zod.def.path ?? []],
      // incorporates params.error into issue reporting
      continue: !inst._zod.def.abort
      // params: inst._zod.def.params,
    };
    if (inst._zod.def.params)
      _iss.params = inst._zod.def.params;
    payload.issues.push(issue(_iss));
  }
}

// node_modules/zod/v4/core/memoizer.js
var $ZodCyclicError = class extends Error {
  constructor() {
    super(`Cannot parse a reference cycle that closes through a transform`);
    this.name = "ZodCyclicError";
  }
};
var STATE = "~memo";
var NO_ISSUES = [];
function isRef(value) {
  return value !== null && typeof value === "object";
}
function cloneIssues(issues) {
  return issues.map((iss) => iss.path ? { ...iss, path: iss.path.slice() } : { ...iss });
}
var recursive = /* @__PURE__ */ new WeakMap();
var NONE = 0;
var ASSUMED = 1;
var PROVEN = 2;
function isRecursive(inst, stack, resolve2) {
  const cached2 = recursive.get(inst);
  if (cached2 !== void 0)
    return cached2 ? PROVEN : NONE;
  if (stack.has(inst))
    return PROVEN;
  stack.add(inst);
  let result = NONE;
  const check = (child) => {
    if (result !== PROVEN && child?._zod) {
      const answer = isRecursive(child, stack, resolve2);
      if (answer > result)
        result = answer;
    }
  };
  const shape = (sh, spread) => {
    let answer = NONE;
    for (const key of Reflect.ownKeys(sh)) {
      const desc = Object.getOwnPropertyDescriptor(sh, key);
      if (spread && !desc.enumerable)
        continue;
      const child = desc.get ? ASSUMED : desc.value?._zod ? isRecursive(desc.value, stack, resolve2) : NONE;
      if (child > answer)
        answer = child;
    }
    return answer;
  };
  const merge2 = (answer) => {
    if (answer > result)
      result = answer;
  };
  const def = inst._zod.def;
  const kind = def.type;
  switch (kind) {
    case "object": {
      const raw = rawShape(def);
      merge2(raw ? shape(raw, true) : ASSUMED);
      check(def.catchall);
      break;
    }
    case "array":
      check(def.element);
      break;
    case "tuple":
      for (const el of def.items)
        check(el);
      check(def.rest);
      break;
    case "record":
    case "map":
      check(def.keyType);
      check(def.valueType);
      break;
    case "set":
      check(def.valueType);
      break;
    case "union":
      for (const el of def.options)
        check(el);
      break;
    case "intersection":
      check(def.left);
      check(def.right);
      break;
    case "optional":
    case "nullable":
    case "default":
    case "prefault":
    case "catch":
    case "readonly":
    case "nonoptional":
    case "promise":
    case "success":
      check(def.innerType);
      break;
    case "pipe":
      check(def.in);
      check(def.out);
      break;
    case "function":
      check(def.input);
      check(def.output);
      break;
    // `$ZodLazy` caches its inner on the def, so a resolved edge is followed exactly
    case "lazy": {
      const inner = def._cachedInner ?? (resolve2 ? inst._zod.innerType : void 0);
      merge2(inner ? isRecursive(inner, stack, false) : ASSUMED);
      break;
    }
    // a leaf by choice: `parts` are regex fragments, not data positions
    case "template_literal":
    // leaves
    case "string":
    case "number":
    case "int":
    case "boolean":
    case "bigint":
    case "symbol":
    case "undefined":
    case "null":
    case "void":
    case "never":
    case "any":
    case "unknown":
    case "date":
    case "nan":
    case "enum":
    case "literal":
    case "file":
    case "transform":
    case "custom":
      break;
    default: {
      kind;
      for (const key in def) {
        const desc = Object.getOwnPropertyDescriptor(def, key);
        if (!desc || desc.get)
          continue;
        const value = desc.value;
        if (!value || typeof value !== "object")
          continue;
        if (value._zod)
          check(value);
        else if (Array.isArray(value))
          for (const el of value)
            check(el);
      }
    }
  }
  stack.delete(inst);
  return settle(inst, result);
}
function settle(inst, answer) {
  if (answer !== ASSUMED)
    recursive.set(inst, answer === PROVEN);
  return answer;
}
function bucketFor(state, inst) {
  let bucket = state.buckets.get(inst);
  if (!bucket) {
    bucket = /* @__PURE__ */ new WeakMap();
    state.buckets.set(inst, bucket);
  }
  return bucket;
}
var handoff;
var open = [];
var memo = {
  alloc(_inst, payload, empty) {
    const bucket = handoff;
    if (!bucket)
      return empty;
    handoff = void 0;
    const entry = { value: empty, issues: null };
    bucket.set(payload.value, entry);
    open.push(entry);
    return empty;
  },
  guard(inst) {
    var _a3;
    (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
    inst._zod.deferred.push(() => {
      const base = inst._zod.parse;
      const wrapped = (payload, ctx) => {
        if (ctx.direction !== "backward" && isBackEdge(ctx, payload.value))
          throw new $ZodCyclicError();
        return base(payload, ctx);
      };
      inst._zod.parse = wrapped;
      if (inst._zod.run === base)
        inst._zod.run = wrapped;
    });
  },
  attach(inst) {
    var _a3;
    let isRecursiveInst;
    let rechecked = false;
    let lastCtx;
    let lastBucket;
    (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
    inst._zod.deferred.push(() => {
      const base = inst._zod.parse;
      const wrapped = (payload, ctx) => {
        if (isRecursiveInst === void 0) {
          const walked = isRecursive(inst, /* @__PURE__ */ new Set(), false);
          if (walked === NONE) {
            inst._zod.parse = base;
            if (inst._zod.run === wrapped)
              inst._zod.run = base;
            return base(payload, ctx);
          }
          if (walked === PROVEN || rechecked)
            isRecursiveInst = true;
          else
            rechecked = true;
        }
        const input = payload.value;
        if (!isRef(input))
          return base(payload, ctx);
        let state = ctx[STATE];
        if (!state) {
          state = { buckets: /* @__PURE__ */ new WeakMap(), backEdges: void 0 };
          ctx[STATE] = state;
        }
        let bucket;
        if (lastCtx === ctx) {
          bucket = lastBucket;
        } else {
          bucket = bucketFor(state, inst);
          lastCtx = ctx;
          lastBucket = bucket;
        }
        const hit = bucket.get(input);
        if (hit) {
          payload.value = hit.value;
          if (hit.issues) {
            if (hit.issues.length)
              payload.issues.push(...cloneIssues(hit.issues));
          } else {
            payload.memo = true;
            state.backEdges ?? (state.backEdges = /* @__PURE__ */ new WeakSet());
            state.backEdges.add(hit.value);
          }
          return payload;
        }
        handoff = bucket;
        const depth = open.length;
        const result = base(payload, ctx);
        handoff = void 0;
        const entry = open.length > depth ? open.pop() : void 0;
        if (result instanceof Promise) {
          return result.then((r) => {
            if (entry)
              entry.issues = r.issues.length ? cloneIssues(r.issues) : NO_ISSUES;
            return r;
          });
        }
        if (entry)
          entry.issues = result.issues.length ? cloneIssues(result.issues) : NO_ISSUES;
        return result;
      };
      inst._zod.parse = wrapped;
      if (inst._zod.run === base)
        inst._zod.run = wrapped;
    });
  }
};
function memoizer() {
  return memo;
}
function isBackEdge(ctx, value) {
  const backEdges = ctx[STATE]?.backEdges;
  return backEdges !== void 0 && isRef(value) && backEdges.has(value);
}

// node_modules/zod/v4/locales/en.js
var error = () => {
  const Sizable = {
    string: { unit: "characters", verb: "to have" },
    file: { unit: "bytes", verb: "to have" },
    array: { unit: "items", verb: "to have" },
    set: { unit: "items", verb: "to have" },
    map: { unit: "entries", verb: "to have" }
  };
  function getSizing(origin) {
    return Sizable[origin] ?? null;
  }
  const FormatDictionary = {
    regex: "input",
    email: "email address",
    url: "URL",
    emoji: "emoji",
    uuid: "UUID",
    uuidv4: "UUIDv4",
    uuidv6: "UUIDv6",
    nanoid: "nanoid",
    guid: "GUID",
    cuid: "cuid",
    cuid2: "cuid2",
    ulid: "ULID",
    xid: "XID",
    ksuid: "KSUID",
    datetime: "ISO datetime",
    date: "ISO date",
    time: "ISO time",
    duration: "ISO duration",
    ipv4: "IPv4 address",
    ipv6: "IPv6 address",
    mac: "MAC address",
    cidrv4: "IPv4 range",
    cidrv6: "IPv6 range",
    base64: "base64-encoded string",
    base64url: "base64url-encoded string",
    json_string: "JSON string",
    e164: "E.164 number",
    currency_code: "currency code",
    credit_card: "credit card number",
    iban: "IBAN",
    jwt: "JWT",
    template_literal: "input"
  };
  const TypeDictionary = {
    // Compatibility: "nan" -> "NaN" for display
    nan: "NaN"
    // All other type names omitted - they fall back to raw values via ?? operator
  };
  function getTypeName(type, input) {
    if (type === "number" && typeof input === "number" && !Number.isFinite(input)) {
      return String(input);
    }
    return TypeDictionary[type] ?? type;
  }
  return (issue2) => {
    switch (issue2.code) {
      case "invalid_type": {
        const expected = getTypeName(issue2.expected);
        const receivedType = parsedType(issue2.input);
        const received = getTypeName(receivedType, issue2.input);
        return `Invalid input: expected ${expected}, received ${received}`;
      }
      case "invalid_value":
        if (issue2.values.length === 1)
          return `Invalid input: expected ${stringifyPrimitive(issue2.values[0])}`;
        return `Invalid option: expected one of ${joinValues(issue2.values, "|")}`;
      case "too_big": {
        const adj = issue2.exact ? "exactly " : issue2.inclusive ? "<=" : "<";
        const sizing = getSizing(issue2.origin);
        if (sizing)
          return `Too big: expected ${issue2.origin ?? "value"} to have ${adj}${issue2.maximum.toString()} ${sizing.unit ?? "elements"}`;
        return `Too big: expected ${issue2.origin ?? "value"} to be ${adj}${issue2.maximum.toString()}`;
      }
      case "too_small": {
        const adj = issue2.exact ? "exactly " : issue2.inclusive ? ">=" : ">";
        const sizing = getSizing(issue2.origin);
        if (sizing) {
          return `Too small: expected ${issue2.origin} to have ${adj}${issue2.minimum.toString()} ${sizing.unit}`;
        }
        return `Too small: expected ${issue2.origin} to be ${adj}${issue2.minimum.toString()}`;
      }
      case "invalid_format": {
        const _issue = issue2;
        if (_issue.format === "starts_with") {
          return `Invalid string: must start with "${_issue.prefix}"`;
        }
        if (_issue.format === "ends_with")
          return `Invalid string: must end with "${_issue.suffix}"`;
        if (_issue.format === "includes")
          return `Invalid string: must include "${_issue.includes}"`;
        if (_issue.format === "regex")
          return `Invalid string: must match pattern ${_issue.pattern}`;
        return `Invalid ${FormatDictionary[_issue.format] ?? issue2.format}`;
      }
      case "not_multiple_of":
        return `Invalid number: must be a multiple of ${issue2.divisor}`;
      case "unrecognized_keys":
        return `Unrecognized key${issue2.keys.length > 1 ? "s" : ""}: ${joinValues(issue2.keys, ", ")}`;
      case "invalid_key":
        return `Invalid key in ${issue2.origin}`;
      case "invalid_union":
        if (issue2.options && Array.isArray(issue2.options) && issue2.options.length > 0) {
          const opts = issue2.options.map((o) => `'${o}'`).join(" | ");
          return `Invalid discriminator value. Expected ${opts}`;
        }
        if (issue2.inclusive === false) {
          return "Invalid input: more than one option matched";
        }
        return "Invalid input";
      case "invalid_element":
        return `Invalid value in ${issue2.origin}`;
      default:
        return `Invalid input`;
    }
  };
};
function en_default() {
  return {
    localeError: error()
  };
}

// node_modules/zod/v4/core/registries.js
var _a2;
var $ZodRegistry = class {
  constructor() {
    this._map = /* @__PURE__ */ new WeakMap();
    this._idmap = /* @__PURE__ */ new Map();
  }
  add(schema2, ..._meta) {
    const meta2 = _meta[0];
    this._map.set(schema2, meta2);
    if (meta2 && typeof meta2 === "object" && "id" in meta2) {
      this._idmap.set(meta2.id, schema2);
    }
    return this;
  }
  clear() {
    this._map = /* @__PURE__ */ new WeakMap();
    this._idmap = /* @__PURE__ */ new Map();
    return this;
  }
  remove(schema2) {
    const meta2 = this._map.get(schema2);
    if (meta2 && typeof meta2 === "object" && "id" in meta2) {
      this._idmap.delete(meta2.id);
    }
    this._map.delete(schema2);
    return this;
  }
  get(schema2) {
    const p = schema2._zod.parent;
    if (p) {
      const pm = { ...this.get(p) ?? {} };
      delete pm.id;
      const f = { ...pm, ...this._map.get(schema2) };
      return Object.keys(f).length ? f : void 0;
    }
    return this._map.get(schema2);
  }
  has(schema2) {
    return this._map.has(schema2);
  }
};
function registry() {
  return new $ZodRegistry();
}
(_a2 = globalThis).__zod_globalRegistry ?? (_a2.__zod_globalRegistry = registry());
var globalRegistry = globalThis.__zod_globalRegistry;

// node_modules/zod/v4/core/api.js
function snapshotChecks(def) {
  if (def.checks)
    def.checks = [...def.checks];
  return def;
}
// @__NO_SIDE_EFFECTS__
function _string(Class2, params) {
  return new Class2(snapshotChecks({ type: "string", ...normalizeParams(params) }));
}
// @__NO_SIDE_EFFECTS__
function _email(Class2, params) {
  return new Class2({
    type: "string",
    format: "email",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _guid(Class2, params) {
  return new Class2({
    type: "string",
    format: "guid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuid(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuidv4(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    version: "v4",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuidv6(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    version: "v6",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuidv7(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    version: "v7",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _url(Class2, params) {
  return new Class2({
    type: "string",
    format: "url",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _emoji2(Class2, params) {
  return new Class2({
    type: "string",
    format: "emoji",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _nanoid(Class2, params) {
  return new Class2({
    type: "string",
    format: "nanoid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cuid(Class2, params) {
  return new Class2({
    type: "string",
    format: "cuid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cuid2(Class2, params) {
  return new Class2({
    type: "string",
    format: "cuid2",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ulid(Class2, params) {
  return new Class2({
    type: "string",
    format: "ulid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _xid(Class2, params) {
  return new Class2({
    type: "string",
    format: "xid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ksuid(Class2, params) {
  return new Class2({
    type: "string",
    format: "ksuid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ipv4(Class2, params) {
  return new Class2({
    type: "string",
    format: "ipv4",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ipv6(Class2, params) {
  return new Class2({
    type: "string",
    format: "ipv6",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cidrv4(Class2, params) {
  return new Class2({
    type: "string",
    format: "cidrv4",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cidrv6(Class2, params) {
  return new Class2({
    type: "string",
    format: "cidrv6",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _base64(Class2, params) {
  return new Class2({
    type: "string",
    format: "base64",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _base64url(Class2, params) {
  return new Class2({
    type: "string",
    format: "base64url",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _e164(Class2, params) {
  return new Class2({
    type: "string",
    format: "e164",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _jwt(Class2, params) {
  return new Class2({
    type: "string",
    format: "jwt",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoDateTime(Class2, params) {
  return new Class2({
    type: "string",
    format: "datetime",
    check: "string_format",
    offset: false,
    local: false,
    precision: null,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoDate(Class2, params) {
  return new Class2({
    type: "string",
    format: "date",
    check: "string_format",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoTime(Class2, params) {
  return new Class2({
    type: "string",
    format: "time",
    check: "string_format",
    precision: null,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoDuration(Class2, params) {
  return new Class2({
    type: "string",
    format: "duration",
    check: "string_format",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _number(Class2, params) {
  return new Class2(snapshotChecks({ type: "number", checks: [], ...normalizeParams(params) }));
}
// @__NO_SIDE_EFFECTS__
function _int(Class2, params) {
  return new Class2({
    type: "number",
    check: "number_format",
    abort: false,
    format: "safeint",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _boolean(Class2, params) {
  return new Class2({
    type: "boolean",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _unknown(Class2) {
  return new Class2({
    type: "unknown"
  });
}
// @__NO_SIDE_EFFECTS__
function _never(Class2, params) {
  return new Class2({
    type: "never",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _lt(value, params) {
  return new $ZodCheckLessThan({
    check: "less_than",
    ...normalizeParams(params),
    value,
    inclusive: false
  });
}
// @__NO_SIDE_EFFECTS__
function _lte(value, params) {
  return new $ZodCheckLessThan({
    check: "less_than",
    ...normalizeParams(params),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _gt(value, params) {
  return new $ZodCheckGreaterThan({
    check: "greater_than",
    ...normalizeParams(params),
    value,
    inclusive: false
  });
}
// @__NO_SIDE_EFFECTS__
function _gte(value, params) {
  return new $ZodCheckGreaterThan({
    check: "greater_than",
    ...normalizeParams(params),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _multipleOf(value, params) {
  return new $ZodCheckMultipleOf({
    check: "multiple_of",
    ...normalizeParams(params),
    value
  });
}
// @__NO_SIDE_EFFECTS__
function _maxLength(maximum, params) {
  const ch = new $ZodCheckMaxLength({
    check: "max_length",
    ...normalizeParams(params),
    maximum
  });
  return ch;
}
// @__NO_SIDE_EFFECTS__
function _minLength(minimum, params) {
  return new $ZodCheckMinLength({
    check: "min_length",
    ...normalizeParams(params),
    minimum
  });
}
// @__NO_SIDE_EFFECTS__
function _length(length, params) {
  return new $ZodCheckLengthEquals({
    check: "length_equals",
    ...normalizeParams(params),
    length
  });
}
// @__NO_SIDE_EFFECTS__
function _regex(pattern, params) {
  return new $ZodCheckRegex({
    check: "string_format",
    format: "regex",
    ...normalizeParams(params),
    pattern
  });
}
// @__NO_SIDE_EFFECTS__
function _lowercase(params) {
  return new $ZodCheckLowerCase({
    check: "string_format",
    format: "lowercase",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uppercase(params) {
  return new $ZodCheckUpperCase({
    check: "string_format",
    format: "uppercase",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _includes(includes, params) {
  return new $ZodCheckIncludes({
    check: "string_format",
    format: "includes",
    ...normalizeParams(params),
    includes
  });
}
// @__NO_SIDE_EFFECTS__
function _startsWith(prefix, params) {
  return new $ZodCheckStartsWith({
    check: "string_format",
    format: "starts_with",
    ...normalizeParams(params),
    prefix
  });
}
// @__NO_SIDE_EFFECTS__
function _endsWith(suffix, params) {
  return new $ZodCheckEndsWith({
    check: "string_format",
    format: "ends_with",
    ...normalizeParams(params),
    suffix
  });
}
// @__NO_SIDE_EFFECTS__
function _overwrite(tx) {
  return new $ZodCheckOverwrite({
    check: "overwrite",
    tx
  });
}
// @__NO_SIDE_EFFECTS__
function _normalize(form) {
  return /* @__PURE__ */ _overwrite((input) => input.normalize(form));
}
// @__NO_SIDE_EFFECTS__
function _trim() {
  return /* @__PURE__ */ _overwrite((input) => input.trim());
}
// @__NO_SIDE_EFFECTS__
function _toLowerCase() {
  return /* @__PURE__ */ _overwrite((input) => input.toLowerCase());
}
// @__NO_SIDE_EFFECTS__
function _toUpperCase() {
  return /* @__PURE__ */ _overwrite((input) => input.toUpperCase());
}
// @__NO_SIDE_EFFECTS__
function _slugify() {
  return /* @__PURE__ */ _overwrite((input) => slugify(input));
}
// @__NO_SIDE_EFFECTS__
function _array(Class2, element, params) {
  return new Class2({
    type: "array",
    element,
    // get element() {
    //   return element;
    // },
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _refine(Class2, fn, _params) {
  const schema2 = new Class2({
    type: "custom",
    check: "custom",
    fn,
    ...normalizeParams(_params)
  });
  return schema2;
}
// @__NO_SIDE_EFFECTS__
function _superRefine(fn, params) {
  const ch = /* @__PURE__ */ _check((payload) => {
    payload.addIssue = (issue2) => {
      if (typeof issue2 === "string") {
        payload.issues.push(issue(issue2, payload.value, ch._zod.def));
      } else {
        const _issue = issue2;
        if (_issue.fatal)
          _issue.continue = false;
        _issue.code ?? (_issue.code = "custom");
        if (!("input" in _issue))
          _issue.input = payload.value;
        _issue.inst ?? (_issue.inst = ch);
        _issue.continue ?? (_issue.continue = !ch._zod.def.abort);
        payload.issues.push(issue(_issue));
      }
    };
    return fn(payload.value, payload);
  }, params);
  return ch;
}
// @__NO_SIDE_EFFECTS__
function _check(fn, params) {
  const ch = new $ZodCheck({
    check: "custom",
    ...normalizeParams(params)
  });
  ch._zod.check = fn;
  return ch;
}

// node_modules/zod/v4/core/to-json-schema.js
function assignProps(target, ...sources) {
  for (const source of sources) {
    for (const key of Reflect.ownKeys(source)) {
      if (Object.prototype.propertyIsEnumerable.call(source, key)) {
        assignProp(target, key, source[key]);
      }
    }
  }
  return target;
}
function initializeContext(params) {
  let target = params?.target ?? "draft-2020-12";
  if (target === "draft-4")
    target = "draft-04";
  if (target === "draft-7")
    target = "draft-07";
  return {
    processors: params.processors ?? {},
    metadataRegistry: params?.metadata ?? globalRegistry,
    target,
    unrepresentable: params?.unrepresentable ?? "throw",
    override: params?.override ?? (() => {
    }),
    io: params?.io ?? "output",
    counter: 0,
    seen: /* @__PURE__ */ new Map(),
    sharedDefsExtractedFor: void 0,
    sharedEmitDoneFor: void 0,
    cycles: params?.cycles ?? "ref",
    reused: params?.reused ?? "inline",
    intersections: [],
    deferred: [],
    external: params?.external ?? void 0
  };
}
function handleUnrepresentable(schema2, ctx, json, params, message) {
  const result = typeof ctx.unrepresentable === "function" ? ctx.unrepresentable({ zodSchema: schema2, path: params.path, message }) : ctx.unrepresentable;
  if (result === "any")
    return false;
  if (result === void 0 || result === "throw")
    throw new Error(message);
  Object.assign(json, result);
  return true;
}
function processSchema(schema2, ctx, _params = { path: [], schemaPath: [] }) {
  var _a3;
  const def = schema2._zod.def;
  const seen = ctx.seen.get(schema2);
  if (seen) {
    seen.count++;
    const isCycle = _params.schemaPath.includes(schema2);
    if (isCycle) {
      seen.cycle = _params.path;
    }
    return seen.schema;
  }
  const result = { schema: {}, count: 1, cycle: void 0, path: _params.path };
  ctx.seen.set(schema2, result);
  ctx.sharedDefsExtractedFor = void 0;
  ctx.sharedEmitDoneFor = void 0;
  const overrideSchema = schema2._zod.toJSONSchema?.();
  if (overrideSchema) {
    result.schema = overrideSchema;
  } else {
    const params = {
      ..._params,
      schemaPath: [..._params.schemaPath, schema2],
      path: _params.path
    };
    if (schema2._zod.processJSONSchema) {
      schema2._zod.processJSONSchema(ctx, result.schema, params);
    } else {
      const _json = result.schema;
      const processor = ctx.processors[def.type];
      if (!processor) {
        throw new Error(`[toJSONSchema]: Non-representable type encountered: ${def.type}`);
      }
      processor(schema2, ctx, _json, params);
    }
    const parent = schema2._zod.parent;
    if (parent) {
      if (!result.ref)
        result.ref = parent;
      processSchema(parent, ctx, params);
      ctx.seen.get(parent).isParent = true;
    }
  }
  const meta2 = ctx.metadataRegistry.get(schema2);
  if (meta2)
    assignProps(result.schema, meta2);
  if (ctx.io === "input" && isTransforming(schema2)) {
    delete result.schema.examples;
    delete result.schema.default;
  }
  if (ctx.io === "input" && "_prefault" in result.schema)
    (_a3 = result.schema).default ?? (_a3.default = result.schema._prefault);
  delete result.schema._prefault;
  const _result = ctx.seen.get(schema2);
  return _result.schema;
}
function encodeJSONPointerSegment(segment) {
  return segment.replace(/~/g, "~0").replace(/\//g, "~1");
}
function extractDefs(ctx, schema2) {
  const root = ctx.seen.get(schema2);
  if (!root)
    throw new Error("Unprocessed schema. This is a bug in Zod.");
  if (ctx.external && ctx.sharedDefsExtractedFor === ctx.external)
    return;
  const idToSchema = /* @__PURE__ */ new Map();
  for (const entry of ctx.seen.entries()) {
    const id = ctx.metadataRegistry.get(entry[0])?.id;
    if (id) {
      const existing = idToSchema.get(id);
      if (existing && existing !== entry[0]) {
        throw new Error(`Duplicate schema id "${id}" detected during JSON Schema conversion. Two different schemas cannot share the same id when converted together.`);
      }
      idToSchema.set(id, entry[0]);
    }
  }
  const makeURI = (entry) => {
    const defsSegment = ctx.target === "draft-2020-12" ? "$defs" : "definitions";
    if (ctx.external) {
      const externalId = ctx.external.registry.get(entry[0])?.id;
      const uriGenerator = ctx.external.uri ?? ((id2) => id2);
      if (externalId) {
        return { ref: uriGenerator(externalId) };
      }
      const id = entry[1].defId ?? entry[1].schema.id ?? `schema${ctx.counter++}`;
      entry[1].defId = id;
      return { defId: id, ref: `${uriGenerator("__shared")}#/${defsSegment}/${encodeJSONPointerSegment(id)}` };
    }
    const uriPrefix = `#`;
    const defUriPrefix = `${uriPrefix}/${defsSegment}/`;
    if (entry[1] === root && !entry[1].schema.id) {
      return { ref: uriPrefix };
    }
    const defId = entry[1].schema.id ?? `__schema${ctx.counter++}`;
    return { defId, ref: defUriPrefix + encodeJSONPointerSegment(defId) };
  };
  const extractToDef = (entry) => {
    if (entry[1].schema.$ref) {
      return;
    }
    const seen = entry[1];
    const { ref, defId } = makeURI(entry);
    seen.def = { ...seen.schema };
    if (defId)
      seen.defId = defId;
    const schema3 = seen.schema;
    for (const key in schema3) {
      delete schema3[key];
    }
    schema3.$ref = ref;
  };
  if (ctx.cycles === "throw") {
    for (const entry of ctx.seen.entries()) {
      const seen = entry[1];
      if (seen.cycle) {
        throw new Error(`Cycle detected: #/${seen.cycle?.join("/")}/<root>

Set the \`cycles\` parameter to \`"ref"\` to resolve cyclical schemas with defs.`);
      }
    }
  }
  for (const entry of ctx.seen.entries()) {
    const seen = entry[1];
    if (schema2 === entry[0]) {
      extractToDef(entry);
      continue;
    }
    if (ctx.external) {
      const ext = ctx.external.registry.get(entry[0])?.id;
      if (schema2 !== entry[0] && ext) {
        extractToDef(entry);
        continue;
      }
    }
    const id = ctx.metadataRegistry.get(entry[0])?.id;
    if (id) {
      extractToDef(entry);
      continue;
    }
    if (seen.cycle) {
      extractToDef(entry);
      continue;
    }
    if (seen.count > 1) {
      if (ctx.reused === "ref") {
        extractToDef(entry);
      }
    }
  }
  if (ctx.external)
    ctx.sharedDefsExtractedFor = ctx.external;
}
function compactTypeUnion(schema2) {
  const options = schema2.anyOf;
  if (!Array.isArray(options) || options.length === 0 || schema2.type !== void 0)
    return;
  const types = [];
  for (const option2 of options) {
    if (!option2 || typeof option2 !== "object")
      return;
    compactTypeUnion(option2);
    const keys = Object.keys(option2);
    if (keys.length !== 1 || keys[0] !== "type")
      return;
    const type = option2.type;
    for (const member of Array.isArray(type) ? type : [type]) {
      if (typeof member !== "string")
        return;
      if (!types.includes(member))
        types.push(member);
    }
  }
  delete schema2.anyOf;
  schema2.type = types.length === 1 ? types[0] : types;
}
var FOLDABLE_KEYS = /* @__PURE__ */ new Set(["type", "properties", "required", "additionalProperties"]);
var UNION_KEYS = ["oneOf", "anyOf"];
function undeclaredConstraint(member) {
  const extra = member.additionalProperties;
  if (extra === void 0 || extra === false || typeof extra !== "object" || extra === null)
    return null;
  return Object.keys(extra).length ? extra : null;
}
function foldObjects(members2) {
  const objects = [];
  for (const member of members2) {
    if (typeof member !== "object" || member.type !== "object")
      return null;
    for (const key in member) {
      if (!FOLDABLE_KEYS.has(key))
        return null;
    }
    objects.push(member);
  }
  const properties = {};
  const required2 = /* @__PURE__ */ new Set();
  for (const object2 of objects) {
    for (const key in object2.properties) {
      if (Object.prototype.hasOwnProperty.call(properties, key))
        continue;
      const parts = [];
      for (const other of objects) {
        const part = other.properties?.[key] ?? undeclaredConstraint(other);
        if (part === null || part === void 0)
          continue;
        if (!parts.some((seen) => JSON.stringify(seen) === JSON.stringify(part)))
          parts.push(part);
      }
      const merged = parts.length === 1 ? parts[0] : foldObjects(parts) ?? { allOf: parts };
      assignProp(properties, key, merged);
    }
    for (const key of object2.required ?? [])
      required2.add(key);
  }
  const folded = { type: "object", properties };
  if (required2.size)
    folded.required = [...required2];
  if (objects.every((object2) => object2.additionalProperties === false)) {
    folded.additionalProperties = false;
  } else {
    const constraints = [];
    for (const object2 of objects) {
      const constraint = undeclaredConstraint(object2);
      if (constraint && !constraints.some((seen) => JSON.stringify(seen) === JSON.stringify(constraint)))
        constraints.push(constraint);
    }
    if (constraints.length === 1)
      folded.additionalProperties = constraints[0];
    else if (constraints.length > 1)
      folded.additionalProperties = { allOf: constraints };
  }
  return folded;
}
function foldIntersection(json) {
  const allOf = json.allOf;
  if (!Array.isArray(allOf) || allOf.length < 2)
    return;
  for (const key of FOLDABLE_KEYS)
    if (key in json)
      return;
  const unions = allOf.filter((m) => UNION_KEYS.some((k) => Array.isArray(m[k])));
  let folded = null;
  if (!unions.length) {
    folded = foldObjects(allOf);
  } else {
    const union2 = unions[0];
    const keyword = UNION_KEYS.find((k) => Array.isArray(union2[k]));
    if (Object.keys(union2).length !== 1)
      return;
    const rest = allOf.filter((m) => m !== union2);
    const branches = union2[keyword].map((branch) => foldObjects([...rest, branch]));
    if (branches.some((b) => !b))
      return;
    folded = { [keyword]: branches };
  }
  if (!folded)
    return;
  delete json.allOf;
  assignProps(json, folded);
}
function finalize(ctx, schema2) {
  const root = ctx.seen.get(schema2);
  if (!root)
    throw new Error("Unprocessed schema. This is a bug in Zod.");
  const flattenRef = (zodSchema) => {
    const seen = ctx.seen.get(zodSchema);
    if (seen.ref === null)
      return;
    const schema3 = seen.def ?? seen.schema;
    const _cached = { ...schema3 };
    const ref = seen.ref;
    seen.ref = null;
    if (ref) {
      flattenRef(ref);
      const refSeen = ctx.seen.get(ref);
      const refSchema = refSeen.schema;
      if (refSchema.$ref && (ctx.target === "draft-07" || ctx.target === "draft-04" || ctx.target === "openapi-3.0")) {
        schema3.allOf = schema3.allOf ?? [];
        schema3.allOf.push(refSchema);
      } else {
        assignProps(schema3, refSchema);
      }
      assignProps(schema3, _cached);
      const isParentRef = zodSchema._zod.parent === ref;
      if (isParentRef) {
        for (const key in schema3) {
          if (key === "$ref" || key === "allOf")
            continue;
          if (!(key in _cached)) {
            delete schema3[key];
          }
        }
      }
      if (refSchema.$ref && refSeen.def) {
        for (const key in schema3) {
          if (key === "$ref" || key === "allOf")
            continue;
          if (key in refSeen.def && JSON.stringify(schema3[key]) === JSON.stringify(refSeen.def[key])) {
            delete schema3[key];
          }
        }
      }
    }
    const parent = zodSchema._zod.parent;
    if (parent && parent !== ref) {
      flattenRef(parent);
      const parentSeen = ctx.seen.get(parent);
      if (parentSeen?.schema.$ref) {
        schema3.$ref = parentSeen.schema.$ref;
        if (parentSeen.def) {
          for (const key in schema3) {
            if (key === "$ref" || key === "allOf")
              continue;
            if (key in parentSeen.def && JSON.stringify(schema3[key]) === JSON.stringify(parentSeen.def[key])) {
              delete schema3[key];
            }
          }
        }
      }
    }
    ctx.override({
      zodSchema,
      jsonSchema: schema3,
      path: seen.path ?? []
    });
  };
  if (!ctx.external || ctx.sharedEmitDoneFor !== ctx.external) {
    for (const entry of [...ctx.seen.entries()].reverse()) {
      flattenRef(entry[0]);
    }
    if (ctx.target !== "openapi-3.0") {
      for (const entry of ctx.seen.entries()) {
        compactTypeUnion(entry[1].def ?? entry[1].schema);
      }
    }
    for (const rewrite of ctx.deferred)
      rewrite();
    if (ctx.intersections.length) {
      const carriers = /* @__PURE__ */ new Map();
      for (const seen of ctx.seen.values()) {
        for (const json of [seen.schema, seen.def]) {
          const allOf = json?.allOf;
          if (!Array.isArray(allOf))
            continue;
          const existing = carriers.get(allOf);
          if (existing)
            existing.push(json);
          else
            carriers.set(allOf, [json]);
        }
      }
      for (const allOf of ctx.intersections) {
        for (const json of carriers.get(allOf) ?? [])
          foldIntersection(json);
      }
    }
  }
  const result = {};
  if (ctx.target === "draft-2020-12") {
    result.$schema = "https://json-schema.org/draft/2020-12/schema";
  } else if (ctx.target === "draft-07") {
    result.$schema = "http://json-schema.org/draft-07/schema#";
  } else if (ctx.target === "draft-04") {
    result.$schema = "http://json-schema.org/draft-04/schema#";
  } else if (ctx.target === "openapi-3.0") {
  } else {
  }
  if (ctx.external?.uri) {
    const id = ctx.external.registry.get(schema2)?.id;
    if (!id)
      throw new Error("Schema is missing an `id` property");
    result.$id = ctx.external.uri(id);
  }
  assignProps(result, root.defId ? root.schema : root.def ?? root.schema);
  const rootMetaId = ctx.metadataRegistry.get(schema2)?.id;
  if (rootMetaId !== void 0 && result.id === rootMetaId)
    delete result.id;
  const defs = ctx.external?.defs ?? {};
  if (!ctx.external || ctx.sharedEmitDoneFor !== ctx.external) {
    for (const entry of ctx.seen.entries()) {
      const seen = entry[1];
      if (seen.def && seen.defId) {
        if (seen.def.id === seen.defId)
          delete seen.def.id;
        assignProp(defs, seen.defId, seen.def);
      }
    }
  }
  if (ctx.external)
    ctx.sharedEmitDoneFor = ctx.external;
  if (ctx.external) {
  } else {
    if (Object.keys(defs).length > 0) {
      if (ctx.target === "draft-2020-12") {
        result.$defs = defs;
      } else {
        result.definitions = defs;
      }
    }
  }
  try {
    const finalized = JSON.parse(JSON.stringify(result));
    Object.defineProperty(finalized, "~standard", {
      value: {
        ...schema2["~standard"],
        jsonSchema: {
          input: createStandardJSONSchemaMethod(schema2, "input", ctx.processors),
          output: createStandardJSONSchemaMethod(schema2, "output", ctx.processors)
        }
      },
      enumerable: false,
      writable: false
    });
    return finalized;
  } catch (_err) {
    throw new Error("Error converting schema to JSON.");
  }
}
function isTransforming(_schema, _ctx) {
  const ctx = _ctx ?? { seen: /* @__PURE__ */ new Set() };
  if (ctx.seen.has(_schema))
    return false;
  ctx.seen.add(_schema);
  const def = _schema._zod.def;
  if (def.type === "transform")
    return true;
  if (def.type === "array")
    return isTransforming(def.element, ctx);
  if (def.type === "set")
    return isTransforming(def.valueType, ctx);
  if (def.type === "lazy")
    return isTransforming(def.getter(), ctx);
  if (def.type === "promise" || def.type === "optional" || def.type === "nonoptional" || def.type === "nullable" || def.type === "readonly" || def.type === "default" || def.type === "prefault" || def.type === "catch") {
    return isTransforming(def.innerType, ctx);
  }
  if (def.type === "intersection") {
    return isTransforming(def.left, ctx) || isTransforming(def.right, ctx);
  }
  if (def.type === "record" || def.type === "map") {
    return isTransforming(def.keyType, ctx) || isTransforming(def.valueType, ctx);
  }
  if (def.type === "pipe") {
    if (_schema._zod.traits.has("$ZodCodec"))
      return true;
    return isTransforming(def.in, ctx) || isTransforming(def.out, ctx);
  }
  if (def.type === "object") {
    for (const key in def.shape) {
      if (isTransforming(def.shape[key], ctx))
        return true;
    }
    return false;
  }
  if (def.type === "union") {
    for (const option2 of def.options) {
      if (isTransforming(option2, ctx))
        return true;
    }
    return false;
  }
  if (def.type === "tuple") {
    for (const item2 of def.items) {
      if (isTransforming(item2, ctx))
        return true;
    }
    if (def.rest && isTransforming(def.rest, ctx))
      return true;
    return false;
  }
  return false;
}
var createToJSONSchemaMethod = (schema2, processors = {}) => (params) => {
  const ctx = initializeContext({ ...params, processors });
  processSchema(schema2, ctx);
  extractDefs(ctx, schema2);
  return finalize(ctx, schema2);
};
var createStandardJSONSchemaMethod = (schema2, io, processors = {}) => (params) => {
  const { libraryOptions, target } = params ?? {};
  const ctx = initializeContext({ ...libraryOptions ?? {}, target, io, processors });
  processSchema(schema2, ctx);
  extractDefs(ctx, schema2);
  return finalize(ctx, schema2);
};

// node_modules/zod/v4/core/json-schema-processors.js
var narrowMin = (agg, key, value) => {
  if (agg[key] === void 0 || value > agg[key])
    agg[key] = value;
};
var narrowMax = (agg, key, value) => {
  if (agg[key] === void 0 || value < agg[key])
    agg[key] = value;
};
var narrowBoth = (agg, value) => {
  narrowMin(agg, "minimum", value);
  narrowMax(agg, "maximum", value);
};
var addDivisor = (agg, value) => {
  agg.multipleOf ?? (agg.multipleOf = []);
  if (!agg.multipleOf.includes(value))
    agg.multipleOf.push(value);
};
var addPattern = (agg, pattern) => {
  agg.patterns ?? (agg.patterns = /* @__PURE__ */ new Set());
  agg.patterns.add(pattern);
};
var intersectMime = (agg, mime) => {
  agg.mime = agg.mime ? agg.mime.filter((m) => mime.includes(m)) : [...mime];
};
var setFormat = (agg, format) => {
  agg.format = format;
  if (format.includes("int"))
    agg.isInt = true;
};
var minContributor = (agg, def) => narrowMin(agg, "minimum", def.minimum);
var maxContributor = (agg, def) => narrowMax(agg, "maximum", def.maximum);
var formatContributor = (ranges) => (agg, def) => {
  setFormat(agg, def.format);
  const [minimum, maximum] = ranges[def.format];
  narrowMin(agg, "minimum", minimum);
  narrowMax(agg, "maximum", maximum);
};
var contributors = {
  greater_than: (agg, def) => narrowMin(agg, def.inclusive ? "minimum" : "exclusiveMinimum", def.value),
  less_than: (agg, def) => narrowMax(agg, def.inclusive ? "maximum" : "exclusiveMaximum", def.value),
  multiple_of: (agg, def) => addDivisor(agg, def.value),
  number_format: formatContributor(NUMBER_FORMAT_RANGES),
  bigint_format: formatContributor(BIGINT_FORMAT_RANGES),
  min_length: minContributor,
  max_length: maxContributor,
  length_equals: (agg, def) => narrowBoth(agg, def.length),
  min_size: minContributor,
  max_size: maxContributor,
  size_equals: (agg, def) => narrowBoth(agg, def.size),
  string_format: (agg, def) => {
    setFormat(agg, def.format);
    if (def.pattern)
      addPattern(agg, def.pattern);
    if (def.format === "base64" || def.format === "base64url")
      agg.contentEncoding = def.format;
    if (def.local || def.precision === -1)
      agg.laxFormat = true;
  },
  mime_type: (agg, def) => intersectMime(agg, def.mime)
};
function aggregateChecks(schema2) {
  const agg = {};
  const def = schema2._zod.def;
  const list = schema2._zod.traits.has("$ZodCheck") ? [schema2, ...def.checks ?? []] : def.checks ?? [];
  for (const ch of list)
    contributors[ch._zod.def.check]?.(agg, ch._zod.def);
  const bag = schema2._zod.bag;
  if (bag.minimum !== void 0)
    narrowMin(agg, "minimum", bag.minimum);
  if (bag.exclusiveMinimum !== void 0)
    narrowMin(agg, "exclusiveMinimum", bag.exclusiveMinimum);
  if (bag.maximum !== void 0)
    narrowMax(agg, "maximum", bag.maximum);
  if (bag.exclusiveMaximum !== void 0)
    narrowMax(agg, "exclusiveMaximum", bag.exclusiveMaximum);
  if (bag.multipleOf !== void 0)
    addDivisor(agg, bag.multipleOf);
  if (bag.format !== void 0) {
    agg.format ?? (agg.format = bag.format);
    if (bag.format.includes("int"))
      agg.isInt = true;
  }
  if (bag.mime)
    intersectMime(agg, bag.mime);
  for (const pattern of bag.patterns ?? [])
    addPattern(agg, pattern);
  return agg;
}
var formatMap = {
  guid: "uuid",
  url: "uri",
  datetime: "date-time",
  json_string: "json-string",
  regex: ""
  // do not set
};
var exactPatterns = /* @__PURE__ */ new Map([
  [base64Charset, base64],
  [base64urlCharset, base64url]
]);
var exactPattern = (p) => exactPatterns.get(p) ?? p;
var stringProcessor = (schema2, ctx, _json, _params) => {
  const json = _json;
  json.type = "string";
  const { minimum, maximum, format, patterns, contentEncoding, laxFormat } = aggregateChecks(schema2);
  if (typeof minimum === "number")
    json.minLength = minimum;
  if (typeof maximum === "number")
    json.maxLength = maximum;
  if (format) {
    json.format = formatMap[format] ?? format;
    if (json.format === "")
      delete json.format;
    if (format === "time" || laxFormat) {
      delete json.format;
    }
  }
  if (contentEncoding)
    json.contentEncoding = contentEncoding;
  if (patterns && patterns.size > 0) {
    const patternList = [...patterns].map(exactPattern);
    if (patternList.length === 1)
      json.pattern = patternList[0].source;
    else if (patternList.length > 1) {
      json.allOf = [
        ...patternList.map((regex) => ({
          ...ctx.target === "draft-07" || ctx.target === "draft-04" || ctx.target === "openapi-3.0" ? { type: "string" } : {},
          pattern: regex.source
        }))
      ];
    }
  }
};
var numberProcessor = (schema2, ctx, _json, params) => {
  const json = _json;
  const { minimum, maximum, multipleOf, exclusiveMaximum, exclusiveMinimum, isInt } = aggregateChecks(schema2);
  json.type = isInt ? "integer" : "number";
  const exMin = typeof exclusiveMinimum === "number" && exclusiveMinimum >= (minimum ?? Number.NEGATIVE_INFINITY);
  const exMax = typeof exclusiveMaximum === "number" && exclusiveMaximum <= (maximum ?? Number.POSITIVE_INFINITY);
  const legacy = ctx.target === "draft-04" || ctx.target === "openapi-3.0";
  if (exMin) {
    if (legacy) {
      json.minimum = exclusiveMinimum;
      json.exclusiveMinimum = true;
    } else {
      json.exclusiveMinimum = exclusiveMinimum;
    }
  } else if (typeof minimum === "number") {
    json.minimum = minimum;
  }
  if (exMax) {
    if (legacy) {
      json.maximum = exclusiveMaximum;
      json.exclusiveMaximum = true;
    } else {
      json.exclusiveMaximum = exclusiveMaximum;
    }
  } else if (typeof maximum === "number") {
    json.maximum = maximum;
  }
  if (multipleOf) {
    const divisors = /* @__PURE__ */ new Set();
    for (const divisor of multipleOf) {
      if (Number.isFinite(divisor) && divisor !== 0)
        divisors.add(Math.abs(divisor));
      else
        handleUnrepresentable(schema2, ctx, json, params, `A multipleOf divisor of ${divisor} cannot be represented in JSON Schema`);
    }
    const [first, ...rest] = divisors;
    if (first !== void 0)
      json.multipleOf = first;
    if (rest.length)
      json.allOf = [...json.allOf ?? [], ...rest.map((m) => ({ multipleOf: m }))];
  }
};
var booleanProcessor = (_schema, _ctx, json, _params) => {
  json.type = "boolean";
};
var neverProcessor = (_schema, _ctx, json, _params) => {
  json.not = {};
};
var unknownProcessor = (_schema, _ctx, _json, _params) => {
};
var enumProcessor = (schema2, _ctx, json, _params) => {
  const def = schema2._zod.def;
  const values = getEnumValues(def.entries);
  if (values.length === 0) {
    json.not = {};
    return;
  }
  if (values.every((v) => typeof v === "number"))
    json.type = "number";
  if (values.every((v) => typeof v === "string"))
    json.type = "string";
  json.enum = values;
};
var customProcessor = (schema2, ctx, json, params) => {
  handleUnrepresentable(schema2, ctx, json, params, "Custom types cannot be represented in JSON Schema");
};
var transformProcessor = (schema2, ctx, json, params) => {
  handleUnrepresentable(schema2, ctx, json, params, "Transforms cannot be represented in JSON Schema");
};
var arrayProcessor = (schema2, ctx, _json, params) => {
  const json = _json;
  const def = schema2._zod.def;
  const { minimum, maximum } = aggregateChecks(schema2);
  if (typeof minimum === "number")
    json.minItems = minimum;
  if (typeof maximum === "number")
    json.maxItems = maximum;
  json.type = "array";
  json.items = processSchema(def.element, ctx, {
    ...params,
    path: [...params.path, "items"]
  });
};
function inputOptin(schema2) {
  const def = schema2._zod.def;
  if (def.type === "pipe" && def.in._zod.traits.has("$ZodTransform")) {
    return inputOptin(def.out);
  }
  if (def.type === "catch") {
    return inputOptin(def.innerType);
  }
  return schema2._zod.optin;
}
var objectProcessor = (schema2, ctx, _json, params) => {
  const json = _json;
  const def = schema2._zod.def;
  const shape = def.shape;
  const symbolKeys = Object.getOwnPropertySymbols(shape);
  if (symbolKeys.length && handleUnrepresentable(schema2, ctx, json, params, "Symbol keys cannot be represented in JSON Schema")) {
    return;
  }
  json.type = "object";
  json.properties = {};
  for (const key in shape) {
    assignProp(json.properties, key, processSchema(shape[key], ctx, {
      ...params,
      path: [...params.path, "properties", key]
    }));
  }
  const requiredKeys = [];
  for (const key of Object.keys(shape)) {
    const field = def.shape[key];
    if (ctx.io === "input" ? inputOptin(field) === void 0 : field._zod.optout === void 0) {
      requiredKeys.push(key);
    }
  }
  if (requiredKeys.length > 0) {
    json.required = requiredKeys;
  }
  if (def.catchall?._zod.def.type === "never") {
    json.additionalProperties = false;
  } else if (!def.catchall) {
    if (ctx.io === "output")
      json.additionalProperties = false;
  } else if (def.catchall) {
    json.additionalProperties = processSchema(def.catchall, ctx, {
      ...params,
      path: [...params.path, "additionalProperties"]
    });
  }
};
var unionProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  const isExclusive = def.inclusive === false;
  const options = def.options.map((x, i) => processSchema(x, ctx, {
    ...params,
    path: [...params.path, isExclusive ? "oneOf" : "anyOf", i]
  }));
  if (isExclusive) {
    json.oneOf = options;
  } else {
    json.anyOf = options;
  }
};
var intersectionProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  const a = processSchema(def.left, ctx, {
    ...params,
    path: [...params.path, "allOf", 0]
  });
  const b = processSchema(def.right, ctx, {
    ...params,
    path: [...params.path, "allOf", 1]
  });
  const isSimpleIntersection = (val) => "allOf" in val && Object.keys(val).length === 1;
  const allOf = [
    ...isSimpleIntersection(a) ? a.allOf : [a],
    ...isSimpleIntersection(b) ? b.allOf : [b]
  ];
  json.allOf = allOf;
  ctx.intersections.push(allOf);
};
var nullableProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  const inner = processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  if (ctx.target === "openapi-3.0") {
    seen.ref = def.innerType;
    json.nullable = true;
  } else {
    json.anyOf = [inner, { type: "null" }];
  }
};
var nonoptionalProcessor = (schema2, ctx, _json, params) => {
  const def = schema2._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = def.innerType;
};
var UNREPRESENTABLE_DEFAULT = /* @__PURE__ */ Symbol();
function serializeDefaultValue(value, schema2, ctx, json, params) {
  let unrepresentable = false;
  const serialized = JSON.stringify(value, (_, val) => {
    if (typeof val !== "bigint")
      return val;
    unrepresentable = true;
    return null;
  });
  if (!unrepresentable)
    return JSON.parse(serialized);
  handleUnrepresentable(schema2, ctx, json, params, "BigInt defaults cannot be represented in JSON Schema");
  return UNREPRESENTABLE_DEFAULT;
}
var defaultProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = def.innerType;
  const value = serializeDefaultValue(def.defaultValue, schema2, ctx, json, params);
  if (value !== UNREPRESENTABLE_DEFAULT)
    json.default = value;
};
var prefaultProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = def.innerType;
  if (ctx.io !== "input")
    return;
  const value = serializeDefaultValue(def.defaultValue, schema2, ctx, json, params);
  if (value !== UNREPRESENTABLE_DEFAULT)
    json._prefault = value;
};
var catchProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = def.innerType;
  let catchValue;
  try {
    catchValue = def.catchValue(void 0);
  } catch {
    handleUnrepresentable(schema2, ctx, json, params, "Dynamic catch values are not supported in JSON Schema");
    return;
  }
  json.default = catchValue;
};
var pipeProcessor = (schema2, ctx, _json, params) => {
  const def = schema2._zod.def;
  const inIsTransform = def.in._zod.traits.has("$ZodTransform");
  const innerType = ctx.io === "input" ? inIsTransform ? def.out : def.in : def.out;
  processSchema(innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = innerType;
};
var readonlyProcessor = (schema2, ctx, json, params) => {
  const def = schema2._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = def.innerType;
  json.readOnly = true;
};
var optionalProcessor = (schema2, ctx, _json, params) => {
  const def = schema2._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema2);
  seen.ref = def.innerType;
};

// node_modules/zod/v4/classic/errors.js
var _installedErrorProtos = /* @__PURE__ */ new WeakSet([Object.prototype, Error.prototype]);
function _lazyMethod(proto, key, make) {
  Object.defineProperty(proto, key, {
    configurable: true,
    enumerable: false,
    get() {
      const value = make(this);
      Object.defineProperty(this, key, { value, configurable: true, writable: true });
      return value;
    },
    set(value) {
      Object.defineProperty(this, key, { value, configurable: true, writable: true });
    }
  });
}
var initializer2 = (inst, issues) => {
  $ZodError.init(inst, issues);
  inst.name = "ZodError";
  const proto = Object.getPrototypeOf(inst);
  if (_installedErrorProtos.has(proto))
    return;
  _installedErrorProtos.add(proto);
  _lazyMethod(proto, "format", (self) => (mapper) => formatError(self, mapper));
  _lazyMethod(proto, "flatten", (self) => (mapper) => flattenError(self, mapper));
  _lazyMethod(proto, "addIssue", (self) => (issue2) => {
    self.issues.push(issue2);
    self.message = JSON.stringify(self.issues, jsonStringifyReplacer, 2);
  });
  _lazyMethod(proto, "addIssues", (self) => (issues2) => {
    self.issues.push(...issues2);
    self.message = JSON.stringify(self.issues, jsonStringifyReplacer, 2);
  });
  Object.defineProperty(proto, "isEmpty", {
    configurable: true,
    enumerable: false,
    get() {
      return this.issues.length === 0;
    }
  });
};
var ZodError = /* @__PURE__ */ $constructor("ZodError", initializer2);
var ZodRealError = /* @__PURE__ */ $constructor("ZodError", initializer2, void 0, {
  Parent: Error
});

// node_modules/zod/v4/classic/parse.js
var parse2 = /* @__PURE__ */ _parse(ZodRealError);
var parseAsync = /* @__PURE__ */ _parseAsync(ZodRealError);
var safeParse = /* @__PURE__ */ _safeParse(ZodRealError);
var safeParseAsync = /* @__PURE__ */ _safeParseAsync(ZodRealError);
var encode = /* @__PURE__ */ _encode(ZodRealError);
var decode = /* @__PURE__ */ _decode(ZodRealError);
var encodeAsync = /* @__PURE__ */ _encodeAsync(ZodRealError);
var decodeAsync = /* @__PURE__ */ _decodeAsync(ZodRealError);
var safeEncode = /* @__PURE__ */ _safeEncode(ZodRealError);
var safeDecode = /* @__PURE__ */ _safeDecode(ZodRealError);
var safeEncodeAsync = /* @__PURE__ */ _safeEncodeAsync(ZodRealError);
var safeDecodeAsync = /* @__PURE__ */ _safeDecodeAsync(ZodRealError);

// node_modules/zod/v4/classic/schemas.js
function _ensureDefaultLocale() {
  if (!globalConfig.localeError)
    config(en_default());
}
function _ensureDefaultMemoizer() {
  if (!globalConfig.memoizer)
    config({ memoizer: memoizer() });
}
var ZodType = /* @__PURE__ */ $constructor("ZodType", (inst, def) => {
  _ensureDefaultLocale();
  $ZodType.init(inst, def);
  inst.def = def;
  inst.type = def.type;
  return inst;
}, {
  check(...chks) {
    const def = this.def;
    return this.clone(util_exports.mergeDefs(def, {
      checks: [
        ...def.checks ?? [],
        ...chks.map((ch) => typeof ch === "function" ? { _zod: { check: ch, def: { check: "custom" }, onattach: [] } } : ch)
      ]
    }), { parent: true });
  },
  with(...chks) {
    return this.check(...chks);
  },
  clone(def, params) {
    return clone(this, def, params);
  },
  brand() {
    return this;
  },
  register(reg, meta2) {
    reg.add(this, meta2);
    return this;
  },
  refine(check, params) {
    return this.check(refine(check, params));
  },
  superRefine(refinement, params) {
    return this.check(superRefine(refinement, params));
  },
  overwrite(fn) {
    return this.check(_overwrite(fn));
  },
  optional() {
    return optional2(this);
  },
  exactOptional() {
    return exactOptional(this);
  },
  nullable() {
    return nullable(this);
  },
  nullish() {
    return optional2(nullable(this));
  },
  nonoptional(params) {
    return nonoptional(this, params);
  },
  array() {
    return array(this);
  },
  or(arg) {
    return union([this, arg]);
  },
  and(arg) {
    return intersection(this, arg);
  },
  transform(tx) {
    return pipe(this, transform(tx));
  },
  default(d) {
    return _default(this, d);
  },
  prefault(d) {
    return prefault(this, d);
  },
  catch(params) {
    return _catch(this, params);
  },
  pipe(target) {
    return pipe(this, target);
  },
  readonly() {
    return readonly(this);
  },
  describe(description) {
    const cl = this.clone();
    globalRegistry.add(cl, { description });
    return cl;
  },
  meta(...args) {
    if (args.length === 0)
      return globalRegistry.get(this);
    const cl = this.clone();
    globalRegistry.add(cl, args[0]);
    return cl;
  },
  isOptional() {
    return this.safeParse(void 0).success;
  },
  isNullable() {
    return this.safeParse(null).success;
  },
  apply(fn, ...args) {
    return args.length === 0 ? fn(this) : fn(this, ...args);
  },
  // Overrides core's `~standard` to add `jsonSchema`. Must stay a prototype entry: redefining it per instance demotes instances to dictionary mode.
  get "~standard"() {
    return util_exports.hide(this, "~standard", {
      ...standardProps(this),
      jsonSchema: {
        input: createStandardJSONSchemaMethod(this, "input"),
        output: createStandardJSONSchemaMethod(this, "output")
      }
    });
  },
  set "~standard"(value) {
    util_exports.own(this, "~standard", value);
  },
  parse: function _parse2(data, params) {
    return parse2(this, data, params, { callee: _parse2 });
  },
  parseAsync: async function _parseAsync2(data, params) {
    return await parseAsync(this, data, params, { callee: _parseAsync2 });
  },
  safeParse(data, params) {
    return safeParse(this, data, params);
  },
  async safeParseAsync(data, params) {
    return safeParseAsync(this, data, params);
  },
  // `spa` is an alias: same function object as `safeParseAsync`, as before.
  get spa() {
    return this?.safeParseAsync;
  },
  set spa(value) {
    util_exports.own(this, "spa", value);
  },
  validate(data, params) {
    return validate(this, data, params);
  },
  validateAsync(data, params) {
    return validateAsync(this, data, params);
  },
  encode: function _encode2(data, params) {
    return encode(this, data, params, { callee: _encode2 });
  },
  decode: function _decode2(data, params) {
    return decode(this, data, params, { callee: _decode2 });
  },
  encodeAsync: async function _encodeAsync2(data, params) {
    return await encodeAsync(this, data, params, { callee: _encodeAsync2 });
  },
  decodeAsync: async function _decodeAsync2(data, params) {
    return await decodeAsync(this, data, params, { callee: _decodeAsync2 });
  },
  safeEncode(data, params) {
    return safeEncode(this, data, params);
  },
  safeDecode(data, params) {
    return safeDecode(this, data, params);
  },
  async safeEncodeAsync(data, params) {
    return safeEncodeAsync(this, data, params);
  },
  async safeDecodeAsync(data, params) {
    return safeDecodeAsync(this, data, params);
  },
  toJSONSchema(params) {
    return createToJSONSchemaMethod(this, {})(params);
  },
  // Reads through to the registry on every access, so it must not cache.
  get description() {
    return globalRegistry.get(this)?.description;
  },
  // No setter: `schema._def = x` throws, as it did when `_def` was a non-writable own property.
  get _def() {
    return this._zod.def;
  }
});
var _ZodString = /* @__PURE__ */ $constructor(
  "_ZodString",
  (inst, def) => {
    $ZodString.init(inst, def);
    ZodType.init(inst, def);
    inst._zod.processJSONSchema = (ctx, json, params) => stringProcessor(inst, ctx, json, params);
  },
  /* @__PURE__ */ util_exports.derived({
    format: (inst) => aggregateChecks(inst).format ?? null,
    minLength: (inst) => aggregateChecks(inst).minimum ?? null,
    maxLength: (inst) => aggregateChecks(inst).maximum ?? null
  }, {
    regex(...args) {
      return this.check(_regex(...args));
    },
    includes(...args) {
      return this.check(_includes(...args));
    },
    startsWith(...args) {
      return this.check(_startsWith(...args));
    },
    endsWith(...args) {
      return this.check(_endsWith(...args));
    },
    min(...args) {
      return this.check(_minLength(...args));
    },
    max(...args) {
      return this.check(_maxLength(...args));
    },
    length(...args) {
      return this.check(_length(...args));
    },
    nonempty(...args) {
      return this.check(_minLength(1, ...args));
    },
    lowercase(params) {
      return this.check(_lowercase(params));
    },
    uppercase(params) {
      return this.check(_uppercase(params));
    },
    trim() {
      return this.check(_trim());
    },
    normalize(...args) {
      return this.check(_normalize(...args));
    },
    toLowerCase() {
      return this.check(_toLowerCase());
    },
    toUpperCase() {
      return this.check(_toUpperCase());
    },
    slugify() {
      return this.check(_slugify());
    }
  })
);
var ZodString = /* @__PURE__ */ $constructor("ZodString", (inst, def) => {
  $ZodString.init(inst, def);
  _ZodString.init(inst, def);
}, {
  email(params) {
    return this.check(_email(ZodEmail, params));
  },
  url(params) {
    return this.check(_url(ZodURL, params));
  },
  jwt(params) {
    return this.check(_jwt(ZodJWT, params));
  },
  emoji(params) {
    return this.check(_emoji2(ZodEmoji, params));
  },
  guid(params) {
    return this.check(_guid(ZodGUID, params));
  },
  uuid(params) {
    return this.check(_uuid(ZodUUID, params));
  },
  uuidv4(params) {
    return this.check(_uuidv4(ZodUUID, params));
  },
  uuidv6(params) {
    return this.check(_uuidv6(ZodUUID, params));
  },
  uuidv7(params) {
    return this.check(_uuidv7(ZodUUID, params));
  },
  nanoid(params) {
    return this.check(_nanoid(ZodNanoID, params));
  },
  cuid(params) {
    return this.check(_cuid(ZodCUID, params));
  },
  cuid2(params) {
    return this.check(_cuid2(ZodCUID2, params));
  },
  ulid(params) {
    return this.check(_ulid(ZodULID, params));
  },
  base64(params) {
    return this.check(_base64(ZodBase64, params));
  },
  base64url(params) {
    return this.check(_base64url(ZodBase64URL, params));
  },
  xid(params) {
    return this.check(_xid(ZodXID, params));
  },
  ksuid(params) {
    return this.check(_ksuid(ZodKSUID, params));
  },
  ipv4(params) {
    return this.check(_ipv4(ZodIPv4, params));
  },
  ipv6(params) {
    return this.check(_ipv6(ZodIPv6, params));
  },
  cidrv4(params) {
    return this.check(_cidrv4(ZodCIDRv4, params));
  },
  cidrv6(params) {
    return this.check(_cidrv6(ZodCIDRv6, params));
  },
  e164(params) {
    return this.check(_e164(ZodE164, params));
  },
  datetime(params) {
    return this.check(_isoDateTime(ZodISODateTime, params));
  },
  date(params) {
    return this.check(_isoDate(ZodISODate, params));
  },
  time(params) {
    return this.check(_isoTime(ZodISOTime, params));
  },
  duration(params) {
    return this.check(_isoDuration(ZodISODuration, params));
  }
});
function string2(params) {
  return _string(ZodString, params);
}
var ZodStringFormat = /* @__PURE__ */ $constructor("ZodStringFormat", (inst, def) => {
  $ZodStringFormat.init(inst, def);
  _ZodString.init(inst, def);
});
var ZodISODateTime = /* @__PURE__ */ $constructor("ZodISODateTime", (inst, def) => {
  $ZodISODateTime.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodISODate = /* @__PURE__ */ $constructor("ZodISODate", (inst, def) => {
  $ZodISODate.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodISOTime = /* @__PURE__ */ $constructor("ZodISOTime", (inst, def) => {
  $ZodISOTime.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodISODuration = /* @__PURE__ */ $constructor("ZodISODuration", (inst, def) => {
  $ZodISODuration.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodEmail = /* @__PURE__ */ $constructor("ZodEmail", (inst, def) => {
  $ZodEmail.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodGUID = /* @__PURE__ */ $constructor("ZodGUID", (inst, def) => {
  $ZodGUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodUUID = /* @__PURE__ */ $constructor("ZodUUID", (inst, def) => {
  $ZodUUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodURL = /* @__PURE__ */ $constructor("ZodURL", (inst, def) => {
  $ZodURL.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodEmoji = /* @__PURE__ */ $constructor("ZodEmoji", (inst, def) => {
  $ZodEmoji.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodNanoID = /* @__PURE__ */ $constructor("ZodNanoID", (inst, def) => {
  $ZodNanoID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCUID = /* @__PURE__ */ $constructor("ZodCUID", (inst, def) => {
  $ZodCUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCUID2 = /* @__PURE__ */ $constructor("ZodCUID2", (inst, def) => {
  $ZodCUID2.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodULID = /* @__PURE__ */ $constructor("ZodULID", (inst, def) => {
  $ZodULID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodXID = /* @__PURE__ */ $constructor("ZodXID", (inst, def) => {
  $ZodXID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodKSUID = /* @__PURE__ */ $constructor("ZodKSUID", (inst, def) => {
  $ZodKSUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodIPv4 = /* @__PURE__ */ $constructor("ZodIPv4", (inst, def) => {
  $ZodIPv4.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodIPv6 = /* @__PURE__ */ $constructor("ZodIPv6", (inst, def) => {
  $ZodIPv6.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCIDRv4 = /* @__PURE__ */ $constructor("ZodCIDRv4", (inst, def) => {
  $ZodCIDRv4.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCIDRv6 = /* @__PURE__ */ $constructor("ZodCIDRv6", (inst, def) => {
  $ZodCIDRv6.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodBase64 = /* @__PURE__ */ $constructor("ZodBase64", (inst, def) => {
  $ZodBase64.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodBase64URL = /* @__PURE__ */ $constructor("ZodBase64URL", (inst, def) => {
  $ZodBase64URL.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodE164 = /* @__PURE__ */ $constructor("ZodE164", (inst, def) => {
  $ZodE164.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodJWT = /* @__PURE__ */ $constructor("ZodJWT", (inst, def) => {
  $ZodJWT.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodNumber = /* @__PURE__ */ $constructor(
  "ZodNumber",
  (inst, def) => {
    $ZodNumber.init(inst, def);
    ZodType.init(inst, def);
    inst._zod.processJSONSchema = (ctx, json, params) => numberProcessor(inst, ctx, json, params);
    inst.isFinite = true;
  },
  /* @__PURE__ */ util_exports.derived({
    minValue: (inst) => {
      const { minimum, exclusiveMinimum } = aggregateChecks(inst);
      return Math.max(minimum ?? Number.NEGATIVE_INFINITY, exclusiveMinimum ?? Number.NEGATIVE_INFINITY);
    },
    maxValue: (inst) => {
      const { maximum, exclusiveMaximum } = aggregateChecks(inst);
      return Math.min(maximum ?? Number.POSITIVE_INFINITY, exclusiveMaximum ?? Number.POSITIVE_INFINITY);
    },
    isInt: (inst) => {
      const { isInt, multipleOf } = aggregateChecks(inst);
      return !!isInt || !!multipleOf?.some(Number.isSafeInteger);
    },
    format: (inst) => aggregateChecks(inst).format ?? null
  }, {
    gt(value, params) {
      return this.check(_gt(value, params));
    },
    gte(value, params) {
      return this.check(_gte(value, params));
    },
    min(value, params) {
      return this.check(_gte(value, params));
    },
    lt(value, params) {
      return this.check(_lt(value, params));
    },
    lte(value, params) {
      return this.check(_lte(value, params));
    },
    max(value, params) {
      return this.check(_lte(value, params));
    },
    int(params) {
      return this.check(int(params));
    },
    safe(params) {
      return this.check(int(params));
    },
    positive(params) {
      return this.check(_gt(0, params));
    },
    nonnegative(params) {
      return this.check(_gte(0, params));
    },
    negative(params) {
      return this.check(_lt(0, params));
    },
    nonpositive(params) {
      return this.check(_lte(0, params));
    },
    multipleOf(value, params) {
      return this.check(_multipleOf(value, params));
    },
    step(value, params) {
      return this.check(_multipleOf(value, params));
    },
    finite() {
      return this;
    }
  })
);
function number2(params) {
  return _number(ZodNumber, params);
}
var ZodNumberFormat = /* @__PURE__ */ $constructor("ZodNumberFormat", (inst, def) => {
  $ZodNumberFormat.init(inst, def);
  ZodNumber.init(inst, def);
});
function int(params) {
  return _int(ZodNumberFormat, params);
}
var ZodBoolean = /* @__PURE__ */ $constructor("ZodBoolean", (inst, def) => {
  $ZodBoolean.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => booleanProcessor(inst, ctx, json, params);
});
function boolean2(params) {
  return _boolean(ZodBoolean, params);
}
var ZodUnknown = /* @__PURE__ */ $constructor("ZodUnknown", (inst, def) => {
  $ZodUnknown.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => unknownProcessor(inst, ctx, json, params);
});
function unknown() {
  return _unknown(ZodUnknown);
}
var ZodNever = /* @__PURE__ */ $constructor("ZodNever", (inst, def) => {
  $ZodNever.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => neverProcessor(inst, ctx, json, params);
});
function never(params) {
  return _never(ZodNever, params);
}
var ZodArray = /* @__PURE__ */ $constructor("ZodArray", (inst, def) => {
  _ensureDefaultMemoizer();
  $ZodArray.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => arrayProcessor(inst, ctx, json, params);
  inst.element = def.element;
}, {
  min(n, params) {
    return this.check(_minLength(n, params));
  },
  nonempty(params) {
    return this.check(_minLength(1, params));
  },
  max(n, params) {
    return this.check(_maxLength(n, params));
  },
  length(n, params) {
    return this.check(_length(n, params));
  },
  unwrap() {
    return this.element;
  }
});
function array(element, params) {
  return _array(ZodArray, element, params);
}
var ZodObject = /* @__PURE__ */ $constructor("ZodObject", (inst, def) => {
  _ensureDefaultMemoizer();
  $ZodObjectJIT.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => objectProcessor(inst, ctx, json, params);
  util_exports.installLazyProp(inst, "shape", (self) => self._zod.def.shape, false);
}, {
  keyof() {
    return _enum(Object.keys(this._zod.def.shape));
  },
  catchall(catchall) {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall }));
  },
  passthrough() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: unknown() }));
  },
  loose() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: unknown() }));
  },
  strict() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: never() }));
  },
  strip() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: void 0 }));
  },
  extend(incoming) {
    return util_exports.extend(this, incoming);
  },
  safeExtend(incoming) {
    return util_exports.safeExtend(this, incoming);
  },
  merge(other) {
    return util_exports.merge(this, other);
  },
  pick(mask) {
    return util_exports.pick(this, mask);
  },
  omit(mask) {
    return util_exports.omit(this, mask);
  },
  partial(...args) {
    return util_exports.partial(ZodOptional, this, args[0]);
  },
  exactPartial(...args) {
    return util_exports.partial(ZodExactOptional, this, args[0], "exactPartial");
  },
  required(...args) {
    return util_exports.required(ZodNonOptional, this, args[0]);
  }
});
function object(shape, params) {
  const def = {
    type: "object",
    shape: shape ?? {},
    ...util_exports.normalizeParams(params)
  };
  return new ZodObject(def);
}
function strictObject(shape, params) {
  return new ZodObject({
    type: "object",
    shape,
    catchall: never(),
    ...util_exports.normalizeParams(params)
  });
}
var ZodUnion = /* @__PURE__ */ $constructor("ZodUnion", (inst, def) => {
  $ZodUnion.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => unionProcessor(inst, ctx, json, params);
  inst.options = def.options;
});
function union(options, params) {
  return new ZodUnion({
    type: "union",
    options,
    ...util_exports.normalizeParams(params)
  });
}
var ZodIntersection = /* @__PURE__ */ $constructor("ZodIntersection", (inst, def) => {
  $ZodIntersection.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => intersectionProcessor(inst, ctx, json, params);
});
function intersection(left, right) {
  return new ZodIntersection({
    type: "intersection",
    left,
    right
  });
}
var ZodEnum = /* @__PURE__ */ $constructor("ZodEnum", (inst, def) => {
  $ZodEnum.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => enumProcessor(inst, ctx, json, params);
  inst.enum = def.entries;
  inst.options = [...inst._zod.values];
  const keys = new Set(Object.keys(def.entries));
  inst.extract = (values, params) => {
    const newEntries = {};
    for (const value of values) {
      if (keys.has(value)) {
        newEntries[value] = def.entries[value];
      } else
        throw new Error(`Key ${value} not found in enum`);
    }
    return new ZodEnum({
      ...def,
      checks: [],
      ...util_exports.normalizeParams(params),
      entries: newEntries
    });
  };
  inst.exclude = (values, params) => {
    const newEntries = { ...def.entries };
    for (const value of values) {
      if (keys.has(value)) {
        delete newEntries[value];
      } else
        throw new Error(`Key ${value} not found in enum`);
    }
    return new ZodEnum({
      ...def,
      checks: [],
      ...util_exports.normalizeParams(params),
      entries: newEntries
    });
  };
});
function _enum(values, params) {
  const entries = Array.isArray(values) ? Object.fromEntries(values.map((v) => [v, v])) : values;
  return new ZodEnum({
    type: "enum",
    entries,
    ...util_exports.normalizeParams(params)
  });
}
var ZodTransform = /* @__PURE__ */ $constructor("ZodTransform", (inst, def) => {
  _ensureDefaultMemoizer();
  $ZodTransform.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => transformProcessor(inst, ctx, json, params);
  inst._zod.parse = (payload, _ctx) => {
    if (_ctx.direction === "backward") {
      throw new $ZodEncodeError(inst.constructor.name);
    }
    payload.addIssue = (issue2) => {
      if (typeof issue2 === "string") {
        payload.issues.push(util_exports.issue(issue2, payload.value, def));
      } else {
        const _issue = issue2;
        if (_issue.fatal)
          _issue.continue = false;
        _issue.code ?? (_issue.code = "custom");
        if (!("input" in _issue))
          _issue.input = payload.value;
        _issue.inst ?? (_issue.inst = inst);
        payload.issues.push(util_exports.issue(_issue));
      }
    };
    const output = def.transform(payload.value, payload);
    if (output instanceof Promise) {
      return output.then((output2) => {
        payload.value = output2;
        return payload;
      });
    }
    payload.value = output;
    return payload;
  };
});
function transform(fn) {
  return new ZodTransform({
    type: "transform",
    transform: fn
  });
}
var ZodOptional = /* @__PURE__ */ $constructor("ZodOptional", (inst, def) => {
  $ZodOptional.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => optionalProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function optional2(innerType) {
  return new ZodOptional({
    type: "optional",
    innerType
  });
}
var ZodExactOptional = /* @__PURE__ */ $constructor("ZodExactOptional", (inst, def) => {
  $ZodExactOptional.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => optionalProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function exactOptional(innerType) {
  return new ZodExactOptional({
    type: "optional",
    innerType
  });
}
var ZodNullable = /* @__PURE__ */ $constructor("ZodNullable", (inst, def) => {
  $ZodNullable.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => nullableProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function nullable(innerType) {
  return new ZodNullable({
    type: "nullable",
    innerType
  });
}
var ZodDefault = /* @__PURE__ */ $constructor("ZodDefault", (inst, def) => {
  $ZodDefault.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => defaultProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
  inst.removeDefault = inst.unwrap;
});
function _default(innerType, defaultValue) {
  return new ZodDefault({
    type: "default",
    innerType,
    get defaultValue() {
      return typeof defaultValue === "function" ? defaultValue() : util_exports.shallowClone(defaultValue);
    }
  });
}
var ZodPrefault = /* @__PURE__ */ $constructor("ZodPrefault", (inst, def) => {
  $ZodPrefault.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => prefaultProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function prefault(innerType, defaultValue) {
  return new ZodPrefault({
    type: "prefault",
    innerType,
    get defaultValue() {
      return typeof defaultValue === "function" ? defaultValue() : util_exports.shallowClone(defaultValue);
    }
  });
}
var ZodNonOptional = /* @__PURE__ */ $constructor("ZodNonOptional", (inst, def) => {
  $ZodNonOptional.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => nonoptionalProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function nonoptional(innerType, params) {
  return new ZodNonOptional({
    type: "nonoptional",
    innerType,
    ...util_exports.normalizeParams(params)
  });
}
var ZodCatch = /* @__PURE__ */ $constructor("ZodCatch", (inst, def) => {
  $ZodCatch.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => catchProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
  inst.removeCatch = inst.unwrap;
});
function _catch(innerType, catchValue) {
  return new ZodCatch({
    type: "catch",
    innerType,
    catchValue: typeof catchValue === "function" ? catchValue : util_exports.constantCatch(catchValue)
  });
}
var ZodPipe = /* @__PURE__ */ $constructor("ZodPipe", (inst, def) => {
  $ZodPipe.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => pipeProcessor(inst, ctx, json, params);
  inst.in = def.in;
  inst.out = def.out;
});
function pipe(in_, out) {
  return new ZodPipe({
    type: "pipe",
    in: in_,
    out
    // ...util.normalizeParams(params),
  });
}
var ZodPreprocess = /* @__PURE__ */ $constructor("ZodPreprocess", (inst, def) => {
  ZodPipe.init(inst, def);
  $ZodPreprocess.init(inst, def);
});
var ZodReadonly = /* @__PURE__ */ $constructor("ZodReadonly", (inst, def) => {
  $ZodReadonly.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => readonlyProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function readonly(innerType) {
  return new ZodReadonly({
    type: "readonly",
    innerType
  });
}
var ZodCustom = /* @__PURE__ */ $constructor("ZodCustom", (inst, def) => {
  $ZodCustom.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => customProcessor(inst, ctx, json, params);
});
function refine(fn, _params = {}) {
  return _refine(ZodCustom, fn, _params);
}
function superRefine(fn, params) {
  return _superRefine(fn, params);
}
function preprocess(fn, schema2) {
  return new ZodPreprocess({
    type: "pipe",
    in: transform(fn),
    out: schema2
  });
}

// src/host/arguments.ts
function knownArguments(tool, parameters, args) {
  if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
  const unknown2 = Object.keys(args).filter((key) => !Object.hasOwn(parameters, key));
  const isGiven = ([key, value]) => value !== null && (value !== "" || parameters[key]?.required);
  if (unknown2.length === 0) return Object.fromEntries(Object.entries(args).filter(isGiven));
  throw new HarnessError(
    `${tool} has no argument "${unknown2.join('", "')}", so nothing was done. It takes: ${Object.keys(parameters).join(", ")}.`,
    "INVALID_ARGS"
  );
}

// src/questions/side-request.ts
var UNSEEN = "The user has typed something that I cannot be shown until a hook has checked it, so I leave this to them.";
var PROBLEMS_SHOWN = 5;
var PROBLEM_LENGTH = 400;
var asking = object({ question: string2() });
var askingUpwards = union([asking, object({ questions: array(asking) })]);
function createSideRequests(host, activity, questions, answers, prompts) {
  async function round(parent, batch, signal) {
    const latest = activity.latestRequest(parent);
    if (!latest) throw new Error("it has made no model request to continue");
    const offersAnswer = latest.tools?.some(({ name: name2 }) => name2 === ANSWER) === true;
    const added = await prompts.write(parent, batch, answers.canPassUp(parent), offersAnswer);
    if (!added) {
      for (const { id } of batch) answers.give(parent, { question_id: id, pass_up: UNSEEN }, { words: /* @__PURE__ */ new Map() });
      return { problems: [], stale: false };
    }
    const request = { ...latest, messages: [...latest.messages, added.message], signal };
    const reply = new BlockAssembler();
    for await (const chunk of host.ctx.llm.stream(request)) reply.push(chunk);
    signal.throwIfAborted();
    if ("failure" in reply.finish) return { request, failure: reply.finish.failure };
    const { inputTokens = 0, outputTokens = 0, cacheReadTokens: cached2 = 0, cacheWriteTokens = 0 } = reply.usage ?? {};
    questions.charge(parent, batch, inputTokens + outputTokens + cached2 + cacheWriteTokens, cached2);
    const blocks = reply.blocks();
    const calls = [...answersIn(textOf(blocks)), ...blocks.filter((block) => block.type === "tool-call")];
    const problems = calls.length > 0 ? [] : ["Your last try was prose, which reaches nobody."];
    let stale = false;
    for (const call2 of calls.toSorted((a, b) => Number(b.name === ANSWER) - Number(a.name === ANSWER))) {
      if (signal.aborted) break;
      await honour(parent, batch, call2, added.seen).catch((error2) => {
        const problem = `Your ${call2.name} call failed: ${errorChain(error2)}`.replace(/\s+/g, " ");
        if (error2.code === "USER_SPOKE") stale = true;
        else problems.push(clip(problem, PROBLEM_LENGTH));
      });
    }
    return { problems: problems.slice(0, PROBLEMS_SHOWN), stale };
  }
  async function honour(parent, batch, call2, seen) {
    if (![ANSWER, ASK_USER, ASK_PARENT].includes(call2.name)) throw new Error("it does not run while you are blocked");
    const args = JSON.parse(call2.arguments);
    if (call2.name === ANSWER) {
      const reply = knownArguments(ANSWER, ANSWER_PARAMETERS, args);
      const violations = validateArgs(ANSWER_PARAMETERS, reply);
      if (violations.length > 0) throw new Error(violations.join("; "));
      return answers.give(parent, reply, seen);
    }
    const [only, another] = batch.filter((question) => questions.isAt("side", question));
    if (!only || another) throw new Error(`it does not say which question it is for. Use ${ANSWER} with pass_up`);
    const asked = askingUpwards.safeParse(args).data;
    if (!asked) throw new Error(`it holds no question. Use ${ANSWER} with pass_up`);
    const advice = ("questions" in asked ? asked.questions : [asked]).map(({ question }) => question).join("\n");
    return answers.give(parent, { question_id: only.id, pass_up: advice }, seen);
  }
  return { round, nextBatch: prompts.nextBatch };
}
function answersIn(text2) {
  try {
    const given = JSON.parse(/^\s*```\w*\n([\s\S]*)\n\s*```/m.exec(text2)?.[1] ?? text2);
    return [given].flat().map((args) => ({ name: ANSWER, arguments: JSON.stringify(args) }));
  } catch {
    return [];
  }
}

// src/host/starting.ts
var PROVIDER = "spawn";
function activation(start, delivery) {
  const { label: _label, signal: _signal, ...request } = start;
  return { ...start, provider: PROVIDER, delivery, request };
}
function exitsWithRoot(ctx) {
  const service = ctx.subagents;
  return !service.waitForChildren && !service.waitForTreeWork;
}
function maxDepthOf(ctx) {
  const service = ctx.subagents;
  return service.resolveMaxDepth?.();
}
async function startBackground(ctx, start) {
  const service = ctx.subagents;
  const { label, signal, ...request } = start;
  const started = service.startActivation ? await service.startActivation(activation(start, "parent")) : await service.startContinuable({ provider: PROVIDER, label, request, signal });
  return started.childId;
}
async function startOneShot(ctx, start) {
  const service = ctx.subagents;
  const run = service.startActivation ? await service.startActivation(activation(start, "caller")) : await service.start(PROVIDER, start);
  const dispose = () => run.dispose().catch((error2) => ctx.logger.warn(error2));
  start.signal.addEventListener("abort", dispose);
  if (start.signal.aborted) void dispose();
  void run.result.then(dispose, dispose);
  return "childId" in run ? run.childId : run.id;
}

// src/tasks/endings.ts
var isSync = (run) => run.mode === "sync";
function createEndings(host, mailbox, runs, results, waits) {
  const announced = /* @__PURE__ */ new WeakMap();
  runs.onEnd((run) => {
    run.task?.controller?.abort();
    if (run.task && (isSync(run) || run.child) && !waits.isAwaited(run)) host.guard(() => sendResult(run));
  });
  host.hear("close", stopSyncTasks);
  host.hear("result", (caller, call2) => {
    const run = call2.name === "interrupt_agent" && runs.below(caller.id).find((run2) => isCalled(run2, targetOf(call2)));
    if (run && isSync(run)) runs.stop(run, run.parentId === caller.id ? "parent" : "ancestor");
  });
  function stopSyncTasks(parent) {
    for (const run of runs.running(parent?.id).filter(isSync)) runs.stop(run, "above");
  }
  function afterTurn(agent, end) {
    runs.afterTurn(agent, end);
    if (end.kind === "aborted") stopSyncTasks(agent);
  }
  async function sendResult(run) {
    const [parent, { ending }] = [host.ctx.agents.get(run.parentId), run];
    if (!parent || !ending) return;
    run.resultIn = "a report to come";
    const text2 = describe3(ending, await results.bound(parent, run.id, ending.result ?? ""));
    const report = relayMessage(run.id, formatSender(run.name), formatReport(run.id, text2));
    run.resultIn = report.id;
    mailbox.post(parent, report, ending.status === "cancelled" ? "quiet" : "steer");
    await save(host.ctx, parent);
  }
  function runOf(parent, notice) {
    const senderId = senderOf(notice);
    return announced.get(mailbox.of(parent).letters.get(notice.id)?.message ?? notice) ?? (senderId && runs.find(parent, senderId));
  }
  function arrived(parent, message) {
    if (isResultNotice(message)) announced.set(message, runOf(parent, message));
  }
  function completeNotices(parent, messages) {
    const notices = messages.filter((read) => isResultNotice(read) && (runOf(parent, read) ?? { type: "?" }).type);
    return Promise.all(
      messages.map((read) => notices.includes(read) ? completed(parent, read, notices.length) : read)
    );
  }
  async function completed(parent, notice, count2) {
    const bound = (text2) => results.bound(parent, senderOf(notice) ?? parent.id, text2, results.bytesFor(parent, count2));
    const content = await Promise.all(
      notice.content.map(async (block) => block.type === "text" ? textBlock(await bound(block.text)) : block)
    );
    const { status, reason, result = "" } = runOf(parent, notice)?.ending ?? {};
    if (status === "completed" && !result && !/no closing message/.test(textOf(notice.content)))
      content.push(textBlock("\nIt left no text."));
    if (reason) content.push(textBlock(`
Cause: ${reason}.`));
    if (status !== "completed" && !textOf(notice.content).includes(quote(result)))
      content.push(textBlock(`
Partial output:
${quote(await bound(result))}`));
    return freezeMessage({ ...notice, content });
  }
  function remind(parent) {
    if (!host.givesResult(parent) || !host.tools.has(CHECK)) return;
    const exits = !parentIdOf(parent.session.header) && exitsWithRoot(host.ctx);
    const doomed = runs.running(parent.id).filter((run) => !run.reminded && !run.stopped && (exits || isSync(run)));
    if (!doomed[0]) return;
    for (const run of doomed) run.reminded = true;
    const names2 = someOf(doomed.map((run) => `"${run.name}" (${run.id})`));
    const text2 = `Still running, and stopped if you finish now: ${names2}. Wait with ${CHECK} (wait_seconds).`;
    mailbox.post(parent, mailbox.noteTo(parent, doomed[0].id, formatNote(text2)), "steer");
  }
  return { arrived, completeNotices, remind, afterTurn, afterIdle: runs.afterIdle, stopSyncTasks };
}
function describe3({ status, reason }, text2) {
  const words = text2 ? `${status === "completed" ? "Result" : "Partial output"}:
${text2}` : "It left no text.";
  return `Task ${status}${reason ? `: ${reason}` : ""}. ${words}`;
}

// src/tasks/tasks.ts
import { AsyncLocalStorage } from "node:async_hooks";
var WITHHELD = [...DELEGATION_TOOLS, CHECK, ANSWER, "report", "send_message"];
var LAST_MESSAGE = "Your last message is your result: your parent does not see this conversation. Make it complete.";
var READ_ONLY = " You are read-only and cannot escalate, so describe any change instead of making it.";
function createTasks(host, activity, mailbox, runs, types) {
  const launches = new AsyncLocalStorage();
  host.on("agent/created", ({ agent }) => void (parentIdOf(agent.session.header) && created(agent)));
  async function start(parent, order, signal) {
    const name2 = order.subagent_type.trim();
    checkBody(order.prompt ? "prompt" : "description", order.prompt ?? order.description, Infinity);
    const { child, controller } = await launch(parent, name2, order, signal).catch((cause) => {
      if (cause.code === "UNKNOWN_TYPE") throw cause;
      throw new HarnessError(`The ${name2} task was not started: ${errorChain(cause)}`, "TASK_NOT_STARTED");
    });
    const run = child && runs.find(parent, child.id);
    if (!run) throw new HarnessError(`DSH did not report the start of the ${name2} task.`, "TASK_NOT_STARTED");
    if (controller && signal.aborted) runs.stop(run, "above");
    return run;
  }
  async function launch(parent, name2, { description, prompt = description, mode }, signal) {
    const [{ ctx }, type] = [host, types.named(parent, name2)];
    const label = toName(`${name2}: ${description}`);
    const route = await routeTo(ctx, parent, type, type.file !== void 0);
    const isFixed = await hasFixedSystemText(parent).catch(() => !inherits(parent, "subagent"));
    const brief = textBlock(isFixed ? taskBrief(type.instructions, prompt) : prompt);
    const request = { parent, label, maxDepth: maxDepthOf(ctx), agentOptions: route, prompt: [brief] };
    const controller = (mode ?? type.preferredMode) === "sync" ? new AbortController() : void 0;
    const starting = { type, label, route, controller };
    await launches.run(
      starting,
      () => (controller ? startOneShot : startBackground)(ctx, { ...request, signal: controller?.signal ?? signal })
    );
    return starting;
  }
  function created(child) {
    const store = launches.getStore();
    const starting = store?.child ? void 0 : store;
    const before = starting ? void 0 : definitionOf(child);
    const listed = starting?.type ?? (before && types.named(child, before.type));
    if (!listed) return;
    const parent = liveParentOf(host.ctx, child);
    const type = { ...listed, readOnly: listed.readOnly || parent !== void 0 && isPlanning(host.ctx, parent) };
    if (starting) starting.child = child;
    const asks = host.config.maxQuestions > 0 && type.canAskQuestions;
    const maxQuestions = asks ? type.maxQuestions ?? host.config.maxQuestions : 0;
    const own2 = [PARENT_MESSAGE, ...maxQuestions > 0 ? [ASK_PARENT] : []];
    const now = { type: type.name, instructions: type.instructions, ...listsFor(child, type) };
    const allowed = [now.allow, before?.allow, toolsBefore(child)].filter((list) => list !== void 0);
    const allow = allowed[0]?.filter((name2) => allowed.every((list) => list.includes(name2))).concat(own2);
    const deny = [...now.deny, ...before?.deny ?? [], ...WITHHELD, ...maxQuestions > 0 ? [] : [ASK_PARENT]];
    if (maxQuestions === 0 && host.config.maxQuestions > 0) deny.push(ASK_USER);
    narrowTools(child, { allow, deny });
    if (type.readOnly) confine(host.ctx, child, "read-only");
    else confineToParent(host.ctx, child);
    const instructions = `${(before ?? now).instructions}

${LAST_MESSAGE}${type.readOnly ? READ_ONLY : ""}`;
    const reminder = () => mailbox.noteTo(child, child.id, formatNote("Your instructions still hold:", instructions));
    addInstructions(child, instructions);
    repeatAfterCompaction(child, async () => await hasFixedSystemText(child) && reminder());
    if (type.maxSteps) limitSteps(child, type.maxSteps);
    const label = starting?.label ?? `${type.name}: ${unrecordedTask(child)?.description}`;
    runs.assign(child, {
      type: type.name,
      label,
      maxQuestions,
      maxSteps: type.maxSteps,
      controller: starting?.controller
    });
    if (!starting) return;
    keepEffort(child, starting.route);
    mailbox.post(child, relayMessage(child.id, TASK_RECORD + JSON.stringify(now)), "quiet");
  }
  function listsFor(child, type) {
    const { lists, lacking, unknown: unknown2 } = listsOf(type, (name2) => inherits(child, name2), confinesShell(host.ctx, child));
    if (lists.allow?.length === 0 && lacking.length > 0)
      throw new Error(`none of its tools is here and allowed: ${lacking.join(", ")}`);
    if (!type.file && unknown2.length > 0) throw new Error(`DSH has no tool "${unknown2.join('", "')}" to deny`);
    return lists;
  }
  function definitionOf(child) {
    const [first] = insertedIn(ownEvents(child.session));
    const text2 = first && senderOf(first) === child.id ? textOf(first.content) : "";
    if (text2.startsWith(TASK_RECORD)) return JSON.parse(text2.slice(TASK_RECORD.length));
    const parent = liveParentOf(host.ctx, child);
    const known = parent && runs.familyOf(parent).known.get(child.id);
    const old = (!known || known.type) && unrecordedTask(child);
    return old ? { ...old, deny: [] } : void 0;
  }
  function limitSteps(child, most) {
    child.ctx.on("session/event", (session, { type }) => {
      if (session === child.session && type === "step/end" && activity.steps(child) === most)
        narrowTools(child, { allow: [], deny: [] }, false);
    });
    child.ctx.on("agent/pre-step", async (_step, next) => {
      if (activity.steps(child) > most && activity.lastCalls(child).length > 0) return { kind: "reject" };
      const decision = await next();
      if (decision.kind !== "enter" || activity.steps(child) < most) return decision;
      if (decision.messages.length + activity.lastCalls(child).length === 0) return decision;
      const last2 = formatNote(
        `You have used your ${most} steps, and have no tools left. Give your conclusion now, and say what is undone.`
      );
      return { ...decision, messages: [...decision.messages, mailbox.noteTo(child, child.id, last2)] };
    });
  }
  return { start };
}

// src/tasks/catalog.ts
var MOST_BYTES2 = 3600;
var SHORTEST_BYTES2 = 60;
var CLOSEST = 5;
var nameOf = ({ name: name2, preferredMode }) => `- ${name2}${preferredMode === "async" ? " (async)" : ""}`;
var sizeOf = (text2) => Buffer.byteLength(JSON.stringify(text2));
var sizeOfAll = (texts) => texts.reduce((sum, text2) => sum + sizeOf(text2), 0);
function catalogOf(types) {
  const { config: config2 = [], files = [] } = Object.groupBy(types, ({ file }) => file ? "files" : "config");
  const first = linesOf(config2, MOST_BYTES2);
  const lines2 = [...first, ...linesOf(files, MOST_BYTES2 - sizeOfAll(first))];
  const more = types.length - lines2.length;
  const rest = more > 0 ? [`${more} more. A guess at a name lists the closest.`] : [];
  return [`Types for ${TASK}:`, ...lines2, ...rest].join("\n");
}
function linesOf(types, bytes) {
  let free = bytes;
  const listed = types.filter((type) => {
    free -= sizeOf(nameOf(type));
    return free >= 0;
  });
  const whole = listed.map(({ description }) => oneLine(description.slice(0, MOST_BYTES2)));
  const cutTo = (most2) => whole.map((text2) => `: ${clipBytes(text2, most2)}`);
  let most = MOST_BYTES2;
  while (most > SHORTEST_BYTES2 && sizeOfAll(cutTo(most)) > free) most = Math.max(SHORTEST_BYTES2, Math.floor(0.9 * most));
  const descriptions = cutTo(most);
  return listed.map((type, index) => {
    free -= sizeOf(descriptions[index] ?? "");
    return nameOf(type) + (free >= 0 ? descriptions[index] : "");
  });
}
function closestTo(typed, types) {
  const pairs = (name2) => new Set([...` ${name2.toLowerCase().slice(0, 100)} `.matchAll(/(?=(..))/gsu)].map(([, pair]) => pair));
  const wanted = pairs(typed);
  const likeness = ({ name: name2 }) => pairs(name2).intersection(wanted).size / pairs(name2).union(wanted).size;
  const ranked = types.map((type) => ({ type, likeness: likeness(type) })).sort((a, b) => b.likeness - a.likeness);
  return ranked.slice(0, CLOSEST).map(({ type }) => `${nameOf(type)}: ${clipBytes(oneLine(type.description), 200)}`).join("\n");
}

// src/tasks/files.ts
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join as join2, resolve } from "node:path";
import { parseDocument } from "yaml";

// src/config.ts
import { join } from "node:path";
function section(shape) {
  const known = Object.keys(shape).join(", ");
  const keys = strictObject(shape, {
    error: (issue2) => issue2.code === "unrecognized_keys" ? `unknown key "${issue2.keys.join('", "')}"; known keys: ${known}` : void 0
  });
  return preprocess((value = {}) => {
    if (typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value ?? {}).filter(([key, item2]) => item2 !== null || !(key in shape)));
  }, keys);
}
var text = string2().refine((value) => value.trim() !== "", "must not be blank");
var word = string2().trim().min(1, "must not be blank");
var grantable = word.refine((tool) => !DELEGATION_TOOLS.includes(tool), "a task cannot be given a delegation tool");
var asTyped = (read, schema2) => preprocess(
  (value) => typeof value === "string" ? read(value.normalize("NFKC").trim().toLowerCase()) ?? value : value,
  schema2
);
var YES_NO = new Map([
  ...["true", "yes", "on"].map((word2) => [word2, true]),
  ...["false", "no", "off"].map((word2) => [word2, false])
]);
var number3 = (schema2) => asTyped((text2) => /^-?\d+(\.\d{1,2})?$/.test(text2) ? Number(text2) : void 0, schema2);
var flag = asTyped((text2) => YES_NO.get(text2), boolean2());
var choice = word.transform((value) => /^inherit$/i.test(value) ? void 0 : value).optional();
var names = (name2) => preprocess((value) => [value].flat().flatMap(splitNames), array(name2)).optional();
var splitNames = (item2) => typeof item2 === "string" && item2.match(/[^\s,;，；、"'“”‘’(]+(?:\s*\([^)]*\)?)?/g) || [item2];
var tools = preprocess(
  (value, check) => {
    if (Object(value).allow === null)
      check.addIssue({
        code: "custom",
        path: ["allow"],
        message: "is empty: write [] for no tools, or remove it for all",
        input: void 0
      });
    return typeof value === "string" || Array.isArray(value) ? { allow: value } : value;
  },
  section({ allow: names(grantable), deny: names(word) })
);
var typeKeys = {
  name: word.regex(/^[^\p{Cc}\u2028\u2029]*$/u, "must be one line"),
  description: word,
  instructions: text,
  tools: tools.prefault({}),
  readOnly: flag.default(false),
  model: choice,
  provider: word.optional(),
  effort: choice,
  maxSteps: number3(int().positive()).optional(),
  canAskQuestions: flag.default(true),
  maxQuestions: number3(int().min(0)).optional(),
  preferredMode: asTyped((text2) => text2, _enum(["sync", "async"])).default("sync")
};
var TYPE_KEYS = Object.keys(typeKeys);
var agentType = section(typeKeys).superRefine(({ provider, model }, check) => {
  if (provider && !model)
    check.addIssue({ code: "custom", path: ["provider"], input: provider, message: "needs a model" });
});
var aliases = section({ disallowedTools: names(word), background: flag.optional() });
function parseType(keys, { disallowedTools, background }) {
  const [type, more] = [agentType.safeParse(keys), aliases.safeParse({ disallowedTools, background })];
  if (!type.success || !more.success)
    throw new Error(prettifyError(type.error ?? more.error ?? new ZodError([])).replaceAll("\u2716 ", ""));
  const deny = [...type.data.tools.deny ?? [], ...more.data.disallowedTools ?? []];
  return { ...type.data, tools: { ...type.data.tools, deny }, ...more.data.background && { preferredMode: "async" } };
}
var agentTypes = array(agentType).superRefine((types, check) => {
  types.forEach(({ name: name2 }, index) => {
    if (types.findIndex((type) => type.name === name2) === index) return;
    check.addIssue({ code: "custom", path: [index, "name"], input: name2, message: "duplicate name" });
  });
});
var schema = section({
  maxMessageBytes: number3(int().positive()).default(5e4),
  maxUnreadBytes: number3(int().positive()).default(5e5),
  maxIdleRoundTrips: number3(int().positive()).default(8),
  maxQuestions: number3(int().min(0)).default(5),
  questionTimeoutSeconds: number3(number2().positive().max(604800)).default(300),
  agents: agentTypes.default([]),
  agentFolders: preprocess((value) => typeof value === "string" ? [value] : value, array(word)).optional()
}).transform(({ agentFolders, ...config2 }) => ({
  ...config2,
  // With questions off as well, the two message tools are all that there is.
  agentFolders: agentFolders ?? (config2.maxQuestions === 0 ? [] : defaultFolders())
}));
function defaultFolders() {
  const home = join(process.env.DSH_HOME?.trim() || "~/.dsh", "agents");
  return [".dsh/agents", ".claude/agents", home, "~/.claude/agents", join(import.meta.dirname, "..", "agents")];
}
var Config = unknown().transform((value, check) => {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  for (const { code, path, message, input } of result.error.issues) {
    const got = input === void 0 || code === "unrecognized_keys" ? "" : `, got ${typeof input === "number" ? input : JSON.stringify(input)}`;
    check.addIssue({ code: "custom", path, message: message + got });
  }
  return NEVER;
});

// src/tasks/files.ts
var MOST_BYTES3 = 256e3;
var MOST_ENTRIES = 5e3;
var KEYS = [...TYPE_KEYS, "disallowedTools", "maxTurns", "background", "permissionMode"];
var FOREIGN = ["color", "skills", "hooks", "mcpServers", "memory", "isolation", "initialPrompt"];
var COMMON = ["metadata", "version", "author", "category", "tags", "mode", "temperature"];
var MISTAKEN = ["tool", "allow", "deny", "(?:dis)?allow(?:ed)?Tools?", "deniedTools", "permissions?", "sandbox"];
var anySpelling = (keys) => keys.join("|").replace(/[A-Z]/g, "[-_ ]?$&");
var NEXT_KEY = `[ \\t"']*(?:${anySpelling([...KEYS, ...FOREIGN, ...COMMON, ...MISTAKEN])})["' ]*[:\uFF1A]`;
var END = `(?:#.*\\n+)*(?:${NEXT_KEY}|(?![^]))`;
var UNQUOTED = new RegExp(`^description:[ \\t]*([^\\s"'|>].*(?:\\n(?!${END}).*)*)`, "im");
var NARROWING = new RegExp(`^(?:${anySpelling([...MISTAKEN, "tools", "readOnly", "permissionMode"])})$`, "i");
function readType(file) {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (stats.size > MOST_BYTES3) throw new Error(`it is ${stats.size} bytes, and the limit is ${MOST_BYTES3}`);
  const text2 = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).replace(/\r\n?/g, "\n");
  if (text2.includes("\0")) throw new Error("it is not UTF-8 text");
  if (!/^\s*---/.test(text2)) return void 0;
  const [head, front = ""] = /^\s*---[ \t]*\n(.*?)^---[ \t]*$/ms.exec(text2) ?? [];
  if (!head) throw new Error("its front matter is not between two lines of ---");
  const quoted = front.replace(UNQUOTED, (_, words) => `description: ${JSON.stringify(words.trim())}
`);
  const keys = keysOf(quoted);
  if (keys.tools === null) throw new Error("tools is empty: write [] for no tools, or remove it for all");
  const own2 = Object.fromEntries(Object.entries(keys).filter(([key]) => TYPE_KEYS.includes(key)));
  const ignored = Object.keys(keys).filter((key) => !KEYS.includes(key));
  const misspelt = ignored.find((key) => NARROWING.test(key));
  if (misspelt) throw new Error(`"${misspelt}" is no key: write tools, disallowedTools or readOnly`);
  const isPlan = /^plan$/i.test(keys.permissionMode);
  const type = parseType(
    {
      name: basename(file).slice(0, -3),
      maxSteps: keys.maxTurns,
      ...own2,
      instructions: text2.slice(head.length).trim()
    },
    keys
  );
  return {
    ...type,
    readOnly: type.readOnly || isPlan,
    file,
    ignored: [...ignored, ...keys.permissionMode && !isPlan ? ["permissionMode"] : []]
  };
}
function keysOf(front) {
  const document = parseDocument(front, { prettyErrors: false });
  const [error2] = document.errors;
  if (!error2) return Object(document.toJS());
  const line = front.slice(front.lastIndexOf("\n", error2.pos[0]) + 1).split("\n", 1)[0];
  throw new Error(`its front matter is not YAML at ${JSON.stringify(line?.slice(0, 80))}: ${error2.message}`);
}
function readFolders(folders, cwd) {
  const [found, skipped, visited] = [[], [], /* @__PURE__ */ new Set()];
  let entries = 0;
  function visit(path, isFolder) {
    if (++entries === MOST_ENTRIES + 1) skipped.push(`${path} and all after it: the limit is ${MOST_ENTRIES} files`);
    if (entries > MOST_ENTRIES) return;
    try {
      if (isFolder ?? statSync(path).isDirectory()) visitFolder(path);
      else if (/\.md$/i.test(path)) found.push(...[readType(path) ?? []].flat());
    } catch (error2) {
      skipped.push(`${path}: ${errorChain(error2)}`);
    }
  }
  function visitFolder(folder) {
    const real = realpathSync(folder);
    if (visited.has(real)) throw new Error("it leads to a folder that has been read already");
    visited.add(real);
    const all = readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name < b.name ? -1 : 1);
    for (const entry of all.filter(({ name: name2 }) => name2 !== ".git" && name2 !== "node_modules"))
      visit(join2(folder, entry.name), entry.isSymbolicLink() ? void 0 : entry.isDirectory());
  }
  const root = projectRoot(cwd) ?? cwd;
  const paths = folders.map((folder) => resolve(root, folder.replace(/^~(?=$|[\\/])/, homedir())));
  for (const path of new Set(paths)) if (existsSync(path)) visit(path);
  return { found, skipped };
}
function projectRoot(folder) {
  if (existsSync(join2(folder, ".git"))) return folder;
  return dirname(folder) === folder ? void 0 : projectRoot(dirname(folder));
}

// src/tasks/types.ts
function createTypes(host, mailbox, runs) {
  const states = /* @__PURE__ */ new WeakMap();
  host.hear("agent", offer);
  host.on("agent/status", ({ agent, status }) => status === "running" && offer(agent));
  host.on("subagent/start", ({ id }) => {
    const child = host.ctx.agents.get(id);
    if (child) offer(liveParentOf(host.ctx, child) ?? child);
  });
  host.on("system-prompt/assemble", ({ contexts }, { agent }, next) => {
    const catalog = agent && !contexts.some(({ name: name2 }) => name2 === CATALOG) && catalogFor(agent);
    if (catalog && stateOf(agent).told !== catalog) {
      const note = () => mailbox.noteTo(agent, agent.id, formatNote("You can delegate.", catalogFor(agent)));
      if (!stateOf(agent).told) repeatAfterCompaction(agent, async () => note());
      stateOf(agent).told = catalog;
      mailbox.post(agent, note(), "quiet");
    }
    return next();
  });
  function stateOf(agent) {
    const state = states.get(agent) ?? {};
    states.set(agent, state);
    return state;
  }
  function collectionOf(agent) {
    const [state, parent, { config: config2 }] = [stateOf(agent), liveParentOf(host.ctx, agent), host];
    if (state.collection?.config !== config2) state.collection = parent ? collectionOf(parent) : read(agent, config2);
    return state.collection;
  }
  function read({ session }, config2) {
    const { found, skipped } = readFolders(config2.agentFolders, session.header.cwd ?? process.cwd());
    const byName = /* @__PURE__ */ new Map();
    for (const type of [...config2.agents, ...found]) {
      const first = byName.get(type.name);
      if (first) skipped.push(`${type.file}: the name ${type.name} is taken by ${first.file ?? "the config"}`);
      else byName.set(type.name, type);
    }
    const types = [...byName.values()];
    return { config: config2, types, skipped, catalog: catalogOf(types) };
  }
  function catalogFor(agent) {
    const lacksTool = runs.isTask(agent) || stateOf(agent).hidden?.includes(TASK) || !hasTool(agent, TASK);
    return lacksTool ? "" : collectionOf(agent).catalog;
  }
  function offer(agent) {
    const [{ tools: tools2 }, state] = [agent.ctx, stateOf(agent)];
    const delegates = () => STARTING_TOOLS.some((name2) => hasTool(agent, name2)) || runs.familyOf(agent).known.size > 0;
    const needsAny = parentIdOf(agent.session.header) || host.config.agents.length > 0 || delegates();
    const unwanted = !needsAny ? OWN_TOOLS : collectionOf(agent).types.length === 0 ? [TASK, CANCEL] : [];
    const deny = unwanted.filter((name2) => host.tools.has(name2));
    if (deny.join() === (state.hidden ?? "")) return;
    state.unhide?.();
    Object.assign(state, { hidden: deny.join(), unhide: deny.length > 0 ? tools2.restrict({ deny }) : void 0 });
  }
  function named(agent, name2) {
    const { types } = collectionOf(agent);
    const listed = types.find((type2) => type2.name === name2);
    const type = listed?.file ? readType(listed.file) : listed;
    if (type?.name === name2) return type;
    const others = types.filter((type2) => type2 !== listed);
    const known = others.length > 0 ? `The closest are:
${closestTo(name2, others)}` : "There are none.";
    throw new HarnessError(`There is no subagent_type "${name2}". ${known}`, "UNKNOWN_TYPE");
  }
  return { of: collectionOf, catalogFor, named };
}

// src/terminal.ts
import { stripVTControlCharacters } from "node:util";
var TEXT_LENGTH = 200;
function printToTerminal(host, runs, questions) {
  const printed = /* @__PURE__ */ new WeakSet();
  host.hear("log", ({ id }, event) => {
    const parent = event.type === "agent/inbox/spliced" && host.headless && host.ctx.agents.get(id);
    for (const message of parent ? event.data.inserted : []) {
      const [frame3, senderId] = [frameOf(message), senderOf(message)];
      const text2 = frame3 ? frame3.kind === "report" && frame3.body : textOf(message.content.slice(1));
      const run = parent && senderId && text2 && !isResultNotice(message) && runs.find(parent, senderId);
      if (run && !printed.has(message)) print(run, "reports", text2);
      if (run) printed.add(message);
    }
  });
  questions.onOpen((question) => host.headless && host.guard(() => follow2(question)));
  async function follow2(question) {
    print(question.run, `asks ${question.id}`, question.ask.question);
    const outcome = await question.outcome.promise;
    const mark = question.cannotPass ? ", which the parent had wanted to pass up" : "";
    const [what, text2] = outcome.status === "answered" ? ["an", outcome.answer] : ["no", outcome.reason];
    print(question.run, `has ${what} answer to ${question.id}${mark}`, text2);
  }
  function print(run, what, text2) {
    const short = clip(oneLine(stripVTControlCharacters(text2.trimStart().slice(0, 10 * TEXT_LENGTH))), TEXT_LENGTH);
    console.error("%s", `subagent #${pathOf(run)} "${unnumbered(run)}" ${what}: ${short}`);
  }
  function pathOf({ parentId, number: number4 }) {
    const parent = host.ctx.agents.get(parentId);
    const grandparent = parent && host.ctx.agents.get(parentIdOf(parent.session.header) ?? parentId);
    const above = grandparent && runs.find(grandparent, parentId);
    return above ? `${pathOf(above)}.${number4}` : `${number4}`;
  }
}

// src/tools/shared.ts
var requiredString = { type: "string", required: true };
var requiredBoolean = { type: "boolean", required: true };
var optionalString = { type: "string" };
var receipt = { messageId: requiredString, durable: requiredBoolean, note: optionalString };
var record = (properties) => ({ type: "object", additionalProperties: false, properties });
var strictTool = (options) => {
  const tool = defineTool(options);
  return {
    ...tool,
    async execute(args, exec) {
      try {
        return wellFormed(await tool.execute(knownArguments(tool.name, options.parameters, args), exec));
      } catch (error2) {
        if (error2 instanceof HarnessError) error2.message = wellFormed(error2.message);
        throw error2 === exec.signal.reason ? new HarnessError("The call was stopped.", "ABORTED") : error2;
      }
    }
  };
};
function callerOf({ agent, name: name2 }) {
  if (agent) return agent;
  throw new HarnessError(`${name2} can only be called by an agent.`, "NO_CALLER");
}
function lines(...parts) {
  return [textBlock(parts.filter(Boolean).join("\n"))];
}

// src/tools/child-status.ts
var childStatusSchema = record({
  agentId: requiredString,
  name: requiredString,
  status: { ...requiredString, enum: ["running", "waiting_for_answer", "completed", "failed", "cancelled"] },
  questions: {
    type: "array",
    items: record({ id: requiredString, text: optionalString, with: optionalString })
  },
  steps: { type: "number" },
  seconds: { type: "number" },
  lastCall: optionalString,
  reason: optionalString,
  result: optionalString,
  resultFollows: { type: "boolean" },
  answerFirst: { type: "array", items: { type: "string" } }
});
var briefStatusSchema = {
  type: "object",
  additionalProperties: true,
  properties: { agentId: requiredString, status: requiredString, result: optionalString }
};
function describeChild(child) {
  const { agentId, name: name2, status, questions = [], reason, result, resultFollows, answerFirst } = child;
  const parts = [`${agentId} "${name2}": ${status}${describeProgress(child)}${reason ? `, ${reason}` : ""}`];
  for (const { id, text: text2, with: above } of questions) {
    if (above) parts.push(`Question ${id} is with ${above}, whose reply goes straight to the child.`);
    else if (text2 === void 0) parts.push(`Question ${id} follows.`);
    else parts.push(`Question ${id}, waiting for ${ANSWER}:
${quote(text2)}`);
  }
  if (answerFirst) parts.push(`Answer ${answerFirst.join(", ")} before you wait again: another child is paused on it.`);
  if (resultFollows) parts.push(`Its ${status === "completed" ? "result" : "last output"} follows.`);
  if (result) parts.push(`${status === "completed" ? "Result" : "Partial output"}:
${quote(result)}`);
  if (result === "") parts.push("It left no text.");
  return parts.join("\n");
}
function describeChildren(children) {
  const first = children.find(({ status }) => status === "running");
  const once = (child) => child.status === "running" && child !== first ? { ...child, reason: "" } : child;
  return children.map(once).map(describeChild).join("\n") || "You have no children.";
}
function describeTask(task) {
  const next = task.status === "running" ? `
Go on with ${CHECK} (agent_id, wait_seconds) when you need its result.` : "";
  return describeChild(task) + next;
}

// src/tools/outcome.ts
var outcomeProperties = {
  answer: optionalString,
  by: { type: "string", enum: ["user", "parent"] },
  reason: optionalString
};
function outcomeValue(outcome) {
  return outcome.status === "unanswered" ? outcome : { ...outcome, by: outcome.by === "user" ? "user" : "parent" };
}
function describeOutcome({ answer, by, reason }) {
  if (answer === void 0) return `No answer: ${reason}.`;
  return `${by === "user" ? "The user" : "Your parent"} answered:
${quote(answer)}`;
}
var withoutAnswer = (fallback) => `Go on with your ${isBlank(fallback) ? "best judgment" : "fallback"} only if that can be undone; otherwise leave that part undone. Say which in your result.`;

// src/tools/answer.ts
var answerTool = (answers, passing, statuses, hasTasks) => strictTool({
  name: ANSWER,
  description: `Answer your child's question, which resumes it.${hasTasks ? " For a sync task, returns its next question or its result." : ""}`,
  parameters: ANSWER_PARAMETERS,
  output: {
    // Code mode puts this schema in every prompt, so `task` is declared only where it can occur.
    schema: record({
      questionId: requiredString,
      status: { type: "string", enum: ["answered", "unanswered", "passed_up"] },
      ...outcomeProperties,
      ...hasTasks ? { task: briefStatusSchema } : {}
    }),
    render(_args, { questionId, status, task, ...outcome }) {
      const passed = `Passed up ${questionId}. ${status === "passed_up" ? "A note will give you" : "The child has"} the outcome.`;
      const reply = status && status !== "passed_up" && describeOutcome(outcome);
      return lines(status ? passed : `Answered ${questionId}.`, reply, task && describeTask(task));
    }
  },
  isConcurrencySafe: () => true,
  async execute(args, exec) {
    const parent = callerOf(exec);
    const questions = answers.give(parent, args);
    const outcome = !isBlank(args.pass_up) && await passing.awaitReply(parent, exec, questions);
    const passed = outcome === void 0 ? { status: "passed_up" } : outcome && outcomeValue(outcome);
    const run = hasTasks && questions.find(({ run: run2 }) => run2.mode === "sync")?.run;
    const task = run && await statuses.follow(parent, exec, { run });
    if (outcome) passing.returned(parent, exec, questions);
    return { questionId: questions.map(({ id }) => id).join(", "), ...passed, ...task && { task } };
  }
});

// src/tools/ask-parent.ts
var askParentTool = (asking2, activity) => strictTool({
  name: ASK_PARENT,
  description: "As a subagent, ask your parent, and through it the user, and pause for the answer. Only for real ambiguity or a costly assumption you cannot check; you have few questions. Give context.",
  parameters: {
    question: requiredString,
    options: { type: "array", items: { type: "string" } },
    fallback: { type: "string", description: "What you will do without an answer." }
  },
  output: {
    schema: record({
      status: { ...requiredString, enum: ["answered", "unanswered"] },
      questionId: optionalString,
      ...outcomeProperties,
      note: optionalString
    }),
    render: (_args, outcome) => lines([describeOutcome(outcome), outcome.note].filter(Boolean).join(" "))
  },
  isConcurrencySafe: () => true,
  async execute(ask, exec) {
    const question = await asking2.put(callerOf(exec), ask, exec.signal, activity.cutoffOf(exec));
    const value = outcomeValue(await outcomeOf(question));
    if (value.status === "answered" && "id" in question) return { ...value, questionId: question.id };
    return { ...value, note: withoutAnswer(ask.fallback) };
  }
});
var keepAnswersWhole = ({ name: name2, agent }, result, next) => {
  const isAnswer = (name2 === ASK_PARENT || name2 === ASK_USER) && agent && parentIdOf(agent.session.header);
  if (!isAnswer || result.isError) return next();
  return next().then((decision) => {
    if (decision.kind !== "accept" || decision.content) return decision;
    const { content: _, ...accepted } = decision;
    return { value: result.value, ...accepted };
  });
};

// src/tools/ask-user.ts
var option = object({ label: string2(), description: string2().optional() });
var item = object({
  id: string2(),
  question: string2(),
  header: string2().optional(),
  options: array(option).default([]),
  multi_select: boolean2().optional()
});
var call = object({ questions: array(item) });
function answerAskUser(host, asking2, activity) {
  host.around("tools/execute", (exec, next) => {
    const { agent, name: name2 } = exec;
    if (name2 !== ASK_USER || !agent || !parentIdOf(agent.session.header) || host.config.maxQuestions === 0)
      return next();
    const { data } = call.safeParse(exec.arguments);
    if (!data || !toolOf(host.ctx, exec)) return next();
    return Promise.all(data.questions.map((asked) => ask(agent, exec, asked))).then((answers) => ({
      isError: false,
      value: wellFormed({ answers }),
      content: []
    }));
  });
  async function ask(child, exec, asked) {
    const { id, header, multi_select: several } = asked;
    const options = asked.options.map(({ label, description }) => description ? `${label}: ${description}` : label);
    const question = `${header ? `${header}: ` : ""}${asked.question}${several ? " (Name several if you wish.)" : ""}`;
    try {
      const put = await asking2.put(child, { question, options, forUser: true }, exec.signal, activity.cutoffOf(exec));
      const outcome = outcomeValue(await outcomeOf(put));
      const isAnswer = (text2 = "") => outcome.answer !== void 0 && oneLine(text2) === oneLine(outcome.answer);
      const selected = asked.options.filter(({ label }, index) => isAnswer(label) || isAnswer(options[index]));
      const next = outcome.answer === void 0 ? ` ${withoutAnswer()}` : "";
      return { id, selected: selected.map(({ label }) => label), custom: describeOutcome(outcome) + next };
    } catch (error2) {
      return { id, selected: [], custom: `Not asked. ${errorChain(error2)}` };
    }
  }
}

// src/tools/cancel.ts
var STOPPING_SECONDS = 10;
var cancelTool = (runs, statuses) => strictTool({
  name: CANCEL,
  description: "Stop your direct child. Returns its status and any partial output.",
  parameters: { agent_id: requiredString },
  output: { schema: briefStatusSchema, render: (_args, child) => lines(describeTask(child)) },
  isConcurrencySafe: () => true,
  async execute({ agent_id: target }, exec) {
    const parent = callerOf(exec);
    const run = await statuses.require(parent, exec, target);
    runs.stop(run, "parent");
    const status = await statuses.follow(parent, exec, { run, seconds: STOPPING_SECONDS, undisturbed: true });
    return run.ending ? status : { ...status, reason: "it is stopping, but one of its calls has not returned yet" };
  }
});

// src/tools/check.ts
var MAX_WAIT_SECONDS = 3600;
var checkTool = (statuses) => strictTool({
  name: CHECK,
  description: "List your children's progress and open questions.",
  parameters: {
    agent_id: { type: "string", description: "Only this child, with its result." },
    wait_seconds: {
      type: "number",
      description: `Wait up to this long (max ${MAX_WAIT_SECONDS}) until one finishes or asks. Do not poll.`
    }
  },
  output: {
    schema: record({ children: { type: "array", required: true, items: childStatusSchema } }),
    render: (_args, found) => lines(describeChildren(found.children))
  },
  isConcurrencySafe: () => true,
  async execute({ agent_id: target, wait_seconds: seconds = 0 }, exec) {
    const parent = callerOf(exec);
    if (seconds < 0 || seconds > MAX_WAIT_SECONDS) {
      throw new HarnessError(`wait_seconds must be from 0 to ${MAX_WAIT_SECONDS}, got ${seconds}.`, "INVALID_ARGS");
    }
    if (!target?.trim()) return { children: await statuses.checkAll(parent, exec, seconds) };
    const run = await statuses.require(parent, exec, target);
    return { children: [await statuses.follow(parent, exec, { run, seconds })] };
  }
});

// src/tools/parent-message.ts
var parentMessageTool = (delivery, runs, asks) => strictTool({
  name: PARENT_MESSAGE,
  description: `As a subagent, send your parent a finding or blocker while you keep working. Not for your final result.${asks ? ` For a decision, use ${ASK_PARENT}.` : ""}`,
  parameters: {
    message: requiredString,
    mode: {
      type: "string",
      enum: ["followup", "steer"],
      description: "followup (default) may not be read until you finish. steer, for a blocker, is read at its next step."
    }
  },
  output: {
    schema: record({ delivered: requiredBoolean, parentSessionId: requiredString, mode: requiredString, ...receipt }),
    render: (_args, sent) => lines("Delivered to your parent.", sent.note)
  },
  async execute({ message, mode = "followup" }, exec) {
    const child = callerOf(exec);
    const { name: name2, parentId } = runs.runOf(child);
    const sent = await delivery.report(child, name2, message, mode, exec.signal);
    return { delivered: true, parentSessionId: parentId, mode, ...sent };
  }
});

// src/tools/pointers.ts
function pointToOwnTools(host, runs, questions) {
  host.around("tools/post-execute", (exec, result, next) => {
    const pointer = exec.agent && pointerFor(exec.agent, exec, result.isError);
    if (!pointer) return next();
    return next().then(
      (decision) => decision.kind !== "accept" || decision.value !== void 0 ? decision : { ...decision, content: [...decision.content ?? result.content, textBlock(`
${pointer}`)] }
    );
  });
  function pointerFor(agent, exec, failed) {
    const childCalled = (typed) => runs.of(agent).find((run2) => isCalled(run2, typed));
    if (exec.name === "job_output" && failed && host.tools.has(CHECK))
      return childCalled(String(argument(exec, "job_id"))) && `That is a child, not a job: use ${CHECK}.`;
    if (exec.name !== "send_message") return void 0;
    const [target, parentId] = [targetOf(exec), parentIdOf(agent.session.header)];
    if (failed) return parentId && [parentId, "parent"].includes(target) && `Use ${SEND_MESSAGE} to reach your parent.`;
    const run = childCalled(target);
    const open2 = questions.of(agent.id).find((question) => question.run === run && question.place !== "up");
    if (open2) return notAnAnswer(open2);
    const isQueued = run?.child?.inbox.nextTurn.some((message) => senderOf(message) === agent.id);
    return isQueued && `It reads that only once it has finished. To redirect it now, use ${SEND_MESSAGE}.`;
  }
}
var guardTypes = (host, types) => (exec) => {
  const name2 = STARTING_TOOLS.includes(exec.name) && argument(exec, "subagent_type");
  if (!name2 || !exec.agent || Object(toolOf(host.ctx, exec)?.parameters.properties).subagent_type) return void 0;
  const isOurs = types.of(exec.agent).types.some((type) => type.name === String(name2).trim());
  return isOurs ? `${exec.name} takes no subagent_type, so nothing was started. Use ${TASK}.` : void 0;
};

// src/tools/send-message.ts
function checkReachable(user, parent, run) {
  const why = whyUnreachable(run);
  if (why) throw new HarnessError(why, "CHILD_UNAVAILABLE");
  if (run.ending?.reason === STOPPED.user) user.check(parent);
}
var guardStoppedChildren = (runs, user) => (call2) => {
  if (call2.name !== "send_message" || !call2.agent) return void 0;
  const run = runs.of(call2.agent).find((run2) => run2.stopped && isCalled(run2, targetOf(call2)));
  try {
    return void (run && checkReachable(user, call2.agent, run));
  } catch (error2) {
    return errorChain(error2);
  }
};
var sendMessageTool = (host, delivery, runs, questions, user) => strictTool({
  name: SEND_MESSAGE,
  description: 'Message your direct background child, or "parent". Read at its next step, so it redirects a child in mid-run; it resumes a finished one. Never just to acknowledge.',
  parameters: { agent_id: requiredString, message: requiredString },
  output: {
    schema: record({ ...receipt, name: optionalString, openQuestionId: optionalString }),
    render: (args, { name: name2, note }) => lines(`Delivered to ${args.agent_id}${name2 ? ` ("${name2}")` : ""}.`, note)
  },
  async execute({ agent_id: target, message }, exec) {
    const [sender, { signal }] = [callerOf(exec), exec];
    const upwards = /^[\s"'`<]*parent[\s"'`>.]*$/i.test(target);
    const targetId = upwards ? requireParentId(sender) : await runs.resolve(sender, target, signal);
    const isUp = await directionOf(host.ctx, sender, targetId) === "up";
    const run = runs.find(sender, targetId);
    if (run) checkReachable(user, sender, run);
    const sent = isUp ? await delivery.report(sender, runs.runOf(sender).name, message, "steer", signal) : await delivery.toChild(sender, targetId, message, signal);
    const open2 = questions.of(sender.id).find(({ child, place }) => child.id === targetId && place !== "up");
    const more = open2 && { openQuestionId: open2.id, note: [sent.note, notAnAnswer(open2)].join("\n").trim() };
    return { ...sent, ...run && { name: run.name }, ...more };
  }
});

// src/tools/task.ts
var taskTool = (tasks, statuses) => strictTool({
  name: TASK,
  description: "Delegate to one of the types in your context. It starts fresh, and only its conclusion comes back.",
  parameters: {
    subagent_type: requiredString,
    description: { ...requiredString, description: "The whole task or, with prompt, a label." },
    prompt: optionalString,
    mode: { type: "string", enum: ["sync", "async"], description: "sync waits for its result or question." }
  },
  output: { schema: briefStatusSchema, render: (_args, task) => lines(describeTask(task)) },
  isConcurrencySafe: () => true,
  async execute(order, exec) {
    const parent = callerOf(exec);
    const run = await tasks.start(parent, order, exec.signal);
    const undisturbed = exec.parent !== void 0;
    return statuses.follow(parent, exec, { run, undisturbed, seconds: run.mode === "sync" ? Infinity : 0 });
  }
});

// src/turn.ts
function followTurns(host, turns, steps, parents, endings) {
  const { mailbox } = steps;
  host.first("agent/inbox/inserted", ({ agent, message }) => {
    endings.arrived(agent, message);
    turns.arrived(agent, mailbox.arrived(agent, message));
  });
  host.on("agent/status", ({ agent, status }) => status === "running" && turns.woken(agent));
  host.first("agent/pre-step", (step, next) => {
    turns.watchForAbort(step.agent, step.signal);
    return steps.prepare(step, next, { rewrite: endings.completeNotices, extend: parents.beforeStep });
  });
  host.on("llm/stream", (request, next) => {
    const agent = request.sessionId && isAgentLoopRequest(request) && host.ctx.agents.get(request.sessionId);
    if (agent) mailbox.review(agent);
    return next();
  });
  host.on("agent/turn-stopping", async ({ agent, signal }) => {
    await mailbox.beforeEnd(agent, signal);
    parents.remind(agent);
    endings.remind(agent);
  });
  turns.onEnd((agent, end) => {
    mailbox.afterTurn(agent, end);
    endings.afterTurn(agent, end);
    parents.afterTurn(agent, end);
  });
  host.on("agent/status", ({ agent, status }) => {
    if (status === "idle") turns.soon(agent.session, mailbox.review, steps.afterIdle, endings.afterIdle);
  });
  host.on("agent/disposed", ({ agent }) => {
    parents.unloaded(agent);
    endings.stopSyncTasks(agent);
  });
}

// src/index.ts
var name = "subagent-channel";
var inject = ["agents", "llm", "sessions", "subagents", "systemPrompt", "tools"];
var channels = /* @__PURE__ */ new WeakMap();
function apply(ctx, config2) {
  const root = rootOf(ctx);
  const load = channels.get(root) ?? build(() => channels.delete(root));
  channels.set(root, load);
  load(ctx, config2);
}
function build(forget) {
  const host = new Host();
  const turns = createTurns(host);
  const activity = createActivity(host);
  const loops = createLoops(host);
  const mailbox = createMailbox(host, turns, loops);
  const room = createRoom(host, mailbox);
  const steps = createSteps(host, activity, mailbox, room);
  const delivery = createDelivery(host, turns, activity, mailbox, room, loops);
  holdCallsForMessages(host, activity, mailbox);
  const runs = createRuns(host, turns, activity, mailbox);
  const questions = createQuestions(host, mailbox);
  const asking2 = createAsking(host, turns, delivery, runs, questions);
  const user = createUserWords(host, mailbox, room, questions);
  const passing = createPassingUp(host, activity, mailbox, questions, asking2);
  const answers = createAnswers(host, room, questions, user, passing);
  const prompts = createSidePrompts(activity, mailbox, room, user);
  serveBlockedParents(host, activity, runs, questions, createSideRequests(host, activity, questions, answers, prompts));
  keepTime(host, turns, activity, runs, questions);
  answerAskUser(host, asking2, activity);
  pointToOwnTools(host, runs, questions);
  printToTerminal(host, runs, questions);
  const results = createResults(activity, room);
  const waits = createWaits(host, activity, mailbox, runs, questions);
  const statuses = createStatuses(mailbox, runs, results, waits, questions);
  const types = createTypes(host, mailbox, runs);
  const tasks = createTasks(host, activity, mailbox, runs, types);
  const parents = createParentTurns(host, mailbox, runs, questions, user);
  followTurns(host, turns, steps, parents, createEndings(host, mailbox, runs, results, waits));
  const command = subagentsCommand(host, mailbox, runs, questions, {
    list: async (parent) => listing(parent, runs, questions),
    types: (parent) => typesListing(host.ctx, parent, types.of(parent))
  });
  host.around("tools/post-execute", keepAnswersWhole);
  host.hear("close", forget);
  return (ctx, config2) => {
    const [asks, typed] = [config2.maxQuestions > 0, config2.agents.length + config2.agentFolders.length > 0];
    host.load(ctx, config2, [
      parentMessageTool(delivery, runs, asks),
      sendMessageTool(host, delivery, runs, questions, user),
      ...asks || typed ? [checkTool(statuses)] : [],
      ...asks ? [askParentTool(asking2, activity), answerTool(answers, passing, statuses, typed)] : [],
      ...typed ? [taskTool(tasks, statuses), cancelTool(runs, statuses)] : []
    ]);
    ctx.tools.guard(guardStoppedChildren(runs, user));
    if (typed) ctx.tools.guard(guardTypes(host, types));
    if (typed) addCatalog(ctx, types.catalogFor);
    ctx.inject(["commands"], ({ commands }) => void commands.register(command));
  };
}
export {
  Config,
  apply,
  inject,
  name
};
/*! This file includes zod.

MIT License

Copyright (c) 2025 Colin McDonnell

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
