import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { delegation } from "@mini-hermes/delegation";
import { createAgent } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished, vi } from "vitest";

/** The first line of a conversation's first message: the user's prompt, or a child's task. */
export const taskOf = ({ messages }) =>
  messages.find(({ role, content }) => role === "user" && !content.startsWith("<note")).content.split("\n")[0];

export const delegate = (...tasks) => call("delegate", { tasks });

/** Children run in any order, so each conversation has a script of its own, found by its task. */
export async function start(scripts, { limits = {}, layers = [], ...options } = {}) {
  const model = await scriptedModel((request) => {
    const script = scripts[taskOf(request)];
    const step = typeof script === "function" ? script : (script?.shift() ?? "ok");
    return typeof step === "function" ? step(request) : step;
  });
  const cwd = options.cwd ?? mkdtempSync(join(tmpdir(), "delegation-"));
  const events = [];
  const onEvent = (event) => events.push(event);
  const agent = createAgent({ model, cwd, onEvent, layers: [delegation(limits), ...layers], ...options });
  onTestFinished(() => agent.close());

  const requests = (task) => model.requests.filter((request) => taskOf(request) === task);
  return {
    agent,
    model,
    cwd,
    events,
    requests,
    results: (task) =>
      requests(task)
        .at(-1)
        .messages.flatMap(({ role, content }) => (role === "tool" ? content : [])),
    async background(args, signal = new AbortController().signal) {
      const { commands, session } = await agent.inspect();
      return commands.find(({ name }) => name === "background").run(args, { session, signal });
    },
  };
}

export const sleep60 = (file) => call("bash", { command: `sleep 60 & echo $! > ${file}; wait` });

export function pidIn(path) {
  return vi.waitUntil(() => existsSync(path) && Number(readFileSync(path, "utf8")), 30_000);
}

/** In a container nobody may collect an orphan, and a zombie still takes signals. */
function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export const ended = (pid) => vi.waitUntil(() => !isAlive(pid), 20_000);

/** A step that is not answered until `release` is called. */
export function held(answer) {
  let release;
  const released = new Promise((resolve) => (release = () => resolve(answer)));
  return { step: () => released, release };
}
