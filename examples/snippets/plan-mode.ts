import { createAgent } from "@mini-hermes/five-module";
import { type Approver, planMode } from "@mini-hermes/plan-mode";

// A dry run: show the plan, and approve nothing. Ask a person here to get { decision: "approve" }.
const approver: Approver = ({ plan }) => {
  console.log(plan);
  return { decision: "wait" };
};

const agent = createAgent({ layers: [planMode({ start: true, approver })] });
await agent.run("Move the shop to port 9000.");
await agent.close();
