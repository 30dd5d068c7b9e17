/** One question to the person at the terminal. */
import { createInterface } from "node:readline";

/** Undefined when there is no terminal, or when its input has ended. */
export async function ask(question: string): Promise<string | undefined> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.stdin.readableEnded) return undefined;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await new Promise<string | undefined>((resolve) => {
    terminal.on("close", () => resolve(undefined));
    terminal.on("SIGINT", () => process.emit("SIGINT"));
    terminal.question(question, resolve);
  });
  terminal.close();
  // Ctrl-D leaves the cursor on the question's line.
  if (answer === undefined) process.stdout.write("\n");
  return answer;
}
