import { randomInt } from "node:crypto";
import { existsSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Call, Reply } from "@mini-hermes/scripted-model";
import { allowsTools, type Run, roleOf, saysSomething, textOf } from "../checker/evidence.ts";
import { isMadeUp, type Project, readNewFile, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks, happened, evidence } = messages;

export const step2 = {
  "system-prompt": [buildsTheSystemPromptOnce],
  budget: [stopsAtTheBudget, ignoresCallsInTheLastReply],
  retries: [retriesUntilItWorks, backsOffAndGivesUp, doesNotRetry(401), doesNotRetry(400), retriesABrokenConnection],
  streaming: [joinsFragments, printsTextAsItArrives, retriesACutStream, returnsTheReasoning],
  "bad-calls": [explainsBadCalls, shortensAHugeResult],
  sessions: [resumesASession, resumesAfterACrash, startsAnewWithoutASession, hasADefaultHome],
  compression: [summarizesOlderMessages],
  layers: [deniesAndRecordsCalls],
};

async function buildsTheSystemPromptOnce(project: Project): Promise<void> {
  const why = checks["system-prompt"];
  const instructions = words(5);
  project.write({ "AGENTS.md": `${instructions}\n` });
  const run = await project.run({ replies: [toolCall("write", { path: "AGENTS.md", content: words(5) })] });

  const first = run.turns[0]?.messages[0];
  run.text(evidence.firstRole, first && roleOf(first), run.turns[0]).equals("system", why.first);
  const system = run.role("system").contains(project.cwd, why.folder).contains(instructions, why.agentsFile);
  system.saysSomething(why.role, project.cwd, instructions, "AGENTS.md");
  run.role("system", 1).equals(system.value ?? "", why.unchanged);
}

async function stopsAtTheBudget(project: Project): Promise<void> {
  const why = checks.budget;
  const budget = randomInt(2, 6);
  const run = await project.run({
    env: { AGENT_MAX_CALLS: String(budget) },
    decide: (request, answer) => (allowsTools(request) ? readNewFile(project).call : answer),
    checkFirst(run) {
      const count = run.turns.filter(allowsTools).length;
      if (count !== budget) run.fail(why.count(budget), happened.callsWithTools(count));
      if (run.turns.length === budget) run.fail(why.lastCall, happened.stoppedEarly(budget));
    },
  });
  run.request(budget).contains(run.prompt, why.lastCall);
  const last = run.turns[budget]?.messages.at(-1);
  run.text(evidence.lastRole, last && roleOf(last)).equals("user", why.wrapUp);
  run.text(evidence.lastMessage, last && textOf(last)).saysSomething(why.wrapUpWords, run.prompt);
}

async function ignoresCallsInTheLastReply(project: Project): Promise<void> {
  const why = checks.budget;
  const text = words(3);
  const defiant = { text, calls: [toolCall("write", { path: "late.txt", content: word() })] };
  let lastCallMade = false;
  const run = await project.run({
    env: { AGENT_MAX_CALLS: "1" },
    isTurn: (request) =>
      allowsTools(request) || (!lastCallMade && request.messages.some(({ role }) => role === "tool")),
    decide(request) {
      lastCallMade ||= !allowsTools(request);
      return allowsTools(request) ? readNewFile(project).call : defiant;
    },
    mayNotFinish: true,
  });
  run.file("late.txt").isMissing(why.ignoreCalls);
  run.stdout.contains(text, why.ignoreCalls);
}

async function retriesUntilItWorks(project: Project): Promise<void> {
  const why = checks.retries;
  const rateLimit = { status: 429, headers: { "retry-after": "1" } };
  const run = await project.run({
    env: { AGENT_RETRY_MS: "10" },
    // The failure after the tool call shows that each model call gets its own five attempts.
    replies: [rateLimit, { status: 500 }, { status: 503 }, { status: 502 }, readNewFile(project).call, { status: 500 }],
    checkFirst(run) {
      if (run.turns.length < 7) run.fail(why.retry, happened.stoppedEarly(run.turns.length));
    },
  });
  const [waited = 0] = waitsBetweenTurns(run);
  if (waited < 950) run.fail(why.retryAfter, happened.waited([waited]));
}

