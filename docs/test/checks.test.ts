/** Each check is shown to fail, in a copy of the repository that holds one mistake. */
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { ROOT } from "../scripts/repository.ts";
import { builtMistakes } from "../scripts/site/built-links.ts";

const copy = mkdtempSync(join(tmpdir(), "mini-hermes-checks-"));
const undo: (() => void)[] = [];
const LOOP = "packages/core-loop/src/loop.ts";

beforeAll(() => {
  const filter = (path) => !/\/(node_modules|dist|bench)$/.test(path);
  for (const path of ["package.json", "packages", "docs/scripts", "docs/hermes-map.json"]) {
    cpSync(join(ROOT, path), join(copy, path), { recursive: true, filter });
  }
  // The real READMEs and tasks link to pages that this copy lacks.
  mkdirSync(join(copy, "learn/stages"), { recursive: true });
  for (const path of ["node_modules", "docs/node_modules", "examples", "learn/src"])
    symlinkSync(join(ROOT, path), join(copy, path));
  for (const name of readdirSync(join(copy, "packages"))) {
    writeFileSync(join(copy, "packages", name, "README.md"), "# A\n\n## Files\n\n1. [a](package.json)\n");
  }
});
afterEach(() => {
  for (const step of undo.splice(0).reverse()) step();
});
afterAll(() => rmSync(copy, { recursive: true }));

const read = (path) => readFileSync(join(copy, path), "utf8");

function add(path, text) {
  mkdirSync(dirname(join(copy, path)), { recursive: true });
  writeFileSync(join(copy, path), text);
  undo.push(() => rmSync(join(copy, path)));
}

function edit(path, from, to) {
  const before = read(path);
  expect(before.replace(from, to)).not.toBe(before);
  writeFileSync(join(copy, path), before.replace(from, to));
  undo.push(() => writeFileSync(join(copy, path), before));
}

function run(program, args, env = {}): Promise<{ failed: boolean; errors: string }> {
  const options = { cwd: copy, env: { ...process.env, INIT_CWD: copy, ...env } };
  return new Promise((done) =>
    execFile(program, args, options, (error, _, errors) => done({ failed: !!error, errors })),
  );
}

const TSX = "node_modules/tsx/dist/cli.mjs";
const script = (name, ...args) => run(process.execPath, [TSX, `docs/scripts/${name}.ts`, ...args]);
const fails = (text) => ({ failed: true, errors: expect.stringContaining(text) });
const block = (order) => `<!-- generated: ${order} --><!-- /generated -->`;

describe("the build's first stage", () => {
  it.each([
    ["a dead link", "[a](nowhere.md)", "docs/page.md:3: dead link nowhere.md"],
    ["a dead anchor", "[a](#nowhere)", "dead link #nowhere"],
    ["a dead anchor in a README", "[a](../packages/skills#nowhere)", "has only: a, files"],
    ["a dead source link", "[a](../packages/skills/src/nowhere.ts)", "There is no packages/skills/src/nowhere.ts"],
    ["a line past the end", `[a](../${LOOP}#L9999)`, "has no line 9999"],
    ["a link to a missing region", `[a](../${LOOP}#nowhere)`, 'has no region "nowhere"'],
    ["a missing image", "![a](nowhere.svg)", "dead link nowhere.svg"],
    ["a link to what a clone lacks", "[a](../node_modules/tsx/package.json)", "dead link"],
    ["a missing region", `[a](../${LOOP}#nowhere "include")`, 'has no region "nowhere". It has: loop'],
    ["a missing section", '[a](../packages/skills/README.md#nowhere "include")', "has no heading #nowhere"],
    ["an include inside a sentence", `See [a](../${LOOP}#loop "include").`, "must stand alone"],
    ["a page that includes itself", '[a](page.md "include")', "includes itself"],
    ["stale output", `It has ${block(`lines ${LOOP}`)} lines.`, `"lines ${LOOP}" is stale`],
  ])("fails on %s", async (_, text, message) => {
    add("docs/page.md", `# Page\n\n${text}\n`);
    expect(await script("prepare")).toEqual(fails(message));
  });
});

