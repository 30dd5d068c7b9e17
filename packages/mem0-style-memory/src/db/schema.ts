/**
 * The tables, which are the same in both databases.
 *
 * An entry is one searchable text. A partition holds the entries of one kind for one user and project. The inverted
 * index (`memory_postings`), the vectors and the word counts all belong to a partition, so one user's text cannot appear
 * in another user's results or change their scores.
 *
 * Two stored names differ from the code's: a "shelf" is a partition, and a "sketch" is a vector's SimHash.
 */
import { ConfigError } from "@mini-hermes/five-module/layer";

const VERSION = 1;

interface ColumnTypes {
  /** An auto-incrementing key whose values are never reused. */
  serial: string;
  vector: string;
  /** The clause that stores a table inside its primary key's index. */
  clustered: string;
}

export function schema({ serial, vector, clustered }: ColumnTypes): string {
  return `
    CREATE TABLE memory_schema (version INTEGER NOT NULL);
    INSERT INTO memory_schema VALUES (${VERSION});

    CREATE TABLE memory_shelves (
      id ${serial}, user_id TEXT NOT NULL, kind TEXT NOT NULL, project TEXT NOT NULL,
      size BIGINT NOT NULL, words BIGINT NOT NULL, removals BIGINT NOT NULL, UNIQUE (user_id, kind, project));
    CREATE TABLE memory_entries (
      id ${serial}, shelf BIGINT NOT NULL, text TEXT NOT NULL, terms TEXT NOT NULL, waiting INTEGER NOT NULL);
    CREATE INDEX memory_entries_shelf ON memory_entries (shelf, waiting, id);
    CREATE TABLE memory_postings (
      shelf BIGINT NOT NULL, term TEXT NOT NULL, entry BIGINT NOT NULL, times INTEGER NOT NULL, length INTEGER NOT NULL,
      PRIMARY KEY (shelf, term, entry)) ${clustered};
    CREATE TABLE memory_vectors (
      id ${serial}, entry BIGINT NOT NULL UNIQUE, shelf BIGINT NOT NULL, dimensions INTEGER NOT NULL,
      sketch TEXT NOT NULL, vector ${vector} NOT NULL);
    CREATE INDEX memory_vectors_shelf ON memory_vectors (shelf, id, entry, sketch);

    CREATE TABLE memory_facts (
      position ${serial}, id TEXT NOT NULL UNIQUE, user_id TEXT NOT NULL, project TEXT NOT NULL, hash TEXT NOT NULL,
      tier TEXT NOT NULL, expires_at DOUBLE PRECISION, entry BIGINT UNIQUE, body TEXT NOT NULL);
    CREATE INDEX memory_facts_user ON memory_facts (user_id, position);
    CREATE INDEX memory_facts_hash ON memory_facts (user_id, hash);
    CREATE INDEX memory_facts_tier ON memory_facts (user_id, tier);
    CREATE INDEX memory_facts_due ON memory_facts (user_id, expires_at) WHERE expires_at IS NOT NULL;
    CREATE TABLE memory_inbox (user_id TEXT PRIMARY KEY, jobs TEXT NOT NULL);

    CREATE TABLE memory_lines (
      entry BIGINT PRIMARY KEY, user_id TEXT NOT NULL, shelf BIGINT NOT NULL, session TEXT NOT NULL, id TEXT NOT NULL,
      position INTEGER NOT NULL, speaker TEXT NOT NULL, at DOUBLE PRECISION NOT NULL,
      UNIQUE (user_id, session, shelf, id));
    CREATE INDEX memory_lines_order ON memory_lines (shelf, session, position);
    CREATE INDEX memory_lines_speaker ON memory_lines (shelf, speaker);
    CREATE INDEX memory_lines_time ON memory_lines (shelf, at);`;
}

export function checkVersion(name: string, found: number | undefined): void {
  if (found === VERSION) return;
  throw new ConfigError(
    `${name} holds memory schema ${found}, and this mini-hermes reads schema ${VERSION}. Upgrade mini-hermes.`,
  );
}
