/** Whatever enters history is sent to a provider and written to disk, so keys are masked on the way in. */
import { createHash } from "node:crypto";
import { environmentWithoutKeys, knownKeys } from "@mini-hermes/core-loop/parts";

export interface Secrets {
  add(keys: string[]): void;
  mask(text: string): string;
  /** Whether the text has a mask in it. Written back to a file, that would destroy the real key. */
  holdsMask(text: string): boolean;
  env(): NodeJS.ProcessEnv;
}

export function secretsOf(configured: string[] = []): Secrets {
  const masks = new Map<string, string>();
  let keys: string[] = [];

  function add(more: string[]): void {
    // The tag tells two keys apart, and a real mask from text that only talks about one.
    for (const key of knownKeys(more)) {
      masks.set(key, `[masked key ${createHash("sha256").update(key).digest("hex").slice(0, 4)}]`);
    }
    // Longest first, in case one key starts with another.
    keys = [...masks.keys()].sort((a, b) => b.length - a.length);
  }
  add(configured);

  return {
    add,
    mask: (text) => keys.reduce((masked, key) => hide(masked, key, masks.get(key) ?? ""), text),
    holdsMask: (text) => [...masks.values()].some((mask) => text.includes(mask)),
    env: () => environmentWithoutKeys(keys),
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
