/** Checks stages. A stage's check is a few scenarios, which run at the same time in separate scratch projects. */
import { CheckFailure } from "./checker/evidence.ts";
import { Project, type Scenario } from "./checker/project.ts";
import type { Program } from "./checker/run-program.ts";
import { step1 } from "./checks/1-core-loop.ts";
import { step2 } from "./checks/2-five-module.ts";
import { realWork } from "./checks/2-real-work.ts";
import { step3 } from "./checks/3-skills.ts";
import { step4 } from "./checks/4-plan-mode.ts";
import { step5 } from "./checks/5-agent-ignore.ts";
import { step6 } from "./checks/6-memory-rules.ts";
import { step7 } from "./checks/7-mem0-style-memory.ts";
import { beyondThePath } from "./checks/8-beyond-the-path.ts";
import { evaluationAndHttp } from "./checks/8-evaluation-and-http.ts";
import type { Stage, StageId } from "./stages.ts";

const CHECKS: Record<StageId, Scenario[]> = {
  ...step1,
  ...step2,
  ...realWork,
  ...step3,
  ...step4,
  ...step5,
  ...step6,
  ...step7,
  ...beyondThePath,
  ...evaluationAndHttp,
};

// Every running program and scratch project listens for our exit, to clean up after itself.
process.setMaxListeners(100);

export interface StageResult {
  stage: Stage;
  failure?: CheckFailure;
  leftChildren: boolean;
}

export async function checkStage(program: Program, stage: Stage): Promise<StageResult> {
  const scenarios = CHECKS[stage.id].map((scenario) => ({ scenario, project: new Project(program) }));
  const results = await Promise.allSettled(scenarios.map(({ scenario, project }) => scenario(project)));
  for (const { project } of scenarios) project.remove();

  const failure = results.find((result) => result.status === "rejected")?.reason;
  if (failure && !(failure instanceof CheckFailure)) throw failure;
  return { stage, failure, leftChildren: scenarios.some(({ project }) => project.leftChildren) };
}

/** Yields the results in order, and stops after the first failure. */
export async function* checkUntilFailure(program: Program, stages: readonly Stage[]): AsyncGenerator<StageResult> {
  for (const stage of stages) {
    const result = await checkStage(program, stage);
    yield result;
    if (result.failure) return;
  }
}

/** Yields every result in order. Several stages run at once, so a program that hangs in all of them costs less time. */
export async function* checkAll(program: Program, stages: readonly Stage[]): AsyncGenerator<StageResult> {
  const running: Promise<StageResult>[] = [];
  for (const stage of stages) {
    running.push(checkStage(program, stage));
    if (running.length === 3) yield* running.splice(0, 1);
  }
  yield* running;
}
