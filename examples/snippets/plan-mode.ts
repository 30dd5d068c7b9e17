import { createAgent } from "@mini-hermes/five-module";
import { type Approver, planMode } from "@mini-hermes/plan-mode";

// This approver prints the plan and never approves it, so no project file changes.
// In your own program, ask a person here, and return { decision: "approve" } if they agree.
const approver: Approver = ({ plan }) => {
  console.log(plan);
  return { decision: "later" };
};

const agent = createAgent({ layers: [planMode({ start: true, approver })] });
await agent.run("Move the shop to port 9000.");
await agent.close();
