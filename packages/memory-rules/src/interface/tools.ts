/** The tools `remember`, `recall` and `forget`. None takes a user or a tier: the host program and the rules choose those. */
import { type Session, type Tool, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import type { Fact } from "../fact.ts";
import { labelToolText, mayForget } from "../learning/provenance.ts";
import { countRecall } from "../recall.ts";
import { Labels } from "../replies/labels.ts";
import { CONVERSATION_REMAINS, formatForModel, formatOutcome } from "../store/format.ts";
import { findFact, forget, type MemoryContext, report, saveFacts } from "../store/operations.ts";

export function memoryTools(memoryOf: (session: Session) => MemoryContext): Tool[] {
  return [
    tool({
      name: "remember",
      description: "Keep one fact for later sessions, in the user's own words. replaces: id of a fact it corrects.",
      parameters: z.object({ text: z.string(), ...Labels.shape, replaces: z.string().optional() }),
      effects: () => [],
      alone: true,
      async run({ text, replaces, ...labels }, { session }) {
        const memory = memoryOf(session);
        const candidate = labelToolText({ ...labels, text: session.mask(text) }, session, memory.now());
        const outcomes = await saveFacts(memory, [{ ...candidate, replaces: replaces || undefined }]);
        report(memory, outcomes);

        const fact = outcomes.at(-1)?.fact;
        if (fact && candidate.source === "user") session.state.set("memory.kept", [...keptIds(session), fact.id]);
        const lines = outcomes.map(formatOutcome);
        if (fact?.source === "untrusted")
          lines.push("It is marked unverified. To store it as the user's, use their exact words.");
        if (replaces && !outcomes.some((each) => each.fact?.id === replaces)) lines.push("Nothing was replaced.");
        return lines.join("\n");
      },
    }),
    tool({
      name: "recall",
      description: "Search what is remembered.",
      parameters: z.object({ query: z.string() }),
      effects: () => [],
      async run({ query }, { session }) {
        const memory = memoryOf(session);
        const found = await memory.store.search(query, memory.scope, 8);
        const facts = found.map(({ fact }) => fact);
        await countRecall(memory, facts, session);
        const lines = [...facts.map(formatForModel), ...((await memory.store.searchConversations?.(query)) ?? [])];
        return lines.join("\n") || "Nothing found. Try other words.";
      },
    }),
    tool({
      name: "forget",
      description: "Erase a remembered fact when the user asks.",
      parameters: z.object({ id: z.string() }),
      effects: () => [],
      alone: true,
      async run({ id }, { session }) {
        const memory = memoryOf(session);
        const fact = await findFact(memory, id);
        if (!fact) throw new Error("No fact has that id. Find the id with recall.");
        if (!mayForget(session)) throw new Error(`The user has not asked for this. They can run /memory forget ${id}`);
        await forget(memory, fact);
        session.state.set("memory.forgot", true);
        memory.notice(`Erased [${id}]. ${CONVERSATION_REMAINS}`);
        return `Erased. ${CONVERSATION_REMAINS}`;
      },
    }),
  ];
}

/** What the tools did since the last call: the user's facts that `remember` saved, and whether `forget` erased one. */
export async function takeToolActivity({ store, scope }: MemoryContext, session: Session) {
  const ids = keptIds(session);
  const hasForgotten = session.state.get<boolean>("memory.forgot") ?? false;
  if (ids.length) session.state.set("memory.kept", undefined);
  if (hasForgotten) session.state.set("memory.forgot", undefined);
  const saved: Fact[] = ids.length ? await store.read({ ...scope, among: { ids } }) : [];
  return { saved, hasForgotten };
}

function keptIds(session: Session): string[] {
  return session.state.get<string[]>("memory.kept") ?? [];
}
