/**
 * Extraction with no model: split the text into sentences, and label each by its cue words, in English and Chinese.
 *
 * This is crude, and may be. A label is only evidence; the rules give the verdict.
 */
import type { Candidate, Kind } from "./fact.ts";
import { statedExpiry } from "./text/expiry.ts";
import { sentences } from "./text/sentences.ts";
import { keywords } from "./text/words.ts";

/** The first row that matches gives the kind. */
const CUES: [Kind, RegExp][] = [
  [
    "chat",
    /[?？]$|[吗呢]$|^(?:what|who|which|where|why|how)\b|^(?:when|can|could|would|do|does|did|is|are) (?:i|you|we|it|the|there|is|did|does)\b/i,
  ],
  [
    "identity",
    /\b(?:my|user's) name is\b|^call me\b|\b(?:I am|I'm|user is) an? (?!bit|little)|\b(?:I|user) (?:live|work)s? (?:in|at|as|for)\b|我叫|名字[是叫]|我是一?[名个位]|住在/i,
  ],
  [
    "constraint",
    /^(?:please )?(?:always|never)\b|\b(?:we|you|I) (?:always|never|must)\b|\b(?:must (?:not|never|always)|from now on|allergic)\b|必须|禁止|永远|一律|以后都|过敏/i,
  ],
  [
    "decision",
    /\bwe(?:'ve| have)? (?:decided|chose|agreed|settled|use)\b|\b(?:project|repo|team) uses\b|决定|选用|采用/i,
  ],
  [
    "preference",
    /\b(?:I|user) (?:really |don't |do not )?(?:prefer|like|love|hate|dislike|enjoy)s?\b|\bfavou?rite\b|^(?:prefers|likes)\b|喜欢|偏好|讨厌|习惯/i,
  ],
  ["procedure", /^to \w+[^,]{0,60}, |\b(?:the steps|the way to)\b|步骤|流程|先.{1,40}[再然]/i],
  ["task", /\b(?:working on|in progress|to-?do|next step|still need|halfway)\b|正在|待办|下一步|还没/i],
  [
    "chat",
    /^(?:(?:please|now|then|and|also|just|ok),? )*(?:add|build|change|check|continue|create|debug|delete|delegate|do|edit|explain|find|fix|give|go|help|implement|let's|list|load|look|make|open|plan|print|read|refactor|remove|rename|reply|review|run|say|search|show|summari[sz]e|tell|test|try|update|use|write)\b|^(?:请|帮我|给我|把|继续)/i,
  ],
  [
    "chat",
    /^(?:hi|hello|hey|thanks|thank you|great|nice|cool|good \w+|sounds good|bye)\b.{0,20}$|^(?:你好|谢谢|好的|再见|哈哈).{0,6}$/i,
  ],
  [
    "workspace",
    /\.[a-z]{1,4} (?:has|contains|exports|imports|defines|lists)\b|\b(?:on|at) line \d|\b(?:file|folder|function) (?:has|contains|returns)\b|第 ?\d+ ?行|文件里有/i,
  ],
  ["event", /\b(?:yesterday|last (?:night|week|month|year)|ago|this morning)\b|昨天|上周|上个月|去年|刚才/i],
  [
    "fact",
    /\b(?:my|our|user's)\b.{1,60}\b(?:is|are|has)\b|\b(?:I|we|user) (?:have|has|own|moved|speak)\b|^the .{1,60} (?:is|are|runs|lives)\b|我们?的.{1,30}[是叫在]|我[有养]|搬到/i,
  ],
];

const POLITELY = String.raw`(?:^|[,;:，] ?|\b(?:and|also|please|you to|(?:can|could|will|would) you) )`;
const KEEP = new RegExp(
  String.raw`${POLITELY}(?:remember|memori[sz]e|keep in mind|make a note|note(?= that|:)|(?:don['’]t|do not|never) forget)\b(?! (?:when|what|how|where|who)\b)(?: (?:that\b|this(?=[:.!]|$)))?[:,]? ?|(?:请你?|帮我)?(?:记住|记一下|记下|别忘了|不要忘记)(?![了吗没])[:：,，]?`,
  "i",
);
const FORGET = new RegExp(
  String.raw`${POLITELY}(?:forget|stop remembering)\b|\b(?:delete|remove|erase)\b.{0,80}\b(?:memor(?:y|ies)|fact)\b|(?<!别|不要)(?:忘掉|忘记|忘了)|删[除掉].{0,30}记忆`,
  "i",
);
const PROJECT =
  /\b(?:we|our|project|repo|repository|codebase|team|staging|production|deploys?|build|database|branch|tests?)\b|我们|项目|仓库|团队|部署|数据库/i;

// #region cues
/** The user's words as labelled facts, one for each sentence. */
export function extractByCues(text: string, now: number): Candidate[] {
  const all = sentences(text).filter((sentence) => !asksToForget(sentence));
  const labelled = all.map((sentence, index) => {
    // "Remember this:" on its own points at the next sentence, and a closing "Remember that." at the one before.
    const pointedAt = isBareRequest(all[index - 1]) || (index === all.length - 2 && isBareRequest(all[index + 1]));
    return label(withoutRequest(sentence), now, !isBareRequest(sentence) && (pointedAt || asksToKeep(sentence)));
  });
  return labelled.filter((candidate) => candidate.text);
}

export function label(text: string, now: number, asked = false): Candidate {
  const cued = CUES.find(([, cue]) => cue.test(text))?.[0];
  const kind = cued ?? (keywords(text).length < 2 ? "chat" : "other");
  const about = kind !== "identity" && PROJECT.test(text) ? "project" : "user";
  const until = kind === "chat" && !asked ? undefined : statedExpiry(text, now);
  return { text, kind, about, source: "user", asked, until };
}
// #endregion cues

export function asksToKeep(sentence: string): boolean {
  // "Remember the trip?" asks whether; "Could you remember this?" asks for it.
  const isQuestion =
    /[?？]$/.test(sentence) && !/\b(?:please|(?:can|could|will|would) you) \w+ (?:that|this)\b/i.test(sentence);
  return KEEP.test(sentence) && !isQuestion && !/(?:不要|不用|别)记/.test(sentence);
}

export function asksToForget(sentence: string): boolean {
  return FORGET.test(sentence);
}

/** What is left is the fact: what follows the request, or else what came before it. */
function withoutRequest(sentence: string): string {
  const request = asksToKeep(sentence) && KEEP.exec(sentence);
  if (!request) return sentence;
  const sides = [sentence.slice(request.index + request[0].length), sentence.slice(0, request.index)];
  const fact = sides.find((side) => keywords(side).length > 0) ?? "";
  return fact.replace(/[?？]$|[,，]? ?$/, "").trim();
}

/** A request that holds no fact itself, such as "Remember that". */
function isBareRequest(sentence: string | undefined): boolean {
  return sentence !== undefined && asksToKeep(sentence) && withoutRequest(sentence) === "";
}
