/** One user's facts, seen from one project: the rules, joined to a store and a clock. */
import { label } from "./cues.ts";
import type { Fact, Scope } from "./fact.ts";
import { knownFacts } from "./known-facts.ts";
import { admit, cooled, expired, type Outcome, type Proposal, recalled } from "./life.ts";
import type { FactStore, Where } from "./store.ts";
import { coverage } from "./text/words.ts";

export interface Notebook {
  store: FactStore;
  scope: Scope;
  /** Characters of resident facts, for the user and again for the project. */
  budget: number;
  now(): number;
  /** Tells the person. */
  notice(text: string): void;
}

export const DEFAULT_BUDGET = 1200;
const LONGEST_FACT = 10_000;

/** Puts proposals before the rules, and saves what they decide in one transaction. */
export async function keep(book: Notebook, given: Proposal[]): Promise<Outcome[]> {
  const proposals = given.map((proposal) => ({ ...proposal, text: checked(proposal.text) }));
  const ids = proposals.flatMap(({ replaces, ends }) => replaces ?? ends ?? []);
  const outcomes: Outcome[] = [];
  if (!proposals.length) return outcomes;

  const among = { ids, texts: proposals.map(({ text }) => text) };
  const saved = await book.store.change({ ...book.scope, among }, (facts) => {
    const known = knownFacts(facts);
    for (const proposal of proposals) {
      for (const outcome of admit(proposal, known.around(proposal), book.scope, book.now())) {
        outcomes.push(outcome);
        if (outcome.fact) known.put(outcome.fact);
      }
    }
    return known.changed();
  });

  const moved = saved.some(({ tier }) => tier === "resident") ? await cool(book) : [];
  return outcomes.map((each) => ({ ...each, fact: moved.find(({ id }) => id === each.fact?.id) ?? each.fact }));
}

/** The user's own correction of a fact. It keeps its kind, unless that would get the new text refused. */
export function amend(book: Notebook, old: Fact, text: string): Promise<Outcome[]> {
  const kind = old.kind === "chat" || old.kind === "workspace" ? "other" : old.kind;
  return keep(book, [{ ...label(text, book.now()), kind, about: old.project ? "project" : "user", replaces: old.id }]);
}

/** Counts a recall of each fact, which may promote it. */
export async function use(book: Notebook, facts: Fact[], session: string): Promise<void> {
  if (!facts.length) return;
  const saved = await book.store.change({ ...book.scope, among: { ids: facts.map(({ id }) => id) } }, (current) =>
    current.map((fact) => recalled(fact, session, book.now())).filter((fact) => !current.includes(fact)),
  );
  if (saved.some(({ tier }) => tier === "resident")) await cool(book);
}

/** Nothing runs while the agent is off, so this catches up with the clock. */
export async function expire(book: Notebook, { userId, project }: Where = book.scope): Promise<void> {
  const due = { userId, project, dueBy: book.now() };
  if (!(await book.store.read(due)).length) return;
  const archived = await book.store.change(due, (facts) => expired(facts, book.now()));
  announce(book, archived, "Expired and archived");
}

export async function cool(book: Notebook): Promise<Fact[]> {
  const residents = { ...book.scope, tier: "resident" as const };
  const decide = (facts: Fact[]): Fact[] => cooled(facts, book.budget, book.now());
  if (!decide(await book.store.read(residents)).length) return [];
  const moved = await book.store.change(residents, decide);
  announce(book, moved, "No room in the prompt, so now found by search");
  return moved;
}

export async function find({ store, scope }: Notebook, id: string): Promise<Fact | undefined> {
  return (await store.read({ ...scope, among: { ids: [id] } }))[0];
}

/** Waiting words that hold the fact go too, or it would be learned again. */
export async function forget({ store, scope }: Notebook, fact: Fact): Promise<void> {
  await store.inbox(scope.userId, (jobs) => jobs.filter(({ said }) => coverage(fact.text, said) < 0.5));
  await store.erase(scope.userId, fact.id);
}

function announce(book: Notebook, facts: Fact[], what: string): void {
  for (const { id, text } of facts.slice(0, 5)) book.notice(`${what}: [${id}] ${text}`);
  if (facts.length > 5) book.notice(`${what}: ${facts.length - 5} more facts.`);
}

function checked(given: string): string {
  const text = given.replaceAll("\0", "").toWellFormed().trim();
  if (!text) throw new Error("There is no text to remember.");
  if (text.length > LONGEST_FACT) {
    throw new Error(`A fact holds at most ${LONGEST_FACT} characters, and this has ${text.length}. Split it up.`);
  }
  return text;
}
