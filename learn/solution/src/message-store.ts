// #from system-prompt
/** MessageStore holds the conversation, in a form that the provider will accept. */
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseJson } from "./json.ts";
import type { LLMClient } from "./llm-client.ts";
import type { Message, ToolCall } from "./messages.ts";

// #from sessions
interface Options {
  /** The session file. Without one, nothing is saved. */
  file?: string;
  // #from compression
  /** A longer conversation is compressed. */
  maxChars: number;
  llm: LLMClient;
  // #end
}

/** One line of the session file. We only ever add lines, so a crash cannot damage what is already saved. */
interface Change {
  add?: Message;
  replaceAll?: Message[]; // #from compression
  state?: Record<string, unknown>; // #from hard-plan
}
// #end

export class MessageStore {
  messages: Message[] = [];
  // #from hard-plan
  /** What the layers need to know when the session is resumed. */
  state: Record<string, unknown> = {};
  // #end

  // #from sessions
  constructor(private options: Options) {
    if (!options.file || !existsSync(options.file)) return;
    const lines = readFileSync(options.file, "utf8").split("\n").filter(Boolean);
    for (const line of lines) this.apply(JSON.parse(line));
    this.answerOpenCalls();
  }
  // #end

  add(message: Message): void {
    // #before bad-calls: this.messages.push(message);
    // #before sessions: this.messages.push(withValidArguments(message));
    this.save({ add: withValidArguments(message) });
  }

  // #from hard-plan
  setState(state: Record<string, unknown>): void {
    this.save({ state });
  }
  // #end

  // #from compression
  /** Replaces the older messages with a summary that the model writes. */
  async compressIfNeeded(): Promise<void> {
    if (JSON.stringify(this.messages).length <= this.options.maxChars) return;

    // We never cut just before a tool result, because that would separate it from its call.
    const cut = this.messages.findLastIndex((message) => message.role !== "tool");
    const older = this.messages.slice(0, cut);
    const recent = this.messages.slice(cut);
    // The user's request is kept word for word, since a summary could change its meaning.
    const request = this.messages.findLast((message) => message.role === "user");
    const keptRequest = older.filter((message) => message === request);
    if (older.length === keptRequest.length) return;

    const instruction = "Summarize this conversation briefly. Keep the goal, findings, file names and remaining work.";
    const text = await this.options.llm.ask(`${instruction}\n\n${JSON.stringify(older)}`);
    const summary: Message = { role: "user", content: `A summary of the conversation so far:\n${text}` };
    this.save({ replaceAll: [summary, ...keptRequest, ...recent] });
  }
  // #end

  // #from sessions
  private save(change: Change): void {
    this.apply(change);
    const { file } = this.options;
    if (!file) return;
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify(change)}\n`);
  }

  private apply(change: Change): void {
    if (change.add) this.messages.push(change.add);
    if (change.replaceAll) this.messages = change.replaceAll; // #from compression
    if (change.state) Object.assign(this.state, change.state); // #from hard-plan
  }

  /** If the last run was killed during a tool call, that call has no result. Providers refuse such a history. */
  private answerOpenCalls(): void {
    const lastReply = this.messages.findLast((message) => message.role === "assistant");
    const sinceReply = lastReply ? this.messages.slice(this.messages.lastIndexOf(lastReply)) : [];
    for (const { id } of lastReply?.tool_calls ?? []) {
      if (sinceReply.some((message) => message.role === "tool" && message.tool_call_id === id)) continue;
      this.add({ role: "tool", tool_call_id: id, content: "Error: this call was interrupted, and may have run." });
    }
  }
  // #end
}

// #from bad-calls
/** Providers refuse a history that holds broken JSON, even though their own model wrote it. */
function withValidArguments(message: Message): Message {
  if (message.role !== "assistant" || !message.tool_calls) return message;
  const toolCalls = message.tool_calls.map((call): ToolCall => {
    const { name, arguments: json } = call.function;
    const isObject = json.trimStart().startsWith("{") && parseJson(json) !== undefined;
    return isObject ? call : { ...call, function: { name, arguments: "{}" } };
  });
  return { ...message, tool_calls: toolCalls };
}
// #end
