/** Answer for an absent user. It lists the characters that are harmless, since a list of harmful ones is never whole. */
import type { Answer, Question } from "@mini-hermes/coding-tools";

/** Any flag passes, which suits `ls` and `wc`. A flag such as `git diff --output` writes, so use `allowTools` for git. */
const PLAIN_ARGUMENTS = /^( +[\w./=-]+)*$/;

export function allowOnly(commands: string[]): (question: Question) => Answer {
  return ({ command }) => {
    const isListed = commands.some(
      (each) => command?.startsWith(each) && PLAIN_ARGUMENTS.test(command.slice(each.length)),
    );
    return isListed ? "once" : "no";
  };
}
