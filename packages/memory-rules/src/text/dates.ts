/**
 * Finds the dates that a text mentions, in English and Chinese, as ranges of local days.
 *
 * chrono-node reads the dates. It returns a single moment, so this file widens "March 2027" to the whole month, and
 * adds the periods that chrono does not read as periods, such as "this week" and "月底".
 */
import type { ParsedResult } from "chrono-node";
import { loadChrono } from "./load-chrono.ts";

export interface DateMention {
  /** The words that name the date, and where they start in the text. */
  text: string;
  index: number;
  /** Local midnight before the first day, and local midnight after the last day. */
  from: number;
  to: number;
  unit: "day" | "week" | "month" | "year" | "range";
  /** Whether its meaning depends on the day when it was said, as with "tomorrow" and "Friday". */
  isRelative: boolean;
  hasYear: boolean;
}

/** Which way to look when a date could be on either side of today, as "Friday" and "March 3" can. */
type Direction = "past" | "future";
type Period = Pick<DateMention, "from" | "to" | "unit"> & { isRelative?: boolean; hasYear?: boolean };

const MAX_LENGTH = 2000;

/** Most messages have no date. This quick test saves loading and running chrono for them. */
const MAY_HOLD_DATE =
  /\d|day|night|morning|afternoon|evening|tomorrow|tmr|week|month|year|hour|\b(?:eo[dwmy]|mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[天日号周月年晚早]|星期|礼拜/i;

export function findDates(text: string, now: number, prefer: Direction = "future"): DateMention[] {
  // Full-width digits and the dash in 5–13 become ASCII. The length stays the same, so every index still fits `text`.
  const plain = text
    .slice(0, MAX_LENGTH)
    .replace(/[０-９\u00a0]/g, (character) => character.normalize("NFKC"))
    .replace(/(?<=\d)–(?=\d)/g, "-");
  if (!MAY_HOLD_DATE.test(plain)) return [];
  const today = new Date(now);
  const all = [...findPeriods(plain, today, prefer), ...findWithChrono(plain, today, prefer)];

  // Where two readings overlap, the longer wins: "Friday next week" rather than "next week".
  const chosen: DateMention[] = [];
  for (const mention of all.sort((a, b) => b.text.length - a.text.length)) {
    const overlaps = chosen.some((other) => mention.index < endIndex(other) && other.index < endIndex(mention));
    if (!overlaps) chosen.push(mention);
  }
  return chosen.sort((a, b) => a.index - b.index).map((mention) => withWrittenDate(mention, plain));
}

export function endIndex({ index, text }: DateMention): number {
  return index + text.length;
}

/** The local date, as YYYY-MM-DD. */
export function formatDay(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A stored fact says "tomorrow (2026-01-08)". When it is read again later, the written date is the one that counts. */
function withWrittenDate(mention: DateMention, text: string): DateMention {
  const written = /^ \((\d{4}-\d\d-\d\d)(?: (?:to|至) (\d{4}-\d\d-\d\d))?\)/.exec(text.slice(endIndex(mention)));
  if (!written) return mention;
  const from = new Date(`${written[1]}T00:00`).getTime();
  const { to } = dayAt(new Date(`${written[2] ?? written[1]}T00:00`), 0);
  if (Number.isNaN(from + to)) return mention;
  return { ...mention, text: mention.text + written[0], from, to, isRelative: false, hasYear: true };
}

function findWithChrono(text: string, today: Date, prefer: Direction): DateMention[] {
  const languages = /\p{Script=Han}/u.test(text) ? (["en", "zh"] as const) : (["en"] as const);
  const results = languages.flatMap((language) => loadChrono(language).parse(text, today));
  return results.filter(namesADay).map((result) => {
    const period = periodOf(result, today, prefer);
    return { text: result.text, index: result.index, isRelative: false, hasYear: false, ...period };
  });
}

/** chrono also reports clock times, and words such as "now", "sun" and "a second". */
function namesADay({ text, start }: ParsedResult): boolean {
  if (/^(?:now|(?:on )?(?:sun|sat|wed|mon)|(?:the )?(?:march|may|weekday)|weekend)$/.test(text)) return false;
  if (/^(?:(?:in|for|within|after) )?the (?:day|week|month|year)$|\b(?:sec|second|min|minute)s?\b/i.test(text))
    return false;
  // chrono ends a week on Saturday. The table of periods below reads "next week" instead.
  if (/\bend of (?:the|this|next) week$/i.test(text)) return false;
  if (/^(?:现在|立[刻即]|即刻|[上中下]午|[早晚]上|凌晨)/.test(text)) return false;
  // "30d" and "5m" are settings, and 1/2 could be in January or in February.
  if (/\d ?[a-z]{1,2}$(?<!st|nd|rd|th|am|pm)|^(?:on )?(?:0?\d|1[0-2])\/(?:0?\d|1[0-2])$|^24\/7$/i.test(text))
    return false;
  const parts = ["day", "weekday", "month", "year"] as const;
  return parts.some((part) => start.isCertain(part)) || /^this (?:morning|afternoon|evening)/i.test(text);
}

function periodOf({ text, start, end }: ParsedResult, today: Date, prefer: Direction): Period {
  const hasYear = /\d{4}|[一二三四五六七八九零〇]{4}年/.test(text);
  const isCalendarDate = hasYear || (start.isCertain("month") && !start.isCertain("year"));
  const isWholeMonth = isCalendarDate && !start.isCertain("day");

  const shifted = (years: number, days: number): Period => {
    const [first, last] = [start.date(), (end ?? start).date()];
    for (const date of [first, last])
      date.setFullYear(date.getFullYear() + years, date.getMonth(), date.getDate() + days);
    const widen = isWholeMonth ? monthAt : dayAt;
    const period = widen(first, 0);
    return end ? { from: period.from, to: widen(last, 0).to, unit: "range" } : period;
  };

  if (hasYear) return { ...shifted(0, 0), hasYear };
  const choose = (read: (offset: number) => Period): Period => nearest([-1, 0, 1].map(read), today, prefer);
  if (isCalendarDate) return choose((years) => shifted(years, 0));
  const isBareWeekday = !start.isCertain("day") && start.isCertain("weekday") && !/next|last|past/i.test(text);
  const period = isBareWeekday ? choose((weeks) => shifted(0, 7 * weeks)) : shifted(0, 0);
  return { ...period, isRelative: true };
}

/** Chooses the closest reading on the preferred side of today. The readings are in date order. */
function nearest(readings: Period[], today: Date, prefer: Direction): Period {
  const now = today.getTime();
  const found =
    prefer === "future" ? readings.find(({ to }) => to > now) : readings.findLast(({ from }) => from <= now);
  return found ?? (readings[1] as Period);
}

type Read = (groups: string[], today: Date, prefer: Direction) => Period | undefined;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const NUMBER = String.raw`(\d{1,3}|[一二两三四五六七八九十]{1,3})`;
const WEEK = "(?:周|星期|礼拜)";
const AFTER_UNTIL = String.raw`(?<=\b(?:until|till|til|through|thru|by|before|in|during|end of) )`;
const END_OF_PHRASE = String.raw`(?=$|[,;!?)]|\.(?!\d)| (?:and|so|but|then|when|because|at|for|I|we)\b)`;

/** The periods that chrono misses or takes for a single day. Each pattern comes with the function that reads it. */
const PERIODS: [string, Read][] = [
  // "next week", "the rest of the month"
  [
    String.raw`\b(this|next|last|(?<=\b(?:end of|rest of|remainder of|for|through|until|over|during) )(?:the|))\b ?(week|weekend|month|year)\b(?! of)`,
    ([which = "", unit = ""], today) => UNITS[unit.toLowerCase()]?.(today, offsetOf(which)),
  ],
  [String.raw`\b(?:the )?day after tomorrow\b`, (_, today) => dayAt(today, 2)],
  [String.raw`\b(?:the )?day before yesterday\b`, (_, today) => dayAt(today, -2)],
  // "until the 15th", "the 3rd of next month"
  [
    String.raw`\bthe (\d\d?)(?:st|nd|rd|th)(?: of (this|next) month|${END_OF_PHRASE})`,
    ([day = "", which = ""], today, prefer) => dayOfMonth(Number(day), which, today, prefer),
  ],
  // "until May", "in 2027"
  [
    String.raw`${AFTER_UNTIL}(${MONTHS.join("|")})\b`,
    ([name = ""], today, prefer) => monthNamed(MONTHS.indexOf(name.toLowerCase()) + 1, "", today, prefer),
  ],
  [
    String.raw`${AFTER_UNTIL}(20\d\d)${END_OF_PHRASE}|(20\d\d) ?年[底末]?`,
    ([english, chinese]) => ({
      ...yearAt(new Date(Number(english || chinese), 0), 0),
      isRelative: false,
      hasYear: true,
    }),
  ],
  // 下周三, 这周末, 本周. Weeks start on Monday here, and on Sunday in chrono.
  [
    `(这|本|(?<![一线以])下{1,2}|(?<![早晚线马以])上{1,2})(?:个|一)?${WEEK}([一二三四五六日天末](?![直起般律定些下]))?`,
    ([which = "", weekday], today) => {
      const week = weekAt(today, offsetOf(which));
      if (weekday === "末") return weekendAt(today, offsetOf(which));
      return weekday ? dayAt(new Date(week.from), "一二三四五六日".indexOf(weekday.replace("天", "日"))) : week;
    },
  ],
  // 试用期到 1.18. After other words, such as 升级到, or before 的 or 版, this is a version number.
  [
    String.raw`(?<=(?:期|截止|持续|能用|可以用|[待休住假开])[到至] ?)(1[0-2]|[1-9])[./](\d\d?)(?![\d.]| ?(?:[的版]|以上))[日号]?`,
    ([month, day], today, prefer) => {
      const period = dayIn(monthNamed(Number(month), "", today, prefer), Number(day));
      return period && { ...period, isRelative: false };
    },
  ],
  ["(?<=到)周末|周末(?=之?前)", (_, today) => weekendAt(today, 0)],
  // 这个月, 下个月15号, 月底, 15号
  [
    `(这|本|下{1,2}|上{1,2})个?月(?:[底末]|的? ?${NUMBER} ?[日号])?`,
    ([which = "", day], today, prefer) =>
      day ? dayOfMonth(numberIn(day), which, today, prefer) : monthAt(today, offsetOf(which)),
  ],
  ["月[底末]", (_, today) => monthAt(today, 0)],
  [
    `(?<=[到至] ?)${NUMBER} ?[日号](?![线楼机位])|${NUMBER} ?[日号](?=之?前|以前|为止|到期|过期|截止|结束)`,
    ([day, otherDay], today, prefer) => dayOfMonth(numberIn(day || otherDay || ""), "", today, prefer),
  ],
  // 明年3月, 三月底, 今年
  [
    `(?:(今|明|后|去)年 ?)?${NUMBER} ?月(?:份?[底末]|份| ?${NUMBER} ?[日号])?`,
    ([which = "", month = "", day], today, prefer) => {
      const period = monthNamed(numberIn(month), which, today, prefer);
      if (!day) return period;
      return which ? dayIn(period, numberIn(day)) : undefined;
    },
  ],
  ["(今|明|去)年[底末]?|年[底末]", ([which = ""], today) => yearAt(today, offsetOf(which))],
  // 接下来三天, 两周内, 出差五天
  [
    `(?:接下来的?|未来|今后|这|(?<=(?:出差|请假|休假|休息|待|住|呆|停|冻结|有效期|为期|持续|还有|还剩)[是为]?)) ?${NUMBER} ?个?(天|月|${WEEK})|${NUMBER} ?个?(天|月|${WEEK})(?:[之以]?[内后]|(?=的?假))`,
    ([count, unit, otherCount, otherUnit], today) => {
      const length = numberIn(count || otherCount || "");
      const unitName = unit || otherUnit;
      if (unitName !== "月") return dayAt(today, unitName === "天" ? length : 7 * length);
      // Two months after December 31 is the last day of February, and not a day in March.
      const month = monthAt(today, length);
      return dayIn(month, today.getDate()) ?? dayAt(new Date(month.to), -1);
    },
  ],
];

const PERIOD_PATTERNS = PERIODS.map(([source, read]) => [new RegExp(source, "gi"), read] as const);

function findPeriods(text: string, today: Date, prefer: Direction): DateMention[] {
  return PERIOD_PATTERNS.flatMap(([pattern, read]) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const period = read(match.slice(1), today, prefer);
      return period ? [{ text: match[0], index: match.index, isRelative: true, hasYear: false, ...period }] : [];
    }),
  );
}

