/** The days that a query names, such as "on 8 May 2023", "in May 2023", "2023年5月" or "yesterday". */

export interface Period {
  from: number;
  to: number;
}

const DAY = 24 * 60 * 60 * 1000;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|");
const ORDINAL = "(?:st|nd|rd|th)?";

const DATES = [
  /\b(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?\b/,
  /(?:(?<year>\d{4}) ?年 ?)?(?<month>\d\d?) ?月(?: ?(?<day>\d\d?) ?[日号])?/,
  new RegExp(String.raw`\b(?<day>\d\d?)${ORDINAL} ?(?:of )?(?<month>${MONTH})\b(?:,? ?(?<year>\d{4}))?`),
  new RegExp(String.raw`\b(?<month>${MONTH})\.? (?<day>\d\d?)${ORDINAL}\b(?:,? ?(?<year>\d{4}))?`),
  new RegExp(String.raw`\b(?<month>${MONTH}),? (?:of )?(?<year>\d{4})\b`),
  new RegExp(String.raw`\b(?:in|of|during|last) (?<month>${MONTH})\b`),
];

/** How many days back each phrase reaches, and where it stops. */
const RELATIVE: [RegExp, number, number][] = [
  [/\byesterday\b|昨天/, 2, 0],
  [/\blast week\b|上周|上个?星期/, 14, 1],
  [/\blast month\b|上个月/, 62, 1],
];

const ASKS_WHEN = /^when\b|\bhow long\b|\b(?:what|which) (?:date|day|month|year|time)\b|什么时候|多久|哪[天年]/i;
const TELLS_WHEN =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) (?:night|week|weekend|month|year|summer|winter|spring|fall|autumn)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:days|weeks|months|years)|(?:19|20)\d\d)\b|[昨今明前去][天年]|[上下]个?[周月]|\d ?[月日号年]/i;

/** Whether the query asks for a time, and the text gives one. */
export function answersWhen(query: string, text: string): boolean {
  return ASKS_WHEN.test(query.slice(0, 200)) && TELLS_WHEN.test(text);
}

export function periodsIn(query: string, now: number): Period[] {
  const text = query.slice(0, 2000).toLowerCase();
  for (const pattern of DATES) {
    const { year, month, day } = text.match(pattern)?.groups ?? {};
    if (!month) continue;
    const index = Number(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
    // With no year, any recent one may be meant.
    const years = year ? [Number(year)] : [0, 1, 2, 3, 4].map((back) => new Date(now).getUTCFullYear() - back);
    return years.map((each) => {
      const from = Date.UTC(each, index, Number(day ?? 1));
      // Half a day covers the time zone. People also tell of a thing in the week after it happened.
      return { from: from - DAY / 2, to: (day ? from + DAY : Date.UTC(each, index + 1)) + 7 * DAY };
    });
  }
  const [, start, end = 0] = RELATIVE.find(([pattern]) => pattern.test(text)) ?? [];
  return start ? [{ from: now - start * DAY, to: now - end * DAY }] : [];
}
