/** Hermes' source on the site. Each test builds a two-page site, with the real Markdown rules and theme. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { strToU8, zipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ROOT } from "../scripts/repository.ts";

const copy = mkdtempSync(join(tmpdir(), "mini-hermes-source-"));
const read = (path) => readFileSync(join(copy, path), "utf8");
const MARKUP = "<img src=x onerror=alert(1)> {{ 6 * 7 }}";
const COMPARE = 'compare packages/core-loop/src/loop.ts#loop agent/conversation_loop.py:563-565 "while (true)"=563';

function write(path, content) {
  mkdirSync(dirname(join(copy, path)), { recursive: true });
  writeFileSync(join(copy, path), content);
}

/** A wheel of our own making, in which every line of the loop is markup. */
function wheel(lineCount = 4486) {
  return zipSync({
    "agent/conversation_loop.py": strToU8(`# ${MARKUP}\n`.repeat(lineCount)),
    "hermes_agent-0.17.0.dist-info/licenses/LICENSE": strToU8("MIT License\n\nCopyright (c) Example\n\nPermission is"),
  });
}

function pin(bytes) {
  write("pinned.whl", bytes);
  const hash = createHash("sha256").update(bytes).digest("hex");
  write("docs/hermes-map.json", read("docs/hermes-map.json").replace(/(?<="wheelSha256": ")\w+/, hash));
}

function node(args, env = {}) {
  const settings = { ...process.env, INIT_CWD: copy, HERMES_WHEEL: "", ...env };
  return promisify(execFile)(process.execPath, args, { cwd: copy, env: settings });
}
const tsx = (args, env) => node(["node_modules/tsx/dist/cli.mjs", ...args], env);

async function build(env) {
  const { stderr } = await tsx(["docs/fetch.ts"], env);
  await node(["docs/node_modules/vitepress/bin/vitepress.js", "build", "docs"], env);
  const [chapter, loop] = ["chapter", "hermes-loop"].map((page) => read(`docs/.vitepress/dist/${page}.html`));
  return { warning: stderr, chapter, loop };
}

beforeAll(() => {
  const filter = (path) => !/\/(node_modules|dist|bench)$/.test(path);
  const docs = ["scripts", ".vitepress/theme", "hermes-map.json", "hermes-loop.json"].map((name) => `docs/${name}`);
  for (const path of ["package.json", "tsconfig.base.json", "packages", ...docs]) {
    cpSync(join(ROOT, path), join(copy, path), { recursive: true, filter });
  }
  for (const path of ["node_modules", "docs/node_modules", "examples", "learn"]) {
    symlinkSync(join(ROOT, path), join(copy, path));
  }
  for (const name of ["DemoStepper", "IgnorePlayground", "MemoryPlayground"]) {
    write(`docs/.vitepress/theme/${name}.vue`, "<template><p /></template>");
  }
  write("docs/chapter.md", `# A\n\n<!-- generated: ${COMPARE} -->\n<!-- /generated -->\n\nMy words.\n`);
  write(
    "docs/hermes-loop.md",
    "# B\n\n```sh clone\npnpm start\n```\n\n<!-- generated: loop -->\n<!-- /generated -->\n",
  );
  write("docs/fetch.ts", 'import { fetchWheelOrWarn } from "./scripts/hermes/wheel.ts";\nfetchWheelOrWarn();');
  write(
    "docs/.vitepress/config.ts",
    `import { repositoryMarkdown, THEMES } from "../scripts/site/markdown.ts";
    export default {
      base: "/subfolder/",
      ignoreDeadLinks: true,
      markdown: { theme: THEMES, attrs: { disable: true }, config: repositoryMarkdown },
    };`,
  );
  pin(wheel());
});
afterAll(() => rmSync(copy, { recursive: true }));

describe("a build", () => {
  it("shows the pinned wheel's lines as text, with its licence, and says what to clone", async () => {
    const { warning, chapter, loop } = await build({ HERMES_WHEEL: "pinned.whl", GITHUB_REPOSITORY: "owner/fork" });
    expect(warning).toBe("");
    expect(chapter).toContain("onerror=alert(1)> {{ 6 * 7 }}");
    expect(chapter).not.toContain("<img src=x");
    expect(chapter).toMatch(/Copyright \(c\) Example.*Permission is.*My words/s);
    expect(loop.replace(/<[^>]*>/g, "")).toMatch(/git clone https:\/\/github.com\/owner\/fork\s+cd fork\s+pnpm start/);
  });

  it.each([
    ["the hash is wrong", { HERMES_WHEEL: "other.whl" }, "is not the pinned wheel"],
    ["the download fails", { PIP_NO_INDEX: "1", PIP_FIND_LINKS: "" }, "Could not download"],
  ])("keeps our code, our notes and the pinned links when %s", async (_, env, reason) => {
    write("other.whl", wheel(5000));
    const { warning, chapter, loop } = await build(env);
    expect(warning).toContain(reason);
    expect(chapter).toContain("agentLoop");
    expect(loop).toContain(JSON.parse(read("docs/hermes-loop.json")).stretches[1].title);
    for (const html of [chapter, loop]) {
      expect(html).toMatch(/blob\/\w{40}\/agent\/conversation_loop.py#L563/);
      expect(html).toContain("was built without Hermes");
      expect(html).not.toContain("onerror");
    }
  });
});

describe("the check of a page", () => {
  async function errorsOf(order) {
    write("docs/page.md", `# Page\n\n<!-- generated: ${order} -->\n<!-- /generated -->\n`);
    const result = await tsx(["docs/scripts/update.ts", "docs/page.md"], { HERMES_WHEEL: "pinned.whl" }).catch(
      (e) => e,
    );
    rmSync(join(copy, "docs/page.md"));
    return result.stderr;
  }

  it.each([
    [COMPARE.replace("while (true)", "nowhere"), 'contains "nowhere"'],
    [COMPARE.replace("while (true)", "reply"), "Choose text that only one has"],
    [COMPARE.replace("=563", "=600"), "is outside the lines of Hermes"],
    [COMPARE.replace("563-565", "563-9999"), "has no line 9999"],
    ["code packages/core-loop/src/loop.ts#nowhere", "it declares: agentLoop"],
    ["stages nowhere", 'There is no stage "nowhere"'],
    ["solution nowhere.ts retries", 'has no file "nowhere.ts"'],
  ])("explains what is wrong with: %s", async (order, message) => {
    expect(await errorsOf(order)).toContain(message);
  });

  it("finds a gap, a short end and a dead link among the stretches", async () => {
    const before = read("docs/hermes-loop.json");
    const loop = JSON.parse(before);
    loop.stretches[1].from++;
    loop.stretches[2].ours = "packages/nowhere.ts";
    loop.stretches.pop();
    write("docs/hermes-loop.json", JSON.stringify(loop));
    const errors = await errorsOf("loop");
    write("docs/hermes-loop.json", before);
    expect(errors).toMatch(/no gap or overlap.*The last stretch ends.*nowhere.ts, which does not exist/s);
  });
});
