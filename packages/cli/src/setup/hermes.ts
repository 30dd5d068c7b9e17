/** `--provider hermes`: finds the provider, model, wire format and keys that an installed Hermes Agent would use. */
import type { Api } from "@mini-hermes/core-loop/parts";
import { ConfigError, type ModelOptions } from "@mini-hermes/five-module";
import { type Entry, type Installation, readInstallation } from "./hermes-files.ts";
import {
  API_MODES,
  CUSTOM_PROVIDER_NAMES,
  HERMES_PROVIDERS,
  type HermesProvider,
  KIMI_CODING_PLAN,
  modeOfAddress,
} from "./hermes-providers.ts";

interface Server {
  baseURL: string;
  /** Hermes' name for the wire format, if the configuration or the provider fixes one. */
  mode?: string;
  keys: (string | undefined)[];
  /** The server's name in the credential pool of auth.json. */
  pool: string;
  /** The variable to set, if the server cannot be used without a key. */
  keyVariable?: string;
  /** Its entry under `providers` or `custom_providers`. */
  entry?: Entry;
}

export async function hermesModel(wantedName?: string): Promise<ModelOptions> {
  const hermes = await readInstallation();
  const { model } = hermes.config;
  const server = findServer(hermes);
  const { entry = {} } = server;
  const baseURL = server.baseURL.replace(/\/+$/, "");
  const refusal = (problem: string) => new ConfigError(`Hermes in ${hermes.home} ${problem}`);

  const mode = server.mode ?? modeOfAddress(baseURL);
  const api = API_MODES.get(mode);
  if (!api) throw refusal(`uses the api_mode "${mode}", which mini-hermes does not have. Choose another --provider.`);
  if (entry.ssl_ca_cert && !process.env.NODE_EXTRA_CA_CERTS) {
    throw refusal(`sets ssl_ca_cert for this server. Set NODE_EXTRA_CA_CERTS to that file, and start again.`);
  }
  const name = wantedName ?? model.default ?? model.model ?? entry.default_model ?? entry.model;
  if (!name) throw refusal('names no model. Run "hermes model", or pass --model.');

  const pooledKeys = apiKeysInPool(hermes, server.pool)
    .filter((credential) => sameOrigin(credential.base_url ?? baseURL, baseURL))
    .map((credential) => credential.access_token);
  const keys = [...new Set([...server.keys, ...pooledKeys])].flatMap((key) => key?.trim() || []);
  const headers = { ...model.default_headers, ...model.extra_headers, ...entry.extra_headers };
  const unsetReference = [...keys, ...Object.values(headers)].join().match(/\$\{([^}]+)\}/)?.[1];
  const unsetVariable = unsetReference ?? (keys.length ? undefined : server.keyVariable);
  if (unsetVariable) throw refusal(`has no key. Set ${unsetVariable} in its .env file.`);

  return {
    baseURL: ourBaseURL(baseURL, api),
    api,
    name,
    // If we passed no key at all, the library would send this server a key from our own environment.
    apiKey: keys.length ? keys : "none",
    headers,
    body: entry.extra_body,
    contextWindow: model.context_length ?? entry.models?.[name]?.context_length ?? entry.context_length,
    maxTokens: model.max_tokens ?? entry.max_output_tokens ?? entry.max_tokens,
  };
}

