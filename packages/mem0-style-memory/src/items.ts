/** Facts as callers of `openMemory` see them, in Mem0's words where it has them. */
import type { Change, Fact, Outcome } from "@mini-hermes/memory-rules";
import type { HistoryEntry, Item, Written } from "./memory-types.ts";

export function toItem({ id, text, userId, project, kind, tier, source, createdAt, updatedAt, expiresAt }: Fact): Item {
  const times = { createdAt: iso(createdAt), updatedAt: iso(updatedAt) };
  const end = expiresAt === undefined ? {} : { expiresAt: iso(expiresAt) };
  return { id, memory: text, userId, project, kind, tier, source, ...times, ...end };
}

export function toWritten({ event, fact, text, rule }: Outcome): Written {
  return { event, ...(fact && { id: fact.id }), memory: text, ...(rule && { rule }) };
}

export function toHistoryEntry(change: Change, index: number): HistoryEntry {
  const { rule, tier, text, previous, at } = change;
  const event = index === 0 ? "ADD" : eventOf(change);
  return { event, rule, tier, memory: text, ...(previous !== undefined && { previous }), at: iso(at) };
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}

function eventOf({ rule, tier }: Change): HistoryEntry["event"] {
  if (["promote", "cool", "expire"].includes(rule)) return "MOVE";
  return tier === "archived" ? "DELETE" : "UPDATE";
}
