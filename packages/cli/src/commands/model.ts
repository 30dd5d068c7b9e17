/** `/model`: shows the model and what the server offers, switches to another one, and stores that choice. */
import { resolveEndpoint } from "@mini-hermes/core-loop";
import { PROVIDERS } from "@mini-hermes/core-loop/parts";
import { ConfigError, digest } from "@mini-hermes/five-module";
import { untilAborted } from "@mini-hermes/five-module/layer";
import { excerpt } from "../output/style.ts";
import { chooseModel, type ModelFlags } from "../setup/choose-model.ts";
import { secretsOfModel } from "../setup/settings.ts";
import type { App } from "../types.ts";

const STATE_KEY = "cli.model";
const STATE_VERSION = 1;
const LIST_TIMEOUT_MS = 5000;
const MAX_LISTED = 40;

/** What a session stores about `/model`. It never holds a key or a header: those are looked up again on resume. */
interface StoredChoice extends Pick<ModelFlags, "provider" | "baseUrl" | "model" | "api"> {
  version: number;
  /** The origin of the server that the model was on, such as `https://api.deepseek.com`. */
  origin: string;
  /** The origin of MINI_HERMES_BASE_URL at that time, or "" if it was not set. */
  environmentOrigin: string;
}

export async function modelCommand(args: string, app: App, signal: AbortSignal): Promise<string> {
  if (!args) return describeModels(app, signal);

  const choice = parseChoice(args, app);
  try {
    await useChoice(choice, app);
  } catch (error) {
    // The library's message recommends a flag or a variable, and the user cannot set either in a running REPL.
    const isNameMissing = error instanceof ConfigError && error.missing === "model";
    throw isNameMissing ? new ConfigError(`Name the model too: /model ${args} <name>.`) : error;
  }
  await storeChoice(app);
  if (choice.model) await warnIfNotOffered(choice.model, app, signal);
  return `Now using ${modelText(app)}.`;
}

/** Call this after a session opens. It switches to the model that `/model` last chose in that session. */
export async function restoreModel(app: App): Promise<void> {
  const { session } = await app.agent.inspect();
  const stored = session.state.get<StoredChoice>(STATE_KEY);
  if (!stored) return storeChoice(app);
  if (stored.version !== STATE_VERSION) {
    return app.notice("A newer mini-hermes chose this session's model, so it is ignored. /model sets it again.");
  }

  const before = modelText(app);
  try {
    await useChoice(await choiceToRestore(stored, app), app);
    if (modelText(app) !== before) app.notice(`Using ${modelText(app)}, which /model chose in this session.`);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const reason = digest(error, { secrets: app.secrets });
    const name = stored.model ?? stored.provider;
    app.notice(`The model that /model chose in this session, ${name}, is not used. ${reason}`);
  }
}

/** Throws a `ConfigError` if the stored choice no longer fits the flags and the environment. */
async function choiceToRestore(stored: StoredChoice, app: App): Promise<ModelFlags> {
  const { provider, baseUrl, model, api } = stored;
  const flagsNameServer = app.flags.provider || app.flags.baseUrl;
  if ((provider || baseUrl) && !flagsNameServer) {
    // MINI_HERMES_API_KEY would be sent to the stored address, although it now belongs to another server.
    const hasKeyMoved = ![stored.origin, stored.environmentOrigin].includes(environmentOrigin());
    if (baseUrl && process.env.MINI_HERMES_API_KEY && hasKeyMoved) {
      throw new ConfigError("MINI_HERMES_BASE_URL has changed since then. /model chooses it again.");
    }
    return { provider, baseUrl, model, api: app.flags.api ?? api, contextWindow: app.flags.contextWindow };
  }

  const choice = { ...serverFlags(app.flags), model };
  const { baseURL } = resolveEndpoint(await chooseModel(choice, app.settings));
  if (originOf(baseURL) !== stored.origin) throw new ConfigError(`It is on another server, ${stored.origin}.`);
  return choice;
}

export function modelText(app: App): string {
  const problem = whyNoModel(app);
  if (problem) return `none. ${problem}`;
  const { name, baseURL } = app.agent.model();
  return `${name} at ${baseURL}`;
}

