/** `--provider hermes`: the provider, the model and the keys that an installed Hermes Agent would use. */
import { ConfigError, type ModelOptions } from "@mini-hermes/five-module";
import { type Entry, type Installation, readInstallation } from "./hermes-files.ts";
import { CUSTOM, HERMES_PROVIDERS, type HermesProvider } from "./hermes-providers.ts";

interface Server extends Entry {
  baseURL: string;
  keys: (string | undefined)[];
  /** Its name in the pool of credentials in auth.json. */
  pool: string;
  /** The variable to set, if it cannot do without a key. */
  needs?: string;
}

export async function hermesModel(wantedName?: string): Promise<ModelOptions> {
  const hermes = await readInstallation();
  const { model } = hermes.config;
  const server = serverOf(hermes);
  const baseURL = server.baseURL.replace(/\/+$/, "");
  const refuse = (problem: string) => new ConfigError(`Hermes in ${hermes.home} ${problem}`);

  const mode = server.api_mode ?? model.api_mode ?? "chat_completions";
  // A server with the Responses API has Chat Completions as well.
  if (!["chat_completions", "codex_responses"].includes(mode) || baseURL.endsWith("/anthropic")) {
    throw refuse("talks to its server in another protocol than Chat Completions. Name a provider with --provider.");
  }
  const name = wantedName ?? model.default ?? model.model ?? server.default_model ?? server.model;
  if (!name) throw refuse('names no model. Run "hermes model", or pass --model.');

  // A login's token expires, and refreshing it here would log Hermes out.
  const pooled = (hermes.auth.credential_pool[server.pool] ?? [])
    .filter((each) => each.auth_type !== "oauth" && sameOrigin(each.base_url ?? baseURL, baseURL))
    .map((each) => each.access_token);
  const keys = [...new Set([...server.keys, ...pooled])].flatMap((key) => key?.trim() || []);
  const unset = keys.join().match(/\$\{([^}]+)\}/)?.[1] ?? (keys.length ? undefined : server.needs);
  if (unset) throw refuse(`has no key. Set ${unset} in its .env file.`);

  return {
    // Hermes uses Gemini's own protocol. Its OpenAI-compatible address is one folder down.
    baseURL: baseURL.replace(/(?<=googleapis\.com\/v1beta)$/, "/openai"),
    name,
    // With no key at all, one from our own environment would be sent to this server.
    apiKey: keys.length ? keys : "none",
    contextWindow: model.context_length ?? server.context_length,
    maxTokens: model.max_tokens,
  };
}

function serverOf(hermes: Installation): Server {
  const { home, config, env, auth } = hermes;
  const { model } = config;
  const asked = normal(model.provider ?? env.HERMES_INFERENCE_PROVIDER ?? "auto");
  const wanted = asked === "auto" && !model.base_url ? (auth.active_provider ?? asked) : asked;

  const known = HERMES_PROVIDERS.find((row) =>
    wanted === "auto" ? !model.base_url && row.keys.some((key) => env[key]) : row.names.includes(wanted),
  );
  if (known) return knownServer(known, hermes, wanted === asked && asked !== "auto");

  const entries = [
    ...Object.entries(config.providers).map(([id, entry]) => ({ id, ...entry })),
    ...config.custom_providers.map((entry) => ({ id: entry.name ?? "", ...entry })),
  ].map((entry) => ({ ...entry, baseURL: entry.api ?? entry.url ?? entry.base_url ?? "" }));
  const isWanted = (name = ""): boolean => normal(name) === wanted.replace(/^custom:/, "");
  const keysOf = (entry?: Entry) => [env[entry?.key_env ?? ""], entry?.api_key];
  const entry = entries.find(({ id, name, baseURL }) => baseURL && (isWanted(id) || isWanted(name)));
  if (entry) return { ...entry, keys: keysOf(entry), pool: `custom:${normal(entry.id)}` };

  const baseURL = env.CUSTOM_BASE_URL || model.base_url;
  if (baseURL && (wanted === "auto" || CUSTOM.includes(wanted))) {
    const twin = entries.find((each) => each.baseURL === baseURL);
    // A vendor's key goes to that vendor alone.
    const vendor = HERMES_PROVIDERS.find((row) => sameOrigin(row.baseURL, baseURL));
    const keys = [model.api_key ?? model.api, ...keysOf(twin), ...(vendor?.keys.map((key) => env[key]) ?? [])];
    return { baseURL, keys, pool: vendor?.names[0] ?? `custom:${normal(twin?.id ?? "")}` };
  }

  const problem =
    wanted === "auto" || CUSTOM.includes(wanted)
      ? 'has no provider set up. Run "hermes model"'
      : `uses "${wanted}", whose login or protocol mini-hermes cannot share. Pass --base-url and --model`;
  throw new ConfigError(`Hermes in ${home} ${problem}, or choose another --provider.`);
}

/** `model.base_url` may be left over from another provider, so it counts only when the config names this one. */
function knownServer(row: HermesProvider, { config: { model }, env }: Installation, isNamed: boolean): Server {
  const [pool = ""] = row.names;
  const configured = isNamed && model.provider && pool !== "openrouter" ? model.base_url : undefined;
  return {
    baseURL: env[row.address ?? ""] || configured || row.baseURL,
    keys: row.keys.map((key) => env[key]),
    pool,
    needs: pool === "lmstudio" ? undefined : row.keys[0],
  };
}

const normal = (name: string): string => name.trim().toLowerCase().replaceAll(" ", "-");

function sameOrigin(a: string, b: string): boolean {
  return URL.canParse(a) && URL.canParse(b) && new URL(a).origin === new URL(b).origin;
}
