/** The browser's version of `load-chrono.ts`. A browser has no `require`, so the bundler includes both languages. */
import { type Chrono, en, zh } from "chrono-node";

export function loadChrono(language: "en" | "zh"): Chrono {
  return language === "en" ? en.casual : zh.hans.casual;
}
