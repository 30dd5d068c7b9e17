/** Parses the arguments of `pnpm demo`. A prompt starts a paid live run, so a typo must not be taken for one. */
import { parseArgs } from "node:util";
import { ConfigError } from "@mini-hermes/core-loop";
import { type Entry, findDemo, findDemos } from "./catalogue.ts";
import { translate } from "./language.ts";

export interface Wanted {
  help: boolean;
  /** Undefined for the whole tour. */
  demo: Entry | undefined;
  live: boolean;
  prompt: string | undefined;
}

export function readCommandLine(argv: string[]): Wanted {
  const options = { live: { type: "boolean" }, help: { type: "boolean", short: "h" } } as const;
  // pnpm passes a `--` on, which would turn the flags after it into a prompt.
  const { values, positionals } = parseArgs({ args: argv.filter((arg) => arg !== "--"), options, strict: false });
  const [name, prompt, ...rest] = positionals;
  const demo = name === undefined ? undefined : findDemo(name);

  const unknown = Object.keys(values).find((flag) => !Object.hasOwn(options, flag));
  if (unknown) throw misuse(translate('There is no option "{0}".', unknown));
  if (typeof values.live === "string") throw misuse(translate("--live takes no value."));
  if (name !== undefined && !demo) throw misuse(translate('There is no demo named "{0}".', name));
  if (values.live && !demo) throw misuse(translate("--live runs one demo. Say which."));
  if (prompt?.trim() === "") throw misuse(translate("The prompt is empty."));
  if (prompt && findDemo(prompt)) throw misuse(translate("Name one demo at a time."));
  if (rest.length) throw misuse(translate("Put the prompt in quotes."));
  return { help: Boolean(values.help), demo, live: Boolean(values.live || prompt), prompt };
}

export function usage(): string {
  return [
    translate("pnpm start                       the tour: every step in order, no key needed"),
    translate("pnpm demo <number or name>       one demo, against the scripted model"),
    translate("pnpm demo <demo> --live          the same agent, against your configured model"),
    translate('pnpm demo <demo> "your prompt"   live, with a task of your own'),
    "",
    translate("Demos:"),
    ...findDemos().map(({ folder }) => `  ${folder}`),
  ].join("\n");
}

function misuse(what: string): ConfigError {
  return new ConfigError(`${what}\n\n${usage()}`);
}
