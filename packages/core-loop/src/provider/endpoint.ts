/** Works out which model to talk to: from the caller's options first, then the environment, then the provider table. */
import { once } from "node:events";
import { connect } from "node:net";
import { factsAbout, type ModelFacts, type Price } from "./catalog.ts";
import { ConfigError } from "./config-error.ts";
import { splitKeys } from "./keys.ts";
import { type Address, type Api, addressesOf, PROVIDERS, type Provider } from "./providers.ts";

export interface ModelOptions {
  /** A name in the provider table, such as deepseek, openai, anthropic or ollama. Default: the first whose key is set. */
  provider?: string;
  /** The address of any compatible server. */
  baseURL?: string;
  /** The wire format, from step 2 on. Default: the provider's, and "chat" for any other address. */
  api?: Api;
  /** From step 2 on, the next key is tried when one is refused. */
  apiKey?: string | string[];
  name?: string;
  /** In tokens. Step 2 compresses history before it fills this. Default: the model's, if it is known. */
  contextWindow?: number;
  /** A cap on each reply, in tokens. Default: the provider's own. */
  maxTokens?: number;
  /** Further fields for every request, such as `temperature`. */
  body?: Record<string, unknown>;
  /** Further HTTP headers for every request. */
  headers?: Record<string, string>;
  /** For cost estimates. Default: the listed price, if there is one. */
  price?: Price;
  /** Whether the model can see images. Default: they are sent, unless the model is known to be text-only. */
  vision?: boolean;
}

export interface Endpoint extends ModelFacts, Pick<Provider, "baseURL" | "olderBaseURL" | "noThinking"> {
  /** A name in the provider table, or "custom". */
  provider: string;
  name: string;
  /** Empty for a server that needs none. */
  keys: string[];
  keyVariable: string;
  contextWindow: number;
  /** Further fields for a Chat Completions request, whatever `api` is. Step 1 sends these. */
  body: Record<string, unknown>;
  api?: Api;
  headers?: Record<string, string>;
}

type Environment = NodeJS.ProcessEnv;

const DEFAULT_WINDOW = 128_000;

/** Fields that show that a `body` was written for this format and not for Chat Completions. */
const FIELDS_OF: Record<Api, string[]> = {
  chat: [],
  responses: ["reasoning", "text", "max_output_tokens", "include", "truncation"],
  messages: ["output_config", "stop_sequences", "cache_control", "top_k"],
};
/** Fields that mean the same in Chat Completions and in Responses. */
const SHARED_FIELDS = ["service_tier", "metadata", "store", "user", "prompt_cache_key", "parallel_tool_calls"];

/** Contacts nothing. Throws a `ConfigError` that says what to set when something is missing. */
export function resolveEndpoint(options: ModelOptions = {}, environment: Environment = process.env): Endpoint {
  checkOptions(options);
  const env = withoutOtherServer(options, environment);
  const redirect = findRedirect(options, env);
  const given = { ...options, ...redirect?.options };
  const givenURL = parseAddress(given.baseURL || env.MINI_HERMES_BASE_URL);
  const provider = given.provider?.toLowerCase() || guessProvider(givenURL, given, env);
  const row = givenURL && provider === "custom" ? { baseURL: givenURL } : rowOf(provider);

  // `own` is undefined for a proxy. A provider's key goes to that provider's addresses and to no other.
  const own = chooseAddress(row, givenURL, given, env);
  const baseURL = givenURL ?? own?.baseURL ?? row.baseURL;
  const { keys, keyVariable } = chooseKeys(provider, row, own?.keyVariable, given, env);

  // Like its key, a provider's model variable holds only at the address that it was set with.
  const isOwnModel = !companion(own?.keyVariable, "BASE_URL", env);
  const nameInEnvironment = companion(redirect?.keyVariable ?? (isOwnModel ? own?.keyVariable : ""), "MODEL", env);
  const name = given.name || env.MINI_HERMES_MODEL || nameInEnvironment || own?.model || row.model;
  if (!name) {
    const message = `No model is named for ${baseURL}. Set MINI_HERMES_MODEL, or pass --model.`;
    throw new ConfigError(message, { missing: "model" });
  }

  const api = given.api ?? chooseApi(row, baseURL, Boolean(own), given);
  const cap = given.maxTokens && { [row.capField ?? "max_tokens"]: given.maxTokens };
  const chatFields = isWrittenFor(api, given.body) ? {} : given.body;
  const seller = own ? baseURL : row.baseURL;
  const facts = factsAbout(name, isLoopback(new URL(seller).hostname) ? undefined : seller);
  return {
    provider,
    baseURL: api === "messages" ? withVersion(baseURL) : baseURL,
    olderBaseURL: givenURL ? undefined : row.olderBaseURL,
    api,
    name,
    keys,
    keyVariable: redirect?.keyVariable ?? keyVariable,
    headers: given.headers,
    body: { ...row.body?.(name), ...cap, ...chatFields },
    noThinking: row.noThinking,
    contextWindow: given.contextWindow ?? facts.contextWindow ?? row.contextWindow ?? DEFAULT_WINDOW,
    vision: given.vision ?? facts.vision,
    price: given.price ?? facts.price,
    priceList: given.price ? undefined : facts.priceList,
  };
}

