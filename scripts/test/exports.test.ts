import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { folderOf, PACKAGES } from "../workspace.ts";

// A new name in the list shows up in review, so that nothing is exported by accident.
it("each package exports exactly what exports.txt lists", async () => {
  const entries = [...PACKAGES].flatMap(([folder, { name, exports }]) =>
    Object.entries(exports).map(([subpath, to]) => [
      name + subpath.slice(1),
      join(folderOf(folder), to["mini-hermes-source"]),
    ]),
  );
  const options = { module: ts.ModuleKind.NodeNext, customConditions: ["mini-hermes-source"], noLib: true, types: [] };
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    options,
  );
  const checker = program.getTypeChecker();

  const sections = entries.map(([entry, file]) => {
    const names = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((symbol) => {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return `  ${target.flags & ts.SymbolFlags.Value ? "" : "type "}${symbol.name}\n`;
    });
    return `${entry}\n${names.sort().join("")}`;
  });
  await expect(sections.join("\n")).toMatchFileSnapshot("exports.txt");
});
