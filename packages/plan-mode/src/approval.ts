/** The way out of plan mode. The layer never prints or prompts: whoever runs it says who decides. */
import type { Session } from "@mini-hermes/five-module/layer";
import { readPlan, savePlan } from "./plan-file.ts";
import { currentPlan, updatePlanState } from "./state.ts";

export type Approver = (request: ApprovalRequest) => Verdict | Promise<Verdict>;

export interface ApprovalRequest {
  /** Markdown, written by the model. */
  plan: string;
  /** The plan's file. The approver may edit it in place before answering. */
  path: string;
  session: Session;
  signal: AbortSignal;
}

// #region verdict
export type Verdict =
  /** Leave plan mode. `plan`, if given, replaces the model's. */
  | { decision: "approve"; plan?: string }
  /** Keep planning. The model reads the comment. */
  | { decision: "revise"; comment: string }
  /** Nobody can decide now: keep planning, and have the model end its turn. */
  | { decision: "wait" };
// #endregion verdict

const DECISIONS = ["approve", "revise", "wait"];
const WAIT = "Nobody has approved the plan yet, so plan mode stays on. End your turn now, with no more tool calls.";

/** Returns what the model should read. Only an approval ends plan mode, so an approver that throws leaves it on. */
export async function requestApproval(
  approver: Approver | undefined,
  session: Session,
  signal: AbortSignal,
): Promise<string> {
  const current = currentPlan(session);
  if (!current?.planning) return "Plan mode is already off.";
  if (current.waiting) return WAIT;
  const { path } = current;
  const plan = await readPlan(path);
  if (approver && !plan) throw new Error(`There is no plan to approve. Write it to ${path} first.`);

  const verdict: Verdict = approver ? await approver({ plan, path, session, signal }) : { decision: "approve" };
  if (!DECISIONS.includes(verdict?.decision)) throw new Error(`The approver must return a decision: ${DECISIONS}.`);
  if (verdict.decision === "approve" && verdict.plan !== undefined) await savePlan(path, verdict.plan);
  const latest = await readPlan(path);
  signal.throwIfAborted();
  const edits = latest === plan ? "" : `\nThe user edited the plan. It now reads:\n\n${latest}`;

  if (verdict.decision === "revise") {
    return `Plan mode stays on. Revise the plan and submit it again. The user says: ${verdict.comment}${edits}`;
  }
  // Emptying the file is how people cancel from an editor.
  if (verdict.decision === "wait" || (approver && !latest)) {
    updatePlanState(session, { waiting: true });
    return WAIT;
  }
  updatePlanState(session, { planning: false });
  if (!latest) return "Plan mode is off. No plan was written.";
  return `Plan mode is off. Carry out the plan, and run each phase's check before the next.${edits}`;
}
