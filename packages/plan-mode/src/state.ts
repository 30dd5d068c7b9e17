/**
 * Whether a session is planning is a fact in `session.state`, not a sentence in its history. A summary cannot drop
 * it, resume and fork carry it, and child agents share it.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, type Session } from "@mini-hermes/five-module/layer";

export interface Plan {
  /** The Markdown file. It may not exist yet. */
  path: string;
  /** False once plan mode has been left. */
  planning: boolean;
  /** Submitted in this turn, with nobody there to decide. */
  waiting: boolean;
}

/** It holds a number and not a path, because a fork has its own copy of the session's folder. */
interface Stored {
  version: number;
  number: number;
  planning: boolean;
  waiting: boolean;
}

const KEY = "plan-mode";
const NO_PLAN: Stored = { version: 1, number: 0, planning: false, waiting: false };

/** The session's latest plan, if it has had one. */
export function currentPlan(session: Session): Plan | undefined {
  const { number, planning, waiting } = stored(session);
  return number > 0 ? { path: planPath(session, number), planning, waiting } : undefined;
}

/** Each time gets a new file, so earlier plans stay. */
export function enterPlanMode(session: Session): Plan {
  const current = currentPlan(session);
  if (current?.planning) return current;

  let number = stored(session).number + 1;
  while (existsSync(planPath(session, number))) number++;
  updatePlanState(session, { number, planning: true, waiting: false });
  return { path: planPath(session, number), planning: true, waiting: false };
}

export function updatePlanState(session: Session, change: Partial<Stored>): void {
  session.state.set(KEY, { ...stored(session), ...change });
}

/** A child shares its parent's state, so it would be switching the mode for both. */
export function requireMainAgent(session: Session): void {
  if (session.depth > 0) throw new Error("Only the main agent submits plans. Report what you found instead.");
}

function planPath(session: Session, number: number): string {
  return join(session.dir, "plans", `plan-${number}.md`);
}

function stored(session: Session): Stored {
  const state = session.state.get<Stored>(KEY) ?? NO_PLAN;
  if (state.version === NO_PLAN.version) return state;
  throw new ConfigError(`This session's plan state has version ${state.version}. Update @mini-hermes/plan-mode.`);
}
