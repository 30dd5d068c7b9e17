/**
 * A long search fills the context with text that is needed once. A child agent does that work in a context
 * of its own, and only its summary comes back.
 *
 * Nothing here restricts a child's actions: `session.spawn` runs it under the parent's own layers.
 */
import type { Layer } from "@mini-hermes/five-module/layer";
import { backgroundAgents } from "./background.ts";
import { backgroundCommand, statusLine } from "./command.ts";
import { delegateTool } from "./delegate.ts";
import { checkLimits, type DelegationOptions, withDefaults } from "./limits.ts";

export function delegation(options: DelegationOptions = {}): Layer {
  const limits = withDefaults(options);
  const agents = backgroundAgents(limits);

  return {
    name: "delegation",
    open(session) {
      checkLimits(limits);
      if (!session.spawn) session.notice("Delegation is off: this loop cannot start a child agent. Give it `spawn`.");
    },
    tools: (session) => (session.spawn ? [delegateTool(limits)] : []),
    commands: (session) => (session.spawn ? [backgroundCommand(agents)] : []),
    status: (session) => statusLine(agents.of(session)),
    sessionDeleted: (id, { userId }) =>
      agents.stopAndRemove(({ session }) => session.id === id && session.userId === userId),
    close(closing) {
      for (const { number, session, outcome } of agents.of(closing)) {
        if (session !== closing || outcome) continue;
        closing.notice(`Background agent ${number} is stopped unfinished: it cannot outlive the program.`);
      }
      return agents.stopAndRemove(({ session }) => session === closing);
    },
  };
}
