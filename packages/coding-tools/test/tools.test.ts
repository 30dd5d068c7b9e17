import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { codingTools, permissions } from "@mini-hermes/coding-tools";
import { deny } from "@mini-hermes/five-module/layer";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { project } from "./project.ts";

const hiding = {
  name: "hiding",
  visible: (path, _, part) => !(part === "name" ? /unnamed/ : /unnamed|README/).test(path),
};

async function repository(files, layers = []) {
  const p = await project(files, [codingTools(), ...layers]);
  p.git("init", "-b", "trunk");
  p.git("add", ".");
  p.git("commit", "--allow-empty", "-m", "first");
  return p;
}

describe("diff", () => {
  it("shows changed, staged, deleted and new files", async () => {
    const p = await repository({ "a.txt": "one\n", "gone.txt": "bye\n", "b c.txt": "x\n" });
    expect(await p.use("diff")).toBe("No uncommitted changes.");
    p.write("a.txt", "two\n");
    p.write("b c.txt", "y\n");
    p.git("add", "b c.txt");
    p.write("new/漢.txt", "hi\n");
    p.write("pic.png", Buffer.from([1, 0, 2]));
    rmSync(p.path("gone.txt"));

    const result = await p.use("diff");
    for (const part of [
      "-one\n+two",
      "-x\n+y",
      "gone.txt changed, but is not shown: it was deleted",
      "new/ is a new folder",
      "binary",
    ]) {
      expect(result).toContain(part);
    }
    expect(await p.use("diff", { path: "a.txt" })).toBe("--- a.txt\n+++ a.txt\n@@ -1,1 +1,1 @@\n-one\n+two");
    expect(await p.use("diff", { path: "new" })).toContain("+++ new/漢.txt");
    expect(await p.use("diff", { path: "new/漢.txt" })).toContain("+hi");
    expect(await p.use("diff", { path: "typo" })).toMatch(/does not exist/);
  });

  it("shows tracked changes first, and an untracked folder as one line", async () => {
    const p = await repository({ "z.js": "one\n" });
    for (const name of ["a", "b"]) p.write(`node_modules/${name}/index.js`, "code\n".repeat(500));
    p.write("z.js", "two\n");
    expect(await p.use("diff")).toMatch(/^--- z.js\n.*\+two\nnode_modules\/ is a new folder[^\n]*$/s);
    expect(await p.use("git", { args: ["status"] })).toMatch(/ M z.js\n\?\? node_modules\/$/);
  });

  it("works before the first commit", async () => {
    const p = await project({ "a.txt": "a\n" }, [codingTools()]);
    p.git("init");
    p.git("add", ".");
    expect(await p.use("diff")).toContain("+a");
  });

  it("compares two files outside a repository", async () => {
    const p = await project({ a: "1\n", b: "2\n", c: "1\r\n" }, [codingTools()]);
    expect(await p.use("diff", { path: "a", other: "b" })).toContain("-1\n+2");
    expect(await p.use("diff", { path: "a", other: "c" })).toContain("only line endings");
    expect(await p.use("diff")).toMatch(/give other/);
  });

  it("shows nothing of hidden or sensitive files, old or new", async () => {
    const files = { unnamed: "CANARY\n", "README.md": "CANARY\n", ".env": "CANARY\n" };
    const p = await repository(files, [hiding, permissions({ yes: true })]);
    for (const name of Object.keys(files)) p.write(name, "CANARY 2\n");
    const result = await p.use("diff");
    expect(result).not.toMatch(/CANARY|unnamed/);
    expect(result).toContain(".env changed, but is not shown");
  });

  it("does not read through links", async () => {
    const p = await repository({ "sub/a": "a\n" });
    p.write("../elsewhere/a", "CANARY\n");
    rmSync(p.path("sub"), { recursive: true });
    symlinkSync("../elsewhere", p.path("sub"));
    symlinkSync("../elsewhere/a", p.path("link"));
    expect(await p.use("diff")).toContain("+../elsewhere/a");
    expect(await p.use("diff")).not.toContain("CANARY");
  });

  it("runs none of a repository's programs, and leaves its index alone", async () => {
    const p = await repository({
      "a.txt": "one\n",
      "b.txt": "b\n",
      ".gitattributes": "a.txt filter=x diff=x\nb.txt filter=a=b\n",
    });
    p.write("../spy", `#!/bin/sh\ntouch '${p.top}/ran'\ncat\n`);
    chmodSync(p.path("../spy"), 0o755);
    const keys = [
      "core.fsmonitor",
      "filter.x.clean",
      "filter.a=b.clean",
      "diff.x.textconv",
      "diff.external",
      "core.pager",
    ];
    for (const key of keys) p.git("config", key, p.path("../spy"));
    p.git("config", "filter.x.required", "true");
    p.write("a.txt", "two\n");
    utimesSync(p.path("b.txt"), 1, 1);
    const index = p.read(".git/index", null);

    expect(await p.use("diff")).toContain("+two");
    expect(await p.use("project_overview")).toContain("Git: trunk");
    expect(p.exists("../ran")).toBe(false);
    expect(p.read(".git/index", null)).toEqual(index);
    p.git("status");
    expect(p.exists("../ran")).toBe(true);
  });

  it("says when git is missing", async () => {
    const p = await repository({});
    vi.stubEnv("PATH", p.top);
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await p.use("diff")).toMatch(/git is not installed/);
  });
});

