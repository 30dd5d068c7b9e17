/** A request as scripts and tests read it: in the Chat Completions shape, whichever format it arrived in. */
import type { IncomingHttpHeaders } from "node:http";

export type Api = "chat" | "responses" | "messages";

export interface Request {
  model: string;
  messages: SentMessage[];
  /** Absent if the request offers no tools, or forbids calls with `tool_choice`. */
  tools?: { type: "function"; function: { name: string; description?: string; parameters?: unknown } }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  /** This and the three below are not enumerable, so a Chat Completions request compares and prints as its body. */
  readonly headers: IncomingHttpHeaders;
  /** The format that it arrived in. */
  readonly api?: Api;
  /** The body exactly as it arrived. */
  readonly body?: Record<string, unknown>;
  /** Whether a layer made this call with `session.ask`, outside the conversation. */
  readonly isSideCall?: boolean;
  [field: string]: unknown;
}

export interface SentMessage {
  role: string;
  content?: string | { type: string; text?: string; image_url?: { url: string } }[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  reasoning_content?: string;
  [field: string]: unknown;
}

export function chatTool({ name, description }: { name: string; description?: string }, parameters: unknown) {
  return { type: "function" as const, function: { name, description, parameters } };
}

/** Some SDKs send text as a list of parts. */
export function textOf(content?: string | { text?: string }[] | null): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

/** The text itself if it is not JSON. */
export function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
