import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent } from "@mini-hermes/five-module";
import { mcp } from "@mini-hermes/mcp";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished } from "vitest";

export const FAULTY = join(import.meta.dirname, "faulty-server.mjs");
export const reference = (name) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);

/** A project and a home folder, and servers that record their process ids. */
export function place() {
  const top = mkdtempSync(join(tmpdir(), "mcp-"));
  const [cwd, home, PIDS] = [join(top, "project"), join(top, "home"), join(top, "pids")];
  mkdirSync(join(cwd, ".git"), { recursive: true });
  mkdirSync(home);
  return {
    cwd,
    home,
    faulty: (flags = [], env = {}) => ({ command: process.execPath, args: [FAULTY, ...flags], env: { PIDS, ...env } }),
    pids: () => (existsSync(PIDS) ? readFileSync(PIDS, "utf8").trim().split("\n").map(Number) : []),
    save: (path, mcpServers) => writeFileSync(path, JSON.stringify({ mcpServers })),
  };
}

/** An open agent whose scripted model makes whichever call `use` asks for. */
export async function open({ cwd, home }, options = {}, { layers = [mcp(options)], apiKey = undefined } = {}) {
  const queue = [];
  const model = await scriptedModel(() => queue.shift() ?? "ok");
  const events = [];
  const { baseURL, name } = model;
  const onEvent = (event) => events.push(event);
  const agent = createAgent({
    model: { baseURL, name, apiKey: apiKey ?? model.apiKey },
    cwd,
    home,
    tools: [],
    layers,
    onEvent,
  });
  onTestFinished(() => agent.close());
  await agent.run("hello");

  return {
    agent,
    model,
    events,
    tools: (model.requests[0].tools ?? []).map((tool) => tool.function.name),
    notices: () => events.flatMap((event) => (event.type === "notice" ? event.text : [])).join("\n"),
    async command(args = "") {
      const { commands, session } = await agent.inspect();
      return commands.find(({ name }) => name === "mcp").run(args, { session, signal: new AbortController().signal });
    },
    async use(tool, args = {}, signal = undefined) {
      queue.push(call(tool, args));
      await agent.run("go", { signal });
      return events.findLast(({ type }) => type === "tool_end");
    },
  };
}

/** In a container nobody may collect an orphan, and a zombie still takes signals. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
