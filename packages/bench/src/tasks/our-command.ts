/** The real `mini-hermes` command as the agent that attempts the tasks: a process for each turn, all in one session. */
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AgentEvent } from "@mini-hermes/five-module";
import type { RunTurn, TurnTrace } from "./attempt.ts";
import { type Ended, runProcess } from "./run-process.ts";

const BIN = fileURLToPath(new URL("../../../cli/src/bin.ts", import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
const NODE = [process.execPath, "--import", TSX, "--conditions=mini-hermes-source"] as const;
/** With an empty home, these keep the user's own skills, memories and servers out of the score. */
const BARE = ["--no-skills", "--no-memory"];
const BAD_CONFIGURATION = 2;
/** These repeat what `reply`, `tool_end` and `result` hold. */
const REPEATS = new Set(["text", "reasoning", "tool_progress"]);

/** `flags` are passed on to the command, such as `--model`. */
export function ourCommand(flags: string[]): RunTurn {
  return async ({ prompt, cwd, home, session, timeoutMs }) => {
    const args = ["--json", "--yes", ...BARE, "-C", cwd, "--session", session, ...flags, "--", prompt];
    const env = { ...process.env, MINI_HERMES_HOME: home };
    const ended = await runProcess([...NODE, BIN, ...args], { cwd: home, env, timeoutMs });
    if (ended.code === BAD_CONFIGURATION) throw new Error(ended.stderr.trim() || ended.stdout.trim());
    return traceOf(prompt, ended);
  };
}

function traceOf(prompt: string, { stdout, stderr, timedOut, code }: Ended): TurnTrace {
  // A process that was killed may leave half a line at the end.
  const lines = stdout.split("\n").slice(0, -1);
  const events = lines.map((line): AgentEvent => JSON.parse(line)).filter(({ type }) => !REPEATS.has(type));
  const stopReason = events.findLast((event) => event.type === "turn_end")?.stopReason;
  const ending = timedOut ? "timeout" : (stopReason ?? (code === 130 ? "interrupted" : "error"));
  return { prompt, ending, stderr, events };
}
