/** To add a language, write a catalogue of the type `Messages`, list it here, and put its tasks in `stages/<code>/`. */
import { en } from "./en.ts";

export type Messages = typeof en;

const CATALOGUES = { en } satisfies Record<string, Messages>;
export type Language = keyof typeof CATALOGUES;

/** `MINI_HERMES_LANG` chooses the language. A value such as `zh_CN.UTF-8` means `zh`. The default is English. */
export function chooseLanguage(): Language {
  const code = process.env.MINI_HERMES_LANG?.toLowerCase().split(/[-_.]/)[0] ?? "";
  return Object.hasOwn(CATALOGUES, code) ? (code as Language) : "en";
}

export const messages: Messages = CATALOGUES[chooseLanguage()];
