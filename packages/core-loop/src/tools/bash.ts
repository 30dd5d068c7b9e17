/** `bash`: a command can do anything, so this tool declares no effects, and every guard treats it as the worst case. */
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { runShell } from "../shell/run-shell.ts";
import { tool } from "../tool.ts";

const DEFAULT_SECONDS = 120;

export const bash = tool({
  name: "bash",
  description: `Run a command in a fresh shell with no stdin. timeout is in seconds (default ${DEFAULT_SECONDS}).`,
  parameters: z.object({ command: z.string(), timeout: z.number().min(0).optional() }),
  command: ({ command }) => command,
  usesWrapCommand: true,
  async run({ command, timeout }, context) {
    const seconds = timeout || DEFAULT_SECONDS;
    const { output, exitCode, timedOut } = await runShell(command, context, { timeoutMs: seconds * 1000 });

    const text = stripVTControlCharacters(output).replace(/\n$/, "");
    const noting = (note: string): string => (text ? `${text}\n[${note}]` : `[${note}]`);
    if (timedOut) return noting(`The command timed out after ${seconds} s and was stopped. Raise timeout if needed.`);
    if (context.signal.aborted) return noting("The command was interrupted.");
    // A failing command is an answer, not an error: the model ran the tests to learn just this.
    return exitCode ? noting(`exit code ${exitCode}`) : text;
  },
});
