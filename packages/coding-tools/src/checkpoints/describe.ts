/** Checkpoints and rollbacks in words. */
import { printable } from "../paths.ts";
import type { Change, Plan } from "./plan.ts";
import type { Checkpoint } from "./store.ts";

export const NOT_COVERED =
  "Not covered: ignored, sensitive and large files, files that hold a key, git's own state, and all outside the project.";
const MAX_LINES = 40;

export function describeCheckpoints(all: Checkpoint[], sessionId: string, now: number): string {
  if (all.length === 0) return "No checkpoints yet. One is taken before a turn changes files, or by /checkpoint.";
  const lines = all.map((each) => {
    const elsewhere = each.session === sessionId ? "" : " (another session)";
    return `${String(each.id).padStart(4)}  ${age(now - each.at).padEnd(11)} ${title(each)}${elsewhere}`;
  });
  return [...lines, "/rollback <number> shows what would change."].join("\n");
}

export function describePlan(to: Checkpoint, plan: Plan): string {
  const head = plan.changes.length
    ? `Going back to checkpoint ${to.id} (${title(to)}) changes these files, whoever edited them:`
    : `Nothing to roll back: the covered files are as in checkpoint ${to.id}.`;
  return [head, describeChanges(plan), NOT_COVERED].filter(Boolean).join("\n");
}

export function describeChanges({ changes, leftAlone }: Plan): string {
  const groups = ["delete", "revert", "recreate"].map((verb) => {
    const paths = changes.filter((change) => verbFor(change) === verb).map(({ path }) => path);
    return list(verb, paths, "");
  });
  return [...groups.flat(), ...list("leave", leftAlone, " (not covered then, or now)")].join("\n");
}

function list(verb: string, paths: string[], remark: string): string[] {
  const names = paths.slice(0, MAX_LINES).map(printable);
  if (paths.length > MAX_LINES) names.push(`… and ${paths.length - MAX_LINES} more`);
  return names.map((name) => `  ${verb.padEnd(8)} ${name}${remark}`);
}

function verbFor({ now, wanted }: Change): string {
  if (!wanted) return "delete";
  return now ? "revert" : "recreate";
}

function title({ kind, label }: Checkpoint): string {
  if (kind === "manual") return label || "saved by /checkpoint";
  return kind === "turn" ? `before "${label}"` : `before the ${kind} ${label}`;
}

function age(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}
