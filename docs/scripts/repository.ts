/** The repository as the docs see it. Every path here starts at its root and uses forward slashes. */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const BUILT =
  /(^|\/)(node_modules|dist|__pycache__|\.env|\.git)(\/|$)|^(reports|docs\/(api|(zh\/)?source|\.cache|\.vitepress\/(cache|recordings)))(\/|$)/;

export const absolute = (path: string): string => join(ROOT, path);
export const isFolder = (path: string): boolean => exists(path) && statSync(absolute(path)).isDirectory();

/** What is installed or built is not in a fresh clone, so nothing may link to it. */
export const exists = (path: string): boolean =>
  !path.startsWith("..") && !BUILT.test(path) && existsSync(absolute(path));

/** Git on Windows may check files out with CRLF, and an editor may add a BOM. */
export function read(path: string): string {
  return readFileSync(absolute(path), "utf8")
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n");
}

export function write(path: string, text: string): void {
  mkdirSync(dirname(absolute(path)), { recursive: true });
  writeFileSync(absolute(path), text);
}

export const linesOf = (path: string): string[] => read(path).replace(/\n$/, "").split("\n");

export function children(folder: string): string[] {
  const names = readdirSync(absolute(folder)).filter((name) => !name.startsWith("."));
  return names
    .sort()
    .map((name) => `${folder}/${name}`)
    .filter(exists);
}

/** The file itself, or every file below the folder. */
export function filesIn(path: string): string[] {
  if (!exists(path)) throw new Error(`${path} does not exist.`);
  return isFolder(path) ? children(path).flatMap(filesIn) : [path];
}

/** The pages that people write for the site, and the repository's front pages. */
export function writtenPages(): string[] {
  return [
    ...filesIn("docs").filter((path) => path.endsWith(".md")),
    ...["README.md", "README.zh-CN.md"].filter(exists),
  ];
}

export interface EntryPoint {
  /** As it is imported. */
  name: string;
  file: string;
}

/** The packages that users can install. */
export function publishedPackages(): { folder: string; entryPoints: EntryPoint[] }[] {
  return children("packages").flatMap((folder) => {
    if (!exists(`${folder}/package.json`)) return [];
    const manifest = JSON.parse(read(`${folder}/package.json`));
    if (manifest.private) return [];
    const entryPoints = Object.entries<Record<string, string>>(manifest.exports).flatMap(([path, conditions]) => {
      const source = conditions["mini-hermes-source"];
      return source ? [{ name: manifest.name + path.slice(1), file: folder + source.slice(1) }] : [];
    });
    return [{ folder, entryPoints }];
  });
}
