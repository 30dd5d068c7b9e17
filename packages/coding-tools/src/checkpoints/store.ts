/**
 * Where checkpoints live: one private folder for each project and user.
 *
 *     <home>/checkpoints/<hash>/7.json          a checkpoint, which names its snapshot
 *     <home>/checkpoints/<hash>/blobs/<sha256>  a snapshot or a file's content, gzipped, stored once
 */
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzipSync } from "node:zlib";
import { realPath, type Session } from "@mini-hermes/five-module/layer";

const VERSION = 1;

export interface Checkpoint {
  id: number;
  at: number;
  session: string;
  user: string | undefined;
  /** What it was taken before; "manual" is `/checkpoint`. */
  kind: "turn" | "manual" | "rollback" | "undo";
  label: string;
  /** For "undo": the checkpoint that was returned to. */
  undid?: number;
  snapshot: string;
}

/** Paths are relative to the project, with forward slashes. */
export interface Snapshot {
  /** When the copying began, in milliseconds since 1970. */
  at: number;
  files: SavedFile[];
  folders: string[];
  /** Files and whole folders that were there but were not copied. A rollback never touches them. */
  skipped: string[];
}

export interface SavedFile {
  path: string;
  hash: string;
  size: number;
  /** Permission bits, or "link" when the content is a link's target. */
  mode: number | "link";
  /** Changes whenever the file does, so an unchanged file need not be read again. */
  stamp: string;
}

export function storeOf({ home, root, userId }: Session): string {
  return join(home, "checkpoints", sha256(JSON.stringify([realPath(root), userId])).slice(0, 16));
}

/** Newest first. */
export async function listCheckpoints(store: string): Promise<Checkpoint[]> {
  const found: Checkpoint[] = [];
  for (const id of await storedIds(store)) {
    const file = join(store, `${id}.json`);
    // A record that a crash cut short, or that another process is writing, must not hide the others.
    const record = await readFile(file, "utf8")
      .then((text) => JSON.parse(text))
      .catch(() => undefined);
    if (record?.version > VERSION) {
      throw new Error(`${file} has format ${record.version}, and this mini-hermes reads ${VERSION}. Upgrade it.`);
    }
    if (typeof record?.snapshot === "string") found.push({ ...record, id });
  }
  return found;
}

export async function addCheckpoint(store: string, record: Omit<Checkpoint, "id">): Promise<Checkpoint> {
  const text = JSON.stringify({ version: VERSION, ...record });
  const [newest = 0] = await storedIds(store);
  for (let id = newest + 1; ; id++) {
    try {
      await writeFile(join(store, `${id}.json`), text, { flag: "wx", mode: 0o600 });
      return { ...record, id };
    } catch (error) {
      // Another session in the same project took this number.
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

export async function readSnapshot(store: string, { snapshot }: Checkpoint): Promise<Snapshot> {
  return JSON.parse((await readBlob(store, snapshot)).toString());
}

/** Synchronous, which for thousands of small files is several times quicker. */
export function putBlob(store: string, bytes: Buffer): string {
  const hash = sha256(bytes);
  if (hasBlob(store, hash)) return hash;
  mkdirSync(join(store, "blobs"), { recursive: true, mode: 0o700 });
  const draft = join(store, "blobs", randomUUID());
  writeFileSync(draft, gzipSync(bytes, { level: 1 }), { mode: 0o600 });
  renameSync(draft, join(store, "blobs", hash));
  return hash;
}

export function hasBlob(store: string, hash: string): boolean {
  return existsSync(join(store, "blobs", hash));
}

export async function readBlob(store: string, hash: string): Promise<Buffer> {
  const file = join(store, "blobs", hash);
  if (!/^[0-9a-f]{64}$/.test(hash) || !existsSync(file)) throw new Error(`The stored copy ${file} is missing.`);
  const bytes = await promisify(gunzip)(await readFile(file)).catch(() => undefined);
  if (bytes && sha256(bytes) === hash) return bytes;
  // Left in place, it would pass for a good copy in every later checkpoint.
  await rm(file, { force: true });
  throw new Error(`The stored copy ${file} is damaged.`);
}

async function storedIds(store: string): Promise<number[]> {
  const names = existsSync(store) ? await readdir(store) : [];
  const ids = names.filter((name) => /^\d+\.json$/.test(name)).map((name) => Number.parseInt(name, 10));
  return ids.sort((a, b) => b - a);
}

function sha256(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}
