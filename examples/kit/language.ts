/** The reader's language, and the kit's own sentences and labels in it. `translate-demo.ts` translates the demos. */
import { existsSync, readFileSync } from "node:fs";

/** From the English text to its translation. `null` says that the text stays English on purpose. */
export type Translations = Record<string, string | null>;

/** The first of these variables that is set decides. A value such as `zh_CN.UTF-8` means `zh`. The default is English. */
export function chooseLanguage(): "en" | "zh" {
  const { MINI_HERMES_LANG, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = MINI_HERMES_LANG || LC_ALL || LC_MESSAGES || LANG || "";
  return locale.toLowerCase().split(/[-_.@]/)[0] === "zh" ? "zh" : "en";
}

/** `{0}` stands for the first value, `{1}` for the second, and so on. */
export function translate(english: string, ...values: (string | number)[]): string {
  const text = lookUp(readTranslations(import.meta.url), english);
  return text.replace(/\{(\d+)\}/g, (_, index) => String(values[index]));
}

/** The word to the left of a transcript's row, such as "you". */
export function translateLabel(label: string): string {
  return lookUp(readTranslations(import.meta.url, "labels."), label);
}

export function describeDay(day: number, date: Date): string {
  if (chooseLanguage() === "en") return `Day ${day}, ${date.toDateString()}`;
  return `第 ${day} 天，${date.getFullYear()} 年 ${date.getMonth() + 1} 月 ${date.getDate()} 日`;
}

export function lookUp(translations: Translations | undefined, english: string): string {
  return translations && Object.hasOwn(translations, english) ? (translations[english] ?? english) : english;
}

const cache = new Map<string, Translations | undefined>();

/** The `zh.json` in the same folder as a source file. Undefined if there is none, or if the language is English. */
export function readTranslations(beside: URL | string, prefix = ""): Translations | undefined {
  const file = new URL(`${prefix}${chooseLanguage()}.json`, beside);
  if (cache.has(file.href)) return cache.get(file.href);
  try {
    cache.set(file.href, existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined);
  } catch (cause) {
    throw new Error(`Cannot read ${file.pathname}: ${cause}. Repair it, or set MINI_HERMES_LANG=en.`, { cause });
  }
  return cache.get(file.href);
}
