/** Tells what type of sentence something is, by the cue tables for English and Chinese. */
import type { Kind } from "../fact.ts";
import { holdsSecret } from "../text/secrets.ts";
import { keywords, plainForm } from "../text/words.ts";
import { CHINESE_CUES } from "./chinese.ts";
import * as chinese from "./chinese-words.ts";
import { ENGLISH_CUES } from "./english.ts";
import * as english from "./english-words.ts";
import { anyOf, anyWord, type Cue, either, pattern, REMARKS, type SentenceType } from "./pattern.ts";

/** The cues are near the start of a sentence, and a limit keeps the patterns fast on any input. */
const MAX_LENGTH = 400;
const QUOTED = /"[^"]* [^"]*"|“[^”]*”|「[^」]*」/g;
const CLAUSE_BREAK = /(?<=[,;] |[，；]|\s[—–-] )/;
const FIRST_PERSON = /^(?:I|my|we|our)\b|^(?:我|咱)/i;
const PROJECT_WORDS =
  /\b(?:we|our|project|repo|repository|codebase|team|staging|production|deploys?|build|database|branch|tests?|main|master|API|endpoints?|library|migrations?|folder|directory)\b|我们|咱们|项目|仓库|团队|部署|数据库|分支|接口|测试|生产|目录/i;

/** The start of a piece of work that later sentences may describe: "Write a parser." */
const STARTS_WORK = pattern`^(?:${anyOf`write, add, implement, create, build, make, generate, refactor, rewrite,
  convert, translate, summari[sz]e, draft`}
  |(?:帮我|给我)?${anyWord`[写加做] 添加 新增 实现 创建 生成 重构 重写 翻译 总结`})`;
/** With one of these, a rule reaches beyond the work in hand. */
const WIDER_SCOPE = either(
  anyOf`I, me, we, our, you, also, by the way, btw, remember, in general, repo, project, codebase, commit\w*, push\w*`,
  anyWord`我 另外 对了 顺便 记住 项目 仓库 提交`,
);
const MAX_DETAILS = 5;

export function classify(sentence: string): SentenceType {
  return findCue(sentence)?.type ?? "other";
}

/** The row of the cue tables that decides a sentence. */
export function findCue(sentence: string): Cue | undefined {
  const text = bareSentence(sentence);
  const cues = isChinese(text) ? CHINESE_CUES : ENGLISH_CUES;
  const narrates = english.NARRATION.test(text) || chinese.NARRATION.test(text);
  const possible = narrates ? cues.filter(({ type, isExplicit }) => isExplicit || !isStanding(type)) : cues;
  return possible.find(({ match, unless }) => match.test(text) && !unless?.test(text));
}

/** In "Write a parser. Never throw.", the second sentence describes the parser, and is not a rule for later sessions. */
export function describesTask(sentences: string[], index: number): boolean {
  const sentence = sentences[index] ?? "";
  const before = sentences.slice(Math.max(0, index - MAX_DETAILS), index);
  if (!before.some((each) => STARTS_WORK.test(bareSentence(each)) && classify(each) === "order")) return false;
  const cue = findCue(sentence);
  return cue?.type === "constraint" && !cue.isExplicit && !WIDER_SCOPE.test(sentence);
}

/** The kind of fact that a sentence states. A remark, or a sentence too short to state anything, is "chat". */
export function kindOf(sentence: string): Kind {
  const type = classify(sentence);
  if (isRemark(type)) return "chat";
  return type === "other" && isTooShort(sentence) ? "chat" : type;
}

export function isRemark(type: SentenceType): type is (typeof REMARKS)[number] {
  return REMARKS.some((remark) => remark === type);
}

/** Whether the rules make this type of sentence resident without being asked. */
export function isStanding(type: SentenceType): boolean {
  return type === "identity" || type === "constraint" || type === "decision" || type === "preference";
}

export function isFirstPerson(sentence: string): boolean {
  return FIRST_PERSON.test(bareSentence(sentence));
}

/** A rough test, by script and by the commonest English words. */
export function isEnglishOrChinese(sentence: string): boolean {
  if (/\p{Script=Han}/u.test(sentence)) return !/\p{Script=Hiragana}/u.test(sentence);
  return (
    classify(sentence) !== "other" || /\b(?:I|my|we|our|you|the|is|are|and|of|for|with|this|that)\b/i.test(sentence)
  );
}

export function mentionsProject(sentence: string): boolean {
  return PROJECT_WORDS.test(sentence);
}

/** Cuts "I prefer tabs, can you reformat this?" down to "I prefer tabs". Any other sentence is returned whole. */
export function withoutRemarks(sentence: string): string {
  if (sentence.length > MAX_LENGTH || holdsSecret(sentence)) return sentence;
  const clauses = sentence.split(CLAUSE_BREAK);
  const types = clauses.map((clause) => classify(clause.replace(/[,;，；—–\s-]+$/, "")));

  const start = clauses.findIndex((clause, index) =>
    standsAlone(clause, types[index] ?? "other", types.slice(0, index)),
  );
  const isBackground = english.NARRATION.test(sentence) || chinese.GIVES_BACKGROUND.test(plainForm(sentence));
  if (start < 0 || isBackground || /^(?:if|when|unless)\b|^(?:如果|要是)/i.test(sentence)) return sentence;
  if (start > 0 && isStanding(classify(sentence))) return sentence;

  // A rule may go on for several clauses, and those read like orders. A statement ends at the first remark.
  const isRule = !isFirstPerson(clauses[start] ?? "");
  const end = isRule ? -1 : types.findIndex((type, index) => index > start && isRemark(type));
  const kept = clauses.slice(start, end < 0 ? undefined : end).join("");
  return kept.replace(/[,;，；—–\s-]+$/, "");
}

/** Whether a clause is a fact by itself, given the types of the clauses before it. */
function standsAlone(clause: string, type: SentenceType, before: SentenceType[]): boolean {
  if (before.includes("this-turn")) return false;
  // "I hate regexes, write it for me" is a sigh, and not a preference.
  if (/^I (?:hate|love)\b|^我(?:讨厌|烦)/i.test(clause)) return false;
  if (isFirstPerson(clause)) return isStanding(type) || (type === "fact" && before.length === 0);
  // In "Write a parser, never throw", the rule belongs to the task. In "No, never use var", it does not.
  const followsStatement = before.length > 0 && !before.includes("order") && !before.includes("question");
  const isExplicit = /\b(?:always|never)\b|永远|一律/i.test(clause) && followsStatement;
  return (
    type === "constraint" && (isExplicit || (before.length > 0 && /from now on|going forward|以后|今后/i.test(clause)))
  );
}

/** The sentence as the cue tables expect it: no lead-in, no quoted speech, and a model's "the user" as "I". */
function bareSentence(sentence: string): string {
  return plainForm(sentence.slice(0, MAX_LENGTH))
    .trim()
    .replace(QUOTED, "QUOTE")
    .replace(/[`*]/g, "")
    .replace(english.LEAD_IN, "")
    .replace(chinese.LEAD_IN, "")
    .replace(/^im\b/i, "I'm")
    .replace(/\bdont\b/gi, "don't")
    .replace(/^(?:the )?user's\b(?=.* (?:is|are) )/i, "my")
    .replace(/^(?:the )?user is\b/i, "I am")
    .replace(/^(?:the )?user (?=prefers|likes|dislikes|hates|loves|lives|works|uses|has|moved|always|never)/i, "I ")
    .replace(/^用户(?=喜欢|不喜欢|习惯|住在|叫|对.*过敏|是一)/, "我");
}

/** An English sentence may quote a Chinese word, so Chinese characters must make up a fair part of it. */
function isChinese(text: string): boolean {
  const characters = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  return characters > 0 && characters >= (text.match(/[a-z]+/gi)?.length ?? 0) / 3;
}

function isTooShort(sentence: string): boolean {
  if (isFirstPerson(sentence) && /^(?:I am|I'm) \w{3}|^我.{2}/i.test(plainForm(sentence))) return false;
  // Chinese keywords are overlapping pairs of characters, so a single four-character word gives three.
  return keywords(sentence).length < (isChinese(sentence) ? 4 : 3);
}
