/**
 * Applies the rules to facts, and records every move with the rule that made it, for `/memory why`.
 * These functions return new facts and change nothing. store/operations.ts saves what they return.
 */
import type { Candidate, Fact, Placement, Scope } from "./fact.ts";
import { hasEnd, judge, LIFE_RULES, RANK } from "./rules.ts";
import { hideCredentials, MASK } from "./text/secrets.ts";
import { normalise } from "./text/words.ts";

export interface Proposal extends Candidate {
  /** The id of a stored fact that this one corrects. */
  replaces?: string;
  /** The id of a stored fact that is no longer true because of this one. */
  ends?: string;
  /** The sessions in which the user said it. */
  sessions?: string[];
}

export interface Outcome {
  event: "ADD" | "UPDATE" | "DELETE" | "NONE" | "REFUSED";
  /** The rule that decided. It is absent when the text only repeats a stored fact. */
  rule?: string;
  text: string;
  fact?: Fact;
}

// #region admit
/** Decides what happens to a proposal. `known` must include the stored facts that it repeats, replaces or ends. */
export function admit(proposal: Proposal, known: Fact[], scope: Scope, now: number): Outcome[] {
  const { rule, place } = judge(proposal, now);
  if (!place) return [{ event: "REFUSED", rule, text: proposal.secret ? MASK : hideCredentials(proposal.text) }];

  const duplicate = findDuplicate(proposal, known);
  const kept = duplicate
    ? repeat(duplicate, proposal, rule, place, now)
    : outcome("ADD", move(newFact(proposal, scope, now), rule, place, now));

  const old = known.find((fact) => fact !== duplicate && fact.id === (proposal.replaces ?? proposal.ends));
  const corrected = old && LIFE_RULES.correct.apply(old, proposal, now);
  if (!corrected) return [kept];

  // A correction keeps the old fact's id and history. If the new text is stored already, the old fact is archived.
  if (proposal.replaces && (!duplicate || duplicate.tier === "archived")) {
    return [outcome("UPDATE", move(relabel(old, proposal), "correct", corrected, now, old.text))];
  }
  return old.tier === "archived" ? [kept] : [outcome("DELETE", move(old, "correct", { tier: "archived" }, now)), kept];
}
// #endregion admit

/** Records a recall, and promotes the fact if it is due. A session counts once, however often it recalls the fact. */
export function recalled(fact: Fact, session: string, now: number): Fact {
  if (fact.recalls.some((recall) => recall.session === session)) return fact;
  const used = { ...fact, recalls: [...fact.recalls.slice(-49), { session, at: now }] };
  const place = LIFE_RULES.promote.apply(used, now);
  return place ? move(used, "promote", place, now) : used;
}

/** Returns the facts whose time is up, moved to the archived tier. */
export function expired(facts: Fact[], now: number): Fact[] {
  return facts.flatMap((fact) => {
    const place = LIFE_RULES.expire.apply(fact, now);
    return place ? [move(fact, "expire", place, now)] : [];
  });
}

/** Returns the resident facts that no longer fit, moved down a tier. The user and each project have their own budget. */
export function cooled(facts: Fact[], budget: number, now: number): Fact[] {
  const residents = facts.filter(({ tier }) => tier === "resident");
  return residents.flatMap((fact) => {
    const sameBudget = residents.filter(({ project }) => project === fact.project);
    const place = LIFE_RULES.cool.apply(fact, sameBudget, budget);
    return place ? [move(fact, "cool", place, now)] : [];
  });
}

function findDuplicate({ text }: Proposal, known: Fact[]): Fact | undefined {
  const duplicates = known.filter((fact) => normalise(fact.text) === normalise(text));
  return duplicates.find(({ tier }) => tier !== "archived") ?? duplicates[0];
}

/** When the user says a fact again, it can gain trust, a higher tier, a new end or a wider scope. It loses none of them. */
function repeat(duplicate: Fact, proposal: Proposal, rule: string, place: Placement, now: number): Outcome {
  const isRevived = duplicate.source !== "user" || duplicate.tier === "archived";
  const hasNewEnd = proposal.until !== undefined && proposal.until !== duplicate.until;
  // Better labels may arrive later in the same session. Otherwise only a request or use raises a lasting fact.
  const isSameSession = proposal.sessions?.some((session) => duplicate.sessions?.includes(session));
  const mayRise = proposal.asked || isSameSession || duplicate.tier === "temporary";
  const isHigher = RANK[place.tier] > RANK[duplicate.tier] || (proposal.asked && !duplicate.asked);
  const rises = mayRise && isHigher && !hasEnd(duplicate);
  const isMoved = isRevived || hasNewEnd || rises;
  const widens = proposal.about === "user" && duplicate.project !== "";
  if (proposal.source !== "user" || !(isMoved || widens))
    return { event: "NONE", text: duplicate.text, fact: duplicate };

  const fact = isMoved ? move(relabel(duplicate, proposal), rule, place, now) : duplicate;
  return outcome("UPDATE", { ...fact, project: widens ? "" : fact.project });
}

function move(fact: Fact, rule: string, { tier, expiresAt }: Placement, now: number, previous?: string): Fact {
  const recalls = fact.recalls.map((recall) => ({ ...recall, spent: true }));
  const history = [...fact.history, { at: now, rule, tier, text: fact.text, previous }];
  return { ...fact, tier, expiresAt, updatedAt: now, recalls, history };
}

function relabel(fact: Fact, proposal: Proposal): Fact {
  const { text, kind, source, asked, until, unreadDate, secret } = proposal;
  const sessions = [...new Set([...(fact.sessions ?? []), ...(proposal.sessions ?? [])])];
  return { ...fact, text, kind, source, until, unreadDate, secret, sessions, asked: asked || fact.asked };
}

function newFact(proposal: Proposal, { userId, project = "" }: Scope, now: number): Fact {
  const { about, replaces, ends, sessions = [], ...labels } = proposal;
  const owner = { id: newId(), userId, project: about === "project" ? project : "" };
  return { ...owner, ...labels, tier: "temporary", createdAt: now, updatedAt: now, recalls: [], history: [], sessions };
}

function outcome(event: Outcome["event"], fact: Fact): Outcome {
  return { event, rule: fact.history.at(-1)?.rule, text: fact.text, fact };
}

/** Sixty random bits, short enough to type and free of letters that look like digits. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => "0123456789abcdefghjkmnpqrstvwxyz"[byte % 32]).join("");
}
