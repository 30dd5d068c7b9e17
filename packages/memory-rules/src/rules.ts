/**
 * The twelve rules. Only they decide what is stored, in which tier, and for how long.
 *
 * Eight birth rules choose the tier of a new fact from its labels. We cannot know in advance which facts will matter,
 * so four life rules move a fact later, as it is used or grows old. All are pure functions: the time is passed in.
 */
import { type Candidate, DAY, type Fact, type Kind, type Placement, type Tier } from "./fact.ts";
import { hasCredential } from "./text/secrets.ts";

interface BirthRule {
  name: string;
  when: string;
  /** Where the fact goes, or false if the rule does not match. So `a && b` below means "if a, the fact goes to b". */
  apply(fact: Candidate, now: number): Placement | "not stored" | false;
}

/** How many characters of resident facts fit in the prompt, for the user and again for each project. */
export const DEFAULT_BUDGET = 1200;

const RESIDENT: Placement = { tier: "resident" };
const RETRIEVED: Placement = { tier: "retrieved" };
const temporary = (expiresAt: number): Placement => ({ tier: "temporary", expiresAt });

/** These kinds rarely change, and getting one wrong is costly, so they belong in every prompt. */
const COSTLY: Kind[] = ["identity", "constraint", "decision"];

/** Only these kinds, and what the user asked to keep, can become resident through use. */
const LASTING: Kind[] = [...COSTLY, "preference", "fact", "procedure"];

const KIND_TABLE: Partial<Record<Kind, (now: number) => Placement>> = {
  preference: () => RESIDENT,
  fact: () => RETRIEVED,
  procedure: () => RETRIEVED,
  event: (now) => temporary(now + 90 * DAY),
  task: (now) => temporary(now + 7 * DAY),
};

// #region birth
/** The first rule that matches decides. */
export const BIRTH_RULES: readonly BirthRule[] = [
  {
    name: "secret",
    when: "it may hold a credential",
    apply: ({ text, secret }) => hasCredential(text, secret) && "not stored",
  },
  {
    name: "untrusted-source",
    when: "it did not come from the user",
    apply: (fact, now) => fact.source !== "user" && temporary(Math.min(endOf(fact, now), now + 30 * DAY)),
  },
  {
    name: "stated-expiry",
    when: "it says when it stops being true",
    apply: (fact, now) => hasEnd(fact) && temporary(endOf(fact, now)),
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
    when: "no other rule matched",
    apply: (_, now) => temporary(now + 30 * DAY),
  },
];

/** Returns the rule that matches, and where it puts the fact. If `place` is absent, the fact is not stored. */
export function judge(candidate: Candidate, now: number): { rule: string; place?: Placement } {
  for (const { name, apply } of BIRTH_RULES) {
    const place = apply(candidate, now);
    if (place) return place === "not stored" ? { rule: name } : { rule: name, place };
  }
  throw new Error("The last rule must match everything.");
}
// #endregion birth

// #region life
/** Each rule returns the place that a stored fact moves to, or false if it stays where it is. */
export const LIFE_RULES = {
  promote: {
    when: "it was recalled three times in 30 days",
    apply(fact: Fact, now: number): Placement | false {
      const recent = fact.recalls.filter(({ at, spent }) => !spent && now - at <= 30 * DAY);
      if (recent.length < 3) return false;
      // Promotion removes an expiry that we guessed, but keeps one that the user stated (`until`).
      if (fact.tier === "temporary") return { tier: "retrieved", expiresAt: fact.until };
      const hasBadEnd = fact.unreadDate !== undefined || (fact.until ?? Infinity) <= now;
      const lasts = (fact.asked || LASTING.includes(fact.kind)) && !hasBadEnd;
      const mayBeResident = fact.tier === "retrieved" && fact.source === "user" && lasts;
      return mayBeResident && { tier: "resident", expiresAt: fact.until };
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
      // The new text keeps the old one's tier if that is higher, unless the new text has an end date.
      const keepsTier = !hasEnd(correction) && RANK[fact.tier] > RANK[place.tier];
      return keepsTier ? { tier: fact.tier } : place;
    },
  },
};
// #endregion life

/** The names and conditions of all twelve, in order, for `/memory why` and the docs. */
export const RULES: readonly { name: string; when: string }[] = [
  ...BIRTH_RULES.map(({ name, when }) => ({ name, when })),
  ...Object.entries(LIFE_RULES).map(([name, { when }]) => ({ name, when })),
];

export const RANK: Record<Tier, number> = { archived: 0, temporary: 1, retrieved: 2, resident: 3 };

export function hasEnd({ until, unreadDate }: Pick<Candidate, "until" | "unreadDate">): boolean {
  return until !== undefined || unreadDate !== undefined;
}

/** An end that could not be read, or that has already passed, may be a typing mistake. The user gets 30 days to correct it. */
function endOf({ until = 0 }: Candidate, now: number): number {
  return until > now ? until : now + 30 * DAY;
}

/** The most valuable facts that fit in `budget` characters, ids included. Among equals, the newest wins. */
function withinBudget(residents: Fact[], budget: number): Fact[] {
  // A fact gets 4 points if the user asked for it, 4 for a costly kind, and 1 for each recall, up to 3.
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
