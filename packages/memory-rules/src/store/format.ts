/** Formats facts and outcomes as text, for the model and for the user. */
import { oneLine } from "@mini-hermes/five-module/layer";
import type { Fact } from "../fact.ts";
import type { Outcome } from "../lifecycle.ts";
import { RULES } from "../rules.ts";
import { formatDay } from "../text/dates.ts";

export const CONVERSATION_REMAINS = "The conversation it came from remains until that session is deleted.";

/** It leaves out the tier, so that the prompt stays the same when a fact moves between tiers. */
export function formatForModel(fact: Fact): string {
  return `[${fact.id}] ${unverified(fact)}${formatLine(fact.text, 2000)}`;
}

/** One line of `/memory list`. */
export function formatRow(fact: Fact): string {
  return `${fact.id}  ${fact.tier.padEnd(9)}  ${(fact.project ? "project" : "user").padEnd(7)}  ${unverified(fact)}${formatLine(fact.text)}`;
}

export function formatHistory(fact: Fact): string {
  const owner = fact.project ? `stays with ${formatLine(fact.project)}` : "follows the user";
  const moves = fact.history.map(({ at, rule, tier, previous }) => {
    const was = previous === undefined ? "" : `\n  was: ${formatLine(previous)}`;
    return `${formatDay(at)}  ${rule} → ${tier}\n  because ${reason(rule)}${was}`;
  });
  const labels = `${fact.kind}, ${place(fact)}, ${owner}, recalled in ${formatCount(fact.recalls.length, "session")}`;
  return [formatLine(fact.text, Infinity), labels, ...moves].join("\n");
}

export function formatOutcome({ event, rule = "", fact }: Outcome): string {
  if (!fact) return `Not stored: ${reason(rule)} (rule ${rule}).`;
  if (event === "NONE") return `Already known as [${fact.id}], ${place(fact)}.`;
  return [
    `[${fact.id}] is ${place(fact)}: ${reason(rule)} (rule ${rule}). Scope: ${scope(fact)}.`,
    ...badEnd(fact),
  ].join("\n");
}

/** What the user is told when memory changes by itself. It names the scope, because that may have been a guess. */
export function formatNotices(outcome: Outcome): string[] {
  const { event, rule, fact } = outcome;
  if (rule === "secret") return [formatOutcome(outcome)];
  if (!fact || event === "NONE" || event === "REFUSED") return [];
  if (event === "DELETE") return [`No longer true: [${fact.id}] ${fact.text}`];
  const verb = event === "ADD" ? "Remembered" : "Updated";
  return [`${verb}: ${formatForModel({ ...fact, text: formatLine(fact.text) })} (${scope(fact)})`, ...badEnd(fact)];
}

export function formatCount(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** Control characters become spaces, so stored text cannot add a line to a prompt or send a command to a terminal. */
export function formatLine(text: string, maxLength = 300): string {
  return oneLine(text.replace(/\p{Cc}/gu, " "), maxLength);
}

function unverified({ source }: Fact): string {
  return source === "user" ? "" : "(unverified, not from the user) ";
}

function scope({ project }: Fact): string {
  return project ? "this project" : "all projects";
}

function badEnd({ id, until, unreadDate, updatedAt }: Fact): string[] {
  const advice = `so the fact is kept for 30 days. To set a date: /memory correct ${id} <text>`;
  if (unreadDate) return [`Memory could not read "${formatLine(unreadDate)}" as a date, ${advice}`];
  return until !== undefined && until <= updatedAt
    ? [`Its end, ${formatDay(until - 1)}, has already passed, ${advice}`]
    : [];
}

function place({ tier, expiresAt }: Fact): string {
  return expiresAt === undefined ? tier : `${tier} until ${formatDay(expiresAt - 1)}`;
}

function reason(rule: string): string {
  return RULES.find(({ name }) => name === rule)?.when ?? "";
}
