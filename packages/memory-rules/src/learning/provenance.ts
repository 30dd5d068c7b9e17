/**
 * Decides whether a fact came from the user. A model that calls `remember` may be passing on the user's words, or it
 * may be obeying a web page (prompt injection).
 *
 * We cannot ask the model, because the page could tell it what to answer. So we compare its text with what the user typed.
 */
import type { Session } from "@mini-hermes/five-module/layer";
import { classify, isRemark } from "../cue-words/classify.ts";
import { asksToForget, findRequest } from "../cue-words/requests.ts";
import { extractByCues, labelSentence } from "../cues.ts";
import type { Candidate } from "../fact.ts";
import { sentences } from "../text/sentences.ts";
import { coverage, isNegated } from "../text/words.ts";

interface RecentInput {
  /** The user's own words in this turn, and in the one before. */
  now: string;
  before: string;
}

const MAX_TYPED_LENGTH = 2000;
/** Code fences, tagged blocks and quoted lines. */
const PASTED = /```[\s\S]*?(?:```|(?![\s\S]))|<([a-z][\w-]{0,30})\b[^<>]{0,200}>[\s\S]*<\/\1>|^ {0,3}>.*$/gim;

/** Labels the text that the model wants remembered. */
export function labelToolText(text: string, session: Session, now: number): Candidate {
  const input = recentInput(session);
  const said = `${input.before}\n${input.now}`;
  const original = extractByCues(said, now).findLast((each) => coverage(text, each.text) >= 0.5);

  // A paraphrase may add words. But once untrusted text is in the conversation, an added word could come from that
  // text, and so could a "not" that was added or removed.
  const isFaithful = coverage(text, said) === 1 && isNegated(text) === isNegated(original?.text ?? said);
  const isTheirs = hasUntrustedText(session) ? isFaithful : coverage(text, said) >= 0.5;
  if (!isTheirs) return { ...labelSentence(text, now), source: "untrusted" };

  // By calling the tool, the model has judged that even an unclear "remember" was a request.
  const asked = sentences(input.now).some((sentence) => findRequest(sentence) !== undefined);
  const candidate = labelSentence(text, now, asked);

  // The user's sentence may hold an end date or a cue that the paraphrase dropped. And a paraphrase must not turn a
  // remark such as "I like this" into a standing preference.
  const isPassing = original !== undefined && (original.unreadDate !== undefined || isRemark(classify(original.text)));
  const kinds = isPassing ? [] : [candidate.kind, original?.kind];
  const kind = kinds.find((each) => each !== "other" && each !== "chat") ?? "other";
  const about = original?.about === "project" ? "project" : candidate.about;
  return { ...candidate, kind, about, until: candidate.until ?? original?.until };
}

/** Erasing cannot be undone. So once untrusted text is in the conversation, the user must have asked for it. */
export function mayForget(session: Session): boolean {
  return session.depth === 0 && (!hasUntrustedText(session) || sentences(recentInput(session).now).some(asksToForget));
}

/** A message without what was pasted into it. Of a very long one, only the first paragraph counts as typed. */
export function ownWords(input: string): string {
  const rest = input
    .slice(0, 10 * MAX_TYPED_LENGTH)
    .replace(PASTED, "\n")
    .trim();
  if (rest.length <= MAX_TYPED_LENGTH) return rest;
  const [opening = ""] = rest.split(/\r?\n\r?\n|<[a-z]/i, 1);
  return opening.length <= MAX_TYPED_LENGTH ? opening : "";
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

/** A child agent's task was written by a model, so none of it counts as the user's words. */
function recentInput(session: Session): RecentInput {
  return (session.depth === 0 && session.state.get<RecentInput>("memory.heard")) || { now: "", before: "" };
}
