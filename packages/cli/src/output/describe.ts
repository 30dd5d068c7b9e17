/** Turns events and messages into lines for a person to read. The plain view and the REPL's screen both use them. */
import { printable } from "@mini-hermes/core-loop/parts";
import type { AgentEvent, Message } from "@mini-hermes/five-module";
import { tryParse } from "@mini-hermes/five-module/layer";
import { duration, excerpt, plural, type Style, tokens, usageText } from "./style.ts";

type ToolEnd = Extract<AgentEvent, { type: "tool_end" }>;
type ToolMessage = Extract<Message, { role: "tool" }>;

const PREVIEW_LINES = 4;
const ERROR_LINES = 12;
const DIFF_LINES = 40;

/** Arguments that hold a file's text. A diff shows them better than a list of arguments does. */
export const FILE_TEXT_ARGUMENTS = ["content", "old_text", "new_text", "edits"];

/** Returns a function that gives the lines for an event. It leaves out the model's text, which each view streams. */
export function eventDescriber(style: Style, { verbose = false, showsProgress = false }) {
  const runningCalls = new Map<string, { title: string; hasStreamed?: boolean }>();
  /**
   * The ids of the calls in the model's last reply. Any other call was made by the user, for example with `/tool`.
   * That command prints the whole result, so such a call gets no preview here.
   */
  let modelCallIds: string[] = [];

  function describe(event: AgentEvent, childId = ""): string[] {
    const isByModel = (id: string): boolean => Boolean(childId) || modelCallIds.includes(id);
    switch (event.type) {
      case "reply":
        if (!childId) modelCallIds = toolCallsOf(event.message).map(({ id }) => id);
        return [];
      case "tool_start":
        runningCalls.set(childId + event.id, { title: callText(event.name, event.args) });
        return [];
      case "tool_progress": {
        const call = runningCalls.get(childId + event.id);
        if (!call) return [];
        const heading = call.hasStreamed ? [] : [`… ${style.bold(call.title)}`];
        call.hasStreamed = true;
        return showsProgress && isByModel(event.id) ? [...heading, style.dim(`  ${excerpt(event.line, 200)}`)] : [];
      }
      case "tool_end": {
        const { title = excerpt(event.name), hasStreamed = false } = runningCalls.get(childId + event.id) ?? {};
        runningCalls.delete(childId + event.id);
        // A result is not repeated if it has been streamed, and a child agent's results are shown only on failure.
        const isRedundant = event.outcome === "ok" && (Boolean(childId) || (hasStreamed && showsProgress));
        const hasPreview = isByModel(event.id) && !isRedundant;
        return [resultHeading(title, event, style), ...(hasPreview ? resultPreview(event, hasStreamed, style) : [])];
      }
      case "retry":
        return [style.yellow(`↻ ${excerpt(event.reason, 300)} Trying again in ${duration(event.delayMs)}.`)];
      case "notice":
        return [style.yellow(`! ${printable(event.text)}`)];
      case "compress":
        return [style.dim(`Compressed the history from ${tokens(event.before)} to ${tokens(event.after)} tokens.`)];
      case "child":
        return describe(event.event, event.id).map((line) => `${style.dim("  │")} ${line}`);
      default:
        return verbose ? verboseLines(event).map(style.dim) : [];
    }
  }
  return describe;
}

/** A tool call on one line, such as `read README.md limit=20`. */
export function callText(name: string, args: unknown): string {
  const entries = Object.entries(args && typeof args === "object" ? args : { args: args ?? "" });
  const words = entries.flatMap(([key, value]) => {
    if (FILE_TEXT_ARGUMENTS.includes(key)) return [];
    const values: unknown[] = [value].flat();
    if (values.every((each) => typeof each === "string")) return values;
    // A list of objects, such as the items of a to-do list, does not fit on a line.
    return Array.isArray(value) ? `(${value.length} ${key})` : `${key}=${JSON.stringify(value)}`;
  });
  return excerpt([name, ...words].join(" "), 160);
}

function resultHeading(title: string, { outcome, failed, ms }: ToolEnd, style: Style): string {
  const marks = {
    ok: style.green("✓"),
    error: style.red("✗"),
    denied: style.red("⊘"),
    interrupted: style.yellow("■"),
    waiting: style.yellow("…"),
  };
  const mark = marks[outcome === "ok" && failed ? "error" : outcome];
  const time = ms >= 1000 ? style.dim(` ${duration(ms)}`) : "";
  return `${mark} ${style.bold(title)}${time}`;
}

