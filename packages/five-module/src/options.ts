/** Everything that `createAgent` can be told. */
import type { ModelOptions } from "@mini-hermes/core-loop";
import type { Emit } from "./events.ts";
import type { RetryPolicy } from "./llm-client/backoff.ts";
import type { Layer } from "./seam/layer.ts";
import type { Tool } from "./seam/tool.ts";
import type { SessionStore } from "./sessions/store.ts";

export interface AgentOptions {
  /** Default: from the environment. */
  model?: ModelOptions;
  /** Take over, in order, when `model` keeps failing. */
  fallbacks?: ModelOptions[];
  /** Default: `builtinTools`. */
  tools?: Tool[];
  layers?: Layer[];
  cwd?: string;
  /** Where `SOUL.md` and the layers' own files are. Default: `MINI_HERMES_HOME`, or `~/.mini-hermes`. */
  home?: string;
  /** Who is talking, when one program serves several people. */
  userId?: string;
  onEvent?: Emit;

  /** Without a store, nothing is kept. */
  sessions?: SessionStore;
  /** The session to open or create. Default: a new one. */
  sessionId?: string;

  /** Model calls in a turn, not counting the grace call. Default: 90. */
  maxSteps?: number;
  /** Tokens in and out over a turn. Default: no limit. */
  tokenBudget?: number;
  /** The share of the context window at which history is compressed. Default: 0.7. */
  compressAt?: number;
  /** Default: true. */
  stream?: boolean;
  retry?: Partial<RetryPolicy>;
  /** Further values to mask like keys, such as the keys of providers that are not in use. */
  secrets?: string[];
}
