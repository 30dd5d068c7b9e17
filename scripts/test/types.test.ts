import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { compile } from "./compile.ts";

it("gives a strict program the types that public-types.ts expects", () => {
  const file = join(import.meta.dirname, "public-types.ts");
  const program = compile([file], ["zod"]);

  const source = program.getSourceFile(file);
  const problems = program.getSemanticDiagnostics(source).map(({ start, messageText }) => {
    const { line } = source.getLineAndCharacterOfPosition(start);
    return `line ${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
  expect(problems).toEqual([]);
});
