// #from conversation
/** The user's side of the agent: lines from stdin, and Ctrl-C. */
import { once } from "node:events";
import { createInterface, type Interface } from "node:readline";
import type { Agent } from "./agent.ts";
import { printable } from "./printable.ts";

/** There is one reader for the whole program. A second one would miss the lines that the first has buffered. */
let reader: { input: Interface; closed: Promise<unknown> } | undefined;
const unreadLines: string[] = [];

/** Runs one turn for each line, until stdin ends. */
export async function converse(agent: Agent): Promise<void> {
  while (true) {
    const line = await readLine("\nyou> ");
    if (line === undefined) return;
    if (line.trim() === "") continue;
    try {
      await interruptible((signal) => agent.run(line, signal));
    } catch (error) {
      // #before approval: console.error(`\n${error}`);
      console.error(printable(`\n${error}`));
    }
  }
}

/** While `work` runs, the first Ctrl-C aborts its signal. Any other Ctrl-C ends the program, as usual. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const turn = new AbortController();
  const interrupt = () => turn.abort(new Error("The user interrupted the turn."));
  process.once("SIGINT", interrupt);
  try {
    return await work(turn.signal);
  } finally {
    process.off("SIGINT", interrupt);
  }
}

// #from approval
/** Only `y` means yes. Any other line means no, and so does the end of stdin. */
export async function askYesOrNo(question: string, signal: AbortSignal): Promise<boolean> {
  // In a terminal, a `y` that was typed too early must not approve a call that the user has not seen.
  if (process.stdin.isTTY) unreadLines.length = 0;
  const answer = await readLine(`${printable(question)} [y/N] `, signal);
  return answer?.trim().toLowerCase() === "y";
}
// #end

/** Returns undefined when stdin has ended. */
// #before approval: async function readLine(label: string): Promise<string | undefined> {
async function readLine(label: string, signal?: AbortSignal): Promise<string | undefined> {
  process.stderr.write(label);
  if (!reader) {
    const input = createInterface({ input: process.stdin }).on("line", (line) => unreadLines.push(line));
    reader = { input, closed: once(input, "close") };
  }
  // #before approval: if (unreadLines.length === 0) await Promise.race([once(reader.input, "line"), reader.closed]);
  if (unreadLines.length === 0) await Promise.race([once(reader.input, "line", { signal }), reader.closed]);
  return unreadLines.shift();
}
