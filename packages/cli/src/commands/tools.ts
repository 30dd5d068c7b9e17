/**
 * `/tools` and `--list-tools` list the tools. `/tool` calls one without a model, which we call direct mode.
 * A direct call goes through the same runner and the same guards as a call that the model makes.
 */
import { ConfigError, type Tool } from "@mini-hermes/five-module";
import { tryParse } from "@mini-hermes/five-module/layer";
import { excerpt } from "../output/style.ts";
import type { App, Outcome } from "../types.ts";

export const DIRECT_MODE_HINT = "With no model you can still run a tool yourself: try read README.md, or grep TODO.";

type Parameter = ReturnType<typeof parametersOf>[number];

export async function toolList({ agent }: App): Promise<string> {
  const { tools } = await agent.inspect();
  return tools.map((tool) => `${usageOf(tool)}\n    ${excerpt(tool.description, 300)}`).join("\n");
}

export async function callDirectly(line: string, { agent }: App, signal: AbortSignal): Promise<Outcome> {
  const { tool, rest } = splitToolName(line, (await agent.inspect()).tools);
  if (!line) throw new ConfigError("Name a tool, as in /tool read README.md. /tools lists them.");
  if (!tool) throw new ConfigError(`There is no tool "${line.split(/\s/)[0]}". /tools lists them.`);
  const args = parseArguments(tool, rest);
  if (!args || (!rest && parametersOf(tool).some(({ isRequired }) => isRequired))) {
    throw new ConfigError(`Use: ${usageOf(tool)}. Put quotes around a value with spaces in it.`);
  }
  const { outcome, text } = await agent.callTool(tool.name, args, { signal });
  return { text, failed: outcome !== "ok" };
}

/** Tells a tool call from a sentence that starts with a tool's name. "write a poem" must not create a file "a". */
export function isDirectCall(line: string, tools: Tool[]): boolean {
  const { tool, rest } = splitToolName(line, tools);
  if (!tool || rest.includes("\n") || !parseArguments(tool, rest)) return false;
  const startsLikeArgument = /^\S*[./={]/.test(rest);
  const required = parametersOf(tool).filter(({ isRequired }) => isRequired);
  // `read` has optional parameters that would take the words of "read the whole file".
  const hasExtraWords = !takesWholeText(tool) && splitWords(rest).length > Math.max(2, required.length);
  return startsLikeArgument || (required.length < 2 && (!hasExtraWords || /\d$|=/.test(rest)));
}

function splitToolName(line: string, tools: Tool[]): { tool: Tool | undefined; rest: string } {
  const [, name, rest = ""] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  return { tool: tools.find((tool) => tool.name === name), rest };
}

/** Accepts JSON, `name=value` pairs, or values in the schema's order. Returns undefined if there are too many. */
function parseArguments(tool: Tool, text: string): string | Record<string, unknown> | undefined {
  if (/^\{\s*["}]/.test(text)) return text;
  const parameters = parametersOf(tool);
  const named = (word: string): Parameter | undefined => parameters.find(({ name }) => word.startsWith(`${name}=`));

  const [first] = parameters;
  if (text && first && !named(text) && takesWholeText(tool)) {
    // For a tool such as `git`, whose one parameter is a list of words.
    if (first.type === "array" && first.name === "args" && !text.startsWith("[")) {
      return { args: splitWords(text).map(removeQuotes) };
    }
    return { [first.name]: convert(text.replace(/^(["'])((?:(?!\1).)*)\1$/s, "$2"), first) };
  }

  const args: Record<string, unknown> = {};
  for (const word of splitWords(text)) {
    const parameter = named(word) ?? parameters.find(({ name }) => !(name in args));
    if (!parameter) return undefined;
    const value = named(word) ? word.slice(parameter.name.length + 1) : word;
    args[parameter.name] = convert(removeQuotes(value), parameter);
  }
  return args;
}

/** A shell command or a sentence has spaces and quotes of its own, so it is not split into several arguments. */
function takesWholeText(tool: Tool): boolean {
  const parameters = parametersOf(tool);
  return parameters.length === 1 || parameters[0]?.name === "command";
}

const splitWords = (text: string): string[] => text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
const removeQuotes = (word: string): string => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");

function convert(text: string, { type }: Parameter): unknown {
  if (type === "string") return text;
  return tryParse(text) ?? (type === "array" ? [text] : text);
}

function parametersOf({ jsonSchema }: Tool) {
  const properties = (jsonSchema.properties ?? {}) as Record<string, { type?: unknown }>;
  const required = (jsonSchema.required ?? []) as string[];
  return Object.keys(properties).map((name) => ({
    name,
    type: properties[name]?.type,
    isRequired: required.includes(name),
  }));
}

function usageOf(tool: Tool): string {
  const parameters = parametersOf(tool).map(({ name, isRequired }) => (isRequired ? `<${name}>` : `[${name}]`));
  return excerpt([tool.name, ...parameters].join(" "), 300);
}
