/**
 * A stuck model repeats itself: one call, or a few in a circle. Running the tests again after an edit is not
 * that, and neither is polling a job that moves. So a step is stale only if it brings no new pair of call and result.
 */
import { createHash } from "node:crypto";
import type { RawCall } from "../llm-client/reply.ts";

/** Stale steps in a row: the third identical call draws a nudge, and the fifth ends the turn. */
export const NUDGE_AFTER = 2;
export const STOP_AFTER = 4;

/** Returns a function that takes each step's calls and results, and says whether any pair was new. */
export function repeatWatch(): (calls: RawCall[], results: string[]) => boolean {
  const seen = new Set<string>();
  return (calls, results) => {
    const before = seen.size;
    for (const [index, call] of calls.entries()) {
      seen.add(createHash("sha1").update(`${call.name}\0${call.json}\0${results[index]}`).digest("base64"));
    }
    return seen.size > before;
  };
}
