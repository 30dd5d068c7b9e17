/**
 * Installs the project as its READMEs say, outside the checkout, and uses what was installed: each package's
 * snippet must type-check and run, and the command must do a task. Run `pnpm build` and commit first.
 */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { call, type Script, scriptedModel } from "../packages/scripted-model/src/index.ts";
import { folderOf, PACKAGES, ROOT, run } from "./workspace.ts";

const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-install-"));
const bin = (name: string): string => join(ROOT, "node_modules/.bin", name);
const only = process.argv.slice(2);
const isChosen = (name: string): boolean => !only.length || only.includes(name);

try {
  for (const name of [...PACKAGES.keys()].filter(isChosen)) {
    await run("pnpm", ["exec", "publint", "--strict", folderOf(name)]);
    const project = await installAsReadmeSays(name);
    if (name === "cli") await doTask(project, "npx", "--no", "--", "mini-hermes");
    else await runSnippet(name, project);
    console.log(`${name}: installed from tarballs, and works`);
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
  const [, snippet] = /^```ts\n(import .*?)^```/ms.exec(readme(name)) ?? [];
  assert.ok(snippet, `The README of ${name} has no snippet.`);
  writeFileSync(join(project, "snippet.ts"), snippet);
  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
  await run(
    bin("tsc"),
    ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...types, "snippet.ts"],
    project,
  );
  await withModel(() => "A scripted answer.", project, bin("tsx"), "snippet.ts");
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
