/** Write a thirteenth rule. It does not delete: the fact gets 30 more days in which `promote` can bring it back. */
import type { Fact } from "@mini-hermes/memory-rules";

export const DAY = 24 * 60 * 60 * 1000;

export function fade(fact: Fact, now: number): Pick<Fact, "tier" | "expiresAt"> | false {
  if (fact.tier !== "retrieved" || fact.asked) return false;
  const lastUsed = Math.max(fact.updatedAt, ...fact.recalls.map(({ at }) => at));
  if (now - lastUsed < 180 * DAY) return false;
  return { tier: "temporary", expiresAt: Math.min(fact.expiresAt ?? Infinity, now + 30 * DAY) };
}
