/** A page for each file and folder that the docs link to, so that no link needs another host. */
import { rmSync } from "node:fs";
import { posix } from "node:path";
import { fenced, languageOf } from "../regions.ts";
import { absolute, children, isFolder, linesOf, read, write } from "../repository.ts";
import { isOnSite, isProse, routeOf } from "./routes.ts";

export function writeSourcePages(reached: Set<string>): void {
  for (const folder of ["docs/source", "docs/zh/source"]) rmSync(absolute(folder), { recursive: true, force: true });
  for (const path of reached) if (!isOnSite(path)) write(`docs/${routeOf(path)}`, page(path, reached));
}

function page(path: string, reached: Set<string>): string {
  if (isProse(path)) return `${frontmatter({ origin: path })}${read(path)}`;

  const settings = { origin: path, title: path, pageClass: "source", aside: false };
  const home = path.split("/").slice(0, 2).join("/");
  const parts = [
    `# ${posix.basename(path)}`,
    `\`${path}\`${reached.has(`${home}/README.md`) ? `, in [${posix.basename(home)}](/${home})` : ""}`,
  ];
  const body = isFolder(path)
    ? children(path)
        .map((child) => `- [\`${posix.basename(child)}${isFolder(child) ? "/" : ""}\`](</${child}>)`)
        .join("\n")
    : fenced(linesOf(path).join("\n"), languageOf(path));
  return `${frontmatter(settings)}${[...parts, body].join("\n\n")}\n`;
}

const frontmatter = (settings: object): string =>
  `---\n${JSON.stringify({ ...settings, prev: false, next: false })}\n---\n\n`;
