/** Another loop keeps its own history. This is the rest of a conversation: what the layers know of it. */
import { ConfigError } from "@mini-hermes/core-loop";
import { isObject } from "../json.ts";

export interface Saved {
  version: 1;
  id: string;
  userId?: string;
  dir?: string;
  state: Record<string, unknown>;
  /** The origins of the notes so far, and the notes that the host has yet to receive. */
  origins: string[];
  pending: string[];
}

/** Half-read state could lift a restriction, such as plan mode, so anything doubtful is refused. */
export function checkSaved(saved: Saved, userId: string | undefined): void {
  if (saved.version > 1) {
    throw new ConfigError(`The saved state has format version ${saved.version}; this release reads 1. Upgrade.`);
  }
  if (saved.version !== 1 || !isObject(saved.state) || ![saved.origins, saved.pending].every(Array.isArray)) {
    throw new ConfigError("`saved` is not what save() returned. If you stored it as JSON text, parse it first.");
  }
  if (saved.userId !== undefined && saved.userId !== userId) {
    throw new ConfigError("The saved state belongs to another user. Keep one for each conversation.");
  }
}
