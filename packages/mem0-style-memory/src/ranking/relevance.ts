/**
 * Decides whether an old line or fact is worth showing when nobody asked for it.
 *
 * Most prompts to a coding agent share words such as "fix", "test" and "file", so those words do not count. A text is
 * relevant if it shares enough of the words that remain.
 */
import { keywords, sentences, words } from "@mini-hermes/memory-rules/parts";
import { sum } from "../bm25.ts";

const MAX_PROMPT_LENGTH = 2000;
/** A name such as getUser or sha256 is rarely shared by chance, so it counts as two words. */
const IDENTIFIER = /\b(?:[A-Za-z][a-z]{1,40}[A-Z][A-Za-z]{1,60}|[A-Za-z]{2,20}\d{1,10})\b/g;

const COMMON_ENGLISH = `add after agent ahead already always another answer anything app ask back bad before better break
  bug bye call case change check class clean code come command commit continue cool correct create current day decide
  delete describe earlier else end error every everything example explain fail feature file find fine finish first fix
  folder function get give go good great happen help idea implement improve instead issue keep know last let like line
  list little long look make many mean method module morning move need never new next nice nothing now off old one open
  out output over pass place problem proceed project put question read reason refactor remember remind remove rename
  repo result return review right run say see set short show simple small something sound start still stop summarise
  summarize support sure take talk tell test thing think time today try two unit up update use value want way week well
  without work write wrong yesterday second minute hour three four five six ten`;
const COMMON_CHINESE = `为什么 怎么样 是不是 有没有 能不能 可不可以 什么 怎么 如何 多少 哪里 哪个 哪些 这个 那个 这些 那些 这里 这段 这样 一下 一个 一些
  一份 一段 我们 你们 你好 好的 谢谢 继续 可以 帮我 帮忙 麻烦 看看 现在 之前 以前 上次 后来 最后 当时 今天 昨天 已经 还是 还有 然后 所有 全部 需要
  应该 时候 原因 问题 错误 报错 失败 修复 修改 改成 改为 换成 添加 增加 新增 加上 删除 删掉 去掉 更新 实现 支持 功能 代码 文件 函数 方法 模块 项目 单元
  测试 运行 检查 解释 说明 重构 优化 使用 创建 显示 列出 返回 提交 处理 解决 决定 总结 不错 没有 完成 通过 一遍 一次 两次 分钟 小时 一点 同样 是否 还会 告诉 意思`;
const CHINESE_PARTICLES =
  "的了吗呢吧啊呀是在和与请把给我你它这那个都也又还就再写加改用要有不没里下到为被让跑查看变说去哪会能很太得来上个过把对从并或做想";

const commonTerms = new Set(keywords(COMMON_ENGLISH));
const commonChinese = new RegExp(`${COMMON_CHINESE.split(/\s+/).join("|")}|[${CHINESE_PARTICLES}]`, "g");

/** Sentences in which the assistant announces what it is about to do, or only says that it has finished. */
const CHATTER = [
  /^(?:(?:ok(?:ay)?|sure|alright|right|great|good|now|first|next|then|finally|so|and)\b[\s,!:—-]*)*(?:I(?:['’]ll| will| need to| want to| should|(?:['’]m| am) (?:going to|about to|now \w+ing|\w+ing))|let(?: me|['’]s| us)|we['’]ll (?:start|begin))\b/i,
  /^(?:now |first,? |next,? )?(?:looking|checking|reading|running|searching|opening|inspecting|trying|working|starting|re-?running)\b(?!.*\b(?:is|are|was|takes?|needs?|requires?|fails?|shows?|causes?|gives?)\b)/i,
  /^(?:ok(?:ay)?|sure(?: thing)?|got it|on it|done|all done|great|perfect|good|of course|no problem|one moment|you['’]re welcome)[.!…]*$/i,
  /^(?:(?:好的?|现在|首先|接下来|下面|然后|那么?)[，,]? ?)*(?:让我|我们?(?:先|来|再|去|将|会先?|现在|这就|马上|正在|接下来|需要先?|准备|看一?[看下])|先[看读跑查]|正在|稍等)/,
  /^(?:好的?|没问题|收到|明白了?|已?完成了?|搞定了?|不客气)[。！!]*$/,
];
/** An announcement that gives a reason or a decision is worth keeping: "I'll use SQLite because it needs no server." */
const GIVES_REASON = /\b(?:because|since|instead of|rather than)\b|因为|由于|而不是/i;

/** Returns undefined for a prompt that has no subject of its own, such as "go ahead" or "run the tests again". */
export function topicOf(prompt: string) {
  const text = prompt.slice(0, MAX_PROMPT_LENGTH).normalize("NFKC");
  const identifiers = new Set((text.match(IDENTIFIER) ?? []).flatMap(keywords));
  const weightOf = (term: string): number => (identifiers.has(term) ? 2 : 1);
  const terms = keywords(text.replace(/\p{Script=Han}/gu, " ")).filter((term) => !commonTerms.has(term));
  const phrases = [...new Set(text.replace(commonChinese, " ").match(/\p{Script=Han}+/gu))];
  const wordCount = sum(terms.map(weightOf)) + sum(phrases.map((phrase) => chineseWordCount([...phrase].length)));
  if (!wordCount) return undefined;

  /** How many of the prompt's uncommon words `other` contains. */
  function sharedWords(other: string): number {
    const otherWords = new Set(words(other));
    const sharedTerms = terms.filter((term) => otherWords.has(term));
    return sum(sharedTerms.map(weightOf)) + sum(phrases.map((phrase) => sharedChineseWords(phrase, otherWords)));
  }

  return {
    sharedWords,
    /** True if `other` is about the same thing as the prompt. */
    isIn(other: string): boolean {
      const shared = sharedWords(other);
      // One shared word is often chance, so it is enough only when the prompt has hardly any other.
      if (shared < 2) return shared >= 1 && shared > wordCount / 2;
      return shared >= Math.min(wordCount / 3, 4);
    },
  };
}

/** Removes the sentences that only report progress, such as "I'll look at the parser first." */
export function withoutChatter(text: string): string {
  const all = sentences(text);
  const isChatter = (sentence: string): boolean =>
    CHATTER.some((pattern) => pattern.test(sentence)) && !GIVES_REASON.test(sentence);
  if (!all.some(isChatter)) return text;
  return all.filter((sentence) => !isChatter(sentence)).join(" ");
}

/** Chinese has no spaces between words. We count two or three characters as one word, and a lone one as half a word. */
function chineseWordCount(characters: number): number {
  return characters === 1 ? 0.5 : Math.floor(characters / 2);
}

/** The index holds single characters and pairs of neighbouring characters. A run of shared pairs is shared text. */
function sharedChineseWords(phrase: string, otherWords: Set<string>): number {
  const characters = [...phrase];
  if (characters.length === 1) return otherWords.has(phrase) ? chineseWordCount(1) : 0;

  let count = 0;
  let sharedPairs = 0;
  for (const [position, character] of characters.entries()) {
    if (otherWords.has(`${character}${characters[position + 1]}`)) {
      sharedPairs++;
    } else if (sharedPairs > 0) {
      count += chineseWordCount(sharedPairs + 1);
      sharedPairs = 0;
    }
  }
  return count;
}
