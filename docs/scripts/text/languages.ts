/** Which language a file is in, and where its twin in the other language is. Both follow from its path. */
import { en, type Text } from "./en.ts";
import { zh } from "./zh.ts";

const CATALOGUES = { en, zh };
export type Language = keyof typeof CATALOGUES;
export const LANGUAGES = Object.keys(CATALOGUES) as Language[];

/** What is translated. Each English path starts with `english`, and its twin has `chinese` there instead. */
const TWINS = [
  { english: "README.md", chinese: "README.zh-CN.md", rest: /^$/ },
  { english: "learn/stages/en/", chinese: "learn/stages/zh/", rest: /^.+\.md$/ },
  {
    english: "docs/",
    chinese: "docs/zh/",
    rest: /^((index|start|(book|try)\/[^/]+)\.md|hermes-(loop|map)\.(md|json))$/,
  },
];

export function languageOfPage(page: string): Language {
  return TWINS.some(({ chinese }) => page.startsWith(chinese)) ? "zh" : "en";
}

export const textFor = (page: string): Text => CATALOGUES[languageOfPage(page)];

/** Where the Chinese twin of an English file belongs, or nothing if that file stays in English. */
export function translationOf(path: string): string | undefined {
  const twin = TWINS.find(({ english, rest }) => path.startsWith(english) && rest.test(path.slice(english.length)));
  return twin && twin.chinese + path.slice(twin.english.length);
}

/** The English file that a Chinese one follows, or nothing if it is not a translation. */
export function originalOf(path: string): string | undefined {
  const twin = TWINS.find(({ chinese, rest }) => path.startsWith(chinese) && rest.test(path.slice(chinese.length)));
  return twin && twin.english + path.slice(twin.chinese.length);
}