describe("tree and project_overview", () => {
  const files = { "src/a.ts": "", "src/deep/b.ts": "", "unnamed/x": "", "dist/x": "", ".gitignore": "dist" };

  it("nests what is neither ignored nor hidden", async () => {
    const p = await project(files, [codingTools(), hiding]);
    expect(await p.use("tree")).toBe(".gitignore\nsrc/\n  a.ts\n  deep/\n    b.ts");
    expect(await p.use("tree", { path: "src", depth: 1 })).toBe("a.ts\ndeep/");
  });

  it("gives up depth before it drops a neighbour", async () => {
    const crowd = Object.fromEntries(Array.from({ length: 301 }, (_, n) => [`a/${n}`, ""]));
    const p = await project({ ...crowd, z: "" }, [codingTools()]);
    expect(await p.use("tree")).toMatch(/^a\/\nz\n\[Depth 2/);
  });

  it("says when package.json is broken", async () => {
    const p = await project({ "package.json": '{"scripts":{"test":"x",}}' }, [codingTools()]);
    expect(await p.use("project_overview")).toContain("package.json is not valid JSON");
  });

  it("sums up a project, without what is hidden", async () => {
    const all = { ...files, "README.md": "# Shop", "package.json": '\uFEFF{"scripts":{"test":"x","build":"y"}}' };
    const open = await (await project(all, [codingTools()])).use("project_overview");
    for (const part of ["2 .ts", "Scripts: test, build", "Tests: npm test", "# Shop"]) expect(open).toContain(part);
    expect(await (await project(all, [codingTools(), hiding])).use("project_overview")).not.toMatch(/Shop|unnamed/);
  });
});

describe("run_tests", () => {
  const echo = { name: "echo", guard: ({ command }) => deny(command) };
  const node = { "package.json": '{"scripts":{"test":"vitest"}}' };

  it.each([
    [node, "npm test -- -t 'a; b'"],
    [{ ...node, "pnpm-lock.yaml": "" }, "pnpm test -t 'a; b'"],
    [{ "package.json": '{"scripts":{"test":"echo no test specified"}}', Makefile: "test:\n" }, "make test"],
    [{ "Cargo.toml": "" }, "cargo test"],
    [{ "go.mod": "" }, "go test ./..."],
    [{ "pyproject.toml": "[tool.pytest]", ".venv/bin/python": "" }, ".venv/bin/python -m pytest"],
    [{ "tests/test_a.py": "def test_a(): pass" }, "python3 -m pytest"],
    [{ "tests/test_a.py": "import unittest" }, "python3 -m unittest discover -s tests"],
    [{ "a.test.mjs": "" }, "node --test"],
  ])("declares the command for %j", async (files, command) => {
    const p = await project(files, [codingTools(), echo]);
    expect(await p.use("run_tests", { args: ["-t", "a; b"] })).toContain(`DENIED: ${command}`);
  });

  it("looks in the folders above, up to the project's top", async () => {
    const first = await project({ "go.mod": "", "sub/x": "" }, []);
    mkdirSync(first.path(".git"));
    const p = await project({}, [codingTools(), echo], { top: first.top, cwd: first.path("sub") });
    expect(await p.use("run_tests")).toBe("DENIED: cd .. && go test ./...");
    renameSync(p.path("go.mod"), p.path("../go.mod"));
    expect(await p.use("run_tests")).toMatch(/No test command was found/);
  });

  it("reports a real failure, and then a real pass", async () => {
    const p = await project({ "a.test.js": "require('node:assert').equal(1, 2)" }, [codingTools()]);
    expect(await p.use("run_tests")).toMatch(/^Failed with exit code 1: node --test\n.*1 == 2/s);
    p.write("a.test.js", "");
    expect(await p.use("run_tests")).toMatch(/^Passed: node --test/);
  });

  it("runs a given command inside the sandbox, and stops it in time", async () => {
    const sandbox = { name: "sandbox", wrapCommand: (argv) => ["env", "BOX=inside", ...argv] };
    const boxed = await project({}, [codingTools({ testCommand: "echo $BOX" }), sandbox]);
    expect(await boxed.use("run_tests")).toContain("inside");
    const slow = await project({}, [codingTools({ testCommand: "sleep 60" })]);
    expect(await slow.use("run_tests", { timeout: 0.1 })).toMatch(/^Stopped after 0.1 s/);
  });
});

it("takes a tree depth of 0 as the default, as models mean it", async () => {
  const p = await project({ "a/b/c/d": "" }, [codingTools()]);
  expect(await p.use("tree", { depth: 0 })).toBe("a/\n  b/\n    c/");
});

it("looks at each folder of a deep tree once", async () => {
  const visible = vi.fn(() => true);
  const p = await project({ [`${"d/".repeat(100)}a`]: "" }, [codingTools(), { name: "counting", visible }]);
  expect((await p.use("tree", { depth: 1000 })).split("\n")).toHaveLength(101);
  expect(visible).toHaveBeenCalledTimes(101);
});

it("marks a failed test run, which can be sandboxed", async () => {
  const guard = vi.fn();
  const p = await project({}, [codingTools({ testCommand: "exit 1" }), { name: "spy", guard }]);
  expect((await p.agent.callTool("run_tests", {})).failed).toBe(true);
  expect(guard.mock.calls[0][0].canBeSandboxed).toBe(true);
});
