/** What a line of input is: a slash command, a direct call when there is no model, or else a message. */
import { existsSync } from "node:fs";
import { ConfigError } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import type { CliCommand, Outcome } from "./command.ts";
import { callDirectly, DIRECT_MODE, isDirectCall } from "./direct.ts";

export interface Input {
  signal: AbortSignal;
  /** It was piped or pasted, so a slash at its start is only text. */
  isLiteral?: boolean;
}

// #region respond
export async function respond(app: App, line: string, { signal, isLiteral }: Input): Promise<Outcome> {
  const found = isLiteral ? undefined : await findCommand(app, line);
  if (found) {
    const outcome = await found.command.run(found.args, app, signal);
    return typeof outcome === "string" ? { text: outcome } : outcome;
  }

  const problem = whyNoModel(app);
  if (!problem) return { turn: await app.agent.run(line, { signal }) };

  if (!isDirectCall(line, (await app.agent.inspect()).tools)) throw new ConfigError(`${problem}\n${DIRECT_MODE}`);
  if (!app.isRepl) app.notice(`${problem}\nRunning the tool directly, with no model.`);
  return callDirectly(line, app, signal);
}
// #endregion respond

/** Throws for a name that is neither a command nor a path: a typo should not cost a turn. */
export async function findCommand(app: App, line: string): Promise<{ command: CliCommand; args: string } | undefined> {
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

  const near = commands.flatMap(({ names }) => names).filter((each) => each.startsWith(name.slice(0, 3)));
  const hint = near.length ? `Did you mean /${near.slice(0, 3).join(" or /")}?` : "/help lists them.";
  throw new ConfigError(`There is no command /${name}. ${hint}`);
}

export function whyNoModel({ agent }: App): string | undefined {
  try {
    agent.model();
    return undefined;
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
}
