/** There is no tokenizer here: a token is four characters. The cache holds the last request and nothing else. */
import type { Request, SentMessage } from "./request.ts";
import type { Reply } from "./script.ts";

export type Tokens = Record<"input" | "output" | "cached", number>;

export function usageOf(request: Request, previous: Request | undefined, reply: Reply): Tokens | undefined {
  if (reply.usage === null) return undefined;
  const written = [reply.reasoning, reply.text, ...(reply.calls ?? []).map((each) => JSON.stringify(each.function))];
  const {
    input = inputTokens(request),
    output = tokens(written.join("")),
    cached = Math.min(input, previous ? cachedTokens(request, previous) : 0),
  } = reply.usage ?? {};
  return { input, output, cached };
}

export function inputTokens(request: Request): number {
  return tokens(parts(request).join(""));
}

/** A provider's cache serves a request up to the first part that differs. */
function cachedTokens(request: Request, previous: Request): number {
  const [now, before] = [parts(request), parts(previous)];
  const firstChange = now.findIndex((part, index) => part !== before[index]);
  return tokens((firstChange < 0 ? now : now.slice(0, firstChange)).join(""));
}

/** In the order in which a model reads them. */
function parts({ tools, messages }: Request): string[] {
  return [tools ? JSON.stringify(tools) : "", ...messages.map(serialize)];
}

/** An image counts as 1,000 tokens, whatever its size. */
function serialize(message: SentMessage): string {
  // The previous request may have been malformed.
  if (!Array.isArray(message?.content)) return JSON.stringify(message);
  return JSON.stringify(message, (key, value) => (key === "url" ? String(value).slice(-4000).padEnd(4000) : value));
}

function tokens(text: string): number {
  return Math.ceil(text.length / 4);
}
