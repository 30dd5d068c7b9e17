/** Reads the facts off a failure, finds its class, and words it for a person. */
import type { Endpoint } from "@mini-hermes/core-loop/parts";
import { clip } from "@mini-hermes/core-loop/parts";
import { AgentError, causesOf, messageOf } from "../base/errors.ts";
import { CLASSES, type ErrorClass, type Facts, UNKNOWN } from "./error-classes.ts";
import { capTooLarge } from "./window.ts";

export interface Diagnosis extends Pick<ErrorClass, "retry" | "rotate"> {
  error: AgentError;
  facts: Facts;
  headers: Headers | undefined;
}

/** The fields that the SDK, Node and our own reader put on their errors. */
interface Fields {
  status?: unknown;
  code?: unknown;
  error?: unknown;
  headers?: Headers;
}

/** The original error is not attached as a cause: a server may echo the key, and a logger would print it. */
export function diagnose(thrown: unknown, mask: (text: string) => string, endpoint?: Endpoint): Diagnosis {
  const chain = causesOf(thrown).map((each) => (each ?? {}) as Fields);
  const status = chain.map((each) => each.status).find((value) => typeof value === "number");
  const details = chain.map(({ code, error }) => `${code ?? ""} ${error ? messageOf(error) : ""}`);
  const message = messageOf(thrown);
  const isLocal = isLoopback(
    endpoint ? new URL(endpoint.baseURL).hostname : (/127\.0\.0\.1|::1/.exec(message)?.[0] ?? ""),
  );
  const facts = { status, text: [message, ...details].join(" "), isLocal: isLocal && !message.includes("proxy") };

  const found = CLASSES.find(({ when }) => when(facts)) ?? UNKNOWN;
  const cap = found.kind === "context" || status === 400 ? capTooLarge(facts.text, endpoint) : undefined;
  const { kind, what, next, retry, rotate } = cap ?? found;
  const fill = (text: string): string =>
    mask(text.replace(/\{(\w+)\}/g, (_, name: string) => placeholders(endpoint)[name] ?? name));
  const why = clip(maskLookalikes(mask(message)), 600).replace(/[\s\p{Cc}]+/gu, " ");
  return { error: new AgentError(kind, fill(what), why, fill(next)), facts, headers: chain[0]?.headers, retry, rotate };
}

function placeholders(endpoint: Endpoint | undefined): Record<string, string | undefined> {
  const { name = "the model", baseURL = "the server", keyVariable = "the key's variable" } = endpoint ?? {};
  return { model: name, address: baseURL, key: keyVariable };
}

/** Secrets that nobody configured can still turn up in an error: a proxy's password, a key in a header. */
export function maskLookalikes(text: string): string {
  return text.replace(/(?<=:\/\/)[^\s/@]+(?=@)|\bsk-[\w-]{8,}|(?<=Bearer )[\w.~+/-]{8,}/g, "[masked]");
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?)$/.test(hostname);
}
