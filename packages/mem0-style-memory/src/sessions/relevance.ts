/**
 * Decides whether an old line is worth showing when nobody asked for it.
 *
 * Most prompts to a coding agent share words such as "fix", "test" and "file", so those words do not count. A line is
 * relevant if it shares enough of the words that remain.
 */
import { keywords, words } from "@mini-hermes/memory-rules/parts";

export interface Topic {
  /** True if `text` is about the same thing as the prompt. */
  isIn(text: string): boolean;
}

const MAX_PROMPT_LENGTH = 2000;

const COMMON_ENGLISH = `add after agent ahead already always another answer anything app ask back bad before better break
  bug bye call case change check class clean code come command commit continue cool correct create current day decide
  delete describe earlier else end error every everything example explain fail feature file find fine finish first fix
  folder function get give go good great happen help idea implement improve instead issue keep know last let like line
  list little long look make many mean method module morning move need never new next nice nothing now off old one open
  out output over pass place problem proceed project put question read reason refactor remember remind remove rename
  repo result return review right run say see set short show simple small something sound start still stop summarise
  summarize support sure take talk tell test thing think time today try two unit up update use value want way week well
  without work write wrong yesterday`;
const COMMON_CHINESE = `为什么 怎么样 是不是 有没有 能不能 可不可以 什么 怎么 如何 多少 哪里 哪个 哪些 这个 那个 这些 那些 这里 这段 这样 一下 一个 一些
  一份 一段 我们 你们 你好 好的 谢谢 继续 可以 帮我 帮忙 麻烦 看看 现在 之前 以前 上次 后来 最后 当时 今天 昨天 已经 还是 还有 然后 所有 全部 需要
  应该 时候 原因 问题 错误 报错 失败 修复 修改 改成 改为 换成 添加 增加 新增 加上 删除 删掉 去掉 更新 实现 支持 功能 代码 文件 函数 方法 模块 项目 单元
  测试 运行 检查 解释 说明 重构 优化 使用 创建 显示 列出 返回 提交 处理 解决 决定 总结 不错 没有 完成 通过`;
const CHINESE_PARTICLES = "的了吗呢吧啊呀是在和与请把给我你它这那个都也又还就再写加改用要有不没里下到为被让";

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
export function topicOf(prompt: string): Topic | undefined {
  const text = prompt.slice(0, MAX_PROMPT_LENGTH).normalize("NFKC");
  const terms = keywords(text.replace(/\p{Script=Han}/gu, " ")).filter((term) => !commonTerms.has(term));
  const phrases = [...new Set(text.replace(commonChinese, " ").match(/\p{Script=Han}{2,}/gu))];
  // Chinese has no spaces between words, so we count two characters as one word.
  const wordCount = terms.length + phrases.join("").length / 2;
  if (!wordCount) return undefined;

  return {
    isIn(line) {
      const lineWords = new Set(words(line));
      const shared = terms.filter((term) => lineWords.has(term)).length + sharedCharacters(phrases, lineWords) / 2;
      // One shared word is often chance, so it is enough only when the prompt has hardly any other.
      if (shared < 2) return shared > wordCount / 2;
      return shared >= Math.min(wordCount / 3, 5);
    },
  };
}

/** Removes the sentences that only report progress, such as "I'll look at the parser first." */
export function withoutChatter(text: string): string {
  const sentences = text.split(/(?<=[.!?…])\s+|(?<=[。！？])|\n+/).map((sentence) => sentence.trim());
  const isChatter = (sentence: string): boolean =>
    CHATTER.some((pattern) => pattern.test(sentence)) && !GIVES_REASON.test(sentence);
  if (!sentences.some(isChatter)) return text;
  return sentences.filter((sentence) => sentence && !isChatter(sentence)).join(" ");
}

/** Counts the characters that belong to a pair of neighbouring characters that the line has too. */
function sharedCharacters(phrases: string[], lineWords: Set<string>): number {
  let count = 0;
  for (const phrase of phrases) {
    const characters = [...phrase];
    const startsSharedPair = (at: number): boolean => lineWords.has(`${characters[at]}${characters[at + 1]}`);
    count += characters.filter((_, at) => startsSharedPair(at) || startsSharedPair(at - 1)).length;
  }
  return count;
}
