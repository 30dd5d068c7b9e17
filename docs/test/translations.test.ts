/** The check that keeps the Chinese edition from drifting, run in a copy of the repository with a one-page book. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { ROOT } from "../scripts/repository.ts";

const copy = mkdtempSync(join(tmpdir(), "mini-hermes-translations-"));
const [ENGLISH, CHINESE] = ["docs/book/a.md", "docs/zh/book/a.md"];
const block = (order) => `<!-- generated: ${order} -->\n<!-- /generated -->`;
const LOOP = block("code packages/core-loop/src/loop.ts#loop");

const read = (path) => readFileSync(join(copy, path), "utf8");
function write(path, text) {
  mkdirSync(dirname(join(copy, path)), { recursive: true });
  writeFileSync(join(copy, path), text);
}
function edit(path, from, to) {
  expect(read(path).replace(from, to)).not.toBe(read(path));
  write(path, read(path).replace(from, to));
}

function script(name, ...args) {
  const command = ["node_modules/tsx/dist/cli.mjs", `docs/scripts/${name}.ts`, ...args];
  const env = { ...process.env, INIT_CWD: copy, MINI_HERMES_LANG: "zh" };
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: copy, env, encoding: "utf8" });
  return { failed: status !== 0, errors: stderr };
}
const passes = { failed: false, errors: "" };
const fails = (text) => ({ failed: true, errors: expect.stringContaining(text) });

beforeAll(() => {
  const filter = (path) => !/\/(node_modules|dist|bench)$/.test(path);
  for (const path of ["package.json", "packages", "learn/src", "learn/stages", "docs/scripts"]) {
    cpSync(join(ROOT, path), join(copy, path), { recursive: true, filter });
  }
  for (const path of ["node_modules", "docs/node_modules", "learn/node_modules", "examples"]) {
    symlinkSync(join(ROOT, path), join(copy, path));
  }
});
beforeEach(() => {
  for (const folder of ["docs/book", "docs/zh"]) rmSync(join(copy, folder), { recursive: true, force: true });
  for (const path of ["docs/hermes-map.json", "docs/hermes-loop.json"]) cpSync(join(ROOT, path), join(copy, path));
  write("docs/book/diagrams/a.svg", "<svg><text>Model</text></svg>");
  write(ENGLISH, `# Loop\n\nAn agent is a loop.\n\n![A loop](diagrams/a.svg)\n\n${LOOP}\n`);
  write(CHINESE, `# 循环\n\nAgent 就是一个循环。\n\n${LOOP}\n`);
});
afterAll(() => rmSync(copy, { recursive: true }));

describe("a translated page", () => {
  beforeEach(() => {
    expect(script("update", CHINESE)).toEqual(passes);
    expect(script("translated", CHINESE)).toEqual(passes);
  });

  it("fails when the English words change, until it is recorded again", () => {
    edit(ENGLISH, "is a loop", "is not a loop");
    expect(script("check", CHINESE)).toEqual(fails(`${ENGLISH} has changed since ${CHINESE} was translated`));
    script("translated", CHINESE);
    expect(script("check", CHINESE)).toEqual(passes);
    expect(read(CHINESE).match(/follows:/g)).toHaveLength(1);
  });

  it("fails when an English diagram changes", () => {
    edit("docs/book/diagrams/a.svg", "Model", "Tool");
    expect(script("check", CHINESE)).toEqual(fails("has changed"));
  });

  it("passes when only a generated block, the line endings or the wrapping change", () => {
    script("update", ENGLISH);
    expect(read(ENGLISH)).toContain("while (true)");
    edit(ENGLISH, "is a loop", "is\na loop");
    edit(ENGLISH, /\n/g, "\r\n");
    expect(script("check", CHINESE)).toEqual(passes);
  });

  it("fails, and cannot be recorded, when the English has another generated block", () => {
    edit(ENGLISH, LOOP, `${LOOP}\n\n${block("stages loop")}`);
    const message = `generated block 2 is missing, but in ${ENGLISH} "stages loop"`;
    expect(script("check", CHINESE)).toEqual(fails(message));
    expect(script("translated", CHINESE)).toEqual(fails(message));
  });
});

it("the check of everything names each translation that is missing, unrecorded, stale or left over", () => {
  write("docs/book/new.md", "# New\n");
  write("docs/zh/book/old.md", "# 旧\n");
  write("README.md", "# mini-hermes\n");
  write("learn/stages/zh/03-loop.md", "# 循环\n");
  script("translated", "learn/stages/zh/03-loop.md");
  edit("learn/stages/en/03-loop.md", /$/, "One more sentence.\n");

  const { errors } = script("check");
  expect(errors).toContain("docs/zh/book/new.md is missing");
  expect(errors).toContain("README.zh-CN.md is missing");
  expect(errors).toContain("docs/zh/hermes-map.json is missing");
  expect(errors).toContain(`${CHINESE} does not say which version`);
  expect(errors).toContain("docs/zh/book/old.md follows docs/book/old.md, which does not exist");
  expect(errors).toContain("learn/stages/en/03-loop.md has changed");
});

it("`translated` refuses to run with no name, or on an English page", () => {
  expect(script("translated")).toEqual(fails("Name the Chinese files"));
  expect(script("translated", ENGLISH)).toEqual(fails(`Name the Chinese file: ${CHINESE}`));
  expect(read(ENGLISH) + read(CHINESE)).not.toContain("follows:");
});

it("a demo block is in its page's language, whatever the environment says", () => {
  for (const page of [ENGLISH, CHINESE]) write(page, `# A\n\n${block("demo 01-core-loop 1")}\n`);
  script("update", ENGLISH, CHINESE);
  expect(read(ENGLISH)).not.toMatch(/\p{sc=Han}/u);
  expect(read(CHINESE)).toMatch(/ 你 │ .*以上是 `pnpm demo 1` 的输出/s);
});

describe("the Chinese notes on Hermes' loop", () => {
  const [ORIGINAL, NOTES] = ["docs/hermes-loop.json", "docs/zh/hermes-loop.json"];

  beforeEach(() => {
    const notes = JSON.parse(read(ORIGINAL)).stretches.map(({ from }) => [
      from,
      { title: `第 ${from} 段`, note: "说明" },
    ]);
    write(NOTES, JSON.stringify({ notes: Object.fromEntries(notes) }));
    expect(script("translated", NOTES)).toEqual(passes);
  });

  it("stand beside the lines and links of the English file", () => {
    write(CHINESE, `# 循环\n\n${block("loop")}\n`);
    script("update", CHINESE);
    expect(read(CHINESE)).toMatch(/### 第 469 段\n\n\*\*TurnContext\*\* · \[Hermes 第 469–499 行\].*\n\n说明\n/);
  });

  it("go stale when an English note changes, but not when a link does", () => {
    edit(ORIGINAL, "conversation-loop.ts#loop", "conversation-loop.ts");
    expect(script("check", NOTES)).toEqual(passes);
    edit(ORIGINAL, '"note": "', '"note": "First, ');
    expect(script("check", NOTES)).toEqual(fails("has changed"));
  });

  it("must have a note for each stretch, and no other", () => {
    edit(NOTES, '"469"', '"470"');
    expect(script("check", NOTES).errors).toMatch(/lacks the "title" of "469".*has a "note" of "470"/s);
  });
});
