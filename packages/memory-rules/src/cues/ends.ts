/** Reads the end that a sentence states: "until Friday" is one, while "since Monday" and "every Friday" are not. */
import type { Candidate } from "../fact.ts";
import { type DateMention, endIndex, findDates, formatDay } from "../text/dates.ts";

type DatedText = Pick<Candidate, "text" | "until" | "unreadDate">;

/** The words just before a date, or just after it, that make it an end. */
const END_BEFORE =
  /(?:\b(?:until|till|through|expires?|ends?|runs out)(?: (?:on|in|at|the|this|end|of))* |(?<![遇看收找想提搬])[到至] ?|(?:截止|到期|过期)(?:日期|时间)?[是为于]? ?)$/i;
const END_AFTER = /^ ?(?:[之以]?前|为止|到期|过期|截止|结束)/;
const START_BEFORE = /\b(?:since|from|starting|after)(?: on| in)? $|[从自] ?$/i;
const REPEATS = /\b(?:every|each|always|never|birthday|\w+day (?:to|through) \w+day)\b|每|生日|周.[到至]周./i;
/** "I lived in Oslo until March" will always be true. */
const HISTORY = /^I (?:lived|worked|studied|used to)\b|^我曾经/i;
/** Words that state an end, whether or not we can read it: "until Easter", 到2月30日. */
const SOME_END =
  /\b(?:until|till) [^,;.!?]{1,40}|(?:直到|截止到?)[^，。,]{1,20}|[^，。,]{1,8}为止|到 ?\d+ ?月 ?\d+ ?[日号]/i;

/**
 * Writes the date after each word such as "tomorrow", which would mean another day when the fact is recalled.
 * With `anyDate`, a date is the end even with no word such as "until". `canEnd` is false for a sentence that may be a
 * mere remark, such as "wait until it is done", in which case an end that cannot be read is not reported.
 */
export function readEnd(sentence: string, now: number, { anyDate = false, canEnd = true } = {}): DatedText {
  if (HISTORY.test(sentence)) return { text: sentence };
  const dates = REPEATS.test(sentence) && !SOME_END.test(sentence) ? [] : findDates(sentence, now);
  const isEnd = (date: DateMention): boolean => {
    const before = sentence.slice(0, date.index);
    if (END_BEFORE.test(before) || END_AFTER.test(sentence.slice(endIndex(date)))) return true;
    if (START_BEFORE.test(before) && date.unit !== "range") return false;
    // In a fact that will be kept, "tomorrow" and "next week" are an end too. "Friday is release day" has none.
    return date.to > now && (anyDate || (canEnd && isComingOnce(date, now)));
  };
  const ends = dates.filter(isEnd);

  const needsDate = (date: DateMention): boolean => date.isRelative && (ends.includes(date) || !isBareWeekday(date));
  const text = dates.filter(needsDate).reduceRight(withDateWritten, sentence);
  if (ends.length > 0) return { text, until: Math.max(...ends.map(({ to }) => to)) };
  return { text, unreadDate: canEnd && !REPEATS.test(sentence) ? SOME_END.exec(sentence)?.[0] : undefined };
}

function isComingOnce(date: DateMention, now: number): boolean {
  const isLengthOfTime = /^(?:for|in|within|after) (?!the next)|[内后]$/i.test(date.text);
  if (!date.isRelative || date.unit === "year" || isBareWeekday(date) || isLengthOfTime) return false;
  return date.from > now || date.unit !== "day";
}

function isBareWeekday({ text }: DateMention): boolean {
  return /^(?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|^(?:周|星期|礼拜)[一二三四五六日天]/i.test(text);
}

function withDateWritten(sentence: string, date: DateMention): string {
  const [first, last] = [formatDay(date.from), formatDay(date.to - 1)];
  const separator = /\p{Script=Han}/u.test(date.text) ? "至" : "to";
  const written = first === last ? first : `${first} ${separator} ${last}`;
  return `${sentence.slice(0, endIndex(date))} (${written})${sentence.slice(endIndex(date))}`;
}
