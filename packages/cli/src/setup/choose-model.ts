/**
 * Chooses the model. Flags win over the environment, and the environment wins over the settings file.
 *
 * The three sources cannot be merged field by field, because a key belongs to one server and must never be sent to
 * another. So we choose the server first, and use the file's `model` section only if it describes that server.
 */
import { resolveEndpoint } from "@mini-hermes/core-loop";
import { PROVIDERS } from "@mini-hermes/core-loop/parts";
import { ConfigError, type ModelOptions } from "@mini-hermes/five-module";
import type { Flags } from "../flags.ts";
import type { Settings } from "./settings-schema.ts";

export type ModelFlags = Pick<Flags, "provider" | "baseUrl" | "model" | "api" | "contextWindow">;

/** These variables describe the main model only, so they are blanked when we resolve any other. */
const WITHOUT_MAIN_MODEL = { MINI_HERMES_BASE_URL: "", MINI_HERMES_API_KEY: "", MINI_HERMES_MODEL: "" };

export async function chooseModel(flags: ModelFlags, settings: Settings): Promise<ModelOptions> {
  const { env } = process;
  const { provider, baseURL, ...details } = settings.model ?? {};
  const serverInFlags = { provider: flags.provider?.toLowerCase(), baseURL: flags.baseUrl };
  const serverInFile = { provider, baseURL };
  const namedServer = [serverInFlags, { baseURL: env.MINI_HERMES_BASE_URL }, serverInFile].find(namesServer);
  const server: ModelOptions = namedServer ?? { provider: providerWithStoredKey(settings) };
  const overrides = withoutUndefined({ name: flags.model, api: flags.api, contextWindow: flags.contextWindow });

  if (server.provider === "hermes") {
    if (server.baseURL) throw new ConfigError("The provider hermes brings its own address. Leave the base URL out.");
    const fromHermes = await (await import("./hermes.ts")).hermesModel(flags.model);
    return { ...fromHermes, ...(provider === "hermes" && detailsFor(flags.model, details)), ...overrides };
  }

  // Where a variable names the model, we leave the name out, and the library reads the variable itself.
  const ownName = server.provider && env.MINI_HERMES_BASE_URL ? undefined : env.MINI_HERMES_MODEL;
  const nameInEnvironment = ownName || nameInProviderVariable(server);
  const applicable = detailsFor(flags.model ?? nameInEnvironment, details);
  let model: ModelOptions = {};
  if (namesServer(serverInFile)) {
    if (provider !== "hermes" && addressOf(serverInFile, WITHOUT_MAIN_MODEL) === addressOf(server)) model = applicable;
  } else if (!namedServer) {
    model = applicable;
  } else if (!details.name || details.name === (flags.model ?? nameInEnvironment)) {
    // The section names no server, so it holds no key, and its facts about the model are true on any server.
    const { contextWindow, price, vision, api } = applicable;
    model = { contextWindow, price, vision, api: server.provider ? undefined : api };
  }

  const hasKeyInEnvironment = tryResolve({ ...server, name: "any" })?.keys.length;
  const apiKey = hasKeyInEnvironment ? undefined : (model.apiKey ?? storedKeys(server, settings));
  const name = nameInEnvironment ? undefined : model.name;
  return withoutUndefined({ ...model, ...withoutUndefined(server), apiKey, name, ...overrides });
}

export function chooseFallbacks(settings: Settings): ModelOptions[] {
  return (settings.fallbacks ?? []).map((model, index) => {
    if (!namesServer(model)) return model;
    const env = { ...process.env, ...WITHOUT_MAIN_MODEL };
    try {
      const hasKey = model.apiKey || tryResolve(model, env)?.keys.length;
      const apiKey = hasKey ? model.apiKey : storedKeys(model, settings, WITHOUT_MAIN_MODEL);
      const fallback = withoutUndefined({ ...model, apiKey });
      // Report a mistake now, and not when the main model has already failed.
      resolveEndpoint(fallback, env);
      return fallback;
    } catch (error) {
      throw new ConfigError(`settings.json, fallbacks[${index}]: ${(error as Error).message}`);
    }
  });
}

/**
 * The price and `vision` describe one model, so we drop them if the user asks for a different one.
 * The window stays, because a local server often gives every model the same small window.
 */
function detailsFor(name: string | undefined, details: ModelOptions): ModelOptions {
  if (!name || !details.name || name === details.name) return details;
  const { price, vision, ...aboutServer } = details;
  return aboutServer;
}

/** The value of a variable such as OPENAI_MODEL, if the library would use it for this server. */
function nameInProviderVariable(server: ModelOptions): string | undefined {
  const { name, keyVariable = "" } = tryResolve(server) ?? tryResolve({ ...server, apiKey: "any" }) ?? {};
  return name === process.env[keyVariable.replace("API_KEY", "MODEL")]?.trim() ? name : undefined;
}

/** A key under `keys` in the file is treated like the provider's variable: it goes only to that provider's address. */
function storedKeys(server: ModelOptions, { keys = {} }: Settings, env?: object): ModelOptions["apiKey"] {
  const { provider, keyVariable } = resolveServer(server, env);
  return keyVariable === "MINI_HERMES_API_KEY" ? undefined : keys[provider];
}

/**
 * Returns undefined if the library should choose from the environment. A provider marked `chosenLast` often has its
 * variable set for other tools, so it never wins over a key that the user wrote into our own settings.
 */
function providerWithStoredKey({ keys = {} }: Settings): string | undefined {
  const fromEnvironment = tryResolve({ name: "any" })?.provider;
  if (fromEnvironment && !PROVIDERS[fromEnvironment]?.chosenLast) return undefined;
  const inTableOrder = Object.keys(PROVIDERS).filter((provider) => keys[provider]);
  return inTableOrder[0];
}

/** Throws for an unknown provider or a bad address. A missing key is not an error here: direct mode needs none. */
function resolveServer({ provider, baseURL }: ModelOptions, env?: object) {
  return resolveEndpoint({ provider, baseURL, name: "any", apiKey: "any" }, { ...process.env, ...env });
}

function tryResolve(model: ModelOptions, env?: NodeJS.ProcessEnv) {
  try {
    return resolveEndpoint(model, env);
  } catch {
    return undefined;
  }
}

const addressOf = (server: ModelOptions, env?: object): string => resolveServer(server, env).baseURL;
const namesServer = ({ provider, baseURL }: ModelOptions): boolean => Boolean(provider || baseURL?.trim());

function withoutUndefined(model: ModelOptions): ModelOptions {
  return Object.fromEntries(Object.entries(model).filter(([, value]) => value !== undefined));
}