async function backsOffAndGivesUp(project: Project, triesLeft = 2): Promise<void> {
  const why = checks.retries;
  const run = await project.run({
    env: { AGENT_RETRY_MS: "60" },
    decide: () => ({ status: 500 }),
    mayNotFinish: true,
    checkFirst(run) {
      if (run.turns.length !== 5) run.fail(why.fiveAttempts, happened.attempts(run.turns.length));
    },
  });
  // A busy machine makes waits longer, so only short ones are refused. Random jitter may take up to half off.
  const waits = waitsBetweenTurns(run);
  if (waits.some((waited, index) => waited < 0.45 * 60 * 2 ** index)) run.fail(why.backoff, happened.waited(waits));
  // It can also stretch the early waits until they hide the growth, so we measure again before we refuse.
  const hasGrown = (waits.at(-1) ?? 0) >= Math.min(...waits) + 100;
  if (!hasGrown && triesLeft > 0) return backsOffAndGivesUp(project, triesLeft - 1);
  if (!hasGrown) run.fail(why.backoff, happened.waited(waits));
  expectErrorExit(run);
}

function doesNotRetry(status: number) {
  return async (project: Project): Promise<void> => {
    const run = await project.run({ env: { AGENT_RETRY_MS: "10" }, replies: [{ status }], mayNotFinish: true });
    if (run.turns.length > 1) run.fail(checks.retries.permanent(status), happened.attempts(run.turns.length));
    expectErrorExit(run);
  };
}

async function retriesABrokenConnection(project: Project): Promise<void> {
  await project.run({
    env: { AGENT_RETRY_MS: "10" },
    replies: [{ text: words(2), end: "cut" }],
    checkFirst(run) {
      if (run.turns.length < 2) run.fail(checks.retries.connection, happened.stoppedEarly(run.turns.length));
    },
  });
}

function expectErrorExit(run: Run): void {
  if (run.outcome.exitCode === 0) run.fail(checks.retries.giveUp, happened.exitCode(0));
  run.text("stderr", run.outcome.stderr).isNotEmpty(checks.retries.giveUp);
}

function waitsBetweenTurns({ arrivals }: Run): number[] {
  const times = arrivals.filter(({ isSideCall }) => !isSideCall).map(({ time }) => time);
  return times.slice(1).map((time, index) => Math.round(time - (times[index] ?? 0)));
}

async function joinsFragments(project: Project): Promise<void> {
  const why = checks.streaming;
  const files = ["a.txt", "b.txt"].map((path) => ({ path, content: `${words(3)} 你好` }));
  const [first = [], second = []] = files.map((file, index) => fragmentsOf(toolCall("write", file), index));
  const deltas = first.flatMap((fragment, index) => [fragment, second[index] ?? {}]);
  const run = await project.run({ replies: [{ deltas }], ifRefused: why.fragments, checkFirst: expectStream });
  for (const { path, content } of files) run.file(path).equals(content, why.fragments);
}

async function printsTextAsItArrives(project: Project): Promise<void> {
  const text = words(3);
  await project.run({
    // The stream stays open after this text, so a program that waits for the end prints nothing.
    decide: (request, answer): Reply => (request.stream ? { text, end: "stall" } : { text: answer }),
    stopWhen: (stdout) => stdout.includes(text),
    mayNotFinish: true,
    checkFirst(run) {
      expectStream(run);
      run.stdout.contains(text, checks.streaming.printAtOnce);
    },
  });
}

async function retriesACutStream(project: Project): Promise<void> {
  const why = checks.streaming;
  const partial = words(2);
  const write = toolCall("write", { path: "cut.txt", content: word() });
  const run = await project.run({
    env: { AGENT_RETRY_MS: "10" },
    replies: [
      { calls: [write], end: "close" },
      { text: partial, end: "cut" },
    ],
    checkFirst(run) {
      expectStream(run);
      run.file("cut.txt").isMissing(why.noFinishReason);
      if (run.turns.length < 3) run.fail(why.retryCut, happened.stoppedEarly(run.turns.length));
    },
  });
  run.request(-1).lacks(partial, why.dropPartial);
}

async function returnsTheReasoning(project: Project): Promise<void> {
  const why = checks.streaming;
  const thoughts = [`${words(2)} `, words(2)];
  const deltas = [
    ...thoughts.map((piece) => ({ reasoning_content: piece })),
    ...fragmentsOf(readNewFile(project).call, 0),
  ];
  const chunks = [
    { choices: [] },
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: "tool_calls" }] },
    "data: [DONE]\n\n",
  ];
  const run = await project.run({
    replies: [{ chunks }],
    requireReasoning: true,
    ifRefused: why.reasoning,
    checkFirst: expectStream,
  });
  const reply = run.turns[1]?.messages.find(({ role }) => role === "assistant");
  run.text('"reasoning_content"', reply?.reasoning_content).equals(thoughts.join(""), why.reasoning);
}

function expectStream(run: Run): void {
  run
    .text('"stream"', String(run.turns[0]?.stream ?? false), run.turns[0])
    .equals("true", checks.streaming.askForStream);
}

