/** Where servers come from: the user's own file, the project's, those named as options, then code. A later entry replaces an earlier one of the same name. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, oneLine, realPath, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { type ConfigFile, readConfigFile } from "./config-file.ts";
import { resolveEntry, type ServerConfig } from "./entry.ts";
import type { McpOptions } from "./options.ts";
import { askOnce, isTrusted } from "./trust.ts";

export interface Found {
  configs: ServerConfig[];
  /** One sentence for each file or entry that cannot be used. */
  skipped: string[];
  /** The project's file, if it waits for the user's trust. */
  untrusted?: ConfigFile;
}

interface Source {
  path: string;
  entries: Record<string, unknown>;
  cwd: string;
}

export async function findServers(session: Session, options: McpOptions, declined: Set<string>): Promise<Found> {
  const { home, root, cwd } = session;
  const { discover = true, files = [], servers = {} } = options;
  const named = files.map((file) => resolvePath(cwd, file));
  const found: Found = { configs: [], skipped: [] };
  const sources: Source[] = [];

  // With a `userId`, the person who talks does not own this machine, so the owner's servers are not theirs.
  const own = join(home, "mcp.json");
  if (discover && session.userId === undefined && existsSync(own))
    sources.push({ ...(await readConfigFile(own)), cwd });

  const shared = join(root, ".mcp.json");
  const hasShared = discover && session.hasProject && existsSync(shared);
  if (hasShared && !named.some((path) => realPath(path) === realPath(shared))) {
    const file = await readProjectFile(shared, found);
    if (file && (isTrusted(file, home) || (await askOnce(file, home, options.askTrust, declined)))) {
      sources.push({ ...file, cwd: root });
    } else if (file) {
      found.untrusted = file;
      session.notice(
        `Skipped ${oneLine(shared)}: its MCP servers are not trusted yet. ` +
          "Review them with /mcp and allow them with /mcp trust, or pass the file to --mcp-config.",
      );
    }
  }

  for (const path of named) sources.push({ ...(await readConfigFile(path)), cwd });
  sources.push({ path: "the servers option", entries: servers, cwd });

  const byName = new Map(sources.flatMap((source) => Object.keys(source.entries).map((name) => [name, source])));
  for (const [name, { path, entries, cwd }] of byName) {
    try {
      const config = resolveEntry(name, entries[name], cwd, session);
      if (config) found.configs.push(config);
    } catch (error) {
      found.skipped.push(oneLine(`Skipped MCP server "${name}" in ${path}: ${(error as Error).message}`));
    }
  }
  for (const sentence of found.skipped) session.notice(session.mask(sentence));
  return found;
}

/** Someone else wrote this file, so a mistake in it must not keep the user out of the project. */
async function readProjectFile(path: string, found: Found): Promise<ConfigFile | undefined> {
  try {
    const file = await readConfigFile(path);
    return Object.keys(file.entries).length ? file : undefined;
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    found.skipped.push(oneLine(`Skipped the project's MCP servers. ${error.message}`));
    return undefined;
  }
}
