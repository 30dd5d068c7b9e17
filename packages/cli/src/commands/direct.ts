/** Direct mode: the user calls a tool, with no model. The call passes the same runner and the same guards. */
import { ConfigError, type Tool } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import type { Outcome } from "./command.ts";
import { type Parameter, parametersOf, usageOf } from "./tool-list.ts";

export const DIRECT_MODE = "With no model you can still run a tool yourself: try read README.md, or grep TODO.";

export async function callDirectly(line: string, { agent }: App, signal: AbortSignal): Promise<Outcome> {
  const { tool, rest } = split(line, (await agent.inspect()).tools);
  if (!line) throw new ConfigError("Name a tool, as in /tool read README.md. /tools lists them.");
  if (!tool) throw new ConfigError(`There is no tool "${line.split(/\s/)[0]}". /tools lists them.`);
  const args = argumentsOf(tool, rest);
  if (!args || (!rest && parametersOf(tool).some(({ isRequired }) => isRequired))) {
    throw new ConfigError(`Use: ${usageOf(tool)}. Put quotes around a value with spaces in it.`);
  }
  const { outcome, text } = await agent.callTool(tool.name, args, { signal });
  return { text, failed: outcome !== "ok" };
}

/** Tools are named by ordinary verbs, and "write a poem" must not leave a file called "a". */
export function isDirectCall(line: string, tools: Tool[]): boolean {
  const { tool, rest } = split(line, tools);
  if (!tool || rest.includes("\n") || !argumentsOf(tool, rest)) return false;
  return parametersOf(tool).filter(({ isRequired }) => isRequired).length < 2 || /^\S*[./={]/.test(rest);
}

function split(line: string, tools: Tool[]): { tool: Tool | undefined; rest: string } {
  const [, name, rest = ""] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  return { tool: tools.find((tool) => tool.name === name), rest };
}

/** JSON, `name=value` pairs, or values in the schema's order. Undefined when there are too many. */
function argumentsOf(tool: Tool, text: string): string | Record<string, unknown> | undefined {
  if (/^\{\s*["}]/.test(text)) return text;
  const parameters = parametersOf(tool);
  const named = (word: string): Parameter | undefined => parameters.find(({ name }) => word.startsWith(`${name}=`));

  // A command line or a sentence has spaces and quotes of its own.
  const [first] = parameters;
  if (text && first && !named(text) && (first.name === "command" || parameters.length === 1)) {
    return { [first.name]: convert(text.replace(/^(["'])((?:(?!\1).)*)\1$/s, "$2"), first) };
  }

  const args: Record<string, unknown> = {};
  for (const word of text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []) {
    const parameter = named(word) ?? parameters.find(({ name }) => !(name in args));
    if (!parameter) return undefined;
    const value = named(word) ? word.slice(parameter.name.length + 1) : word;
    args[parameter.name] = convert(value.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"), parameter);
  }
  return args;
}

function convert(text: string, { type }: Parameter): unknown {
  if (type === "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    return type === "array" ? [text] : text;
  }
}
