import { currentPlan, planMode, type Verdict } from "@mini-hermes/plan-mode";
import { expect, it, vi } from "vitest";
import { project } from "../project.ts";
import { requireChecks } from "./starter.ts";

const PORT = "## Phase 1: Set the port\nCheck: read shop.toml\n";

/** Does what a model would: writes the plan, submits it, and tries to start work. */
async function submit(plan: string, verdict: Verdict = { decision: "approve" }) {
  const person = vi.fn(() => verdict);
  const agent = project().agent({ layers: [planMode({ start: true, approver: requireChecks(person) })] });
  await agent.callTool("write", { path: currentPlan(await agent.open())?.path, content: plan });
  const { text } = await agent.callTool("exit_plan_mode", {});
  const { outcome } = await agent.callTool("write", { path: "shop.toml", content: "port = 9000" });
  return { text, write: outcome, asked: person.mock.calls.length };
}

it("sends back a plan with no phases", async () => {
  const { write, asked } = await submit("I will just do it.");
  expect(write, 'Return { decision: "revise", comment }, and plan mode stays on.').toBe("denied");
  expect(asked, "Check the plan first, and call `person` only if it passes.").toBe(0);
});

it("names the phase that has no check", async () => {
  const { text, write } = await submit(`${PORT}\n## Phase 2: Restart\nSoon.\n\n## Overall\nCheck: open the shop\n`);
  expect(write, "Split the plan at every ## heading, and look for a Check: line inside each phase.").toBe("denied");
  expect(text, "Put the heading of each phase that has no check in your comment.").toContain("Phase 2");
  expect(text, "Name only the phases that have no check. Phase 1 has one.").not.toContain("Set the port");
});

it("leaves a complete plan to the person", async () => {
  expect(
    await submit(PORT),
    "When every phase has a check, call person(request) once and return its verdict.",
  ).toMatchObject({ write: "ok", asked: 1 });
  const refused = await submit(PORT, { decision: "revise", comment: "Use 9001." });
  expect(refused.write, "Return the person's verdict, whatever it is.").toBe("denied");
});
