/** A user who comes from step 6 brings their facts. They are moved, not copied, so that forgetting one leaves no copy. */
import { existsSync } from "node:fs";
import { type FactStore, fileStore, normalise, rewrite } from "@mini-hermes/memory-rules/parts";

/** The file is changed only after the database has committed, and a second run adds nothing twice. */
export async function moveIn(file: string, store: FactStore, userId: string): Promise<number> {
  if (!existsSync(file)) return 0;
  const old = fileStore(file);
  if (!(await old.read({ userId })).length && !(await old.inbox(userId)).length) return 0;

  return rewrite(file, async (contents) => {
    const facts = contents.facts.filter((fact) => fact.userId === userId);
    const jobs = contents.inbox.find((each) => each.userId === userId)?.jobs ?? [];
    const among = { ids: facts.map(({ id }) => id), texts: facts.map(({ text }) => text) };

    await store.change({ userId, among }, (known) => {
      const live = known.filter(({ tier }) => tier !== "archived");
      const taken = new Set([...known.map(({ id }) => id), ...live.map(identity)]);
      return facts.filter((fact) => !taken.has(fact.id) && !taken.has(identity(fact)));
    });
    await store.inbox(userId, (known) => [...known, ...jobs.filter((job) => !known.some(({ id }) => id === job.id))]);

    contents.facts = contents.facts.filter((fact) => fact.userId !== userId);
    contents.inbox = contents.inbox.filter((each) => each.userId !== userId);
    return facts.length;
  });
}

function identity({ project, source, text }: { project: string; source: string; text: string }): string {
  return JSON.stringify([project, source, normalise(text)]);
}
