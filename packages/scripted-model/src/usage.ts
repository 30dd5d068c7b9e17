/** There is no tokenizer here: a token is four characters. The cache holds the last request and nothing else. */
import type { Request } from "./request.ts";
import type { Reply } from "./script.ts";

export function usageOf(request: Request, previous: Request | undefined, reply: Reply): object | undefined {
  if (reply.usage === null) return undefined;
  const written = [reply.reasoning, reply.text, ...(reply.calls ?? []).map((each) => JSON.stringify(each.function))];
  const {
    input = inputTokens(request),
    output = tokens(written.join("")),
    cached = Math.min(input, previous ? cachedTokens(request, previous) : 0),
  } = reply.usage ?? {};
  return {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: input + output,
    prompt_tokens_details: { cached_tokens: cached },
  };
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
  return [tools ? JSON.stringify(tools) : "", ...messages.map((message) => JSON.stringify(message))];
}

function tokens(text: string): number {
  return Math.ceil(text.length / 4);
}
