/** Starts a stubborn process, prints its id, and then ends in the way that the argument names. */
import { writeSync } from "node:fs";
import { runShell } from "@mini-hermes/core-loop/parts";

const how = process.argv[2] ?? "";
const interrupt = new AbortController();

function progress(pid: string): void {
  writeSync(1, `${pid}\n`);
  if (how.startsWith("SIG")) process.kill(process.pid, how);
  if (how === "after an abort") {
    interrupt.abort();
    process.exit(130);
  }
}

await runShell(`sh -c 'trap "" TERM; echo $$; exec sleep 600' & ${how === "by itself" ? "sleep 0.3" : "wait"}`, {
  cwd: process.cwd(),
  signal: interrupt.signal,
  env: () => process.env,
  wrapCommand: (argv) => argv,
  progress,
});
