/** Chooses the words of the menus and interactive parts by the language of the page. */
import { useData } from "vitepress";
import type { Language } from "../../../scripts/text/languages.ts";

import { en, type Text } from "./en.ts";
import { zh } from "./zh.ts";

/** Call these while a component is being set up. */
export const useLanguage = (): Language => (useData().localeIndex.value === "zh" ? "zh" : "en");
export const useText = (): Text => ({ en, zh })[useLanguage()];
