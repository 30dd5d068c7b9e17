/** Reads Hermes' source and licence out of the wheel. Where the wheel is not on disk, there is no source to show. */
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { type LineRange, readMap } from "./map.ts";
import { wheelOnDisk } from "./wheel.ts";

export interface HermesSource {
  /** The MIT notice, which must go with every copy of the source. */
  licence: string;
  /** All the lines of a file. It throws if the file is missing, or if it ends before one of `ranges` does. */
  lines(path: string, ranges: LineRange[]): string[];
}

let opened: HermesSource | undefined;

export function hermesSource(): HermesSource | undefined {
  if (opened) return opened;
  const file = wheelOnDisk();
  if (!file) return undefined;
  const wheel = readFileSync(file);
  const { version } = readMap().release;

  function read(path: string): string {
    const bytes = unzipSync(wheel, { filter: ({ name }) => name === path })[path];
    if (!bytes) throw new Error(`The wheel of Hermes ${version} has no file ${path}.`);
    return strFromU8(bytes).trimEnd();
  }

  opened = {
    licence: read(`hermes_agent-${version}.dist-info/licenses/LICENSE`),
    lines(path, ranges) {
      const lines = read(path).split(/\r?\n/);
      const beyond = ranges.find(({ to }) => to > lines.length);
      if (beyond) throw new Error(`Hermes' ${path} has ${lines.length} lines, so it has no line ${beyond.to}.`);
      return lines;
    },
  };
  return opened;
}
