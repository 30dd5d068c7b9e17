/**
 * Runs exercises' checks with vitest. They are named `checks.ts` so that `pnpm test` never finds them, and stays green
 * however the starters are left. Each imports `./starter.ts`; an alias puts the solution in its place.
 */
import { join } from "node:path";
import { startVitest, type TestModule } from "vitest/node";
import { EXERCISES, type Exercise } from "./catalogue.ts";

export type Subject = "starter" | "solution";

export interface Failure {
  name?: string;
  message: string;
  stacks?: { file: string; line: number }[];
}

export interface Attempt {
  exercise: Exercise;
  /** Why the checks could not run at all, such as a syntax error. */
  broken: readonly Failure[];
  checks: { name: string; passed: boolean; failures: readonly Failure[] }[];
}

export async function attempt(exercises: Exercise[], subject: Subject): Promise<Attempt[]> {
  const root = join(EXERCISES, "../..");
  const checksOf = ({ folder }: Exercise): string => `examples/exercises/${folder}/checks.ts`;
  const vitest = await startVitest(
    "test",
    [],
    {
      root,
      config: false,
      watch: false,
      include: exercises.map(checksOf),
      setupFiles: [".config/test-setup.ts"],
      testTimeout: 60_000,
      // A failure's message shows both values whole.
      chaiConfig: { truncateThreshold: 1000 },
      // The reader's own console.log is all that vitest may print.
      reporters: [{ onUserConsoleLog: ({ content }) => console.log(content.trimEnd()) }],
    },
    {
      logLevel: "silent",
      resolve: { alias: subject === "solution" ? { "./starter.ts": "./solution.ts" } : {} },
      ssr: { resolve: { conditions: ["mini-hermes-source", "node"] } },
    },
  );
  await vitest.close();

  const modules = vitest.state.getTestModules();
  return exercises.map((exercise) => {
    const module = modules.find(({ moduleId }) => moduleId.endsWith(checksOf(exercise)));
    if (!module) return { exercise, broken: [{ message: `${checksOf(exercise)} is missing.` }], checks: [] };
    return { exercise, broken: module.errors(), checks: checksIn(module) };
  });
}

export function passed({ broken, checks }: Attempt): boolean {
  return broken.length === 0 && checks.length > 0 && checks.every((check) => check.passed);
}

/** A starter must load and run, and be wrong only in the way that the exercise is about. */
export function failedOnAssertions({ broken, checks }: Attempt): boolean {
  const failures = checks.flatMap((check) => check.failures);
  return broken.length === 0 && failures.length > 0 && failures.every(({ name }) => name === "AssertionError");
}

/** Vitest puts the hint, which is the second argument of `expect`, in front of its own "expected …". */
export function hasHints({ checks }: Attempt): boolean {
  return checks.every(({ failures }) => failures.every(({ message }) => !message.startsWith("expected ")));
}

function checksIn(module: TestModule): Attempt["checks"] {
  return [...module.children.allTests()].map((test) => {
    const { state, errors = [] } = test.result();
    return { name: test.name, passed: state === "passed", failures: errors };
  });
}
