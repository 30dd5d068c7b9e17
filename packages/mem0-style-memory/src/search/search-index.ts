/** A search index is a database, an optional embedder, and the caches that go with them. */
import { ConfigError } from "@mini-hermes/five-module/layer";
import type { Database } from "../db/database.ts";
import { createEmbed, type Embed, type Embedder } from "../embedders/embedder.ts";
import type { SimHashCache } from "./simhash.ts";

export interface StoreOptions {
  /** A SQLite file, ":memory:", or a postgres:// URL. Default: `memory/memory.db` in the home folder. */
  url?: string;
  /** Turns on search by meaning. Without one, search uses keywords and entities. */
  embedder?: Embedder;
  /** A cosine similarity below this counts as zero. The right value depends on the embedder. Default: 0.25. */
  threshold?: number;
}

export interface SearchSettings {
  threshold: number;
  /** Undefined when there is no embedder. */
  embeddings?: Embeddings;
}

export interface SearchIndex extends SearchSettings {
  db: Database;
  /** Tells the person about a problem, such as an embedder that fails. */
  notice(text: string): void;
  onProgress?(progress: { done: number; total: number }): void;
}

export interface UserIndex {
  index: SearchIndex;
  userId: string;
  /** Default: all of the user's projects. */
  project?: string;
}

export interface Embeddings {
  embed: Embed;
  simHashes: SimHashCache;
  /** The partitions whose stored vectors are known to come from this embedder. */
  checkedPartitions: Set<number>;
  /** Facts and transcripts are searched with the same query, one after the other, so its vector is kept. */
  lastQuery?: { text: string; vector: Float32Array };
  /** The vectors of a few sentences that are about nothing the user has said. */
  unrelatedVectors?: Float32Array[];
}

/** The parts of an index that the sessions on one database can share. */
export function searchSettings({ embedder, threshold = 0.25 }: StoreOptions): SearchSettings {
  if (!(threshold >= 0 && threshold <= 1)) {
    throw new ConfigError(`The threshold is ${threshold}. Give a number from 0 to 1.`);
  }
  if (!embedder) return { threshold };
  return {
    threshold,
    embeddings: { embed: createEmbed(embedder), simHashes: new Map(), checkedPartitions: new Set() },
  };
}

/** Call this after a deletion. It tells the person if the text cannot be removed from the files yet. */
export async function eraseDeletedText({ db, notice }: SearchIndex): Promise<void> {
  if (await db.eraseDeletedText()) return;
  notice(
    `The text is deleted, but a copy remains in ${db.name} while another process is using that file. ` +
      "It will be erased when that process has finished, or the next time memory is opened.",
  );
}
