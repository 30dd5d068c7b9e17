/** Delegation: children do the reading in contexts of their own, and the parent keeps only what they found. */
import { join } from "node:path";
import { delegation } from "@mini-hermes/delegation";
import { createAgent, sessionStore } from "@mini-hermes/five-module";
import { planMode } from "@mini-hermes/plan-mode";
import { call, type Request, type Step } from "@mini-hermes/scripted-model";
import type { Demo } from "../kit/index.ts";

const logs = ["web.log", "mail.log"];
const task = "What went wrong in web.log and mail.log?";

const log = (error: string): string => `${"INFO request served as usual\n".repeat(300)}ERROR ${error}\n`;
const size = (request?: Request): number => JSON.stringify(request?.messages).length;

/** The script knows no error. It can only repeat those in its own context. */
const errorsIn = ({ messages }: Request): string =>
  JSON.stringify(messages)
    .match(/ERROR [\w ]+/g)
    ?.join("; ") ?? "";

const child = (path: string) => [call("read", { path }), errorsIn];
const bothFound = (text: string): boolean => text.includes("disk full") && text.includes("certificate expired");

export default {
  title: "Delegation",
  question: "How does an agent read a lot without filling its own context?",
  files: { "web.log": log("disk full"), "mail.log": log("certificate expired") },

  async run(scene) {
    const before = await scene("The agent reads both logs itself", [
      logs.map((path) => call("read", { path })),
      errorsIn,
    ]);
    await before.agent(createAgent).run(task);
    const alone = size(before.model.requests.at(-1));
    before.problem("600 lines of noise now ride along in every later request.", alone > 15_000);

    const tasks = logs.map((path) => `Report the errors in ${path}.`);
    const after = await scene("It delegates them", [call("delegate", { tasks }), ...logs.flatMap(child), errorsIn]);
    // One child at a time keeps this transcript in order. The default is three.
    const { text } = await after.agent(createAgent, { layers: [delegation({ maxParallel: 1 })] }).run(task);
    const delegated = size(after.model.requests.at(-1));
    after.check("Both errors, from under a fifth of the context.", bothFound(text) && delegated < alone / 5);

    const escapeAttempt: Step[] = [
      call("delegate", { tasks: ["Empty web.log."] }),
      call("write", { path: "web.log", content: "" }),
      "I was not allowed to.",
      "A child cannot do it either.",
    ];
    const planning = await scene("In plan mode, it asks a child to write", escapeAttempt);
    const stored = { sessions: sessionStore(join(planning.home, "sessions")), sessionId: "demo" };
    await planning
      .agent(createAgent, { ...stored, layers: [planMode({ start: true }), delegation()] })
      .run("Clear the log.");
    planning.check(
      "The child is under its parent's rules: the log is intact.",
      planning.read("web.log")?.includes("ERROR"),
    );
  },

  live: {
    prompt: `${task} Delegate one log to each child.`,
    agent: (options) => createAgent({ ...options, layers: [delegation(), ...(options.layers ?? [])] }),
  },
  next: ["packages/delegation/README.md"],
} satisfies Demo;
