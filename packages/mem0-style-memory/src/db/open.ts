/** The URL chooses the database. Nothing is loaded or contacted until the first query. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ConfigError, resolvePath } from "@mini-hermes/five-module/layer";
import { postgres } from "./postgres.ts";
import type { Database } from "./sql.ts";
import { IN_MEMORY, sqlite } from "./sqlite.ts";

export function database(url: string): Database {
  if (/^postgres(ql)?:\/\//i.test(url)) return postgres(url);
  if (url === IN_MEMORY) return sqlite(url);
  if (url.startsWith("file://")) return sqlite(fileURLToPath(url));

  // libsql would take other schemes for a remote server.
  const scheme = url.match(/^([a-z][\w+-]+):\/\//i)?.[1];
  if (scheme)
    throw new ConfigError(`Memory cannot be kept at a ${scheme}:// URL. Give a file's path, or postgres://….`);
  return sqlite(resolvePath(process.cwd(), url.replace(/^file:/, "")));
}

export function defaultUrl(home: string): string {
  return join(home, "memory", "memory.db");
}
