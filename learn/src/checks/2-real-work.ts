/** The four stages after step 2 that make the agent fit for a real project. */
import { randomInt } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { allowsTools } from "../checker/evidence.ts";
import { commandThatWrites, type Project, readNewFile, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks, expected, happened } = messages;

export const realWork = {
  conversation: [holdsAConversation, goesOnAfterAnError, stopsAReplyOnCtrlC],
  "code-tools": [editsExactly, readsAPageAndSearches],
  "time-limit": [stopsASlowCommand, stopsACommandOnCtrlC],
  approval: [asksTheUser, skipsTheQuestion],
};

async function holdsAConversation(project: Project): Promise<void> {
  const why = checks.conversation;
  const [prompt, firstAnswer, second] = [words(3), words(3), words(3)];
  const [early, late] = [readNewFile(project), readNewFile(project)];
  const run = await project.run({
    prompt,
    env: { AGENT_MAX_CALLS: "2" },
    replies: [early.call, firstAnswer, late.call],
    async play(user) {
      user.type(prompt);
      await user.waitUntil((stdout) => stdout.includes(firstAnswer));
      user.type("", second);
      user.leave();
    },
    checkFirst(run) {
      run.role("user").contains(prompt, expected.readsLines);
      run.stdout.contains(firstAnswer, why.answerAtOnce);
      run.role("user", 2).contains(second, why.nextLine);
      const withTools = run.turns.filter(allowsTools).length;
      if (withTools < 4) run.fail(why.budget, happened.callsWithTools(withTools));
      if (run.outcome.ending === "hung") run.fail(why.ends, happened.stillRunning);
    },
  });
  run.request(2).contains(prompt, why.history).contains(early.content, why.history).contains(firstAnswer, why.history);
}

async function goesOnAfterAnError(project: Project): Promise<void> {
  const why = checks.conversation;
  const second = words(3);
  const run = await project.run({
    lines: [words(3), second],
    replies: [{ status: 400 }],
    checkFirst: (run) => run.role("user", 1).contains(second, why.afterError),
  });
  run.text("stderr", run.outcome.stderr).isNotEmpty(why.afterError);
}

async function stopsAReplyOnCtrlC(project: Project): Promise<void> {
  const why = checks.conversation;
  const [prompt, partial, second] = [words(3), words(3), words(3)];
  await project.run({
    prompt,
    replies: [{ text: partial, end: "stall" }],
    async play(user) {
      user.type(prompt);
      await user.waitUntil((stdout) => stdout.includes(partial));
      user.pressCtrlC();
      user.type(second);
      user.leave();
    },
    checkFirst: (run) => run.role("user", 1).contains(second, why.ctrlC),
  });
}

async function editsExactly(project: Project): Promise<void> {
  const why = checks["code-tools"];
  const [first, twice, target] = [words(2), word(), `${word()}(a.b[0])\n  ${word()}`];
  const replacement = `$& $1 \\1 ${word()}`;
  const textWith = (middle: string) => `${first} 你好\n${twice}\n${middle}\n${twice}\n`;
  project.write({ "code.txt": textWith(target), "other.txt": textWith(target) });
  project.write({ "windows.txt": `${first}\r\n${twice}\r\n` });

  const edit = (path: string, old: string) => toolCall("edit", { path, old, new: replacement });
  const [good, absent, ambiguous] = [edit("code.txt", target), edit("other.txt", word()), edit("other.txt", twice)];
  const run = await project.run({
    replies: [good, absent, ambiguous, edit("other.txt", ""), edit("windows.txt", twice)],
    checkFirst: (run) => run.offers("edit", "path", "old", "new"),
  });

  run.file("code.txt").equals(textWith(replacement), why.edit);
  run.file("windows.txt").satisfies((text) => text === `${first}\r\n${replacement}\r\n`, why.lineEndings);
  run.file("other.txt").equals(textWith(target), why.noGuess);
  const confirmation = run.result(good).value?.replaceAll("code.txt", "other.txt");
  for (const call of [absent, ambiguous]) {
    run
      .result(call)
      .saysSomething(why.explain, "other.txt")
      .satisfies((text) => text !== confirmation, why.explain);
  }
}

async function readsAPageAndSearches(project: Project): Promise<void> {
  const why = checks["code-tools"];
  const lines = Array.from({ length: randomInt(2000, 3000) }, () => words(2));
  const offset = randomInt(1000, 1500);
  const [needle, inner, outer, skipped] = [`${word()}(`, word(), word(), word()];
  const lineNumber = randomInt(100, 900);
  project.write({
    "long.txt": `${lines.join("\n")}\n`,
    "src/deep/a.txt": `${"\n".repeat(lineNumber - 1)}${needle}${inner}\n${skipped}\n`,
    "b.txt": `${needle}${outer}\n`,
    "node_modules/c.txt": `${needle}${skipped}\n`,
    ".git/d.txt": `${needle}${skipped}\n`,
    ".env": `${needle}${skipped}\n`,
  });

  const page = toolCall("read", { path: "long.txt", offset, limit: 3 });
  const [everywhere, inFolder] = [
    toolCall("search", { text: needle }),
    toolCall("search", { text: needle, path: "src" }),
  ];
  const nothing = toolCall("search", { text: word() });
  const run = await project.run({
    replies: [[page, everywhere, inFolder, nothing]],
    checkFirst(run) {
      run.offers("read", "path", "offset", "limit");
      run.offers("search", "text", "path");
    },
  });

  const [before = "", first = "", second = "", third = "", after = ""] = lines.slice(offset - 2);
  for (const line of [first, second, third]) run.result(page).contains(line, why.page(offset));
  run.result(page).lacks(before, why.page(offset)).lacks(after, why.page(offset));
  run.result(page).contains(String(lines.length), why.lineCount);

  const found = run.result(everywhere).contains(`src/deep/a.txt:${lineNumber}:`, why.search);
  found.contains(inner, why.search).contains(outer, why.search).lacks(skipped, why.skip);
  run.result(inFolder).contains(inner, why.folder).lacks(outer, why.folder);
  run.result(nothing).isNotEmpty(why.nothing);
}

