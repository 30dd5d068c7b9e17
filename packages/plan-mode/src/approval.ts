/**
 * How plan mode ends: the model submits its plan, and an approver decides.
 *
 * The layer never prints or prompts. The program that uses it supplies the approver, which might ask
 * in a terminal, show a web page or apply a policy.
 */
import { type Call, type Denial, deny, type Session, type Wait, wait } from "@mini-hermes/five-module/layer";
import { announceMode, currentPlan, hashOf, planState, readPlan, savePlan, updatePlanState } from "./state.ts";

export type Approver = (request: ApprovalRequest) => Verdict | Promise<Verdict>;

export interface ApprovalRequest {
  /** The id of the call that submits the plan. After the verdict "later", pass it to `agent.resume`. */
  id: string;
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
  /** Nobody can decide now. The turn ends, and `agent.resume` decides. "wait" means the same as "later". */
  | { decision: "later" | "wait" }
  | "later";
// #endregion verdict

// #region review
/** Runs in `beforeTool`, for the call that submits the plan. If the approver throws, that call is denied. */
export async function reviewPlan(approver: Approver | undefined, call: Call): Promise<Denial | Wait | undefined> {
  const { id, session, signal } = call;
  const current = currentPlan(session);
  // Without an approver, the model may leave whenever it asks to, even if it has written no plan.
  if (!approver || !current?.planning || wasApprovedLater(call)) return undefined;

  const { path } = current;
  const plan = await readPlan(path);
  if (!plan) return deny(`There is no plan to approve. Write it to ${path} first.`);
  updatePlanState(session, { waiting: false, submitted: { id, hash: hashOf(plan) } });

  const answer = await approver({ id, plan, path, session, signal });
  signal.throwIfAborted();
  const verdict = answer === "later" ? { decision: answer } : answer;
  switch (verdict?.decision) {
    case "approve":
      if (verdict.plan !== undefined) await savePlan(path, verdict.plan);
      return undefined;
    case "revise": {
      const edits = describeEdits(session, await readPlan(path));
      return deny(`Plan mode stays on. Revise the plan and submit it again. The user says: ${verdict.comment}${edits}`);
    }
    case "later":
    case "wait":
      updatePlanState(session, { waiting: true });
      return wait();
    default:
      throw new Error('The approver must return { decision }, with "approve", "revise" or "later".');
  }
}
// #endregion review

/** Whether this call submitted a plan earlier, waited, and has now been approved with `agent.resume`. */
export function wasApprovedLater({ id, approved, session }: Call): boolean {
  return approved === true && planState(session).submitted?.id === id;
}

/** Runs once `reviewPlan` has let the call through. It returns the tool result that the model reads. */
export async function leavePlanMode(approver: Approver | undefined, session: Session): Promise<string> {
  const current = currentPlan(session);
  if (!current?.planning) return "Plan mode is already off.";
  const plan = await readPlan(current.path);
  // In an editor, people cancel by emptying the file.
  if (approver && !plan) return "The user emptied the plan, so plan mode stays on. Ask them what they want.";

  updatePlanState(session, { planning: false, waiting: false });
  announceMode(session);
  if (!plan) return "Plan mode is off. No plan was written.";
  const next = "Plan mode is off. Carry out the plan, and run each phase's check before the next.";
  return approver ? `The user approved the plan. ${next}${describeEdits(session, plan)}` : next;
}

/** The user may have edited the plan while deciding. The model must then work from the edited text. */
function describeEdits(session: Session, plan: string): string {
  const isUnchanged = planState(session).submitted?.hash === hashOf(plan);
  return isUnchanged ? "" : `\nThe user edited the plan. It now reads:\n\n${plan}`;
}
