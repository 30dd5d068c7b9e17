/**
 * Finds the paths whose history must not be shown.
 *
 * Checking a path against today's rules is not enough. If `config.txt` was renamed to `secrets/key`, an old commit
 * has the hidden content under a name that no rule mentions. So a path is hidden too if a rename connects it to a
 * hidden path, or if it ever had exactly the same content as one.
 */
import { join } from "node:path";
import { isProtectedFile, perSession, type ToolContext } from "@mini-hermes/five-module/layer";
import { fieldsOf, type Git } from "./run-git.ts";

interface History {
  /** The ids of all the versions that each path has had. */
  blobs: Map<string, Set<string>>;
  renames: [from: string, to: string][];
}

/** Commits never change, so each is read once. `tips` are the commits whose ancestors have all been read. */
const historyOf = perSession(
  () => ({ tips: new Set<string>(), blobs: new Map(), renames: [] }) as History & { tips: Set<string> },
);

const RAW_CHANGES = ["--raw", "-z", "--no-abbrev", "--find-renames", "-l0", "--no-ext-diff", "--no-textconv"];
/** An id of all zeros stands for no file. The others are the ids of an empty file, in SHA-1 and SHA-256. */
const NO_CONTENT = /^(0+$|e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7)/;

/** Paths relative to the project. `commits` are read in addition to all branches, tags and the index. */
export async function hiddenPaths(git: Git, commits: string[], context: ToolContext): Promise<Set<string>> {
  return hiddenIn([await readCommits(git, commits, historyOf(context.session)), await readIndex(git)], context);
}

/** The same for uncommitted changes alone, so no history has to be read. */
export async function hiddenByStagedChanges(git: Git, context: ToolContext): Promise<Set<string>> {
  return hiddenIn([await readIndex(git)], context);
}

function hiddenIn(histories: History[], { session, visible }: ToolContext): Set<string> {
  const versions = histories.flatMap(({ blobs }) => [...blobs]);
  const isHidden = (file: string): boolean =>
    !visible(file, "name") || !visible(file, "content") || isProtectedFile(file);
  const allPaths = new Set(versions.map(([path]) => path));
  const hidden = new Set([...allPaths].filter((path) => isHidden(join(session.root, path))));

  const renames = histories.flatMap((history) => history.renames);
  // Each round can add paths, which can lead to more.
  for (let known = 0; known < hidden.size; ) {
    known = hidden.size;
    for (const [from, to] of renames) if (hidden.has(from) || hidden.has(to)) hidden.add(from).add(to);
    const hiddenBlobs = new Set(versions.flatMap(([path, ids]) => (hidden.has(path) ? [...ids] : [])));
    for (const [path, ids] of versions) if ([...ids].some((id) => hiddenBlobs.has(id))) hidden.add(path);
  }
  return hidden;
}

async function readCommits(git: Git, commits: string[], history: History & { tips: Set<string> }): Promise<History> {
  const branches = (await git(["rev-list", "--no-walk", "--all"])).toString().split("\n").filter(Boolean);
  const newTips = [...branches, ...commits].filter((id) => !history.tips.has(id));
  if (newTips.length === 0) return history;

  const input = [...newTips, ...[...history.tips].map((id) => `^${id}`), ""].join("\n");
  // Git may have deleted an old tip since we read it, which is why missing ones are ignored.
  const flags = ["--ignore-missing", "--stdin", "--format=", "--root", "--diff-merges=first-parent"];
  addChanges(history, await git(["log", ...flags, ...RAW_CHANGES], { input }));
  for (const id of newTips) history.tips.add(id);
  return history;
}

/** The changes that are staged but not committed. */
async function readIndex(git: Git): Promise<History> {
  const history: History = { blobs: new Map(), renames: [] };
  addChanges(history, await git(["diff", "--cached", ...RAW_CHANGES]));
  return history;
}

/** Each change is ":<old mode> <new mode> <old id> <new id> <status>", then one path, or two for a rename. */
function addChanges({ blobs, renames }: History, output: Buffer): void {
  function addVersion(path: string, id: string): void {
    const ids = blobs.get(path) ?? new Set();
    blobs.set(path, NO_CONTENT.test(id) ? ids : ids.add(id));
  }
  const fields = fieldsOf(output);
  for (let at = 0; at < fields.length; ) {
    const [, oldId, newId, status] = fields[at++]?.match(/^\s*:\d+ \d+ (\w+) (\w+) (\w)/) ?? [];
    const from = fields[at++];
    const to = status === "R" ? fields[at++] : from;
    if (!oldId || !newId || !from || !to)
      throw new Error("git's list of changes could not be read, so nothing is shown.");
    addVersion(from, oldId);
    addVersion(to, newId);
    if (from !== to) renames.push([from, to]);
  }
}
