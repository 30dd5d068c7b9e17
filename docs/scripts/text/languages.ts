/** Chooses the language of generated text from the path of the page that holds it. */
import { en, type Text } from "./en.ts";

/** To add a language, add its catalogue here. Its pages are `docs/<code>/...` and `README.<code>-XX.md`. */
const CATALOGUES: Record<string, Text> = { en };

export function textFor(page: string): Text {
  const [, folder, readme] = /^docs\/([a-z]{2})\/|^README\.([a-z]{2})\b(?!$)/.exec(page) ?? [];
  return CATALOGUES[folder ?? readme ?? "en"] ?? en;
}
