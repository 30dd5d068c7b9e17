/** Path helpers: how one path relates to another, what is at a path, and which paths are sensitive. */
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { isAbsolute, posix, relative, sep } from "node:path";

/** A folder counts as inside itself. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path relative to `folder` if it is inside it, and otherwise absolute. Always with forward slashes. */
export function nameFrom(folder: string, path: string): string {
  return (isInside(path, folder) ? relative(folder, path) || "." : path).replaceAll(sep, "/");
}

/** "a/b/c" gives "a/b/c", "a/b" and "a". */
export function withParents(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." || parent === path ? [path] : [path, ...withParents(parent)];
}

/** Undefined if the path does not exist or cannot be reached. A link is not followed. */
export function statsOf(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Sorted. Empty if the folder cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/**
 * Whether a file usually holds secrets. Permissions ask before one is read or written, and checkpoints never copy one.
 * `name` comes from `nameFrom`, so the folders above the project do not count. Letter case is ignored, as on many disks.
 */
export function isPrivate(name: string): boolean {
  return PRIVATE.some((pattern) => pattern.test(name.toLowerCase()));
}

/** Whether text written to a file would instruct the agent, or would run later without an approval. */
export function isStartupFile(name: string): boolean {
  return STARTUP_FILES.some((pattern) => pattern.test(name.toLowerCase()));
}

const PRIVATE = [
  /(^|\/)(\.env(rc)?|[^/]+\.env)$/,
  /(^|\/)\.env[._~-](?!(.*\.)?(example|sample|template|dist)$)[^/]*$/,
  /\.(pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfstate)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*$/,
  /(^|\/)(\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.dev\.vars|\.\w+_history)$/,
  /(^|\/)(\.?credentials\.(json|toml)|secrets\.(json|ya?ml|toml)|\.mcp\.json|\.claude\.json)$/,
  /(^|\/)(\.git|\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.hermes|\.config\/(gh|gcloud)|\.docker\/config\.json)(\/|$)/,
  /^\/proc\/.*\/(environ|cmdline|mem)$/,
];

const STARTUP_FILES = [
  /(^|\/)(\.agentignore|agents(\.override)?\.md|claude\.md|soul\.md)$/,
  /(^|\/)(\.mini-hermes|\.agents|\.claude|\.husky)(\/|$)/,
  /(^|\/)\.(bashrc|bash_profile|bash_login|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin|gitconfig)$/,
  /(^|\/)(\.config\/(autostart|systemd|fish|git|environment\.d)|library\/launchagents)(\/|$)/,
];
