/**
 * Decides whether a fact came from the user. A model that calls `remember` may be passing on the user's words, or it
 * may be obeying a web page (prompt injection).
 *
 * We cannot ask the model, because the page could tell it what to answer. So we compare its text with what the user typed.
 */
import type { Session } from "@mini-hermes/five-module/layer";
import { extractByCues, labelSentence } from "../cues/cues.ts";
import type { Candidate } from "../fact.ts";
import { checkLabels, type Labelled } from "../replies/labels.ts";
import { surelyTyped } from "../text/pasted.ts";
import { sentences } from "../text/sentences.ts";
import { closest, coverage, isNegated } from "../text/words.ts";

interface RecentInput {
  /** The user's own words in this turn, and in the one before. */
  now: string;
  before: string;
}

const ASKS_TO_FORGET =
  /(?<!n['’]t |not |never )\bforget\b|\b(?:delete|remove|erase)\b.*\b(?:memory|fact)|(?<!别|不要)忘[掉记了]|删.*记忆/i;

/** Labels the text that the model wants remembered. */
export function labelToolText(fact: Labelled, session: Session, now: number): Candidate {
  const { text } = fact;
  const input = recentInput(session);
  const said = `${input.before}\n${input.now}`;
  const sentence = closest(text, sentences(said).reverse()) ?? "";

  // A paraphrase may add words. But once untrusted text is in the conversation, an added word could come from that
  // text, and so could a "not" that was added or removed.
  const isFaithful = coverage(text, said) === 1 && isNegated(text) === isNegated(sentence);
  const isTheirs = !fact.pasted && (hasUntrustedText(session) ? isFaithful : coverage(text, said) >= 0.5);
  if (!isTheirs) return { ...labelSentence(text, now), about: "project", source: "untrusted", secret: fact.secret };

  // A clear request counts whatever the model's labels say.
  const request = extractByCues(sentence, now).find(({ asked }) => asked);
  if (!request) return checkLabels(fact, sentence, now);
  const labels = { kind: request.kind, about: request.about, ...fact };
  return { ...checkLabels({ ...labels, asked: true }, sentence, now), asked: true };
}

/** Erasing cannot be undone. So once untrusted text is in the conversation, the user must have asked for it. */
export function mayForget(session: Session): boolean {
  return session.depth === 0 && (!hasUntrustedText(session) || ASKS_TO_FORGET.test(recentInput(session).now));
}

export function recordUserInput(session: Session, input: string): void {
  const now = surelyTyped(input);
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
