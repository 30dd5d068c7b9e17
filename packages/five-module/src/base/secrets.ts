/** Everything in history is sent to a provider and written to disk, so API keys are masked before they get there. */
import { createHash } from "node:crypto";
import { environmentWithoutKeys, knownKeys } from "@mini-hermes/core-loop/parts";

export interface Secrets {
  add(keys: string[]): void;
  mask(text: string): string;
  /** Whether the text holds the mask of one of these keys. Writing it back to a file would destroy the real key. */
  holdsMask(text: string): boolean;
  /** The environment for a child process, without the keys. */
  env(): NodeJS.ProcessEnv;
}

const MASK_START = "[masked key ";

/** Whether a key was masked somewhere in this text. */
export function containsMaskedKey(text: string): boolean {
  return text.includes(MASK_START);
}

export function createSecrets(configured: string[] = [], passEnv: string[] = []): Secrets {
  const masks = new Map<string, string>();
  let keys: string[] = [];

  function add(more: string[]): void {
    // A short hash tells two keys apart. It also tells a real mask from text that only mentions "[masked key".
    for (const key of knownKeys(more)) {
      masks.set(key, `${MASK_START}${createHash("sha256").update(key).digest("hex").slice(0, 4)}]`);
    }
    // Longest first, in case one key starts with another.
    keys = [...masks.keys()].sort((a, b) => b.length - a.length);
  }
  add(configured);

  return {
    add,
    mask: (text) => keys.reduce((masked, key) => hide(masked, key, masks.get(key) ?? ""), text),
    holdsMask: (text) => [...masks.values()].some((mask) => text.includes(mask)),
    env: () => environmentWithoutKeys(keys, passEnv),
  };
}

/** Longer than the prefixes that all of a provider's keys share, such as "sk-ant-api03-". */
const SHORTEST_PIECE = 16;

/** A tool that caps its output may cut a key in two, so a long enough start or end of one is hidden too. */
function hide(text: string, key: string, mask: string): string {
  let hidden = text.replaceAll(key, mask);
  if (!hidden.includes(key.slice(0, SHORTEST_PIECE)) && !hidden.includes(key.slice(-SHORTEST_PIECE))) return hidden;
  for (let length = key.length - 1; length >= SHORTEST_PIECE; length--) {
    hidden = hidden.replaceAll(key.slice(0, length), mask).replaceAll(key.slice(-length), mask);
  }
  return hidden;
}
