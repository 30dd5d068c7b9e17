/**
 * What a session remembers about planning, and how the model is told about it.
 *
 * The mode is stored in `session.state`, and not only as a sentence in history, where a summary could lose it.
 * The state is kept when a session is resumed or forked (copied), and child agents share it. The plan is a Markdown file.
 */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ConfigError, readText, type Session, writeAtomic } from "@mini-hermes/five-module/layer";

export interface Plan {
  /** The Markdown file. It may not exist yet. */
  path: string;
  /** True while plan mode is on. */
  planning: boolean;
  /** True if the approver answered "later" to the last plan of this turn. */
  waiting: boolean;
}

interface StoredState extends Omit<Plan, "path"> {
  version: number;
  /** The 2 in `plan-2.md`. We do not store the path, because a forked session has its own folder. */
  number: number;
  /** The call that last submitted a plan, and a hash of the plan as it was then. */
  submitted?: { id: string; hash: string };
}

const STATE_KEY = "plan-mode";
const LAST_NOTE_KEY = "plan-mode.told";
const NOTE_ORIGIN = "plan-mode";
const INITIAL_STATE: StoredState = { version: 1, number: 0, planning: false, waiting: false };

// #region state
/** The session's latest plan, or undefined if it has never been in plan mode. */
export function currentPlan(session: Session): Plan | undefined {
  const { number, planning, waiting } = planState(session);
  if (number === 0) return undefined;
  return { path: planPath(session, number), planning, waiting };
}

/** Each time that plan mode is entered, the plan gets a new file, so earlier plans are kept. */
export function enterPlanMode(session: Session): Plan {
  const current = currentPlan(session);
  if (current?.planning) return current;

  let number = planState(session).number + 1;
  while (existsSync(planPath(session, number))) number++;
  updatePlanState(session, { number, planning: true, waiting: false });
  return { path: planPath(session, number), planning: true, waiting: false };
}

export function updatePlanState(session: Session, change: Partial<StoredState>): void {
  session.state.set(STATE_KEY, { ...planState(session), ...change });
}
// #endregion state

// #region announce
/**
 * The model cannot see the state, so we add a note to history whenever the mode has changed.
 * We do not change the system prompt instead, because the provider's prompt cache would then miss.
 */
export function announceMode(session: Session, instructionsIfOn = ""): void {
  const plan = currentPlan(session);
  if (!plan) return;
  const hasBeenTold = session.hasNote(NOTE_ORIGIN);
  // If we never told the model that plan mode was on, we don't tell it that it is off.
  if (!plan.planning && !hasBeenTold) return;
  // We create the folder here so that only this user can open it. The `write` tool would not make it private.
  if (plan.planning) mkdirSync(dirname(plan.path), { recursive: true, mode: 0o700 });

  const mode = plan.planning ? `Plan mode is on. ${instructionsIfOn}` : "Plan mode is off.";
  const text = `${mode}\nThe plan file is ${plan.path}`;
  // We add a note only if its text differs from the last one. The mode changes the text, and so does a fork,
  // because a forked session has its own plan file.
  const hash = hashOf(text);
  if (hasBeenTold && session.state.get(LAST_NOTE_KEY) === hash) return;

  // Compression keeps a pinned note, so the model still knows the mode after its history is summarised.
  session.note({ origin: NOTE_ORIGIN, text, pinned: true });
  session.state.set(LAST_NOTE_KEY, hash);
}
// #endregion announce

/** Returns "" if no plan has been written yet. */
export async function readPlan(path: string): Promise<string> {
  if (!existsSync(path)) return "";
  const text = await readText(path).catch((error: Error) => {
    throw new ConfigError(`The plan cannot be read: ${error.message}`);
  });
  return text.trim();
}

export async function savePlan(path: string, text: string): Promise<void> {
  await writeAtomic(path, text, { mode: 0o600 });
}

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function planPath(session: Session, number: number): string {
  return join(session.dir, "plans", `plan-${number}.md`);
}

export function planState(session: Session): StoredState {
  const state = session.state.get<StoredState>(STATE_KEY) ?? INITIAL_STATE;
  if (state.version === INITIAL_STATE.version) return state;
  throw new ConfigError(`This session's plan state has version ${state.version}. Update @mini-hermes/plan-mode.`);
}
