/** Step 6's store: one small JSON file, read whole, and replaced whole under a lock. */
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { writeAtomic } from "@mini-hermes/five-module/layer";
import type { Fact } from "./fact.ts";
import { type Contents, readContents } from "./file-format.ts";
import type { FactStore, Where } from "./store.ts";
import { isRelevant, keywords, normalise, words } from "./text/words.ts";

export function fileStore(file: string): FactStore {
  const read = async (where: Where): Promise<Fact[]> => select((await readContents(file)).facts, where);

  return {
    read,
    change: (where, decide) =>
      rewrite(file, (contents) => {
        const changed = decide(select(contents.facts, where));
        contents.facts = [...new Map([...contents.facts, ...changed].map((fact) => [fact.id, fact])).values()];
        return changed;
      }),
    async search(query, scope, limit) {
      const wanted = keywords(query);
      const live = (await read(scope)).filter(({ tier }) => tier !== "archived");
      const found = live.map((fact) => {
        const held = words(fact.text);
        const score = wanted.filter((word) => held.includes(word)).length / wanted.length;
        return { fact, score, relevant: score > 0 && isRelevant(wanted, fact.text) };
      });
      const hits = found.filter(({ score }) => score > 0).reverse();
      return hits.sort((a, b) => b.score - a.score).slice(0, limit);
    },
    erase: (userId, id) =>
      rewrite(file, (contents) => {
        contents.facts = contents.facts.filter((fact) => fact.userId !== userId || fact.id !== id);
      }),
    async inbox(userId, edit) {
      const theirs = ({ inbox }: Contents) => inbox.find((each) => each.userId === userId)?.jobs ?? [];
      if (!edit) return theirs(await readContents(file));
      return rewrite(file, (contents) => {
        const jobs = edit(theirs(contents));
        const others = contents.inbox.filter((each) => each.userId !== userId);
        contents.inbox = jobs.length ? [...others, { userId, jobs }] : others;
        return jobs;
      });
    },
    close: async () => {},
  };
}

function select(facts: Fact[], { userId, project, tier, dueBy, among, last = Infinity }: Where): Fact[] {
  const texts = new Set(among?.texts?.map(normalise));
  return facts
    .filter((fact) => fact.userId === userId && (project === undefined || ["", project].includes(fact.project)))
    .filter((fact) => !tier || fact.tier === tier)
    .filter(({ expiresAt = Infinity }) => dueBy === undefined || expiresAt <= dueBy)
    .filter((fact) => !among || among.ids.includes(fact.id) || texts.has(normalise(fact.text)))
    .slice(-last);
}

/** Writers in this process take turns here, so only other processes have to wait on the lock. */
let queue: Promise<unknown> = Promise.resolve();

/** Lets `edit` change the contents, and saves them. Without the lock, the slower of two writers would undo the other. */
export function rewrite<T>(file: string, edit: (contents: Contents) => T | Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    const { lock } = await import("proper-lockfile");
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    const retries = { retries: 300, minTimeout: 10, maxTimeout: 100, randomize: true };
    // A laptop that sleeps loses its lock. The default answer to that is to crash the process.
    const unlock = await lock(file, { realpath: false, stale: 5000, retries, onCompromised: () => {} });
    try {
      const contents = await readContents(file);
      const before = JSON.stringify(contents, null, 1);
      const value = await edit(contents);
      const after = JSON.stringify(contents, null, 1);
      if (after !== before || !existsSync(file)) await writeAtomic(file, `${after}\n`, { mode: 0o600 });
      return value;
    } finally {
      await unlock().catch(() => {});
    }
  });
  queue = result.catch(() => {});
  return result;
}
