/** Packs built packages as tarballs that a project can install without a registry that knows them. */
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf, type Manifest, manifestAt, ROOT, run, SCOPE } from "./workspace.ts";

export interface Tarball {
  /** The package's full name. */
  name: string;
  path: string;
  /** The name to store it under. It has a hash of the content, so no cache or lockfile mistakes it for an older build. */
  fileName: string;
}

export async function pack(names: string[], scratch: string): Promise<Tarball[]> {
  for (const name of names) {
    const staged = join(scratch, name);
    mkdirSync(staged);
    for (const file of ["dist", "README.md"])
      cpSync(join(folderOf(name), file), join(staged, file), { recursive: true });
    cpSync(join(ROOT, "LICENSE"), join(staged, "LICENSE"));
    writeFileSync(join(staged, "package.json"), JSON.stringify(forTarball(manifestAt(folderOf(name))), null, 2));
  }
  const report = await run("npm", ["pack", "--json", "--offline", ...names.map((name) => `./${name}`)], scratch);
  const packed: { name: string; filename: string; shasum: string }[] = JSON.parse(report);
  return packed.map(({ name, filename, shasum }) => ({
    name,
    path: join(scratch, filename),
    fileName: filename.replace(/\.tgz$/, `-${shasum.slice(0, 8)}.tgz`),
  }));
}

/**
 * A package manager looks up a dependency in the registry, where ours are not, or where a stranger's could be.
 * It never fetches an optional peer dependency: it uses the project's own copy. So our packages name each other as
 * optional peers, and the project depends on all of them directly.
 */
function forTarball({ publishConfig, devDependencies: _, ...manifest }: Manifest): Manifest {
  const { dependencies = {}, peerDependencies = {}, peerDependenciesMeta = {} } = manifest;
  for (const name of Object.keys(dependencies).filter((each) => each.startsWith(SCOPE))) {
    delete dependencies[name];
    peerDependencies[name] = "*";
    peerDependenciesMeta[name] = { optional: true };
  }
  return { ...manifest, ...publishConfig, dependencies, peerDependencies, peerDependenciesMeta };
}
