/**
 * The twelve rules. They alone decide what is kept, where, and for how long.
 *
 * Eight look at a fact's attributes when it is born. Four then watch its frequency and its lifetime, because
 * evicting what went unused is easier than predicting what will matter. All are pure: the clock is passed in.
 */
import { type Candidate, DAY, type Fact, type Kind, type Placement, type Tier } from "./fact.ts";
import { holdsSecret } from "./text/secrets.ts";

interface BirthRule {
  name: string;
  when: string;
  /** Where the fact goes, or nothing if the rule does not match. */
  apply(fact: Candidate, now: number): Placement | "not stored" | false;
}

/** How many characters of resident facts fit in the prompt, for the user and again for each project. */
export const DEFAULT_BUDGET = 1200;

const RESIDENT: Placement = { tier: "resident" };
const RETRIEVED: Placement = { tier: "retrieved" };
const temporary = (expiresAt: number): Placement => ({ tier: "temporary", expiresAt });

/** What is costly to change lives long, so it earns a place in every prompt. */
const COSTLY: Kind[] = ["identity", "constraint", "decision"];

const KIND_TABLE: Partial<Record<Kind, (now: number) => Placement>> = {
  preference: () => RESIDENT,
  fact: () => RETRIEVED,
  procedure: () => RETRIEVED,
  event: (now) => temporary(now + 90 * DAY),
  task: (now) => temporary(now + 7 * DAY),
};

// #region birth
/** The first that matches decides. */
export const BIRTH_RULES: readonly BirthRule[] = [
  {
    name: "secret",
    when: "it holds a credential",
    apply: ({ text }) => holdsSecret(text) && "not stored",
  },
  {
    name: "untrusted-source",
    when: "it did not come from the user",
    apply: ({ source, until = Infinity }, now) => source !== "user" && temporary(Math.min(until, now + 30 * DAY)),
  },
  {
    name: "stated-expiry",
    when: "it says when it stops being true",
    apply: ({ until }) => until !== undefined && temporary(until),
  },
  {
    name: "user-said-so",
    when: "the user asked for it to be kept",
    apply: ({ asked }) => asked && RESIDENT,
  },
  {
    name: "cheap-to-rebuild",
    when: "it is small talk, or can be read again from the workspace",
    apply: ({ kind }) => (kind === "chat" || kind === "workspace") && "not stored",
  },
  {
    name: "costly-to-change",
    when: "it is an identity, a standing constraint or an architecture decision",
    apply: ({ kind }) => COSTLY.includes(kind) && RESIDENT,
  },
  {
    name: "kind-table",
    when: "its kind has a row in the table",
    apply: ({ kind }, now) => KIND_TABLE[kind]?.(now) ?? false,
  },
  {
    name: "default",
    when: "no other rule matched, so use decides",
    apply: (_, now) => temporary(now + 30 * DAY),
  },
];

/** The rule that matches, and where it puts the fact. With no `place`, the fact is not stored. */
export function judge(candidate: Candidate, now: number): { rule: string; place?: Placement } {
  for (const { name, apply } of BIRTH_RULES) {
    const place = apply(candidate, now);
    if (place) return place === "not stored" ? { rule: name } : { rule: name, place };
  }
  throw new Error("The last rule must match everything.");
}
// #endregion birth

// #region life
/** Each says where a stored fact moves to, or gives false to leave it. */
export const LIFE_RULES = {
  promote: {
    when: "it was recalled three times in 30 days",
    apply(fact: Fact, now: number): Placement | false {
      if (fact.recalls.filter(({ at, spent }) => !spent && now - at <= 30 * DAY).length < 3) return false;
      // Use outweighs our guess at a lifetime, but not the user's word on it.
      if (fact.tier === "temporary") return { tier: "retrieved", expiresAt: fact.until };
      return fact.tier === "retrieved" && fact.source === "user" && { tier: "resident", expiresAt: fact.until };
    },
  },
  cool: {
    when: "the resident tier was over its budget",
    apply(fact: Fact, residents: Fact[], budget: number): Placement | false {
      return !withinBudget(residents, budget).includes(fact) && { tier: "retrieved", expiresAt: fact.expiresAt };
    },
  },
  expire: {
    when: "its time was up",
    apply({ tier, expiresAt = Infinity }: Fact, now: number): Placement | false {
      return tier !== "archived" && expiresAt <= now && { tier: "archived" };
    },
  },
  correct: {
    when: "the user corrected it",
    apply(fact: Fact, correction: Candidate, now: number): Placement | false {
      const { place } = judge(correction, now);
      if (!place || correction.source !== "user") return false;
      // The new value keeps the place that the old one had earned, unless it says when it ends.
      return correction.until === undefined && RANK[fact.tier] > RANK[place.tier] ? { tier: fact.tier } : place;
    },
  },
};
// #endregion life

/** All twelve, in order, for anything that explains them. */
export const RULES: readonly { name: string; when: string }[] = [
  ...BIRTH_RULES.map(({ name, when }) => ({ name, when })),
  ...Object.entries(LIFE_RULES).map(([name, { when }]) => ({ name, when })),
];

const RANK: Record<Tier, number> = { archived: 0, temporary: 1, retrieved: 2, resident: 3 };

/** The most valuable facts that fit in `budget` characters, ids included. Among equals, the newest wins. */
function withinBudget(residents: Fact[], budget: number): Fact[] {
  const value = (fact: Fact): number =>
    (fact.asked ? 4 : 0) + (COSTLY.includes(fact.kind) ? 4 : 0) + Math.min(fact.recalls.length, 3);
  const ranked = residents.toReversed().sort((a, b) => value(b) - value(a) || b.updatedAt - a.updatedAt);

  let room = budget;
  return ranked.filter(({ id, text }) => {
    if (id.length + text.length > room) return false;
    room -= id.length + text.length;
    return true;
  });
}
