/**
 * Where servers come from: the user's own file, the project's, those named as options, then code.
 * A later entry replaces an earlier one of the same name.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { oneLine, realPath, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { type ConfigFile, readConfigFile } from "./config-file.ts";
import { resolveEntry, type ServerConfig, type ServerEntry } from "./entry.ts";
import { describeServers, isTrusted, type TrustRequest, trust } from "./trust.ts";

export interface McpOptions {
  /** More `mcpServers` files, absolute or relative to `cwd`. Naming a file is trusting it. */
  files?: string[];
  /** Servers given in code, in the same form as a file's `mcpServers`. */
  servers?: Record<string, ServerEntry>;
  /** Whether to read `mcp.json` in the home folder and the project's `.mcp.json`. Default: true. */
  discover?: boolean;
  /** Asks the user about a project's `.mcp.json`. Without it, a file that is not trusted yet is skipped. */
  askTrust?(request: TrustRequest): boolean | Promise<boolean>;
  /** How long a server may take to start and list its tools. Default: 30 s. */
  connectTimeoutMs?: number;
  /** How long a call may go with neither a result nor progress. Default: 120 s. */
  callTimeoutMs?: number;
}

export interface Found {
  configs: ServerConfig[];
  /** One sentence for each file or entry that cannot be used. */
  skipped: string[];
  /** The project's file, if it waits for the user's trust. */
  untrusted?: ConfigFile;
}

export async function findServers(session: Session, options: McpOptions, declined: Set<string>): Promise<Found> {
  const { home, root, cwd } = session;
  const { discover = true, files = [], servers = {}, askTrust } = options;
  const named = files.map((file) => resolvePath(cwd, file));
  const found: Found = { configs: [], skipped: [] };
  const byName = new Map<string, { entry: unknown; path: string; folder: string }>();

  function add({ path, entries }: Omit<ConfigFile, "sha256">, folder: string): void {
    for (const [name, entry] of Object.entries(entries)) byName.set(name, { entry, path, folder });
  }

  async function addIfTrusted(file: ConfigFile): Promise<void> {
    if (!Object.keys(file.entries).length) return;
    const question = JSON.stringify([home, file.path, file.sha256]);
    if (askTrust && !isTrusted(file, home) && !declined.has(question)) {
      // A yes is stored. A no is remembered until the program ends, so that a new session does not ask again.
      if ((await askTrust({ path: file.path, servers: describeServers(file) })) === true) await trust(file, home);
      else declined.add(question);
    }
    if (isTrusted(file, home)) return add(file, root);
    found.untrusted = file;
    const advice = "Review them with /mcp and allow them with /mcp trust, or pass the file to --mcp-config.";
    session.notice(`Skipped ${oneLine(file.path)}: its MCP servers are not trusted yet. ${advice}`);
  }

  // With a `userId`, the person who talks does not own this machine, so the owner's servers are not theirs.
  const own = join(home, "mcp.json");
  if (discover && session.userId === undefined && existsSync(own)) add(await readConfigFile(own), cwd);

  const shared = join(root, ".mcp.json");
  const hasShared = discover && session.hasProject && existsSync(shared);
  if (hasShared && !named.some((path) => realPath(path) === realPath(shared))) {
    // Someone else wrote this file, so a mistake in it must not keep the user out of the project.
    await readConfigFile(shared).then(addIfTrusted, (error: Error) => {
      found.skipped.push(oneLine(`Skipped the project's MCP servers. ${error.message}`));
    });
  }

  for (const path of named) add(await readConfigFile(path), cwd);
  add({ path: "the servers option", entries: servers }, cwd);

  for (const [name, { entry, path, folder }] of byName) {
    try {
      const config = resolveEntry(name, entry, folder, session);
      if (config) found.configs.push(config);
    } catch (error) {
      found.skipped.push(oneLine(`Skipped MCP server "${name}" in ${path}: ${(error as Error).message}`));
    }
  }
  for (const sentence of found.skipped) session.notice(session.mask(sentence));
  return found;
}
