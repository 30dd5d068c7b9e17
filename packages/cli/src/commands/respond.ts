/** Decides what a line of input is, and handles it: a command, a direct tool call, or a message for the model. */
import { existsSync } from "node:fs";
import type { Image } from "@mini-hermes/core-loop";
import { ConfigError } from "@mini-hermes/five-module";
import type { App, CliCommand, Outcome } from "../types.ts";
import { attachMentions, shellCommand } from "./attachments.ts";
import { whyNoModel } from "./model.ts";
import { callDirectly, DIRECT_MODE_HINT, isDirectCall } from "./tools.ts";

export interface InputOptions {
  signal: AbortSignal;
  /** The line was piped or pasted, so a `/` or `!` at its start does not make it a command. */
  isLiteral?: boolean;
  /** The part of the line that did not come from a pipe. Only this part can attach files. Default: the whole line. */
  typed?: string;
  images?: Image[];
}

// #region respond
export async function respond(app: App, line: string, options: InputOptions): Promise<Outcome> {
  const { signal, isLiteral, typed = line, images } = options;
  async function runTurn(prompt: string): Promise<Outcome> {
    await attachMentions(typed, app, signal);
    return { turn: await app.agent.run(prompt, { signal, images }) };
  }

  const found = isLiteral ? undefined : await findCommand(app, line);
  if (found) {
    const outcome = await found.command.run(found.args, app, signal);
    if (typeof outcome === "string") return { text: outcome };
    return outcome.prompt ? runTurn(outcome.prompt) : outcome;
  }

  const problem = whyNoModel(app);
  if (!problem) return runTurn(line);

  // With no model, a line such as "read README.md" calls that tool.
  const { tools } = await app.agent.inspect();
  if (!isDirectCall(line, tools)) throw new ConfigError(`${problem}\n${DIRECT_MODE_HINT}`);
  if (app.kind !== "repl") app.notice(`${problem}\nRunning the tool directly, with no model.`);
  return callDirectly(line, app, signal);
}
// #endregion respond

/** Throws if `/name` is neither a command nor an existing path, so that a typo is not sent to the model. */
export async function findCommand(app: App, line: string): Promise<{ command: CliCommand; args: string } | undefined> {
  // A bug report that is given as the prompt often starts with a Markdown image, such as `![screenshot](a.png)`.
  const startsWithImage = /^!\[[^\]\n]*\][([]/.test(line);
  if (line.startsWith("!") && !startsWithImage) return { command: shellCommand, args: line.slice(1).trim() };
  const [, name, args = ""] = /^\/([^\s/]+)(?:\s+(.*))?$/s.exec(line.trimEnd()) ?? [];
  if (!name) return undefined;

  const commands = await (await import("./table.ts")).allCommands(app);
  const named = (wanted: string) => commands.find(({ names }) => names.includes(wanted));
  const command = named(name) ?? named(name.toLowerCase());
  if (command && args && !command.usage && !command.isFromLayer) {
    throw new ConfigError(`/${name} takes no arguments. Send it by itself.`);
  }
  if (command) return { command, args };
  if (existsSync(`/${name}`)) return undefined;

  const similar = commands.flatMap(({ names }) => names).filter((each) => each.startsWith(name.slice(0, 3)));
  const hint = similar.length ? `Did you mean /${similar.slice(0, 3).join(" or /")}?` : "/help lists them.";
  throw new ConfigError(`There is no command /${name}. ${hint}`);
}
