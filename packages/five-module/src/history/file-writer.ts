/**
 * Writes a session as it happens. A record is on disk before the next thing is done, so `kill -9` loses only
 * the reply that was arriving. When the disk is full, records wait in memory and the file keeps its last whole line.
 */
import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentError, messageOf } from "../base/errors.ts";
import { checkOwner, SessionInUse, titleOf, type WriterOptions } from "./backend.ts";
import { fileOf, type Header, lastPart, partId, readHeader, readSessionFile, VERSION } from "./file-format.ts";
import { lock } from "./lock.ts";
import { continuation, firstRecords, type LogRecord, type RecordWriter } from "./records.ts";

/** One file, and what has yet to be written to it. `size` is 0 until the file exists. */
interface Part {
  header: Header;
  size: number;
  unsaved: string;
}

export const folderOf = (dir: string, id: string): string => join(dir, "files", id);

export function fileWriter(dir: string, id: string, { copyOf, notice, ...origin }: WriterOptions): RecordWriter {
  const stored = existsSync(fileOf(dir, id)) ? resume(dir, id, origin.userId, notice) : undefined;
  const records = stored?.records ?? firstRecords(copyOf, () => folderOf(dir, id));
  /** New records go to the last part. An earlier part stays in this list only until it has been written. */
  let parts = [stored?.part ?? newPart({ id, title: "", ...origin }, records)];
  let number = stored?.number ?? 0;
  let unlock = stored?.unlock;
  let isFailing = false;
  let isClosed = false;

  /** A session gets its file and its lock only when it has a message from the user, or a task from a parent agent. */
  function createOnFirstMessage(candidates: LogRecord[]): void {
    const title = !unlock && titleOf(candidates);
    if (!title) return;
    const release = lock(dir, id);
    if (existsSync(fileOf(dir, id))) {
      release();
      throw new SessionInUse(id, "Another process has just created it.");
    }
    unlock = release;
    (parts[0] as Part).header.title = title;
  }

  function save(): void {
    if (isClosed || !unlock) return;
    try {
      for (const part of parts) write(dir, part);
      parts = parts.slice(-1);
      if (isFailing) notice(`Session ${id} is being saved again, and nothing was lost.`);
      isFailing = false;
    } catch (error) {
      const advice = "The conversation goes on in memory. Fix that before you exit, and the file will catch up.";
      if (!isFailing) notice(`Session ${id} could not be saved: ${messageOf(error)}. ${advice}`);
      isFailing = true;
    }
  }

  const writer: RecordWriter = {
    id,
    records,
    folder: { path: () => folderOf(dir, id), pathIfUsed: () => folderOf(dir, id), cleanUp() {} },
    append(record) {
      createOnFirstMessage([record]);
      writer.records.push(record);
      (parts.at(-1) as Part).unsaved += lineOf(record);
      save();
    },
    continueWith(messages) {
      const { header } = parts.at(-1) as Part;
      writer.records = continuation(writer.records, messages);
      const parent = partId(id, number++);
      parts.push(newPart({ ...header, id: partId(id, number), parent, reason: "compression" }, writer.records));
      save();
    },
    save: async () => save(),
    async flush() {
      save();
      if (isFailing || isClosed) {
        const why = isClosed ? "It has been closed." : `Writing to ${dir} failed.`;
        throw new AgentError("storage", `Session ${id} is not saved.`, why, "Fix that, and open the session again.");
      }
      // Appending nothing with `flush` makes the operating system write its cache of the file to the disk.
      if (unlock) appendFileSync(fileOf(dir, partId(id, number)), "", { flush: true });
    },
    async close() {
      save();
      if (isFailing) notice(`The latest messages of session ${id} could not be saved. The earlier ones are intact.`);
      isClosed = true;
      unlock?.();
    },
  };
  createOnFirstMessage(records);
  save();
  return writer;
}

function resume(dir: string, id: string, userId: string | undefined, notice: WriterOptions["notice"]) {
  const unlock = lockAs(dir, id, userId);
  try {
    const number = lastPart(dir, id);
    const path = fileOf(dir, partId(id, number));
    const { header, records, damaged, size, isTorn, isUnended } = readSessionFile(path);
    checkOwner(id, header.userId, userId);
    if (damaged.length) notice(`Session ${id}: line ${damaged.join(", ")} is damaged and was skipped.`);
    // What a crash left of the last line must go before anything is added after it.
    if (isTorn) truncateSync(path, size);
    const part: Part = { header: { ...header, id: partId(id, number) }, size, unsaved: isUnended ? "\n" : "" };
    return { unlock, number, records, part };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** The owner is checked first, so that a stranger can neither hold a session up nor learn that it is in use. */
export function lockAs(dir: string, id: string, userId: string | undefined): () => void {
  checkOwner(id, readHeader(fileOf(dir, id))?.userId, userId);
  return lock(dir, id);
}

function write(dir: string, part: Part): void {
  if (!part.unsaved) return;
  const path = fileOf(dir, part.header.id);
  const text = part.size ? part.unsaved : lineOf(part.header) + part.unsaved;
  if (part.size) {
    // Appending would make a new file, with no header.
    if (!existsSync(path)) throw new Error(`${path} has been moved or removed`);
    try {
      appendFileSync(path, text, { mode: 0o600 });
    } catch (error) {
      truncateSync(path, part.size);
      throw error;
    }
  } else createFileAtomically(dir, path, text);
  part.size += Buffer.byteLength(text);
  part.unsaved = "";
}

/** The file appears whole or not at all. Otherwise a half-written part would be taken for the latest one. */
export function createFileAtomically(dir: string, path: string, text: string | Buffer): void {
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
  const header: Header = { type: "session", ...fields, version: VERSION, createdAt: new Date().toISOString() };
  return { header, size: 0, unsaved: records.map(lineOf).join("") };
}

function lineOf(value: LogRecord | Header): string {
  return `${JSON.stringify(value)}\n`;
}
