/** Works out which model to talk to: what the caller gave, then the environment, then the provider's row. */
import { ConfigError } from "./config-error.ts";
import { splitKeys } from "./keys.ts";
import { PROVIDERS, type Provider } from "./providers.ts";

export interface ModelOptions {
  /** deepseek, openai, openrouter, gemini, ollama or llama.cpp. Default: the first whose key is set. */
  provider?: string;
  /** Any OpenAI-compatible address. */
  baseURL?: string;
  /** From step 2 on, several keys take turns when one is refused. */
  apiKey?: string | string[];
  name?: string;
  /** In tokens. Step 2 compresses history before it fills this. */
  contextWindow?: number;
  /** A cap on each reply, in tokens. Default: the provider's own. */
  maxTokens?: number;
  /** Further fields for every request, such as `temperature`. */
  body?: Record<string, unknown>;
}

export interface Endpoint extends Pick<Provider, "baseURL" | "contextWindow" | "noThinking"> {
  /** A row of the provider table, or "custom". */
  provider: string;
  name: string;
  /** Empty for a server that needs none. */
  keys: string[];
  keyVariable: string;
  body: Record<string, unknown>;
}

/** Contacts nothing. Throws a `ConfigError` that says what to set when something is missing. */
export function resolveEndpoint(given: ModelOptions = {}, env: NodeJS.ProcessEnv = process.env): Endpoint {
  // The three MINI_HERMES_ variables describe one endpoint. Naming a provider sets all of it aside.
  const setAside = given.provider && given.provider !== "custom" && !given.baseURL && env.MINI_HERMES_BASE_URL;
  const { MINI_HERMES_BASE_URL, MINI_HERMES_API_KEY, MINI_HERMES_MODEL } = setAside ? ({} as typeof env) : env;

  const address = parseAddress(given.baseURL || MINI_HERMES_BASE_URL);
  const provider = given.provider?.toLowerCase() || guessProvider(address, env);
  const row = address && provider === "custom" ? { baseURL: address, contextWindow: 128_000 } : rowOf(provider);
  const baseURL = address ?? row.baseURL;

  // A provider's key goes to that provider's address and to no other.
  const ownVariable = sameOrigin(baseURL, row.baseURL) ? row.keyVariable : undefined;
  const keys = [given.apiKey, ownVariable && env[ownVariable], MINI_HERMES_API_KEY].map(splitKeys).find((k) => k[0]);
  const keyVariable = ownVariable ?? "MINI_HERMES_API_KEY";
  if (!keys && ownVariable) throw new ConfigError(noKey(provider, ownVariable));
  if (keys?.some((key) => /[^!-~]/.test(key))) {
    throw new ConfigError(`The key holds a space or a character that no key has. Copy it into ${keyVariable} again.`);
  }

  const name = given.name || MINI_HERMES_MODEL || row.model;
  if (!name) throw new ConfigError(`No model is named for ${baseURL}. Set MINI_HERMES_MODEL, or pass --model.`);

  for (const size of ["contextWindow", "maxTokens"] as const) {
    const tokens = given[size] ?? 1;
    if (!(tokens >= 1)) throw new ConfigError(`${size} is ${tokens}. Give a number of tokens, 1 or more.`);
  }
  const cap = given.maxTokens && { [row.capField ?? "max_tokens"]: given.maxTokens };
  const body = { ...row.body?.(name), ...cap, ...given.body };
  const contextWindow = given.contextWindow ?? row.contextWindow;
  return { provider, baseURL, name, keys: keys ?? [], keyVariable, contextWindow, body, noThinking: row.noThinking };
}

function guessProvider(address: string | undefined, env: NodeJS.ProcessEnv): string {
  const rows = Object.entries(PROVIDERS);
  if (address) return rows.find(([, row]) => sameOrigin(row.baseURL, address))?.[0] ?? "custom";
  return rows.find(([, row]) => row.keyVariable && env[row.keyVariable]?.trim())?.[0] ?? "deepseek";
}

function rowOf(provider: string): Provider {
  const row = Object.hasOwn(PROVIDERS, provider) && PROVIDERS[provider];
  if (row) return row;
  const names = Object.keys(PROVIDERS).join(", ");
  throw new ConfigError(`There is no provider named "${provider}". Choose one of ${names}, or give a base URL.`);
}

function parseAddress(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ConfigError("The base URL is not a web address. Write it in full, like http://localhost:8080/v1.");
  }
  if (url.username || url.password) {
    throw new ConfigError("The base URL holds a password. Take it out, and put the key in MINI_HERMES_API_KEY.");
  }
  // People paste the whole request address.
  return url.href.replace(/(\/chat\/completions)?\/*$/, "");
}

function sameOrigin(a: string, b: string): boolean {
  return new URL(a).origin === new URL(b).origin;
}

function noKey(provider: string, variable: string): string {
  return (
    `There is no API key for ${provider}. Set ${variable}. For another provider, set its key (such as OPENAI_API_KEY); ` +
    "for a server of your own, set MINI_HERMES_BASE_URL and MINI_HERMES_MODEL."
  );
}
