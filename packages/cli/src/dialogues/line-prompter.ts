/** Asks questions on a plain terminal: it prints them to stderr, and reads a line from stdin. */
import { setTimeout as sleep } from "node:timers/promises";
import { styleFor } from "../output/style.ts";
import { type Choice, type Prompter, parseAnswer, questionDetails, TYPE_AHEAD_MS, taskQueue } from "./prompter.ts";

const CTRL_C = 3;

/** Returns undefined if there is no terminal, so that nobody can answer. */
export function linePrompter(): Prompter | undefined {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  const style = styleFor(process.stderr);
  const enqueue = taskQueue();
  return {
    choose: (question, signal) =>
      enqueue(async () => {
        if (signal?.aborted) return undefined;
        const { title, choices } = question;
        const options = choices.map(({ key, label }) => `  ${style.cyan(key)}  ${label}`);
        process.stderr.write(`\n${[...questionDetails(question, style), style.bold(title), ...options].join("\n")}\n`);
        await dropTypeAhead();
        for (;;) {
          const typed = (await readLine(keysPrompt(choices), signal))?.trim();
          if (!typed) return undefined;
          const answer = parseAnswer(typed, choices);
          if (answer) return answer;
          process.stderr.write("That is not a choice. Type a letter or number above, or only Enter to decline.\n");
        }
      }),
    askText: (prompt, signal) => enqueue(async () => (await readLine(`${prompt}\n> `, signal))?.trim() ?? ""),
    releaseTerminal: (work) => work(),
  };
}

/** The key for "always" goes first, so that a script which waits for `y/s/n>` finds it whether or not it is offered. */
function keysPrompt(choices: Choice[]): string {
  const keys = choices.map(({ key }) => key).sort((a, b) => Number(b === "a") - Number(a === "a"));
  return `${keys.join("/")}> `;
}

/** Reads a line with the terminal's own line editing. Resolves to undefined at the end of input, or on `signal`. */
export function readLine(prompt: string, signal?: AbortSignal): Promise<string | undefined> {
  const { stdin, stderr } = process;
  if (signal?.aborted || stdin.readableEnded) return Promise.resolve(undefined);
  stderr.write(prompt);
  return new Promise((resolve) => {
    const done = (line?: string): void => {
      stdin.off("data", onData).off("end", onEnd).off("error", onEnd).pause();
      signal?.removeEventListener("abort", onEnd);
      if (line === undefined && prompt) stderr.write("\n");
      resolve(line);
    };
    const onData = (data: Buffer): void => done(String(data).replace(/\r?\n$/, ""));
    const onEnd = (): void => done();
    stdin.on("data", onData).on("end", onEnd).on("error", onEnd).resume();
    signal?.addEventListener("abort", onEnd);
  });
}

/** Discards what was typed before the question. It uses raw mode, or the terminal would keep a half-typed line. */
async function dropTypeAhead(): Promise<void> {
  const { stdin } = process;
  const drop = (keys: Buffer): void => {
    if (keys.includes(CTRL_C)) process.kill(process.pid, "SIGINT");
  };
  stdin.setRawMode(true).on("data", drop).resume();
  await sleep(TYPE_AHEAD_MS);
  stdin.off("data", drop).pause().setRawMode(false);
}
