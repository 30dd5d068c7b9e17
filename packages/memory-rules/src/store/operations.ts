/** The operations on stored facts. Each one reads from the store, applies the rules and saves what they decide. */
import { ConfigError, containsMaskedKey } from "@mini-hermes/five-module/layer";
import { labelSentence } from "../cues/cues.ts";
import { type Fact, type Scope, TIERS } from "../fact.ts";
import { admit, cooled, expired, type Outcome, type Proposal, recalled } from "../lifecycle.ts";
import { MASK } from "../text/secrets.ts";
import { coverage, normalise } from "../text/words.ts";
import type { FactStore, Where } from "./fact-store.ts";
import { formatCount, formatNotices } from "./format.ts";

/** One user's memory, as seen from one project. */
export interface MemoryContext {
  store: FactStore;
  scope: Scope;
  /** The id of the session in which the user is speaking. */
  session?: string;
  /** Characters of resident facts, for the user and again for the project. */
  budget: number;
  now(): number;
  /** Shows a line to the user. */
  notice(text: string): void;
}

const MAX_FACT_LENGTH = 10_000;

/** Judges each proposal by the rules, and saves the results in one transaction. */
export async function saveFacts(memory: MemoryContext, given: Proposal[]): Promise<Outcome[]> {
  const sessions = memory.session ? [memory.session] : [];
  const proposals = given.map((proposal) => ({ sessions, ...proposal, text: validText(proposal.text) }));
  const ids = proposals.flatMap(({ replaces, ends }) => replaces ?? ends ?? []);
  const outcomes: Outcome[] = [];
  if (!proposals.length) return outcomes;

  const among = { ids, texts: proposals.map(({ text }) => text) };
  const saved = await memory.store.change({ ...memory.scope, among }, (facts) => {
    const known = knownFacts(facts);
    for (const proposal of proposals) {
      for (const outcome of admit(proposal, known.around(proposal), memory.scope, memory.now())) {
        outcomes.push(outcome);
        if (outcome.fact) known.put(outcome.fact);
      }
    }
    return known.changed();
  });

  await hideOutdatedLines(memory, proposals, outcomes);
  const moved = saved.some(({ tier }) => tier === "resident") ? await cool(memory) : [];
  return outcomes.map((each) => ({ ...each, fact: moved.find(({ id }) => id === each.fact?.id) ?? each.fact }));
}

/** A replaced fact, or a secret that only the model noticed, must not come back through the stored conversation. */
async function hideOutdatedLines({ store, scope, now }: MemoryContext, proposals: Proposal[], outcomes: Outcome[]) {
  for (const { secret, text, sessions } of proposals) {
    if (secret) await store.hideSources?.({ userId: scope.userId, text, sessions, createdAt: now() });
  }
  for (const { event, rule, fact } of outcomes) {
    if (!fact || rule !== "correct") continue;
    const text = event === "DELETE" ? fact.text : fact.history.at(-1)?.previous;
    if (text) await store.hideSources?.({ ...fact, text });
  }
}

/** Tells the user about every fact that was added or changed, and about a secret that was refused. */
export function report(memory: MemoryContext, outcomes: Outcome[]): void {
  for (const outcome of outcomes) formatNotices(outcome).forEach(memory.notice);
}

/** The user's own correction of a fact. It keeps its kind, unless that would get the new text refused. */
export function correctFact(memory: MemoryContext, old: Fact, text: string): Promise<Outcome[]> {
  const kind = old.kind === "chat" || old.kind === "workspace" ? "other" : old.kind;
  const labels = { kind, about: old.project ? "project" : "user", asked: false, replaces: old.id } as const;
  return saveFacts(memory, [{ ...labelSentence(text, memory.now(), { asked: true }), ...labels }]);
}

/** Counts a recall of each fact, which may promote it. */
export async function recordRecalls(memory: MemoryContext, facts: Fact[], session: string): Promise<void> {
  if (!facts.length) return;
  const saved = await memory.store.change({ ...memory.scope, among: { ids: facts.map(({ id }) => id) } }, (current) =>
    current.map((fact) => recalled(fact, session, memory.now())).filter((fact) => !current.includes(fact)),
  );
  if (saved.some(({ tier }) => tier === "resident")) await cool(memory);
}

