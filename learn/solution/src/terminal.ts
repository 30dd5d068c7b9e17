// #from conversation
/** The user's side of the agent: lines from stdin, and Ctrl-C. */
import { once, setMaxListeners } from "node:events";
import { createInterface } from "node:readline";
import type { Agent } from "./agent.ts";
import { printable } from "./printable.ts";

/** There is one reader for the whole program. A second one would miss the lines that the first has buffered. */
let lines: AsyncIterator<string, undefined> | undefined;
// #from approval
/** A read that Ctrl-C interrupted is still waiting for its line. The next read takes it over. */
let pendingRead: Promise<IteratorResult<string, undefined>> | undefined;
// #end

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
  // Every request of the turn listens to the signal, and Node would print a warning after ten.
  setMaxListeners(Infinity, turn.signal);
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
  const answer = await Promise.race([readLine(`${printable(question)} [y/N] `), once(signal, "abort")]);
  signal.throwIfAborted();
  return typeof answer === "string" && answer.trim().toLowerCase() === "y";
}
// #end

/** Returns undefined when stdin has ended. */
async function readLine(label: string): Promise<string | undefined> {
  process.stderr.write(label);
  lines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  // #until approval
  // const { value } = await lines.next();
  // #end
  // #from approval
  pendingRead ??= lines.next();
  const { value } = await pendingRead;
  pendingRead = undefined;
  // #end
  return value;
}
