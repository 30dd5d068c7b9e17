/** People open the facts file and edit it. One that cannot be understood is refused, so it is never overwritten. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ConfigError, decodeText } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Fact, KINDS, TIERS } from "./fact.ts";
import type { Job } from "./store.ts";

const VERSION = 1;
const LAST_TIME = Date.UTC(10_001, 0);

export interface Contents {
  version: number;
  facts: Fact[];
  inbox: { userId: string; jobs: Job[] }[];
}

export function defaultFile(home: string): string {
  return join(home, "memory", "facts.json");
}

export async function readContents(file: string): Promise<Contents> {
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

  // A fact that was copied as a pattern for a new one would replace it at the next write.
  const ids = new Set<string>();
  const twin = (parsed as Contents).facts.find(({ id }) => ids.has(id) || !ids.add(id));
  if (twin) throw unreadable(file, `two facts have the id ${twin.id}`);
  return parsed as Contents;
}

function unreadable(file: string, reason: string): ConfigError {
  return new ConfigError(
    `The memory file ${file} cannot be read (${reason}). Repair it, or move it away to start anew.`,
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
