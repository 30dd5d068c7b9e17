/** `/memory review`: finds stored facts that look like junk by today's cues. It only lists them, and erases nothing. */
import { classify, isRemark, isStanding } from "../cue-words/classify.ts";
import { readDates } from "../cue-words/expiry.ts";
import type { Fact } from "../fact.ts";
import { formatCount, formatRow } from "../store/format.ts";
import { formatDay } from "../text/dates.ts";
import { holdsSecret, maskSecrets } from "../text/secrets.ts";

const REMARK_REASONS = {
  question: "It reads like a question.",
  order: "It reads like a task.",
  "this-turn": "It seems to be about one conversation only.",
  problem: "It reads like a bug report, or a note on the work in hand.",
  reaction: "It reads like a passing remark.",
};

/** What is left when "remember" is cut out of a sentence that was no request: "me checkbox is broken". */
const FRAGMENT =
  /^(?:me|to|in|on|at|of|about|for)\b|^的|(?:功能|选项|按钮|复选框)[。！]?$|^(?:密码|我)的?(?:功能|选项|按钮|复选框)/;

export function review(facts: Fact[], now: number): string {
  const suspects = facts.flatMap((fact) => {
    const reason = reasonToDrop(fact, now);
    return reason ? [{ fact, reason }] : [];
  });
  if (suspects.length === 0) {
    return `Checked ${formatCount(facts.length, "fact")}, and none looks like junk. To read them: /memory list all`;
  }
  return [
    ...suspects.map(({ fact, reason }) => `${formatRow({ ...fact, text: maskSecrets(fact.text) })}\n  ${reason}`),
    "",
    `${suspects.length} of ${formatCount(facts.length, "fact")} may be junk. Nothing has been erased.`,
    "To erase them, run this command, without the ids that you want to keep:",
    `/memory forget ${suspects.map(({ fact }) => fact.id).join(" ")}`,
  ].join("\n");
}

function reasonToDrop(fact: Fact, now: number): string | undefined {
  if (holdsSecret(fact.text)) return "It seems to hold a credential.";
  if (fact.history.some(({ previous }) => previous !== undefined && holdsSecret(previous))) {
    return "Its history seems to hold a credential.";
  }
  if (fact.tier === "archived" || fact.until !== undefined) return undefined;

  const saidAt = fact.history.findLast(({ previous }) => previous !== undefined)?.at ?? fact.createdAt;
  const { text, until } = readDates(fact.text, saidAt, true);
  if (until !== undefined && until <= now) return `It seems to have ended on ${formatDay(until - 1)}.`;
  if (text !== fact.text) return `It names a day without its date. It was said on ${formatDay(saidAt)}.`;

  const type = classify(fact.text);
  if (FRAGMENT.test(fact.text) && !isStanding(type) && type !== "procedure") return "It reads like part of a sentence.";
  return isRemark(type) ? REMARK_REASONS[type] : undefined;
}
