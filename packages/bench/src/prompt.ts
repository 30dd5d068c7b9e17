/** What the whole command sends: the size of its fixed prompt, and whether each request extends the one before. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { call, type Request, type Step, scriptedModel } from "@mini-hermes/scripted-model";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/** Each turn is a new process. Between them they move the state of every layer that has any. */
const TURNS: [prompt: string, ...steps: Step[]][] = [
  ["Remember that I prefer tabs.", call("remember", { text: "Prefers tabs." }), "Noted."],
  [
    "Create a.txt.",
    call("write", { path: "a.txt", content: "one\n" }),
    call("bash", { command: "cat a.txt" }),
    "Done.",
  ],
  [
    "Change it.",
    call("edit", { path: "a.txt", old_text: "one", new_text: "two" }),
    [call("ls"), call("time")],
    "Done.",
  ],
  ["Do I prefer tabs?", call("recall", { query: "tabs" }), "You do."],
  ["Plan the next step.", call("enter_plan_mode"), call("write", { path: "b.txt", content: "" }), "I am planning."],
  ["Go on.", call("grep", { pattern: "two" }), call("exit_plan_mode"), "That is all."],
];

const command = fileURLToPath(new URL("../../cli/dist/bin.js", import.meta.url));
const [home, cwd] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "mini-hermes-bench-"))) as [string, string];
const steps = TURNS.flatMap(([, ...replies]) => replies);
// A request with no tools is a layer's own question, outside the conversation.
const model = await scriptedModel((request) => (request.tools ? (steps.shift() ?? "") : '{"facts":[]}'));

try {
  for (const [prompt] of TURNS) {
    const args = [command, "--yes", "--session", "s", "--base-url", model.baseURL, "--model", model.name, prompt];
    const running = promisify(execFile)(process.execPath, args, { cwd, env: { HOME: home, PATH: process.env.PATH } });
    running.child.stdin?.end();
    await running;
  }
} finally {
  for (const folder of [home, cwd]) rmSync(folder, { recursive: true });
}

const requests = model.requests.filter((request) => request.tools);
const open = (request?: Request): string => JSON.stringify(request).slice(0, -"]}".length);
const extending = requests.slice(1).filter((request, index) => open(request).startsWith(open(requests[index])));
const { tools = [], messages } = requests[0] as Request;
const [system, schemas] = [countTokens(String(messages[0]?.content)), countTokens(JSON.stringify(tools))];

console.log(
  `Fixed prompt: ${system + schemas} tokens (o200k_base): ${system} of text, ${schemas} for ${tools.length} tools as JSON.`,
);
console.log(
  `Requests that extend the one before: ${extending.length} of ${requests.length - 1}, over ${TURNS.length} processes.`,
);
if (system + schemas >= 3500 || extending.length < requests.length - 1) process.exitCode = 1;
