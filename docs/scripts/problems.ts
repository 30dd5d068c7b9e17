/** Every check reports all that it finds, one problem a line, and then fails once. */
import { relative, resolve, sep } from "node:path";
import { freshPicture, PICTURES, refresh } from "./blocks/blocks.ts";
import { exists, ROOT, read, writtenPages } from "./repository.ts";

export async function finish(work: () => Promise<string[]>): Promise<void> {
  const problems = await work().catch((error: Error) => [error.message]);
  for (const problem of new Set(problems)) console.error(problem);
  if (problems.length) process.exitCode = 1;
}

/** The pages named on the command line, or all of them and the pictures. */
export function chosenPages(): string[] {
  const typed = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
  const pages = typed.map((path) => relative(ROOT, path).replaceAll(sep, "/"));
  const missing = pages.find((page) => !exists(page) && !PICTURES.includes(page));
  if (missing) throw new Error(`There is no page ${missing}.`);
  return pages.length ? pages : [...writtenPages(), ...PICTURES];
}

export async function staleOutput(pages: string[]): Promise<string[]> {
  const problems: string[] = [];
  for (const page of pages) {
    if (!PICTURES.includes(page)) {
      const { stale, broken } = await refresh(page);
      problems.push(...broken, ...stale);
    } else if (!exists(page) || read(page) !== (await freshPicture(page))) {
      problems.push(`${page} is stale. Run: pnpm docs:update`);
    }
  }
  return problems;
}