/** The address to send to. llama.cpp has changed its default port, so the older one is used if only it is open. */
export async function findServer({ baseURL, olderBaseURL }: Endpoint): Promise<string> {
  if (!olderBaseURL || (await isListening(baseURL))) return baseURL;
  return (await isListening(olderBaseURL)) ? olderBaseURL : baseURL;
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?)$/.test(hostname);
}

/** The three MINI_HERMES_ variables describe one server. Naming a provider sets all three aside. */
function withoutOtherServer({ provider, baseURL }: ModelOptions, env: Environment): Environment {
  if (!provider || provider === "custom" || baseURL || !env.MINI_HERMES_BASE_URL) return env;
  return { ...env, MINI_HERMES_BASE_URL: "", MINI_HERMES_API_KEY: "", MINI_HERMES_MODEL: "" };
}

/**
 * OPENAI_BASE_URL says where OPENAI_API_KEY is to be used, and the same holds for every provider's pair of variables.
 * If such a pair applies to this model, we treat it as if the caller had passed that address and that key.
 */
function findRedirect(given: ModelOptions, env: Environment) {
  const givenURL = parseAddress(given.baseURL || env.MINI_HERMES_BASE_URL);
  const named = given.provider?.toLowerCase();
  // With an address, any provider's pair may point at it. With none, only the chosen provider's pair counts.
  const namedFirst = Object.keys(PROVIDERS).sort((a, b) => Number(b === named) - Number(a === named));
  const providers = givenURL ? namedFirst : [named || guessProvider(undefined, given, env)];

  for (const provider of providers) {
    const row = rowOf(provider);
    const keyVariable = chooseAddress(row, undefined, given, env)?.keyVariable;
    const text = companion(keyVariable, "BASE_URL", env);
    if (!keyVariable || !text || (givenURL && !(URL.canParse(text) && sameOrigin(givenURL, text)))) continue;

    const baseURL = givenURL ?? parseAddress(text, keyVariable.replace("API_KEY", "BASE_URL"));
    const keys = [given.apiKey, givenURL && env.MINI_HERMES_API_KEY, env[keyVariable], env.MINI_HERMES_API_KEY];
    // The address may be another provider's, as when OPENAI_BASE_URL names DeepSeek or Ollama.
    const owner = guessProvider(baseURL, given, env);
    const options: ModelOptions = {
      provider: (givenURL && named) || (owner === "custom" ? provider : owner),
      baseURL,
      apiKey: keys.find((key) => splitKeys(key).length),
      api: given.api ?? (row.api === "messages" ? "messages" : undefined),
    };
    return { keyVariable, options };
  }
  return undefined;
}

/** The value of a variable that goes with a key's variable, such as OPENAI_MODEL for OPENAI_API_KEY. */
function companion(keyVariable: string | undefined, suffix: "BASE_URL" | "MODEL", env: Environment) {
  return keyVariable && env[keyVariable.replace("API_KEY", suffix)]?.trim();
}

function guessProvider(url: string | undefined, given: ModelOptions, env: Environment): string {
  const firstWith = (test: (address: Address, row: Provider) => unknown): string | undefined =>
    Object.entries(PROVIDERS).find(([, row]) => addressesOf(row).some((address) => test(address, row)))?.[0];

  if (url) return firstWith((address) => sameOrigin(address.baseURL, url)) ?? "custom";
  // A key that is given without a provider is DeepSeek's, and it wins over the providers that are chosen last.
  const hasBareKey = splitKeys(given.apiKey).length > 0 || Boolean(env.MINI_HERMES_API_KEY?.trim());
  return firstWith((address, row) => keyAt(address, env) && !(row.chosenLast && hasBareKey)) ?? "deepseek";
}

function rowOf(provider: string): Provider {
  const row = Object.hasOwn(PROVIDERS, provider) && PROVIDERS[provider];
  if (row) return row;
  const names = Object.keys(PROVIDERS).join(", ");
  throw new ConfigError(`There is no provider named "${provider}". Choose one of ${names}, or give a base URL.`);
}

/** The provider's address that matches the given URL or, if none is given, the one that the key is for. */
function chooseAddress(row: Provider, url: string | undefined, given: ModelOptions, env: Environment) {
  const addresses = addressesOf(row).filter(({ baseURL }) => !url || sameOrigin(baseURL, url));
  const keyFor = (address: Address): string | undefined => splitKeys(given.apiKey)[0] ?? keyAt(address, env);
  const byPrefix = addresses.find((address) => address.keyPrefix && keyFor(address)?.startsWith(address.keyPrefix));
  return byPrefix ?? addresses.find(keyFor) ?? addresses[0];
}

function keyAt({ keyVariable }: Pick<Address, "keyVariable">, env: Environment): string | undefined {
  return keyVariable && splitKeys(env[keyVariable])[0];
}

