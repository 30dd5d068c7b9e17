/** The cue words, in English and Chinese. */
import type { Kind } from "../fact.ts";

/** A sentence that starts with one of these asks for something once. */
const ORDERS = `add analy[sz]e answer build calculate call change check clean commit compare continue convert copy count
  create debug delegate delete describe do draft edit enter explain export fetch find fix generate get give go help
  implement install investigate let's list load look make move name open plan print put read recall recommend refactor
  remove rename replace reply review run save say search send set show sort start stop suggest summari[sz]e tell test
  translate try undo update use write`.split(/\s+/);

/** "I am vegan" is worth keeping, and "I am back" is not. */
const PASSING =
  `afraid back busy confused curious done fine finished glad good happy here lost ok okay ready sorry stuck
  sure tired`.split(/\s+/);

/** The first row that matches gives the kind. */
export const CUES: [Kind, RegExp][] = [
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
  ["procedure", /^to \w+[^,]{0,60}, |\b(?:the steps (?:are|to)|the way to)\b|步骤|流程|先.{1,40}[再然]/i],
  ["task", /\b(?:working on|in progress|to-?do|next step|still need|halfway)\b|正在|待办|下一步|还没/i],
  [
    "chat",
    new RegExp(
      String.raw`^(?:(?:please|now|then|and|also|just|ok),? )*(?:${ORDERS.join("|")})\b|^(?:请|帮我|给我|把|继续)`,
      "i",
    ),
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
  ["other", new RegExp(String.raw`^I(?: am|'m) (?!(?:not |so |very |all )?(?:${PASSING.join("|")})\b)\w{3}`, "i")],
];

const POLITELY = String.raw`(?:^|[,;:，] ?|\b(?:and|also|please|you to|(?:can|could|will|would) you) )`;
/** A request to keep something, and one to forget it. */
export const KEEP = new RegExp(
  String.raw`${POLITELY}(?:remember|memori[sz]e|keep in mind|make a note|(?:don['’]t|do not|never) forget(?! to (?!always|never)))\b(?! (?:when|what|how|where|who)\b)(?: (?:that\b|this(?=[:.!]|$)))?[:,]? ?|(?:请你?|帮我)?(?:记住|记一下|记下|别忘了|不要忘记)(?![了吗没])[:：,，]?`,
  "i",
);
/** In "Read the page and remember the steps", the fact is in the page and not in the sentence. */
export const ABOUT_SOMETHING_READ =
  /\b(?:read|open|fetch|visit|check|look|search|summari[sz]e)\b.{0,200}\b(?:and|then) (?:remember|memori[sz]e)\b(?! that \w)|(?:读|看|打开).{0,60}[并再后]记/i;
export const FORGET = new RegExp(
  String.raw`${POLITELY}(?:forget|stop remembering|(?:don['’]t|do not) (?:remember|store))\b|\b(?:delete|remove|erase)\b.{0,80}\b(?:memory(?! (?!about|of))|memories|fact)\b|(?:不要|不用|别)记|(?<!别|不要|(?<![帮替给])我们?(?:又|都|也|已经|总是|经常)?)(?:忘掉|忘记|忘了)|删[除掉].{0,30}记忆`,
  "i",
);
/** Words that tie a fact to the project. Without one, it follows the user. */
export const PROJECT =
  /\b(?:we|our|project|repo|repository|codebase|team|staging|production|deploys?|build|database|branch|tests?)\b|我们|项目|仓库|团队|部署|数据库/i;
