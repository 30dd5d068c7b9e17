/** Turns "fetch failed" and "Connection closed" into a cause and a next step, with the config's secrets hidden. */
import { existsSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { maskSecretShapes } from "@mini-hermes/core-loop/secret-shapes";
import { oneLine } from "@mini-hermes/five-module/layer";
import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError, type Transport } from "@modelcontextprotocol/client";
import type { ServerConfig } from "../config/entry.ts";
import { ProcessTransport } from "./process-transport.ts";

const MAX_CAUSE = 300;
const MAX_STDERR = 400;
/** Shorter values, such as "1" or "true", are switches. Hiding those would garble every message. */
const SHORTEST_SECRET = 6;

export function explain(error: unknown, config: ServerConfig, transport: Transport, waitedMs: number): string {
  const local = transport instanceof ProcessTransport ? transport : undefined;
  // Hide first and cut afterwards, or half of a secret would be left.
  const cause = redact(local?.exit ?? causeOf(error, config, waitedMs), config.secrets).slice(0, MAX_CAUSE);
  const sentence = `${cause.replace(/\.$/, "")}.`;
  // A stack trace would push out the one line that says what went wrong.
  const withoutStack = local?.lastOutput.replace(/^[ \t]+at .*$|^Node\.js v.*$/gm, "");
  const lastOutput = redact(withoutStack ?? "", config.secrets);
  if (!lastOutput || (isFromServer(error) && !local?.exit)) return sentence;
  return `${sentence} It last wrote: "${lastOutput.length > MAX_STDERR ? "…" : ""}${lastOutput.slice(-MAX_STDERR)}"`;
}

/** A failing server tends to print its own token, and may print escape codes. Neither may be shown to the user. */
export function redact(text: string, secrets: string[]): string {
  const longestFirst = secrets.filter(({ length }) => length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
  const hidden = longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "***"), stripVTControlCharacters(text));
  return oneLine(maskSecretShapes(hidden, "***"));
}

/** Whether the server itself sent this error, and so is alive. */
export function isFromServer(error: unknown): boolean {
  return error instanceof ProtocolError;
}

export function isTimeout(error: unknown): boolean {
  if (error instanceof SdkError) return error.code === SdkErrorCode.RequestTimeout;
  return error instanceof Error && error.name === "TimeoutError";
}

function causeOf(error: unknown, { target }: ServerConfig, waitedMs: number): string {
  if (!(error instanceof Error)) return "the connection closed";
  const code = error instanceof SdkHttpError ? error.status : (error as { code?: unknown }).code;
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
