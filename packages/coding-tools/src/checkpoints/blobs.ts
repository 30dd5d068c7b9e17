/** The contents that checkpoints hold. Each is gzipped and stored once, in a file that is named after its SHA-256. */
import { createHash, randomUUID } from "node:crypto";
import { createReadStream, existsSync, readFileSync, readlinkSync, type Stats, statSync } from "node:fs";
import { appendFile, mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip, gunzipSync, gzipSync } from "node:zlib";
import { ConfigError, isProtectedFile, type Session, writeAtomicSync } from "@mini-hermes/five-module/layer";

interface HashOptions {
  session: Session;
  signal: AbortSignal | undefined;
  /** The store that gets a copy. */
  copyTo: string | undefined;
}

/** A larger file is read and written in pieces of this size, so it need not fit in memory. */
export const CHUNK_BYTES = 5e6;
/** A key may lie across two pieces, so each is searched together with this much of the one before it. */
const OVERLAP_BYTES = 8192;
const MIN_STREAMED_BYTES = 200_000;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[\w+/-]{4}/;

/** The hash of a file's content or a link's target. Undefined if it cannot be read or holds a key. */
export async function hashFile(file: string, stats: Stats, options: HashOptions): Promise<string | undefined> {
  if (!stats.isSymbolicLink() && isProtectedFile(file)) return undefined;
  if (stats.size > CHUNK_BYTES) return hashLargeFile(file, options);
  const bytes = contentOf(file, stats);
  if (!bytes || holdsKey(bytes, options.session)) return undefined;
  return options.copyTo ? putBlob(options.copyTo, bytes) : sha256(bytes);
}

/** Undefined if the file cannot be read. */
export function contentOf(file: string, stats: Stats): Buffer | undefined {
  try {
    return stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Synchronous and without `fsync`, which is several times quicker for thousands of small files. */
export function putBlob(store: string, bytes: Buffer): string {
  const hash = sha256(bytes);
  if (!hasBlob(store, hash)) {
    writeAtomicSync(blobPath(store, hash), gzipSync(bytes, { level: 1 }), { mode: 0o600, flush: false });
  }
  return hash;
}

export function hasBlob(store: string, hash: string): boolean {
  return /^[0-9a-f]{64}$/.test(hash) && existsSync(blobPath(store, hash));
}

export function readBlob(store: string, hash: string): Promise<Buffer> {
  return buffer(readChunks(store, hash));
}

/** Throws if the blob is missing or damaged. */
export async function checkBlob(store: string, hash: string): Promise<void> {
  for await (const _chunk of readChunks(store, hash));
}

/** Throws after the last piece if the content does not have its hash. */
export async function* readChunks(store: string, hash: string): AsyncIterable<Buffer> {
  const file = blobPath(store, hash);
  if (!hasBlob(store, hash)) throw new ConfigError(`The stored copy ${file} is missing.`);
  const actual = createHash("sha256");
  try {
    // Most blobs are small, and a stream would take several times as long for them.
    const chunks =
      statSync(file).size < MIN_STREAMED_BYTES
        ? [gunzipSync(readFileSync(file))]
        : pipeline(createReadStream(file), createGunzip({ chunkSize: MIN_STREAMED_BYTES }), () => {});
    for await (const chunk of chunks) {
      actual.update(chunk);
      yield chunk;
    }
    if (actual.digest("hex") === hash) return;
  } catch (error) {
    // The codes of zlib start with "Z_". Any other error says nothing about the copy.
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
  }
  // If the damaged blob stayed, every later checkpoint would take it for a good copy.
  await rm(file, { force: true });
  throw new ConfigError(`The stored copy ${file} is damaged.`);
}

export function sha256(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}

async function hashLargeFile(file: string, { session, signal, copyTo }: HashOptions): Promise<string | undefined> {
  const hash = createHash("sha256");
  const temporary = copyTo && blobPath(copyTo, randomUUID());
  if (temporary) await mkdir(dirname(temporary), { recursive: true, mode: 0o700 });
  try {
    let previous = Buffer.alloc(0);
    for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES, signal })) {
      if (holdsKey(Buffer.concat([previous.subarray(-OVERLAP_BYTES), chunk]), session)) return undefined;
      previous = chunk;
      hash.update(chunk);
      // Gzipped pieces that follow one another are one valid gzip file.
      if (temporary) await appendFile(temporary, gzipSync(chunk, { level: 1 }), { mode: 0o600 });
    }
    const digest = hash.digest("hex");
    if (temporary) await rename(temporary, blobPath(copyTo, digest));
    return digest;
  } catch (error) {
    // As with a small file, one that cannot be opened is not covered. A failure to write the copy is an error.
    if ((error as NodeJS.ErrnoException).path === file) return undefined;
    throw error;
  } finally {
    if (temporary) await rm(temporary, { force: true });
  }
}

/** NUL bytes are removed first, so that a key in a UTF-16 file is found too. */
function holdsKey(bytes: Buffer, session: Session): boolean {
  const text = bytes.toString("latin1").replace(/\0+/g, "");
  return session.mask(text) !== text || PRIVATE_KEY.test(text);
}

function blobPath(store: string, hash: string): string {
  return join(store, "blobs", hash);
}