function resultPreview({ name, outcome, text, diff }: ToolEnd, hasStreamed: boolean, style: Style): string[] {
  if (outcome === "interrupted" || outcome === "waiting") return [];
  const lines = printable(diff || text)
    .trimEnd()
    .split("\n");

  let format = { maxLines: PREVIEW_LINES, maxWidth: 200, paint: style.dim, showsEnd: false };
  if (outcome !== "ok") format = { ...format, maxLines: ERROR_LINES, maxWidth: 400, paint: style.red };
  else if (name === "todo") format = { ...format, maxLines: lines.length, paint: (line) => todoLine(line, style) };
  else if (isDiff(lines)) format = { ...format, maxLines: DIFF_LINES, paint: (line) => diffLine(line, style) };
  // The end of a command's output says how it went. For other results, such as a file, the start says more.
  else format.showsEnd = hasStreamed;

  const { maxLines, maxWidth, paint, showsEnd } = format;
  const hiddenCount = lines.length > maxLines + 1 ? lines.length - maxLines : 0;
  const shown = (showsEnd ? lines.slice(hiddenCount) : lines.slice(0, lines.length - hiddenCount)).map(
    (line) => `  ${paint(line.length > maxWidth ? `${line.slice(0, maxWidth - 1).toWellFormed()}…` : line)}`,
  );
  if (!hiddenCount) return shown;
  const gap = style.dim(`  … ${plural(hiddenCount, showsEnd ? "earlier line" : "more line")}`);
  return showsEnd ? [gap, ...shown] : [...shown, gap];
}

export const isDiff = (lines: string[]): boolean => lines.some((line) => /^@@ -\d/.test(line));

export function diffLine(line: string, style: Style): string {
  if (/^(\+\+\+ |--- |@@ )/.test(line)) return style.cyan(line);
  if (line.startsWith("+")) return style.green(line);
  return line.startsWith("-") ? style.red(line) : line;
}

function todoLine(line: string, style: Style): string {
  if (line.startsWith("[x]")) return style.dim(line);
  return line.startsWith("[>]") ? style.cyan(line) : line;
}

function verboseLines(event: AgentEvent): string[] {
  if (event.type === "usage") return [`← ${usageText(event.usage)}${event.background ? " (background)" : ""}`];
  if (event.type === "open") {
    const tools = plural(event.tools.length, "tool");
    const blocks = event.prompt.map(({ origin, text }) => `${excerpt(origin)} (${text.length})`).join(", ");
    return [`Session ${event.sessionId}: ${tools}. Prompt blocks, in characters: ${blocks}`];
  }
  if (event.type !== "request") return [];
  const heading = `→ ${excerpt(event.model)}: ${plural(event.kept, "message")} as before, ${event.messages.length} new`;
  return [heading, ...event.messages.map((each) => `  + ${speaker(each)}: ${excerpt(messageText(each), 500)}`)];
}

/** A note has the user's role, but a layer wrote it. */
export const isNote = (message: Message): boolean => message.role === "user" && Boolean(message.origin);
export const isFromUser = (message: Message): boolean => message.role === "user" && !message.origin;
const toolCallsOf = (message: Message) => (message.role === "assistant" ? (message.tool_calls ?? []) : []);

/** The tool calls of one of the `messages`, each with its result if history has one. */
export function storedCalls(reply: Message, messages: Message[]) {
  return toolCallsOf(reply).map(({ id, function: { name, arguments: json } }) => {
    const args = tryParse(json) ?? json;
    const result = messages.find((each): each is ToolMessage => each.role === "tool" && each.tool_call_id === id);
    // A session stores no outcome, so we go by the runner's own prefixes.
    const failed = !result || result.failed || /^(DENIED|Error):/.test(result.content);
    return { id, name, args, title: callText(name, args), result, failed };
  });
}

export function speaker(message: Message): string {
  return message.role === "user" && message.origin ? `note (${excerpt(message.origin)})` : message.role;
}

/** An image appears as a label such as `[image/png, 12 KB]`. Its data is never shown. */
export function messageText(message: Message): string {
  const kilobytes = (data: string): number => Math.ceil(Buffer.byteLength(data, "base64") / 1024);
  const images = message.role === "assistant" ? [] : (message.images ?? []);
  const labels = images.map(({ mediaType, data }) => `[${mediaType}, ${kilobytes(data)} KB]`);
  const calls = toolCallsOf(message).map((call) => `${call.function.name} ${call.function.arguments}`);
  return [...labels, message.content, ...calls].filter(Boolean).join("\n");
}
