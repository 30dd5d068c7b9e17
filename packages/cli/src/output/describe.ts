/** An event as the lines that a person reads. The plain view and the REPL's screen both draw these. */
import type { AgentEvent, Message } from "@mini-hermes/five-module";
import { oneLine, printable } from "./printable.ts";
import { duration, plural, type Style, tokens, usageText } from "./style.ts";

type ToolEnd = Extract<AgentEvent, { type: "tool_end" }>;

const PREVIEW_LINES = 4;
const ERROR_LINES = 12;
const DIFF_LINES = 40;

/** To the model, a command that fails is a result like any other. To a person, a green tick would say that it passed. */
const FAILED_COMMAND = new Map([
  ["bash", /\[(exit code \d+|The command timed out .*)\]$/],
  ["run_tests", /^(Failed|Stopped) /],
]);

/** Returns a function from an event to its lines. The model's own words are left to the caller. */
export function describer(style: Style, { verbose = false, showsProgress = false }): (event: AgentEvent) => string[] {
  const calls = new Map<string, { text: string; hasStreamed?: boolean }>();
  /** Calls of the model's last reply that have not ended. Any other is the user's, who is shown its whole result. */
  let unanswered = 0;

  function describe(event: AgentEvent, agent = ""): string[] {
    switch (event.type) {
      case "reply":
        if (!agent && event.message.role === "assistant") unanswered = event.message.tool_calls?.length ?? 0;
        return [];
      case "tool_start":
        calls.set(agent + event.id, { text: callText(event.name, event.args) });
        return [];
      case "tool_progress": {
        const call = calls.get(agent + event.id);
        if (!call) return [];
        const start = call.hasStreamed ? [] : [`… ${style.bold(call.text)}`];
        call.hasStreamed = true;
        return showsProgress && (agent || unanswered > 0) ? [...start, style.dim(`  ${oneLine(event.line, 200)}`)] : [];
      }
      case "tool_end": {
        const { text = oneLine(event.name), hasStreamed = false } = calls.get(agent + event.id) ?? {};
        calls.delete(agent + event.id);
        const isModels = !agent && unanswered-- > 0;
        const hasPreview = event.outcome === "ok" ? isModels && !(hasStreamed && showsProgress) : isModels || agent;
        return [headline(text, event, style), ...(hasPreview ? preview(event, hasStreamed, style) : [])];
      }
      case "retry":
        return [style.yellow(`↻ ${oneLine(event.reason, 300)} Trying again in ${duration(event.delayMs)}.`)];
      case "notice":
        return [style.yellow(`! ${printable(event.text)}`)];
      case "compress":
        return [style.dim(`Compressed the history from ${tokens(event.before)} to ${tokens(event.after)} tokens.`)];
      case "child":
        return describe(event.event, event.id).map((line) => `${style.dim("  │")} ${line}`);
      default:
        return verbose ? details(event).map(style.dim) : [];
    }
  }
  return (event) => describe(event);
}

/** Such as `read README.md`. Text that goes into a file is left out: the result shows it better. */
export function callText(name: string, args: unknown): string {
  const entries = Object.entries(args && typeof args === "object" ? args : { args: args ?? "" });
  const shown = entries
    .filter(([key]) => !/^(content|old_text|new_text)$/.test(key))
    .map(([key, value]) => (typeof value === "string" ? value : `${key}=${JSON.stringify(value)}`));
  return oneLine([name, ...shown].join(" "), 160);
}

function headline(call: string, { name, outcome, text, ms }: ToolEnd, style: Style): string {
  const mark = { ok: style.green("✓"), error: style.red("✗"), denied: style.red("⊘"), interrupted: style.yellow("■") };
  const shown = outcome === "ok" && FAILED_COMMAND.get(name)?.test(text) ? "error" : outcome;
  return `${mark[shown]} ${style.bold(call)}${ms >= 1000 ? style.dim(` ${duration(ms)}`) : ""}`;
}

/** A file is known by its start. A command's output, which came as a stream, is known by its end. */
function preview({ outcome, text }: ToolEnd, hasStreamed: boolean, style: Style): string[] {
  if (outcome === "interrupted") return [];

  const lines = printable(text).trimEnd().split("\n");
  let look = { most: PREVIEW_LINES, width: 200, paint: style.dim, fromEnd: hasStreamed };
  if (outcome !== "ok") look = { most: ERROR_LINES, width: 400, paint: style.red, fromEnd: false };
  else if (hasHunk(lines)) look = { ...look, most: DIFF_LINES, paint: (line) => diffLine(line, style) };

  const { most, width, paint, fromEnd } = look;
  const rest = lines.length > most + 1 ? lines.length - most : 0;
  const shown = (fromEnd ? lines.slice(rest) : lines.slice(0, lines.length - rest)).map(
    (line) => `  ${paint(line.length > width ? `${line.slice(0, width - 1).toWellFormed()}…` : line)}`,
  );
  const gap = rest ? [style.dim(`  … ${plural(rest, fromEnd ? "earlier line" : "more line")}`)] : [];
  return fromEnd ? [...gap, ...shown] : [...shown, ...gap];
}

export const hasHunk = (lines: string[]): boolean => lines.some((line) => /^@@ -\d/.test(line));

export function diffLine(line: string, style: Style): string {
  if (/^(\+\+\+ |--- |@@ )/.test(line)) return style.cyan(line);
  if (line.startsWith("+")) return style.green(line);
  return line.startsWith("-") ? style.red(line) : line;
}

/** What `--verbose` adds. */
function details(event: AgentEvent): string[] {
  if (event.type === "usage") return [`← ${usageText(event.usage)}${event.background ? " (background)" : ""}`];
  if (event.type === "open") {
    const blocks = event.prompt.map(({ origin, text }) => `${oneLine(origin)} (${text.length})`).join(", ");
    return [
      `Session ${event.sessionId}: ${plural(event.tools.length, "tool")}. Prompt blocks, in characters: ${blocks}`,
    ];
  }
  if (event.type !== "request") return [];
  const added = event.messages.map((message) => `  + ${speaker(message)}: ${oneLine(messageText(message), 500)}`);
  return [
    `→ ${oneLine(event.model)}: ${plural(event.kept, "message")} as before, ${event.messages.length} new`,
    ...added,
  ];
}

/** A layer's words in the user's role. */
export const isNote = (message: Message): boolean => message.role === "user" && Boolean(message.origin);

export function speaker(message: Message): string {
  return message.role === "user" && message.origin ? `note (${oneLine(message.origin)})` : message.role;
}

export function messageText(message: Message): string {
  const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
  const parts = [message.content, ...calls.map((call) => `${call.function.name} ${call.function.arguments}`)];
  return parts.filter(Boolean).join("\n");
}
