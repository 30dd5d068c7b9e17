/**
 * How plan mode ends: the model submits its plan, and an approver decides.
 *
 * The layer never prints or prompts. The program that uses it supplies the approver, which might ask
 * in a terminal, show a web page or apply a policy.
 */
import type { Session } from "@mini-hermes/five-module/layer";
import { currentPlan, readPlan, savePlan, updatePlanState } from "./state.ts";

export type Approver = (request: ApprovalRequest) => Verdict | Promise<Verdict>;

export interface ApprovalRequest {
  /** The plan as Markdown, written by the model. */
  plan: string;
  /** The plan's file. The approver may edit it before answering. */
  path: string;
  session: Session;
  signal: AbortSignal;
}

// #region verdict
export type Verdict =
  /** Leave plan mode. If `plan` is given, it replaces the model's plan. */
  | { decision: "approve"; plan?: string }
  /** Keep planning. The model reads the comment. */
  | { decision: "revise"; comment: string }
  /** Nobody can decide now. Plan mode stays on, and the model is told to end its turn. */
  | { decision: "wait" };
// #endregion verdict

const DECISIONS = ["approve", "revise", "wait"];
const WAIT = "Nobody has approved the plan yet, so plan mode stays on. End your turn now, with no more tool calls.";

/** Returns the tool result that the model reads. If the approver throws or is interrupted, plan mode stays on. */
export async function requestApproval(
  approver: Approver | undefined,
  session: Session,
  signal: AbortSignal,
): Promise<string> {
  const current = currentPlan(session);
  if (!current?.planning) return "Plan mode is already off.";
  if (current.waiting) return WAIT;

  const { path } = current;
  const submitted = await readPlan(path);
  signal.throwIfAborted();
  // Without an approver, the model may leave whenever it asks to, even if it has written no plan.
  if (!approver) return leavePlanMode(session, submitted);
  if (!submitted) throw new Error(`There is no plan to approve. Write it to ${path} first.`);

  const verdict = await approver({ plan: submitted, path, session, signal });
  if (!DECISIONS.includes(verdict?.decision)) throw new Error(`The approver must return a decision: ${DECISIONS}.`);
  if (verdict.decision === "approve" && verdict.plan !== undefined) await savePlan(path, verdict.plan);

  // The user may have edited the plan while deciding. The model must then work from the edited text.
  const latest = await readPlan(path);
  signal.throwIfAborted();
  const edits = latest === submitted ? "" : `\nThe user edited the plan. It now reads:\n\n${latest}`;

  if (verdict.decision === "revise") {
    return `Plan mode stays on. Revise the plan and submit it again. The user says: ${verdict.comment}${edits}`;
  }
  // In an editor, people cancel by emptying the file.
  if (verdict.decision === "wait" || !latest) {
    updatePlanState(session, { waiting: true });
    return WAIT;
  }
  return leavePlanMode(session, latest) + edits;
}

function leavePlanMode(session: Session, plan: string): string {
  updatePlanState(session, { planning: false });
  if (!plan) return "Plan mode is off. No plan was written.";
  return "Plan mode is off. Carry out the plan, and run each phase's check before the next.";
}