describe("generated blocks", () => {
  const page = "docs/page.md";

  it("pass once updated, and go stale when the source changes", async () => {
    add(
      page,
      `\uFEFF# Page\r\n\r\n${block(`code ${LOOP}#loop`)}\r\n\r\nIt has ${block(`lines ${LOOP}#loop`)} lines.\r\n`,
    );
    await script("update", page);
    expect(read(page)).toContain("while (true) {");
    expect(await script("check", page)).toEqual({ failed: false, errors: "" });

    edit(LOOP, "while (true) {", "for (;;) {");
    expect(await script("check", page)).toEqual(fails(`"code ${LOOP}#loop" is stale`));
  });

  it("notice output that the demo did not print", async () => {
    add(page, `# Page\n\n${block("demo 01-core-loop 1")}\n`);
    await script("update", page);
    expect(read(page)).toMatch(/── 1\. (?!.*── 2\. )/s);
    edit(page, "✗", "✓");
    expect(await script("check", page)).toEqual(fails('"demo 01-core-loop 1" is stale'));
  });

  it("keep the sandbox's scene on a machine without bubblewrap, and still check the others", async () => {
    add(page, `# Page\n\n${block("demo 05-agent-ignore")}\n`);
    await script("update", page);
    add("bin/bwrap", "");
    const check = () =>
      run(process.execPath, [TSX, "docs/scripts/check.ts", page], { PATH: `${copy}/bin:${process.env.PATH}` });
    expect(await check()).toEqual({ failed: false, errors: expect.stringContaining("Not checked") });
    edit(page, "✗", "✓");
    expect(await check()).toEqual(fails("is stale"));
  });

  it("include the README's picture", async () => {
    add("docs/run.svg", "<svg/>");
    expect(await script("check")).toEqual(fails("docs/run.svg is stale"));
  });

  it("are left as they are when they cannot be made", async () => {
    const text = `# Page\n\n${block("demo nowhere")}\n\n<!-- generated: path -->\n\nMy words.\n\n${block("nonsense")}\n`;
    add(page, text);
    const { errors } = await script("update", page);
    expect(errors).toMatch(/no demo "nowhere".*\n.*lacks its.*\n.*no kind of block/);
    expect(read(page)).toBe(text);
  });
});

it("the build's last stage finds dead links, dead anchors and other hosts in the HTML", () => {
  add("site/a.html", '<h2 id="here"></h2><a href="https://example.com/">fine</a><a href="/#top">fine</a>');
  add(
    "site/index.html",
    '<a id="top" href="b.html"></a><a href="a.html#gone"></a><img src="https://example.com/a.png">',
  );
  expect(builtMistakes(join(copy, "site"))).toEqual([
    "index.html: dead link b.html",
    "index.html: dead anchor a.html#gone",
    "index.html loads https://example.com/a.png from another host.",
  ]);
});

describe("the Hermes map's check", () => {
  const MAP = "docs/hermes-map.json";
  let wheel = process.env.TEST_HERMES_WHEEL;
  const check = () => script("check-map", "--wheel", wheel);

  beforeAll(async () => {
    if (wheel) return;
    const release = `hermes-agent==${JSON.parse(read(MAP)).release.version}`;
    const flags = ["--no-deps", "--only-binary=:all:", "--python-version=3.11", "--dest=wheel"];
    expect(await run("python3", ["-m", "pip", "download", ...flags, release])).toMatchObject({ failed: false });
    wheel = join("wheel", readdirSync(join(copy, "wheel"))[0]);
  });

  it("passes on the map as it is", async () => {
    expect(await check()).toEqual({ failed: false, errors: "" });
  });

  it.each([
    ["a missing path", "agent/retry_utils.py jittered", "agent/retry.py jittered", "has no file agent/retry.py"],
    ["a missing symbol", ".py jittered_backoff", ".py steady_backoff", "has no symbol steady_backoff"],
    ["a wrong line number", /("jittered_backoff": ")\d+/, "$11", "is at lines 19-57; the map says 1-57"],
    ["a wrong size", '"lines": 4486', '"lines": 5194', "has 4486 lines; the map says 5194"],
    ["another wheel", /("wheelSha256": ")\w/, "$10", "is not the pinned wheel"],
    ["a row for a file that we lack", '"loop.ts"', '"loop.ts", "gone.ts"', "src/gone.ts does not exist"],
  ])("fails on %s", async (_, from, to, message) => {
    edit(MAP, from, to);
    expect(await check()).toEqual(fails(message));
  });

  it("fails on a module with no row, even one whose name starts like a folder's", async () => {
    add("packages/core-loop/src/tools-extra.ts", "");
    expect(await check()).toEqual(fails("packages/core-loop/src/tools-extra.ts has no row"));
  });
});
