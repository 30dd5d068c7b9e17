/**
 * The guard knows the state, but the model knows only its history. A note tells it of each change: the system
 * prompt stays as it was, and so does the provider's cache of it.
 */
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import { currentPlan } from "./state.ts";

const ORIGIN = "plan-mode";
const TOLD = "plan-mode.told";

export function announce(session: Session, rules: string): void {
  const plan = currentPlan(session);
  const toldBefore = session.hasNote(ORIGIN);
  if (!plan || !(plan.planning || toldBefore)) return;
  // Made here, so that it is private whichever tool writes the plan.
  if (plan.planning) mkdirSync(dirname(plan.path), { recursive: true, mode: 0o700 });

  const text = `Plan mode is ${plan.planning ? `on. ${rules}` : "off."}\nThe plan file is ${plan.path}`;
  // Comparing the text catches every cause of change: a tool, a command, or a fork, which moves the file.
  const digest = createHash("sha256").update(text).digest("hex").slice(0, 16);
  if (toldBefore && session.state.get(TOLD) === digest) return;

  // Pinned, so that it outlives a compression in the middle of a turn. So must the note that takes it back.
  session.note({ origin: ORIGIN, text, pinned: true });
  session.state.set(TOLD, digest);
}
