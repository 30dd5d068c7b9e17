/** What LoopController keeps count of during one turn. */
import type { TurnResult, Usage } from "../events.ts";
import { repeatWatch } from "./repeats.ts";

export interface Progress {
  signal: AbortSignal;
  usageAtStart: Usage;
  steps: number;
  /** The answer so far, and its earlier parts if the output cap cut it. */
  text: string;
  cutOffParts: string[];
  /** This step's tool results, and how many steps in a row have brought nothing new. */
  results: string[];
  staleSteps: number;
  learnedSomething: ReturnType<typeof repeatWatch>;
  /** The limit that was reached, in words. */
  limit?: string;
  stopReason?: TurnResult["stopReason"];
}

export function noProgress(signal: AbortSignal, usageAtStart: Usage): Progress {
  const learnedSomething = repeatWatch();
  return { signal, usageAtStart, steps: 0, text: "", cutOffParts: [], results: [], staleSteps: 0, learnedSomething };
}
