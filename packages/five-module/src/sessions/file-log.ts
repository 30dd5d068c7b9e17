/**
 * Writes a session as it happens. A record is on disk before the next thing is done, so `kill -9` loses only
 * the reply in flight. When the disk is full, records wait in memory and the file keeps its last whole line.
 */
import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../errors/causes.ts";
import { fileOf, type Header, lastPart, partId, readSessionFile, sessionOf, VERSION } from "./format.ts";
import { busy, lock } from "./lock.ts";
import { continuation, type Log, type LogRecord } from "./records.ts";

export interface Opening extends Pick<Header, "project" | "parent" | "reason"> {
  /** What a new session starts with. */
  records?: LogRecord[];
  notice(text: string): void;
}

/** One file, and what has yet to be written to it. `size` is 0 until the file exists. */
interface Part {
  header: Header;
  size: number;
  unsaved: string;
}

export const folderOf = (dir: string, id: string): string => join(dir, "files", id);

export function fileLog(dir: string, wanted: string, { records = [], notice, ...origin }: Opening): Log {
  const id = sessionOf(wanted);
  const isStored = existsSync(fileOf(dir, id));
  let unlock = isStored ? lock(dir, id) : undefined;
  let number = lastPart(dir, id);
  let isFailing = false;
  let isClosed = false;
  /** The last is the one being added to. Others remain only while the disk refuses them. */
  let parts: Part[];

  try {
    const stored = isStored ? readSessionFile(fileOf(dir, partId(id, number))) : undefined;
    if (stored?.damaged.length) notice(`Session ${id}: line ${stored.damaged.join(", ")} is damaged and was skipped.`);
    if (stored) records = stored.records;
    parts = [
      stored
        ? { header: stored.header, size: stored.size, unsaved: stored.needsNewline ? "\n" : "" }
        : newPart({ id, title: "", ...origin }, records),
    ];
  } catch (error) {
    unlock?.();
    throw error;
  }
  // A torn line from an earlier crash must go before anything is added after it.
  let mayBeTorn = isStored;

  function save(): void {
    const { header } = parts[0] as Part;
    // A session with no real message is not worth a file.
    header.title ||= titleOf(log.records);
    if (isClosed || !header.title) return;
    if (!unlock) unlock = claim(dir, id);
    try {
      for (const part of parts) write(dir, part, mayBeTorn);
      parts = parts.slice(-1);
      if (isFailing) notice(`Session ${id} is being saved again, and nothing was lost.`);
      [isFailing, mayBeTorn] = [false, false];
    } catch (error) {
      const advice = "The conversation goes on in memory. Free some space before you exit, and it will catch up.";
      if (!isFailing) notice(`Session ${id} could not be saved: ${messageOf(error)}. ${advice}`);
      [isFailing, mayBeTorn] = [true, true];
    }
  }

  const log: Log = {
    id,
    records,
    folder: { path: () => folderOf(dir, id), pathIfUsed: () => folderOf(dir, id), tidy() {} },
    append(record) {
      log.records.push(record);
      (parts.at(-1) as Part).unsaved += lineOf(record);
      save();
    },
    continueWith(messages) {
      const { header } = parts.at(-1) as Part;
      log.records = continuation(log.records, messages);
      const parent = partId(id, number++);
      parts.push(newPart({ ...header, id: partId(id, number), parent, reason: "compression" }, log.records));
      save();
    },
    close() {
      if (isFailing) save();
      if (isFailing) notice(`The latest messages of session ${id} could not be saved. The earlier ones are intact.`);
      isClosed = true;
      unlock?.();
    },
  };
  if (!isStored) save();
  return log;
}

/** Takes the lock of a new session, which another process may have created in the meantime. */
function claim(dir: string, id: string): () => void {
  const unlock = lock(dir, id);
  if (!existsSync(fileOf(dir, id))) return unlock;
  unlock();
  throw busy(id, "Another process has just created it.");
}

function write(dir: string, part: Part, mayBeTorn: boolean): void {
  if (!part.unsaved) return;
  const path = fileOf(dir, part.header.id);
  const text = part.size ? part.unsaved : lineOf(part.header) + part.unsaved;
  if (part.size) {
    if (mayBeTorn) truncateSync(path, part.size);
    appendFileSync(path, text, { mode: 0o600 });
  } else createWhole(dir, path, text);
  part.size += Buffer.byteLength(text);
  part.unsaved = "";
}

/** A file appears whole or not at all, so that half a continuation can never hide the part before it. */
export function createWhole(dir: string, path: string, text: string): void {
  const draft = `${path}.tmp`;
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

function newPart(fields: Omit<Header, "type" | "version" | "createdAt">, records: LogRecord[]): Part {
  const header: Header = { type: "session", version: VERSION, ...fields, createdAt: new Date().toISOString() };
  return { header, size: 0, unsaved: records.map(lineOf).join("") };
}

function lineOf(value: LogRecord | Header): string {
  return `${JSON.stringify(value)}\n`;
}

/** The first real message: the user's own words, or a child's task. */
function titleOf(records: LogRecord[]): string {
  for (const record of records) {
    if (record.type !== "message" || record.message.role !== "user") continue;
    const { origin = "parent", content } = record.message;
    if (origin === "parent") return oneLine(content) || "(untitled)";
  }
  return "";
}

export function oneLine(text: string): string {
  return text
    .slice(0, 1000)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, 80)
    .toWellFormed();
}
