import ts from "typescript";
import { expect, it } from "vitest";
import { compile, ENTRIES } from "./compile.ts";

// A new name in the list shows up in review, so that nothing is exported by accident.
it("each package exports exactly what exports.txt lists", async () => {
  const program = compile([...ENTRIES.values()]);
  const checker = program.getTypeChecker();

  const sections = [...ENTRIES].map(([entry, file]) => {
    const names = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((symbol) => {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return `  ${target.flags & ts.SymbolFlags.Value ? "" : "type "}${symbol.name}\n`;
    });
    return `${entry}\n${names.sort().join("")}`;
  });
  await expect(sections.join("\n")).toMatchFileSnapshot("exports.txt");
});