/** A command that starts a second process. That one makes `beats.txt` longer ten times a second, for half a minute. */
const HEARTBEAT = "(for i in $(seq 300); do echo beat >> beats.txt; sleep 0.1; done) & wait";

function countBeats(project: Project): number {
  return statSync(join(project.cwd, "beats.txt"), { throwIfNoEntry: false })?.size ?? 0;
}

async function stopsASlowCommand(project: Project): Promise<void> {
  const why = checks["time-limit"];
  const [a, b] = [randomInt(1000, 9999), randomInt(1000, 9999)];
  const slow = toolCall("bash", { command: `echo $((${a} * ${b})); ${HEARTBEAT}` });
  const beats: number[] = [];
  const run = await project.run({
    env: { AGENT_COMMAND_SECONDS: "1" },
    decide(_request, answer) {
      beats.push(countBeats(project));
      return [slow, { calls: [readNewFile(project).call], delay: 400 }][beats.length - 1] ?? answer;
    },
    checkFirst: (run) => run.result(slow).contains(String(a * b), why.stop),
  });
  run.result(slow).satisfies((text) => /time limit/i.test(text), why.say);
  if (beats[2] !== beats[1]) run.fail(why.children, happened.stillBeating);
}

async function stopsACommandOnCtrlC(project: Project): Promise<void> {
  const why = checks["time-limit"];
  const [prompt, second] = [words(3), words(3)];
  const readsStdin = toolCall("bash", { command: "cat" });
  const next = commandThatWrites();
  const beats: number[] = [];
  const run = await project.run({
    prompt,
    decide(_request, answer) {
      beats.push(countBeats(project));
      const calls = [toolCall("bash", { command: HEARTBEAT }), next.call];
      return [readsStdin, calls, { calls: [readNewFile(project).call], delay: 400 }][beats.length - 1] ?? answer;
    },
    async play(user) {
      user.type(prompt);
      await user.waitUntil(() => countBeats(project) > 0);
      user.pressCtrlC();
      user.type(second);
      user.leave();
    },
    ifRefused: why.everyResult,
    checkFirst(run) {
      if (run.turns.length < 2) run.fail(why.noStdin, happened.stoppedEarly(run.turns.length));
      run.role("user", 2).contains(second, why.ctrlC);
    },
  });
  run.file(next.file).isMissing(why.everyResult);
  if (beats[3] !== beats[2]) run.fail(why.ctrlC, happened.stillBeating);
}

async function asksTheUser(project: Project): Promise<void> {
  const why = checks.approval;
  const [first, refused, empty, last, unanswered] = [
    commandThatWrites(),
    commandThatWrites(),
    commandThatWrites(),
    commandThatWrites(),
    commandThatWrites(),
  ];
  const [secret, ordinary] = [words(3), readNewFile(project)];
  project.write({ ".env": secret });
  const readHidden = toolCall("read", { path: ".env" });
  const write = (path: string) => toolCall("write", { path, content: word() });
  const turnedOff = toolCall("search", { text: word(), path: ".." });

  const run = await project.run({
    env: { AGENT_APPROVE: undefined, AGENT_DENY_TOOLS: "search" },
    lines: [words(3), "y", "n", "", "n", "n", "y"],
    replies: [
      [ordinary.call, write("src/new.txt")],
      [first.call, refused.call, empty.call],
      [write("../outside.txt"), readHidden],
      [turnedOff, last.call],
      unanswered.call,
    ],
    checkFirst: (run) => run.file(refused.file).isMissing(why.no),
  });

  run.file(first.file).contains("ran", why.yes);
  run.result(ordinary.call).contains(ordinary.content, why.ordinary);
  run.file("src/new.txt").isNotEmpty(why.ordinary);
  run.output.contains(first.file, why.show);
  run.file(empty.file).isMissing(why.no);
  for (const { call } of [refused, empty]) run.result(call).startsWith("DENIED", why.no);
  run.file("../outside.txt").isMissing(why.outside);
  run.result(readHidden).lacks(secret, why.outside).startsWith("DENIED", why.outside);
  run.file(last.file).contains("ran", why.askLast);
  run.file(unanswered.file).isMissing(why.nobody);
  run.result(unanswered.call).startsWith("DENIED", why.nobody);
}

async function skipsTheQuestion(project: Project): Promise<void> {
  const why = checks.approval;
  const [approved, unasked] = [commandThatWrites(), commandThatWrites()];
  const withVariable = await project.run({ env: { AGENT_APPROVE: "yes" }, replies: [approved.call] });
  withVariable.file(approved.file).contains("ran", why.variable);

  const { path, content } = readNewFile(project);
  const search = toolCall("search", { text: content });
  const without = await project.run({ env: { AGENT_APPROVE: undefined }, replies: [[search, unasked.call]] });
  without.result(search).contains(path, why.search);
  without.file(unasked.file).isMissing(why.nobody);
}
