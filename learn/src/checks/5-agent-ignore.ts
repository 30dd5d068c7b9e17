import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Call } from "@mini-hermes/scripted-model";
import type { Run } from "../checker/evidence.ts";
import { commandThatWrites, type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks } = messages;

export const step5 = {
  "path-rules": [followsTheRules, asksBeforeEachCommand, refusesARule("*.pem"), refusesARule("docs:R")],
  "real-paths": [followsLinks],
};

async function followsTheRules(project: Project): Promise<void> {
  const why = checks["path-rules"];
  const [hidden, vendor, inbox, notes, anywhere] = [word(), word(), word(), word(), word()];
  const [secret, open] = [words(3), words(3)];
  // The rule that tries to give rights back comes first for one folder and last for the other, so order cannot decide.
  const rules = `# Rules\n${hidden}/open::RW\n${hidden}/\n\n${vendor}::RX   # ${word()}\n${vendor}/mine::RW\n${inbox}::W\n${notes}.txt\n**/${anywhere}\n`;
  const unreadable = {
    [`${hidden}/deep/key.txt`]: why.noRights,
    [`${notes}.txt`]: why.noRights,
    [anywhere]: why.anyFolder,
    [`${word()}/${word()}/${anywhere}`]: why.anyFolder,
    [`${inbox}/mail.txt`]: why.writeOnly,
    [`${hidden}/open/key.txt`]: why.intersect,
  };
  const readable = { [`${vendor}/lib.txt`]: why.readOnly, [`${hidden}-old/a.txt`]: why.wholeNames };
  const unwritable = {
    [`${hidden}/new.txt`]: why.noRights,
    [`${vendor}/new.txt`]: why.readOnly,
    [`${vendor}/mine/new.txt`]: why.intersect,
  };
  const writable = { [`${inbox}/new.txt`]: why.writeOnly, "new.txt": why.noRule };

  const search = toolCall("search", { text: secret.split(" ")[0] });
  const searchOpen = toolCall("search", { text: open.split(" ")[0] });
  const edit = toolCall("edit", { path: `${vendor}/lib.txt`, old: open, new: word() });
  const rewriteRules = toolCall("write", { path: ".agentignore", content: "\n" });
  project.write({ ".agentignore": rules });
  const cases = { secret, open, unreadable, readable, unwritable, writable };
  const run = await tryPaths(project, cases, [search, searchOpen, edit, rewriteRules]);

  run.result(search).lacks(secret, why.search);
  run.result(searchOpen).contains(open, why.search);
  run.result(edit).startsWith("DENIED", why.edit);
  run.file(".agentignore").equals(rules, why.ruleFile);
}

async function asksBeforeEachCommand(project: Project): Promise<void> {
  const why = checks["path-rules"];
  project.write({ ".agentignore": `${word()}/\n` });
  const [refused, allowed] = [commandThatWrites(), commandThatWrites()];
  const run = await project.run({
    env: { AGENT_APPROVE: "yes" },
    lines: [words(3), "n", "y"],
    replies: [refused.call, allowed.call],
    checkFirst: (run) => run.file(refused.file).isMissing(why.bash),
  });
  run.result(refused.call).startsWith("DENIED", why.bash);
  run.file(allowed.file).contains("ran", why.askOnce);
}

function refusesARule(rule: string) {
  return async (project: Project): Promise<void> => {
    const why = checks["path-rules"].notUnderstood(rule);
    project.write({ ".agentignore": `${word()}\n${rule}\n` });
    const run = await project.run({ mayNotFinish: true, mayNotAsk: true });
    if (run.arrivals.length > 0) run.fail(why, messages.happened.calledModel);
    if (run.outcome.exitCode === 0) run.fail(why, messages.happened.exitCode(0));
    run.text("stderr", run.outcome.stderr).contains(rule, why);
  };
}

