import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { addDependency, readManifest } from "../edit-manifest.ts";

const tarball = { name: "@mini-hermes/skills", fileName: "skills.tgz" };
const added = { "@mini-hermes/skills": "file:vendor/skills.tgz" };
const json = (value, indent = 2) => `${JSON.stringify(value, null, indent)}\n`;

function install(content) {
  const file = join(mkdtempSync(join(tmpdir(), "manifest-")), "package.json");
  writeFileSync(file, content);
  return addDependency(readManifest(file), tarball, "dependencies");
}

it.each([
  ["two spaces", json],
  ["four spaces", (value) => json(value, 4)],
  ["tabs", (value) => json(value, "\t")],
  ["CRLF", (value) => json(value).replaceAll("\n", "\r\n")],
  ["a byte order mark", (value) => `\uFEFF${json(value)}`],
  ["no line break at the end", (value) => json(value).trimEnd()],
])("adds a dependency to a package.json with %s, and keeps its layout", (_, save) => {
  const author = "José";
  expect(install(save({ author }))).toBe(save({ author, dependencies: added }));
  expect(install(save({ dependencies: { zod: "4" } }))).toBe(save({ dependencies: { ...added, zod: "4" } }));
});

it.each([
  ["UTF-16", Buffer.from(`\uFEFF${json({})}`, "utf16le")],
  ["Latin-1", Buffer.from(json({ author: "José" }), "latin1")],
  ["a comment", "{ // mine\n}"],
])("refuses a package.json with %s", (_, content) => {
  expect(() => install(content)).toThrow(/package\.json is not valid JSON in UTF-8/);
});
