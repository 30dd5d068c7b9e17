/** The site's search. It is tuned so that the page that defines a name comes before the pages that mention it. */
import type { DefaultTheme } from "vitepress";
import { rowsAsSections } from "../scripts/site/tables.ts";
import { zh } from "./theme/text/zh.ts";

// VitePress sends these functions to the browser as text, so they must not use anything outside themselves.
export const search: DefaultTheme.LocalSearchOptions = {
  detailedView: true,
  locales: { zh: { translations: zh.search } },
  _render(text, env, md) {
    // Source listings are left out, before the work of highlighting them.
    if (text.includes('"pageClass":"source"')) return "";
    const html = md.render(text, env);
    return html + rowsAsSections(html);
  },
  miniSearch: {
    options: {
      // A flag or a command, such as -p, --plan or /plan, is indexed whole, and also by its words. Chinese has no spaces
      // between its words, so we index every pair of neighbouring characters, and the last character of each run.
      tokenize: (text) => [
        ...(text.match(/(?<![\w./-])(?:--?|\/)[a-z][\w-]*/g) ?? []),
        ...(text.match(/(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? []),
        ...[...text.matchAll(/(?=(\p{sc=Han}{1,2}))/gu)].map(([, pair = ""]) => pair),
      ],
    },
    searchOptions: {
      // 提示词 is looked up as 提示 and 示词. A character that stands alone finds every pair that starts with it.
      tokenize: (query) => [
        ...(query.match(/(?<![\w./-])(?:--?|\/)[a-z][\w-]*|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? []),
        ...[...query.matchAll(/(?=(\p{sc=Han}{2}|(?<!\p{sc=Han})\p{sc=Han}))/gu)].map(([, pair = ""]) => pair),
      ],
      boostDocument: (id, term, fields) => {
        // The title is the name itself, perhaps with arguments or other names: "Retries", "--model NAME", "-p, --print".
        const names = String(fields?.title).split(", ");
        const definesTerm = names.some((name) => name.replace(/\(\)$|(?<=^[-/]\S+) .*/, "").toLowerCase() === term);
        // A page that says how to use a name comes before the page that gives its signature.
        if (definesTerm && /#row-|\/book\//.test(id)) return /^[-/]|[a-z][A-Z]/.test(names[0] ?? "") ? 12 : 6;
        if (!id.includes("/api/")) return id.includes("/book/") ? 1.5 : 1;
        // A common word appears in many signatures, and every step exports its own createAgent.
        if (!definesTerm || !/[a-z][A-Z]/.test(names[0] ?? "")) return 0.3;
        return id.includes("/api/five-module.html") ? 6 : 1;
      },
    },
  },
};
