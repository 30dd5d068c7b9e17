/** The command. Nothing heavy loads until the flags are read, so `--help` and a typo are answered at once. */
import { parseFlags } from "./flags.ts";

/** Runs `mini-hermes` with these arguments, on this process's streams, and returns its exit code. */
export async function main(argv: string[]): Promise<number> {
  // A reader that has gone, such as `head`, is not a crash. A running turn stops for it: see signals.ts.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const flags = parseFlags(argv);
  if (typeof flags === "number") return flags;

  const hasTask = flags.prompt !== undefined || flags.listTools || flags.json || !process.stdin.isTTY;
  if (hasTask && !flags.repl) return (await import("./one-shot/one-shot.ts")).oneShot(flags);
  return (await import("./repl/repl.ts")).repl(flags);
}
