/** The REPL without a screen, for piped input, piped output or a dumb terminal. It handles one line at a time. */
import { createInterface } from "node:readline";
import { printable } from "@mini-hermes/core-loop/parts";
import type { AgentEvent } from "@mini-hermes/five-module";
import { untilAborted } from "@mini-hermes/five-module/layer";
import { linePrompter, readLine } from "../dialogues/line-prompter.ts";
import type { Flags } from "../flags.ts";
import { plainView } from "../output/plain-view.ts";
import type { App, ReplFrontEnd } from "../types.ts";
import { greeting, handleLine } from "./handle-line.ts";

/** Resolves to undefined at the end of input, and also when `signal` fires. */
type LineReader = (signal: AbortSignal) => Promise<string | undefined>;

/** Nobody types a whole line this fast, so lines that arrive closer together than this were pasted. */
const PASTE_GAP_MS = 30;

export function lineRepl(flags: Flags): ReplFrontEnd {
  const { stdin, stderr } = process;
  const plain = plainView(flags.verbose);
  /** Stops the wait for the next line. */
  let reading = new AbortController();

  function event(event: AgentEvent): void {
    plain.event(event);
    if (event.type === "note_waiting") reading.abort();
  }

  async function run(app: App, exitSignal: AbortSignal): Promise<void> {
    let working = new AbortController();
    process.on("SIGINT", () => working.abort());
    exitSignal.addEventListener("abort", () => {
      working.abort();
      reading.abort();
    });
    stderr.write(`${printable(await greeting(app))}\n`);

    const nextLine = stdin.isTTY ? readTypedLine : scriptReader();
    while (!exitSignal.aborted) {
      reading = new AbortController();
      const line = app.record.isNoteWaiting ? "" : await nextLine(reading.signal);
      if (exitSignal.aborted || (line === undefined && !reading.signal.aborted)) return;
      if (!line?.trim() && !app.record.isNoteWaiting) continue;

      working = new AbortController();
      const options = { signal: working.signal, isLiteral: line?.includes("\n") };
      if ((await handleLine(app, plain, line?.trim() ?? "", options)).next === "exit") return;
    }
  }
  return { view: { ...plain, event }, prompter: linePrompter(), run, close: async () => {} };
}

/** Pasted lines are returned together, as one message. */
const readTypedLine: LineReader = async (signal) => {
  const lines: string[] = [];
  let line = await readLine("> ", signal);
  while (line !== undefined) {
    lines.push(line);
    line = await readLine("", AbortSignal.timeout(PASTE_GAP_MS));
  }
  return lines.length ? lines.join("\n") : undefined;
};

function scriptReader(): LineReader {
  const lines = createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })[Symbol.asyncIterator]();
  // If the signal ends a wait, the next call goes on waiting for the same line, so no line is lost.
  let pending: Promise<IteratorResult<string, undefined>> | undefined;
  return async (signal) => {
    const result = await untilAborted(signal, () => (pending ??= lines.next())).catch(() => undefined);
    if (result) pending = undefined;
    return result?.value;
  };
}
