/** The start of the command. It parses the flags before it imports the agent, so `--help` answers quickly. */
import { parseFlags } from "./flags.ts";

/** Runs `mini-hermes` with these arguments, on this process's streams, and returns its exit code. */
export async function main(argv: string[]): Promise<number> {
  // Don't crash when the reader of our output exits early, as `head` does. signals.ts stops the running turn.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const flags = parseFlags(argv);
  if (typeof flags === "number") return flags;
  if (flags.acp) return (await import("./acp/acp.ts")).acp(flags);

  const isOneShot = flags.prompt !== undefined || flags.print || flags.listTools || flags.json || !process.stdin.isTTY;
  if (isOneShot && !flags.repl) return (await import("./one-shot/one-shot.ts")).oneShot(flags);
  return (await import("./repl/repl.ts")).repl(flags);
}
