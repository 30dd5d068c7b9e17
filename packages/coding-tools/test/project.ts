import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createAgent } from "@mini-hermes/five-module";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished } from "vitest";

/** A real agent in a new folder, `<top>/project`, whose scripted model makes the calls that a test asks for. */
export async function project(files, layers, { top = mkdtempSync(join(tmpdir(), "coding-")), ...options } = {}) {
  const [cwd, home] = [join(top, "project"), join(top, "home")];
  const path = (name) => join(cwd, name);
  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  mkdirSync(cwd, { recursive: true });
  for (const [name, content] of Object.entries(files)) write(name, content);

  const script = [];
  const events = [];
  const model = await scriptedModel(() => script.shift() ?? "ok");
  const agent = createAgent({ model, cwd, home, layers, onEvent: (event) => events.push(event), ...options });
  onTestFinished(() => agent.close().then(() => model.close()));

  /** One turn. Returns the result of its last call. */
  async function turn(prompt, ...steps) {
    script.push(...steps);
    await agent.run(prompt);
    return events.findLast(({ type }) => type === "tool_end")?.text;
  }

  return {
    ...{ top, cwd, home, agent, model, script, events, path, write, turn },
    use: async (name, args = {}) => (await agent.callTool(name, args)).text,
    async command(line) {
      const [, name, args] = line.match(/^\/(\w+) ?(.*)/);
      const { commands, session } = await agent.inspect();
      return commands.find((each) => each.name === name).run(args, { session, signal: new AbortController().signal });
    },
    read: (name, encoding = "utf8") => readFileSync(path(name), encoding),
    exists: (name) => existsSync(path(name)),
    texts: (type) => events.filter((event) => event.type === type).map(({ text }) => text),
    git: (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd,
        encoding: "utf8",
        stdio: "pipe",
      }),
  };
}

export function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** A user who agrees to every preview, and takes back every file that changed during a command. */
export const TAKES_ALL = { confirm: () => true, choose: () => "all" };
