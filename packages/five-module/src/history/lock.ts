/**
 * One writer for each session. Two would interleave their turns into a history that no provider accepts.
 *
 * Each process creates a lock file with its own process id in the name, and then looks for the files of others.
 * The file of a process that has ended is ignored, so a `kill -9` never leaves a session locked.
 */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentError, messageOf } from "../base/errors.ts";
import { SessionInUse } from "./backend.ts";

const TRIES = 3;

/** Returns the function that unlocks. */
export function lock(dir: string, id: string): () => void {
  const folder = join(dir, "locks");
  // In lower case, since on many disks "A" and "a" are the same session.
  const prefix = `${id.toLowerCase()}+`;
  const thisProcess = `+${process.pid}+${startTime(process.pid)}+`;
  const mine = `${id.toLowerCase()}${thisProcess}${randomUUID().slice(0, 8)}`;
  const remove = (name: string): void => rmSync(join(folder, name), { force: true });

  for (let tries = 1; ; tries++) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(folder, mine), "", { mode: 0o600 });
    } catch (error) {
      const next = "Free some space or fix the folder's rights, or set MINI_HERMES_HOME to another folder.";
      throw new AgentError("storage", `Sessions cannot be stored in ${dir}.`, messageOf(error), next);
    }
    const others = readdirSync(folder).filter((name) => name !== mine);
    for (const name of others.filter((each) => !each.includes(thisProcess) && !isAlive(each))) remove(name);
    const rival = others.find((name) => name.startsWith(prefix) && existsSync(join(folder, name)));
    if (!rival) return () => remove(mine);

    remove(mine);
    if (rival.includes(thisProcess)) throw new SessionInUse(id, "Another agent in this process has it open.");
    if (tries === TRIES) throw new SessionInUse(id, `Process ${rival.split("+")[1]} has it open.`);
    // Two processes that arrive together both give way. After a random pause, one of them gets there first.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 20);
  }
}

function isAlive(lockName: string): boolean {
  const [, pid = "", started] = lockName.split("+");
  if (!/^\d+$/.test(pid)) return true;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  return startTime(Number(pid)) === started;
}

/** On Linux, the start time tells a process from a later one that has the same id. A zombie counts as ended. */
function startTime(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? "ended" : (fields[19] ?? "");
  } catch {
    return "";
  }
}
