/** Puts a database and an embedder together. */
import { ConfigError } from "@mini-hermes/five-module/layer";
import { database } from "./db/open.ts";
import { type Embedder, toEmbed } from "./embedders/embedder.ts";
import { DEFAULT_THRESHOLD, type Library } from "./search/hybrid.ts";
import { semanticSearch } from "./search/semantic.ts";
import { findShelves } from "./search/shelves.ts";

export interface StoreOptions {
  /** A SQLite file, ":memory:", or postgres://…. Default: `memory/memory.db` in the home folder. */
  url?: string;
  /** Without one, search runs on keywords and entities. */
  embedder?: Embedder;
  /** A cosine similarity below this counts as none. The right value depends on the embedder. Default: 0.25. */
  threshold?: number;
}

export function openLibrary(url: string, options: StoreOptions): Omit<Library, "listener"> {
  const { embedder, threshold = DEFAULT_THRESHOLD } = options;
  if (!(threshold >= 0 && threshold <= 1))
    throw new ConfigError(`The threshold is ${threshold}. Give one from 0 to 1.`);
  const db = database(url);
  return { db, threshold, semantic: embedder && semanticSearch(db, toEmbed(embedder)) };
}

/** Embeds the user's entries that have no vector yet. Tool results never get one: they are many, and may be private. */
export async function embedWaiting(library: Library, userId: string, kind: "facts" | "lines", projects?: string[]) {
  await library.semantic?.index(await findShelves(library.db, userId, kind, projects), library.listener);
}
