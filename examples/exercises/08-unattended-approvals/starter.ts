/**
 * Exercise 8. Answer for an absent user.
 *
 * In CI nobody can answer a question, and `yes` allows too much. `allowOnly` is an `ask` for `permissions()`. It should
 * allow the listed commands, with or without further plain arguments (names, paths and flags), and nothing else.
 * This version lets a second command ride along with the first.
 */
import type { Answer, Question } from "@mini-hermes/coding-tools";

export function allowOnly(commands: string[]): (question: Question) => Answer {
  return ({ command = "" }) => (commands.some((each) => command.startsWith(each)) ? "once" : "no");
}
