/** Leads each fact of a model's reply back to the user's sentence, and checks that it still says the same. */
import { surelyTyped, withoutMarkedText } from "../text/pasted.ts";
import { sentences } from "../text/sentences.ts";
import { closest, coverage, isNegated } from "../text/words.ts";
import type { Labelled } from "./labels.ts";

/** A model that is stuck in a loop returns many versions of one fact. */
const MAX_FACTS_PER_SENTENCE = 5;
const MAX_SENTENCE_LENGTH = 2000;

/** A fact is dropped if it shares no word with any sentence, or if it comes from a code fence or from piped text. */
export function traceFacts(facts: Labelled[], messages: string[]) {
  const all = sentences(messages.join("\n")).filter(({ length }) => length <= MAX_SENTENCE_LENGTH);
  const unmarked = messages.map(withoutMarkedText);
  const traced: { fact: Labelled; sentence: string; message: string; isPasted: boolean }[] = [];

  for (const fact of facts) {
    // A small model often copies the whole message. A fact is one sentence, and not a question.
    if (sentences(fact.text).length > 1 || /[?？]$/.test(fact.text)) continue;
    const sentence = closest(fact.text, all);
    const message = sentence && unmarked.find((each) => each.includes(sentence));
    if (!sentence || !message) continue;
    if (traced.filter((each) => each.sentence === sentence).length === MAX_FACTS_PER_SENTENCE) continue;
    // After a colon or an empty line, we need the model's word that the user wrote it.
    const mayBePasted = coverage(fact.text, surelyTyped(message)) < coverage(fact.text, sentence);
    // Small models call everything pasted, so we ignore that label for the start of a message that has only one line.
    const opensOneLine = !mayBePasted && !message.includes("\n") && message.startsWith(sentence);
    traced.push({ fact, sentence, message, isPasted: !opensOneLine && (fact.pasted ?? mayBePasted) });
  }
  return traced;
}

/** A faithful fact is mostly made of the user's words, has no number of its own, and does not reverse the meaning. */
export function isFaithful(text: string, sentence: string, message: string): boolean {
  const hasNewNumber = (text.match(/\d+/g) ?? []).some((number) => !message.includes(number));
  // "I prefer rebasing, but never on shared branches" is not "I prefer rebasing", so "but" does not end a clause.
  const clauses = sentence.split(/[,;] (?!but )|[，；](?!但|不过)| and /);
  const keepsMeaning = [sentence, ...clauses].some(
    (clause) => coverage(text, clause) >= coverage(text, sentence) && isNegated(clause) === isNegated(text),
  );
  return coverage(text, message) >= 0.5 && !hasNewNumber && keepsMeaning;
}
