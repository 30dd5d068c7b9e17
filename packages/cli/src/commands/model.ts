/** `/model`: another model for the same session, chosen by the same rules as at the start. */
import { ConfigError, type ModelOptions } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import { chooseModel, isProvider } from "../setup/choose-model.ts";
import { whyNoModel } from "./respond.ts";

export async function switchModel(args: string, app: App): Promise<string> {
  if (!args) return modelText(app);
  const model = await modelNamed(args.split(/\s+/), app);
  try {
    app.agent.useModel(model);
  } catch (error) {
    // The library's advice is a flag or a variable, and neither can be given to a running program.
    if (!(error instanceof ConfigError && error.message.includes("--model"))) throw error;
    throw new ConfigError(`Name the model too: /model ${args} <name>.`);
  }
  app.model = model;
  app.secrets.push(...[model.apiKey ?? []].flat());
  return `Now using ${modelText(app)}.`;
}

export function modelText(app: App): string {
  const problem = whyNoModel(app);
  if (problem) return `none. ${problem}`;
  const { name, baseURL } = app.agent.model();
  return `${name} at ${baseURL}`;
}

async function modelNamed([first = "", name, ...extra]: string[], app: App): Promise<ModelOptions> {
  if (extra.length) throw new ConfigError("Use: /model <name>, /model <provider> [name], or /model <url> <name>.");
  if (first.includes("://")) return chooseModel({ baseUrl: first, model: name }, app.settings);
  if (name || isProvider(first)) return chooseModel({ provider: first, model: name }, app.settings);
  return { ...app.model, name: first };
}