function dayOfMonth(day: number, whichMonth: string, today: Date, prefer: Direction): Period | undefined {
  if (!(day >= 1 && day <= 31)) return undefined;
  if (whichMonth) return dayIn(monthAt(today, offsetOf(whichMonth)), day);
  // The month before or after this one may be too short to have the day, so two months are tried on each side.
  const readings = [-2, -1, 0, 1, 2].flatMap((offset) => dayIn(monthAt(today, offset), day) ?? []);
  return nearest(readings, today, prefer);
}

/** Returns nothing if the month has no such day. `Date` would turn February 30 into a day in March. */
function dayIn(month: Period | undefined, day: number): Period | undefined {
  if (!month) return undefined;
  const period = dayAt(new Date(month.from), day - 1);
  return period.from >= month.from && period.to <= month.to ? period : undefined;
}

function monthNamed(month: number, whichYear: string, today: Date, prefer: Direction): Period | undefined {
  if (!(month >= 1 && month <= 12)) return undefined;
  const inYear = (offset: number): Period => monthAt(new Date(today.getFullYear() + offset, month - 1), 0);
  if (whichYear) return inYear(offsetOf(whichYear));
  return { ...nearest([-1, 0, 1].map(inYear), today, prefer), isRelative: false };
}

const OFFSETS: Record<string, number> = { next: 1, last: -1, 下: 1, 下下: 2, 上: -1, 上上: -2, 明: 1, 后: 2, 去: -1 };

