/** Reads `settings.json` in the user's home folder. A project has no settings, so it cannot grant permissions. */
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { readText, splitKeys } from "@mini-hermes/core-loop/parts";
import { SECRET_NAME } from "@mini-hermes/core-loop/secret-shapes";
import { ConfigError, type ModelOptions } from "@mini-hermes/five-module";
import type { Settings } from "./settings-schema.ts";

export async function readSettings(home: string): Promise<Settings> {
  const path = join(home, "settings.json");
  let text: string;
  try {
    // `lstat` makes a broken link an error. Treating it as "no settings" would silently drop the user's restrictions.
    if (!lstatSync(path, { throwIfNoEntry: false })) return {};
    text = await readText(path, { maxBytes: 1 << 20 });
  } catch (error) {
    throw new ConfigError(`The settings cannot be read. ${(error as Error).message}`);
  }
  // Most runs have no settings file, so the parser and the schema are loaded only here.
  return (await import("./settings-parser.ts")).parseSettings(text, path);
}

/** Every key in the file, even those that are not in use, because the model may be asked to read this file. */
export function secretsIn({ model, fallbacks = [], keys = {}, memory }: Settings): string[] {
  const embedder = memory?.embedder && "apiKey" in memory.embedder ? memory.embedder : undefined;
  const password = memory?.url && URL.canParse(memory.url) ? new URL(memory.url).password : "";
  return [
    ...Object.values(keys).flatMap((list) => splitKeys(list)),
    ...[model, ...fallbacks, embedder].flatMap((each) => secretsOfModel(each ?? {})),
    ...(password ? [password] : []),
  ];
}

/** A model's keys, and the values of headers that hold a credential, without a prefix such as "Bearer". */
export function secretsOfModel({ apiKey, headers = {} }: Pick<ModelOptions, "apiKey" | "headers">): string[] {
  const secretHeaders = Object.entries(headers).filter(([name]) => SECRET_NAME.test(name));
  return [...splitKeys(apiKey), ...secretHeaders.map(([, value]) => value.replace(/^(Bearer|Basic|Token) +/i, ""))];
}
