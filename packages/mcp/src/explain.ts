/** Turns "fetch failed" and "Connection closed" into a cause and a next step, with the config's secrets hidden. */
import { existsSync } from "node:fs";
import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import type { ServerConfig } from "./entry.ts";
import type { LastWords } from "./process-transport.ts";
import { redact } from "./redact.ts";

const MAX_CAUSE = 300;
const MAX_STDERR = 400;

export function explain(error: unknown, config: ServerConfig, { exit, stderr }: LastWords, waitedMs: number): string {
  // Hide first and cut afterwards, or half of a secret would be left.
  const cause = redact(exit ?? causeOf(error, config, waitedMs), config.secrets).slice(0, MAX_CAUSE);
  const sentence = `${cause.replace(/\.$/, "")}.`;
  const said = redact(withoutStack(stderr), config.secrets);
  if (!said || (isAnswer(error) && !exit)) return sentence;
  return `${sentence} It last wrote: "${said.length > MAX_STDERR ? "…" : ""}${said.slice(-MAX_STDERR)}"`;
}

/** Whether the server itself sent this error, and so is alive. */
export function isAnswer(error: unknown): boolean {
  return error instanceof McpError && ![ErrorCode.RequestTimeout, ErrorCode.ConnectionClosed].includes(error.code);
}

export function isTimeout(error: unknown): boolean {
  if (error instanceof McpError) return error.code === ErrorCode.RequestTimeout;
  return error instanceof Error && error.name === "TimeoutError";
}

function causeOf(error: unknown, { target }: ServerConfig, waitedMs: number): string {
  if (!(error instanceof Error)) return "the connection closed";
  const { code } = error as { code?: unknown };
  if (isTimeout(error)) return `it gave no answer in ${waitedMs / 1000} s`;

  if ("command" in target) {
    if (code === "ENOENT" && !existsSync(target.cwd)) return `its folder ${target.cwd} does not exist. Check "cwd"`;
    if (code === "ENOENT")
      return `"${target.command}" was not found. Install it, or check "command" (arguments go in "args")`;
    if (code === "EACCES") return `"${target.command}" is not executable. Check "command"`;
    return error.message;
  }

  // Only the host is named: some services put a token in the path.
  const { host, pathname } = new URL(target.url);
  if (code === 401 || code === 403) return `${host} refused access (HTTP ${code}). Put a valid token in "headers"`;
  if (typeof code === "number" && code >= 300) return `${host} answered HTTP ${code}. Check "url" and "type"`;
  if (error.cause instanceof Error) {
    const { code, message } = error.cause as NodeJS.ErrnoException;
    return `${host} cannot be reached (${code ?? message}). Check that it is running, and "url"`;
  }
  return pathname.length > 1 ? error.message.replaceAll(pathname, "/…") : error.message;
}

/** A stack trace would push out the one line that says what went wrong. */
function withoutStack(stderr: string): string {
  return stderr.replace(/^[ \t]+at .*$|^Node\.js v.*$/gm, "");
}
