/** Applies the rules to facts, and records every move with the rule that made it. No fact is changed in place. */
import type { Candidate, Fact, Placement, Scope } from "../fact.ts";
import { judge, LIFE_RULES } from "../rules.ts";
import { maskSecrets } from "../text/secrets.ts";
import { normalise } from "../text/words.ts";

export interface Proposal extends Candidate {
  /** The id of a fact whose text this one takes over. */
  replaces?: string;
  /** The id of a fact that this one shows to be over. */
  ends?: string;
}

export interface Outcome {
  event: "ADD" | "UPDATE" | "DELETE" | "NONE" | "REFUSED";
  /** The rule that decided. A mere repeat needs none. */
  rule?: string;
  text: string;
  fact?: Fact;
}

/** What becomes of a proposal, given the facts that it repeats or names. */
export function admit(proposal: Proposal, known: Fact[], scope: Scope, now: number): Outcome[] {
  const { rule, place } = judge(proposal, now);
  if (!place) return [{ event: "REFUSED", rule, text: maskSecrets(proposal.text) }];

  const project = proposal.about === "project" ? scope.project : "";
  const text = normalise(proposal.text);
  const twins = known.filter((fact) => ["", project].includes(fact.project) && normalise(fact.text) === text);
  const twin = twins.find(({ tier }) => tier !== "archived") ?? twins[0];
  const target = known.find((fact) => fact !== twin && fact.id === (proposal.replaces ?? proposal.ends));
  const corrected = target && LIFE_RULES.correct.apply(target, proposal, now);

  if (corrected && proposal.replaces && (!twin || twin.tier === "archived")) {
    return [outcome("UPDATE", move(relabel(target, proposal), "correct", corrected, now, target.text))];
  }
  const kept = twin
    ? repeat(twin, proposal, rule, place, now)
    : outcome("ADD", move(newFact(proposal, { ...scope, project }, now), rule, place, now));
  if (!corrected || target.tier === "archived") return [kept];
  return [outcome("DELETE", move(target, "correct", { tier: "archived" }, now)), kept];
}

/** A session counts once, however often it recalls the fact. */
export function recalled(fact: Fact, session: string, now: number): Fact {
  if (fact.recalls.some((recall) => recall.session === session)) return fact;
  const used = { ...fact, recalls: [...fact.recalls.slice(-49), { session, at: now }] };
  const place = LIFE_RULES.promote.apply(used, now);
  return place ? move(used, "promote", place, now) : used;
}

/** Those of `facts` whose time is up, archived. */
export function expired(facts: Fact[], now: number): Fact[] {
  return facts.flatMap((fact) => {
    const place = LIFE_RULES.expire.apply(fact, now);
    return place ? [move(fact, "expire", place, now)] : [];
  });
}

/** Those of `facts` that the budget pushes out. The user and each project have a budget of their own. */
export function cooled(facts: Fact[], budget: number, now: number): Fact[] {
  const residents = facts.filter(({ tier }) => tier === "resident");
  return residents.flatMap((fact) => {
    const rivals = residents.filter(({ project }) => project === fact.project);
    const place = LIFE_RULES.cool.apply(fact, rivals, budget);
    return place ? [move(fact, "cool", place, now)] : [];
  });
}

/** A repeat changes nothing, unless the user now vouches for the fact, asks for it, revives it or moves its end. */
function repeat(twin: Fact, proposal: Proposal, rule: string, place: Placement, now: number): Outcome {
  const newEnd = proposal.until !== undefined && proposal.until !== twin.until;
  const newWish = proposal.asked && proposal.until === undefined && (!twin.asked || twin.tier !== place.tier);
  const isNews = twin.source !== "user" || twin.tier === "archived" || newEnd || newWish;
  if (proposal.source !== "user" || !isNews) return { event: "NONE", text: twin.text, fact: twin };
  return outcome("UPDATE", move(relabel(twin, proposal), rule, place, now));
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
