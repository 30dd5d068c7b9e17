/**
 * The mistakes that a real provider refuses in every wire format. A lenient mock would hide them until the first
 * paid request. They matter because a stored conversation that holds one is refused on every later turn.
 */
import { parseIfJson, type Request, type SentMessage, textOf } from "./request.ts";

const ROLES = ["system", "developer", "user", "assistant", "tool"];

/** Why a provider would answer this request with a 400, if it would. */
export function findMistake({ messages, tools = [] }: Request): string | undefined {
  if (!messages.length) return "There are no messages.";
  if (!isWellFormed([messages, tools])) return "The request holds a lone surrogate: half of a character.";

  const names = tools.map((tool) => tool.function.name);
  const badName = names.findIndex((name, index) => !isToolName(name) || names.indexOf(name) < index);
  if (badName >= 0) return `The tool name "${names[badName]}" is invalid, or is used twice.`;

  for (const [index, message] of messages.entries()) {
    const mistake = checkMessage(message);
    if (mistake) return `messages[${index}] ${mistake}`;
  }
  return checkPairs(messages);
}

/** DeepSeek's rule: with tools on offer, each earlier reply must come back with its reasoning. */
export function findMissingReasoning({ messages, tools }: Request): string | undefined {
  const index = messages.findIndex((each) => each.role === "assistant" && typeof each.reasoning_content !== "string");
  if (index < 0 || !tools?.length) return undefined;
  return `The reasoning_content of messages[${index}] must be passed back to the API.`;
}

/** Each call has an id of its own, and exactly one result, which comes before any other message. */
function checkPairs(messages: SentMessage[]): string | undefined {
  const seen = new Set<string>();
  const open = new Set<string | undefined>();
  for (const { role, tool_calls, tool_call_id } of messages) {
    if (role === "tool" && !open.delete(tool_call_id)) return `The tool result "${tool_call_id}" answers no open call.`;
    if (role !== "tool" && open.size) break;
    for (const { id } of tool_calls ?? []) {
      if (!id) return "A tool call has no id.";
      if (seen.has(id)) return `The tool call id "${id}" is used twice.`;
      seen.add(id);
      open.add(id);
    }
  }
  return open.size ? `No tool result follows the call "${[...open][0]}".` : undefined;
}

function checkMessage({ role, content, tool_calls: calls }: SentMessage): string | undefined {
  if (!ROLES.includes(role)) return `has the unknown role "${role}".`;
  if (role !== "assistant")
    return typeof content === "string" || Array.isArray(content) ? undefined : "has no content.";
  if (!calls) return textOf(content).trim() ? undefined : "is an empty assistant message.";
  if (!calls.length) return "has an empty list of tool calls.";
  for (const { function: called } of calls) {
    if (!isToolName(called.name)) return `calls a tool by the invalid name "${called.name}".`;
    const args = parseIfJson(called.arguments);
    const isObject = typeof called.arguments === "string" && args instanceof Object && !Array.isArray(args);
    if (!isObject) return `calls ${called.name} with arguments that are not a JSON object.`;
  }
  return undefined;
}

function isToolName(name: unknown): boolean {
  return typeof name === "string" && /^[\w-]{1,64}$/.test(name);
}

function isWellFormed(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  return typeof value !== "object" || value === null || Object.values(value).every(isWellFormed);
}
