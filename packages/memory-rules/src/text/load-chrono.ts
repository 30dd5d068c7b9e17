/**
 * Loads one language of chrono-node when it is first needed, so that it adds nothing to the agent's start-up time.
 * In a browser, the `browser` field of package.json replaces this file with `load-chrono.browser.ts`.
 */
import { createRequire } from "node:module";
import type { Chrono } from "chrono-node";

const require = createRequire(import.meta.url);

export function loadChrono(language: "en" | "zh"): Chrono {
  return language === "en" ? require("chrono-node/en").casual : require("chrono-node/zh/hans").casual;
}
