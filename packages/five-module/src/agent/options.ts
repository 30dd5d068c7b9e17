/** The options of `createAgent`, their defaults, and the checks that name a mistake in them. */
import { ConfigError } from "@mini-hermes/core-loop";
import type { z } from "zod";
import { type Folders, locateProject } from "../base/folders.ts";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { Modules } from "../conversation-loop.ts";
import { checkUserId, type SessionBackend } from "../history/backend.ts";
import type { Layer } from "../layer-hooks.ts";
import type { PromptLanguage } from "../layers/chinese-prompt.ts";
import { hasProject } from "../layers/create-session.ts";
import { subfolderInstructions } from "../layers/instruction-files.ts";
import { lastOfEachName } from "../layers/run-hooks.ts";
import { Models } from "../llm/models.ts";
import type { ModelCallOptions } from "../llm/options.ts";
import type { LLMClient } from "../llm-client.ts";
import type { LoopController } from "../loop-controller.ts";
import type { MessageStore } from "../message-store.ts";
import type { ToolRunner } from "../tool-runner.ts";
import { builtinTools } from "../tools/builtin.ts";
import type { TurnContext } from "../turn-context.ts";
import type { Emit } from "../types/events.ts";
import type { Session } from "../types/session.ts";
import type { Tool } from "../types/tool.ts";
import { checkOutputSchema } from "./typed-answer.ts";

/** `model`, `fallbacks`, `retry`, `stream` and `onEvent` are described in llm/options.ts. */
export interface AgentOptions<Output = unknown> extends ModelCallOptions {
  /** Who the agent is and what it is for. It replaces the system prompt's opening blocks, which say "mini-hermes". */
  instructions?: string;
  /** The shape of the answer, as a `z.object`. Each finished turn then has an `output` of that type. */
  output?: z.ZodType<Output>;
  /** Default: `builtinTools`, or with a `userId` none. */
  tools?: Tool[];
  layers?: Layer[];
  /** Your own module in place of any of the five. */
  modules?: OwnModules;
  cwd?: string;
  /** Where `SOUL.md` and the layers' own files are. Default: `MINI_HERMES_HOME`, or `~/.mini-hermes`. */
  home?: string;
  /** Who is talking, if not the machine's owner. They get nothing from the home folder, and no project without `cwd`. */
  userId?: string;
  /** The language of the system prompt's first four blocks. Tools and layers stay in English. Default: "en". */
  promptLanguage?: PromptLanguage;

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
  /** More values to mask like keys, such as the keys of providers that are not in use. */
  secrets?: string[];
  /** Environment variables that commands get although their names look like keys. A model's key is never passed. */
  passEnv?: string[];
}

export interface BuiltInModules extends Modules {
  context: TurnContext;
  controller: LoopController;
  llm: LLMClient;
  runner: ToolRunner;
  store: MessageStore;
}

/**
 * The `modules` option. Each function runs for every session and child agent, and is given the module to replace.
 * It returns a whole module, or only the members that should differ. The rest come from the built-in one.
 */
type OwnModules = {
  [Name in keyof Modules]?: (builtIn: BuiltInModules[Name], session: Session) => Partial<BuiltInModules[Name]>;
};

/** What all the sessions of one agent share. A number that is left undefined gets its default from its module. */
export interface AgentConfig
  extends Omit<AgentOptions, "model" | "fallbacks" | "cwd" | "home" | "secrets" | "passEnv"> {
  tools: Tool[];
  layers: Layer[];
  models: Models;
  secrets: Secrets;
  folders: Folders;
  hasProject: boolean;
  onEvent: Emit;
}

/** A record, so that the compiler notices when AgentOptions gains a member. */
const KNOWN_OPTIONS: Record<keyof AgentOptions, true> = {
  model: true,
  fallbacks: true,
  instructions: true,
  output: true,
  tools: true,
  layers: true,
  modules: true,
  cwd: true,
  home: true,
  userId: true,
  promptLanguage: true,
  onEvent: true,
  sessions: true,
  sessionId: true,
  maxSteps: true,
  tokenBudget: true,
  compressAt: true,
  stream: true,
  retry: true,
  secrets: true,
  passEnv: true,
};
const MODULE_NAMES = ["context", "controller", "llm", "runner", "store"];

export function resolveOptions(options: AgentOptions): AgentConfig {
  const { model, fallbacks, cwd, home, secrets: moreSecrets, passEnv, ...rest } = options;
  checkNames("createAgent", options, Object.keys(KNOWN_OPTIONS));
  checkNames("`modules`", options.modules ?? {}, MODULE_NAMES);
  for (const [name, build] of Object.entries(options.modules ?? {})) {
    if (typeof build !== "function") throw new ConfigError(`modules.${name} must be a function: (builtIn) => yours.`);
  }
  // `userId: request.user?.id` with nobody logged in must not give a stranger the owner's shell and memory.
  if ("userId" in options) checkUserId(options.userId);
  if (typeof (options.instructions ?? "") !== "string") throw new ConfigError("`instructions` must be a string.");
  if (options.output !== undefined) checkOutputSchema(options.output);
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
    tools: options.tools ?? (options.userId === undefined ? builtinTools : []),
    layers: [subfolderInstructions, ...lastOfEachName(options.layers ?? [])],
    models: new Models({ model, fallbacks }, secrets),
    secrets,
    folders: locateProject({ cwd, home }),
    hasProject: hasProject(options),
    onEvent: (event) => options.onEvent?.(event),
  };
}

function checkNames(owner: string, given: object, known: string[]): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown) throw new ConfigError(`${owner} has no option "${unknown}". Its options are: ${known.join(", ")}.`);
}

function checkRange(name: string, value: number | undefined, least: number, most = Number.POSITIVE_INFINITY): void {
  if (value === undefined || (typeof value === "number" && value >= least && value <= most)) return;
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
  throw new ConfigError(`${name} is ${value}. Give a number ${range}.`);
}
