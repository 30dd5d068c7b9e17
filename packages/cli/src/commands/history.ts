/** `/history`, `/tool-results` and `/trace`: the open session's messages, as they are stored. */
import { ConfigError, type Message } from "@mini-hermes/five-module";
import { isFromUser, isNote, messageText, speaker, storedCalls } from "../output/describe.ts";
import { columns, excerpt, plural } from "../output/style.ts";
import type { App } from "../types.ts";
import { writeTracePage } from "./trace-page.ts";

const DEFAULT_COUNT = 50;

export async function history(args: string, { agent }: App): Promise<string> {
  if (!/^([1-9]\d*|all|)$/.test(args)) throw new ConfigError("Use: /history, /history 10, or /history all.");
  const { messages } = await agent.inspect();
  if (!messages.length) return "There are no messages yet.";
  const start = args === "all" ? 0 : Math.max(0, messages.length - Number(args || DEFAULT_COUNT));
  const row = (message: Message, at: number): string[] => [
    String(start + at + 1),
    speaker(message),
    excerpt(textWithoutTags(message), 70),
  ];
  return (start ? `… ${start} earlier. /history all shows them.\n` : "") + columns(messages.slice(start).map(row));
}

export async function toolResults(args: string, { agent }: App): Promise<string> {
  const { messages } = await agent.inspect();
  const calls = (args ? messages : lastTurn(messages)).flatMap((message) => storedCalls(message, messages));
  const shown = calls.flatMap(({ title, result }) => {
    const number = result && messages.indexOf(result) + 1;
    return result && (!args || number === Number(args)) ? `── ${number}: ${title}\n${messageText(result)}` : [];
  });
  if (args && !shown.length) throw new ConfigError(`Message ${args} is not a tool result. /history numbers them.`);
  return shown.join("\n\n") || "The last turn called no tools.";
}

export async function trace(args: string, app: App): Promise<string> {
  const [isHtml, file] = /^--html(?:\s+["']?(.+?)["']?)?$/.exec(args) ?? [];
  if (args && !isHtml) throw new ConfigError("Use: /trace, or /trace --html [file].");
  const { messages } = await app.agent.inspect();
  if (!messages.length) throw new ConfigError("There is nothing to trace. Send a message first.");
  if (isHtml) return writeTracePage(file, app);

  const rows: string[][] = [];
  let step = 0;
  for (const message of lastTurn(messages)) {
    if (message.role === "user") rows.push([speaker(message), excerpt(textWithoutTags(message))]);
    if (message.role !== "assistant") continue;
    const { summary = "", retries = [] } = app.record.modelCalls.get(message) ?? {};
    rows.push([`step ${++step}`, summary], ...retries.map((reason) => ["  retry", excerpt(reason)]));
    if (message.content) rows.push(["  text", excerpt(message.content)]);
    for (const { id, title, result } of storedCalls(message, messages)) {
      if (!result) continue;
      const size = plural(result.content.trimEnd().split("\n").length, "line");
      rows.push(["  call", `${title} ${app.record.toolTimes.get(id) ?? ""}`]);
      rows.push(["  result", `${size}: ${excerpt(result.content, 70)}`]);
    }
  }
  return columns(rows);
}

/** The user's last message, the notes just before it, and everything after it. */
function lastTurn(messages: Message[]): Message[] {
  const lastInput = messages.findLastIndex(isFromUser);
  return messages.slice(messages.findLastIndex((message, at) => at < lastInput && !isNote(message)) + 1);
}

/** Leaves out the `<note>` tags, which are meant for the model. `speaker` shows where a note came from. */
function textWithoutTags(message: Message): string {
  return isNote(message) ? messageText(message).replace(/^<note .*|<\/note>$/gm, "") : messageText(message);
}
