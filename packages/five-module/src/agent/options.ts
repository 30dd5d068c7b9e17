/** The options of `createAgent`, their defaults, and the checks that name a mistake in them. */
import { ConfigError, type ModelOptions } from "@mini-hermes/core-loop";
import { locateProject } from "../base/folders.ts";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { SessionBackend } from "../history/backend.ts";
import type { Layer } from "../layer-hooks.ts";
import type { PromptLanguage } from "../layers/chinese-prompt.ts";
import { subfolderInstructions } from "../layers/instruction-files.ts";
import { lastOfEachName } from "../layers/run-hooks.ts";
import { createModels, type Models } from "../llm/models.ts";
import type { RetryPolicy } from "../llm/options.ts";
import { builtinTools } from "../tools/builtin.ts";
import type { Emit } from "../types/events.ts";
import type { Session } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";

export interface AgentOptions {
  /** Default: from the environment. */
  model?: ModelOptions;
  /** These take over, in order, when `model` keeps failing. */
  fallbacks?: ModelOptions[];
  /** Default: `builtinTools`. */
  tools?: Tool[];
  layers?: Layer[];
  cwd?: string;
  /** Where `SOUL.md` and the layers' own files are. Default: `MINI_HERMES_HOME`, or `~/.mini-hermes`. */
  home?: string;
  /** Who is talking, when one program serves several people. */
  userId?: string;
  /** The language of the system prompt's first four blocks. Tools and layers stay in English. Default: "en". */
  promptLanguage?: PromptLanguage;
  onEvent?: Emit;

  /** Without a store, nothing is kept. */
  sessions?: SessionBackend;
  /** The session to open or create. Default: a new one. */
  sessionId?: string;

  /** Model calls in one turn, not counting the last call after a limit. Default: 90. */
  maxSteps?: number;
  /** Tokens in and out in one turn. Default: no limit. */
  tokenBudget?: number;
  /** The share of the context window at which history is compressed. Default: 0.7. */
  compressAt?: number;
  /** Default: true. */
  stream?: boolean;
  retry?: Partial<RetryPolicy>;
  /** More values to mask like keys, such as the keys of providers that are not in use. */
  secrets?: string[];
  /** Environment variables that commands get although their names look like keys. A model's key is never passed. */
  passEnv?: string[];
}

/** What all the sessions of one agent share. A number that is left undefined gets its default from its module. */
export interface AgentConfig
  extends Omit<AgentOptions, "model" | "fallbacks" | "cwd" | "home" | "secrets" | "passEnv"> {
  tools: Tool[];
  layers: Layer[];
  models: Models;
  secrets: Secrets;
  folders: Pick<Session, "cwd" | "root" | "home">;
  onEvent: Emit;
}

export function resolveOptions(options: AgentOptions): AgentConfig {
  const { model, fallbacks = [], cwd, home, secrets: moreSecrets, passEnv, ...rest } = options;
  checkRange("maxSteps", options.maxSteps, 1);
  checkRange("tokenBudget", options.tokenBudget, 1);
  checkRange("compressAt", options.compressAt, 0.01, 1);
  checkRange("contextWindow", model?.contextWindow ?? undefined, 1);
  for (const [name, value] of Object.entries(options.retry ?? {})) checkRange(`retry.${name}`, value, 0, 2 ** 31 - 1);
  if (![undefined, "en", "zh"].includes(options.promptLanguage)) {
    throw new ConfigError(`promptLanguage is ${JSON.stringify(options.promptLanguage)}. Use "en" or "zh".`);
  }

  const secrets = createSecrets(moreSecrets, passEnv);
  return {
    ...rest,
    tools: options.tools ?? builtinTools,
    layers: [subfolderInstructions, ...lastOfEachName(options.layers ?? [])],
    models: createModels(model, fallbacks, secrets),
    secrets,
    folders: locateProject({ cwd, home }),
    onEvent: (event) => options.onEvent?.(event),
  };
}

function checkRange(name: string, value: number | undefined, least: number, most = Number.POSITIVE_INFINITY): void {
  if (value === undefined || (typeof value === "number" && value >= least && value <= most)) return;
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
  throw new ConfigError(`${name} is ${value}. Give a number ${range}.`);
}
