/**
 * Extraction with no model. We split the user's message into sentences, and label each one by looking for cue words
 * such as "I live in" or "from now on", in English and Chinese. The rules then decide what happens to it.
 *
 * A wrong fact in the prompt misleads the model in every later session. If we miss a fact, the user just says it again.
 * So questions, tasks, bug reports and reactions are labelled "chat", and an unclear "remember" is not a request.
 */
import { describesTask, kindOf, mentionsProject, withoutRemarks } from "./cue-words/classify.ts";
import { readDates } from "./cue-words/expiry.ts";
import { asksToForget, findRequest, isPointedAt } from "./cue-words/requests.ts";
import type { Candidate } from "./fact.ts";
import { maskSecrets } from "./text/secrets.ts";
import { sentences } from "./text/sentences.ts";

// #region cues
/** Turns a message into labelled candidates, one for each sentence. */
export function extractByCues(text: string, now: number): Candidate[] {
  // Secrets are masked first, because one secret, such as a private key, can span several lines.
  const all = sentences(maskSecrets(text)).filter((sentence) => !asksToForget(sentence));

  return all.flatMap((sentence, index) => {
    // "Remember that I use tabs" gives the fact "I use tabs". "Remember this:" gives none by itself.
    const request = findRequest(sentence);
    if (request?.isClear) return request.fact ? [labelSentence(request.fact, now, true)] : [];
    // This is the sentence that a "Remember this:" refers to.
    if (isPointedAt(all, index)) return [labelSentence(sentence, now, true)];
    // In "Write a parser. Never throw.", the second sentence is part of the task, and not a rule to keep.
    if (describesTask(all, index)) return [{ ...labelSentence(sentence, now), kind: "chat" }];
    // Of "I prefer tabs, can you reformat this?", we keep only "I prefer tabs".
    return [labelSentence(withoutRemarks(sentence), now)];
  });
}

/** `asked` says that the user asked for this sentence to be remembered. */
export function labelSentence(sentence: string, now: number, asked = false): Candidate {
  // "My exam is tomorrow" becomes "My exam is tomorrow (2026-01-08)", and ends after that day.
  const { text, until, unreadDate } = readDates(sentence, now, asked);

  let kind = kindOf(sentence);
  // "I live here until Easter" has an end that we cannot read. It must not stay in the prompt for ever.
  if (unreadDate && kind !== "chat") kind = "other";

  const about = kind !== "identity" && mentionsProject(sentence) ? "project" : "user";
  return { text, kind, about, source: "user", asked, until, unreadDate };
}
// #endregion cues
