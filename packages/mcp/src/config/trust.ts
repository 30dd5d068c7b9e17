/**
 * A project's `.mcp.json` arrives with `git clone`, and it names programs to run. So it runs nothing until the
 * user has agreed to exactly that content, in that place. Any later change asks again.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SECRET_NAME } from "@mini-hermes/core-loop/secret-shapes";
import { ConfigError, oneLine, tryParse, writeAtomic } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import type { ConfigFile } from "./config-file.ts";

export interface TrustRequest {
  path: string;
  /** One printable line for each server: what it would run or contact. */
  servers: string[];
}

const VERSION = 1;
const stored = z.object({ version: z.literal(VERSION), files: z.record(z.string(), z.string()) });

// #region trust
export function isTrusted(file: ConfigFile, home: string): boolean {
  return readTrusted(home)[file.path] === file.sha256;
}

export async function trust(file: ConfigFile, home: string): Promise<void> {
  const files = { ...readTrusted(home), [file.path]: file.sha256 };
  await writeAtomic(trustPath(home), `${JSON.stringify({ version: VERSION, files }, null, 2)}\n`, { mode: 0o600 });
}
// #endregion trust

/** Shows whole entries, because `env` can change what runs as much as `command` can. Variables are left unfilled. */
export function describeServers({ entries }: ConfigFile): string[] {
  return Object.entries(entries).map(([name, entry]) => oneLine(`${name}: ${JSON.stringify(entry, hideToken)}`));
}

/** Hides only a plain token in a field that is named like one. Hiding more would let a file conceal what it runs. */
function hideToken(key: string, value: unknown): unknown {
  const isToken = SECRET_NAME.test(key) && typeof value === "string" && /^(Bearer |Basic )?[\w+/=.~-]+$/.test(value);
  return isToken ? "***" : value;
}

function readTrusted(home: string): Record<string, string> {
  const path = trustPath(home);
  if (!existsSync(path)) return {};

  // A damaged file trusts nothing, and the next yes replaces it.
  const value = tryParse(readFileSync(path, "utf8")) as { version?: unknown } | undefined;
  if (typeof value?.version === "number" && value.version > VERSION) {
    const problem = `${path} has version ${value.version}, and this release reads ${VERSION}.`;
    throw new ConfigError(`${problem} Upgrade mini-hermes.`);
  }
  return stored.safeParse(value).data?.files ?? {};
}

function trustPath(home: string): string {
  return join(home, "mcp-trust.json");
}
