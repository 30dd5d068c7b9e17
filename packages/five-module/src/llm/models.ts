/** The models that an agent may use, and what it has learned about each. Its sessions and children share this. */
import { type ModelOptions, resolveEndpoint } from "@mini-hermes/core-loop";
import { type Api, type Endpoint, splitKeys } from "@mini-hermes/core-loop/parts";
import { SECRET_NAME } from "@mini-hermes/core-loop/secret-shapes";
import type { Secrets } from "../base/secrets.ts";
import type { Quirk } from "./known-quirks.ts";

export interface KnownEndpoint extends Endpoint {
  api: Api;
  /** Names the provider in stored replies. A custom server is known by its model, because its address may change. */
  source: string;
  /** The options as the user gave them. */
  options: ModelOptions;
  /** After the model has failed, a fallback is tried first until this time. */
  skipUntil: number;
  quirks: Set<Quirk>;
  /** Images, and replies with signed reasoning, that the server has refused. */
  refused: WeakSet<object>;
  /** Images of which the user has been told that they are not sent. */
  announced: WeakSet<object>;
  /** Tools that are left out, because the server refused their schemas or their number. */
  refusedTools: Set<string>;
  /** The largest output cap that the server accepts, once it has named one. */
  outputLimit?: number;
  /** The context window that Ollama reported, or null if it was asked and did not say. */
  ollamaWindow?: number | null;
  warnedOfCutPrompt?: boolean;
  /** Whether the last reply began with reasoning that had a `</think>` but no `<think>`. */
  omitsThinkStart?: boolean;
}

export class Models {
  /** Resolved on first use, so that an agent with no key can still list and run its tools. */
  private endpoints: KnownEndpoint[] | undefined;

  constructor(
    private readonly options: { model?: ModelOptions; fallbacks?: ModelOptions[] },
    private readonly secrets: Secrets,
  ) {
    secrets.add([options.model, ...(options.fallbacks ?? [])].flatMap(secretsIn));
  }

  /** In the order to try them. This is also the credential check: it throws if a key is missing. */
  chain(): KnownEndpoint[] {
    this.endpoints ??= resolveAll(this.options.model, this.options.fallbacks);
    const failedRecently = (endpoint: KnownEndpoint): number => Number(endpoint.skipUntil > Date.now());
    return this.endpoints.toSorted((a, b) => failedRecently(a) - failedRecently(b));
  }

  active(): KnownEndpoint {
    return this.chain()[0] as KnownEndpoint;
  }

  use(model: ModelOptions): void {
    this.endpoints = resolveAll(model, this.options.fallbacks);
    this.secrets.add(secretsIn(model));
  }
}

function resolveAll(model: ModelOptions = {}, fallbacks: ModelOptions[] = []): KnownEndpoint[] {
  const main = knownEndpoint(model, process.env);
  // These variables describe the main model. Its key must not follow a fallback to another address.
  const env = { ...process.env, MINI_HERMES_BASE_URL: "", MINI_HERMES_API_KEY: "", MINI_HERMES_MODEL: "" };
  // A fallback that names no server is another model on the main one, with a price and abilities of its own.
  const baseURL = main.olderBaseURL ? undefined : main.baseURL;
  const server = { provider: main.provider, baseURL, apiKey: main.keys, api: main.api };
  const sameServer = { ...model, ...server, price: undefined, vision: undefined };
  const others = fallbacks.map((each) => (each.provider || each.baseURL ? each : { ...sameServer, ...each }));
  return [main, ...others.map((options) => knownEndpoint(options, env))];
}

function knownEndpoint(options: ModelOptions, env: NodeJS.ProcessEnv): KnownEndpoint {
  const { api = "chat", ...endpoint } = resolveEndpoint(options, env);
  return {
    ...endpoint,
    api,
    source: endpoint.provider === "custom" ? `custom:${endpoint.name}` : endpoint.provider,
    options,
    skipUntil: 0,
    quirks: new Set(),
    refused: new WeakSet(),
    announced: new WeakSet(),
    refusedTools: new Set(),
  };
}

function secretsIn({ apiKey, headers = {} }: ModelOptions = {}): string[] {
  const credentials = Object.entries(headers).filter(([name]) => SECRET_NAME.test(name));
  return [...splitKeys(apiKey), ...credentials.map(([, value]) => String(value).replace(/^(Bearer|Basic) /i, ""))];
}
