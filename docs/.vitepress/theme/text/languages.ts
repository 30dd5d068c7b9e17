/** Chooses the words of the interactive parts by the language of the page. */
import { useData } from "vitepress";
import { en, type Text } from "./en.ts";

/** To add a language, add its catalogue here, and its locale in config.ts. */
const CATALOGUES: Record<string, Text> = { en };

/** Call this while a component is being set up. A language such as `zh-CN` uses the catalogue `zh`. */
export function useText(): Text {
  return CATALOGUES[useData().lang.value.slice(0, 2)] ?? en;
}
