/** What an LLMClient can be told, and the defaults for the rest. */
import type { ModelOptions } from "@mini-hermes/core-loop";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { Emit, Usage } from "../types/events.ts";
import { Models } from "./models.ts";

/** `createAgent` takes these too. */
export interface ModelCallOptions {
  /** Default: from the environment. */
  model?: ModelOptions;
  /** These take over, in order, when `model` keeps failing. */
  fallbacks?: ModelOptions[];
  retry?: Partial<RetryPolicy>;
  /** Default: true. */
  stream?: boolean;
  onEvent?: Emit;
}

export interface LLMClientOptions extends ModelCallOptions {
  /** Called with the tokens of every attempt, including one that failed, and their cost in US dollars if it is known. */
  onUsage?(usage: Usage, cost?: number): void;
  /** The clients of one agent share these two. When `models` is given, `model` and `fallbacks` are not used. */
  models?: Models;
  secrets?: Secrets;
}

export interface RetryPolicy {
  /** Further tries on one model after the first. */
  retries: number;
  /** The first wait. Each later one is twice the one before (exponential backoff). */
  baseMs: number;
  /** The longest wait, whatever the server asks for. */
  maxMs: number;
  /** How long a server may send nothing at all. */
  stallMs: number;
}

export interface LLMSettings extends Required<Pick<LLMClientOptions, "models" | "stream" | "onEvent" | "onUsage">> {
  policy: RetryPolicy;
  mask(text: string): string;
  /** For the events that the user sees, which a background call does not send. All others go to `onEvent`. */
  emit: Emit;
}

export function withDefaults(options: LLMClientOptions): LLMSettings {
  const { secrets = createSecrets(), stream = true, onEvent = () => {}, onUsage = () => {} } = options;
  const { retries = 4, baseMs = 500, maxMs = 60_000, stallMs = 180_000 } = options.retry ?? {};
  const policy = { retries, baseMs, maxMs, stallMs };
  const models = options.models ?? new Models(options, secrets);
  return { models, policy, stream, mask: secrets.mask, onEvent, emit: onEvent, onUsage };
}
