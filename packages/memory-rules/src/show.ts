/** How facts and verdicts are put into words, for the model and for the person. */
import { type Fact, TIERS } from "./fact.ts";
import type { Outcome } from "./life.ts";
import { RULES } from "./rules.ts";
import type { Job } from "./store.ts";

export const CONVERSATION_REMAINS = "The conversation it came from remains until that session is deleted.";

/** For the model. It shows nothing that changes when the fact moves between tiers. */
export function cite(fact: Fact): string {
  return `[${fact.id}] ${unverified(fact)}${oneLine(fact.text, 2000)}`;
}

/** For the person. */
export function row(fact: Fact): string {
  return `${fact.id}  ${fact.tier.padEnd(9)}  ${(fact.project ? "project" : "user").padEnd(7)}  ${unverified(fact)}${oneLine(fact.text)}`;
}

export function explain(fact: Fact): string {
  const owner = fact.project ? `stays with ${oneLine(fact.project)}` : "follows the user";
  const moves = fact.history.map(({ at, rule, tier, previous }) => {
    const was = previous === undefined ? "" : `\n  was: ${oneLine(previous)}`;
    return `${day(at)}  ${rule} → ${tier}\n  because ${reason(rule)}${was}`;
  });
  const labels = `${fact.kind}, ${place(fact)}, ${owner}, recalled in ${count(fact.recalls.length, "session")}`;
  return [oneLine(fact.text, Infinity), labels, ...moves].join("\n");
}

export function verdict({ event, rule = "", fact }: Outcome): string {
  if (!fact) return `Not stored: ${reason(rule)} (rule ${rule}).`;
  if (event === "NONE") return `Already known as [${fact.id}], ${place(fact)}.`;
  return `[${fact.id}] is ${place(fact)}: ${reason(rule)} (rule ${rule}).`;
}

export function summary(facts: Fact[], waiting: Job[]): string {
  const tiers = TIERS.map((tier) => `${facts.filter((fact) => fact.tier === tier).length} ${tier}`);
  return `Facts: ${tiers.join(", ")}.${waiting.length ? ` ${count(waiting.length, "message")} still to learn from.` : ""}`;
}

export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** The local date. */
export function day(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Stored text can neither start a line of its own in a prompt nor send a command to a terminal. */
export function oneLine(text: string, longest = 300): string {
  const line = text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
  return line.length > longest ? `${line.slice(0, longest).toWellFormed()}…` : line;
}

function unverified({ source }: Fact): string {
  return source === "user" ? "" : "(unverified, not from the user) ";
}

function place({ tier, expiresAt }: Fact): string {
  return expiresAt === undefined ? tier : `${tier} until ${day(expiresAt - 1)}`;
}

function reason(rule: string): string {
  return RULES.find(({ name }) => name === rule)?.when ?? "";
}
