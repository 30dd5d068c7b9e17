/** The REPL with no screen: when its output is piped, its terminal is dumb, or its input is a script. One line at a time. */
import type { App } from "../app.ts";
import { linePerson, readLine } from "../dialogues/line-person.ts";
import type { Flags } from "../flags.ts";
import { plainView } from "../output/plain-view.ts";
import { printable } from "../output/printable.ts";
import { exchange, greeting } from "./exchange.ts";
import type { Stage } from "./repl.ts";

/** No one types a whole line this fast, so lines that come closer together were pasted. */
const PASTE_GAP_MS = 30;

export function lineStage(flags: Flags): Stage {
  const { stdin, stderr } = process;
  const view = plainView(flags.verbose);

  async function converse(app: App, ending: AbortSignal): Promise<void> {
    let current = new AbortController();
    const interrupt = (): void => current.abort();
    process.on("SIGINT", interrupt);
    ending.addEventListener("abort", interrupt);
    stderr.write(`${printable(await greeting(app))}\n`);

    for await (const line of stdin.isTTY ? typedLines(ending) : scriptLines(ending)) {
      if (ending.aborted) return;
      if (!line.trim()) continue;
      current = new AbortController();
      const { next } = await exchange(app, view, line.trim(), {
        signal: current.signal,
        isLiteral: line.includes("\n"),
      });
      if (next === "exit") return;
    }
  }
  return { view, person: stdin.isTTY && stderr.isTTY ? linePerson() : undefined, converse, close: async () => {} };
}

async function* typedLines(ending: AbortSignal): AsyncGenerator<string> {
  for (let line = await readLine("> ", ending); line !== undefined; line = await readLine("> ", ending)) {
    const lines = [];
    for (let more: string | undefined = line; more !== undefined; ) {
      lines.push(more);
      more = await readLine("", AbortSignal.timeout(PASTE_GAP_MS));
    }
    yield lines.join("\n");
  }
}

async function* scriptLines(signal: AbortSignal): AsyncGenerator<string> {
  const { createInterface } = await import("node:readline");
  yield* createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY, signal });
}
