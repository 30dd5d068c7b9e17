/**
 * Decides which date in a sentence, if any, says when the sentence stops being true.
 *
 * "Until Friday" does, and so does "my exam is tomorrow". "Since Monday", "every Friday" and a birthday do not.
 */
import { DAY } from "../fact.ts";
import { type DateMention, endIndex, findDates, formatDay } from "../text/dates.ts";
import { classify, isRemark, isStanding } from "./classify.ts";
import { anyOf, pattern } from "./pattern.ts";

export interface DatedText {
  /** The sentence, with the date written after each word such as "tomorrow". */
  text: string;
  until?: number;
  unreadDate?: string;
}

/** The words just before a date, or just after it, that make it an end. */
const END_BEFORE = pattern`(?:${anyOf`
  until, till, til, through, thru, up to, expir\w+, ends?, ending, due, closes, runs? out, valid, lasts?, back, for, before,
  by`}
  (?: (?:on|in|at|by|to|the|this|coming|end|rest|of|day|EOD|early|mid|late))* |(?<![遇看收找想提得感搬])[到至] ?|(?:截止|到期|过期)
  (?:日期|时间)?[是为于]? ?)$`;
const END_AFTER = /^ ?(?:[之以]?[前内]|为止|到期|过期|截止|结束|失效|[之以]?后就?(?:不能|失效|过期|停用|下线))/;
const START_BEFORE = /\b(?:since|from|starting|starts|beginning|as of|effective|after)(?: on| in| from)? $|[从自] ?$/i;
const START_AFTER = /^ ?(?:起|开始|以后|之后|以来|on\b(?! \w)|onwards?)/i;

const REPEATS = pattern`\b(?:every|each|daily|weekly|monthly|yearly|annual(?:ly)?|birthday|anniversary|born)\b|每|生日
  |纪念日|出生`;
