/**
 * Stores what the user typed, so that the Up key finds it in a later run. Each line is a JSON object with a version.
 *
 * We append to the file, so two REPLs that run at the same time do not overwrite each other's lines.
 */
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomic } from "@mini-hermes/core-loop/parts";
import { maskSecretShapes } from "@mini-hermes/core-loop/secret-shapes";
import type { Session } from "@mini-hermes/five-module";
import { tryParse } from "@mini-hermes/five-module/layer";

const VERSION = 1;
const MAX_ENTRIES = 1000;
const MAX_ENTRY_LENGTH = 10_000;

type Entry = { project: string; text: string };

/** If the file cannot be read or written, the user gets one notice, and the REPL works without it. */
export async function inputHistory({ home, root, mask }: Session, notice: (text: string) => void) {
  const path = join(home, "history.jsonl");
  let isOff = false;
  function turnOff(error: Error): [] {
    if (!isOff) notice(`Input history is off. ${error.message}`);
    isOff = true;
    return [];
  }

  const entries = await load(path).catch(turnOff);
  return {
    /** The lines typed in this project, oldest first. */
    lines: entries.filter(({ project }) => project === root).map(({ text }) => text),
    async add(typed: string): Promise<void> {
      if (isOff || typed.length > MAX_ENTRY_LENGTH) return;
      // `mask` knows only the configured keys. The shapes also catch a new key that was pasted by mistake.
      const text = maskSecretShapes(mask(typed));
      const line = `${JSON.stringify({ version: VERSION, project: root, text })}\n`;
      await mkdir(home, { recursive: true, mode: 0o700 })
        .then(() => appendFile(path, line, { mode: 0o600 }))
        .catch(turnOff);
    },
  };
}

async function load(path: string): Promise<Entry[]> {
  const stored = await readFile(path, "utf8").catch((error) => (error.code === "ENOENT" ? "" : Promise.reject(error)));
  // A line that is not JSON becomes an empty object, which is left out below.
  const entries: (Entry & { version: number })[] = stored.split("\n").map((line) => Object(tryParse(line)));
  const newer = entries.find(({ version }) => version > VERSION);
  if (newer) throw new Error(`${path} has version ${newer.version}, and this program reads ${VERSION}.`);

  const kept = entries.filter(({ text }) => typeof text === "string").slice(-MAX_ENTRIES);
  // Also rewrite the file if a crash cut its last line short, or the next entry would be appended to that line.
  if (entries.length > 2 * MAX_ENTRIES || /[^\n]$/.test(stored.slice(-1))) {
    await writeAtomic(path, kept.map((entry) => `${JSON.stringify(entry)}\n`).join(""), { mode: 0o600 });
  }
  return kept;
}
