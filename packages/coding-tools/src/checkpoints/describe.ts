/** The text that the user reads: the list of checkpoints, and what an undo, a redo or a rollback changes. */
import { escapeControls } from "@mini-hermes/five-module/layer";
import type { Plan, Reason } from "./plan.ts";
import type { Change, Checkpoint } from "./store.ts";

export const NOT_COVERED =
  "Not covered: ignored, sensitive and large files, files that hold a key, git's own state, and everything outside the project.";
const UNKNOWN_AUTHOR = "These changed while a command or a job ran, so some may be your own work:";

const REASONS: Record<Reason, string> = {
  "changed by you": "you have changed it too",
  "another session": "another session wrote it",
  "in the way": "a file or a folder that stays is in its way",
  appeared: "new during a command, so it is deleted only if you pick it",
  "not picked": "you chose to keep it",
  "not covered": "checkpoints do not cover it",
};
const MAX_LINES = 40;

export function describeCheckpoints(all: Checkpoint[], sessionId: string, now: number): string {
  if (all.length === 0) return "No checkpoints yet. One is taken before a turn changes files, or by /checkpoint.";
  const lines = all.map((each) => {
    const elsewhere = each.session === sessionId ? "" : " (another session)";
    return `${String(each.id).padStart(4)}  ${age(now - each.at).padEnd(11)} ${titleOf(each)}${elsewhere}`;
  });
  return [...lines, "/rollback <number> shows what would change."].join("\n");
}

/** One line for each file that changes. Folders are listed only when no file changes. */
export function describeChanges({ changes, removeFolders, makeFolders }: Plan): string[] {
  if (changes.length > 0) return describeFiles(changes);
  const withSlash = (folders: string[]): string[] => folders.map((folder) => `${folder}/`);
  return [
    ...list("delete", withSlash(removeFolders), " (if it is empty)"),
    ...list("recreate", withSlash(makeFolders)),
  ];
}

/** The same, but the files that changed during a command come last, under a heading of their own. */
export function describeGroups(plan: Plan): string[] {
  const unknown = plan.changes.filter(({ byCommand }) => byCommand);
  if (unknown.length === 0) return describeChanges(plan);
  const known = plan.changes.filter(({ byCommand }) => !byCommand);
  return [...describeFiles(known), UNKNOWN_AUTHOR, ...describeFiles(unknown)];
}

function describeFiles(changes: Change[]): string[] {
  return ["delete", "revert", "recreate"].flatMap((verb) => {
    const paths = changes.filter((change) => verbFor(change) === verb).map(({ path }) => path);
    return list(verb, paths);
  });
}

export function describeLeft({ left }: Plan): string[] {
  return Object.entries(REASONS).flatMap(([reason, text]) => {
    const paths = [...left.keys()].filter((path) => left.get(path) === reason);
    return list("leave", paths.sort(), ` (${text})`);
  });
}

export function titleOf(checkpoint: Checkpoint): string {
  const { kind, label } = checkpoint;
  if (kind === "manual") return label || "saved by /checkpoint";
  return kind === "turn" ? `before "${label}"` : `before ${whatFollowed(checkpoint)}`;
}

/** Such as `the turn "fix the test"` or `the rollback to 3`. */
export function whatFollowed({ kind, label }: Pick<Checkpoint, "kind" | "label">): string {
  return kind === "turn" ? `the turn "${label}"` : `the ${kind} ${label}`;
}

function list(verb: string, paths: string[], remark = ""): string[] {
  const names = paths.slice(0, MAX_LINES).map(escapeControls);
  if (paths.length > MAX_LINES) names.push(`… and ${paths.length - MAX_LINES} more`);
  return names.map((name) => `  ${verb.padEnd(8)} ${name}${remark}`);
}

export function verbFor({ before, after }: Change): string {
  if (!after) return "delete";
  return before ? "revert" : "recreate";
}

function age(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}
