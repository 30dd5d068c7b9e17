/** `/memory review`: finds facts that should be erased, or moved into a project. It only lists them, and changes nothing. */
import { labelSentence } from "../cues/cues.ts";
import type { Fact } from "../fact.ts";
import { formatCount, formatRow } from "../store/format.ts";
import { formatDay } from "../text/dates.ts";
import { hasCredential, hideCredentials } from "../text/secrets.ts";

export function review(facts: Fact[], now: number): string {
  const junk = facts.filter((fact) => reasonToDrop(fact, now));
  const misplaced = facts.filter((fact) => !junk.includes(fact) && mayBelongToProject(fact, now));
  const row = (fact: Fact): string => formatRow({ ...fact, text: hideCredentials(fact.text) });
  const ids = (list: Fact[]): string => list.map(({ id }) => id).join(" ");

  const lines = [`Checked ${formatCount(facts.length, "fact")}. Nothing has been changed.`];
  if (misplaced.length) {
    lines.push("", "These apply in every project, but are not clearly about you:", ...misplaced.map(row));
    lines.push("To keep them in this project, run this command, without the ids that belong elsewhere:");
    lines.push(`/memory move ${ids(misplaced)} project`);
  }
  if (junk.length) {
    lines.push("", "These may be junk:", ...junk.map((fact) => `${row(fact)}\n  ${reasonToDrop(fact, now)}`));
    lines.push(
      "To erase them, run this command, without the ids that you want to keep:",
      `/memory forget ${ids(junk)}`,
    );
  }
  if (lines.length === 1) lines.push("None looks wrong. To read them: /memory list all");
  return lines.join("\n");
}

function reasonToDrop(fact: Fact, now: number): string | undefined {
  if (hasCredential(fact.text, fact.secret)) return "It names a credential.";
  if (fact.history.some(({ previous = "" }) => hasCredential(previous, fact.secret)))
    return "Its history names a credential.";
  if (!isUnchecked(fact) || fact.until !== undefined) return undefined;

  const saidAt = fact.history.findLast(({ previous }) => previous !== undefined)?.at ?? fact.createdAt;
  const { text, until } = labelSentence(fact.text, saidAt, { asked: true });
  if (until !== undefined && until <= now) return `It seems to have ended on ${formatDay(until - 1)}.`;
  if (text !== fact.text) return `It names a day without its date. It was said on ${formatDay(saidAt)}.`;

  const isWanted = fact.asked || fact.kind === "identity" || fact.kind === "preference";
  if (isWanted || labelSentence(fact.text, saidAt).kind !== "chat") return undefined;
  return "You did not ask for it to be kept, and it is not a plain statement about you or the project.";
}

function mayBelongToProject(fact: Fact, now: number): boolean {
  const isPersonal = fact.kind === "identity" || labelSentence(fact.text, now, { asked: true }).about === "user";
  return isUnchecked(fact) && fact.project === "" && !isPersonal;
}

/** Releases up to 0.2.0 stored much more, and guessed each fact's scope. Their facts have no list of sessions. */
function isUnchecked({ tier, sessions }: Fact): boolean {
  return tier !== "archived" && sessions === undefined;
}
