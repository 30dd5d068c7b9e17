/** What the model may do with memory. No argument names a user or a tier: the host and the rules decide those. */
import { type Session, type Tool, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { markKept } from "./listen.ts";
import { find, forget, keep, type Notebook } from "./notebook.ts";
import { attribute, mayForget } from "./provenance.ts";
import { countRecall } from "./recall.ts";
import { CONVERSATION_REMAINS, cite, verdict } from "./show.ts";

export type SearchMore = (query: string, session: Session) => Promise<string[]>;

export function memoryTools(bookOf: (session: Session) => Notebook, searchMore?: SearchMore): Tool[] {
  return [
    tool({
      name: "remember",
      description: "Keep one fact for later sessions, in the user's own words. replaces: id of a fact it corrects.",
      parameters: z.object({ text: z.string(), replaces: z.string().optional() }),
      effects: () => [],
      alone: true,
      async run({ text, replaces }, { session }) {
        const book = bookOf(session);
        const candidate = attribute(session.mask(text), session, book.now());
        const outcomes = await keep(book, [{ ...candidate, replaces: replaces || undefined }]);

        const fact = outcomes.at(-1)?.fact;
        if (fact && candidate.source === "user") markKept(session, fact);
        const lines = outcomes.map(verdict);
        if (fact?.source === "untrusted") lines.push("It counts as the user's only in their exact words.");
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
        const book = bookOf(session);
        const found = await book.store.search(query, book.scope, 8);
        const facts = found.map(({ fact }) => fact);
        await countRecall(book, facts, session);
        const lines = [...facts.map(cite), ...((await searchMore?.(query, session)) ?? [])];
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
        const book = bookOf(session);
        const fact = await find(book, id);
        if (!fact) throw new Error("No fact has that id. Find the id with recall.");
        if (!mayForget(session)) throw new Error(`The user has not asked for this. They can run /memory forget ${id}`);
        await forget(book, fact);
        book.notice(`Erased [${id}]. ${CONVERSATION_REMAINS}`);
        return `Erased. ${CONVERSATION_REMAINS}`;
      },
    }),
  ];
}
