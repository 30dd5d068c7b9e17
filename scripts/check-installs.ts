/**
 * Installs the project as its READMEs say, outside the checkout, and uses what was installed: each package's
 * snippets must type-check and run, and the command must do a task. Run `pnpm build` and commit first.
 */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { call, type Script, scriptedModel } from "../packages/scripted-model/src/index.ts";
import { FRAMEWORKS } from "./frameworks.ts";
import { folderOf, PACKAGES, ROOT, run } from "./workspace.ts";

const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-install-"));
const bin = (name: string): string => join(ROOT, "node_modules/.bin", name);
const only = process.argv.slice(2);
const isChosen = (name: string): boolean => !only.length || only.includes(name);

try {
  for (const name of [...PACKAGES.keys()].filter(isChosen)) {
    await run("pnpm", ["exec", "publint", "--strict", folderOf(name)]);
    if (name === "adapters") continue;
    const project = await installAsReadmeSays(name);
    if (name === "cli") await doTask(project, "npx", "--no", "--", "mini-hermes");
    else await runSnippet(name, project);
    console.log(`${name}: installed from tarballs, and works`);
  }
  for (const framework of Object.keys(FRAMEWORKS).filter(isChosen)) {
    const count = await runAdapterSnippets(framework);
    console.log(`${framework}: the READMEs' snippets (${count}) work in a project with only this framework`);
  }
  if (isChosen("git")) {
    const url = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;
    const project = emptyProject("from-git");
    await run("npm", ["install", url], project);
    await doTask(project, "npx", "--no", "--", "mini-hermes");
    await doTask(emptyProject("npx"), "npx", "-y", url);
    console.log("the command works from npm install and npx on the git URL");
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function installAsReadmeSays(name: string): Promise<string> {
  const [, args] = /^npx -y pnpm@10 install-into \S+ (.+)$/m.exec(readme(name)) ?? [];
  assert.ok(args, `The README of ${name} gives no install command.`);
  await run("pnpm", ["install-into", join(scratch, name), ...args.split(" "), "--no-build"]);
  return join(scratch, name);
}

async function runSnippet(name: string, project: string): Promise<void> {
  const snippet = snippetsOf(name).find((each) => !each.includes("@mini-hermes/adapters"));
  assert.ok(snippet, `The README of ${name} has no snippet.`);
  writeFileSync(join(project, "snippet.ts"), snippet);
  await typeCheck(project, "snippet.ts");
  await withModel(() => "A scripted answer.", project, bin("tsx"), "snippet.ts");
}

/** Each snippet that uses this adapter goes below the code that a user of the framework already has. */
async function runAdapterSnippets(framework: string): Promise<number> {
  const { packages, existingCode } = FRAMEWORKS[framework] ?? assert.fail();
  const project = emptyProject(framework);
  const { devDependencies: versions } = PACKAGES.get("adapters") ?? assert.fail();
  await run("npm", ["install", "zod@4", ...packages.map((name) => `${name}@${versions?.[name]}`)], project);

  const snippets = [...PACKAGES.keys()].flatMap((name) =>
    snippetsOf(name)
      .filter((snippet) => snippet.includes(`@mini-hermes/adapters/${framework}"`))
      .map((snippet, index) => ({ name, file: `${name}-${index}.mts`, snippet })),
  );
  assert.ok(snippets.length > 0, `No README shows ${framework}.`);
  await run("pnpm", ["install-into", project, "plan-mode", ...snippets.map(({ name }) => name), "--no-build"]);
  for (const { file, snippet } of snippets) writeFileSync(join(project, file), `${existingCode}\n${snippet}`);

  // The frameworks' own declarations do not all pass without this flag.
  await typeCheck(project, "--skipLibCheck", ...snippets.map(({ file }) => file));
  for (const { file } of snippets) {
    let wasAsked = false;
    function answer(): string {
      wasAsked = true;
      return "A scripted answer.";
    }
    await withModel(answer, project, bin("tsx"), file);
    assert.ok(wasAsked, `${file} made no model call.`);
  }
  return snippets.length;
}

function typeCheck(project: string, ...args: string[]): Promise<string> {
  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
  return run(
    bin("tsc"),
    ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...types, ...args],
    project,
  );
}

function snippetsOf(name: string): string[] {
  return [...readme(name).matchAll(/^```ts\n(import .*?)^```/gms)].map(([, snippet = ""]) => snippet);
}

async function doTask(project: string, command: string, ...args: string[]): Promise<void> {
  const script: Script = ({ messages }) =>
    messages.at(-1)?.role === "tool" ? "Written." : call("write", { path: "hello.txt", content: "hello" });
  assert.equal((await withModel(script, project, command, ...args, "Write hello.txt")).trim(), "Written.");
  assert.equal(readFileSync(join(project, "hello.txt"), "utf8"), "hello");
}

async function withModel(script: Script, cwd: string, command: string, ...args: string[]): Promise<string> {
  const model = await scriptedModel(script);
  const env = {
    ...process.env,
    MINI_HERMES_HOME: join(cwd, ".home"),
    MINI_HERMES_BASE_URL: model.baseURL,
    MINI_HERMES_MODEL: model.name,
    MINI_HERMES_API_KEY: model.apiKey,
    // No framework may send a trace anywhere.
    OPENAI_AGENTS_DISABLE_TRACING: "1",
    LANGSMITH_TRACING: "false",
    LANGCHAIN_TRACING_V2: "false",
  };
  const running = promisify(execFile)(command, args, { cwd, env });
  running.child.stdin?.end();
  return (await running.finally(model.close)).stdout;
}

function emptyProject(name: string): string {
  mkdirSync(join(scratch, name));
  writeFileSync(join(scratch, name, "package.json"), "{}");
  return join(scratch, name);
}

function readme(name: string): string {
  return readFileSync(join(folderOf(name), "README.md"), "utf8");
}
