/**
 * A session on disk: one JSON value a line, a header and then records.
 *
 * `<id>.jsonl` is where it starts. Each compression adds `<id>~1.jsonl`, `<id>~2.jsonl` and so on, so the latest
 * part can be found without writing a pointer into an earlier one.
 */
import { closeSync, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { ConfigError } from "@mini-hermes/core-loop";
import { AgentError } from "../base/errors.ts";
import { isObject, tryParse } from "../base/json.ts";
import { type LogRecord, repairRecords } from "./records.ts";

export const VERSION = 2;

export interface Header {
  type: "session";
  version: number;
  id: string;
  project: string;
  /** The owner. A session of version 1, or of a program that names no user, has none. */
  userId?: string;
  title: string;
  createdAt: string;
  parent?: string;
  reason?: "fork" | "retry" | "reset" | "compression" | "delegation";
}

export const fileOf = (dir: string, id: string): string => join(dir, `${id}.jsonl`);
export const partId = (id: string, part: number): string => (part ? `${id}~${part}` : id);

/** The session that an id, or one of its parts, belongs to. An id becomes a file name, so it is checked here. */
export function sessionOf(id: string): string {
  const [, session] = /^(\w[\w.-]{0,99})(?:~\d+)?$/.exec(id) ?? [];
  if (session) return session;
  throw new ConfigError(
    `${JSON.stringify(id)} cannot be a session id. Use up to 100 letters, digits, ".", "_" or "-".`,
  );
}

export function lastPart(dir: string, id: string): number {
  let part = 0;
  while (existsSync(fileOf(dir, partId(id, part + 1)))) part++;
  return part;
}

export const latestPart = (dir: string, id: string): string => partId(sessionOf(id), lastPart(dir, sessionOf(id)));

interface Contents {
  header: Header;
  records: LogRecord[];
  /** The numbers of the lines that could not be read. A half-written last line is not listed, because any crash can leave one. */
  damaged: number[];
  /** How many bytes are worth keeping. */
  size: number;
  /** What follows those bytes is a half-written line. */
  isTorn: boolean;
  /** The last line is whole, but has no line break. */
  isUnended: boolean;
}

export function readSessionFile(path: string): Contents {
  const bytes = readFileSync(path);
  const lines: unknown[] = [];
  const damaged: number[] = [];
  let size = 0;
  // Line by line, because a whole long session may not fit in one string.
  while (size < bytes.length) {
    const end = bytes.indexOf(10, size) + 1 || bytes.length;
    const text = bytes.toString("utf8", size, end).trim();
    const value = tryParse(text);
    if (value === undefined && bytes[end - 1] !== 10) break;
    lines.push(value);
    if (size > 0 && text && !isRecord(value)) damaged.push(lines.length);
    size = end;
  }

  const [header] = lines;
  if (!isHeader(header)) {
    const why = "Its first line is not a session header.";
    throw new AgentError("storage", `${path} is not a session.`, why, "Use another session id.");
  }
  checkVersion(path, header.version);
  const records = repairRecords(lines.filter(isRecord));
  return { header, records, damaged, size, isTorn: size < bytes.length, isUnended: bytes[size - 1] !== 10 };
}

export function checkVersion(name: string, version: number): void {
  if (version <= VERSION) return;
  const why = `It has format version ${version}, and this release reads up to ${VERSION}.`;
  throw new AgentError("storage", `${name} is from a newer mini-hermes.`, why, "Upgrade, or start a new session.");
}

const headerBuffer = Buffer.alloc(16 * 1024);

/** Reads no further than the first line, so that a list of thousands stays quick. */
export function readHeader(path: string): Header | undefined {
  const file = openSync(path, "r");
  try {
    const bytes = headerBuffer.subarray(0, readSync(file, headerBuffer));
    const header = tryParse(bytes.toString("utf8", 0, bytes.includes(10) ? bytes.indexOf(10) : undefined).trim());
    return isHeader(header) ? header : undefined;
  } finally {
    closeSync(file);
  }
}

function isHeader(value: unknown): value is Header {
  return isObject(value) && value.type === "session" && typeof value.version === "number";
}

function isRecord(value: unknown): value is LogRecord {
  if (!isObject(value)) return false;
  if (value.type === "state") return typeof value.key === "string";
  if (value.type === "usage") return isObject(value.usage);
  if (value.type !== "message" || !isObject(value.message)) return false;

  const { role, content, tool_calls: calls = [] } = value.message;
  if (role !== "assistant") return (role === "user" || role === "tool") && typeof content === "string";
  return Array.isArray(calls) && calls.every((call) => typeof call?.function?.arguments === "string");
}
