/** Reads and edits a user's package.json as text, so that everything that we do not change stays as it was. */
import { readFileSync } from "node:fs";
import { diffLines } from "diff";
import { applyEdits, modify } from "jsonc-parser";
import type { Tarball } from "./pack.ts";
import type { Manifest } from "./workspace.ts";

type Section = "dependencies" | "devDependencies";

/** A byte that is not UTF-8 would be lost when we write the text back, so we refuse it. A byte order mark is kept. */
export function readManifest(file: string): string {
  const bytes = readFileSync(file);
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (text) parseManifest(text);
    return text;
  } catch (error) {
    throw new Error(`${file} is not valid JSON in UTF-8. Correct it first. ${(error as Error).message}`);
  }
}

export function parseManifest(text: string): Partial<Manifest> {
  return { ...JSON.parse(text.replace(/^\uFEFF/, "")) };
}

export function addDependency(text: string, { name, fileName }: Tarball, section: Section): string {
  const manifest = parseManifest(text);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const edits = modify(text, [section, name], `file:vendor/${fileName}`, {
    formattingOptions: { insertSpaces: indent.startsWith(" "), tabSize: indent.length },
    // Package managers keep dependencies in alphabetical order. A new section goes at the end of the file.
    getInsertionIndex: (keys) => (manifest[section] ? keys.filter((key) => key < name).length : keys.length),
  });
  const added = applyEdits(text, edits);
  const hasMoved = section === "dependencies" && manifest.devDependencies?.[name];
  return hasMoved ? applyEdits(added, modify(added, ["devDependencies", name], undefined, {})) : added;
}

export function describeChange(before: string, after: string): string {
  const lines = diffLines(before, after)
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .trimEnd()
        .split(/\r?\n/)
        .map((line) => `${added ? "+" : "-"} ${line}`),
    );
  return lines.length > 0 ? `Changed in package.json:\n${lines.join("\n")}` : "package.json was already up to date.";
}
