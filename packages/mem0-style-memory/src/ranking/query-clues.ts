/** What a query says besides its keywords: the speaker that it names, the dates that it names, and whether it asks when. */
import { DAY, findDates, keywords } from "@mini-hermes/memory-rules/parts";

export interface QueryClues {
  /** Set when the query names exactly one speaker. */
  speaker: string | undefined;
  /** The times that the query names, such as "in May 2023", "2023年5月" or "yesterday". */
  periods: { from: number; to: number }[];
  /** True if the query asks for a time, and `text` gives one. */
  answersWhen(text: string): boolean;
  /** The query without speakers' names. To an embedder, "What did Ann paint?" is closer to "Hi Ann!" than to her answer. */
  textToEmbed: string;
}

const MAX_QUERY_LENGTH = 2000;
const ASKS_WHEN = /^when\b|\bhow long\b|\b(?:what|which) (?:date|day|month|year|time)\b|什么时候|多久|哪[天年]/i;
const TELLS_WHEN =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) (?:night|week|weekend|month|year|summer|winter|spring|fall|autumn)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:days|weeks|months|years)|(?:19|20)\d\d)\b|[昨今明前去][天年]|[上下]个?[周月]|\d ?[月日号年]/i;

/** `speakers` are all those who have a line in the searched transcripts. */
export function readClues(wholeQuery: string, speakers: string[], now: number): QueryClues {
  const query = wholeQuery.slice(0, MAX_QUERY_LENGTH);
  const queryWords = new Set(keywords(query));
  const named = speakers.filter((speaker) => queryWords.has(keywords(speaker)[0] ?? ""));
  const asksWhen = ASKS_WHEN.test(query.slice(0, 200));
  return {
    speaker: named.length === 1 ? named[0] : undefined,
    periods: periodsIn(query, now),
    answersWhen: (text) => asksWhen && TELLS_WHEN.test(text),
    textToEmbed: withoutNames(wholeQuery, named),
  };
}

function periodsIn(query: string, now: number): QueryClues["periods"] {
  const dates = findDates(query, now, "past");
  // "Last week, before 3 May 2023" is not about the week before today, so a calendar date wins.
  const date = dates.find(({ isRelative }) => !isRelative) ?? dates[0];
  if (!date) return [];
  if (date.isRelative) return [{ from: date.from, to: date.to + DAY }];

  // A date without a year could be in any of the last five years.
  const yearsBack = date.hasYear ? [0] : [0, 1, 2, 3, 4];
  // Half a day allows for time zones. The week at the end is there because people talk about an event after it happened.
  return yearsBack.map((years) => ({
    from: subtractYears(date.from, years) - DAY / 2,
    to: subtractYears(date.to, years) + 7 * DAY,
  }));
}

function subtractYears(time: number, years: number): number {
  const date = new Date(time);
  return date.setFullYear(date.getFullYear() - years);
}

function withoutNames(query: string, speakers: string[]): string {
  // The speakers "assistant" and "tool" are also ordinary words, so they stay.
  const names = speakers.filter((speaker) => !/^[a-z]/.test(speaker));
  const rest = names.reduce((text, name) => text.replaceAll(`${name}'s`, "").replaceAll(name, ""), query);
  return keywords(rest.slice(0, MAX_QUERY_LENGTH)).length ? rest : query;
}
