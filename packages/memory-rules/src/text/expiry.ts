/** Reads when a sentence says that it stops being true. A day lasts until local midnight. */
import { DAY } from "../fact.ts";
import { plainForm } from "./words.ts";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`;
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const WEEKDAY = String.raw`(sunday|mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?)\b`;
const UNTIL = String.raw`\b(?:until|till|through|expires?(?: on)?) (?:the end of |the )?`;
const DAYS_IN: Record<string, number> = { day: 1, week: 7, month: 30, 天: 1, 周: 7, 星期: 7, 月: 30 };
const NUMERALS = ["one two three four five six seven eight nine ten", "一 二 三 四 五 六 七 八 九"];
const NUMBER = String.raw`(\d{1,3}|[一二两三四五六七八九十]{1,3})`;

/** These only look like an end: "Monday through Friday", "I lived there until March", and the 到 of a verb. */
const NO_END = [
  new RegExp(String.raw`\b${WEEKDAY} (?:through|till|until) ${WEEKDAY}(?! (?:this|next) week)`, "g"),
  /(?<![本这下]个?)(?:周|星期)[日一二三四五六] ?[到至] ?(?:周|星期)[日一二三四五六]/g,
  /\b(?:worked|lived|studied|used to)\b[^,;]{0,60}? (?:until|till|through)\b/g,
  /[遇看收找想提得感]到/g,
];

type Read = (parts: (string | undefined)[], today: Date) => number;

const PHRASES: [string, Read][] = [
  [
    String.raw`(?:${UNTIL}|[到至] ?)(\d{4})[-/.](\d\d?)[-/.](\d\d?)`,
    ([y, m, d], today) => endOf(today, y, Number(m) - 1, d),
  ],
  [
    String.raw`${UNTIL}(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?${MONTH}(?: (\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (\d{4}))?`,
    ([before, month = "", after, year], today) =>
      endOf(today, year, MONTHS.indexOf(month.slice(0, 3)), before ?? after),
  ],
  [
    String.raw`[到至] ?(?:(\d{4}) ?年 ?)?${NUMBER} ?月(?: ?${NUMBER} ?[日号])?`,
    ([year, month = "", day], today) => endOf(today, year, numberIn(month) - 1, day),
  ],
  [
    `${UNTIL}(?:this |(next ))?${WEEKDAY}`,
    ([next, day = ""], today) => endOfWeekday(today, WEEKDAYS.indexOf(day.slice(0, 3)), next),
  ],
  [
    "[到至](下)?个?[本这]?(?:周|星期)([日一二三四五六])",
    ([next, day = ""], today) => endOfWeekday(today, "日一二三四五六".indexOf(day), next),
  ],
  [String.raw`\bfor (?:the next|another) (?:(\w+) )?(day|week|month)s?\b`, span],
  [`(?:接下来的?|未来|今后) ?${NUMBER} ?个?(天|周|星期|月)`, span],
  [String.raw`${UNTIL}tomorrow\b|到明天`, (_, today) => endOfDay(today, 1)],
  [String.raw`${UNTIL}next week\b|到下周`, (_, today) => endOfWeekday(today, 0, "next")],
  // "I moved today" stays true tomorrow, so a bare "today" is not enough.
  [
    String.raw`\b(?:for|only) today\b|\btoday only\b|${UNTIL}(?:day|tonight)\b|仅限今天|只在今天`,
    (_, today) => endOfDay(today, 0),
  ],
  [`${forThe("week")}|[本这]周内?(?=我?都?在)|到周末`, (_, today) => endOfWeekday(today, 0)],
  [`${forThe("month")}|到月底`, (_, today) => endOf(today, undefined, today.getMonth())],
  [`${UNTIL}next month|到下个?月`, (_, today) => endOf(today, undefined, (today.getMonth() + 1) % 12)],
  [String.raw`${UNTIL}(20\d\d)(?=[.,;!]?$|[.,;] )`, ([year], today) => endOf(today, year, 11)],
];

export function statedExpiry(text: string, now: number): number | undefined {
  const plain = NO_END.reduce((rest, lookalike) => rest.replace(lookalike, ""), plainForm(text).toLowerCase());
  for (const [phrase, read] of PHRASES) {
    const match = plain.match(phrase);
    const end = match ? read(match.slice(1), new Date(now)) : Number.NaN;
    // "I lived there until 2019" is a fact about the past, which stays true.
    if (end > now) return end;
  }
  return undefined;
}

function forThe(period: string): string {
  const thisOne = `this ${period}`;
  return String.raw`(?:\b(?:for|only|rest of)|\b(?:am|is|are|i'm|we're)\b.{1,60}) ${thisOne}\b|${thisOne} only|${UNTIL}(?:this )?${period}\b`;
}

function span([count = "1", unit = ""]: (string | undefined)[], today: Date): number {
  return endOfDay(today, numberIn(count) * (DAYS_IN[unit] ?? 1));
}

/** Reads 3, three, 三 and 二十三. */
function numberIn(word: string): number {
  const [tens = "", ones] = word.split("十");
  if (ones !== undefined) return 10 * numberIn(tens || "1") + numberIn(ones);
  const named = Math.max(...NUMERALS.map((list) => list.split(" ").indexOf(word.replace("两", "二")))) + 1;
  return named || Number(word);
}

/** With no day, the end of the month. With no year, the next time that the date comes round. */
function endOf(today: Date, year: string | undefined, month: number, day?: string): number {
  const last = day ? numberIn(day) : 31;
  const inYear = (y: number): number => Math.min(+new Date(y, month, last + 1), +new Date(y, month + 1));
  if (month < 0 || month > 11 || last > 31) return Number.NaN;
  if (year) return inYear(Number(year));
  const thisYear = inYear(today.getFullYear());
  // A date that passed within the last month is more likely meant as the past.
  return thisYear > today.getTime() - 30 * DAY ? thisYear : inYear(today.getFullYear() + 1);
}

/** Weeks start on Monday. */
function endOfWeekday(today: Date, weekday: number, next?: string): number {
  const ahead = (weekday || 7) - (today.getDay() || 7);
  return endOfDay(today, next || ahead < 0 ? ahead + 7 : ahead);
}

function endOfDay(today: Date, daysAhead: number): number {
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() + daysAhead + 1).getTime();
}
