/**
 * What the user typed, for the Up key in a later run. One JSON value a line, each with its format's version.
 *
 * Lines are appended, so two REPLs at once lose nothing of each other's.
 */
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomic } from "@mini-hermes/core-loop/parts";
import type { Session } from "@mini-hermes/five-module";

const VERSION = 1;
const KEPT = 1000;
const LONGEST = 10_000;

export interface InputHistory {
  /** This project's, oldest first. */
  lines: string[];
  add(text: string): Promise<void>;
}

/** History is a convenience: when it cannot be read or written, the user is told once and goes on without it. */
export async function inputHistory(
  { home, root, mask }: Session,
  notice: (text: string) => void,
): Promise<InputHistory> {
  const path = join(home, "history.jsonl");
  let isOff = false;
  function turnOff(error: Error): [] {
    if (!isOff) notice(`Input history is off. ${error.message}`);
    isOff = true;
    return [];
  }

  const entries = await load(path).catch(turnOff);
  return {
    lines: entries.filter(({ project }) => project === root).map(({ text }) => text),
    async add(typed) {
      if (isOff || typed.length > LONGEST) return;
      // A key that is not configured yet, pasted here by mistake, is a key all the same.
      const text = mask(typed).replace(/\b(sk-|AIza|gh[pousr]_|github_pat_|hf_)[\w-]{16,}/g, "[masked]");
      const line = `${JSON.stringify({ version: VERSION, project: root, text })}\n`;
      await mkdir(home, { recursive: true, mode: 0o700 })
        .then(() => appendFile(path, line, { mode: 0o600 }))
        .catch(turnOff);
    },
  };
}

async function load(path: string): Promise<{ project: string; text: string }[]> {
  const stored = await readFile(path, "utf8").catch((error) => (error.code === "ENOENT" ? "" : Promise.reject(error)));
  const entries = stored.split("\n").flatMap(parseLine);
  const newer = entries.find(({ version }) => version > VERSION);
  if (newer) throw new Error(`${path} has version ${newer.version}, and this program reads ${VERSION}.`);

  const kept = entries.filter(({ text }) => typeof text === "string").slice(-KEPT);
  // A torn last line would swallow the next one.
  if (entries.length > 2 * KEPT || /[^\n]$/.test(stored.slice(-1))) {
    await writeAtomic(path, kept.map((entry) => `${JSON.stringify(entry)}\n`).join(""), { mode: 0o600 });
  }
  return kept;
}

function parseLine(line: string): { version: number; project: string; text: string }[] {
  try {
    return [JSON.parse(line) ?? {}];
  } catch {
    return [];
  }
}
