/** Moves a user's facts from step 6's file into the database. They are not copied, because `forget` must leave no copy. */
import { existsSync } from "node:fs";
import { editFactsFile, fileStore, normalise } from "@mini-hermes/memory-rules/parts";
import { IN_MEMORY } from "../db/sqlite.ts";
import type { UserIndex } from "../search/search-index.ts";
import { factStore } from "./facts.ts";

/** The file changes only after the database has committed, so a crash loses nothing. */
export async function moveFactsFromFile(file: string, { index, userId }: UserIndex): Promise<void> {
  // Facts that were moved into an in-memory database would be lost when the process ends.
  if (index.db.name === IN_MEMORY || !existsSync(file)) return;
  const store = factStore(index);
  const old = fileStore(file);
  if (!(await old.read({ userId })).length && !(await old.inbox(userId)).length) return;

  const moved = await editFactsFile(file, async (contents) => {
    const facts = contents.facts.filter((fact) => fact.userId === userId);
    const jobs = contents.inbox.find((each) => each.userId === userId)?.jobs ?? [];
    const among = { ids: facts.map(({ id }) => id), texts: facts.map(({ text }) => text) };

    await store.change({ userId, among }, (known) => {
      const live = known.filter(({ tier }) => tier !== "archived");
      const taken = new Set([...known.map(({ id }) => id), ...live.map(duplicateKey)]);
      return facts.filter((fact) => !taken.has(fact.id) && !taken.has(duplicateKey(fact)));
    });
    await store.inbox(userId, (known) => [...known, ...jobs.filter((job) => !known.some(({ id }) => id === job.id))]);

    contents.facts = contents.facts.filter((fact) => fact.userId !== userId);
    contents.inbox = contents.inbox.filter((each) => each.userId !== userId);
    return facts.length;
  });
  if (moved) index.notice(`Moved the facts in ${file} to ${index.db.name}.`);
}

function duplicateKey({ project, source, text }: { project: string; source: string; text: string }): string {
  return JSON.stringify([project, source, normalise(text)]);
}
