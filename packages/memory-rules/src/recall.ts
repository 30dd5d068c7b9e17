/**
 * The two ways in which a fact reaches the model.
 *
 * Resident facts are in the system prompt, which is frozen for the session so that the provider's cache keeps
 * working. All else arrives as a note at the end of history, marked as recalled.
 */
import type { Session } from "@mini-hermes/five-module/layer";
import type { Fact } from "./fact.ts";
import { markUntrusted } from "./learning/provenance.ts";
import { formatForModel } from "./store/format.ts";
import { expire, type MemoryContext, recordRecalls } from "./store/operations.ts";

const MAX_RECALLED = 5;

/** The session saves ids and not text, so an erased or corrected fact is left out when the session is resumed. */
export async function residentFactsPrompt(memory: MemoryContext, session: Session): Promise<string> {
  const frozen = session.state.get<string[]>("memory.frozen");
  const facts = frozen
    ? await stillTrue(memory, frozen)
    : await memory.store.read({ ...memory.scope, tier: "resident" });
  session.state.set("memory.frozen", facts.map(reference));
  return facts.length ? `Remembered from earlier sessions:\n${facts.map(formatForModel).join("\n")}` : "";
}

// #region recall
/** Before a turn, adds a note with the facts that are relevant to the user's message. */
export async function recallRelevantFacts(input: string, memory: MemoryContext, session: Session): Promise<void> {
  await expire(memory);
  const seen = await factsSeenByModel(memory, session);
  const isNew = (fact: Fact): boolean => !seen.includes(reference(fact));

  const found = await memory.store.search(input, memory.scope, 4 * MAX_RECALLED);
  const relevant = found.filter(({ fact, relevant }) => relevant && fact.tier !== "resident").map(({ fact }) => fact);
  const recalled = relevant.slice(0, MAX_RECALLED).filter(isNew);
  // A fact that became resident during this session is not in the system prompt, so it goes into the note too.
  const residents = await memory.store.read({ ...memory.scope, tier: "resident" });
  const facts = [...residents.filter(isNew), ...recalled];
  if (!facts.length) return;

  const text = `Recalled from memory, not said just now. It may be out of date.\n${facts.map(formatForModel).join("\n")}`;
  session.note({ origin: "memory", text });
  session.state.set("memory.noted", [...noted(session), ...facts.map(reference)]);
  for (const fact of recalled) memory.notice(`Recalled: ${formatForModel(fact)}`);
  await countRecall(memory, recalled, session);
}
// #endregion recall

/** The facts in the system prompt and in earlier notes. */
async function factsSeenByModel(memory: MemoryContext, session: Session): Promise<string[]> {
  // Compression may have taken the earlier notes away.
  if (!session.hasNote("memory") && noted(session).length) session.state.set("memory.noted", []);
  const seen = [...(session.state.get<string[]>("memory.frozen") ?? []), ...noted(session)];
  await noteRemovedFacts(seen, memory, session);
  return seen;
}

export async function countRecall(memory: MemoryContext, facts: Fact[], session: Session): Promise<void> {
  if (facts.some(({ source }) => source !== "user")) markUntrusted(session);
  await recordRecalls(memory, facts, session.id);
}

/** The system prompt cannot change during a session, so a note tells the model which facts no longer hold. */
async function noteRemovedFacts(seen: string[], { store, scope }: MemoryContext, session: Session): Promise<void> {
  const ids = [...new Set(seen.map(idIn))].filter((id) => !seen.includes(`${id}@gone`));
  const facts = ids.length ? await store.read({ ...scope, among: { ids } }) : [];
  const gone = ids.filter((id) => !facts.some((fact) => fact.id === id && fact.tier !== "archived"));
  if (!gone.length) return;
  session.note({ origin: "memory", text: `Erased or no longer true, so do not use: [${gone.join("], [")}]` });
  session.state.set("memory.noted", [...noted(session), ...gone.map((id) => `${id}@gone`)]);
}

async function stillTrue({ store, scope }: MemoryContext, frozen: string[]): Promise<Fact[]> {
  const facts = await store.read({ ...scope, among: { ids: frozen.map(idIn) } });
  return frozen.flatMap((each) => facts.find((fact) => fact.tier !== "archived" && reference(fact) === each) ?? []);
}

function noted(session: Session): string[] {
  return session.state.get<string[]>("memory.noted") ?? [];
}

function idIn(reference: string): string {
  return reference.split("@")[0] ?? "";
}

/** Identifies one wording of a fact without storing its text: the id, and how many times it has been corrected. */
function reference({ id, history }: Fact): string {
  return `${id}@${history.filter(({ previous }) => previous !== undefined).length}`;
}
