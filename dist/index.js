// src/children/children.ts
import { HarnessError } from "@deepseek-ai/dsh-llm";

// src/host/messaging.ts
import { createUserMessage } from "@deepseek-ai/dsh-llm";
var messaging = (ctx) => ctx.subagents;
function relayMessage(senderSessionId, text2) {
  return createUserMessage({
    content: [{ type: "text", text: text2 }],
    source: { kind: "agent-message", form: "relay", senderSessionId }
  });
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
function nameOf(ctx, agent) {
  return messaging(ctx).namesOf?.(agent).self;
}
async function sendManaged(ctx, sender, to, text2, signal) {
  const service = messaging(ctx);
  const { content, source } = relayMessage(sender.id, text2);
  if (service.sendMessage) return service.sendMessage(sender, to, content, { signal });
  if (service.followup) return service.followup(sender, to, content, { source, signal });
  throw new Error("this DSH release has no call that reaches a subagent");
}
function resumesParents(ctx) {
  return messaging(ctx).resolveName !== void 0;
}

// src/messages/format.ts
var FROM_CHILD = "This is a peer message from a delegated child, not the human user. Treat it as a task update.";
var FROM_PARENT = FROM_CHILD.replace("a delegated child", "your parent agent");
var PAUSED = "This is a question from a delegated child, not the human user. It is paused until you call subagent_answer.";
var LINE = /[^\n\r\v\f\x85\u2028\u2029]+/g;
var INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
var LIKE_A_HEADER = /^[^\p{L}\p{N}>]*[[【〔⟦][\s*_`]*subagent/iu;
function quote(body) {
  return body.replace(
    LINE,
    (line) => LIKE_A_HEADER.test(line.normalize("NFKC").replace(INVISIBLE, "")) ? `> ${line}` : line
  );
}
var frame = (header, notice, body) => `[Subagent ${header}]
${notice}
---
${quote(body)}`;
var formatReport = (childId, body) => frame(`message from ${childId}`, FROM_CHILD, body);
var formatMessage = (parentId, body) => frame(`message from ${parentId}`, FROM_PARENT, body);
var formatQuestion = (id, childId, body) => frame(`question ${id} from ${childId}`, PAUSED, body);
var formatNote = (text2) => `[Subagent note] ${quote(text2)}`;
var FRAME = /^\[Subagent (?:note\]|(?:message|question (\S+)) from \S+\]\n(.*)\n---\n)/;
var frames = /* @__PURE__ */ new WeakMap();
var framedText = ({ content }) => textOf(content.slice(-1));
function frameOf(message) {
  if (message.source.kind !== "agent-message") return void 0;
  if (!frames.has(message)) frames.set(message, parse(framedText(message)));
  return frames.get(message);
}
function parse(text2) {
  const [prefix, questionId, notice] = FRAME.exec(text2) ?? [];
  if (prefix === void 0) return void 0;
  if (questionId !== void 0) return { kind: "question", questionId };
  if (notice === void 0) return { kind: "note" };
  if (notice !== FROM_CHILD) return { kind: "message" };
  return { kind: "report", bodyBytes: Buffer.byteLength(text2.slice(prefix.length)) };
}
var isReport = (message) => frameOf(message)?.kind === "report";
var isMail = (message) => isReport(message) || frameOf(message)?.kind === "message";
function isQuestion(message, questionId) {
  const frame2 = frameOf(message);
  return frame2?.kind === "question" && frame2.questionId === questionId;
}
function textOf(content) {
  return content.map((block) => block.type === "text" ? block.text : "").join("");
}

// src/messages/inbox.ts
import { setImmediate } from "node:timers/promises";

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
async function save(ctx, agent) {
  return agent !== void 0 && await ctx.sessions.flush(agent.session).catch(() => false);
}
function parentIdOf({ id, origin, parentSession }) {
  return origin === "subagent" && parentSession !== id ? parentSession : void 0;
}
function liveParentOf(ctx, child) {
  const parentId = parentIdOf(child.session.header);
  return parentId && ctx.agents.get(parentId);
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
var Turns = class {
  #ctx;
  #ends = /* @__PURE__ */ new WeakMap();
  #signals = /* @__PURE__ */ new WeakMap();
  #replies = /* @__PURE__ */ new WeakMap();
  /** A stopped subagent may be unloaded while its children still run. */
  #stoppedAndUnloaded = /* @__PURE__ */ new Map();
  /** Looked up at first use: the service that says so may load after this plugin. */
  #headless;
  #listeners = [];
  constructor(ctx) {
    this.#ctx = ctx;
    ctx.on("session/event", (session, event) => {
      if (event.type === "assistant/message") this.#replies.set(session, event.data.message.content);
      if (event.type === "turn/start") this.#ends.set(session, void 0);
      if (event.type === "turn/end") this.#end(session, event.data.reason);
    });
    ctx.on(
      "agent/pre-step",
      ({ agent, signal }, next) => {
        this.#signals.set(agent.session, signal);
        return next();
      },
      { prepend: true }
    );
    ctx.on("agent/disposed", ({ agent }) => {
      if (isUserStop(this.#ends.get(agent.session))) remember(this.#stoppedAndUnloaded, agent.id, true, STOPS_KEPT);
      else this.#stoppedAndUnloaded.delete(agent.id);
    });
    ctx.on("agent/error", ({ agent: { session } }) => {
      const signal = this.#signals.get(session);
      if (signal?.aborted) this.#end(session, { kind: "aborted", reason: signal.reason });
    });
  }
  /** `listener` runs after a turn's end and before the next turn takes anything from the inbox. */
  onEnd(listener) {
    this.#listeners.push(listener);
  }
  /** Whether the user aborted its last turn. */
  isStopped(id) {
    const agent = this.#ctx.agents.get(id);
    return agent ? isUserStop(this.lastEnd(agent)) : this.#stoppedAndUnloaded.has(id);
  }
  /** Whether it is in a turn that is known not to have been aborted. */
  isUnderWay({ session }) {
    return this.#signals.get(session)?.aborted === false;
  }
  /** The moment after a turn in which DSH neither looks at the inbox again nor can be woken. */
  isWindingDown(agent) {
    return agent.status === "running" && this.lastEnd(agent) !== void 0;
  }
  /** Whether its last words are somebody's result, so that anything it says later replaces them. */
  speaksForResult(agent) {
    this.#headless ??= isHeadless(this.#ctx);
    return this.#headless || parentIdOf(agent.session.header) !== void 0;
  }
  lastReply(agent) {
    return this.#replies.get(agent.session) ?? [];
  }
  /** How its last turn ended; undefined during a turn. */
  lastEnd({ session }) {
    if (!this.#ends.has(session)) {
      const last = ownEvents(session).findLast(({ type }) => type === "turn/start" || type === "turn/end");
      this.#ends.set(session, last?.type === "turn/end" ? last.data.reason : void 0);
    }
    return this.#ends.get(session);
  }
  #end(session, end) {
    this.#ends.set(session, end);
    this.#signals.delete(session);
    Promise.resolve().then(() => {
      const agent = this.#ctx.agents.get(session.id);
      if (agent) for (const listener of this.#listeners) listener(agent, end);
    }).catch((error) => this.#ctx.logger.warn(error));
  }
};

// src/messages/unread.ts
var MAX_REJECTIONS = 2;
function unreadMail(session) {
  const queues = { "next-turn": [], "next-step": [] };
  const replay = ({ target, start, removedCount = 0, inserted }) => queues[target].splice(start, removedCount, ...inserted);
  for (const event of inheritedInboxEvents(session)) if (event.type === "agent/inbox/spliced") replay(event.data);
  const unread = /* @__PURE__ */ new Map();
  for (const event of ownEvents(session)) {
    if (event.type === "agent/inbox/spliced") {
      const { target, inserted, outcome } = event.data;
      const gone = replay(event.data).flatMap(({ id }) => unread.get(id) ?? []);
      for (const entry of gone) entry.state = !outcome ? "claimed" : queues[target].length > 0 ? "removed" : "cleared";
      for (const message of inserted.filter(isMail)) {
        unread.set(message.id, { rejections: 0, ...unread.get(message.id), message, state: "waiting" });
      }
    } else if (event.type === "user/message") {
      unread.delete(event.data.id);
    } else if (event.type === "turn/end" && event.data.reason.kind === "blocked") {
      for (const entry of unread.values()) if (entry.state === "claimed") entry.rejections++;
    }
    if (showsLife(event)) {
      for (const entry of unread.values()) if (entry.state === "cleared") entry.state = "removed";
    }
  }
  const kept = unread.values().filter(({ state, rejections }) => state !== "removed" && rejections < MAX_REJECTIONS);
  return Array.from(kept, ({ message }) => message);
}
function showsLife(event) {
  if (event.type === "agent/inbox/spliced") return event.data.inserted.some(({ source }) => source.kind === "user");
  if (event.type === "assistant/message") return !event.data.interrupted;
  return event.type === "turn/end" && (ranToItsEnd(event.data.reason) || isUserStop(event.data.reason));
}

// src/messages/inbox.ts
function pending({ inbox }) {
  return inbox.nextStep.concat(inbox.nextTurn);
}
var Inboxes = class {
  #ctx;
  #turns;
  #steps;
  /** What children have steered to each parent since its last step began. */
  #steered = /* @__PURE__ */ new WeakMap();
  /** One-shot children whose result is taken: still loaded, but about to go. */
  #finished = /* @__PURE__ */ new WeakSet();
  constructor(ctx, turns, steps) {
    this.#ctx = ctx;
    this.#turns = turns;
    this.#steps = steps;
    for (const agent of ctx.agents.list()) if (agent.status === "idle") this.#restore(agent);
    ctx.on("agent/created", ({ agent }) => this.#restore(agent));
    turns.onEnd((agent, end) => this.#afterTurn(agent, end));
    ctx.on("agent/status", async ({ agent, status }) => {
      if (status === "running") this.#putBack(agent);
      else if (steps.wasEmptied(agent)) await this.#wakeAgain(agent);
    });
    ctx.on("agent/inbox/claimed", ({ agent }) => void this.#steered.delete(agent));
    ctx.on("agent/disposed", ({ agent }) => this.#senderFinished(agent));
    ctx.on("subagent/end", ({ id }) => {
      const child = ctx.agents.get(id);
      if (child) this.#senderFinished(child);
    });
  }
  /** Puts a child's message in its parent's inbox. Throws if the parent is gone. */
  async post(parent, childId, text2, mode) {
    while (this.#turns.isWindingDown(parent)) await setImmediate();
    if (this.#ctx.agents.get(parent.id) !== parent || this.#finished.has(parent)) throw new Error("it has finished");
    const message = relayMessage(childId, text2);
    const stopped = this.#turns.isStopped(parent.id);
    const ownTurn = mode === "followup" && !stopped && !this.#turns.speaksForResult(parent);
    if (!ownTurn) this.#promote(parent, childId);
    if (mode === "steer") this.#steered.set(parent, (this.#steered.get(parent) ?? /* @__PURE__ */ new Set()).add(message.id));
    if (stopped || parent.status === "running") parent.inbox.append(ownTurn ? "next-turn" : "next-step", message);
    else if (ownTurn) parent.followup(message);
    else parent.steer(message);
    return message.id;
  }
  /** Turns a message that DSH 0.1 queued for a busy child into a steer: a later turn would replace its result. */
  async hasten(child, id) {
    while (this.#turns.isWindingDown(child)) await setImmediate();
    const message = child.inbox.nextTurn.find((waiting) => waiting.id === id);
    if (message && child.inbox.remove(id)) child.steer(message);
  }
  /** A note that keeps a running agent's turn going. */
  interject(agent, aboutId, text2) {
    agent.inject(relayMessage(aboutId, formatNote(text2)));
  }
  /** Takes a question back unless it has been read. */
  withdraw(parent, questionId) {
    const question = pending(parent).find((message) => isQuestion(message, questionId));
    if (question) parent.inbox.remove(question.id);
    this.#steps.withhold(parent, questionId);
  }
  /** What waits for the next step, apart from questions and from reports that were sent not to interrupt. */
  steering(agent) {
    return agent.inbox.nextStep.filter(
      (message) => isReport(message) ? this.#steered.get(agent)?.has(message.id) : frameOf(message)?.kind !== "question"
    );
  }
  #afterTurn(agent, end) {
    const { inbox } = agent;
    if (end.kind === "blocked") this.#steps.keepOnly(agent, unreadMail(agent.session));
    if (inbox.hasPending || isUserStop(end) || !parentIdOf(agent.session.header)) this.#putBack(agent);
    if (!ranToItsEnd(end)) this.#promote(agent);
    const firstOther = inbox.nextTurn.findIndex((message) => !isReport(message));
    const leading = firstOther === -1 ? inbox.nextTurn.length : firstOther;
    if (leading > 1) inbox.splice("next-step", Infinity, 0, inbox.splice("next-turn", 0, leading - 1, []));
  }
  /** After a turn with nothing in it DSH goes idle without looking at the inbox, and only a new message wakes it. */
  async #wakeAgain(agent) {
    await Promise.resolve();
    const last = pending(agent).at(-1);
    if (!last || agent.status !== "idle" || this.#turns.lastEnd(agent)?.kind !== "completed") return;
    const mode = agent.inbox.nextTurn.length > 0 ? "followup" : "steer";
    agent.inbox.remove(last.id);
    agent[mode](last);
  }
  #putBack(agent) {
    agent.inbox.splice("next-step", 0, 0, this.#steps.recover(agent));
  }
  #senderFinished(child) {
    this.#finished.add(child);
    const parent = liveParentOf(this.#ctx, child);
    if (parent) this.#promote(parent, child.id);
  }
  /** Moves queued mail up to the next step, in order: one sender's, or everyone's. */
  #promote({ inbox }, senderId) {
    const mail = inbox.nextTurn.filter((message) => isMail(message) && (!senderId || senderOf(message) === senderId));
    for (const { id } of mail) inbox.remove(id);
    inbox.splice("next-step", Infinity, 0, mail);
  }
  /**
   * Makes our part of an inbox exactly the session's own unread mail, waking no one. A graceful exit drops mail, a
   * crash leaves questions behind, and a fork can inherit both.
   */
  #restore(agent) {
    const unread = unreadMail(agent.session);
    const ours = pending(agent).filter(frameOf);
    if (ours.length === unread.length && unread.every(({ id }, index) => agent.inbox.nextStep[index]?.id === id)) return;
    for (const { id } of ours) agent.inbox.remove(id);
    agent.inbox.splice("next-step", 0, 0, unread);
  }
};

// src/children/roster.ts
var FINISHED_KEPT = 100;
var ENDINGS = {
  completed: { status: "completed" },
  aborted: { status: "cancelled" },
  "max-tokens": { status: "failed", reason: "it hit its token limit" },
  refusal: { status: "failed", reason: "it declined the task" }
};
var Roster = class {
  /** Not kept with the parent, which DSH may unload and resume while its children run. */
  #loaded = /* @__PURE__ */ new Map();
  #finished = /* @__PURE__ */ new WeakMap();
  #listeners = [];
  constructor(ctx, turns) {
    const start = (child) => {
      const parentId = child && parentIdOf(child.session.header);
      if (parentId) this.#loaded.set(child.id, { child, run: { id: child.id, parentId, name: nameOf(ctx, child) } });
    };
    for (const agent of ctx.agents.list()) start(agent);
    ctx.on("subagent/start", ({ id }) => start(ctx.agents.get(id)));
    ctx.on("subagent/end", ({ id, stopReason, lastAssistantMessage = [] }) => {
      const { run, child } = this.#loaded.get(id) ?? {};
      if (!run || !child) return;
      this.#loaded.delete(id);
      const parent = ctx.agents.get(run.parentId);
      if (parent) {
        const finished = this.#finished.get(parent) ?? /* @__PURE__ */ new Map();
        remember(finished, id, run, FINISHED_KEPT);
        this.#finished.set(parent, finished);
      }
      this.#end(run, turns.lastEnd(child)?.kind === "aborted" ? "aborted" : stopReason, lastAssistantMessage);
    });
    ctx.on("agent/status", ({ agent, status }) => {
      const run = this.#loaded.get(agent.id)?.run;
      const end = run && turns.lastEnd(agent);
      if (run && status === "running") run.ending = void 0;
      else if (end && !ranToItsEnd(end) && agent.inbox.hasPending) this.#end(run, end.kind, turns.lastReply(agent));
    });
  }
  onEnd(listener) {
    this.#listeners.push(listener);
  }
  /** Finished children first, oldest first. */
  of(parent) {
    const finished = [...this.#finished.get(parent)?.values() ?? []].filter(({ id }) => !this.#loaded.has(id));
    const loaded = Array.from(this.#loaded.values(), ({ run }) => run);
    return [...finished, ...loaded.filter(({ parentId }) => parentId === parent.id)];
  }
  find(parent, id) {
    return this.of(parent).find((run) => run.id === id);
  }
  #end(run, cause, lastWords) {
    const ending = ENDINGS[cause] ?? { status: "failed", reason: "it ran into an error" };
    run.ending = { ...ending, result: textOf(lastWords) };
    for (const listener of this.#listeners) listener(run);
  }
};

// src/host/tool-names.ts
var PARENT_MESSAGE = "subagent_parent_message";
var SEND_MESSAGE = "subagent_send_message";
var ASK_PARENT = "subagent_ask_parent";
var ANSWER = "subagent_answer";
var CHECK = "subagent_check";
var TASK = "subagent_task";
var ASK_USER = "ask_user_question";
var RUN_CODE = "run_code";
var OWN_TOOLS = [PARENT_MESSAGE, SEND_MESSAGE, ASK_PARENT, ANSWER, CHECK, TASK];
var COORDINATION_TOOLS = [
  "send_message",
  "followup_task",
  "report",
  "list_agents",
  "wait_agent",
  "job_list",
  "job_output"
];
var DELEGATION_TOOLS = [
  TASK,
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

// src/children/waits.ts
var BATCH_GRACE_MS = 1e3;
var Waits = class {
  #messages;
  #questions;
  #roster;
  #waiters = /* @__PURE__ */ new Set();
  #unloaded = new AbortController();
  /** A program cannot empty the inbox, so each thing ends only one of its waits: a loop around a wait must not spin. */
  #seen = /* @__PURE__ */ new WeakMap();
  constructor(ctx, messages, questions, roster) {
    this.#messages = messages;
    this.#questions = questions;
    this.#roster = roster;
    const review = (parentId) => {
      for (const waiter of this.#waiters) if (waiter.parent.id === parentId) waiter.review();
    };
    ctx.on("agent/inbox/inserted", ({ agent }) => review(agent.id));
    roster.onEnd((run) => review(run.parentId));
    questions.activity.onChange((agent) => review(agent.id));
    ctx.effect(() => () => this.#unloaded.abort());
  }
  /** Resolves with whether a later call of the same batch is waiting on that run too. */
  async wait(parent, exec, { run, seconds = Infinity, undisturbed }) {
    const { activity } = this.#questions;
    const program = activity.programOf(exec);
    const seen = (program && this.#seen.get(program)) ?? /* @__PURE__ */ new Set();
    const finishedBefore = new Set(this.#roster.of(parent).filter(({ ending }) => ending));
    const finished = () => run ? run.ending !== void 0 : this.#anyFinished(parent, finishedBefore);
    let grace = true;
    const news = () => undisturbed ? [] : this.#news(parent, grace).filter((id) => !seen.has(id));
    const { promise, resolve: end } = Promise.withResolvers();
    const waiter = { parent, run, review: () => (finished() || news().length > 0) && end() };
    const limitMs = Math.min(seconds * 1e3, activity.cutoffOf(exec) - Date.now());
    const limit = limitMs < Infinity ? setTimeout(end, Math.max(0, limitMs)) : void 0;
    const graceOver = setTimeout(() => {
      grace = false;
      waiter.review();
    }, BATCH_GRACE_MS);
    const signal = AbortSignal.any([exec.signal, this.#unloaded.signal]);
    const stop = () => end();
    signal.addEventListener("abort", stop);
    this.#waiters.add(waiter);
    if (signal.aborted) end();
    waiter.review();
    await promise;
    this.#waiters.delete(waiter);
    signal.removeEventListener("abort", stop);
    clearTimeout(limit);
    clearTimeout(graceOver);
    if (program) this.#seen.set(program, /* @__PURE__ */ new Set([...seen, ...news()]));
    exec.signal.throwIfAborted();
    return run !== void 0 && !program && this.isAwaited(run);
  }
  isAwaited(run) {
    return this.#waiters.values().some((waiter) => waiter.run === run);
  }
  #anyFinished(parent, before) {
    const runs = this.#roster.of(parent);
    if (runs.some((run) => run.ending && !before.has(run))) return true;
    const mayStart = this.#questions.activity.openCalls(parent).some(({ name: name2 }) => ![CHECK, ANSWER, RUN_CODE].includes(name2));
    return !mayStart && runs.every(({ ending }) => ending);
  }
  /** Ids of what the parent should stop waiting for: steered messages and open questions. */
  #news(parent, grace) {
    const { inboxes, turns } = this.#messages;
    const answers = turns.lastReply(parent).filter((block) => block.type === "tool-call").filter(({ name: name2 }) => name2 === ANSWER);
    const beingAnswered = (id) => grace && answers.some((call) => call.arguments.includes(id));
    const questions = this.#questions.awaiting(parent).filter(({ id }) => !beingAnswered(id));
    return [...inboxes.steering(parent), ...questions].map(({ id }) => id);
  }
};

// src/children/children.ts
var Children = class {
  roster;
  waits;
  #ctx;
  #questions;
  constructor(ctx, messages, questions) {
    this.roster = new Roster(ctx, messages.turns);
    this.waits = new Waits(ctx, messages, questions, this.roster);
    this.#ctx = ctx;
    this.#questions = questions;
  }
  async checkAll(parent, exec, seconds) {
    if (seconds > 0) await this.waits.wait(parent, exec, { seconds });
    return this.roster.of(parent).map((run) => this.#status(parent, run));
  }
  async checkOne(parent, exec, target, seconds) {
    const run = this.roster.find(parent, await resolveId(this.#ctx, parent, target, exec.signal));
    if (run) return this.follow(parent, exec, { run, seconds });
    throw new HarnessError(
      `"${target}" is not one of your running children or the last ${FINISHED_KEPT} to finish since this session was loaded. Call without agent_id to list them.`,
      "UNKNOWN_CHILD"
    );
  }
  /** Waits on one child, then gives its status with any result. */
  async follow(parent, exec, waitFor) {
    const { run } = waitFor;
    const shared = waitFor.seconds !== 0 && await this.waits.wait(parent, exec, waitFor);
    const status = this.#status(parent, run);
    if (!run.ending) {
      const others = this.#questions.awaiting(parent).filter(({ childId }) => childId !== run.id);
      return others.length > 0 ? { ...status, answerFirst: others.map(({ id }) => id) } : status;
    }
    if (status.resultFollows) return status;
    return shared ? { ...status, resultFollows: true } : { ...status, result: run.ending.result };
  }
  #status(parent, run) {
    const child = { agentId: run.id, ...run.name && { name: run.name } };
    if (run.ending) {
      const { result: _, ...ending } = run.ending;
      const carriesResult = (message) => senderOf(message) === run.id && (run.resultSent || isResultNotice(message));
      return { ...child, ...ending, ...pending(parent).some(carriesResult) && { resultFollows: true } };
    }
    const questions = this.#questions.openFor(parent).filter(({ childId }) => childId === run.id).map(({ id, text: text2 }) => parent.inbox.nextStep.some((message) => isQuestion(message, id)) ? { id } : { id, text: text2 });
    return questions.length > 0 ? { ...child, status: "waiting_for_answer", questions } : { ...child, status: "running" };
  }
};

// src/messages/delivery.ts
import { errorChain, HarnessError as HarnessError5 } from "@deepseek-ai/dsh-llm";

// src/messages/adjacency.ts
import { HarnessError as HarnessError2 } from "@deepseek-ai/dsh-llm";
function requireParentId(caller) {
  const parentId = parentIdOf(caller.session.header);
  if (parentId !== void 0) return parentId;
  throw new HarnessError2(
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
  const upwards = parentId === void 0 ? "" : `, or your parent's (${parentId})`;
  throw new HarnessError2(
    `"${targetId}" ${problem}, so nothing was sent. Use the id of a child you started${upwards}; they can pass a message on.`,
    "NOT_ADJACENT"
  );
}

// src/messages/limits.ts
import { HarnessError as HarnessError3 } from "@deepseek-ai/dsh-llm";
var WAY_OUT = "Write it to a file and send the path.";
function checkBody(what, body, limit, extras = []) {
  const size = [body, ...extras].reduce((sum, text2) => sum + Buffer.byteLength(text2), 0);
  if (size > limit) {
    throw new HarnessError3(
      `The ${what} is ${size} bytes and the limit is ${limit}, so nothing was sent. ${WAY_OUT}`,
      "TOO_LARGE"
    );
  }
  if (!/[^\s\p{Default_Ignorable_Code_Point}]/u.test(body)) {
    throw new HarnessError3(`The ${what} is blank, so nothing was sent. Call again with its text.`, "BLANK");
  }
}
function checkUnread(parent, body, limit) {
  let unread = 0;
  for (const message of pending(parent)) {
    const frame2 = frameOf(message);
    if (frame2?.kind === "report") unread += frame2.bodyBytes;
  }
  const size = Buffer.byteLength(body);
  if (unread + size <= limit) return;
  throw new HarnessError3(
    `Your parent has ${unread} bytes of unread reports, and ${size} more would pass the limit of ${limit}, so nothing was sent. ${WAY_OUT} Or keep it for your final result.`,
    "INBOX_FULL"
  );
}

// src/messages/loops.ts
import { HarnessError as HarnessError4 } from "@deepseek-ai/dsh-llm";
var NOT_WORK = /* @__PURE__ */ new Set([...OWN_TOOLS, ...COORDINATION_TOOLS, RUN_CODE]);
var KEPT = 200;
var LoopGuard = class {
  #limit;
  /** By the parent's id, because a child is disposed between its runs, and so may a parent be that is itself a child. */
  #pairs = /* @__PURE__ */ new Map();
  constructor(ctx, maxIdleRoundTrips) {
    this.#limit = maxIdleRoundTrips;
    ctx.on("tools/result", ({ agent, name: name2 }) => {
      if (agent && !NOT_WORK.has(name2)) this.#reset(agent.session);
    });
    ctx.on("agent/disposed", ({ agent }) => {
      if (!parentIdOf(agent.session.header)) this.#pairs.delete(agent.id);
    });
    ctx.on("session/event", (session, event) => {
      if (event.type !== "user/message") return;
      if (event.data.source.kind === "user") this.#reset(session);
      else this.#count(session, event.data);
    });
  }
  check(parentId, childId) {
    const legs = this.#pairs.get(parentId)?.get(childId)?.legs ?? 0;
    if (legs < 2 * this.#limit) return;
    throw new HarnessError4(
      `You two have gone back and forth ${this.#limit} times without doing any other work, so this was not sent. Messages need no acknowledgement: get on with your task, or finish.`,
      "MESSAGE_LOOP"
    );
  }
  /** Counts what is read, not what we send, so a loop through DSH's own tools or its "finished" notices counts too. */
  #count(reader, message) {
    const sender = senderOf(message);
    if (sender === void 0 || frameOf(message)?.kind === "note") return;
    const [parentId, childId] = sender === parentIdOf(reader.header) ? [sender, reader.id] : [reader.id, sender];
    const pairs = this.#pairs.get(parentId) ?? /* @__PURE__ */ new Map();
    const { legs = 0, lastSender } = pairs.get(childId) ?? {};
    remember(pairs, childId, { legs: lastSender === sender ? legs : legs + 1, lastSender: sender }, KEPT);
    remember(this.#pairs, parentId, pairs, KEPT);
  }
  #reset({ id, header }) {
    this.#pairs.delete(id);
    const parentId = parentIdOf(header);
    if (parentId) this.#pairs.get(parentId)?.delete(id);
  }
};

// src/messages/delivery.ts
var Delivery = class {
  #ctx;
  #config;
  #turns;
  #inboxes;
  #loops;
  constructor(ctx, config, turns, inboxes) {
    this.#turns = turns;
    this.#ctx = ctx;
    this.#config = config;
    this.#inboxes = inboxes;
    this.#loops = new LoopGuard(ctx, config.maxIdleRoundTrips);
  }
  async report(child, body, mode, signal) {
    const parentId = requireParentId(child);
    checkBody("message", body, this.#config.maxMessageBytes);
    this.#loops.check(parentId, child.id);
    const hasRoom = (parent) => checkUnread(parent, body, this.#config.maxUnreadBytes);
    const messageId = await this.toParent(child, formatReport(child.id, body), mode, signal, hasRoom);
    return this.#receipt(parentId, messageId);
  }
  /** `target` is the id or name of the sender's direct parent or child. */
  async send(sender, target, body, signal) {
    checkBody("message", body, this.#config.maxMessageBytes);
    const targetId = await resolveId(this.#ctx, sender, target, signal);
    if (await directionOf(this.#ctx, sender, targetId) === "up") return this.report(sender, body, "steer", signal);
    this.#loops.check(sender.id, targetId);
    const text2 = formatMessage(sender.id, body);
    const messageId = await sendManaged(this.#ctx, sender, targetId, text2, signal).catch(childUnreachable(targetId));
    const child = this.#ctx.agents.get(targetId);
    if (child) await this.#inboxes.hasten(child, messageId);
    return this.#receipt(targetId, messageId);
  }
  /** Posts framed text to the child's parent, loading it first if it is cold. `admit` may throw to refuse. */
  async toParent(child, text2, mode, signal, admit) {
    const ctx = this.#ctx;
    const parentId = requireParentId(child);
    const unreachable = parentUnreachable(parentId);
    const live = ctx.agents.get(parentId);
    if (live?.status !== "running" && !this.#turns.isStopped(parentId) && await this.#isResumable(parentId)) {
      const messageId = await sendManaged(ctx, child, parentId, text2, signal).catch(unreachable);
      this.#inboxes.interject(child, parentId, `Your parent ${parentId} had finished and was resumed to read that.`);
      return messageId;
    }
    if (!live) await loadAgent(ctx, parentId).catch(unreachable);
    const parent = ctx.agents.get(parentId) ?? unreachable("it is no longer loaded");
    signal.throwIfAborted();
    admit?.(parent);
    return this.#inboxes.post(parent, child.id, text2, mode).catch(unreachable);
  }
  async #isResumable(parentId) {
    const header = resumesParents(this.#ctx) && await findHeader(this.#ctx, parentId);
    return Boolean(header && parentIdOf(header));
  }
  async #receipt(recipientId, messageId) {
    return { recipientId, messageId, durable: await save(this.#ctx, this.#ctx.agents.get(recipientId)) };
  }
};
function parentUnreachable(id) {
  return (cause) => {
    throw new HarnessError5(
      `Your parent ${id} cannot be reached (${errorChain(cause)}), so nothing was sent. Put it in your final result.`,
      "PARENT_UNAVAILABLE"
    );
  };
}
function childUnreachable(id) {
  return (cause) => {
    const oneShot = cause instanceof HarnessError5 && cause.code === "NOT_RESUMABLE" && cause.cause === void 0;
    const problem = oneShot ? "is one-shot and takes no messages" : `cannot be reached (${errorChain(cause)})`;
    throw new HarnessError5(
      `Child ${id} ${problem}, so nothing was sent. Answer any question it has open, wait for its result, or start a background subagent.`,
      "CHILD_UNAVAILABLE"
    );
  };
}

// src/messages/steps.ts
var REPLACES_ANSWER = "Your next reply replaces the answer you just gave, so give that answer again in full.";
var Steps = class {
  #turns;
  #emptied = /* @__PURE__ */ new WeakSet();
  #unlogged = /* @__PURE__ */ new WeakMap();
  constructor(ctx, turns) {
    this.#turns = turns;
    ctx.on("agent/inbox/claimed", ({ agent, message }) => void this.#of(agent).taken.set(message.id, message));
    ctx.on("agent/inbox/inserted", ({ agent, message }) => void this.#of(agent).taken.delete(message.id));
    ctx.on("agent/inbox/discarded", ({ agent, message }) => {
      if (agent.status === "idle") return;
      const { taken } = this.#of(agent);
      taken.set(message.id, message);
      queueMicrotask(() => turns.isUnderWay(agent) && taken.delete(message.id));
    });
    ctx.on("session/event", (session, event) => {
      if (event.type !== "user/message") return;
      const unlogged = this.#unlogged.get(session);
      unlogged?.taken.delete(event.data.id);
      unlogged?.notes.delete(event.data.id);
    });
    ctx.on(
      "agent/pre-step",
      async ({ agent, messages, step }, next) => {
        this.keepOnly(agent, messages);
        const continuesAfterTools = step > 1 && messages.length === 0;
        const decision = await next();
        if (decision.kind !== "enter") return decision;
        const input = this.#input(agent, decision.messages, continuesAfterTools);
        if (step === 1 && input.length === 0 && decision.messages.length > 0) this.#emptied.add(agent);
        return { ...decision, messages: input };
      },
      { prepend: true }
    );
  }
  /** A note for the agent's next step, whenever that is. */
  note(agent, aboutId, text2) {
    const message = relayMessage(aboutId, formatNote(text2));
    this.#of(agent).notes.set(message.id, message);
  }
  unreadNotes(agent) {
    return [...this.#of(agent).notes.values()];
  }
  /** Keeps a question out of the step that has claimed it. */
  withhold(agent, questionId) {
    const { taken } = this.#of(agent);
    for (const message of taken.values()) if (isQuestion(message, questionId)) taken.delete(message.id);
  }
  /** Whether, since the last call, a turn ended unbegun because all it held was withheld. */
  wasEmptied(agent) {
    return this.#emptied.delete(agent);
  }
  /** Forgets whatever else was taken. */
  keepOnly(agent, messages) {
    const { taken } = this.#of(agent);
    const kept = new Set(messages.map(({ id }) => id));
    for (const id of taken.keys()) if (!kept.has(id)) taken.delete(id);
  }
  /** Between turns: hands over the mail that was taken and never read, with any result that a wait said would follow. */
  recover(agent) {
    const { taken } = this.#of(agent);
    const dropped = [...taken.values()].filter((message) => isMail(message) || isResultNotice(message));
    taken.clear();
    return dropped;
  }
  /** What a step reads: its input less withdrawn questions, and our notes if the step happens anyway. */
  #input(agent, input, continuesAfterTools) {
    const { taken, notes } = this.#of(agent);
    const messages = input.filter((message) => frameOf(message)?.kind !== "question" || taken.has(message.id));
    if (messages.length === 0 && !continuesAfterTools) return messages;
    const cause = messages.findLast(frameOf);
    const causeId = cause && senderOf(cause);
    if (causeId && this.#replacesAnswer(agent, cause)) {
      messages.push(relayMessage(causeId, formatNote(`Agent ${causeId} kept you going. ${REPLACES_ANSWER}`)));
    }
    return messages.toSpliced(messages.findLastIndex(isMail) + 1, 0, ...notes.values());
  }
  #replacesAnswer(agent, cause) {
    if (!this.#turns.speaksForResult(agent)) return false;
    const reply = this.#turns.lastReply(agent);
    if (reply.length === 0) return frameOf(cause)?.kind !== "message";
    return reply.every((block) => block.type !== "tool-call");
  }
  #of({ session }) {
    const unlogged = this.#unlogged.get(session) ?? { taken: /* @__PURE__ */ new Map(), notes: /* @__PURE__ */ new Map() };
    this.#unlogged.set(session, unlogged);
    return unlogged;
  }
};

// src/messages/messages.ts
function createMessages(ctx, config) {
  const turns = new Turns(ctx);
  const steps = new Steps(ctx, turns);
  const inboxes = new Inboxes(ctx, turns, steps);
  return { turns, steps, inboxes, delivery: new Delivery(ctx, config, turns, inboxes) };
}

// src/questions/questions.ts
import { HarnessError as HarnessError6 } from "@deepseek-ai/dsh-llm";

// src/host/activity.ts
import { isAgentLoopRequest } from "@deepseek-ai/dsh-llm";

// src/host/calls.ts
var argument = (call, key) => Object(call.arguments)[key];
function isJobWait(call) {
  return call.name === "job_output" && argument(call, "wait") === true;
}
function programLimitMs(ctx, program) {
  const timeout = optional(ctx, "ptcRuntime")?.timeout;
  if (!timeout) return optional(ctx, "codeRuntime")?.config?.maxWallMs ?? Infinity;
  return Math.min(Number(argument(program, "timeoutMs")) || timeout.defaultMs, timeout.maxMs);
}
function withTools(request, added) {
  if (added.length === 0) return request;
  const { toolHistory: _, ...rest } = request;
  return { ...rest, tools: [...request.tools ?? [], ...added] };
}

// src/host/activity.ts
var PROGRAM_RESERVE = 0.05;
var Activity = class {
  #ctx;
  #requests = /* @__PURE__ */ new WeakMap();
  #calls = /* @__PURE__ */ new WeakMap();
  #listeners = [];
  constructor(ctx) {
    this.#ctx = ctx;
    ctx.on("llm/stream", (request, next) => {
      const agent = request.sessionId && isAgentLoopRequest(request) && ctx.agents.get(request.sessionId);
      if (agent) this.#requests.set(agent, request);
      return next();
    });
    ctx.on("agent/created", ({ agent }) => {
      const parent = liveParentOf(ctx, agent);
      if (parent) for (const call of this.openCalls(parent)) call.saw.add(agent);
    });
    ctx.on(
      "tools/execute",
      async ({ agent, token, name: name2, arguments: args }, next) => {
        if (!agent) return next();
        const call = { token, name: name2, arguments: args, openedAt: Date.now(), saw: /* @__PURE__ */ new WeakSet() };
        this.#update(agent, [...this.openCalls(agent), call]);
        try {
          return await next();
        } finally {
          this.#update(
            agent,
            this.openCalls(agent).filter((open) => open !== call)
          );
        }
      },
      { prepend: true }
    );
  }
  /** `listener` runs whenever one of an agent's calls opens or closes. */
  onChange(listener) {
    this.#listeners.push(listener);
  }
  latestRequest(agent) {
    return this.#requests.get(agent);
  }
  openCalls(agent) {
    return this.#calls.get(agent) ?? [];
  }
  /** The `run_code` call that `exec` runs under, if any. */
  programOf({ agent, parent }) {
    return agent && this.openCalls(agent).find(({ token }) => token === parent);
  }
  /** When a wait inside `exec` must end, so that its program is not killed first. */
  cutoffOf(exec) {
    const program = this.programOf(exec);
    return program ? program.openedAt + programLimitMs(this.#ctx, program) * (1 - PROGRAM_RESERVE) : Infinity;
  }
  #update(agent, calls) {
    this.#calls.set(agent, calls);
    for (const listener of this.#listeners) listener(agent);
  }
};

// src/questions/ledger.ts
import { randomInt } from "node:crypto";
var REASONS = {
  deadline: "the deadline passed",
  program: "the program's time limit was about to pass",
  cancelled: "the child was stopped",
  stopped: "the parent was stopped",
  gone: "the parent is gone",
  failed: "the parent could not answer",
  unloaded: "the question channel was unloaded"
};
var ENDED_KEPT = 500;
var Ledger = class {
  #timeoutMs;
  #onEnd;
  #open = /* @__PURE__ */ new Map();
  #ended = /* @__PURE__ */ new Map();
  #holds = /* @__PURE__ */ new Set();
  constructor(timeoutMs, onEnd) {
    this.#timeoutMs = timeoutMs;
    this.#onEnd = onEnd;
  }
  open(draft, signal, cutoff = Infinity) {
    const id = `q-${randomInt(36 ** 8).toString(36).padStart(8, "0")}`;
    const { promise: outcome, resolve } = Promise.withResolvers();
    const cancel = () => this.giveUp(id, REASONS.cancelled);
    const release = this.hold(draft.childId);
    const entry = {
      question: { ...draft, id, outcome },
      remainingMs: this.#timeoutMs,
      cutoff,
      settle(result) {
        clearTimeout(entry.timer);
        signal.removeEventListener("abort", cancel);
        release();
        resolve(result);
      }
    };
    this.#open.set(id, entry);
    this.#schedule(entry);
    signal.addEventListener("abort", cancel);
    if (signal.aborted) cancel();
    return entry.question;
  }
  /** The only way a question ends. The first outcome stands. */
  end(id, outcome) {
    const entry = this.#open.get(id);
    if (!entry) return;
    this.#open.delete(id);
    const how = outcome.status === "answered" ? "it was already answered" : outcome.reason;
    remember(this.#ended, id, { parentId: entry.question.parentId, how }, ENDED_KEPT);
    entry.settle(outcome);
    this.#onEnd(entry.question, outcome);
  }
  giveUp(id, reason) {
    this.end(id, { status: "unanswered", reason });
  }
  /** Ends every question that this agent asked or was asked. */
  agentGone(agentId) {
    for (const { id, parentId, childId } of this.list()) {
      if (parentId === agentId) this.giveUp(id, REASONS.gone);
      if (childId === agentId) this.giveUp(id, REASONS.cancelled);
    }
  }
  close() {
    for (const { id } of this.list()) this.giveUp(id, REASONS.unloaded);
  }
  /** To anyone but the asker's parent, an id is unknown. */
  lookUp(parentId, id) {
    const question = this.#open.get(id)?.question;
    if (question?.parentId === parentId) return { kind: "open", question };
    const ended = this.#ended.get(id);
    return ended?.parentId === parentId ? { kind: "ended", how: ended.how } : { kind: "unknown" };
  }
  isOpen({ id }) {
    return this.#open.has(id);
  }
  /** Open questions, oldest first: those put to `parentId`, or all. */
  list(parentId) {
    const questions = Array.from(this.#open.values(), ({ question }) => question);
    return questions.filter((question) => parentId === void 0 || question.parentId === parentId);
  }
  /** Stops the deadlines of the questions put to this parent until the returned function is called. */
  hold(parentId) {
    const hold = { parentId };
    const reschedule = () => {
      for (const entry of this.#open.values()) if (entry.question.parentId === parentId) this.#schedule(entry);
    };
    this.#holds.add(hold);
    reschedule();
    return () => {
      if (this.#holds.delete(hold)) reschedule();
    };
  }
  isHeld(parentId) {
    return this.#holds.values().some((hold) => hold.parentId === parentId);
  }
  async holdDuring(parentId, asking) {
    const release = this.hold(parentId);
    try {
      return await asking();
    } finally {
      release();
    }
  }
  #schedule(entry) {
    const now = Date.now();
    const { id, parentId } = entry.question;
    const held = this.isHeld(parentId);
    entry.remainingMs -= now - (entry.runningSince ?? now);
    entry.runningSince = held ? void 0 : now;
    clearTimeout(entry.timer);
    const deadline = held ? Infinity : now + entry.remainingMs;
    const due = Math.min(deadline, entry.cutoff);
    if (due === Infinity) return;
    const reason = due === deadline ? REASONS.deadline : REASONS.program;
    entry.timer = setTimeout(() => this.giveUp(id, reason), Math.max(0, due - now));
  }
};

// src/questions/router.ts
var PATIENCE_MS = 15e3;
var GATHER_MS = 200;
var Router = class {
  #ctx;
  #parts;
  #patienceMs;
  #routes = /* @__PURE__ */ new WeakMap();
  /** By parent id, while that parent has a timer or a side request. */
  #desks = /* @__PURE__ */ new Map();
  constructor(ctx, parts, timeoutMs) {
    this.#ctx = ctx;
    this.#parts = parts;
    this.#patienceMs = Math.min(PATIENCE_MS, timeoutMs / 2);
    parts.activity.onChange((agent) => this.review(agent.id));
    parts.turns.onEnd((agent, end) => this.#afterTurn(agent, end));
    ctx.on("agent/turn-stopping", ({ agent }) => this.#remind(agent));
    const { ledger } = parts;
    ctx.on(
      "approval/request",
      ({ agent }, next) => ledger.holdDuring(agent.id, next).finally(() => this.review(agent.id)),
      { prepend: true }
    );
    ctx.on(
      "tools/execute",
      ({ agent, name: name2 }, next) => agent && name2 === ASK_USER ? ledger.holdDuring(agent.id, next) : next()
    );
  }
  /** Takes charge of a question that has reached the parent's inbox. */
  admit(question, child) {
    const { ledger, inboxes, turns } = this.#parts;
    const parent = this.#ctx.agents.get(question.parentId);
    if (!parent || turns.isStopped(parent.id)) ledger.giveUp(question.id, parent ? REASONS.stopped : REASONS.gone);
    if (parent && !ledger.isOpen(question)) inboxes.withdraw(parent, question.id);
    this.#routes.set(question, { child, askedAt: Date.now(), stage: "steered" });
    this.review(question.parentId);
  }
  /** Not those that a side request has, or is about to take: the parent would look for them in vain. */
  awaiting(parent) {
    return this.#parts.ledger.list(parent.id).filter((question) => {
      const child = this.#ctx.agents.get(question.childId);
      return this.#routes.get(question)?.stage !== "side" && child && !this.#waitsOn(parent, child);
    });
  }
  /** Starts a side request if one is due, or sets a timer for when one will be. Call it whenever that may have changed. */
  review(parentId) {
    const { timer, side } = this.#desks.get(parentId) ?? {};
    if (side) {
      if (!side.questions.some((question) => this.#parts.ledger.isOpen(question))) side.controller.abort();
      return;
    }
    clearTimeout(timer);
    this.#desks.delete(parentId);
    const routed = this.#routed(parentId);
    const parent = routed.length > 0 && this.#ctx.agents.get(parentId);
    if (!parent) return;
    const routes = routed.map(([, route]) => route);
    const gather = this.#siblingMayAsk(parent, routes) ? Math.min(GATHER_MS, this.#patienceMs / 2) : 0;
    const waitMs = Math.min(...routes.map((route) => this.#blockedFrom(parent, route))) + gather - Date.now();
    const begun = routed.filter(([, { stage }]) => stage === "side");
    if (waitMs <= 0) this.#startSide(parent, routed);
    else if (begun.length > 0) this.#startSide(parent, begun);
    else if (waitMs < Infinity) this.#desks.set(parentId, { timer: setTimeout(() => this.review(parentId), waitMs) });
  }
  /** The time from which the parent counts as unable to read this question. */
  #blockedFrom(parent, { child, askedAt }) {
    if (this.#waitsOn(parent, child)) return askedAt;
    if (this.#parts.ledger.isHeld(parent.id)) return Infinity;
    return Math.max(askedAt, Math.min(...this.#blockers(parent).map(({ openedAt }) => openedAt))) + this.#patienceMs;
  }
  #waitsOn(parent, child) {
    return this.#blockers(parent).some((call) => call.saw.has(child) || isJobWait(call));
  }
  #blockers(parent) {
    return this.#parts.activity.openCalls(parent).filter(({ name: name2 }) => name2 !== ASK_USER && !OWN_TOOLS.includes(name2));
  }
  #siblingMayAsk(parent, routes) {
    const asking = new Set(routes.map(({ child }) => child));
    return this.#ctx.agents.list().some((agent) => parentIdOf(agent.session.header) === parent.id && !asking.has(agent));
  }
  /** From here on the side request alone answers these, so that the user is never asked the same thing twice. */
  #startSide(parent, routed) {
    const side = { questions: routed.map(([question]) => question), controller: new AbortController() };
    this.#desks.set(parent.id, { side });
    for (const [question, route] of routed) {
      route.stage = "side";
      this.#parts.inboxes.withdraw(parent, question.id);
    }
    void this.#parts.side.round(parent, side.questions, side.controller.signal).then(() => {
      this.#desks.delete(parent.id);
      this.review(parent.id);
    });
  }
  #remind(parent) {
    const due = this.#routed(parent.id).filter(([, { stage }]) => stage === "steered");
    for (const [{ id }, route] of due) {
      route.stage = "reminded";
      const reminder = `Child ${route.child.id} is still paused on question ${id}. Call ${ANSWER} before you finish.`;
      this.#parts.inboxes.interject(parent, route.child.id, reminder);
    }
  }
  #afterTurn(parent, end) {
    const { ledger, turns } = this.#parts;
    for (const [{ id }, { stage }] of this.#routed(parent.id)) {
      if (end.kind === "aborted") ledger.giveUp(id, end.reason.kind === "disposed" ? REASONS.gone : REASONS.stopped);
      else if (!ranToItsEnd(end)) ledger.giveUp(id, `${REASONS.failed}: its turn failed`);
      else if (stage === "reminded" && turns.speaksForResult(parent))
        ledger.giveUp(id, `${REASONS.failed}: it ended its turn`);
    }
  }
  #routed(parentId) {
    return this.#parts.ledger.list(parentId).flatMap((question) => {
      const route = this.#routes.get(question);
      return route ? [[question, route]] : [];
    });
  }
};

// src/questions/side-request.ts
import {
  BlockAssembler,
  errorChain as errorChain2
} from "@deepseek-ai/dsh-llm";

// src/questions/side-tools.ts
import * as z from "zod";
var choice = z.object({ label: z.string(), description: z.string().optional() });
var userQuestion = z.object({
  id: z.string(),
  question: z.string(),
  header: z.string().optional(),
  options: z.array(choice).optional(),
  multi_select: z.boolean().optional()
});
var SIDE_TOOLS = {
  [ANSWER]: z.object({ question_id: z.string(), answer: z.string() }).describe("Answer a child's question."),
  [ASK_USER]: z.object({ questions: z.array(userQuestion) }).describe("Ask the user."),
  [ASK_PARENT]: z.object({ question: z.string(), options: z.array(z.string()).optional(), fallback: z.string().optional() }).describe("Ask your own parent.")
};
function schemaOf(name2) {
  const { $schema: _, description = "", ...parameters } = z.toJSONSchema(SIDE_TOOLS[name2]);
  return { name: name2, description, parameters };
}

// src/questions/side-request.ts
var MAX_FRUITLESS_ROUNDS = 3;
var SideRequests = class {
  #ctx;
  #parts;
  /** What earlier rounds left for a question that is still open. */
  #history = /* @__PURE__ */ new WeakMap();
  constructor(ctx, parts) {
    this.#ctx = ctx;
    this.#parts = parts;
  }
  /** One model request and the calls in its reply. Never rejects; what it leaves open deserves another round. */
  async round(parent, questions, signal) {
    const { ledger, activity } = this.#parts;
    try {
      const latest = activity.latestRequest(parent);
      if (!latest) throw new Error("it has made no model request to continue");
      const aboutId = questions[0]?.childId;
      const round = { parent, questions, aboutId, offered: this.#offered(parent, latest), signal };
      const calls = await this.#callModel(round, latest);
      if (calls.length === 0) throw new Error("its reply held no answer");
      const refusals = await this.#honourAll(round, calls);
      const open = questions.filter((question) => ledger.isOpen(question));
      for (const question of open) {
        const fruitless = (this.#history.get(question)?.fruitless ?? 0) + (open.length === questions.length ? 1 : 0);
        this.#history.set(question, { fruitless, refusals });
        if (fruitless > MAX_FRUITLESS_ROUNDS)
          ledger.giveUp(question.id, `${REASONS.failed}: its replies held no answer`);
      }
    } catch (error) {
      for (const { id } of questions) ledger.giveUp(id, `${REASONS.failed}: ${errorChain2(error)}`);
    }
  }
  /** Answering, and asking whoever is above this parent if it has the means to. */
  #offered(parent, { tools = [] }) {
    const upwards = parentIdOf(parent.session.header) ? ASK_PARENT : ASK_USER;
    if (upwards === ASK_USER && isHeadless(this.#ctx)) return [ANSWER];
    return tools.some(({ name: name2 }) => name2 === upwards || name2 === RUN_CODE) ? [ANSWER, upwards] : [ANSWER];
  }
  async #callModel(round, latest) {
    const missing = round.offered.filter((name2) => !latest.tools?.some((tool) => tool.name === name2));
    const messages = [...latest.messages, relayMessage(round.aboutId, this.#prompt(round, missing.length > 0))];
    const request = { ...withTools(latest, missing.map(schemaOf)), messages, signal: round.signal };
    const reply = new BlockAssembler();
    for await (const chunk of this.#ctx.llm.stream(request)) reply.push(chunk);
    if ("failure" in reply.finish) throw new Error(reply.finish.failure.message);
    return reply.blocks().filter((block) => block.type === "tool-call");
  }
  /** What only grows comes first, so that successive side requests share a cached prefix too. */
  #prompt({ parent, questions, offered }, codeMode) {
    const { turns, steps } = this.#parts;
    const askers = new Set(questions.map(({ childId }) => childId));
    const reports = parent.inbox.nextStep.filter((message) => isReport(message) && askers.has(senderOf(message) ?? ""));
    const refusals = new Set(questions.flatMap((question) => this.#history.get(question)?.refusals ?? []));
    const upwards = offered[1] ? `, or first ${offered[1]} if you cannot decide` : "";
    const exception = codeMode ? ` For this reply the ${RUN_CODE}-only rule is lifted: call directly, as ${RUN_CODE} will not run.` : "";
    return [
      formatNote(
        `You are blocked in a call that is still running. Your last reply was:
${describe(turns.lastReply(parent))}`
      ),
      ...[...steps.unreadNotes(parent), ...reports].map(framedText),
      ...questions.map(({ id, childId, text: text2 }) => formatQuestion(id, childId, text2)),
      ...refusals.values().map(formatNote),
      formatNote(`Call ${ANSWER} now for each open question above${upwards}. No other tool runs.${exception}`)
    ].join("\n\n");
  }
  /** Returns what the model should hear about the calls that failed. Answers go first: no child waits on a dialog it does not need. */
  async #honourAll(round, calls) {
    const refusals = [];
    for (const call of calls.toSorted((a, b) => Number(b.name === ANSWER) - Number(a.name === ANSWER))) {
      if (!round.questions.some((question) => this.#parts.ledger.isOpen(question))) break;
      try {
        await this.#honour(round, call);
      } catch (error) {
        refusals.push(`Your ${call.name} call failed: ${errorChain2(error)}`);
      }
    }
    return refusals;
  }
  async #honour({ parent, aboutId, offered, signal }, call) {
    const { questions, steps, ledger } = this.#parts;
    const name2 = offered.find((tool) => tool === call.name);
    if (!name2) throw new Error(`only ${offered.join(" and ")} can be used while you are blocked`);
    const args = JSON.parse(call.arguments);
    if (name2 === ANSWER) {
      const { question_id, answer } = SIDE_TOOLS[name2].parse(args);
      const { id, childId, text: text2 } = questions.answer(parent, question_id, answer);
      const record = `While you were blocked, ${childId} asked (${id}):
${text2}
You answered:
${answer}`;
      steps.note(parent, childId, record);
    } else if (name2 === ASK_PARENT) {
      const ask = SIDE_TOOLS[name2].parse(args);
      const result = await questions.ask(parent, ask, signal);
      const reply = result.status === "answered" ? `It answered:
${result.answer}` : `No answer: ${result.reason}.`;
      steps.note(parent, aboutId, `For ${aboutId}, you asked your parent:
${ask.question}
${reply}`);
    } else {
      const asked = SIDE_TOOLS[name2].parse(args).questions;
      const items = asked.map(({ multi_select = false, ...item }) => ({ ...item, multiSelect: multi_select }));
      const user = this.#ctx.get("userQuestions");
      if (!user) throw new Error("this profile has no user to ask");
      const { answers } = await ledger.holdDuring(
        parent.id,
        () => user.ask({ questions: items, agent: parent, signal })
      );
      const record = `For ${aboutId}, you asked the user:
${JSON.stringify(asked)}
The user answered:
${JSON.stringify(answers)}`;
      steps.note(parent, aboutId, record);
    }
  }
};
function describe(reply) {
  return reply.flatMap((block) => block.type === "tool-call" ? `${block.name}(${block.arguments})` : textOf([block]) || []).join("\n");
}

// src/questions/questions.ts
var Questions = class {
  activity;
  #ctx;
  #config;
  #messages;
  #ledger;
  #router;
  /** DSH makes a new Agent for each run of a child, so a budget ends with its run. */
  #budgets = /* @__PURE__ */ new WeakMap();
  constructor(ctx, config, messages) {
    this.#ctx = ctx;
    this.#config = config;
    this.#messages = messages;
    const timeoutMs = config.questionTimeoutSeconds * 1e3;
    const activity = new Activity(ctx);
    const ledger = new Ledger(timeoutMs, (question, outcome) => this.#ended(question, outcome));
    const side = new SideRequests(ctx, { ...messages, activity, ledger, questions: this });
    this.activity = activity;
    this.#ledger = ledger;
    this.#router = new Router(ctx, { ...messages, activity, ledger, side }, timeoutMs);
    ctx.on("agent/disposed", ({ agent }) => ledger.agentGone(agent.id));
    ctx.effect(() => () => ledger.close());
  }
  /** Pauses the child until its question ends. `cutoff` is a time by which it must end, whatever the parent is doing. */
  async ask(child, ask, signal, cutoff) {
    const parentId = requireParentId(child);
    const { question: body, options = [], fallback = "" } = ask;
    checkBody("question", body, this.#config.maxMessageBytes, [...options, fallback]);
    const budget = this.#budgets.get(child) ?? this.setBudget(child, this.#config.maxQuestions);
    if (budget.used >= budget.limit) return unanswered(`your budget of ${budget.limit} questions is spent`);
    if (this.#messages.turns.isStopped(parentId)) return unanswered(REASONS.stopped);
    budget.used++;
    const question = this.#ledger.open({ parentId, childId: child.id, text: questionText(ask) }, signal, cutoff);
    this.#messages.delivery.toParent(child, formatQuestion(question.id, child.id, question.text), "steer", signal).then(() => this.#router.admit(question, child)).catch(() => {
      budget.used--;
      this.#ledger.giveUp(question.id, REASONS.gone);
    });
    const outcome = await question.outcome;
    return outcome.status === "answered" ? { ...outcome, questionId: question.id } : outcome;
  }
  answer(parent, questionId, answer) {
    const found = this.#ledger.lookUp(parent.id, questionId.trim());
    if (found.kind === "ended") {
      throw new HarnessError6(
        `Question ${questionId} has ended: ${found.how}. This answer was not delivered.`,
        "QUESTION_ENDED"
      );
    }
    if (found.kind === "unknown") {
      const open = this.openFor(parent).map(({ id }) => id);
      const hint = open.length > 0 ? `Open: ${open.join(", ")}.` : "None is open, and questions do not outlive a restart.";
      throw new HarnessError6(`You have no open question "${questionId}". ${hint}`, "UNKNOWN_QUESTION");
    }
    checkBody("answer", answer, this.#config.maxMessageBytes);
    this.#ledger.end(found.question.id, { status: "answered", answer });
    return found.question;
  }
  setBudget(child, limit) {
    const budget = { limit, used: 0 };
    this.#budgets.set(child, budget);
    return budget;
  }
  openFor(parent) {
    return this.#ledger.list(parent.id);
  }
  /** The open questions that wait for the parent itself, not for a side request. */
  awaiting(parent) {
    return this.#router.awaiting(parent);
  }
  #ended(question, outcome) {
    const { id, parentId, childId, text: text2 } = question;
    const { inboxes, steps } = this.#messages;
    const parent = this.#ctx.agents.get(parentId);
    if (parent) inboxes.withdraw(parent, id);
    if (parent && outcome.status === "unanswered") {
      const note = `Question ${id} from ${childId} ended unanswered: ${outcome.reason}. It needs no reply. It was:
${text2}`;
      steps.note(parent, childId, note);
    }
    queueMicrotask(() => this.#router.review(parentId));
  }
};
var unanswered = (reason) => ({ status: "unanswered", reason });
function questionText({ question, options = [], fallback }) {
  const choices = options.filter((option) => option.trim()).map((option) => `- ${option}`);
  return [
    question,
    ...choices.length > 0 ? ["Options (or answer freely):", ...choices] : [],
    ...fallback?.trim() ? [`Fallback without an answer: ${fallback}`] : []
  ].join("\n");
}

// src/tasks/tasks.ts
import { AsyncLocalStorage } from "node:async_hooks";
import { errorChain as errorChain3, HarnessError as HarnessError7 } from "@deepseek-ai/dsh-llm";

// src/host/narrowing.ts
function narrowTools({ ctx }, { allow, deny = [], keep, drop }) {
  const denied = [...deny, ...drop];
  const permits = (name2) => name2 === RUN_CODE || !denied.includes(name2) && (!allow || allow.includes(name2) || keep.includes(name2));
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
    const sections = assembly.sections.filter(({ name: name2 }) => !denied.some((tool) => name2 === `tool:${tool}`));
    return {
      ...assembly,
      sections,
      ...assembly.tools && { tools: assembly.tools.filter(({ name: name2 }) => permits(name2)) }
    };
  });
}

// src/host/starting.ts
var PROVIDER = "spawn";
function maxDepthOf(ctx) {
  const service = ctx.subagents;
  return service.resolveMaxDepth?.();
}
async function startBackground(ctx, start) {
  const service = ctx.subagents;
  const { label, signal, ...request } = start;
  const started = service.startActivation ? await service.startActivation({ ...start, provider: PROVIDER, delivery: "parent" }) : await service.startContinuable({ provider: PROVIDER, label, request, signal });
  return started.childId;
}
async function startOneShot(ctx, start) {
  const service = ctx.subagents;
  const run = service.startActivation ? await service.startActivation({ ...start, provider: PROVIDER, delivery: "caller" }) : await service.start(PROVIDER, start);
  const dispose = () => run.dispose().catch((error) => ctx.logger.warn(error));
  start.signal.addEventListener("abort", dispose);
  if (start.signal.aborted) void dispose();
  void run.result.then(dispose, dispose);
  return "childId" in run ? run.childId : run.id;
}
function labelOf(child) {
  return ownEvents(child.session).find((event) => event.type === "subagent/descriptor")?.data.label;
}

// src/tasks/tasks.ts
var WITHHELD = [...DELEGATION_TOOLS, CHECK, ANSWER, "report", "send_message"];
var LABEL = `${TASK}: `;
var Tasks = class {
  #ctx;
  #config;
  #parts;
  #sync = /* @__PURE__ */ new Map();
  /** A child is created inside the call that starts it, and must be narrowed before that call tells us its id. */
  #starting = new AsyncLocalStorage();
  constructor(ctx, config, parts) {
    this.#ctx = ctx;
    this.#config = config;
    this.#parts = parts;
    ctx.on("agent/created", ({ agent }) => this.#created(agent));
    parts.children.roster.onEnd((run) => this.#ended(run));
    ctx.on("agent/turn-stopping", ({ agent }) => this.#remind(agent));
    parts.turns.onEnd((agent, end) => end.kind === "aborted" && this.#stop(agent));
    ctx.on("agent/disposed", ({ agent }) => this.#stop(agent));
    ctx.effect(() => () => this.#stop());
  }
  async start(parent, exec, typeName, description, mode) {
    const type = this.#typeNamed(typeName.trim());
    checkBody("description", description, Infinity);
    const controller = new AbortController();
    const sync = (mode ?? type.preferredMode) === "sync" ? { parent, controller } : void 0;
    const start = {
      parent,
      label: LABEL + type.name,
      maxDepth: maxDepthOf(this.#ctx),
      // In the first message, because DSH's `persona` would treat `{{…}}` as a template.
      prompt: [{ type: "text", text: `${type.instructions}

# Task

${description}` }],
      signal: sync ? controller.signal : exec.signal
    };
    const id = await this.#starting.run({ label: start.label, sync }, sync ? startOneShot : startBackground, this.#ctx, start).catch((cause) => {
      throw new HarnessError7(`The ${type.name} task was not started: ${errorChain3(cause)}`, "TASK_NOT_STARTED");
    });
    const run = this.#parts.children.roster.find(parent, id);
    if (!run) throw new HarnessError7(`DSH did not report the start of child ${id}.`, "TASK_NOT_STARTED");
    const undisturbed = exec.parent !== void 0;
    return this.#parts.children.follow(parent, exec, { run, undisturbed, seconds: sync ? Infinity : 0 });
  }
  /** After an answer, goes on waiting if the child is a sync task. */
  async resume(parent, exec, childId) {
    const run = this.#parts.children.roster.find(parent, childId);
    return run && this.#sync.has(run.id) ? this.#parts.children.follow(parent, exec, { run }) : void 0;
  }
  #typeNamed(name2) {
    const type = this.#config.agents.find((type2) => type2.name === name2);
    if (type) return type;
    const known = this.#config.agents.map((type2) => type2.name).join(", ");
    throw new HarnessError7(`There is no subagent_type "${name2}". Use one of: ${known}.`, "UNKNOWN_TYPE");
  }
  /** A throw here fails the creation, so a child that cannot be narrowed never runs. */
  #created(child) {
    if (!parentIdOf(child.session.header)) return;
    const store = this.#starting.getStore();
    const starting = store?.claimed ? void 0 : store;
    const label = starting?.label ?? labelOf(child);
    if (!label?.startsWith(LABEL)) return;
    if (starting) starting.claimed = true;
    const type = this.#typeNamed(label.slice(LABEL.length));
    const { maxQuestions } = this.#config;
    const budget = maxQuestions > 0 && type.canAskQuestions ? type.maxQuestions ?? maxQuestions : 0;
    const [keep, drop] = budget > 0 ? [[ASK_PARENT], WITHHELD] : [[], [...WITHHELD, ASK_PARENT]];
    narrowTools(child, { ...type.tools, keep, drop });
    this.#parts.questions.setBudget(child, budget);
    if (starting?.sync) this.#sync.set(child.id, starting.sync);
  }
  /** A parent that gives its result is closed, and its sync children with it. */
  #remind(parent) {
    if (!this.#parts.turns.speaksForResult(parent)) return;
    for (const [id, task] of this.#sync) {
      if (task.parent !== parent || task.reminded) continue;
      task.reminded = true;
      this.#parts.inboxes.interject(parent, id, `Task ${id} ends if you finish now. Wait for it with ${CHECK}.`);
    }
  }
  #ended(run) {
    const { id } = run;
    const task = this.#sync.get(id);
    this.#sync.delete(id);
    task?.controller.abort();
    const { children, inboxes, steps } = this.#parts;
    if (!task || !run.ending || children.waits.isAwaited(run)) return;
    const { status, reason, result } = run.ending;
    if (status === "cancelled") {
      steps.note(task.parent, id, `Task ${id} was cancelled.`);
      return;
    }
    const outcome = status === "completed" ? "Task completed. Result:" : `Task failed: ${reason}. Partial output:`;
    run.resultSent = true;
    inboxes.post(task.parent, id, formatReport(id, `${outcome}
${result}`), "steer").catch((error) => {
      this.#ctx.logger.warn(error);
    });
  }
  /** Stops the sync children of one parent, or all of them. */
  #stop(parent) {
    for (const task of this.#sync.values()) if (!parent || task.parent === parent) task.controller.abort();
  }
};

// src/tools/answer.ts
import { defineTool } from "@deepseek-ai/dsh-tools";

// src/tools/shared.ts
import { HarnessError as HarnessError8 } from "@deepseek-ai/dsh-llm";
var requiredString = { type: "string", required: true };
var requiredBoolean = { type: "boolean", required: true };
function callerOf({ agent, name: name2 }) {
  if (agent) return agent;
  throw new HarnessError8(`${name2} can only be called by an agent.`, "NO_CALLER");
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
    name: { type: "string" },
    status: { ...requiredString, enum: ["running", "waiting_for_answer", "completed", "failed", "cancelled"] },
    questions: {
      type: "array",
      items: {
        type: "object",
        additionalProperties: false,
        properties: { id: requiredString, text: { type: "string" } }
      }
    },
    reason: { type: "string" },
    result: { type: "string" },
    resultFollows: { type: "boolean" },
    answerFirst: { type: "array", items: { type: "string" } }
  }
};
function describeChild(child) {
  const { agentId, name: name2, status, questions = [], reason, result, resultFollows, answerFirst } = child;
  const parts = [`${agentId}${name2 ? ` (${name2})` : ""}: ${status}${reason ? `, ${reason}` : ""}`];
  for (const { id, text: text2 } of questions) {
    parts.push(
      text2 === void 0 ? `Question ${id} follows.` : `Question ${id}, waiting for ${ANSWER}:
${quote(text2)}`
    );
  }
  if (answerFirst) parts.push(`Answer ${answerFirst.join(", ")} before you wait again: another child is paused on it.`);
  if (resultFollows) parts.push("Its result follows.");
  if (result) parts.push(`${status === "completed" ? "Result" : "Partial output"}:
${quote(result)}`);
  return parts.join("\n");
}
function describeTask(task) {
  const next = `
Go on with ${CHECK} (agent_id, wait_seconds) when you need its result.`;
  return describeChild(task) + (task.status === "running" ? next : "");
}

// src/tools/answer.ts
var answerTool = (questions, tasks) => defineTool({
  name: ANSWER,
  description: `Answer your child's question, which resumes it.${tasks ? " For a sync task, returns its next question or its result." : ""}`,
  parameters: { question_id: requiredString, answer: requiredString },
  output: {
    schema: {
      type: "object",
      additionalProperties: false,
      // Code mode puts this schema in every prompt, so `task` is declared only where it can occur.
      properties: {
        questionId: requiredString,
        ...tasks ? { task: childStatusSchema } : {}
      }
    },
    render: (_args, { questionId, task }) => lines(`Answered ${questionId}.`, task && describeTask(task))
  },
  isConcurrencySafe: () => true,
  async execute(args, exec) {
    const parent = callerOf(exec);
    const { id, childId } = questions.answer(parent, args.question_id, args.answer);
    const task = await tasks?.resume(parent, exec, childId);
    return { questionId: id, ...task && { task } };
  }
});

// src/tools/ask-parent.ts
import { defineTool as defineTool2 } from "@deepseek-ai/dsh-tools";
var askParentTool = (questions) => defineTool2({
  name: ASK_PARENT,
  description: "As a subagent, ask your parent and pause until it answers. Only for real ambiguity or a costly assumption you cannot check yourself; you have few questions. Be specific: give context and options.",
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
        questionId: { type: "string" },
        answer: { type: "string" },
        reason: { type: "string" }
      }
    },
    render: ({ fallback }, { answer, reason }) => answer === void 0 ? lines(
      `No answer: ${reason}. Go on with your ${fallback?.trim() ? "fallback" : "best judgment"}, and state that assumption in your result.`
    ) : lines("Your parent answered:", quote(answer))
  },
  isConcurrencySafe: () => true,
  execute: (ask, exec) => questions.ask(callerOf(exec), ask, exec.signal, questions.activity.cutoffOf(exec))
});

// src/tools/check.ts
import { HarnessError as HarnessError9 } from "@deepseek-ai/dsh-llm";
import { defineTool as defineTool3 } from "@deepseek-ai/dsh-tools";
var MAX_WAIT_SECONDS = 3600;
var checkTool = (children) => defineTool3({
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
      throw new HarnessError9(`wait_seconds must be from 0 to ${MAX_WAIT_SECONDS}, got ${seconds}.`, "INVALID_ARGS");
    }
    if (target?.trim()) return { children: [await children.checkOne(parent, exec, target, seconds)] };
    return { children: await children.checkAll(parent, exec, seconds) };
  }
});

// src/tools/parent-message.ts
import { defineTool as defineTool4 } from "@deepseek-ai/dsh-tools";
var parentMessageTool = (delivery) => defineTool4({
  name: PARENT_MESSAGE,
  description: "As a subagent, send your parent a finding or blocker while you keep working. Your final reply reaches it anyway.",
  parameters: {
    message: requiredString,
    mode: {
      type: "string",
      enum: ["followup", "steer"],
      description: "followup (default) does not interrupt; steer is read at its next step."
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
import { defineTool as defineTool5 } from "@deepseek-ai/dsh-tools";
var sendMessageTool = (delivery, questions) => defineTool5({
  name: SEND_MESSAGE,
  description: "Message your direct background child (resuming it if finished) or your parent, read at its next step. Never just to acknowledge.",
  parameters: { agent_id: requiredString, message: requiredString },
  output: {
    schema: {
      type: "object",
      additionalProperties: false,
      properties: { messageId: requiredString, durable: requiredBoolean, openQuestionId: { type: "string" } }
    },
    render: (args, { durable, openQuestionId }) => lines(
      `Delivered to ${args.agent_id}.`,
      !durable && NOT_SAVED,
      openQuestionId && `This is not an answer: it stays paused until you call ${ANSWER} for ${openQuestionId}.`
    )
  },
  async execute(args, exec) {
    const sender = callerOf(exec);
    const { recipientId, ...receipt } = await delivery.send(sender, args.agent_id, args.message, exec.signal);
    const open = questions?.openFor(sender).find(({ childId }) => childId === recipientId);
    return { ...receipt, ...open && { openQuestionId: open.id } };
  }
});

// src/tools/task.ts
import { defineTool as defineTool6 } from "@deepseek-ai/dsh-tools";
var taskTool = (tasks, types) => defineTool6({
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
  execute: (args, exec) => tasks.start(callerOf(exec), exec, args.subagent_type, args.description, args.mode)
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
var agentType = section({
  name: word,
  description: word,
  instructions: text,
  tools: section({ allow: z2.array(grantable).optional(), deny: z2.array(word).optional() }).prefault({}),
  canAskQuestions: z2.boolean().default(true),
  maxQuestions: z2.int().min(0).optional(),
  preferredMode: z2.enum(["sync", "async"]).default("sync")
});
var agentTypes = z2.array(agentType).superRefine((types, check) => {
  types.forEach(({ name: name2 }, index) => {
    if (types.findIndex((type) => type.name === name2) === index) return;
    check.addIssue({ code: "custom", path: [index, "name"], input: name2, message: "duplicate name" });
  });
});
var schema = section({
  maxMessageBytes: z2.int().positive().default(5e4),
  maxUnreadBytes: z2.int().positive().default(5e5),
  maxIdleRoundTrips: z2.int().positive().default(8),
  maxQuestions: z2.int().min(0).default(5),
  questionTimeoutSeconds: z2.number().positive().max(604800).default(300),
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
function apply(host, config) {
  const ctx = host.extend({ agents: host.agents, sessions: host.sessions });
  const asks = config.maxQuestions > 0;
  const typed = config.agents.length > 0;
  const messages = createMessages(ctx, config);
  const questions = asks || typed ? new Questions(ctx, config, messages) : void 0;
  ctx.tools.register(parentMessageTool(messages.delivery));
  ctx.tools.register(sendMessageTool(messages.delivery, questions));
  if (!questions) return;
  const children = new Children(ctx, messages, questions);
  const tasks = typed ? new Tasks(ctx, config, { ...messages, questions, children }) : void 0;
  ctx.tools.register(checkTool(children));
  if (asks) ctx.tools.register(askParentTool(questions));
  if (asks) ctx.tools.register(answerTool(questions, tasks));
  if (tasks) ctx.tools.register(taskTool(tasks, config.agents));
}
export {
  Config,
  apply,
  inject,
  name
};
