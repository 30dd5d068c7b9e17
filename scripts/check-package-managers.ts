/**
 * Runs `install-into` on a project and on a workspace of each package manager. A clean install must then work without
 * asking a registry for our packages, a second run must upgrade them, and a run that fails must change nothing.
 * Run `pnpm build` first. Arguments choose the package managers.
 */
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { download, folderOf, ROOT, run } from "./workspace.ts";

interface Manager {
  command: string;
  /** The npm package that provides the command, if it is not already there. */
  from?: [name: string, version: string];
  cleanInstall: string[];
}

const MANAGERS: Record<string, Manager> = {
  npm: { command: "npm", cleanInstall: ["ci"] },
  pnpm: { command: "pnpm", cleanInstall: ["install", "--frozen-lockfile"] },
  "yarn-1": { command: "yarn", from: ["yarn", "1.22.22"], cleanInstall: ["install", "--frozen-lockfile"] },
  "yarn-4": { command: "yarn", from: ["@yarnpkg/cli-dist", "4.19.0"], cleanInstall: ["install", "--immutable"] },
  bun: { command: "bun", from: ["bun", "1.5.0"], cleanInstall: ["install", "--frozen-lockfile"] },
};

// This stands in for the registry of our scope, and records what it is asked for.
const requests: string[] = [];
const server = createServer((request, response) => {
  requests.push(request.url ?? "");
  response.writeHead(404).end("{}");
}).listen(0, "127.0.0.1");
await once(server, "listening");
const ourRegistry = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
const registry = (await run("npm", ["config", "get", "registry"])).trim();
const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-managers-"));

try {
  const chosen = process.argv.slice(2);
  for (const [name, manager] of Object.entries(MANAGERS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    await check(manager, join(scratch, name), ".");
    await check(manager, join(scratch, `${name}-workspace`), "apps/bot");
    console.log(`${name}: works in a project and in a workspace`);
  }
} finally {
  server.close();
  rmSync(scratch, { recursive: true, force: true });
}

async function check({ command, from, cleanInstall }: Manager, root: string, member: string): Promise<void> {
  const project = join(root, member);
  const bin = from && join(await download(...from), ".bin");
  const env = {
    PATH: [bin, process.env.PATH].filter(Boolean).join(delimiter),
    YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
  };
  const installInto = (...names: string[]) =>
    run(process.execPath, ["--import=tsx", "scripts/install-into.ts", project, ...names, "--no-build"], ROOT, env);
  // Yarn 4 has no node_modules, so Node must be started through it.
  const node = command === "yarn" ? [command, "node"] : ["node"];
  const use = (code: string) => {
    write(project, "use.mjs", code);
    return run(node[0] as string, [...node.slice(1), "use.mjs"], project, env);
  };

  createProject(root, member);
  await run(command, ["install"], root, env);
  assert.match(await installInto("plan-mode"), new RegExp(`with ${command}[^]*\\+ .*"@mini-hermes/plan-mode"`));

  for (const folder of [root, project]) rmSync(join(folder, "node_modules"), { recursive: true, force: true });
  await run(command, cleanInstall, root, env);
  assert.match(await use('console.log((await import("@mini-hermes/plan-mode")).planMode().name)'), /plan-mode/);

  // The version stays the same and the content changes, as after `git pull`.
  const built = join(folderOf("plan-mode"), "dist/index.js");
  const original = readFileSync(built, "utf8");
  const tarballCount = readdirSync(join(project, "vendor")).length;
  writeFileSync(built, `${original}\nexport const build = "newer";\n`);
  await installInto().finally(() => writeFileSync(built, original));
  const printBuild = 'console.log((await import("@mini-hermes/plan-mode")).build)';
  assert.match(await use(printBuild), /newer/);
  assert.equal(readdirSync(join(project, "vendor")).length, tarballCount);

  const manifest = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
  manifest.dependencies.missing = "file:missing.tgz";
  write(project, "package.json", JSON.stringify(manifest));
  const before = contentsOf(root);
  await assert.rejects(installInto("scripted-model"), /Nothing was changed/);
  assert.deepEqual(contentsOf(root), before);
  assert.deepEqual(requests, []);
}

function createProject(root: string, member: string): void {
  write(root, ".npmrc", `@mini-hermes:registry=${ourRegistry}\n`);
  write(root, ".yarnrc", `registry "${registry}"\n`);
  const yarn4 = { npmRegistryServer: registry, npmScopes: { "mini-hermes": { npmRegistryServer: ourRegistry } } };
  write(root, ".yarnrc.yml", JSON.stringify({ ...yarn4, unsafeHttpWhitelist: ["127.0.0.1"], enableTelemetry: false }));
  if (member !== ".") write(root, "package.json", JSON.stringify({ private: true, workspaces: [member] }));
  if (member !== "." && root.endsWith("pnpm-workspace")) write(root, "pnpm-workspace.yaml", `packages: [${member}]\n`);
  const manifest = { name: "bot", version: "1.0.0", private: true, dependencies: { zod: "^4" } };
  write(join(root, member), "package.json", `${JSON.stringify(manifest, null, 2)}\n`);
}

function write(folder: string, name: string, content: string): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

/** The project's own files, without what the package manager keeps for itself. */
function contentsOf(folder: string): unknown[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && name !== ".yarn")
    .map((entry) => {
      const path = join(folder, entry.name);
      return [entry.name, entry.isDirectory() ? contentsOf(path) : readFileSync(path, "base64")];
    });
}
