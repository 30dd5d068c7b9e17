/**
 * Comparing a query with 100,000 vectors is slow, and SQLite has no usable index for it.
 *
 * So each vector also has a sketch of 512 bits: the side of 512 random planes on which it lies. Close vectors differ
 * in few bits, and bits are quick to count. Only the closest sketches then have their vectors compared.
 */
import { type Queries, sql } from "../db/sql.ts";
import type { Shelf } from "./shelves.ts";

const BITS = 512;
const WORDS = BITS / 32;
const PAGE = 20_000;
/** A deleted entry's sketch only wastes a place in the shortlist, so a few are tolerated. */
const STALE_TOLERATED = 32;

interface Loaded {
  entries: number[];
  bits: Int32Array;
  last: number;
  removals: number;
}

/** In hex. Sketches are stored, so the planes must never change. */
export function sketch(vector: Float32Array): string {
  const values = new Float64Array(Math.max(BITS, 2 ** Math.ceil(Math.log2(vector.length))));
  values.set(vector);
  // Flipping signs at random and mixing, three times over, is as good as a random rotation and far cheaper.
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

/** Keeps the sketches in memory, and reads only those that any process has added since. */
export function shortlister(db: Queries) {
  const cache = new Map<number, Promise<Loaded>>();

  return async (shelf: Shelf, vector: Float32Array, limit: number): Promise<number[]> => {
    const known = cache.get(shelf.id)?.catch(() => undefined);
    const loading = Promise.resolve(known).then((loaded) => refresh(db, shelf, loaded));
    cache.set(shelf.id, loading);
    return closest(await loading, fromHex(sketch(vector)), limit);
  };
}

async function refresh(db: Queries, shelf: Shelf, known: Loaded | undefined): Promise<Loaded> {
  const isUsable = known && shelf.removals - known.removals <= STALE_TOLERATED;
  const loaded = isUsable ? known : { entries: [], bits: new Int32Array(), last: 0, removals: shelf.removals };
  for (;;) {
    // One row for a whole page, since the driver spends more time on each row than SQLite does.
    const [page] = await db.all<{ last: number | null; entries: string; sketches: string }>(sql`
      SELECT MAX(id) AS last, group_concat(entry) AS entries, group_concat(sketch, '') AS sketches FROM (
        SELECT id, entry, sketch FROM memory_vectors WHERE shelf = ${shelf.id} AND id > ${loaded.last}
        ORDER BY id LIMIT ${PAGE})`);
    if (!page?.last) return loaded;

    const [added, used] = [fromHex(page.sketches), loaded.entries.length * WORDS];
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

/** Distances are small whole numbers, so counting them finds the cut-off without a sort. */
function closest({ entries, bits }: Loaded, query: Int32Array, limit: number): number[] {
  const distances = new Uint16Array(entries.length);
  const counts = new Uint32Array(BITS + 1);
  for (let row = 0; row < distances.length; row++) {
    let distance = 0;
    for (let at = 0; at < WORDS; at++) distance += ones((bits[row * WORDS + at] as number) ^ (query[at] as number));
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

function ones(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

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
