/** Runs a program to its end, or to a deadline. Code that a model wrote may never end by itself. */
import { spawn } from "node:child_process";

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
}

const GRACE_MS = 5000;
const MAX_OUTPUT = 50_000_000;

export function runProcess([program, ...args]: [string, ...string[]], options: ProcessOptions): Promise<Ended> {
  const { cwd, env, timeoutMs } = options;
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  let timedOut = false;

  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      if (output[name].length < MAX_OUTPUT) output[name] += text;
    });
  }
  // SIGINT first, so that the agent stops its own commands and reports what it used.
  const interrupt = setTimeout(() => {
    timedOut = true;
    child.kill("SIGINT");
  }, timeoutMs);
  const kill = setTimeout(() => {
    child.kill("SIGKILL");
    child.stdout.destroy();
    child.stderr.destroy();
  }, timeoutMs + GRACE_MS);

  return new Promise<Ended>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => resolve({ code, ...output, timedOut }));
  }).finally(() => [interrupt, kill].forEach(clearTimeout));
}
