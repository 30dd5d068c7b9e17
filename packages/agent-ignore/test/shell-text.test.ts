import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { DENIED, project, SUBSETS } from "./project.ts";

const FILES = {
  ".agentignore": "private\ndocs::R\nbin/run.sh::RW\nconf/key\n**/.env",
  "private/a.txt": "CANARY",
  "private/inner/b.txt": "",
  "docs/a.md": "words",
  "bin/run.sh": "echo ran",
  "conf/key": "CANARY",
  "src/a.txt": "hello",
  pub: "-> private",
  deep: "-> private/inner",
};

/** Its command is checked, and never run. */
const DRY_SHELL = {
  name: "dry",
  description: "",
  jsonSchema: { type: "object" },
  command: (args) => args.text,
  run: () => "ran",
};

describe("without the sandbox", () => {
  it.each(SUBSETS)("the rights %j are checked in a command's text", async (rights) => {
    const p = await project({ ".agentignore": `d::${rights}`, "d/f.sh": "#!/bin/sh\n" }, { sandbox: false });
    const needs = {
      "cat d/f.sh": "R",
      "ls d": "R",
      "echo >> d/f.sh": "W",
      "touch d/new": "W",
      "d/f.sh": "X",
      "cd d": "X",
    };
    for (const [command, right] of Object.entries(needs)) {
      expect(DENIED.test(await p.sh(command)), command).toBe(!rights.includes(right));
    }
  });

  it("a command that spells out a protected path is denied", async () => {
    const p = await project(FILES, { sandbox: false });
    for (const command of [
      "cat 'pri'vate/\"a.txt\"",
      "cat pub/a.txt",
      "cat deep/../a.txt",
      "cat private/*",
      "cat c*/k?y",
      "rm -rf *",
      "cat $PWD/private/a.txt",
      "true && cat<private/a.txt",
      "cd src; cat ../private/a.txt",
      "(cd src); cat conf/key",
      "echo $(cat conf/key)",
      'echo "key: $(cat conf/key)"',
      'X="$(cat conf/key)"',
      "echo `cat conf/key`",
      "A=1 timeout 5 cat conf/key",
      "bash -lc 'cat conf/key'",
      "sh <<END\ncat conf/key\nEND",
      "cat <<END\ntext\nEND\ncat conf/key",
      "echo $((1 << 2))\ncat conf/key",
      "python3 -c \"print(open('conf/key').read())\"",
      "tool --config=conf/key",
      "git show HEAD:conf/key",
      "grep -f conf/key src",
      "echo x > src/.env",
      "sed -i s/a/b/ docs/a.md",
      "cp src/a.txt docs",
      "sh bin/run.sh",
      "env bin/run.sh",
      "mv bin/run.sh free.sh",
      "mv conf free",
      "rm -r conf",
      ": > ./.agentignore",
      "rm .agentignore",
    ]) {
      expect(await p.sh(command), command).toMatch(/^DENIED.*rule/);
    }
  });

  it("ordinary commands go on", async () => {
    const p = await project(FILES, { sandbox: false });
    for (const command of [
      "cat docs/a.md bin/run.sh .agentignore 2>&1",
      "echo private # cat conf/key",
      "grep private src/a.txt",
      "git commit -m private",
      "cat > notes.md <<'END'\ncat conf/key\nEND",
      "cp docs/a.md . && mv a.md conf",
      "sed s/a/b/ docs/a.md",
      "wc src/*",
      "command -v npm || npm run docs",
      "(cd src && ls private)",
      "sh -c 'cat docs/a.md'",
      `node -e "'${"x".repeat(300)}'" src/a.txt/b`,
    ]) {
      expect(await p.sh(command), command).not.toMatch(DENIED);
    }
  });

  it("a word that only sounds like a protected path stops nothing", async () => {
    const rules = "log\nconfig\nprivate\nbuild\n*.key\ndocs::R";
    const files = { ".agentignore": rules, "log/a": "", "config/a": "", "private/a": "", "docs/a": "", "a.key": "" };
    const p = await project(files, { sandbox: false, tools: [DRY_SHELL] });
    for (const text of [
      "git log --oneline",
      "git -C . -c a=b config user.name",
      "git checkout -b docs && git push origin private",
      "git log --grep private",
      "node -e 'print(event.key, f().key)'",
      "python3 - <<END\nlog = config.key\nEND",
      "gh pr create --body 'Mend the docs and the log'",
      "find . -path ./private -prune -o -print",
      "grep -r -A 3 private --exclude-dir private src",
      "tar cf a.tar --exclude=private --exclude log src",
      "docker build . && npx vite build",
    ]) {
      expect(await p.use("dry", { text }), text).toBe("ran");
    }
    for (const text of [
      "git log -p private",
      "git -C private log",
      "git checkout docs",
      "zip -r a.zip private",
      "tar cf a.tar --exclude=log private",
      "tool --out=new.key",
      "watch 'cat a.key'",
      "python3 -c \"open('new.key', 'w')\"",
      "python3 -c \"os.listdir('private')\"",
      "find . -name a.key -delete",
      "mkdir build",
    ]) {
      expect(await p.use("dry", { text }), text).toMatch(DENIED);
    }
  });

  it("read-only tests can be run by name, also by a tool that builds its command from arguments", async () => {
    const runner = { ...DRY_SHELL, command: ({ words }) => words.join(" ") };
    const p = await project({ ".agentignore": "t::RX\nprivate", "t/a": "" }, { sandbox: false, tools: [runner] });
    for (const start of ["npm test --", "node --test", "python3 -m pytest"]) {
      expect(await p.use("dry", { words: [start, "t/a"] }), start).toBe("ran");
      expect(await p.use("dry", { words: [start, "private/a"] }), start).toMatch(DENIED);
    }
    expect(await p.use("dry", { words: ["rm", "t/a"] })).toMatch(DENIED);
    expect(await p.use("dry", { words: ["echo", "private"], cwd: "private" })).toMatch(DENIED);
  });

  it("no text makes the reader throw", async () => {
    const p = await project({ ".agentignore": "private" }, { sandbox: false, tools: [DRY_SHELL] });
    const text = fc.string({ unit: fc.constantFrom(..."a '\"\\`$()<>&|;#\n-=~"), maxLength: 30, size: "max" });
    await fc.assert(
      fc.asyncProperty(text, async (each) => (await p.use("dry", { text: each })) === "ran"),
      { numRuns: 60 },
    );
  });

  it("X is checked on a program that is found through PATH", async () => {
    const p = await project(FILES, { sandbox: false });
    vi.stubEnv("PATH", `${p.path("bin")}:${process.env.PATH}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await p.sh("run.sh")).toMatch(DENIED);
  });

  it("a command that does not spell the path gets through, and the user is told so once", async () => {
    const p = await project(FILES, { sandbox: false });
    expect(await p.sh("grep -r CANARY .")).toContain("CANARY");
    await p.sh("true");
    expect(p.notices()).toEqual([expect.stringContaining("best effort")]);
  });

  it("a bubblewrap that does not work counts as none, and its reason is given", async () => {
    const fake = await project({ "broken.sh": "#!/bin/sh\necho no namespaces >&2; exit 1", bwrap: "-> broken.sh" });
    vi.stubEnv("PATH", `${fake.root}:${process.env.PATH}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const p = await project(FILES);
    expect(await p.sh("cat src/a.txt")).toContain("hello");
    expect(p.notices()).toEqual([expect.stringMatching(/best effort.*(no namespaces|needs Linux)/)]);
  });

  it("strict refuses the shell, and leaves the file tools", async () => {
    const p = await project(FILES, { sandbox: false, strict: true });
    expect(await p.sh("touch made")).toMatch(/^DENIED.*strict/);
    expect(p.read("made")).toBeUndefined();
    expect(await p.use("read", { path: "src/a.txt" })).toContain("hello");
  });
});

it("leaves the shell alone when there are no rules", async () => {
  const p = await project({ ".agentignore": "# none yet" }, { strict: true });
  expect(await p.sh("echo $PPID")).toContain(String(process.pid));
  expect(p.notices()).toEqual([]);
});
