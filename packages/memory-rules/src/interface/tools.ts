/** The tools `remember`, `recall` and `forget`. None takes a user or a tier: the host program and the rules choose those. */
import { type Session, type Tool, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { markSavedByTool } from "../learning/after-turn.ts";
import { labelToolText, mayForget } from "../learning/provenance.ts";
import { CONVERSATION_REMAINS, formatForModel, formatOutcome } from "../store/format.ts";
import { findFact, forget, type MemoryContext, saveFacts } from "../store/operations.ts";
import { countRecall } from "./recall.ts";

export type SearchMore = (query: string, session: Session) => Promise<string[]>;

export function memoryTools(memoryOf: (session: Session) => MemoryContext, searchMore?: SearchMore): Tool[] {
  return [
    tool({
      name: "remember",
      description: "Keep one fact for later sessions, in the user's own words. replaces: id of a fact it corrects.",
      parameters: z.object({ text: z.string(), replaces: z.string().optional() }),
      effects: () => [],
      alone: true,
      async run({ text, replaces }, { session }) {
        const memory = memoryOf(session);
        const candidate = labelToolText(session.mask(text), session, memory.now());
        const outcomes = await saveFacts(memory, [{ ...candidate, replaces: replaces || undefined }]);

        const fact = outcomes.at(-1)?.fact;
        if (fact && candidate.source === "user") markSavedByTool(session, fact);
        const lines = outcomes.map(formatOutcome);
        if (fact?.source === "untrusted")
          lines.push("It is marked unverified. To store it as the user's, use their exact words.");
        if (replaces && !outcomes.some((each) => each.fact?.id === replaces)) lines.push("Nothing was replaced.");
        return lines.join("\n");
      },
    }),
    tool({
      name: "recall",
      description: `Search remembered facts${searchMore ? " and past conversation" : ""}.`,
      parameters: z.object({ query: z.string() }),
      effects: () => [],
      async run({ query }, { session }) {
        const memory = memoryOf(session);
        const found = await memory.store.search(query, memory.scope, 8);
        const facts = found.map(({ fact }) => fact);
        await countRecall(memory, facts, session);
        const lines = [...facts.map(formatForModel), ...((await searchMore?.(query, session)) ?? [])];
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
        memory.notice(`Erased [${id}]. ${CONVERSATION_REMAINS}`);
        return `Erased. ${CONVERSATION_REMAINS}`;
      },
    }),
  ];
}