/** Archives the facts whose time is up. No timer does this, so it is called before facts are read. */
export async function expire(memory: MemoryContext, { userId, project }: Where = memory.scope): Promise<void> {
  const due = { userId, project, dueBy: memory.now() };
  if (!(await memory.store.read(due)).length) return;
  const archived = await memory.store.change(due, (facts) => expired(facts, memory.now()));
  announce(memory, archived, "Expired and archived");
}

/** Moves resident facts that do not fit the budget to the retrieved tier. */
export async function cool(memory: MemoryContext): Promise<Fact[]> {
  const residents = { ...memory.scope, tier: "resident" as const };
  const decide = (facts: Fact[]): Fact[] => cooled(facts, memory.budget, memory.now());
  if (!decide(await memory.store.read(residents)).length) return [];
  const moved = await memory.store.change(residents, decide);
  announce(memory, moved, "No room in the prompt, so now found by search");
  return moved;
}

export async function findFact({ store, scope }: MemoryContext, id: string): Promise<Fact | undefined> {
  return (await store.read({ ...scope, among: { ids: [id] } }))[0];
}

/** Also drops queued messages that state the fact, because otherwise it would be learned again. */
export async function forget({ store, scope }: MemoryContext, fact: Fact, { keepQueue = false } = {}): Promise<void> {
  if (!keepQueue) await store.inbox(scope.userId, (jobs) => jobs.filter(({ said }) => coverage(fact.text, said) < 0.5));
  for (const text of new Set([fact.text, ...fact.history.map(({ text }) => text)]))
    await store.hideSources?.({ ...fact, text });
  await store.erase(scope.userId, fact.id);
}

export async function describeMemory({ store, scope }: MemoryContext): Promise<string> {
  const facts = await store.read(scope);
  const tiers = TIERS.map((tier) => `${facts.filter((fact) => fact.tier === tier).length} ${tier}`);
  const { length } = await store.inbox(scope.userId);
  return `Facts: ${tiers.join(", ")}.${length ? ` ${formatCount(length, "message")} still to learn from.` : ""}`;
}

function announce(memory: MemoryContext, facts: Fact[], what: string): void {
  for (const { id, text } of facts.slice(0, 5)) memory.notice(`${what}: [${id}] ${text}`);
  if (facts.length > 5) memory.notice(`${what}: ${facts.length - 5} more facts.`);
}

function validText(given: string): string {
  // The agent hides its own API keys before we see them. Our own mask makes the `secret` rule refuse such a text.
  if (containsMaskedKey(given)) return MASK;
  const text = given.replaceAll("\0", "").toWellFormed().trim();
  if (!text) throw new ConfigError("There is no text to remember.");
  if (text.length > MAX_FACT_LENGTH) {
    throw new ConfigError(
      `A fact holds at most ${MAX_FACT_LENGTH} characters, and this has ${text.length}. Split it up.`,
    );
  }
  return text;
}

/** Indexes the facts of one transaction by id and by text, so that a large import need not compare every pair. */
function knownFacts(stored: Fact[]) {
  const byId = new Map<string, Fact>();
  const byText = new Map<string, string[]>();

  function put(fact: Fact): void {
    byId.set(fact.id, fact);
    const text = normalise(fact.text);
    byText.set(text, [...new Set(byText.get(text)).add(fact.id)]);
  }
  stored.forEach(put);

  return {
    put,
    /** Those that a proposal may repeat, and the one that it names. */
    around({ text, replaces, ends }: Proposal): Fact[] {
      const ids = new Set(byText.get(normalise(text))).add(replaces ?? ends ?? "");
      return [...ids].flatMap((id) => byId.get(id) ?? []);
    },
    changed(): Fact[] {
      const unchanged = new Set(stored);
      return [...byId.values()].filter((fact) => !unchanged.has(fact));
    },
  };
}
