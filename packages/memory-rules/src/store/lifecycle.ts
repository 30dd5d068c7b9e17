/** Applies the rules to facts, and records every move with the rule that made it. No fact is changed in place. */
import type { Candidate, Fact, Placement, Scope } from "../fact.ts";
import { judge, LIFE_RULES } from "../rules.ts";
import { maskSecrets } from "../text/secrets.ts";
import { normalise } from "../text/words.ts";

export interface Proposal extends Candidate {
  /** The id of a stored fact that this one corrects. */
  replaces?: string;
  /** The id of a stored fact that is no longer true because of this one. */
  ends?: string;
}

export interface Outcome {
  event: "ADD" | "UPDATE" | "DELETE" | "NONE" | "REFUSED";
  /** The rule that decided. It is absent when the text only repeats a stored fact. */
  rule?: string;
  text: string;
  fact?: Fact;
}

/** Decides what happens to a proposal. `known` must include the stored facts that it repeats, replaces or ends. */
export function admit(proposal: Proposal, known: Fact[], scope: Scope, now: number): Outcome[] {
  const { rule, place } = judge(proposal, now);
  if (!place) return [{ event: "REFUSED", rule, text: maskSecrets(proposal.text) }];

  const project = proposal.about === "project" ? scope.project : "";
  const text = normalise(proposal.text);
  const duplicates = known.filter((fact) => ["", project].includes(fact.project) && normalise(fact.text) === text);
  const duplicate = duplicates.find(({ tier }) => tier !== "archived") ?? duplicates[0];
  const target = known.find((fact) => fact !== duplicate && fact.id === (proposal.replaces ?? proposal.ends));
  const corrected = target && LIFE_RULES.correct.apply(target, proposal, now);

  if (corrected && proposal.replaces && (!duplicate || duplicate.tier === "archived")) {
    return [outcome("UPDATE", move(relabel(target, proposal), "correct", corrected, now, target.text))];
  }
  const kept = duplicate
    ? repeat(duplicate, proposal, rule, place, now)
    : outcome("ADD", move(newFact(proposal, { ...scope, project }, now), rule, place, now));
  if (!corrected || target.tier === "archived") return [kept];
  return [outcome("DELETE", move(target, "correct", { tier: "archived" }, now)), kept];
}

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

/** A repeat matters only if the user confirms an untrusted or archived fact, asks to keep it, or gives a new end date. */
function repeat(duplicate: Fact, proposal: Proposal, rule: string, place: Placement, now: number): Outcome {
  const newEnd = proposal.until !== undefined && proposal.until !== duplicate.until;
  const newRequest =
    proposal.asked && proposal.until === undefined && (!duplicate.asked || duplicate.tier !== place.tier);
  const isChanged = duplicate.source !== "user" || duplicate.tier === "archived" || newEnd || newRequest;
  if (proposal.source !== "user" || !isChanged) return { event: "NONE", text: duplicate.text, fact: duplicate };
  return outcome("UPDATE", move(relabel(duplicate, proposal), rule, place, now));
}

function move(fact: Fact, rule: string, { tier, expiresAt }: Placement, now: number, previous?: string): Fact {
  const recalls = fact.recalls.map((recall) => ({ ...recall, spent: true }));
  const history = [...fact.history, { at: now, rule, tier, text: fact.text, previous }];
  return { ...fact, tier, expiresAt, updatedAt: now, recalls, history };
}

function relabel(fact: Fact, { text, kind, source, asked, until }: Candidate): Fact {
  return { ...fact, text, kind, source, until, asked: asked || fact.asked };
}

function newFact({ text, kind, source, asked, until }: Candidate, scope: Scope, now: number): Fact {
  const times = { createdAt: now, updatedAt: now };
  return {
    id: newId(),
    ...scope,
    text,
    kind,
    source,
    asked,
    until,
    tier: "temporary",
    ...times,
    recalls: [],
    history: [],
  };
}

function outcome(event: Outcome["event"], fact: Fact): Outcome {
  return { event, rule: fact.history.at(-1)?.rule, text: fact.text, fact };
}

/** Sixty random bits, short enough to type and free of letters that look like digits. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => "0123456789abcdefghjkmnpqrstvwxyz"[byte % 32]).join("");
}
