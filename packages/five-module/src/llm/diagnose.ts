/** Reads the facts of a failure, finds its class, and writes the message that the user will read. */
import type { IncomingHttpHeaders } from "node:http";
import { ConfigError } from "@mini-hermes/core-loop";
import { clip, type Endpoint, isLoopback, PROVIDERS } from "@mini-hermes/core-loop/parts";
import { maskSecretShapes } from "@mini-hermes/core-loop/secret-shapes";
import { AgentError, causesOf, messageOf } from "../base/errors.ts";
import { createSecrets } from "../base/secrets.ts";
import { CLASSES, type ErrorClass, type Facts, UNKNOWN } from "./error-classes.ts";

export interface Diagnosis extends Pick<ErrorClass, "retry" | "rotate" | "reminder"> {
  error: AgentError;
  facts: Facts;
  /** How long the provider asks us to wait. */
  requestedWaitMs: number | undefined;
}

/** The fields that Node, the `openai` SDK and `provider-error.ts` put on their errors. */
interface ErrorFields {
  status?: unknown;
  code?: unknown;
  error?: unknown;
  headers?: IncomingHttpHeaders;
}

/** For a failed attempt at a model call. An error that is already worded, such as a missing key, is thrown again. */
export function diagnoseAttempt(thrown: unknown, mask: (text: string) => string, endpoint: Endpoint): Diagnosis {
  if (thrown instanceof ConfigError || thrown instanceof AgentError) throw thrown;
  const failure = diagnose(thrown, mask, endpoint);
  // We note the window that an overflow error names, so that compression knows how far to go.
  const window = failure.error.kind === "context" && windowNamedIn(failure.facts.text);
  if (window) endpoint.contextWindow = Math.min(endpoint.contextWindow, window);
  return failure;
}

/** The original error is not attached as a cause, because a server may echo the key and a logger would print it. */
export function diagnose(thrown: unknown, mask: (text: string) => string, endpoint?: Endpoint): Diagnosis {
  const chain = causesOf(thrown).map((each) => (each ?? {}) as ErrorFields);
  const details = chain.map(({ code, error }) => `${code ?? ""} ${error ? messageOf(error) : ""}`);
  const message = messageOf(thrown);
  const host = endpoint ? new URL(endpoint.baseURL).hostname : (/127\.0\.0\.1|::1/.exec(message)?.[0] ?? "");
  const facts: Facts = {
    status: chain.map((each) => each.status).find((value) => typeof value === "number"),
    text: [message, ...details].join(" "),
    message: clip(maskSecretShapes(mask(message)), 600).replace(/[\s\p{Cc}]+/gu, " "),
    server: `${endpoint?.provider} ${host} ${endpoint?.name}`,
    isLocal: isLoopback(host) && !message.includes("proxy"),
  };

  const found = CLASSES.find(({ when }) => when(facts)) ?? UNKNOWN;
  const capClass = found.kind === "context" || facts.status === 400 ? capTooLarge(facts.text, endpoint) : undefined;
  const { kind, what, next, retry, rotate, reminder } = capClass ?? found;
  const values = placeholders(endpoint);
  const fill = (text: string): string => mask(text.replace(/\{(\w+)\}/g, (_, name: string) => values[name] ?? name));
  // Without an endpoint, a sentence may start with "the server". An address or a model's name keeps its case.
  const headline = fill(what).replace(/^the /, "The ");
  const error = new AgentError(kind, headline, facts.message, fill(next));
  return { error, facts, requestedWaitMs: requestedWait(facts, chain[0]?.headers), retry, rotate, reminder };
}

/** In milliseconds. `Retry-After` holds seconds or a date. Gemini has no such header, and puts the wait in the body. */
function requestedWait(facts: Facts, headers: IncomingHttpHeaders = {}): number | undefined {
  const retryAfter = headers["retry-after"] || undefined;
  const inBody = /retryDelay\W+([\d.]+)s/.exec(facts.text) ?? /(?:retry|try again) in ([\d.]+)s\b/i.exec(facts.text);
  const waits = [
    Number(headers["retry-after-ms"] || undefined),
    Number(retryAfter) * 1000,
    Date.parse(String(retryAfter)) - Date.now(),
    Number(inBody?.[1]) * 1000,
  ];
  return waits.find((wait) => wait >= 0);
}

/** Any failure as a person should read it: what happened, why, and what to do, with secrets masked. */
export function digest(error: unknown, options: { stack?: boolean; secrets?: string[] } = {}): string {
  const { mask } = createSecrets(options.secrets);
  const isWorded = error instanceof AgentError || error instanceof ConfigError;
  const { message } = isWorded ? error : diagnose(error, mask).error;
  const frames = options.stack && error instanceof Error ? (error.stack?.match(/^\s+at .*/gm) ?? []) : [];
  return maskSecretShapes(mask([message, ...frames].join("\n")));
}

/** Where each server states its context window in an overflow error. The second group is the "k" of "128k". */
const WINDOW_PATTERNS = [
  /(?:n_ctx"?:|max_model_len=) ?(\d+)/, // llama.cpp, vLLM
  /(?:context (?:length|size|window)|prompt length|limit)(?: is| of)?(?: only)? \(?(\d[\d,]*)(k?) tokens/i, // OpenAI
  /(?:tokens|\+ \d+) > (\d+)/, // Anthropic
  /input length should be \[1, ?(\d+)/i, // Qwen
  /model token limit:? \(?(\d+)/i, // Kimi
  /maximum number of tokens allowed \(?(\d+)/i, // Gemini
];
const SMALLEST_WINDOW = 500;

/** In tokens. A figure that is too small would have every later turn compressed, so a doubtful one is ignored. */
function windowNamedIn(text: string): number | undefined {
  const [, digits = "", thousands] = WINDOW_PATTERNS.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  const window = Number(digits.replaceAll(",", "")) * (thousands ? 1000 : 1);
  return window >= SMALLEST_WINDOW ? window : undefined;
}

/** The output cap counts against the window too. If the cap takes most of the window, compression cannot help. */
function capTooLarge(text: string, endpoint: Endpoint | undefined): Omit<ErrorClass, "when"> | undefined {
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

function placeholders(endpoint: Endpoint | undefined): Record<string, string | undefined> {
  const { name = "the model", baseURL = "the server", keyVariable = "the key's variable" } = endpoint ?? {};
  // A key for a provider's Chinese site does not work on its international one, nor the other way round.
  const row = PROVIDERS[endpoint?.provider ?? ""];
  const other = row?.otherAddresses && [row, ...row.otherAddresses].find((address) => address.baseURL !== baseURL);
  const otherSite = other ? ` If your account is at ${other.baseURL}, give that as the base URL.` : "";
  const addresses = endpoint?.olderBaseURL ? `${row?.baseURL} or ${endpoint.olderBaseURL}` : baseURL;
  return { model: name, address: baseURL, addresses, key: keyVariable, otherSite };
}
