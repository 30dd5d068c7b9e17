/**
 * Who said it? A model that calls `remember` may be passing on the user's words, or obeying a web page.
 *
 * It cannot be asked, since the page would tell it what to answer. So its text is compared with what the user typed.
 */
import type { Session } from "@mini-hermes/five-module/layer";
import { asksToForget, asksToKeep, extractByCues, labelSentence } from "../cues.ts";
import type { Candidate } from "../fact.ts";
import { sentences } from "../text/sentences.ts";
import { coverage } from "../text/words.ts";

interface RecentInput {
  /** The user's own words in this turn, and in the one before. */
  now: string;
  before: string;
}

const LONGEST_TYPED = 2000;
const PASTED = /```[\s\S]*?(?:```|(?![\s\S]))|<([a-z][\w-]{0,30})\b[^<>]{0,200}>[\s\S]*<\/\1>|^ {0,3}>.*$/gim;
const NEGATION = /\b(?:not|no|never|without)\b|n['’]t\b|[不没别]/i;

/** Labels the text that the model wants remembered. */
export function labelToolText(text: string, session: Session, now: number): Candidate {
  const heard = recentInput(session);
  const said = `${heard.before}\n${heard.now}`;
  const original = extractByCues(said, now).findLast((each) => coverage(text, each.text) >= 0.5);

  // A paraphrase may add words. Once outside text is in the conversation, an added word could be anyone's,
  // and so could a "not" that came or went.
  const isFaithful = coverage(text, said) === 1 && NEGATION.test(text) === NEGATION.test(original?.text ?? said);
  const isTheirs = hasUntrustedText(session) ? isFaithful : coverage(text, said) >= 0.5;
  if (!isTheirs) return { ...labelSentence(text, now), source: "untrusted" };

  const candidate = labelSentence(text, now, sentences(heard.now).some(asksToKeep));
  // The user's sentence may hold an end date or a cue that the paraphrase dropped.
  const kind = [candidate.kind, original?.kind].find((each) => each !== "other" && each !== "chat") ?? "other";
  const about = original?.about === "project" ? "project" : candidate.about;
  return { ...candidate, kind, about, until: candidate.until ?? original?.until };
}

/** Erasing cannot be undone, so after outside text it takes the user's own request. */
export function mayForget(session: Session): boolean {
  return session.depth === 0 && (!hasUntrustedText(session) || sentences(recentInput(session).now).some(asksToForget));
}

/** A message without what was pasted into it. Of a very long one, only the first paragraph counts as typed. */
export function ownWords(input: string): string {
  const rest = input
    .slice(0, 10 * LONGEST_TYPED)
    .replace(PASTED, "\n")
    .trim();
  if (rest.length <= LONGEST_TYPED) return rest;
  const [opening = ""] = rest.split(/\r?\n\r?\n|<[a-z]/i, 1);
  return opening.length <= LONGEST_TYPED ? opening : "";
}

export function recordUserInput(session: Session, input: string): void {
  const now = ownWords(input);
  if (now !== input.trim()) markUntrusted(session);
  session.state.set("memory.heard", { now, before: recentInput(session).now });
}

/** Records that text from outside, such as a tool result, has entered the conversation. */
export function markUntrusted(session: Session): void {
  if (!hasUntrustedText(session)) session.state.set("memory.exposed", true);
}

function hasUntrustedText(session: Session): boolean {
  return session.state.get<boolean>("memory.exposed") ?? false;
}

/** A child's task was written by a model, so in a child the user has said nothing. */
function recentInput(session: Session): RecentInput {
  return (session.depth === 0 && session.state.get<RecentInput>("memory.heard")) || { now: "", before: "" };
}
