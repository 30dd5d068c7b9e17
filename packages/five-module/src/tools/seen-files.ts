/**
 * The fingerprints of the files that the model has seen, kept in the session's state.
 *
 * `write` uses them to refuse a file that someone has changed since the model read it. People often edit files between
 * two runs, and a resumed model still has the old text in its history, so the fingerprints must outlast the process.
 */
import type { State } from "../types/state.ts";

/** Each file has its own numbered key, so that a change adds only one short record to the session's file. */
const keyOf = (position: number): string => `seenFiles.v1.${position}`;

export class StoredSeenFiles extends Map<string, string> {
  constructor(private readonly state: State) {
    super();
    for (let position = 0; ; position++) {
      const entry = state.get<[path: string, fingerprint: string]>(keyOf(position));
      if (!entry) break;
      super.set(...entry);
    }
  }

  override set(path: string, fingerprint: string): this {
    if (this.get(path) === fingerprint) return this;
    const position = this.has(path) ? [...this.keys()].indexOf(path) : this.size;
    this.state.set(keyOf(position), [path, fingerprint]);
    return super.set(path, fingerprint);
  }
}
