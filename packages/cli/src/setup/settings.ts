/** The one settings file. Most runs have none, so its parser and its schema load only when it is there. */
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { readText, splitKeys } from "@mini-hermes/core-loop/parts";
import { ConfigError } from "@mini-hermes/five-module";
import type { Settings } from "./settings-schema.ts";

export type { Settings };

export async function readSettings(home: string): Promise<Settings> {
  const path = join(home, "settings.json");
  let text: string;
  try {
    // A link that leads nowhere is an error: the file may hold restrictions.
    if (!lstatSync(path, { throwIfNoEntry: false })) return {};
    text = await readText(path, { maxBytes: 1 << 20 });
  } catch (error) {
    throw new ConfigError(`The settings cannot be read. ${(error as Error).message}`);
  }
  return (await import("./settings-parser.ts")).parseSettings(text, path);
}

/** Every key in the file, in use or not: the agent may be asked to read this very file. */
export function secretsIn({ model, fallbacks = [], keys = {}, memory }: Settings): string[] {
  const embedder = memory?.embedder && "apiKey" in memory.embedder ? memory.embedder : undefined;
  const lists = [...Object.values(keys), ...[model, ...fallbacks, embedder].map((each) => each?.apiKey)];
  const password = memory?.url && URL.canParse(memory.url) ? new URL(memory.url).password : "";
  return [...lists.flatMap((list) => splitKeys(list)), ...(password ? [password] : [])];
}
