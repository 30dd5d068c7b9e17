/**
 * `pnpm learn:prove`, for CI. It proves that at each stage our solution type-checks, passes that stage and fails the
 * next, that the Python solution does the same for step 1, and that the checks catch typical mistakes.
 *
 * At the end of each step, the solution must also pass every earlier stage. Doing that at every stage takes about twice
 * as long, so it is left to `--all`. Stage ids as arguments limit the proof to those stages and their mistakes.
 */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkAll, checkStage } from "./check-stages.ts";
import { createSolution, createStarter, writeFiles } from "./create-folder.ts";
import { MISTAKES, type Mistake } from "./mistakes.ts";
import { readProgram } from "./reader-folder.ts";
import { describeFailure, print } from "./report.ts";
import { solutionFiles } from "./solution.ts";
import { numberOf, STAGES, type Stage } from "./stages.ts";

const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-prove-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const { values, positionals: only } = parseArgs({ options: { all: { type: "boolean" } }, allowPositionals: true });
const chosen = STAGES.filter(({ id }) => only.length === 0 || only.includes(id));
const unknown = only.find((typed) => !chosen.some(({ id }) => id === typed));
if (unknown) throw new Error(`There is no stage named ${unknown}.`);

const starter = join(scratch, "starter");
createStarter(starter, "ts");
// The stages share the starter's packages, because copying them takes longer than most checks do.
symlinkSync(join(starter, "node_modules"), join(scratch, "node_modules"));
for (const { id } of chosen) {
  cpSync(starter, join(scratch, id), { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  writeFiles(join(scratch, id, "src"), solutionFiles(id));
}
createStarter(join(scratch, "python-starter"), "python");
createSolution(join(scratch, "python"), "python", STAGES[3]);

typeCheck();
await prove("starter", 0);
await prove("python-starter", 0);
await prove("python", STAGES.filter(({ step }) => step === 1).length);
for (const stage of chosen) {
  const endsAStep = STAGES[numberOf(stage)]?.step !== stage.step;
  await prove(stage.id, numberOf(stage), values.all || (endsAStep && only.length === 0) ? 1 : numberOf(stage));
}
for (const stage of chosen) {
  for (const mistake of MISTAKES[stage.id]) await proveCaught(stage, mistake);
}

function typeCheck(): void {
  const compilerOptions = { noUnusedLocals: true };
  const config = { extends: "./starter/tsconfig.json", compilerOptions, include: ["*/src"] };
  writeFiles(scratch, { "tsconfig.json": JSON.stringify(config) });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc, "-p", scratch], { stdio: "inherit" });
  conclude(status === 0, "the solution type-checks at each stage");
}

/** The program in this folder must pass the stages numbered `first` to `last`, and fail the one after them. */
async function prove(folder: string, last: number, first = 1): Promise<void> {
  compile(join(scratch, folder));
  let holds = true;
  for await (const { stage, failure } of checkAll(
    readProgram(join(scratch, folder)),
    STAGES.slice(first - 1, last + 1),
  )) {
    const shouldPass = numberOf(stage) <= last;
    if (shouldPass === !failure) continue;
    holds = false;
    print(
      failure ? `${folder} fails ${stage.id}:${describeFailure(failure)}` : `${folder} already passes ${stage.id}.`,
    );
  }
  const passed = first === 1 ? `the first ${last} stages` : `stage ${last}`;
  conclude(holds, `${folder} passes ${passed}${last < STAGES.length ? ", and fails the next" : ""}`);
}

async function proveCaught(stage: Stage, [description, file, right, wrong]: Mistake): Promise<void> {
  const dir = join(scratch, stage.id);
  const files = solutionFiles(stage.id);
  const changed = files[file]?.replace(right, wrong) ?? "";
  if (!changed || changed === files[file]) throw new Error(`At the stage ${stage.id}, ${file} lacks: ${right}`);

  writeFiles(join(dir, "src"), { ...files, [file]: changed });
  compile(dir);
  const { failure } = await checkStage(readProgram(dir), stage);
  // A mistake that does not even compile would fail too, and would prove nothing about the check.
  const wasCaught = failure?.run.lastRequest !== undefined;
  conclude(wasCaught, `${stage.id} refuses a program that ${description}`);
  if (failure) print(`    ${failure.expected}`);
}

/** Otherwise every copy that a check starts would compile the program. It gets no key, so it then ends at once. */
function compile(dir: string): void {
  const runner = join(dir, "run.mjs");
  if (existsSync(runner)) spawnSync(process.execPath, [runner, "Hello"], { cwd: dir, env: { AGENT_HOME: dir } });
}

function conclude(holds: boolean, claim: string): void {
  print(holds ? `✓ ${claim}` : `✗ Not true: ${claim}`);
  if (!holds) process.exitCode = 1;
}