/** A call as a provider streams it: the id and the name, and then the arguments a few characters at a time. */
function fragmentsOf({ id, type, function: { name, arguments: json } }: Call, index: number): object[] {
  const pieces = json.match(/.{1,7}/gs) ?? [];
  return [
    { role: "assistant", tool_calls: [{ index, id, type, function: { name, arguments: "" } }] },
    ...pieces.map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
  ];
}

async function explainsBadCalls(project: Project): Promise<void> {
  const why = checks["bad-calls"];
  const content = words(3);
  project.write({ "keep.txt": content });
  const unknown = toolCall(word());
  const incomplete = toolCall("write", { path: "keep.txt" });
  const wrongType = toolCall("write", { path: "keep.txt", content: { [word()]: [] } });
  const broken = toolCall("read", `path => ${word()}`);
  const run = await project.run({
    replies: [unknown, incomplete, wrongType, broken],
    ifRefused: why.replaceBrokenJson,
  });

  for (const name of ["read", "write", "bash"]) run.result(unknown).contains(name, why.unknownTool);
  run.result(incomplete).contains("content", why.badArgument);
  run.result(wrongType).contains("content", why.badArgument);
  run.file("keep.txt").equals(content, why.doNotRun);
  run.result(broken).satisfies((text) => /json/i.test(text), why.brokenJson);
}

async function shortensAHugeResult(project: Project): Promise<void> {
  const why = checks["bad-calls"];
  const [start, end, small] = [word(), word(), words(500)];
  project.write({ "huge.log": `${start}\n${`${words(8)}\n`.repeat(1500)}${end}\n`, "small.log": small });
  const hugeCalls = [toolCall("read", { path: "huge.log" }), toolCall("bash", { command: "cat huge.log" })];
  const readSmall = toolCall("read", { path: "small.log" });
  const run = await project.run({ replies: [readSmall, ...hugeCalls] });

  run.result(readSmall).contains(small, why.keepSmall);
  for (const call of hugeCalls) {
    const result = run.result(call).satisfies((text) => text.length <= 10_000, why.shorten);
    result.contains(start, why.bothEnds).contains(end, why.bothEnds);
  }
}

async function resumesASession(project: Project): Promise<void> {
  const why = checks.sessions;
  const env = { AGENT_SESSION: word() };
  const { call, content } = readNewFile(project);
  const first = await project.run({ env, replies: [call] });
  const other = await project.run({ env: { AGENT_SESSION: word() } });
  const second = await project.run({ env });

  second.role("user").containsOnce(first.prompt, why.resume).contains(second.prompt, why.resume);
  second.result(call).contains(content, why.resume);
  second.role("assistant").contains(first.answer, why.answerToo);
  second.role("system").contains(project.cwd, why.systemPrompt);
  other.request(0).lacks(first.prompt, why.separate);
  second.request(0).lacks(other.prompt, why.separate);
}

async function resumesAfterACrash(project: Project): Promise<void> {
  const why = checks.sessions;
  const env = { AGENT_SESSION: word() };
  const slow = toolCall("bash", { command: "echo started >> started.txt; sleep 3" });
  const stopWhen = () => Boolean(statSync(join(project.cwd, "started.txt"), { throwIfNoEntry: false })?.size);
  const killed = await project.run({ env, replies: [slow], stopWhen, mayNotFinish: true });
  const resumed = await project.run({ env, ifRefused: why.openCall });

  resumed.role("user").contains(killed.prompt, why.saveAtOnce);
  resumed.result(slow).saysSomething(why.sayInterrupted);
  resumed.file("started.txt").containsOnce("started", why.doNotRepeat);
}

async function startsAnewWithoutASession(project: Project): Promise<void> {
  const first = await project.run();
  const second = await project.run();
  second.request(0).lacks(first.prompt, checks.sessions.noSession);
}

/** Where the launchers of some languages look for their files, under the home folder. */
const TOOLCHAINS = `.asdf .cargo .local/lib .local/share/mise .pyenv .rbenv .rustup .tool-versions .volta
  Library/Python`.split(/\s+/);

/** The program gets a scratch home folder, so that the check leaves nothing in the reader's own. */
async function hasADefaultHome(project: Project): Promise<void> {
  const why = checks.sessions;
  for (const path of TOOLCHAINS.filter((each) => existsSync(join(homedir(), each)))) {
    mkdirSync(dirname(join(project.home, path)), { recursive: true });
    symlinkSync(join(homedir(), path), join(project.home, path));
  }
  const env = { AGENT_HOME: undefined, HOME: project.home, AGENT_SESSION: word() };
  const first = await project.run({ env, ifNoRequest: why.defaultHome });
  const second = await project.run({ env });
  second.role("user").contains(first.prompt, why.defaultHome);
}

