/** Makes the folders of `init` and `solution`. Each is a whole project that runs without this repository. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { messages } from "./messages/language.ts";
import { SOLUTION, solutionFiles } from "./solution.ts";
import type { Stage } from "./stages.ts";
import { UsageError } from "./usage-error.ts";

export type CodeLanguage = "ts" | "python";

const LEARN = fileURLToPath(new URL("..", import.meta.url));
const PACKAGES = ["@types/node", "esbuild", "openai", "yaml", "zod"];

const TSCONFIG = {
  compilerOptions: {
    target: "ESNext",
    module: "NodeNext",
    strict: true,
    noUncheckedIndexedAccess: true,
    allowImportingTsExtensions: true,
    noEmit: true,
    skipLibCheck: true,
  },
  include: ["src"],
};

export function createStarter(dir: string, language: CodeLanguage): void {
  // A new git repository counts as empty, since people often run `git init` first.
  const isEmptyFolder = () => statSync(dir).isDirectory() && readdirSync(dir).every((name) => name === ".git");
  if (existsSync(dir) && !isEmptyFolder()) throw new UsageError(messages.notEmpty(dir));

  makeFolder(dir);
  cpSync(join(LEARN, "starters", language), dir, { recursive: true });
  writeFileSync(join(dir, ".gitignore"), ".learn/\n.env\nnode_modules/\n__pycache__/\n");
  if (language === "python") return;

  const dependencies = Object.fromEntries(PACKAGES.map((name) => [name, copyPackage(name, LEARN, dir)]));
  writeJson(join(dir, "package.json"), { name: "my-agent", private: true, type: "module", dependencies });
  writeJson(join(dir, "tsconfig.json"), TSCONFIG);
}

export function createSolution(dir: string, language: CodeLanguage, stage: Stage): void {
  createStarter(dir, language);
  if (language === "python") cpSync(join(SOLUTION, "python"), dir, { recursive: true });
  else writeFiles(join(dir, "src"), solutionFiles(stage.id));
}

export function writeFiles(dir: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

/** Node's recursive mkdir tries forever where a parent exists but cannot hold new folders, so we go one at a time. */
function makeFolder(dir: string): void {
  if (existsSync(dir)) return;
  if (dirname(dir) !== dir) makeFolder(dirname(dir));
  mkdirSync(dir);
}

/** Copies an installed package and what it depends on, so that no network is needed. Returns its version. */
function copyPackage(name: string, usedBy: string, dir: string): string | undefined {
  const searched = createRequire(join(usedBy, "package.json")).resolve.paths(name) ?? [];
  const installed = searched.map((folder) => join(folder, name)).find((folder) => existsSync(folder));
  // esbuild lists a package for every platform, and only ours is installed.
  if (!installed) return undefined;

  const source = realpathSync(installed);
  const isNeeded = (path: string) => !/\.map$|^\/(node_modules|src)$/.test(path.slice(source.length));
  cpSync(source, join(dir, "node_modules", name), { recursive: true, filter: isNeeded });

  const { version, dependencies, optionalDependencies } = JSON.parse(
    readFileSync(join(source, "package.json"), "utf8"),
  );
  for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies }))
    copyPackage(dependency, source, dir);
  return version;
}

function writeJson(file: string, value: object): void {
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}
