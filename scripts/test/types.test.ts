import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { folderOf, PACKAGES } from "../workspace.ts";

it("gives a strict program the types that public-types.ts expects", () => {
  const file = join(import.meta.dirname, "public-types.ts");
  const entries = [...PACKAGES].flatMap(([folder, { name, exports }]) =>
    Object.entries(exports).map(([path, to]) => [
      name + path.slice(1),
      [join(folderOf(folder), to["mini-hermes-source"])],
    ]),
  );
  const { config } = ts.readConfigFile(join(import.meta.dirname, "../../tsconfig.base.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, import.meta.dirname);
  const program = ts.createProgram([file], { ...options, paths: Object.fromEntries(entries) });

  const source = program.getSourceFile(file);
  const problems = program.getSemanticDiagnostics(source).map(({ start, messageText }) => {
    const { line } = source.getLineAndCharacterOfPosition(start);
    return `line ${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
  expect(problems).toEqual([]);
});
