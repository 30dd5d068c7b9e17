/** `pnpm build [package…]`: writes each package's `dist`, with JavaScript from tsup and declarations from TypeScript. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { build, type Options } from "tsup";
import ts from "typescript";
import { folderOf, PACKAGES, ROOT } from "./workspace.ts";

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PACKAGES.keys()];
const unknown = names.find((name) => !PACKAGES.has(name));
if (unknown) throw new Error(`There is no package named "${unknown}". The packages are: ${[...PACKAGES.keys()]}.`);

for (const name of names) rmSync(join(folderOf(name), "dist"), { recursive: true, force: true });
await Promise.all(names.map(writeJavaScript));

// tsup's own `dts` option would read the types of the dependencies again for each package, and that is most of the work.
// One TypeScript program for all the packages reads them once.
const program = createProgram();
for (const name of names) writeDeclarations(name);

function entriesOf(name: string): string[] {
  const { exports = {} } = PACKAGES.get(name) ?? {};
  return Object.values(exports).map((entry) => join(folderOf(name), entry["mini-hermes-source"] ?? ""));
}

async function writeJavaScript(name: string): Promise<void> {
  const source = join(folderOf(name), "src");
  const commands = PACKAGES.get(name)?.bin ? [join(source, "bin.ts")] : [];
  const entries = [...entriesOf(name), ...commands];
  const options: Options = {
    config: false,
    tsconfig: join(ROOT, "tsconfig.base.json"),
    outDir: join(folderOf(name), "dist"),
    format: "esm",
    target: "node20",
    splitting: true,
    removeNodeProtocol: false,
    silent: true,
    esbuildOptions: (esbuild) =>
      Object.assign(esbuild, { packages: "external", outbase: source, absWorkingDir: folderOf(name) }),
  };
  // An entry named `pure` also runs in a browser, so it must not share a chunk with code that needs Node.
  const forBrowser = entries.filter((entry) => basename(entry) === "pure.ts");
  const forNode = entries.filter((entry) => !forBrowser.includes(entry));
  // tsup would read a list of entries as glob patterns, so each entry gets a name.
  const named = (files: string[]) =>
    Object.fromEntries(files.map((file) => [relative(source, file).slice(0, -3), file]));
  await build({ ...options, platform: "node", entry: named(forNode) });
  if (forBrowser.length > 0) await build({ ...options, platform: "browser", entry: named(forBrowser) });
}

function createProgram(): ts.Program {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.base.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const files = names.flatMap((name) => {
    const source = join(folderOf(name), "src");
    return readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => join(source, file));
  });
  // `pnpm typecheck` checks the types, so the build does not check them again.
  const emitOptions = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const all = { ...options, ...emitOptions, typeRoots: [join(ROOT, "node_modules/@types")] };
  const host = ts.createCompilerHost(all);
  // Comments are copied to the declarations as text. Parsing the tags in those of every dependency would only cost time.
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  // The types of our peer dependencies, such as the frameworks, would take longer to read than all the rest. Our exports
  // name them only in annotations, which are copied as they are.
  const peers = [...PACKAGES.values()].flatMap(({ peerDependencies = {} }) => Object.keys(peerDependencies));
  const read = host.getSourceFile;
  host.getSourceFile = (file, ...rest) =>
    peers.some((name) => file.includes(`/node_modules/${name}/`)) ? undefined : read(file, ...rest);
  return ts.createProgram(files, all, host);
}

/** Starts at the entries and follows their declarations' imports, so that internal files get no declaration. */
function writeDeclarations(name: string): void {
  const source = join(folderOf(name), "src");
  const files = new Set(entriesOf(name));
  for (const file of files) {
    if (!file.startsWith(source)) throw new Error(`The types of ${name} need ${file}. Export that type from an entry.`);
    const declaration = declarationOf(file).replace(/((?:from |import\()")(\.[^"]*)\.[jt]s"/g, (_, start, path) => {
      files.add(resolve(dirname(file), `${path}.ts`));
      return `${start}${path}.js"`;
    });
    if (/[:<|,] ?any\b(?! \w)/.test(declaration)) {
      throw new Error(
        `An export of ${file} has the type any. If its type is a peer dependency's, write that type in an annotation.`,
      );
    }
    const target = join(folderOf(name), "dist", relative(source, file).replace(/\.ts$/, ".d.ts"));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, declaration);
  }
}

function declarationOf(file: string): string {
  let declaration = "";
  const { diagnostics } = program.emit(program.getSourceFile(file), (_, text) => {
    declaration = text;
  });
  if (declaration) return declaration;
  const problems = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
  throw new Error(`No declaration could be written for ${file}. ${problems.join(" ")}`);
}
