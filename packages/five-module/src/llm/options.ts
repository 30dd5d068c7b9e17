/** What an LLMClient can be told, and the defaults for the rest. */
import type { ModelOptions } from "@mini-hermes/core-loop";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { Emit, Usage } from "../types/events.ts";
import { createModels, type Models } from "./models.ts";

export interface LLMClientOptions {
  /** Default: from the environment. */
  model?: ModelOptions;
  /** These take over, in order, when `model` keeps failing. */
  fallbacks?: ModelOptions[];
  retry?: Partial<RetryPolicy>;
  /** Default: true. */
  stream?: boolean;
  onEvent?: Emit;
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

const DEFAULT_POLICY: RetryPolicy = { retries: 4, baseMs: 500, maxMs: 60_000, stallMs: 180_000 };

export interface LLMSettings {
  models: Models;
  policy: RetryPolicy;
  stream: boolean;
  mask(text: string): string;
  emit: Emit;
  /** For `model_start` and `model_end`, which background calls send too. */
  emitAlways: Emit;
  reportUsage(usage: Usage, background: boolean, cost: number | undefined): void;
}

export function withDefaults(options: LLMClientOptions): LLMSettings {
  const { secrets = createSecrets(), stream = true, onEvent: emit = () => {} } = options;
  const givenPolicy = Object.entries(options.retry ?? {}).filter(([, value]) => value !== undefined);
  return {
    models: options.models ?? createModels(options.model, options.fallbacks ?? [], secrets),
    policy: { ...DEFAULT_POLICY, ...Object.fromEntries(givenPolicy) },
    stream,
    mask: secrets.mask,
    emit,
    emitAlways: emit,
    reportUsage(usage, background, cost) {
      options.onUsage?.(usage, cost);
      emit({ type: "usage", usage, background, cost });
    },
  };
}
