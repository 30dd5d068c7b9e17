/** `run_tests`. Tests can do anything, so like `bash` it declares its command and no effects. */
import { stripVTControlCharacters } from "node:util";
import { runShell, type Tool, type ToolContext, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { findTestCommand, quote } from "./test-command.ts";

const DEFAULT_SECONDS = 600;

export function runTests(testCommand: string | undefined): Tool {
  function commandFor(args: string[], context: ToolContext): string {
    const command = testCommand ?? findTestCommand(context);
    if (!command) {
      throw new Error("No test command was found. Look at the project's README, and run its tests with bash.");
    }
    // npm keeps flags for itself unless they follow "--".
    const separator = args.length && /(^|&& )npm (run )?test$/.test(command) ? ["--"] : [];
    return [command, ...separator, ...args.map(quote)].join(" ");
  }

  return tool({
    name: "run_tests",
    description: "Run the project's own test command, with optional extra args.",
    parameters: z.object({ args: z.array(z.string()).optional(), timeout: z.number().min(0).optional() }),
    command: ({ args = [] }, context) => commandFor(args, context),
    usesWrapCommand: true,
    async run({ args = [], timeout }, context) {
      const command = commandFor(args, context);
      const seconds = timeout || DEFAULT_SECONDS;
      // When CI is set, test runners run once and do not start their watch mode.
      const env = (): NodeJS.ProcessEnv => ({ ...context.env(), CI: "true" });
      const timeoutMs = seconds * 1000;
      const { output, exitCode, timedOut } = await runShell(command, { ...context, env }, { timeoutMs });

      if (exitCode !== 0 || timedOut) context.markFailed?.();
      let verdict = exitCode === 0 ? "Passed" : `Failed with exit code ${exitCode}`;
      if (context.signal.aborted) verdict = "Interrupted";
      if (timedOut) verdict = `Stopped after ${seconds} s (raise timeout if needed)`;
      return `${verdict}: ${command}\n${stripVTControlCharacters(output)}`.trimEnd();
    },
  });
}
