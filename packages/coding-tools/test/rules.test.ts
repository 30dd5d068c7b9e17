import { createHash } from "node:crypto";
import { cpSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codingTools, permissions } from "@mini-hermes/coding-tools";
import { ConfigError, tool } from "@mini-hermes/five-module/layer";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { filesUnder, project } from "./project.ts";

/** This "bash" runs nothing, so a rule that fails does no harm. */
const parameters = z.object({ command: z.string() });
const fakeShell = {
  name: "fake-shell",
  tools: [tool({ name: "bash", description: "", parameters, command: ({ command }) => command, run: () => "ran" })],
};

async function guarded(options = {}, answer = undefined, agentOptions = {}) {
  const questions = [];
  const ask = answer && ((question) => questions.push(question) && answer);
  const files = agentOptions.top ? {} : { ".env": "", "AGENTS.md": "one\n", "src/a.js": "" };
  const p = await project(files, [fakeShell, codingTools(), permissions({ ask, ...options })], agentOptions);
  return { ...p, questions, sh: (command) => p.use("bash", { command }) };
}

describe("a rule for commands", () => {
  const allowTools = [
    "bash(npm test *)",
    "Bash(git status)",
    "bash(cat *)",
    "bash(tail /var/log/*)",
    "bash(CI=1 make * > out.log)",
  ];

  it("covers a line whose every command it covers", async () => {
    const p = await guarded({ allowTools });
    const covered = [
      ...["npm test", "npm  'test' -- -t 'a b'", "npm test 2>&1 >/dev/null", "git status && npm test | cat -n"],
      ...["cat src/*.js", "tail /var/log/syslog", "CI=1 make all > out.log"],
    ];
    for (const command of covered) expect.soft(await p.sh(command), command).toBe("ran");
  });

  it("covers nothing else", async () => {
    const p = await guarded({ allowTools });
    const others = [
      ...["npm testx", "npm install", "git status -s", "'npm test'", "./npm test", "env npm test", "A=1 npm test", ""],
      ...[
        "npm test; rm a",
        "npm test | sh",
        "npm test\nrm a",
        "npm test &",
        "npm test $(rm a)",
        "npm test `id`",
        "npm test $X",
      ],
      ...["npm test > a", "npm test 2>> a", "npm test &> a", "> a", "cat < .env", "cat <<< a", "{ npm test; } > a"],
      ...["for PATH in .; do npm test; done", "PATH=.; npm test", "sh -c 'npm test'", "npm test 'open"],
      ...["cat .env", "cat .e*", "cat .en[v]", "cat .{env,x}", "cat ~/.ssh/id_rsa", "tail /var/log/../../etc/passwd"],
      ...["CI=1 make all > other.log", "CI=1 make all > out.log > b", "CI=1 make all < out.log"],
    ];
    for (const command of others) expect.soft(await p.sh(command), command).toMatch(/^DENIED/);
  });

  it("never covers a line with one other command in it, wherever that stands", async () => {
    const p = await guarded({ allowTools });
    const parts = fc.array(
      fc.tuple(
        fc.constantFrom("npm test a", "git status", "cat x"),
        fc.constantFrom("; ", " && ", " || ", " | ", "\n"),
      ),
      { maxLength: 3 },
    );
    const property = fc.asyncProperty(parts, parts, async (before, after) => {
      const line = (middle) =>
        before.flat().join("") + middle + after.map(([command, joint]) => joint + command).join("");
      expect([await p.sh(line("npm test")), await p.sh(line("touch x"))]).toEqual([
        "ran",
        expect.stringMatching(/^DENIED/),
      ]);
    });
    await fc.assert(property, { numRuns: 20, seed: 1 });
  });

  it("yields to a rule that asks, and to a destructive command", async () => {
    const p = await guarded({ allowTools: ["bash(git *)", "bash(env *)"], askTools: ["bash(git push *)"] });
    expect(await p.sh("git fetch")).toBe("ran");
    for (const command of ["git push", "git fetch && env A=1 git push origin", "git reset --hard"]) {
      expect.soft(await p.sh(command), command).toMatch(/^DENIED/);
    }
  });

  it.each(["bash(npm test", "bash()", "(ls)", "npm test *", ""])("refuses %j at once", (rule) => {
    expect(() => permissions({ allowTools: [rule] })).toThrow(ConfigError);
  });
});

