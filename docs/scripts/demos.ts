/** Runs a demo as `pnpm demo` does, at most once in each language, and keeps what it printed and what it recorded. */
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, posix } from "node:path";
import { promisify } from "node:util";
import { children, exists, ROOT } from "./repository.ts";
import type { RecordedScene } from "./site/frames.ts";
import { LANGUAGES, type Language } from "./text/languages.ts";

export interface DemoRun {
  command: string;
  title: string;
  question: string;
  /** What each scene printed, from its heading on. */
  printed: string[];
  scenes: RecordedScene[];
}

export const DEMOS = children("examples")
  .filter((folder) => exists(`${folder}/demo.ts`))
  .map((folder) => posix.basename(folder));

/** From version 22, Node adds this to a JSON error, where the demo may wrap it. The pages must not differ by version. */
const NEWER_NODE = /(?<=at position \d+)[\s│]+\(line[\s│]+\d+[\s│]+column[\s│]+\d+\)/g;

const runs = new Map<string, Promise<DemoRun>>();

export function runDemo(name: string, language: Language): Promise<DemoRun> {
  if (!DEMOS.includes(name)) throw new Error(`There is no demo "${name}". There are: ${DEMOS.join(", ")}.`);
  const run = runs.get(`${name} ${language}`) ?? start(name, language);
  runs.set(`${name} ${language}`, run);
  return run;
}

/** A few at a time. A failure is reported by whatever asks for that demo. */
export async function runAllDemos(): Promise<void> {
  const waiting = LANGUAGES.flatMap((language) => DEMOS.map((name) => () => runDemo(name, language)));
  const work = async (): Promise<void> => {
    for (let run = waiting.shift(); run; run = waiting.shift()) await run().catch(() => {});
  };
  await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, work));
}

export function printedScenes(output: string): string[] {
  return output
    .split(/^(?=── )/m)
    .filter((part) => /^── \d+\. /.test(part))
    .map((part) => part.trimEnd());
}

async function start(name: string, language: Language): Promise<DemoRun> {
  const command = `pnpm demo ${Number.parseInt(name, 10) || name}`;
  const folder = mkdtempSync(join(tmpdir(), "mini-hermes-docs-"));
  const record = join(folder, "record.json");
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ["node_modules/tsx/dist/cli.mjs", "--conditions=mini-hermes-source", "examples/tour.ts", name],
      {
        cwd: ROOT,
        env: { ...process.env, DEMO_RECORD: record, MINI_HERMES_LANG: language, TZ: "UTC" },
        timeout: 300_000,
      },
    );
    const [{ title, question, scenes }] = JSON.parse(readFileSync(record, "utf8")).demos;
    return { command, title, question, scenes, printed: printedScenes(stdout.replace(NEWER_NODE, "")) };
  } catch (error) {
    throw new Error(`"${command}" failed: ${((error as { stderr?: string }).stderr || String(error)).trim()}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
