/**
 * `pnpm install-into <folder> <package>…`: the packages are not on npm, so this packs them, with the ones they depend
 * on, into `<folder>/vendor`. The project's own package manager installs them from there, and needs no checkout.
 * Our packages that the project already has are upgraded too, because they must all come from one build.
 */
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { detect, LOCKS } from "package-manager-detector";
import { addDependency, describeChange, parseManifest, readManifest } from "./edit-manifest.ts";
import { pack, type Tarball } from "./pack.ts";
import { PACKAGES, ROOT, run, SCOPE, withDependencies } from "./workspace.ts";

const NEW_MANIFEST = `${JSON.stringify({ private: true, type: "module" }, null, 2)}\n`;
const INSTALL_FLAGS: Record<string, string[]> = {
  npm: ["--no-audit", "--no-fund"],
  // With CI set, pnpm and Yarn refuse to change the lockfile unless they are told to.
  pnpm: ["--no-frozen-lockfile"],
  yarn: [],
  bun: [],
};
const INSTALL_ENV = { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" };

const [folder, ...given] = process.argv.slice(2).filter((arg) => arg !== "--no-build");
const project = resolve(process.env.INIT_CWD ?? ".", folder ?? ".");
const manifestFile = join(project, "package.json");
const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-pack-"));
// Ctrl+C also reaches the child process. It fails, and we stay to undo our changes.
process.on("SIGINT", () => {});

try {
  await installInto();
} catch (error) {
  console.error(`${(error as Error).message}\nNothing was changed in ${project}.`);
  process.exitCode ??= 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function installInto(): Promise<void> {
  const before = existsSync(manifestFile) ? readManifest(manifestFile) : "";
  const manifest = parseManifest(before || NEW_MANIFEST);
  const installed = { ...manifest.devDependencies, ...manifest.dependencies };
  const chosen = choosePackages(Object.keys(installed));
  const names = withDependencies(chosen);
  // A package stays in devDependencies, unless one that is installed in production needs it.
  const inProduction = withDependencies(chosen.filter((name) => !manifest.devDependencies?.[SCOPE + name]));
  const manager = (await detect({ cwd: project }))?.name ?? "npm";
  const flags = INSTALL_FLAGS[manager];
  if (!flags) throw new Error(`This project uses ${manager}. install-into works with npm, pnpm, Yarn and Bun.`);

  console.log(`Packing ${names.join(", ")}...`);
  if (!process.argv.includes("--no-build")) await run(process.execPath, ["--import=tsx", "scripts/build.ts", ...names]);
  const tarballs = await pack(names, scratch);
  let after = before || NEW_MANIFEST;
  for (const tarball of tarballs) {
    const isForProduction = inProduction.includes(tarball.name.replace(SCOPE, ""));
    after = addDependency(after, tarball, isForProduction ? "dependencies" : "devDependencies");
  }

  console.log(`Installing them with ${manager}...`);
  // Yarn 1 finds the tarballs of a workspace's member only when it is started at the workspace's root.
  const yarnLock = manager === "yarn" ? inProjectAndAbove("yarn.lock").find(existsSync) : undefined;
  const install = () => run(manager, ["install", ...flags], dirname(yarnLock ?? manifestFile), INSTALL_ENV);
  const undo = prepareUndo(tarballs, install);
  try {
    for (const tarball of tarballs) cpSync(tarball.path, vendored(tarball));
    writeFileSync(manifestFile, after);
    await install();
    checkInstalled(tarballs, manager);
  } catch (error) {
    await undo();
    throw error;
  }

  for (const tarball of tarballs) {
    const [, earlier] = /^file:(?:\.\/)?vendor\/(mini-hermes-[\w.-]+\.tgz)$/.exec(installed[tarball.name] ?? "") ?? [];
    if (earlier && earlier !== tarball.fileName) rmSync(join(project, "vendor", earlier), { force: true });
  }
  console.log(describeChange(before, after));
  console.log(`Installed in ${project}. Commit its vendor folder: package.json points there.`);
}

function choosePackages(dependencies: string[]): string[] {
  const present = [...PACKAGES.keys()].filter((name) => dependencies.includes(SCOPE + name));
  const names = [...given.map((name) => name.replace(SCOPE, "")), ...(folder ? present : [])];
  const unknown = names.find((name) => !PACKAGES.has(name));
  const choices = `Name a folder and one or more of: ${[...PACKAGES.keys()].join(", ")}.`;
  if (unknown) refuse(`There is no package named "${unknown}". ${choices}`);
  if (names.length === 0) refuse(choices);
  if (`${project}/`.startsWith(ROOT)) {
    refuse(`${project} is inside this checkout. Name a folder outside it, such as ../my-agent.`);
  }
  return names;
}

function refuse(problem: string): never {
  process.exitCode = 2;
  throw new Error(`${problem}\nUsage: pnpm install-into <folder> <package>...`);
}

function vendored({ fileName }: Tarball): string {
  return join(project, "vendor", fileName);
}

/** A workspace keeps its lockfile, and often its node_modules, in a folder above the project. */
function inProjectAndAbove(...names: string[]): string[] {
  const folders = new Set([project]);
  for (const each of folders) folders.add(dirname(each));
  return [...folders].flatMap((each) => names.map((name) => join(each, name)));
}

/** Notes what an install may change, and returns a function that puts it back. */
function prepareUndo(tarballs: Tarball[], install: () => Promise<unknown>): () => Promise<void> {
  const files = [manifestFile, ...inProjectAndAbove(...Object.keys(LOCKS), ".pnp.cjs", ".pnp.loader.mjs")];
  const contents = files.filter(existsSync).map((file) => ({ file, content: readFileSync(file) }));
  const folders = [project, join(project, "vendor"), ...inProjectAndAbove("node_modules", ".yarn")];
  const missing = [...files, ...folders, ...tarballs.map(vendored)].filter((path) => !existsSync(path));
  const scopes = inProjectAndAbove(`node_modules/${SCOPE}`);
  const changeTimes = () => scopes.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();
  const timesBefore = changeTimes();

  function restoreFiles(): void {
    for (const path of missing) rmSync(path, { recursive: true, force: true });
    for (const { file, content } of contents) {
      if (!existsSync(file) || !readFileSync(file).equals(content)) writeFileSync(file, content);
    }
  }
  return async () => {
    restoreFiles();
    if (changeTimes() === timesBefore) return;
    // The install failed late, for example in a postinstall script. Another install takes our packages out again.
    await install().catch(() => {});
    restoreFiles();
  };
}

/** In a folder that its workspace does not list, a package manager may install the workspace and report success. */
function checkInstalled(tarballs: Tarball[], manager: string): void {
  const isPresent = ({ name, fileName }: Tarball): boolean =>
    inProjectAndAbove(`node_modules/${name}`).some(existsSync) ||
    inProjectAndAbove(".pnp.cjs").some((file) => existsSync(file) && readFileSync(file).includes(fileName));
  if (tarballs.every(isPresent)) return;
  throw new Error(`${manager} installed nothing here. If the folder is inside a workspace, add it to that workspace.`);
}
