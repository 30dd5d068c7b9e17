import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { agentIgnore } from "@mini-hermes/agent-ignore";
import { builtinTools, createAgent } from "@mini-hermes/five-module";
import { onTestFinished } from "vitest";

/** Asked of bubblewrap itself, so that a broken probe fails the tests instead of skipping them. */
export const bubblewrap =
  process.env.TEST_BUBBLEWRAP === "1" ||
  spawnSync("bwrap", ["--unshare-user", "--unshare-pid", "--bind", "/", "/", "--proc", "/proc", "true"]).status === 0;

/** A layer starts bubblewrap once to see whether it works, so projects with the same options and PATH share one. */
const layers = new Map();
function layerFor(options) {
  const key = JSON.stringify([options, process.env.PATH]);
  if (!layers.has(key)) layers.set(key, agentIgnore(options));
  return layers.get(key);
}

/** A real agent in a new project. A file whose content starts with "-> " is a link. */
export async function project(files, { tools = [], cwd = ".", userId, ...options } = {}) {
  const outside = mkdtempSync(join(tmpdir(), "ignore-"));
  const root = join(outside, "project");
  const path = (name) => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    if (typeof content === "string" && content.startsWith("-> ")) symlinkSync(content.slice(3), path(name));
    else writeFileSync(path(name), content, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
  };
  mkdirSync(path(".git"), { recursive: true });
  for (const [name, content] of Object.entries(files)) write(name, content);

  const events = [];
  const agent = createAgent({
    cwd: cwd === null ? undefined : path(cwd),
    ...(userId && { userId }),
    home: join(outside, "home"),
    tools: [...builtinTools, ...tools],
    layers: [layerFor(options)],
    onEvent: (event) => events.push(event),
  });
  onTestFinished(() => agent.close());

  const { session, commands } = await agent.inspect();
  const use = async (name, args, options) => (await agent.callTool(name, args, options)).text;
  return {
    agent,
    root,
    path,
    write,
    use,
    sh: (command) => use("bash", { command }),
    ignore: async (args) => commands.find(({ name }) => name === "ignore").run(args, { session }),
    read: (name) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : undefined),
    notices: () => events.filter((event) => event.type === "notice").map((event) => event.text),
  };
}

export const SUBSETS = ["", "R", "W", "X", "RW", "RX", "WX", "RWX"];
export const DENIED = /^DENIED/;
