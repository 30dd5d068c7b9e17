/** What the server needs from each wire format, and the pieces that the three formats share. */
import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { Request } from "./request.ts";
import type { Reply } from "./script.ts";
import type { Tokens } from "./usage.ts";

export interface Format<Body> {
  /** The conversation in the Chat Completions shape, which is the one that scripts read. */
  toChat(body: Body): Pick<Request, "messages" | "tools">;
  /** Why the real service would refuse this body, apart from the mistakes that `history.ts` finds in every format. */
  findMistake(body: Body, headers: IncomingHttpHeaders): string | undefined;
  /** The reply as one JSON value. */
  whole(reply: Reply, body: Body, usage: Tokens | undefined): object;
  /** The reply as a stream. `ending` is left out when the script breaks the stream. */
  stream(reply: Reply, body: Body, usage: Tokens | undefined): { events: object[]; ending: (object | string)[] };
  errorBody(status: number, message: string, code?: string): object;
  /** The event that reports a failure after status 200. */
  errorEvent(message: string): object;
  overflowMessage(limit: number, size: number): string;
}

/** Text is streamed word by word, so that a client which does not join the pieces fails. */
export function words(text = ""): string[] {
  return text.match(/\S+\s*|\s+/g) ?? [];
}

/** Arguments are streamed in two halves, for the same reason. */
export function halves(json: string): [string, string] {
  return [json.slice(0, json.length / 2), json.slice(json.length / 2)];
}

/** A stand-in for a provider's signature. It uses no secret, so one scripted model accepts what another signed. */
export function sign(...values: unknown[]): string {
  const sortKeys = (_: string, value: unknown): unknown => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    // Cache markers may move between requests without changing the conversation.
    const entries = Object.entries(value).filter(([key]) => key !== "cache_control");
    return Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b)));
  };
  return createHash("sha256").update(JSON.stringify(values, sortKeys)).digest("hex").slice(0, 24);
}

export function openAIError(status: number, message: string, code?: string): object {
  return { error: { message, type: status === 400 ? "invalid_request_error" : undefined, code: code ?? null } };
}

export function openAIOverflow(limit: number, size: number): string {
  return `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${size} tokens.`;
}
