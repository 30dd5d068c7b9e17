/** A home, a project and a clock that outlast the agents started in them. */
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent, sessionStore } from "@mini-hermes/five-module";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished } from "vitest";

export const folder = () => mkdtempSync(join(tmpdir(), "memory-"));

export function world(layer, defaults = {}) {
  const [home, cwd] = [folder(), folder()];
  const clock = { now: new Date(2026, 0, 7, 12).getTime() };

  /** `script` answers the turns. `asks` answers the calls outside history, which offer no tools. */
  async function start(script = [], { asks = [], memory = {}, ...options } = {}) {
    const [steps, replies, notices] = [[...script], [...asks], []];
    const model = await scriptedModel(async (request) => {
      const next = request.tools ? (steps.shift() ?? "ok") : (replies.shift() ?? '{"facts":[],"memory":[]}');
      return typeof next === "function" ? next(request) : next;
    });
    const agent = createAgent({
      model,
      home,
      cwd,
      sessions: sessionStore(join(home, "sessions")),
      layers: [layer({ now: () => clock.now, ...defaults, ...memory })],
      onEvent: (event) => event.type === "notice" && notices.push(event.text),
      ...options,
    });
    onTestFinished(() => agent.close().then(model.close));
    const last = () => model.requests.findLast(({ tools }) => tools).messages;
    return {
      agent,
      model,
      notices,
      system: () => last()[0].content,
      notes: () => last().flatMap(({ content }) => (content?.startsWith('<note from="memory') ? content : [])),
      asked: () => model.requests.flatMap(({ tools, messages }) => (tools ? [] : messages.at(-1).content)),
      async command(args) {
        const { commands, session } = await agent.inspect();
        return commands.find(({ name }) => name === "memory").run(args, { session });
      },
    };
  }

  /** A whole run: start, one message, exit. */
  async function once(prompt, script, options) {
    const run = await start(script, options);
    await run.agent.run(prompt);
    await run.agent.close();
    return run;
  }

  const command = async (args, options) => (await start([], options)).command(args);
  return {
    home,
    cwd,
    start,
    once,
    command,
    idOf: async (text) => (await command("list all")).match(new RegExp(`^(\\w+) .*${text}`, "m"))[1],
    wait: (days) => {
      clock.now += days * 86_400_000;
    },
    /** Every byte that memory has on disk. */
    stored: (dir = join(home, "memory")) =>
      readdirSync(dir).reduce((all, name) => all + readFileSync(join(dir, name), "latin1"), ""),
  };
}
