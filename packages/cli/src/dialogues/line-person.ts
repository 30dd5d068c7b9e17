/** Questions on a bare terminal: printed on stderr, answered with a line. */
import { setTimeout as sleep } from "node:timers/promises";
import { styleFor } from "../output/style.ts";
import { oneAtATime, type Person, spells, TYPE_AHEAD_MS } from "./person.ts";

export function linePerson(): Person {
  const style = styleFor(process.stderr);
  const inTurn = oneAtATime();
  return {
    choose: ({ body, title, choices }, signal) =>
      inTurn(async () => {
        if (signal?.aborted) return undefined;
        const options = choices.map(({ key, label }) => `  ${style.cyan(key)}  ${label}`);
        process.stderr.write(`\n${[body, style.bold(title), ...options].filter(Boolean).join("\n")}\n`);
        await dropTypeAhead();
        for (;;) {
          const line = await readLine(`${choices.map(({ key }) => key).join("/")}> `, signal);
          const typed = line?.trim() ?? "";
          const choice = choices.find((each) => spells(typed, each));
          if (choice || !typed) return choice?.value;
        }
      }),
    write: (prompt, signal) => inTurn(async () => (await readLine(`${prompt}\n> `, signal))?.trim() ?? ""),
    lend: (work) => work(),
  };
}

/** Undefined at the end of input, or on `signal`. The terminal's own line editing is all there is. */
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

/** Raw mode also hands over a line that is only half typed. */
async function dropTypeAhead(): Promise<void> {
  const { stdin } = process;
  const drop = (keys: Buffer): void => void (keys.includes(3) && process.kill(process.pid, "SIGINT"));
  stdin.setRawMode(true).on("data", drop).resume();
  await sleep(TYPE_AHEAD_MS);
  stdin.off("data", drop).pause().setRawMode(false);
}