function chooseKeys(provider: string, row: Provider, own: string | undefined, given: ModelOptions, env: Environment) {
  const general = "MINI_HERMES_API_KEY";
  // Someone who gives an address and the general key means that key, even if another tool's variable is set too.
  const variables = row.chosenLast && !given.provider ? [general, own] : [own, general];
  // A key that was set together with another address must not come here.
  const isForElsewhere = (variable?: string): boolean => variable === own && Boolean(companion(own, "BASE_URL", env));
  const found = variables.find((variable) => keyAt({ keyVariable: variable }, env) && !isForElsewhere(variable));
  const givenKeys = splitKeys(given.apiKey);
  const keys = givenKeys.length ? givenKeys : splitKeys(found && env[found]);
  const keyVariable = own ?? general;

  if (own && !keys.length && isForElsewhere(own) && env[own]) {
    const urlVariable = own.replace("API_KEY", "BASE_URL");
    const message = `${own} is only sent to the address in ${urlVariable}. Unset ${urlVariable}, or set ${general}.`;
    throw new ConfigError(message, { missing: "key" });
  }
  if (own && !keys.length) {
    const message =
      `There is no API key for ${provider}. Set ${own}. For another provider, set its key (such as OPENAI_API_KEY or ` +
      "ANTHROPIC_API_KEY); for a server of your own, set MINI_HERMES_BASE_URL and MINI_HERMES_MODEL.";
    throw new ConfigError(message, { missing: "key" });
  }
  if (keys.some((key) => /[^!-~]/.test(key))) {
    throw new ConfigError(`The key holds a space or a character that no key has. Copy it into ${keyVariable} again.`);
  }
  return { keys, keyVariable };
}

/** A provider's own format is the default, but a set-up that was made for Chat Completions stays on it. */
function chooseApi(row: Provider, baseURL: string, isOwnAddress: boolean, given: ModelOptions): Api {
  // MiniMax and others serve Messages under this path, beside Chat Completions.
  if (/\/anthropic(\/v1)?$/.test(baseURL)) return "messages";
  const { api = "chat" } = row;
  if (api === "messages" && given.provider) return api;
  // Many proxies for OpenAI serve only Chat Completions.
  if (!isOwnAddress) return "chat";
  const hasChatField = Object.keys(given.body ?? {}).some((field) => !SHARED_FIELDS.includes(field));
  return hasChatField && !isWrittenFor(api, given.body) ? "chat" : api;
}

function isWrittenFor(api: Api, body: object = {}): boolean {
  return FIELDS_OF[api].some((field) => field in body);
}

function checkOptions({ api, contextWindow, maxTokens, price, headers = {} }: ModelOptions): void {
  if (api !== undefined && !Object.hasOwn(FIELDS_OF, api)) {
    throw new ConfigError(`There is no api named "${api}". Choose chat, responses or messages.`);
  }
  for (const [option, tokens = 1] of Object.entries({ contextWindow, maxTokens })) {
    if (!(tokens >= 1)) throw new ConfigError(`${option} is ${tokens}. Give a number of tokens, 1 or more.`);
  }
  const dollars = price ? [price.input, price.output, price.cached ?? 0, price.cacheWrite ?? 0] : [];
  if (!dollars.every((each) => Number.isFinite(each) && each >= 0)) {
    throw new ConfigError(
      "price needs input and output in US dollars a million tokens, like { input: 2, output: 10 }.",
    );
  }
  for (const [header, value] of Object.entries(headers)) {
    if (/^[\w.-]+$/.test(header) && typeof value === "string" && /^[\t -~]*$/.test(value)) continue;
    // The value may be a secret, and so may a name that is really a whole "Name: value" line.
    const shown = /^[\w.-]*/.exec(header)?.[0];
    throw new ConfigError(`The header "${shown}" cannot be sent. Give a name and one line of ASCII text as its value.`);
  }
}

function parseAddress(text: string | undefined, source = "The base URL"): string | undefined {
  if (!text?.trim()) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ConfigError(`${source} is not a web address. Write it in full, like http://localhost:8080/v1.`);
  }
  if (url.username || url.password) {
    throw new ConfigError(`${source} holds a password. Take it out, and put the key in MINI_HERMES_API_KEY.`);
  }
  // People paste the whole request address.
  return url.href.replace(/(\/chat\/completions|(?<=\/v1)\/(responses|messages))?\/*$/, "");
}

/** Anthropic's SDK adds "/v1" by itself, so addresses for Messages are usually written without it. */
function withVersion(baseURL: string): string {
  const url = new URL(baseURL);
  if (/\/v\d+$/.test(url.pathname)) return baseURL;
  url.pathname = `${url.pathname.replace(/\/$/, "")}/v1`;
  return url.href;
}

function sameOrigin(a: string, b: string): boolean {
  return new URL(a).origin === new URL(b).origin;
}

async function isListening(url: string): Promise<boolean> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname);
  const connected = await once(socket, "connect").catch(() => undefined);
  socket.destroy();
  return connected !== undefined;
}
