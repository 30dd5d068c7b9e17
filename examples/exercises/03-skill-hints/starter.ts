/**
 * Exercise 3. Hint at a skill, once.
 *
 * A model may overlook a line in the index. Write a layer that, when the user's message matches a skill's pattern,
 * adds a note that names the skill. Each skill gets one note in a session, even if the program restarts in between.
 *
 * You need `beforeTurn`, `session.note` and `session.hasNote`. The skills package sends its bootstrap skill this way.
 */
import type { Layer } from "@mini-hermes/five-module/layer";

/** `patterns` maps a skill's name to the messages that call for it. */
export function skillHints(patterns: Record<string, RegExp>): Layer {
  return { name: "skill-hints", status: () => `Hints for: ${Object.keys(patterns).join(", ")}` };
}
