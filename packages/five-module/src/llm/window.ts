/** What an overflow error says about the window. Each server words it differently, and some do not mean an overflow. */
import type { Endpoint } from "@mini-hermes/core-loop/parts";
import type { ErrorClass } from "./error-classes.ts";

const NAMED = [
  /(?:n_ctx"?:|max_model_len=) ?(\d+)()/,
  /(?:context (?:length|size|window)|prompt length|limit)(?: is| of)?(?: only)? \(?(\d[\d,]*)(k?) tokens/i,
];
const SMALLEST_WINDOW = 500;

/** In tokens. A wrong number would have every later turn compressed, so a doubtful one is no number. */
export function windowNamedIn(text: string): number | undefined {
  const [, digits = "", thousands] = NAMED.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  const window = Number(digits.replaceAll(",", "")) * (thousands ? 1000 : 1);
  return window >= SMALLEST_WINDOW ? window : undefined;
}

/** The output cap counts against the window too. If it takes most of it, compression is not the cure. */
export function capTooLarge(text: string, endpoint: Endpoint | undefined): Omit<ErrorClass, "when"> | undefined {
  const requested = /(\d+) (?:output tokens|in the completion)/.exec(text)?.[1];
  const cap = Number(endpoint?.body.max_tokens ?? endpoint?.body.max_completion_tokens ?? requested);
  const window = windowNamedIn(text);
  if (!window || !(cap > window * 0.6)) return undefined;
  return {
    kind: "model",
    what: `The output cap of ${cap} tokens leaves too little of the context window of {model}.`,
    next: "Lower the model's maxTokens setting (max_tokens in the request), or leave it out.",
  };
}