const HABIT = /\b(?:always|never|usually|normally)\b|从不|一般|通常|都是|一律/i;
const PAST = pattern`${anyOf`was, were, had, did, used to, went, got, began, left, bought,
  (?:I|we)(?:'ve| have| just)? (?!need)\w+ed`}|(?<!就不能用)了(?![解])|曾经`;

/** With these, a verb in the past tense can still name a day to come: "I booked leave until March 3". */
const LOOKS_AHEAD = /until|till|through|expire|book|schedul|postpon|moved to|[到至假订约]|过期|截止/i;

/** With these, a bare weekday means the coming one: compare "my exam is on Friday" and "Friday is release day". */
const HAPPENS_ONCE = pattern`${anyOf`
  exam, interview, flight, demo, deadline, appointment, presentation, trip, launch, conference, wedding, talk, audit,
  party, will, going to, I'm, I am, I'll, we're, we are, I have`}|考试|面试|航班|演示|出差|请假|休假|答辩|汇报|上线
  |体检|要|会(?!议)`;

/** An order that holds for a period, unlike a task with a deadline. */
const HOLDS_FOR_A_PERIOD = pattern`\b(?:until|till|til|through|thru)\b|(?:^|[,:] )
  (?:please )?(?:don't(?! forget)|do not|no|avoid|use|reply|respond|answer|hold|keep|pause|skip|only)\b|不要|别(?!忘)
  |不能|禁止|暂停|不[发合部上]|[先都只]用|为止`;

const UNREAD_END = pattern`\b(?:until|till|expires?(?: on| in| at)?) [^,;!?]{1,40}|(?:直到|截止到?)[^，。,]{1,20}
  |[^，。,]{1,8}为止|(?:春节|国庆|元旦|五一|中秋|过年|假期|年)之?前`;

/** `isFact` says that the sentence will be stored whatever its type, because the user asked for that. */
export function readDates(sentence: string, now: number, isFact: boolean): DatedText {
  const isPast = PAST.test(sentence);
  const dates = findDates(sentence, now, isPast && !LOOKS_AHEAD.test(sentence) ? "past" : "future");
  const ends = dates.filter((date) => date.to > now && isEnd(date, sentence, now));
  const until =
    ends.length > 0 && (isFact || canExpire(sentence, ends, now)) ? Math.max(...ends.map(({ to }) => to)) : undefined;

  // A weekday that is not an end names a habit, as in "we release on Friday", so it gets no date.
  const needsDate = (date: DateMention): boolean =>
    date.isRelative && (ends.includes(date) || !(isBareWeekday(date) || isGeneral(date, sentence)));
  const text = dates.filter(needsDate).reduceRight(withDateWritten, sentence);

  const hasNoEnd = dates.some(({ to }) => to > now) || isPast || HABIT.test(sentence);
  const unreadDate = hasNoEnd ? undefined : UNREAD_END.exec(sentence)?.[0].replace(/\.$/, "");
  return { text, until, unreadDate };
}

function isEnd(date: DateMention, sentence: string, now: number): boolean {
  const before = sentence.slice(0, date.index);
  const after = sentence.slice(endIndex(date));
  const clause = before.split(/[,;，；]/).at(-1) ?? "";
  const isMarked = END_BEFORE.test(before) || END_AFTER.test(after) || /^for |内$/i.test(date.text);

  if (/\b(?:worked|lived|studied|used to)\b/i.test(clause)) return false;
  if (isGeneral(date, sentence)) return false;
  // In 维护到明天，后天就能用了 ("down until tomorrow, usable the day after"), the second date is the first day after the end.
  if (/[,，]$/.test(before) && /今天|[到至]/.test(before) && /^就?(?:恢复|能用|正常)/.test(after)) return false;
  if (date.unit !== "range" && (START_BEFORE.test(before) || START_AFTER.test(after)) && !isMarked) return false;
  if (isBareWeekday(date)) {
    const isWorkingWeek = date.unit === "range" || /(?:周|星期).[到至]$/.test(before);
    if (isWorkingWeek) return HAPPENS_ONCE.test(sentence);
    return isMarked || (HAPPENS_ONCE.test(sentence) && !HABIT.test(sentence) && !isStanding(classify(sentence)));
  }
  if (isMarked) return true;
  // On January 7, "the January 5 release" does not mean next year's.
  if (!date.hasYear && !date.isRelative && date.from > now + 270 * DAY) return false;
  // "I moved today" stays true tomorrow, and an age, as in 我今年30岁, does not end with the year.
  const isOver = date.from <= now && PAST.test(sentence);
  return !isOver && !/岁/.test(after);
}

/** A date that comes round again, or a length of time in a rule: "tokens expire in 30 days", "keep logs for a week". */
function isGeneral(date: DateMention, sentence: string): boolean {
  const hasUntil = /\b(?:until|till|through) (?:the )?(?:end of )?$/i.test(sentence.slice(0, date.index));
  if (REPEATS.test(sentence) && !hasUntil && !/^(?:this|next)|^[这本下]/i.test(date.text)) return true;
  if (/^(?:for|in|within|after) |[内后]$/i.test(date.text)) {
    // "I've used Vim for two months" looks back.
    if (/(?:'ve|\bhave|\bhas) (?:been|\w+ed)\b|\b(?:was|were)\b/i.test(sentence) && /^for /i.test(date.text))
      return true;
    const isRule =
      HABIT.test(sentence) || /\b(?:must|should|expire|last|keep|kept|retain\w*|years)\b|必须|保留/i.test(sentence);
    return isRule && !/\bnext\b/i.test(date.text);
  }
  // "We release at the end of the month" means every month.
  return /\bat the (?:end of )?$/i.test(sentence.slice(0, date.index)) && isStanding(classify(sentence));
}

function isBareWeekday({ text }: DateMention): boolean {
  const namesWeekday = /\b(?:mon|tue|wed|thu|fri|sat|sun)(?!th)|(?:周|星期|礼拜)[一二三四五六日天]/i.test(text);
  return (
    namesWeekday &&
    !/this|next|last|coming|\d{4}|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[这本下上月]/i.test(text)
  );
}

/** A date does not turn a question, a task with a deadline or today's complaint into a fact. */
function canExpire(sentence: string, ends: DateMention[], now: number): boolean {
  const type = classify(sentence);
  if (!isRemark(type)) return true;
  if (type === "question" || /^(?:see you|thanks|talk)|见[。！]?$/i.test(sentence)) return false;
  if (HOLDS_FOR_A_PERIOD.test(sentence)) return true;
  if (type === "order")
    return (
      /^(?:I|we)\b|^我/i.test(sentence) || /\b(?:is|are|expires|ends)\b|到期|过期|失效|截止|结束|^记住/i.test(sentence)
    );
  return ends.some(({ to }) => formatDay(to - 1) !== formatDay(now));
}

function withDateWritten(sentence: string, date: DateMention): string {
  const [first, last] = [formatDay(date.from), formatDay(date.to - 1)];
  const written = first === last ? first : `${first} to ${last}`;
  return `${sentence.slice(0, endIndex(date))} (${written})${sentence.slice(endIndex(date))}`;
}
