/** A request as it arrived: its parsed body, with the HTTP headers beside it. */
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";

export interface Request {
  model: string;
  messages: SentMessage[];
  tools?: { type: "function"; function: { name: string; description?: string; parameters?: unknown } }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  /** Not enumerable, so a request still compares and prints as its body. */
  readonly headers: IncomingHttpHeaders;
  [field: string]: unknown;
}

export interface SentMessage {
  role: string;
  content?: string | { type: string; text?: string }[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  reasoning_content?: string;
  [field: string]: unknown;
}

export async function readRequest(incoming: IncomingMessage): Promise<Request> {
  const body = (await json(incoming)) as Request | null;
  if (!Array.isArray(body?.messages)) throw new Error("The request has no list of messages.");
  return Object.defineProperty(body, "headers", { value: incoming.headers });
}

/** Some SDKs send text as a list of parts. */
export function textOf({ content }: SentMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}
