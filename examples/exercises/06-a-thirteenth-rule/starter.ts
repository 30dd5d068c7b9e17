/**
 * Exercise 6. Write a thirteenth rule.
 *
 * Under the twelve, a retrieved fact that nobody uses stays for ever. Write `fade`: a retrieved fact that has been
 * neither changed nor recalled for 180 days becomes temporary, and expires 30 days from `now`.
 * - What the user asked to keep never fades.
 * - Fading never makes a fact live longer than it would have.
 *
 * Like the rules in rules.ts, it returns where the fact moves to, or false, and changes nothing itself.
 */
import type { Fact } from "@mini-hermes/memory-rules";

export const DAY = 24 * 60 * 60 * 1000;

export function fade(_fact: Fact, _now: number): Pick<Fact, "tier" | "expiresAt"> | false {
  return false;
}
