/** The command. A library does not print or ask anything, so a front end has to show its events and ask its questions. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { permissions } from "@mini-hermes/coding-tools";
import { createAgent } from "@mini-hermes/five-module";
import { call, type Request, type Step } from "@mini-hermes/scripted-model";
import type { Demo, Scene } from "../kit/index.ts";

const task = "Count the orders.";

function answer({ messages }: Request): Step {
  const last = messages.at(-1);
  if (last?.role !== "tool") return call("bash", { command: "grep -c . orders.txt" });
  return String(last.content).startsWith("DENIED") ? "I was not allowed to." : `There are ${last.content}.`;
}

export default {
  title: "The command",
  question: "What does it take to put an agent in front of a person?",
  files: { "orders.txt": "sencha\noolong\nmatcha\n" },

  async run(scene) {
    const library = await scene("The agent as a library", answer);
    const refused = await library.agent(createAgent, { layers: [permissions()] }).run(task);
    library.problem(
      "The permissions layer needed an approval, but it had no way to ask for one.",
      refused.text.includes("not allowed"),
    );

    const person = await scene("The command, for a person", answer);
    const plain = await command(person, "--no-memory", "--allow-tool", "bash");
    // A call that takes over a second is shown with its time, which would differ from run to run.
    person.show("stderr", plain.stderr.replace(/(?<=orders\.txt).*/, ""));
    person.show("stdout", plain.stdout);
    person.check("--allow-tool gave the approval. Only the answer is on stdout.", plain.stdout === "There are 3.");

    const program = await scene("The same run, for a program", answer);
    const { stdout } = await command(program, "--no-memory", "--allow-tool", "bash", "--json");
    const lines: { type: string; text?: string }[] = stdout.split("\n").map((line) => JSON.parse(line));
    const types = lines.map(({ type }) => type).filter((type, index, all) => type !== all[index - 1]);
    program.say("Each line of stdout is one event, as JSON. These are their types, without repeats.");
    program.show("stdout", types.join(", "));
    program.check("The last line holds the same answer.", lines.at(-1)?.text === plain.stdout);
  },

  live: { prompt: task, agent: createAgent },
  next: ["packages/cli/src/setup/layers.ts", "docs/reference/cli.md"],
} satisfies Demo;

/** Runs the real command in the scene's project, with none of the reader's settings or keys. */
async function command(scene: Scene, ...flags: string[]): Promise<{ stdout: string; stderr: string }> {
  scene.show("you", `mini-hermes ${flags.join(" ")} "${task}"`);
  const { cwd, home, model } = scene;
  const bin = ["--import=tsx", "--conditions=mini-hermes-source", "packages/cli/src/bin.ts"];
  const child = spawn(process.execPath, [...bin, "-C", cwd, ...flags, task], {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      PATH: process.env.PATH,
      HOME: dirname(home),
      MINI_HERMES_HOME: home,
      MINI_HERMES_BASE_URL: model.baseURL,
      MINI_HERMES_MODEL: model.name,
    },
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout: stdout.trim(), stderr: stderr.trim() };
}
