/** Make a soft rule hard. Code can tell that a check is there. Whether it is a good one is left to the person. */
import type { Approver } from "@mini-hermes/plan-mode";

export function requireChecks(person: Approver): Approver {
  return (request) => {
    const phases = request.plan.split(/^(?=## )/m).filter((section) => section.startsWith("## Phase"));
    if (phases.length === 0) return { decision: "revise", comment: 'Divide the plan under "## Phase 1: …" headings.' };

    const unchecked = phases.filter((phase) => !/^Check: *\S/m.test(phase)).map((phase) => phase.split("\n")[0]);
    if (unchecked.length === 0) return person(request);
    return { decision: "revise", comment: `Add a line "Check: …" under each of these:\n${unchecked.join("\n")}` };
  };
}
