/** The command line of `pnpm bench:tasks`. */
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export interface Options {
  mode: "help" | "prove" | "scripted" | "live";
  tasks: string[];
  /** Passed on to `mini-hermes`. */
  flags: string[];
  maxSteps: number;
  turnTimeoutSeconds: number;
  out: string;
}

export const HELP = `Usage: pnpm bench:tasks [task...] [options]

With no option, proves that each task fails as given and passes with its reference solution.

  --live             run the agent on the model that the environment names; its shell commands run unasked
  --provider NAME, --model NAME, --base-url URL, --context-window N
                     passed on to mini-hermes; each implies --live
  --scripted         run the agent on a scripted model that replays the reference solutions
  --max-steps N      model calls in a turn (default 20)
  --timeout SECONDS  for a turn (default 600)
  --out DIR          for the JSON and HTML reports (default reports/)`;

const REPORTS = fileURLToPath(new URL("../../../../reports", import.meta.url));
const PASSED_ON = ["provider", "model", "base-url", "context-window"] as const;

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    // pnpm passes on the "--" that npm users type.
    args: args.filter((arg) => arg !== "--"),
    allowPositionals: true,
    options: {
      help: { type: "boolean", short: "h" },
      live: { type: "boolean" },
      scripted: { type: "boolean" },
      provider: { type: "string" },
      model: { type: "string" },
      "base-url": { type: "string" },
      "context-window": { type: "string" },
      "max-steps": { type: "string", default: "20" },
      timeout: { type: "string", default: "600" },
      out: { type: "string", default: REPORTS },
    },
  });
  const flags = PASSED_ON.flatMap((name) => (values[name] === undefined ? [] : [`--${name}`, values[name]]));
  const live = values.live || flags.length > 0;
  if (live && values.scripted) throw new Error("--scripted uses no real model. Leave out either it or the model.");

  const modes = { help: values.help, scripted: values.scripted, live };
  return {
    mode: (["help", "scripted", "live"] as const).find((mode) => modes[mode]) ?? "prove",
    tasks: positionals,
    flags,
    maxSteps: count("--max-steps", values["max-steps"]),
    turnTimeoutSeconds: count("--timeout", values.timeout),
    // pnpm runs a script in the root, and keeps the folder where it was typed in INIT_CWD.
    out: resolve(process.env.INIT_CWD ?? ".", values.out),
  };
}

function count(flag: string, value: string): number {
  if (!/^[1-9]\d{0,5}$/.test(value)) throw new Error(`${flag} is "${value}". Use a whole number from 1 to 999999.`);
  return Number(value);
}
