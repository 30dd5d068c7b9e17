/** What we read and keep in the reader's folder: how to start their program, and how far they have come. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodeText } from "@mini-hermes/core-loop/parts";
import { z } from "zod";
import type { Program } from "./checker/run-program.ts";
import { messages } from "./messages/language.ts";
import { FIRST_STAGE, findStage, type Stage } from "./stages.ts";
import { UsageError } from "./usage-error.ts";

const Config = z.object({
  run: z.tuple([z.string().min(1)], z.string()).refine((words) => !words.join().includes("\0")),
  timeoutSeconds: z.number().min(1).max(600).default(4),
});

const SavedProgress = z.object({ version: z.literal(1), stage: z.string(), hintsShown: z.int().min(0) });

export interface Progress {
  stage: Stage;
  hintsShown: number;
}

export function readProgram(dir: string): Program {
  const file = join(dir, "learn.json");
  if (!existsSync(file)) throw new UsageError(messages.noConfig(file, dir));
  try {
    const { run, timeoutSeconds } = Config.parse(JSON.parse(decodeText(readFileSync(file))?.text ?? ""));
    return { command: run.map((word) => word.replaceAll("{dir}", () => dir)), timeoutSeconds };
  } catch (error) {
    throw new UsageError(
      messages.badConfig(file, error instanceof z.ZodError ? z.prettifyError(error) : String(error)),
    );
  }
}

/** Progress only saves time: without it, checking starts again from the first stage. */
export function readProgress(dir: string): Progress {
  try {
    const { stage, hintsShown } = SavedProgress.parse(JSON.parse(readFileSync(progressFile(dir), "utf8")));
    return { stage: findStage(stage) ?? FIRST_STAGE, hintsShown };
  } catch {
    return { stage: FIRST_STAGE, hintsShown: 0 };
  }
}

/** The count of hints starts again when the stage changes. */
export function saveProgress(dir: string, stage: Stage, hintsShown?: number): void {
  const saved = readProgress(dir);
  hintsShown ??= saved.stage === stage ? saved.hintsShown : 0;
  try {
    mkdirSync(dirname(progressFile(dir)), { recursive: true });
    writeFileSync(progressFile(dir), `${JSON.stringify({ version: 1, stage: stage.id, hintsShown })}\n`);
  } catch {
    // A folder that we cannot write to can still be checked.
  }
}

function progressFile(dir: string): string {
  return join(dir, ".learn", "progress.json");
}
