/**
 * Extraction with no model: split the text into sentences, and label each by its cue words, in English and Chinese.
 *
 * This is crude, and can afford to be. A label is only evidence; the rules give the verdict.
 */
import type { Candidate, Kind } from "./fact.ts";
import { ABOUT_SOMETHING_READ, CUES, FORGET, KEEP, PROJECT } from "./text/cue-words.ts";
import { statedExpiry } from "./text/expiry.ts";
import { sentences } from "./text/sentences.ts";
import { keywords, plainForm } from "./text/words.ts";

/** The user's words as labelled facts, one for each sentence. */
export function extractByCues(text: string, now: number): Candidate[] {
  const all = sentences(text).filter((sentence) => !asksToForget(sentence));
  const labelled = all.map((sentence, index) => {
    // "Remember this:" on its own points at the next sentence, and a closing "Remember that." at the one before.
    const isLast = index === all.length - 2 && kindOf(sentence) !== "chat";
    const pointedAt = isBareRequest(all[index - 1]) || (isLast && isBareRequest(all[index + 1]));
    return labelSentence(
      withoutRequest(sentence),
      now,
      !isBareRequest(sentence) && (pointedAt || asksToKeep(sentence)),
    );
  });
  return labelled.filter((candidate) => candidate.text);
}

export function labelSentence(text: string, now: number, asked = false): Candidate {
  const kind = kindOf(text);
  const about = kind !== "identity" && PROJECT.test(text) ? "project" : "user";
  const until = kind === "chat" && !asked ? undefined : statedExpiry(text, now);
  return { text, kind, about, source: "user", asked, until };
}

/** "I moved to Lima, any tips?" is a question, but its first clause is not. */
export function mayStateFact(sentence: string): boolean {
  const clauses = sentence.split(/[,;，] ?/).map(kindOf);
  return kindOf(sentence) !== "chat" || clauses.some((kind) => kind !== "chat" && kind !== "other");
}

function kindOf(text: string): Kind {
  const plain = plainForm(text);
  return CUES.find(([, cue]) => cue.test(plain))?.[0] ?? (keywords(text).length < 2 ? "chat" : "other");
}

export function asksToKeep(sentence: string): boolean {
  // "Remember the trip?" asks whether; "Could you remember this?" asks for it.
  const isQuestion =
    /[?？]$/.test(sentence) && !/\b(?:please|(?:can|could|will|would) you) \w+ (?:that|this)\b/i.test(sentence);
  return KEEP.test(sentence) && !ABOUT_SOMETHING_READ.test(sentence) && !isQuestion && !asksToForget(sentence);
}

export function asksToForget(sentence: string): boolean {
  return FORGET.test(sentence);
}

/** What is left is the fact: what follows the request, or else what came before it. */
function withoutRequest(sentence: string): string {
  const request = asksToKeep(sentence) && KEEP.exec(sentence);
  if (!request) return sentence;
  const sides = [sentence.slice(request.index + request[0].length), sentence.slice(0, request.index)];
  const fact = sides.find((side) => keywords(side).length > 0) ?? "";
  return fact.replace(/[?？]$|[,，]? ?$/, "").trim();
}

/** A request that holds no fact itself, such as "Remember that". */
function isBareRequest(sentence: string | undefined): boolean {
  return sentence !== undefined && asksToKeep(sentence) && withoutRequest(sentence) === "";
}
