/**
 * Flags over the environment over the settings file.
 *
 * These cannot be merged field by field. A key and a model's name belong to one server, and must not follow
 * the user to another. So the server is chosen first, and the file's `model` counts only if it is about that one.
 */
import { resolveEndpoint } from "@mini-hermes/core-loop";
import { ConfigError, type ModelOptions } from "@mini-hermes/five-module";
import type { Flags } from "../flags.ts";
import type { Settings } from "./settings.ts";

export type ModelFlags = Pick<Flags, "provider" | "baseUrl" | "model" | "contextWindow">;

/** As five-module resolves a fallback: these variables describe the main model alone. */
const NOT_MAIN = { MINI_HERMES_BASE_URL: "", MINI_HERMES_API_KEY: "", MINI_HERMES_MODEL: "" };

export async function chooseModel(flags: ModelFlags, settings: Settings): Promise<ModelOptions> {
  const { env } = process;
  const { provider, baseURL, ...details } = settings.model ?? {};
  const flagged = { provider: flags.provider?.toLowerCase(), baseURL: flags.baseUrl };
  const named = [flagged, { baseURL: env.MINI_HERMES_BASE_URL }, { provider, baseURL }].find(namesServer);
  const server: ModelOptions = named ?? { provider: providerWithKey(settings) };
  const overrides = withoutGaps({ name: flags.model, contextWindow: flags.contextWindow });

  if (server.provider === "hermes") {
    if (server.baseURL) throw new ConfigError("The provider hermes brings its own address. Leave the base URL out.");
    const fromHermes = await (await import("./hermes.ts")).hermesModel(flags.model);
    return { ...fromHermes, ...(provider === "hermes" && details), ...overrides };
  }

  const filed = namesServer({ provider, baseURL }) ? { provider, baseURL } : undefined;
  const isFiled = filed ? provider !== "hermes" && addressOf(filed, NOT_MAIN) === addressOf(server) : !named;
  const model = { ...(isFiled && details), ...withoutGaps(server) };
  // The library reads the environment itself, and knows when it applies. It only needs the field left empty.
  const fromEnvironment = tryResolve({ ...server, name: "any" });
  const hasNamedModel = env.MINI_HERMES_MODEL && !(server.provider && env.MINI_HERMES_BASE_URL);
  const apiKey = fromEnvironment?.keys.length ? undefined : (model.apiKey ?? filedKeys(server, settings));
  return withoutGaps({ ...model, apiKey, name: hasNamedModel ? undefined : model.name, ...overrides });
}

export function chooseFallbacks(settings: Settings): ModelOptions[] {
  return (settings.fallbacks ?? []).map((model, index) => {
    if (!namesServer(model)) return model;
    const env = { ...process.env, ...NOT_MAIN };
    try {
      const hasKey = model.apiKey || tryResolve(model, env)?.keys.length;
      const chosen = hasKey ? model : withoutGaps({ ...model, apiKey: filedKeys(model, settings, NOT_MAIN) });
      resolveEndpoint(chosen, env);
      return chosen;
    } catch (error) {
      throw new ConfigError(`settings.json, fallbacks[${index}]: ${(error as Error).message}`);
    }
  });
}

export function isProvider(provider: string): boolean {
  return provider === "hermes" || Boolean(tryResolve({ provider, name: "any", apiKey: "any" }, {}));
}

/** The file's `keys` are like the providers' variables: each goes to its provider's own address only. */
function filedKeys(server: ModelOptions, { keys = {} }: Settings, env?: object): ModelOptions["apiKey"] {
  const { provider, keyVariable } = locate(server, env);
  return keyVariable === "MINI_HERMES_API_KEY" ? undefined : keys[provider as keyof typeof keys];
}

/** Undefined leaves the choice to the library, which takes the first provider whose variable is set. */
function providerWithKey({ keys = {} }: Settings): string | undefined {
  return tryResolve({ name: "any" }) ? undefined : Object.keys(keys)[0];
}

/** Throws for an unknown provider or a bad address, but not for a missing key: direct mode needs none. */
function locate({ provider, baseURL }: ModelOptions, env?: object) {
  return resolveEndpoint({ provider, baseURL, name: "any", apiKey: "any" }, { ...process.env, ...env });
}

function tryResolve(model: ModelOptions, env?: NodeJS.ProcessEnv) {
  try {
    return resolveEndpoint(model, env);
  } catch {
    return undefined;
  }
}

const addressOf = (server: ModelOptions, env?: object): string => locate(server, env).baseURL;
const namesServer = ({ provider, baseURL }: ModelOptions): boolean => Boolean(provider || baseURL?.trim());

function withoutGaps(model: ModelOptions): ModelOptions {
  return Object.fromEntries(Object.entries(model).filter(([, value]) => value !== undefined));
}
