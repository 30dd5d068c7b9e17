/** Finds the command that runs a project's tests, from the files that say what kind of project it is. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { decodeText, isProtectedFile, type ToolContext } from "@mini-hermes/five-module/layer";
import { isInside, namesIn, withParents } from "../paths.ts";

interface Folder {
  has(name: RegExp, subfolder?: string): boolean;
  contains(file: string, text: RegExp): boolean;
  /** This folder and those above it, because a workspace keeps its lockfile at the top. */
  upwards: string[];
  path: string;
  context: ToolContext;
}

const PYTHON_TEST = /^test.*\.py$|_test\.py$/;
const NODE_TEST = /[.-]test\.[cm]?js$|^test\.[cm]?js$/;

/** The first match is used. Commands that the project declares come before guesses from file names. */
const KINDS: ((folder: Folder) => string | false)[] = [
  packageScript,
  ({ contains }) =>
    ["Makefile", "makefile", "GNUmakefile"].some((file) => contains(file, /^test\s*:(?!=)/m)) && "make test",
  ({ has }) => has(/^Cargo\.toml$/) && "cargo test",
  ({ has }) => has(/^go\.mod$/) && "go test ./...",
  ({ has }) => has(/^deno\.jsonc?$/) && "deno test",
  ({ has }) => has(/^pom\.xml$/) && `${has(/^mvnw$/) ? "./mvnw" : "mvn"} test`,
  ({ has }) => has(/^build\.gradle(\.kts)?$/) && `${has(/^gradlew$/) ? "./gradlew" : "gradle"} test`,
  ({ has }) => has(/\.(slnx?|csproj)$/) && "dotnet test",
  ({ has }) => has(/^mix\.exs$/) && "mix test",
  ({ has }) => has(/^\.rspec$/) && "bundle exec rspec",
  pythonTests,
  ({ has }) => (has(NODE_TEST) || has(/\.[cm]?js$/, "test") || has(NODE_TEST, "tests")) && "node --test",
];

/** Looks in `cwd`, then in each folder above it up to the project's top. */
export function findTestCommand(context: ToolContext): string | undefined {
  const { cwd, session } = context;
  const upwards = withParents(cwd).filter((path) => path === cwd || isInside(path, session.root));
  for (const [index, path] of upwards.entries()) {
    const folder: Folder = {
      path,
      context,
      upwards: upwards.slice(index),
      has: (name, subfolder = "") => visibleNames(join(path, subfolder), name, context).length > 0,
      contains: (file, text) => text.test(textOf(join(path, file), context)),
    };
    const command = KINDS.map((kind) => kind(folder)).find(Boolean);
    if (command) return index ? `cd ${quote(relative(cwd, path))} && ${command}` : command;
  }
  return undefined;
}

function packageScript({ path, upwards, context }: Folder): string | false {
  const script = packageJson(path, context)?.scripts?.test;
  if (typeof script !== "string" || script.includes("no test specified")) return false;
  const lockfiles = { pnpm: "pnpm-lock.yaml", yarn: "yarn.lock", "bun run": "bun.lock", npm: "package-lock.json" };
  for (const folder of upwards) {
    const stated = String(packageJson(folder, context)?.packageManager).match(/^(pnpm|yarn|npm)@/)?.[1];
    const runner = stated ?? Object.entries(lockfiles).find(([, file]) => existsSync(join(folder, file)))?.[0];
    if (runner) return `${runner} test`;
  }
  return "npm test";
}

function pythonTests({ has, contains, path, context }: Folder): string | false {
  const inVenv = [".venv", "venv"].map((venv) => `${venv}/bin/python`).find((file) => existsSync(join(path, file)));
  const python = inVenv ?? (has(/^uv\.lock$/) ? "uv run python" : "python3");
  const settings = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];
  const pytest = `${python} -m pytest`;
  if (has(/^(pytest\.ini|conftest\.py)$/) || settings.some((file) => contains(file, /pytest/))) return pytest;
  if (has(/^manage\.py$/)) return `${python} manage.py test`;

  const place = ["tests", "test", ""].find((subfolder) => has(PYTHON_TEST, subfolder));
  if (place === undefined) return false;
  // unittest would find no plain test function, and report that as a pass.
  const files = visibleNames(join(path, place), PYTHON_TEST, context).map((name) => join(place, name));
  if (files.some((file) => contains(file, /^(def test|import pytest|from pytest)/m))) return pytest;
  return `${python} -m unittest discover${place && !has(/^__init__\.py$/, place) ? ` -s ${place}` : ""}`;
}

type PackageJson = { scripts?: Record<string, unknown>; packageManager?: unknown; isBroken?: true };

export function packageJson(folder: string, context: ToolContext): PackageJson | undefined {
  const text = textOf(join(folder, "package.json"), context);
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    // We still run the package manager, because its error tells the model where the mistake is.
    return /"test"\s*:/.test(text) ? { scripts: { test: "" }, isBroken: true } : { isBroken: true };
  }
}

export function quote(word: string): string {
  return /^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function visibleNames(folder: string, pattern: RegExp, { visible }: ToolContext): string[] {
  return namesIn(folder).filter((name) => pattern.test(name) && visible(join(folder, name), "name"));
}

/** Synchronous, because guards must know the command before the call runs. Empty if it cannot be read. */
function textOf(file: string, { visible }: ToolContext): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size >= 1e6 || !visible(file, "content") || isProtectedFile(file)) return "";
    return decodeText(readFileSync(file))?.text ?? "";
  } catch {
    return "";
  }
}
