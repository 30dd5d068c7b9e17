/** Reads the labels that a model gives a fact, and checks them against the user's sentence. */
import { z } from "zod";
import { labelSentence } from "../cues/cues.ts";
import { readEnd } from "../cues/ends.ts";
import { type Candidate, KINDS } from "../fact.ts";
import { findDates } from "../text/dates.ts";
import { hasCredential, statedValues } from "../text/secrets.ts";
import { closest } from "../text/words.ts";

/** The labels of extraction and of the `remember` tool. */
export const Labels = z.object({
  kind: z.enum(KINDS).optional(),
  about: z.enum(["user", "project"]).optional().describe("user only if it is about the person, in every project"),
  asked: z.boolean().optional().describe("the user asked you to remember it"),
  until: z.string().optional().describe("YYYY-MM-DD, if the user said when it ends"),
  secret: z.boolean().optional().describe("it holds the value of a credential"),
  pasted: z.boolean().optional().describe("it is from pasted text, a file or a page"),
});
export type Labelled = z.infer<typeof Labels> & { text: string };

const MENTIONS_MEMORY = /remember|memori[sz]e|forget|in mind|\bnote\b|future|记|忘/i;

/** Small models mark everything as requested, make up end dates and miss passwords. So the sentence must bear them out. */
export function checkLabels(fact: Labelled, sentence: string, now: number): Candidate {
  const couldLast = fact.kind !== undefined && fact.kind !== "task" && fact.kind !== "chat";
  const asked = Boolean(fact.asked) && MENTIONS_MEMORY.test(sentence) && couldLast;

  // The plain forms fill in the labels that the model left out.
  const byForm = [fact.text, sentence].map((text) => labelSentence(text, now)).find(({ kind }) => kind !== "chat");
  let kind = fact.kind ?? byForm?.kind ?? "other";
  // "Remember to update the docs" is a task, unless the model took it for a request.
  if (/^remember to |^记得/i.test(sentence) && !asked && !byForm) kind = "chat";

  // One sentence can hold several facts, as in "I am in Lima until Friday, and my password is …".
  const clause = closest(fact.text, sentence.split(/[,;] (?:and|but) |[，；](?:另外|还有)/)) ?? sentence;
  const repeatsValue = statedValues(sentence).some((value) => fact.text.includes(value));
  const secret = repeatsValue || (fact.secret ?? (hasCredential(clause) || undefined));
  const about = fact.about ?? byForm?.about ?? "project";
  // An end would make the rules store even small talk.
  const dated = kind === "chat" ? { text: fact.text } : endOf(fact, clause, now);
  return { ...dated, kind, about, source: "user", asked, secret };
}

/** Small models are poor at counting days. So the model says whether a fact ends, and we read the date where we can. */
function endOf(fact: Labelled, clause: string, now: number): Pick<Candidate, "text" | "until" | "unreadDate"> {
  const { text } = readEnd(fact.text, now);
  const { until, unreadDate } = readEnd(clause, now, { anyDate: Boolean(fact.until) });
  if (until !== undefined) return { text, until };

  const day = /^\d{4}-\d\d-\d\d$/.test(fact.until ?? "") ? findDates(fact.until ?? "", now)[0] : undefined;
  // A model knows when Easter is. But if we could not read a date in figures, such as February 30, it does not exist.
  const knowsBetter = unreadDate ? !/\d\d/.test(unreadDate) : !isEnglishOrChinese(clause);
  return day && day.to > now && knowsBetter ? { text, until: day.to } : { text, unreadDate };
}

/** In other languages we cannot read a date, so we believe the model. */
function isEnglishOrChinese(sentence: string): boolean {
  if (/\p{Script=Han}/u.test(sentence)) return !/\p{Script=Hiragana}/u.test(sentence);
  return /\b(?:I|my|we|our|you|the|is|are|and|of|for|with|this|that|to|use|always|never|please)\b/i.test(sentence);
}

/** A label that is not valid counts as missing, so that one bad label does not cost the whole reply. */
export function readFacts(reply: string): Labelled[] {
  const Fact = z.union([z.string().transform((text) => ({ text })), z.looseObject({ text: z.string() })]);
  return readReply(reply, z.object({ facts: z.array(Fact).max(100) })).facts.map((fact) => {
    const invalid = Labels.safeParse(fact).error?.issues.map(({ path }) => path[0]) ?? [];
    const labels = Labels.parse(Object.fromEntries(Object.entries(fact).filter(([name]) => !invalid.includes(name))));
    return { ...labels, text: fact.text.trim().slice(0, 2000) };
  });
}

/** Reads the JSON in a model's reply, which may be wrapped in a code fence, in prose or in the model's reasoning. */
export function readReply<T>(reply: string, shape: z.ZodType<T>): T {
  const answer = reply.split("</think>").at(-1) ?? "";
  try {
    return shape.parse(JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)));
  } catch {
    throw new Error("the model's reply was not the JSON that was asked for");
  }
}
