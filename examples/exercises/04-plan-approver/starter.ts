/**
 * Exercise 4. Make a soft rule hard.
 *
 * Hard plan mode stops early writes, but it only asks for a plan with checks. Enforce that too. Send the plan back,
 * without troubling `person`, if it has no heading "## Phase …" or if a phase has no line "Check: …".
 * The comment must name each phase that lacks one. A plan that passes goes on to `person`, whose verdict stands.
 */
import type { Approver } from "@mini-hermes/plan-mode";

export function requireChecks(person: Approver): Approver {
  return (request) => person(request);
}
