/** The shape of the Hermes map, the one file that says where each of our modules lives in Hermes. */
import { read } from "../repository.ts";

export const MAP_FILE = "docs/hermes-map.json";

export interface HermesMap {
  release: { repository: string; version: string; commit: string; wheelSha256: string };
  /** By the name of the chapter's file. */
  chapters: Record<string, { title: string; package: string; rows: Row[] }>;
  /** Filled in from the release. A symbol's value is its lines, as "first-last". */
  files: Record<string, { lines: number; symbols: Record<string, string> }>;
  /** In the repository at that commit, but not in the wheel, so they cannot be checked. */
  unpackaged: string[];
}

export interface Row {
  topic: string;
  /** Files and folders in the `src` of the chapter's package. */
  ours: string[];
  /** Each is a path, then any symbols, with spaces between. `name:10-20` means those lines inside the symbol. */
  hermes: string[];
  note: string;
  /** Set where Hermes has no counterpart: where the idea is from. `hermes` is then the nearest thing. */
  origin?: string;
}

export const readMap = (): HermesMap => JSON.parse(read(MAP_FILE));

export function parseReference(reference: string): { path: string; symbols: { name: string; lines?: LineRange }[] } {
  const [path = "", ...words] = reference.split(" ");
  const symbols = words.map((word) => {
    const [name = "", lines] = word.split(":");
    return { name, lines: lines ? parseRange(lines) : undefined };
  });
  return { path, symbols };
}

export function parseRange(text: string): LineRange {
  const [from = 0, to = 0] = text.split("-").map(Number);
  return { from, to };
}

/** Both ends are included, and the first line of a file is 1. */
export interface LineRange {
  from: number;
  to: number;
}

/** The address of a file of Hermes, or of some of its lines, at the pinned commit. */
export function hermesUrl(path: string, lines?: LineRange): string {
  const { repository, commit } = readMap().release;
  const url = `${repository}/blob/${commit}/${path}`;
  if (!lines) return url;
  return lines.from === lines.to ? `${url}#L${lines.from}` : `${url}#L${lines.from}-L${lines.to}`;
}
