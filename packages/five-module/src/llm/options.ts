/** What an LLMClient can be told, and the defaults for the rest. */
import type { ModelOptions } from "@mini-hermes/core-loop";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { Emit, Usage } from "../types/events.ts";
import { DEFAULT_POLICY, type RetryPolicy } from "./backoff.ts";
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
  /** Called with the tokens of every attempt, including one that failed. */
  onUsage?(usage: Usage): void;
  /** The clients of one agent share these two. When `models` is given, `model` and `fallbacks` are not used. */
  models?: Models;
  secrets?: Secrets;
}

export interface LLMSettings {
  models: Models;
  policy: RetryPolicy;
  stream: boolean;
  mask(text: string): string;
  emit: Emit;
  reportUsage(usage: Usage, background: boolean): void;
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
    reportUsage(usage, background) {
      options.onUsage?.(usage);
      emit({ type: "usage", usage, background });
    },
  };
}
