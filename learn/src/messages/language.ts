/** To add a language, write a catalogue of the type `Messages`, list it here, and put its tasks in `stages/<code>/`. */
import { en } from "./en.ts";
import { zh } from "./zh.ts";

export type Messages = typeof en;

const CATALOGUES = { en, zh } satisfies Record<string, Messages>;
export type Language = keyof typeof CATALOGUES;

/** The first of these variables that is set chooses the language. `zh_CN.UTF-8` means `zh`. The default is English. */
export function chooseLanguage(): Language {
  const { MINI_HERMES_LANG, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = MINI_HERMES_LANG || LC_ALL || LC_MESSAGES || LANG || "";
  const [code = ""] = locale.toLowerCase().split(/[-_.@]/);
  return Object.hasOwn(CATALOGUES, code) ? (code as Language) : "en";
}

export const messages: Messages = CATALOGUES[chooseLanguage()];