/** Says what is missing, such as a key, or returns undefined if a model is ready to use. */
export function whyNoModel({ agent }: App): string | undefined {
  try {
    agent.model();
    return undefined;
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
}

function parseChoice(args: string, app: App): ModelFlags {
  const [first = "", name, api, ...extra] = args.split(/\s+/);
  if (extra.length || !(api === undefined || api === "chat" || api === "responses" || api === "messages")) {
    throw new ConfigError(
      "Use: /model <name>, /model <provider> [name], or /model <url> <name> [chat | responses | messages].",
    );
  }
  if (first.includes("://")) return { baseUrl: first, model: name, api };
  if (name || first === "hermes" || Object.hasOwn(PROVIDERS, first.toLowerCase()))
    return { provider: first, model: name, api };
  return { ...serverFlags(app.modelChoice ?? app.flags), model: first };
}

function serverFlags({ provider, baseUrl, api, contextWindow }: ModelFlags): ModelFlags {
  return { provider, baseUrl, api, contextWindow };
}

async function useChoice(choice: ModelFlags, app: App): Promise<void> {
  const model = await chooseModel(choice, app.settings);
  app.secrets.push(...secretsOfModel(model));
  app.agent.useModel(model);
  app.modelChoice = choice;
}

async function storeChoice(app: App): Promise<void> {
  if (!app.modelChoice) return;
  const { session } = await app.agent.inspect();
  const { provider, baseUrl, model, api } = app.modelChoice;
  // Some gateways take the key in the address, as in `?api-key=...`. Such an address is not stored.
  const mayHoldKey = baseUrl !== undefined && (baseUrl.includes("?") || session.mask(baseUrl) !== baseUrl);
  const server = mayHoldKey ? {} : { provider, baseUrl, api };
  const stored: StoredChoice = {
    version: STATE_VERSION,
    ...server,
    model: model && session.mask(model),
    origin: originOf(app.agent.model().baseURL),
    environmentOrigin: environmentOrigin(),
  };
  session.state.set(STATE_KEY, JSON.parse(JSON.stringify(stored)));
}

const originOf = (url = ""): string => (URL.canParse(url) ? new URL(url).origin : "");
const environmentOrigin = (): string => originOf(process.env.MINI_HERMES_BASE_URL);

async function describeModels(app: App, signal: AbortSignal): Promise<string> {
  if (whyNoModel(app)) return modelText(app);
  const { name: current, api } = app.agent.model();
  const heading = `${modelText(app)} (${api} format)`;
  const names = await offeredModels(app, signal);
  if (!names.length) return `${heading}\nThe server did not list its models. /model <name> switches to another one.`;

  const rows = names.slice(0, MAX_LISTED).map((name) => `${name === current ? "*" : " "} ${excerpt(name)}`);
  if (names.length > MAX_LISTED) rows.push(`  … and ${names.length - MAX_LISTED} more`);
  return [heading, "The server offers these models. /model <name> switches to one.", ...rows].join("\n");
}

/** This is only a warning, because many servers accept names that they do not list. */
async function warnIfNotOffered(name: string, app: App, signal: AbortSignal): Promise<void> {
  const names = await offeredModels(app, signal);
  // Gemini lists "gemini-x" as "models/gemini-x", and Ollama lists "qwen3" as "qwen3:latest".
  const spellings = [name, `models/${name}`, `${name}:latest`];
  if (!names.length || names.some((each) => spellings.includes(each))) return;

  const similar = names.filter((each) => each.toLowerCase().includes(name.toLowerCase().slice(0, 5))).slice(0, 3);
  const hint = similar.length ? `Did you mean ${similar.join(" or ")}?` : "/model lists the names.";
  app.notice(`The server does not list a model named "${name}", so it may refuse the next message. ${hint}`);
}

/** Returns an empty list if the server has no list of models, or is slow to send it. */
function offeredModels({ agent }: App, signal: AbortSignal): Promise<string[]> {
  return untilAborted(AbortSignal.timeout(LIST_TIMEOUT_MS), () => agent.listModels({ signal })).catch(() => []);
}
