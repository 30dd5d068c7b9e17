/** After a turn: what the user clearly asked to keep is stored at once, and their other statements wait for the model. */
import type { Session, Turn } from "@mini-hermes/five-module/layer";
import { extractByCues } from "../cues.ts";
import type { Candidate, Fact } from "../fact.ts";
import { formatOutcome } from "../store/format.ts";
import type { Outcome } from "../store/lifecycle.ts";
import { type MemoryContext, saveFacts } from "../store/operations.ts";
import { holdsSecret } from "../text/secrets.ts";
import { coverage } from "../text/words.ts";
import { mayStateFact } from "./extract.ts";
import { enqueue } from "./inbox.ts";
import { ownWords } from "./provenance.ts";

/** Reads only the user's message. The answer, tool results and recalled notes are never a source of facts. */
export async function learnFromTurn(
  { session, input }: Turn,
  memory: MemoryContext,
  { withModel }: { withModel: boolean },
): Promise<void> {
  const savedByTool = await takeSavedByTool(memory, session);
  const isNew = ({ text }: Candidate): boolean => !savedByTool.some((fact) => coverage(text, fact.text) > 0.5);
  const candidates = extractByCues(ownWords(input), memory.now()).filter(isNew);

  const requested = candidates.filter(({ asked }) => asked);
  const statements = candidates.filter((each) => !each.asked && mayStateFact(each) && !holdsSecret(each.text));
  const toSave = candidates.filter((each) => requested.includes(each) || (!withModel && statements.includes(each)));
  const outcomes = await saveFacts(memory, toSave);
  reportOutcomes(memory, outcomes);
  for (const { unreadDate } of toSave) {
    if (unreadDate) memory.notice(`Memory could not read "${unreadDate}" as a date. To set one: /memory correct`);
  }
  if (!withModel) return;

  // The ids of the facts that were just stored are queued too, so that step 7 can compare them with older facts.
  const storedIds = [...savedByTool, ...outcomes.flatMap(({ fact }) => fact ?? [])].map(({ id }) => id);
  const said = statements.map(({ text }) => text).join("\n");
  if (said || storedIds.length > 0) await enqueue(memory, said, session.id, storedIds);
}

/** Tells the user about every fact that was added or changed, and about a secret that was refused. */
export function reportOutcomes(memory: MemoryContext, outcomes: Outcome[]): void {
  const verbs = { ADD: "Remembered", UPDATE: "Updated", DELETE: "No longer true" };
  for (const outcome of outcomes) {
    const { event, rule, fact } = outcome;
    if (rule === "secret") memory.notice(formatOutcome(outcome));
    if (fact && event !== "NONE" && event !== "REFUSED") memory.notice(`${verbs[event]}: [${fact.id}] ${fact.text}`);
  }
}

/** Records a fact of the user's that `remember` stored, so that its sentence is not learned a second time. */
export function markSavedByTool(session: Session, { id }: Fact): void {
  session.state.set("memory.kept", [...(session.state.get<string[]>("memory.kept") ?? []), id]);
}

async function takeSavedByTool({ store, scope }: MemoryContext, session: Session): Promise<Fact[]> {
  const ids = session.state.get<string[]>("memory.kept");
  if (!ids) return [];
  session.state.set("memory.kept", undefined);
  return store.read({ ...scope, among: { ids } });
}
