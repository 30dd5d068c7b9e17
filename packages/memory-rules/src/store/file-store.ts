/** Step 6's store: one small JSON file, read whole, and replaced whole under a lock. */
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ConfigError, decodeText, writeAtomic } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Fact, KINDS, TIERS } from "../fact.ts";
import { isRelevant, keywords, normalise, words } from "../text/words.ts";
import type { FactStore, Job, Where } from "./fact-store.ts";

export function fileStore(file: string): FactStore {
  const read = async (where: Where): Promise<Fact[]> => select((await readContents(file)).facts, where);

  return {
    read,
    change: (where, decide) =>
      editFactsFile(file, (contents) => {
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
      editFactsFile(file, (contents) => {
        contents.facts = contents.facts.filter((fact) => fact.userId !== userId || fact.id !== id);
      }),
    async inbox(userId, edit) {
      const theirs = ({ inbox }: Contents) => inbox.find((each) => each.userId === userId)?.jobs ?? [];
      if (!edit) return theirs(await readContents(file));
      return editFactsFile(file, (contents) => {
        const jobs = edit(theirs(contents));
        const others = contents.inbox.filter((each) => each.userId !== userId);
        contents.inbox = jobs.length ? [...others, { userId, jobs }] : others;
        return jobs;
      });
    },
  };
}

function select(facts: Fact[], { userId, project, tier, dueBy, among, last = Infinity }: Where): Fact[] {
  const texts = new Set(among?.texts?.map(normalise));
  return facts
    .filter((fact) => fact.userId === userId && (project === undefined || ["", project].includes(fact.project)))
    .filter((fact) => !tier || fact.tier === tier)
    .filter(({ expiresAt = Infinity }) => dueBy === undefined || expiresAt <= dueBy)
    .filter((fact) => !among || among.ids?.includes(fact.id) || texts.has(normalise(fact.text)))
    .slice(-last);
}

/** Writers in this process take turns here, so only other processes have to wait on the lock. */
let queue: Promise<unknown> = Promise.resolve();

/** Lets `edit` change the contents, and saves them. Without the lock, the slower of two writers would undo the other. */
export function editFactsFile<T>(file: string, edit: (contents: Contents) => T | Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    const { lock } = await import("proper-lockfile");
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    const retries = { retries: 300, minTimeout: 10, maxTimeout: 100, randomize: true };
    // A laptop that sleeps loses its lock. By default proper-lockfile would then crash the process.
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
  return result.catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOSPC" && error.code !== "EDQUOT") throw error;
    throw new ConfigError(`Memory cannot be saved, because the disk that holds ${file} is full. Free some space.`);
  });
}

const VERSION = 1;
const LAST_TIME = Date.UTC(10_001, 0);

interface Contents {
  version: number;
  facts: Fact[];
  inbox: { userId: string; jobs: Job[] }[];
}

export function defaultFile(home: string): string {
  return join(home, "memory", "facts.json");
}

/** People edit this file by hand. If it cannot be understood we refuse it, so that it is never overwritten. */
async function readContents(file: string): Promise<Contents> {
  let parsed: { version?: unknown } | null;
  try {
    const text = existsSync(file) ? decodeText(await readFile(file))?.text : "";
    if (text === undefined) throw new Error("it is not text");
    if (!text.trim()) return { version: VERSION, facts: [], inbox: [] };
    parsed = JSON.parse(text);
  } catch (error) {
    throw unreadable(file, (error as Error).message);
  }
  if (Number(parsed?.version) > VERSION) {
    const versions = `format ${parsed?.version}, and this mini-hermes reads format ${VERSION}`;
    throw new ConfigError(`${file} is in memory ${versions}. Upgrade mini-hermes.`);
  }
  const issue = shape().safeParse(parsed).error?.issues[0];
  if (issue) throw unreadable(file, `${issue.path.join(".")}: ${issue.message}`);

  // Someone who adds a fact by copying another may leave the id unchanged. The next write would lose one of the two.
  const ids = new Set<string>();
  const duplicate = (parsed as Contents).facts.find(({ id }) => ids.has(id) || !ids.add(id));
  if (duplicate) throw unreadable(file, `two facts have the id ${duplicate.id}`);
  return parsed as Contents;
}

function unreadable(file: string, reason: string): ConfigError {
  return new ConfigError(
    `The memory file ${file} cannot be read (${reason}). Repair it, or move it away to start again.`,
  );
}

function shape(): z.ZodType {
  const text = z.string();
  const time = z
    .number("expected milliseconds since 1970")
    .min(0)
    .max(LAST_TIME, "too large for milliseconds since 1970");
  const tier = z.enum(TIERS);
  const fact = z.object({
    id: text.regex(/^[a-z\d_-]+$/, "expected lower-case letters and digits"),
    userId: text,
    project: text,
    text,
    kind: z.enum(KINDS),
    source: z.enum(["user", "untrusted"]),
    asked: z.boolean().optional(),
    until: time.optional(),
    unreadDate: text.optional(),
    secret: z.boolean().optional(),
    sessions: z.array(text).optional(),
    tier,
    expiresAt: time.optional(),
    createdAt: time,
    updatedAt: time,
    recalls: z.array(z.object({ session: text, at: time })),
    history: z.array(z.object({ at: time, rule: text, tier, text, previous: text.optional() })),
  });
  const job = z.object({ id: text, project: text, at: time, said: text, stored: z.array(text), attempts: z.number() });
  const inbox = z.array(z.object({ userId: text, jobs: z.array(job) }));
  return z.object({ version: z.literal(VERSION), facts: z.array(fact), inbox });
}
