/** After a turn: what the user asked to keep is kept at once, and the rest of their words wait for the model. */
import type { Session, Turn } from "@mini-hermes/five-module/layer";
import { extractByCues, mayStateFact } from "../cues.ts";
import type { Fact } from "../fact.ts";
import { formatOutcome } from "../store/format.ts";
import type { Outcome } from "../store/lifecycle.ts";
import { type MemoryContext, saveFacts } from "../store/operations.ts";
import { holdsSecret } from "../text/secrets.ts";
import { coverage } from "../text/words.ts";
import { enqueue } from "./inbox.ts";
import { ownWords } from "./provenance.ts";

/** It reads `input` alone. The answer, tool results and recalled notes never feed extraction. */
export async function learnFromTurn(
  { session, input }: Turn,
  memory: MemoryContext,
  withModel: boolean,
): Promise<void> {
  const byTool = await takeKept(memory, session);
  const said = extractByCues(ownWords(input), memory.now());
  const isKept = (text: string): boolean => byTool.some((fact) => coverage(text, fact.text) > 0.5);
  const fresh = said.filter(({ text }) => !isKept(text));

  const [asked, rest] = [fresh.filter((each) => each.asked), fresh.filter((each) => !each.asked)];
  const statesSomething = rest.some(({ text }) => mayStateFact(text) && !holdsSecret(text));
  const outcomes = await saveFacts(memory, withModel || !statesSomething ? asked : fresh);
  reportOutcomes(memory, outcomes);
  if (!withModel) return;

  // Questions, greetings and plain orders are most messages, and are not worth a model call.
  const stored = [...byTool, ...outcomes.flatMap(({ fact }) => fact ?? [])].map(({ id }) => id);
  const waiting = statesSomething ? rest.map(({ text }) => text).join("\n") : "";
  if (waiting || stored.length) await enqueue(memory, waiting, session.id, stored);
}

/** Nothing enters memory, or changes there, without the person seeing it. */
export function reportOutcomes(memory: MemoryContext, outcomes: Outcome[]): void {
  const verbs = { ADD: "Remembered", UPDATE: "Updated", DELETE: "No longer true" };
  for (const outcome of outcomes) {
    const { event, rule, fact } = outcome;
    if (rule === "secret") memory.notice(formatOutcome(outcome));
    if (fact && event !== "NONE" && event !== "REFUSED") memory.notice(`${verbs[event]}: [${fact.id}] ${fact.text}`);
  }
}

/** Records a fact of the user's that `remember` stored, so that its sentence is not learned a second time. */
export function markKept(session: Session, { id }: Fact): void {
  session.state.set("memory.kept", [...(session.state.get<string[]>("memory.kept") ?? []), id]);
}

async function takeKept({ store, scope }: MemoryContext, session: Session): Promise<Fact[]> {
  const ids = session.state.get<string[]>("memory.kept");
  if (!ids) return [];
  session.state.set("memory.kept", undefined);
  return store.read({ ...scope, among: { ids } });
}
