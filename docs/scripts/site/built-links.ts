/** The last check reads the built HTML, so it also covers the sidebar, the API pages and what the theme adds. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";

export function builtMistakes(folder: string, base = "/"): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html"));
  const pages = new Map(names.map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name), "utf8")]));

  return [...pages].flatMap(([page, html]) =>
    [...html.matchAll(/<(\w+)\b[^<>]*? (?:href|src)="([^"]*)"/g)].flatMap(([, tag, address = ""]) => {
      const url = new URL(address, `http://site${base}${page}`);
      if (url.protocol === "data:") return [];
      if (url.host !== "site") return tag === "a" ? [] : `${page} loads ${address} from another host.`;

      if (!url.pathname.startsWith(base)) return `${page}: ${address} is outside ${base}`;
      const file = decodeURIComponent(url.pathname.slice(base.length)).replace(/(^|\/)$/, "$1index.html");
      if (!existsSync(join(folder, file))) return `${page}: dead link ${address}`;
      const anchor = decodeURIComponent(url.hash.slice(1));
      const lands = !anchor || page === "404.html" || pages.get(file)?.includes(` id="${anchor}"`);
      return lands ? [] : `${page}: dead anchor ${address}`;
    }),
  );
}
