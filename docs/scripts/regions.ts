/** A page quotes code by the name of a `// #region` or of a declaration, so the quotation follows the source. */
import { declarationsIn, findDeclarations } from "./declarations.ts";
import { exists, isFolder, linesOf } from "./repository.ts";

export interface Excerpt {
  text: string;
  /** Where it stands in the file, counted from 1. */
  first: number;
  last: number;
}

const MARKER = /^\s*\/\/ #(region|endregion) (\S+)\s*$/;

/** With no region, the whole file. */
export function excerpt(path: string, region = ""): Excerpt {
  if (!exists(path) || isFolder(path)) throw new Error(`There is no file ${path}.`);
  const lines = linesOf(path);
  const [first, last] = region ? bounds(path, lines, region) : [1, lines.length];
  const kept = lines.slice(first - 1, last).filter((line) => !MARKER.test(line));
  const indent = Math.min(...kept.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return { text: kept.map((line) => line.slice(indent)).join("\n"), first, last };
}

function bounds(path: string, lines: string[], region: string): [number, number] {
  const markers = lines.map((line) => MARKER.exec(line));
  const [start = -1, end = -1] = ["region", "endregion"].map((kind) =>
    markers.findIndex((marker) => marker?.[1] === kind && marker[2] === region),
  );
  if (start < 0) {
    const regions = markers.flatMap((marker) => (marker?.[1] === "region" ? (marker[2] ?? []) : []));
    return declarationBounds(path, lines, region, regions);
  }
  if (end <= start + 1) throw new Error(`Region "${region}" of ${path} is empty, or lacks "// #endregion ${region}".`);
  return [start + 2, end];
}

function declarationBounds(path: string, lines: string[], name: string, regions: string[]): [number, number] {
  const all = /\.m?[jt]s$/.test(path) ? declarationsIn(path, lines.join("\n")) : [];
  const [found, ...others] = findDeclarations(all, name);
  if (!found) {
    const declared = all.map((each) => each.name).filter((each) => !each.includes("."));
    throw new Error(
      `${path} has no region "${name}". It has: ${regions.join(", ") || "none"}. ` +
        `Nor does it declare that name. At the top level it declares: ${declared.join(", ") || "nothing"}.`,
    );
  }
  if (others.length) {
    const names = [found, ...others].map((each) => each.name).join(", ");
    throw new Error(`${path} declares "${name}" more than once. Write one of: ${names}.`);
  }
  return [found.first, found.last];
}

const LANGUAGES: Record<string, string> = { mjs: "js", yml: "yaml", svg: "xml" };

export function languageOf(path: string): string {
  const ending = path.split(".").at(-1) ?? "";
  return LANGUAGES[ending] ?? (/^(ts|js|json|md|py|sh|yaml|vue|css|toml)$/.test(ending) ? ending : "text");
}

/** The fence is longer than any run of backticks in the text. */
export function fenced(text: string, language: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
