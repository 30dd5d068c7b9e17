export type { ApprovalRequest, Approver, Verdict } from "./approval.ts";
export { type PlanModeOptions, planMode } from "./plan-mode.ts";
export { currentPlan, type Plan } from "./state.ts";
