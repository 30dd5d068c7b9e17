/**
 * `pnpm install-into <folder> <package>…`: the packages are not on npm, so this packs them, with the ones they
 * depend on, into `<folder>/vendor`, and installs the tarballs there. The project then needs no checkout.
 */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PACKAGES, ROOT, run, SCOPE, withDependencies } from "./workspace.ts";

const [folder, ...given] = process.argv.slice(2).filter((arg) => arg !== "--no-build");
const wanted = given.map((name) => name.replace(SCOPE, ""));
const project = resolve(process.env.INIT_CWD ?? ".", folder ?? ".");
const unknown = wanted.find((name) => !PACKAGES.has(name));

if (!wanted.length || unknown) {
  refuse(
    `${unknown ? `There is no package named "${unknown}". ` : ""}Name a folder and one or more of: ${[...PACKAGES.keys()].join(", ")}.`,
  );
}
if (`${project}/`.startsWith(ROOT))
  refuse(`${project} is inside this checkout. Name a folder outside it, such as ../my-agent.`);

const names = withDependencies(wanted);
if (!process.argv.includes("--no-build")) {
  console.log(`Building ${names.join(", ")}...`);
  await run(process.execPath, ["--import=tsx", "scripts/build.ts", ...names]);
}

const vendor = join(project, "vendor");
console.log(`Packing into ${vendor}...`);
mkdirSync(vendor, { recursive: true });
await run("pnpm", [...names.map((name) => `--filter=${SCOPE}${name}`), "pack", "--pack-destination", vendor]);

const manifest = join(project, "package.json");
if (!existsSync(manifest)) writeFileSync(manifest, `${JSON.stringify({ private: true, type: "module" }, null, 2)}\n`);
// All in one command, or npm would look for the dependencies in the registry.
const tarballs = names.map((name) => `./vendor/mini-hermes-${name}-${PACKAGES.get(name)?.version}.tgz`);
console.log("Installing them, and their dependencies from npm...");
await run("npm", ["install", "--no-audit", "--no-fund", ...tarballs], project);
console.log(`Installed in ${project}. Keep its vendor folder: package.json points there.`);

function refuse(problem: string): never {
  console.error(`${problem}\nUsage: pnpm install-into <folder> <package>...`);
  process.exit(2);
}
