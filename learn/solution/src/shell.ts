// #from time-limit
/** Runs a shell command that the model wrote. Such a command may never end, so we must be able to stop it. */
import { spawn } from "node:child_process";
import { once } from "node:events";

const LIMIT_SECONDS = Number(process.env.AGENT_COMMAND_SECONDS ?? 120);
/** A command can print more than fits in memory. We keep this much of the start, and this much of the end. */
const KEPT_CHARS = 100_000;

/** The environment for the programs that we start. A command such as `env` must not show our key to the model. */
// #before http: export const CHILD_ENV = { ...process.env, OPENAI_API_KEY: undefined };
export const CHILD_ENV = { ...process.env, OPENAI_API_KEY: undefined, AGENT_TOKEN: undefined };

export async function runCommand(command: string, signal: AbortSignal): Promise<{ output: string; ok: boolean }> {
  // `detached` starts a new process group, which also holds whatever the command starts.
  // The command gets no stdin, because it would take the lines that the user types for us.
  const child = spawn("bash", ["-c", command], { env: CHILD_ENV, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (output.length > 2 * KEPT_CHARS) output = output.slice(0, KEPT_CHARS) + output.slice(-KEPT_CHARS);
    });
  }

  const timeLimit = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  try {
    const [exitCode, killedBy] = await once(child, "close", { signal: AbortSignal.any([signal, timeLimit]) });
    return { output: `${output}\nExit code: ${exitCode ?? killedBy}`, ok: exitCode === 0 };
  } catch (error) {
    if (child.pid === undefined) throw error; // The shell could not be started.
    child.stdout.destroy();
    child.stderr.destroy();
    // A negative id stands for the whole process group.
    process.kill(-child.pid, "SIGKILL");
    const cause = timeLimit.aborted ? `it reached the time limit of ${LIMIT_SECONDS} s` : "the user interrupted it";
    return { output: `${output}\nThe command was stopped, because ${cause}.`, ok: false };
  }
}
