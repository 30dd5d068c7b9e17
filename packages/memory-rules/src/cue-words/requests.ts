/**
 * Recognises requests to remember and to forget.
 *
 * The word "remember" is not enough. "Remember that I use tabs" is a clear request. "Remember to update the docs" is
 * probably a task, so only a model may decide that it is more. "Remember me is broken" is no request at all.
 */
import { keywords } from "../text/words.ts";
import { classify, isFirstPerson, isRemark, isStanding } from "./classify.ts";
import { pattern } from "./pattern.ts";

interface Request {
  /** What is to be remembered. It is empty in "Remember this:", which points at another sentence. */
  fact: string;
  isClear: boolean;
}

const CLAUSE_START = /^|[,;:，] ?|\b(?:and|also|please|pls|just|btw|you to|you should|(?:can|could|will|would) you) /;

const ENGLISH_REQUEST = pattern`${CLAUSE_START}
  (?:remember|memori[sz]e|(?:keep|bear) in mind|(?:make|take) (?:a )?(?:mental )?note
  |note (?:down|for (?:later|the future))|for future reference
    |(?:save|add|commit|store) (?:this |that )?(?:to|in) (?:your )?memory|(?:don['’]t|do not|never) forget)\b
  (?![ -](?:me|when|what|how|where|who|why|if|whether|in|on|at|about)\b)
  (?: (?:that\b|this(?=[:.!]|$| for)))?(?: for (?:later|next time|the future|future \w+))?(?: ?[:,—–]| -)? ?`;

const CHINESE_REQUEST = pattern`(?:^|[，,；：:]|另外|还有|对了|顺便|以后)(?:请|麻烦|你|帮我|给我|一定|务必|千万|需?要)*
  (?:记住|牢记|记好了?|记着|记一下|记下来?|记得|别忘[了记]|不要忘[了记])
  (?![了吗没]|(?:密码|我|账号|用户名|登录状态)[”"」]? ?(?:的|这个)?(?:功能|选项|复选框|勾选框|按钮|逻辑|开关|之后
  |不[起生管]|没[用反效]|失效))
  (?:一点|一件事|这一?点|这个(?=[：:。]))?[:：,，]? ?`;

/** "Keep in mind" and 别忘了 are mostly said about the task in hand, and so is "Remember" followed by a comma. */
const REMINDER = /in mind|forget|忘|记得|^[^请]*[,，] ?$/i;
const INTRODUCES_FACT = /\bthat\b|\bthis\b|[:：] ?$|reference|memory|[请帮]/i;
/** An order with one of these can apply again and again: "run make gen after editing a proto". */
const REPEATABLE =
  /^use\b|\b(?:before|after|when|whenever)\b|^(?:don't|do not|no|avoid)\b|^(?:不要|别|用)|[前后时]|任何/i;
const POINTS_HERE = /\b(?:this|these|it|here|only|just)\b|[这那只]/i;
const HAS_VALUE = /\d| [A-Z]|\w[./]\w|\bcalled\b/;

/** In "Read the page and remember the steps", the fact is in the page and not in the sentence. */
const ABOUT_SOMETHING_READ = pattern`\b(?:read|open|fetch|visit|check|look|search|summari[sz]e)\b.{0,200}\b(?:and
  |then) (?:remember|memori[sz]e)\b(?! that \w)|(?:读|看|打开).{0,60}[并再后]记`;

const FORGET = pattern`${CLAUSE_START}(?:forget|stop remembering
  |(?:don['’]t|do not) (?:remember|store (?:that|this|it|my)))\b
  |\b(?:delete|remove|erase)\b.{0,80}\b(?:memory(?! (?!about|of))|memories|fact)\b
  |(?:不要|不用|别)记(?!录)|(?<!别|不要|(?<![帮替给])我们?(?:又|都|也|已经|总是|经常)?)(?:忘掉|忘记|忘了)
  |删[除掉].{0,30}记忆`;

export function findRequest(sentence: string): Request | undefined {
  const match = ENGLISH_REQUEST.exec(sentence) ?? CHINESE_REQUEST.exec(sentence);
  if (!match || ABOUT_SOMETHING_READ.test(sentence) || asksToForget(sentence)) return undefined;

  // "Remember the trip?" is a question, while "Could you remember that I use tabs?" is a request.
  const isPolite = /\b(?:please|(?:can|could|will|would) you) \w+ (?:that|this)\b/i.test(sentence);
  if (/[?？]$/.test(sentence) && !isPolite) return undefined;

  // The fact follows the request, or else comes before it: "My locker is 42, please remember that."
  const sides = [sentence.slice(match.index + match[0].length), sentence.slice(0, match.index)];
  const side = sides.find((each) => keywords(each).length > 0) ?? "";
  const fact = side.replace(/[?？]$|[,，]? ?$/, "").trim();

  if (/^to /i.test(fact)) return { fact: fact.slice(3), isClear: isStanding(classify(fact.slice(3))) };
  return { fact, isClear: fact === "" || isClearRequest(match[0], fact) };
}

/** "Remember this:" points at the sentence after it, and a closing "Remember that." at the sentence before it. */
export function isPointedAt(sentences: string[], index: number): boolean {
  const isBareRequest = (at: number): boolean => findRequest(sentences[at] ?? "")?.fact === "";
  const isPointed = isBareRequest(index - 1) || (index === sentences.length - 2 && isBareRequest(index + 1));
  return isPointed && isClearRequest("remember this:", sentences[index] ?? "");
}

export function asksToForget(sentence: string): boolean {
  return FORGET.test(sentence);
}

/** Whether the words of a request, and the fact that goes with them, leave no doubt that the fact is meant to last. */
function isClearRequest(wording: string, fact: string): boolean {
  const type = classify(fact);
  if (isStanding(type)) return true;
  const isExplicit = INTRODUCES_FACT.test(wording) && !REMINDER.test(wording);

  if (type === "order") return isExplicit && REPEATABLE.test(fact) && !POINTS_HERE.test(fact);
  if (type === "problem") return isExplicit && !POINTS_HERE.test(fact);
  if (isRemark(type)) return false;
  if (isExplicit) return !/\b(?:here|above|below|please)\W*$|^这里/i.test(fact);
  if (/先.*再/.test(fact)) return false;
  if (isFirstPerson(fact)) return type !== "task" && !/^(?:we|my \w+\W*$)|^我们(?!的)|^我还?[要想需]/i.test(fact);

  // What is left is a reminder about something else. It counts if it says what something is, or gives a value.
  if (/^the\b/i.test(fact)) return type === "fact" && (HAS_VALUE.test(fact) || !REMINDER.test(wording));
  return type === "fact" || type === "procedure" || (/\b(?:is|are)\b|是/.test(fact) && !POINTS_HERE.test(fact));
}
