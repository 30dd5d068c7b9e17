// #from remember
/** Memory: facts that outlive the session. The model proposes a fact, and plain rules decide what happens to it. */
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { rankByBm25 } from "../bm25.ts";
import type { Layer } from "../layer.ts";
import { defineTool } from "../tools.ts";

const API_KEY = /\bsk-[\w-]{20,}/;

// #from memory-tiers
export const Kind = z.enum(["preference", "fact", "task"]);
type Kind = z.infer<typeof Kind>;

/** A resident fact is in the system prompt. The others are found by search, and a temporary one expires. */
type Tier = "resident" | "retrieved" | "temporary";

const FIRST_TIER: Record<Kind, Tier> = { preference: "resident", fact: "retrieved", task: "temporary" };
const NEXT_TIER: Record<Tier, Tier> = { temporary: "retrieved", retrieved: "resident", resident: "resident" };
const TEMPORARY_MS = 7 * 24 * 60 * 60 * 1000;
const HITS_FOR_PROMOTION = 3;
// #end

export interface Fact {
  text: string;
  // #from memory-tiers
  tier: Tier;
  createdAt: number;
  /** How many searches have found it since it entered its tier. */
  hits: number;
  // #end
}

export function memoryRules(memory: Memory): Layer {
  const remember = defineTool({
    name: "remember",
    // #before memory-tiers: description: "Save one short fact for later sessions.",
    description: "Save one short fact for later sessions. A preference is always shown, and a task lasts a week.",
    // #before memory-tiers: parameters: z.object({ text: z.string() }),
    parameters: z.object({ text: z.string(), kind: Kind.default("preference") }),
    effects: () => [],
    // #before memory-tiers: run: ({ text }) => memory.add(text),
    run: ({ text, kind }) => memory.add(text, kind),
  });

  // #from memory-tiers
  const search = defineTool({
    name: "search_memory",
    description: "Search the facts that were saved in earlier sessions.",
    parameters: z.object({ query: z.string() }),
    effects: () => [],
    run({ query }) {
      const found = memory.search(query);
      memory.countHits(found);
      return listFacts("Found in memory:", found) ?? "Nothing was found.";
    },
  });
  // #end

  return {
    // #before memory-tiers: tools: [remember],
    tools: [remember, search],
    systemPrompt() {
      const resident = memory.facts.filter((fact) => fact.tier === "resident"); // #from memory-tiers
      // #before memory-tiers: return listFacts("You remember this from earlier sessions:", memory.facts);
      return listFacts("You remember this from earlier sessions:", resident);
    },
  };
}

export class Memory {
  facts: Fact[] = [];

  constructor(
    private file: string,
    private now: number, // #from memory-tiers
  ) {
    this.load();
  }

  /** Returns what happened, in words for the model. */
  // #before memory-tiers: add(text: string): string {
  add(text: string, kind: Kind): string {
    // A saved key would be sent to the provider again in later sessions.
    if (API_KEY.test(text)) return "Not saved, because it contains an API key.";
    this.load();
    if (this.facts.some((fact) => fact.text === text)) return "That is already saved.";
    // #before memory-tiers: this.facts.push({ text });
    this.facts.push({ text, tier: FIRST_TIER[kind], createdAt: this.now, hits: 0 });
    this.save();
    return "Saved.";
  }

  // #from extract
  update(oldText: string, text: string): void {
    this.load();
    const fact = this.facts.find((fact) => fact.text === oldText);
    if (!fact || API_KEY.test(text)) return;
    fact.text = text;
    this.save();
  }

  delete(text: string): void {
    this.load();
    this.facts = this.facts.filter((fact) => fact.text !== text);
    this.save();
  }
  // #end

  // #from memory-tiers
  /** Resident facts are left out, because the model already has them. */
  search(query: string): Fact[] {
    this.load();
    const searchable = this.facts.filter((fact) => fact.tier !== "resident");
    // #until recall
    // const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    // return searchable.filter((fact) => words.some((word) => fact.text.toLowerCase().includes(word)));
    // #end
    return rankByBm25(query, searchable).slice(0, 3); // #from recall
  }

  /** A fact that the model keeps searching for moves up one tier. */
  countHits(found: Fact[]): void {
    for (const fact of found) {
      fact.hits += 1;
      if (fact.hits < HITS_FOR_PROMOTION) continue;
      fact.tier = NEXT_TIER[fact.tier];
      fact.hits = 0;
    }
    this.save();
  }
  // #end

  /** Another session may have saved a fact, so we read the file again before each change. */
  private load(): void {
    this.facts = existsSync(this.file) ? JSON.parse(readFileSync(this.file, "utf8")) : [];
    this.facts = this.facts.filter((fact) => !isExpired(fact, this.now)); // #from memory-tiers
  }

  /** Renaming replaces the file in one step, so a crash cannot leave it half written. */
  private save(): void {
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(`${this.file}.new`, JSON.stringify(this.facts, null, 2));
    renameSync(`${this.file}.new`, this.file);
  }
}

// #from memory-tiers
function isExpired(fact: Fact, now: number): boolean {
  return fact.tier === "temporary" && now - fact.createdAt > TEMPORARY_MS;
}
// #end

export function listFacts(heading: string, facts: Fact[]): string | undefined {
  if (facts.length === 0) return undefined;
  return [heading, ...facts.map((fact) => `- ${fact.text}`)].join("\n");
}
