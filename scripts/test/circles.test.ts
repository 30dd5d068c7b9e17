import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { folderOf, PACKAGES, STEPS } from "../workspace.ts";

/** Each source file with the files that it imports. Type-only and dynamic imports count too. */
function importsOf(name) {
  const source = join(folderOf(name), "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
  return files.flatMap((file) =>
    ts
      .preProcessFile(readFileSync(join(source, file), "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => [file, join(dirname(file), fileName)]),
  );
}

function findCircle(edges) {
  const cleared = new Set();
  function visit(node, path) {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node].join(" -> ");
    if (cleared.has(node)) return undefined;
    for (const [from, to] of edges) {
      const circle = from === node && to !== node && visit(to, [...path, node]);
      if (circle) return circle;
    }
    cleared.add(node);
  }
  return edges.map(([from]) => visit(from, [])).find(Boolean);
}

describe("imports do not run in a circle", () => {
  it("finds a circle where there is one", () => {
    expect(
      findCircle([
        ["a", "b"],
        ["b", "c"],
        ["c", "b"],
      ]),
    ).toBe("b -> c -> b");
  });

  it.each([...PACKAGES.keys(), "bench"])("between the files of %s", (name) => {
    expect(findCircle(importsOf(name))).toBeUndefined();
  });

  it.each(STEPS)("between the top files and the folders of %s", (name) => {
    const top = (file) => file.split("/")[0];
    expect(findCircle(importsOf(name).map((edge) => edge.map(top)))).toBeUndefined();
  });
});
