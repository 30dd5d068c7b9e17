/** Hint at a skill, once. History is the record of which hints were given, so there is no flag to lose. */
import type { Layer } from "@mini-hermes/five-module/layer";

export function skillHints(patterns: Record<string, RegExp>): Layer {
  return {
    name: "skill-hints",
    status: () => `Hints for: ${Object.keys(patterns).join(", ")}`,
    beforeTurn({ input, session }) {
      for (const [skill, pattern] of Object.entries(patterns)) {
        const origin = `hint:${skill}`;
        if (input.match(pattern) && !session.hasNote(origin)) {
          session.note({ origin, text: `The skill ${skill} may cover this task. Load it before you start.` });
        }
      }
    },
  };
}