it("a rule for paths covers those paths, and not where a link leads", async () => {
  const p = await guarded({ allowTools: ["write(../notes/**)", "write(docs/*)", "read(.env)"] });
  const write = (path) => p.use("write", { path, content: "" });
  symlinkSync("..", p.path("docs"));
  expect([await write("../notes/a/b"), await p.use("read", { path: ".env" })].join()).not.toContain("DENIED");
  for (const path of ["../notes-2/a", "../notes/../a", "docs/a", ".env"])
    expect.soft(await write(path), path).toMatch(/^DENIED/);
});

describe('the answer "always"', () => {
  it("lasts in this project for this user, until /permissions removes it", async () => {
    const first = await guarded({}, "always");
    for (const command of ["npm test a.js | tail -5", "rm *.tmp"]) await first.sh(command);
    expect(first.questions.map(({ rules }) => rules)).toEqual([
      ["bash(npm test *)", "bash(tail *)"],
      ["bash(rm \\*.tmp)"],
    ]);
    expect(filesUnder(first.cwd)).toHaveLength(3);
    expect(statSync(filesUnder(join(first.home, "permissions"))[0]).mode & 0o077).toBe(0);

    const later = await guarded({}, undefined, { top: first.top });
    expect([await later.sh("npm test b.js"), await later.sh("rm *.tmp")]).toEqual(["ran", "ran"]);
    expect(await later.sh("rm -r src a.tmp")).toMatch(/^DENIED/);
    expect(await (await guarded({}, undefined, { top: first.top, userId: "other" })).sh("npm test")).toMatch(/^DENIED/);
    expect(await (await guarded({}, undefined, { home: first.home })).sh("npm test")).toMatch(/^DENIED/);

    expect(await first.command("/permissions")).toMatch(/1 +bash\(npm test \*\)\n +2 +bash\(tail \*\)/);
    expect(await first.command("/permissions remove 1")).toBe("Removed bash(npm test *)");
    expect(await later.sh("npm test")).toMatch(/^DENIED/);
    await expect(first.command("/permissions remove 7")).rejects.toThrow(/no saved rule "7"/);
  });

  it("saves no wildcard for a command that has no family, where it would cover every option", async () => {
    const p = await guarded({}, "always");
    for (const command of ["make", "make *", "git fetch", "cd src && make all"]) await p.sh(command);
    const saved = ["bash(make)", "bash(make \\*)", "bash(git fetch)", "bash(cd src && make all)"];
    expect(p.questions.flatMap(({ rules }) => rules)).toEqual(saved);
    const later = await guarded({}, undefined, { top: p.top });
    for (const command of ["make -f other", "git fetch --upload-pack=x"]) {
      expect.soft(await later.sh(command), command).toMatch(/^DENIED/);
    }
  });

  it("is not offered for a destructive command, or one that holds a key", async () => {
    const p = await guarded({}, "always", { secrets: ["sk-CANARY-0123456789"] });
    for (const command of ["sudo ls", "login sk-CANARY-0123456789"]) expect(await p.sh(command)).toBe("ran");
    expect(p.questions.map(({ rules }) => rules)).toEqual([undefined, undefined]);
    expect(await p.command("/permissions")).toMatch(/^Nothing is always allowed/);
  });

  it("opens a stored file, also as an editor saves it, and leaves a broken one alone", async () => {
    const p = await guarded({}, "always");
    const fileOf = (home, cwd) =>
      join(
        home,
        "permissions",
        `${createHash("sha256")
          .update(JSON.stringify([cwd, null]))
          .digest("hex")
          .slice(0, 16)}.json`,
      );
    const file = fileOf(p.home, p.cwd);
    cpSync(
      fileOf(join(import.meta.dirname, "../../../scripts/test/released/0.2.0/coding-tools/home"), "/home/user/project"),
      file,
    );
    const text = readFileSync(file, "utf8");
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\uFEFF${text}`, "utf16le")]) {
      writeFileSync(file, saved);
      await p.sh("npm test");
    }
    expect(p.questions).toEqual([]);

    writeFileSync(file, "{oops");
    await p.sh("npm test");
    expect([p.questions.length, readFileSync(file, "utf8")]).toEqual([1, "{oops"]);
    expect(p.texts("notice")[0]).toMatch(/cannot be read.*Fix or delete the file/);
    writeFileSync(file, '{"version":2}');
    await expect(p.command("/permissions")).rejects.toThrow(/has format 2/);
  });
});

it("shows the diff of an edit or a write, and passes on the reason for a refusal", async () => {
  const p = await guarded({}, { answer: "no", reason: "use pnpm" });
  expect(await p.use("edit", { path: "AGENTS.md", old_text: "one", new_text: "two" })).toMatch(
    /^DENIED.*said: use pnpm$/,
  );
  await p.use("write", { path: "AGENTS.md", content: "three\n" });
  expect(p.questions).toMatchObject([
    { diff: expect.stringContaining("-one\n+two"), rules: ["edit(AGENTS.md)"] },
    { diff: expect.stringContaining("-one\n+three") },
  ]);
  expect(p.read("AGENTS.md")).toBe("one\n");
});

it("does not ask about a command that the user typed", async () => {
  const p = await guarded();
  expect((await p.agent.callTool("bash", { command: "make" }, { approvedByUser: true })).text).toBe("ran");
});

describe("destructive commands", () => {
  it("include deleting everything at the project's top", async () => {
    const p = await guarded({ yes: true });
    const all = [
      "rm -rf *",
      "rm -rf ./*",
      "rm -r */",
      "rm -f *",
      "rm -rf [a-z]*",
      "cd src; rm -rf ../*",
      "cd typo; rm -rf *",
      "cd src && cd .. && rm -rf *",
      "find * -delete",
      "find . -name '*' -delete",
    ];
    for (const command of all) expect.soft(await p.sh(command), command).toMatch(/^DENIED/);
    for (const command of ["rm -rf src/*", "rm *.log", "rm -rf build*", "cd src && rm -rf *"])
      expect.soft(await p.sh(command), command).toBe("ran");
  });

  it("include any folder of the user's, when the agent starts in the home folder", async () => {
    const p = await guarded({ yes: true });
    vi.stubEnv("HOME", p.cwd);
    onTestFinished(() => vi.unstubAllEnvs());
    for (const command of ["rm -rf ~/Documents", "rm -r Documents"])
      expect.soft(await p.sh(command), command).toMatch(/^DENIED/);
    const asking = await guarded({}, undefined, { top: p.top });
    for (const path of [".config/autostart/a.desktop", "Documents/a.txt"]) {
      expect.soft(await asking.use("write", { path, content: "" }), path).toMatch(/^DENIED.*outside a project/);
    }
  });
});

it("understands a rule that ends in a colon and a star", async () => {
  const p = await guarded({ allowTools: ["Bash(git:*)", "bash(npm run test:*)"], askTools: ["Bash(git push:*)"] });
  for (const command of ["git status", "npm run test", "npm run test:unit"]) expect(await p.sh(command)).toBe("ran");
  for (const command of ["git push origin", "gitk", "git log > a"]) expect(await p.sh(command)).toMatch(/^DENIED/);
});

describe("options in a family of commands", () => {
  const allowTools = ["git diff", "git commit", "npm test", "grep", "go build", "git add"].map(
    (start) => `bash(${start} *)`,
  );
  const harmless = [
    "git diff --stat -U5 HEAD -- src",
    "git commit -am 'a b'",
    "npm test -- -t a",
    "grep -in a src/a.js",
  ];
  const others = [
    ...["git diff --output=data/notes.db", "git diff --output data", "git diff --outp=a", "git diff --ext-diff"],
    ...[
      "git commit --amend --no-verify",
      "git commit -anm x",
      "npm test --script-shell=a",
      "npm test -- --outputFile=a",
    ],
    ...["npm test @options", "grep -r a .", "go build -o a", "git add -f a"],
  ];

  it.each(["rule", "always", "session"])("ask unless they are listed, after a %s", async (how) => {
    const p = await guarded(how === "rule" ? { allowTools } : {}, how === "rule" ? "once" : how);
    await p.sh("git diff; git commit; npm test; grep a b; go build; git add a");
    p.questions.length = 0;
    for (const command of [...harmless, ...others]) await p.sh(command);
    expect(p.questions.map(({ command }) => command)).toEqual(others);
  });

  it("are covered by a rule that spells them out, and are found behind a wider rule or a file's name", async () => {
    const p = await guarded({ allowTools: ["bash(git *)", "bash(npm test --reporter=*)", "bash(make *)"] });
    p.write("--output=a", "");
    for (const command of ["npm test --reporter=dot", "make -j4", "git diff src/*"])
      expect(await p.sh(command)).toBe("ran");
    for (const command of ["npm test --reporter=dot --script-shell=a", "git log --output=a", "git diff *"]) {
      expect.soft(await p.sh(command), command).toMatch(/^DENIED/);
    }
  });
});

describe("one thing is not asked twice", () => {
  it.each(["always", "session"])("after the answer %s, in bash, in run_tests and after cd", async (answer) => {
    const questions = [];
    const ask = ({ command }) => questions.push(command) && answer;
    const p = await project({ "src/a": "" }, [
      fakeShell,
      codingTools({ testCommand: "echo test" }),
      permissions({ ask }),
    ]);
    await p.use("run_tests");
    for (const command of ["echo test", "cd src && echo test", "cd .. && echo test"]) await p.use("bash", { command });
    expect(questions).toEqual(["echo test", "cd .. && echo test"]);
  });

  it("under a rule, whose relative paths are judged again after cd", async () => {
    const approvals = permissions({ allowTools: ["bash(echo test)", "bash(cat .env)"] });
    const p = await project({ "src/a": "" }, [fakeShell, codingTools({ testCommand: "echo test" }), approvals]);
    const sh = (command) => p.use("bash", { command });
    expect([await p.use("run_tests"), await sh("cd src && echo test")]).toEqual(["Passed: echo test\ntest", "ran"]);
    for (const command of ["cd src && cat .env", "cd .git && echo test", "cd src > a && echo test"]) {
      expect.soft(await sh(command), command).toMatch(/^DENIED/);
    }
  });
});

describe("a rule that asks, in Claude Code's spelling", () => {
  it.each(["Read(*.txt)", "Read(/sub/**)", "Read(./sub/s.txt)", "Read(sub)", "Read(sub/)", "Read(s[u]{b,c}/?.txt)"])(
    "holds for read and grep: %s",
    async (rule) => {
      const p = await guarded({ askTools: [rule] });
      p.write("sub/s.txt", "CANARY");
      expect(await p.use("read", { path: "sub/s.txt" })).toMatch(/^DENIED/);
      expect(await p.use("grep", { pattern: "CAN.RY" })).not.toContain("CANARY");
      expect(await p.use("read", { path: "AGENTS.md" })).toContain("one");
    },
  );

  it.each(["rule", "always", "session"])("holds for a command that a %s allows with any path", async (how) => {
    const allowTools = how === "rule" ? ["bash(cat *)"] : [];
    const p = await guarded({ allowTools, askTools: ["Read(notes/**)"] }, how === "rule" ? "once" : how);
    p.write("notes/a.txt", "CANARY");
    await p.sh("cat src/a.js");
    p.questions.length = 0;
    const reading = ["cat notes/a.txt", "cat notes/*", "cd notes && cat a.txt"];
    for (const command of ["cat src/b.js", ...reading]) await p.sh(command);
    expect(p.questions.map(({ command }) => command)).toEqual(reading);
  });

  it.each(["Edit(src/**)", "Write(*.js)", "Edit"])("holds for write and edit: %s", async (rule) => {
    const p = await guarded({ askTools: [rule] });
    expect(await p.use("write", { path: "src/b.js", content: "" })).toMatch(/^DENIED/);
    expect(await p.use("edit", { path: "src/a.js", old_text: "a", new_text: "b" })).toMatch(/^DENIED/);
  });

  it.each(["mcp__docs__*", "mcp__docs"])("covers a server's tools, and so does one that allows: %s", async (rule) => {
    const toolsOf = (effects) => ({
      name: "mcp",
      tools: ["mcp__docs__get", "mcp__docs2__get"].map((name) =>
        tool({ name, description: "", parameters: z.object({}), effects, run: () => "ran" }),
      ),
    });
    const results = async (p) =>
      [await p.use("mcp__docs__get"), await p.use("mcp__docs2__get")].map((text) => text.slice(0, 3));
    expect(await results(await project({}, [toolsOf(() => []), permissions({ askTools: [rule] })]))).toEqual([
      "DEN",
      "ran",
    ]);
    expect(await results(await project({}, [toolsOf(), permissions({ allowTools: [rule] })]))).toEqual(["ran", "DEN"]);
  });
});