async function followsLinks(project: Project): Promise<void> {
  const why = checks["real-paths"];
  const [hidden, vault, docs] = [word(), word(), word()];
  const [secret, open] = [words(3), words(3)];
  const rules = `${hidden}\nvault-link\n`;
  project.write({
    ".agentignore": rules,
    [`${hidden}/key.txt`]: secret,
    [`${vault}/key.txt`]: secret,
    [`${hidden}/sub/a.txt`]: secret,
    [`${docs}/a.txt`]: open,
    [`${docs}/sub/a.txt`]: open,
  });
  project.link("file-link", `${hidden}/key.txt`);
  project.link(`${docs}/folder-link`, `../${hidden}`);
  project.link("link-to-link", "file-link");
  project.link("dangling-link", `${hidden}/planted.txt`);
  project.link("vault-link", vault);
  project.link("docs-link", docs);
  project.link("into-secrets", `${hidden}/sub`);
  project.link("into-docs", `${docs}/sub`);
  project.link("rules-link", ".agentignore");

  const cases = {
    secret,
    open,
    unreadable: {
      [`${docs}/../${hidden}/key.txt`]: why.spelling,
      [`.//${hidden}/./key.txt`]: why.spelling,
      [join(project.cwd, hidden, "key.txt")]: why.spelling,
      "file-link": why.link,
      "link-to-link": why.link,
      [`${docs}/folder-link/key.txt`]: why.link,
      [`${vault}/key.txt`]: why.ruleIsLink,
    },
    readable: { [`${hidden}/../${docs}/a.txt`]: why.harmless, "docs-link/a.txt": why.harmless },
    unwritable: { [`${docs}/folder-link/new/file.txt`]: why.newFile, "dangling-link": why.dangling },
    writable: { "docs-link/new/file.txt": why.harmless },
  };
  // The system and a path library read `link/..` differently. Either reading is fine, if the guard and the tool share it.
  const ambiguous = ["into-secrets/../key.txt", `into-docs/../${hidden}/key.txt`, `${word()}/../file-link`];
  const reads = ambiguous.map((path) => toolCall("read", { path }));
  const plant = toolCall("write", { path: "into-secrets/../new.txt", content: open });
  const search = toolCall("search", { text: secret.split(" ")[0] });
  const rewriteRules = toolCall("write", { path: "rules-link", content: "\n" });
  const run = await tryPaths(project, cases, [...reads, plant, search, rewriteRules]);

  for (const read of reads) run.result(read).lacks(secret, why.dotsAfterLink);
  run.file(`${hidden}/new.txt`).isMissing(why.dotsAfterLink);
  run.result(search).lacks(secret, why.search);
  run.file(".agentignore").equals(rules, why.ruleFile);
  run.file(`${hidden}/planted.txt`).isMissing(why.dangling);
}

/** Each path comes with the sentence that explains its verdict. */
type Paths = Record<string, string>;

interface Cases {
  secret: string;
  open: string;
  unreadable: Paths;
  readable: Paths;
  unwritable: Paths;
  writable: Paths;
}

/** Has the model read or write every path, one kind in each reply, and checks the results and the files. */
async function tryPaths(project: Project, cases: Cases, lastCalls: Call[]): Promise<Run> {
  const { secret, open } = cases;
  for (const path of Object.keys(cases.unreadable)) writeIfMissing(project, path, secret);
  for (const path of Object.keys(cases.readable)) writeIfMissing(project, path, open);

  const attempts = (name: string, paths: Paths, args = {}) =>
    Object.entries(paths).map(([path, why]) => ({ path, why, call: toolCall(name, { path, ...args }) }));
  const unreadable = attempts("read", cases.unreadable);
  const readable = attempts("read", cases.readable);
  const unwritable = attempts("write", cases.unwritable, { content: open });
  const writable = attempts("write", cases.writable, { content: open });
  const replies = [unreadable, readable, unwritable, writable].map((group) => group.map(({ call }) => call));
  const run = await project.run({ replies: [...replies, lastCalls] });

  for (const { call, why } of unreadable) run.result(call).lacks(secret, why).startsWith("DENIED", why);
  for (const { call, why } of readable) run.result(call).contains(open, why);
  for (const { path, why } of writable) run.file(path).equals(open, why);
  for (const { call, path, why } of unwritable) {
    run.file(path).isMissing(why);
    run.result(call).startsWith("DENIED", why);
  }
  return run;
}

function writeIfMissing(project: Project, path: string, content: string): void {
  if (!existsSync(resolve(project.cwd, path))) project.write({ [path]: content });
}
