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
var OWN_TOOLS = [PARENT_MESSAGE, SEND_MESSAGE, ASK_PARENT, ANSWER, CHECK, TASK, CANCEL];
var DIALOG_TOOLS = [ASK_USER, "exit_plan_mode"];
var COORDINATION_TOOLS = [
  "send_message",
  "session_send_message",
  "followup_task",
  "report",
  "list_agents",
  "wait_agent",
  "job_list",
  "job_output"
];
var DELEGATION_TOOLS = [
  TASK,
  CANCEL,
  "subagent",
  "subagent_fork",
  "subagent_codex",
  "subagent_claude_code",
  "subagent_oar",
  "workflow",
  "ralph",
  "spawn_teammate",
  "followup_task",
  "interrupt_agent"
];

// src/messages/limits.ts
import { HarnessError } from "@deepseek-ai/dsh-llm";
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
function createResults(turns, room) {
  function bytesFor(parent, count2) {
    const calls = turns.lastCalls(parent).filter(({ name: name2 }) => [TASK, CHECK, ANSWER, CANCEL].includes(name2));
    const share = room.free(parent) * BYTES_PER_TOKEN / Math.max(1, count2 ?? calls.length);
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

// src/children/runs.ts
import { HarnessError as HarnessError2 } from "@deepseek-ai/dsh-llm";

// src/host/inbox.ts
function pending({ inbox }) {
  return inbox.nextStep.concat(inbox.nextTurn);
}
function writeToLog({ session, inbox }, messages, afterResult) {
  const place = { target: "next-step", start: inbox.nextStep.length };
  const removal = { ...place, removedCount: messages.length, inserted: [] };
  session.append("agent/inbox/spliced", { ...place, inserted: messages });
  session.append("agent/inbox/spliced", afterResult ? removal : { ...removal, outcome: "canceled" });
}
function wakeForPending(agent) {
  const mode = agent.inbox.nextTurn.length > 0 ? "followup" : "steer";
  const last = pending(agent).at(-1);
  if (last && agent.inbox.remove(last.id)) agent[mode](last);
}

// src/host/messaging.ts
import { createUserMessage } from "@deepseek-ai/dsh-llm";

// src/host/optional.ts
function optional(ctx, name2) {
  return ctx.get(name2);
}

// src/host/sessions.ts
function isHeadless(ctx) {
  return optional(ctx, "headlessStartup") !== void 0;
}
function ownEvents(session) {
  const start = session.inheritedEventCount ?? session.header.seedLength ?? 0;
  return session.snapshotEvents?.(start) ?? session.events.slice(start);
}
function inheritedInboxEvents(session) {
  return session.snapshotEvents?.(0, session.inheritedEventCount) ?? [];
}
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

// src/host/messaging.ts
var messaging = (ctx) => ctx.subagents;
function relayMessage(senderSessionId, ...texts) {
  return createUserMessage({
    content: texts.map((text2) => ({ type: "text", text: text2 })),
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
  if (service.sendMessage) return service.sendMessage(sender, to, content.slice(1), { signal });
  if (service.followup) return service.followup(sender, to, content, { source, signal });
  throw new Error("this DSH release has no call that reaches a subagent");
}
function resumesParents(ctx) {
  return messaging(ctx).rootOf !== void 0;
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
function createTurns(host, changes) {
  const states = /* @__PURE__ */ new WeakMap();
  const stoppedAndUnloaded = /* @__PURE__ */ new Map();
  const endListeners = [];
  let headless;
  host.on("agent/created", ({ agent }) => void stateOf(agent.session));
  host.onLoad(() => {
    for (const { session } of host.ctx.agents.list()) stateOf(session);
  });
  host.onLog((session, event) => {
    const state = states.get(session);
    if (!state) return;
    const { end } = state;
    follow(state, event);
    if (state.end && !end) announce(session, state.end);
  });
  host.on("agent/pre-step", ({ agent, signal }, next) => watchForAbort(agent, signal) ?? next(), {
    prepend: true
  });
  host.on("subagent/end", ({ id }) => {
    const child = host.ctx.agents.get(id);
    if (child) stateOf(child.session).finished = true;
  });
  host.on("agent/disposed", ({ agent }) => {
    if (stateOf(agent.session).stopped) remember(stoppedAndUnloaded, agent.id, true, STOPS_KEPT);
    else stoppedAndUnloaded.delete(agent.id);
  });
  function onEnd(listener) {
    endListeners.push(listener);
  }
  function onIdle(listener) {
    host.on("agent/status", ({ agent, status }) => {
      if (status === "idle") soon(agent.session, listener);
    });
  }
  function isStopped(id) {
    const agent = host.ctx.agents.get(id);
    return agent ? stateOf(agent.session).stopped : stoppedAndUnloaded.has(id);
  }
  function awaitsUser({ session }) {
    return stateOf(session).unprompted === true && !parentIdOf(session.header);
  }
  function isFinished(agent) {
    return host.ctx.agents.get(agent.id) !== agent || stateOf(agent.session).finished === true;
  }
  function endsWithResult(agent) {
    headless ??= isHeadless(host.ctx);
    return headless || parentIdOf(agent.session.header) !== void 0;
  }
  function lastEnd({ session }) {
    return stateOf(session).end;
  }
  function lastReply({ session }) {
    return stateOf(session).reply?.data.message.content ?? [];
  }
  function lastWords({ session }) {
    const { words, loadedAt } = stateOf(session);
    return words && words.seq >= loadedAt ? words.data.message.content : [];
  }
  function lastCalls(agent) {
    return lastReply(agent).filter((block) => block.type === "tool-call");
  }
  function answeredIn(agent) {
    const { reply, loadedAt } = stateOf(agent.session);
    if (!reply || reply.data.interrupted || lastCalls(agent).length > 0) return void 0;
    return reply.seq >= loadedAt ? "this run" : "an earlier run";
  }
  function watchForAbort({ session }, signal) {
    const state = stateOf(session);
    if (state.signal === signal) return;
    state.signal = signal;
    signal.addEventListener("abort", () => {
      const end = { kind: "aborted", reason: signal.reason };
      state.stopped ||= isUserStop(end);
      if (state.end) return;
      state.unprompted ||= isUserStop(end);
      state.end = end;
      announce(session, end);
    });
  }
  function announce(session, end) {
    soon(session, (agent) => {
      for (const listener of endListeners) listener(agent, end);
      changes.announce(agent.id);
    });
  }
  function soon(session, work) {
    queueMicrotask(() => {
      const agent = host.ctx.agents.get(session.id);
      if (agent?.session === session) host.guard(() => work(agent));
    });
  }
  function stateOf(session) {
    let state = states.get(session);
    if (!state) {
      state = { stopped: false, loadedAt: session.seq };
      for (const event of ownEvents(session)) follow(state, event);
      states.set(session, state);
    }
    return state;
  }
  return {
    onEnd,
    onIdle,
    isStopped,
    awaitsUser,
    isFinished,
    endsWithResult,
    lastEnd,
    lastReply,
    lastWords,
    lastCalls,
    answeredIn
  };
}
function follow(state, event) {
  if (event.type === "turn/start") state.end = void 0;
  if (event.type === "step/start") state.stopped = false;
  if (event.type === "assistant/message") {
    state.reply = event;
    if (event.data.message.content.some((block) => block.type === "text" && block.text.trim())) state.words = event;
  }
  if (event.type === "agent/inbox/spliced" && event.data.inserted.some(isFromUser)) state.unprompted = false;
  if (event.type !== "turn/end") return;
  if (!state.end) state.unprompted ||= isUserStop(event.data.reason);
  state.end = event.data.reason;
  state.stopped ||= isUserStop(state.end);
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
function toName(text2) {
  const start = text2.trimStart().slice(0, 10 * NAME_LENGTH);
  return clip(start.replace(/\s+/g, " ").replace(INVISIBLE, "").replaceAll('"', "'").trim(), NAME_LENGTH);
}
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
var DECLINED = "the user declined";
var SECTIONS = { asked: "It asked", put: "Passed up as", answer: "Answer", text: "Their words" };
function headlineOf(fact) {
  if (fact.kind === "side-request") return `A side request used ${fact.tokens} tokens, ${fact.cached} of them cached.`;
  if (fact.kind === "told") return `The user sent "${fact.name}" a message.`;
  if (fact.kind === "stopped") return `The user stopped "${fact.name}". Do not start it again unless they ask.`;
  const question = `Question ${fact.questionId} from "${fact.name}"`;
  if (fact.kind === "passed") return `${question} was passed up to ${fact.to}.`;
  if (fact.kind === "unanswered") return `${question} ended unanswered: ${fact.reason.replace(BREAK, " ")}.`;
  return `${question} was answered by ${ANSWERED_BY[fact.by]}${fact.tokens ? ` (${fact.tokens} tokens)` : ""}.`;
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
var BELL = "[Subagent record] Mail is waiting.";
var OUR_SENDER = /^Agent "(.*)" sent a message:\n$/;
var DSH_SENDER = /^Agent (.*) sent a message: $/;
var FRAME = /^\[Subagent (?:message|question (\S+)) from \S+\]\n(.*)\n---\n/;
var NOTE = /^\[Subagent (?:note|record)\] (.*)/;
var frames = /* @__PURE__ */ new WeakMap();
function frameOf(message) {
  if (message.source.kind !== "agent-message") return void 0;
  if (!frames.has(message)) frames.set(message, parse(message.content));
  return frames.get(message);
}
function parse(content) {
  const [text2, sender] = [textOf(content.slice(-1)), textOf(content.slice(0, -1))];
  const [, ourName] = OUR_SENDER.exec(sender) ?? [];
  const [prefix, questionId, notice] = FRAME.exec(text2) ?? [];
  if (prefix !== void 0) {
    const name2 = ourName ?? DSH_SENDER.exec(sender)?.[1];
    const framed = { body: text2.slice(prefix.length), ...name2 !== void 0 && { name: name2 } };
    if (questionId !== void 0) return { kind: "question", questionId, ...framed };
    return { kind: notice === FROM_CHILD ? "report" : "message", ...framed };
  }
  const [, line] = NOTE.exec(text2) ?? [];
  if (line === void 0 || sender && ourName === void 0) return void 0;
  const kind = line.endsWith(NOT_THE_USER) ? "note" : "record";
  const fact = parseFact(kind === "note" ? line.slice(0, -NOT_THE_USER.length) : line, text2);
  const [, verb, ids = ""] = /^(Held|Dropped): (.*)/.exec(line) ?? [];
  return { kind, ...fact && { fact }, ...verb && { mark: { verb, ids: ids.split(" ") } } };
}
function parseFact(headline, whole) {
  const sections = {};
  for (const part of whole.split(/\n(?!> )/).slice(1)) {
    const [label, ...lines2] = part.split("\n> ");
    for (const [key, known] of Object.entries(SECTIONS)) {
      if (label === `${known}:`) sections[key] = lines2.join("\n");
    }
  }
  const { asked = "", put, answer = "", text: text2 = "" } = sections;
  const [, tokens, cached] = /^A side request used (\d+) tokens, (\d+)/.exec(headline) ?? [];
  if (tokens) return { kind: "side-request", tokens: Number(tokens), cached: Number(cached) };
  const [, verb, child = ""] = /^The user (sent|stopped) "([^"]*)"/.exec(headline) ?? [];
  if (verb) return verb === "sent" ? { kind: "told", name: child, text: text2 } : { kind: "stopped", name: child };
  const [, questionId, name2 = "", end = ""] = /^Question (\S+) from "([^"]*)" (.*)\.$/.exec(headline) ?? [];
  if (!questionId) return void 0;
  const about = { questionId, name: name2, asked };
  const [, reason] = /^ended unanswered: (.*)/.exec(end) ?? [];
  if (reason !== void 0) return { kind: "unanswered", ...about, reason };
  const [, to] = /^was passed up to (.*)/.exec(end) ?? [];
  if (to === "the user" || to === "your parent") return { kind: "passed", ...about, to, put: put ?? "" };
  const [, words, used] = /^was answered by (.*?)(?: \((\d+) tokens\))?$/.exec(end) ?? [];
  const by = Object.keys(ANSWERED_BY).find((key) => ANSWERED_BY[key] === words);
  return by && { kind: "answered", ...about, by, answer, ...put && { put }, ...used && { tokens: Number(used) } };
}
function factOf(message) {
  const frame2 = frameOf(message);
  return frame2 && "fact" in frame2 ? frame2.fact : void 0;
}
function markOf(message) {
  const frame2 = message && frameOf(message);
  return frame2 && "mark" in frame2 ? frame2.mark : void 0;
}
function textOf(content) {
  return content.map((block) => block.type === "text" ? block.text : "").join("");
}

// src/children/runs.ts
var FINISHED_KEPT = 100;
var STOPPED = {
  user: "the user stopped it",
  parent: "you stopped it",
  above: "it was stopped with you",
  ancestor: "an agent above you stopped it"
};
function createRuns(host, changes, turns, labels, mailbox, steps) {
  const runs = /* @__PURE__ */ new WeakMap();
  const loadedRuns = /* @__PURE__ */ new Map();
  const families = /* @__PURE__ */ new WeakMap();
  const listeners = [];
  host.on("subagent/start", ({ id }) => started(host.ctx.agents.get(id)));
  host.on(
    "subagent/end",
    ({ id, stopReason, lastAssistantMessage = [] }) => unloaded(loadedRuns.get(id), stopReason, lastAssistantMessage)
  );
  host.onLoad(() => {
    for (const run of loadedRuns.values()) if (host.ctx.agents.get(run.id) !== run.child) unloaded(run);
    for (const agent of host.ctx.agents.list()) if (!loadedRuns.has(agent.id)) started(agent);
  });
  host.on("agent/status", ({ agent, status }) => {
    const run = runs.get(agent);
    if (run?.ending && status === "running")
      Object.assign(run, { ending: void 0, stopped: void 0, resultIn: void 0 });
  });
  turns.onIdle((agent) => {
    const [run, end] = [loadedRuns.get(agent.id), turns.lastEnd(agent)];
    if (run && end && !ranToItsEnd(end) && agent.status === "idle" && pending(agent).length > 0) finish(run, agent);
  });
  function onEnd(listener) {
    listeners.push(listener);
  }
  function runOf(child, parentId) {
    const budget = { used: 0, declined: /* @__PURE__ */ new Set() };
    const run = runs.get(child) ?? { id: child.id, parentId, number: 0, child, budget };
    runs.set(child, run);
    return run;
  }
  function nameOf({ child, lastName = "" }) {
    return child ? toName(labels.of(child)) : lastName;
  }
  function running(parentId) {
    return [...loadedRuns.values()].filter((run) => !run.ending && (!parentId || run.parentId === parentId));
  }
  function below(parentId) {
    return running(parentId).flatMap((run) => [run, ...below(run.id)]);
  }
  function childrenOf(parent) {
    const finished = [...familyOf(parent).finished.values()].filter(({ id }) => !loadedRuns.has(id));
    const loaded = [...loadedRuns.values()].filter(({ parentId }) => parentId === parent.id);
    return [...finished, ...loaded].sort((a, b) => a.number - b.number);
  }
  function find(parent, id) {
    const run = loadedRuns.get(id) ?? familyOf(parent).finished.get(id);
    return run?.parentId === parent.id ? run : void 0;
  }
  async function resolve(caller, typed, signal) {
    const bare = typed.trim().replace(/^"(.*)"$/, "$1");
    const id = await resolveId(host.ctx, caller, bare, signal);
    if (find(caller, id)) return id;
    const [named, another] = childrenOf(caller).filter((run) => nameOf(run) === bare);
    return named && !another ? named.id : id;
  }
  function checkTakesMessages(parent, id) {
    const run = find(parent, id);
    if (run?.task?.mode !== "sync") return;
    const now = run.ending ? "has finished" : "takes no messages. Answer any question it has open, or wait for its result";
    throw new HarnessError2(
      `Nothing was sent: the sync task "${nameOf(run)}" ${now}. For work that continues, start an async task.`,
      "CHILD_UNAVAILABLE"
    );
  }
  function stop(run, by, quiet = by !== "parent") {
    if (run.ending || !run.child) return;
    const parent = host.ctx.agents.get(run.parentId);
    if (parent && quiet) steps.hush(parent, run.id);
    run.stopped ??= by;
    for (const own of running(run.id)) stop(own, "above");
    run.child.cancel({ kind: by === "user" ? "user" : "parent" });
  }
  function started(child) {
    const parentId = child && parentIdOf(child.session.header);
    if (!parentId) return;
    const run = runOf(child, parentId);
    const parent = host.ctx.agents.get(parentId);
    if (parent) run.number = find(parent, child.id)?.number ?? ++familyOf(parent).count;
    loadedRuns.set(child.id, run);
  }
  function unloaded(run, stopReason, lastWords) {
    if (!run?.child) return;
    const { child } = run;
    const parent = host.ctx.agents.get(run.parentId);
    loadedRuns.delete(run.id);
    run.lastName = nameOf(run);
    run.child = void 0;
    if (parent) remember(familyOf(parent).finished, run.id, run, FINISHED_KEPT);
    if (parent && !run.stopped) mailbox.senderEnded(parent, run.id);
    finish(run, child, stopReason, lastWords);
  }
  function finish(run, child, stopReason, reply = turns.lastReply(child)) {
    const stopped = run.stopped && { status: "cancelled", reason: STOPPED[run.stopped] };
    const ending = stopped ?? endingOf(turns.lastEnd(child), stopReason);
    run.ending = { ...ending, result: textOf(ending.status === "completed" ? reply : turns.lastWords(child)) };
    for (const listener of listeners) listener(run);
    changes.announce(run.parentId);
  }
  function familyOf(parent) {
    const family = families.get(parent) ?? { count: 0, finished: /* @__PURE__ */ new Map() };
    families.set(parent, family);
    return family;
  }
  return { onEnd, runOf, nameOf, running, below, of: childrenOf, find, resolve, checkTakesMessages, stop };
}
function endingOf(end, stopReason = "completed") {
  const failed = (reason) => ({ status: "failed", reason });
  if (end?.kind === "error")
    return failed(`it ran into an error (${clip(end.error.message.replace(/\s+/g, " "), 300)})`);
  if (end?.kind === "max-tokens") return failed("it hit its token limit");
  if (end?.kind === "blocked") return failed("a hook rejected its input");
  if (end?.kind === "aborted" || stopReason === "aborted") {
    return {
      status: "cancelled",
      reason: end?.kind === "aborted" && end.reason.kind === "user" ? STOPPED.user : "it was interrupted"
    };
  }
  return stopReason === "completed" ? { status: "completed" } : failed("it ended without the result asked of it");
}

// src/children/statuses.ts
import { HarnessError as HarnessError3 } from "@deepseek-ai/dsh-llm";
var NOBODY = "nobody";
function createStatuses(mailbox, runs, results, waits, questions) {
  async function checkAll(parent, exec, seconds) {
    const { reason } = seconds > 0 ? await waits.wait(parent, exec, { seconds }) : {};
    const bytes = bytesFor(parent, exec) / questions.of(parent.id).length;
    return runs.of(parent).map((run) => statusOf(parent, run, bytes, reason));
  }
  async function require2(parent, exec, target) {
    const run = runs.find(parent, await runs.resolve(parent, target, exec.signal));
    if (run) return run;
    throw new HarnessError3(
      `"${target}" is not one of your running children or the last ${FINISHED_KEPT} to finish since this session was loaded. Call subagent_check without agent_id to list them.`,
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
    return { ...status, result: await results.bound(parent, run.id, run.ending.result, bytes) };
  }
  function bytesFor(parent, exec) {
    return exec.parent ? Infinity : results.bytesFor(parent);
  }
  function statusOf(parent, run, questionBytes, waitEnded) {
    const child = { agentId: run.id, name: runs.nameOf(run) };
    if (run.ending) {
      const { result: _, ...ending } = run.ending;
      return { ...child, ...ending, ...isInMail(parent, run) && { resultFollows: true } };
    }
    const above = parentIdOf(parent.session.header) ? "your parent" : "the user";
    const asked = questions.of(parent.id).filter((question) => question.run === run).map(({ id, text: text2, place }) => {
      if (place === "up" || place === "held") return { id, with: place === "up" ? above : NOBODY };
      return mailbox.holdsQuestion(parent, id) ? { id } : { id, text: clipBytes(text2, questionBytes) };
    });
    if (asked.length > 0) return { ...child, status: "waiting_for_answer", questions: asked };
    return { ...child, status: "running", ...waitEnded && { reason: `the wait ended because ${waitEnded}` } };
  }
  function isInMail(parent, { id, resultIn }) {
    const { letters } = mailbox.of(parent);
    if (resultIn) return resultIn === "a report to come" || letters.has(resultIn);
    const isNotice = (message) => isResultNotice(message) && senderOf(message) === id;
    return pending(parent).some(isNotice) || letters.values().some(({ message }) => isNotice(message));
  }
  return { checkAll, require: require2, follow: follow2 };
}

// src/children/waits.ts
var BATCH_GRACE_MS = 1e3;
function createWaits(host, changes, turns, activity, mailbox, runs, questions) {
  const waiting = /* @__PURE__ */ new Set();
  const closed = new AbortController();
  const seenByProgram = /* @__PURE__ */ new WeakMap();
  host.onClose(() => closed.abort());
  async function wait(parent, exec, waitFor) {
    const { run, seconds = Infinity, undisturbed } = waitFor;
    const program = activity.programOf(exec);
    const seen = (program && seenByProgram.get(program)) ?? /* @__PURE__ */ new Set();
    const finishedBefore = new Set(runs.of(parent).filter(({ ending }) => ending));
    const [graceEnds, timeout] = [Date.now() + BATCH_GRACE_MS, Date.now() + seconds * 1e3];
    const cutoff = activity.cutoffOf(exec);
    const signal = AbortSignal.any([exec.signal, closed.signal]);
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
      else if (signal.aborted) reason = "the subagent channel was unloaded";
      if (reason) break;
      await changes.next(parent.id, Math.min(timeout, cutoff, now < graceEnds ? graceEnds : Infinity), signal);
    }
    waiting.delete(waitFor);
    exec.signal.throwIfAborted();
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
    const answers = turns.lastCalls(parent).filter(({ name: name2 }) => name2 === ANSWER);
    const beingAnswered = (id) => grace && answers.some((call) => call.arguments.includes(id));
    const asked = questionsFor(parent).filter(({ id }) => !beingAnswered(id));
    const held = questions.of(parent.id).filter(({ place }) => place === "held");
    const urgent = [...mailbox.of(parent).letters.values()].filter(({ urgency }) => urgency === "now");
    const messages = [...parent.inbox.nextStep, ...urgent.map(({ message }) => message)].filter((message) => {
      const kind = frameOf(message)?.kind;
      return isFromUser(message) || senderOf(message) && kind !== "question" && kind !== "note" && kind !== "record";
    });
    return [
      ...asked.map(({ id }) => ({ id, reason: "a child has a question for you" })),
      ...held.map(({ id }) => ({ id, reason: "a child is paused until the user's next prompt" })),
      ...messages.map((message) => ({
        id: message.id,
        reason: `${isFromUser(message) ? "the user" : "an agent"} has sent you a message`
      }))
    ];
  }
  return { wait, isAwaited, questionsFor };
}

// src/commands/subagents.ts
import { createUserMessage as createUserMessage2, errorChain } from "@deepseek-ai/dsh-llm";

// src/commands/listing.ts
var QUESTION_LENGTH = 200;
var PLACES = { parent: "", side: "", up: " (passed up)", held: " (waits for your next prompt)" };
var count = (number3, noun) => `${number3.toLocaleString("en")} ${noun}${number3 === 1 ? "" : "s"}`;
function listing(parent, runs, questions) {
  const [children, open] = [runs.of(parent), questions.of(parent.id)];
  const rows = children.flatMap((run) => {
    const asked = open.filter((question) => question.run === run);
    const status = run.ending?.status ?? (run.stopped ? "stopping" : asked.length > 0 ? "waiting for an answer" : "running");
    const lines2 = asked.map(({ id, ask, place }) => {
      const question = clip(ask.question.replace(/\s+/g, " "), QUESTION_LENGTH);
      return `   ${id}${PLACES[place]}: ${question}`;
    });
    return [`${run.number}. ${runs.nameOf(run)}: ${status}`, ...lines2];
  });
  const sides = ownEvents(parent.session).flatMap((event) => event.type === "agent/inbox/spliced" ? event.data.inserted.map(factOf) : []).filter((fact) => fact?.kind === "side-request");
  const sum = (key) => sides.reduce((total, side) => total + side[key], 0);
  const summary = `${count(children.length, "subagent")}, ${runs.running(parent.id).length} running, ${count(open.length, "open question")}`;
  return [
    children.length > 0 ? summary : "No subagents since this session was loaded.",
    ...rows,
    `${count(sides.length, "side request")} so far, ${count(sum("tokens"), "token")} (${sum("cached").toLocaleString("en")} cached).`
  ].join("\n");
}

// src/commands/subagents.ts
var FORMS = {
  tell: "/subagents tell <number or id> <text>",
  answer: "/subagents answer <question id> <text>",
  stop: "/subagents stop <number or id>"
};
var LIST = "Type /subagents to list them.";
function subagentsCommand(mailbox, runs, questions) {
  async function running(parent, typed, signal) {
    const number3 = Number(/^#?(\d+)[.:,]?$/.exec(typed.normalize("NFKC"))?.[1]);
    const run = runs.of(parent).find((run2) => run2.number === number3) ?? runs.find(parent, await runs.resolve(parent, typed, signal));
    if (!run) throw new Error(`There is no subagent "${typed}". ${LIST}`);
    if (run.stopped && !run.ending)
      throw new Error(`"${runs.nameOf(run)}" is stopping, but one of its calls has not returned yet. ${LIST}`);
    if (run.child && !run.ending) return { run, child: run.child };
    throw new Error(
      `"${runs.nameOf(run)}" has finished (${run.ending?.status}). Type /subagents to see which are running.`
    );
  }
  function answer(asked, text2) {
    questions.end(asked, { status: "answered", by: "user", answer: text2 });
    return `Answered ${asked.map(({ id, run }) => `"${runs.nameOf(run)}" (${id})`).join(", ")}.`;
  }
  async function tell(parent, run, child, text2) {
    const name2 = runs.nameOf(run);
    const asked = questions.of(parent.id).filter((question) => question.run === run);
    if (asked.length > 1)
      throw new Error(`"${name2}" is paused on ${asked.map(({ id }) => id).join(" and ")}. Type ${FORMS.answer}`);
    if (asked.length === 1) return answer(asked, text2);
    const words = createUserMessage2({ content: [{ type: "text", text: text2 }], source: { kind: "user" } });
    await Promise.all([
      mailbox.keep(child, words, "now"),
      mailbox.log(parent, run.id, "note", { kind: "told", name: name2, text: text2 })
    ]);
    return `Sent to "${name2}". It reads this at its next step.`;
  }
  async function stop(parent, run) {
    const name2 = runs.nameOf(run);
    const saved = mailbox.log(parent, run.id, "note", { kind: "stopped", name: name2 });
    runs.stop(run, "user");
    await saved;
    return `Stopped "${name2}".`;
  }
  async function handle(parent, input, signal) {
    const [, word2 = "", target = "", text2 = ""] = /^(\S*)\s*("[^"]*"|\S*)\s*(.*)$/s.exec(input.trim()) ?? [];
    const verb = word2.toLowerCase();
    if (verb === "" || verb === "list") return listing(parent, runs, questions);
    if (verb !== "tell" && verb !== "answer" && verb !== "stop") {
      throw new Error(`There is no "${word2}". Type /subagents, or ${Object.values(FORMS).join(", or ")}`);
    }
    if (!target || isBlank(text2) !== (verb === "stop")) throw new Error(`Type ${FORMS[verb]}`);
    if (verb === "answer") {
      try {
        return answer(questions.select(parent, target), text2);
      } catch (error) {
        throw new Error(`${errorChain(error)} ${LIST}`);
      }
    }
    const { run, child } = await running(parent, target, signal);
    return verb === "stop" ? stop(parent, run) : tell(parent, run, child, text2);
  }
  return {
    name: "subagents",
    description: "List subagents and their questions; tell, answer or stop one",
    input: { hint: "[tell <number> <text> | answer <question id> <text> | stop <number>]" },
    handler: ({ agent, rawInput, signal }) => handle(agent, rawInput, signal).then(
      (text2) => ({ kind: "success", text: text2 }),
      (error) => ({ kind: "error", text: errorChain(error) })
    )
  };
}

// src/host/activity.ts
import { isAgentLoopRequest } from "@deepseek-ai/dsh-llm";

// src/host/calls.ts
var argument = (call, key) => Object(call.arguments)[key];
var isJobWait = (call) => call.name === "job_output" && argument(call, "wait") === true;
var isPassUp = (call) => call.name === ANSWER && Boolean(argument(call, "pass_up"));
function interruptTarget(call) {
  return call.name === "interrupt_agent" ? String(argument(call, "agent_id") ?? argument(call, "agent")) : void 0;
}
function programLimitMs(ctx, program) {
  const timeout = optional(ctx, "ptcRuntime")?.timeout;
  if (!timeout) return optional(ctx, "codeRuntime")?.config?.maxWallMs ?? Infinity;
  return Math.min(Number(argument(program, "timeoutMs")) || timeout.defaultMs, timeout.maxMs);
}
function withTool(request, tool) {
  if (request.tools?.some(({ name: name2 }) => name2 === tool.name)) return request;
  const { toolHistory: _, ...rest } = request;
  return { ...rest, tools: [...request.tools ?? [], tool], messages: request.messages.map(withoutSignatures) };
}
function withoutSignatures(message) {
  if (message.source?.kind !== "model") return message;
  const { replayState: _, ...source } = message.source;
  return { ...message, source };
}
async function retryDelayMs(ctx, request, failure, retry) {
  const { retryPolicy: policy } = await ctx.llm.prepareCall({ provider: request.provider, model: request.model });
  const askedMs = failure.providerRetryAfterMs ?? 0;
  if (policy.mode === "normal") {
    if (retry > policy.maxRetries || askedMs > policy.maxDelayMs) return void 0;
    if (!policy.retryableCodes.includes(failure.code)) return void 0;
  }
  const jitter = 1 + policy.jitterRatio * (2 * Math.random() - 1);
  return Math.min(askedMs || policy.initialDelayMs * 2 ** (retry - 1) * jitter, policy.maxDelayMs);
}

// src/host/activity.ts
var OWN_DIALOG = "subagent-question";
var DIALOG = "(dialog)";
var PROGRAM_RESERVE = 0.05;
var isDialog = ({ name: name2 }) => name2 === DIALOG || DIALOG_TOOLS.includes(name2);
function createActivity(host, changes) {
  const requests = /* @__PURE__ */ new WeakMap();
  const replies = /* @__PURE__ */ new WeakMap();
  const callsByAgent = /* @__PURE__ */ new WeakMap();
  const first = { prepend: true };
  host.on("llm/stream", (request, next) => {
    const agent = request.sessionId && isAgentLoopRequest(request) && host.ctx.agents.get(request.sessionId);
    if (agent) {
      requests.set(agent, request);
      replies.delete(agent);
    }
    return next();
  });
  host.onResult((agent, call, { content }) => {
    if (isDialog(call)) replies.set(agent, [...dialogReplies(agent), { call, content }]);
  });
  host.on("agent/created", ({ agent }) => {
    const parent = liveParentOf(host.ctx, agent);
    for (const call of parent ? openCalls(parent) : []) call.started = (call.started ?? /* @__PURE__ */ new WeakSet()).add(agent);
  });
  host.on("tools/execute", (exec, next) => during(exec.agent, exec, next), first);
  host.on("approval/request", ({ agent }, next) => during(agent, { name: DIALOG }, next), first);
  host.on(
    "user-questions/request",
    ({ agent, questions }, next) => questions[0]?.id === OWN_DIALOG ? next() : during(agent, { name: DIALOG }, next),
    first
  );
  function latestRequest(agent) {
    return requests.get(agent);
  }
  function openCalls(agent) {
    return callsByAgent.get(agent) ?? [];
  }
  function blockers(agent) {
    return openCalls(agent).filter((call) => !isDialog(call) && !OWN_TOOLS.includes(call.name));
  }
  function waitsOn(parent, child) {
    return blockers(parent).some((call) => call.started?.has(child) || isJobWait(call));
  }
  function hasDialog(agent) {
    return openCalls(agent).some(isDialog);
  }
  function isAsking(agent) {
    return openCalls(agent).some((call) => isDialog(call) || call.name === ASK_PARENT);
  }
  function passingUp(agent) {
    return openCalls(agent).filter(isPassUp);
  }
  function dialogReplies(agent) {
    return replies.get(agent) ?? [];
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
    const call = { token: opened.token, name: opened.name, arguments: opened.arguments, openedAt: Date.now() };
    update(agent, [...openCalls(agent), call]);
    try {
      return await next();
    } finally {
      update(agent, openCalls(agent).toSpliced(openCalls(agent).indexOf(call), 1));
    }
  }
  function update(agent, calls) {
    callsByAgent.set(agent, calls);
    changes.announce(agent.id);
  }
  return {
    latestRequest,
    openCalls,
    blockers,
    waitsOn,
    hasDialog,
    isAsking,
    passingUp,
    dialogReplies,
    programOf,
    cutoffOf
  };
}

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
  /** Resolves at the agent's next change, at the time `until`, or when `signal` aborts. */
  next(id, until = Infinity, signal) {
    return new Promise((resolve) => {
      const timer = until < Infinity ? setTimeout(done, Math.max(0, until - Date.now())) : void 0;
      const events = this.#events.on(id, done);
      signal?.addEventListener("abort", done);
      function done() {
        clearTimeout(timer);
        events.off(id, done);
        signal?.removeEventListener("abort", done);
        resolve();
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
  #subscriptions = [];
  #logListeners = [];
  #resultListeners = [];
  #loadListeners = [];
  #closeListeners = [];
  #unloadedAt = /* @__PURE__ */ new WeakMap();
  #closing;
  on(name2, listener, options) {
    this.#subscriptions.push((ctx) => ctx.on(name2, listener, { ...EVERY_AGENT, ...options }));
  }
  /** `listener` hears every tool call that has succeeded. */
  onResult(listener) {
    this.#resultListeners.push(listener);
  }
  /** `listener` hears every event of every log, those written during a reload too. It may not append to that log. */
  onLog(listener) {
    this.#logListeners.push(listener);
  }
  /** `listener` runs after each load, when agents may already be at work. */
  onLoad(listener) {
    this.#loadListeners.push(listener);
  }
  /** `listener` runs once, when the plugin is gone for good. */
  onClose(listener) {
    this.#closeListeners.push(listener);
  }
  load(ctx, config) {
    clearTimeout(this.#closing);
    this.ctx = ctx.extend({ agents: ctx.agents, sessions: ctx.sessions, llm: ctx.llm, subagents: ctx.subagents });
    this.config = config;
    const hear = (session, event) => {
      for (const listener of this.#logListeners) listener(session, event);
    };
    for (const { session } of ctx.agents.list()) {
      const missedFrom = this.#unloadedAt.get(session) ?? session.seq;
      if (missedFrom < session.seq) {
        for (const event of ownEvents(session)) if (event.seq >= missedFrom) hear(session, event);
      }
    }
    ctx.on("session/event", hear, EVERY_AGENT);
    const succeeded = (exec, result) => {
      if (exec.agent && !result.isError)
        for (const listener of this.#resultListeners) listener(exec.agent, exec, result);
    };
    ctx.on("tools/result", succeeded, EVERY_AGENT);
    for (const subscribe of this.#subscriptions) subscribe(ctx);
    for (const listener of this.#loadListeners) listener();
    ctx.effect(() => () => this.#unload());
  }
  #unload() {
    for (const { session } of this.ctx.agents.list()) this.#unloadedAt.set(session, session.seq);
    this.#closing = setTimeout(() => {
      for (const listener of this.#closeListeners.toReversed()) this.guard(listener);
    }, RELOAD_MS).unref();
  }
  /** For work that nobody awaits: an error in it must not take DSH down. */
  guard(work) {
    new Promise((resolve) => resolve(work())).catch((error) => this.ctx.logger.warn(error));
  }
};

// src/host/labels.ts
var TASK_LABEL = `${TASK}: `;
var TASK_HEADING = "\n\n# Task\n\n";
var taskLabel = (type) => TASK_LABEL + type;
var taskBrief = (instructions, description) => instructions + TASK_HEADING + description;
function stored({ session }) {
  const events = ownEvents(session);
  const first = events.find((event) => event.type === "agent/inbox/spliced" && event.data.inserted.length > 0);
  const blocks = first?.type === "agent/inbox/spliced" && first.data.inserted[0]?.content || [];
  const brief = blocks.find((block) => block.type === "text" && !/^Agent .* sent a message: $/.test(block.text));
  const label = events.find((event) => event.type === "subagent/descriptor")?.data.label;
  return { label, brief: brief?.type === "text" ? brief.text : "" };
}
function storedTask(child, { label, brief } = stored(child)) {
  if (!label?.startsWith(TASK_LABEL) || !brief.includes(TASK_HEADING)) return void 0;
  return { type: label.slice(TASK_LABEL.length), description: brief.split(TASK_HEADING).at(-1) ?? "" };
}
function createLabels(host) {
  const names2 = /* @__PURE__ */ new WeakMap();
  const labels = /* @__PURE__ */ new WeakMap();
  host.on("subagent/start", ({ id }) => {
    const child = host.ctx.agents.get(id);
    if (child) names2.set(child, dshNameOf(host.ctx, child));
  });
  host.on("workflow/agent-start", (_run, { childId, label }) => {
    const child = host.ctx.agents.get(childId);
    if (child) labels.set(child, label);
  });
  function fullName(child) {
    const label = labels.get(child) ?? read(child);
    const name2 = names2.has(child) ? names2.get(child) : dshNameOf(host.ctx, child);
    return name2 ? `${name2}: ${label}` : label;
  }
  function read(child) {
    const log = stored(child);
    const task = storedTask(child, log);
    const label = task ? `${task.type}: ${task.description}` : log.label?.trim() || log.brief;
    if (child.session.requestHeader()) labels.set(child, label);
    return label;
  }
  return { of: fullName };
}

// src/host/window.ts
function createWindows(host) {
  const figures = /* @__PURE__ */ new WeakMap();
  host.onLog((session, event) => {
    if ("surfaceOp" in event || event.type === "request/context") figures.delete(session);
  });
  function measure({ session }) {
    const measured = figures.get(session) ?? {
      size: session.requestContext()?.contextWindow,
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

// src/messages/delivery.ts
import { errorChain as errorChain2, HarnessError as HarnessError6 } from "@deepseek-ai/dsh-llm";

// src/messages/adjacency.ts
import { HarnessError as HarnessError4 } from "@deepseek-ai/dsh-llm";
function requireParentId(caller) {
  const parentId = parentIdOf(caller.session.header);
  if (parentId !== void 0) return parentId;
  throw new HarnessError4(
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
  const upwards = parentId === void 0 ? "" : ', or "parent"';
  throw new HarnessError4(
    `"${targetId}" ${problem}, so nothing was sent. Use the id of a child you started${upwards}; they can pass a message on.`,
    "NOT_ADJACENT"
  );
}

// src/messages/room.ts
import { HarnessError as HarnessError5 } from "@deepseek-ai/dsh-llm";
var LEAST_TOKENS = 256;
var NOTES_SHARE = 1 / 8;
var MOST_NOTE_TOKENS = 8e3;
var URGENT_SHARE = 1 / 16;
function createRoom(host, windows, mailbox) {
  function perRequest(agent, like) {
    const { size = like && windows.of(like).size, used = 0 } = agent ? windows.of(agent) : {};
    return size === void 0 ? Infinity : Math.max(LEAST_TOKENS, Math.min(size / 4, (size - used) / 2));
  }
  function forNotes(agent) {
    return notesPart(perRequest(agent)) * BYTES_PER_TOKEN;
  }
  function forSideQuestions(parent) {
    const room = perRequest(parent);
    return room - notesPart(room);
  }
  function free(agent, like, urgent = true) {
    const room = perRequest(agent, like);
    const share = room * (urgent ? 1 : 1 - URGENT_SHARE);
    return Math.max(0, share - notesPart(room) - (agent ? mailbox.of(agent).tokens : 0));
  }
  function inStep(agent, others) {
    const { size = Infinity, used } = windows.of(agent);
    const taken = tokensOfAll(others.map(({ content }) => textOf(content)));
    const room = perRequest(agent);
    const left = size - used - taken;
    return { share: Math.min(room - notesPart(room), left / 2), left };
  }
  function checkUnread(recipient, whose, body) {
    const [unread, size] = [mailbox.of(recipient).bodyBytes, Buffer.byteLength(body)];
    const limit = host.config.maxUnreadBytes;
    if (unread + size <= limit) return;
    throw new HarnessError5(
      `${whose} has ${unread} bytes of unread messages, and ${size} more would pass the limit of ${limit}, so nothing was sent. ${WAY_OUT} Or keep it for later.`,
      "INBOX_FULL"
    );
  }
  return { windows, of: perRequest, forNotes, forSideQuestions, free, inStep, checkUnread };
}
var notesPart = (room) => Math.min(room * NOTES_SHARE, MOST_NOTE_TOKENS);
function checkFits(tokens, whose, body, framed = body) {
  const needed = tokensOf(framed);
  if (needed <= tokens) return;
  const size = Buffer.byteLength(body);
  const room = Math.max(0, Math.floor(size * (1 - (needed - tokens) / tokensOf(body))));
  throw new HarnessError5(
    `This is ${size} bytes. ${whose} has room for about ${room} in its context window for now, so nothing was sent. ${WAY_OUT} Or shorten it.`,
    "INBOX_FULL"
  );
}

// src/messages/delivery.ts
var RESUMED = "Your parent had finished and was resumed to read that.";
function createDelivery(host, turns, labels, mailbox, room, loops) {
  async function report(child, body, mode, signal) {
    const parentId = requireParentId(child);
    checkBody("message", body, host.config.maxMessageBytes);
    loops.check(parentId, child.id, body);
    const message = fromChild(child, formatReport(child.id, body));
    const { messageId, saved } = await toParent(child, message, signal, (parent) => {
      checkRoom(parent, child, body, message, mode === "steer");
      return mode === "steer" ? "now" : "turn";
    });
    return { recipientId: parentId, messageId, durable: await saved };
  }
  async function send(sender, targetId, body, signal) {
    const { ctx, config } = host;
    if (await directionOf(ctx, sender, targetId) === "up") return report(sender, body, "steer", signal);
    checkBody("message", body, config.maxMessageBytes);
    loops.check(sender.id, targetId, body);
    const message = relayMessage(sender.id, formatSender("parent"), formatMessage(sender.id, body));
    checkRoom(ctx.agents.get(targetId), sender, body, message, true);
    const messageId = await sendManaged(ctx, sender, targetId, message, signal).catch(childUnreachable(targetId));
    const child = ctx.agents.get(targetId);
    if (child) mailbox.review(child);
    return { recipientId: targetId, messageId, durable: await save(ctx, child) };
  }
  function fromChild(child, frame2) {
    return relayMessage(child.id, formatSender(toName(labels.of(child))), frame2);
  }
  async function toParent(child, message, signal, admit) {
    const { ctx } = host;
    const parentId = requireParentId(child);
    const unreachable = parentUnreachable(parentId);
    const live = ctx.agents.get(parentId);
    if (live?.status !== "running" && !turns.isStopped(parentId) && await isResumable(parentId)) {
      admit(live);
      const messageId = await sendManaged(ctx, child, parentId, message, signal).catch(unreachable);
      void mailbox.post(child, mailbox.noteTo(child, parentId, formatNote(RESUMED)), "now");
      return { messageId, saved: save(ctx, ctx.agents.get(parentId)) };
    }
    if (!live) await loadAgent(ctx, parentId).catch(unreachable);
    const parent = (live?.status === "running" ? live : ctx.agents.get(parentId)) ?? unreachable("it is no longer loaded");
    if (turns.isFinished(parent)) unreachable("it has finished");
    signal.throwIfAborted();
    return { messageId: message.id, saved: mailbox.post(parent, message, admit(parent)) };
  }
  function checkRoom(recipient, sender, body, message, urgent) {
    const whose = frameOf(message)?.kind === "report" ? "Your parent" : "Your child";
    if (recipient) room.checkUnread(recipient, whose, body);
    checkFits(room.free(recipient, sender, urgent), whose, body, textOf(message.content));
  }
  async function isResumable(parentId) {
    const header = resumesParents(host.ctx) && await findHeader(host.ctx, parentId);
    return Boolean(header && parentIdOf(header));
  }
  return { report, send, fromChild, toParent };
}
function parentUnreachable(id) {
  return (cause) => {
    throw new HarnessError6(
      `Your parent ${id} cannot be reached (${errorChain2(cause)}), so nothing was sent. Put it in your final result.`,
      "PARENT_UNAVAILABLE"
    );
  };
}
function childUnreachable(id) {
  return (cause) => {
    const oneShot = cause instanceof HarnessError6 && cause.code === "NOT_RESUMABLE" && cause.cause === void 0;
    const problem = oneShot ? "is one-shot and takes no messages" : `cannot be reached (${errorChain2(cause)})`;
    throw new HarnessError6(
      `Child ${id} ${problem}, so nothing was sent. Answer any question it has open. For work that continues, start a background subagent or an async task.`,
      "CHILD_UNAVAILABLE"
    );
  };
}

// src/messages/loops.ts
import { crc32 } from "node:zlib";
import { HarnessError as HarnessError7 } from "@deepseek-ai/dsh-llm";
var NOT_WORK = /* @__PURE__ */ new Set([...OWN_TOOLS.filter((name2) => name2 !== TASK), ...COORDINATION_TOOLS, RUN_CODE, "todo_write"]);
var SUBSTANTIAL_BYTES = 400;
var SENTENCES_KEPT = 2e3;
var PAIRS_KEPT = 200;
function createLoops(host) {
  const exchanges = /* @__PURE__ */ new Map();
  const listeners = [];
  host.onResult((agent, { name: name2 }) => {
    if (!NOT_WORK.has(name2)) worked(agent.session);
  });
  host.on("agent/disposed", ({ agent }) => {
    if (!parentIdOf(agent.session.header)) exchanges.delete(agent.id);
  });
  host.onLog((session, event) => {
    if (event.type !== "user/message") return;
    if (isFromUser(event.data)) worked(session);
    else count2(session, event.data);
  });
  function onWork(listener) {
    listeners.push(listener);
  }
  function check(parentId, childId, body) {
    const limit = host.config.maxIdleRoundTrips;
    const exchange = exchanges.get(parentId)?.get(childId);
    if (!exchange || exchange.legs < 2 * limit || isSubstantial(body, new Map(exchange.sentences))) return;
    throw new HarnessError7(
      `You two have gone back and forth ${limit} times without doing any other work, so this was not sent. Messages need no acknowledgement: get on with your task, or finish.`,
      "MESSAGE_LOOP"
    );
  }
  function count2(reader, message) {
    const [sender, frame2] = [senderOf(message), frameOf(message)];
    if (sender === void 0 || frame2?.kind === "note") return;
    const down = sender === parentIdOf(reader.header);
    if (down && !reader.requestHeader()) return;
    const [parentId, childId] = down ? [sender, reader.id] : [reader.id, sender];
    const children = exchanges.get(parentId) ?? /* @__PURE__ */ new Map();
    const exchange = children.get(childId) ?? { legs: 0, sentences: /* @__PURE__ */ new Map() };
    remember(children, childId, exchange, PAIRS_KEPT);
    remember(exchanges, parentId, children, PAIRS_KEPT);
    if (exchange.lastSender !== sender) exchange.legs++;
    exchange.lastSender = sender;
    if (!isSubstantial(frame2 && "body" in frame2 ? frame2.body : textOf(message.content), exchange.sentences)) return;
    exchange.legs = 0;
    for (const listener of listeners) listener(sender);
  }
  function worked({ id, header }) {
    exchanges.delete(id);
    const parentId = parentIdOf(header);
    if (parentId) exchanges.get(parentId)?.delete(id);
    for (const listener of listeners) listener(id);
  }
  return { onWork, check };
}
function isSubstantial(text2, known) {
  if (Buffer.byteLength(text2) < SUBSTANTIAL_BYTES) return false;
  let fresh = 0;
  for (const sentence of text2.split(/[.!?。！？\n]+/, SENTENCES_KEPT / 4)) {
    const checksum = crc32(sentence.trim());
    if (!known.has(checksum)) fresh += Buffer.byteLength(sentence);
    remember(known, checksum, true, SENTENCES_KEPT);
  }
  return fresh >= SUBSTANTIAL_BYTES;
}

// src/messages/digest.ts
import { createUserMessage as createUserMessage3, freezeMessage } from "@deepseek-ai/dsh-llm";
var ORDINARY_BYTES = 8e3;
var SHORTEST_BYTES = 400;
var isNote = (message) => frameOf(message)?.kind === "note";
function isUsersDecision(fact) {
  if (fact?.kind === "answered") return fact.by === "user";
  return fact?.kind === "unanswered" ? fact.reason === DECLINED : fact?.kind === "told" || fact?.kind === "stopped";
}
async function digest(messages, budget, store) {
  const notes = messages.filter(isNote);
  const last = notes.at(-1);
  if (!last) return messages;
  const { groups, left, shortened } = choose(messages, budget());
  const shown = new Map(groups.flatMap((group) => group[0] ? [[group[0].note, retold(group[0].note, group)]] : []));
  const digested = messages.flatMap((message) => isNote(message) ? shown.get(message) ?? [] : message);
  if (left.size === 0 && !shortened) return digested;
  const where = await store?.(notes.map(({ content }) => textOf(content)).join("\n\n")) ?? "The log has them in full.";
  const cut = left.size > 0 ? `${left.size} more notes are left out` : "Long notes are shortened";
  const base = left.has(last) ? last : createUserMessage3({ content: last.content, source: last.source });
  return digested.toSpliced(digested.findLastIndex(isNote) + 1, 0, withText(base, formatNote(`${cut}. ${where}`)));
}
function choose(messages, budget) {
  let [prompts, decided] = [0, ""];
  const notes = messages.flatMap((note) => {
    const fact = factOf(note);
    const said = isFromUser(note) ? note.id : fact && isUsersDecision(fact) ? endingOf2(fact) ?? note.id : decided;
    if (said !== decided) prompts++;
    decided = said;
    return isNote(note) ? { note, prompts, fact } : [];
  });
  const { first = [], then = [] } = Object.groupBy(
    notes.reverse(),
    ({ fact }) => !fact || isUsersDecision(fact) ? "first" : "then"
  );
  const groups = /* @__PURE__ */ new Map();
  const left = /* @__PURE__ */ new Set();
  let shortened = false;
  let free = budget;
  for (const tier of [first, then]) {
    if (tier === then) free = Math.min(free, ORDINARY_BYTES);
    const share = Math.max(SHORTEST_BYTES, free / (3 * tier.length));
    for (const { note, prompts: prompts2, fact: whole } of tier) {
      const key = `${prompts2} ${whole && free > 0 && endingOf2(whole) || note.id}`;
      const group = groups.get(key) ?? [];
      const fact = whole && free > 0 ? shorten(whole, share) : whole;
      if (free > 0) free -= fact ? addedBytes(group, fact) : 0;
      if (fact && free <= 0 && groups.size > 0) left.add(note);
      else {
        shortened ||= fact !== whole;
        group.push({ note, fact });
        groups.set(key, group);
      }
    }
  }
  return { groups: [...groups.values()], left, shortened };
}
function endingOf2(fact) {
  if (fact.kind === "answered") return JSON.stringify([fact.by, fact.put, fact.answer]);
  return fact.kind === "unanswered" ? fact.reason : void 0;
}
function shorten(fact, bytes) {
  const long = Object.entries(fact).filter(([, text2]) => typeof text2 === "string" && Buffer.byteLength(text2) > bytes);
  if (long.length === 0) return fact;
  return { ...fact, ...Object.fromEntries(long.map(([key, text2]) => [key, clipBytes(String(text2), bytes)])) };
}
function addedBytes(group, fact) {
  if (group.length === 0 || !("asked" in fact)) return Buffer.byteLength(formatFact("note", fact));
  const repeats = group.some((told) => told.fact && "asked" in told.fact && told.fact.asked === fact.asked);
  return Buffer.byteLength(repeats ? `"${fact.name}", ` : formatSection(`From "${fact.name}"`, fact.asked)) + 1;
}
function retold(newest, group) {
  const facts = group.flatMap(({ fact: fact2 }) => fact2 && "asked" in fact2 ? fact2 : []).reverse();
  const fact = group[0]?.fact;
  if (!fact || group.length === 1 && fact === factOf(newest)) return newest;
  if (group.length === 1) return withText(newest, formatFact("note", fact));
  const asked = Map.groupBy(facts, ({ asked: asked2 }) => asked2);
  const sections = Array.from(
    asked,
    ([text2, askers]) => formatSection(`From ${[...new Set(askers.map(({ name: name2 }) => `"${name2}"`))].join(", ")}`, text2)
  );
  if (fact.kind !== "answered") {
    return withText(newest, formatNote(`${facts.length} questions ended unanswered: ${endingOf2(fact)}.`, ...sections));
  }
  if (fact.put) sections.push(formatSection("Passed up as", fact.put));
  const headline = `${facts.length} questions were answered alike by ${ANSWERED_BY[fact.by]}.`;
  return withText(newest, formatNote(headline, ...sections, formatSection("Answer", fact.answer)));
}
function withText(note, text2) {
  return freezeMessage({ ...note, content: note.content.with(-1, { type: "text", text: text2 }) });
}

// src/messages/removed.ts
function removedFromQueue(session) {
  const queue = [];
  const removed = /* @__PURE__ */ new Set();
  const emptied = /* @__PURE__ */ new Set();
  for (const event of [...inheritedInboxEvents(session), ...ownEvents(session)]) {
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

// src/messages/unread.ts
var MAX_REJECTIONS = 2;
var arrivals = /* @__PURE__ */ new WeakMap();
var clock = 0;
var arrivalOf = (message) => arrivals.get(message) ?? 0;
var isNote2 = (message) => frameOf(message)?.kind === "note";
var Unread = class {
  /** Oldest first. */
  letters = /* @__PURE__ */ new Map();
  /** The questions that the log gives no end for, by id. */
  openQuestions = /* @__PURE__ */ new Map();
  /** Of reports and messages only. */
  bodyBytes = 0;
  /** Of all but notes and results, which have bounds of their own. */
  tokens = 0;
  /** What the agent has read since its last reply. */
  justRead = /* @__PURE__ */ new Set();
  /** For each open question, the note that it has been passed up. */
  #passed = /* @__PURE__ */ new Map();
  /** So that a send costs the same however much mail is waiting. */
  #counts = { prompt: 0, quiet: 0, turn: 0, step: 0, now: 0 };
  /** DSH may put a message back in the inbox, where it is no news. */
  #seen = /* @__PURE__ */ new Set();
  #stepBegan = 0;
  follow(event) {
    if (event.type === "agent/inbox/spliced") {
      const [first, second] = event.data.inserted;
      for (const message of event.data.inserted) this.written(message);
      if (second && markOf(first)?.verb === "Held" && !this.letters.has(second.id)) this.hold(second, "quiet");
    } else if (event.type === "user/message") {
      if (this.letters.has(event.data.id)) this.justRead.add(event.data.id);
      this.read(event.data.id);
    } else if (event.type === "assistant/message") {
      this.justRead.clear();
    } else if (event.type === "turn/start" || event.type === "step/end") {
      this.#stepBegan = clock;
    } else if (event.type === "turn/end" && event.data.reason.kind === "blocked") {
      for (const letter of this.letters.values()) {
        if (arrivalOf(letter.message) <= this.#stepBegan && ++letter.rejections >= MAX_REJECTIONS)
          this.drop(letter.message.id);
      }
    }
  }
  hold(message, urgency) {
    const held = this.letters.get(message.id);
    this.#counts[urgency]++;
    if (held) {
      this.#counts[held.urgency]--;
      held.urgency = urgency;
      return;
    }
    if (!arrivals.has(message)) arrivals.set(message, ++clock);
    const frame2 = frameOf(message);
    const bodyBytes = frame2?.kind === "report" || frame2?.kind === "message" ? Buffer.byteLength(frame2.body) : 0;
    const tokens = isNote2(message) || isResultNotice(message) ? 0 : tokensOf(textOf(message.content));
    this.letters.set(message.id, { message, urgency, bodyBytes, tokens, rejections: 0 });
    this.bodyBytes += bodyBytes;
    this.tokens += tokens;
  }
  /** A digest has the id of the last note that it stands for, so reading a note reads those before it. */
  read(id) {
    const letter = this.letters.get(id);
    if (letter && isNote2(letter.message)) {
      for (const { message } of this.letters.values()) {
        if (message.id === id) break;
        if (isNote2(message)) this.drop(message.id);
      }
    }
    this.drop(id);
  }
  drop(id) {
    const letter = id && this.letters.get(id);
    if (!letter) return;
    this.letters.delete(id);
    this.#counts[letter.urgency]--;
    this.bodyBytes -= letter.bodyBytes;
    this.tokens -= letter.tokens;
  }
  first(...urgencies) {
    if (urgencies.every((urgency) => this.#counts[urgency] === 0)) return void 0;
    for (const { message, urgency } of this.letters.values()) if (urgencies.includes(urgency)) return message;
    return void 0;
  }
  /** Changes the urgency of the letters that `applies` picks. */
  mark(urgency, applies = () => true) {
    for (const letter of this.letters.values()) if (applies(letter)) this.hold(letter.message, urgency);
  }
  /** What a step in the middle of a turn reads. One sender is read in order, so a letter takes its earlier ones along. */
  dueInTurn() {
    const senders = /* @__PURE__ */ new Set();
    const isDue = ({ message, urgency }) => urgency === "turn" ? senders.has(senderOf(message)) : senders.add(senderOf(message));
    return [...this.letters.values()].reverse().filter(isDue).reverse();
  }
  written(message) {
    if (this.#seen.has(message.id)) return;
    this.#seen.add(message.id);
    if (!arrivals.has(message)) arrivals.set(message, ++clock);
    const frame2 = frameOf(message);
    const fact = factOf(message);
    if (frame2 && frame2.kind !== "record") this.hold(message, "now");
    const mark = markOf(message);
    if (mark?.verb === "Dropped") for (const id of mark.ids) this.drop(id);
    const questionId = frame2?.kind === "question" ? frame2.questionId : fact && "questionId" in fact && fact.questionId;
    if (!questionId) return;
    this.drop(this.#passed.get(questionId));
    this.#passed.delete(questionId);
    if (!fact) this.openQuestions.set(questionId, message);
    else if (fact.kind === "passed") this.#passed.set(questionId, message.id);
    else {
      this.drop(this.openQuestions.get(questionId)?.id);
      this.openQuestions.delete(questionId);
    }
  }
};

// src/messages/mailbox.ts
var CUT_OFF = "DSH exited or the session was closed";
function createMailbox(host, changes, turns, wakes) {
  const bySession = /* @__PURE__ */ new WeakMap();
  let closed = false;
  host.onLog((session, event) => bySession.get(session)?.follow(event));
  host.on("agent/inbox/inserted", ({ agent }) => changes.announce(agent.id));
  host.on("agent/created", ({ agent }) => void unreadOf(agent));
  host.onLoad(() => {
    for (const agent of host.ctx.agents.list()) review(agent);
  });
  host.on("agent/turn-stopping", async ({ agent, signal }) => {
    while (!signal.aborted && !closed && isPausing(agent)) await changes.next(agent.id, Infinity, signal);
    const late = turns.endsWithResult(agent) ? ["step", "turn"] : ["step"];
    unreadOf(agent).mark("now", ({ urgency }) => late.includes(urgency));
    review(agent);
  });
  turns.onEnd((agent, end) => ranToItsEnd(end) || unreadOf(agent).mark("quiet", ({ urgency }) => urgency !== "prompt"));
  turns.onIdle((agent) => review(agent));
  host.onClose(() => {
    closed = true;
    for (const agent of host.ctx.agents.list()) handOver(agent);
  });
  function unreadOf(agent) {
    return bySession.get(agent.session) ?? open(agent);
  }
  function waiting(agent) {
    const { letters } = unreadOf(agent);
    return [
      ...Array.from(letters.values(), ({ message }) => message),
      ...pending(agent).filter((message) => !letters.has(message.id) && frameOf(message)?.kind !== "record")
    ];
  }
  function write(agent, ...messages) {
    const end = parentIdOf(agent.session.header) && turns.lastEnd(agent);
    writeToLog(agent, messages, Boolean(end && end.kind !== "aborted"));
  }
  function post(agent, message, urgency) {
    const unread = unreadOf(agent);
    unread.written(message);
    write(agent, message);
    const stopped = urgency !== "prompt" && turns.lastEnd(agent) && turns.isStopped(agent.id);
    if (frameOf(message)?.kind !== "record") unread.hold(message, stopped ? "quiet" : urgency);
    review(agent);
    return save(host.ctx, agent);
  }
  function keep(agent, message, urgency) {
    const unread = unreadOf(agent);
    write(agent, relayMessage(agent.id, formatMark({ verb: "Held", ids: [message.id] })), message);
    unread.hold(message, urgency);
    review(agent);
    return save(host.ctx, agent);
  }
  function dismiss(agent, messages) {
    const held = messages.map(({ id }) => id).filter((id) => unreadOf(agent).letters.has(id));
    if (held.length > 0) void post(agent, relayMessage(agent.id, formatMark({ verb: "Dropped", ids: held })), "quiet");
  }
  function noteTo(reader, aboutId, text2) {
    const sender = expectsSender(host.ctx, reader) ? [formatSender("subagent-channel")] : [];
    return relayMessage(aboutId, ...sender, text2);
  }
  function log(parent, childId, as, fact) {
    return post(parent, noteTo(parent, childId, formatFact(as, fact)), "quiet");
  }
  function setQuestion(parent, questionId, urgency) {
    const unread = unreadOf(parent);
    const message = unread.openQuestions.get(questionId);
    if (!urgency) unread.drop(message?.id);
    else if (message && unread.letters.has(message.id)) unread.hold(message, urgency);
    review(parent);
  }
  function holdsQuestion(parent, questionId) {
    const { openQuestions, letters, justRead } = unreadOf(parent);
    const message = openQuestions.get(questionId);
    return message !== void 0 && (letters.has(message.id) || justRead.has(message.id));
  }
  function senderEnded(parent, childId) {
    unreadOf(parent).mark("step", ({ message, urgency }) => urgency === "turn" && senderOf(message) === childId);
    review(parent);
  }
  function review(agent) {
    if (closed) return;
    const unread = unreadOf(agent);
    const running = agent.status === "running";
    const urgent = running && unread.first("now");
    const bell = urgent && agent.inbox.nextStep.find(({ content }) => textOf(content) === BELL);
    for (const message of pending(agent)) {
      if (message !== bell && (frameOf(message) || unread.letters.has(message.id))) agent.inbox.remove(message.id);
    }
    if (urgent && !bell) agent.inject(bellFor(agent));
    if (!running && !turns.isFinished(agent)) wakeIfDue(agent, unread);
    changes.announce(agent.id);
  }
  function isPausing(agent) {
    const unread = unreadOf(agent);
    if (!turns.endsWithResult(agent) || !unread.first("turn")) return false;
    if (unread.first("step", "now") || unread.openQuestions.size > 0 || pending(agent).length > 0) return false;
    return !wakes.allow(agent, () => changes.announce(agent.id));
  }
  function wakeIfDue(agent, unread) {
    const [urgent, followup] = [unread.first("now", "step"), unread.first("turn")];
    if (turns.isStopped(agent.id) && !(urgent && frameOf(urgent)?.kind === "message")) return;
    if (urgent) agent.steer(bellFor(agent));
    else if (followup && wakes.allow(agent, () => review(agent))) {
      unread.mark("step", ({ urgency }) => urgency === "turn");
      agent.steer(bellFor(agent));
    }
  }
  function open(agent) {
    const unread = new Unread();
    for (const event of ownEvents(agent.session)) unread.follow(event);
    bySession.set(agent.session, unread);
    const questions = [...unread.openQuestions.values()];
    for (const { id } of questions) unread.drop(id);
    const unnamed = () => Array.from(unread.letters.values(), ({ message }) => message).filter(isUnnamedReport);
    if (unnamed().length > 0) for (const id of removedFromQueue(agent.session)) unread.drop(id);
    unread.mark("quiet");
    review(agent);
    for (const message of unnamed()) write(agent, message);
    for (const message of questions) {
      const [frame2, childId] = [frameOf(message), senderOf(message)];
      if (frame2?.kind !== "question" || frame2.name === void 0 || !childId) continue;
      const { questionId, name: name2, body: asked } = frame2;
      void log(agent, childId, "note", { kind: "unanswered", questionId, name: name2, asked, reason: CUT_OFF });
    }
    return unread;
  }
  function handOver(agent) {
    const unread = unreadOf(agent);
    const read = ownEvents(agent.session).flatMap((event) => event.type === "user/message" ? event.data.id : []);
    for (const id of [...read, ...pending(agent).map(({ id: id2 }) => id2)]) unread.drop(id);
    for (const { message } of unread.letters.values())
      if (frameOf(message)?.kind !== "note" || isUsersDecision(factOf(message))) agent.inject(message);
    changes.announce(agent.id);
  }
  return { of: unreadOf, waiting, post, keep, dismiss, noteTo, log, setQuestion, holdsQuestion, senderEnded, review };
}
var bellFor = ({ id }) => relayMessage(id, BELL);
function isUnnamedReport(message) {
  const frame2 = frameOf(message);
  return frame2?.kind === "report" && frame2.name === void 0;
}

// src/messages/steps.ts
var REPLACES_ANSWER = "Act on the above first. Your next reply replaces the answer you gave, so then give the complete, updated answer.";
function createSteps(host, turns, mailbox, room) {
  const hushed = /* @__PURE__ */ new WeakMap();
  const emptied = /* @__PURE__ */ new WeakSet();
  host.on("agent/inbox/claimed", ({ agent, message }) => {
    if (!isResultNotice(message)) return;
    const quiet = hushed.get(agent)?.delete(senderOf(message));
    mailbox.of(agent).hold(message, quiet ? "quiet" : "step");
    if (quiet) keepLater(agent, message);
  });
  host.on("agent/inbox/discarded", ({ agent, message }) => {
    if (!isResultNotice(message) || agent.status === "idle") return;
    queueMicrotask(() => turns.lastEnd(agent)?.kind === "aborted" && keepLater(agent, message));
  });
  host.on("agent/pre-step", ({ agent, messages, step }, next) => prepare(agent, messages, step, next), {
    prepend: true
  });
  turns.onEnd((agent, end) => {
    if (ranToItsEnd(end)) return;
    mailbox.review(agent);
    for (const { message } of mailbox.of(agent).letters.values())
      if (isResultNotice(message)) void mailbox.keep(agent, message, "quiet");
  });
  turns.onIdle((agent) => {
    if (emptied.delete(agent) && agent.status === "idle") wakeForPending(agent);
  });
  function hush(parent, childId) {
    hushed.set(parent, (hushed.get(parent) ?? /* @__PURE__ */ new Set()).add(childId));
  }
  function keepLater(agent, notice) {
    queueMicrotask(() => host.guard(() => turns.isFinished(agent) || mailbox.keep(agent, notice, "quiet")));
  }
  async function prepare(agent, input, step, next) {
    const unread = mailbox.of(agent);
    const others = input.filter((message) => !frameOf(message) && !unread.letters.has(message.id));
    if (unread.letters.size === 0 && others.length === input.length) return next();
    const waiting = step === 1 || turns.endsWithResult(agent) ? [...unread.letters.values()] : unread.dueInTurn();
    const due = waiting.filter(({ urgency }) => urgency !== "prompt");
    const causes = due.filter(({ urgency }) => urgency === "step" || urgency === "now");
    const urgent = new Set(due.filter(({ urgency }) => urgency === "now"));
    const isUnread = ({ message }) => unread.letters.has(message.id);
    const afterCalls = step > 1 && (input.length === 0 || turns.lastCalls(agent).length > 0);
    const takenAnyway = afterCalls || others.length > 0;
    const isNeeded = () => takenAnyway || causes.some(isUnread);
    if (!isNeeded()) return skip(agent, step);
    for (const { message } of due) unread.hold(message, "quiet");
    mailbox.review(agent);
    input.splice(0, input.length, ...inOrder(others, due));
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    const store = (text2) => room.windows.spill(agent, "notes", text2);
    const digested = await digest(decision.messages, () => room.forNotes(agent), store);
    if (!isNeeded()) return skip(agent, step);
    const entered = new Set(decision.messages.map(({ id }) => id));
    const takenOut = due.map(({ message }) => message).filter(({ id }) => !entered.has(id));
    mailbox.dismiss(agent, takenOut);
    const { messages, later } = asFarAsFits(agent, digested, due, takenAnyway);
    for (const letter of later) unread.hold(letter.message, urgent.has(letter) ? "now" : "step");
    if (later.length > 0) {
      mailbox.review(agent);
      messages.push(
        mailbox.noteTo(agent, agent.id, formatNote(`${later.length} more messages follow after this step.`))
      );
    }
    return { ...decision, messages: [...messages, ...answerAgain(agent, messages, causes, step)] };
  }
  function skip(agent, step) {
    if (step === 1) emptied.add(agent);
    return { kind: "enter", messages: [] };
  }
  function asFarAsFits(agent, all, due, takenAnyway) {
    const { letters } = mailbox.of(agent);
    const mail = new Set(due.filter(({ tokens }) => tokens > 0).map(({ message }) => message.id));
    const later = [];
    if (mail.size === 0) return { messages: [...all], later };
    const others = all.filter(({ id }) => !mail.has(id));
    const { share, left } = room.inStep(agent, others);
    let taken = 0;
    const messages = all.filter(({ id, content }) => {
      if (!mail.has(id)) return true;
      const letter = letters.get(id);
      if (!letter) return false;
      const most = taken > 0 ? share : takenAnyway ? left : Infinity;
      taken += tokensOf(textOf(content));
      if (taken > most) later.push(letter);
      return taken <= most;
    });
    return { messages, later };
  }
  function answerAgain(agent, messages, causes, step) {
    const answered = turns.endsWithResult(agent) && turns.answeredIn(agent);
    const cause = causes.findLast(({ message }) => !isResultNotice(message))?.message;
    if (!answered || !cause) return [];
    const parentId = parentIdOf(agent.session.header);
    const isFromAbove = (message) => isFromUser(message) || parentId && senderOf(message) === parentId;
    if (step === 1 && answered === "an earlier run" && messages.some(isFromAbove)) return [];
    return [mailbox.noteTo(agent, senderOf(cause) ?? agent.id, formatNote(REPLACES_ANSWER))];
  }
  return { hush };
}
function inOrder(others, due) {
  const mail = due.map(({ message }) => message).sort((a, b) => arrivalOf(b) - arrivalOf(a));
  const ordered = [];
  for (const other of others) {
    const later = mail.findLastIndex((message) => arrivalOf(message) > arrivalOf(other));
    ordered.push(...mail.splice(later + 1).reverse(), other);
  }
  return ordered.concat(mail.reverse());
}

// src/messages/wakes.ts
var FIRST_WAIT_MS = 5e3;
var LONGEST_WAIT_MS = 3e5;
function createWakes(host, loops) {
  const pauses = /* @__PURE__ */ new Map();
  loops.onWork((id) => {
    const retry = end(id)?.retry;
    if (retry) queueMicrotask(() => host.guard(retry));
  });
  host.on("agent/disposed", ({ agent }) => void end(agent.id));
  host.onClose(() => {
    for (const id of pauses.keys()) end(id);
  });
  function allow({ id }, retry) {
    const pause = pauses.get(id);
    const now = Date.now();
    clearTimeout(pause?.waiting?.timer);
    if (pause && now < pause.until) {
      pause.waiting = { retry, timer: setTimeout(() => host.guard(retry), pause.until - now) };
      return false;
    }
    const waitMs = pause ? Math.min(2 * pause.waitMs, LONGEST_WAIT_MS) : FIRST_WAIT_MS;
    pauses.set(id, { waitMs, until: now + waitMs });
    return true;
  }
  function end(id) {
    const waiting = pauses.get(id)?.waiting;
    clearTimeout(waiting?.timer);
    pauses.delete(id);
    return waiting;
  }
  return { allow };
}

// src/questions/answers.ts
import { errorChain as errorChain3, HarnessError as HarnessError8 } from "@deepseek-ai/dsh-llm";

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
var isParents = ({ place }) => place === "parent" || place === "side";
var optionsOf = ({ options = [] }) => options.filter((option) => !isBlank(option));
function questionText(ask) {
  const marked = (text2) => text2.replace(/^(?=Options \(or answer freely\):|Fallback without an answer:)/gm, "> ");
  const choices = optionsOf(ask).map((option) => marked(`- ${option}`));
  return [
    marked(ask.question),
    ...choices.length > 0 ? ["Options (or answer freely):", ...choices] : [],
    ...isBlank(ask.fallback) ? [] : [`Fallback without an answer: ${ask.fallback}`]
  ].join("\n");
}

// src/questions/dialog.ts
var HEADER_LENGTH = 120;
function asQuote(text2) {
  const plain = text2.replace(/(?<=:)(?=\/\/)|(?<=www)(?=\.)|(?<=\S)(?=@)/gi, "\u2060").replace(/[\\`*_[\]<>&#|~$]|(?<=^[ \t]*)[-+=]|(?<=^[ \t]*\d{1,9})[.)]/gm, (mark) => `&#${mark.charCodeAt(0)};`).replace(/^[ \t]+/gm, (indent) => "\xA0".repeat(indent.length));
  return `> ${plain.replace(/\r\n?|\n/g, "  \n> ")}`;
}
function alike(askers) {
  const groups = Map.groupBy(askers, ({ ask }) => ask.question);
  return Array.from(groups, ([question, same]) => ({ names: [...new Set(same.map(({ name: name2 }) => name2))], question }));
}
var allOptions = (askers) => [...new Set(askers.flatMap(({ ask }) => optionsOf(ask)))];
async function askUser(user, root, askers, put, signal) {
  const options = allOptions(askers).length > 0 ? allOptions(askers) : [...new Set(optionsOf(put))];
  const asked = alike(askers);
  const detail = asked.map(({ names: names2, question }) => asked.length > 1 ? `${names2.join(", ")}:
${question}` : question);
  const item = {
    id: OWN_DIALOG,
    header: clip([...new Set(askers.map(({ name: name2 }) => name2))].join(", "), HEADER_LENGTH),
    question: put.question,
    detail: asQuote(detail.join("\n\n")),
    ...options.length > 0 && { options: options.map((label) => ({ label })) }
  };
  const { answers } = await user.ask({ questions: [item], agent: root, signal }).catch((error) => {
    if (error?.code === "ASK_CANCELLED") return { answers: [] };
    throw error;
  });
  const words = answers.flatMap(({ selected, custom = "" }) => [...selected, custom]).filter((text2) => !isBlank(text2));
  const answered = { status: "answered", by: "user", answer: words.join("\n"), put: put.question };
  return words.length > 0 ? answered : unanswered(REASONS.declined);
}

// src/questions/answers.ts
var ANSWER_PARAMETERS = {
  question_id: { type: "string", required: true, description: "Several with commas, for one reply to all." },
  answer: { type: "string" },
  pass_up: {
    type: "string",
    description: "Instead of answer: the question in your words, for the user or your parent. The reply goes to the child."
  }
};
var refusal = (why) => new HarnessError8(
  `This cannot be passed up: ${why}. Decide yourself, and allow nothing that cannot be undone unless you were told to.`,
  "CANNOT_PASS_UP"
);
function createAnswers(host, changes, turns, activity, mailbox, room, questions, user) {
  const dialogs = /* @__PURE__ */ new WeakMap();
  async function give(parent, reply, by, options) {
    const { answer = "", pass_up: words = "" } = reply;
    if (isBlank(answer) === isBlank(words)) {
      const problem = isBlank(answer) ? "The answer is blank, and so is pass_up" : "You gave both answer and pass_up";
      throw new HarnessError8(`${problem}, so nothing was delivered. Give exactly one of them.`, "INVALID_ARGS");
    }
    const listed = questions.select(parent, reply.question_id);
    const above = listed.find((question) => !isParents(question));
    if (above) {
      const where = above.place === "held" ? "waits for the user's next prompt" : `is with ${whoIsAbove(parent)}, whose reply goes straight to the child`;
      throw new HarnessError8(`Question ${above.id} ${where}. Nothing was delivered.`, "QUESTION_PASSED_UP");
    }
    checkBody("answer", isBlank(words) ? answer : words, host.config.maxMessageBytes);
    if (isBlank(words)) {
      for (const { child } of listed) checkFits(room.of(child), "Your child", answer);
      if (by === "step") user.checkHeard(parent);
      questions.end(listed, { status: "answered", by, answer });
    } else await passUp(parent, listed, { question: words, options }, by);
    return listed;
  }
  async function awaitReply(parent, exec, listed) {
    const cutoff = activity.cutoffOf(exec);
    const isUp = () => listed.some((question) => questions.isAt("up", question));
    while (isUp() && !exec.signal.aborted && Date.now() < cutoff) await changes.next(parent.id, cutoff, exec.signal);
    exec.signal.throwIfAborted();
    if (isUp()) return void 0;
    const back = listed.find((question) => questions.isAt("parent", question) || questions.isAt("held", question));
    if (back) throw refusal(back.cannotPass ?? "you were stopped");
    const outcomes = await Promise.all(listed.map(({ outcome }) => outcome.promise));
    return new Set(outcomes).size === 1 ? outcomes[0] : void 0;
  }
  function returned(parent, exec, listed) {
    if (exec.parent || turns.lastCalls(parent).length > 1) return;
    const notes = mailbox.waiting(parent).filter((message) => {
      const fact = factOf(message);
      return fact && "questionId" in fact && listed.some(({ id }) => id === fact.questionId);
    });
    mailbox.dismiss(parent, notes);
  }
  function canPassUp(parent) {
    return parentIdOf(parent.session.header) ? questions.mayAsk(parent) : findUser() !== void 0;
  }
  function findUser() {
    return isHeadless(host.ctx) ? void 0 : host.ctx.get("userQuestions");
  }
  async function passUp(parent, listed, put, by) {
    const failed = listed.find(({ cannotPass }) => cannotPass)?.cannotPass;
    if (failed || !(parentIdOf(parent.session.header) || findUser())) throw refusal(failed ?? "there is no user to ask");
    const askers = listed.map((question) => ({ name: questions.about(question).name, ask: question.ask }));
    const stillUp = () => listed.filter((question) => questions.isAt("up", question));
    const places = listed.map((question) => [question, question.place]);
    for (const question of listed) question.place = "up";
    const { signal, release } = changes.whileNeeded(parent.id, () => stillUp().length > 0);
    let asked;
    try {
      asked = parentIdOf(parent.session.header) ? await askParent(parent, askers, put.question, signal) : { reply: queueDialog(parent, askers, put, signal) };
    } catch (error) {
      release();
      for (const [question, place] of places) if (question.place === "up") question.place = place;
      changes.announce(parent.id);
      throw error;
    }
    for (const question of stillUp()) {
      const fact = {
        kind: "passed",
        ...questions.about(question),
        to: whoIsAbove(parent),
        put: put.question
      };
      void mailbox.log(parent, question.child.id, by === "side" ? "note" : "record", fact);
    }
    questions.move(stillUp(), "up");
    const comeBack = (error) => {
      for (const question of stillUp()) question.cannotPass = errorChain3(error);
      questions.move(stillUp(), "parent");
    };
    const done = asked.reply.then(
      (outcome) => signal.aborted || questions.end(stillUp(), outcome),
      (error) => signal.aborted || comeBack(error)
    );
    host.guard(() => done.finally(release));
  }
  function queueDialog(root, askers, put, signal) {
    const open = async () => {
      while (activity.hasDialog(root) && !signal.aborted) await changes.next(root.id, Infinity, signal);
      const service = findUser();
      if (!service) throw new Error("there is no user to ask");
      return askUser(service, root, askers, put, signal);
    };
    const closed = (dialogs.get(root) ?? Promise.resolve()).then(open, open);
    dialogs.set(root, closed);
    return closed;
  }
  async function askParent(parent, askers, words, signal) {
    const below = alike(askers).map(({ names: names2, question }) => formatSection(`For "${names2.join('", "')}"`, question));
    const [fallback, another] = new Set(askers.map(({ ask: ask2 }) => ask2.fallback));
    const ask = { question: [words, ...below].join("\n"), options: allOptions(askers), ...!another && { fallback } };
    const own = await questions.put(parent, ask, signal);
    if ("reason" in own && own.reason === REASONS.declined) return { reply: Promise.resolve(own) };
    if ("status" in own) throw refusal(own.status === "unanswered" ? own.reason : own.answer);
    const down = (outcome) => outcome.status === "answered" ? { ...outcome, by: outcome.by === "user" ? "user" : "above", put: outcome.put ?? words } : outcome;
    return { reply: own.outcome.promise.then(down) };
  }
  return { give, awaitReply, returned, canPassUp };
}
var whoIsAbove = ({ session }) => parentIdOf(session.header) ? "your parent" : "the user";

// src/questions/blocked-parents.ts
import { errorChain as errorChain4 } from "@deepseek-ai/dsh-llm";
var PATIENCE_MS = 15e3;
var GATHER_MS = 200;
var MAX_FRUITLESS = 4;
function serveBlockedParents(host, changes, turns, activity, runs, questions, prompts, requests) {
  const serving = /* @__PURE__ */ new Set();
  changes.onAny((id) => {
    const parent = !serving.has(id) && questions.of(id).length > 0 && host.ctx.agents.get(id);
    if (parent) host.guard(() => serve(parent));
  });
  async function serve(parent) {
    serving.add(parent.id);
    try {
      await void 0;
      let retry;
      while (questions.of(parent.id).length > 0 && !turns.isFinished(parent)) {
        if (!isBlocked(parent)) questions.move(questions.at("side", parent), "parent");
        const waiting = questions.of(parent.id).filter((question) => dueAt(parent, question) < Infinity);
        if (waiting.length === 0) retry = void 0;
        const startAt = Math.max(retry?.at ?? 0, nextTryAt(parent, waiting));
        if (Date.now() < startAt) await changes.next(parent.id, startAt);
        else retry = await tryOnce(parent, prompts.nextBatch(parent, waiting), retry);
      }
    } finally {
      serving.delete(parent.id);
    }
  }
  function blockers(parent) {
    return [...activity.blockers(parent), ...questions.at("up", parent).length > 0 ? activity.passingUp(parent) : []];
  }
  function isBlocked(parent) {
    return blockers(parent).length > 0 && !turns.lastEnd(parent);
  }
  function dueAt(parent, question) {
    const { child, place, since, side } = question;
    if (!isParents(question) || !isBlocked(parent)) return Infinity;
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
  function patienceMs() {
    return Math.min(PATIENCE_MS, host.config.questionTimeoutSeconds * 500);
  }
  async function tryOnce(parent, batch, last) {
    const left = () => batch.filter((question) => questions.isAt("side", question));
    questions.move(batch, "side");
    const { signal, release } = changes.whileNeeded(parent.id, () => left().length > 0);
    try {
      const round = await requests.round(parent, batch, signal);
      if (round.kind === "failed") {
        const count2 = (last?.count ?? 0) + 1;
        const delayMs = await retryDelayMs(host.ctx, round.request, round.failure, count2);
        if (delayMs === void 0) throw new Error(round.failure.message);
        return { count: count2, at: Date.now() + delayMs };
      }
      const fruitless = !round.stale && left().length === batch.length;
      for (const { side } of left())
        Object.assign(side, { problems: round.problems, fruitless: side.fruitless + Number(fruitless) });
      fail(
        parent,
        left().filter(({ side }) => side.fruitless >= MAX_FRUITLESS),
        "its replies held no answer"
      );
    } catch (error) {
      fail(parent, left(), clip(errorChain4(error), 300));
    } finally {
      release();
    }
    return void 0;
  }
  function fail(parent, failed, why) {
    for (const question of failed) {
      Object.assign(question.side, { failed: true, fruitless: 0, problems: [] });
      if (activity.waitsOn(parent, question.child)) questions.giveUp([question], `${REASONS.failed}: ${why}`);
      else questions.move([question], "parent");
    }
  }
}

// src/questions/parent-turns.ts
var NAMED = 10;
function followParents(host, turns, mailbox, runs, questions) {
  const withParent = (parent) => questions.at("parent", parent);
  function remind(parent) {
    const due = withParent(parent).filter(({ id, reminded }) => !reminded && !mailbox.holdsQuestion(parent, id));
    if (!due[0]) return;
    for (const question of due) question.reminded = true;
    const named = due.slice(0, NAMED).map(({ id, run }) => `"${runs.nameOf(run)}" on ${id}`);
    if (due.length > NAMED) named.push(`${due.length - NAMED} more`);
    const text2 = formatNote(`Still paused: ${named.join(", ")}. Call ${ANSWER} before you finish.`);
    void mailbox.post(parent, mailbox.noteTo(parent, due[0].child.id, text2), "now");
  }
  function afterAbort(parent, gone) {
    const open = questions.of(parent.id);
    if (!gone && turns.isStopped(parent.id) && !parentIdOf(parent.session.header)) {
      questions.move(open, "held");
      release(parent);
    } else {
      if (!gone && parentIdOf(parent.session.header)) for (const { run } of open) runs.stop(run, "above");
      questions.giveUp(open, gone ? REASONS.gone : REASONS.stopped);
    }
  }
  function release(parent) {
    if (!turns.awaitsUser(parent)) questions.move(questions.at("held", parent), "parent");
  }
  function afterTurn(parent, end) {
    if (end.kind === "aborted") afterAbort(parent, end.reason.kind === "disposed");
    else if (!ranToItsEnd(end)) {
      const lost = withParent(parent).filter(({ prompted }) => !prompted || turns.endsWithResult(parent));
      questions.giveUp(lost, `${REASONS.failed}: its turn failed`);
    } else if (turns.endsWithResult(parent)) {
      const ignored = withParent(parent).filter(({ reminded }) => reminded);
      questions.giveUp(ignored, `${REASONS.failed}: it ended its turn`);
    }
  }
  host.onLog(({ id }, event) => {
    if (event.type !== "user/message" || !isFromUser(event.data)) return;
    for (const question of questions.of(id)) question.prompted = true;
  });
  host.on("agent/inbox/inserted", ({ agent, message }) => {
    if (isFromUser(message)) queueMicrotask(() => host.guard(() => release(agent)));
  });
  host.on("agent/turn-stopping", ({ agent }) => remind(agent));
  turns.onEnd(afterTurn);
  host.onLoad(() => host.ctx.agents.list().forEach(release));
  host.on("agent/disposed", ({ agent }) => {
    afterAbort(agent, true);
    const parentId = parentIdOf(agent.session.header);
    const asked = parentId ? questions.of(parentId).filter(({ child }) => child === agent) : [];
    questions.giveUp(asked, REASONS.cancelled);
  });
  host.onClose(() => questions.giveUp(questions.all(), REASONS.unloaded));
}

// src/questions/questions.ts
import { randomInt } from "node:crypto";
import { HarnessError as HarnessError9 } from "@deepseek-ai/dsh-llm";

// src/questions/deadline.ts
var Deadline = class {
  #cutoff;
  #expire;
  /** Time not yet used, as of `runningSince`. */
  #remainingMs;
  #runningSince;
  #timer;
  /** It begins stopped. `cutoff` is a point in time that stopping does not put off. */
  constructor(limitMs, cutoff, expire) {
    this.#remainingMs = limitMs;
    this.#cutoff = cutoff;
    this.#expire = expire;
    this.#schedule();
  }
  run(running) {
    if (running === (this.#runningSince !== void 0)) return;
    const now = Date.now();
    this.#remainingMs -= now - (this.#runningSince ?? now);
    this.#runningSince = running ? now : void 0;
    this.#schedule();
  }
  clear() {
    clearTimeout(this.#timer);
  }
  #schedule() {
    this.clear();
    const deadline = (this.#runningSince ?? Infinity) + this.#remainingMs;
    const due = Math.min(deadline, this.#cutoff);
    if (due === Infinity) return;
    const expire = () => this.#expire(due === deadline ? "deadline" : "cutoff");
    this.#timer = setTimeout(expire, Math.max(0, due - Date.now()));
  }
};

// src/questions/questions.ts
var ENDED_KEPT = 500;
var IDS_LISTED = 20;
var URGENCIES = { parent: "now", side: "quiet", held: "prompt" };
var gistOf = ({ question }) => question.normalize("NFKC").toLowerCase().replace(/[\s?]+/g, "");
function createQuestions(host, changes, turns, activity, mailbox, room, delivery, runs) {
  const byParent = /* @__PURE__ */ new Map();
  const recentlyEnded = /* @__PURE__ */ new Map();
  changes.onAny((id) => keepTime(id));
  async function put(child, ask, signal, cutoff = Infinity) {
    const { ctx, config } = host;
    const parentId = requireParentId(child);
    checkBody("question", ask.question, config.maxMessageBytes, [...ask.options ?? [], ask.fallback ?? ""]);
    const run = runs.runOf(child, parentId);
    const { limit = config.maxQuestions, declined } = run.budget;
    if (declined.has(gistOf(ask))) return unanswered(REASONS.declined);
    if (!mayAsk(child)) return unanswered(`your budget of ${limit} questions is spent`);
    const live = ctx.agents.get(parentId);
    if (turns.isStopped(parentId) && (!live || parentIdOf(live.session.header))) return unanswered(REASONS.stopped);
    const id = `q-${randomInt(36 ** 8).toString(36).padStart(8, "0")}`;
    const text2 = questionText(ask);
    const message = delivery.fromChild(child, formatQuestion(id, child.id, text2));
    let place = "parent";
    run.budget.used++;
    try {
      await delivery.toParent(child, message, signal, (parent2) => {
        if (parent2 && turns.awaitsUser(parent2)) place = "held";
        else if (parent2 && activity.waitsOn(parent2, child)) place = "side";
        const free = place === "side" ? room.forSideQuestions(parent2) : room.free(parent2, child);
        checkFits(free, "Your parent", text2, textOf(message.content));
        return URGENCIES[place];
      });
    } catch (error) {
      run.budget.used--;
      if (error instanceof HarnessError9 && error.code === "PARENT_UNAVAILABLE") return unanswered(REASONS.gone);
      throw error;
    }
    const question = {
      ...{ id, parentId, child, run, ask, text: text2, place },
      since: Date.now(),
      deadline: new Deadline(config.questionTimeoutSeconds * 1e3, cutoff, (by) => expire(question, by)),
      outcome: Promise.withResolvers(),
      side: { tokens: 0, fruitless: 0, problems: [] }
    };
    byParent.set(parentId, (byParent.get(parentId) ?? /* @__PURE__ */ new Map()).set(id, question));
    const cancel = () => giveUp([question], REASONS.cancelled);
    signal.addEventListener("abort", cancel);
    void question.outcome.promise.then(() => signal.removeEventListener("abort", cancel));
    const parent = ctx.agents.get(parentId);
    if (signal.aborted) cancel();
    else if (!parent) giveUp([question], REASONS.gone);
    else if (turns.awaitsUser(parent)) move([question], "held");
    else move([question], question.place === "side" ? "side" : "parent");
    return question;
  }
  function expire(question, by) {
    const isHeld = question.place === "held" || question.place === "up" && isUnderStop(question.child);
    if (isHeld) runs.stop(question.run, "above");
    giveUp([question], REASONS[by]);
  }
  function isUnderStop(agent) {
    return agent !== void 0 && (turns.awaitsUser(agent) || isUnderStop(liveParentOf(host.ctx, agent)));
  }
  function mayAsk(child) {
    const { limit = host.config.maxQuestions, used } = runs.runOf(child, requireParentId(child)).budget;
    return used < limit;
  }
  function openFor(parentId) {
    return [...byParent.get(parentId)?.values() ?? []];
  }
  function at(place, parent) {
    return openFor(parent.id).filter((question) => question.place === place);
  }
  function all() {
    return [...byParent.keys()].flatMap((parentId) => openFor(parentId));
  }
  function isAt(place, question) {
    return question.place === place && byParent.get(question.parentId)?.has(question.id) === true;
  }
  function select(parent, ids) {
    const open = byParent.get(parent.id);
    const listed = [...new Set(ids.toLowerCase().match(/[^\s,，、;"'`[\]]+/g) ?? [ids])];
    return listed.map((id) => {
      const [question, ended] = [open?.get(id), recentlyEnded.get(id)];
      if (question) return question;
      if (ended?.parentId === parent.id) {
        throw new HarnessError9(`Question ${id} has ended: ${ended.how}. Nothing was delivered.`, "QUESTION_ENDED");
      }
      const some = [...open?.keys() ?? []].slice(0, IDS_LISTED).join(", ");
      const hint = some ? `Open: ${some}.` : "None is open, and questions do not outlive a restart.";
      throw new HarnessError9(`You have no open question "${id}", so nothing was delivered. ${hint}`, "UNKNOWN_QUESTION");
    });
  }
  function move(questions, place) {
    for (const question of questions) {
      const { id, parentId, child, text: text2 } = question;
      const parent = host.ctx.agents.get(parentId);
      if (!parent || !byParent.get(parentId)?.has(id)) continue;
      const moved = question.place !== place;
      question.place = place;
      if (place === "side" || place === "up") mailbox.setQuestion(parent, id);
      else if (!moved) changes.announce(parentId);
      else {
        Object.assign(question, { since: Date.now(), reminded: false });
        if (mailbox.holdsQuestion(parent, id)) mailbox.setQuestion(parent, id, URGENCIES[place]);
        else void mailbox.post(parent, delivery.fromChild(child, formatQuestion(id, child.id, text2)), URGENCIES[place]);
      }
    }
  }
  function end(questions, outcome) {
    const closing = questions.filter(({ id, parentId }) => byParent.get(parentId)?.delete(id));
    for (const question of closing) {
      const { id, parentId, run } = question;
      if (byParent.get(parentId)?.size === 0) byParent.delete(parentId);
      question.deadline.clear();
      const how = outcome.status === "answered" ? `it was already answered by ${ANSWERED_BY[outcome.by]}` : outcome.reason;
      remember(recentlyEnded, id, { parentId, how }, ENDED_KEPT);
      if (how === REASONS.declined) run.budget.declined.add(gistOf(question.ask));
      host.guard(() => record(question, outcome).finally(() => question.outcome.resolve(outcome)));
    }
  }
  function giveUp(questions, reason) {
    end(questions, unanswered(reason));
  }
  function about({ id, run, text: text2 }) {
    return { questionId: id, name: runs.nameOf(run), asked: text2 };
  }
  async function record(question, outcome) {
    const parent = host.ctx.agents.get(question.parentId);
    if (!parent) return changes.announce(question.parentId);
    const answered = outcome.status === "answered";
    const fact = answered ? { kind: "answered", ...about(question), ...outcome, tokens: question.side.tokens } : { kind: "unanswered", ...about(question), reason: outcome.reason };
    const as = answered && outcome.by === "step" ? "record" : "note";
    const saved = mailbox.log(parent, question.child.id, as, fact);
    if (as === "note") await saved;
  }
  function keepTime(parentId) {
    const open = byParent.get(parentId);
    const parent = open && host.ctx.agents.get(parentId);
    if (!parent) return;
    const asking2 = activity.isAsking(parent) || activity.passingUp(parent).length > 0;
    for (const question of open.values()) question.deadline.run(!asking2 && isParents(question));
  }
  return { put, mayAsk, of: openFor, at, all, isAt, select, move, end, giveUp, about };
}

// src/questions/user-words.ts
import { HarnessError as HarnessError10 } from "@deepseek-ai/dsh-llm";
var LEAST_BYTES2 = 1e3;
var shorten2 = (text2, bytes) => excerpt(text2, Math.max(LEAST_BYTES2, bytes), "(The middle is left out.)");
var isDecision = (message) => isUsersDecision(factOf(message));
function isCommand(message) {
  const fact = factOf(message);
  return fact?.kind === "told" || fact?.kind === "stopped" || fact?.kind === "answered" && fact.by === "user" && !fact.put;
}
function createUserWords(host, activity, mailbox, room) {
  const quoted = /* @__PURE__ */ new WeakMap();
  function upwards(agent) {
    return agent ? [...mailbox.waiting(agent), ...upwards(liveParentOf(host.ctx, agent))] : [];
  }
  const typed = (parent) => upwards(parent).filter(isFromUser);
  const decisions = (parent) => upwards(parent).filter(isDecision);
  function lastWord(parent) {
    const words = upwards(parent).filter((message) => isFromUser(message) || isDecision(message));
    return Math.max(0, ...words.map(arrivalOf));
  }
  function checkHeard(parent) {
    const request = activity.latestRequest(parent);
    const { letters } = mailbox.of(parent);
    const said = [...typed(parent), ...mailbox.waiting(parent).filter(isCommand)];
    for (const message of said.filter((message2) => !quoted.get(message2)?.has(parent))) {
      quoted.set(message, (quoted.get(message) ?? /* @__PURE__ */ new WeakMap()).set(parent, request));
      if (letters.has(message.id) || parent.inbox.nextStep.includes(message)) continue;
      const words = formatSection("Their words", shorten2(textOf(message.content), room.forNotes(parent) / said.length));
      const note = formatNote("The user has typed this, and your answers to children must respect it.", words);
      void mailbox.post(parent, mailbox.noteTo(parent, parent.id, note), "quiet");
    }
    if (!said.some((message) => quoted.get(message)?.get(parent) === request)) return;
    throw new HarnessError10(
      "Nothing was delivered: the user has said something that you had not seen. It follows. Answer again, in line with it.",
      "USER_SPOKE"
    );
  }
  return { typed, decisions, lastWord, checkHeard };
}

// src/questions/side-prompt.ts
var URGENT_TOKENS = 3e3;
var OTHER_TOKENS = 1e3;
function createSidePrompts(turns, activity, mailbox, room, questions, user) {
  function nextBatch(parent, waiting) {
    let free = room.forSideQuestions(parent);
    return waiting.filter((question, index) => {
      free -= tokensOf(frame2(question));
      return free >= 0 || index === 0;
    });
  }
  async function write(parent, batch, canPassUp, inCodeMode) {
    const frames2 = batch.map((question) => frame2(question));
    const typed = user.typed(parent);
    const notes = [.../* @__PURE__ */ new Set([...mailbox.waiting(parent).filter(factOf), ...user.decisions(parent)])];
    const forNotes = room.forNotes(parent);
    const free = room.of(parent) - tokensOfAll(frames2) - forNotes / BYTES_PER_TOKEN;
    const typedBytes = free * BYTES_PER_TOKEN / typed.length;
    const typedTokens = tokensOfAll(typed.map((message) => retell(message, typedBytes)));
    const { shown, left } = pickReports(parent, batch, free - typedTokens);
    const since = [...typed, ...notes, ...shown].sort((a, b) => arrivalOf(a) - arrivalOf(b));
    const passUp = canPassUp ? "Give pass_up, not an answer, for whatever is the user's to decide, above all what cannot be undone." : "You have nobody to ask, so decide yourself, and allow nothing that cannot be undone unless you were told to.";
    const direct = ` For this reply the ${RUN_CODE}-only rule is lifted: call directly, as ${RUN_CODE} will not run.`;
    const parts = [
      formatNote(
        "You are blocked in a call that is still running.",
        // The window's use counts this reply already, and the request that is replayed lacks it.
        formatSection("Your last reply", shorten2(describe(turns.lastReply(parent)), room.of(parent) * BYTES_PER_TOKEN)),
        ...activity.dialogReplies(parent).map(
          ({ call, content }) => formatSection(
            `The user's reply to your ${call.name}`,
            shorten2(`${JSON.stringify(call.arguments)}
${textOf(content)}`, forNotes)
          )
        )
      ),
      ...(await digest(since, () => forNotes)).map((message) => retell(message, typedBytes)),
      ...left > 0 ? [formatNote(`${left} more reports wait for your next step.`)] : [],
      ...frames2,
      ...new Set(batch.flatMap(({ side }) => side.problems)).values().map((problem) => formatNote(problem)),
      formatNote(
        `Call ${ANSWER} now for each open question above. ${passUp} No other tool runs.${inCodeMode ? direct : ""}`
      )
    ];
    return mailbox.noteTo(parent, batch[0]?.child.id ?? parent.id, parts.join("\n\n"));
  }
  function frame2(question) {
    return formatSender(questions.about(question).name) + formatQuestion(question.id, question.child.id, question.text);
  }
  function pickReports(parent, batch, tokens) {
    const { letters } = mailbox.of(parent);
    const askers = new Set(batch.map(({ child }) => child.id));
    const reports = mailbox.waiting(parent).filter((message) => {
      const kind = frameOf(message)?.kind;
      return senderOf(message) && kind !== "note" && kind !== "question";
    });
    const {
      own = [],
      urgent = [],
      other = []
    } = Object.groupBy(reports.toReversed(), (message) => {
      if (askers.has(senderOf(message)) || frameOf(message)?.kind === "message") return "own";
      return (letters.get(message.id)?.urgency ?? "now") === "now" ? "urgent" : "other";
    });
    const shown = [];
    for (const [messages, most] of [
      [own, Infinity],
      [urgent, URGENT_TOKENS],
      [other, OTHER_TOKENS]
    ]) {
      let free = Math.min(tokens, most);
      for (const message of messages) {
        const size = letters.get(message.id)?.tokens || tokensOf(textOf(message.content));
        if (size > free) continue;
        shown.push(message);
        free -= size;
        tokens -= size;
      }
    }
    return { shown, left: reports.length - shown.length };
  }
  return { nextBatch, write };
}
function retell(message, typedBytes) {
  const text2 = textOf(message.content);
  if (isFromUser(message))
    return formatSection(
      "[Subagent note] The user has typed this since, and it outranks you",
      shorten2(text2, typedBytes)
    );
  return frameOf(message) ? text2 : formatSection(`[Subagent note] DSH relays this from agent ${senderOf(message)}`, text2);
}
function describe(reply) {
  return reply.flatMap((block) => block.type === "tool-call" ? `${block.name}(${block.arguments})` : textOf([block]) || []).join("\n");
}

// src/questions/side-request.ts
import {
  BlockAssembler,
  errorChain as errorChain5
} from "@deepseek-ai/dsh-llm";
import { parameterSchemaSpecToJsonSchema, validateArgs } from "@deepseek-ai/dsh-tools";
import * as z from "zod";

// src/host/arguments.ts
import { HarnessError as HarnessError11 } from "@deepseek-ai/dsh-llm";
function knownArguments(tool, parameters, args) {
  if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
  const unknown2 = Object.keys(args).filter((key) => !Object.hasOwn(parameters, key));
  if (unknown2.length === 0) return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  throw new HarnessError11(
    `${tool} has no argument "${unknown2.join('", "')}", so nothing was done. It takes: ${Object.keys(parameters).join(", ")}.`,
    "INVALID_ARGS"
  );
}

// src/questions/side-request.ts
var PROBLEMS_SHOWN = 5;
var PROBLEM_LENGTH = 400;
var asking = z.object({
  question: z.string(),
  options: z.array(z.union([z.string(), z.object({ label: z.string() }).transform(({ label }) => label)])).nullish()
});
var askingUpwards = z.union([
  asking.transform((one) => [one]),
  z.object({ questions: z.array(asking) }).transform(({ questions }) => questions)
]);
function createSideRequests(host, activity, mailbox, questions, answers, prompts, user) {
  async function round(parent, batch, signal) {
    const latest = activity.latestRequest(parent);
    if (!latest) throw new Error("it has made no model request to continue");
    const parameters = { ...parameterSchemaSpecToJsonSchema(ANSWER_PARAMETERS) };
    const offered = withTool(latest, { name: ANSWER, description: "Answer your child's question.", parameters });
    const heard = user.lastWord(parent);
    const added = await prompts.write(parent, batch, answers.canPassUp(parent), offered !== latest);
    const request = { ...offered, messages: [...offered.messages, added], signal };
    const reply = new BlockAssembler();
    for await (const chunk of host.ctx.llm.stream(request)) reply.push(chunk);
    signal.throwIfAborted();
    if ("failure" in reply.finish) return { kind: "failed", request, failure: reply.finish.failure };
    account(parent, batch, reply);
    const stale = user.lastWord(parent) > heard;
    const calls = reply.blocks().filter((block) => block.type === "tool-call");
    const problems = calls.length > 0 ? [] : [`Your last try was prose, which reaches nobody. Only a ${ANSWER} call does.`];
    for (const call of calls.toSorted((a, b) => Number(b.name === ANSWER) - Number(a.name === ANSWER))) {
      if (signal.aborted) break;
      await honour(parent, batch, call, stale).catch((error) => {
        problems.push(clip(`Your ${call.name} call failed: ${errorChain5(error)}`.replace(/\s+/g, " "), PROBLEM_LENGTH));
      });
    }
    return { kind: "replied", problems: problems.slice(0, PROBLEMS_SHOWN), stale };
  }
  function account(parent, batch, { usage }) {
    const { inputTokens = 0, outputTokens = 0, cacheReadTokens: cached = 0, cacheWriteTokens = 0 } = usage ?? {};
    const tokens = inputTokens + outputTokens + cached + cacheWriteTokens;
    for (const { side } of batch) side.tokens += tokens;
    void mailbox.log(parent, batch[0]?.child.id ?? parent.id, "record", { kind: "side-request", tokens, cached });
  }
  async function honour(parent, batch, call, stale) {
    if (![ANSWER, ASK_USER, ASK_PARENT].includes(call.name))
      throw new Error(`only ${ANSWER} works while you are blocked`);
    const args = JSON.parse(call.arguments);
    if (call.name === ANSWER) {
      const reply2 = knownArguments(ANSWER, ANSWER_PARAMETERS, args);
      const violations = validateArgs(ANSWER_PARAMETERS, reply2);
      if (violations.length > 0) throw new Error(violations.join("; "));
      const { answer, pass_up } = reply2;
      return stale && !isBlank(answer) && isBlank(pass_up) ? void 0 : answers.give(parent, reply2, "side");
    }
    const [only, another] = batch.filter((question) => questions.isAt("side", question));
    if (!only || another) throw new Error(`it does not say which question it is for. Use ${ANSWER} with pass_up`);
    const asked = askingUpwards.safeParse(args).data;
    if (!asked) throw new Error(`it holds no question. Use ${ANSWER} with pass_up`);
    const reply = { question_id: only.id, pass_up: asked.map(({ question }) => question).join("\n") };
    return answers.give(
      parent,
      reply,
      "side",
      asked.flatMap(({ options }) => options ?? [])
    );
  }
  return { round };
}

// src/tasks/endings.ts
import { freezeMessage as freezeMessage2 } from "@deepseek-ai/dsh-llm";

// src/host/starting.ts
var PROVIDER = "spawn";
function activation(start, delivery) {
  const { label: _label, signal: _signal, ...request } = start;
  return { ...start, provider: PROVIDER, delivery, request };
}
function exitsWithRoot(ctx) {
  const service = ctx.subagents;
  return isHeadless(ctx) && !service.waitForChildren && !service.waitForTreeWork;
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
  const dispose = () => run.dispose().catch((error) => ctx.logger.warn(error));
  start.signal.addEventListener("abort", dispose);
  if (start.signal.aborted) void dispose();
  void run.result.then(dispose, dispose);
  return "childId" in run ? run.childId : run.id;
}

// src/tasks/endings.ts
var NAMED2 = 5;
var isSync = (run) => run.task?.mode === "sync";
function followEndings(host, turns, mailbox, runs, results, waits) {
  const announced = /* @__PURE__ */ new WeakMap();
  const runOf = (parent, { id }) => announced.get(parent)?.get(id);
  host.on("agent/inbox/inserted", ({ agent, message }) => {
    const senderId = isResultNotice(message) && senderOf(message);
    const run = senderId && runs.find(agent, senderId);
    if (!run || runOf(agent, message)) return;
    const byNotice = announced.get(agent) ?? /* @__PURE__ */ new Map();
    remember(byNotice, message.id, run, FINISHED_KEPT);
    announced.set(agent, byNotice);
  });
  runs.onEnd((run) => {
    if (run.task?.mode === "sync") {
      if (run.task.controller.signal.aborted) return;
      run.task.controller.abort();
    }
    if (run.task && (isSync(run) || run.child) && !waits.isAwaited(run)) host.guard(() => sendResult(run));
  });
  host.on("agent/pre-step", async ({ agent }, next) => {
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    const notices = decision.messages.filter((read) => mayBeOfTask(agent, read));
    if (notices.length === 0) return decision;
    const bytes = results.bytesFor(agent, notices.length);
    const messages = decision.messages.map((read) => notices.includes(read) ? completed(agent, read, bytes) : read);
    return { ...decision, messages: await Promise.all(messages) };
  });
  host.on("agent/turn-stopping", ({ agent }) => remind(agent));
  const stopTasks = (parent) => {
    for (const run of runs.running(parent?.id).filter(isSync)) runs.stop(run, "above");
  };
  turns.onEnd((agent, end) => end.kind === "aborted" && stopTasks(agent));
  host.on("agent/disposed", ({ agent }) => stopTasks(agent));
  host.onClose(stopTasks);
  host.onResult((caller, exec) => {
    const target = interruptTarget(exec);
    if (!target) return;
    host.guard(async () => {
      const id = await runs.resolve(caller, target, exec.signal);
      const run = runs.below(caller.id).find((run2) => run2.id === id);
      if (run && isSync(run)) runs.stop(run, run.parentId === caller.id ? "parent" : "ancestor", false);
    });
  });
  async function sendResult(run) {
    const parent = host.ctx.agents.get(run.parentId);
    if (!parent || !run.ending) return;
    const { ending } = run;
    run.resultIn = "a report to come";
    const text2 = describe2(ending, await results.bound(parent, run.id, ending.result));
    const report = relayMessage(run.id, formatSender(runs.nameOf(run)), formatReport(run.id, text2));
    run.resultIn = report.id;
    await mailbox.post(parent, report, ending.status === "cancelled" ? "quiet" : "now");
  }
  function mayBeOfTask(parent, message) {
    const run = runOf(parent, message);
    return run ? run.task !== void 0 : isResultNotice(message);
  }
  async function completed(parent, notice, bytes) {
    const bound = (text2) => results.bound(parent, senderOf(notice) ?? parent.id, text2, bytes);
    const content = await Promise.all(
      notice.content.map(
        async (block) => block.type === "text" ? { ...block, text: await bound(block.text) } : block
      )
    );
    const { reason, result = "" } = runOf(parent, notice)?.ending ?? {};
    if (reason) content.push({ type: "text", text: `
Cause: ${reason}.` });
    if (reason && !textOf(notice.content).includes(result))
      content.push({ type: "text", text: `
Partial output:
${quote(await bound(result))}` });
    return freezeMessage2({ ...notice, content });
  }
  function remind(parent) {
    const { ctx, config } = host;
    if (!turns.endsWithResult(parent) || config.maxQuestions === 0 && config.agents.length === 0) return;
    const exits = !parentIdOf(parent.session.header) && exitsWithRoot(ctx);
    const doomed = runs.running(parent.id).filter((run) => !run.reminded && !run.stopped && (exits || isSync(run)));
    if (!doomed[0]) return;
    for (const run of doomed) run.reminded = true;
    const names2 = doomed.slice(0, NAMED2).map((run) => `"${runs.nameOf(run)}" (${run.id})`);
    if (doomed.length > NAMED2) names2.push(`${doomed.length - NAMED2} more`);
    const text2 = `Still running, and stopped if you finish now: ${names2.join(", ")}. Wait with ${CHECK} (wait_seconds).`;
    void mailbox.post(parent, mailbox.noteTo(parent, doomed[0].id, formatNote(text2)), "now");
  }
}
function describe2({ status, reason }, text2) {
  const words = text2 ? `${status === "completed" ? "Result" : "Partial output"}:
${text2}` : "It left no text.";
  return `Task ${status}${reason ? `: ${reason}` : ""}. ${words}`;
}

// src/tasks/tasks.ts
import { AsyncLocalStorage } from "node:async_hooks";
import { errorChain as errorChain6, HarnessError as HarnessError12 } from "@deepseek-ai/dsh-llm";

// src/host/models.ts
function allowedRoutes(ctx) {
  const service = optional(ctx, "subagentModelSelection");
  if (service?.allowedRoutes) return service.allowedRoutes();
  const setting = service?.current?.();
  return setting?.enabled ? setting.allowedModels : void 0;
}
async function routeTo(ctx, parent, wanted, named) {
  const own = parent.session.requestHeader()?.config ?? parent.options;
  const [provider, model] = [named ?? own.provider ?? "", wanted ?? own.model ?? ""];
  if (provider === own.provider && model === own.model) return { provider, model };
  const providers = ctx.llm.listProviders().map(({ id }) => id);
  if (!providers.includes(provider))
    throw new Error(`DSH has no provider "${provider}". It has: ${providers.join(", ")}`);
  const models = (await ctx.llm.listModels(provider)).map(({ id }) => id);
  if (models.length > 0 && !models.includes(model)) {
    throw new Error(`provider "${provider}" has no model "${model}". It has: ${models.slice(0, 20).join(", ")}`);
  }
  const allowed = allowedRoutes(ctx);
  if (allowed && !allowed.some((route) => route.provider === provider && route.model === model)) {
    throw new Error(`the user's settings do not allow subagents the model "${provider}/${model}"`);
  }
  return { provider, model };
}

// src/host/narrowing.ts
var SECTION_TOOLS = {
  jobs: ["job_output", "job_list", "job_kill"],
  pty: ["terminal_open", "terminal_send", "terminal_read"],
  "session-query": ["session_search", "session_event_search", "session_trace", "session_event_read"],
  cordis: ["cordis_run"],
  goal: ["create_goal", "get_goal", "update_goal"]
};
function narrowTools({ ctx, session }, { allow, deny = [], keep, drop }) {
  if (deny.includes("edit") || deny.includes("write")) drop = [...drop, "apply_patch"];
  const denied = [...deny, ...drop];
  const before = session.requestHeader()?.tools?.map(({ name: name2 }) => name2);
  const lists = [allow, before?.includes(RUN_CODE) ? void 0 : before];
  const permits = (name2) => name2 === RUN_CODE || !denied.includes(name2) && (keep.includes(name2) || lists.every((list) => list?.includes(name2) ?? true));
  if (allow) ctx.tools.restrict({ allow: [...allow, ...keep].filter((name2) => !drop.includes(name2)) });
  ctx.tools.restrict({ deny: deny.filter((name2) => !drop.includes(name2)) });
  for (const name2 of drop) {
    try {
      ctx.tools.restrict({ deny: [name2] });
    } catch {
    }
  }
  ctx.tools.guard(({ name: name2 }) => permits(name2) ? void 0 : `${name2} is not available for this task`);
  ctx.on("system-prompt/assemble", async (_assembly, _context, next) => {
    const assembly = await next();
    const sections = assembly.sections.filter(({ name: name2 }) => {
      const [, topic] = /^tool:(.*)/.exec(name2) ?? [];
      return !topic || (SECTION_TOOLS[topic] ?? [topic]).some(permits);
    });
    return {
      ...assembly,
      sections,
      ...assembly.tools && { tools: assembly.tools.filter(({ name: name2 }) => permits(name2)) }
    };
  });
}

// src/tasks/tasks.ts
var WITHHELD = [...DELEGATION_TOOLS, CHECK, ANSWER, "report", "send_message"];
function createTasks(host, runs) {
  const launches = new AsyncLocalStorage();
  host.on("agent/created", ({ agent }) => void created(agent));
  async function start(parent, exec, typeName, description, mode) {
    const type = typeNamed(typeName.trim());
    checkBody("description", description, Infinity);
    const sync = (mode ?? type.preferredMode) === "sync";
    const starting = {
      type,
      task: sync ? { mode: "sync", controller: new AbortController() } : { mode: "async" }
    };
    await launches.run(starting, () => launch(parent, starting, description, exec.signal)).catch((cause) => {
      throw new HarnessError12(`The ${type.name} task was not started: ${errorChain6(cause)}`, "TASK_NOT_STARTED");
    });
    const { run } = starting;
    if (!run) throw new HarnessError12(`DSH did not report the start of the ${type.name} task.`, "TASK_NOT_STARTED");
    if (sync && exec.signal.aborted) runs.stop(run, "above");
    return run;
  }
  async function launch(parent, { type, task }, description, signal) {
    const { ctx } = host;
    const start2 = {
      parent,
      label: taskLabel(type.name),
      maxDepth: maxDepthOf(ctx),
      agentOptions: await routeTo(ctx, parent, type.model, type.provider),
      // In the first message, because DSH's `persona` would treat `{{…}}` as a template.
      prompt: [{ type: "text", text: taskBrief(type.instructions, description) }]
    };
    if (task.mode === "sync") await startOneShot(ctx, { ...start2, signal: task.controller.signal });
    else await startBackground(ctx, { ...start2, signal });
  }
  function typeNamed(name2) {
    const { agents } = host.config;
    const type = agents.find((type2) => type2.name === name2);
    if (type) return type;
    const known = agents.length > 0 ? `Use one of: ${agents.map((type2) => type2.name).join(", ")}` : "None is configured";
    throw new HarnessError12(`There is no subagent_type "${name2}". ${known}.`, "UNKNOWN_TYPE");
  }
  function created(child) {
    const parentId = parentIdOf(child.session.header);
    if (!parentId) return;
    const store = launches.getStore();
    const starting = store?.run ? void 0 : store;
    const resumed = starting ? void 0 : storedTask(child);
    const type = starting?.type ?? (resumed && typeNamed(resumed.type));
    if (!type) return;
    const { maxQuestions } = host.config;
    const run = runs.runOf(child, parentId);
    if (starting) starting.run = run;
    run.task = starting?.task ?? { mode: "async" };
    run.budget.limit = maxQuestions > 0 && type.canAskQuestions ? type.maxQuestions ?? maxQuestions : 0;
    const [keep, drop] = run.budget.limit > 0 ? [[ASK_PARENT], WITHHELD] : [[], [...WITHHELD, ASK_PARENT]];
    narrowTools(child, { ...type.tools, keep: [PARENT_MESSAGE, ...keep], drop });
  }
  return { start };
}

// src/tools/shared.ts
import { HarnessError as HarnessError13 } from "@deepseek-ai/dsh-llm";
import { defineTool } from "@deepseek-ai/dsh-tools";
var requiredString = { type: "string", required: true };
var requiredBoolean = { type: "boolean", required: true };
var optionalString = { type: "string" };
var strictTool = (options) => {
  const tool = defineTool(options);
  return {
    ...tool,
    async execute(args, exec) {
      try {
        return await tool.execute(knownArguments(tool.name, options.parameters, args), exec);
      } catch (error) {
        throw error === exec.signal.reason ? new HarnessError13("The call was stopped.", "ABORTED") : error;
      }
    }
  };
};
function callerOf({ agent, name: name2 }) {
  if (agent) return agent;
  throw new HarnessError13(`${name2} can only be called by an agent.`, "NO_CALLER");
}
function lines(...parts) {
  return [{ type: "text", text: parts.filter(Boolean).join("\n") }];
}
var NOT_SAVED = "durable: false. It is in their inbox but could not be saved to disk. Do not resend it.";

// src/tools/child-status.ts
var childStatusSchema = {
  type: "object",
  additionalProperties: false,
  properties: {
    agentId: requiredString,
    name: requiredString,
    status: { ...requiredString, enum: ["running", "waiting_for_answer", "completed", "failed", "cancelled"] },
    questions: {
      type: "array",
      items: {
        type: "object",
        additionalProperties: false,
        properties: { id: requiredString, text: optionalString, with: optionalString }
      }
    },
    reason: optionalString,
    result: optionalString,
    resultFollows: { type: "boolean" },
    answerFirst: { type: "array", items: { type: "string" } }
  }
};
function describeChild(child) {
  const { agentId, name: name2, status, questions = [], reason, result, resultFollows, answerFirst } = child;
  const parts = [`${agentId} "${name2}": ${status}${reason ? `, ${reason}` : ""}`];
  for (const { id, text: text2, with: above } of questions) {
    if (above === NOBODY) parts.push(`Question ${id} waits for the user's next prompt. End your turn.`);
    else if (above) parts.push(`Question ${id} is with ${above}, whose reply goes straight to the child.`);
    else if (text2 === void 0) parts.push(`Question ${id} follows.`);
    else parts.push(`Question ${id}, waiting for ${ANSWER}:
${quote(text2)}`);
  }
  if (answerFirst) parts.push(`Answer ${answerFirst.join(", ")} before you wait again: another child is paused on it.`);
  if (resultFollows) parts.push("Its result follows.");
  if (result) parts.push(`${status === "completed" ? "Result" : "Partial output"}:
${quote(result)}`);
  if (result === "") parts.push("It left no text.");
  return parts.join("\n");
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
  askedAs: optionalString,
  reason: optionalString
};
function outcomeValue(outcome, words) {
  if (outcome.status === "unanswered") return outcome;
  const { status, answer, by, put } = outcome;
  return {
    status,
    answer,
    by: by === "user" ? by : "parent",
    ...put && put.trim() !== words?.trim() && { askedAs: put }
  };
}
function describeOutcome({ answer, by, askedAs, reason }) {
  if (answer === void 0) return `No answer: ${reason}.`;
  const answered = `${by === "user" ? "The user" : "Your parent"} answered:
${quote(answer)}`;
  return askedAs ? `${formatSection("It was passed up as", askedAs)}
${answered}` : answered;
}

// src/tools/answer.ts
var answerTool = (answers, statuses, hasTasks) => strictTool({
  name: ANSWER,
  description: `Answer your child's question, which resumes it.${hasTasks ? " For a sync task, returns its next question or its result." : ""}`,
  parameters: ANSWER_PARAMETERS,
  output: {
    schema: {
      type: "object",
      additionalProperties: false,
      // Code mode puts this schema in every prompt, so `task` is declared only where it can occur.
      properties: {
        questionId: requiredString,
        status: { type: "string", enum: ["answered", "unanswered", "passed_up"] },
        ...outcomeProperties,
        ...hasTasks ? { task: childStatusSchema } : {}
      }
    },
    render(_args, { questionId, status, task, ...outcome }) {
      const passed = `Passed up ${questionId}. ${status === "passed_up" ? "A note will give you" : "The child has"} the outcome.`;
      const reply = status && status !== "passed_up" && describeOutcome(outcome);
      return lines(status ? passed : `Answered ${questionId}.`, reply, task && describeTask(task));
    }
  },
  isConcurrencySafe: () => true,
  async execute(args, exec) {
    const parent = callerOf(exec);
    const questions = await answers.give(parent, args, "step");
    const outcome = !isBlank(args.pass_up) && await answers.awaitReply(parent, exec, questions);
    const passed = outcome === void 0 ? { status: "passed_up" } : outcome && outcomeValue(outcome, args.pass_up);
    const run = hasTasks && questions.find(({ run: run2 }) => run2.task?.mode === "sync")?.run;
    const task = run && await statuses.follow(parent, exec, { run });
    if (outcome) answers.returned(parent, exec, questions);
    return { questionId: questions.map(({ id }) => id).join(", "), ...passed, ...task && { task } };
  }
});

// src/tools/ask-parent.ts
var askParentTool = (questions, activity) => strictTool({
  name: ASK_PARENT,
  description: `As a subagent, ask your parent and pause until it answers. Also your way to the user: ${ASK_USER} fails in a subagent. Only for real ambiguity or a costly assumption you cannot check; you have few questions. Give context.`,
  parameters: {
    question: requiredString,
    options: { type: "array", items: { type: "string" } },
    fallback: { type: "string", description: "What you will do without an answer." }
  },
  output: {
    schema: {
      type: "object",
      additionalProperties: false,
      properties: {
        status: { ...requiredString, enum: ["answered", "unanswered"] },
        questionId: optionalString,
        ...outcomeProperties
      }
    },
    render({ fallback }, outcome) {
      const next = ` Go on with your ${isBlank(fallback ?? "") ? "best judgment" : "fallback"} only if that can be undone; otherwise leave that part undone. Say which in your result.`;
      return lines(describeOutcome(outcome) + (outcome.status === "answered" ? "" : next));
    }
  },
  isConcurrencySafe: () => true,
  async execute(ask, exec) {
    const question = await questions.put(callerOf(exec), ask, exec.signal, activity.cutoffOf(exec));
    if ("status" in question) return outcomeValue(question);
    const value = outcomeValue(await question.outcome.promise, ask.question);
    return value.status === "answered" ? { ...value, questionId: question.id } : value;
  }
});
function keepAnswersWhole(ctx) {
  ctx.on(
    "tools/post-execute",
    async ({ name: name2 }, result, next) => {
      const decision = await next();
      if (name2 !== ASK_PARENT || result.isError || decision.kind !== "accept" || decision.content) return decision;
      const { content: _, ...accepted } = decision;
      return { value: result.value, ...accepted };
    },
    EVERY_AGENT
  );
}

// src/tools/cancel.ts
var STOPPING_SECONDS = 10;
var cancelTool = (runs, statuses) => strictTool({
  name: CANCEL,
  description: "Stop your direct child. Returns its status and any partial output.",
  parameters: { agent_id: requiredString },
  output: { schema: childStatusSchema, render: (_args, child) => lines(describeTask(child)) },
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
import { HarnessError as HarnessError14 } from "@deepseek-ai/dsh-llm";
var MAX_WAIT_SECONDS = 3600;
var checkTool = (statuses) => strictTool({
  name: CHECK,
  description: "List your children's status and open questions.",
  parameters: {
    agent_id: { type: "string", description: "Only this child, with its result." },
    wait_seconds: {
      type: "number",
      description: `Wait up to this long (max ${MAX_WAIT_SECONDS}) until one finishes or asks. Do not poll.`
    }
  },
  output: {
    schema: {
      type: "object",
      additionalProperties: false,
      properties: { children: { type: "array", required: true, items: childStatusSchema } }
    },
    render: (_args, found) => lines(found.children.map(describeChild).join("\n") || "No children since this session was loaded.")
  },
  isConcurrencySafe: () => true,
  async execute({ agent_id: target, wait_seconds: seconds = 0 }, exec) {
    const parent = callerOf(exec);
    if (seconds < 0 || seconds > MAX_WAIT_SECONDS) {
      throw new HarnessError14(`wait_seconds must be from 0 to ${MAX_WAIT_SECONDS}, got ${seconds}.`, "INVALID_ARGS");
    }
    if (!target?.trim()) return { children: await statuses.checkAll(parent, exec, seconds) };
    const run = await statuses.require(parent, exec, target);
    return { children: [await statuses.follow(parent, exec, { run, seconds })] };
  }
});

// src/tools/parent-message.ts
var parentMessageTool = (delivery, asks) => strictTool({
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
    schema: {
      type: "object",
      additionalProperties: false,
      properties: {
        delivered: requiredBoolean,
        parentSessionId: requiredString,
        mode: requiredString,
        messageId: requiredString,
        durable: requiredBoolean
      }
    },
    render: (_args, sent) => lines(`Delivered to your parent ${sent.parentSessionId}.`, !sent.durable && NOT_SAVED)
  },
  async execute({ message, mode = "followup" }, exec) {
    const { recipientId, ...receipt } = await delivery.report(callerOf(exec), message, mode, exec.signal);
    return { delivered: true, parentSessionId: recipientId, mode, ...receipt };
  }
});

// src/tools/send-message.ts
var sendMessageTool = (delivery, runs, questions) => strictTool({
  name: SEND_MESSAGE,
  description: 'Message your direct background child, or "parent". Read at its next step, so it redirects a child in mid-run; it resumes a finished one. Never just to acknowledge.',
  parameters: { agent_id: requiredString, message: requiredString },
  output: {
    schema: {
      type: "object",
      additionalProperties: false,
      properties: {
        messageId: requiredString,
        durable: requiredBoolean,
        name: optionalString,
        openQuestionId: optionalString
      }
    },
    render: (args, { durable, name: name2, openQuestionId }) => lines(
      `Delivered to ${args.agent_id}${name2 ? ` ("${name2}")` : ""}.`,
      !durable && NOT_SAVED,
      openQuestionId && `This is not an answer: it stays paused until you call ${ANSWER} for ${openQuestionId}.`
    )
  },
  async execute(args, exec) {
    const sender = callerOf(exec);
    const upwards = /^\W*parent\W*$/i.test(args.agent_id);
    const targetId = upwards ? requireParentId(sender) : await runs.resolve(sender, args.agent_id, exec.signal);
    runs.checkTakesMessages(sender, targetId);
    const { recipientId, ...receipt } = await delivery.send(sender, targetId, args.message, exec.signal);
    const open = questions.of(sender.id).find((question) => question.child.id === recipientId && isParents(question));
    const run = runs.find(sender, recipientId);
    return { ...receipt, ...run && { name: runs.nameOf(run) }, ...open && { openQuestionId: open.id } };
  }
});

// src/tools/task.ts
var taskTool = (tasks, statuses, types) => strictTool({
  name: TASK,
  description: [
    "Delegate to a specialist with a fresh context; only its conclusion comes back. Types:",
    ...types.map(({ name: name2, preferredMode, description }) => `- ${name2} (${preferredMode}): ${description}`)
  ].join("\n"),
  parameters: {
    description: { ...requiredString, description: "The whole task: it sees nothing of this conversation." },
    subagent_type: requiredString,
    mode: {
      type: "string",
      enum: ["sync", "async"],
      description: "sync waits for its result or question; async returns its id. Default: the type's."
    }
  },
  output: { schema: childStatusSchema, render: (_args, task) => lines(describeTask(task)) },
  isConcurrencySafe: () => true,
  async execute(args, exec) {
    const parent = callerOf(exec);
    const run = await tasks.start(parent, exec, args.subagent_type, args.description, args.mode);
    const undisturbed = exec.parent !== void 0;
    return statuses.follow(parent, exec, { run, undisturbed, seconds: run.task?.mode === "sync" ? Infinity : 0 });
  }
});

// src/config.ts
import * as z2 from "zod";
function section(shape) {
  const known = Object.keys(shape).join(", ");
  const keys = z2.strictObject(shape, {
    error: (issue) => issue.code === "unrecognized_keys" ? `unknown key "${issue.keys.join('", "')}"; known keys: ${known}` : void 0
  });
  return z2.preprocess((value = {}) => {
    if (typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value ?? {}).filter(([key, item]) => item !== null || !(key in shape)));
  }, keys);
}
var text = z2.string().refine((value) => value.trim() !== "", "must not be blank");
var word = z2.string().trim().min(1, "must not be blank");
var grantable = word.refine((tool) => !DELEGATION_TOOLS.includes(tool), "a task cannot be given a delegation tool");
var asTyped = (read, schema2) => z2.preprocess(
  (value) => typeof value === "string" ? read(value.normalize("NFKC").trim().toLowerCase()) ?? value : value,
  schema2
);
var YES_NO = new Map([
  ...["true", "yes", "on"].map((word2) => [word2, true]),
  ...["false", "no", "off"].map((word2) => [word2, false])
]);
var number2 = (schema2) => asTyped((text2) => /^-?\d+(\.\d{1,2})?$/.test(text2) ? Number(text2) : void 0, schema2);
var names = (name2) => z2.preprocess((value) => [value].flat().flatMap(splitNames), z2.array(name2)).optional();
var splitNames = (item) => typeof item === "string" && item.match(/[^\s,，、]+/g) || [item];
var tools = z2.preprocess(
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
var agentType = section({
  name: word,
  description: word,
  instructions: text,
  tools: tools.prefault({}),
  model: word.optional(),
  provider: word.optional(),
  canAskQuestions: asTyped((text2) => YES_NO.get(text2), z2.boolean()).default(true),
  maxQuestions: number2(z2.int().min(0)).optional(),
  preferredMode: asTyped((text2) => text2, z2.enum(["sync", "async"])).default("sync")
});
var agentTypes = z2.array(agentType).superRefine((types, check) => {
  types.forEach(({ name: name2, model, provider }, index) => {
    if (provider && !model)
      check.addIssue({ code: "custom", path: [index, "provider"], input: provider, message: "needs a model" });
    if (types.findIndex((type) => type.name === name2) === index) return;
    check.addIssue({ code: "custom", path: [index, "name"], input: name2, message: "duplicate name" });
  });
});
var schema = section({
  maxMessageBytes: number2(z2.int().positive()).default(5e4),
  maxUnreadBytes: number2(z2.int().positive()).default(5e5),
  maxIdleRoundTrips: number2(z2.int().positive()).default(8),
  maxQuestions: number2(z2.int().min(0)).default(5),
  questionTimeoutSeconds: number2(z2.number().positive().max(604800)).default(300),
  agents: agentTypes.default([])
});
var Config = z2.unknown().transform((value, check) => {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  for (const { code, path, message, input } of result.error.issues) {
    const got = input === void 0 || code === "unrecognized_keys" ? "" : `, got ${typeof input === "number" ? input : JSON.stringify(input)}`;
    check.addIssue({ code: "custom", path, message: message + got });
  }
  return z2.NEVER;
});

// src/index.ts
var name = "subagent-channel";
var inject = ["agents", "llm", "sessions", "subagents", "tools"];
var channels = /* @__PURE__ */ new WeakMap();
function apply(ctx, config) {
  const root = rootOf(ctx);
  const load = channels.get(root) ?? build(() => channels.delete(root));
  channels.set(root, load);
  load(ctx, config);
}
function build(forget) {
  const host = new Host();
  const changes = new Changes();
  const turns = createTurns(host, changes);
  const activity = createActivity(host, changes);
  const labels = createLabels(host);
  const loops = createLoops(host);
  const mailbox = createMailbox(host, changes, turns, createWakes(host, loops));
  const room = createRoom(host, createWindows(host), mailbox);
  const steps = createSteps(host, turns, mailbox, room);
  const delivery = createDelivery(host, turns, labels, mailbox, room, loops);
  const runs = createRuns(host, changes, turns, labels, mailbox, steps);
  const questions = createQuestions(host, changes, turns, activity, mailbox, room, delivery, runs);
  const user = createUserWords(host, activity, mailbox, room);
  const answers = createAnswers(host, changes, turns, activity, mailbox, room, questions, user);
  const prompts = createSidePrompts(turns, activity, mailbox, room, questions, user);
  const sideRequests = createSideRequests(host, activity, mailbox, questions, answers, prompts, user);
  serveBlockedParents(host, changes, turns, activity, runs, questions, prompts, sideRequests);
  followParents(host, turns, mailbox, runs, questions);
  const results = createResults(turns, room);
  const waits = createWaits(host, changes, turns, activity, mailbox, runs, questions);
  const statuses = createStatuses(mailbox, runs, results, waits, questions);
  const tasks = createTasks(host, runs);
  followEndings(host, turns, mailbox, runs, results, waits);
  host.onClose(forget);
  return (ctx, config) => {
    const [asks, typed] = [config.maxQuestions > 0, config.agents.length > 0];
    host.load(ctx, config);
    ctx.tools.register(parentMessageTool(delivery, asks));
    ctx.tools.register(sendMessageTool(delivery, runs, questions));
    if (asks || typed) ctx.tools.register(checkTool(statuses));
    if (asks) {
      ctx.tools.register(askParentTool(questions, activity));
      ctx.tools.register(answerTool(answers, statuses, typed));
      keepAnswersWhole(ctx);
    }
    if (typed) {
      ctx.tools.register(taskTool(tasks, statuses, config.agents));
      ctx.tools.register(cancelTool(runs, statuses));
    }
    ctx.inject(["commands"], ({ commands }) => void commands.register(subagentsCommand(mailbox, runs, questions)));
  };
}
export {
  Config,
  apply,
  inject,
  name
};
