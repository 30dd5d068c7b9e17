/** A small project held in memory, so that it can be laid out fresh as often as needed. */
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Content by relative path. */
export type Files = Map<string, Buffer>;

/** Cached bytecode could run in place of the source that is being judged. */
const LEFT_OUT = new Set([".git", "node_modules", "__pycache__", ".pytest_cache", ".venv", "venv"]);
const MAX_BYTES = 1024 * 1024;

/** Regular files of up to 1 MB. Links are left out, since one could point at the reference solution. */
export function readFiles(folder: string, prefix = ""): Files {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !LEFT_OUT.has(name));
  return new Map(
    entries.flatMap((entry): [string, Buffer][] => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return [...readFiles(path, `${prefix}${entry.name}/`)];
      return entry.isFile() && statSync(path).size <= MAX_BYTES ? [[prefix + entry.name, readFileSync(path)]] : [];
    }),
  );
}

export function writeFiles(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export async function inScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mini-hermes-task-")));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
