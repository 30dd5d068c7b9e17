/**
 * SimHash: a fast way to find the vectors that are probably nearest to a query.
 *
 * Comparing a query with 100,000 vectors is slow, and SQLite has no usable index for it. So each vector also gets a hash
 * of 512 bits. Each bit says on which side of a random plane the vector lies. Similar vectors differ in few bits, and
 * counting those bits (the Hamming distance) is fast. Only the vectors with the nearest hashes are then compared exactly.
 */

import type { Database } from "../db/database.ts";
import { type Queries, sql } from "../db/sql.ts";
import { type Candidates, idsOf, type Partition } from "./partitions.ts";

const SHORTLIST_SIZE = 400;
const BITS = 512;
const INTS_PER_HASH = BITS / 32;
const PAGE_SIZE = 20_000;
/** The hash of a deleted entry only wastes a place in the shortlist, so the cache is kept until there are more. */
const MAX_STALE_HASHES = 32;

interface LoadedHashes {
  entries: number[];
  bits: Int32Array;
  /** The id of the last row that was read. */
  last: number;
  removals: number;
}

/** The hashes that are already in memory, by partition id. */
export type SimHashCache = Map<number, Promise<LoadedHashes>>;

/** The condition that selects the vectors to compare exactly. PostgreSQL is fast enough to compare all of the user's. */
export async function vectorsToCompare(db: Database, cache: SimHashCache, vector: Float32Array, among: Candidates) {
  const { partitions, limit, skip = [] } = among;
  if (db.kind === "postgres") return sql`shelf ${idsOf(partitions)}`;

  const size = Math.max(SHORTLIST_SIZE, 2 * limit) + skip.length;
  const shortlists = partitions.map(async (partition) => {
    const cached = cache.get(partition.id)?.catch(() => undefined);
    const loading = Promise.resolve(cached).then((loaded) => loadNewHashes(db, partition, loaded));
    cache.set(partition.id, loading);
    return nearestByHammingDistance(await loading, fromHex(simHash(vector)), size);
  });
  return sql`entry ${(await Promise.all(shortlists)).flat()}`;
}

/** Returns the hash in hexadecimal. Hashes are stored, so the random planes must never change. */
export function simHash(vector: Float32Array): string {
  const values = new Float64Array(Math.max(BITS, 2 ** Math.ceil(Math.log2(vector.length))));
  values.set(vector);
  // Three rounds of random sign flips and a Hadamard transform act like a random rotation, and cost much less.
  for (let round = 0, seed = 1; round < 3; round++) {
    for (let at = 0; at < values.length; at++) {
      seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
      if (seed < 0) values[at] = -(values[at] as number);
    }
    hadamard(values);
  }
  const bytes = Buffer.alloc(BITS / 8);
  for (let at = 0; at < BITS; at++) if ((values[at] as number) > 0) (bytes[at >> 3] as number) |= 1 << (at & 7);
  return bytes.toString("hex");
}

/** Reads only the hashes that were added since the last search, by this process or by another. */
async function loadNewHashes(db: Queries, partition: Partition, known?: LoadedHashes): Promise<LoadedHashes> {
  const isUsable = known && partition.removals - known.removals <= MAX_STALE_HASHES;
  const loaded = isUsable ? known : { entries: [], bits: new Int32Array(), last: 0, removals: partition.removals };
  for (;;) {
    // A whole page comes back as one row, because the driver spends more time on each row than SQLite does.
    const [page] = await db.all<{ last: number | null; entries: string; hashes: string }>(sql`
      SELECT MAX(id) AS last, group_concat(entry) AS entries, group_concat(sketch, '') AS hashes FROM (
        SELECT id, entry, sketch FROM memory_vectors WHERE shelf = ${partition.id} AND id > ${loaded.last}
        ORDER BY id LIMIT ${PAGE_SIZE})`);
    if (!page?.last) return loaded;

    const [added, used] = [fromHex(page.hashes), loaded.entries.length * INTS_PER_HASH];
    if (used + added.length > loaded.bits.length) {
      const larger = new Int32Array(2 * (used + added.length));
      larger.set(loaded.bits);
      loaded.bits = larger;
    }
    loaded.bits.set(added, used);
    for (const entry of page.entries.split(",")) loaded.entries.push(Number(entry));
    loaded.last = page.last;
  }
}

/** Distances are small whole numbers, so a histogram of them gives the cut-off without sorting. */
function nearestByHammingDistance({ entries, bits }: LoadedHashes, query: Int32Array, limit: number): number[] {
  const distances = new Uint16Array(entries.length);
  const counts = new Uint32Array(BITS + 1);
  for (let row = 0; row < distances.length; row++) {
    let distance = 0;
    for (let at = 0; at < INTS_PER_HASH; at++)
      distance += countSetBits((bits[row * INTS_PER_HASH + at] as number) ^ (query[at] as number));
    distances[row] = distance;
    (counts[distance] as number)++;
  }

  let [cutOff, room] = [0, limit];
  while (cutOff < BITS && (counts[cutOff] as number) < room) room -= counts[cutOff++] as number;
  const found: number[] = [];
  for (let row = distances.length - 1; row >= 0; row--) {
    const distance = distances[row] as number;
    if (distance < cutOff || (distance === cutOff && room-- > 0)) found.push(entries[row] as number);
  }
  return found;
}

function countSetBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The fast Walsh-Hadamard transform, in place. It mixes every value into every other. */
function hadamard(values: Float64Array): void {
  for (let half = 1; half < values.length; half *= 2) {
    for (let at = 0; at < values.length; at++) {
      if (at & half) continue;
      const left = values[at] as number;
      const right = values[at + half] as number;
      values[at] = left + right;
      values[at + half] = left - right;
    }
  }
}

function fromHex(hex: string): Int32Array {
  return new Int32Array(new Uint8Array(Buffer.from(hex, "hex")).buffer);
}