function findServer(hermes: Installation): Server {
  const { home, config, env, auth } = hermes;
  const { model } = config;
  const configured = normalise(model.provider ?? env.HERMES_INFERENCE_PROVIDER ?? "auto");
  const wanted = configured === "auto" && !model.base_url ? (auth.active_provider ?? configured) : configured;

  const entries = [
    ...Object.entries(config.providers).map(([id, entry]) => ({ id, ...entry })),
    ...config.custom_providers.map((entry) => ({ id: entry.name ?? "", ...entry })),
  ]
    .filter(({ enabled }) => enabled !== false)
    .map((entry) => ({ ...entry, baseURL: entry.api ?? entry.url ?? entry.base_url ?? "" }));
  const isWanted = (name = ""): boolean => normalise(name) === wanted.replace(/^custom:/, "");
  const keysOf = (entry?: Entry) => [env[entry?.key_env ?? entry?.api_key_env ?? ""], entry?.api_key];
  // A vendor's own variable, such as OPENAI_API_KEY, is used only if the address is that vendor's.
  const vendorAt = (url: string) => HERMES_PROVIDERS.find((row) => sameOrigin(row.baseURL, url));
  const vendorKeys = (url: string) => vendorAt(url)?.keyVariables.map((key) => env[key]) ?? [];

  const entry = entries.find(({ id, name, baseURL }) => baseURL && (isWanted(id) || isWanted(name)));
  const builtIn = HERMES_PROVIDERS.find((row) =>
    wanted === "auto" ? !model.base_url && row.keyVariables.some((key) => env[key]) : row.names.includes(wanted),
  );
  // An entry of the user's may take an alias such as "kimi", but not a provider's main name.
  if (builtIn && (!entry || builtIn.names[0] === wanted)) {
    return builtInServer(builtIn, hermes, Boolean(model.provider) && configured !== "auto");
  }

  if (entry) {
    const { baseURL } = entry;
    const mode = knownMode(entry.api_mode ?? entry.transport);
    const keys = [...keysOf(entry), ...vendorKeys(baseURL)];
    return { baseURL, mode, keys, pool: `custom:${normalise(entry.id)}`, entry };
  }

  const isCustom = wanted === "auto" || CUSTOM_PROVIDER_NAMES.includes(wanted);
  const baseURL = env.CUSTOM_BASE_URL || model.base_url;
  if (baseURL && isCustom) {
    const sameServer = entries.find((each) => each.baseURL.replace(/\/+$/, "") === baseURL.replace(/\/+$/, ""));
    const keys = [model.api, ...keysOf(model), ...keysOf(sameServer), ...vendorKeys(baseURL)];
    const pool = vendorAt(baseURL)?.names[0] ?? `custom:${normalise(sameServer?.id ?? "")}`;
    // For a server that has no entry of its own, Hermes treats "codex_responses" as left over from another provider.
    const mode = knownMode(model.api_mode) === "codex_responses" ? undefined : knownMode(model.api_mode);
    return { baseURL, mode, keys, pool, entry: sameServer };
  }

  const problem = isCustom
    ? 'has no provider set up. Run "hermes model"'
    : `uses "${wanted}", which is disabled, or needs a login that mini-hermes cannot share. Pass --base-url and --model`;
  throw new ConfigError(`Hermes in ${home} ${problem}, or choose another --provider.`);
}

/** `model.base_url` and `model.api_mode` may be left over from another provider, unless the config names this one. */
function builtInServer(row: HermesProvider, hermes: Installation, isNamed: boolean): Server {
  const { env } = hermes;
  const { model } = hermes.config;
  const [pool = ""] = row.names;
  const keys = row.keyVariables.map((variable) => env[variable]);

  let configuredURL = isNamed && pool !== "openrouter" ? model.base_url : undefined;
  if (pool === "anthropic" && configuredURL && modeOfAddress(configuredURL) !== "anthropic_messages") {
    if (!/^https:\/\/[^/]+\.(anthropic|claude|azure)\.com(\/|$)/.test(configuredURL)) configuredURL = undefined;
  }
  const firstKey = keys.find(Boolean) ?? apiKeysInPool(hermes, pool)[0]?.access_token;
  const isKimiPlan = pool.startsWith("kimi-coding") && firstKey?.startsWith(KIMI_CODING_PLAN.keyPrefix);
  const defaultURL = isKimiPlan ? KIMI_CODING_PLAN.baseURL : row.baseURL;
  // Hermes' set-up writes the provider's usual address into the config, and that must not override the key's own.
  if (configuredURL?.replace(/\/+$/, "") === row.baseURL) configuredURL = undefined;

  return {
    baseURL: env[row.addressVariable ?? ""] || configuredURL || defaultURL,
    mode: row.mode ?? (isNamed || !model.provider ? knownMode(model.api_mode) : undefined),
    keys,
    pool,
    keyVariable: pool === "lmstudio" ? undefined : row.keyVariables[0],
  };
}

/** Leaves out logins. Their tokens expire, and refreshing one here would log Hermes out. */
function apiKeysInPool({ auth }: Installation, pool: string) {
  return (auth.credential_pool[pool] ?? []).filter(({ auth_type }) => auth_type !== "oauth");
}

/** Hermes ignores a mode that it does not know, and then chooses by the address. */
function knownMode(mode: string | undefined): string | undefined {
  return mode && API_MODES.has(mode.toLowerCase()) ? mode.toLowerCase() : undefined;
}

function ourBaseURL(hermesURL: string, api: Api): string {
  // Hermes uses Anthropic's SDK, which adds "/v1" to the address.
  if (api === "messages") return hermesURL.replace(/(\/v1)?$/, "/v1");
  // Hermes uses Gemini's own protocol. The OpenAI-compatible address is one level below it.
  return hermesURL.replace(/(?<=googleapis\.com\/v1beta)$/, "/openai");
}

const normalise = (name: string): string => name.trim().toLowerCase().replaceAll(" ", "-");

function sameOrigin(a: string, b: string): boolean {
  return URL.canParse(a) && URL.canParse(b) && new URL(a).origin === new URL(b).origin;
}
