/** Checks one entry of `mcpServers`, fills in its variables, and finds the secrets in it. */
import { homedir } from "node:os";
import { basename } from "node:path";
import { SECRET_NAME } from "@mini-hermes/core-loop/secret-shapes";
import { resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { z } from "zod";

export type ServerEntry = { disabled?: boolean } & (
  | { type?: "stdio"; command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
  | { type?: "http" | "sse"; url: string; headers?: Record<string, string> }
);

export interface Local {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

export interface Remote {
  type: "http" | "sse";
  url: string;
  headers: Record<string, string>;
}

export interface ServerConfig {
  name: string;
  target: Local | Remote;
  /** Values that no message may show. */
  secrets: string[];
}

// People write ports and switches without quotes.
const text = z.union([z.string(), z.number(), z.boolean()], "expected a string").transform(String);
const schema = z.object({
  type: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["stdio", "http", "streamable-http", "streamablehttp", "sse"]))
    .optional(),
  command: z.string().min(1).optional(),
  args: z.array(text).default([]),
  env: z.record(z.string(), text).default({}),
  cwd: z.string().default("."),
  envFile: z.never('it is not read. Put the variables in "env"').optional(),
  url: z.string().optional(),
  headers: z.record(z.string(), text).default({}),
  disabled: z.boolean().optional(),
  // Other clients spell it this way. Ignoring it would start a server that the user has turned off.
  enabled: z.boolean().optional(),
});

/** All that a local server inherits: enough to find programs, and to download one from behind a proxy. */
const INHERITED = new Set(
  `HOME LOGNAME PATH SHELL TERM USER LANG LC_ALL TMPDIR HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY NODE_EXTRA_CA_CERTS
   SSL_CERT_FILE APPDATA LOCALAPPDATA COMSPEC HOMEDRIVE HOMEPATH PATHEXT PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP
   USERNAME USERPROFILE`.split(/\s+/),
);

/** Undefined for a disabled entry. Throws an error that quotes no value. */
export function resolveEntry(
  name: string,
  entry: unknown,
  folder: string,
  { mask, root }: Pick<Session, "mask" | "root">,
): ServerConfig | undefined {
  const parsed = schema.safeParse(entry);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "the entry"}: ${message}`);
    throw new Error(`${problems.join("; ")}.`);
  }
  const { type, command, args, env, cwd, url, headers, disabled, enabled } = parsed.data;
  if (disabled || enabled === false) return undefined;

  const secrets: string[] = [];
  const fill = (value: string, field: string): string => {
    const filled = expand(value, root, secrets);
    if (mask(filled) === filled) return filled;
    throw new Error(
      `${field} holds a provider key, and servers are never given one. Give it a key of its own, by another name.`,
    );
  };
  const fillAll = (values: Record<string, string>, field: string): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, fill(value, `${field}.${key}`)]));

  let target: Local | Remote;
  if (command && (type ?? "stdio") === "stdio") {
    const own = fillAll(env, "env");
    secrets.push(...Object.values(own));
    target = {
      command: fill(command, "command"),
      args: args.map((arg) => fill(arg, "args")),
      env: { ...inheritedEnvironment(mask), ...own },
      cwd: resolvePath(folder, fill(cwd, "cwd")),
    };
  } else if (url && type !== "stdio") {
    target = { type: type === "sse" ? "sse" : "http", url: fill(url, "url"), headers: fillAll(headers, "headers") };
    checkUrl(target.url);
  } else {
    throw new Error(`it needs a "command" (type "stdio") or a "url" (type "http").`);
  }
  return { name, target, secrets: [...secrets, ...secretsIn(target)] };
}

function expand(value: string, root: string, secrets: string[]): string {
  // These three are VS Code's. It also has `${input:name}`, for which it asks the user.
  const folders: Record<string, string> = {
    workspaceFolder: root,
    workspaceFolderBasename: basename(root),
    userHome: homedir(),
  };
  if (/\$\{input:/.test(value))
    throw new Error(`only VS Code can fill in \${input:…}. Write \${NAME}, and export NAME.`);
  return value.replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
    if (Object.hasOwn(folders, name)) return folders[name] as string;
    const set = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    const filled = set || (fallback ?? set);
    if (filled === undefined) throw new Error(`${name} is not set. Export it, or write \${${name}:-default}.`);
    if (set && !INHERITED.has(name)) secrets.push(set);
    return filled;
  });
}

function inheritedEnvironment(mask: (text: string) => string): Record<string, string> {
  const inherited: Record<string, string> = {};
  for (const [name, value = ""] of Object.entries(process.env)) {
    if (INHERITED.has(name.toUpperCase()) && mask(value) === value) inherited[name] = value;
  }
  return inherited;
}

function checkUrl(url: string): void {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new Error("url must be an http:// or https:// address.");
  const { username, password } = new URL(url);
  if (username || password)
    throw new Error(`url holds a user name or password. Send an "Authorization" header instead.`);
}

/** The values in an entry that look like credentials. */
function secretsIn({ args = [], env = {}, url = "", headers = {} }: Partial<Local & Remote>): string[] {
  const named = Object.entries(env).flatMap(([name, value]) => (SECRET_NAME.test(name) ? [value] : []));
  // A server may echo "Bearer abc" without its first word.
  const sent = Object.values(headers).flatMap((value) => [value, value.replace(/^\w+ /, "")]);
  const flagged = args.flatMap((arg, index) => {
    const [, name = "", value] = /^([\w-]+)[=:] ?(?:Bearer )?(.+)$/s.exec(arg) ?? [];
    if (value && SECRET_NAME.test(name)) return [value];
    const flag = args[index - 1] ?? "";
    return /^-[\w-]+$/.test(flag) && SECRET_NAME.test(flag) ? [arg] : [];
  });
  return [...named, ...sent, ...flagged, ...[url, ...args, ...Object.values(env)].flatMap(secretsInUrl)];
}

function secretsInUrl(text: string): string[] {
  if (!URL.canParse(text)) return [];
  const { password, search, searchParams } = new URL(text);
  return [password, search.slice(1), ...searchParams.values()];
}