/** How many weeks, months or years a word such as "next" moves from the current one. */
function offsetOf(word: string): number {
  return OFFSETS[word.toLowerCase()] ?? 0;
}

/** Reads 23 and 二十三. */
function numberIn(word: string): number {
  const [tens = "", ones] = word.split("十");
  if (ones !== undefined) return 10 * numberIn(tens || "1") + numberIn(ones);
  return Number(word) || "零一二三四五六七八九".indexOf(word.replace("两", "二"));
}

const UNITS: Record<string, typeof weekAt> = { week: weekAt, weekend: weekendAt, month: monthAt, year: yearAt };

function dayAt(date: Date, offset: number): Period {
  return days(date, offset, 1, "day");
}

function weekAt(date: Date, offset: number): Period {
  const daysSinceMonday = (date.getDay() + 6) % 7;
  return days(date, 7 * offset - daysSinceMonday, 7, "week");
}

function weekendAt(date: Date, offset: number): Period {
  return days(new Date(weekAt(date, offset).from), 5, 2, "range");
}

function monthAt(date: Date, offset: number): Period {
  return months(date, offset, 1, "month");
}

function yearAt(date: Date, offset: number): Period {
  return months(date, 12 * offset - date.getMonth(), 12, "year");
}

function days(date: Date, offset: number, length: number, unit: Period["unit"]): Period {
  const midnight = (ahead: number): number => +new Date(date.getFullYear(), date.getMonth(), date.getDate() + ahead);
  return { from: midnight(offset), to: midnight(offset + length), unit };
}

function months(date: Date, offset: number, length: number, unit: Period["unit"]): Period {
  const firstDay = (ahead: number): number => +new Date(date.getFullYear(), date.getMonth() + ahead);
  return { from: firstDay(offset), to: firstDay(offset + length), unit };
}
