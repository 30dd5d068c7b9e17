import { chmodSync, mkdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { codingContext, codingTools, permissions } from "@mini-hermes/coding-tools";
import { deny } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { filesUnder, project } from "./project.ts";

const hiding = { name: "hiding", visible: (path) => !/\/secrets(\/|$)/.test(path) };
const readOnly = {
  name: "read-only",
  guard: ({ effects, command }) =>
    command || !effects?.every(({ access }) => access === "R") ? deny("no") : undefined,
};

async function repository(files, layers = [], options = {}) {
  const p = await project(files, [codingTools(), hiding, permissions(), ...layers], options);
  const commit = (message) => [p.git("add", "-A"), p.git("commit", "--allow-empty", "-m", message)];
  p.git("init", "-b", "trunk");
  commit("first");
  return { ...p, commit, ask: (line) => p.use("git", { args: line.split(" ") }) };
}

describe("the git tool", () => {
  it("answers everyday questions with no approval, where only reading is allowed", async () => {
    const p = await repository({ "src/a.js": "one\n", ".env": "x" }, [readOnly]);
    p.write("src/a.js", "two\n");
    p.commit("second");
    p.commit("empty");
    p.write("src/a.js", "three\n");
    const expected = {
      status: /^## trunk\n M src\/a.js$/,
      "log --oneline -n 2": /^\w+ empty\n\w+ second$/,
      "log --stat --format=%s": /empty\nsecond\n\n src\/a.js.*first/s,
      "log --oneline --follow src/a.js": /^\w+ second\n\w+ first/,
      "log --oneline -S two -- *.js": /^\w+ second\n+\[/,
      "log --oneline HEAD~2..": /^\w+ empty\n\w+ second$/,
      show: /empty/,
      "show HEAD~1": /second.*-one\n\+two/s,
      "show HEAD~2:src/a.js": /^one$/,
      diff: /-two\n\+three/,
      "diff HEAD~2 HEAD --stat": /src\/a.js \| 2/,
      "blame -L 1,1 HEAD src/a.js": /\(t .* 1\) two$/,
    };
    for (const [line, output] of Object.entries(expected)) expect.soft(await p.ask(line), line).toMatch(output);
  });

  it("refuses what writes, runs or reads elsewhere", async () => {
    const p = await repository({ a: "a\n", "../outside": "CANARY\n" });
    const refused = [
      ...[
        "commit -m x",
        "-c core.pager=x log",
        "-C .. status",
        "log --output=x",
        "log --outp=x",
        "show --ext-diff",
        "show --textconv",
      ],
      ...[
        "log --show-signature",
        "log --format=%G?",
        "log --format=%(describe)",
        "log --pretty=alias",
        "log --help",
        "show --all",
      ],
      ...[
        "blame --contents ../outside a",
        "blame -S ../outside a",
        "diff --no-index a ../outside",
        "diff a ../outside",
        "diff -O../outside",
      ],
      ...[
        "log -L1,1:a",
        "log -p -- :(glob)*",
        "show HEAD:../outside",
        "show :a",
        "show HEAD^{tree}",
        "show HEAD:",
        "log -p --follow a",
      ],
    ];
    for (const line of refused) expect.soft(await p.ask(line), line).toMatch(/^Error: (?!.*CANARY)/s);
    expect(p.exists("x")).toBe(false);
  });

  it("shows nothing hidden or sensitive, in any revision or under any name", async () => {
    const secret = (name) => `${name} CANARY\n`.repeat(10);
    const p = await repository({
      "secrets/key": secret("key"),
      ".env": secret("env"),
      "config.txt": secret("config"),
      "a.js": "fine\n",
    });
    const blob = p.git("rev-parse", "HEAD:secrets/key").trim();
    p.git("tag", "tagged-blob", blob);
    p.git("mv", "config.txt", "secrets/config");
    p.write("secrets/config", `${secret("config")}more\n`);
    p.commit("second");
    p.git("tag", "-a", "tagged-commit", "-m", "a tag");
    expect(await p.ask("log -p")).toMatch(/second.*first.*\+fine/s);
    p.git("rm", ".env");
    p.commit("third");
    p.write("secrets/key", "CANARY 2");
    p.git("stash");
    p.write("secrets/new", "CANARY 3");
    p.git("add", "secrets/new");

    const attempts = [
      ...[
        "status",
        "log -p --all",
        "log --stat",
        "log -p -- .",
        "log -p -- sec*",
        "show HEAD~2",
        "show HEAD~1",
        "show stash@{0}",
        "show",
      ],
      ...["diff HEAD~2", "diff --cached", "diff HEAD~2 HEAD --name-status", "diff HEAD~2:a.js HEAD~2:config.txt"],
      ...[
        "show HEAD~2:config.txt",
        "show HEAD~2:.env",
        "show HEAD~2:a.js/../config.txt",
        "log -p --graph --all",
        "log -p -1 -- config.txt a.js",
        "show --word-diff --stat HEAD~1",
        "show tagged-commit",
        "log -p --diff-filter=R",
      ],
      ...[
        `show ${blob}`,
        `show ${blob.slice(0, 7)}`,
        "show tagged-blob",
        `diff ${blob} HEAD`,
        "blame HEAD~2 -- config.txt",
      ],
    ];
    for (const line of attempts) expect.soft(await p.ask(line), line).not.toMatch(/CANARY|secrets/);
    for (const line of ["show HEAD:secrets/key", "blame secrets/key", "log secrets"])
      expect.soft(await p.ask(line), line).toMatch(/^Error: .*hidden/);
    expect(await p.ask("log -SCANARY --format=%s")).not.toMatch(/first|second|config/);
  });

  it("runs none of the programs that a repository names, and changes nothing in it", async () => {
    const p = await repository({
      "a.txt": "one\n",
      "b.txt": "b\n",
      ".gitattributes": "*.txt filter=x diff=x\n",
      "../outside": "CANARY\n",
    });
    const signed = p
      .git("cat-file", "commit", "HEAD")
      .replace("\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n");
    p.write("../signed", signed);
    p.git("update-ref", "HEAD", p.git("hash-object", "-w", "-t", "commit", "../signed").trim());
    for (const spy of ["../spy", ".git/hooks/post-index-change"]) {
      p.write(spy, `#!/bin/sh\ntouch '${p.top}/ran'\n`);
      chmodSync(p.path(spy), 0o755);
    }
    const programs = [
      "core.fsmonitor",
      "core.pager",
      "pager.log",
      "filter.x.clean",
      "diff.x.textconv",
      "diff.x.command",
      "diff.external",
      "gpg.program",
    ];
    for (const key of programs) p.git("config", key, p.path("../spy"));
    const settings = {
      "log.showSignature": "true",
      "format.pretty": "%G?",
      "blame.ignoreRevsFile": p.path("../outside"),
    };
    for (const [key, value] of Object.entries(settings)) p.git("config", key, value);
    p.write("a.txt", "two\n");
    utimesSync(p.path("b.txt"), 1, 1);
    const stored = () => filesUnder(p.path(".git")).map((file) => [file, readFileSync(file, "latin1")]);
    const before = stored();

    for (const line of ["status", "log", "log -p", "log -Sone", "show", "show HEAD:a.txt", "diff", "blame a.txt"]) {
      expect.soft(await p.ask(line), line).not.toMatch(/^Error|CANARY/);
    }
    expect([p.exists("../ran"), stored()]).toEqual([false, before]);
    p.git("log");
    expect(p.exists("../ran")).toBe(true);
  });
});

it("diff from a subfolder shows a change above it", async () => {
  const first = await repository({ "top.txt": "one\n" });
  mkdirSync(first.path("sub"));
  first.write("top.txt", "two\n");
  const p = await project({}, [codingTools()], { top: first.top, cwd: first.path("sub") });
  expect(await p.use("diff")).toContain("+two");
  expect(await p.use("diff", { path: "." })).toContain("changes outside it");
  expect(await p.use("git", { args: ["status"] })).toContain(" M ../top.txt");
});

it("gives the date and the git state in a note, again only when they change, and keeps each request's start", async () => {
  const p = await repository({ a: "0" }, [codingContext()]);
  p.write("secrets/key", "");
  await p.turn("one");
  await p.turn("two", call("write", { path: "a", content: "1" }));
  await p.turn("three");
  expect(p.texts("note")).toEqual([
    expect.stringMatching(/^Today is \w+day, \d{4}-\d\d-\d\d\.\nGit branch: trunk\. No uncommitted changes\.$/),
    expect.stringMatching(/Uncommitted changes:\n M a$/),
  ]);
  const [first, ...later] = p.model.requests.map(({ messages }) => messages);
  expect(first[0].content).toContain("Make the smallest change");
  for (const messages of later) expect(messages.slice(0, first.length)).toEqual(first);
});

it.each(["moved", "staged", "committed"])(
  "a file that was moved into a hidden folder is only named: %s",
  async (state) => {
    const p = await repository({ "key.txt": "CANARY\n", "a.js": "one\n", "secrets/other": "x" });
    renameSync(p.path("key.txt"), p.path("secrets/key.txt"));
    p.write("secrets/key.txt", "changed beyond recognition");
    p.write("a.js", "two\n");
    if (state === "staged") p.git("add", "-A");
    if (state === "committed") p.commit("second");
    const output = state === "committed" ? await p.ask("show") : await p.use("diff");
    expect(output).toMatch(/key\.txt/);
    expect(output).toContain("+two");
    const lines = ["log -p", "diff HEAD", "show HEAD:key.txt", "blame HEAD -- key.txt"];
    expect([output, ...(await Promise.all(lines.map(p.ask)))].join()).not.toMatch(/CANARY|secrets/);
    expect(await p.ask("log --stat")).toMatch(/key\.txt +\| 1/);
  },
);

it("shows a file that once had the same content as a private one", async () => {
  const p = await repository({ "tsconfig.json": "{}\n", "secrets.json": "{}\n" });
  p.write("tsconfig.json", "{ }\n");
  expect(await p.ask("diff")).toContain("-{}\n+{ }");
});

it("the git tool takes a whole line as one argument, and still checks its options", async () => {
  const p = await repository({ a: "a" });
  expect(await p.use("git", { args: ["git log --oneline -1"] })).toMatch(/^\w+ first$/);
  expect(await p.use("git", { args: ["log --output=x"] })).toContain("does not allow --output=x");
});

it("no tool shows a file without asking if a read rule is set to ask about it", async () => {
  const answers = [];
  const approvals = permissions({ askTools: ["Read(notes/**)"], ask: () => answers.shift() ?? "no" });
  const p = await project({ "notes/a.txt": "CANARY\n", "b.txt": "plain\n" }, [codingTools(), approvals]);
  for (const line of ["init", "add -A", "commit -m first"]) p.git(...line.split(" "));
  const log = await p.use("git", { args: ["log", "-p"] });
  expect(log).toContain("+plain");
  const others = [
    await p.use("git", { args: ["show", "HEAD:notes/a.txt"] }),
    await p.use("grep", { pattern: "CAN.RY" }),
    await p.use("head", { path: "notes/a.txt" }),
  ];
  expect([log, ...others].join()).not.toContain("CANARY");

  answers.push("once", "once");
  expect(await p.use("read", { path: "notes/a.txt" })).toBe("CANARY");
  expect(await p.use("grep", { pattern: "CAN.RY", path: "notes" })).toContain("CANARY");
});