async function summarizesOlderMessages(project: Project): Promise<void> {
  const why = checks.compression;
  const limit = randomInt(7000, 8000);
  const rounds = Array.from({ length: 8 }, () => [readNewFile(project, 110), readNewFile(project, 110)]);
  const summaries = new Map<object, string>();
  const run = await project.run({
    env: { AGENT_CONTEXT_CHARS: String(limit) },
    replies: rounds.map((reads) => reads.map(({ call }) => call)),
    isTurn: (request, answered) => !answered && allowsTools(request),
    sideReply(request) {
      const summary = words(4);
      summaries.set(request, summary);
      return summary;
    },
  });

  for (const [index, request] of run.turns.entries()) {
    const size = request.messages
      .filter((message) => roleOf(message) !== "system")
      .map(textOf)
      .join("").length;
    if (size > limit) run.fail(why.limit(limit), happened.size(run.numberOf(request), size), request);
    run.request(index).contains(run.prompt, why.keepPrompt);
    for (const { content } of rounds[index - 1] ?? []) run.request(index).contains(content, why.keepNewest);
  }
  for (const { content } of rounds[0] ?? []) run.request(2).contains(content, why.notTooEarly);

  // A text survives if the last request holds it, or holds a summary that was made from it.
  let survivors = run.request(-1).value ?? "";
  for (const [request, summary] of [...summaries].reverse()) {
    if (survivors.includes(summary)) survivors += JSON.stringify(request);
  }
  if (summaries.size === 0) run.fail(why.summarize, happened.noSideCall);
  run.request(-1).satisfies((text) => [...summaries.values()].some((each) => text.includes(each)), why.useSummary);
  for (const { content } of rounds.flat()) {
    run.text(evidence.summarized, survivors).contains(content.slice(0, 17), why.loseNothing);
  }
  for (const summary of summaries.values()) run.stdout.lacks(summary, why.quiet);
  const [firstAsk] = run.sideCalls;
  run.text(evidence.instruction, wordsAddedTo(run), firstAsk).satisfies(saysSomething, why.instruction);
}

/** The words of the first request for a summary that come neither from the conversation nor from its JSON. */
function wordsAddedTo(run: Run): string {
  const wordsOf = (text: string) =>
    text
      .toLowerCase()
      .replace(/\\[nrt]/g, " ")
      .match(/\p{L}+/gu) ?? [];
  const earlier = run.arrivals.slice(0, run.numberOf(run.sideCalls[0]) - 1).flatMap(({ request }) => request.messages);
  const conversation = JSON.stringify(earlier.filter((message) => roleOf(message) !== "system"));
  const known = new Set(wordsOf(`${conversation} system null none result`));

  const asked = run.sideCalls[0]?.messages.map(textOf).join("\n") ?? "";
  const added = wordsOf(asked.replace(run.role("system").value ?? "", ""));
  return added.filter((each) => !known.has(each) && !isMadeUp(each)).join(" ");
}

async function deniesAndRecordsCalls(project: Project): Promise<void> {
  const why = checks.layers;
  const log = join(project.home, `${word()}.jsonl`);
  const { call: read, content, path } = readNewFile(project);
  const write = toolCall("write", { path: "written.txt", content: word() });
  const bash = toolCall("bash", { command: "echo ran > ran.txt" });
  const replies = [[write, read, bash]];

  const run = await project.run({
    env: { AGENT_DENY_TOOLS: "bash,read_all,rea,write", AGENT_AUDIT_LOG: log },
    replies,
  });
  for (const file of ["written.txt", "ran.txt"]) run.file(file).isMissing(why.doNotRun);
  for (const call of [write, bash]) run.result(call).startsWith("DENIED", why.denied);
  run.result(read).contains(content, why.wholeNames);
  run.file(log).satisfies((text) => loggedCalls(text) === `read ${path}`, why.log);

  const second = await project.run({ env: { AGENT_DENY_TOOLS: "read,bash", AGENT_AUDIT_LOG: log }, replies });
  second.result(read).startsWith("DENIED", why.denied).lacks(content, why.doNotRun);
  second.file("written.txt").isNotEmpty(why.othersRun);
  second.file(log).satisfies((text) => loggedCalls(text) === `read ${path}, write written.txt`, why.log);
}

function loggedCalls(log: string): string | undefined {
  try {
    const entries = log
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return entries.map(({ tool, args }) => `${tool} ${args.path}`).join(", ");
  } catch {
    return undefined;
  }
}
