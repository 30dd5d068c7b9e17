/** `/model`: shows the model and what the server offers, switches to another one, and stores that choice. */

import { PROVIDERS } from "@mini-hermes/core-loop/parts";
import { ConfigError, digest, type ModelOptions } from "@mini-hermes/five-module";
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
    return app.notice(
      "A newer mini-hermes chose this session's model, so that choice is ignored. /model sets it again.",
    );
  }

  const { provider, baseUrl, model, api, origin } = stored;
  const before = modelText(app);
  try {
    const namesServer = provider || baseUrl;
    const choice = namesServer ? { provider, baseUrl, model, api } : { ...serverFlags(app), model };
    if (!namesServer && origin !== currentOrigin(app)) throw new ConfigError(`It was on another server, ${origin}.`);
    await useChoice(choice, app);
    if (modelText(app) !== before) app.notice(`Using ${modelText(app)}, which /model chose in this session.`);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    app.notice(
      `This session's model, ${model ?? provider}, is not used now. ${digest(error, { secrets: app.secrets })}`,
    );
  }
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
  return { ...serverFlags(app), model: first };
}

/** The flags that select the server in use. */
function serverFlags({ modelChoice, flags }: App): ModelFlags {
  const { provider, baseUrl, api, contextWindow } = modelChoice ?? flags;
  return { provider, baseUrl, api, contextWindow };
}

async function useChoice(choice: ModelFlags, app: App): Promise<void> {
  const model: ModelOptions = await chooseModel(choice, app.settings);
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
    origin: currentOrigin(app),
  };
  session.state.set(STATE_KEY, JSON.parse(JSON.stringify(stored)));
}

const currentOrigin = (app: App): string => new URL(app.agent.model().baseURL).origin;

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
async function offeredModels({ agent }: App, signal: AbortSignal): Promise<string[]> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), LIST_TIMEOUT_MS);
  try {
    return await agent.listModels({ signal: AbortSignal.any([signal, timeout.signal]) });
  } catch {
    return [];
  } finally {
    clearTimeout(timer);
  }
}
