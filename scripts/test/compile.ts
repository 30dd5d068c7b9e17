import { join } from "node:path";
import ts from "typescript";
import { folderOf, PACKAGES, ROOT } from "../workspace.ts";

/** Each public entry point, such as `@mini-hermes/five-module/layer`, with its source file. */
export const ENTRIES = new Map(
  [...PACKAGES].flatMap(([folder, { name, exports }]) =>
    Object.entries(exports).map(([path, to]) => [
      name + path.slice(1),
      join(folderOf(folder), to["mini-hermes-source"]),
    ]),
  ),
);

/** Of other people's packages it reads only those in `thirdParty`, since the frameworks' types take many seconds. */
export function compile(files, thirdParty = []) {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.base.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  options.paths = Object.fromEntries([...ENTRIES].map(([name, file]) => [name, [file]]));
  if (!thirdParty.length) Object.assign(options, { noLib: true, lib: undefined, types: [] });

  const host = ts.createCompilerHost(options);
  const isWanted = (name) => name.startsWith(".") || ENTRIES.has(name) || thirdParty.includes(name);
  host.resolveModuleNameLiterals = (literals, from) =>
    literals.map(({ text }) => (isWanted(text) ? ts.resolveModuleName(text, from, options, host) : {}));
  return ts.createProgram(files, options, host);
}
