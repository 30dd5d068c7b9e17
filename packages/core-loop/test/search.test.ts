import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { argumentsFor, PNG, workspace } from "./workspace.ts";

const project = {
  ".git/config": "needle",
  ".gitignore": "dist/",
  "dist/a.ts": "needle",
  "src/a.ts": "one\nneedle 1\n",
  "src/deep/b.ts": "Needle (two)",
  "top.md": "needle",
};

describe("grep", () => {
  it("names file and line, and skips .git, ignored files and binary files", async () => {
    const { use } = workspace({ ...project, "a.png": Buffer.concat([PNG, Buffer.from("needle")]) });
    expect(await use("grep", { pattern: "needle" })).toBe("src/a.ts:2:needle 1\ntop.md:1:needle");
    expect(await use("grep", { pattern: "needle", path: "dist/a.ts" })).toBe("dist/a.ts:1:needle");
    expect(await use("grep", { pattern: "absent" })).toBe("No matches.");
    expect(await use("grep", { pattern: "one\\|two" })).toMatch(/^No matches.*write a\|b/s);
  });

  it.each([
    ["(?i)NEEDLE \\(", "src/deep/b.ts:1:Needle (two)"],
    ["e[[:space:]][[:digit:]]", "src/a.ts:2:needle 1"],
    ["\\p{Lu}", "src/deep/b.ts:1:Needle (two)"],
    ["one\\sneedle", "No matches."],
  ])("understands %s", async (pattern, result) => {
    expect(await workspace(project).use("grep", { pattern })).toBe(result);
  });

  it("says how to mend a pattern that does not parse", async () => {
    await expect(workspace().use("grep", { pattern: "f(" })).rejects.toThrow("put \\ before it");
  });

  it("finds the same lines as a plain filter", async () => {
    const lines = fc.array(fc.stringMatching(/^[ab ]{0,3}$/), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(
        lines,
        fc.constantFrom("^$", "a$", "^b", "a b", "", "a(?!\\W)", "^[^a]*$"),
        async (lines, pattern) => {
          const expected = lines.flatMap((line, at) => (line.match(pattern) ? [`a:${at + 1}:${line}`] : []));
          const found = await workspace({ a: `${lines.join("\n")}\n` }).use("grep", { pattern });
          expect(found).toBe(expected.join("\n") || "No matches.");
        },
      ),
    );
  });

  it.each([1_500_000, 5 * 2 ** 20 - 3, 9_000_000])("shows a match at column %i of a bundle", async (before) => {
    const { use } = workspace({ "app.min.js": `${"x".repeat(before)}needle${"y".repeat(1_500_000)}` });
    const found = await use("grep", { pattern: "needle" });
    expect(found).toMatch(/^app.min.js:1:…x{100}needley{194} \[line cut; read with offset=1, column=\d+\]$/);

    const column = Number(found.match(/column=(\d+)/)?.[1]);
    expect(await use("read", { path: "app.min.js", offset: 1, column })).toMatch(/^x{100}needley+\[line cut/);
  });

  it("counts lines across a long log", async () => {
    const { use } = workspace({ log: `${"an ordinary line\n".repeat(300_000)}needle\n` });
    expect(await use("grep", { pattern: "needle" })).toBe("log:300001:needle");
  });

  it("gives up a file on which the pattern never ends, and keeps the other matches", async () => {
    const { use } = workspace({ a: "aa", b: `${"a".repeat(60)}!`, c: "aaa" });
    expect(await use("grep", { pattern: "^(a+)+$" })).toMatch(/^a:1:aa\nc:1:aaa\n\[The pattern took too long on b,/);
  });

  it("says how many files it left unread", async () => {
    const { use, at } = workspace(project);
    execFileSync("mkfifo", [at("pipe")]);
    const visible = (path, part) => path !== at("top.md") && !(part === "content" && path.endsWith(".ts"));

    expect(await use("grep", { pattern: "needle" }, { visible })).toBe(
      "No matches.\n[2 files left unread: reading is not allowed.]\n[1 file could not be read.]",
    );
    expect(await use("grep", { pattern: "needle", path: "src/a.ts" }, { visible })).toMatch(/^No matches.\n\[1 file/);
  });
});

describe("find", () => {
  it.each([
    ["*.ts", "src/a.ts\nsrc/deep/b.ts"],
    ["**/*.{md,txt}", "top.md"],
    ["./src/*.ts", "src/a.ts"],
    ["./*.md", "top.md"],
    ["*/", "src/\nsrc/deep/"],
    ["*ignore", ".gitignore"],
    ["config", "No files match."],
  ])("matches %s", async (pattern, result) => {
    expect(await workspace(project).use("find", { pattern })).toBe(result);
  });

  it("gives paths that read can open, wherever it starts", async () => {
    const { use, at } = workspace({ ...project, "~/c.txt": "tilde" });
    expect(await use("find", { pattern: "deep/*", path: "src" })).toBe("src/deep/b.ts");
    expect(await use("find", { pattern: at("src/*.ts") })).toBe("src/a.ts");
    expect(await use("find", { pattern: "top.md", path: ".." }, { cwd: at("src") })).toBe(at("top.md"));
    expect(await use("read", { path: await use("find", { pattern: "c.txt" }) })).toBe("tilde");
  });

  it.each(["../*.md", "~/*.md", "/etc/*.md"])("says that %s points outside the folder it searches", async (pattern) => {
    await expect(workspace().use("find", { pattern })).rejects.toThrow("Put the folder in path");
  });

  it("refuses a glob that never ends", async () => {
    const { use } = workspace({ ["a".repeat(200)]: "" });
    await expect(use("find", { pattern: `${"*a".repeat(20)}*b` })).rejects.toThrow("fewer wildcards");
  });
});

describe("ls", () => {
  it("marks folders, and shows ignored ones too", async () => {
    expect(await workspace(project).use("ls")).toBe(".git/\n.gitignore\ndist/\nsrc/\ntop.md");
  });

  it("keeps a name with a line break on one line", async () => {
    expect(await workspace({ "a\nb": "" }).use("ls")).toBe('"a\\nb"');
  });

  it("tells an empty folder from a file and from nothing", async () => {
    expect(await workspace().use("ls")).toBe("[The folder is empty.]");
    await expect(workspace(project).use("ls", { path: "top.md" })).rejects.toThrow("read that file");
    await expect(workspace().use("ls", { path: "none" })).rejects.toThrow("does not exist");
  });
});

describe.each(["ls", "find", "grep"])("%s, like the other searches,", (name) => {
  const args = argumentsFor(name, { pattern: name === "find" ? "*" : "." });

  it("never shows a hidden name", async () => {
    const { use, at } = workspace({ "private/a": "x", public: "x" });
    const result = await use(name, args, { visible: (path) => path !== at("private") });
    expect(result).toBe(name === "grep" ? "public:1:x" : "public");
  });

  it("caps its output and says how to get the rest", async () => {
    const files = Array.from({ length: 600 }, (_, index) => [`${index}`.padEnd(100, "x"), "x"]);
    const result = await workspace(Object.fromEntries(files)).use(name, args);
    expect(result.length).toBeLessThan(30_000);
    expect(result).toMatch(/\n\[.*more.*pattern.*\]$/i);
  });

  it("stops when interrupted", async () => {
    await expect(workspace(project).use(name, args, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
  });
});
